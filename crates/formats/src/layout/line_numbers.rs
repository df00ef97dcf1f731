//! Removes the numbers that count a page's lines, as on court papers and drafts.
//!
//! Clauses and table rows are numbered down the margin too. These numbers differ in that they pay
//! no heed to the text: they fall in mid-sentence, on blank lines, or on every fifth line.

use proviso_text::{ends_statement, is_wide};

use super::lines::{Line, Word};
use super::paragraphs::dangles;
use super::{Page, median, quantile};

#[derive(Clone, Copy, PartialEq)]
enum Side {
    Left,
    Right,
}

/// Numbers that count up evenly, one under another, each the outermost word of its line.
struct Column {
    side: Side,
    x: f32,
    step: u32,
    lines: Vec<usize>,
}

pub fn remove(pages: &mut [Page]) {
    for side in [Side::Left, Side::Right] {
        let columns: Vec<Option<Column>> = pages.iter().map(|page| column(page, side)).collect();
        let found = pages.iter().zip(&columns).filter_map(|(page, it)| Some((page, it.as_ref()?)));
        // A short page shows too little by itself, but has its numbers where the others do.
        let Some(x) = median(found.filter(|(page, it)| it.counts_lines(page)).map(|(_, it)| it.x))
        else {
            continue;
        };
        for (page, column) in pages.iter_mut().zip(columns) {
            let is_alike = |it: &Column| (it.x - x).abs() < 6.0 && !it.opens_paragraphs(page);
            let Some(column) = column.filter(|it| is_alike(it) || it.counts_lines(page)) else {
                continue;
            };
            for at in column.lines {
                let words = &mut page.lines[at].words;
                words.remove(if side == Side::Left { 0 } else { words.len() - 1 });
            }
            page.lines.retain(|line| !line.words.is_empty());
            page.lines.iter_mut().for_each(Line::settle);
        }
    }
}

/// The line's outermost word if it is a number set apart, and the other words.
fn split(line: &Line, side: Side) -> Option<(u32, &Word, &[Word])> {
    let (word, rest) =
        if side == Side::Left { line.words.split_first() } else { line.words.split_last() }?;
    let value = word.text.parse().ok().filter(|_| word.text.len() <= 4)?;
    let next = if side == Side::Left { rest.first() } else { rest.last() };
    let apart = next.is_none_or(|it| (it.x0 - word.x1).max(word.x0 - it.x1) > 0.6 * word.size);
    apart.then_some((value, word, rest))
}

fn column(page: &Page, side: Side) -> Option<Column> {
    let numbered =
        page.lines.iter().enumerate().filter_map(|(at, line)| Some((at, split(line, side)?)));
    let mut numbers: Vec<(usize, u32, &Word)> =
        numbered.map(|(at, (value, word, _))| (at, value, word)).collect();
    let x = median(numbers.iter().map(|(.., word)| word.x1))?;
    numbers.retain(|(at, _, word)| {
        (word.x1 - x).abs() < 1.3 * word.size && page.rules.band(&page.lines[*at]).is_none()
    });
    let step = median(numbers.windows(2).map(|it| it[1].1 as f32 - it[0].1 as f32))
        .map_or(if numbers.first()?.1 == 5 { 5 } else { 1 }, |it| it as u32);
    let longest = numbers
        .chunk_by(|a, b| b.1 == a.1.saturating_add(step) || a.1 == 1 && b.1 == step)
        .max_by_key(|it| it.len())?;
    let lines = longest.iter().map(|it| it.0).collect();
    [1, 5, 10].contains(&step).then_some(Column { side, x, step, lines })
}

impl Column {
    /// The lines that it counts.
    fn reach(&self) -> std::ops::RangeInclusive<usize> {
        self.lines[0].saturating_sub(if self.step > 1 { 2 } else { 0 })
            ..=self.lines[self.lines.len() - 1]
    }

    fn words<'a>(&self, page: &'a Page, at: usize) -> &'a [Word] {
        let line = &page.lines[at];
        let numbered = self.lines.binary_search(&at).is_ok();
        split(line, self.side).filter(|_| numbered).map_or(&line.words, |it| it.2)
    }

    /// How many lines go on with the sentence above: those with a number, and those without.
    fn continuations(&self, page: &Page) -> (usize, usize) {
        let lines: Vec<(usize, &[Word])> = self
            .reach()
            .map(|at| (at, self.words(page, at)))
            .filter(|it| !it.1.is_empty())
            .collect();
        let right =
            quantile(lines.iter().map(|(_, words)| words[words.len() - 1].x1), 0.9).unwrap_or(0.0);
        let continues = |above: &[Word], next: &Word| {
            let (start, end) = (above[0].x0, &above[above.len() - 1]);
            let width = end.x1 - start;
            width > 18.0 * end.size
                && above.windows(2).all(|it| it[1].x0 - it[0].x1 < 1.5 * end.size)
                && !ends_statement(&end.text)
                && ((next.text.starts_with(char::is_lowercase) || dangles(&end.text))
                    && right - end.x1 < 0.3 * width
                    || next.text.starts_with(is_wide) && right - end.x1 < 1.5 * end.size)
        };
        let continued = lines.windows(2).filter(|it| continues(it[0].1, &it[1].1[0]));
        let (with, without): (Vec<_>, Vec<_>) =
            continued.partition(|it| self.lines.binary_search(&it[1].0).is_ok());
        (with.len(), without.len())
    }

    fn opens_paragraphs(&self, page: &Page) -> bool {
        self.step == 1 && matches!(self.continuations(page), (0, 1..))
    }

    fn counts_lines(&self, page: &Page) -> bool {
        let count = self.lines.len();
        let in_margin =
            self.reach().flat_map(|at| self.words(page, at)).all(|word| match self.side {
                Side::Left => word.x0 > self.x - 0.5 * word.size,
                Side::Right => word.x1 < self.x - 0.5 * word.size,
            });
        if !in_margin {
            return false;
        }
        let (with, without) = self.continuations(page);
        if self.step > 1 {
            let step = self.step as usize;
            // Blank lines may be counted too.
            let is_spaced = |it: &[usize]| (step * 3 / 5..=step).contains(&(it[1] - it[0]));
            let value = |at: usize| split(&page.lines[at], self.side).map_or(1, |it| it.0);
            return value(self.lines[count - 1]).is_multiple_of(self.step)
                && self.lines[usize::from(value(self.lines[0]) == 1)..].windows(2).all(is_spaced)
                && (with > 0 && (count > 1 || self.side == Side::Left) || count > 3);
        }
        let is_blank = |at: &usize| self.words(page, *at).is_empty();
        let blank = self.lines.iter().filter(|at| is_blank(at)).count();
        // A short list may end in items that are left blank, but has none between its others.
        let gaps = self.lines.windows(2).filter(|it| is_blank(&it[0]) && !is_blank(&it[1])).count();
        count >= 3 && with > without
            || (count >= 15 && blank >= 3 || gaps >= 2) && self.is_even(page)
    }

    fn is_even(&self, page: &Page) -> bool {
        let heights: Vec<f32> = self
            .lines
            .iter()
            .filter_map(|&at| Some(split(&page.lines[at], self.side)?.1.y))
            .collect();
        heights.windows(3).all(|it| (it[2] - 2.0 * it[1] + it[0]).abs() < 1.5)
    }
}
