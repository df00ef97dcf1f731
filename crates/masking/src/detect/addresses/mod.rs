//! Street addresses. A town or a country alone is kept: it may name a court or a governing law.

mod chinese;
mod english;

use super::{Find, Kind};

pub(super) fn find(text: &str) -> impl Iterator<Item = Find> {
    let spans = english::find(text).into_iter().chain(chinese::find(text));
    spans.map(|span| (span, Kind::Address))
}
