//! Fields that Word works out as it draws the page, and for which the file stores no result.

use std::collections::HashMap;
use std::sync::LazyLock;

use proviso_text::pattern;
use regex::Regex;

use super::numbering::Numbering;
use super::numerals;
use crate::{math, symbols};

const LEVELS: usize = 9;
/// For each level of a built-in list, its format, and its pattern with `#` for the count.
type Scheme = [(&'static str, &'static str); LEVELS];
const NUMBERED: Scheme = [
    ("decimal", "#)"),
    ("lowerLetter", "#)"),
    ("lowerRoman", "#)"),
    ("decimal", "(#)"),
    ("lowerLetter", "(#)"),
    ("lowerRoman", "(#)"),
    ("decimal", "#."),
    ("lowerLetter", "#."),
    ("lowerRoman", "#."),
];
const OUTLINE: Scheme = [
    ("upperRoman", "#."),
    ("upperLetter", "#."),
    ("decimal", "#."),
    ("lowerLetter", "#)"),
    ("decimal", "(#)"),
    ("lowerLetter", "(#)"),
    ("lowerRoman", "(#)"),
    ("lowerLetter", "(#)"),
    ("lowerRoman", "(#)"),
];

static WORD: LazyLock<Regex> = LazyLock::new(|| pattern(r#""[^"]*"|\\.|[^\s"\\]+"#));
static FRACTION: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"(?i)\\f\s*\(([^(),;]*)[,;]([^()]*)\)"));
static EQUATION_SWITCH: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"\\\* *(?:"[^"]*"|\S+)|\\[a-zA-Z]+ ?\d*"#));

/// A field's code, such as `LISTNUM LegalDefault \l 2`.
pub struct Code<'a> {
    source: &'a str,
    words: Vec<&'a str>,
}

impl<'a> Code<'a> {
    pub fn new(source: &'a str) -> Self {
        let words = WORD.find_iter(source).map(|it| it.as_str().trim_matches('"')).collect();
        Code { source: source.trim(), words }
    }

    fn kind(&self) -> String {
        self.words.first().map(|it| it.to_ascii_uppercase()).unwrap_or_default()
    }

    pub fn counts_pages(&self) -> bool {
        matches!(&*self.kind(), "PAGE" | "NUMPAGES" | "SECTIONPAGES")
    }

    /// Where a HYPERLINK field leads, if that is outside the document.
    pub fn address(&self) -> Option<&'a str> {
        self.argument().filter(|_| self.kind() == "HYPERLINK")
    }

    fn argument(&self) -> Option<&'a str> {
        self.words.get(1).copied().filter(|it| !it.starts_with('\\'))
    }

    /// The word after a switch, which is empty for one that ends the code.
    fn switch(&self, name: &str) -> Option<&'a str> {
        let at = self.words.iter().position(|it| it.eq_ignore_ascii_case(name))?;
        Some(self.words.get(at + 1).copied().unwrap_or_default())
    }

    fn number(&self, switch: &str) -> Option<u32> {
        self.switch(switch)?.parse().ok()
    }

    fn format(&self) -> &'static str {
        let name = self.switch(r"\*").unwrap_or_default();
        match (&*name.to_ascii_lowercase(), name.starts_with(char::is_uppercase)) {
            ("roman", true) => "upperRoman",
            ("roman", false) => "lowerRoman",
            ("alphabetic", true) => "upperLetter",
            ("alphabetic", false) => "lowerLetter",
            ("chinesenum1" | "chinesenum3", _) => "chineseCounting",
            _ => "decimal",
        }
    }
}

/// Where a field stands, which decides the level of its number.
#[derive(Clone, Copy, Default)]
pub struct Place {
    /// Its paragraph's level as a heading, counted from 0.
    pub heading: Option<usize>,
    /// Its paragraph has a number already.
    pub is_numbered: bool,
}

#[derive(Default)]
pub struct Counters {
    lists: HashMap<String, [u32; LEVELS]>,
    /// The level of the last heading that a field numbered. Plain paragraphs count one below it.
    heading: Option<usize>,
    /// The last built-in list that a LISTNUM named, and its level.
    list: Option<(String, usize)>,
}

impl Counters {
    /// Counts the field, if it is a number, and gives what it shows.
    pub fn show(&mut self, code: &Code, place: Place, numbering: &mut Numbering) -> Option<String> {
        let kind = code.kind();
        Some(match &*kind {
            "AUTONUM" | "AUTONUMLGL" | "AUTONUMOUT" => {
                self.heading = place.heading.or(self.heading);
                let level = place.heading.or(self.heading.map(|it| it + 1)).unwrap_or(0);
                let counts = self.count(&kind, level, None);
                let stop = if code.switch(r"\e").is_some() { "" } else { "." };
                match &*kind {
                    "AUTONUMLGL" => legal(counts) + stop,
                    "AUTONUMOUT" => listed(&OUTLINE, counts),
                    _ => {
                        numerals::show(code.format(), *counts.last()?)
                            + code.switch(r"\s").unwrap_or(stop)
                    }
                }
            }
            "LISTNUM" => self.list_number(code, place, numbering),
            "SEQ" => {
                let name = format!("SEQ {}", code.argument()?);
                let again =
                    self.lists.get(&name).map(|it| it[0]).filter(|_| code.switch(r"\c").is_some());
                let count = self.count(&name, 0, code.number(r"\r").or(again))[0];
                code.switch(r"\h").is_none().then(|| numerals::show(code.format(), count))?
            }
            "SYMBOL" => symbol(code.argument()?, code.switch(r"\f").unwrap_or_default())?.into(),
            "MACROBUTTON" | "GOTOBUTTON" => code.words.get(2..)?.join(" "),
            "EQ" => equation(code.source.get(2..)?),
            _ => return None,
        })
    }

    fn list_number(&mut self, code: &Code, place: Place, numbering: &mut Numbering) -> String {
        let level = code.number(r"\l").map(|level| level.saturating_sub(1) as usize);
        let start = code.number(r"\s");
        if let Some(label) = numbering.next_inline(code.argument(), level, start, place.is_numbered)
        {
            return label.text;
        }
        let (last, last_level) = self.list.take().unwrap_or(("numberdefault".into(), 0));
        let name = code.argument().map_or_else(|| last.clone(), str::to_ascii_lowercase);
        let level = level.unwrap_or(if name == last { last_level } else { 0 });
        self.list = Some((name.clone(), level));
        let counts = self.count(&name, level, start);
        match &*name {
            "legaldefault" => legal(counts) + ".",
            "outlinedefault" => listed(&OUTLINE, counts),
            _ => listed(&NUMBERED, counts),
        }
    }

    /// The counts from the top level down to this one.
    fn count(&mut self, list: &str, level: usize, start: Option<u32>) -> &[u32] {
        let (counts, level) = (self.lists.entry(list.into()).or_default(), level.min(LEVELS - 1));
        counts[level] = start.unwrap_or(counts[level].saturating_add(1));
        counts[..level].iter_mut().for_each(|count| *count = (*count).max(1));
        counts[level + 1..].fill(0);
        &counts[..=level]
    }
}

fn legal(counts: &[u32]) -> String {
    counts.iter().map(u32::to_string).collect::<Vec<_>>().join(".")
}

fn listed(scheme: &Scheme, counts: &[u32]) -> String {
    let own = scheme.iter().zip(counts).next_back();
    own.map(|((format, pattern), count)| pattern.replace('#', &numerals::show(format, *count)))
        .unwrap_or_default()
}

fn symbol(code: &str, font: &str) -> Option<char> {
    let hex = code.strip_prefix("0x").and_then(|it| u32::from_str_radix(it, 16).ok());
    Some(symbols::in_font(font, char::from_u32(hex.or_else(|| code.parse().ok())?)?))
}

/// Chinese forms tick a box by drawing one sign over another.
fn equation(source: &str) -> String {
    if source.contains('□') && source.contains(['√', '✓', '×']) {
        return if source.contains('×') { "☒" } else { "☑" }.into();
    }
    let fractions =
        FRACTION.replace_all(source, |it: &regex::Captures| math::fraction(&it[1], &it[2]));
    // A fraction of fractions keeps its name, as it would otherwise read as a list.
    EQUATION_SWITCH.replace_all(&fractions.replace(r"\f(", "fraction("), "").into_owned()
}
