//! Writes a Word file, marks it up, and says what is in the result.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use proviso_documents::{Document, Signature};
use proviso_formats::ooxml::{Element, Package, escape, parse};
use proviso_formats::{Isolation, Reading, read, read_revisions};
use proviso_redline::{Edit, Markup, Source, Unplaced};

use crate::schema;

pub const US: &str = "Us & Co";
const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const NUMBERING: &str = r#"<w:abstractNum w:abstractNumId="1">
    <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
    <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl>
    </w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>"#;

pub struct File {
    pub bytes: Vec<u8>,
    pub document: Document,
}

pub fn run(text: &str) -> String {
    styled("", text)
}

pub fn styled(look: &str, text: &str) -> String {
    format!(r#"<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{}</w:t></w:r>"#, escape(text))
}

pub fn paragraph(runs: &str) -> String {
    format!("<w:p>{runs}</w:p>")
}

pub fn plain(text: &str) -> String {
    paragraph(&run(text))
}

pub fn numbered(level: u8, runs: &str) -> String {
    let list = format!(r#"<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="1"/></w:numPr>"#);
    paragraph(&format!("<w:pPr>{list}</w:pPr>{runs}"))
}

pub fn field(code: &str, result: &str) -> String {
    let [begin, separate, end] = ["begin", "separate", "end"]
        .map(|it| format!(r#"<w:r><w:fldChar w:fldCharType="{it}"/></w:r>"#));
    format!("{begin}<w:r><w:instrText>{code}</w:instrText></w:r>{separate}{result}{end}")
}

/// A tracked change by the other side.
pub fn theirs(kind: &str, id: usize, runs: &str) -> String {
    let runs = if kind == "del" {
        runs.replace("w:t ", "w:delText ").replace("w:t>", "w:delText>")
    } else {
        runs.into()
    };
    format!(r#"<w:{kind} w:id="{id}" w:author="Them">{runs}</w:{kind}>"#)
}

pub fn table(rows: &[&[&str]]) -> String {
    let cell = |text: &&str| {
        format!("<w:tc>{}</w:tc>", if text.is_empty() { paragraph("") } else { plain(text) })
    };
    let row =
        |cells: &&[&str]| format!("<w:tr>{}</w:tr>", cells.iter().map(cell).collect::<String>());
    format!("<w:tbl>{}</w:tbl>", rows.iter().map(row).collect::<String>())
}

impl File {
    pub fn of(body: &str) -> File {
        File::with(body, &[])
    }

    /// `others` are the contents of parts such as `footnotes`.
    pub fn with(body: &str, others: &[(&str, &str)]) -> File {
        let body = format!("<w:body>{body}<w:sectPr/></w:body>");
        let part = |(name, xml): &(&str, &str)| {
            (format!("word/{name}.xml"), format!(r#"<w:{name} xmlns:w="{WORD}">{xml}</w:{name}>"#))
        };
        let parts: HashMap<_, _> = [("document", &*body), ("numbering", NUMBERING)]
            .iter()
            .chain(others)
            .map(part)
            .collect();
        File::read("a.docx", Package::empty().unwrap().saved(&parts).unwrap())
    }

    pub fn read(name: &str, bytes: Vec<u8>) -> File {
        let document = read(Path::new(name), &bytes, &Reading::new(&Isolation::InProcess)).unwrap();
        File { bytes, document }
    }

    pub fn span(&self, words: &str) -> Range<usize> {
        let start = self.document.text.find(words).unwrap();
        start..start + words.len()
    }

    pub fn replace(&self, words: &str, with: &str) -> Edit {
        Edit::Replace { span: self.span(words), with: with.into(), comment: None }
    }

    pub fn add(&self, after: &str, text: &str) -> Edit {
        Edit::Add { after: Some(self.span(after).end), text: text.into(), comment: None }
    }

    pub fn attempt(&self, edits: &[Edit]) -> (File, Vec<Unplaced>) {
        let reading = Reading::new(&Isolation::InProcess);
        let source =
            Source::new(Path::new("a.docx"), Some(&self.bytes), &self.document, &reading).unwrap();
        let parsed = source.parse().unwrap();
        let markup = Markup::new(&parsed, edits);
        let unplaced = markup.unplaced().to_vec();
        let by = Signature { author: US.into(), date: Some("2026-03-04T05:06:00Z".into()) };
        (File::read("b.docx", markup.write(&by).unwrap()), unplaced)
    }

    /// Checks that the result is sound, and that rejecting our changes gives this file again.
    pub fn marked(&self, edits: &[Edit]) -> File {
        let (marked, unplaced) = self.attempt(edits);
        assert_eq!(unplaced, []);
        schema::check(&marked);
        if self.bytes.starts_with(b"PK") {
            let [before, after] =
                [self, &marked].map(|it| schema::without_ours(&it.part("word/document.xml")));
            assert_eq!(after, before);
        }
        marked
    }

    pub fn part(&self, name: &str) -> String {
        Package::open(&self.bytes).unwrap().xml(name).unwrap().unwrap_or_default()
    }

    /// With everyone's changes accepted, and without comments.
    pub fn accepted(&self) -> String {
        self.revisions().accepted().text.clone()
    }

    /// With everyone's changes rejected.
    pub fn rejected(&self) -> String {
        self.revisions().rejected().text.clone()
    }

    fn revisions(&self) -> proviso_documents::Revisions {
        read_revisions(Path::new("a.docx"), &self.bytes, &Reading::new(&Isolation::InProcess))
            .unwrap()
    }

    /// Our changes in order: `-deleted` and `+inserted`, with `¶` for a paragraph and `▭` for a row.
    pub fn ours(&self) -> Vec<String> {
        let xml = self.part("word/document.xml");
        let xml = parse(&xml).unwrap();
        let change = |node: roxmltree::Node| {
            let sign = [("ins", '+'), ("del", '-')].into_iter().find(|it| it.0 == node.name())?.1;
            let words = match node.parent()?.name() {
                "rPr" => "¶".to_owned(),
                "trPr" => "▭".to_owned(),
                _ => node
                    .descendants()
                    .filter(|it| it.is_text())
                    .filter_map(|it| it.text())
                    .collect(),
            };
            (!words.is_empty()).then(|| format!("{sign}{words}"))
        };
        xml.descendants().filter(|it| it.get("author") == Some(US)).filter_map(change).collect()
    }
}
