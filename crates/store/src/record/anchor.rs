use std::ops::Range;

use serde::{Deserialize, Serialize};

/// What finds a highlight's place in its document. It is written once, when the highlight is made.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Anchor {
    Words(WordsAnchor),
    /// For a locked file, whose words stay off the disk.
    Digest(DigestAnchor),
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct WordsAnchor {
    pub words: String,
    /// The file's hash, and the offset in its text.
    pub version: String,
    pub start: usize,
    pub occurrence: Occurrence,
    /// Stretches that stood only once in the text: next to the words, and at their two ends.
    pub before: Option<String>,
    pub opening: Option<String>,
    pub closing: Option<String>,
    pub after: Option<String>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct DigestAnchor {
    /// Of the whole paragraphs that hold the words.
    pub digest: String,
    pub paragraphs: usize,
    pub occurrence: Occurrence,
    /// The words' bytes, counted from the start of those paragraphs.
    pub within: Range<usize>,
}

/// Which of several alike, counted from 0.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Occurrence {
    pub nth: usize,
    pub of: usize,
}
