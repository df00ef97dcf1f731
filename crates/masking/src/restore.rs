//! Puts the private values back into an answer, on this machine.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::known::Form;
use super::{Kind, Vault};

pub(super) struct Placeholder {
    pub span: Range<usize>,
    pub kind: Kind,
    pub number: u32,
    /// Which part of a name, as in `[PERSON_1_SURNAME]`.
    part: Option<String>,
}

impl Placeholder {
    fn whole(&self) -> String {
        format!("[{}_{}]", self.kind.tag(), self.number)
    }
}

/// Models escape the brackets for Markdown, make them Chinese, or drop them.
pub(super) fn placeholders(text: &str) -> impl Iterator<Item = Placeholder> {
    static PATTERN: LazyLock<Regex> = LazyLock::new(|| {
        let (kinds, forms) =
            (Kind::ALL.map(Kind::tag).join("|"), Form::ALL.map(Form::tag).join("|"));
        let name = format!(r"({kinds})\\?_([0-9]{{1,6}})(?:\\?_((?:{forms})[0-9]{{0,2}}))?");
        Regex::new(&format!(r"\\?[\[【]{name}\\?[\]】]|(?-u:\b){name}(?-u:\b)"))
            .expect("a valid pattern")
    });
    PATTERN.captures_iter(text).filter_map(|found| {
        let mut groups = found.iter().skip(1).flatten().map(|group| group.as_str());
        let (tag, number, part) =
            (groups.next()?, groups.next()?, groups.next().map(str::to_owned));
        let kind = Kind::ALL.into_iter().find(|kind| kind.tag() == tag)?;
        Some(Placeholder { span: found.get(0)?.range(), kind, number: number.parse().ok()?, part })
    })
}

/// For the placeholder of a part of a name, that of the whole.
pub(super) fn of_person(placeholder: &str) -> Option<String> {
    placeholders(placeholder).find(|found| found.part.is_some()).map(|found| found.whole())
}

impl Vault {
    pub fn restore(&self, text: &str) -> String {
        let (mut restored, mut done) = (String::with_capacity(text.len()), 0);
        for found in placeholders(text) {
            let whole = found.whole();
            let part = found.part.map(|part| whole.replace(']', &format!("_{part}]")));
            // A model may make up a part that it was never given.
            if let Some(value) = part.iter().chain([&whole]).find_map(|name| self.value_of(name)) {
                restored.extend([&text[done..found.span.start], value]);
                done = found.span.end;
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
