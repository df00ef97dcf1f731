//! A value known to be private, and the ways in which a person's name recurs.

use std::ops::Range;

use proviso_text::{head, is_han, tail};
use serde::{Deserialize, Serialize};

use super::Kind;
use super::detect::{Vocabulary, address_parts, is_figure};
use super::words::{
    LEADING_SURNAMES, PLACES, WORD_NAMES, chinese_surname, chinese_title, ends_chinese_word,
    is_capitalised, is_everyday, is_spelling, words_to_organisation,
};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Known {
    pub value: String,
    pub kind: Kind,
    pub needs: Needs,
    /// For part of a name or another spelling of it: which, and the name in full.
    pub form: Option<(Form, String)>,
}

/// What a mention must show to be the person, and not a word that is spelled the same.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(super) enum Needs {
    Nothing,
    Capital,
    Title,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Form {
    Surname,
    Forename,
    Alias,
}

impl Form {
    pub const ALL: [Form; 3] = [Form::Surname, Form::Forename, Form::Alias];

    pub fn tag(self) -> &'static str {
        match self {
            Form::Surname => "SURNAME",
            Form::Forename => "FORENAME",
            Form::Alias => "ALIAS",
        }
    }
}

impl Known {
    pub fn new(value: &str, kind: Kind) -> Known {
        Known { value: value.to_owned(), kind, needs: Needs::Nothing, form: None }
    }

    /// The name, then its parts and other spellings. `text` is where the person was introduced.
    pub fn person(name: &str, text: &str, vocabulary: &Vocabulary) -> Vec<Known> {
        let forms = if name.starts_with(is_han) {
            chinese_forms(name)
        } else {
            latin_forms(name, text, vocabulary)
        };
        let known = forms.into_iter().map(|(value, form, needs)| Known {
            value,
            kind: Kind::Person,
            needs,
            form: form.map(|form| (form, name.to_owned())),
        });
        known.collect()
    }

    /// Of an address, the parts that are masked alone too.
    pub fn address_parts(&self) -> Vec<Known> {
        let part = |part| Known { needs: Needs::Capital, ..Known::new(part, Kind::Address) };
        address_parts(&self.value).into_iter().map(part).collect()
    }

    /// Whether `span`, which is spelled like this value, means it. An everyday word is a name
    /// only in the document that says so, and `is_elsewhere` tells that this is another.
    pub fn is_meant(&self, text: &str, span: &Range<usize>, is_elsewhere: bool) -> bool {
        let (before, written, after) =
            (&text[..span.start], &text[span.clone()], &text[span.end..]);
        if self.kind == Kind::Address && self.needs == Needs::Capital {
            // "Wall Street Journal" and "Mill Lane Motors Ltd" are not the address.
            let is_in_name =
                after.strip_prefix(' ').is_some_and(|next| next.starts_with(char::is_uppercase));
            let is_whole = !is_in_name || written.contains(char::is_numeric);
            return is_whole && !written.starts_with(char::is_lowercase);
        }
        if self.kind != Kind::Person {
            // A PIN may well equal a sum or a year.
            let is_short = self.value.len() <= 6 && self.value.bytes().all(|b| b.is_ascii_digit());
            return !(is_short && is_figure(text, span));
        }
        if written.starts_with(is_han) {
            let is_titled = chinese_title(after.trim_start_matches(' ')).is_some();
            let is_short = self.value.chars().count() < 3;
            // "张，三" is two words.
            let is_parted = is_short && written.contains(['，', ',', '.', '(', '（', ')', '）']);
            return (is_titled || self.needs == Needs::Nothing)
                && !is_parted
                && !(is_short && ends_chinese_word(before, written));
        }
        let is_single = !self.value.contains([' ', '.']);
        // Spaces are ignored in the search, but "as a" is not Asa.
        let words =
            |name: &str| name.split(|c| !is_spelling(c)).filter(|word| !word.is_empty()).count();
        if words(written) > words(&self.value) {
            return false;
        }
        if follows_title(before) {
            return true;
        }
        let has_capitals = || {
            written.split(' ').next_back().is_some_and(is_capitalised) && is_capitalised(written)
        };
        let organisation = words_to_organisation(after);
        let is_in_word = before.ends_with(is_spelling) || after.starts_with(is_spelling);
        match self.needs {
            _ if organisation == Some(0) || is_single && organisation.is_some() => false,
            Needs::Nothing => true,
            Needs::Capital => has_capitals() && !(is_single && (is_elsewhere || is_in_word)),
            Needs::Title => false,
        }
    }
}

/// What two spellings of one person's name have in common.
pub(super) fn person_key(name: &str) -> String {
    let words = words(name);
    let ends = words.first().into_iter().chain(words.last());
    ends.map(|word| word.to_lowercase()).collect::<Vec<_>>().join(" ")
}

type Forms = Vec<(String, Option<Form>, Needs)>;

fn chinese_forms(name: &str) -> Forms {
    let compact = name.replace(char::is_whitespace, "");
    let surname = chinese_surname(&compact).filter(|_| compact.chars().all(is_han));
    let (surname, given) = compact.split_at(surname.unwrap_or(0));
    if given.is_empty() {
        return vec![(compact, None, Needs::Title)];
    }
    let mut forms = vec![(name.to_owned(), None, Needs::Nothing)];
    if !surname.is_empty() {
        forms.push((surname.to_owned(), Some(Form::Surname), Needs::Title));
        if given.chars().count() == 2 && !is_everyday(given) {
            forms.push((given.to_owned(), Some(Form::Forename), Needs::Nothing));
        }
    }
    forms
}

fn latin_forms(name: &str, text: &str, vocabulary: &Vocabulary) -> Forms {
    let alone = |word: &str| {
        let is_word = vocabulary.has(word) || WORD_NAMES.has(word) || word.len() < 3;
        match definition(word, text) {
            Some(Defined::Company) => Needs::Title,
            None if is_word || PLACES.has(word) => Needs::Title,
            _ if is_word || is_everyday(word) => Needs::Capital,
            _ => Needs::Nothing,
        }
    };
    let words = words(name);
    let (Some(&first), Some(&last)) = (words.first(), words.last()) else { return Vec::new() };
    // Each half of Adeyemi-Clarke is the surname too, and so is the Farouki of al-Farouki.
    let with_halves = |word: &str, form| {
        let halves = word.split(['-', '\'', '’']).filter(|half| {
            half.len() > 3 && half.len() < word.len() && half.starts_with(char::is_uppercase)
        });
        Vec::from_iter(
            [word].into_iter().chain(halves).map(|part| (part.to_owned(), Some(form), alone(part))),
        )
    };
    if name == first {
        let mut forms = with_halves(name, Form::Surname);
        forms[0].1 = None;
        return forms;
    }
    // "Will Grant" is also what a licensor does.
    let is_phrase = words.iter().all(|word| is_everyday(word));
    let needs = if is_phrase { Needs::Capital } else { Needs::Nothing };
    let mut forms = vec![(name.to_owned(), None, needs)];
    let is_capitals = |word: &str| !word.contains(char::is_lowercase);
    let is_surname_first = name.contains(',')
        || is_capitals(first) && !is_capitals(last)
        || LEADING_SURNAMES.has(first) && !LEADING_SURNAMES.has(last);
    let (surname, given) = if is_surname_first { (first, last) } else { (last, first) };
    forms.extend(with_halves(surname, Form::Surname));
    if words.len() > 1 {
        forms.extend(with_halves(given, Form::Forename));
        forms.push((format!("{first} {last}"), Some(Form::Alias), needs));
        // The syllables of a name such as Chan Tai Man say little alone.
        let middle = words[1..words.len() - 1].iter().filter(|word| word.len() > 3);
        forms.extend(middle.flat_map(|word| with_halves(word, Form::Forename)));
    }
    forms
}

/// Without initials and particles.
fn words(name: &str) -> Vec<&str> {
    let words = name.split([' ', '.', ',', '\u{a0}']);
    words
        .filter(|word| {
            word.chars().count() > 1
                && (!word.starts_with(char::is_lowercase) || is_capitalised(word))
        })
        .collect()
}

enum Defined {
    Person,
    Company,
}

/// What the opening of `text` makes `word` stand for, as in `Emerson Health LLC ("Emerson")`.
fn definition(word: &str, text: &str) -> Option<Defined> {
    let opening = head(text, 20_000);
    let mut places =
        opening.match_indices(word).map(|(at, _)| (&opening[..at], &opening[at + word.len()..]));
    let (before, _) = places
        .find(|(before, after)| before.ends_with(['"', '“']) && after.starts_with(['"', '”']))?;
    let near = tail(before, 400);
    let named = near.to_ascii_lowercase().rfind(&word.to_ascii_lowercase())?;
    let is_company = words_to_organisation(&near[named + word.len()..]).is_some();
    Some(if is_company { Defined::Company } else { Defined::Person })
}

/// Whether `before` ends with a title such as "Mr".
fn follows_title(before: &str) -> bool {
    const TITLES: [&str; 11] =
        ["mr", "mrs", "ms", "mx", "dr", "prof", "professor", "sir", "dame", "madam", "messrs"];
    let lead = before.trim_end_matches([' ', '_', '-', '\u{a0}', '\n']);
    let lead = lead.strip_suffix('.').unwrap_or(lead);
    let word = &lead[lead.trim_end_matches(is_spelling).len()..];
    word == "Miss" || TITLES.iter().any(|title| title.eq_ignore_ascii_case(word))
}
