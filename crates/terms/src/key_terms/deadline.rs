//! Where a contract stands today, and the next day by which something must be done.

use proviso_text::Date;

use super::{Draft, KeyTerms, given};
use crate::calendar::{Renewals, count_back};
use crate::{Assumption, Kind, Origin, Renewal, Step, Term, Value};

/// On the assumption that nobody has ended the contract early.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// The end is not known, or whether the contract went on after it.
    Unknown,
    Perpetual,
    FirstTerm {
        ends: Date,
    },
    /// In its `nth` renewal, counted from 1.
    Renewed {
        nth: u32,
        from: Date,
        ends: Date,
    },
    Ended {
        on: Date,
    },
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Deadline {
    Notice(Date),
    /// The earliest day on which the running term may end.
    End(Date),
}

impl Deadline {
    pub fn date(self) -> Date {
        let (Deadline::Notice(date) | Deadline::End(date)) = self;
        date
    }
}

impl Standing {
    /// The end of the term that is running.
    pub fn ends(self) -> Option<Date> {
        match self {
            Standing::FirstTerm { ends } | Standing::Renewed { ends, .. } => Some(ends),
            Standing::Unknown | Standing::Perpetual | Standing::Ended { .. } => None,
        }
    }
}

impl KeyTerms {
    /// Those still to come, the nearest first.
    pub fn deadlines(&self) -> Vec<Deadline> {
        let notice = self.get(Kind::LastDayForNotice).and_then(|term| term.value.date());
        let earliest =
            |end: Date| end.pred_opt().filter(|day| self.is_end_in_doubt && *day >= self.today);
        let end = self.standing.ends().map(|end| earliest(end).unwrap_or(end));
        let both = [notice.map(Deadline::Notice), end.map(Deadline::End)];
        let mut deadlines: Vec<_> = both.into_iter().flatten().collect();
        deadlines.sort_by_key(|deadline| deadline.date());
        deadlines
    }
}

impl Draft<'_> {
    pub(super) fn settle_deadline(&mut self, today: Date) -> Standing {
        let given = self.terms.remove(&Kind::LastDayForNotice);
        let given = given.filter(|term| term.value.date() >= Some(today));
        let last_day = given.or_else(|| self.last_day_for_notice(today));
        self.terms.extend(last_day.map(|term| (Kind::LastDayForNotice, term)));
        // A day that the user gave holds until it has passed.
        let corrected = self.correction(Kind::LastDayForNotice);
        if corrected.is_some_and(|term| term.is_none_or(|term| term.value.date() >= Some(today))) {
            self.correct(Kind::LastDayForNotice);
        }
        self.standing(today)
    }

    fn renewals(&self) -> Option<Renewals> {
        let Some(Renewal::Default { times }) = self.renewal else { return None };
        Some(Renewals {
            first_end: self.terms.get(&Kind::Ends)?.value.date()?,
            first_term: self.first_term,
            period: self.terms.get(&Kind::RenewsFor)?.value.period()?,
            times,
        })
    }

    fn standing(&self, today: Date) -> Standing {
        let ends = match self.terms.get(&Kind::Ends).map(|term| &term.value) {
            Some(Value::Date(ends)) => *ends,
            Some(Value::Perpetual) => return Standing::Perpetual,
            _ => return Standing::Unknown,
        };
        if today <= ends {
            return Standing::FirstTerm { ends };
        }
        let Some(renewals) = self.renewals() else {
            let may_renew = self.renewal.is_none()
                && (self.shown.contains_key(&Kind::RenewsFor)
                    || self.terms.contains_key(&Kind::RenewsFor));
            let goes_on = may_renew || self.renewal.is_some_and(Renewal::is_automatic);
            return if goes_on { Standing::Unknown } else { Standing::Ended { on: ends } };
        };
        match renewals.first_where(|end| today <= end).and_then(|(nth, _)| renewals.step(nth)) {
            Some(Step::Renewed { nth, from, to }) => Standing::Renewed { nth, from, ends: to },
            _ => (renewals.times.and_then(|last| renewals.end(last)))
                .map_or(Standing::Unknown, |on| Standing::Ended { on }),
        }
    }

    fn last_day_for_notice(&self, today: Date) -> Option<Term> {
        let (ends, notice) =
            (self.terms.get(&Kind::Ends)?, self.terms.get(&Kind::NoticeToStopRenewal)?);
        let period = notice.value.period()?;
        let earliest = |end: Date| if self.is_end_in_doubt { end.pred_opt() } else { Some(end) };
        let last_day = |end| count_back(earliest(end)?, period, self.language);
        let in_time = |end| last_day(end).is_some_and(|(day, _)| today <= day);
        let mut working = given(Kind::Ends, ends);
        let mut end = ends.value.date()?;
        if !in_time(end) {
            let renewals = self.renewals()?;
            // The last renewal ends by itself, with no notice.
            let (nth, later) =
                renewals.first_where(in_time).filter(|(nth, _)| Some(*nth) != renewals.times)?;
            working.extend(given(Kind::RenewsFor, self.terms.get(&Kind::RenewsFor)?));
            let running = renewals.end(nth - 1).filter(|end| today <= *end);
            working.extend(
                running.and_then(|end| Some(Step::Missed { last_day: last_day(end)?.0, end })),
            );
            working.extend(renewals.step(nth));
            working.push(Step::Assumed(Assumption::NoNoticeGiven));
            end = later;
        }
        let (day, steps) = last_day(end)?;
        working.retain(|step| *step != Step::Assumed(Assumption::FirstDayNotCounted));
        working
            .extend(earliest(end).filter(|to| *to != end).map(|to| Step::DayEarlier { end, to }));
        working.extend(given(Kind::NoticeToStopRenewal, notice).into_iter().chain(steps));
        // The assumptions come last, after the sums.
        working.sort_by_key(|step| matches!(step, Step::Assumed(_)));
        let source = notice.source.clone().or_else(|| ends.source.clone());
        Some(Term { working, ..Term::new(Value::Date(day), source, Origin::Computed) })
    }
}
