//! Checks the quotations that a model wrote itself against the documents.

use std::ops::Range;

use proviso_context::Excerpt;
use proviso_documents::{Quotation, quotations};

use super::Cited;
use crate::coverage::touches;
use proviso_library::Open;

/// A shorter name, in bytes, could be any word.
const SHORTEST_NAME: usize = 5;

/// Words that stand in several places are cited in the file that the answer names beside them,
/// where the model was shown them, and of those in the clause that it names.
pub(super) fn check<'a>(
    answer: &str,
    documents: impl Iterator<Item = &'a Open> + Clone,
    given: &[Excerpt],
) -> Vec<Cited<'a>> {
    let all = quotations(answer);
    let check = |Quotation { text, span }: &Quotation| {
        let beside = beside(answer, span, &all);
        let places = documents
            .clone()
            .flat_map(|open| open.quotes().find(text).into_iter().map(move |place| (open, place)));
        let found = places.min_by_key(|(open, place)| {
            let shown = given.iter().any(|excerpt| touches(excerpt, open, place));
            let clause = open.document().number_at(place.start).map(str::to_lowercase);
            let standing = open.quotes().standing(text, place);
            (
                !is_named(open, &beside),
                standing,
                !shown,
                !clause.is_some_and(|it| beside.contains(&it)),
            )
        });
        let elsewhere = found.as_ref().filter(|(open, _)| !is_named(open, &beside));
        let credited_to =
            elsewhere.and_then(|_| documents.clone().find(|open| is_named(open, &beside)));
        Cited {
            quote: text.clone(),
            span: span.clone(),
            found,
            credited_to,
            support: Default::default(),
        }
    };
    all.iter().map(check).collect()
}

/// The words that could say where a quotation is from, in lower case: the rest of its sentence,
/// a line before it that introduces it, and a source that follows it.
fn beside(answer: &str, span: &Range<usize>, all: &[Quotation]) -> String {
    let from = all.iter().map(|it| it.span.end).rfind(|&end| end <= span.start).unwrap_or(0);
    let to = all.iter().map(|it| it.span.start).find(|&at| at >= span.end).unwrap_or(answer.len());
    let before = answer[from..span.start].trim_end_matches(|c: char| c.is_whitespace() || c == '>');
    let source = proviso_text::regex!(
        r"^[\s.。]*(?:[(（\[【][^\n]*?[)）\]】]|[—–][^\n]*)|^[ ,，]*(?:in|from|见|出自)[^\n;；]*"
    );
    // A source that follows the quotation before this one is not this one's.
    let before = if from > 0 { source.replace(before, "") } else { before.into() };
    let line = before.rsplit('\n').next().unwrap_or_default();
    let sentence = proviso_text::sentences(line).pop().map_or("", |last| &line[last]);
    let after = source.find(&answer[span.end..to]).map_or("", |found| found.as_str());
    format!("{sentence}\n{after}").to_lowercase()
}

/// By its file's name, with or without the extension, or by its title.
fn is_named(open: &Open, words: &str) -> bool {
    let stem = open.name.rsplit_once('.').map_or("", |(stem, _)| stem);
    let spelled_out = stem.replace(['-', '_'], " ");
    let title = open.document().card.title.as_deref().unwrap_or_default();
    // One word, such as "lease", may be said of any document.
    let is_phrase = |name: &&str| name.contains(|c: char| !c.is_ascii_alphabetic());
    let names = [&open.name, &open.label, stem, &spelled_out, title].into_iter().filter(is_phrase);
    names
        .filter(|name| name.len() >= SHORTEST_NAME)
        .any(|name| words.contains(&name.to_lowercase()))
}
