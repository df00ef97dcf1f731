//! How English writes counts, dates, periods and sums.

pub(crate) mod counts;
pub(crate) mod dates;
pub(crate) mod money;
pub(crate) mod periods;
