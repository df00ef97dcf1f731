//! Words that turn a statement into its opposite.

use std::sync::LazyLock;

use proviso_text::pattern;
use regex::Regex;

pub(crate) static NEGATION: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u:\b(?:not|no|never|neither|nor|none|nothing|cannot)\b)|(?i-u:n)['’](?i-u:t\b)|[不未无無非没勿]|禁止|严禁",
    )
});

/// Set phrases and bracketed asides, whose negation does not reach the sentence around them.
static SELF_CONTAINED: LazyLock<Regex> = LazyLock::new(|| {
    let english = r"(?i-u:not limited to|whether or not|not? (?:later|less|more|fewer|earlier) than|no\. ?[0-9])";
    let chinese = "不限于|不可抗力|不动产|[无不]论|除非|未经|无条件|未来|不同";
    pattern(&format!(r"{english}|{chinese}|[(（][^()（）]{{16,}}[)）]"))
});

/// Whether leaving `words` out of a sentence could reverse it.
pub(crate) fn negates(words: &str) -> bool {
    NEGATION.is_match(&SELF_CONTAINED.replace_all(words, " "))
}
