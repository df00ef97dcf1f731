use proviso_store::record::{Found, Words};
use proviso_store::{AnnotationId, AttachmentId, PinId};
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::catalogue::{listed, verbatim};

/// Words to highlight, as a view shows them. Spacing, punctuation and case need not match.
#[derive(Debug, Clone, Default, PartialEq, Deserialize, Type)]
pub struct Marking {
    pub words: String,
    /// Some of what stands on either side, and the page, to tell repeats apart.
    pub before: String,
    pub after: String,
    pub page: Option<u32>,
}

/// A highlight, with the user's comment on it.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Annotation {
    pub id: AnnotationId,
    pub attachment: AttachmentId,
    pub file: String,
    /// Empty for a plain highlight.
    pub comment: String,
    pub pin: Option<PinId>,
    pub placement: Placement,
    /// Such as `clause 4.2, p. 3`.
    pub place: Option<Words>,
    /// What a reader must know before relying on its words.
    pub caveat: Option<Words>,
}

/// How a highlight stands in the file as that is now. `was` is `None` for a locked file.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Placement {
    Kept {
        words: String,
        found: Found,
    },
    /// Its place is there, and holds other words.
    Reworded {
        words: String,
        found: Found,
        was: String,
    },
    Gone {
        was: Option<String>,
    },
    /// The file is missing, locked or unreadable.
    Unread {
        was: Option<String>,
    },
}

impl Annotation {
    /// Such as `lease.pdf, clause 4.2, p. 3, reworded since it was highlighted`.
    pub fn source(&self) -> Words {
        let file = verbatim(&self.file);
        listed([Some(file), self.place.clone(), self.caveat.clone()].into_iter().flatten())
    }
}

impl Placement {
    /// The words that it lies on now.
    pub fn now(&self) -> Option<(&str, &Found)> {
        match self {
            Placement::Kept { words, found } | Placement::Reworded { words, found, .. } => {
                Some((words, found))
            }
            Placement::Gone { .. } | Placement::Unread { .. } => None,
        }
    }

    /// Those that it lies on now, or else those that were highlighted.
    pub fn words(&self) -> Option<&str> {
        self.now().map(|(words, _)| words).or(self.was())
    }

    /// The words that were highlighted, where it does not lie on them.
    pub fn was(&self) -> Option<&str> {
        match self {
            Placement::Kept { .. } => None,
            Placement::Reworded { was, .. } => Some(was),
            Placement::Gone { was } | Placement::Unread { was } => was.as_deref(),
        }
    }
}
