//! What sort of document this is. It is worked out once, for search, key terms and the window.

use proviso_documents::Document;
use proviso_text::{head, is_mostly_chinese};
use serde::{Deserialize, Serialize};

use crate::read::{Amends, Contract, amends};
use crate::{ContractKind, Source};

/// The bytes of a document that tell its language and its kind.
const OPENING: usize = 6_000;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Facts {
    pub title: Option<String>,
    pub kind: ContractKind,
    pub language: Language,
    pub parties: Vec<Party>,
    /// What it says of the contract that it changes, if it is an amendment.
    pub(crate) amends: Option<Amends>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Language {
    English,
    Chinese,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Party {
    pub name: String,
    pub role: Option<String>,
    pub source: Source,
}

impl Language {
    pub fn of(text: &str) -> Language {
        if is_mostly_chinese(text) { Language::Chinese } else { Language::English }
    }
}

impl Facts {
    pub(crate) fn of(contract: &Contract) -> Facts {
        let Document { text, card, .. } = contract.document;
        let opening = head(text, OPENING);
        let parties = contract.document.parties().into_iter().map(|party| Party {
            name: party.name,
            role: party.role,
            source: contract.source(party.span),
        });
        Facts {
            title: card.title.clone(),
            kind: ContractKind::of(card.title.as_deref().unwrap_or_default(), opening),
            language: Language::of(opening),
            parties: parties.collect(),
            amends: amends(contract),
        }
    }

    pub fn is_amendment(&self) -> bool {
        self.amends.is_some()
    }
}
