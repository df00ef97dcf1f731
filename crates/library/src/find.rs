//! Finds words across a session's files.

use std::collections::HashSet;

use proviso_store::SessionId;
use proviso_text::{fold_case, is_han};
use tokio_util::sync::CancellationToken;

use crate::{Freshness, Library};
use proviso_view::Matches;
use proviso_view::error::Result;

impl Library<'_> {
    /// The ready files that hold `words` from the start of a word, whatever their case, spacing and
    /// quotation marks.
    pub fn find(self, session: SessionId, words: &str) -> Result<Vec<Matches>> {
        let wanted = plain(words);
        if wanted.is_empty() {
            return Ok(Vec::new());
        }
        let set = self.listing(session, Freshness::Ready, None, &CancellationToken::new())?;
        let matches = |attachment, text: &str| Matches { attachment, count: count(text, &wanted) };
        let mut found: Vec<_> =
            set.open.iter().map(|open| matches(open.id, &open.document().text)).collect();
        for file in set.with_words(&self::words(&wanted))? {
            // Counting needs none of what loading prepares for search.
            match self.0.documents.cache.document(&file.hash) {
                Some(document) => found.push(matches(file.id, &document.text)),
                None => found.extend(
                    (self.open(file.id, Freshness::Stamp, None))
                        .map(|open| matches(file.id, &open.document().text)),
                ),
            }
        }
        found.retain(|matches| matches.count > 0);
        found.sort_by_key(|matches| matches.attachment.0);
        Ok(found)
    }
}

fn count(text: &str, wanted: &str) -> u32 {
    let text = plain(text);
    let is_inside_word = |at: usize| wanted.starts_with(in_word) && text[..at].ends_with(in_word);
    text.match_indices(wanted).filter(|(at, _)| !is_inside_word(*at)).count() as u32
}

/// A text's words as they are spelled, and its Chinese characters, each with the next if it has one.
pub fn words(text: &str) -> HashSet<String> {
    let text = fold_case(text);
    let spaced = text.split(|c| !in_word(c));
    let chinese = text.split(|c| !is_han(c)).flat_map(|run| {
        run.char_indices().map(move |(at, _)| {
            let length: usize = run[at..].chars().take(2).map(char::len_utf8).sum();
            &run[at..at + length]
        })
    });
    let words: HashSet<_> = spaced.chain(chinese).filter(|word| !word.is_empty()).collect();
    words.into_iter().map(str::to_owned).collect()
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric() && !is_han(c)
}

fn plain(text: &str) -> String {
    let text = fold_case(text).replace(['‘', '’'], "'").replace(['“', '”'], "\"");
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
