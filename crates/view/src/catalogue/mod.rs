//! Everything that Proviso says in its own words, in English and Chinese: for the window, the
//! command line and exports alike.

/// One text, as `format!` would make it in each language.
macro_rules! say {
    ($en:literal, $zh:literal $(,)?) => {
        proviso_store::record::Words { en: format!($en), zh: format!($zh) }
    };
}

pub mod annotations;
pub mod brief;
mod causes;
pub mod changes;
pub mod checks;
pub mod drafts;
mod failures;
pub mod memo;
pub mod models;
mod notices;
mod omitted;
mod progress;
mod redlines;
pub mod rows;
pub mod sending;
pub mod slips;
pub mod terms;
mod turns;
pub mod work;

use proviso_store::record::Words;
use serde::Deserialize;
use specta::Type;

pub use notices::notice;
pub use omitted::{hidden, uncertain, unread};
pub use progress::{can_be_asked, picked_up, progress};
pub use redlines::{cover_note, not_tracked};
pub use turns::standing;
pub use turns::{Label, caveat, cost, coverage, source, state, verdict};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum Language {
    En,
    Zh,
}

impl Language {
    pub fn of(text: &str) -> Language {
        if proviso_text::is_mostly_chinese(text) { Language::Zh } else { Language::En }
    }

    pub fn pick(self, words: &Words) -> String {
        match self {
            Language::En => words.en.clone(),
            Language::Zh => words.zh.clone(),
        }
    }
}

/// A name or a quote, which is the same in each language.
pub fn verbatim(text: &str) -> Words {
    say!("{text}", "{text}")
}

/// With each language's comma between them.
pub fn listed(parts: impl IntoIterator<Item = Words>) -> Words {
    let (en, zh): (Vec<_>, Vec<_>) = parts.into_iter().map(|words| (words.en, words.zh)).unzip();
    Words { en: en.join(", "), zh: zh.join("，") }
}

/// Such as `p. 2-4, 9`.
pub fn pages(pages: &[u32]) -> Words {
    let runs = pages.chunk_by(|a, b| a + 1 == *b).map(|run| match run {
        [first, .., last] => format!("{first}-{last}"),
        _ => run[0].to_string(),
    });
    let runs = runs.collect::<Vec<_>>().join(", ");
    say!("p. {runs}", "第 {runs} 页")
}
