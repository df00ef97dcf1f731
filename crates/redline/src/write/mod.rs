//! Copies a part's XML with the marks in it.

mod blocks;
pub mod new_file;
pub mod package;
pub mod runs;
pub mod xml;

use std::collections::{HashMap, HashSet};

use proviso_documents::Signature;
use proviso_formats::ReadFault;
use proviso_formats::ooxml::{Element, parse};
use proviso_text::regex;

use crate::atom::Side;
use crate::marks::{Marks, Point};
use crate::{Parsed, Xml};

/// Something written among an element's children.
enum Piece {
    /// What was there, perhaps marked as deleted.
    Old(String),
    New(String),
}

fn joined(pieces: &[Piece]) -> String {
    pieces.iter().map(|(Piece::Old(xml) | Piece::New(xml))| xml.as_str()).collect()
}

struct Writer<'w, 'a> {
    marks: &'w Marks<'a>,
    /// The elements that hold a mark. All others are copied as they are.
    marked: HashSet<Xml<'a>>,
    /// The author and the date, as attributes.
    signature: String,
    ids: Box<dyn Iterator<Item = u32>>,
    comment_ids: Vec<u32>,
    revision_ids: HashSet<u32>,
}

pub struct Marked {
    pub docx: Vec<u8>,
    /// Those of the tracked changes that were made here.
    pub revision_ids: HashSet<u32>,
}

pub fn docx<'a>(
    parsed: &'a Parsed<'a>,
    marks: &Marks<'a>,
    by: &Signature,
) -> Result<Marked, ReadFault> {
    let mut writer = Writer::new(parsed, marks, by);
    let mut parts = HashMap::new();
    for (name, part) in parsed.source.origins.parts.iter().zip(&parsed.parts) {
        let root = part.root_element();
        if writer.marked.contains(&root) {
            let written = xml::part(root, &joined(&writer.children(root)));
            // Word would refuse the whole file for one prefix that is not declared.
            parse(&written)?;
            parts.insert(name.clone(), written);
        }
    }
    Ok(Marked {
        docx: package::save(parsed, parts, &writer.comments())?,
        revision_ids: writer.revision_ids,
    })
}

impl<'w, 'a> Writer<'w, 'a> {
    fn new(parsed: &Parsed, marks: &'w Marks<'a>, by: &Signature) -> Self {
        let nodes = (marks.deleted.iter().filter_map(|atom| atom.node.parent()))
            .chain(
                marks.removed.iter().chain(&marks.dropped).chain(marks.relevelled.keys()).copied(),
            )
            .chain(marks.inserted.keys().map(|point| point.node()))
            .chain(marks.added.keys().map(|(node, _)| *node));
        let mut marked = HashSet::new();
        for node in nodes {
            let unmarked: Vec<_> = node.ancestors().take_while(|it| !marked.contains(it)).collect();
            marked.extend(unmarked);
        }
        // Revisions, comments and bookmarks draw on one stock of numbers.
        let elements = parsed.parts.iter().flat_map(|part| part.descendants());
        let used: HashSet<u32> = elements.filter_map(|it| it.get("id")?.parse().ok()).collect();
        let mut ids = (1..).filter(move |id| !used.contains(id));
        let date = by.date.as_deref().map(|date| format!(r#" w:date="{}""#, xml::text(date)));
        Writer {
            marks,
            marked,
            signature: format!(
                r#"w:author="{}"{}"#,
                xml::text(&by.author),
                date.unwrap_or_default()
            ),
            comment_ids: ids.by_ref().take(marks.comments.len()).collect(),
            ids: Box::new(ids),
            revision_ids: HashSet::new(),
        }
    }

    /// A tracked change of ours.
    fn revision(&mut self, name: &str, content: &str) -> String {
        let (id, signature) = (self.ids.next().unwrap_or_default(), &self.signature);
        self.revision_ids.insert(id);
        match content {
            "" => format!(r#"<w:{name} w:id="{id}" {signature}/>"#),
            _ => format!(r#"<w:{name} w:id="{id}" {signature}>{content}</w:{name}>"#),
        }
    }

    /// For a second copy of XML that holds someone's tracked change.
    fn renumbered(&mut self, xml: &str) -> String {
        let id = regex!(r#"\s\w+:id\s*=\s*(?:"[^"]*"|'[^']*')"#);
        let mut parts = id.split(xml);
        let mut copy = parts.next().unwrap_or_default().to_owned();
        for rest in parts {
            copy += &format!(r#" w:id="{}"{rest}"#, self.ids.next().unwrap_or_default());
        }
        copy
    }

    fn children(&mut self, node: Xml<'a>) -> Vec<Piece> {
        node.children().filter(Xml::is_element).flat_map(|child| self.node(child)).collect()
    }

    fn node(&mut self, node: Xml<'a>) -> Vec<Piece> {
        if !self.marked.contains(&node) {
            return vec![Piece::Old(xml::source(node).into())];
        }
        let mut pieces = self.inserted(Point::Node(node, Side::Before));
        pieces.push(Piece::Old(self.added(node, Side::Before)));
        match node.name() {
            _ if self.marks.dropped.contains(&node) => {}
            "r" => pieces.extend(self.run(node)),
            "ins" | "moveTo" => pieces.extend(self.their_insertion(node)),
            "p" => pieces.push(Piece::Old(self.paragraph(node))),
            "tr" => pieces.push(Piece::Old(self.row(node) + &self.added(node, Side::After))),
            _ => {
                let element = xml::around(node, &joined(&self.children(node)));
                pieces.push(Piece::Old(element + &self.added(node, Side::After)));
            }
        }
        pieces.extend(self.inserted(Point::Node(node, Side::After)));
        pieces.retain(|(Piece::Old(xml) | Piece::New(xml))| !xml.is_empty());
        pieces
    }

    /// As Word has it: our deletions lie inside theirs, and our insertions cut it in two.
    fn their_insertion(&mut self, node: Xml<'a>) -> Vec<Piece> {
        let (children, mut tag) = (self.children(node), Some(xml::start_tag(node)));
        let is_new = |piece: &Piece| matches!(piece, Piece::New(_));
        let stretch = |pieces: &[Piece]| {
            if is_new(&pieces[0]) {
                return Piece::New(joined(pieces));
            }
            let start = tag.take().unwrap_or_else(|| self.renumbered(&xml::start_tag(node)));
            Piece::Old(start + &joined(pieces) + &xml::end_tag(node))
        };
        children.chunk_by(|a, b| is_new(a) == is_new(b)).map(stretch).collect()
    }

    /// Our comments, as the children of a `comments` part.
    fn comments(&self) -> String {
        let comment = |(text, id): (&String, &u32)| {
            let paragraph = |(nth, line)| {
                let sign = if nth == 0 { "<w:r><w:annotationRef/></w:r>" } else { "" };
                format!("<w:p>{sign}<w:r>{}</w:r></w:p>", xml::characters(line))
            };
            let paragraphs: String = text.trim().split('\n').enumerate().map(paragraph).collect();
            format!(r#"<w:comment w:id="{id}" {}>{paragraphs}</w:comment>"#, self.signature)
        };
        self.marks.comments.iter().zip(&self.comment_ids).map(comment).collect()
    }
}
