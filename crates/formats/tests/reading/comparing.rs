//! Differences between two files that are not in their words.

use image::{GrayImage, ImageFormat, Luma};
use proviso_documents::{ChangeFlag, Document, LinkChange, NonTextKind, compare, not_compared};

use crate::read;
use crate::scans::encoded;
use crate::write_docx::{docx, docx_with, field, item, list, paragraph, plain, run};

/// The number of each changed clause in the new version, with its flags.
fn changes(old: &Document, new: &Document) -> Vec<(String, Vec<ChangeFlag>)> {
    let comparison = compare(old, new);
    let changes = comparison.changes().cloned();
    changes.map(|it| (it.new.and_then(|it| it.number).unwrap_or_default(), it.flags)).collect()
}

fn around(clause: &str) -> String {
    [&plain("1. Fees are fixed."), clause, &plain("3. Notices are in writing.")].concat()
}

#[test]
fn a_link_that_leads_elsewhere_is_a_change_in_its_clause() {
    let with_link = |address: &str| {
        let link = format!(r#"<w:hyperlink r:id="{address}">{}</w:hyperlink>"#, run("terms"));
        let body = around(&paragraph("", &(run("2. The ") + &link + &run(" apply."))));
        read("a.docx", docx_with(&body, &[("hyperlink", address, b"")]))
    };
    let with_field = |address: &str| {
        let link = field(&format!("HYPERLINK \"{address}\""), Some("terms"));
        read(
            "a.docx",
            docx(&around(&paragraph("", &(run("2. The ") + &link + &run(" apply.")))), &[]),
        )
    };
    let (old, new) = (with_link("a.example"), with_field("b.example"));
    assert_eq!(changes(&old, &new), [("2".into(), vec![ChangeFlag::Link])]);
    let link = LinkChange { old: Some("a.example".into()), new: Some("b.example".into()) };
    assert_eq!(compare(&old, &new).rows[1].links, [link]);
    assert_eq!(changes(&old, &with_field("a.example")), []);

    let as_text = Document::from_text(&old.text);
    assert_eq!(
        (changes(&old, &as_text), not_compared(&old, &as_text)),
        (vec![], vec![NonTextKind::Link])
    );
}

#[test]
fn a_swapped_picture_or_a_redrawn_shape_is_a_change_in_its_clause() {
    let version = |tone: u8, width: u32| {
        let plan = encoded(&GrayImage::from_pixel(8, 8, Luma([tone])), ImageFormat::Png);
        let drawing =
            |inner: &str| paragraph("", &format!("<w:r><w:drawing>{inner}</w:drawing></w:r>"));
        let clause =
            plain("2. The premises are shaded.") + &drawing(r#"<w:blip r:embed="plan.png"/>"#);
        let body = around(&clause) + &drawing(&format!(r#"<w:ext cx="{width}" cy="9"/>"#));
        read("a.docx", docx_with(&body, &[("image", "plan.png", &plan)]))
    };
    assert_eq!(changes(&version(250, 9), &version(250, 9)), []);
    assert_eq!(
        changes(&version(250, 9), &version(240, 9)),
        [("2".into(), vec![ChangeFlag::Picture])]
    );
    assert_eq!(
        changes(&version(250, 9), &version(250, 5)),
        [("3".into(), vec![ChangeFlag::Picture])]
    );
}

#[test]
fn a_clause_that_joins_a_list_of_exceptions_has_changed_and_those_after_it_have_not() {
    let numbering =
        list(1, &[("decimal", "%1.", ""), ("decimal", "%1.%2", ""), ("lowerLetter", "(%3)", "")]);
    let version = |level| {
        let items = [
            (0, "Liability"),
            (1, "The cap does not apply to:"),
            (2, "fraud;"),
            (level, "Loss of data."),
            (1, "Each party insures itself."),
        ];
        read(
            "a.docx",
            docx(
                &items.map(|(level, text)| item(1, level, text)).concat(),
                &[("numbering", &numbering)],
            ),
        )
    };
    assert_eq!(changes(&version(1), &version(2)), [("1.1(b)".into(), vec![ChangeFlag::Level])]);
}

#[test]
fn a_tracked_change_in_an_equation_is_read_as_accepted() {
    let tracked = |kind, text| format!("<w:r><w:{kind}><w:t>{text}</w:t></w:{kind}></w:r>");
    let equation = format!(
        "<w:oMath>{}{}{}</w:oMath>",
        run("P=B"),
        tracked("del", "×2"),
        tracked("ins", "×3")
    );
    assert_eq!(read("a.docx", docx(&paragraph("", &equation), &[])).text, "P=B×3");
}
