//! Documents as the built-in model is shown them. It has no room for more, and takes any number
//! that it sees, in a label or a file's name, for a clause's or a page's.

use proviso_context::{Candidate, CardForms, Excerpt, Item, Payload};
use proviso_terms::position::lettered_roles;
use proviso_text::ends_sentence;

use proviso_library::Open;

/// A file is named only to tell it from others.
fn name(open: &Open, attached: &[Open]) -> String {
    if attached.len() > 1 { open.label.clone() } else { "contract".to_owned() }
}

/// Who is who: the reader says "Acme" or 房东 where the clauses say "the Supplier" or 甲方.
pub(crate) fn card(open: &Open, attached: &[Open]) -> Option<CardForms> {
    let parties = open.stated().facts.parties.iter().map(|party| match &party.role {
        Some(role) => format!("{} ({role})", party.name),
        None => party.name.clone(),
    });
    let letters = lettered_roles(open.document()).take(3).map(|found| found[0].to_owned());
    let text: Vec<_> = parties.chain(letters).collect();
    let payload = Payload::DocumentCard { attachment: open.id.0, file: name(open, attached) };
    (!text.is_empty())
        .then(|| CardForms { full: Item::new(payload, text.join("; ")), brief: String::new() })
}

/// Each party, with all that the contract calls it.
pub(crate) fn parties(open: &Open) -> Vec<Vec<String>> {
    let named = open.stated().facts.parties.iter();
    let mut all: Vec<Vec<_>> =
        named.map(|it| [&it.name].into_iter().chain(&it.role).cloned().collect()).collect();
    for found in lettered_roles(open.document()) {
        let names: Vec<_> =
            found.iter().skip(1).flatten().map(|it| it.as_str().to_owned()).collect();
        match all.iter_mut().find(|known| known.iter().any(|it| names.contains(it))) {
            Some(known) => known.extend(names),
            None => all.push(names),
        }
    }
    all
}

/// The nearest heading above `start`.
pub(crate) fn heading(open: &Open, start: usize) -> Option<&str> {
    let document = open.document();
    document.lineage(document.clause_at(start)?).find_map(|clause| clause.heading.as_deref())
}

/// A passage under its heading, unless one of the `others` in its request already shows that.
pub(crate) fn passage(found: &Candidate, attached: &[Open], others: &[Candidate]) -> Candidate {
    let mut item = found.item.clone();
    if let Payload::DocumentPassage { excerpt } = &mut item.payload
        && let Some(open) = attached.iter().find(|open| open.id.0 == excerpt.attachment)
    {
        (excerpt.file, excerpt.label, excerpt.page) = (name(open, attached), None, None);
        if let Some((start, heading)) = heading_above(open, excerpt) {
            let shows_it = |other: &Excerpt| {
                other.attachment == excerpt.attachment
                    && (start..excerpt.start).contains(&other.start)
            };
            if !others.iter().filter_map(|it| it.item.excerpt()).any(shows_it) {
                let under = excerpt.under.take().map(|it| format!("{it} … ")).unwrap_or_default();
                let heading =
                    if under.contains(heading) { String::new() } else { format!("{heading}: ") };
                item.text = format!("{heading}{under}{}", item.text);
            }
            excerpt.clause = None;
        }
    }
    Candidate { item, ..*found }
}

/// With where its clause starts. `None` for a passage that starts inside a sentence.
fn heading_above<'a>(open: &'a Open, excerpt: &Excerpt) -> Option<(u32, &'a str)> {
    let (document, start) = (open.document(), excerpt.start as usize);
    let before = &document.text[..start];
    let clause = document.lineage(document.clause_at(start)?).find(|it| it.heading.is_some())?;
    let stands_apart =
        clause.span.start < start && (before.ends_with('\n') || ends_sentence(before.trim_end()));
    stands_apart.then_some((clause.span.start as u32, clause.heading.as_deref()?))
}
