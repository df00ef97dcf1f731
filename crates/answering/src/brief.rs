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
                item.text = format!("{heading}: {}", item.text);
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
