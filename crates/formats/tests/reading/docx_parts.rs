//! DOCX: what stands around the text, and what is embedded in it.

use std::io::{Cursor, Write};

use proviso_documents::{HiddenKind, UnreadKind, compare};

use crate::workbooks::{text_cell, workbook};
use crate::write_docx::{docx, docx_with, element, field, paragraph, plain, run};
use crate::{hidden, lines, read, unread};

const SCAN: &[u8] = include_bytes!("fixtures/scan-zh.png");

fn with_footer(text: &str) -> Vec<u8> {
    let section = r#"<w:sectPr><w:headerReference r:id="h.xml"/><w:footerReference r:id="f.xml"/>
        <w:headerReference w:type="first" r:id="old.xml"/></w:sectPr>"#;
    let body = paragraph(section, &run("1. Rent is due monthly."))
        + &plain("2. Repairs are included.")
        + section;
    let paging =
        [run("Page "), field("PAGE", Some("2")), run(" of "), field("NUMPAGES", Some("9"))];
    let footer = element("ftr", &(plain(text) + &paragraph("", &paging.concat())));
    let [header, old] =
        ["Lease QF-7731", "An earlier deal"].map(|text| element("hdr", &plain(text)));
    docx_with(
        &body,
        &[
            ("header", "h.xml", header.as_bytes()),
            ("header", "old.xml", old.as_bytes()),
            ("footer", "f.xml", footer.as_bytes()),
        ],
    )
}

fn drawing(width_in_points: u32, content: &str) -> String {
    let (width, height) = (width_in_points * 12_700, width_in_points * 4_000);
    paragraph(
        "",
        &format!(
            r#"<w:r><w:drawing><inline><extent cx="{width}" cy="{height}"/>{content}</inline></w:drawing></w:r>"#
        ),
    )
}

#[test]
fn the_headers_and_footers_that_show_are_read_once_without_page_numbers() {
    let document = read("a.docx", with_footer("Interest is 9% a year."));
    assert_eq!(
        lines(&document)[2..],
        ["[header: Lease QF-7731]", "[footer: Interest is 9% a year.]"]
    );
    assert_eq!(hidden(&document), [HiddenKind::Concealed]);
    assert_eq!(document.number_at(document.text.len() - 1), None);
}

#[test]
fn a_comparison_sees_an_edited_footer() {
    let [old, new] = ["Interest is 9% a year.", "Interest is 19% a year."]
        .map(|it| read("a.docx", with_footer(it)));
    let changed: Vec<String> =
        compare(&old, &new).changes().map(|row| row.new.as_ref().unwrap().text()).collect();
    assert_eq!(changed, ["[footer: Interest is 19% a year.]"]);
}

#[test]
fn a_comment_is_marked_and_stays_with_its_clause() {
    let commented = run("1. Liability is capped.") + r#"<w:r><w:commentReference w:id="0"/></w:r>"#;
    let body = paragraph("", &commented)
        + &plain("The cap is yearly.")
        + &plain("2. Notices are written.");
    let comment = |id, text| {
        format!(r#"<w:comment w:id="{id}" w:author="Buyer">{}</w:comment>"#, plain(text))
    };
    let comments =
        comment(0, "Not agreed: see 2. Notices] too.") + &comment(1, "Why was this cut?");
    let document = read("a.docx", docx(&body, &[("comments", &comments)]));
    assert_eq!(lines(&document)[1], "[comment: Buyer: Not agreed: see 2. Notices⟧ too.]");
    assert_eq!(lines(&document)[4], "[comment: Buyer: Why was this cut?]");
    assert_eq!(document.number_at(document.text.find("yearly").unwrap()), Some("1"));
    assert_eq!(compare(&read("a.docx", docx(&body, &[])), &document).changes().count(), 2);
}

#[test]
fn a_picture_of_text_is_read_as_a_scan() {
    let body = plain("The terms follow.")
        + &drawing(450, r#"<blip r:embed="p.png"/>"#)
        + &plain("Signed below.");
    let document = read("a.docx", docx_with(&body, &[("image", "p.png", SCAN)]));
    let chinese = document.text.find(proviso_text::is_han).unwrap();
    assert!(document.is_scan_at(chinese) && !document.is_scan_at(document.text.len() - 1));
    assert_eq!((document.number_at(chinese), unread(&document)), (Some("第一条"), vec![]));
}

#[test]
fn a_picture_that_cannot_be_read_is_named_unless_it_is_a_logo() {
    let with_width = |width| {
        let body = plain("Schedule 1") + &drawing(width, r#"<blip r:embed="p.emf"/>"#);
        unread(&read("a.docx", docx_with(&body, &[("image", "p.emf", b"\x01\0\0\0 EMF")])))
    };
    assert_eq!((with_width(450), with_width(120)), (vec![UnreadKind::Picture], vec![]));
}

#[test]
fn an_embedded_workbook_is_read_however_it_is_wrapped() {
    let rates = workbook(
        &[&format!(
            "<sheetData><row>{}{}</row></sheetData>",
            text_cell("Harbour run"),
            text_cell("40")
        )],
        "",
        &[],
    );
    let mut object = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    object.create_stream("Package").unwrap().write_all(&rates).unwrap();
    let object = object.into_inner().into_inner();
    let embedded = |name, bytes: &[u8]| {
        let shown = format!(
            r#"<w:r><w:object><shape><imagedata r:id="preview"/></shape><OLEObject r:id="{name}"/></w:object></w:r>"#
        );
        let document =
            read("a.docx", docx_with(&paragraph("", &shown), &[("package", name, bytes)]));
        (unread(&document), document.text)
    };
    assert_eq!(embedded("a.xlsx", &rates), (vec![], "Harbour run | 40".into()));
    assert_eq!(embedded("a.bin", &object), (vec![], "Harbour run | 40".into()));
    assert_eq!(embedded("a.vsdx", b"a drawing"), (vec![UnreadKind::Object], String::new()));
}

#[test]
fn diagrams_and_charts_give_their_words_and_values() {
    let diagram = "<dataModel><pt><t><p><r><t>Escalate in 5 days</t></r></p></t></pt></dataModel>";
    let chart = r#"<chartSpace><ser><tx><v>Rebate</v></tx><cat><pt idx="0"><v>Gold</v></pt></cat>
        <val><formatCode>0%</formatCode><pt idx="0"><v>0.07</v></pt></val></ser></chartSpace>"#;
    let body =
        drawing(450, r#"<relIds r:dm="d.xml"/>"#) + &drawing(450, r#"<chart r:id="c.xml"/>"#);
    let file = docx_with(
        &body,
        &[("diagramData", "d.xml", diagram.as_bytes()), ("chart", "c.xml", chart.as_bytes())],
    );
    assert_eq!(lines(&read("a.docx", file)), ["Escalate in 5 days", "Rebate | Gold | 7%"]);
}

#[test]
fn an_unknown_element_is_named_and_not_skipped() {
    for (body, what, name) in [
        (paragraph("", "<w:r><w:hologram/></w:r>"), UnreadKind::Other, Some("hologram")),
        (
            "<w:aside><w:words>Fees double.</w:words></w:aside>".into(),
            UnreadKind::Other,
            Some("words"),
        ),
        (paragraph("", r#"<w:subDoc r:id="other"/>"#), UnreadKind::Other, Some("subDoc")),
        (drawing(450, r#"<graphicData uri="urn:model3d"/>"#), UnreadKind::Drawing, None),
        (paragraph("", r#"<w:r><w:fldChar w:fldCharType="begin"/></w:r>"#), UnreadKind::Form, None),
    ] {
        let found = read("a.docx", docx(&(plain("Rent is due.") + &body), &[])).unread();
        assert_eq!(
            Vec::from_iter(found.iter().map(|it| (it.what, it.name.as_deref()))),
            [(what, name)]
        );
    }
    let harmless = r#"<w:bookmarkStart w:id="1"/><w:proofErr/><w:hyperlink r:id="x"><w:r><w:t>Terms</w:t></w:r></w:hyperlink>"#;
    assert_eq!(unread(&read("a.docx", docx(&paragraph("", harmless), &[]))), []);
}

#[test]
fn formatting_that_is_out_of_place_leaves_nothing_unread() {
    let stray = r#"<w:r><w:b/><w:sz w:val="24"/><w:t>Rent is due.</w:t></w:r>"#;
    let document = read("a.docx", docx(&paragraph("", stray), &[]));
    assert_eq!((&*document.text, document.unread().len()), ("Rent is due.", 0));
}

#[test]
fn a_box_that_floats_in_front_of_the_text_is_pointed_out() {
    let uncertainties = |behind: u8| {
        let shape = r#"<w:wrapNone/><w:wsp><w:spPr><w:prstGeom prst="rect"/></w:spPr></w:wsp>"#;
        let drawing = format!(
            r#"<w:r><w:t>The sum is 900.</w:t><w:drawing><w:anchor behindDoc="{behind}">{shape}</w:anchor></w:drawing></w:r>"#
        );
        read("a.docx", docx(&paragraph("", &drawing), &[])).omitted.uncertainties
    };
    assert_eq!(
        (uncertainties(0), uncertainties(1)),
        (vec![proviso_documents::Uncertainty::UnderShape], vec![])
    );
}
