//! From the positions of glyphs to paragraphs and table rows, whoever supplied the glyphs.
//!
//! Distances are in points, with y growing downwards. Thresholds are in ems of the text at hand.

mod columns;
mod folios;
mod furniture;
mod hyphens;
mod lines;
mod paragraphs;
mod rules;
mod sheet;
mod tables;

use rayon::prelude::*;

use self::lines::Line;
use self::paragraphs::Piece;
use self::rules::Rules;
pub use self::sheet::{Sheet, turned};
use crate::{Block, BlockKind};

/// A page's lines, with the page turned so that most of its text is upright.
#[derive(Default)]
pub struct Page {
    lines: Vec<Line>,
    /// Text that runs in another direction, such as a note up the margin.
    asides: Vec<Line>,
    rules: Rules,
    area: hayro::kurbo::Rect,
}

impl Page {
    pub fn new(sheet: &Sheet) -> Page {
        let upright = sheet.main_turn();
        let rules = Rules::new(sheet.rules(upright));
        let glyphs = rules.mark_struck(sheet.glyphs(upright).copied().collect());
        let mut lines = lines::gather(lines::words(glyphs.iter()));
        // Typewriters underline with a line of dashes.
        lines.retain(|line| {
            !line
                .words
                .iter()
                .all(|word| word.text.len() > 2 && word.text.bytes().all(|b| b == b'-'))
        });
        lines.iter_mut().for_each(|line| rules.fill_in_blanks(line));
        let lines_at = |turn| lines::gather(lines::words(sheet.glyphs(turn)));
        let asides = (0..4).filter(|&turn| turn != upright).flat_map(lines_at).collect();
        Page { lines, asides, rules, area: turned(upright).transform_rect_bbox(sheet.area) }
    }

    fn pieces(self, body_size: f32) -> Vec<Piece> {
        let flows = columns::flows(self.lines, &self.rules);
        let mut pieces: Vec<Piece> = flows
            .iter()
            .flat_map(|flow| paragraphs::pieces(flow, &self.rules, self.area, body_size))
            .collect();
        pieces.extend(self.asides.iter().map(|line| Piece::new(line.text(), BlockKind::Footnote)));
        pieces
    }
}

pub fn blocks(mut pages: Vec<Page>) -> Vec<Block> {
    let lines = pages.iter().flat_map(|page| &page.lines);
    let body_size = median(lines.map(|line| line.size)).unwrap_or(10.0);
    furniture::remove(&mut pages);
    let pieces: Vec<_> = pages.into_par_iter().map(|page| page.pieces(body_size)).collect();

    let mut blocks: Vec<Block> = Vec::new();
    // The last block of the main text, and its last line if that could run on.
    let mut open = None;
    for (page, piece) in (1..).zip(pieces).flat_map(|(n, it)| it.into_iter().map(move |p| (n, p))) {
        let mut kind = piece.kind;
        if kind != BlockKind::Footnote {
            if let Some((at, last)) = open.take()
                && piece.opening.is_some_and(|first| paragraphs::runs_on(&last, &first))
            {
                // Footnotes go before the paragraph that they would otherwise cut in two.
                let cut: &mut [Block] = &mut blocks[at..];
                if cut[0].kind != BlockKind::Continuation {
                    cut.rotate_left(1);
                }
                kind = BlockKind::Continuation;
            }
            open = piece.closing.map(|last| (blocks.len(), last));
        }
        blocks.push(Block { text: piece.text, page: Some(page), kind });
    }
    hyphens::resolve(&mut blocks);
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
