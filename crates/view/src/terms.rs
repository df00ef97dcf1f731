use crate::catalogue::terms as words;
use proviso_store::record::{Found, Span, Words};
use proviso_store::{AttachmentId, ProjectId, SessionId};
pub use proviso_terms::{Kind as TermKind, Origin as TermOrigin, Renewal};
pub use proviso_text::Certainty;
use serde::{Deserialize, Serialize};
use specta::Type;

use crate::Skipped;

/// Whose contracts a register lists.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, Type)]
#[serde(tag = "kind", content = "id", rename_all = "snake_case")]
pub enum RegisterOf {
    Session(SessionId),
    /// Each file once, whichever sessions hold it.
    Project(ProjectId),
}

/// Every date in it is ISO 8601.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Register {
    pub today: String,
    /// The common terms, and each other that is usual in one of the contracts or stated in it.
    pub columns: Vec<TermColumn>,
    /// By next deadline. Those that have none come last.
    pub contracts: Vec<ContractTerms>,
    /// Files that are missing, locked or unreadable, and so have no row.
    pub unread: Vec<Skipped>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct TermColumn {
    pub kind: TermKind,
    pub label: Words,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ContractTerms {
    pub attachment: AttachmentId,
    pub session: SessionId,
    /// Names the contract through its renames and saves.
    pub uid: String,
    pub file: String,
    pub path: String,
    /// The content's hash.
    pub version: String,
    pub title: Option<String>,
    /// Such as `lease`.
    pub kind: String,
    /// The file that this one amends, whose row has the terms as they now stand.
    pub amends: Option<String>,
    /// The files that amend this one, oldest first.
    pub amended_by: Vec<String>,
    pub parties: Vec<ContractParty>,
    /// Those usual in its kind of contract, then the other common ones, then any more that it has.
    pub terms: Vec<KeyTerm>,
    pub renewal: Option<Renewal>,
    pub current_term: Option<CurrentTerm>,
    /// Such as "In renewal 2, from 2 April 2025 to 1 April 2026".
    pub standing: Option<Words>,
    /// Those still to come, the nearest first.
    pub deadlines: Vec<Deadline>,
    /// Correcting `starts` answers it.
    pub question: Option<StartQuestion>,
    /// Why a term may be missing or out of date, such as a page that could not be read.
    pub warnings: Vec<Words>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ContractParty {
    pub name: String,
    pub role: Option<String>,
    pub source: Option<TermSource>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct KeyTerm {
    pub kind: TermKind,
    pub label: Words,
    /// Such a contract usually has it.
    pub is_usual: bool,
    /// One that the user struck out is not found.
    pub certainty: Certainty<TermValue, ShownClause>,
    /// The user has corrected it, and can take that back.
    pub corrected: bool,
    /// What amendments or the user have overridden, oldest first.
    pub replaces: Vec<TermValue>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct TermValue {
    /// A date, a period such as `P90D`, the contract's words, or one of `perpetual`, `allowed`,
    /// `blank` and `redacted`.
    pub value: String,
    /// The period counts only Monday to Friday.
    pub business_days: bool,
    /// The value for a person to read.
    pub shown: Words,
    pub origin: TermOrigin,
    pub source: Option<TermSource>,
    /// The sums and the assumptions, a sentence each.
    pub working: Vec<Words>,
}

/// A clause that seems to deal with a term.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ShownClause {
    pub source: TermSource,
    /// Each that could be the value, in order.
    pub figures: Vec<ClauseFigure>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct ClauseFigure {
    pub in_quote: Span,
    /// What to give [`TermEdit::Set`] to make it the value.
    pub typed: String,
    pub shown: Words,
}

/// Words cut from the contract or from one of its amendments.
#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct TermSource {
    pub quote: String,
    pub place: Found,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct CurrentTerm {
    /// 0 in the first term.
    pub renewal: u32,
    pub starts: Option<String>,
    pub ends: String,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct Deadline {
    pub kind: DeadlineKind,
    pub date: String,
    pub days_left: i32,
    pub label: Words,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Type)]
#[serde(rename_all = "snake_case")]
pub enum DeadlineKind {
    Notice,
    End,
}

#[derive(Debug, Clone, PartialEq, Serialize, Type)]
pub struct StartQuestion {
    pub words: Words,
    pub source: Option<TermSource>,
}

/// What the user does to a term.
#[derive(Debug, Clone, PartialEq, Eq, Deserialize, Type)]
#[serde(tag = "kind", content = "value", rename_all = "snake_case")]
pub enum TermEdit {
    /// As typed: `2026-03-01`, `1 March 2026`, `90 days`, `三个月`.
    Set(String),
    /// The contract has no such term.
    Strike,
    /// Back to what was read.
    Undo,
}

impl KeyTerm {
    /// The words that it is read from, or that the user should read.
    pub fn source(&self) -> Option<&TermSource> {
        match &self.certainty {
            Certainty::Stated(value) => value.source.as_ref(),
            Certainty::Shown(clause) => Some(&clause.source),
            Certainty::NotFound => None,
        }
    }
}

impl ContractTerms {
    pub fn key_term(&self, kind: TermKind) -> Option<&KeyTerm> {
        self.terms.iter().find(|term| term.kind == kind)
    }

    /// A term that is stated.
    pub fn term(&self, kind: TermKind) -> Option<&TermValue> {
        self.key_term(kind)?.certainty.stated()
    }

    /// `Acme Ltd (Supplier); Ada Example`.
    pub fn parties_in_words(&self) -> String {
        let parties = self.parties.iter().map(|party| match &party.role {
            Some(role) => format!("{} ({role})", party.name),
            None => party.name.clone(),
        });
        parties.collect::<Vec<_>>().join("; ")
    }

    /// Where it stands, what amends it, what must be asked and what to beware of.
    pub fn remarks(&self) -> Vec<Words> {
        let amended = (!self.amended_by.is_empty()).then(|| words::amended_by(&self.amended_by));
        let question = self.question.as_ref().map(|question| question.words.clone());
        let remarks = [self.standing.clone(), amended, question].into_iter().flatten();
        remarks.chain(self.warnings.iter().cloned()).collect()
    }
}
