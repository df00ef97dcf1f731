//! Lays the clause tree over a file's blocks. The same parser serves every format, so that two
//! versions of a contract in different formats get the same tree.

mod builder;
mod card;
mod contents;
mod dated;
mod heading;
mod in_force;
mod lines;
mod marker;
mod numbering;
mod parties;
mod references;
mod starts;
mod terms;

pub use contents::is_contents_title;
pub(crate) use heading::is_capitals;
pub use marker::{Count, Marker, Numeral, Rank, Style};
pub use parties::Party;
pub use references::CrossReference;
pub(crate) use references::{Mention, mentions, numbers_in};

use crate::{Card, Document, Extract};

impl Document {
    pub fn new(extract: Extract) -> Document {
        let Extract { format, blocks, pages, scanned, tracked_changes, locked, omitted } = extract;
        let (mut text, mut lines, pages, merged_cells) = lines::lay_out(&blocks, pages, scanned);
        drop(blocks);
        contents::mark(&text, &mut lines);
        let clauses = builder::build(&text, &starts::find(&text, &lines));
        // A clause found in the middle of a line gets a line of its own.
        for start in clauses.iter().map(|clause| clause.span.start) {
            if text[..start].ends_with(' ') {
                text.replace_range(start - 1..start, "\n");
            }
        }
        let mut document = Document {
            text,
            clauses,
            pages,
            merged_cells,
            terms: Vec::new(),
            card: Card::default(),
            format,
            tracked_changes,
            locked,
            omitted,
        };
        for mention in mentions(&document).into_iter().filter(|mention| mention.from != mention.to)
        {
            document.clauses[mention.from].references.push(mention.to);
        }
        for clause in &mut document.clauses {
            clause.references.sort_unstable();
            clause.references.dedup();
        }
        document.terms = terms::find(&document);
        document.card = card::draw_up(&document, &lines);
        document
    }

    pub fn from_text(text: &str) -> Document {
        Document::new(Extract::from_text(text))
    }
}
