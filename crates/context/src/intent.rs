use serde::{Deserialize, Serialize};
use specta::Type;

/// What a message is taken to mean.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Intent {
    /// About some part of a contract. Anything in doubt is this.
    #[default]
    Question,
    /// What the whole contract says.
    Overview,
    Risks,
    Obligations,
    /// A letter or a clause to be written.
    Draft,
    /// The last reply, in another form.
    Rework,
    /// A greeting, or thanks.
    Chat,
    /// The same question of every contract.
    Each,
    /// What differs from an earlier version, or is tracked in the file.
    Changes,
    /// Something to pin.
    Remember,
}

impl Intent {
    pub const ALL: [(&str, Intent); 10] = [
        ("question", Intent::Question),
        ("overview", Intent::Overview),
        ("risks", Intent::Risks),
        ("obligations", Intent::Obligations),
        ("draft", Intent::Draft),
        ("rework", Intent::Rework),
        ("chat", Intent::Chat),
        ("each", Intent::Each),
        ("changes", Intent::Changes),
        ("remember", Intent::Remember),
    ];
}
