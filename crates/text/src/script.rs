//! Small tests and cuts of text, alike for English and Chinese.

/// A company's full name in Chinese, in characters.
const LONGEST_NAME: usize = 12;

/// A Chinese character, without punctuation.
pub fn is_han(c: char) -> bool {
    matches!(c, '\u{3007}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}' | '\u{20000}'..='\u{323af}')
}

/// Whether `text` is written in Chinese, and does not merely hold a Chinese name.
pub fn is_mostly_chinese(text: &str) -> bool {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    let (names, words): (Vec<_>, Vec<_>) =
        words.partition(|word| word.starts_with(char::is_uppercase));
    let han = text.chars().filter(|&c| is_han(c)).count();
    // Names come in any script, but only English is strung together with lower-case words.
    han > 0 && words.len() < 3 && han >= names.len().min(2) + 2 * words.len()
        || han > 2 * (names.len() + words.len()) + LONGEST_NAME
}

/// A character that takes two columns and needs no space beside it.
pub fn is_wide(c: char) -> bool {
    is_han(c) || matches!(c, '\u{3001}'..='\u{30ff}' | '\u{ff01}'..='\u{ff60}')
}

/// A full-width letter, digit or sign as its ASCII twin.
pub fn narrow(c: char) -> char {
    match c {
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    }
}

/// Soft hyphens, zero-width spaces and byte-order marks.
pub fn is_invisible(c: char) -> bool {
    matches!(c, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

pub fn is_closer(c: char) -> bool {
    matches!(c, '"' | '\'' | '”' | '’' | ')' | '）' | ']' | '」' | '』')
}

/// The last character, looking past closing quotation marks and brackets.
pub fn last_mark(text: &str) -> Option<char> {
    text.trim_end().trim_end_matches(is_closer).chars().next_back()
}

pub fn ends_sentence(text: &str) -> bool {
    matches!(last_mark(text), Some('.' | '!' | '?' | '。' | '！' | '？'))
}

/// Ends a sentence, a lead-in or an item of a list.
pub fn ends_statement(text: &str) -> bool {
    let text = text.trim_end();
    let item = text.strip_suffix("and").or_else(|| text.strip_suffix("or"));
    ends_sentence(text)
        || matches!(last_mark(text), Some(':' | ';' | '：' | '；'))
        || item.is_some_and(|item| item.trim_end().ends_with([';', ',']))
}

/// What goes between two halves of a wrapped line.
pub fn joint(before: &str, after: &str) -> &'static str {
    let mut tail = before.chars().rev();
    match (tail.next(), after.chars().next()) {
        (Some(a), Some(b)) if is_wide(a) || is_wide(b) => "",
        (Some('-'), _) if tail.next().is_some_and(char::is_alphabetic) => "",
        _ => " ",
    }
}

/// At most the first `bytes` of `text`.
pub fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// At most the last `bytes` of `text`.
pub fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}
