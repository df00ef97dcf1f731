//! The kinds of contract and the topics that each is read for, as `assets/terms` lists them.

use std::sync::{LazyLock, OnceLock};

use proviso_text::Regex;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::Kind;
use crate::rules::compile;

/// A kind of contract is told by its roles only if its opening uses them this often.
const FEWEST_ROLES: usize = 3;

#[derive(Debug, Clone, PartialEq, Eq, Deserialize)]
pub struct Bilingual {
    pub en: String,
    pub zh: String,
}

/// A key term as one kind of contract has it: the price of a lease is its rent.
#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Topic {
    pub name: String,
    pub term: Kind,
    pub label: Bilingual,
    /// What search or a model is asked. A term that is worked out has none.
    pub question: Option<Bilingual>,
    #[serde(default)]
    cues: Vec<String>,
    against: Option<String>,
    like: Option<String>,
    #[serde(skip)]
    compiled: OnceLock<Cues>,
}

#[derive(Debug)]
pub(crate) struct Cues {
    /// A sentence must match the first.
    pub all: Vec<Regex>,
    pub against: Option<Regex>,
}

/// One of the kinds in `kinds.toml`, by its place there.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ContractKind(usize);

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct KindEntry {
    name: String,
    label: Bilingual,
    titles: Option<String>,
    roles: Option<String>,
    topics: Vec<String>,
    playbooks: Vec<String>,
}

static TOPICS: LazyLock<Vec<Topic>> =
    LazyLock::new(|| list(include_str!("../../../assets/terms/topics.toml")));
static KINDS: LazyLock<Vec<KindEntry>> =
    LazyLock::new(|| list(include_str!("../../../assets/terms/kinds.toml")));

/// The entries of a file of ours that holds one array of tables.
fn list<T: DeserializeOwned>(file: &str) -> Vec<T> {
    let tables: std::collections::HashMap<String, Vec<T>> =
        toml::from_str(file).expect("a valid asset");
    tables.into_values().flatten().collect()
}

impl Topic {
    pub fn all() -> &'static [Topic] {
        &TOPICS
    }

    pub fn named(name: &str) -> Option<&'static Topic> {
        TOPICS.iter().find(|topic| topic.name == name)
    }

    /// The topic that fills a term where the kind of contract has no other.
    pub fn usual(term: Kind) -> &'static Topic {
        TOPICS.iter().find(|topic| topic.term == term).expect("a topic for each term")
    }

    /// The topic whose rules and cues serve for this one.
    pub(crate) fn model(&'static self) -> &'static Topic {
        self.like.as_deref().and_then(Topic::named).unwrap_or(self)
    }

    pub(crate) fn cues(&'static self) -> &'static Cues {
        let topic = self.model();
        topic.compiled.get_or_init(|| Cues {
            all: topic.cues.iter().map(|cue| compile(cue)).collect(),
            against: topic.against.as_deref().map(compile),
        })
    }
}

impl ContractKind {
    pub fn all() -> impl Iterator<Item = ContractKind> {
        (0..KINDS.len()).map(ContractKind)
    }

    pub(crate) fn of(title: &str, opening: &str) -> ContractKind {
        static PATTERNS: LazyLock<Vec<(Regex, Regex)>> = LazyLock::new(|| {
            let told = KINDS.iter().map_while(|it| it.titles.as_deref().zip(it.roles.as_deref()));
            told.map(|(titles, roles)| (compile(titles), compile(roles))).collect()
        });
        let (title, opening) = (title.to_lowercase(), opening.to_lowercase());
        let by_roles = || {
            let counts = PATTERNS.iter().map(|(_, roles)| roles.find_iter(&opening).count());
            let (at, count) = counts.enumerate().max_by_key(|(_, count)| *count)?;
            (count >= FEWEST_ROLES).then_some(at)
        };
        let by_title = PATTERNS.iter().position(|(titles, _)| titles.is_match(&title));
        ContractKind(by_title.or_else(by_roles).unwrap_or(KINDS.len() - 1))
    }

    fn entry(self) -> &'static KindEntry {
        &KINDS[self.0.min(KINDS.len() - 1)]
    }

    /// Such as `lease`.
    pub fn name(self) -> &'static str {
        &self.entry().name
    }

    pub fn label(self) -> &'static Bilingual {
        &self.entry().label
    }

    /// What matters in such a contract, in the order in which to show it.
    pub fn topics(self) -> impl Iterator<Item = &'static Topic> {
        self.entry().topics.iter().filter_map(|name| Topic::named(name))
    }

    /// The topic that fills `term` in such a contract.
    pub fn topic(self, term: Kind) -> &'static Topic {
        self.topics().find(|topic| topic.term == term).unwrap_or_else(|| Topic::usual(term))
    }

    /// The files in `assets/playbooks` that suit it, one for each side.
    pub fn playbooks(self) -> &'static [String] {
        &self.entry().playbooks
    }
}
