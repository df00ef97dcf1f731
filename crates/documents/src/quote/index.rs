//! Finds quotes, and text copied without quotation marks, in one text.

use std::ops::Range;
use std::sync::{LazyLock, OnceLock};

use proviso_text::{Folded, pattern, sentences};
use regex::Regex;

use super::{edges, length};
use crate::negation::negates;

/// The most folded bytes that one ellipsis may stand for: a long list of exceptions.
const WIDEST_GAP: usize = 4000;
/// Shorter pieces of a quote occur anywhere, so they must share a sentence with their neighbour.
const SUBSTANTIAL: usize = 16;

/// Copied runs are seeded by grams of this many bytes, sampled every `STRIDE`.
const GRAM: usize = 12;
const STRIDE: usize = 6;
const MOST_SEEDS: usize = 64;
/// Six words or twelve Chinese characters.
const SHORTEST_COPY: usize = 12;

static ELLIPSIS: LazyLock<Regex> = LazyLock::new(|| pattern(r"[…⋯]+|\.(?: ?\.){2,}|。{3,}|·{3,}"));

pub(super) struct Index {
    pub source: String,
    folded: Folded,
    /// Sampled offsets of `folded`, sorted by the gram that starts there.
    grams: OnceLock<Vec<u32>>,
}

impl Index {
    pub fn new(text: &str) -> Self {
        Index { source: text.to_owned(), folded: Folded::new(text), grams: OnceLock::new() }
    }

    pub fn find(&self, quote: &str) -> Vec<Range<usize>> {
        let fold = |piece| Some(Folded::new(piece).text).filter(|piece| !piece.is_empty());
        let pieces: Vec<String> = ELLIPSIS.split(quote).filter_map(fold).collect();
        let Some((first, rest)) = pieces.split_first() else { return Vec::new() };
        let mut found: Vec<Range<usize>> = Vec::new();
        for opening in self.occurrences(first, 0..self.folded.text.len()) {
            let Some(last) =
                rest.iter().try_fold(opening.clone(), |above, piece| self.resume(&above, piece))
            else {
                continue;
            };
            let span = self.origin(opening.start..last.end);
            // Of two readings that end alike, the later start leaves out less.
            found.pop_if(|earlier| earlier.end == span.end);
            if found.last().is_none_or(|earlier| earlier.end <= span.start) {
                found.push(span);
            }
        }
        found
    }

    fn origin(&self, range: Range<usize>) -> Range<usize> {
        self.folded.origin(range, &self.source)
    }

    fn occurrences(&self, piece: &str, within: Range<usize>) -> impl Iterator<Item = Range<usize>> {
        let text = &self.folded.text;
        let (mut from, end) = (within.start, text.floor_char_boundary(within.end));
        let every = std::iter::from_fn(move || {
            let at = from + text.get(from..end)?.find(piece)?;
            from = text.ceil_char_boundary(at + 1);
            Some(at..at + piece.len())
        });
        let is_whole = |at| !self.folded.splits_character(at);
        every.filter(move |range| is_whole(range.start) && is_whole(range.end)).filter(|range| {
            let span = self.origin(range.clone());
            let cuts = |at| edges::splits(&self.source[..at], &self.source[at..]);
            !cuts(span.start) && !cuts(span.end) && !edges::sheds_prefix(&self.source[..span.start])
        })
    }

    /// Where `piece` takes the quote up again after an ellipsis that follows `above`.
    fn resume(&self, above: &Range<usize>, piece: &str) -> Option<Range<usize>> {
        let next =
            self.occurrences(piece, above.end..above.end + WIDEST_GAP + piece.len()).next()?;
        let (from, to) = (self.origin(above.clone()).end, self.origin(next.clone()).start);
        let gap = self.source.get(from..to)?;
        // With a character of each neighbour, so that a stop at the gap's edge is seen as one.
        let start = self.source.floor_char_boundary(from - 1);
        let around = &self.source[start..self.source.ceil_char_boundary(to + 1)];
        let honest = match sentences(&around.replace('\n', " ")).as_slice() {
            [_, .., last] => {
                let next_words: String =
                    gap.split_inclusive([' ', '，', '。', '.']).take(2).collect();
                above.len().min(next.len()) >= SUBSTANTIAL
                    && !negates(&next_words)
                    && !negates(&self.source[(start + last.start).min(to)..to])
            }
            _ => !negates(gap),
        };
        honest.then_some(next)
    }

    /// The longest runs that `other` shares with the text, as (span in `other`, span in the text).
    pub fn copied(&self, other: &str) -> Vec<(Range<usize>, Range<usize>)> {
        let folded = Folded::new(other);
        let mut runs = Vec::new();
        let (mut at, mut covered) = (0, 0);
        while at + GRAM <= folded.text.len() {
            // One of any `STRIDE` neighbouring offsets meets a sampled gram of the best source.
            let seeds = (at..at + STRIDE).flat_map(|at| self.seeds(folded.text.as_bytes(), at));
            let longest = seeds
                .map(|(here, there)| self.extend(&folded.text, covered, here, there))
                .max_by_key(|(run, there)| (run.len(), usize::MAX - there));
            at += STRIDE;
            let Some((run, there)) =
                longest.and_then(|(run, there)| whole_words(&folded, other, run, there))
            else {
                continue;
            };
            let span = folded.origin(run.clone(), other);
            if length(&other[span.clone()]) >= SHORTEST_COPY {
                runs.push((span, self.origin(there..there + run.len())));
                covered = run.end;
                at = at.max(covered);
            }
        }
        runs
    }

    fn seeds(&self, other: &[u8], at: usize) -> impl Iterator<Item = (usize, usize)> {
        let text = self.folded.text.as_bytes();
        let gram = move |at: &u32| &text[*at as usize..][..GRAM];
        let grams = self.grams.get_or_init(|| {
            let mut grams: Vec<u32> =
                (0..(text.len() + 1).saturating_sub(GRAM) as u32).step_by(STRIDE).collect();
            grams.sort_by_key(gram);
            grams
        });
        let wanted = other.get(at..at + GRAM).unwrap_or_default();
        let first = grams.partition_point(|at| gram(at) < wanted);
        grams[first..]
            .iter()
            .take_while(move |at| gram(at) == wanted)
            .take(MOST_SEEDS)
            .map(move |there| (at, *there as usize))
    }

    /// Grows a seed both ways, not back past `floor`. Gives the run in `other` and its start in the text.
    fn extend(
        &self,
        other: &str,
        floor: usize,
        here: usize,
        there: usize,
    ) -> (Range<usize>, usize) {
        let (other, text) = (other.as_bytes(), self.folded.text.as_bytes());
        let back = other[floor..here]
            .iter()
            .rev()
            .zip(text[..there].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let on = other[here..].iter().zip(&text[there..]).take_while(|(a, b)| a == b).count();
        (here - back..here + on, there - back)
    }
}

/// Trims a run that starts or ends inside a word of `source`.
fn whole_words(
    folded: &Folded,
    source: &str,
    run: Range<usize>,
    there: usize,
) -> Option<(Range<usize>, usize)> {
    let whole = |at: usize| !edges::splits(&source[..at], &source[at..]);
    let boundary = |at: &usize| folded.text.is_char_boundary(*at);
    let start =
        run.clone().filter(boundary).find(|&at| whole(folded.origin(at..at + 1, source).start))?;
    let end = (start + 1..=run.end)
        .filter(boundary)
        .rfind(|&at| whole(folded.origin(at - 1..at, source).end))?;
    Some((start..end, there + start - run.start))
}
