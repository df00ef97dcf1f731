//! The rules in `crates/terms/rules`: a folder for each language, and a file for each topic.
//!
//! A rule's forms find a value in a sentence (`matching`). It may be stated only if the rule then
//! accounts for every condition and figure there, and nothing above narrows it (`accounting`).

mod accounting;
mod matching;

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use proviso_text::{Regex, pattern, regex};
use serde::Deserialize;

pub(crate) use self::matching::{Given, Match};
use crate::{Language, Topic};

/// The text of each rule's file, in English and in Chinese.
macro_rules! files {
    ($language:literal: $($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../rules/", $language, "/", $name, ".toml")))),*]
    };
}

static ENGLISH: LazyLock<Rules> = LazyLock::new(|| {
    let files = files!("en":
        "ends" "renews_for" "notice_to_stop_renewal" "last_day_for_notice"
        "termination_for_convenience" "payment_term" "price" "rent" "pay" "premium" "liability_cap"
        "cover" "governing_law" "deposit" "probation" "non_compete" "non_solicit" "confidentiality"
        "principal" "interest_rate" "repayment" "excess" "delivery" "warranty" "breach_notice"
        "data_deletion");
    Rules::new(include_str!("../../rules/en/language.toml"), files)
});

static CHINESE: LazyLock<Rules> = LazyLock::new(|| {
    let files = files!("zh":
        "ends" "renews_for" "notice_to_stop_renewal" "termination_for_convenience" "payment_term"
        "price" "rent" "pay" "premium" "liability_cap" "cover" "governing_law" "deposit" "probation"
        "non_compete" "confidentiality" "principal" "interest_rate" "repayment" "excess" "delivery"
        "warranty" "breach_notice" "data_deletion");
    Rules::new(include_str!("../../rules/zh/language.toml"), files)
});

type Parts = HashMap<String, String>;

/// `language.toml`, whose comments explain each key.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct LanguageFile {
    conditions: String,
    allows: Vec<String>,
    narrowing: String,
    general: String,
    particulars: String,
    supposes: String,
    unit_after: String,
    unit_before: String,
    named_forms: Vec<String>,
    named_conditions: String,
    named_allows: Vec<String>,
    parts: Parts,
}

#[derive(Deserialize, Default)]
#[serde(deny_unknown_fields, default)]
struct RuleFile {
    /// Words without which a sentence is not worth reading for this rule.
    keywords: String,
    forms: Vec<String>,
    /// What the value is called, for the language's `named_forms`.
    names: Option<String>,
    /// A sentence that matches is about something else.
    unless: Option<String>,
    /// So is one that does not match.
    needs: Option<String>,
    /// These add to the language's, unless `own_conditions` puts them in their place.
    conditions: Option<String>,
    own_conditions: bool,
    allows: Vec<String>,
    /// If a sentence has headings, one must match, or the nearest must be a general one.
    under: Option<String>,
    /// Every word must be accounted for, and not only conditions and figures.
    whole: bool,
    parts: Parts,
    /// Sentences with the value that each must state, or `-`. The tests read them.
    #[serde(rename = "examples")]
    _examples: String,
}

/// One language's rules, and what they share.
pub(crate) struct Rules {
    file: LanguageFile,
    conditions: Regex,
    allows: Vec<Regex>,
    narrowing: Regex,
    general: Regex,
    particulars: Regex,
    supposes: Regex,
    pub unit_after: Regex,
    pub unit_before: Regex,
    by_topic: HashMap<&'static str, (&'static str, OnceLock<Rule>)>,
}

pub(crate) struct Rule {
    language: &'static Rules,
    topic: &'static Topic,
    file: RuleFile,
    pub keywords: Regex,
    /// Most contracts never need most rules, so the rest is compiled on first use.
    patterns: OnceLock<Patterns>,
}

struct Patterns {
    forms: Vec<Regex>,
    unless: Option<Regex>,
    needs: Option<Regex>,
    conditions: Vec<Regex>,
    allows: Vec<Regex>,
    under: Option<Regex>,
}

impl Rules {
    pub fn of(language: Language) -> &'static Rules {
        match language {
            Language::English => &ENGLISH,
            Language::Chinese => &CHINESE,
        }
    }

    fn new(language: &str, rules: &[(&'static str, &'static str)]) -> Rules {
        let file: LanguageFile = toml::from_str(language).expect("a valid language file");
        let build = |source: &String| compile(&expand(source, &[&file.parts]));
        Rules {
            conditions: build(&file.conditions),
            allows: file.allows.iter().map(build).collect(),
            narrowing: build(&file.narrowing),
            general: build(&file.general),
            particulars: build(&file.particulars),
            supposes: build(&file.supposes),
            unit_after: build(&file.unit_after),
            unit_before: build(&file.unit_before),
            by_topic: rules.iter().map(|(name, text)| (*name, (*text, OnceLock::new()))).collect(),
            file,
        }
    }

    pub fn get(&'static self, topic: &'static Topic) -> Option<&'static Rule> {
        let (text, rule) = self.by_topic.get(&*topic.model().name)?;
        Some(rule.get_or_init(|| {
            let file: RuleFile = toml::from_str(text).expect("a valid rule file");
            let keywords = compile(&file.keywords);
            Rule { language: self, topic, file, keywords, patterns: OnceLock::new() }
        }))
    }
}

impl Rule {
    fn patterns(&self) -> &Patterns {
        self.patterns.get_or_init(|| {
            let (rule, language) = (&self.file, &self.language.file);
            let figures = self.topic.term.figures().iter().map(|figure| figure.placeholder());
            let own = Parts::from([
                (
                    "VALUE".into(),
                    format!("(?<value>{}|<gap>)", figures.collect::<Vec<_>>().join("|")),
                ),
                ("NAMES".into(), format!("(?:{})", rule.names.as_deref().unwrap_or_default())),
            ]);
            let build =
                |source: &String| compile(&expand(source, &[&rule.parts, &own, &language.parts]));
            let with_named = |own: &[String], named: &[String]| {
                let named = named.iter().filter(|_| rule.names.is_some());
                own.iter().chain(named).map(build).collect()
            };
            Patterns {
                forms: with_named(&rule.forms, &language.named_forms),
                unless: rule.unless.as_ref().map(build),
                needs: rule.needs.as_ref().map(build),
                conditions: with_named(
                    rule.conditions.as_slice(),
                    std::slice::from_ref(&language.named_conditions),
                ),
                allows: with_named(&rule.allows, &language.named_allows),
                under: rule.under.as_ref().map(build),
            }
        })
    }
}

/// Puts each part in place of its `{NAME}`, from the first table that has it.
fn expand(source: &str, tables: &[&Parts]) -> String {
    let expanded = regex!(r"\{([A-Z_]+)\}").replace_all(source, |name: &regex::Captures| {
        let part = tables.iter().find_map(|parts| parts.get(&name[1]));
        expand(part.expect("a part of that name"), tables)
    });
    expanded.into_owned()
}

/// Compiles a pattern of our data files. `\b` is ASCII's word boundary, which is the fast one and
/// holds beside a Chinese character. Groups are numbered, so that a name may be used twice.
pub(crate) fn compile(source: &str) -> Regex {
    let mut count = 0;
    let numbered = regex!(r"\(\?<([a-z]+)>").replace_all(source, |name: &regex::Captures| {
        count += 1;
        format!("(?<{}{count}>", &name[1])
    });
    pattern(&numbered.replace(r"\b", r"(?-u:\b)"))
}
