//! Writes a Word file, marks it up, and says what is in the result.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;

use proviso_documents::{Document, Signature};
use proviso_formats::ooxml::{Element, Package, escape, parse};
use proviso_formats::{Isolation, Reading, read, read_revisions};
use proviso_redline::{
    Draft, Edit, Fault, Markup, Sending, Source, Unplaced, Written, mark_up, redline,
};

use crate::schema;

pub const US: &str = "Us & Co";
const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
const NUMBERING: &str = r#"<w:abstractNum w:abstractNumId="1">
    <w:lvl w:ilvl="0"><w:start w:val="1"/><w:numFmt w:val="decimal"/><w:lvlText w:val="%1."/></w:lvl>
    <w:lvl w:ilvl="1"><w:start w:val="1"/><w:numFmt w:val="lowerLetter"/><w:lvlText w:val="(%2)"/></w:lvl>
    </w:abstractNum><w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num>"#;

pub const READING: Reading = Reading {
    isolation: &Isolation::InProcess,
    password: None,
    cancelled: &|| false,
    progress: &|_| {},
};

pub struct File {
    name: String,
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

fn signature() -> Signature {
    Signature { author: US.into(), date: Some("2026-03-04T05:06:00Z".into()) }
}

impl File {
    pub fn of(body: &str) -> File {
        File::with(body, &[])
    }

    /// `others` are the contents of parts such as `footnotes`.
    pub fn with(body: &str, others: &[(&str, &str)]) -> File {
        File::with_more(body, others, &[])
    }

    /// `more` are whole parts, by their names in the package.
    pub fn with_more(body: &str, others: &[(&str, &str)], more: &[(&str, &str)]) -> File {
        let body = format!("<w:body>{body}<w:sectPr/></w:body>");
        let part = |(name, xml): &(&str, &str)| {
            (format!("word/{name}.xml"), format!(r#"<w:{name} xmlns:w="{WORD}">{xml}</w:{name}>"#))
        };
        let mut parts: HashMap<_, _> = [("document", &*body), ("numbering", NUMBERING)]
            .iter()
            .chain(others)
            .map(part)
            .collect();
        parts.extend(more.iter().map(|(name, content)| (name.to_string(), content.to_string())));
        File::read("a.docx", Package::empty().unwrap().saved(&parts).unwrap())
    }

    pub fn read(name: &str, bytes: Vec<u8>) -> File {
        let document = read(Path::new(name), &bytes, &READING).unwrap();
        File { name: name.into(), bytes, document }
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

    pub fn draft(&self) -> Result<Draft<'_>, Fault> {
        Draft::new(Path::new(&self.name), Some(self.bytes.clone()), &self.document, &READING)
    }

    /// With their comments kept, and without reading the result back.
    pub fn attempt(&self, edits: &[Edit]) -> (File, Vec<Unplaced>) {
        let draft = self.draft().unwrap();
        let source = Source::new(&draft, &["Them".into()], &READING).unwrap();
        let parsed = source.parse().unwrap();
        let markup = Markup::new(&parsed, edits);
        let unplaced = markup.unplaced().to_vec();
        (File::read("b.docx", markup.write(&signature()).unwrap()), unplaced)
    }

    pub fn marked(&self, edits: &[Edit]) -> File {
        let (marked, unplaced) = self.attempt(edits);
        assert_eq!(unplaced, []);
        self.checked(marked)
    }

    /// Checks that the result is sound, and that rejecting our changes gives this file again.
    fn checked(&self, marked: File) -> File {
        schema::check(&marked);
        let (unmarked, _) = self.attempt(&[]);
        let [before, after] =
            [&unmarked, &marked].map(|it| schema::without_ours(&it.part("word/document.xml")));
        assert_eq!(after, before);
        marked
    }

    /// As it is sent, with the comments of those in `keep`.
    pub fn sent(&self, edits: &[Edit], keep: &[String]) -> Result<(File, Written), Fault> {
        let sending = Sending { by: &signature(), keep_comments_of: keep, reading: &READING };
        let (written, _) = mark_up(&self.draft()?, edits, sending, |_| "Note".into())?;
        Ok((File::read("b.docx", written.docx.clone()), written))
    }

    /// With the comment on each difference that is not tracked.
    pub fn redline(&self, new: &File) -> (File, Vec<String>) {
        let sending = Sending { by: &signature(), keep_comments_of: &[], reading: &READING };
        let (old, new) = (self.draft().unwrap(), new.draft().unwrap());
        let (written, _) = redline(&old, &new, sending, |it| format!("{it:?}")).unwrap();
        let marked = self.checked(File::read("b.docx", written.docx));
        let comments = marked.revisions().comments().into_iter().map(|it| it.text).collect();
        (marked, comments)
    }

    /// The name and the content of every part.
    pub fn everything(&self) -> String {
        let names = Vec::from_iter(Package::open(&self.bytes).unwrap().names().map(String::from));
        names.iter().map(|name| format!("{name}\n{}\n", self.part(name))).collect()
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
        read_revisions(Path::new("a.docx"), &self.bytes, &READING).unwrap()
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
