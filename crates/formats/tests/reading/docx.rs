//! DOCX, apart from its automatic numbers.

use crate::write_docx::{docx, paragraph, plain, run};
use crate::{lines, numbers, read};

#[test]
fn typed_numbers_are_clauses_too() {
    let body = ["第一条 服务内容", "1.1 乙方提供仓储服务。", "第二条 费用"].map(plain).concat();
    assert_eq!(numbers(&read("a.docx", docx(&body, &[]))), ["第一条", "1.1", "第二条"]);
}

#[test]
fn tracked_changes_read_as_accepted_and_are_flagged() {
    let replaced = format!(
        "<w:del><w:r><w:delText>thirty</w:delText></w:r></w:del><w:ins>{}</w:ins>",
        run("sixty")
    );
    let tracked = [
        paragraph("", &format!("<w:moveFrom>{}</w:moveFrom>", run("Tax is extra."))),
        paragraph("<w:rPr><w:del/></w:rPr>", &(run("Pay within ") + &replaced)),
        plain(" days."),
        format!(
            "<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{}</w:tc></w:tr></w:tbl>",
            plain("Old fee")
        ),
        paragraph("", &format!("<w:moveTo>{}</w:moveTo>", run("Tax is extra."))),
    ];
    let tracked = read("a.docx", docx(&tracked.concat(), &[]));
    let accepted =
        read("a.docx", docx(&["Pay within sixty days.", "Tax is extra."].map(plain).concat(), &[]));
    assert_eq!(tracked.text, accepted.text);
    assert!(tracked.tracked_changes && !accepted.tracked_changes);
}

#[test]
fn rows_keep_blank_and_merged_cells_in_place() {
    let cell = |properties: &str, text: &str| {
        format!("<w:tc><w:tcPr>{properties}</w:tcPr>{}</w:tc>", plain(text))
    };
    let rows = [
        ["Region", "Plan", "Setup", "Monthly"].map(|text| cell("", text)).concat(),
        [
            cell(r#"<w:vMerge w:val="restart"/>"#, "North"),
            cell("", "Basic"),
            cell("", ""),
            cell("", "40"),
        ]
        .concat(),
        [cell("<w:vMerge/>", ""), cell(r#"<w:gridSpan w:val="2"/>"#, "Bespoke"), cell("", "90")]
            .concat(),
    ];
    let table =
        format!("<w:tbl>{}</w:tbl>", rows.map(|row| format!("<w:tr>{row}</w:tr>")).concat());
    assert_eq!(
        lines(&read("a.docx", docx(&table, &[]))),
        ["Region | Plan | Setup | Monthly", "North | Basic | | 40", "North | Bespoke | | 90"]
    );
}

#[test]
fn a_table_that_only_lays_out_clauses_gives_clauses() {
    let row = |number, text| {
        format!("<w:tr><w:tc>{}</w:tc><w:tc>{}</w:tc></w:tr>", plain(number), plain(text))
    };
    let table = format!(
        "<w:tbl>{}{}</w:tbl>",
        row("1.", "Fees are due monthly."),
        row("2.", "Either party may leave.")
    );
    assert_eq!(numbers(&read("a.docx", docx(&table, &[]))), ["1", "2"]);
}

#[test]
fn footnotes_and_text_boxes_follow_their_paragraph_once() {
    let text_box = format!(
        "<w:pict><w:txbxContent>{}</w:txbxContent></w:pict>",
        plain("Subject to contract.")
    );
    let extras = format!(
        r#"<w:r><w:footnoteReference w:id="7"/></w:r>
        <w:r><mc:AlternateContent><mc:Choice>{text_box}</mc:Choice><mc:Fallback>{text_box}</mc:Fallback></mc:AlternateContent></w:r>"#
    );
    let body = paragraph("", &(run("The fee is $100.") + &extras)) + &plain("It is fixed.");
    let notes = format!(r#"<w:footnote w:id="7">{}</w:footnote>"#, plain("Before tax."));
    assert_eq!(
        lines(&read("a.docx", docx(&body, &[("footnotes", &notes)]))),
        ["The fee is $100.[1]", "[1] Before tax.", "Subject to contract.", "It is fixed."]
    );
}

#[test]
fn only_what_word_shows_is_read_and_struck_text_says_so() {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let styled =
        |property, text| format!("<w:r><w:rPr><w:{property}/></w:rPr><w:t>{text}</w:t></w:r>");
    let runs = [
        run("See clause "),
        mark("begin")
            + "<w:r><w:instrText>REF _Ref1</w:instrText></w:r>"
            + &mark("separate")
            + &run("4.2")
            + &mark("end"),
        styled("vanish", "drafting note"),
        format!("<w:sdt><w:sdtContent>{}</w:sdtContent></w:sdt>", run(" within ")),
        styled("strike", "ten"),
        run(" five days "),
        r#"<w:r><w:sym w:font="Wingdings" w:char="F0FE"/></w:r>"#.into(),
    ];
    let document = read("a.docx", docx(&paragraph("", &runs.concat()), &[]));
    assert_eq!(document.text, "See clause 4.2 within [struck out: ten] five days ☑");
}
