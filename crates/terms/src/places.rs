//! Jurisdictions, as `assets/terms/places.txt` names them.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{Regex, is_han, pattern, regex};

/// A jurisdiction that a contract, a position, a question or an answer names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub name: &'static str,
    country: Option<&'static str>,
    adjective: Option<&'static str>,
    /// As the text has it, such as `english`.
    written: String,
}

struct Names {
    any: Regex,
    /// By each of its names, in lower case.
    places: HashMap<String, Place>,
}

static NAMES: LazyLock<Names> = LazyLock::new(|| {
    let lines = include_str!("../../../assets/terms/places.txt").lines();
    let (mut names, mut places) = (Vec::new(), HashMap::new());
    for line in lines.filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let mut columns = line.split('|').map(str::trim);
        let (name, country) = (columns.next().unwrap_or(line), columns.next());
        let others = columns.flat_map(|others| others.split("; "));
        let adjective = others.clone().next().filter(|it| regex!("^[A-Z][a-z]+$").is_match(it));
        let country = country.filter(|country| !country.is_empty());
        for written in others.chain([name]) {
            let place = Place { name, country, adjective, written: String::new() };
            places.insert(written.to_ascii_lowercase(), place);
            names.push(written);
        }
    }
    names.sort_by_key(|name| Reverse(name.len()));
    let forms = names.iter().map(|name| {
        let escaped = regex::escape(name);
        let end = if name.ends_with('.') { "" } else { r"(?-u:\b)" };
        match name.contains(char::is_lowercase) {
            _ if name.contains(is_han) => escaped,
            true => format!(r"(?-u:\b)(?i:{escaped}){end}"),
            false => format!(r"(?-u:\b){escaped}{end}"),
        }
    });
    Names { any: pattern(&forms.collect::<Vec<_>>().join("|")), places }
});

/// Each place in `text`, in order. 美国纽约州 and 中国香港 are one place each.
pub(crate) fn places(text: &str) -> Vec<(Range<usize>, Place)> {
    let mut found: Vec<(Range<usize>, Place)> = Vec::new();
    for name in NAMES.any.find_iter(text) {
        let Some(place) = NAMES.places.get(&name.as_str().to_lowercase()) else { continue };
        let wider = found.pop_if(|(span, _)| span.end == name.start());
        let span = wider.map_or(name.start(), |(span, _)| span.start)..name.end();
        found.push((span.clone(), Place { written: text[span].to_owned(), ..place.clone() }));
    }
    found
}

impl Place {
    /// Each place in a text, and the words that are left.
    pub fn all_in(text: &str) -> (Vec<Place>, String) {
        let mut left = text.to_owned();
        let (spans, places): (Vec<_>, Vec<_>) = places(text).into_iter().unzip();
        spans.into_iter().rev().for_each(|span| left.replace_range(span, ""));
        (places, left)
    }

    /// The name to give as a term's value: a Chinese contract keeps its own.
    pub fn shown(&self) -> &str {
        if self.written.contains(is_han) { &self.written } else { self.name }
    }

    /// England and Wales have one law.
    pub(crate) fn is(&self, other: &Place) -> bool {
        self.name.trim_end_matches(" and Wales") == other.name.trim_end_matches(" and Wales")
    }

    /// Whether this is `other`, or a part of it.
    pub(crate) fn is_in(&self, other: &Place) -> bool {
        self.is(other) || self.country == Some(other.name)
    }

    /// Whether the contract's `law` is that of one of these places, or of a part of one. `None` if
    /// it names no known place, or only the country that one of them is part of.
    pub fn any_covers(wanted: &[Place], law: &str) -> Option<bool> {
        let [(_, law)] = &places(law)[..] else { return None };
        let is_listed = wanted.iter().any(|it| law.is_in(it));
        (is_listed || !wanted.iter().any(|it| it.country == Some(law.name))).then_some(is_listed)
    }

    /// A sentence that chooses a law, reworded to choose this place's. `None` if it names a second
    /// place or a court, since changing one name would leave it at odds with itself.
    pub(crate) fn reword(&self, words: &str) -> Option<String> {
        let [(span, old)] = &places(words)[..] else { return None };
        if regex!("(?i-u:court|arbitra|jurisdiction)|法院|仲裁").is_match(words) {
            return None;
        }
        let (before, after) = (&words[..span.start], &words[span.end..]);
        if old.written.contains(is_han) {
            let reworded = format!("{before}{}{after}", self.written);
            return self.written.contains(is_han).then_some(reworded);
        }
        let kind = regex!(r"(?i)(?:the\s+)?(?:(?:state|commonwealth|province|republic)\s+of\s+)?$");
        let before = kind.replace(before, "");
        let name = match self.adjective.filter(|_| regex!(r"(?i)^\s+law").is_match(after)) {
            Some(adjective) => adjective.to_owned(),
            None if regex!("Republic|United|Islands|lands$|ines$").is_match(self.name) => {
                format!("the {}", self.name)
            }
            None => self.name.to_owned(),
        };
        Some(format!("{before}{name}{after}"))
    }
}
