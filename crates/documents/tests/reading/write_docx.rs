//! Writes small DOCX files and other ZIP packages.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

const NAMESPACES: &str = r#"xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    xmlns:mc="http://schemas.openxmlformats.org/markup-compatibility/2006""#;

pub fn package(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(content.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// `others` are the contents of parts such as `numbering`, `styles` and `footnotes`.
pub fn docx(body: &str, others: &[(&str, &str)]) -> Vec<u8> {
    let body = format!("<w:body>{body}</w:body>");
    let part = |(name, xml): &(&str, &str)| {
        (format!("word/{name}.xml"), format!("<w:{name} {NAMESPACES}>{xml}</w:{name}>"))
    };
    let parts: Vec<_> = [("document", &*body)].iter().chain(others).map(part).collect();
    package(&parts.iter().map(|(name, xml)| (&**name, &**xml)).collect::<Vec<_>>())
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
