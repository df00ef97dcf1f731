//! RTF, DOC, XLS and OpenDocument: what is hidden in them, and what stands around their text.

use proviso_documents::{HiddenKind, UnreadKind};

use crate::write_docx::package;
use crate::{hidden, lines, read, unread};

fn open_document(kind: &str, styles: &str, body: &str, footer: &str) -> Vec<u8> {
    let names = ["office", "text", "table", "style", "drawing"];
    let names = names
        .map(|it| format!(r#"xmlns:{it}="urn:oasis:names:tc:opendocument:xmlns:{it}:1.0""#))
        .join(" ");
    let content = format!(
        "<office:document-content {names}><office:automatic-styles>{styles}</office:automatic-styles>
        <office:body><office:{kind}>{body}</office:{kind}></office:body></office:document-content>"
    );
    let shared = format!(
        "<office:document-styles {names}><office:master-styles><style:master-page><style:footer>{footer}</style:footer>
        </style:master-page></office:master-styles></office:document-styles>"
    );
    let kind = format!("application/vnd.oasis.opendocument.{kind}");
    package(&[("mimetype", kind), ("content.xml", content), ("styles.xml", shared)])
}

fn style(name: &str, properties: &str) -> String {
    format!(
        r#"<style:style style:name="{name}"><style:text-properties {properties}/></style:style>"#
    )
}

#[test]
fn rtf_reads_as_it_shows() {
    let source = r"{\rtf1\ansi{\fonttbl{\f0\fnil Arial;}{\f1\froman\fcharset2 Symbol;}}{\colortbl;\red255\green255\blue255;}
        {\footer\pard Interest is 9%. Page {\field{\*\fldinst PAGE}{\fldrslt 3}}\par}
        \pard Up to {\f1\'a3\u-3919\'3f}10{\super 3} units{\v  at no cost}{\cf1  or more}.{\*\atnauthor Buyer}\chatn{\*\annotation\pard Too few.}\par
        {\field{\*\fldinst FORMCHECKBOX{\*\formfield\fftype1\ffres1}}{\fldrslt}} It renews.\par}";
    let document = read("a.rtf", source.replace("\n        ", ""));
    assert_eq!(
        lines(&document),
        [
            "Up to ≤±10³ units.",
            "[comment: Buyer: Too few.]",
            "☒ It renews.",
            "[footer: Interest is 9%.]"
        ]
    );
    assert_eq!(hidden(&document), [HiddenKind::Concealed, HiddenKind::Invisible]);
}

#[test]
fn odt_reads_as_it_shows() {
    let styles = style("white", r##"style:color="#ffffff""##)
        + &style("raised", r#"style:text-position="super 58%""#);
    let body = r#"<text:p>Up to 10<text:span text:style-name="raised">3</text:span>
        <office:annotation><text:creator>Buyer</text:creator><text:p>Too few.</text:p></office:annotation>
        units <text:span text:style-name="white">or more</text:span></text:p>
        <drawing:frame><drawing:text-box><text:p>Subject to contract.</text:p></drawing:text-box></drawing:frame>
        <drawing:frame><drawing:object-ole/></drawing:frame>"#;
    let footer = "<text:p>Interest is 9%. <text:page-number>3</text:page-number></text:p>";
    let document = read("a.odt", open_document("text", &styles, body, footer));
    assert_eq!(
        lines(&document),
        [
            "Up to 10³ units",
            "[comment: Buyer: Too few.]",
            "Subject to contract.",
            "[footer: Interest is 9%.]"
        ]
    );
    assert_eq!(
        (hidden(&document), unread(&document)),
        (vec![HiddenKind::Invisible], vec![UnreadKind::Object])
    );
}

#[test]
fn ods_reads_as_it_shows() {
    let cell = |more: &str, text: &str| {
        format!(
            r#"<table:table-cell office:value-type="float" office:value="{text}" {more}><text:p>{text}</text:p></table:table-cell>"#
        )
    };
    let body = format!(
        r#"<table:table><table:table-column/><table:table-column table:visibility="collapse"/>
        <table:table-row>{}{}<table:table-cell table:formula="of:=[.B2]*[.C2]"/></table:table-row></table:table>"#,
        cell(r#"table:style-name="old""#, "120"),
        cell("", "80")
    );
    let styles = style("old", r#"style:text-line-through-style="solid""#);
    let document = read("a.ods", open_document("spreadsheet", &styles, &body, ""));
    assert_eq!(
        (&*document.text, hidden(&document)),
        ("[struck out: 120] | =B2*C2", vec![HiddenKind::Concealed])
    );
}
