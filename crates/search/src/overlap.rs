//! Whether a passage is on a statement's subject at all, by their words alone.

use std::collections::HashSet;
use std::ops::Range;

use crate::index::Index;
use crate::words::terms;

impl Index {
    /// The largest share of the statement's words that any one of these spans holds, from 0 to 1.
    /// A word counts for more the rarer it is in the document.
    pub fn overlap(&self, statement: &str, spans: impl Iterator<Item = Range<usize>>) -> f32 {
        let words = |span: Range<usize>| -> HashSet<String> {
            terms(&self.document().text[span]).into_iter().collect()
        };
        let passages: Vec<_> = self.spans().map(words).collect();
        let weighed =
            terms(statement).into_iter().collect::<HashSet<_>>().into_iter().map(|word| {
                let holders = passages.iter().filter(|passage| passage.contains(&word)).count();
                (word, ((passages.len() as f32 + 1.0) / (holders as f32 + 0.5)).ln())
            });
        let weighed: Vec<_> = weighed.collect();
        let held = spans.map(words).map(|held| {
            weighed.iter().filter(|(word, _)| held.contains(word)).map(|(_, weight)| weight).sum()
        });
        let all: f32 = weighed.iter().map(|(_, weight)| weight).sum();
        held.fold(0.0, f32::max) / all.max(f32::EPSILON)
    }
}
