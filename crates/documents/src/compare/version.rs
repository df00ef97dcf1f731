//! One version of a document, cut into the tokens that are compared.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use proviso_text::{is_han, narrow};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::tree::{Mention, mentions};
use crate::{ClauseKind, Document};

/// A word, a figure, a Chinese character or a punctuation mark.
pub(super) struct Token {
    pub span: Range<usize>,
    pub key: u64,
    pub is_word: bool,
}

/// A paragraph of a clause. Pairing these, not whole clauses, finds a paragraph that moved into
/// another clause, and does not depend on both versions being read into the same tree.
pub(super) struct Unit {
    pub clause: usize,
    /// With the clause's number, which has no tokens.
    pub span: Range<usize>,
    pub opens_clause: bool,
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
        let clauses = document.clauses.iter().enumerate();
        for (index, clause) in clauses.filter(|(_, clause)| clause.kind != ClauseKind::Contents) {
            let mut at = clause.body;
            for paragraph in document.text[at..clause.span.end].split('\n') {
                let (first, end, opens_clause) =
                    (tokens.len(), at + paragraph.len(), at == clause.body);
                tokenize(&document.text, at..end, &mut tokens);
                let mut hasher = DefaultHasher::new();
                tokens[first..].iter().for_each(|token| token.key.hash(&mut hasher));
                units.push(Unit {
                    clause: index,
                    span: if opens_clause { clause.span.start } else { at }..end,
                    opens_clause,
                    tokens: first..tokens.len(),
                    fingerprint: hasher.finish(),
                });
                at = end + 1;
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
        let unit = &self.units[unit];
        self.document.clauses[unit.clause].heading.as_deref().filter(|_| unit.opens_clause)
    }

    pub fn is_only_heading(&self, unit: usize) -> bool {
        let Unit { clause, span, .. } = &self.units[unit];
        let length = span.end - self.document.clauses[*clause].body;
        self.heading(unit).is_some_and(|heading| length <= heading.len() + 1)
    }

    /// How many borders between cells these paragraphs have.
    pub fn borders(&self, units: Range<usize>) -> usize {
        let text = |unit: &Unit| &self.document.text[unit.span.clone()];
        self.units[units].iter().map(|unit| text(unit).matches('|').count()).sum()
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
        // A dash between spaces is a bullet wherever a line happens to break before it.
        let bullet = "-*·".contains(first)
            && rest[len..].chars().next().is_none_or(|next| next == ' ')
            && (at == within.start
                || text[..at]
                    .strip_suffix(' ')
                    .is_some_and(|before| !before.ends_with(char::is_numeric)));
        let rule = len >= 3 && matches!(first, '_' | '-' | '=');
        // Beside a blank cell, a border says which column a value is in.
        let border = first == '|'
            && at > within.start
            && rest[len..].trim_start().starts_with(|next| next != '|');
        if !(first.is_whitespace()
            || rule
            || bullet
            || border
            || matches!(first, '•' | '●' | '▪' | '◦' | '\u{f0b7}'))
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
    // Decomposed, 10³ would be 103.
    let raised = |c| "⁰¹²³⁴⁵⁶⁷⁸⁹".contains(c).then_some('^').into_iter().chain([c]);
    text.chars().map(plain).flat_map(raised).nfkd().filter(move |c| !(hyphenated && *c == '-'))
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
