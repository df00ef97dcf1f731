//! A contract's row in the register: its terms, put into words and tied to their places.

use proviso_store::FileRow;
use proviso_store::record::Words;
use proviso_terms::{Kind, Question, Source, Standing, Term};
use proviso_text::{Date, Unit};

use super::worked::Worked;
use crate::Digest;
use proviso_view::catalogue::terms as words;
use proviso_view::{
    ContractParty, ContractTerms, CurrentTerm, Deadline, DeadlineKind, KeyTerm, StartQuestion,
    TermSource, TermValue,
};

pub(super) fn of(
    worked: &Worked,
    row: &FileRow,
    uid: Option<&String>,
    today: Date,
) -> ContractTerms {
    let Worked { contract, terms, .. } = worked;
    let parties = terms.parties.iter().map(|party| ContractParty {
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
        title: contract.digest.stated.title.clone(),
        amends: worked.amends.map(|contract| contract.name.clone()),
        amended_by: worked.amended_by.iter().map(|it| it.name.clone()).collect(),
        parties: parties.collect(),
        terms: Kind::ALL.map(|kind| key_term(worked, kind)).into(),
        renewal: terms.renewal,
        current_term: current_term(worked).filter(|_| stands_alone),
        standing: match worked.amends {
            Some(contract) => Some(words::amends(&contract.name)),
            None => words::standing(terms.standing, terms.renewal),
        },
        deadlines: if stands_alone { deadlines(worked, today) } else { Vec::new() },
        question: question.map(|Question::Start { period, source: from }| StartQuestion {
            words: words::start_question(*period),
            source: from.as_ref().and_then(|from| source(worked, from)),
        }),
        warnings: warnings(worked),
    }
}

fn key_term(worked: &Worked, kind: Kind) -> KeyTerm {
    let term = worked.terms.get(kind);
    let replaced = term.iter().flat_map(|term| &term.replaces);
    let mut found = term.map(|term| value(worked, term));
    if let Some(found) = found.as_mut().filter(|_| kind == Kind::RenewsFor) {
        found.shown = words::renews_for(&found.shown, worked.terms.renewal);
    }
    KeyTerm {
        kind,
        label: words::label(kind),
        found,
        corrected: worked.corrections.iter().any(|correction| correction.kind == kind),
        replaces: replaced.map(|term| value(worked, term)).collect(),
    }
}

fn value(worked: &Worked, term: &Term) -> TermValue {
    TermValue {
        value: term.value.to_string(),
        business_days: term.value.period().is_some_and(|period| period.unit == Unit::BusinessDays),
        shown: words::value(&term.value),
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

pub(super) fn warnings(worked: &Worked) -> Vec<Words> {
    let Digest { unread_pages: unread, is_scanned, .. } = &*worked.contract.digest;
    let is_stray = worked.contract.digest.stated.is_amendment() && worked.amends.is_none();
    let warnings = [
        is_stray.then(words::stray_amendment),
        (!unread.is_empty()).then(|| words::unread_pages(unread)),
        is_scanned.then(words::from_scan),
    ];
    warnings.into_iter().flatten().collect()
}
