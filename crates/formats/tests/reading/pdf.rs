//! Getting a PDF's glyphs: fonts, forms, passwords and the fall back from one reader to the other.

use std::collections::BTreeMap;
use std::sync::Arc;

use pdf_extract::encryption::crypt_filters::{Aes256CryptFilter, CryptFilter};
use pdf_extract::{EncryptionState, EncryptionVersion, Permissions};
use proviso_documents::PageReading;
use proviso_formats::{ReadFault, Reading};

use crate::write_pdf::{Page, pdf};
use crate::{PLAINLY, lines, numbers, read, read_with};

fn saying(text: &str) -> Page {
    Page::default().text(72, 200, text)
}

#[test]
fn a_page_that_the_first_reader_panics_on_is_read_by_the_second() {
    let chinese = Page::default().chinese(72, 200, 0.0, "出租方为东湖仓储有限公司。");
    let document = read(
        "a.pdf",
        pdf(&[saying("First page."), chinese, Page::default(), saying("Last page.")]),
    );
    assert_eq!(lines(&document), ["First page.", "出租方为东湖仓储有限公司。", "Last page."]);
    assert_eq!(document.page_at(document.text.find("Last").unwrap()), Some(4));
    assert_eq!(document.pages[2].reading, PageReading::Blank);
}

#[test]
fn text_that_the_first_reader_would_drop_or_misplace_is_read() {
    let quoted = Page::default()
        .raw("BT /F1 10 Tf 30 TL 72 600 Td (Shown plainly.) Tj (Shown with a quote.) ' ET");
    let form = saying("Middle.")
        .object("/Subtype /Form /BBox [0 0 200 20]", b"BT /F1 10 Tf 0 5 Td (Stamped on top.) Tj ET")
        .raw("q 1 0 0 1 72 650 cm /X0 Do Q");
    let document = read("a.pdf", pdf(&[quoted, form]));
    assert_eq!(
        lines(&document),
        ["Shown plainly.", "Shown with a quote.", "Stamped on top.", "Middle."]
    );
}

#[test]
fn widths_given_as_a_range_do_not_split_words() {
    let to_unicode = b"1 begincodespacerange <0000> <ffff> endcodespacerange 1 beginbfrange <0020> <007e> <0020> endbfrange";
    let font = "/Type /Font /Subtype /Type0 /BaseFont /Wide /Encoding /Identity-H /ToUnicode @0 /DescendantFonts [<<
        /Type /Font /Subtype /CIDFontType2 /BaseFont /Wide /DW 100 /W [32 126 600] /FontDescriptor << /Flags 4 >>
        /CIDSystemInfo << /Registry (Adobe) /Ordering (Identity) /Supplement 0 >> >>]";
    // Each glyph is placed on its own, as a browser prints it.
    let glyphs: String =
        "I. Definition".bytes().map(|code| format!("<00{code:02x}> Tj 6 0 Td ")).collect();
    let page = Page::default()
        .object("", to_unicode)
        .font("W", font)
        .raw(&format!("BT /W 10 Tf 72 650 Td {glyphs} ET"));
    let document =
        read("a.pdf", pdf(&[page.text(72, 200, "Secrets are what the Owner marks so.")]));
    assert_eq!(lines(&document)[0], "I. Definition");
    assert_eq!(numbers(&document), ["I"]);
}

#[test]
fn filled_form_values_stand_beside_their_labels() {
    let page = saying("Tenant:").text(90, 230, "Pets allowed").entry(
        "/Annots [<< /Subtype /Widget /Parent << /FT /Tx /V <feff674e660e> >> /Rect [120 588 300 602] >>
        << /Subtype /Widget /FT /Btn /AS /Yes /Rect [72 560 84 572] >>
        << /Subtype /Widget /FT /Tx /F 2 /V (hidden) /Rect [72 500 300 514] >>
        << /Subtype /FreeText /Contents (Signed\\rin Leeds) /Rect [72 400 300 414] >>]",
    );
    assert_eq!(
        lines(&read("a.pdf", pdf(&[page]))),
        ["Tenant: 李明", "☒ Pets allowed", "Signed in Leeds"]
    );
}

fn encrypted(user_password: &str, aes: bool) -> Vec<u8> {
    let mut document =
        pdf_extract::Document::load_mem(&pdf(&[saying("The price is secret.")])).unwrap();
    let (owner_password, permissions) = ("owner", Permissions::empty());
    let filter: Arc<dyn CryptFilter> = Arc::new(Aes256CryptFilter);
    let version = match aes {
        false => EncryptionVersion::V2 {
            document: &document,
            owner_password,
            user_password,
            key_length: 128,
            permissions,
        },
        true => EncryptionVersion::V5 {
            encrypt_metadata: true,
            crypt_filters: BTreeMap::from([(b"StdCF".to_vec(), filter)]),
            file_encryption_key: &[7; 32],
            stream_filter: b"StdCF".to_vec(),
            string_filter: b"StdCF".to_vec(),
            owner_password,
            user_password,
            permissions,
        },
    };
    let state = EncryptionState::try_from(version).unwrap();
    document.encrypt(&state).unwrap();
    let mut bytes = Vec::new();
    document.save_to(&mut bytes).unwrap();
    bytes
}

#[test]
fn an_owner_password_is_no_lock() {
    let document =
        read_with("a.pdf", encrypted("", false), &Reading { password: Some("other"), ..PLAINLY })
            .unwrap();
    assert_eq!((&*document.text, document.locked), ("The price is secret.", false));
}

#[test]
fn a_locked_file_asks_for_its_password() {
    for aes in [false, true] {
        let file = encrypted("sesame", aes);
        let with = |password| read_with("a.pdf", &file, &Reading { password, ..PLAINLY });
        assert_eq!(with(None), Err(ReadFault::PasswordNeeded));
        assert_eq!(with(Some("barley")), Err(ReadFault::WrongPassword));
        let document = with(Some("sesame")).unwrap();
        assert_eq!((&*document.text, document.locked), ("The price is secret.", true));
    }
}

#[test]
fn a_page_whose_content_is_lost_is_unread_and_not_blank() {
    let document = read("a.pdf", pdf(&[saying("Sound."), Page::default().raw("/Gone Do")]));
    assert_eq!(document.unread_pages(), [2]);
}

#[test]
fn every_article_of_a_long_code_is_a_clause_on_its_page() {
    let article = |n: u32| {
        Page::default().chinese(92, 200, 0.0, &format!("第{n}条 当事人应当诚实守信。")).text(
            300,
            750,
            &n.to_string(),
        )
    };
    let document = read("a.pdf", pdf(&(1..=150).map(article).collect::<Vec<_>>()));
    let found: Vec<_> = document
        .clauses
        .iter()
        .map(|it| (it.number.clone().unwrap(), document.page_at(it.span.start).unwrap()))
        .collect();
    assert_eq!(found, (1..=150).map(|n| (format!("第{n}条"), n)).collect::<Vec<_>>());
    assert!(lines(&document).iter().all(|line| line.ends_with("守信。")));
}
