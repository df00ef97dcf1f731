//! E-mail and web archives.

use std::io::{Cursor, Write};

use proviso_documents::{Format, UnreadKind};
use proviso_formats::ReadFault;

use crate::write_docx::{docx, docx_with, plain};
use crate::{PLAINLY, lines, numbers, read, read_with, unread};

const ENVELOPE: &str = "From: Seller <sales@example.com>\r\nTo: buyer@example.org\r\nSubject: =?utf-8?B?5Lu35qC8?=\r\n";

/// Each part is its headers and its bytes.
fn multipart(kind: &str, parts: &[(&str, &[u8])]) -> Vec<u8> {
    let boundary = format!("part{}", parts.iter().map(|it| it.1.len()).sum::<usize>());
    let mut message = format!(
        "MIME-Version: 1.0\r\nContent-Type: multipart/{kind}; boundary=\"{boundary}.\"\r\n\r\n"
    );
    for (headers, bytes) in parts {
        let quoted: String = bytes.iter().map(|byte| format!("={byte:02X}")).collect();
        message += &format!(
            "--{boundary}.\r\n{headers}\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n{quoted}\r\n"
        );
    }
    format!("{message}--{boundary}.--\r\n").into()
}

fn email(kind: &str, parts: &[(&str, &[u8])]) -> Vec<u8> {
    [ENVELOPE.as_bytes(), &multipart(kind, parts)].concat()
}

fn attached(name: &str) -> String {
    format!(
        "Content-Type: application/octet-stream\r\nContent-Disposition: attachment; filename={name}"
    )
}

#[test]
fn an_email_gives_its_envelope_and_the_form_that_is_shown() {
    let forms: [(&str, &[u8]); 2] = [
        ("Content-Type: text/plain", b"The fee is 9 7."),
        ("Content-Type: text/html; charset=windows-1252", b"<p>The fee is <s>\xa39</s> \xa37."),
    ];
    let document = read("a.eml", email("alternative", &forms));
    assert_eq!(
        lines(&document),
        [
            "Subject: 价格",
            "From: Seller <sales@example.com>",
            "To: buyer@example.org",
            "The fee is [struck out: £9] £7."
        ]
    );
    assert_eq!(document.format, Format::Email);
    let old_mac = String::from_utf8(email("alternative", &forms)).unwrap().replace("\r\n", "\r");
    assert_eq!(read("a.eml", old_mac).text, document.text);
}

#[test]
fn attachments_are_read_under_their_names_or_named() {
    let lease =
        docx(&["1. Rent is due monthly.", "2. Repairs are included."].map(plain).concat(), &[]);
    let earlier = email("mixed", &[("Content-Type: text/plain", b"We offer 2,400.")]);
    let file = email(
        "mixed",
        &[
            ("Content-Type: text/plain", b"Please see these."),
            (&attached("lease.docx"), &lease),
            (&attached("plans.dwg"), b"AC1032"),
            (&attached("offer.eml"), &earlier),
        ],
    );
    let document = read("a.eml", file);
    assert_eq!(lines(&document)[4..6], ["[attachment: lease.docx]", "1. Rent is due monthly."]);
    assert_eq!(numbers(&document), ["1", "2"]);
    assert_eq!(document.number_at(document.text.find("2,400").unwrap()), None);
    let unread = document.unread();
    assert_eq!(
        (unread.len(), unread[0].what, unread[0].name.as_deref()),
        (1, UnreadKind::Attachment, Some("plans.dwg"))
    );
}

#[test]
fn files_that_lie_too_deep_in_others_are_named() {
    let wrap = |inner: Vec<u8>, _| {
        docx_with(r#"<w:altChunk r:id="a.docx"/>"#, &[("aFChunk", "a.docx", &inner)])
    };
    let nested = |depth| read("a.docx", (0..depth).fold(docx(&plain("Deep."), &[]), wrap));
    assert_eq!((nested(5).text, unread(&nested(6))), ("Deep.".into(), vec![UnreadKind::Object]));
}

#[test]
fn a_web_archive_is_read_under_any_of_words_names() {
    let page = "<link rel=stylesheet href=a.css><meta charset=gbk><p>第一条 租金每月支付，逾期<i>三十</i>十日的，出租人可以解除本合同。";
    let archive = multipart(
        "related",
        &[
            ("Content-Type: text/html", &encoding_rs::GBK.encode(page).0),
            (
                "Content-Type: text/css\r\nContent-Location: file:///C:/a.css",
                b"i{text-decoration:line-through}",
            ),
        ],
    );
    let chunk = docx_with(r#"<w:altChunk r:id="a.dat"/>"#, &[("aFChunk", "a.dat", &archive)]);
    for (name, file) in
        [("a.mht", &archive), ("a.doc", &archive), ("a.docx", &archive), ("a.docx", &chunk)]
    {
        let document = read(name, file);
        assert_eq!(
            document.text,
            "第一条 租金每月支付，逾期[struck out: 三十]十日的，出租人可以解除本合同。"
        );
        assert_eq!(unread(&document), []);
    }
}

#[test]
fn an_outlook_message_is_read_with_its_attachments() {
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    let sent =
        [&[0; 32][..], &[0x40, 0, 0x39, 0, 0, 0, 0, 0], &116_444_736_000_000_000_u64.to_le_bytes()]
            .concat();
    let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
    file.create_storage("__attach_version1.0_#00000000").unwrap();
    for (name, bytes) in [
        ("__properties_version1.0", sent),
        ("__substg1.0_0037001F", wide("Price")),
        (
            "__substg1.0_1000001E",
            encoding_rs::GBK.encode("我们同意自六月起降低每月的服务费用。").0.into(),
        ),
        ("__attach_version1.0_#00000000/__substg1.0_3707001F", wide("fees.csv")),
        ("__attach_version1.0_#00000000/__substg1.0_37010102", b"Crate,120".into()),
    ] {
        file.create_stream(name).unwrap().write_all(&bytes).unwrap();
    }
    assert_eq!(
        lines(&read("a.msg", file.into_inner().into_inner())),
        [
            "Subject: Price",
            "Date: Thu, 1 Jan 1970 00:00:00 +0000",
            "我们同意自六月起降低每月的服务费用。",
            "[attachment: fees.csv]",
            "Crate | 120"
        ]
    );
    assert!(matches!(
        read_with("a.msg", "Sign in to download.", &PLAINLY),
        Err(ReadFault::Broken(_))
    ));
}
