//! The JSON that `terms --json` prints. Scripts rely on these names.

use std::collections::BTreeMap;

use proviso_engine::view::{
    Certainty, ContractTerms, CurrentTerm, DeadlineKind, KeyTerm, Register, Renewal, TermKind,
    TermOrigin, TermSource, TermValue,
};
use serde::Serialize;

use crate::output::worded;

#[derive(Serialize)]
pub struct Report<'a> {
    today: &'a str,
    documents: Vec<Document<'a>>,
    unread: Vec<Unread<'a>>,
}

#[derive(Serialize)]
struct Document<'a> {
    file: &'a str,
    path: &'a str,
    title: Option<&'a str>,
    kind: &'a str,
    parties: Vec<Party<'a>>,
    #[serde(flatten)]
    terms: BTreeMap<TermKind, Option<Term<'a>>>,
    renewal: Option<Renewal>,
    current_term: Option<&'a CurrentTerm>,
    next_deadline: Option<Deadline<'a>>,
    question: Option<Question<'a>>,
    amends: Option<&'a str>,
    amended_by: &'a [String],
    warnings: Vec<String>,
}

#[derive(Serialize)]
struct Party<'a> {
    value: &'a str,
    role: Option<&'a str>,
    #[serde(flatten)]
    source: Source<'a>,
}

#[derive(Default, Serialize)]
struct Term<'a> {
    /// `None` where the clause is only shown.
    value: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    label: Option<String>,
    /// Those of a shown clause, each as `--set` takes it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    figures: Vec<&'a str>,
    #[serde(flatten)]
    source: Source<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    working: Option<String>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    business_days: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    corrected: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    from_model: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    replaces: Vec<Term<'a>>,
}

#[derive(Default, Serialize)]
struct Source<'a> {
    quote: Option<&'a str>,
    clause: Option<&'a str>,
    page: Option<u32>,
    file: Option<&'a str>,
}

#[derive(Serialize)]
struct Deadline<'a> {
    kind: DeadlineKind,
    date: &'a str,
    days_left: i32,
}

#[derive(Serialize)]
struct Question<'a> {
    text: String,
    #[serde(flatten)]
    source: Source<'a>,
}

#[derive(Serialize)]
struct Unread<'a> {
    path: &'a str,
    message: String,
}

impl Report<'_> {
    /// The documents are in the order in which they were named, whatever their dates.
    pub fn of(register: &Register) -> Report<'_> {
        let mut contracts: Vec<_> = register.contracts.iter().collect();
        contracts.sort_by_key(|contract| contract.attachment.0);
        let unread = register.unread.iter();
        Report {
            today: &register.today,
            documents: contracts.into_iter().map(document).collect(),
            unread: unread
                .map(|it| Unread { path: &it.path, message: worded(&it.failure.words) })
                .collect(),
        }
    }
}

fn document(contract: &ContractTerms) -> Document<'_> {
    let parties = contract.parties.iter().map(|party| Party {
        value: &party.name,
        role: party.role.as_deref(),
        source: source(party.source.as_ref()),
    });
    let next = contract.deadlines.first();
    Document {
        file: &contract.file,
        path: &contract.path,
        title: contract.title.as_deref(),
        kind: &contract.kind,
        parties: parties.collect(),
        terms: contract.terms.iter().map(|term| (term.kind, chained(term))).collect(),
        renewal: contract.renewal,
        current_term: contract.current_term.as_ref(),
        next_deadline: next.map(|it| Deadline {
            kind: it.kind,
            date: &it.date,
            days_left: it.days_left,
        }),
        question: (contract.question.as_ref())
            .map(|it| Question { text: worded(&it.words), source: source(it.source.as_ref()) }),
        amends: contract.amends.as_deref(),
        amended_by: &contract.amended_by,
        warnings: contract.warnings.iter().map(worded).collect(),
    }
}

fn chained(key_term: &KeyTerm) -> Option<Term<'_>> {
    let found = match &key_term.certainty {
        Certainty::Stated(stated) => term(stated),
        Certainty::Shown(clause) => Term {
            figures: clause.figures.iter().map(|figure| figure.typed.as_str()).collect(),
            source: source(Some(&clause.source)),
            ..Term::default()
        },
        Certainty::NotFound => return None,
    };
    let replaces = key_term.replaces.iter().map(term).collect();
    Some(Term { label: Some(worded(&key_term.label)), replaces, ..found })
}

fn term(found: &TermValue) -> Term<'_> {
    let working: Vec<_> = found.working.iter().map(worded).collect();
    Term {
        value: Some(&found.value),
        source: source(found.source.as_ref()),
        working: (!working.is_empty()).then(|| working.join("\n")),
        business_days: found.business_days,
        corrected: found.origin == TermOrigin::Corrected,
        from_model: found.origin == TermOrigin::Suggested,
        ..Term::default()
    }
}

fn source(source: Option<&TermSource>) -> Source<'_> {
    let place = source.map(|source| &source.place);
    Source {
        quote: source.map(|source| source.quote.as_str()),
        clause: place.and_then(|place| place.clause.as_deref()),
        page: place.and_then(|place| place.page),
        file: place.map(|place| place.file.as_str()),
    }
}
