//! Drawn lines: the borders of tables, the blanks of forms, and the strokes of a redline.

use hayro::kurbo;

use super::lines::{Line, Word};
use super::sheet::Glyph;
use crate::read::blocks::{STRUCK_END, STRUCK_START};

/// How near two lines must come to count as touching.
const TOUCH: f32 = 2.0;
/// A page with more is a drawing.
const MOST_RULES: usize = 600;

/// A line at `at` on one axis, that runs `from` and `to` on the other.
#[derive(Debug, Clone, Copy)]
struct Rule {
    at: f32,
    from: f32,
    to: f32,
}

impl Rule {
    fn covers(&self, position: f32) -> bool {
        (self.from - TOUCH..=self.to + TOUCH).contains(&position)
    }

    fn meets(&self, other: &Rule) -> bool {
        self.covers(other.at) && other.covers(self.at)
    }
}

#[derive(Default)]
pub struct Rules {
    /// Across the page and meeting a border that runs down it; top to bottom.
    across: Vec<Rule>,
    /// Left to right.
    down: Vec<Rule>,
    underlines: Vec<Rule>,
}

/// One row of a table with borders.
pub struct Band {
    pub top: f32,
    /// Where each cell but the first begins.
    pub edges: Vec<f32>,
}

impl Rules {
    pub fn new(drawn: impl Iterator<Item = kurbo::Line>) -> Rules {
        let (mut across, mut down) = (Vec::new(), Vec::new());
        for line in drawn {
            let area = kurbo::Rect::from_points(line.p0, line.p1);
            let [x0, y0, x1, y1] = [area.x0, area.y0, area.x1, area.y1].map(|n| n as f32);
            if y1 - y0 < 1.0 {
                across.push(Rule { at: y0, from: x0, to: x1 });
            } else if x1 - x0 < 1.0 {
                down.push(Rule { at: x0, from: y0, to: y1 });
            }
        }
        let (across, down) = (merged(across), merged(down));
        if across.len() + down.len() > MOST_RULES {
            return Rules::default();
        }
        let (across, underlines) =
            across.into_iter().partition(|rule| down.iter().any(|border| border.meets(rule)));
        Rules { across, down, underlines }
    }

    /// The bordered row that holds all of `line`, if it has more than one cell.
    pub fn band(&self, line: &Line) -> Option<Band> {
        let y = line.y - 0.3 * line.size;
        let borders: Vec<_> = self.down.iter().filter(|it| it.from < y && y < it.to).collect();
        let bounds = |rule: &&Rule| borders.iter().any(|border| border.meets(rule));
        let (above, below) = self.across.split_at(self.across.partition_point(|rule| rule.at < y));
        let (top, bottom) = (above.iter().rfind(bounds), below.iter().find(bounds));
        let ends = || top.iter().chain(&bottom).flat_map(|rule| [rule.from, rule.to]);
        let extent = || ends().chain(borders.iter().map(|border| border.at));
        let (left, right) = (extent().reduce(f32::min)?, extent().reduce(f32::max)?);
        let inner = |x: &f32| (left + 3.0 * TOUCH..right - 3.0 * TOUCH).contains(x);
        let mut edges: Vec<f32> = borders.iter().map(|border| border.at).filter(inner).collect();
        edges.dedup_by(|b, a| *b - *a < 3.0 * TOUCH);
        let top_at = top.map_or(borders[0].from, |rule| rule.at);
        let height = bottom.map_or(borders[0].to, |rule| rule.at) - top_at;
        // A cell as tall as half a page is a frame round a column of text.
        let holds = line.x0() > left - line.size && line.x1() < right + line.size && height < 400.0;
        (holds && !edges.is_empty() && top.or(bottom).is_some())
            .then_some(Band { top: top_at, edges })
    }

    /// Marks the text that has a line through it, as the other formats do.
    pub fn mark_struck(&self, glyphs: Vec<Glyph>) -> Vec<Glyph> {
        let mut struck = vec![false; glyphs.len()];
        for rule in &self.underlines {
            let strikes = |glyph: &Glyph| {
                (0.17..0.45).contains(&((glyph.y - rule.at) / glyph.size))
                    && (rule.from..rule.to).contains(&(glyph.x + glyph.width / 2.0))
            };
            let hit: Vec<usize> = (0..glyphs.len()).filter(|&at| strikes(&glyphs[at])).collect();
            // A line that only happens to cross some text runs on past it.
            let covered: f32 = hit.iter().map(|&at| glyphs[at].width).sum();
            if covered > 0.6 * (rule.to - rule.from) {
                hit.into_iter().for_each(|at| struck[at] = glyphs[at].c != ' ');
            }
        }
        if !struck.contains(&true) {
            return glyphs;
        }
        let mark = |text: &'static str, at: Glyph| {
            // An ordinary space of no width would be dropped.
            text.chars().map(move |c| Glyph {
                c: if c == ' ' { '\u{a0}' } else { c },
                width: 0.0,
                ..at
            })
        };
        let mut marked = Vec::with_capacity(glyphs.len());
        // Where the struck text so far ends.
        let mut open: Option<(usize, Glyph)> = None;
        let close = |marked: &mut Vec<Glyph>, (end, last): (usize, Glyph)| {
            marked.splice(end..end, mark(STRUCK_END, Glyph { x: last.x + last.width, ..last }));
        };
        for (glyph, struck) in glyphs.into_iter().zip(struck) {
            if struck && open.is_none() {
                marked.extend(mark(STRUCK_START, glyph));
            } else if let Some(open) = open.take_if(|_| !struck && glyph.c != ' ') {
                close(&mut marked, open);
            }
            marked.push(glyph);
            open = if struck { Some((marked.len(), glyph)) } else { open };
        }
        open.into_iter().for_each(|open| close(&mut marked, open));
        marked
    }

    /// Shows an underline with nothing on it as `____`, so that an unfilled term reads as unfilled.
    pub fn fill_in_blanks(&self, line: &mut Line) {
        let (y, size) = (line.y, line.size);
        for rule in &self.underlines {
            let is_clear = |word: &Word| word.x1.min(rule.to) - word.x0.max(rule.from) < 0.3 * size;
            let is_beside = |word: &Word| (rule.from - word.x1).max(word.x0 - rule.to) < size;
            if (-0.1 * size..0.3 * size).contains(&(rule.at - y))
                && rule.to - rule.from > 0.9 * size
                && line.words.iter().all(is_clear)
                && line.words.iter().any(is_beside)
            {
                let (x0, x1) = (rule.from, rule.to);
                let at = line.words.partition_point(|word| word.x0 < x0);
                line.words.insert(at, Word { text: "____".into(), x0, x1, y, size, spaced: false });
            }
        }
    }
}

/// Borders are drawn a cell at a time.
fn merged(mut rules: Vec<Rule>) -> Vec<Rule> {
    rules.sort_by(|a, b| a.at.total_cmp(&b.at));
    let mut whole: Vec<Rule> = Vec::new();
    for level in rules.chunk_by_mut(|a, b| b.at - a.at < 0.8) {
        level.sort_by(|a, b| a.from.total_cmp(&b.from));
        let start = whole.len();
        for rule in level {
            match whole[start..].last_mut() {
                Some(last) if last.covers(rule.from) => last.to = last.to.max(rule.to),
                _ => whole.push(*rule),
            }
        }
    }
    whole.retain(|rule| rule.to - rule.from > 1.5 * TOUCH);
    whole
}
