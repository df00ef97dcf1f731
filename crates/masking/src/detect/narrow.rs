//! Text with full-width forms, odd spaces and dashes made plain, and a way back to the original.

use std::ops::Range;

use proviso_text::is_han;

pub(super) struct Narrow {
    text: String,
    /// Places in `text` from which on the original is so many bytes ahead.
    shifts: Vec<(usize, usize)>,
}

impl Narrow {
    pub fn new(original: &str) -> Narrow {
        let (mut text, mut shifts) = (String::with_capacity(original.len()), Vec::new());
        for (at, c) in original.char_indices() {
            // Chinese forms space out their labels to line them up, as in "账  号". The shift
            // starts inside the next character, so that no span ends with the spaces.
            if is_han(c) && text.ends_with(' ') && text.trim_end_matches(' ').ends_with(is_han) {
                text.truncate(text.trim_end_matches(' ').len());
                shifts.truncate(shifts.partition_point(|&(from, _)| from <= text.len()));
                shifts.push((text.len() + 1, at - text.len()));
            }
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

    /// Whether spaces between two Chinese characters were taken out just before `at`.
    pub fn was_spaced(&self, at: usize) -> bool {
        self.text[at..].starts_with(is_han)
            && self.shifts.binary_search_by_key(&(at + 1), |&(from, _)| from).is_ok()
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
