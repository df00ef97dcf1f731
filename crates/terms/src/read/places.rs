//! Jurisdictions by name. Capitals do not show where a name ends, and "English law" names England.

use proviso_text::{is_han, regex};

const PLACES: &str = "Alabama, Alaska, Arizona, Arkansas, California, Colorado, Connecticut, \
    Delaware, District of Columbia, Florida, Georgia, Hawaii, Idaho, Illinois, Indiana, Iowa, \
    Kansas, Kentucky, Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, \
    Missouri, Montana, Nebraska, Nevada, New Hampshire, New Jersey, New Mexico, New York, \
    North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania, Puerto Rico, Rhode Island, \
    South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, Washington, \
    West Virginia, Wisconsin, Wyoming, \
    Alberta, British Columbia, Manitoba, Nova Scotia, Ontario, Quebec, Saskatchewan, \
    New South Wales, Queensland, South Australia, Victoria, Western Australia, \
    Australia, Austria, Belgium, Bermuda, Brazil, British Virgin Islands, Canada, Cayman Islands, \
    China, Denmark, England, England and Wales, Finland, France, Germany, Hong Kong, India, \
    Ireland, Israel, Italy, Japan, Korea, Luxembourg, Malaysia, Mexico, Netherlands, New Zealand, \
    Northern Ireland, Norway, People's Republic of China, Scotland, Singapore, South Africa, \
    Spain, Sweden, Switzerland, Taiwan, United Arab Emirates, United Kingdom, United States";

const OTHER_NAMES: [(&str, &str); 22] = [
    ("austrian", "Austria"),
    ("belgian", "Belgium"),
    ("chinese", "People's Republic of China"),
    ("danish", "Denmark"),
    ("dutch", "Netherlands"),
    ("england & wales", "England and Wales"),
    ("english", "England"),
    ("finnish", "Finland"),
    ("french", "France"),
    ("german", "Germany"),
    ("indian", "India"),
    ("irish", "Ireland"),
    ("israeli", "Israel"),
    ("italian", "Italy"),
    ("japanese", "Japan"),
    ("norwegian", "Norway"),
    ("prc", "People's Republic of China"),
    ("scots", "Scotland"),
    ("scottish", "Scotland"),
    ("spanish", "Spain"),
    ("swedish", "Sweden"),
    ("swiss", "Switzerland"),
];

/// The place that `text` starts with, and the length of its name there.
pub(super) fn place_at(text: &str) -> Option<(&'static str, usize)> {
    let names = PLACES.split(", ").map(|place| (place, place)).chain(OTHER_NAMES);
    let matching = names.filter(|(name, _)| {
        text.split_at_checked(name.len()).is_some_and(|(first, rest)| {
            first.eq_ignore_ascii_case(name) && !rest.starts_with(char::is_alphabetic)
        })
    });
    let (name, place) = matching.max_by_key(|(name, _)| name.len())?;
    // "the laws of the United States and the State of Ohio" are those of Ohio.
    let state =
        text.split_once("state of ").filter(|_| ["United States", "Canada"].contains(&place));
    let state = state.and_then(|(_, state)| place_at(state)).map(|(state, _)| state);
    Some((state.unwrap_or(place), name.len()))
}

const IN_CHINESE: [(&str, &str); 16] = [
    ("中华人民共和国", CHINA),
    ("中国", CHINA),
    ("内地", CHINA),
    ("香港", "Hong Kong"),
    ("澳门", "Macau"),
    ("台湾", "Taiwan"),
    ("新加坡", "Singapore"),
    ("日本", "Japan"),
    ("韩国", "Korea"),
    ("德国", "Germany"),
    ("法国", "France"),
    ("瑞士", "Switzerland"),
    ("英格兰", "England"),
    ("英国", "England"),
    ("纽约州", "New York"),
    ("特拉华州", "Delaware"),
];
const CHINA: &str = "People's Republic of China";
/// Their parts have laws of their own, which a position that names the whole may or may not mean.
const FEDERATIONS: [&str; 4] = ["Australia", "Canada", "United Kingdom", "United States"];

/// A jurisdiction that a position, a question or an answer names.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Place {
    pub(super) name: &'static str,
    /// As the text has it, such as `english`.
    written: String,
}

impl Place {
    /// Each place in a text, and the words that are left.
    pub fn all_in(text: &str) -> (Vec<Place>, String) {
        let (mut places, mut left, mut rest) = (Vec::new(), String::new(), text);
        while let Some(next) = rest.chars().next() {
            let starts_word = !left.ends_with(|c: char| c.is_ascii_alphabetic());
            let length = match either_name_at(rest).filter(|_| starts_word) {
                Some((name, length)) => {
                    places.push(Place { name, written: rest[..length].to_owned() });
                    length
                }
                None => {
                    left.push(next);
                    next.len_utf8()
                }
            };
            rest = &rest[length..];
        }
        // 中国香港 is one place.
        if text.contains("中国香港") || text.contains("中国澳门") || text.contains("中国台湾")
        {
            places.retain(|place| place.written != "中国" || text.matches("中国").count() > 1);
        }
        (places, left)
    }

    /// Whether the contract's `law` is that of one of these places. `None` if that is not certain.
    pub fn any_covers(places: &[Place], law: &str) -> Option<bool> {
        let one_name = |name| match name {
            "England and Wales" => "England",
            "China" => CHINA,
            name => name,
        };
        let law = either_name_at(law).map(|(name, _)| one_name(name));
        let is_listed = places.iter().any(|place| Some(one_name(place.name)) == law);
        let mut names = places.iter().map(|place| place.name).chain(law);
        (is_listed || !names.any(|name| FEDERATIONS.contains(&name))).then_some(is_listed)
    }

    /// A clause that chooses `law`, reworded to choose this place's.
    pub fn reword(&self, words: &str, law: &str) -> Option<String> {
        let at = words.to_ascii_lowercase().find(&law.to_ascii_lowercase())?;
        let (before, after) = (&words[..at], &words[at + law.len()..]);
        if law.contains(is_han) {
            return self
                .written
                .contains(is_han)
                .then(|| format!("{before}{}{after}", self.written));
        }
        let kind = regex!(r"(?i)(?:the\s+)?(?:(?:state|commonwealth|province|republic)\s+of\s+)?$");
        let before = kind.replace(before, "");
        let is_adjective = regex!(r"(?i)^\s+law").is_match(after);
        let adjective = OTHER_NAMES.iter().find(|(_, name)| *name == self.name);
        let name = match adjective.filter(|_| is_adjective) {
            Some((word, _)) => word[..1].to_uppercase() + &word[1..],
            None if [CHINA, "Netherlands"].contains(&self.name) => format!("the {}", self.name),
            None => self.name.to_owned(),
        };
        Some(format!("{before}{name}{after}"))
    }
}

fn either_name_at(text: &str) -> Option<(&'static str, usize)> {
    let chinese = IN_CHINESE.iter().find(|(written, _)| text.starts_with(written));
    chinese.map(|(written, name)| (*name, written.len())).or_else(|| place_at(text))
}
