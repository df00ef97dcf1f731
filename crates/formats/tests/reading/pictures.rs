//! Pictures that are hard for OCR, in each format and inside a PDF's text. These need Tesseract.

use std::io::Cursor;

use image::{GrayImage, ImageFormat, Luma, Rgb, RgbImage, imageops};
use proviso_documents::UnreadKind;
use tiff::encoder::{TiffEncoder, colortype};

use crate::scans::{CLAUSES, encoded, photograph, picture_of};
use crate::write_pdf::Page;
use crate::{lines, read};

/// The second of the three lines.
const ROW: std::ops::Range<u32> = 100..160;

fn altered(change: impl Fn(u32, u32, u8) -> u8) -> GrayImage {
    let clean = photograph();
    GrayImage::from_fn(900, 300, |x, y| Luma([change(x, y, clean.get_pixel(x, y)[0])]))
}

fn dimmed(tone: u8, percent: u32) -> u8 {
    (u32::from(tone) * percent / 100) as u8
}

#[test]
fn shadows_and_shaded_rows_lose_no_words() {
    for (how, picture) in [
        ("fading light", altered(|x, _, tone| dimmed(tone, 95 - x / 13))),
        ("a hand's shadow", altered(|x, y, tone| dimmed(tone, if x + y > 550 { 40 } else { 90 }))),
        ("a grey row", altered(|_, y, tone| dimmed(tone, if ROW.contains(&y) { 45 } else { 100 }))),
        (
            "a row in reverse",
            altered(|_, y, tone| if ROW.contains(&y) { 255 - dimmed(tone, 85) } else { tone }),
        ),
        (
            "a dotted row",
            altered(|x, y, tone| {
                if ROW.contains(&y) && x.is_multiple_of(2) && y.is_multiple_of(2) {
                    0
                } else {
                    tone
                }
            }),
        ),
    ] {
        let document = read("a.png", encoded(&picture, ImageFormat::Png));
        assert_eq!((lines(&document), document.unread()), (CLAUSES.to_vec(), vec![]), "{how}");
    }
}

#[test]
fn words_under_a_seal_are_read_and_coloured_words_are_kept() {
    let clean = photograph();
    for seal in [[220, 40, 40], [60, 70, 210]] {
        let picture = RgbImage::from_fn(900, 300, |x, y| {
            let tone = clean.get_pixel(x, y)[0];
            let radius = (f64::from(x) - 560.0).hypot(f64::from(y) - 150.0);
            match radius as u32 {
                0..30 | 70..76 | 110..122 => {
                    Rgb(seal.map(|it: u32| (it * u32::from(tone) / 255) as u8))
                }
                _ if ROW.contains(&y) && x < 380 => Rgb([tone.max(220), tone, tone]),
                _ => Rgb([tone; 3]),
            }
        });
        let mut file = Cursor::new(Vec::new());
        picture.write_to(&mut file, ImageFormat::Png).unwrap();
        assert_eq!(lines(&read("a.png", file.into_inner())), CLAUSES);
    }
}

#[test]
fn traditional_chinese_keeps_its_characters() {
    let document = read("a.png", include_bytes!("fixtures/scan-traditional.png"));
    assert!(document.text.contains("雙方發生爭議時"), "{}", document.text);
}

#[test]
fn every_page_of_a_tiff_is_read() {
    let mut file = Cursor::new(Vec::new());
    let mut encoder = TiffEncoder::new(&mut file).unwrap();
    for page in [photograph(), picture_of(&["4. The deposit is held in trust.".into()])] {
        encoder.write_image::<colortype::Gray8>(900, 300, &page).unwrap();
    }
    let document = read("a.tif", file.into_inner());
    assert_eq!(document.page_at(document.text.find("deposit").unwrap()), Some(2));
    assert_eq!(document.scanned_pages(), [1, 2]);
}

#[test]
fn a_fax_and_a_webp_picture_are_read() {
    // Group 3, with its bits reversed and half as many rows as the page needs.
    assert_eq!(read("a.tif", include_bytes!("fixtures/fax.tif")).text, CLAUSES[0]);
    assert_eq!(lines(&read("a.webp", encoded(&photograph(), ImageFormat::WebP))), CLAUSES);
}

fn terms() -> Page {
    let above = ["The Customer shall pay the charges that are set out in the table below."; 2];
    Page::default().lines(72, 100, &above).text(72, 400, "The law is English.")
}

#[test]
fn a_picture_of_text_is_read_in_its_place_even_in_strips() {
    let strip = |page: Page, n: u32| {
        let part = imageops::crop_imm(&photograph(), 0, 75 * n, 900, 75).to_image();
        page.picture(&part, &format!("300 0 0 25 72 {}", 575 - 25 * n))
    };
    for page in [terms().picture(&photograph(), "300 0 0 100 72 500"), (0..4).fold(terms(), strip)]
    {
        let document = page.read();
        assert!(
            lines(&document).ends_with(&[&CLAUSES[..], &["The law is English."]].concat()),
            "{}",
            document.text
        );
        assert_eq!((document.scanned_pages(), document.unread()), (vec![1], vec![]));
    }
}

#[test]
fn an_annotation_over_a_picture_hides_its_words_from_ocr() {
    let page = terms().picture(&photograph(), "300 0 0 100 72 500");
    let text =
        page.annotations(&["/Subtype /Square /IC [0 0 0] /Rect [72 547 372 566]"]).read().text;
    assert!(text.contains("Tenant") && !text.contains("Landlord"), "{text}");
}

#[test]
fn a_logo_or_a_photograph_is_not_unread_but_illegible_print_is() {
    let logo = imageops::crop_imm(&picture_of(&["ACME Freight".into()]), 0, 0, 360, 120).to_image();
    let grain =
        GrayImage::from_fn(300, 100, |x, y| Luma([((x * x * 7 + y * y * 13 + x * y) % 251) as u8]));
    let document =
        terms().picture(&logo, "120 0 0 40 72 730").picture(&grain, "300 0 0 100 72 500").read();
    assert_eq!(
        (&document.text, document.unread(), document.scanned_pages()),
        (&terms().read().text, vec![], vec![])
    );

    // Each letter's place holds the mirror image of some other letter's half.
    let clean = photograph();
    let garbled = GrayImage::from_fn(900, 300, |x, y| {
        *clean.get_pixel(x / 12 * 12 + 11 - x % 12, y / 10 * 10 + 9 - y % 10)
    });
    let document = terms().picture(&garbled, "300 0 0 100 72 500").read();
    assert_eq!(
        document.unread().iter().map(|it| it.what).collect::<Vec<_>>(),
        [UnreadKind::Picture],
        "{}",
        document.text
    );
}

#[test]
fn a_stamp_that_is_a_picture_is_read() {
    let stamp = imageops::crop_imm(&picture_of(&["CANCELLED".into()]), 0, 0, 360, 120).to_image();
    let entries =
        "/Subtype /Image /Width 360 /Height 120 /ColorSpace /DeviceGray /BitsPerComponent 8";
    let form = "/Subtype /Form /BBox [0 0 1 1] /Resources << /XObject << /P @0 >> >>";
    let page = terms().object(entries, &stamp).object(form, b"/P Do");
    let document =
        page.annotations(&["/Subtype /Stamp /AP << /N @1 >> /Rect [300 200 420 240]"]).read();
    assert_eq!(lines(&document).last(), Some(&"[stamp: CANCELLED]"));
}
