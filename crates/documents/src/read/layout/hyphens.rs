//! Joins wrapped lines, and tells "termi-nation" from "non-exclusive" by the document's own words.

use std::collections::HashSet;

use proviso_text::joint;

use crate::{Block, BlockKind};

/// Stands for a hyphen at a line's end until [`resolve`] has seen the whole document.
const PENDING: char = '\u{ad}';

pub fn append(text: &mut String, line: &str) {
    // A range or a reference number broken at its dash.
    let dashed =
        text.strip_suffix(['-', '–', '—']).is_some_and(|it| it.ends_with(char::is_alphanumeric));
    if !text.is_empty() && !line.is_empty() && !mark(text, line) && !dashed {
        text.push_str(joint(text, line));
    }
    text.push_str(line);
}

fn mark(text: &mut String, next: &str) -> bool {
    let broken =
        text.strip_suffix('-').is_some_and(|it| it.ends_with(|c: char| c.is_ascii_alphabetic()))
            && next.starts_with(|c: char| c.is_ascii_alphabetic());
    if broken {
        text.pop();
        text.push(PENDING);
    }
    broken
}

pub fn resolve(blocks: &mut [Block]) {
    // A word broken over a page goes whole to the page on which it starts.
    for n in 1..blocks.len() {
        if let [above, block] = &mut blocks[n - 1..=n]
            && block.kind == BlockKind::Continuation
            && let Some(end) = block.text.find(' ')
            && mark(&mut above.text, &block.text)
        {
            above.text.extend(block.text.drain(..end));
        }
    }
    let broken = blocks.iter().filter(|block| block.text.contains(PENDING));
    let halves: Vec<(&str, &str)> = broken.flat_map(|block| halves(&block.text)).collect();
    if halves.is_empty() {
        return;
    }
    let spellings = |(a, b): (&str, &str)| {
        [format!("{a}{b}"), format!("{a}-{b}")].map(|it| it.to_ascii_lowercase())
    };
    let all = blocks
        .iter()
        .flat_map(|block| block.text.split(|c: char| !is_letter(c) && c != '-' && c != PENDING));
    let words: HashSet<String> =
        all.collect::<HashSet<_>>().into_iter().map(str::to_ascii_lowercase).collect();
    let known: Vec<[bool; 2]> =
        halves.iter().map(|&it| spellings(it).map(|word| words.contains(&word))).collect();
    let count = |spelling: usize| known.iter().filter(|known| known[spelling]).count();
    let hyphenates = count(0) > 2 * count(1) && count(0) * 4 > known.len();
    let is_word = |half: &str| half.len() > 2 && words.contains(&half.to_ascii_lowercase());
    let is_prefix = |half: &str| ["non", "self"].iter().any(|it| half.eq_ignore_ascii_case(it));
    let keeps: Vec<bool> = (known.iter().zip(&halves))
        .map(|(&[whole, compound], (a, b))| {
            compound || !whole && (!hyphenates || is_prefix(a) || is_word(a) && is_word(b))
        })
        .collect();

    let mut keeps = keeps.into_iter();
    for block in blocks.iter_mut().filter(|block| block.text.contains(PENDING)) {
        let settle = |c| if c == PENDING { keeps.next()?.then_some('-') } else { Some(c) };
        block.text = block.text.chars().filter_map(settle).collect();
    }
}

fn is_letter(c: char) -> bool {
    c.is_ascii_alphabetic()
}

fn halves(text: &str) -> impl Iterator<Item = (&str, &str)> {
    text.match_indices(PENDING).map(|(at, mark)| {
        let (before, after) = (&text[..at], &text[at + mark.len()..]);
        let rest = after.trim_start_matches(is_letter);
        (&before[before.trim_end_matches(is_letter).len()..], &after[..after.len() - rest.len()])
    })
}
