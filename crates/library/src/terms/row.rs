//! A contract's row in the register: its terms, put into words and tied to their places.

use proviso_store::FileRow;
use proviso_store::record::{Span, Words};
use proviso_terms::{Kind, Question, Shown, Source, Standing, Term, Value};
use proviso_text::{Certainty, Date, Unit};

use super::worked::Worked;
use crate::Digest;
use proviso_view::catalogue::terms as words;
use proviso_view::{
    ClauseFigure, ContractParty, ContractTerms, CurrentTerm, Deadline, DeadlineKind, KeyTerm,
    ShownClause, StartQuestion, TermColumn, TermSource, TermValue,
};

pub(super) fn of(
    worked: &Worked,
    row: &FileRow,
    uid: Option<&String>,
    today: Date,
) -> ContractTerms {
    let Worked { contract, terms, .. } = worked;
    let facts = &contract.digest.stated.facts;
    let parties = facts.parties.iter().map(|party| ContractParty {
        name: party.name.clone(),
        role: party.role.clone(),
        source: source(worked, &party.source),
    });
    // An amendment's dates are on the row of its contract, and are not listed twice.
    let stands_alone = worked.amends.is_none();
    let question = terms.question.as_ref().filter(|_| stands_alone);
    ContractTerms {
        attachment: row.id,
        session: row.session,
        uid: uid.unwrap_or(&contract.hash).clone(),
        file: row.name.clone(),
        path: row.path.to_string_lossy().into_owned(),
        version: contract.hash.clone(),
        title: facts.title.clone(),
        kind: facts.kind.name().to_owned(),
        amends: worked.amends.map(|contract| contract.name.clone()),
        amended_by: worked.amended_by.iter().map(|it| it.name.clone()).collect(),
        parties: parties.collect(),
        terms: key_terms(worked),
        renewal: terms.renewal,
        current_term: current_term(worked).filter(|_| stands_alone),
        standing: match worked.amends {
            Some(contract) => Some(words::amends(&contract.name)),
            None => words::standing(terms),
        },
        deadlines: if stands_alone { deadlines(worked, today) } else { Vec::new() },
        question: question.map(|Question::Start { period, source: from }| StartQuestion {
            words: words::start_question(*period),
            source: from.as_ref().and_then(|from| source(worked, from)),
        }),
        warnings: warnings(worked),
    }
}

/// A column goes by the label that all the contracts give it, and otherwise by its usual one.
pub(super) fn columns(contracts: &[ContractTerms]) -> Vec<TermColumn> {
    let column = |kind| {
        let terms = contracts.iter().filter_map(|contract| contract.key_term(kind));
        let mut labels = terms.map(|term| &term.label);
        let first = labels.next();
        let label = first.filter(|first| labels.all(|label| label == *first)).cloned();
        let is_wanted = first.is_some() || Kind::COMMON.contains(&kind);
        is_wanted.then(|| TermColumn { kind, label: label.unwrap_or_else(|| words::label(kind)) })
    };
    Kind::all().filter_map(column).collect()
}

fn key_terms(worked: &Worked) -> Vec<KeyTerm> {
    let usual: Vec<_> = worked.facts().kind.topics().map(|topic| topic.term).collect();
    let others = Kind::all().filter(|kind| {
        let has = worked.terms.get(*kind).is_some() || worked.is_corrected(*kind);
        !usual.contains(kind) && (Kind::COMMON.contains(kind) || has)
    });
    let all = usual.iter().copied().chain(others);
    all.map(|kind| key_term(worked, kind, usual.contains(&kind))).collect()
}

fn key_term(worked: &Worked, kind: Kind, is_usual: bool) -> KeyTerm {
    let term = worked.terms.get(kind);
    let replaced = term.iter().flat_map(|term| &term.replaces);
    let mut stated = term.map(|term| value(worked, term));
    if let Some(stated) = stated.as_mut().filter(|_| kind == Kind::RenewsFor) {
        stated.shown = words::renews_for(&stated.shown, worked.terms.renewal);
    }
    let shown = worked.terms.certainty(kind).shown().and_then(|shown| clause(worked, shown));
    KeyTerm {
        kind,
        label: words::worded(&worked.facts().kind.topic(kind).label),
        is_usual,
        certainty: Certainty::of(stated, shown),
        corrected: worked.is_corrected(kind),
        replaces: replaced.map(|term| value(worked, term)).collect(),
    }
}

fn clause(worked: &Worked, shown: &Shown) -> Option<ShownClause> {
    let figures = shown.figures.iter().map(|(at, value)| ClauseFigure {
        in_quote: Span::of(&shown.source.quote, at),
        // ISO 8601 has no business days.
        typed: match value {
            Value::Period(_) => words::value(value).en,
            _ => value.to_string(),
        },
        shown: words::value(value),
    });
    Some(ShownClause { source: source(worked, &shown.source)?, figures: figures.collect() })
}

fn value(worked: &Worked, term: &Term) -> TermValue {
    TermValue {
        value: term.value.to_string(),
        business_days: term.value.period().is_some_and(|period| period.unit == Unit::BusinessDays),
        shown: words::held_by(words::value(&term.value), term.holder.as_ref()),
        origin: term.origin,
        source: term.source.as_ref().and_then(|from| source(worked, from)),
        working: working(worked, term),
    }
}

pub(super) fn working(worked: &Worked, term: &Term) -> Vec<Words> {
    let amendment = |source: &Source| {
        worked.holder(source).filter(|it| it.id != worked.contract.id).map(|it| it.name.clone())
    };
    term.working.iter().map(|step| words::step(step, amendment)).collect()
}

fn source(worked: &Worked, source: &Source) -> Option<TermSource> {
    let place = worked.holder(source)?.found(source)?;
    Some(TermSource { quote: source.quote.clone(), place })
}

fn current_term(worked: &Worked) -> Option<CurrentTerm> {
    let (renewal, starts, ends) = match worked.terms.standing {
        Standing::FirstTerm { ends } => {
            (0, worked.terms.get(Kind::Starts).and_then(|term| term.value.date()), ends)
        }
        Standing::Renewed { nth, from, ends } => (nth, Some(from), ends),
        Standing::Unknown | Standing::Perpetual | Standing::Ended { .. } => return None,
    };
    Some(CurrentTerm { renewal, starts: starts.map(|day| day.to_string()), ends: ends.to_string() })
}

fn deadlines(worked: &Worked, today: Date) -> Vec<Deadline> {
    let deadlines = worked.terms.deadlines().into_iter().map(|deadline| {
        let kind = match deadline {
            proviso_terms::Deadline::Notice(_) => DeadlineKind::Notice,
            proviso_terms::Deadline::End(_) => DeadlineKind::End,
        };
        let (date, label) = (deadline.date(), words::deadline(kind));
        Deadline {
            kind,
            date: date.to_string(),
            days_left: (date - today).num_days() as i32,
            label,
        }
    });
    deadlines.collect()
}

/// The shown term that keeps a contract which may renew from having a last day for notice.
fn doubt_over_deadline(worked: &Worked) -> Option<Kind> {
    let terms = &worked.terms;
    let may_renew = terms.renewal.map_or(
        terms.certainty(Kind::NoticeToStopRenewal).shown().is_some()
            && terms.get(Kind::Ends).is_some(),
        |renewal| renewal.is_automatic(),
    );
    let is_missing = terms.get(Kind::LastDayForNotice).is_none() && terms.question.is_none();
    let needed = [Kind::Ends, Kind::RenewsFor, Kind::NoticeToStopRenewal];
    let shown = needed.into_iter().find(|kind| terms.certainty(*kind).shown().is_some());
    let has_notice = terms.get(Kind::NoticeToStopRenewal).is_some();
    shown.filter(|_| (may_renew || has_notice) && is_missing && worked.amends.is_none())
}

pub(super) fn warnings(worked: &Worked) -> Vec<Words> {
    let Digest { unread_pages: unread, is_scanned, .. } = &*worked.contract.digest;
    let is_stray = worked.facts().is_amendment() && worked.amends.is_none();
    let warnings = [
        is_stray.then(words::stray_amendment),
        doubt_over_deadline(worked).map(|kind| words::no_deadline(&words::label(kind))),
        (!unread.is_empty()).then(|| words::unread_pages(unread)),
        is_scanned.then(words::from_scan),
    ];
    warnings.into_iter().flatten().collect()
}
