//! A plain Word file with the text of a document that is in another format.

use std::ops::Range;

use proviso_documents::{Aside, Document};
use proviso_formats::ReadFault;
use proviso_text::ends_statement;

use crate::place::table::{split, width};
use crate::write::new_file::NewFile;
use crate::write::runs::new_runs;
use crate::write::xml::{element, table};
use crate::{lines, wording};

/// In twentieths of a point.
const INDENT: usize = 360;
const MARGIN: usize = 1440;

pub fn docx(document: &Document) -> Result<Vec<u8>, ReadFault> {
    let text = wording::unmarked(&document.text);
    let lines = lines::within(&text, 0..text.len());
    let (asides, body_lines): (Vec<_>, Vec<_>) =
        lines.partition(|line| Aside::of(&text[line.clone()]).is_some());
    let margin = |wanted: [Aside; 2]| {
        let lines = asides.iter().map(|line| &text[line.clone()]);
        let words = lines
            .filter_map(|line| Some(Aside::of(line).filter(|it| wanted.contains(it))?.words(line)));
        words.map(|words| paragraph("", words)).collect()
    };
    let file = NewFile {
        body: body(document, &text, &body_lines),
        styles: include_str!("fresh_styles.xml").into(),
        header: margin([Aside::Header, Aside::Stamp]),
        footer: margin([Aside::Footer, Aside::Signature]),
        margin: MARGIN,
        ..NewFile::default()
    };
    file.docx()
}

fn body(document: &Document, text: &str, lines: &[Range<usize>]) -> String {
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
    // Each of the reader's marks has left a row of spaces.
    let words = text.split_whitespace().collect::<Vec<_>>().join(" ");
    format!("<w:p><w:pPr>{properties}</w:pPr>{}</w:p>", new_runs(&words, None))
}

fn row(line: &str) -> String {
    let cells = split(line).into_iter().map(|words| element("tc", &paragraph("", words)));
    element("tr", &cells.collect::<String>())
}
