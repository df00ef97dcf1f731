//! Rewrites a fraction that is set over and under a bar as `8/365`, in its place in the sentence.

use super::heights::{Heights, extent};
use super::rules::Rule;
use super::sheet::Glyph;

/// Takes the bars out of `lines`. Returns whether it found any.
pub fn flatten(glyphs: &mut Vec<Glyph>, heights: &Heights, lines: &mut Vec<Rule>) -> bool {
    let (mut replaced, mut written) = (Vec::new(), Vec::new());
    lines.retain(|bar| {
        let Some((over, under, beside)) = parts(glyphs, heights, bar) else { return true };
        let text = format!("{}/{}", term(glyphs, &over), term(glyphs, &under));
        let width = (bar.to - bar.from) / text.chars().count() as f32;
        // A whole number before it must not gain a digit.
        let x = bar.from - 0.1 * beside.size;
        written.push(Glyph { c: ' ', x, width: 0.0, ..beside });
        let place = |(n, c)| Glyph { c, x: bar.from + n as f32 * width, width, ..beside };
        written.extend(text.chars().enumerate().map(place));
        replaced.extend(over.into_iter().chain(under));
        false
    });
    replaced.iter().for_each(|&at| glyphs[at].c = ' ');
    glyphs.extend(written);
    !replaced.is_empty()
}

/// The numerator, the denominator, and a glyph of the sentence.
fn parts(
    glyphs: &[Glyph],
    heights: &Heights,
    bar: &Rule,
) -> Option<(Vec<usize>, Vec<usize>, Glyph)> {
    if bar.is_border {
        return None;
    }
    // The bar is level with the middle of the sentence's letters, where an underline is below them.
    let gap = |glyph: &Glyph| (bar.from - glyph.end()).max(glyph.x - bar.to) / glyph.size;
    let mut level = heights.between(bar.at..bar.at + 0.5 * heights.em).map(|at| glyphs[at]);
    let beside = level.find(|it| {
        (0.12..0.48).contains(&((it.y - bar.at) / it.size)) && (-0.2..1.2).contains(&gap(it))
    })?;
    let half = |from: f32, to: f32| {
        let row = heights.between(bar.at + from * beside.size..bar.at + to * beside.size);
        let mut row: Vec<usize> =
            row.filter(|&at| (bar.from..bar.to).contains(&glyphs[at].middle())).collect();
        row.sort_by(|&a, &b| glyphs[a].x.total_cmp(&glyphs[b].x));
        let span = extent(glyphs, &row)?;
        let (left, right) = (span.start - bar.from, bar.to - span.end);
        // A line of text above or below runs on past the bar's ends.
        let runs_on = |at: Option<usize>, own: usize| {
            let next = at.and_then(|at| glyphs.get(at));
            next.is_some_and(|it| it.run == glyphs[own].run && it.c != ' ' && gap(it) < 0.3)
        };
        let (first, last) = (row[0], row[row.len() - 1]);
        let alone = !runs_on(first.checked_sub(1), first) && !runs_on(Some(last + 1), last);
        (alone && (left - right).abs() < 0.6 * beside.size).then_some((row, left + right))
    };
    let ((over, slack), (under, other_slack)) = (half(-0.75, 0.0)?, half(0.42, 1.3)?);
    // Through a struck word there would be letters on the sentence's own baseline.
    let mut on_baseline = heights.between(beside.y - 0.05..beside.y + 0.05);
    let is_clear = !on_baseline.any(|at| (bar.from..bar.to).contains(&glyphs[at].middle()));
    (is_clear && slack.min(other_slack) < 1.5 * beside.size).then_some((over, under, beside))
}

fn term(glyphs: &[Glyph], row: &[usize]) -> String {
    let words = row.chunk_by(|&a, &b| glyphs[b].x - glyphs[a].end() < 0.14 * glyphs[a].size);
    let words: Vec<String> =
        words.map(|word| word.iter().map(|&at| glyphs[at].c).collect()).collect();
    let text = words.join(" ");
    if text.contains([' ', '+', '-', '−', '×', '*', '/']) { format!("({text})") } else { text }
}
