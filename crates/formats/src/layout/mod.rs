//! From the positions of glyphs to paragraphs and table rows, whoever supplied the glyphs.
//!
//! Distances are in points, with y growing downwards. Thresholds are in ems of the text at hand.

mod bidi;
mod blanks;
mod columns;
mod folios;
mod fractions;
mod furniture;
mod heights;
mod hyphens;
mod line_numbers;
mod lines;
mod margins;
mod merged;
mod overlays;
mod page;
mod paragraphs;
mod rules;
mod sheet;
mod strikes;
mod tables;
mod ticks;

use std::collections::HashSet;

use proviso_documents::Aside;
use proviso_documents::{Block, BlockKind};
use rayon::prelude::*;

pub use self::page::Page;
pub use self::sheet::{Figure, Segment, Sheet, Tone, is_unknown, turned};

pub fn blocks(mut pages: Vec<Page>) -> Vec<Block> {
    let lines = pages.iter().flat_map(|page| &page.lines);
    let body_size = median(lines.map(|line| line.size)).unwrap_or(10.0);
    hyphens::harden(&mut pages);
    line_numbers::remove(&mut pages);
    let running = furniture::remove(&mut pages);
    // A watermark is on every page, and is given on the first.
    let mut stamped = HashSet::new();
    for page in &mut pages {
        page.stamps.retain(|it| it.contains(char::is_alphanumeric) && stamped.insert(it.clone()));
    }
    let pieces: Vec<_> = pages.into_par_iter().map(|page| page.pieces(body_size)).collect();

    let mut blocks: Vec<Block> = Vec::new();
    // The last block of the main text, and its last line if that could run on.
    let mut open = None;
    for (page, piece) in (1..).zip(pieces).flat_map(|(n, it)| it.into_iter().map(move |p| (n, p))) {
        let block = Block { page: Some(page), ..Block::new(piece.text, piece.kind) };
        if block.kind == BlockKind::Footnote {
            blocks.push(block);
            continue;
        }
        let mut at = blocks.len();
        match open.take() {
            Some((cut, last))
                if piece.opening.is_some_and(|it| paragraphs::runs_on(&last, &it)) =>
            {
                // Notes go before the paragraph that they would otherwise cut in two, or after it
                // if it began on an earlier page.
                let cut_off: &mut [Block] = &mut blocks[cut..];
                if cut_off[0].kind == BlockKind::Continuation {
                    at = cut + 1;
                } else {
                    cut_off.rotate_left(1);
                }
                blocks.insert(at, Block { kind: BlockKind::Continuation, ..block });
            }
            _ => blocks.push(block),
        }
        open = piece.closing.map(|last| (at, last));
    }
    hyphens::resolve(&mut blocks);
    blocks.extend(running.iter().map(|(aside, text)| Aside::block(*aside, text, None)));
    blocks
}

fn median(values: impl IntoIterator<Item = f32>) -> Option<f32> {
    quantile(values, 0.5)
}

fn quantile(values: impl IntoIterator<Item = f32>, share: f32) -> Option<f32> {
    let mut values: Vec<f32> = values.into_iter().collect();
    let at = (values.len().checked_sub(1)? as f32 * share).round() as usize;
    Some(*values.select_nth_unstable_by(at, f32::total_cmp).1)
}
