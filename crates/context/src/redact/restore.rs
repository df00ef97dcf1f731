//! Puts the private values back into an answer, on this machine.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::{Kind, Vault};

pub(super) struct Placeholder {
    pub span: Range<usize>,
    pub kind: Kind,
    pub number: u32,
}

/// Models escape the brackets for Markdown, make them Chinese, or drop them.
pub(super) fn placeholders(text: &str) -> impl Iterator<Item = Placeholder> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let name = format!(r"({})\\?_([0-9]{{1,6}})", Kind::ALL.map(Kind::tag).join("|"));
        Regex::new(&format!(r"\\?[\[【]{name}\\?[\]】]|(?-u:\b){name}(?-u:\b)"))
            .expect("a valid pattern")
    });
    PATTERN.captures_iter(text).filter_map(|found| {
        let (_, [tag, number]) = found.extract();
        let kind = Kind::ALL.into_iter().find(|kind| kind.tag() == tag)?;
        Some(Placeholder { span: found.get(0)?.range(), kind, number: number.parse().ok()? })
    })
}

impl Vault {
    pub fn restore(&self, text: &str) -> String {
        let (mut restored, mut done) = (String::with_capacity(text.len()), 0);
        for Placeholder { span, kind, number } in placeholders(text) {
            let name = format!("[{}_{number}]", kind.tag());
            if let Some(entry) = self.entries().iter().find(|entry| entry.placeholder == name) {
                restored.extend([&text[done..span.start], &entry.value]);
                done = span.end;
            }
        }
        restored + &text[done..]
    }
}

/// Restores a stream, holding back any tail that could be the start of a placeholder.
pub struct Restorer<'a> {
    vault: &'a Vault,
    held: String,
}

impl<'a> Restorer<'a> {
    pub fn new(vault: &'a Vault) -> Restorer<'a> {
        Restorer { vault, held: String::new() }
    }

    pub fn push(&mut self, chunk: &str) -> String {
        self.held.push_str(chunk);
        let unfinished = |c: char| c.is_ascii_alphanumeric() || "_\\[【".contains(c);
        let tail = self.held.split_off(self.held.trim_end_matches(unfinished).len());
        self.vault.restore(&std::mem::replace(&mut self.held, tail))
    }

    pub fn flush(&mut self) -> String {
        self.vault.restore(&std::mem::take(&mut self.held))
    }
}
