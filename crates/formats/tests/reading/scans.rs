//! OCR. These need Tesseract with its English and Chinese data.

use std::io::Cursor;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use hayro::vello_cpu::color::palette::css::WHITE;
use image::{GrayImage, ImageFormat, Luma, imageops};
use proviso_documents::PageReading;
use proviso_formats::{Progress, ReadFault, Reading, can_read_more};

use crate::write_pdf::{Page, pdf};
use crate::{PLAINLY, lines, numbers, read, read_with};

pub const CLAUSES: [&str; 3] = [
    "1. The Tenant shall pay the rent monthly.",
    "2. The Landlord shall insure the building.",
    "3. Either party may give written notice.",
];
/// Pages are a corner of the sheet, which keeps their pictures small.
const SMALL: &str = "/CropBox [0 692 300 792]";

pub fn photograph() -> GrayImage {
    picture_of(&CLAUSES.map(String::from))
}

/// Of a small page.
pub fn picture_of(lines: &[String]) -> GrayImage {
    let text: String = lines.iter().map(|line| format!("({line}) Tj T* ")).collect();
    let page = Page::default().entry(SMALL).raw(&format!("BT /F2 12 Tf 20 TL 20 765 Td {text} ET"));
    let file = hayro::hayro_syntax::Pdf::new(pdf(&[page])).unwrap();
    let size = hayro::PixmapSettings { x_scale: 3.0, y_scale: 3.0, bg_color: WHITE };
    let drawn = hayro::render(
        &file.pages()[0],
        &Default::default(),
        &Default::default(),
        &Default::default(),
        &size,
    );
    GrayImage::from_raw(900, 300, drawn.data().iter().map(|pixel| pixel.g).collect()).unwrap()
}

fn scan(page: Page, picture: &GrayImage) -> Page {
    page.entry(SMALL).picture(picture, "300 0 0 100 0 692")
}

pub fn encoded(picture: &GrayImage, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}

#[test]
fn a_stamped_scan_among_text_pages_is_recognised_and_a_blank_one_counts_as_read() {
    let stamped = scan(Page::default(), &photograph()).text(20, 92, "Received 0O1l-77");
    let blank = scan(Page::default(), &GrayImage::from_pixel(30, 10, Luma([245])));
    let file = pdf(&[Page::default().text(72, 200, "Lease."), stamped, blank]);
    let seen = Mutex::new(Vec::new());
    let progress = &|at: Progress| seen.lock().unwrap().push((at.done, at.total));
    let document = read_with("a.pdf", file, &Reading { progress, ..PLAINLY }).unwrap();

    assert_eq!(lines(&document), [&["Lease."][..], &CLAUSES, &["Received 0O1l-77"]].concat());
    let readings: Vec<_> = document.pages.into_iter().map(|page| page.reading).collect();
    assert_eq!(readings, [PageReading::Text, PageReading::Scan, PageReading::Blank]);
    assert_eq!(*seen.lock().unwrap(), [(0, 2), (1, 2), (2, 2)]);
}

#[test]
fn a_scanners_hidden_text_is_taken_and_marked_as_a_scan() {
    let (paper, layer) = (
        GrayImage::from_pixel(3, 1, Luma([255])),
        "东湖仓储有限公司应于二十日内支付租金及全部押金。",
    );
    let invisible = scan(Page::default(), &paper).raw("3 Tr").chinese(20, 40, 0.0, layer);
    let underneath = scan(Page::default().chinese(20, 40, 0.0, layer), &paper);
    for page in [invisible, underneath] {
        let document = read("a.pdf", pdf(&[page]));
        assert_eq!((&*document.text, document.scanned_pages()), (layer, vec![1]));
    }
}

#[test]
fn real_text_on_a_background_picture_is_not_a_scan() {
    let page = scan(Page::default(), &GrayImage::from_pixel(3, 1, Luma([255]))).text(
        20,
        40,
        "Master Agreement",
    );
    let document = read("a.pdf", pdf(&[page]));
    assert_eq!(
        (&*document.text, &document.pages[0].reading),
        ("Master Agreement", &PageReading::Text)
    );
}

#[test]
fn a_photograph_is_read_whichever_way_up_it_is() {
    let upright = photograph();
    for (name, picture, format) in [
        ("a.JPG", imageops::rotate90(&upright), ImageFormat::Jpeg),
        ("a.png", imageops::rotate180(&upright), ImageFormat::Png),
    ] {
        let document = read(name, encoded(&picture, format));
        assert_eq!(
            (lines(&document), document.scanned_pages()),
            (CLAUSES.to_vec(), vec![1]),
            "{name}"
        );
    }
}

#[test]
fn a_chinese_scan_reads_without_spaces() {
    let document = read("a.png", include_bytes!("fixtures/scan-zh.png"));
    assert!(document.text.contains("承租人应当按月"), "{}", document.text);
    assert_eq!(numbers(&document), ["第一条", "第二条"]);
}

#[test]
fn a_picture_that_does_not_decode_leaves_its_page_unread() {
    let entries = "/Subtype /Image /Width 9 /Height 9 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /DCTDecode";
    let broken =
        Page::default().entry(SMALL).object(entries, b"no JPEG").raw("300 0 0 100 0 692 cm /X0 Do");
    assert_eq!(
        read("a.pdf", pdf(&[Page::default().text(72, 200, "Lease."), broken])).unread_pages(),
        [2]
    );
}

#[test]
fn ocr_can_be_cancelled() {
    let started = AtomicBool::new(false);
    let progress = &|at: Progress| {
        assert_eq!(at.done, 0, "no page should be finished");
        started.store(true, Ordering::Relaxed);
    };
    let reading = Reading { progress, cancelled: &|| started.load(Ordering::Relaxed), ..PLAINLY };
    let file = pdf(&[scan(Page::default(), &photograph())]);
    assert_eq!(read_with("a.pdf", file, &reading), Err(ReadFault::Cancelled));
}

#[test]
fn rows_of_dots_do_not_make_a_page_illegible() {
    let entries = ["Definitions", "Payment terms", "Termination", "Governing law"];
    let dots = ". ".repeat(32);
    let document = read(
        "a.png",
        encoded(&picture_of(&entries.map(|it| format!("{it} {dots}"))), ImageFormat::Png),
    );
    assert!(entries.iter().all(|entry| document.text.contains(entry)), "{}", document.text);
}

#[test]
fn a_scanners_words_are_left_out_where_its_picture_is_blacked_out() {
    // The sum stands from 86 to 128 points across. The bar is a little short of it.
    let is_in_bar = |x, y| (89..127).contains(&x) && (30..43).contains(&y);
    // The line below is in white on a black band.
    let is_in_band = |x: u32, y| (50..63).contains(&y) && !x.is_multiple_of(3);
    let tone = |x, y| Luma([if is_in_bar(x, y) || is_in_band(x, y) { 30 } else { 250 }]);
    let page = scan(Page::default(), &GrayImage::from_fn(300, 100, tone)).raw("3 Tr");
    let document =
        page.text(20, 40, "The sum is 875,000 in all.").text(20, 60, "Pay it now.").read();
    assert_eq!(document.text.replace('\n', " "), "The sum is ███ in all. Pay it now.");
    assert_eq!(crate::hidden(&document), [proviso_documents::HiddenKind::Covered]);
}

#[test]
fn a_damaged_page_is_worth_another_reading_only_once_tesseract_gains_a_language() {
    let entries = "/Subtype /Image /Width 9 /Height 9 /ColorSpace /DeviceGray /BitsPerComponent 8 /Filter /DCTDecode";
    let broken =
        Page::default().entry(SMALL).object(entries, b"no JPEG").raw("300 0 0 100 0 692 cm /X0 Do");
    let mut document = read("a.pdf", pdf(&[Page::default().text(72, 200, "Lease."), broken]));
    assert!(!document.omitted.ocr_failed && !can_read_more(&document));
    document.omitted.ocr_languages = Some(vec!["eng".into()]);
    assert!(can_read_more(&document));
}
