//! Defined terms: `"Fees" means`, `(the "Supplier")`, `（以下简称"甲方"）`, `本法所称…，是指`.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{head, pattern, sentences, tail};
use regex::Regex;

use crate::{ClauseKind, Document, Term};

const MEANS: &str = r"(?:means?|shall (?:mean|include|refer to|be defined|have the (?:same )?meanings?)|will mean|ha(?:s|ve) the (?:same |respective )?meanings?|is defined|refers to|includes)(?-u:\b)";
const CHINESE_MEANS: &str = "[，,：: ]{0,2}(?:是指|系指|指的是|指)";

static QUOTED: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"["“「][^\s"“”「」)][^"“”「」\n]*["”」]"#));
static DEFINES: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!(
        r#"^(?:(?:,? (?:or|and) ["“][^"”]+["”])*(?:,? (?:of|with|when|as|for|in) [^.;"“]*?)?[,:]? ?{MEANS}|{CHINESE_MEANS})"#
    ))
});
static UNQUOTED: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:([A-Z][A-Za-z0-9'’&/-]*(?: (?:[A-Z][A-Za-z0-9'’&/-]*|of|and|in))*)[:.]? (?:means|shall mean) |([一-鿿]+)(?:[，：:]指|[，：:]?[是系]指))",
    )
});
static CHINESE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"(?:以下|下文|下)(?:简|合|统|簡)?[称稱]为?[：: ]?["“「]?([^"“”「」（）()，,。；、\n]+)["”」]?[）)，,或]|所称的?["“]?([^"“”，,。；\n]+?)["”]?[，,]?(?:是指|系指|包括)"#,
    )
});
static POINTER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^.? ?(?:is defined|(?:shall )?ha(?:s|ve) the (?:same |respective )?meaning)")
});

/// How a term is introduced, the most telling last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Form {
    /// `"Fees" has the meaning given in Section 4`.
    Pointer,
    InPassing,
    Outright,
}

pub(super) fn opens_definition(text: &str) -> bool {
    let text = head(text, 200);
    if text.starts_with(['"', '“', '「']) {
        QUOTED
            .find(text)
            .is_some_and(|name| name.start() == 0 && DEFINES.is_match(&text[name.end()..]))
    } else {
        unquoted(text).is_some()
    }
}

fn unquoted(text: &str) -> Option<&str> {
    let text = head(text, 80);
    let found =
        (text.contains(" mean") || text.contains('指')).then(|| UNQUOTED.captures(text))??;
    let name = found.get(1).or(found.get(2))?.as_str();
    (!["This", "That", "It"].contains(&name) && !name.contains("所称")).then_some(name)
}

/// Each term once, at its most telling definition, in the order of the text.
pub(super) fn find(document: &Document) -> Vec<Term> {
    let mut best: HashMap<&str, (Form, usize, Range<usize>)> = HashMap::new();
    for (index, clause) in
        document.clauses.iter().enumerate().filter(|(_, c)| c.kind != ClauseKind::Contents)
    {
        let body = &document.text[clause.body..clause.span.end];
        let found = definitions(body);
        let spans = if found.is_empty() { Vec::new() } else { sentences(body) };
        for (name, at, form) in found {
            let Some(span) = spans.get(spans.partition_point(|span| span.end <= at)) else {
                continue;
            };
            let name = name.trim_end_matches([',', '.', ' ']);
            if (1..=80).contains(&name.len())
                && best.get(name).is_none_or(|(known, ..)| *known < form)
            {
                best.insert(name, (form, index, clause.body + span.start..clause.body + span.end));
            }
        }
    }
    let mut terms: Vec<Term> = best
        .into_iter()
        .map(|(name, (_, clause, span))| Term { name: name.into(), clause, span })
        .collect();
    terms.sort_by(|a, b| (a.span.start, &a.name).cmp(&(b.span.start, &b.name)));
    terms
}

fn definitions(body: &str) -> Vec<(&str, usize, Form)> {
    let mut found: Vec<_> =
        unquoted(body).map(|name| (name, 0, Form::Outright)).into_iter().collect();
    for quoted in QUOTED.find_iter(body) {
        let name = quoted.as_str().trim_matches(['"', '“', '”', '「', '」']);
        let (before, after) =
            (tail(&body[..quoted.start()], 160), head(&body[quoted.end()..], 120));
        let bracketed =
            before.rfind('(') > before.rfind(')') && after.starts_with([')', ',', ';', ' ']);
        let called = ["referred to as ", "referred to as the ", "called ", "called the "]
            .iter()
            .any(|w| before.ends_with(w));
        let form = if POINTER.is_match(after) {
            Form::Pointer
        } else if DEFINES.is_match(after) {
            Form::Outright
        } else if (bracketed || called) && !name.starts_with(char::is_lowercase) {
            Form::InPassing
        } else {
            continue;
        };
        found.push((name, quoted.start(), form));
    }
    if body.contains(['称', '稱']) {
        for groups in CHINESE.captures_iter(body) {
            let named = groups
                .get(1)
                .map(|name| (name, Form::InPassing))
                .or(groups.get(2).map(|name| (name, Form::Outright)));
            found.extend(named.map(|(name, form)| (name.as_str(), name.start(), form)));
        }
    }
    found
}
