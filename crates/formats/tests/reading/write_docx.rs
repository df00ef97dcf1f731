//! Writes small DOCX files and other ZIP packages.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

const NAMESPACES: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006"
    xmlns:r="http://schemas.openxmlformats.org/officeDocument/2006/relationships""#;
pub const KINDS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

pub fn package(parts: &[(&str, impl AsRef<[u8]>)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_ref()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `others` are the contents of parts such as `numbering`, `styles` and `footnotes`.
pub fn docx(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let body = format!("<w:body>{body}</w:body>");
    let part = |(name, xml): &(&str, &str)| (format!("word/{name}.xml"), element(name, xml));
    let parts: Vec<_> = [("document", &*body)].iter().chain(others).map(part).collect();
    package(&parts.iter().map(|(name, xml)| (&**name, &**xml)).collect::<Vec<_>>())
}

/// Each is an id, a kind and a target.
pub fn links(links: &[(&str, &str, &str)]) -> String {
    let link = |(id, kind, target): &(&str, &str, &str)| {
        format!(r#"<Relationship Id="{id}" Type="{KINDS}/{kind}" Target="{target}"/>"#)
    };
    let links: String = links.iter().map(link).collect();
    format!(
        r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{links}</Relationships>"#
    )
}

/// `linked` are a kind, a name and the content of each other part. The name is also its id.
pub fn docx_with(body: &str, linked: &[(&str, &str, &[u8])]) -> Vec<u8> {
    let document = element("document", &format!("<w:body>{body}</w:body>"));
    let links = links(&Vec::from_iter(linked.iter().map(|(kind, name, _)| (*name, *kind, *name))));
    let names = Vec::from_iter(linked.iter().map(|(_, name, _)| format!("word/{name}")));
    let mut parts = vec![
        ("word/document.xml", document.as_bytes()),
        ("word/_rels/document.xml.rels", links.as_bytes()),
    ];
    parts.extend(names.iter().zip(linked).map(|(name, (.., content))| (&**name, *content)));
    package(&parts)
}

pub fn element(name: &str, content: &str) -> String {
    format!("<w:{name} {NAMESPACES}>{content}</w:{name}>")
}

pub fn styled(properties: &str, text: &str) -> String {
    format!(r#"<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

/// With the result that Word last showed, if it stored one.
pub fn field(code: &str, result: Option<&str>) -> String {
    let mark = |kind| format!(r#"<w:r><w:fldChar w:fldCharType="{kind}"/></w:r>"#);
    let result = result.map(|it| mark("separate") + &run(it)).unwrap_or_default();
    format!("{}<w:r><w:instrText>{code}</w:instrText></w:r>{result}{}", mark("begin"), mark("end"))
}

pub fn run(text: &str) -> String {
    format!(r#"<w:r><w:t xml:space="preserve">{text}</w:t></w:r>"#)
}

pub fn paragraph(properties: &str, runs: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>")
}

pub fn plain(text: &str) -> String {
    paragraph("", &run(text))
}

pub fn in_list(list: u32, level: usize) -> String {
    format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{list}"/></w:numPr>"#)
}

pub fn item(list: u32, level: usize, text: &str) -> String {
    paragraph(&in_list(list, level), &run(text))
}

/// List number `id`, with a definition of its own. Each level is a format, a pattern and more XML.
pub fn list(id: u32, levels: &[(&str, &str, &str)]) -> String {
    let level = |(n, (format, pattern, more)): (usize, &(&str, &str, &str))| {
        format!(
            r#"<w:lvl w:ilvl="{n}">{more}<w:start w:val="1"/><w:numFmt w:val="{format}"/><w:lvlText w:val="{pattern}"/></w:lvl>"#
        )
    };
    let levels: String = levels.iter().enumerate().map(level).collect();
    format!(
        r#"<w:abstractNum w:abstractNumId="{id}">{levels}</w:abstractNum>{}"#,
        instance(id, id, "")
    )
}

pub fn instance(id: u32, definition: u32, overrides: &str) -> String {
    format!(r#"<w:num w:numId="{id}"><w:abstractNumId w:val="{definition}"/>{overrides}</w:num>"#)
}
