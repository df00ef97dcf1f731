//! House positions that code can decide: a limit on a period or a sum, a choice of law, and a few
//! clauses that are wanted or not.

mod limit;
mod rule;
mod side;

use proviso_documents::Document;
use proviso_text::{Period, Regex, regex};

pub use self::limit::Limit;
pub use self::rule::Rule;
use self::rule::Test;
pub use self::side::{Side, lettered_roles};
use crate::read::{Duty, Place, duties};
use crate::{KeyTerms, Kind, Question, Renewal, Source, Step, Term, Value};

/// What a position is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Subject {
    /// [`Kind::Ends`] stands for the length of the first term.
    Term(Kind),
    Duty(Duty),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Decision {
    /// No sentence of the draft touches on the subject.
    Silent,
    Stated(Box<Comparison>),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Comparison {
    pub subject: Subject,
    /// `None` where only the clause's being there matters.
    pub value: Option<Value>,
    /// Only a value that the user gave has none.
    pub source: Option<Source>,
    /// `None` where the value is blank or redacted.
    pub meets: Option<bool>,
    /// The source's words, with the nearest value that would meet the position.
    pub reworded: Option<String>,
}

/// The draft that positions are checked against.
#[derive(Clone, Copy)]
pub struct Draft<'a> {
    pub document: &'a Document,
    pub id: &'a str,
    pub terms: &'a KeyTerms,
    pub side: Option<&'a Side>,
}

impl Rule {
    /// `None` where the draft speaks of the subject in words that code cannot be sure of.
    pub fn decide(&self, draft: Draft) -> Option<Decision> {
        let compared = match self.subject {
            Subject::Term(kind) => {
                draft.terms.get(kind).cloned().or_else(|| unstarted(draft, kind))
            }
            Subject::Duty(duty) => self.decisive(duties(draft.document, draft.id, duty), draft),
        };
        match compared.and_then(|term| self.compare(&term, draft)) {
            Some(comparison) => Some(Decision::Stated(Box::new(comparison))),
            None if mentions(self.subject).is_match(&draft.document.text) => None,
            None => Some(Decision::Silent),
        }
    }

    /// Of several clauses that impose a duty, one that conflicts settles it.
    fn decisive(&self, clauses: Vec<Term>, draft: Draft) -> Option<Term> {
        let meets = |term: &Term| self.compare(term, draft).map(|it| it.meets);
        let with = |wanted| clauses.iter().find(|term| meets(term) == Some(wanted));
        with(Some(false)).or_else(|| with(None)).or_else(|| with(Some(true))).cloned()
    }

    fn compare(&self, term: &Term, draft: Draft) -> Option<Comparison> {
        let source = term.source.as_ref();
        let words = source.map_or("", |source| &draft.document.text[source.span.clone()]);
        let is_mutual = regex!(
            r"(?i-u:\b(?:either|each|neither|any|both|the) part(?:y|ies)\b)|任何?一方|双方|各方"
        )
        .is_match(words);
        let is_ours = || draft.side.is_some_and(|side| side.is_named_first(words));
        let depends_on_side = match self.subject {
            Subject::Term(kind) => {
                matches!(kind, Kind::LiabilityCap | Kind::TerminationForConvenience)
            }
            Subject::Duty(duty) => matches!(duty, Duty::NonCompete | Duty::NonSolicit),
        };
        if depends_on_side && !is_mutual && (self.is_mutual || self.is_ours && !is_ours()) {
            return None;
        }

        let value = match self.subject {
            Subject::Term(Kind::Ends) => first_term(term, draft.terms)?,
            _ => term.value.clone(),
        };
        let (meets, reworded) = match (&self.test, &value) {
            (Test::Present(wanted), _) => (Some(self.is_present(draft) == *wanted), None),
            (_, Value::Gap(_)) => (None, None),
            (Test::Within(limit), value) => {
                let meets = limit.allows(value)?;
                (Some(meets), limit.reword(words, value).filter(|_| !meets))
            }
            (Test::Law { places, allowed }, Value::Text(law)) => {
                let is_listed = Place::any_covers(places, law)?;
                let wanted = places.first().filter(|_| *allowed && !is_listed);
                (Some(is_listed == *allowed), wanted.and_then(|it| it.reword(words, law)))
            }
            (Test::Law { .. }, _) => return None,
        };
        let shows_value = !matches!(self.test, Test::Present(_)) || value != Value::Allowed;
        let (value, source) = (shows_value.then_some(value), source.cloned());
        Some(Comparison { subject: self.subject, value, source, meets, reworded })
    }

    /// A renewal that a party must opt for is not an automatic one.
    fn is_present(&self, draft: Draft) -> bool {
        self.subject != Subject::Term(Kind::RenewsFor)
            || draft.terms.renewal.is_some_and(Renewal::is_automatic)
    }
}

/// A draft often has no date yet, and its term is then a length with no end.
fn unstarted(draft: Draft, kind: Kind) -> Option<Term> {
    let Question::Start { period, source } = draft.terms.question.clone()?;
    Some(Term::stated(Value::Period(period), source?)).filter(|_| kind == Kind::Ends)
}

/// The length that the draft states, or else the time between its two dates.
fn first_term(end: &Term, terms: &KeyTerms) -> Option<Value> {
    let Some(last) = end.value.date() else { return Some(end.value.clone()) };
    let stated = end.working.iter().find_map(|step| match step {
        Step::Added { period, .. } if end.replaces.is_empty() => Some(*period),
        _ => None,
    });
    let first = || terms.get(Kind::Starts).or(terms.get(Kind::Signed))?.value.date();
    stated.or_else(|| Period::between(first()?, last)).map(Value::Period)
}

/// Words without which a draft cannot provide for the subject.
fn mentions(subject: Subject) -> &'static Regex {
    match subject {
        Subject::Term(Kind::GoverningLaw) => {
            regex!(
                r"(?i)govern(?:s|ed|ing)?\s|construed|laws?\s+of\s|jurisdiction|choice\s+of\s+law|(?:適用|适用|准据|依据|依照)[^。]*法"
            )
        }
        Subject::Term(Kind::RenewsFor | Kind::NoticeToStopRenewal) => {
            regex!(r"(?i)renew|exten[ds]|evergreen|successive|thereafter|roll|续|續|延|展期")
        }
        Subject::Term(Kind::LiabilityCap) => regex!(r"(?i)liab|damages|赔偿|賠償|责任|責任"),
        Subject::Term(Kind::TerminationForConvenience) => {
            regex!(r"(?i)terminat|cancel|(?-u:\b)end(?-u:\b)|解除|终止|終止")
        }
        Subject::Duty(Duty::NonCompete) => {
            regex!(
                r"(?i)compet(?:e[sd]?(?-u:\b)|ing|it)|exclusiv|similar\s+(?:business|services)|rival|竞|競|同类|同類|独家"
            )
        }
        Subject::Duty(Duty::NonSolicit) => {
            regex!(
                r"(?i)solicit|entic|induce|poach|recruit|hir(?:e|ing)|employ(?-u:\b)|招|挖|聘|雇|劝诱|诱使"
            )
        }
        Subject::Duty(Duty::Probation) => regex!(r"(?i)probation|trial|introductory|试用|試用"),
        // These are provided for in too many words to be sure that a draft has none.
        Subject::Term(_) | Subject::Duty(Duty::Confidentiality) => regex!(""),
    }
}
