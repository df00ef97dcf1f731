//! Tells a limit that lifts within a minute from credit that is spent. The wording is the same.

use std::time::Duration;

/// `body` is in lower case throughout.
pub(crate) fn is_spent(body: &str) -> bool {
    const SPENT: &[&str] = &[
        "insufficient balance",
        "insufficient credits",
        "credit balance",
        "credit_balance",
        "spend_limit",
        "usage_limit_exceeded",
        "billing_error",
        "billing_hard_limit",
        "arrearage",
        "freetieronly",
        "free allocated quota",
        "free quota exhausted",
        "bill is overdue",
        "commodity has not purchased",
    ];
    SPENT.iter().any(|phrase| body.contains(phrase))
}

/// OpenAI's words for spent credit, which Gemini and Qwen use for a minute's limit too.
pub(crate) fn mentions_quota(body: &str) -> bool {
    ["insufficient_quota", "exceeded your current quota"].iter().any(|phrase| body.contains(phrase))
}

pub(crate) fn is_per_minute(body: &str) -> bool {
    const SIGNS: &[&str] = &[
        "per min",
        "perminute",
        "per_minute",
        "retrydelay",
        "resource_exhausted",
        "throttling",
        "aliyun",
        "alibabacloud",
    ];
    SIGNS.iter().any(|sign| body.contains(sign))
}

/// Gemini names a wait even for a day's quota, and for a model that the plan does not include.
pub(crate) fn outlasts_waiting(body: &str) -> bool {
    ["perday", "per day", "per-day", "limit: 0,", r"limit: 0\n"]
        .iter()
        .any(|sign| body.contains(sign))
}

/// The wait that a server names in its message and not in a header.
pub(crate) fn wait(body: &str) -> Option<Duration> {
    ["retry in ", "try again in ", "\"retrydelay\""].iter().find_map(|lead| {
        let after = body.split_once(lead)?.1.trim_start_matches([' ', ':', '"']);
        let (number, unit) = after.split_at(after.find(|c: char| !c.is_ascii_digit() && c != '.')?);
        let unit = unit.trim_start();
        let seconds = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
        let (_, seconds) = seconds.into_iter().find(|(name, _)| unit.starts_with(name))?;
        Duration::try_from_secs_f64(number.parse::<f64>().ok()? * seconds).ok()
    })
}

/// The tokens that a minute allows, where that is the limit which was reached.
pub(crate) fn tokens_a_minute(body: &str) -> Option<u32> {
    let after = |lead: &str| numbers(body.split_once(lead)?.1).next();
    let before = |tail: &str| numbers(body.split_once(tail)?.0.rsplit(' ').next()?).next();
    after("(tpm): limit")
        .or_else(|| before(" input tokens per minute"))
        .or_else(|| after("input_token_count, limit:"))
}

/// The limit in a refusal of `asked` output tokens: the largest smaller figure that it names.
pub(crate) fn below(complaint: &str, asked: u32) -> Option<u32> {
    const LEAST: u32 = 512;
    let words = complaint
        .split([' ', '[', ']', '(', ')', '`'])
        .filter(|word| word.starts_with(|c: char| c.is_ascii_digit()));
    words
        .filter_map(|word| numbers(word).next())
        .filter(|limit| (LEAST..asked).contains(limit))
        .max()
}

fn numbers(text: &str) -> impl Iterator<Item = u32> {
    let figures = text.split(|c: char| !c.is_ascii_digit() && c != ',');
    figures.filter_map(|figure| figure.replace(',', "").parse().ok())
}
