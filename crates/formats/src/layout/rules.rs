//! Drawn lines: the borders of tables and the blanks of forms.

use std::ops::Range;

use hayro::kurbo;

use super::lines::{Line, Word};

/// How near two lines must come to count as touching.
const TOUCH: f32 = 2.0;
/// A page with more is a drawing.
const MOST_RULES: usize = 600;

/// A line at `at` on one axis, that runs `from` and `to` on the other.
#[derive(Debug, Clone, Copy)]
pub struct Rule {
    pub at: f32,
    pub from: f32,
    pub to: f32,
    /// It runs across the page, and meets a line that runs down it.
    pub is_border: bool,
}

impl Rule {
    fn covers(&self, position: f32) -> bool {
        (self.from - TOUCH..=self.to + TOUCH).contains(&position)
    }

    pub fn meets(&self, other: &Rule) -> bool {
        self.covers(other.at) && other.covers(self.at)
    }

    pub fn across(&self) -> kurbo::Line {
        let [at, from, to] = [self.at, self.from, self.to].map(f64::from);
        kurbo::Line::new((from, at), (to, at))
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
    pub bottom: f32,
    pub sides: Range<f32>,
    /// Where each cell but the first begins.
    pub edges: Vec<f32>,
}

impl Rules {
    pub fn new(drawn: impl Iterator<Item = kurbo::Line>) -> Rules {
        let (mut across, down) = straight(drawn);
        across.retain(|rule| rule.to - rule.from > 1.5 * TOUCH);
        if across.len() + down.len() > MOST_RULES {
            return Rules::default();
        }
        let (across, underlines) = across.into_iter().partition(|rule| rule.is_border);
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
        let bottom_at = bottom.map_or(borders[0].to, |rule| rule.at);
        let height = bottom_at - top_at;
        // A cell as tall as half a page is a frame round a column of text.
        let holds = line.x0() > left - line.size && line.x1() < right + line.size && height < 400.0;
        (holds && !edges.is_empty() && top.or(bottom).is_some()).then_some(Band {
            top: top_at,
            bottom: bottom_at,
            sides: left..right,
            edges,
        })
    }

    /// The top and bottom of the cell at `x`, if it is merged with one in a row above or below.
    pub fn merged_cell(&self, band: &Band, x: f32) -> Option<Range<f32>> {
        let crossing = || self.across.iter().filter(move |rule| rule.covers(x));
        let top = crossing().rfind(|rule| rule.at < band.top + TOUCH)?.at;
        let bottom = crossing().find(|rule| rule.at > band.bottom - TOUCH)?.at;
        let is_side = |it: &Rule| it.covers(top) && it.covers(bottom);
        let is_taller = top < band.top - 2.0 * TOUCH || bottom > band.bottom + 2.0 * TOUCH;
        (is_taller && self.down.iter().any(is_side)).then_some(top..bottom)
    }

    /// Whether a line runs right across `column` somewhere within `height`. An underline is shorter.
    pub fn parts(&self, height: Range<f32>, column: &Range<f32>) -> bool {
        let from = self.underlines.partition_point(|rule| rule.at < height.start);
        let mut within = self.underlines[from..].iter().take_while(|rule| rule.at < height.end);
        within.any(|it| {
            it.covers(column.start)
                && it.covers(column.end)
                && it.to - it.from > column.end - column.start + 2.0 * TOUCH
        })
    }

    pub fn underlines(&self, word: &Word) -> bool {
        let from = self.underlines.partition_point(|rule| rule.at < word.y - 1.0);
        let mut under =
            self.underlines[from..].iter().take_while(|it| it.at < word.y + 0.6 * word.size);
        under.any(|rule| rule.covers(word.x0) && rule.covers(word.x1))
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
                let at = line.words.partition_point(|word| word.x0 < rule.from);
                line.words.insert(at, Word::on(line, "____", rule.from..rule.to));
            }
        }
    }
}

/// The lines that run across the page, top to bottom, and those that run down it, left to right.
pub fn straight(drawn: impl Iterator<Item = kurbo::Line>) -> (Vec<Rule>, Vec<Rule>) {
    let (mut across, mut down) = (Vec::new(), Vec::new());
    for line in drawn {
        let area = kurbo::Rect::from_points(line.p0, line.p1);
        let [x0, y0, x1, y1] = [area.x0, area.y0, area.x1, area.y1].map(|n| n as f32);
        // A line that a person draws is not quite level.
        if y1 - y0 < (0.06 * (x1 - x0)).clamp(1.0, 4.0) {
            across.push(Rule { at: (y0 + y1) / 2.0, from: x0, to: x1, is_border: false });
        } else if x1 - x0 < 1.0 {
            down.push(Rule { at: x0, from: y0, to: y1, is_border: false });
        }
    }
    let (mut across, mut down) = (merged(across), merged(down));
    down.retain(|rule| rule.to - rule.from > 1.5 * TOUCH);
    if down.len() <= MOST_RULES {
        for rule in &mut across {
            rule.is_border = down.iter().any(|border| border.meets(rule));
        }
    }
    (across, down)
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
    whole.retain(|rule| rule.to - rule.from > TOUCH);
    whole
}
