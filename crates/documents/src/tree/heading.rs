//! Tells a heading from the start of a sentence, by its shape.

use proviso_text::{SENTENCE_OPENERS, ends_statement, head, is_han};

const SMALL_WORDS: &[&str] = &[
    "a",
    "an",
    "and",
    "as",
    "at",
    "by",
    "for",
    "from",
    "in",
    "into",
    "of",
    "on",
    "or",
    "the",
    "to",
    "upon",
    "with",
    "without",
    "under",
    "not",
    "etc",
    "after",
    "against",
    "between",
    "regarding",
    "other",
    "this",
    "its",
    "be",
    "among",
    "prior",
    "during",
];
const VERBS: &[&str] = &["shall", "will", "means", "is", "are", "must", "agrees", "hereby", "may"];
const CHINESE_VERBS: &[&str] = &["应在", "应于", "应当", "不得", "有权"];
const LONGEST: usize = 160;
const LONGEST_CHINESE: usize = 22;

pub(crate) fn is_capitals(text: &str) -> bool {
    text.len() <= LONGEST
        && !text.contains(char::is_lowercase)
        && text.chars().filter(|c| c.is_uppercase()).count() >= 4
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(' ')
        .map(|word| word.trim_matches(|c: char| !c.is_alphanumeric()))
        .filter(|w| !w.is_empty())
}

fn is_phrase(text: &str, most_words: usize) -> bool {
    text.trim_start_matches('[').starts_with(char::is_uppercase)
        && !text.starts_with("In this ")
        && words(text).count() <= most_words
        && !words(text).any(|word| VERBS.iter().any(|verb| verb.eq_ignore_ascii_case(word)))
}

pub(super) fn is_title_case(text: &str) -> bool {
    is_phrase(text, 18)
        && words(text)
            .all(|word| !word.starts_with(char::is_lowercase) || SMALL_WORDS.contains(&word))
}

fn is_chinese_phrase(text: &str) -> bool {
    text.contains(is_han)
        && text.chars().count() <= LONGEST_CHINESE
        && !CHINESE_VERBS.iter().any(|verb| text.contains(verb))
        && !text.contains(['。', '，', '；', '：', ',', ';', ':', '_', '？'])
}

/// The heading that opens `body`, the rest of a line after its number. The short items of a list
/// look like headings, so a list's must be followed by something.
pub(super) fn leading(body: &str, in_list: bool) -> Option<&str> {
    let near = head(body, LONGEST);
    if near.chars().take(4).any(is_han) {
        return chinese(near, in_list);
    }
    let stop = near.match_indices(['.', ':', '—', '–', '-']).map(|(at, _)| at).find(|&at| {
        if near[at..].starts_with('-') {
            return near[..at].ends_with(' ') && near[at..].starts_with("- ");
        }
        let initial = near[..at].rsplit([' ', '.']).next().is_some_and(|word| word.len() == 1);
        !initial && !body[at..].chars().nth(1).is_some_and(|c| c.is_ascii_digit() || c == ',')
    });
    let phrase = near[..stop.unwrap_or(near.len())].trim_end();
    let whole = stop.is_some() || near.len() == body.len();
    let followed = body.len() > phrase.len() + 2;
    let sentence_case = match stop {
        Some(at) => followed && near[at..].starts_with('.') && is_phrase(phrase, 4),
        None => !in_list && is_phrase(phrase, 10),
    };
    if whole
        && (is_title_case(phrase) || sentence_case)
        && !ends_statement(phrase)
        && !phrase.ends_with(',')
    {
        return Some(phrase);
    }
    // `Governing Law This Agreement is...`
    let opener = SENTENCE_OPENERS.iter().filter_map(|word| near.find(&format!(" {word} "))).min();
    if let Some(at) = opener.filter(|&at| at < phrase.len() && is_title_case(&near[..at]))
        && near[at..]
            .split(' ')
            .take(7)
            .any(|word| word.starts_with(char::is_lowercase) && !SMALL_WORDS.contains(&word))
        && near[..at].ends_with(char::is_alphabetic)
        && near[..at]
            .rsplit(' ')
            .next()
            .is_some_and(|last| !SMALL_WORDS.contains(&last.to_lowercase().as_str()))
    {
        return Some(&near[..at]);
    }
    // `GOVERNING LAW Disputes are...`
    let lower = near.find(char::is_lowercase)?;
    let (capitals, next) = near[..lower].rsplit_once(' ')?;
    let capitals = capitals.trim_end_matches(|c: char| !c.is_alphabetic());
    (!next.is_empty() && is_capitals(capitals) && is_phrase(capitals, 12)).then_some(capitals)
}

fn chinese(body: &str, in_list: bool) -> Option<&str> {
    if let Some((heading, _)) = body.strip_prefix('【').and_then(|rest| rest.split_once('】')) {
        return Some(heading);
    }
    if is_chinese_phrase(body) {
        return (!in_list).then_some(body);
    }
    let (phrase, _) = body.split_once(['：', ':', ' '])?;
    let lead_in = phrase.contains(['应', '的', '为'])
        || phrase.contains("下列")
        || phrase.contains("以下")
        || phrase.ends_with("如下");
    (is_chinese_phrase(phrase) && (2..=8).contains(&phrase.chars().count()) && !lead_in)
        .then_some(phrase)
}

/// Whether a line without a number looks like a heading.
pub(super) fn stands_alone(line: &str) -> bool {
    let line = line.trim_end_matches([':', '：']);
    if line.len() > LONGEST || line.contains([':', '_', '|', '/', '@', '$']) || line.ends_with(',')
    {
        return false;
    }
    if line.contains(is_han) {
        return is_chinese_phrase(line) && !line.contains(|c: char| c.is_ascii_digit());
    }
    !ends_statement(line) && (is_title_case(line) || is_phrase(line, 4))
}
