//! Street addresses. A town or a country alone is kept: it may name a court or a governing law.

mod chinese;
mod english;
mod unnumbered;

use proviso_text::is_han;

use super::{Find, Kind};

pub(super) fn find(text: &str) -> impl Iterator<Item = Find> {
    let spans =
        [english::find(text), unnumbered::find(text), chinese::find(text)].into_iter().flatten();
    spans.map(|span| (span, Kind::Address))
}

/// The parts of an address that would give it away alone, such as its street and its postcode.
pub(crate) fn parts(address: &str) -> Vec<&str> {
    let mut parts =
        if address.contains(is_han) { chinese::parts(address) } else { english::parts(address) };
    parts.retain(|part| part.len() < address.len());
    parts
}
