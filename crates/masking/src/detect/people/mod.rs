//! The individuals that a text names.
//!
//! A name counts where the words around it introduce a person, or where it is plainly a person's.
//! Its other mentions are found afterwards, by its spelling.

mod chinese;
mod cues;
mod english;

use std::cell::OnceCell;
use std::collections::HashSet;
use std::ops::Range;

use super::Find;
use super::narrow::Narrow;

/// `cells` are where table cells start whose heading says that they hold a person.
pub(super) fn find(narrow: &Narrow, cells: &[usize], found: &[Find]) -> Vec<Range<usize>> {
    let chinese = chinese::find(narrow, cells);
    let mut names = english::find(narrow.text(), cells, found, &chinese);
    names.extend(chinese);
    names.sort_by_key(|span| span.start);
    names
}

/// The words that a text writes in lower case, which are therefore not names in it.
pub(crate) struct Vocabulary<'a> {
    text: &'a str,
    words: OnceCell<HashSet<&'a str>>,
}

impl<'a> Vocabulary<'a> {
    pub fn of(text: &'a str) -> Vocabulary<'a> {
        Vocabulary { text, words: OnceCell::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        let words = self.words.get_or_init(|| {
            // Not the parts of an e-mail address, nor the half before a line broke it.
            let words = self.text.split_ascii_whitespace();
            let words = words.map(|word| word.trim_matches([',', ';', ':', '(', ')', '"']));
            words.filter(|word| word.starts_with(char::is_lowercase)).collect()
        });
        words.contains(word.to_lowercase().as_str())
    }
}
