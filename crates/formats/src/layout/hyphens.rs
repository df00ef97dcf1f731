//! Joins wrapped lines, and tells "termi-nation" from "non-exclusive" by the document's own words.

use std::collections::HashSet;

use proviso_documents::{Block, BlockKind};
use proviso_documents::{STRUCK_END, STRUCK_START};
use proviso_text::joint;

use super::Page;

/// Stands for a hyphen at a line's end until [`resolve`] has seen the whole document.
const PENDING: char = '\u{fdd0}';
/// A hyphen that the file says is there only to break a word.
pub const SOFT: char = '\u{ad}';
/// No compound ends in one of these.
const ENDINGS: &[&str] = &[
    "ance", "ed", "ence", "ing", "ity", "ly", "ment", "ments", "sion", "sions", "tion", "tions",
    "ties", "tive",
];

/// A soft hyphen that is printed inside a line is a hyphen. Some fonts have no other, and then one
/// at a line's end may be either.
pub fn harden(pages: &mut [Page]) {
    let (mut inside, mut hard) = (false, false);
    for line in pages.iter().flat_map(|page| &page.lines) {
        for (n, word) in line.words.iter().enumerate() {
            let ends_line = n + 1 == line.words.len();
            hard |= word.text.contains('-');
            inside |= !word.text.is_ascii()
                && word.text.trim_end_matches(|c| ends_line && c == SOFT).contains(SOFT);
        }
    }
    for line in pages.iter_mut().flat_map(|page| &mut page.lines).filter(|_| inside) {
        let last = line.words.len() - 1;
        for (n, word) in line.words.iter_mut().enumerate().filter(|(_, it)| it.text.contains(SOFT))
        {
            let stays = hard && n == last && word.text.ends_with(SOFT);
            word.text = word.text.replace(SOFT, "-");
            if stays {
                word.text.pop();
                word.text.push(SOFT);
            }
        }
    }
}

pub fn append(text: &mut String, mut line: &str) {
    // Struck words that wrap take one mark.
    if let Some(rest) = line.strip_prefix(STRUCK_START)
        && let Some(open) = text.strip_suffix(STRUCK_END)
        && open.rfind(['[', ']']).is_some_and(|at| open[at..].starts_with(STRUCK_START))
    {
        text.truncate(open.len());
        line = rest;
    }
    // A range or a reference number broken at its dash.
    let dashed =
        text.strip_suffix(['-', '–', '—']).is_some_and(|it| it.ends_with(char::is_alphanumeric));
    if !text.is_empty() && !line.is_empty() && !mark(text, line) && !dashed {
        text.push_str(joint(text, line));
    }
    text.push_str(line);
}

fn mark(text: &mut String, next: &str) -> bool {
    if text.ends_with(SOFT) {
        text.pop();
        if !next.starts_with(char::is_alphabetic) {
            text.push('-');
        }
        return true;
    }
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
            compound
                || !whole
                    && !ENDINGS.contains(b)
                    && (!hyphenates || is_prefix(a) || is_word(a) && is_word(b))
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
