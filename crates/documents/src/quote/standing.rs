//! Finds a quote in a document, and says whether the words that it matches are in force.

use std::ops::Range;

use super::index::Index;
use crate::Standing;
use crate::marking::{STRUCK_START, not_in_force};

pub struct QuoteIndex {
    as_read: Index,
    /// `None` if all of the text is in force.
    marked: Option<Marked>,
}

/// Both indexes have spaces for what they leave out, so that offsets are the same in each.
struct Marked {
    stretches: Vec<(Range<usize>, Standing)>,
    in_force: Index,
    /// With struck words, but without the mark that opens them.
    unmarked: Index,
}

impl QuoteIndex {
    pub fn new(text: &str) -> Self {
        let stretches = not_in_force(text);
        let marked = (!stretches.is_empty()).then(|| {
            let mut in_force = text.to_owned();
            for (span, _) in &stretches {
                in_force.replace_range(span.clone(), &" ".repeat(span.len()));
            }
            let unmarked = text.replace(STRUCK_START, &" ".repeat(STRUCK_START.len()));
            Marked { stretches, in_force: Index::new(&in_force), unmarked: Index::new(&unmarked) }
        });
        QuoteIndex { as_read: Index::new(text), marked }
    }

    /// Every place where the quote verifies. Spacing, case, width, punctuation and hyphenation may
    /// differ, and an ellipsis may stand for words that hold no negation.
    ///
    /// A quote may pass over struck words and comments. It is matched with them only where it is
    /// nowhere in force.
    pub fn locate(&self, quote: &str) -> Vec<(Range<usize>, Standing)> {
        let find = |index: &Index| {
            let places = index.find(quote).into_iter();
            Vec::from_iter(places.filter(|place| ticks_agree(quote, &index.source, place)))
        };
        let in_force = find(self.marked.as_ref().map_or(&self.as_read, |it| &it.in_force));
        let Some(marked) = self.marked.as_ref().filter(|_| in_force.is_empty()) else {
            return in_force.into_iter().map(|place| (place, Standing::InForce)).collect();
        };
        let places = Some(find(&marked.unmarked)).filter(|it| !it.is_empty());
        let standing = |place: &Range<usize>| {
            let from = marked.stretches.partition_point(|(span, _)| span.end <= place.start);
            let met =
                marked.stretches[from..].iter().take_while(|(span, _)| span.start < place.end);
            met.map(|(_, standing)| *standing).max()
        };
        let places = places.unwrap_or_else(|| find(&self.as_read)).into_iter();
        places.filter_map(|place| Some((place.clone(), standing(&place)?))).collect()
    }

    /// The places of [`locate`](Self::locate), in force or not.
    pub fn find(&self, quote: &str) -> Vec<Range<usize>> {
        self.locate(quote).into_iter().map(|(place, _)| place).collect()
    }

    /// The longest runs that `other` shares with the text, as (span in `other`, span in the text).
    pub fn copied(&self, other: &str) -> Vec<(Range<usize>, Range<usize>)> {
        self.as_read.copied(other)
    }
}

/// A quote may leave tick boxes out, but must not show an empty one as ticked, or the reverse.
fn ticks_agree(quote: &str, source: &str, place: &Range<usize>) -> bool {
    let tick = |c| "☒☑☐□".contains(c).then_some("☒☑".contains(c));
    let is_edge = |c: char| !c.is_alphanumeric() && c != '\n';
    // A box at either end of the quote lies outside its place, which runs from word to word.
    let lead = quote.len() - quote.trim_start_matches(is_edge).len();
    let before = source[..place.start].trim_end_matches(is_edge).len();
    let start = if quote[..lead].chars().any(|c| tick(c).is_some()) { before } else { place.start };
    let end = source.len() - source[place.end..].trim_start_matches(is_edge).len();
    let mut shown = source[start..end].chars().filter_map(tick);
    let quoted = || quote.chars().filter_map(tick);
    if quote.contains('…') || quote.contains("...") {
        return quoted().all(|ticked| shown.any(|it| it == ticked));
    }
    quoted().all(|ticked| shown.next() == Some(ticked))
}
