//! Hebrew and Arabic, which a page holds from left to right as they are printed.

use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};
use unicode_normalization::char::is_combining_mark;

use super::sheet::Glyph;

const BRACKETS: [[char; 2]; 2] = [['(', ')'], ['[', ']']];

pub fn is_right_to_left(c: char) -> bool {
    c >= '\u{590}' && matches!(bidi_class(c), BidiClass::R | BidiClass::AL)
}

/// Whether most of its letters run from the right.
pub fn runs_leftwards(text: &str) -> bool {
    !text.is_ascii() && {
        let leftwards = text.chars().filter(|&c| is_right_to_left(c)).count();
        leftwards > 0 && leftwards * 2 > text.chars().filter(|c| c.is_alphabetic()).count()
    }
}

/// Some programs draw such text in the order of reading, and others from the left.
pub fn order_from_left(glyphs: &mut [Glyph]) {
    if !glyphs.iter().any(|glyph| is_right_to_left(glyph.c)) {
        return;
    }
    let level = |a: &Glyph, b: &Glyph| {
        (a.y - b.y).abs()
            < a.size * if is_combining_mark(a.c) || is_combining_mark(b.c) { 0.7 } else { 0.2 }
    };
    for line in glyphs.chunk_by_mut(level).filter(|it| it.iter().any(|it| is_right_to_left(it.c))) {
        // A vowel point goes to the left of its letter, so that it will be read after it.
        let letters: Vec<Glyph> =
            line.iter().filter(|it| is_right_to_left(it.c)).copied().collect();
        for point in line.iter_mut().filter(|it| is_combining_mark(it.c)) {
            let distance = |it: &&Glyph| (it.middle() - point.x - 0.1 * it.size).abs();
            if let Some(letter) = letters.iter().min_by(|a, b| distance(a).total_cmp(&distance(b)))
            {
                *point = Glyph { c: point.c, x: letter.x - 0.01, width: 0.0, ..*letter };
            }
        }
        line.sort_by(|a, b| a.x.total_cmp(&b.x));
        let run = line[0].run;
        line.iter_mut().for_each(|glyph| glyph.run = run);
    }
}

/// The order of reading, as indices into `printed`. `None` if that is the order of printing.
pub fn reading_order(printed: &str) -> Option<Vec<usize>> {
    if printed.is_ascii() || !printed.contains(is_right_to_left) {
        return None;
    }
    let base = if runs_leftwards(printed) { Level::rtl() } else { Level::ltr() };
    // Reordering undoes itself, provided that each point is taken for a letter.
    let letters: String =
        printed.chars().map(|c| if is_combining_mark(c) { 'א' } else { c }).collect();
    let levels =
        ParagraphBidiInfo::new(&letters, Some(base)).reordered_levels_per_char(0..letters.len());
    Some(ParagraphBidiInfo::reorder_visual(&levels))
}

/// A font may name a mirrored bracket by its look, which leaves pairs facing outwards.
pub fn turn_brackets(text: &mut [(char, bool)]) {
    for [open, close] in BRACKETS {
        let mut brackets: Vec<&mut char> =
            text.iter_mut().map(|it| &mut it.0).filter(|c| [open, close].contains(c)).collect();
        for pair in brackets.chunks_exact_mut(2) {
            if (*pair[0], *pair[1]) == (close, open) {
                (*pair[0], *pair[1]) = (open, close);
            }
        }
    }
}
