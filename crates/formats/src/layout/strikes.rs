//! Finds the text that is struck through, by a drawn line or by an annotation.

use hayro::kurbo::{Line, Point, Rect};

use super::heights::{Heights, extent};
use super::rules::Rule;
use super::sheet::Glyph;

/// Where a line crosses the letters, in ems above the baseline. An underline lies lower.
const THROUGH: std::ops::Range<f32> = 0.16..0.52;
/// A cross narrower than this is a tick, or part of a drawing.
const NARROWEST_CROSS: f64 = 120.0;

pub fn by_lines(glyphs: &mut [Glyph], heights: &Heights, lines: &[Rule]) {
    for line in lines {
        let crosses = |&at: &usize| {
            let glyph = &glyphs[at];
            THROUGH.contains(&((glyph.y - line.at) / glyph.size))
                && (line.from..line.to).contains(&glyph.middle())
        };
        let near = heights.between(line.at..line.at + THROUGH.end * heights.em);
        let hit: Vec<usize> = near.filter(crosses).collect();
        let Some(words) = extent(glyphs, &hit) else { continue };
        // A line that only happens to cross some text runs on past it at both ends.
        let (share, em) = ((words.end - words.start) / (line.to - line.from), glyphs[hit[0]].size);
        if share > 0.6 || share > 0.25 && words.start - line.from < em && !line.is_border {
            hit.into_iter().for_each(|at| glyphs[at].struck = true);
        }
    }
}

pub fn within(glyphs: &mut [Glyph], heights: &Heights, area: Rect) {
    for at in heights.between(area.y0 as f32..area.y1 as f32 + heights.em) {
        let glyph = &mut glyphs[at];
        let centre = Point::new(glyph.middle().into(), (glyph.y - 0.33 * glyph.size).into());
        glyph.struck |= area.contains(centre);
    }
}

/// The areas under a large X, which is how a whole clause is crossed out.
pub fn crosses(lines: &[Line]) -> Vec<Rect> {
    let area = |line: &Line| Rect::from_points(line.p0, line.p1);
    let long =
        lines.iter().filter(|it| area(it).width() > NARROWEST_CROSS && area(it).height() > 8.0);
    let (falling, rising): (Vec<&Line>, Vec<&Line>) =
        long.take(16).partition(|line| (line.p1.x > line.p0.x) == (line.p1.y > line.p0.y));
    let pairs = falling.iter().flat_map(|a| rising.iter().map(|b| (area(a), area(b))));
    let alike = pairs.filter(|(a, b)| a.intersect(*b).area() > 0.7 * a.union(*b).area());
    alike.map(|(a, b)| a.union(b)).collect()
}
