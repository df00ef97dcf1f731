//! What a brief looks for, as `assets/terms/brief.toml` lists it.

use std::collections::HashMap;
use std::sync::{LazyLock, OnceLock};

use proviso_text::Regex;
use serde::{Deserialize, Serialize};

use crate::rules::compile;
use crate::{Bilingual, ContractKind, Kind};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum BriefTopic {
    Money,
    Dates,
    Duty,
    Risk,
    /// Usual in such a contract, and not found in this one.
    Missing,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Checklist {
    pub roles: Vec<String>,
    pub drafters: Vec<String>,
    pub terms: HashMap<Kind, Place>,
    #[serde(rename = "point")]
    pub subjects: Vec<Subject>,
}

/// Where a key term stands in a brief.
#[derive(Clone, Copy, Deserialize)]
pub struct Place {
    pub topic: BriefTopic,
    pub weight: f32,
    #[serde(default)]
    pub warns: bool,
    /// A contract without it lacks nothing, as one that does not renew.
    #[serde(default)]
    pub optional: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Subject {
    pub label: Bilingual,
    pub topic: BriefTopic,
    pub weight: f32,
    /// It could hurt the reader, though its topic is money or dates.
    #[serde(default)]
    pub warns: bool,
    kinds: Option<Vec<String>>,
    #[serde(default)]
    usual: Vec<String>,
    cues: Vec<String>,
    #[serde(skip)]
    compiled: OnceLock<Vec<Regex>>,
}

pub(super) static CHECKLIST: LazyLock<Checklist> = LazyLock::new(|| {
    toml::from_str(include_str!("../../../../assets/terms/brief.toml")).expect("a valid asset")
});

impl Place {
    /// `None` for a term that no brief lists.
    pub fn of(term: Kind) -> Option<Place> {
        CHECKLIST.terms.get(&term).copied()
    }
}

impl Subject {
    pub fn suits(&self, kind: ContractKind) -> bool {
        self.kinds.as_ref().is_none_or(|kinds| kinds.iter().any(|it| it == kind.name()))
    }

    pub fn is_usual_in(&self, kind: ContractKind) -> bool {
        self.usual.iter().any(|it| it == kind.name())
    }

    /// A sentence must match the first.
    pub fn cues(&self) -> &[Regex] {
        self.compiled.get_or_init(|| self.cues.iter().map(|cue| compile(cue)).collect())
    }
}
