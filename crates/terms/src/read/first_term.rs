//! The end of the first term: a date, a length with what it is counted from, or none at all.

use serde::{Deserialize, Serialize};

use super::contract::Contract;
use super::reading::{Reading, Readings, agreed};
use super::sentence::{Sentence, Slot};
use super::start::{Moment, beginning, moment_at};
use super::words::{ASIDES, CONTRACT, wording};
use crate::{Kind, Term, Value, calendar};

pub(super) struct FirstTerm<'a> {
    pub sentence: &'a Sentence,
    pub term: Term,
    pub counting: Counting,
    /// How long it is, if the contract says, or if its dates are whole months apart.
    pub length: Option<Value>,
}

/// How an end that is given as a length becomes a date.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct Counting {
    /// What it is counted from, if not the start.
    pub from: Option<Moment>,
    pub last_day: LastDay,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum LastDay {
    /// "One year from 1 April" ends on 1 April, or on 31 March if the first day counts.
    #[default]
    InDoubt,
    Anniversary,
    DayBeforeAnniversary,
}

/// A contract often gives both a last day and a length. The day is then the value.
pub(super) fn read<'a>(contract: &Contract, readings: &Readings<'a>) -> Option<FirstTerm<'a>> {
    let is_length = |reading: &&Reading| {
        let slot = reading.found.sentence.slot_at(reading.found.at.start);
        slot.is_some_and(|slot| slot.date().is_none())
    };
    let (lengths, days): (Vec<_>, Vec<_>) = readings.all(Kind::Ends).iter().partition(is_length);
    let (length, day) = (agreed(lengths.iter().copied()), agreed(days.iter().copied()));
    if length.is_none() && !lengths.is_empty() || day.is_none() && !days.is_empty() {
        return None;
    }
    let is_filled = |reading: &Reading| !matches!(reading.term.value, Value::Gap(_));
    let Reading { found, term, .. } = match (day, length) {
        (Some(day), Some(_)) if day.term.value == Value::Perpetual => return None,
        (Some(day), Some(length)) if !is_filled(day) && is_filled(length) => length,
        _ => day.or(length)?,
    };
    let (sentence, term) = (found.sentence, term.clone());
    let slot = sentence.slot_at(found.at.start).filter(|_| term.value.period().is_some());
    let counting = slot.map(|slot| Counting {
        from: counted_from(contract, slot),
        last_day: match contract
            .words(sentence, slot.range())
            .to_lowercase()
            .contains("anniversary")
        {
            _ if found.is_day_before => LastDay::DayBeforeAnniversary,
            true => LastDay::Anniversary,
            false => LastDay::InDoubt,
        },
    });
    let between_dates = || {
        let start = sentence.slots().find_map(|slot| slot.date()?.filled())?;
        calendar::whole_months(start, term.value.date()?).map(Value::Period)
    };
    let length = length.map(|it| it.term.value.clone()).or_else(between_dates);
    Some(FirstTerm { sentence, term, counting: counting.unwrap_or_default(), length })
}

fn counted_from(contract: &Contract, slot: Slot) -> Option<Moment> {
    let from = wording!(
        r"^(?: (?:period|term))?{ASIDES},? (?:(?:immediately )?(?:from and after|from|after|following|subsequent to)|of|(?:commencing|beginning|starting|effective)(?: on| upon| from| as of| with)?) "
    );
    let Some(found) = from.find(slot.after) else { return beginning(contract, slot.sentence) };
    let at = slot.range().end + found.end();
    let same_day = wording!(
        r"^(?:such|that|said) date|^(?:this|the) {CONTRACT}\b|^the (?:date of )?commencement(?: of (?:this|the) (?:term|{CONTRACT})|[,.])"
    );
    if same_day.is_match(&slot.sentence.text[at..]) {
        return None;
    }
    moment_at(contract, slot.sentence, at)
}
