//! What stands beside or across a PDF's sentences never comes between their words.

use proptest::prelude::*;

use crate::write_pdf::{Page, pdf};
use crate::{lines, read, seeded};

const CLAUSE: [&str; 4] = [
    "5. During the term the Customer shall not buy the services from any",
    "other carrier without the consent of the Supplier, and shall pay it",
    "GBP 3,000 for each breach of this clause within ten days of written",
    "demand.",
];

fn clause() -> Page {
    Page::default().lines(130, 200, &CLAUSE)
}

#[test]
fn a_heading_in_the_margin_comes_before_its_clause() {
    for (how, page) in [
        ("larger", clause().sized(40, 205, 14, "Sole").sized(40, 221, 14, "Carrier")),
        ("smaller", clause().sized(40, 200, 7, "Sole").sized(40, 208, 7, "Carrier")),
        ("on its lines", clause().lines(40, 200, &["Sole", "Carrier"])),
        ("beside its middle", clause().sized(30, 218, 12, "Sole Carrier")),
        ("on the right", clause().sized(545, 204, 8, "Sole").sized(545, 214, 8, "Carrier")),
    ] {
        assert_eq!(lines(&page.read()), ["Sole Carrier", &CLAUSE.join(" ")], "{how}");
    }
}

#[test]
fn a_level_watermark_is_a_stamp_on_the_first_page_that_has_it() {
    let artifact = "/Artifact << /Subtype /Watermark >> BDC";
    for (before, y, size, after) in [
        (".8 g", 218, 44, ""),
        ("", 212, 30, ""),
        ("1 0 0 rg", 219, 16, ""),
        (".8 g", 212, 10, ""),
        (".8 g", 500, 60, ""),
        (artifact, 400, 10, "EMC"),
    ] {
        let marked = |page: Page| page.raw(before).sized(200, y, size, "DRAFT COPY").raw(after);
        let second = Page::default().lines(130, 200, &CLAUSE.map(|line| line.replace('e', "a")));
        let document = read("a.pdf", pdf(&[marked(clause()), marked(second)]));
        assert_eq!(
            lines(&document)[..2],
            [&CLAUSE.join(" "), "[stamp: DRAFT COPY]"],
            "{size} at {y}"
        );
        assert_eq!(document.text.matches("DRAFT").count(), 1);
    }
}

#[test]
fn line_numbers_are_left_out() {
    let numbered = |x: u32, pitch: u32, count: u32| {
        (0..count).fold(clause(), |page, n| page.text(x, 200 + pitch * n, &(n + 1).to_string()))
    };
    for (how, page) in [
        ("left", numbered(100, 12, 4)),
        ("right", numbered(560, 12, 4)),
        ("pleading paper", numbered(100, 19, 28)),
    ] {
        assert_eq!(page.read().text, CLAUSE.join(" "), "{how}");
    }
    let long = [CLAUSE[1]; 11];
    let fifths = Page::default().lines(130, 200, &long).text(106, 248, "5").text(100, 308, "10");
    assert_eq!(fifths.read().text, long.join(" "));
    assert_eq!(
        Page::default().lines(130, 200, &long[..7]).text(106, 248, "5").read().text,
        long[..7].join(" ")
    );
}

#[test]
fn numbers_of_clauses_and_rows_are_not_taken_for_line_numbers() {
    let clauses = (0..5).fold(Page::default(), |page, n| {
        let y = 200 + 36 * n;
        page.text(100, y, &(n + 1).to_string()).lines(130, y, &[&CLAUSE[0][3..], "other carrier."])
    });
    let starts: String = lines(&clauses.read()).iter().map(|line| &line[..2]).collect();
    assert_eq!(starts, "1 2 3 4 5 ");
    let rows = (1..=20).fold(Page::default(), |page, n| {
        let y = 200 + 14 * n;
        page.text(100, y, &n.to_string()).text(130, y, "crates of apples").text(400, y, "40")
    });
    assert!(lines(&rows.read()).contains(&"7 | crates of apples | 40"));
}

#[test]
fn a_value_filled_into_a_blank_stays_in_its_sentence() {
    let typed = Page::default().text(72, 200, "The rent is ______________ a month.");
    let ruled = Page::default()
        .text(72, 200, "The rent is")
        .rule((144, 201), (228, 201))
        .text(234, 200, "a month.");
    for form in [typed, ruled] {
        for y in [194, 198, 200, 202] {
            let page = form.clone().text(72, 230, "It is due in advance.").text(160, y, "GBP 900");
            assert_eq!(lines(&page.read())[0], "The rent is GBP 900 a month.", "at {y}");
        }
    }
}

#[test]
fn labels_and_their_values_are_not_two_columns() {
    let page = (1..=6).fold(Page::default(), |page, n| {
        page.text(72, 200 + 14 * n, &format!("Amount of instalment {n}:"))
    });
    let page = (1..=6).fold(page, |page, n| {
        page.text(240, 200 + 14 * n, &format!("GBP {n},000 by the end of June"))
    });
    assert!(
        lines(&page.read()).contains(&"Amount of instalment 2: | GBP 2,000 by the end of June")
    );
}

#[test]
fn spaces_that_fall_one_under_another_are_no_gutter() {
    let typed = ["the parties to this deed shall each bear their own costs of and"; 6];
    let spaced = [
        "Signed for the Owner:     Jane Roe",
        "Signed for the Agent:     John Doe",
        "Signed for the Buyer:     Mary Poe",
    ];
    let page = Page::default().raw("0.6 Tc").lines(72, 200, &typed).lines(65, 400, &spaced);
    assert_eq!(lines(&page.read())[0], typed.join(" "));
}

#[test]
fn a_footer_is_given_once_without_its_page_number() {
    let page = |n: u32| {
        let footer =
            ["Late sums bear interest at the rate of", &format!("9% a year. Page {n} of 3")];
        Page::default().text(72, 200, &format!("Term {}.", n * n)).lines(72, 740, &footer)
    };
    let document = read("a.pdf", pdf(&[page(1), page(2), page(3)]));
    assert_eq!(
        lines(&document)[3..],
        ["[footer: Late sums bear interest at the rate of 9% a year.]"]
    );
}

#[test]
fn a_table_of_narrow_cells_is_not_torn_into_two_columns() {
    let page = (0..8).fold(Page::default(), |page, n| {
        let cells = [
            (72, "Una Tarn"),
            (132, "Fir Bank"),
            (192, "41926850"),
            (252, "91234510"),
            (312, "Grade 12"),
            (372, "45000"),
        ];
        cells.iter().fold(page, |page, (x, text)| {
            page.raw(&format!("BT /F1 10 Tf {x} {} Td ({text}) Tj ET", 592 - 18 * n))
        })
    });
    assert!(
        lines(&page.read()).iter().all(|row| row.starts_with("Una Tarn") && row.contains("45000"))
    );
}

#[test]
fn a_column_of_filled_blanks_stays_with_its_labels() {
    for is_typed in [true, false] {
        let form = (1..=6).fold(Page::default(), |page, n| {
            let (page, y) = (
                page.text(72, 200 + 18 * n, &format!("The sum due in month {n} is")),
                200 + 18 * n,
            );
            if is_typed {
                page.text(240, y, &"_".repeat(40))
            } else {
                page.rule((240, y + 1), (480, y + 1))
            }
        });
        let filled = (1..=6).fold(form, |page, n| {
            page.text(250, 194 + 18 * n, &format!("GBP {n},100 by bank transfer"))
        });
        assert!(
            filled.read().text.replace("| ", "").contains("month 2 is GBP 2,100 by bank transfer"),
            "{is_typed}"
        );
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn no_word_is_lost_whatever_its_size_and_whatever_lines_cross_it(
        phrases in prop::collection::vec((30..300_u32, 100..220_u32, prop::sample::select(vec![7, 10, 10, 10, 14, 20]), 1..4_usize), 1..30),
        rules in prop::collection::vec((30..400_u32, 100..220_u32, 3..200_u32, any::<bool>()), 0..12),
    ) {
        let word = |n: usize| format!("w{}", char::from(b'A' + n as u8).to_string().repeat(2));
        let page = phrases.iter().enumerate().fold(Page::default(), |page, (n, &(x, y, size, length))| {
            page.sized(x, y, size, &format!("{} {}", word(n % 26), "and so forth on ".repeat(length - 1)))
        });
        let page = rules.iter().fold(page, |page, &(x, y, length, across)| {
            page.rule((x, y), if across { (x + length, y) } else { (x, y + length) })
        });
        let text = page.read().text;
        prop_assert_eq!(text.matches('[').count(), text.matches(']').count(), "{}", text);
        for letter in (b'A'..=b'Z').take(phrases.len()).map(char::from) {
            prop_assert!(text.contains(letter), "{} in {}", letter, text);
        }
    }
}

#[test]
fn line_numbers_in_the_margin_of_a_short_file_are_left_out() {
    let text = ["LEASE", "", "The rent is due monthly.", "", "The term is one year."];
    let numbers = ["1", "2", "3", "4", "5"];
    let document = Page::default().lines(40, 100, &numbers).lines(72, 100, &text).read();
    assert!(!document.text.contains(char::is_numeric), "{}", document.text);
}

#[test]
fn what_is_not_covered_is_read_with_the_cause_beside_it() {
    let cell = |first: &str, lines: usize| {
        let more = "and whatever else comes of it at home";
        [vec![format!("{first} is the matter of this cell")], vec![more.into(); lines - 1]].concat()
    };
    let rows = [("Fire", "Smoke"), ("Flood", "Frost"), ("Theft", "Guests")];
    let page = (0..).zip(rows).fold(Page::default(), |page, (n, (cause, exclusion))| {
        page.lines(50, 100 + 84 * n, &cell(cause, 3)).lines(320, 100 + 84 * n, &cell(exclusion, 6))
    });
    let text = page.read().text;
    let order = rows.iter().flat_map(|(cause, exclusion)| [text.find(cause), text.find(exclusion)]);
    assert!(order.is_sorted() && !text.contains('|'), "{text}");
}
