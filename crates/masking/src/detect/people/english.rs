//! Names in the Latin alphabet: where one ends, and whether it is a person's.

use std::collections::HashSet;
use std::ops::Range;

use super::Vocabulary;
use super::cues::{self, Cue};
use crate::Kind;
use crate::detect::Find;
use crate::words::{
    FORENAMES, LEADING_SURNAMES, NOT_NAMES, ORGANISATIONS, PLACES, SURNAMES, WORD_SURNAMES,
    first_word, is_capitalised, is_everyday, is_forename, is_particle, is_spelling, is_surname,
    words_to_organisation,
};

const MOST_WORDS: usize = 4;
const MOST_INITIALS: usize = 4;

struct Name<'a> {
    span: Range<usize>,
    /// Without initials and particles.
    words: Vec<&'a str>,
    has_initial: bool,
}

/// `found` are the text's other private values, and `chinese` its Chinese names, both in order.
pub(super) fn find(
    text: &str,
    cells: &[usize],
    found: &[Find],
    chinese: &[Range<usize>],
) -> Vec<Range<usize>> {
    let reader =
        Reader { text, vocabulary: Vocabulary::of(text), mailboxes: mailboxes(text, found) };
    let mut names: Vec<Range<usize>> = Vec::new();
    let mut previous = ' ';
    for (start, c) in text.char_indices() {
        let opens_word = is_spelling(c) && !is_spelling(previous) && !previous.is_ascii_digit();
        previous = c;
        // "Mr van Dorren" opens with a particle, but most such words are not part of a name.
        let is_announced = || {
            cells.binary_search(&start).is_ok() || cues::before(&text[..start]) >= Some(Cue::Likely)
        };
        let opens_name = || {
            let word = first_word(&text[start..]);
            is_capitalised(word) || is_particle(word) && is_announced()
        };
        if !(opens_word && opens_name()) || names.last().is_some_and(|name| start < name.end) {
            continue;
        }
        let next = found.get(found.partition_point(|(span, _)| span.end <= start));
        if next.is_some_and(|(span, _)| span.start <= start) {
            continue;
        }
        let limit = next.map_or(text.len(), |(span, _)| span.start);
        let Some(name) = name_at(&text[..limit], start) else { continue };

        let gap_since =
            |other: &Range<usize>| text.get(other.end..start).filter(|gap| gap.len() < 8);
        let in_list =
            names.last().and_then(gap_since).map(|gap| match gap.trim_matches([' ', ',']) {
                "and" | "or" | "&" | "/" => Some(Cue::Possible),
                "" | "\n" | ";" => Some(Cue::Faint),
                _ => None,
            });
        let translated = chinese[..chinese.partition_point(|name| name.end <= start)].last();
        let is_translation = translated.and_then(gap_since).is_some_and(|gap| gap.trim() == "(");
        let is_in_cell = cells.binary_search(&start).is_ok();
        if is_in_cell && reader.fills_cell(&name) {
            names.push(name.span);
            continue;
        }
        let is_in_field = is_translation || is_in_cell;
        let details = next.and_then(|(span, kind)| {
            let gap = text.get(name.span.end..span.start).filter(|gap| gap.len() < 8)?;
            match (gap.trim_matches([' ', ',', '(', '<', '\n']), kind) {
                ("at" | "on", Kind::Email | Kind::Phone) | ("of", Kind::Address) => {
                    Some(Cue::Possible)
                }
                ("" | "at", Kind::Address | Kind::Email | Kind::Phone) => Some(Cue::Faint),
                _ => None,
            }
        });
        let setting = [in_list.flatten(), is_in_field.then_some(Cue::Likely), details];
        names.extend(reader.person(name, setting.into_iter().max().flatten()));
    }
    names
}

/// The letters before the `@` of each e-mail address outside a table.
fn mailboxes(text: &str, found: &[Find]) -> HashSet<String> {
    let emails = found.iter().filter(|(_, kind)| *kind == Kind::Email);
    let emails = emails.filter(|(span, _)| !text[..span.start].ends_with("| "));
    let local = emails.filter_map(|(span, _)| text[span.clone()].split('@').next());
    local.map(|local| local.replace(|c| !is_spelling(c), "").to_lowercase()).collect()
}

/// The longest run of words from `start` that could be one name.
fn name_at(text: &str, start: usize) -> Option<Name<'_>> {
    let mut name = Name { span: start..start, words: Vec::new(), has_initial: false };
    let (mut at, mut initials) = (start, 0);
    while name.words.len() < MOST_WORDS && initials <= MOST_INITIALS {
        let word = first_word(&text[at..]);
        let after = &text[at + word.len()..];
        at += word.len();
        if word.chars().count() == 1 && word.starts_with(char::is_uppercase) {
            let is_dotted = after.starts_with('.');
            if !is_dotted && name.words.is_empty() && matches!(word, "A" | "I") {
                return None;
            }
            initials += 1;
            at += usize::from(is_dotted);
        } else if is_capitalised(word) && name.takes(word, after) {
            name.words.push(word);
            (name.span.end, name.has_initial) = (at, initials > 0);
        } else if !is_particle(word) {
            break;
        }
        if text[at..].starts_with(' ') {
            at += 1;
        } else if at == name.span.end || !text[..at].ends_with('.') {
            break;
        }
    }
    (!name.words.is_empty()).then_some(name)
}

impl Name<'_> {
    /// Signature blocks run one name into the next, or into a company's, with only a space.
    fn takes(&self, word: &str, after: &str) -> bool {
        let is_repeat = self.words.iter().any(|known| known.eq_ignore_ascii_case(word));
        let is_label = after.starts_with(':') && self.words.len() != 1;
        if NOT_NAMES.has(word) || ORGANISATIONS.has(word) || is_repeat || is_label {
            return false;
        }
        let (first, last) = match self.words[..] {
            [] => return true,
            [_] if !self.has_initial => return true,
            [only] => (only, only),
            [first, .., last] => (first, last),
        };
        let is_capitals = |word: &str| !word.contains(char::is_lowercase);
        if LEADING_SURNAMES.has(first) || LEADING_SURNAMES.has(last) && self.words.len() == 2 {
            return word.len() <= 5 || is_forename(word);
        }
        let starts_another = is_forename(word) && !is_forename(last) && after.starts_with(' ');
        is_capitals(word) == is_capitals(last)
            && !starts_another
            && !PLACES.has(word)
            && (is_forename(last) && is_forename(first)
                || !is_everyday(word) && words_to_organisation(after).is_none())
    }
}

struct Reader<'a> {
    text: &'a str,
    vocabulary: Vocabulary<'a>,
    mailboxes: HashSet<String>,
}

impl Reader<'_> {
    fn person(&self, name: Name, setting: Option<Cue>) -> Option<Range<usize>> {
        let (before, after) = (&self.text[..name.span.start], &self.text[name.span.end..]);
        let (first, last) = (*name.words.first()?, *name.words.last()?);
        let is_single = name.words.len() == 1 && !name.has_initial;
        let leading = cues::before(before).max(setting);
        if let Some(span) = self.surname_first(&name, leading) {
            return Some(span);
        }
        if is_single && leading < Some(Cue::Likely) {
            return None;
        }
        // With only what follows to go by, a sentence's first word could be taken in.
        let opens_with_word = name.words.len() > 2
            && !is_forename(first)
            && (is_everyday(first) || is_derived(first));
        let trailing = cues::after(after).filter(|_| !opens_with_word);
        let cue = leading.max(trailing).max(self.has_mailbox(first, last).then_some(Cue::Likely));
        let cue = cue.or_else(|| self.needs_no_cue(&name).then_some(Cue::Faint))?;

        let organisation = words_to_organisation(after);
        if organisation == Some(0) || cues::describes_company(after) && cue < Cue::Likely {
            return None;
        }
        if is_single {
            return match cue {
                Cue::Title => Some(name.span),
                _ => Some(name.span).filter(|_| {
                    let stands_alone =
                        !after.strip_prefix(' ').is_some_and(|next| next.starts_with(is_spelling));
                    stands_alone && (is_forename(first) || is_surname(first)) && !PLACES.has(first)
                }),
            };
        }
        let is_known = is_forename(first) && name.words.len() > 1
            || LEADING_SURNAMES.has(first) && name.words.len() > 1
            || is_surname(last)
            || WORD_SURNAMES.has(last) && !is_everyday(first);
        let is_place = PLACES.has(last) && !is_forename(first);
        let everyday = || name.words.iter().filter(|word| is_everyday(word)).count();
        let in_text = || name.words.iter().filter(|word| self.vocabulary.has(word)).count();
        let is_person = match cue {
            Cue::Title => true,
            Cue::Signature => is_known || in_text() < name.words.len(),
            Cue::Likely => {
                is_known && !(is_place && organisation.is_some())
                    || everyday() < name.words.len()
                        && in_text() == 0
                        && organisation.is_none()
                        && !is_place
            }
            Cue::Possible | Cue::Faint => {
                let is_unusual = || {
                    cue == Cue::Possible
                        && !is_everyday(last)
                        && (first.len() <= 4 || !is_everyday(first))
                        && in_text() == 0
                        && name.words.len() > 1
                        && !runs_on(after)
                        && !name.words.iter().any(|word| is_derived(word))
                        && !after.starts_with(['\'', '’'])
                };
                organisation.is_none()
                    && !is_place
                    && (is_known && !self.vocabulary.has(last) || is_unusual())
                    && !self.names_company(&name)
            }
        };
        is_person.then_some(name.span)
    }

    /// "Marrowby, Edda", as forms ask for it. `leading` is the cue before the surname.
    fn surname_first(&self, surname: &Name, leading: Option<Cue>) -> Option<Range<usize>> {
        let start = surname.span.end + ", ".len();
        self.text[surname.span.end..].strip_prefix(", ")?;
        let given = name_at(self.text, start)
            .filter(|_| leading >= Some(Cue::Possible) && leading != Some(Cue::Title))?;
        let (first, after) = (given.words[0], &self.text[given.span.end..]);
        let is_surname = |word: &&str| {
            !is_forename(word)
                && (is_surname(word) || WORD_SURNAMES.has(word) || self.is_rare(word))
        };
        let is_given = match leading {
            Some(Cue::Possible) => FORENAMES.has(first) && given.words.len() == 1,
            _ => given
                .words
                .iter()
                .all(|word| is_forename(word) || surname.words.len() == 1 && self.is_rare(word)),
        };
        let is_known_field =
            leading >= Some(Cue::Likely) && surname.words.len() == 1 && is_forename(first);
        let fits = is_given
            && !PLACES.has(first)
            && !runs_on(after)
            && words_to_organisation(after).is_none();
        (fits && (is_known_field || surname.words.iter().all(is_surname)))
            .then_some(surname.span.start..given.span.end)
    }

    /// No word, and no place.
    fn is_rare(&self, word: &str) -> bool {
        word.len() > 2
            && !is_everyday(word)
            && !is_derived(word)
            && !PLACES.has(word)
            && !self.vocabulary.has(word)
    }

    /// A single unusual word that is all of its cell, as in a column of surnames.
    fn fills_cell(&self, name: &Name) -> bool {
        let after = &self.text[name.span.end..];
        matches!(name.words[..], [only] if self.is_rare(only))
            && (after.is_empty()
                || ["|", " |", "  ", "\t", "\n"].iter().any(|end| after.starts_with(end)))
    }

    /// Someone who is only mentioned: a common forename or surname, in a name that stands alone.
    /// Streets, prizes and firms are named after people too, but "the" or more capitals give them away.
    fn needs_no_cue(&self, name: &Name) -> bool {
        let (before, after) = (&self.text[..name.span.start], &self.text[name.span.end..]);
        let [first, .., last] = name.words[..] else { return false };
        let previous = before
            .strip_suffix(' ')
            .and_then(|it| it.rsplit([' ', '\n']).next())
            .unwrap_or_default();
        let names_a_thing = [
            "the", "a", "an", "&", "st.", "st", "saint", "san", "santa", "fort", "port", "lake",
            "mount",
        ];
        let is_last_name = is_surname(last) || WORD_SURNAMES.has(last) || self.is_rare(last);
        (FORENAMES.has(first) && is_last_name
            || (is_forename(first) || self.is_rare(first) && name.words.len() == 2)
                && SURNAMES.has(last))
            && !names_a_thing.iter().any(|word| word.eq_ignore_ascii_case(previous))
            && !runs_on(after)
            && !after.starts_with(" &")
            && !self.opens_company(name)
    }

    fn has_mailbox(&self, first: &str, last: &str) -> bool {
        let initial = &first[..first.ceil_char_boundary(1)];
        let is_theirs = |given| self.mailboxes.contains(&format!("{given}{last}").to_lowercase());
        !self.mailboxes.is_empty() && first != last && (is_theirs(first) || is_theirs(initial))
    }

    /// A person may have given their name to their company.
    fn names_company(&self, name: &Name) -> bool {
        !is_forename(name.words[0]) && self.opens_company(name)
    }

    /// Whether the text's opening gives the same words as the start of a company's name.
    fn opens_company(&self, name: &Name) -> bool {
        const OPENING: usize = 20_000;
        let (opening, written) =
            (proviso_text::head(self.text, OPENING), &self.text[name.span.clone()]);
        opening
            .match_indices(written)
            .any(|(at, _)| words_to_organisation(&opening[at + written.len()..]).is_some())
    }
}

/// A rare word that is still plainly not a name, such as "Restated" or "Indemnitees".
fn is_derived(word: &str) -> bool {
    let word = word.to_lowercase();
    let endings = ["ated", "ized", "ised", "ees", "tion", "tions", "ment", "ments", "ities", "ics"];
    endings.iter().any(|ending| word.ends_with(ending))
}

/// Whether more capitalised words follow, as in a product's or a defined term's name.
fn runs_on(after: &str) -> bool {
    after.strip_prefix(' ').is_some_and(|next| {
        let word = first_word(next);
        word.starts_with(char::is_uppercase)
            && !next[word.len()..].starts_with(':')
            && !word.eq_ignore_ascii_case("and")
            && !word.eq_ignore_ascii_case("of")
    })
}
