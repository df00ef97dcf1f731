//! The two choices behind every request: how much it may see, and what it is for.

use serde::{Deserialize, Serialize};

/// There is no `Default`: whoever builds a request must say what it may see.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Isolated,
    TurnOnly,
    SessionAware,
    PersistentAware,
}

impl Mode {
    pub const ALL: [Mode; 4] =
        [Mode::Isolated, Mode::TurnOnly, Mode::SessionAware, Mode::PersistentAware];

    pub fn name(self) -> &'static str {
        match self {
            Mode::Isolated => "isolated",
            Mode::TurnOnly => "turn-only",
            Mode::SessionAware => "session-aware",
            Mode::PersistentAware => "persistent-aware",
        }
    }

    /// Whether it reads the session layer, and so may write to it.
    pub fn has_session(self) -> bool {
        matches!(self, Mode::SessionAware | Mode::PersistentAware)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Task {
    Ask,
    Review,
    Summarize,
    Translate,
}

impl Task {
    pub const ALL: [Task; 4] = [Task::Ask, Task::Review, Task::Summarize, Task::Translate];

    pub fn name(self) -> &'static str {
        match self {
            Task::Ask => "ask",
            Task::Review => "review",
            Task::Summarize => "summarize",
            Task::Translate => "translate",
        }
    }

    pub(crate) fn instructions(self) -> &'static str {
        match self {
            Task::Ask => include_str!("../../../assets/tasks/ask.md"),
            Task::Review => include_str!("../../../assets/tasks/review.md"),
            Task::Summarize => include_str!("../../../assets/tasks/summarize.md"),
            Task::Translate => include_str!("../../../assets/tasks/translate.md"),
        }
    }
}
