//! Which words of a turn came from documents, so that they can be withheld once those change.

use std::collections::HashSet;

use proviso_store::record::{Borrowed, Provenance};
use proviso_text::regex;

use proviso_library::Open;

pub(crate) fn is_stale(from: &Provenance, hashes: &HashSet<String>) -> bool {
    !from.documents.iter().all(|hash| hashes.contains(hash))
}

/// Runs of `text` that are copied from the document, marked as quotes or not, and phrases in
/// quotation marks that are too short to be citations.
pub(crate) fn borrowed_from(open: &Open, text: &str) -> Vec<Borrowed> {
    let phrases =
        regex!(r#"["“「]([^"“”「」\n]{2,80})["”」]"#).captures_iter(text).filter_map(|quoted| {
            Some((quoted.get(0)?.range(), open.quotes().find(&quoted[1]).into_iter().next()?))
        });
    let runs = open.quotes().copied(text).into_iter().chain(phrases);
    runs.map(|(span, place)| Borrowed { span, reference: open.reference(place.start) }).collect()
}

/// `text` with each borrowed span replaced by where it came from.
pub(crate) fn with_references(text: &str, borrowed: &[Borrowed]) -> String {
    let mut borrowed: Vec<_> = borrowed.iter().collect();
    borrowed.sort_by_key(|borrowed| (borrowed.span.start, std::cmp::Reverse(borrowed.span.end)));
    let (mut result, mut done) = (String::new(), 0);
    for Borrowed { span, reference } in borrowed {
        if let Some(between) = text.get(done..span.start) {
            let see = format!("[see {reference}]");
            // Neighbouring spans of one clause need its name only once.
            if between.contains(char::is_alphanumeric) || !result.ends_with(&see) {
                result.extend([between, &see]);
            }
        }
        done = done.max(span.end);
    }
    result + text.get(done..).unwrap_or_default()
}
