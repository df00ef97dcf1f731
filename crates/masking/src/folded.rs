//! One value may be written in any case or width, and with any spacing or separators.

use std::ops::Range;

use proviso_text::{is_invisible, narrow};
use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::words::is_spelling;

/// What makes two values the same one, so that they share a placeholder.
pub(super) fn identity(value: &str) -> String {
    let kept = value.chars().map(narrow).filter(|&c| !is_spacing(c));
    kept.flat_map(char::to_lowercase).collect()
}

fn is_spacing(c: char) -> bool {
    c.is_whitespace() || matches!(c, '-' | '(' | ')' | '\u{2010}'..='\u{2015}')
}

/// A text as it is searched: also without accents, and without what parts words in a file's name.
pub(super) struct Folded<'a> {
    pub original: &'a str,
    pub text: String,
    /// For each byte of `text`, where its character starts in `original`.
    origins: Vec<usize>,
}

impl<'a> Folded<'a> {
    pub fn new(original: &'a str) -> Folded<'a> {
        let mut text = String::with_capacity(original.len());
        let mut origins = Vec::with_capacity(original.len());
        let mut skipped_to = 0;
        for (at, c) in original.char_indices() {
            let (before, after) = (&original[..at], &original[at + c.len_utf8()..]);
            let c = narrow(c);
            let is_digit = |c| narrow(c).is_ascii_digit();
            let is_separator = match c {
                _ if c.is_ascii_alphanumeric() => false,
                '.' | ',' => {
                    !(before.ends_with(is_digit)
                        && after.trim_start_matches(' ').starts_with(is_digit))
                }
                '+' => {
                    before.ends_with(char::is_alphabetic) && after.starts_with(char::is_alphabetic)
                }
                '%' if after.starts_with("20") && before.ends_with(char::is_alphabetic) => {
                    skipped_to = at + 3;
                    true
                }
                '_' | '&' | '~' | '\'' | '’' | '·' | '•' | '・' => true,
                _ => is_spacing(c) || is_invisible(c) || is_combining_mark(c),
            };
            if !is_separator && at >= skipped_to {
                text.push(plain(c));
                origins.resize(text.len(), at);
            }
        }
        Folded { original, text, origins }
    }

    pub fn key(value: &str) -> String {
        Folded::new(value).text
    }

    pub fn origin(&self, range: Range<usize>) -> Range<usize> {
        let end = self.original.ceil_char_boundary(self.origins[range.end - 1] + 1);
        self.origins[range.start]..end
    }

    /// Whether a word or a number starts at this place in `text`.
    pub fn opens_at(&self, at: usize) -> bool {
        self.text.is_char_boundary(at) && self.is_edge(self.origins[at])
    }

    /// Whether one ends just before this place in `text`.
    pub fn closes_at(&self, at: usize) -> bool {
        self.is_edge(self.original.ceil_char_boundary(self.origins[at - 1] + 1))
    }

    /// A capital after a small letter starts a word too, as in `SignedHeronLease.pdf`.
    fn is_edge(&self, origin: usize) -> bool {
        let (before, after) = self.original.split_at(origin);
        let mut after = after.chars().map(narrow);
        let (Some(a), Some(b)) = (before.chars().next_back().map(narrow), after.next()) else {
            return true;
        };
        let is_hump =
            b.is_uppercase() && (a.is_lowercase() || after.next().is_some_and(char::is_lowercase));
        !(a.is_ascii_digit() && b.is_ascii_digit() || is_spelling(a) && is_spelling(b) && !is_hump)
    }
}

fn plain(c: char) -> char {
    if c.is_ascii() {
        return c.to_ascii_lowercase();
    }
    let mut base = None;
    if c < '\u{2000}' {
        decompose_canonical(c, |part| base = base.or(Some(part)));
    }
    base.unwrap_or(c).to_lowercase().next().unwrap_or(c)
}
