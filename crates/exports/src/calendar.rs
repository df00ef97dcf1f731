//! A register's deadlines as an iCalendar file: a whole-day event for each, with reminders.

use std::collections::HashSet;

use ics::components::Parameter;
use ics::properties::{Description, DtEnd, DtStart, Summary, Transp, Trigger};
use ics::{Alarm, Event, ICalendar, escape_text};
use proviso_text::Date;

use crate::register::{explanation, quoted};
use proviso_view::catalogue::Language;
use proviso_view::markdown::printable;
use proviso_view::{ContractTerms, Deadline, DeadlineKind, Register, TermKind};

const REMINDERS: [&str; 3] = ["-P30D", "-P7D", "-P1D"];

pub(crate) fn ics(register: &Register, language: Language) -> Vec<u8> {
    let mut calendar = ICalendar::new("2.0", "-//Proviso//Deadlines//EN");
    let stamp = chrono::Utc::now().format("%Y%m%dT%H%M%SZ").to_string();
    let mut seen = HashSet::new();
    for contract in register.contracts.iter().filter(|contract| seen.insert(&contract.version)) {
        let events =
            contract.deadlines.iter().filter_map(|it| event(contract, it, &stamp, language));
        events.for_each(|event| calendar.add_event(event));
    }
    calendar.to_string().into_bytes()
}

/// Its id comes from the contract's and the kind of deadline, not from the name or the date.
/// So a second import updates the event, also after a move, a save, a correction or an amendment.
fn event(
    contract: &ContractTerms,
    deadline: &Deadline,
    stamp: &str,
    language: Language,
) -> Option<Event<'static>> {
    let (name, kind) = match deadline.kind {
        DeadlineKind::Notice => ("notice", TermKind::LastDayForNotice),
        DeadlineKind::End => ("end", TermKind::Ends),
    };
    let mut event = Event::new(format!("{}-{name}@proviso", contract.uid), stamp.to_owned());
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
    let term = contract.terms.iter().find(|term| term.kind == kind)?;
    let mut lines = vec![contract.parties_in_words()];
    lines.extend(contract.remarks().iter().map(|words| language.pick(words)));
    lines.push(quoted(term.found.as_ref()?.source.as_ref(), contract, language));
    lines.extend(explanation(term, contract, language));
    lines.retain(|line| !line.is_empty());
    event.push(Summary::new(summary.clone()));
    event.push(Description::new(text(lines.join("\n"))));
    for before in REMINDERS {
        event.add_alarm(Alarm::display(Trigger::new(before), Description::new(summary.clone())));
    }
    Some(event)
}
