//! Glyphs to words, and words to lines.

use std::ops::Range;

use proviso_documents::{STRUCK_END, STRUCK_START, struck_char};
use proviso_text::is_wide;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::sheet::Glyph;
use super::{bidi, median};
use crate::symbols;

/// The narrowest gap that parts two words.
const WORD_GAP: f32 = 0.14;

#[derive(Debug, Clone)]
pub struct Word {
    pub text: String,
    pub x0: f32,
    pub x1: f32,
    pub y: f32,
    pub size: f32,
    /// The file draws a space before it.
    pub spaced: bool,
    /// As [`Glyph::run`].
    pub run: u32,
    pub faint: bool,
    pub struck: bool,
    pub in_blank: bool,
}

impl Word {
    /// One that no glyph draws.
    pub fn on(line: &Line, text: &str, Range { start: x0, end: x1 }: Range<f32>) -> Word {
        let (text, y, size) = (text.into(), line.y, line.size);
        Word {
            text,
            x0,
            x1,
            y,
            size,
            spaced: false,
            run: 0,
            faint: false,
            struck: false,
            in_blank: false,
        }
    }
}

/// Never without words, which run left to right.
#[derive(Debug, Clone)]
pub struct Line {
    pub words: Vec<Word>,
    pub y: f32,
    pub size: f32,
}

impl Line {
    pub fn x0(&self) -> f32 {
        self.words[0].x0
    }

    pub fn x1(&self) -> f32 {
        self.words.iter().map(|word| word.x1).fold(f32::MIN, f32::max)
    }

    pub fn text(&self) -> String {
        text(&self.words)
    }

    /// Takes the height and size of the words that are left, after some were removed.
    pub fn settle(&mut self) {
        self.y = median(self.words.iter().map(|word| word.y)).unwrap_or(self.y);
        self.size = median(self.words.iter().map(|word| word.size)).unwrap_or(self.size);
    }

    /// Without spaces, which differ between two printings of one line.
    pub fn squeezed(&self) -> String {
        self.words.iter().map(|word| word.text.as_str()).collect()
    }

    /// Runs of words with no gap wider than `ems`.
    pub fn runs(&self, ems: f32) -> impl Iterator<Item = &[Word]> {
        self.words.chunk_by(move |a, b| b.x0 - a.x1 <= ems * self.size)
    }
}

pub fn of(mut glyphs: Vec<Glyph>) -> Vec<Line> {
    bidi::order_from_left(&mut glyphs);
    gather(words(glyphs.iter()))
}

/// Words are built in the order of drawing, so that text printed over other text stays whole.
pub fn words<'a>(glyphs: impl Iterator<Item = &'a Glyph>) -> Vec<Word> {
    let mut words = Vec::new();
    let mut run: Vec<Glyph> = Vec::new();
    for glyph in glyphs {
        if let Some(last) = run.last() {
            let level = (glyph.y - last.y).abs() < 0.2 * last.size.min(glyph.size);
            if level && glyph.x < last.x + 0.3 * last.width && is_overprint(glyph, &run) {
                continue;
            }
            if !level || glyph.x < last.x - 0.5 * last.size {
                split_run(&run, &mut words);
                run.clear();
            }
        }
        run.push(*glyph);
    }
    split_run(&run, &mut words);
    words
}

/// Bold is often faked by drawing the same glyphs again, a hair aside.
fn is_overprint(glyph: &Glyph, run: &[Glyph]) -> bool {
    let recent = &run[run.len().saturating_sub(200)..];
    recent
        .iter()
        .any(|old| old.c == glyph.c && (old.x - glyph.x).abs() < 0.3 * old.width.min(glyph.width))
}

/// A run keeps its first baseline, which straightens the lines of a skewed scan.
fn split_run(run: &[Glyph], words: &mut Vec<Word>) {
    let Some(first) = run.first() else { return };
    let word_gap = WORD_GAP + letter_spacing(run);
    let (start, mut space) = (words.len(), None);
    for glyph in run {
        if glyph.c == ' ' {
            space = space.or(Some(glyph.x));
            continue;
        }
        // Some producers draw a space and then step back over it.
        let spaced = space.take().is_some_and(|x| glyph.x - x > 0.04 * glyph.size);
        let x1 = glyph.x + glyph.width;
        match words[start..].last_mut() {
            Some(word)
                if !spaced
                    && word.struck == glyph.struck
                    && glyph.x - word.x1 <= word_gap * glyph.size =>
            {
                word.text.push(glyph.c);
                word.x1 = word.x1.max(x1);
                if is_combining_mark(glyph.c) && !word.text.contains(bidi::is_right_to_left) {
                    word.text = word.text.nfc().collect();
                }
            }
            _ => {
                let mut text = String::with_capacity(16);
                text.push(glyph.c);
                let Glyph { x: x0, size, run, faint, struck, in_blank, .. } = *glyph;
                words.push(Word {
                    text,
                    x0,
                    x1,
                    y: first.y,
                    size,
                    spaced,
                    run,
                    faint,
                    struck,
                    in_blank,
                });
            }
        }
    }
}

/// The usual gap between letters, which a spaced-out heading makes as wide as a space.
fn letter_spacing(run: &[Glyph]) -> f32 {
    let pairs = run.windows(2).filter(|pair| pair.iter().all(|g| g.c.is_ascii_alphabetic()));
    let gaps = pairs.take(15).map(|pair| (pair[1].x - pair[0].x - pair[0].width) / pair[0].size);
    let gaps: Vec<f32> = gaps.collect();
    Some(gaps)
        .filter(|gaps| gaps.len() >= 3)
        .and_then(median)
        .filter(|gap| (0.0..0.6).contains(gap))
        .unwrap_or(0.0)
}

/// Top to bottom.
pub fn gather(mut words: Vec<Word>) -> Vec<Line> {
    words.sort_by(|a, b| a.y.total_cmp(&b.y));
    let mut lines: Vec<Line> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if shares_line(line, &word) => {
                // A raised note mark comes first, but the line is where its text is.
                if word.size > 1.15 * line.size && !is_prose(&line.words) {
                    (line.y, line.size) = (word.y, word.size);
                }
                line.words.push(word);
            }
            _ => lines.push(Line { y: word.y, size: word.size, words: vec![word] }),
        }
    }
    for line in &mut lines {
        line.words.sort_by(|a, b| a.x0.total_cmp(&b.x0));
        line.words.dedup_by(|b, a| a.text == b.text && b.x0 - a.x0 < 0.3 * (a.x1 - a.x0));
        keep_overprints_apart(&mut line.words);
        line.size = median(line.words.iter().map(|word| word.size)).unwrap_or(line.size);
        // A raised figure must not become the last digit of an amount.
        let mut before: Option<(f32, f32)> = None;
        for word in &mut line.words {
            let steps_up = |(end, y): (f32, f32)| {
                word.x0 - end < WORD_GAP * word.size && y - word.y > 0.2 * word.size
            };
            let raised = word.size < 0.9 * line.size && word.y < line.y - 0.15 * line.size
                || before.is_some_and(steps_up);
            before = word.text.ends_with(|c: char| c.is_ascii_digit()).then_some((word.x1, word.y));
            if raised && word.text.bytes().all(|b| b.is_ascii_digit()) {
                word.text = symbols::raised(&word.text);
            }
        }
    }
    lines
}

/// As against a few raised marks. A large word beside it must not pull the next line in.
fn is_prose(line: &[Word]) -> bool {
    line.len() > 6 || line.iter().any(|word| word.text.chars().count() > 4)
}

/// Where one phrase is printed over another, each is read whole.
fn keep_overprints_apart(words: &mut [Word]) {
    let collide = |it: &[Word]| {
        it[0].run != it[1].run && it[0].x1.min(it[1].x1) - it[1].x0 > 0.8 * it[0].size
    };
    if words.windows(2).filter(|it| collide(it)).count() < 2 {
        return;
    }
    let mut runs: Vec<u32> = Vec::new();
    for word in words.iter() {
        runs.extend((!runs.contains(&word.run)).then_some(word.run));
    }
    words.sort_by_cached_key(|word| runs.iter().position(|&run| run == word.run));
}

fn shares_line(line: &Line, word: &Word) -> bool {
    let (small, large) = (line.size.min(word.size), line.size.max(word.size));
    word.y - line.y < (0.5 * large).min(0.8 * small)
}

/// In the order of reading, with struck words marked.
pub fn text(words: &[Word]) -> String {
    let mut text = String::with_capacity(words.iter().map(|word| word.text.len() + 1).sum());
    let mut struck: Vec<Range<usize>> = Vec::new();
    for (n, word) in words.iter().enumerate() {
        if n > 0 && needs_space(&text, &words[n - 1], word) {
            text.push(' ');
        }
        let start = text.len();
        text.push_str(&word.text);
        match struck.last_mut() {
            Some(span) if word.struck && words[n - 1].struck => span.end = text.len(),
            _ => struck.extend(word.struck.then_some(start..text.len())),
        }
    }
    let order = bidi::reading_order(&text);
    if order.is_none() && struck.is_empty() {
        return text;
    }
    let is_struck = |at: usize| struck.iter().any(|span| span.contains(&at));
    let mut letters: Vec<(char, bool)> =
        text.char_indices().map(|(at, c)| (c, is_struck(at))).collect();
    if let Some(order) = order {
        letters = order.into_iter().map(|at| letters[at]).collect();
        bidi::turn_brackets(&mut letters);
    }
    let mark = |stretch: &[(char, bool)]| {
        let text = stretch.iter().map(|letter| letter.0);
        match stretch[0].1 {
            true => {
                format!("{STRUCK_START}{}{STRUCK_END}", text.map(struck_char).collect::<String>())
            }
            false => text.collect(),
        }
    };
    letters.chunk_by(|a, b| a.1 == b.1).map(mark).collect()
}

/// Without the marks of struck words, which say nothing of where a paragraph ends.
pub fn unmarked(text: &str) -> std::borrow::Cow<'_, str> {
    let Some((before, rest)) = text.split_once(STRUCK_START) else { return text.into() };
    let rest = rest.split(STRUCK_START).map(|part| part.replacen(STRUCK_END, "", 1));
    std::iter::once(before.to_owned()).chain(rest).collect::<String>().into()
}

fn needs_space(line: &str, before: &Word, word: &Word) -> bool {
    let gap = (word.x0 - before.x1) / before.size.max(word.size);
    let chinese = (line.ends_with(is_wide), word.text.starts_with(is_wide));
    let is_number =
        || line.len() < 40 && line.starts_with('第') && line.ends_with(['条', '章', '节', '编']);
    let lone = |word: &Word| word.text.chars().nth(1).is_none();
    match chinese {
        // Full-width marks are squeezed or padded, so their gaps say little.
        (true, true) if is_number() => word.spaced || gap > 0.2,
        (true, true) => gap > 1.5 && !(lone(before) && lone(word)),
        (true, false) | (false, true) => word.spaced || gap > 0.6,
        (false, false) => word.spaced || !(-0.5..=WORD_GAP).contains(&gap),
    }
}
