//! Puts what was filled into a form's blanks on the line of its sentence.
//!
//! A value is drawn after the form, seldom on the same baseline, and often over the underscores.

use super::heights::Heights;
use super::rules::Rule;
use super::sheet::Glyph;

const SHORTEST: usize = 3;
const FURTHEST_LABEL: f32 = 10.0;

struct Blank {
    from: f32,
    to: f32,
    /// A glyph of the form's own line.
    label: Glyph,
    /// Else it may be the line under a table's cell.
    is_near: bool,
}

pub fn fill(glyphs: &mut Vec<Glyph>, heights: &Heights, lines: &[Rule]) {
    let mut typed_over = vec![false; glyphs.len()];
    let (mut typed, mut start) = (Vec::new(), 0);
    let alike = |a: &Glyph, b: &Glyph| a.c == b.c && a.run == b.run && b.x - a.end() < a.size;
    for same in glyphs.chunk_by(alike) {
        if let [first, .., last] = same
            && same.len() >= SHORTEST
            && matches!(first.c, '_' | '＿' | '.' | '…')
        {
            let blank = Blank { from: first.x, to: last.end(), label: *first, is_near: true };
            typed.push((start..start + same.len(), blank));
        }
        start += same.len();
    }
    for (fillers, blank) in typed {
        if blank.take_value(glyphs, heights) {
            typed_over[fillers].fill(true);
        }
    }
    for line in lines.iter().filter(|line| !line.is_border) {
        let gap = |at: usize| {
            (line.from - glyphs[at].end()).max(glyphs[at].x - line.to) / glyphs[at].size
        };
        let is_level =
            |&at: &usize| (-0.1..0.4).contains(&((line.at - glyphs[at].y) / glyphs[at].size));
        let level = heights
            .between(line.at - 0.4 * heights.em..line.at + 0.1 * heights.em)
            .filter(is_level);
        // The form was drawn first.
        let label = |ems: f32| level.clone().filter(|&at| (-0.3..ems).contains(&gap(at))).min();
        let near = label(1.2);
        if let Some(at) = near.or_else(|| label(FURTHEST_LABEL)) {
            let blank =
                Blank { from: line.from, to: line.to, label: glyphs[at], is_near: near.is_some() };
            blank.take_value(glyphs, heights);
        }
    }
    let mut typed_over = typed_over.into_iter();
    glyphs.retain(|_| typed_over.next() == Some(false));
}

impl Blank {
    /// Returns whether it holds one.
    fn take_value(&self, glyphs: &mut [Glyph], heights: &Heights) -> bool {
        let Glyph { y, size, run, .. } = self.label;
        let is_value = |&at: &usize| {
            let it = &glyphs[at];
            it.run != run
                && !matches!(it.c, '_' | '＿' | '.' | '…')
                && (0.7..1.7).contains(&(it.size / size))
                && (self.from..self.to).contains(&it.middle())
        };
        let inside = heights.between(y - 0.72 * size..y + 0.35 * size).filter(is_value);
        let Some((first, mut last)) = inside.clone().min().zip(inside.max()) else { return false };
        let follows = |a: &Glyph, b: &Glyph| a.run == b.run && (b.x - a.end()).abs() < 0.5 * a.size;
        // A value may be longer than its blank, but does not start before it.
        if glyphs[first].run != glyphs[last].run
            || first > 0
                && glyphs[first - 1].c != ' '
                && follows(&glyphs[first - 1], &glyphs[first])
        {
            return false;
        }
        while glyphs.get(last + 1).is_some_and(|next| next.c != ' ' && follows(&glyphs[last], next))
        {
            last += 1;
        }
        let rise = y - glyphs[first].y;
        let value_run = glyphs[first].run;
        if rise.abs() > 0.0 {
            let rest = glyphs[last..].windows(2).take_while(|it| follows(&it[0], &it[1])).count();
            let moved = glyphs[first..=last + rest].iter_mut();
            moved.filter(|it| it.run == value_run).for_each(|it| it.y += rise);
        }
        glyphs[first].in_blank = true;
        if !self.is_near {
            return true;
        }
        // The rest of the blank is no gap between two columns.
        let (from, to) = (self.from + 0.3 * size, self.to - 0.3 * size);
        let lead = (glyphs[first].x - from).max(0.0);
        (glyphs[first].x, glyphs[first].width) =
            (glyphs[first].x - lead, glyphs[first].width + lead);
        glyphs[last].width += (to - glyphs[last].end()).max(0.0);
        true
    }
}
