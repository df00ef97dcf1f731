//! A register's deadlines as an iCalendar file: a whole-day event for each, with a reminder.

use std::collections::HashSet;

use chrono::{DateTime, Utc};
use ics::components::Parameter;
use ics::properties::{
    Description, DtEnd, DtStart, LastModified, Sequence, Summary, Transp, Trigger,
};
use ics::{Alarm, Event, ICalendar, escape_text};
use proviso_text::Date;

use crate::register::{explanation, quoted};
use proviso_view::catalogue::Language;
use proviso_view::markdown::printable;
use proviso_view::{ContractTerms, Deadline, DeadlineKind, Register, TermKind};

/// Outlook takes one reminder for an event, and Google none earlier than 28 days. So each event has
/// the first of these that is still to come.
const DAYS_AHEAD: [i32; 3] = [28, 7, 1];
/// 1 January 2025, in Unix time.
const EPOCH: i64 = 1_735_689_600;

pub(crate) fn ics(register: &Register, language: Language) -> Vec<u8> {
    let mut calendar = ICalendar::new("2.0", "-//Proviso//Deadlines//EN");
    let now = Utc::now();
    let mut seen = HashSet::new();
    for contract in register.contracts.iter().filter(|contract| seen.insert(&contract.version)) {
        let events = contract.deadlines.iter().filter_map(|it| event(contract, it, now, language));
        events.for_each(|event| calendar.add_event(event));
    }
    calendar.to_string().into_bytes()
}

/// Its id comes from the contract's and the kind of deadline, not from the name or the date.
/// So a second import updates the event, also after a move, a save, a correction or an amendment.
fn event(
    contract: &ContractTerms,
    deadline: &Deadline,
    now: DateTime<Utc>,
    language: Language,
) -> Option<Event<'static>> {
    let (name, kind) = match deadline.kind {
        DeadlineKind::Notice => ("notice", TermKind::LastDayForNotice),
        DeadlineKind::End => ("end", TermKind::Ends),
    };
    let stamp = now.format("%Y%m%dT%H%M%SZ").to_string();
    let mut event = Event::new(format!("{}-{name}@proviso", contract.uid), stamp.clone());
    // A calendar moves an event only for a higher sequence number, and the clock always gives one.
    event.push(Sequence::new((now.timestamp() - EPOCH).max(1).to_string()));
    event.push(LastModified::new(stamp));
    let day: Date = deadline.date.parse().ok()?;
    let written = |day: Date| day.format("%Y%m%d").to_string();
    let (mut start, mut end) = (DtStart::new(written(day)), DtEnd::new(written(day.succ_opt()?)));
    start.add(Parameter::new("VALUE", "DATE"));
    end.add(Parameter::new("VALUE", "DATE"));
    event.push(start);
    event.push(end);
    event.push(Transp::transparent());

    let text = |text: String| escape_text(printable(&text));
    let summary = text(format!("{}: {}", language.pick(&deadline.label), contract.file));
    let term = contract.key_term(kind)?;
    let mut lines = vec![contract.parties_in_words()];
    lines.extend(contract.remarks().iter().map(|words| language.pick(words)));
    lines.push(quoted(term.source(), contract, language));
    lines.extend(explanation(term, contract, language));
    lines.retain(|line| !line.is_empty());
    event.push(Summary::new(summary.clone()));
    event.push(Description::new(text(lines.join("\n"))));
    let ahead = DAYS_AHEAD.into_iter().find(|days| *days < deadline.days_left).unwrap_or(0);
    event.add_alarm(Alarm::display(Trigger::new(format!("-P{ahead}D")), Description::new(summary)));
    Some(event)
}
