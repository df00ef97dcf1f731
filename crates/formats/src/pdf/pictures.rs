//! Finds the parts of a page of text that may hold more: pictures, and letters drawn as outlines.

use hayro::kurbo::Rect;

use super::canvas::Canvas;
use crate::layout::Sheet;
use crate::ocr::Likely;

/// In points. Nothing smaller holds a word.
const SMALLEST: (f64, f64) = (18.0, 6.0);
const FEWEST_OUTLINES: usize = 20;
/// With fewer characters than this above it, a picture heads the page.
const HEADING: usize = 60;
/// More on one page are read as one.
const MOST_REGIONS: usize = 12;

pub struct Region {
    pub area: Rect,
    pub likely: Likely,
    /// The same for a letterhead on every page.
    pub key: Option<(u128, [i32; 4])>,
}

pub fn regions(canvas: &Canvas, sheet: &Sheet) -> Vec<Region> {
    let page = canvas.area;
    let pictures = canvas.shapes.iter().filter_map(|it| Some((it.area, it.picture?)));
    let mut found: Vec<(Rect, Option<u128>)> = Vec::new();
    for (area, key) in pictures {
        // Programs cut a picture into strips or tiles.
        match found
            .iter_mut()
            .rev()
            .take(MOST_REGIONS)
            .find(|it| it.0.inflate(1.0, 1.0).overlaps(area))
        {
            Some(whole) => {
                *whole = (whole.0.union(area), whole.1.map(|it| it.rotate_left(1) ^ key))
            }
            None => found.push((area, Some(key))),
        }
    }
    if canvas.outlines.len() >= FEWEST_OUTLINES {
        let all = canvas.outlines.iter().copied().reduce(|a, b| a.union(b));
        found.extend(
            all.map(|area| (area.inflate(12.0, 3.0).intersect(page), Some(canvas.curves as u128))),
        );
    }
    found.retain(|(area, _)| area.width() > SMALLEST.0 && area.height() > SMALLEST.1);
    let overlap = |(n, it): (usize, &(Rect, _))| {
        found[..n].iter().any(|other| !other.0.intersect(it.0).is_zero_area())
    };
    if found.len() > MOST_REGIONS || found.iter().enumerate().any(overlap) {
        found = found.into_iter().reduce(|a, b| (a.0.union(b.0), None)).into_iter().collect();
    }
    let region = |(area, key): (Rect, Option<u128>)| {
        let above = sheet.boxes().filter(|glyph| glyph.y0 < area.y0).take(HEADING).count();
        let as_logo =
            area.width() < 0.55 * page.width() && above < HEADING && area.y0 < 0.25 * page.height()
                || area.y0 > 0.9 * page.height();
        let place = [area.x0, area.y0, area.x1, area.y1].map(|it| it as i32);
        let likely = if as_logo { Likely::Logo } else { Likely::Text };
        Region { area, likely, key: key.map(|key| (key, place)) }
    };
    found.into_iter().map(region).collect()
}
