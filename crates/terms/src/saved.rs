//! How the parts of a [`Stated`](crate::Stated) that have no compact form of their own are cached.

use chrono::Datelike;
use proviso_text::Date;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::Renewal;

fn from_days<E: Error>(days: i32) -> Result<Date, E> {
    Date::from_num_days_from_ce_opt(days).ok_or_else(|| E::custom("no such day"))
}

pub(crate) mod date {
    use super::*;

    pub fn serialize<S: Serializer>(date: &Date, to: S) -> Result<S::Ok, S::Error> {
        date.num_days_from_ce().serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Date, D::Error> {
        from_days(i32::deserialize(from)?)
    }
}

pub(crate) mod dates {
    use super::*;

    pub fn serialize<S: Serializer>(dates: &[Date], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(dates.iter().map(Datelike::num_days_from_ce))
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Vec<Date>, D::Error> {
        Vec::deserialize(from)?.into_iter().map(from_days).collect()
    }
}

/// Its own form is tagged for the window, which only a self-describing format can read back.
pub(crate) mod renewal {
    use super::*;

    #[derive(Serialize, Deserialize)]
    #[serde(remote = "Renewal")]
    enum Plain {
        Default { times: Option<u32> },
        Choice,
    }

    #[derive(Serialize, Deserialize)]
    struct Saved(#[serde(with = "Plain")] Renewal);

    pub fn serialize<S: Serializer>(renewal: &Option<Renewal>, to: S) -> Result<S::Ok, S::Error> {
        renewal.map(Saved).serialize(to)
    }

    pub fn deserialize<'a, D: Deserializer<'a>>(from: D) -> Result<Option<Renewal>, D::Error> {
        Ok(Option::deserialize(from)?.map(|Saved(renewal)| renewal))
    }
}
