//! Plain text, Markdown, HTML, spreadsheets, DOC, RTF and ODT.

use proviso_documents::Format;

use crate::write_docx::package;
use crate::{lines, numbers, read};

#[test]
fn text_reads_the_same_in_every_encoding_and_with_any_line_end() {
    let text = "版权所有，未经许可不得转让。\n第一条 本协议自双方签字盖章之日起生效。\n第二条 费用为𠮷祥公司所定。";
    let utf16 = |unit: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{text}").encode_utf16().flat_map(unit).collect()
    };
    let saved: [Vec<u8>; 6] = [
        text.into(),
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.replace('\n', "\r").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        encoding_rs::GB18030.encode(text).0.into(),
    ];
    for bytes in saved {
        assert_eq!(read("a.TXT", bytes).text, text);
    }
    assert_eq!(
        read("a.txt", b"The \x93Fee\x94 is \xa3400 for the caf\xe9.").text,
        "The “Fee” is £400 for the café."
    );
}

#[test]
fn markdown_loses_its_markup_and_keeps_its_numbers() {
    let source = "#\u{a0}Lease\n\n4. **Rent.** It is due\n   monthly to <Landlord Name>.\n6. [Repairs](http://example.com) are ~~not~~ included.\n\n\
        6.1 The roof is excluded.\n6.2 So is the lift.\n\n| Item | Fee |\n|---|---|\n| Key | |\n| Parking | 40 |\n";
    assert_eq!(
        lines(&read("a.md", source)),
        [
            "Lease",
            "4. Rent. It is due monthly to <Landlord Name>.",
            "6. Repairs are [struck out: not] included.",
            "6.1 The roof is excluded.",
            "6.2 So is the lift.",
            "Item | Fee",
            "Key |",
            "Parking | 40",
        ]
    );
}

#[test]
fn html_reads_as_a_browser_shows_it() {
    let source = "<!doctype html><title>Tab</title><style>p{}</style><h1>Terms &amp; Fees</h1><script>run()</script><!-- note -->
        <p style='display: none'>Unseen<ol start=3><li>Pay in <del>30</del><ins>60</ins>&nbsp;days:<ol type=a><li>by card<li>in ca<b>sh</b></ol></ol>
        <table><tr><td rowspan=2>North<td>Basic<td>&lt;40<tr><td>Full<td>90<tr><td colspan=2>Total<td>130</table>";
    let document = read("a.html", source);
    assert_eq!(
        lines(&document),
        [
            "Terms & Fees",
            "3. Pay in 60 days:",
            "a. by card",
            "b. in cash",
            "North | Basic | <40",
            "North | Full | 90",
            "Total | | 130"
        ]
    );
    assert!(document.tracked_changes);
}

#[test]
fn a_fee_schedule_reads_the_same_however_it_was_exported() {
    let clean = "项目,说明,费用\n仓储服务,\"每月, 每个托盘\",40\n装卸服务,,12\n";
    let expected = ["项目 | 说明 | 费用", "仓储服务 | 每月, 每个托盘 | 40", "装卸服务 | | 12"];
    let semicolons =
        "项目;说明;费用;;\r\n;;;;\r\n仓储服务;每月, 每个托盘;40;;\r\n装卸服务;;12;;\r\n";
    assert_eq!(lines(&read("a.csv", clean)), expected);
    assert_eq!(lines(&read("a.csv", encoding_rs::GBK.encode(semicolons).0)), expected);
    assert_eq!(lines(&read("a.tsv", semicolons.replace(';', "\t"))), expected);
    assert_eq!(lines(&read("a.csv", format!("sep=;\r\n{semicolons}"))), expected);
    assert_eq!(lines(&read("a.csv", clean.replace("40", "\x1b[32m40\x1b[0m"))), expected);
    let titled = read("a.csv", format!("收费标准,,\n\n{clean}"));
    assert_eq!(lines(&titled), [&["收费标准"][..], &expected].concat());
}

#[test]
fn a_doc_keeps_its_numbers_and_marks_its_deletions() {
    let document = read("a.doc", include_bytes!("fixtures/tracked.doc"));
    assert_eq!(
        lines(&document),
        ["1. Payment", "1.1 Pay within [struck out: thirty]sixty days.", "2. 争议解决"]
    );
    assert!(document.tracked_changes);
}

#[test]
fn rtf_is_told_by_its_content_and_shows_the_numbers_that_were_saved() {
    let source = r"{\rtf1\ansi\ansicpg936{\*\listtable{\list\listid1{\listlevel\levelnfc39{\leveltext\'01\'00;}{\levelnumbers\'01;}}}}
        {\*\listoverridetable{\listoverride\listid1\ls1}}\pard{\listtext \'b5\'da\'d2\'bb\'cc\'f5\tab}\ls1 \'d7\'e2\'bd\'f0{\deleted 30}60\par}";
    let document = read("a.doc", source.replace("\n        ", ""));
    assert_eq!((&*document.text, document.format), ("第一条 租金[struck out: 30]60", Format::Rtf));
    assert!(document.tracked_changes);
}

#[test]
fn odt_gives_its_clauses() {
    let content = r#"<office:document-content xmlns:office="urn:oasis:names:tc:opendocument:xmlns:office:1.0"
        xmlns:text="urn:oasis:names:tc:opendocument:xmlns:text:1.0"><office:body><office:text>
        <text:p>1. Grant. You may install one copy.</text:p><text:p>2. Term. One year.</text:p>
        </office:text></office:body></office:document-content>"#;
    let file = package(&[
        ("mimetype", "application/vnd.oasis.opendocument.text"),
        ("content.xml", content),
    ]);
    assert_eq!(numbers(&read("a.odt", file)), ["1", "2"]);
}

#[test]
fn nested_lists_that_count_alike_keep_their_levels() {
    let source = "1. Host it.\n2. Back it up:\n   1. daily; and\n   2. weekly.\n3. Report on it.\n";
    assert_eq!(crate::numbers(&read("a.md", source)), ["1", "2", "2(1)", "2(2)", "3"]);
}

#[test]
fn raised_digits_stay_apart_from_their_figure() {
    assert_eq!(read("a.html", "<p>Up to 10<sup>3</sup> units.</p>").text, "Up to 10³ units.");
}
