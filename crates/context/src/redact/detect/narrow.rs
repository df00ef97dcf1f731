//! Text with full-width forms, odd spaces and dashes made plain, and a way back to the original.

use std::ops::Range;

pub(super) struct Narrow {
    text: String,
    /// Places in `text` from which on the original is so many bytes ahead.
    shifts: Vec<(usize, usize)>,
}

impl Narrow {
    pub fn new(original: &str) -> Narrow {
        let (mut text, mut shifts) = (String::with_capacity(original.len()), Vec::new());
        for (at, c) in original.char_indices() {
            let plain = plain(c);
            text.extend(plain);
            if plain != Some(c) {
                shifts.push((text.len(), at + c.len_utf8() - text.len()));
            }
        }
        Narrow { text, shifts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn original(&self, span: Range<usize>) -> Range<usize> {
        let place = |at| {
            let earlier = &self.shifts[..self.shifts.partition_point(|&(from, _)| from <= at)];
            at + earlier.last().map_or(0, |&(_, ahead)| ahead)
        };
        place(span.start)..place(span.end)
    }
}

fn plain(c: char) -> Option<char> {
    match c {
        // These end a Chinese phrase with no space after them, which their ASCII twins do not.
        '，' | '；' | '？' => Some(c),
        '！'..='～' => char::from_u32(c as u32 - 0xfee0),
        '\u{a0}' | '\u{2000}'..='\u{200a}' | '\u{202f}' | '\u{3000}' => Some(' '),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '￥' => Some('¥'),
        '\r' | '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' => None,
        '\u{2060}'..='\u{2069}' | '\u{feff}' => None,
        _ => Some(c),
    }
}
