use serde::{Deserialize, Serialize};
use specta::Type;

/// One text in both languages, so that the window can change language without asking again.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Words {
    #[serde(rename = "message")]
    pub en: String,
    #[serde(rename = "message_zh")]
    pub zh: String,
}

/// What went wrong, and what the user was told of its cause and remedy.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, Type)]
pub struct Failure {
    pub code: Code,
    #[serde(flatten)]
    pub words: Words,
}

/// Scripts rely on these names.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Code {
    // Reading a file.
    Missing,
    PasswordNeeded,
    WrongPassword,
    Cancelled,
    Unreadable,
    Reading,
    // The endpoint.
    Address,
    Dns,
    Refused,
    Unreachable,
    Tls,
    Proxy,
    Redirect,
    NoApi,
    Key,
    Keyring,
    Model,
    Quota,
    RateLimited,
    OverRate,
    Region,
    Memory,
    Loading,
    Unavailable,
    Rejected,
    Overflow,
    Truncated,
    Cut,
    Stalled,
    Empty,
    OnlyReasoning,
    Filtered,
    // Asking.
    PinsDoNotFit,
    QuestionTooLong,
    BudgetTooSmall,
    NothingToRead,
    NoChanges,
    NoModel,
    AlreadyAsking,
    TurnTaken,
    Stopped,
    Cleared,
    ChangedMeanwhile,
    Incomplete,
    // The disk, and models.
    Storage,
    NewerStore,
    DamagedStore,
    DiskFull,
    WouldReplace,
    NotOurs,
    DamagedTurn,
    BadSnapshot,
    SearchModels,
    Download,
    ModelUnusable,
    ModelMemory,
    ModelCrashed,
    // What the user gave.
    Blank,
    Gone,
    NameTaken,
    BadSetting,
    LockedText,
    Unplaced,
    /// Some of the user's own work would be erased, and they have not agreed.
    Annotated,
    WorkClashes,
    // A fault in Proviso itself.
    Internal,
}
