//! What is known of a word out of context: whether it is a name, a place or an everyday word.

use std::collections::HashSet;
use std::sync::LazyLock;

use proviso_text::is_han;
use tiktoken_rs::o200k_base_singleton;

/// In bytes. Nothing longer is one token, and tokenising a long run of letters is slow.
const LONGEST_WORD: usize = 64;

pub(super) struct List(LazyLock<HashSet<&'static str>>);

macro_rules! list {
    ($file:literal) => {
        List(LazyLock::new(|| include_str!($file).split_whitespace().collect()))
    };
}

pub(super) static FORENAMES: List = list!("forenames.txt");
/// Forenames that are also words or places, such as Mark and Virginia.
pub(super) static WORD_NAMES: List = list!("word-names.txt");
pub(super) static SURNAMES: List = list!("surnames.txt");
/// Surnames that are also words, such as Field and Young.
pub(super) static WORD_SURNAMES: List = list!("word-surnames.txt");
/// Romanised surnames that are written before the given name.
pub(super) static LEADING_SURNAMES: List = list!("surnames-first.txt");
pub(super) static CHINESE_SURNAMES: List = list!("surnames-chinese.txt");
/// Those that a governing law or a court may be named after.
pub(super) static PLACES: List = list!("places.txt");
/// Words that end an organisation's name.
pub(super) static ORGANISATIONS: List = list!("organisations.txt");
/// Words that stand beside names with a capital letter: offices, labels and roles.
pub(super) static NOT_NAMES: List = list!("not-names.txt");

impl List {
    pub fn has(&self, word: &str) -> bool {
        self.0.contains(word.to_lowercase().as_str())
    }
}

pub(super) fn is_forename(word: &str) -> bool {
    let first = word.split('-').next().unwrap_or(word);
    FORENAMES.has(first) || WORD_NAMES.has(first)
}

pub(super) fn is_surname(word: &str) -> bool {
    SURNAMES.has(word) || LEADING_SURNAMES.has(word)
}

/// The small words inside a surname, as in van Dorren, al-Farouki and dell'Orto.
const PARTICLES: &str = "van von der den de del dell della di da das dos du la le bin binti bint ibn al el ter ten d l o ap";

pub(super) fn is_particle(word: &str) -> bool {
    word.len() > 1 && PARTICLES.split(' ').any(|particle| particle == word)
}

/// Whether a word has a name's capital, perhaps after a particle that is joined to it.
pub(super) fn is_capitalised(word: &str) -> bool {
    let joined = word
        .split_once(['-', '\'', '’'])
        .filter(|(lead, _)| PARTICLES.split(' ').any(|it| it == *lead));
    joined.map_or(word, |(_, rest)| rest).starts_with(char::is_uppercase)
}

/// The tokenizer's vocabulary serves as a dictionary: it has a token for each everyday word.
pub(super) fn is_everyday(word: &str) -> bool {
    let space = if word.starts_with(is_han) { "" } else { " " };
    !FORENAMES.has(word)
        && !is_surname(word)
        && word.len() <= LONGEST_WORD
        && o200k_base_singleton().encode_ordinary(&format!("{space}{}", word.to_lowercase())).len()
            == 1
}

/// A letter of a script that puts spaces between words.
pub(super) fn is_spelling(c: char) -> bool {
    c.is_alphabetic() && !is_han(c)
}

/// The word that `text` opens with, with its inner hyphens and apostrophes but no possessive.
pub(super) fn first_word(text: &str) -> &str {
    let mut end = 0;
    for part in text.split_inclusive(|c| !is_spelling(c)) {
        let letters = part.trim_end_matches(|c| !is_spelling(c));
        let is_possessive = letters.eq_ignore_ascii_case("s") && end > 0;
        if letters.is_empty() || is_possessive {
            break;
        }
        end += part.len();
        if !part.ends_with(['-', '\'', '’']) {
            break;
        }
    }
    text[..end].trim_end_matches(|c| !is_spelling(c))
}

/// How many more words lead to the end of an organisation's name, if `after` goes on to one.
pub(super) fn words_to_organisation(after: &str) -> Option<usize> {
    let mut rest =
        ["'s", "’s", "'S", "’S"].iter().find_map(|end| after.strip_prefix(end)).unwrap_or(after);
    for count in 0..4 {
        let past_comma = rest.strip_prefix(',');
        let spaced = past_comma.unwrap_or(rest).strip_prefix(' ')?;
        let next = spaced.strip_prefix("& ").unwrap_or(spaced);
        let word = first_word(next);
        let is_form = ["L.L.", "L.P.", "S.A.", "N.V.", "B.V.", "N.A.", "P.C.", "plc"];
        let is_capital = word.starts_with(char::is_uppercase);
        rest = &next[word.len()..];
        // "Company" also opens "Company Secretary", and labels a field.
        let is_other = rest.starts_with(':') || rest.starts_with(" Secretary");
        if is_form.iter().any(|form| next.starts_with(form))
            || is_capital && ORGANISATIONS.has(word) && !is_other
        {
            return (past_comma.is_none() || word.len() <= 4 || word == "Limited").then_some(count);
        }
        if !is_capital || past_comma.is_some() || is_other {
            return None;
        }
    }
    None
}

/// The length of the Chinese surname that `text` opens with.
pub(super) fn chinese_surname(text: &str) -> Option<usize> {
    let ends = [2, 1]
        .into_iter()
        .filter_map(|count| text.char_indices().nth(count - 1).map(|(at, c)| at + c.len_utf8()));
    ends.into_iter().find(|&end| CHINESE_SURNAMES.has(&text[..end]))
}

/// The length of the Chinese title that `text` opens with, as follows a surname.
pub(super) fn chinese_title(text: &str) -> Option<usize> {
    const TITLES: &str = "先生 女士 小姐 太太 夫人 律师 律師 经理 經理 总经理 總經理 总监 總監 \
        董事长 主任 老师 老師 教授 博士 医生 醫生 老板 同志 总 總";
    const TOTALS: &str = "价價额額计計数數表体體共和量称稱部则則公包承结結金面工";
    let title = TITLES.split_whitespace().find(|title| text.starts_with(title))?;
    let is_total =
        matches!(title, "总" | "總") && text[title.len()..].starts_with(|c| TOTALS.contains(c));
    (!is_total).then_some(title.len())
}

/// Whether the surname that opens `text` only ends a word begun in `before`, as in 主张.
pub(super) fn ends_chinese_word(before: &str, text: &str) -> bool {
    const WORDS: &str = "主张 主張 一张 每张 这张 纸张 甲方 乙方 丙方 丁方 双方 雙方 对方 對方 一方 各方 \
        三方 买方 卖方 我方 贵方 约方 地方 任何 如何 关于 由于 对于 属于 用于 工程 过程 章程 租金 押金 \
        定金 资金 约金 现金 基金 最高 提高 其余 剩余 允许 责任 担任 主任 有关 相关 机关 项目 事项 款项 \
        单项 本项 各项 该项 保管 主管 支付 交付 给付 完成 造成 构成 及时 同时 通常 日常 区分 地区 \
        安全 完全 工商 协商 应商 期满 本文 中文 英文 交易 行李 每周";
    let pair: String = before.chars().next_back().into_iter().chain(text.chars().next()).collect();
    WORDS.split_whitespace().any(|word| word == pair)
}
