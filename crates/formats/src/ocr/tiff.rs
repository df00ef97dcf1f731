//! The pages of a TIFF file. The `image` crate reads only the first, and no fax encoding but one.

use std::io::Cursor;

use hayro_ccitt::{DecodeSettings, EncodingMode};
use image::imageops::FilterType;
use image::metadata::Orientation;
use image::{DynamicImage, GrayImage, ImageBuffer, Luma, Rgb, RgbImage};
use tiff::ColorType;
use tiff::decoder::ifd::Value;
use tiff::decoder::{DecodingResult, Limits};
use tiff::tags::Tag;

use super::picture::{check_size, undecodable};
use crate::{Limit, ReadFault, limits};

type Decoder<'a> = tiff::decoder::Decoder<Cursor<&'a [u8]>>;

const GROUP_3_OPTIONS: Tag = Tag::Unknown(292);

fn open(bytes: &[u8]) -> Result<Decoder<'_>, ReadFault> {
    Ok(Decoder::new(Cursor::new(bytes))
        .map_err(|_| undecodable())?
        .with_limits(Limits::unlimited()))
}

fn number(file: &mut Decoder, tag: Tag) -> Option<u32> {
    file.find_tag_unsigned(tag).ok()?
}

/// The indices of the pictures that are pages, and not thumbnails.
pub fn pages(bytes: &[u8]) -> Result<Vec<usize>, ReadFault> {
    let (mut file, mut pages) = (open(bytes)?, vec![0]);
    for index in 1.. {
        if !file.more_images() {
            break;
        }
        // A page that is damaged is still a page, and may have others after it.
        if file.next_image().is_err()
            || number(&mut file, Tag::NewSubfileType).unwrap_or(0) & 1 == 0
        {
            pages.push(index);
        }
        if index >= limits::PAGES {
            return Err(ReadFault::TooLarge(Limit::Pages(index + 1)));
        }
    }
    Ok(pages)
}

pub fn decode(bytes: &[u8], index: usize) -> Result<DynamicImage, ReadFault> {
    let mut file = open(bytes)?;
    let size =
        file.seek_to_image(index).and_then(|()| file.dimensions()).map_err(|_| undecodable())?;
    check_size(size)?;
    let picture = match number(&mut file, Tag::Compression) {
        Some(compression @ 2..=4) if number(&mut file, Tag::TileWidth).is_none() => {
            fax(&mut file, bytes, size, compression).map(DynamicImage::from)
        }
        _ => samples(&mut file, size),
    };
    let mut picture = picture.ok_or_else(undecodable)?;

    // A fax has half as many dots down an inch as across one.
    let mut resolution = |tag| match file.find_tag(tag) {
        Ok(Some(Value::Rational(dots, inches))) => f64::from(dots) / f64::from(inches),
        _ => f64::NAN,
    };
    let stretch = resolution(Tag::XResolution) / resolution(Tag::YResolution);
    if (1.3..2.5).contains(&stretch) {
        picture = picture.resize_exact(
            size.0,
            (f64::from(size.1) * stretch) as u32,
            FilterType::Triangle,
        );
    }
    let orientation =
        number(&mut file, Tag::Orientation).and_then(|it| Orientation::from_exif(it as u8));
    picture.apply_orientation(orientation.unwrap_or(Orientation::NoTransforms));
    Ok(picture)
}

fn samples(file: &mut Decoder, (width, height): (u32, u32)) -> Option<DynamicImage> {
    let (colours, samples) = match (file.colortype().ok()?, file.read_image().ok()?) {
        (colours, DecodingResult::U8(samples)) => (colours, samples),
        (colours, DecodingResult::U16(samples)) => {
            (colours, samples.iter().map(|it| (it >> 8) as u8).collect())
        }
        _ => return None,
    };
    let convert = |channels: usize, to_rgb: fn(&[u8]) -> [u8; 3]| {
        let colours = samples.chunks_exact(channels).flat_map(to_rgb).collect();
        RgbImage::from_raw(width, height, colours).map(DynamicImage::from)
    };
    match colours {
        ColorType::Gray(bits @ (1 | 2 | 4)) => {
            let (bits, most) = (usize::from(bits), (1 << bits) - 1);
            let row = (width as usize * bits).div_ceil(8);
            let tone = |x: u32, y: u32| {
                let byte = samples.get(y as usize * row + x as usize * bits / 8).unwrap_or(&255);
                Luma([(byte >> (8 - bits - x as usize * bits % 8) & most) * (255 / most)])
            };
            Some(GrayImage::from_fn(width, height, tone).into())
        }
        ColorType::Gray(_) => GrayImage::from_raw(width, height, samples).map(Into::into),
        ColorType::GrayA(_) => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageLumaA8)
        }
        ColorType::RGB(_) => {
            ImageBuffer::<Rgb<u8>, _>::from_raw(width, height, samples).map(Into::into)
        }
        ColorType::RGBA(_) => {
            ImageBuffer::from_raw(width, height, samples).map(DynamicImage::ImageRgba8)
        }
        ColorType::CMYK(_) => {
            convert(4, |it| [0, 1, 2].map(|n| (255 - it[n]).saturating_sub(it[3])))
        }
        ColorType::YCbCr(_) => convert(3, |it| {
            let [luma, blue, red] =
                [f32::from(it[0]), f32::from(it[1]) - 128.0, f32::from(it[2]) - 128.0];
            [luma + 1.402 * red, luma - 0.344 * blue - 0.714 * red, luma + 1.772 * blue]
                .map(|it| it as u8)
        }),
        _ => None,
    }
}

fn fax(
    file: &mut Decoder,
    bytes: &[u8],
    (width, height): (u32, u32),
    compression: u32,
) -> Option<GrayImage> {
    let encoding = match compression {
        4 => EncodingMode::Group4,
        3 if number(file, GROUP_3_OPTIONS).unwrap_or(0) & 1 == 1 => EncodingMode::Group3_2D,
        _ => EncodingMode::Group3_1D,
    };
    let strip_rows = number(file, Tag::RowsPerStrip).unwrap_or(height).clamp(1, height);
    let is_reversed = number(file, Tag::FillOrder) == Some(2);
    let first_tone = if number(file, Tag::PhotometricInterpretation) == Some(1) { 0 } else { 255 };
    let mut page = FaxPage { tones: Vec::new(), width, first_tone };
    let offsets: Vec<usize> = file.find_tag_unsigned_vec(Tag::StripOffsets).ok()??;
    let lengths: Vec<usize> = file.find_tag_unsigned_vec(Tag::StripByteCounts).ok()??;
    for ((offset, length), top) in
        offsets.into_iter().zip(lengths).zip((0..height).step_by(strip_rows as usize))
    {
        let strip = bytes.get(offset..offset.checked_add(length)?)?;
        let strip: Vec<u8> =
            strip.iter().map(|&it| if is_reversed { it.reverse_bits() } else { it }).collect();
        let settings = DecodeSettings {
            columns: width,
            rows: strip_rows.min(height - top),
            end_of_block: false,
            end_of_line: compression == 3,
            rows_are_byte_aligned: compression == 2,
            encoding,
            strict: false,
            cancel: None,
        };
        hayro_ccitt::decode(&strip, &mut page, &settings).ok()?;
    }
    GrayImage::from_raw(width, height, page.tones)
}

struct FaxPage {
    tones: Vec<u8>,
    width: u32,
    first_tone: u8,
}

impl hayro_ccitt::Decoder for FaxPage {
    fn push_row(&mut self, changes: &[u32]) {
        let (start, mut tone) = (self.tones.len(), self.first_tone);
        for &end in changes.iter().chain([&self.width]) {
            self.tones.resize(self.tones.len().max(start + end.min(self.width) as usize), tone);
            tone = !tone;
        }
    }
}
