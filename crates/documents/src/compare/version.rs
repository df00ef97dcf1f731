//! One version of a document, cut into the tokens that are compared.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::script::{is_han, narrow};
use crate::tree::{Mention, mentions};
use crate::{ClauseKind, Document};

/// A word, a figure, a Chinese character or a punctuation mark.
pub(super) struct Token {
    pub span: Range<usize>,
    pub key: u64,
    pub is_word: bool,
}

/// A clause without its number.
pub(super) struct Unit {
    pub clause: usize,
    tokens: Range<usize>,
    pub fingerprint: u64,
}

pub(super) struct Version<'a> {
    pub document: &'a Document,
    pub units: Vec<Unit>,
    /// In the order of the text.
    pub mentions: Vec<Mention>,
    tokens: Vec<Token>,
}

impl<'a> Version<'a> {
    pub fn new(document: &'a Document) -> Self {
        let mut tokens = Vec::new();
        let mut units = Vec::new();
        for (index, clause) in document.clauses.iter().enumerate() {
            if clause.kind != ClauseKind::Contents {
                let first = tokens.len();
                tokenize(&document.text, clause.body..clause.span.end, &mut tokens);
                let mut hasher = DefaultHasher::new();
                tokens[first..].iter().for_each(|token| token.key.hash(&mut hasher));
                units.push(Unit {
                    clause: index,
                    tokens: first..tokens.len(),
                    fingerprint: hasher.finish(),
                });
            }
        }
        Version { document, units, mentions: mentions(document), tokens }
    }

    pub fn tokens(&self, units: Range<usize>) -> &[Token] {
        match &self.units[units] {
            [] => &[],
            units => &self.tokens[units[0].tokens.start..units[units.len() - 1].tokens.end],
        }
    }

    pub fn words(&self, unit: usize) -> impl Iterator<Item = u64> {
        self.tokens(unit..unit + 1).iter().filter(|token| token.is_word).map(|token| token.key)
    }

    pub fn heading(&self, unit: usize) -> Option<&str> {
        self.document.clauses[self.units[unit].clause].heading.as_deref()
    }
}

fn tokenize(text: &str, within: Range<usize>, tokens: &mut Vec<Token>) {
    let mut at = within.start;
    while let Some(first) = text[at..within.end].chars().next() {
        let rest = &text[at..within.end];
        let is_word = first.is_alphanumeric();
        let len = match first {
            _ if is_word && !is_han(first) => word_len(rest),
            // Rules, blanks and dot leaders are drawn at any length.
            '_' | '-' | '=' | '.' | '…' => rest.len() - rest.trim_start_matches(first).len(),
            _ => first.len_utf8(),
        };
        let bullet = (at == within.start || text[..at].ends_with('\n'))
            && "-*·o".contains(first)
            && rest[first.len_utf8()..].starts_with(' ');
        let rule = len >= 3 && matches!(first, '_' | '-' | '=');
        if !(first.is_whitespace()
            || rule
            || bullet
            || matches!(first, '|' | '•' | '●' | '▪' | '◦' | '\u{f0b7}'))
        {
            let spelling = if is_word { &rest[..len] } else { &rest[..first.len_utf8()] };
            tokens.push(Token { span: at..at + len, key: key(spelling), is_word });
        }
        at += len;
    }
}

/// A word with its hyphens and apostrophes, or a figure with its separators.
fn word_len(text: &str) -> usize {
    let is_letter = |c: char| (c.is_alphanumeric() && !is_han(c)) || is_combining_mark(c);
    let mut chars = text.char_indices().peekable();
    let mut last = ' ';
    while let Some((at, c)) = chars.next() {
        let next = chars.peek().map_or(' ', |(_, next)| *next);
        let joins = match plain(c) {
            '.' | ',' => last.is_numeric() && next.is_numeric(),
            '-' | '"' => [last, next].iter().all(|c| c.is_alphabetic() && !is_han(*c)),
            _ => is_letter(c),
        };
        if !joins {
            return at;
        }
        last = c;
    }
    text.len()
}

fn plain(c: char) -> char {
    match narrow(c) {
        '\'' | '‘' | '’' | '“' | '”' | '「' | '」' | '『' | '』' => '"',
        '\u{2010}'..='\u{2015}' | '−' => '-',
        '…' => '.',
        '￥' => '¥',
        c => c,
    }
}

/// The characters of `text` that count, whatever the typography and wherever lines were broken.
pub(super) fn spelling(text: &str) -> impl Iterator<Item = char> {
    let hyphenated = text.starts_with(char::is_alphabetic);
    text.chars().map(plain).nfkd().filter(move |c| !(hyphenated && *c == '-'))
}

/// FNV-1a: there is a key for every token, so it has to be cheap.
fn key(text: &str) -> u64 {
    let step = |hash: u64, c: char| (hash ^ u64::from(c)).wrapping_mul(0x0100_0000_01b3);
    let start = 0xcbf2_9ce4_8422_2325;
    if text.bytes().all(|b| b.is_ascii_alphanumeric()) {
        text.chars().fold(start, step)
    } else {
        spelling(text).fold(start, step)
    }
}
