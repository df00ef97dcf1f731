//! XLSX.

use proviso_documents::{HiddenKind, UnreadKind};

use crate::write_docx::{KINDS, links, package};
use crate::{hidden, lines, read, unread};

const MAIN: &str = r#"xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main""#;
/// Format 1 is a percentage, 2 is that struck through, 3 is white, and 4 is white on blue.
const STYLES: &str = r#"<fonts><font/><font><strike/></font><font><color theme="0"/></font></fonts>
    <fills><fill><patternFill/></fill><fill><patternFill patternType="solid"><fgColor rgb="FF1F3864"/></patternFill></fill></fills>
    <cellXfs><xf numFmtId="0"/><xf numFmtId="10"/><xf numFmtId="10" fontId="1"/><xf fontId="2"/><xf fontId="2" fillId="1"/></cellXfs>
    <dxfs><dxf><font><strike/></font></dxf></dxfs>"#;

/// `more` goes in the workbook's own part. `linked` are kinds and contents of the first sheet's parts.
pub fn workbook(sheets: &[&str], more: &str, linked: &[(&str, &str)]) -> Vec<u8> {
    let names = Vec::from_iter((0..sheets.len()).map(|n| format!("{n}.xml")));
    let entries: String = names
        .iter()
        .map(|it| format!(r#"<sheet name="Sheet {}" r:id="{it}"/>"#, &it[..1]))
        .collect();
    let mut parts = vec![
        (
            "xl/workbook.xml".into(),
            format!(
                r#"<workbook {MAIN} xmlns:r="{KINDS}"><sheets>{entries}</sheets>{more}</workbook>"#
            ),
        ),
        (
            "xl/_rels/workbook.xml.rels".into(),
            links(&Vec::from_iter(names.iter().map(|it| (&**it, "worksheet", &**it)))),
        ),
        ("xl/styles.xml".into(), format!("<styleSheet {MAIN}>{STYLES}</styleSheet>")),
        (
            "xl/_rels/0.xml.rels".into(),
            links(&Vec::from_iter(linked.iter().map(|(kind, _)| (*kind, *kind, *kind)))),
        ),
    ];
    parts.extend(
        names.iter().zip(sheets).map(|(name, it)| {
            (format!("xl/{name}"), format!("<worksheet {MAIN}>{it}</worksheet>"))
        }),
    );
    parts.extend(linked.iter().map(|(kind, content)| (format!("xl/{kind}"), content.to_string())));
    package(&Vec::from_iter(parts.iter().map(|(name, content): &(String, _)| (&**name, content))))
}

pub fn text_cell(text: &str) -> String {
    format!(r#"<c t="inlineStr"><is><t>{text}</t></is></c>"#)
}

/// One row that starts at C3, away from the corner.
fn sheet(cells: &str) -> String {
    format!(
        r#"<sheetData><row r="3"><c r="C3" t="inlineStr"><is><t>Fee</t></is></c>{cells}</row></sheetData>"#
    )
}

fn text(cells: &str) -> String {
    read("a.xlsx", workbook(&[&sheet(cells)], "", &[])).text
}

#[test]
fn values_show_as_they_are_formatted_and_struck_ones_say_so() {
    assert_eq!(
        text(r#"<c s="2"><v>0.02</v></c><c s="1"><v>0.015</v></c>"#),
        "Fee | [struck out: 2.00%] | 1.50%"
    );
    let runs = "<r><rPr><strike/></rPr><t>ninety </t></r><r><rPr/><t>ten days</t></r>";
    assert_eq!(
        text(&format!(r#"<c t="inlineStr"><is>{runs}</is></c>"#)),
        "Fee | [struck out: ninety] ten days"
    );
}

#[test]
fn a_strike_that_a_rule_applies_is_named() {
    let ruled = sheet("") + r#"<conditionalFormatting><cfRule dxfId="0"/></conditionalFormatting>"#;
    assert_eq!(unread(&read("a.xlsx", workbook(&[&ruled], "", &[]))), [UnreadKind::Strikes]);
}

#[test]
fn a_formula_with_no_stored_value_shows_as_written() {
    assert_eq!(text("<c><f>B2*C2</f><v/></c><c><f>1+1</f><v>2</v></c>"), "Fee | =B2*C2 | 2");
    assert_eq!(
        text(r#"<c r="D3"><f t="shared" si="0">D1*2</f></c><c><f t="shared" si="0"/></c>"#),
        "Fee | =D1*2 | =D1*2 (filled from D3)"
    );
    let uncalculated =
        workbook(&[&sheet("<c><f>B2*C2</f><v>0</v></c>")], r#"<calcPr fullCalcOnLoad="1"/>"#, &[]);
    assert_eq!(read("a.xlsx", uncalculated).text, "Fee | =B2*C2");
}

#[test]
fn hidden_cells_are_left_out_and_move_no_other() {
    let rows = r#"<cols><col min="1" max="1" hidden="1"/></cols><sheetData><row hidden="1"><c><v>1</v></c><c><v>2</v></c></row>
        <row><c><v>3</v></c><c s="4"><v>4</v></c><c s="3"><v>5</v></c><c s="2"><v>6</v></c></row></sheetData>"#;
    let document = read("a.xlsx", workbook(&[rows], "", &[]));
    assert_eq!(document.text, "4 | [struck out: 600.00%]");
    assert_eq!(hidden(&document), [HiddenKind::Concealed, HiddenKind::Invisible]);
}

#[test]
fn notes_stay_with_their_cell_and_a_thread_is_read_once() {
    let notes = r#"<comments><authors><author>Buyer</author></authors><commentList>
        <comment ref="D3" authorId="0"><text><r><t>Buyer:</t></r><r><t> Above 500 crates.</t></r></text></comment>
        <comment ref="C3" authorId="0"><text><t>[Threaded comment] Net?</t></text></comment></commentList></comments>"#;
    let thread = r#"<ThreadedComments><threadedComment ref="C3" personId="p"><text>Net?</text></threadedComment></ThreadedComments>"#;
    let file = workbook(
        &[&sheet("<c><v>120</v></c>")],
        "",
        &[("comments", notes), ("threadedComment", thread)],
    );
    assert_eq!(
        read("a.xlsx", file).text,
        "Fee [comment: Net?] | 120 [comment: Buyer: Above 500 crates.]"
    );
}

#[test]
fn text_boxes_and_footers_are_read_and_an_empty_sheet_is_not() {
    let footer = "<headerFooter><oddFooter>&amp;L&amp;9Prices exclude VAT&amp;RPage &amp;P</oddFooter></headerFooter>";
    let text_box = "<wsDr><sp><txBody><p><r><t>Fixed until June.</t></r></p></txBody></sp></wsDr>";
    let file = workbook(
        &[&(sheet("") + footer), "<sheetData/>", &sheet("")],
        "",
        &[("drawing", text_box)],
    );
    assert_eq!(
        lines(&read("a.xlsx", file)),
        ["Sheet 0", "Fee", "Fixed until June.", "Sheet 2", "Fee", "[footer: Prices exclude VAT]"]
    );
}
