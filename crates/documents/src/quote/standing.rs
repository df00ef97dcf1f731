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
    pub fn find(&self, quote: &str) -> Vec<Range<usize>> {
        let indexes = match &self.marked {
            Some(marked) => vec![&marked.in_force, &marked.unmarked, &self.as_read],
            None => vec![&self.as_read],
        };
        let places = |index: &Index| {
            let places = index.find(quote).into_iter();
            Vec::from_iter(places.filter(|place| ticks_agree(quote, &index.source, place)))
        };
        indexes.into_iter().map(places).find(|places| !places.is_empty()).unwrap_or_default()
    }

    /// Of a quote that was found at `place`, or cut from there.
    pub fn standing(&self, quote: &str, place: &Range<usize>) -> Standing {
        let Some(marked) = &self.marked else { return Standing::InForce };
        let from = marked.stretches.partition_point(|(span, _)| span.end <= place.start);
        let met = marked.stretches[from..].iter().take_while(|(span, _)| span.start < place.end);
        let Some(weakest) = met.map(|(_, standing)| *standing).max() else {
            return Standing::InForce;
        };
        let in_force = marked.in_force.source.get(place.clone()).unwrap_or_default();
        let keeps_marks =
            !not_in_force(quote).is_empty() && in_force.contains(char::is_alphanumeric);
        match weakest {
            _ if marked.in_force.find(quote).contains(place) => Standing::InForce,
            Standing::Struck if keeps_marks => Standing::PartlyStruck,
            Standing::Comment if keeps_marks => Standing::InForce,
            weakest => weakest,
        }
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
