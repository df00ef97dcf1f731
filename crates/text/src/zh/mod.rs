//! How Chinese writes dates, periods and sums.

pub(crate) mod dates;
pub(crate) mod money;
pub(crate) mod periods;
