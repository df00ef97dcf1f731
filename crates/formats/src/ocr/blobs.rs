//! Patches of ink, and the rows that letters make. They tell a picture of text from a logo before
//! OCR, and show what OCR passed over.

use std::ops::Range;

use hayro::kurbo::Rect;
use image::GrayImage;

/// The heights of letters, in pixels.
const LETTERS: Range<f64> = 9.0..160.0;
/// On a cleaned picture, anything darker is ink.
pub const INK: u8 = 150;

/// Ink from `from` up to `to` on row `y`.
#[derive(Clone, Copy)]
pub struct Run {
    pub y: u32,
    pub from: u32,
    pub to: u32,
}

pub struct Blob {
    pub area: Rect,
    /// Top to bottom, then left to right.
    pub runs: Vec<Run>,
}

/// Of the pixels darker than `ink`. Two belong together if they share a side.
pub fn find(picture: &GrayImage, ink: u8) -> Vec<Blob> {
    let (mut runs, mut parents): (Vec<Run>, Vec<usize>) = Default::default();
    let mut above = 0..0;
    for (y, row) in (0..).zip(picture.chunks_exact(picture.width().max(1) as usize)) {
        let (start, mut x) = (runs.len(), 0);
        while let Some(from) = row[x..].iter().position(|&it| it < ink).map(|at| x + at) {
            x = row[from..].iter().position(|&it| it >= ink).map_or(row.len(), |at| from + at);
            let (run, own) = (Run { y, from: from as u32, to: x as u32 }, runs.len());
            parents.push(own);
            above.start += runs[above.clone()].partition_point(|it| it.to <= run.from);
            for other in above.clone().take_while(|&at| runs[at].from < run.to) {
                let (a, b) = (root(&mut parents, other), root(&mut parents, own));
                parents[a.max(b)] = a.min(b);
            }
            runs.push(run);
        }
        above = start..runs.len();
    }
    let (mut blobs, mut blob_of): (Vec<Blob>, _) = (Vec::new(), vec![0; runs.len()]);
    for (at, run) in runs.into_iter().enumerate() {
        let area = Rect::new(run.from.into(), run.y.into(), run.to.into(), (run.y + 1).into());
        let first = root(&mut parents, at);
        if first == at {
            blob_of[at] = blobs.len();
            blobs.push(Blob { area, runs: Vec::new() });
        }
        let blob = &mut blobs[blob_of[first]];
        blob.area = blob.area.union(area);
        blob.runs.push(run);
    }
    blobs
}

fn root(parents: &mut [usize], mut at: usize) -> usize {
    while parents[at] != at {
        parents[at] = parents[parents[at]];
        at = parents[at];
    }
    at
}

/// Marks the size of letters that stand side by side, left to right.
pub struct Row {
    pub area: Rect,
    pub marks: Vec<Rect>,
}

pub fn rows(picture: &GrayImage) -> Vec<Row> {
    let is_letter = |it: &Rect| LETTERS.contains(&it.height()) && it.width() < 5.0 * it.height();
    let mut marks: Vec<Rect> =
        find(picture, INK).into_iter().map(|it| it.area).filter(is_letter).collect();
    marks.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    let (mut open, mut rows): (Vec<Row>, Vec<Row>) = Default::default();
    for mark in marks {
        rows.extend(open.extract_if(.., |row| mark.x0 - row.area.x1 > LETTERS.end));
        let follows = |last: &Rect| {
            let (short, tall) =
                (last.height().min(mark.height()), last.height().max(mark.height()));
            tall < 2.5 * short
                && last.y1.min(mark.y1) - last.y0.max(mark.y0) > 0.5 * short
                && mark.x0 - last.x1 < 1.5 * tall
        };
        // A Chinese character is several marks, one over another.
        match open.iter_mut().find(|row| row.marks.iter().rev().take(3).any(follows)) {
            Some(row) => {
                row.area = row.area.union(mark);
                row.marks.push(mark);
            }
            None => open.push(Row { area: mark, marks: vec![mark] }),
        }
    }
    rows.append(&mut open);
    rows.retain(|row| row.marks.len() >= 3 && is_on_paper(picture, row));
    rows
}

/// Print is ink on clean paper, where a photograph has every tone between.
fn is_on_paper(picture: &GrayImage, row: &Row) -> bool {
    let (mut paper, mut all) = (0, 0);
    for around in row.marks.iter().map(|mark| mark.inflate(3.0, 6.0)) {
        for y in (around.y0 as u32..picture.height().min(around.y1 as u32)).step_by(2) {
            for x in (around.x0 as u32..picture.width().min(around.x1 as u32)).step_by(2) {
                paper += usize::from(picture.get_pixel(x, y)[0] > 215);
                all += 1;
            }
        }
    }
    paper * 20 > all * 9
}
