//! A DOCX file before and after its tracked changes, with who made each and where.
//!
//! Clauses are found only once all the text is read. Until then, a paragraph that was changed or
//! commented on ends in a private character for each of its marks.

use proviso_documents::{Block, BlockKind, Document, Extract};
use proviso_documents::{Mark, Marked, Signature};
use proviso_text::{is_invisible, regex};

use super::Xml;
use crate::xml::Element;

const FIRST_SIGN: u32 = 0xf_0000;
const MOST_SIGNS: usize = 0xfffe;

/// The marks that were met, each once.
#[derive(Default)]
pub struct Marks(Vec<Mark>);

impl Marks {
    /// The signs of the tracked changes in a paragraph, or in the row that it is in.
    pub fn changes(&mut self, paragraph: Xml) -> String {
        let row = paragraph.ancestors().take(3).filter_map(|it| it.first_element_child());
        let row = row.filter(|it| it.name() == "trPr").flat_map(|it| it.children());
        let changes =
            paragraph.descendants().chain(row).filter(|it| super::REVISIONS.contains(&it.name()));
        changes
            .filter_map(|change| self.sign(Mark { by: signature(change), comment: None }))
            .collect()
    }

    pub fn comment(&mut self, comment: Xml, text: String) -> Option<char> {
        self.sign(Mark { by: signature(comment), comment: Some((comment.get("id")?.into(), text)) })
    }

    fn sign(&mut self, mark: Mark) -> Option<char> {
        let index = self.0.iter().rposition(|known| *known == mark).unwrap_or(self.0.len());
        if index == self.0.len() && index < MOST_SIGNS {
            self.0.push(mark);
        }
        char::from_u32(FIRST_SIGN + index as u32).filter(|_| index < MOST_SIGNS)
    }

    /// Takes the signs out of the text, and gives their marks the places where they stood.
    pub fn place(self, mut extract: Extract) -> Marked {
        // Laying blocks out changes only their white space, so other characters can be counted.
        let counts = |c: char| !c.is_whitespace() && !is_invisible(c);
        let (mut count, mut counted) = (0_usize, Vec::new());
        for block in &mut extract.blocks {
            block.text.retain(|c| {
                let mark =
                    u32::from(c).checked_sub(FIRST_SIGN).and_then(|it| self.0.get(it as usize));
                counted.extend(mark.map(|mark| (count.saturating_sub(1), mark.clone())));
                count += usize::from(mark.is_none() && counts(c));
                mark.is_none()
            });
        }
        let document = Document::new(extract);
        let offsets: Vec<usize> =
            document.text.char_indices().filter(|it| counts(it.1)).map(|it| it.0).collect();
        let marks =
            counted.into_iter().filter_map(|(count, mark)| Some((*offsets.get(count)?, mark)));
        Marked { marks: marks.collect(), document, all_marks: self.0 }
    }
}

/// A paragraph that is gone leaves no block, and its marks are found in the other version.
pub fn put_signs(blocks: &mut [Block], signs: &str) {
    blocks
        .iter_mut()
        .filter(|it| it.kind != BlockKind::Contents)
        .for_each(|block| block.text.push_str(signs));
}

fn signature(node: Xml) -> Signature {
    Signature {
        author: node.get("author").unwrap_or_default().into(),
        date: node.get("date").map(String::from),
    }
}

/// With each tracked change turned into its opposite, so that accepting them all rejects them.
pub fn reversed(source: &str) -> String {
    let tag = regex!(
        r"(</?(?:[A-Za-z0-9]+:)?)(ins|del|moveTo|moveFrom|cellIns|cellDel|delText|delInstrText)([\s/>])"
    );
    let reverse = |tag: &regex::Captures| {
        let opposite = match &tag[2] {
            "ins" => "del",
            "del" => "ins",
            "moveTo" => "moveFrom",
            "moveFrom" => "moveTo",
            "cellIns" => "cellDel",
            "cellDel" => "cellIns",
            "delText" => "t",
            _ => "instrText",
        };
        [&tag[1], opposite, &tag[3]].concat()
    };
    tag.replace_all(&with_earlier_properties(source), reverse).into_owned()
}

/// A tracked change to a paragraph's properties may have given it a number, or taken one away.
fn with_earlier_properties(source: &str) -> String {
    let change =
        regex!(r"(?s)<w:pPrChange\b[^>]*>\s*(?:<w:pPr\s*/>|<w:pPr>(.*?)</w:pPr>)\s*</w:pPrChange>");
    let (mut earlier, mut from) = (String::with_capacity(source.len()), 0);
    for found in change.captures_iter(source) {
        let whole = found.get_match();
        let Some((above, own)) = source[from..whole.start()].rsplit_once("<w:pPr>") else {
            continue;
        };
        // The paragraph's mark and its section are not among what such a change records.
        let rest = own.find("<w:rPr").or(own.find("<w:sectPr")).map_or("", |at| &own[at..]);
        earlier.extend([above, "<w:pPr>", found.get(1).map_or("", |it| it.as_str()), rest]);
        from = whole.end();
    }
    earlier + &source[from..]
}
