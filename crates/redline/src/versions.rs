//! The edits that turn one version of a document into another.

use proviso_documents::{ChangeKind, ClauseVersion, Document, compare, without_comments};

use crate::Edit;

/// A clause that moved is removed in one place and added in the other. Comments and a table of
/// contents are not edited.
pub fn edits_between(old: &Document, new: &Document) -> Vec<Edit> {
    // Pages break lines and space words as they need to.
    let is_layout = |c: char| c.is_whitespace() && !(old.pages.is_empty() && new.pages.is_empty());
    let words = |side: Option<ClauseVersion>| {
        let side = side?;
        let text = without_comments(&side.text());
        (!text.trim().is_empty()).then(|| (side.span(), text))
    };
    let replace = |span, with| Edit::Replace { span, with, comment: None };
    let (mut edits, mut reached) = (Vec::new(), None);
    for row in compare(old, new).rows {
        let (before, mut after) = (words(row.old), words(row.new).map(|(_, text)| text));
        if let Some((span, text)) = before {
            let mut with = String::new();
            if row.kind != ChangeKind::Moved {
                (with, reached) = (after.take().unwrap_or_default(), Some(span.end));
            }
            if text.replace(is_layout, "") != with.replace(is_layout, "") {
                edits.push(replace(span, with));
            }
        }
        let Some(text) = after else { continue };
        match edits.last_mut() {
            Some(Edit::Add { after, text: above, .. }) if *after == reached => {
                above.extend(["\n", &text])
            }
            _ if reached.is_none() => edits.push(replace(0..0, text + "\n")),
            _ => edits.push(Edit::Add { after: reached, text, comment: None }),
        }
    }
    edits
}
