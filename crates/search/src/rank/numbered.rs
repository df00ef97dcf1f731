//! The clauses that a question asks for by number.

use std::ops::Range;

use proviso_text::compatible;

use super::corpus::Corpus;
use super::scores::{Scores, best};
use crate::citation::{self, Citation};
use crate::query::{Query, clip};
use crate::question::Keywords;
use crate::ranking::Why;
use crate::words::blank;

pub(super) struct Numbered {
    /// Each clause found: its source, and its text there.
    pub found: Vec<(usize, Range<usize>)>,
    /// The numbers that no source has, as they were typed.
    pub unknown: Vec<String>,
    /// The question without its numbers, which as keywords would match their neighbours.
    pub rest: String,
}

impl Numbered {
    pub fn in_question(question: &str, query: &Query, corpus: &Corpus) -> Numbered {
        let mut cited = citation::find(question);
        if cited.is_empty() {
            let last = query
                .earlier
                .last()
                .and_then(|turn| citation::find(&compatible(clip(turn.question))).pop());
            cited.extend(last.and_then(|(_, last)| citation::after(&last, question)));
        }
        let locate = |number: &Citation| -> Vec<_> {
            corpus
                .parts()
                .filter_map(|part| Some((part.number, part.index().locate(number)?)))
                .collect()
        };
        let is_all_it_says =
            Keywords::of(&blank(question, cited.iter().map(|(span, _)| span.clone()))).is_empty();

        // Where no numbers could be read at all, that one is missing would be a guess.
        let has_numbers = corpus.parts().any(|part| !part.index().numbers().is_empty());

        let (mut found, mut unknown, mut read) = (Vec::new(), Vec::new(), Vec::new());
        for list in cited.chunk_by(|a, b| a.0 == b.0) {
            let (span, count) = (list[0].0.clone(), found.len());
            let typed = question[span.clone()].trim();
            found.extend(list.iter().flat_map(|(_, number)| locate(number)));
            if found.len() == count {
                // A bare "1.5" may be a figure, and "Section 365 of the Bankruptcy Code" is no
                // clause of ours. Both are left as keywords.
                let is_figure = !typed.contains(char::is_alphabetic) && !is_all_it_says;
                if is_figure || !has_numbers || citation::is_of_statute(question, &span) {
                    continue;
                }
                unknown.push(typed.to_owned());
            }
            read.push(span);
        }
        Numbered { found, unknown, rest: blank(question, read) }
    }

    /// Lifts the clauses above all else, each from its top down unless the question's other words
    /// point into it.
    pub fn put_first(&self, corpus: &Corpus, scores: &mut Scores) {
        let top = best(&scores.values).max(1.0);
        for (source, span) in &self.found {
            for (nth, at) in corpus.passages_in(*source, span).enumerate() {
                let value =
                    2.0 * top + top / (1.0 + nth as f32) + scores.values[at].clamp(0.0, top);
                scores.raise(at, value, Why::AskedByNumber);
            }
        }
    }
}
