//! The words that differ between two lines: by word, or by character in Chinese.

use std::ops::Range;

use proviso_documents::STRUCK_START;
use proviso_text::regex;
use similar::{Algorithm, DiffOp, capture_diff_slices};

use crate::wording::note_marks;

/// Stands for every mark of a footnote, whose number is Word's to give.
const NOTE: &str = "";

/// Bytes of the old line, and those of the new one that take their place.
#[derive(Debug, Clone, PartialEq)]
pub struct Hunk {
    pub old: Range<usize>,
    pub new: Range<usize>,
}

/// A stretch of struck words is one token, so that its marks are never parted.
pub fn tokens(text: &str) -> impl Iterator<Item = Range<usize>> {
    let token = regex!(
        [
            &format!(r"\{STRUCK_START}[^\]]*\]"),
            r"\[(?:[0-9]+|[ivxl]+)\]",
            r"[\w--\p{Han}--_]+(?:(?:[.,][0-9]|['’][a-zA-Z])[\w--\p{Han}--_]*)*",
            r"_+|\S",
        ]
        .join("|")
    );
    token.find_iter(text).map(|found| found.range())
}

/// The length of the footnote's mark, such as `[3]`, that `text` opens with.
pub fn note_mark(text: &str) -> Option<usize> {
    text.starts_with('[')
        .then(|| note_marks(text).next())?
        .filter(|mark| mark.start == 0)
        .map(|mark| mark.end)
}

/// The tokens that both have, each with its place in `old` and in `new`. Where `old` has a real
/// footnote, all such marks count as alike.
pub fn shared(old: &str, new: &str, has_notes: bool) -> Vec<(Range<usize>, Range<usize>)> {
    let (olds, news): (Vec<_>, Vec<_>) = (tokens(old).collect(), tokens(new).collect());
    let [old_keys, new_keys] = [(old, &olds), (new, &news)].map(|(text, tokens)| {
        let words = tokens.iter().map(|token| &text[token.clone()]);
        Vec::from_iter(
            words.map(|word| if has_notes && note_mark(word).is_some() { NOTE } else { word }),
        )
    });
    kept(&old_keys, &new_keys)
        .into_iter()
        .map(|(a, b)| (olds[a].clone(), news[b].clone()))
        .collect()
}

pub fn differences(old: &str, new: &str, has_notes: bool) -> Vec<Hunk> {
    let ends = (old.len()..old.len(), new.len()..new.len());
    let kept = shared(old, new, has_notes).into_iter().chain([ends]);
    let (mut hunks, mut from) = (Vec::new(), (0, 0));
    for (a, b) in kept {
        hunks.extend(trimmed(Hunk { old: from.0..a.start, new: from.1..b.start }, old, new));
        from = (a.end, b.end);
    }
    hunks
}

/// The tokens that stay, by their index in each.
fn kept(old: &[&str], new: &[&str]) -> Vec<(usize, usize)> {
    let ops = capture_diff_slices(Algorithm::Myers, old, new);
    let is_long = |index: Option<usize>| {
        let op = index.and_then(|index| ops.get(index));
        op.is_some_and(|op| op.old_range().len().max(op.new_range().len()) > 2)
    };
    // A lone "the" that two rewritten phrases share would only chop them up.
    let stays = |(index, op): &(usize, &DiffOp)| match **op {
        DiffOp::Equal { old_index, len, .. } => {
            let is_lone = len == 1 && old[old_index] != NOTE;
            !(is_lone && is_long(index.checked_sub(1)) && is_long(Some(index + 1)))
        }
        _ => false,
    };
    let ops = ops.iter().enumerate().filter(stays);
    ops.flat_map(|(_, op)| op.old_range().zip(op.new_range())).collect()
}

/// Without the space that both sides open or close with, and nothing if that is all.
fn trimmed(mut hunk: Hunk, old: &str, new: &str) -> Option<Hunk> {
    let texts = |hunk: &Hunk| [&old[hunk.old.clone()], &new[hunk.new.clone()]];
    if let [a @ (1..), b @ (1..)] = texts(&hunk).map(|it| it.len() - it.trim_start().len()) {
        (hunk.old.start, hunk.new.start) = (hunk.old.start + a, hunk.new.start + b);
    }
    if let [a @ (1..), b @ (1..)] = texts(&hunk).map(|it| it.len() - it.trim_end().len()) {
        (hunk.old.end, hunk.new.end) = (hunk.old.end - a, hunk.new.end - b);
    }
    (!hunk.old.is_empty() || !hunk.new.is_empty()).then_some(hunk)
}
