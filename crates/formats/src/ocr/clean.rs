//! Makes a picture black on white. Tesseract cuts ink from paper at one level of grey for the whole
//! page, so it loses what lies in a shadow, on a shaded row or under a seal.

use hayro::kurbo::Rect;
use image::{GrayImage, Luma, RgbImage, imageops};

use super::blobs::{self, INK, Run};

/// The paper's tone is measured in squares of this many pixels,
const CELL: usize = 4;
/// and is the lightest within this many of them, which is further than any stroke is wide.
const REACH: usize = 4;
/// The least width and height of a seal, in pixels.
const SMALLEST_SEAL: f64 = 100.0;

pub struct Cleaned {
    pub text: GrayImage,
    /// The coloured ink of each seal or stamp, which `text` is without.
    pub seals: Vec<GrayImage>,
}

pub fn clean(picture: &RgbImage) -> Cleaned {
    let plane = |tone: fn(&[u8]) -> u8| {
        let tones = picture.chunks_exact(3).map(tone).collect();
        GrayImage::from_raw(picture.width(), picture.height(), tones).unwrap_or_default()
    };
    let mut grey = plane(|it| {
        ((77 * u32::from(it[0]) + 150 * u32::from(it[1]) + 29 * u32::from(it[2])) >> 8) as u8
    });
    if is_screened(&grey) {
        grey = imageops::fast_blur(&grey, 1.8);
    }
    invert_dark_bands(&mut grey);
    let mut text = flattened(grey);
    let is_vivid = |it: &&[u8]| it[0].abs_diff(it[1]).max(it[1].abs_diff(it[2])) > 60;
    let seals = match picture.chunks_exact(3).step_by(7).filter(is_vivid).nth(100) {
        // In its own channel a seal's ink is as light as the paper, and black ink is not.
        Some(_) => lift_seals(&mut text, &flattened(plane(|it| it[0].max(it[1]).max(it[2])))),
        None => Vec::new(),
    };
    // Hairlines are darkened so that they survive, and the paper's grain is wiped out.
    let curve: [u8; 256] = std::array::from_fn(|tone| (tone * tone / 208).min(255) as u8);
    text.iter_mut().for_each(|tone| *tone = curve[usize::from(*tone)]);
    Cleaned { text, seals }
}

/// Whether shading was turned into dots, as a fax or a black-and-white scan does.
fn is_screened(grey: &GrayImage) -> bool {
    let columns = grey.width() as usize / 32 + 1;
    let mut dots = vec![0_u32; columns * (grey.height() as usize / 32 + 1)];
    for dot in
        blobs::find(grey, 128).iter().map(|it| it.area).filter(|it| it.size().max_side() <= 4.0)
    {
        dots[dot.y0 as usize / 32 * columns + dot.x0 as usize / 32] += 1;
    }
    dots.iter().filter(|&&count| count >= 16).count() >= 20
}

/// Light letters on a dark band, as in a table's heading, become dark on light.
fn invert_dark_bands(grey: &mut GrayImage) {
    let large = |area: Rect| area.width() > 100.0 && area.height() > 24.0;
    for blob in blobs::find(grey, 128).iter().filter(|blob| large(blob.area)) {
        let rows: Vec<&[Run]> = blob.runs.chunk_by(|a, b| a.y == b.y).collect();
        let span = |row: &[Run]| row[0].from..row[row.len() - 1].to;
        let darkness = |row: &[Run]| {
            f64::from(row.iter().map(|run| run.to - run.from).sum::<u32>()) / span(row).len() as f64
        };
        let is_dark = |row: &[Run]| {
            darkness(row) > 0.4 && row.windows(2).all(|it| it[1].from - it[0].to < 120)
        };
        for band in rows.split(|row| !is_dark(row)).filter(|band| band.len() >= 24) {
            let pixels = || band.iter().flat_map(|row| span(row).map(|x| (x, row[0].y)));
            let lettered = band.iter().filter(|row| row.len() >= 5).count();
            // Heavy type is dark too, but its letters are neither wide nor joined along the top.
            let is_band =
                darkness(band[1]) > 0.85 && span(band[band.len() / 2]).len() > 2 * band.len();
            if lettered >= 10
                && is_band
                && pixels().filter(|&(x, y)| grey.get_pixel(x, y)[0] > 200).count() * 100
                    > pixels().count()
            {
                pixels().for_each(|(x, y)| grey.get_pixel_mut(x, y)[0] ^= 0xff);
            }
        }
    }
}

/// With each pixel measured against the paper round it.
fn flattened(mut picture: GrayImage) -> GrayImage {
    let width = picture.width().max(1) as usize;
    let (columns, rows) = (width.div_ceil(CELL), (picture.height() as usize).div_ceil(CELL));
    let mut paper = vec![0_u8; columns * rows];
    for (y, row) in picture.chunks_exact(width).enumerate() {
        for (cell, pixels) in paper[y / CELL * columns..].iter_mut().zip(row.chunks(CELL)) {
            *cell = pixels.iter().fold(*cell, |a, &b| a.max(b));
        }
    }
    // Spreading the light wipes out letters, and spreading the dark again restores the edges of
    // shadows: a cell further, so that none is left as a line.
    let paper = spread(&spread(&paper, columns, REACH, u8::max), columns, REACH + 1, u8::min);
    for (y, row) in picture.chunks_exact_mut(width).enumerate() {
        for (&paper, pixels) in paper[y / CELL * columns..].iter().zip(row.chunks_mut(CELL)) {
            // In the deepest shadow, noise must not be raised into ink.
            let scale = 255 * 256 / u32::from(paper.max(60));
            for pixel in pixels.iter_mut().filter(|_| paper < 255) {
                *pixel =
                    255 - ((u32::from(paper.saturating_sub(*pixel)) * scale) >> 8).min(255) as u8;
            }
        }
    }
    picture
}

/// Each cell becomes the `pick` of those within `reach` of it.
fn spread(cells: &[u8], columns: usize, reach: usize, pick: impl Fn(u8, u8) -> u8) -> Vec<u8> {
    let mix = |into: &mut [u8], from: &[u8], shift: usize| {
        let shift = shift.min(from.len());
        into.iter_mut().zip(&from[shift..]).for_each(|(a, &b)| *a = pick(*a, b));
        into[shift..].iter_mut().zip(from).for_each(|(a, &b)| *a = pick(*a, b));
    };
    let mut across = cells.to_vec();
    for (into, from) in across.chunks_mut(columns).zip(cells.chunks(columns)) {
        (1..=reach).for_each(|shift| mix(into, from, shift));
    }
    let mut both = across.clone();
    (1..=reach).for_each(|shift| mix(&mut both, &across, shift * columns));
    both
}

/// Takes the coloured ink out of `text` where it makes a ring or a frame. Coloured words stay.
fn lift_seals(text: &mut GrayImage, bright: &GrayImage) -> Vec<GrayImage> {
    let is_coloured = |grey: u8, bright: u8| bright > INK && bright.saturating_sub(grey) > 40;
    let cell = CELL as u32;
    let mut coloured = GrayImage::from_pixel(
        text.width().div_ceil(cell),
        text.height().div_ceil(cell),
        Luma([255]),
    );
    for ((x, y, grey), &bright) in text.enumerate_pixels().zip(bright.iter()) {
        if is_coloured(grey[0], bright) {
            coloured.put_pixel(x / cell, y / cell, Luma([0]));
        }
    }
    let mut seals: Vec<Rect> = Vec::new();
    for area in blobs::find(&coloured, INK).iter().map(|it| it.area.scale_from_origin(cell.into()))
    {
        if area.size().min_side() >= SMALLEST_SEAL && area.width() < 8.0 * area.height() {
            // Black text breaks a ring into arcs.
            let touching = seals.extract_if(.., |other| other.inflate(60.0, 60.0).overlaps(area));
            let whole = touching.fold(area, |a, b| a.union(b));
            seals.push(whole);
        }
    }
    let whole = Rect::new(0.0, 0.0, text.width().into(), text.height().into());
    let lift = |area: Rect| {
        let area = area.inflate(24.0, 24.0).intersect(whole);
        GrayImage::from_fn(area.width() as u32, area.height() as u32, |x, y| {
            let (x, y) = (x + area.x0 as u32, y + area.y0 as u32);
            let (grey, bright) = (text.get_pixel(x, y)[0], bright.get_pixel(x, y)[0]);
            let is_seal = is_coloured(grey, bright);
            text.put_pixel(x, y, Luma([if is_seal || bright > 190 { 255 } else { bright }]));
            Luma([if is_seal { grey } else { 255 }])
        })
    };
    seals.into_iter().map(lift).collect()
}
