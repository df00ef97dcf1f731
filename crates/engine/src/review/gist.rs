//! Reads an answer for what it comes to, so that a year sorts after 90 days in any wording.

use chrono::Datelike;
use proviso_text::{Date, DateOrder, FigureKind, dates, figures, periods};

use crate::ask::yes_or_no;
use crate::view::{Gist, Quantity};

impl Gist {
    pub(crate) fn of(answer: &str) -> Gist {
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
        Gist { yes: yes_or_no(answer), figure: first.map(|(_, figure)| figure) }
    }
}
