//! Terms that are used as if they were defined, and never are. English marks them with capitals,
//! and Chinese with quotation marks.

mod chinese;
mod definitions;
mod english;

use proviso_documents::Document;
use proviso_text::is_han;

use super::{Finding, speaks_of_another};
use crate::read::words::wording;

pub(super) fn find(document: &Document, text: &str) -> Vec<Finding> {
    if speaks_of_another(document) {
        return Vec::new();
    }
    let text = &text[..own_definitions_end(text)];
    let mut found = english::capitalised(document, text);
    if text.contains(is_han) {
        found.extend(chinese::quoted(text));
        found.extend(chinese::third_party(text));
    }
    found
}

/// Where the text starts to take its terms from another document, as an order does.
fn own_definitions_end(text: &str) -> usize {
    let borrows = wording!(
        r"(?i-u:(?:capitali[sz]ed|defined) (?:terms?|words)|terms (?:used|defined|not))[^.]{{0,200}}(?:meanings?|defined)[^.]{{0,80}} (?:in|under|or) (?:the|that) (?:certain )?(?:[A-Za-z-]+ ){{0,5}}(?:[Aa]greement|Contract|Lease|Indenture|Plan|Prospectus|MSA)|(?i-u:definitions (?:can be found|are (?:available|found)) at)|(?:术语|词语|用语|定义)[^。]{{0,30}}[原主](?:合同|协议)"
    );
    let Some(at) = borrows.find(text).map(|found| found.start()) else { return text.len() };
    // Late in the file, it is a form or a schedule that borrows from the contract above it.
    if at * 2 > text.len() { at } else { 0 }
}
