//! Addresses in the Latin alphabet, read word by word from a house number or a flat to a postcode.

use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::detect::{is_digit, opens_with, pattern, span_of};

const STREETS: &str = "street st avenue ave road rd boulevard blvd lane ln parkway pkwy highway hwy \
    broadway crescent terrace mews freeway expressway turnpike";
/// These are everyday words too, so they need more to go with them.
const LESSER_STREETS: &str = "drive dr way place pl court ct square sq circle close gardens plaza row \
    walk hill park quay wharf grove trail loop route house cottage building tower centre center green \
    rise view yard gate parade estate mansions jie dajie lu cottages farm farmhouse barn lodge manor \
    rectory vicarage villa croft grange bungalow";
const CONTINENTAL_STREETS: &str = "rue via viale calle avenida rua piazza paseo chemin jalan";
const UNITS: &str =
    "suite ste unit flat apartment apt room rm floor fl level block building bldg tower box shop";
const NUMBERS: &str = "one two three four five six seven eight nine ten";
const DIRECTIONS: &str = "n s e w ne nw se sw north south east west central";
const JOINERS: &str = "of the de du des la le del della do da upon";
const ABBREVIATIONS: &str = "st ave rd blvd dr ln ste apt no fl rm mt ft bldg hwy pkwy pl ct sq co";
const ENDS: &str = "attn attention tel telephone phone fax facsimile email e-mail mobile contact inc llc \
    ltd llp corp corporation limited company plc if with and or to in by any all for shall \
    days day months years section article agreement supreme district superior bankruptcy chancery";
const MOST_WORDS: usize = 22;

static START: LazyLock<Regex> = LazyLock::new(|| {
    let any = |words: &str| words.split_whitespace().collect::<Vec<_>>().join("|");
    let (units, numbers, continental) = (any(UNITS), any(NUMBERS), any(CONTINENTAL_STREETS));
    pattern(&format!(
        r"\b (?: (?:No\.\x20?)? \d{{1,6}} [A-Za-z]{{0,2}} (?: [/-]\w{{1,5}} )? ,? \x20 (?: [A-Z\d\xC3-] | (?:{continental}|avenue|boulevard|route)\x20 )
               | (?i: {units} | p\.?\x20?o\.?\x20box | post\x20office\x20box ) \.? \x20 [A-Z\#]? [\d,]
               | (?i: {numbers} ) \x20 [A-Z]
               | (?: [A-Z][\w']+ \x20 ){{1,3}} (?: House | Cottage | Building | Road | Street | Avenue | Lane ) ,
               | (?: Via | Viale | Calle | Avenida | Rua | Piazza | Jalan ) \x20 [A-Zd]
               | [A-Z] (?: [a-z] | -[A-Z]? | \xC3[\x80-\xBF] )+ (?: \x20S )? (?i: trasse | tra\xC3\x9Fe | weg | gasse | platz | allee | laan | straat | gracht | gatan ) \x20 \d )"
    ))
});

static POSTCODE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^ (?: \d{5} (?:-\d{4})? | \d{6} | [A-Z]{1,2}\d[A-Z\d]? \x20? \d[A-Z]{2} | [A-Z]\d[A-Z] \x20? \d[A-Z][\dI]
              | (?:NSW|VIC|QLD|ACT|TAS|WA|SA|NT) \x20 \d{4} ) \b",
    )
});

/// The words that announce an address.
static LEAD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i) \b (?: address(?:es)? (?:\x20(?:is|of|at))? | (?: resid\w+ | located | situated | offices? | business | lives | living
            | premises | property | is ) \x20 (?: at | known\x20as ) | premises | property ) [\s:|]+ $ 
            | [,a-z] \x20 (?: of | at ) \x20 $",
    )
});

#[derive(Clone, Copy, PartialEq)]
enum Part {
    Number,
    Street,
    LesserStreet,
    Unit,
    Direction,
    Joiner,
    Postcode,
    Name,
}

struct Word {
    part: Part,
    end: usize,
    /// A comma or a line's end comes before it.
    is_apart: bool,
    /// It is on a later line than the word before.
    is_below: bool,
}

pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    let (mut found, mut from) = (Vec::new(), 0);
    while let Some(start) = START.find_at(text.as_bytes(), from).map(|found| found.start()) {
        let end = address_at(text, start);
        found.extend(end.map(|end| start..end));
        from = end.unwrap_or(start + 1);
    }
    found
}

/// Each line that names a house or a street, that street without its number, and the postcode.
pub(super) fn parts(address: &str) -> Vec<&str> {
    let mut parts = Vec::new();
    for (nth, line) in address.split([',', '\n']).map(str::trim).enumerate() {
        let words: Vec<_> = line.split(' ').collect();
        // Menlo Park and Mountain View are towns.
        let may_be_town = nth > 0 && !line.starts_with(is_digit);
        let is_street =
            |word: &&str| if may_be_town { is_one_of(word, STREETS) } else { is_street_word(word) };
        let street = words.iter().position(is_street).filter(|at| *at > 0);
        let is_house_name = nth == 0 && !line.contains(is_digit) && words.len() > 1;
        let end =
            street.map(|at| words[..=at].join(" ").len()).or(is_house_name.then_some(line.len()));
        if let Some(place) = end.map(|end| &line[..end]) {
            let unnumbered = place
                .split_once(' ')
                .filter(|(number, _)| number.contains(is_digit))
                .map(|it| it.1);
            parts.extend(
                [place]
                    .into_iter()
                    .chain(unnumbered.filter(|it| it.contains(' ') && !it.starts_with(is_digit))),
            );
        }
    }
    // A row of digits alone could be a sum.
    let starts = address.match_indices(' ').map(|(at, _)| &address[at + 1..]);
    let postcodes = starts.filter_map(|rest| Some(&rest[..POSTCODE.find(rest.as_bytes())?.end()]));
    parts.extend(postcodes.filter(|code| code.starts_with(char::is_alphabetic)));
    parts
}

/// A word such as Road, or one for a dwelling such as Cottage.
pub(super) fn is_street_word(word: &str) -> bool {
    is_one_of(word, STREETS) || is_one_of(word, LESSER_STREETS)
}

fn address_at(text: &str, start: usize) -> Option<usize> {
    let before = &text[..start];
    let is_in_figure =
        before.strip_suffix(['.', ',', '/', '-', ':']).is_some_and(|b| b.ends_with(is_digit));
    let last_word = before.trim_end().rsplit([' ', '\n']).next().unwrap_or_default();
    let is_cited = last_word.len() > 3
        && opens_with(last_word, "section article clause exhibit schedule page");
    if is_in_figure || is_cited || before.ends_with(['$', '£', '€']) {
        return None;
    }
    let number = text[start..]
        .strip_prefix("No.")
        .map_or(start, |rest| text.len() - rest.trim_start().len());
    let words = words(text, number);
    let parts: Vec<_> = words.iter().map(|word| word.part).collect();
    let is_led = || LEAD.is_match(&before.as_bytes()[before.len().saturating_sub(40)..]);
    let is_barely_led = before.ends_with(" of ") || before.ends_with(" at ") && !is_site(before);
    let postcode = parts.iter().position(|&part| part == Part::Postcode);
    let own = &words[..postcode.map_or(words.len(), |at| at + 1)];

    // The first line runs from the house number, past any comma just after it.
    let first_line = 2 + own.iter().skip(2).take_while(|word| !word.is_apart).count();
    let first_line = parts.get(..first_line)?;
    let is_numbered = parts[0] == Part::Number;
    let street =
        own.iter().rposition(|word| matches!(word.part, Part::Street | Part::LesserStreet));
    let is_street = |part: &Part| matches!(part, Part::Street | Part::LesserStreet | Part::Unit);
    // In "2020 Acme 12 High Street" the address starts at the later number.
    let named = first_line[1..].iter().take_while(|part| !is_street(part));
    if is_numbered
        && named.skip_while(|&&part| part == Part::Number).any(|&part| part == Part::Number)
    {
        return None;
    }
    let has_number = parts[..own.len()].contains(&Part::Number);
    let is_box = opens_with(&text[start..], "p po post") && has_number;
    let is_address = if is_numbered {
        let is_named = first_line.contains(&Part::Name) || first_line.len() > 2;
        let is_spelled = !text[number..].starts_with(is_digit);
        let has_unit = parts[..own.len()].contains(&Part::Unit);
        first_line.contains(&Part::Street)
            && (is_named || own.len() > 2)
            && (!is_spelled || is_led() || own.len() > 3)
            || first_line.iter().any(is_street)
                && street.is_some()
                && (postcode.is_some() || has_unit || is_led())
            || first_line.contains(&Part::Unit) && parts.contains(&Part::Street)
            || postcode.is_some_and(|at| at >= 3 && parts[at - 1] == Part::Name)
                && !words[1].is_apart
                && (has_unit || is_led() || !is_year(text, start))
            || is_named
                && is_led()
                && own.iter().skip(2).any(|word| word.is_apart)
                && !is_year(text, start)
                && !is_barely_led
    } else {
        is_box
            || has_number && parts[..own.len()].contains(&Part::Street)
            || (street.is_some() || has_number) && postcode.is_some()
            || street.is_some() && own.len() > 2 && is_led() && !is_barely_led
    };
    is_address.then(|| end_of(&words, postcode))
}

fn is_site(before: &str) -> bool {
    let word = before.split(' ').rev().nth(2).unwrap_or_default();
    is_one_of(
        word,
        "address residing resides located situated office offices business lives living",
    )
}

fn is_year(text: &str, start: usize) -> bool {
    let digits = &text[start..start + span_of(&text[start..], is_digit)];
    digits.len() == 4 && ("1990".."2040").contains(&digits)
}

/// Through the postcode; or else through the street, its units and the places after commas.
fn end_of(words: &[Word], postcode: Option<usize>) -> usize {
    if let Some(at) = postcode {
        // On the continent the town follows its postcode.
        let town = words.get(at + 1).filter(|town| words[at].is_apart && !town.is_apart);
        return town.filter(|town| town.part == Part::Name).unwrap_or(&words[at]).end;
    }
    let (mut last, mut is_open) = (0, true);
    for (at, pair) in (1..).zip(words.windows(2)) {
        let (previous, word) = (pair[0].part, &pair[1]);
        let is_firm = match word.part {
            Part::Street | Part::LesserStreet | Part::Unit => true,
            Part::Number => {
                matches!(previous, Part::Unit | Part::Street | Part::LesserStreet) && !word.is_apart
            }
            Part::Direction => last + 1 == at && !word.is_apart,
            _ => false,
        };
        if is_firm {
            (last, is_open) = (at, false);
        } else {
            is_open = !word.is_below
                && (is_open || word.is_apart && last + 1 == at || previous == Part::Joiner);
            if is_open && word.part == Part::Name {
                last = at;
            }
        }
    }
    words[last].end
}

/// The words from `start` that could all be one address.
fn words(text: &str, start: usize) -> Vec<Word> {
    let mut words: Vec<Word> = Vec::new();
    let (mut at, mut gap) = (start, "");
    while words.len() < MOST_WORDS {
        let rest = &text[at..];
        let postcode = POSTCODE.find(rest.as_bytes()).filter(|_| {
            words.len() >= 2 && words.last().is_some_and(|word| word.part != Part::Unit)
        });
        let in_word = |c: char| crate::words::is_spelling(c) || is_digit(c) || "'’-/#".contains(c);
        let word = &rest[..postcode.map_or_else(|| span_of(rest, in_word), |found| found.end())];
        let after = &rest[word.len()..];
        let is_figure =
            after.strip_prefix(['.', ',']).is_some_and(|more| more.starts_with(is_digit))
                && word.ends_with(is_digit);
        let part =
            if postcode.is_some() { Some(Part::Postcode) } else { part(word, words.is_empty()) };
        let Some(part) = part.filter(|_| !after.starts_with(':') && !is_figure) else { break };
        at += word.len();
        let is_below = gap.contains('\n');
        words.push(Word { part, end: at, is_apart: is_below || gap.contains(','), is_below });

        let is_short =
            word.len() == 1 && !word.starts_with(is_digit) || is_one_of(word, ABBREVIATIONS);
        let dot = usize::from(is_short && after.starts_with('.'));
        gap = &after[..dot + span_of(&after[dot..], |c| " ,\n".contains(c))];
        at += gap.len();
        if gap.is_empty() || gap.len() > 4 {
            break;
        }
    }
    words
}

fn part(word: &str, is_first: bool) -> Option<Part> {
    const SUFFIXES: [&str; 10] = [
        "strasse", "straße", "weg", "gasse", "platz", "allee", "laan", "straat", "gracht", "gatan",
    ];
    let is_ordinal = word.starts_with(is_digit)
        && ["st", "nd", "rd", "th"].iter().any(|end| word.to_lowercase().ends_with(end));
    let is_capital = word.starts_with(char::is_uppercase);
    let is_floor = word.len() > 2 && word.ends_with("/F");
    Some(match word {
        "-" => Part::Joiner,
        "avenue" | "boulevard" | "rue" | "route" => Part::Street,
        _ if is_floor || is_one_of(word, UNITS) && (is_capital || word == "floor") => Part::Unit,
        _ if is_ordinal && !is_first => Part::Name,
        _ if word.contains(is_digit) => return (word.len() <= 9).then_some(Part::Number),
        _ if is_first && is_one_of(word, NUMBERS) && is_capital => Part::Number,
        _ if is_one_of(word, JOINERS) && !is_capital => Part::Joiner,
        _ if !is_capital || is_one_of(word, ENDS) && word != "IN" && word != "OR" => return None,
        _ if is_one_of(word, STREETS) || is_one_of(word, CONTINENTAL_STREETS) && word != "VIA" => {
            Part::Street
        }
        _ if SUFFIXES.iter().any(|suffix| word.to_lowercase().ends_with(suffix)) => Part::Street,
        _ if is_one_of(word, LESSER_STREETS) => Part::LesserStreet,
        _ if is_one_of(word, DIRECTIONS) => Part::Direction,
        _ => Part::Name,
    })
}

fn is_one_of(word: &str, words: &str) -> bool {
    words.split_ascii_whitespace().any(|known| known.eq_ignore_ascii_case(word))
}
