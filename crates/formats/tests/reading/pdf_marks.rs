//! What is drawn on and between a PDF's words: strikes, tick boxes, fraction bars and borders.

use crate::lines;
use crate::write_pdf::Page;

/// "thirty" runs from 114 to 150, on the baseline 592.
fn terms() -> Page {
    Page::default().text(72, 200, "Pay in thirty sixty days.")
}

#[test]
fn a_strike_is_found_however_it_is_drawn() {
    let marked =
        |entries: &str| terms().annotations(&[&format!("{entries} /Rect [113 589 151 601]")]);
    let black = image::GrayImage::new(1, 1);
    for (how, page) in [
        ("red box", terms().raw(".8 0 0 rg 114 594.5 36 .6 re f*")),
        ("double", terms().raw("114 594 m 150 594 l 114 595.5 m 150 595.5 l S")),
        ("thick", terms().raw("114 593.6 36 2.8 re f")),
        ("by hand", terms().raw("113 594 m 151 596 l S")),
        ("wavering", terms().raw("113 595 m 125 597 138 593 151 595 c S")),
        (
            "letter by letter",
            (0..6).fold(terms(), |it, n| it.raw(&format!("{} 595 6 .5 re f", 114 + 6 * n))),
        ),
        ("picture", terms().picture(&black, "36 0 0 .5 114 595")),
        (
            "drawn first",
            Page::default().raw("114 595 m 150 595 l S").text(72, 200, "Pay in thirty sixty days."),
        ),
        ("annotation", marked("/Subtype /StrikeOut")),
        ("quads", marked("/Subtype /StrikeOut /QuadPoints [114 589 150 589 150 601 114 601]")),
        ("line annotation", marked("/Subtype /Line /L [114 595 150 595]")),
        (
            "ink annotation",
            marked("/Subtype /Ink /InkList [[114 595 120 596 128 595 136 594 144 595 150 595]]"),
        ),
    ] {
        let document = page.read();
        assert_eq!(document.text, "Pay in [struck out: thirty] sixty days.", "{how}");
        assert_eq!(document.unread(), [], "{how}");
    }
}

#[test]
fn underlines_rules_and_unseen_lines_strike_nothing() {
    for marks in [
        "114 590.5 36 .6 re f",
        "114 591.5 m 150 591.5 l S",
        "114 600 m 150 600 l S",
        "20 595 m 590 595 l S",
        "1 G 114 595 m 150 595 l S",
        "70 588 200 16 re S",
    ] {
        assert_eq!(terms().raw(marks).read().text, "Pay in thirty sixty days.", "{marks}");
    }
}

#[test]
fn struck_words_that_wrap_take_one_mark_and_each_cell_its_own() {
    let wrapped = Page::default()
        .lines(
            72,
            200,
            &[
                "The Customer shall pay each invoice within [ninety] days of the date on",
                "which it arrives by bank transfer.",
            ],
        )
        .rule((288, 197), (498, 197))
        .rule((72, 209), (168, 209));
    assert_eq!(
        wrapped.read().text,
        "The Customer shall pay each invoice [struck out: within ⟦ninety⟧ days of the date on which it arrives] by bank transfer."
    );
    let row = Page::default()
        .text(76, 202, "Night delivery")
        .text(174, 202, "150")
        .raw("72 586 98 16 re 170 586 30 16 re S")
        .rule((76, 199), (192, 199));
    assert_eq!(row.read().text, "[struck out: Night delivery] | [struck out: 150]");
}

#[test]
fn a_clause_under_a_large_cross_is_struck() {
    let page =
        Page::default().text(72, 200, "The term renews.").text(72, 240, "The law is English.");
    let crossed = page.rule((70, 188), (300, 206)).rule((70, 206), (300, 188));
    assert_eq!(lines(&crossed.read()), ["[struck out: The term renews.]", "The law is English."]);
}

#[test]
fn a_tick_box_is_read_however_it_is_drawn() {
    let square = "0 0 9 9 re S";
    let circle = "9 4.5 m 9 7 7 9 4.5 9 c 2 9 0 7 0 4.5 c 0 2 2 0 4.5 0 c 7 0 9 2 9 4.5 c S";
    let cross = "0 0 m 9 9 l 0 9 m 9 0 l S";
    for (frame, tick) in [
        (square, cross),
        (square, "2 4 m 4 1 l 10 11 l S"),
        (square, "2 2 5 5 re f"),
        (square, "0 0 9 9 re f"),
        (square, "BT /F1 9 Tf 2 2 Td (X) Tj ET"),
        (square, "BT /Z 9 Tf 1 1 Td (4) Tj ET"),
        ("1 g 0 0 9 9 re B 0 g", cross),
        ("0 0 m 9 0 l S 9 0 m 9 9 l S 9 9 m 0 9 l S 0 9 m 0 0 l S", cross),
        ("0 0 9 .5 re 0 8.5 9 .5 re 0 0 .5 9 re 8.5 0 .5 9 re f", cross),
        ("0 0 9 9 re .6 .6 7.8 7.8 re f*", cross),
        (circle, "3 3 3 3 re f"),
    ] {
        let page = Page::default()
            .font("Z", "/Type /Font /Subtype /Type1 /BaseFont /ZapfDingbats")
            .text(106, 200, "It renews.")
            .text(106, 220, "It ends.")
            .raw(&format!("q 1 0 0 1 90 591 cm {frame} Q q 1 0 0 1 90 571 cm {frame} {tick} Q"));
        assert_eq!(lines(&page.read()), ["☐ It renews.", "☒ It ends."], "{frame} with {tick}");
    }
}

#[test]
fn a_typed_box_takes_a_drawn_tick_and_a_bullet_is_no_box() {
    let typed =
        Page::default().unicode(90, 200, "☐ It ends.").raw("90 592 m 96 599 l 90 599 m 96 592 l S");
    assert_eq!(typed.read().text, "☒ It ends.");
    assert_eq!(
        Page::default().text(106, 200, "It ends.").raw("90 592 6 6 re f").read().text,
        "It ends."
    );
}

#[test]
fn a_fraction_over_a_bar_keeps_its_place_and_its_value() {
    let half = Page::default()
        .text(72, 200, "Interest is 2")
        .raw("BT /F1 7 Tf 151 596.5 Td (1) Tj 0 -8.5 Td (2) Tj ET 150.5 595 m 156 595 l S")
        .text(162, 200, "per cent.");
    assert_eq!(half.read().text, "Interest is 2 1/2 per cent.");
    let formula = Page::default()
        .text(72, 200, "Fee =")
        .text(110, 193, "days + 1")
        .text(125, 207, "365")
        .rule((109, 197), (159, 197));
    assert_eq!(formula.read().text, "Fee = (days + 1)/365");
}

#[test]
fn a_cell_merged_down_rows_is_given_to_each() {
    let table = |region: &[&str], y: u32| {
        let mut page = Page::default().lines(76, y, region);
        for (n, (service, rate)) in (0..).zip([("Day", "110"), ("Night", "150")]) {
            page = page.text(176, 203 + 20 * n, service).text(276, 203 + 20 * n, rate);
            page = page.raw(&format!("172 {0} 100 20 re 272 {0} 100 20 re S", 582 - 20 * n));
        }
        page.raw("72 562 100 40 re S").read().text
    };
    for y in [203, 213, 223] {
        assert_eq!(table(&["North"], y), "North | Day | 110\nNorth | Night | 150", "at {y}");
    }
    assert_eq!(
        table(&["North", "Coast"], 207),
        "North Coast | Day | 110\nNorth Coast | Night | 150"
    );
}

#[test]
fn merged_cells_show_in_a_table_with_lines_across_it_only() {
    for y in [223, 233, 243] {
        let mut page =
            Page::default().text(76, 203, "Region").text(76, y, "North").text(76, 263, "South");
        for (n, (service, rate)) in
            (0..).zip([("Service", "Rate"), ("Day", "110"), ("Night", "150"), ("Day", "120")])
        {
            let y = 203 + 20 * n;
            page = page
                .text(176, y, service)
                .text(276, y, rate)
                .rule((if n == 1 { 172 } else { 72 }, y + 7), (372, y + 7));
        }
        assert_eq!(
            lines(&page.read())[1..],
            ["North | Day | 110", "North | Night | 150", "South | Day | 120"],
            "at {y}"
        );
    }
}

#[test]
fn a_cell_merged_across_columns_leaves_the_next_under_its_heading() {
    let page = Page::default()
        .text(76, 203, "Item")
        .text(176, 203, "Count")
        .text(276, 203, "Price")
        .text(76, 223, "Total")
        .text(276, 223, "900");
    let page = page.raw(
        "72 582 100 20 re 172 582 100 20 re 272 582 100 20 re 72 562 200 20 re 272 562 100 20 re S",
    );
    assert_eq!(lines(&page.read()), ["Item | Count | Price", "Total | | 900"]);
}

#[test]
fn a_tick_box_may_be_a_small_picture() {
    let picture = |ticked: bool| {
        let is_ink = |x: u32, y: u32| {
            x.is_multiple_of(15) || y.is_multiple_of(15) || ticked && (x == y || x + y == 15)
        };
        image::GrayImage::from_fn(16, 16, |x, y| image::Luma([if is_ink(x, y) { 0 } else { 255 }]))
    };
    let page = Page::default().text(106, 200, "It renews.").text(106, 220, "It ends.");
    let page = page
        .picture(&picture(false), "11 0 0 11 90 590")
        .picture(&picture(true), "11 0 0 11 90 570");
    assert_eq!(lines(&page.read()), ["☐ It renews.", "☒ It ends."]);
}

#[test]
fn a_struck_clause_keeps_its_number_inside_the_mark() {
    let page =
        Page::default().text(72, 200, "1. Fee. It is fixed.").text(72, 230, "2. Term. It renews.");
    assert_eq!(
        lines(&page.rule((72, 227), (186, 227)).read())[1],
        "[struck out: 2. Term. It renews.]"
    );
}
