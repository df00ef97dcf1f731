//! Turns tick boxes that are drawn as shapes into ☐ and ☒.

use hayro::kurbo::{Point, Rect};

use super::heights::Heights;
use super::rules::Rule;
use super::sheet::{Figure, Glyph};

const SIDES: std::ops::Range<f64> = 5.5..20.0;
/// A page with more small shapes is a drawing, or text in outlines.
const MOST_FIGURES: usize = 1500;
const EMPTY_BOXES: [char; 7] = ['☐', '□', '❏', '❐', '❑', '❒', '◻'];
const TICKS: [char; 12] = ['X', 'x', '×', '✓', '✔', '✕', '✖', '✗', '✘', '√', '●', '■'];

/// `across` and `down` are the lines that can be seen. Returns the boxes, whose sides are no rules.
pub fn read(
    glyphs: &mut Vec<Glyph>,
    heights: &Heights,
    figures: &[Figure],
    (across, down): (&[Rule], &[Rule]),
) -> Vec<Rect> {
    let figures = if figures.len() > MOST_FIGURES { &[] } else { figures };
    let typed: Vec<usize> =
        (0..glyphs.len()).filter(|&at| EMPTY_BOXES.contains(&glyphs[at].c)).collect();
    for at in typed {
        let (area, own) = (area_of(&glyphs[at]), glyphs[at].run);
        let tick = inside(glyphs, heights, area)
            .find(|&it| TICKS.contains(&glyphs[it].c) && (glyphs[it].run != own || it == at + 1));
        if tick.is_some() || figures.iter().any(|it| it.fullness < 0.74 && is_tick(it, area)) {
            glyphs[at].c = '☒';
        }
        tick.into_iter().for_each(|at| glyphs[at].c = ' ');
    }

    let mut boxes: Vec<Rect> = Vec::new();
    let shaped = figures.iter().filter(|it| is_frame(it, figures)).map(|it| it.area);
    for area in of_lines(across, down).into_iter().chain(shaped) {
        if boxes.iter().any(|other| other.contains(area.center())) {
            continue;
        }
        let held: Vec<usize> = inside(glyphs, heights, area).collect();
        // A number in a ring, a letter in a comb, or a form field's own box.
        if held.iter().any(|&at| !TICKS.contains(&glyphs[at].c)) {
            continue;
        }
        let Some(label) = label(glyphs, heights, area) else { continue };
        let is_solid = |it: &Figure| it.filled && !it.light && is_same(it.area, area);
        let same = figures.iter().filter(|it| it.filled && is_same(it.area, area));
        let ticked = !held.is_empty()
            || figures.iter().any(|figure| is_tick(figure, area))
            || same.clone().count() == 1 && same.clone().all(is_solid);
        held.into_iter().for_each(|at| glyphs[at].c = ' ');
        let (x, width) = (area.x0 as f32 + 1.0, area.width() as f32 - 2.0);
        let c = if ticked { '☒' } else { '☐' };
        glyphs.push(Glyph { c, x, width, run: u32::MAX - boxes.len() as u32, ..label });
        boxes.push(area);
    }
    boxes
}

fn is_square(area: Rect) -> bool {
    SIDES.contains(&area.width()) && (0.75..1.33).contains(&(area.height() / area.width()))
}

fn is_same(a: Rect, b: Rect) -> bool {
    a.intersect(b).area() > 0.5 * a.area().max(b.area())
}

/// A filled shape alone is a bullet. It is a box if it is hollowed out, or bears a light tick.
fn is_frame(figure: &Figure, all: &[Figure]) -> bool {
    let hollows = |other: &Figure| {
        other.filled
            && other.fullness > 0.9
            && other.area.width() < figure.area.width() - 0.2
            && is_same(other.area, figure.area)
    };
    is_square(figure.area)
        && !figure.light
        && match figure.filled {
            false => figure.fullness > 0.74,
            true if figure.fullness < 0.9 => false,
            true => all.iter().any(|it| hollows(it) || it.light && is_tick(it, figure.area)),
        }
}

fn is_tick(figure: &Figure, frame: Rect) -> bool {
    let is_the_frame = figure.fullness > 0.74 && is_same(figure.area, frame);
    frame.contains(figure.area.center())
        && figure.area.size().min_side() > 0.2 * frame.width()
        && !is_the_frame
        && !(figure.light && figure.fullness > 0.74)
}

/// Boxes whose four sides are drawn one by one.
fn of_lines(across: &[Rule], down: &[Rule]) -> Vec<Rect> {
    let short = |rules: &[Rule]| -> Vec<Rule> {
        let short = rules.iter().filter(|it| SIDES.contains(&f64::from(it.to - it.from)));
        short.take(MOST_FIGURES).copied().collect()
    };
    let across = short(across);
    let mut boxes = Vec::new();
    for (n, top) in across.iter().enumerate() {
        for bottom in across[n + 1..].iter().take_while(|it| f64::from(it.at - top.at) < SIDES.end)
        {
            let area = Rect::new(top.from.into(), top.at.into(), top.to.into(), bottom.at.into());
            let has_side = |x: f32| {
                down.iter().any(|it| (it.at - x).abs() < 1.5 && it.meets(top) && it.meets(bottom))
            };
            if is_square(area)
                && (bottom.from - top.from).abs() < 1.5
                && has_side(top.from)
                && has_side(top.to)
            {
                boxes.push(area);
                break;
            }
        }
    }
    boxes
}

fn area_of(glyph: &Glyph) -> Rect {
    let [x, y, end, size] = [glyph.x, glyph.y, glyph.end(), glyph.size].map(f64::from);
    Rect::new(x, y - 0.8 * size, end, y + 0.1 * size)
}

fn inside(glyphs: &[Glyph], heights: &Heights, area: Rect) -> impl Iterator<Item = usize> {
    heights.between(area.y0 as f32..area.y1 as f32 + heights.em).filter(move |&at| {
        let it = &glyphs[at];
        it.c != ' ' && area.contains(Point::new(it.middle().into(), (it.y - 0.33 * it.size).into()))
    })
}

/// The nearest glyph on the box's line.
fn label(glyphs: &[Glyph], heights: &Heights, area: Rect) -> Option<Glyph> {
    let level = heights.between(area.center().y as f32..area.y1 as f32 + 4.0).map(|at| glyphs[at]);
    let distance = |it: &Glyph| (f64::from(it.middle()) - area.center().x).abs();
    let outside = level.filter(|it| distance(it) > area.width() / 2.0);
    outside
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
        .map(|it| Glyph { struck: false, ..it })
}
