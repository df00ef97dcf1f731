//! How a value was reached, step by step. The engine puts the steps into words.

use proviso_text::{Date, Period};
use serde::{Deserialize, Serialize};

use crate::saved::date;
use crate::{Kind, Origin, Source, Value};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub enum Step {
    /// A value that the sum starts from.
    Given {
        kind: Kind,
        value: Value,
        origin: Origin,
        source: Option<Source>,
    },
    /// The contract starts on the day that it is dated or signed.
    StartsOnSigning {
        source: Source,
    },
    Added {
        #[serde(with = "date")]
        from: Date,
        period: Period,
        #[serde(with = "date")]
        to: Date,
    },
    /// The contract ends on the day before that.
    DayBefore {
        #[serde(with = "date")]
        to: Date,
    },
    /// The month reached has no such day, so its last day stands in.
    ShortMonth {
        day: u32,
        #[serde(with = "date")]
        used: Date,
    },
    /// The `nth` renewal, counted from 1.
    Renewed {
        nth: u32,
        #[serde(with = "date")]
        from: Date,
        #[serde(with = "date")]
        to: Date,
    },
    /// The last day for notice against the end of the running term has gone by.
    Missed {
        #[serde(with = "date")]
        last_day: Date,
        #[serde(with = "date")]
        end: Date,
    },
    /// The term may end a day before `end`, so the count starts from there.
    DayEarlier {
        #[serde(with = "date")]
        end: Date,
        #[serde(with = "date")]
        to: Date,
    },
    /// So many more business days are counted back, in case of public holidays.
    Holidays {
        days: u32,
        #[serde(with = "date")]
        to: Date,
    },
    CountedBack {
        #[serde(with = "date")]
        end: Date,
        period: Period,
        #[serde(with = "date")]
        to: Date,
    },
    Assumed(Assumption),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub enum Assumption {
    /// A period runs from the day after its start. Counting that day too ends it a day sooner.
    FirstDayNotCounted,
    /// No start is given, so the term is counted from the contract's date.
    CountedFromSigning,
    /// Monday to Friday, with no public holidays.
    BusinessDays,
    /// A date such as 03/04/2026 was read as `read`, and not as `other`.
    DateOrder {
        #[serde(with = "date")]
        read: Date,
        #[serde(with = "date")]
        other: Date,
    },
    /// The parties have different periods of notice, and the longer is taken.
    LongerNotice,
    /// The clause does not say whether it renews more than once.
    RenewsAgain,
    /// Nobody has given notice so far.
    NoNoticeGiven,
    /// The last day is a Saturday or Sunday, and is not put off to Monday.
    WeekendCounts,
}
