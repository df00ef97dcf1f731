//! Reads an answer for what it comes to, so that a year sorts after 90 days in any wording.

use chrono::Datelike;
use proviso_text::{Date, DateOrder, FigureKind, dates, figures, periods, regex};

use crate::{Quantity, SortKey};

impl SortKey {
    pub fn of(answer: &str) -> SortKey {
        let date = dates(answer, DateOrder::of(answer)).into_iter().find_map(|it| {
            Some((it.span.start, Quantity::Date(it.date.filled()?.num_days_from_ce())))
        });
        let period = periods(answer).into_iter().find_map(|it| {
            let days = it.period.filled()?.after(Date::default())? - Date::default();
            Some((it.span.start, Quantity::Days(days.num_days() as i32)))
        });
        let amounts = figures(answer).into_iter().filter(|it| it.kind == FigureKind::Amount);
        let amount = amounts
            .filter(|it| it.is_plain)
            .find_map(|it| Some((it.span.start, Quantity::Amount(it.value.parse().ok()?))));
        // A date's or a period's own digits are amounts too, and of equals the first is taken.
        let first = [date, period, amount].into_iter().flatten().min_by_key(|(start, _)| *start);
        SortKey { yes: yes_or_no(answer), figure: first.map(|(_, figure)| figure) }
    }
}

/// The word that a cell's reply is told to open with, where the question has a yes or a no.
pub fn yes_or_no(answer: &str) -> Option<bool> {
    let opening =
        regex!(r"(?i)^[\s*]*(?:(yes|是的?)|no|否|不是)[\s*]*(?:[,.:;!，。：；！—–]|- |$)");
    opening.captures(answer).map(|word| word.get(1).is_some())
}
