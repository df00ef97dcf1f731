//! From a PDF's glyphs to words, paragraphs, columns and rows.

use proptest::prelude::*;

use crate::write_pdf::{Page, pdf};
use crate::{lines, numbers, read, seeded};

fn text_of(pages: &[Page]) -> Vec<String> {
    read("a.pdf", pdf(pages)).text.lines().map(String::from).collect()
}

#[test]
fn wrapped_lines_join_and_a_reference_at_a_line_start_is_no_clause() {
    let wrapped = [
        "1. The Supplier grants the Customer, until termination of this deed, a non-",
        "exclusive licence. The licence ends on the date of termi-",
        "nation, or on the date that the Supplier gives in a notice under Section",
        "2.4 (Notices).",
        "2. The Customer pays on demand.",
    ];
    let document = read("a.pdf", pdf(&[Page::default().lines(72, 200, &wrapped)]));
    assert_eq!(numbers(&document), ["1", "2"]);
    assert!(
        document
            .text
            .contains("a non-exclusive licence. The licence ends on the date of termination, or")
    );
    assert!(document.text.contains("under Section 2.4 (Notices).\n2."));
}

#[test]
fn chinese_has_no_spaces_and_fake_bold_is_read_once() {
    let page = Page::default()
        .chinese(92, 200, 0.0, "第一条")
        .chinese(132, 200, 0.0, "租赁期限")
        .raw("q 1 0 0 1 0.3 0 cm")
        .chinese(132, 200, 0.0, "租赁期限")
        .raw("Q")
        .chinese(92, 220, 4.0, "租赁期限届满后承租人应当按照原状返还房屋及其附属设施，并且结清租")
        .chinese(72, 240, 4.0, "赁期间的费用。");
    let document = read("a.pdf", pdf(&[page]));
    assert_eq!(
        lines(&document),
        [
            "第一条 租赁期限",
            "租赁期限届满后承租人应当按照原状返还房屋及其附属设施，并且结清租赁期间的费用。"
        ]
    );
    assert_eq!(numbers(&document), ["第一条"]);
}

#[test]
fn running_lines_and_page_numbers_stay_out_of_a_clause_that_spans_pages() {
    let bodies = [
        "1. The Supplier shall deliver the goods to the warehouse named in the order",
        "and shall bear the risk of loss until the goods have been unloaded and the",
        "Customer has signed for them.",
    ];
    let page = |(n, body): (u32, &str)| {
        let header = Page::default().text(72, 40, "Supply Agreement").text(72, 120, body);
        header.text(72, 740, &format!("Ref 88-1, sheet {}", n + 6)).text(300, 760, &n.to_string())
    };
    let document = read("a.pdf", pdf(&(1..).zip(bodies).map(page).collect::<Vec<_>>()));
    assert_eq!(
        lines(&document),
        [&bodies.join(" "), "[header: Supply Agreement]", "[footer: Ref 88-1, sheet]"]
    );
    assert_eq!(document.page_at(document.text.find("signed").unwrap()), Some(3));
}

#[test]
fn headings_and_wording_that_repeat_are_not_taken_for_running_lines() {
    let page = |n| {
        Page::default()
            .text(72, 60, &format!("Schedule {n}"))
            .lines(72, 100, &["The fee is fixed."; 3])
            .text(72, 400, "250")
    };
    let text = text_of(&[page(1), page(2), page(3)]).join("\n");
    assert_eq!(
        ["Schedule", "The fee is fixed.", "250"].map(|it| text.matches(it).count()),
        [3, 9, 3]
    );
}

#[test]
fn a_converted_file_loses_the_page_numbers_of_its_original() {
    let page = |n: u32| {
        let filler: Vec<String> =
            (0..8).map(|line| format!("Term {}.", n * 100 + line * n)).collect();
        Page::default()
            .lines(72, 100, &filler)
            .text(300, 300, &format!("{}", n + 20))
            .text(72, 330, "Draft for discussion")
            .lines(72, 380, &filler[n as usize..])
    };
    let mut text = text_of(&[page(1), page(2), page(3)]);
    assert_eq!(text.pop().unwrap(), "[header: Draft for discussion]");
    assert!(text.iter().all(|line| line.starts_with("Term")));
}

#[test]
fn three_columns_are_each_read_top_to_bottom() {
    let column =
        |name: &str| (1..=6).map(|n| format!("the {name} column, line {n} of")).collect::<Vec<_>>();
    let columns = ["first", "other", "third"].map(column);
    // Drawn a line at a time across the page, so only the positions give the order.
    let cells = (0..6).flat_map(|row| (0..3).map(move |column| (row, column)));
    let page = cells.fold(Page::default(), |page, (row, at)| {
        page.text(50 + 175 * at as u32, 200 + 12 * row as u32, &columns[at][row])
    });
    assert_eq!(text_of(&[page]).join(" "), columns.concat().join(" "));
}

#[test]
fn a_row_without_borders_stays_a_row() {
    let rows = [
        ["Depot", "City", "Staff"],
        ["North Yard Works", "San Remo", "150"],
        ["Quay Store", "", "9"],
    ];
    let cells = (0..).zip(rows).flat_map(|(n, row)| {
        [72, 250, 400].into_iter().zip(row).map(move |(x, text)| (x, 200 + 12 * n, text))
    });
    let page = cells.fold(Page::default(), |page, (x, y, text)| page.text(x, y, text));
    assert_eq!(
        text_of(&[page]),
        ["Depot | City | Staff", "North Yard Works | San Remo | 150", "Quay Store | | 9"]
    );
}

#[test]
fn borders_hold_a_wrapped_cell_in_its_row() {
    let mut page = Page::default().text(76, 202, "Service").text(204, 202, "Fee");
    page = page.lines(76, 222, &["Support for the", "Northern Region"]).text(204, 228, "$400");
    for y in [190, 210, 240] {
        page = page.rule((72, y), (300, y));
    }
    for x in [72, 200, 300] {
        page = page.rule((x, 190), (x, 240));
    }
    assert_eq!(text_of(&[page]), ["Service | Fee", "Support for the Northern Region | $400"]);
}

#[test]
fn turned_pages_read_upright_and_a_slanted_watermark_stands_apart() {
    let upright = Page::default().text(72, 200, "First line.").text(72, 230, "Second line.");
    let sideways = Page::default().raw("0 1 -1 0 792 0 cm").text(72, 400, "Third line.").text(
        72,
        430,
        "Fourth line.",
    );
    let watermarked =
        upright.entry("/Rotate 90").raw("BT /F1 60 Tf .7 .7 -.7 .7 72 500 Tm (DRAFT) Tj ET");
    assert_eq!(
        text_of(&[watermarked, sideways]),
        ["First line.", "Second line.", "[stamp: DRAFT]", "Third line.", "Fourth line."]
    );
}

#[test]
fn struck_words_blanks_and_note_marks_cannot_be_mistaken() {
    let page = Page::default()
        .text(72, 200, "Pay in thirty sixty days.")
        .rule((114, 197), (150, 197))
        .text(72, 240, "Deposit:")
        .rule((124, 241), (200, 241))
        .text(72, 280, "The cap is $100")
        .raw("BT /F1 6 Tf 162 516 Td (2) Tj ET");
    assert_eq!(
        text_of(&[page]),
        ["Pay in [struck out: thirty] sixty days.", "Deposit: ____", "The cap is $100²"]
    );
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn words_anywhere_on_a_page_are_read_once_unless_their_cell_spans_rows(
        places in prop::collection::btree_set((0..9_u32, 0..50_u32), 1..120),
        rules in prop::collection::vec((0..10_u32, 0..50_u32, 0..10_u32, any::<bool>()), 0..20),
    ) {
        let word = |&(x, y): &(u32, u32)| format!("w{x}at{y}w");
        let page = places.iter().fold(Page::default(), |page, at| page.text(40 + 56 * at.0, 40 + 14 * at.1, &word(at)));
        let page = rules.iter().fold(page, |page, &(x, y, length, across)| {
            let from = (36 + 56 * x, 43 + 14 * y / 2);
            page.rule(from, if across { (from.0 + 56 * length, from.1) } else { (from.0, from.1 + 28 * length) })
        });
        let text = text_of(&[page]);
        for place in &places {
            let found: Vec<_> = text.iter().flat_map(|line| line.matches(&word(place)).map(move |_| line).collect::<Vec<_>>()).collect();
            let repeats = found.len() > 1 && !rules.is_empty() && found.iter().any(|line| line.contains('|'));
            prop_assert!(found.len() == 1 || repeats, "{} in {:?}", word(place), text);
        }
    }
}
