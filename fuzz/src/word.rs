//! Makes a Word file of any text. Random bytes would seldom get past the ZIP and XML libraries to
//! the code that is ours, so the text is first mended into XML.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use regex::Regex;
use zip::CompressionMethod::Stored;
use zip::write::SimpleFileOptions;

/// The text holds these in order, with a line of `---` between them: each one's name and root.
const PARTS: [(&str, &str); 6] = [
    ("document", "document"),
    ("numbering", "numbering"),
    ("styles", "styles"),
    ("footnotes", "footnotes"),
    ("comments", "comments"),
    ("header", "hdr"),
];
const SCHEMAS: &str = "http://schemas.openxmlformats.org";

pub fn file(text: &str) -> Vec<u8> {
    let kinds = format!("{SCHEMAS}/officeDocument/2006/relationships");
    let namespaces = format!(
        r#"xmlns:w="{SCHEMAS}/wordprocessingml/2006/main" xmlns:r="{kinds}"
        xmlns:m="{SCHEMAS}/officeDocument/2006/math" xmlns:mc="{SCHEMAS}/markup-compatibility/2006""#
    );
    let link = |kind: &str, to: &str| {
        format!(r#"<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{to}.xml"/>"#)
    };
    let links = |links: String| {
        format!(
            r#"<Relationships xmlns="{SCHEMAS}/package/2006/relationships">{links}</Relationships>"#
        )
    };
    let parts = Vec::from_iter(PARTS.into_iter().zip(text.split("\n---\n")));
    let linked = parts.iter().skip(1).map(|((name, _), _)| link(name, name)).collect();
    let mut files = vec![
        (
            "[Content_Types].xml".into(),
            format!(r#"<Types xmlns="{SCHEMAS}/package/2006/content-types"/>"#),
        ),
        ("_rels/.rels".into(), links(link("officeDocument", "word/document"))),
        ("word/_rels/document.xml.rels".into(), links(linked)),
    ];
    files.extend(parts.iter().map(|((name, root), text)| {
        (format!("word/{name}.xml"), format!("<w:{root} {namespaces}>{}</w:{root}>", mended(text)))
    }));

    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, xml) in files {
        let options = SimpleFileOptions::default().compression_method(Stored);
        zip.start_file::<String, ()>(name, options).expect("a name of its own");
        zip.write_all(xml.as_bytes()).expect("room in memory");
    }
    zip.finish().expect("room in memory").into_inner()
}

/// Any closing tag closes the last open one, and a name with no prefix is Word's.
fn mended(text: &str) -> String {
    static PIECE: LazyLock<Regex> = LazyLock::new(|| {
        let (name, attribute) = ("(?:(?:m|mc|r):)?[A-Za-z]+", r#"="[^"<&\x00-\x1f]*""#);
        let tag = format!("<({name})((?: {name}{attribute})*)(/?)>");
        Regex::new(&format!(r"{tag}|(</[A-Za-z:]*>)|[^<>&\x00-\x1f]+")).expect("a valid pattern")
    });
    let prefixed = |name: &str| if name.contains(':') { name.into() } else { format!("w:{name}") };
    let (mut xml, mut open) = (String::new(), Vec::new());
    for piece in PIECE.captures_iter(text) {
        if let Some(name) = piece.get(1).map(|name| prefixed(name.as_str())) {
            let halves = Vec::from_iter(piece[2].split('"'));
            let attributes = halves
                .chunks_exact(2)
                .map(|it| format!(r#" {}"{}""#, prefixed(it[0].trim()), it[1]));
            xml += &format!("<{name}{}{}>", attributes.collect::<String>(), &piece[3]);
            open.extend(piece[3].is_empty().then_some(name));
        } else if piece.get(4).is_some() {
            xml.extend(open.pop().map(|name| format!("</{name}>")));
        } else {
            xml += &piece[0];
        }
    }
    xml.extend(open.iter().rev().map(|name| format!("</{name}>")));
    xml
}
