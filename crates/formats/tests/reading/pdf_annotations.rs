//! What is laid on a PDF's pages or packed inside it: fields, stamps, comments, files and forms.

use proviso_documents::{Document, HiddenKind, UnreadKind};

use crate::lines;
use crate::write_pdf::{Page, pdf};

const BESIDE: &str = "/Rect [130 588 300 602]";

fn labelled() -> Page {
    Page::default().text(72, 200, "Interest:")
}

fn drawn(page: Page, text: &str) -> Page {
    page.appearance("170 14", &format!("BT /F1 10 Tf 2 4 Td ({text}) Tj ET"))
}

fn unread(document: &Document) -> Vec<(UnreadKind, Option<String>)> {
    document.unread().into_iter().map(|it| (it.what, it.name)).collect()
}

#[test]
fn a_field_reads_as_it_is_displayed() {
    let field = |page: Page, entries: &str| {
        page.annotations(&[&format!("/Subtype /Widget /FT /Tx {BESIDE} {entries}")]).read().text
    };
    assert_eq!(field(drawn(labelled(), "5.00%"), "/V (0.05) /AP << /N @0 >>"), "Interest: 5.00%");
    assert_eq!(
        field(labelled(), "/V (0.05) /AA << /F << /JS (AFPercent_Format(1, 0);) >> >>"),
        "Interest: 5.0%"
    );
    let money = r#"/V (1250.5) /AA << /F << /JS (AFNumber_Format(2, 0, 0, 0, "$", true);) >> >>"#;
    assert_eq!(field(labelled(), money), "Interest: $1,250.50");
    let redrawn = drawn(labelled(), "old").catalog("/AcroForm << /NeedAppearances true >>");
    assert_eq!(field(redrawn, "/V (new) /AP << /N @0 >>"), "Interest: new");
}

#[test]
fn stamps_and_signatures_are_read_and_marked() {
    let signature = "/Subtype /Widget /FT /Sig /V << /Name (Jane Roe) /M (D:20310504120000Z) >>";
    let slanted =
        labelled().appearance("170 14", "BT /F1 6 Tf .9 .4 -.4 .9 2 0 Tm (NOT VALID) Tj ET");
    for (page, entries, expected) in [
        (drawn(labelled(), "CANCELLED"), "/Subtype /Stamp /AP << /N @0 >>", "[stamp: CANCELLED]"),
        (slanted, "/Subtype /Watermark /AP << /N @0 >>", "[stamp: NOT VALID]"),
        (labelled(), "/Subtype /Stamp /Name /SBVoid", "[stamp: Void]"),
        (
            drawn(labelled(), "Signed by J. Roe"),
            &format!("{signature} /AP << /N @0 >>"),
            "[signature: Signed by J. Roe]",
        ),
        (labelled(), signature, "[signature: signed digitally, Jane Roe, 2031-05-04]"),
    ] {
        let document = page.annotations(&[&format!("{entries} {BESIDE}")]).read();
        assert_eq!((lines(&document), unread(&document)), (vec!["Interest:", expected], vec![]));
    }
}

#[test]
fn a_comment_follows_its_paragraph_and_an_insertion_stands_in_its_place() {
    let page = Page::default()
        .text(72, 200, "Pay within days.")
        .text(72, 300, "The law is English.")
        .annotations(&[
            "/Subtype /Highlight /C [1 1 0] /T (Ann) /Contents (Too short.) /Rect [72 589 130 601]",
            "/Subtype /Popup /Contents (Too short.) /Rect [400 500 500 600]",
            "/Subtype /Text /RC (<body><p>Is it <b>agreed</b>?</p></body>) /Rect [500 490 520 510]",
            "/Subtype /Caret /Contents (sixty) /Rect [132 588 138 594]",
            "/Subtype /Link /Rect [72 489 130 501]",
        ]);
    assert_eq!(
        lines(&page.read()),
        [
            "Pay within [inserted: sixty] days.",
            "[comment: Ann: Too short.]",
            "The law is English.",
            "[comment: Is it agreed?]"
        ]
    );
}

#[test]
fn handwriting_and_unknown_annotations_are_named_and_hidden_ones_reported() {
    let document = labelled()
        .annotations(&[
            "/Subtype /Ink /InkList [[300 300 310 330 320 300 330 330]] /Rect [300 300 330 330]",
            "/Subtype /Sound /Rect [400 300 420 320]",
            "/Subtype /FreeText /F 2 /Contents (Waived) /Rect [72 400 300 414]",
        ])
        .read();
    assert_eq!(
        unread(&document),
        [(UnreadKind::Drawing, None), (UnreadKind::Other, Some("Sound".into()))]
    );
    assert_eq!(
        (&*document.text, document.omitted.hidden[0].what),
        ("Interest:", HiddenKind::Concealed)
    );
}

#[test]
fn the_files_inside_are_read_or_named() {
    let inner = pdf(&[Page::default().text(72, 200, "The goods are chilled.")]);
    let page = Page::default()
        .text(72, 200, "Open the portfolio.")
        .object("", &inner)
        .object("", b"The fee is fixed.")
        .object("", &[0, 1, 2])
        .catalog("/Collection << >> /Names << /EmbeddedFiles << /Kids [<< /Names [(a) << /F (deed.pdf) /EF << /F @0 >> >>
            (b) << /UF (plan.dwg) /EF << /F @2 >> >>] >>] >> >> /AF [<< /F (deed.pdf) /EF << /F @0 >> >>]")
        .annotations(&["/Subtype /FileAttachment /Rect [0 0 9 9] /FS << /F (fee.txt) /EF << /F @1 >> >>"]);
    let document = page.read();
    assert_eq!(
        lines(&document)[1..],
        [
            "[attachment: deed.pdf]",
            "The goods are chilled.",
            "[attachment: fee.txt]",
            "The fee is fixed."
        ]
    );
    assert_eq!(unread(&document), [(UnreadKind::Attachment, Some("plan.dwg".into()))]);
}

#[test]
fn an_xfa_form_gives_its_wording_and_values_and_is_still_named() {
    let form = r#"<xdp:xdp xmlns:xdp="x" xmlns:xfa="y"><template><subform name="lease">
        <draw><value><text>The Tenant pays monthly.</text></value></draw>
        <draw presence="hidden"><value><text>Old wording.</text></value></draw>
        <field name="rent"><caption><value><text>Rent</text></value></caption></field>
        <field name="pets"><ui><checkButton/></ui><caption><value><text>Pets</text></value></caption></field>
        </subform></template><xfa:datasets><xfa:data><lease><rent>900</rent><pets>1</pets><note>Agreed</note></lease>
        </xfa:data></xfa:datasets></xdp:xdp>"#;
    let page = Page::default().text(72, 200, "Please wait.").object("", form.as_bytes());
    let document = page.catalog("/NeedsRendering true /AcroForm << /XFA @0 >>").read();
    assert_eq!(
        lines(&document)[1..],
        ["The Tenant pays monthly.", "Rent: 900", "☒ Pets", "note: Agreed"]
    );
    assert_eq!(unread(&document), [(UnreadKind::Form, None)]);
}
