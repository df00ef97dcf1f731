//! The instructions that open each kind of request.

/// How a reply begins when the passages do not answer.
pub const NOT_FOUND: &str = "NOT_FOUND";

pub const ANSWER: &str = include_str!("../../../assets/prompts/answer.md");
pub const DRAFT: &str = include_str!("../../../assets/prompts/draft.md");
pub const REWORK: &str = include_str!("../../../assets/prompts/rework.md");
pub const ISOLATED: &str = include_str!("../../../assets/prompts/isolated.md");
pub const CELL: &str = include_str!("../../../assets/prompts/review-cell.md");
pub const POSITION: &str = include_str!("../../../assets/prompts/position.md");
pub const FIND_IN_PART: &str = include_str!("../../../assets/prompts/find-in-part.md");
pub const NOTE_PART: &str = include_str!("../../../assets/prompts/note-part.md");
pub const SUMMARISE: &str = include_str!("../../../assets/prompts/summarise.md");
