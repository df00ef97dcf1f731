//! Tick boxes that are small pictures, as word processors print their controls.

use hayro::hayro_interpret::{ImageData, LumaData, RasterImage};
use hayro::kurbo::Rect;

const MOST_PIXELS: u32 = 160;

/// Whether the box is ticked. `None` if the picture is not of a box.
pub fn tick_box(image: &RasterImage, area: Rect) -> Option<bool> {
    let sides = 6.0..22.0;
    if !sides.contains(&area.width())
        || !sides.contains(&area.height())
        || image.width().max(image.height()) > MOST_PIXELS
    {
        return None;
    }
    let mut ticked = None;
    let judge = |colours: ImageData, alpha: Option<LumaData>| {
        let width = colours.width() as usize;
        let tones = match colours {
            ImageData::Luma(it) => it.data,
            ImageData::Rgb(it) => {
                it.data.chunks_exact(3).map(|it| it[0].min(it[1]).min(it[2])).collect()
            }
        };
        let alpha =
            alpha.map(|it| it.data).filter(|it| it.len() == tones.len()).unwrap_or_default();
        let is_ink =
            |(at, &tone): (usize, &u8)| tone < 190 && alpha.get(at).is_none_or(|&it| it > 100);
        ticked = read(&tones.iter().enumerate().map(is_ink).collect::<Vec<_>>(), width.max(1));
    };
    image.with_rgba(judge, None);
    ticked
}

fn read(ink: &[bool], width: usize) -> Option<bool> {
    let inked = || (0..ink.len()).filter(|&at| ink[at]);
    let (left, right) = (inked().map(|at| at % width).min()?, inked().map(|at| at % width).max()?);
    let (top, bottom) = (inked().next()? / width, inked().next_back()? / width);
    let share = |across: [usize; 2], down: [usize; 2]| {
        let pixels =
            (down[0]..=down[1]).flat_map(|y| (across[0]..=across[1]).map(move |x| y * width + x));
        pixels.clone().filter(|&at| ink.get(at) == Some(&true)).count() as f64
            / pixels.count() as f64
    };
    let edges = [[top; 2], [bottom; 2]].map(|row| share([left, right], row));
    let sides = [[left; 2], [right; 2]].map(|column| share(column, [top, bottom]));
    let margin = (right - left).min(bottom - top) / 4;
    let inside = share([left + margin, right - margin], [top + margin, bottom - margin]);
    // A solid square is a bullet.
    (margin >= 2
        && edges.iter().chain(&sides).all(|&it| it > 0.7)
        && share([left, right], [top, bottom]) < 0.93)
        .then_some(inside > 0.08)
}
