//! Finds glyphs by their baselines, so that no drawn line has to be tried against a whole page.

use std::ops::Range;

use super::sheet::Glyph;

pub struct Heights {
    /// The baseline and index of each printing glyph, top to bottom.
    order: Vec<(f32, usize)>,
    /// The size of the largest.
    pub em: f32,
}

impl Heights {
    pub fn new(glyphs: &[Glyph]) -> Heights {
        let printing = glyphs.iter().enumerate().filter(|(_, glyph)| glyph.c != ' ');
        let mut order: Vec<_> = printing.map(|(at, glyph)| (glyph.y, at)).collect();
        order.sort_by(|a, b| a.0.total_cmp(&b.0));
        Heights { order, em: glyphs.iter().map(|glyph| glyph.size).fold(0.0, f32::max) }
    }

    pub fn between(&self, baselines: Range<f32>) -> impl Iterator<Item = usize> + Clone + use<'_> {
        let start = self.order.partition_point(|&(y, _)| y < baselines.start);
        self.order[start..].iter().take_while(move |(y, _)| *y < baselines.end).map(|&(_, at)| at)
    }
}

/// From the left of the first to the right of the last.
pub fn extent(glyphs: &[Glyph], chosen: &[usize]) -> Option<Range<f32>> {
    let spans = chosen.iter().map(|&at| glyphs[at].x..glyphs[at].end());
    spans.reduce(|a, b| a.start.min(b.start)..a.end.max(b.end))
}
