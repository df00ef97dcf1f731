//! The passages of the documents in scope, numbered end to end.

use std::ops::Range;

use crate::index::{Bond, Field, Passage};
use crate::{Index, Source, Weights};

pub(super) struct Corpus<'a> {
    parts: Vec<Part<'a>>,
    pub passage_words: Field<'a>,
    pub heading_words: Field<'a>,
    pub weights: &'a Weights,
}

pub(super) struct Part<'a> {
    pub source: Source<'a>,
    /// The source's place among all sources, in scope or not.
    pub number: usize,
    /// The corpus's number for its first passage.
    pub first: usize,
}

impl<'a> Part<'a> {
    pub fn index(&self) -> &'a Index {
        self.source.index
    }

    pub fn range(&self) -> Range<usize> {
        self.shift(0..self.index().passages.len())
    }

    /// From the document's numbering to the corpus's.
    pub fn shift(&self, passages: Range<usize>) -> Range<usize> {
        self.first + passages.start..self.first + passages.end
    }
}

impl<'a> Corpus<'a> {
    pub fn new(sources: &[Source<'a>], chosen: Vec<usize>, weights: &'a Weights) -> Corpus<'a> {
        let mut parts: Vec<Part> = Vec::new();
        for number in chosen {
            let first = parts.last().map_or(0, |last| last.range().end);
            parts.push(Part { source: sources[number], number, first });
        }
        Corpus {
            passage_words: Field::new(
                parts.iter().map(|part| &part.index().passage_words),
                weights,
            ),
            heading_words: Field::new(
                parts.iter().map(|part| &part.index().heading_words),
                weights,
            ),
            weights,
            parts,
        }
    }

    pub fn len(&self) -> usize {
        self.passage_words.len
    }

    pub fn parts(&self) -> impl Iterator<Item = &Part<'a>> {
        self.parts.iter()
    }

    pub fn passages(&self) -> impl Iterator<Item = &'a Passage> {
        self.parts.iter().flat_map(|part| &part.index().passages)
    }

    /// The passages that a span of a source's text touches. None if the source is out of scope.
    pub fn passages_in(&self, source: usize, span: &Range<usize>) -> Range<usize> {
        let part = self.parts.iter().find(|part| part.number == source);
        part.map_or(0..0, |part| part.shift(part.index().passages_in(span)))
    }

    /// A passage's document, and its number there.
    pub fn locate(&self, passage: usize) -> (&Part<'a>, usize) {
        let part = &self.parts[self.parts.partition_point(|part| part.first <= passage) - 1];
        (part, passage - part.first)
    }

    /// The most that reaches each passage from those before it and from those after it, when
    /// `passes` gives the share of a score that crosses each kind of bond.
    pub fn spread(&self, scores: &[f32], passes: impl Fn(Bond) -> f32) -> [Vec<f32>; 2] {
        let (mut onward, mut backward) = (vec![0.0f32; self.len()], vec![0.0f32; self.len()]);
        for part in &self.parts {
            let bonds = part
                .range()
                .zip(&part.index().passages)
                .skip(1)
                .map(|(at, p)| (at, passes(p.bond)));
            for (at, share) in bonds.clone() {
                onward[at] = share * scores[at - 1].max(onward[at - 1]);
            }
            for (at, share) in bonds.rev() {
                backward[at - 1] = share * scores[at].max(backward[at]);
            }
        }
        [onward, backward]
    }
}
