//! Reads a reply about one part for a clear "nothing here". Anything less leaves the part unread.

use std::sync::LazyLock;

use proviso_text::{Regex, pattern};

fn compile(parts: &[&str]) -> Regex {
    pattern(&parts.concat().replace(r"\b", r"(?-u:\b)"))
}

/// Whether all of a reply about one part says "nothing here". "No. Clause 4 allows it" does not:
/// that answers the question.
pub(crate) fn is_clear_no(reply: &str) -> bool {
    static BARE: LazyLock<Regex> = LazyLock::new(|| {
        compile(&[
            r"(?i)^[\s*_`\x22“]*(?:no|none|nothing|absent|not[ _]found|否|无|没有|未找到)[*_`\x22”]*",
            r" *(?:$|[.,:;!\n—。，：！]|- )",
        ])
    });
    static NOTHING: LazyLock<Regex> = LazyLock::new(|| {
        compile(&[
            r"(?i)^(?:nothing\b|there (?:is|are) no(?:thing)?\b|no (?:relevant|such|mention|information|reference)\b|",
            r"no [\w -]{0,40}(?:found|appears?|mentioned|here|in this)\b|not (?:found|mentioned|present|relevant)\b|",
            r"(?:it|(?:this|the|these) (?:\w+ )?(?:part|excerpt|text|passage|section|document|contract|agreement)s?) ",
            r"(?:(?:does|do) ?n.t (?:contain|mention|address|include|cover|discuss|bear|say)|(?:contains?|has|have) no\b|says? nothing|is silent)|",
            r"(?:[本该这此]一?(?:部分|段落?|节选)[中里]?)?并?(?:没有|未|无|不包含|不涉及|不存在)[^，]*(?:相关|有关|涉及|提及|条款|约定)[^，]*$)",
        ])
    });
    static DOUBT: LazyLock<Regex> = LazyLock::new(|| {
        compile(&[
            r"(?i)\b(?:but|however|although|except|other than|only|yes|may|might|maybe|sure|unclear|unable|cannot|can.t|sorry)\b|",
            r"但|不过|可能|不确定|无法|抱歉",
        ])
    });
    let rest = BARE.replace(reply, "");
    let mut sentences = rest
        .split(['.', '。', '!', '！', '\n', ';', '；'])
        .map(str::trim)
        .filter(|it| it.contains(char::is_alphanumeric));
    reply.contains(char::is_alphanumeric)
        && sentences.all(|it| NOTHING.is_match(it))
        && !DOUBT.is_match(reply)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_clear_no_says_nothing_else() {
        for reply in [
            "NO",
            "**No.**",
            "NOT_FOUND",
            "No, nothing in this part bears on it.",
            "No relevant information found.",
            "This excerpt does not contain a non-compete clause.",
            "没有。",
            "本部分没有相关条款。",
        ] {
            assert!(is_clear_no(reply), "{reply}");
        }
        for reply in [
            "",
            "No. Clause 4 allows termination on notice.",
            "No-compete duties are in clause 4.",
            "No, the text is garbled.",
            "Nothing here, but see clause 9.",
            "没有，内容是乱码。",
        ] {
            assert!(!is_clear_no(reply), "{reply}");
        }
    }
}
