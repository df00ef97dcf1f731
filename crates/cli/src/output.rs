//! Writing to the terminal. Results go to standard output, and everything else to standard error.

use std::io::{self, IsTerminal, Write};

use proviso_engine::catalogue::Language;
use proviso_engine::view::Words;
use serde::Serialize;

use crate::Result;

/// The system's.
pub fn language() -> Language {
    let is_chinese = sys_locale::get_locale().is_some_and(|locale| locale.starts_with("zh"));
    if is_chinese { Language::Zh } else { Language::En }
}

pub fn worded(words: &Words) -> String {
    language().pick(words)
}

/// Text from a document or a model must not be able to drive the terminal, or turn a line around.
fn drives_terminal(c: char) -> bool {
    (c.is_control() && !matches!(c, '\n' | '\t')) || proviso_engine::view::turns_text(c)
}

fn inert(text: &str) -> String {
    text.replace(drives_terminal, "")
}

pub fn text(text: &str) -> Result {
    let mut out = io::stdout().lock();
    out.write_all(inert(text).as_bytes())?;
    Ok(out.flush()?)
}

pub fn line(line: impl AsRef<str>) -> Result {
    text(&format!("{}\n", line.as_ref()))
}

pub fn json(value: &impl Serialize) -> Result {
    let json = serde_json::to_string_pretty(value).map_err(io::Error::other)?;
    // JSON need not escape these. They can stand only in strings, where an escape means the same.
    let mut escaped = String::with_capacity(json.len());
    for c in json.chars() {
        if drives_terminal(c) {
            escaped += &format!("\\u{:04x}", c as u32)
        } else {
            escaped.push(c)
        }
    }
    Ok(writeln!(io::stdout(), "{escaped}")?)
}

pub fn remark(remark: impl AsRef<str>) {
    let _ = writeln!(io::stderr(), "{}", inert(remark.as_ref()));
}

/// A line that the next one overwrites. Shown only to a person.
pub fn status(status: impl AsRef<str>) {
    if io::stderr().is_terminal() {
        let _ = write!(io::stderr(), "\r\x1b[K{}", inert(status.as_ref()));
    }
}
