//! The words around the user's highlights and comments.

use proviso_store::record::Words;

use super::turns::standing;
use crate::Placement;

/// What a reader must know before relying on a highlight's words.
pub fn caveat(placement: &Placement) -> Option<Words> {
    Some(match placement {
        Placement::Kept { found, .. } => return standing(found, false),
        Placement::Reworded { .. } => {
            say!("reworded since it was highlighted", "标注之后，此处文字已被修改")
        }
        Placement::Gone { was: Some(_) } => {
            say!("no longer found in its place in the file", "文件的原处已找不到这段文字")
        }
        Placement::Gone { was: None } => say!(
            "its paragraph has changed, and a locked file's words are not kept",
            "所在段落已改变，而加密文件的文字不会保存"
        ),
        Placement::Unread { .. } => {
            say!("not checked, as the file cannot be read now", "文件目前无法读取，未能核对")
        }
    })
}

pub fn was(words: &str) -> Words {
    say!("It read: “{words}”", "原为：“{words}”")
}

/// Tells a model which words are the user's, and which the document's.
pub fn pinned(comment: &str, words: Option<&str>, reference: &str) -> Words {
    match words {
        Some(words) => say!(
            "{comment} (my comment on “{words}”, {reference})",
            "{comment}（我对“{words}”的批注，{reference}）"
        ),
        None => {
            say!("{comment} (my comment on {reference})", "{comment}（我对 {reference} 的批注）")
        }
    }
}
