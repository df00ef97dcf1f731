//! A plain Word file with the text of a document that is in another format.

use std::collections::HashMap;
use std::ops::Range;

use proviso_documents::{Document, without_comments};
use proviso_formats::ReadFault;
use proviso_formats::ooxml::Package;
use proviso_text::ends_statement;

use crate::place::table::{split, width};
use crate::write::package::{LINKS, TYPES, WORD, link, typed};
use crate::write::xml::{DECLARATION, characters, element, table};

/// In twentieths of a point.
const INDENT: usize = 360;
const PAGE: &str = r#"<w:sectPr><w:pgSz w:w="11906" w:h="16838"/><w:pgMar w:top="1440" w:right="1440" w:bottom="1440" w:left="1440" w:header="720" w:footer="720" w:gutter="0"/></w:sectPr>"#;
const STYLES: &str = include_str!("fresh_styles.xml");

pub fn docx(document: &Document) -> Result<Vec<u8>, ReadFault> {
    let body = format!(
        r#"<w:document xmlns:w="{WORD}"><w:body>{}{PAGE}</w:body></w:document>"#,
        body(document)
    );
    let types = typed("word/document.xml", "document.main") + &typed("word/styles.xml", "styles");
    let links = |link: String| LINKS.replace("</", &format!("{link}</"));
    let parts = [
        ("[Content_Types].xml", TYPES.replace("</", &format!("{types}</"))),
        ("_rels/.rels", links(link("rId1", WORD, "officeDocument", "word/document.xml"))),
        ("word/_rels/document.xml.rels", links(link("rId1", WORD, "styles", "styles.xml"))),
        ("word/document.xml", body),
        ("word/styles.xml", STYLES.into()),
    ];
    let parts = parts.map(|(name, xml)| (name.to_owned(), format!("{DECLARATION}{xml}")));
    Package::empty()?.saved(&HashMap::from(parts))
}

fn body(document: &Document) -> String {
    let text = without_comments(&document.text);
    let lines: Vec<_> = crate::lines::within(&text, 0..text.len()).collect();
    let alike = lines.chunk_by(|a, b| width(&text[a.clone()]) == width(&text[b.clone()]));
    let set = |lines: &[Range<usize>]| {
        let columns = width(&text[lines[0].clone()]);
        let lines = lines.iter().map(|line| (line.start, &text[line.clone()]));
        match columns {
            1 => lines.map(|(at, line)| paragraph(&look(document, at, line), line)).collect(),
            // The empty paragraph keeps it apart from a table that follows.
            _ => table(columns, &lines.map(|(_, line)| row(line)).collect::<String>()) + "<w:p/>",
        }
    };
    alike.map(set).collect()
}

fn look(document: &Document, at: usize, line: &str) -> String {
    if document.card.title.as_deref() == Some(line) {
        return r#"<w:pStyle w:val="Title"/>"#.into();
    }
    let Some(index) = document.clause_at(at) else { return String::new() };
    let (clause, depth) = (&document.clauses[index], document.lineage(index).count() - 1);
    let is_heading = |heading: &String| line.ends_with(heading) && !ends_statement(line);
    if clause.span.start == at && clause.heading.as_ref().is_some_and(is_heading) {
        return r#"<w:pStyle w:val="Heading1"/>"#.into();
    }
    format!(r#"<w:ind w:left="{}"/>"#, depth.saturating_sub(1).min(4) * INDENT)
}

fn paragraph(properties: &str, text: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr><w:r>{}</w:r></w:p>", characters(text))
}

fn row(line: &str) -> String {
    let cells = split(line).into_iter().map(|words| element("tc", &paragraph("", words)));
    element("tr", &cells.collect::<String>())
}
