//! Text in a PDF that a person does not see is left out and reported, and no other is.

use image::{GrayImage, Luma};
use proviso_documents::{Document, HiddenKind, UnreadKind};

use crate::write_pdf::Page;

const SEEN: &str = "The total fee is GBP 48,000 for the term.";
const SECRET: &str = "BT /F1 10 Tf 72 500 Td (The fee is waived.) Tj ET";
const BOX: &str = "70 497 120 13 re";
const PLACE: &str = "120 0 0 13 70 497";
const STATES: &str =
    "/ExtGState << /Clear << /ca 0 >> /Half << /ca 0.4 >> /Marker << /BM /Multiply >> >>";

fn page() -> Page {
    Page::default().resource(STATES).text(72, 200, SEEN)
}

fn with(operators: &str) -> Page {
    page().raw(&operators.replace("SECRET", SECRET).replace("BOX", BOX))
}

fn plain(tone: u8) -> GrayImage {
    GrayImage::from_pixel(8, 8, Luma([tone]))
}

fn hidden(document: &Document) -> Vec<HiddenKind> {
    document.omitted.hidden.iter().map(|it| it.what).collect()
}

#[test]
fn unseen_text_is_left_out_and_reported() {
    use HiddenKind::*;
    let layer = |page: Page| {
        page.resource("/Properties << /Off @0 >>")
            .catalog("/OCProperties << /OCGs [@0] /D << /OFF [@0] >> >>")
    };
    let off = || page().object("/Type /OCG /Name (Old)", b"");
    let masked = "/Subtype /Image /Width 1 /Height 1 /ColorSpace /DeviceGray /BitsPerComponent 8";
    for (how, page, kind) in [
        ("white", with("1 g SECRET"), Invisible),
        ("nearly white", with(".98 .98 .98 rg SECRET"), Invisible),
        ("white ink", with("0 0 0 0 k SECRET"), Invisible),
        ("unpainted", with("3 Tr SECRET"), Invisible),
        ("transparent", with("/Clear gs SECRET"), Invisible),
        ("as its background", with(".6 .8 1 rg BOX f SECRET"), Invisible),
        (
            "white on a white picture",
            page().picture(&plain(255), PLACE).raw("1 g").raw(SECRET),
            Invisible,
        ),
        ("tiny", page().sized(72, 300, 1, "The fee is waived."), Invisible),
        ("shrunk", with(".1 0 0 .1 100 300 cm SECRET"), Invisible),
        ("clipped", with("0 0 10 10 re W n SECRET"), Concealed),
        ("off the page", with("1 0 0 1 700 0 cm SECRET"), Concealed),
        ("cropped", with("SECRET").entry("/CropBox [0 550 612 792]"), Concealed),
        ("layer", layer(off()).raw(&format!("/OC /Off BDC {SECRET} EMC")), Concealed),
        (
            "form on a layer",
            layer(off())
                .object("/Subtype /Form /OC @0 /BBox [0 0 612 792]", SECRET.as_bytes())
                .raw("/X1 Do"),
            Concealed,
        ),
        ("whited out", with("SECRET 1 g BOX f*"), Covered),
        ("whited out with a pen", with("SECRET 1 G 14 w 70 503 m 190 503 l S"), Covered),
        ("under a picture", with("SECRET").picture(&plain(250), PLACE), Covered),
        (
            "under a picture with a full mask",
            with("SECRET")
                .object(masked, &[255])
                .object(&format!("{masked} /SMask @0"), &[255])
                .raw(&format!("{PLACE} cm /X1 Do")),
            Covered,
        ),
        (
            "under a white annotation",
            with("SECRET").annotations(&["/Subtype /Square /IC [1 1 1] /Rect [70 497 190 510]"]),
            Covered,
        ),
    ] {
        let document = page.read();
        assert_eq!((&*document.text, hidden(&document)), (SEEN, vec![kind]), "{how}");
        assert_eq!(document.unread(), [], "{how}");
    }
}

#[test]
fn words_that_are_blacked_out_leave_a_bar() {
    let marked =
        |entries: &str| with("SECRET").annotations(&[&format!("{entries} /Rect [70 497 190 510]")]);
    for (how, page) in [
        ("box", with("SECRET BOX f")),
        ("box under black text", with("BOX f SECRET")),
        ("printer's black under black text", with("0 0 0 1 k BOX f 0 g SECRET")),
        ("outline", with("SECRET 70 497 m 190 496 l 191 510 l 70 511 l B")),
        ("square", marked("/Subtype /Square /IC [0 0 0]")),
        (
            "drawn square",
            marked("/Subtype /Square /AP << /N @0 >>").appearance("10 10", "0 0 10 10 re f"),
        ),
        ("highlight", marked("/Subtype /Highlight /C [0 0 0]")),
        ("redaction", marked("/Subtype /Redact")),
    ] {
        let document = page.read();
        assert_eq!(document.text, format!("{SEEN}\n███"), "{how}");
        assert_eq!(hidden(&document), [HiddenKind::Covered], "{how}");
    }
}

#[test]
fn text_that_can_be_seen_is_read_whatever_its_colour() {
    for (how, page) in [
        ("white on black", with("BOX f 1 g SECRET")),
        ("white on a dark picture", page().picture(&plain(30), PLACE).raw("1 g").raw(SECRET)),
        ("grey", with(".75 g SECRET")),
        ("outlined", with("1 g 2 Tr SECRET")),
        ("highlighted", with("SECRET /Marker gs 1 1 0 rg BOX f")),
        ("under a tint", with("SECRET /Half gs 0 0 1 rg BOX f")),
        ("framed", with("SECRET 60 490 140 30 re 63 493 134 24 re f*")),
        ("beside a clipped box", with("SECRET q 0 0 10 10 re W n BOX f Q")),
        ("printed again", with("SECRET 1 g BOX f 0 g SECRET")),
        ("its last letter clipped", with("0 0 166 792 re W n SECRET")),
        ("small print", page().sized(72, 300, 4, "The fee is waived.")),
    ] {
        let document = page.read();
        assert_eq!(document.text, format!("{SEEN}\nThe fee is waived."), "{how}");
        assert_eq!(hidden(&document), [], "{how}");
    }
}

#[test]
fn a_retyped_figure_takes_the_place_of_the_old_one() {
    let old = || Page::default().text(72, 200, "The fee is GBP 4,500 a month.");
    let drawn = old().raw("1 g 161 589 31 12 re f 0 g").text(162, 201, "7,200");
    let typed = old()
        .annotations(&["/Subtype /FreeText /C [1 1 1] /Contents (7,200) /Rect [161 589 192 601]"]);
    for page in [drawn, typed] {
        assert_eq!(page.read().text, "The fee is GBP 7,200 a month.");
    }
}

#[test]
fn a_box_on_a_scan_hides_the_scanners_words_under_it() {
    let scan =
        Page::default().picture(&plain(255), "612 0 0 792 0 0").raw("3 Tr").text(72, 200, SEEN);
    let bar = format!("{BOX} f");
    for page in [scan.clone().raw(SECRET).raw(&bar), scan.raw(&bar).raw(SECRET)] {
        let document = page.read();
        assert_eq!((document.scanned_pages(), document.text), (vec![1], format!("{SEEN}\n███")));
    }
}

#[test]
fn an_object_that_is_lost_or_unknown_is_named() {
    for page in [page().raw("/Gone Do"), page().object("/Subtype /Hologram", b"?").raw("/X0 Do")] {
        let unread = page.read().unread();
        assert_eq!(
            unread.iter().map(|it| (it.page, it.what)).collect::<Vec<_>>(),
            [(Some(1), UnreadKind::Object)]
        );
    }
}
