//! A contract as read: its text, and the clause tree laid over it.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::marking::{SCAN_END, SCAN_START};
use crate::{Aside, Format, Merge, Omitted, PageReading, Unread, UnreadKind};

/// Every span is a byte range of `text`.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Document {
    /// One block a line, clause numbers included.
    pub text: String,
    /// In reading order. Their spans do not overlap, and only white space lies between them.
    pub clauses: Vec<Clause>,
    /// Empty for formats that have no fixed pages.
    pub pages: Vec<Page>,
    pub merged_cells: Vec<MergedCell>,
    pub terms: Vec<Term>,
    pub card: Card,
    pub format: Format,
    pub tracked_changes: bool,
    pub locked: bool,
    pub omitted: Omitted,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Clause {
    /// The whole number as one would cite it: `12.3(b)`, `Article IV`, `第十二条（一）`, `Schedule 2`.
    pub number: Option<String>,
    pub heading: Option<String>,
    pub kind: ClauseKind,
    pub parent: Option<usize>,
    /// Its own text, from its printed number up to the next clause, so without its children.
    pub span: Range<usize>,
    /// Where the words begin, after the printed number.
    pub body: usize,
    /// The clauses that this one refers to.
    pub references: Vec<usize>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum ClauseKind {
    /// Has a number, a heading or both.
    Clause,
    /// A schedule, exhibit, annex or 附件.
    Schedule,
    /// Text with neither number nor heading: the preamble, a definition, a list's closing words.
    Paragraph,
    /// A table of contents. It is kept as text, but never numbered, searched or cited.
    Contents,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Page {
    pub start: usize,
    pub reading: PageReading,
    /// Where OCR found words, so that they can be marked on the page's picture.
    pub scanned: Vec<ScannedLine>,
}

pub type ScannedLine = Vec<ScannedWord>;

/// A word, or a run of Chinese. Lengths are in ten-thousandths of the page's width, and places
/// count from its top left corner.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, specta::Type)]
pub struct ScannedWord {
    pub text: String,
    /// The two ends of its baseline.
    pub from: (i32, i32),
    pub to: (i32, i32),
    pub size: i32,
}

/// A place in a table that a merged cell covers. The text leaves it blank, or repeats the cell.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct MergedCell {
    /// Where its row starts.
    pub row: usize,
    pub column: u32,
    pub with: Merge,
}

/// A defined term.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Term {
    pub name: String,
    pub clause: usize,
    /// The sentence that defines it.
    pub span: Range<usize>,
}

/// The short summary that stands for a document between turns.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, specta::Type)]
pub struct Card {
    pub title: Option<String>,
    pub parties: Vec<String>,
    pub date: Option<String>,
    /// The top-level headings, each with its number.
    pub outline: Vec<String>,
}

impl Document {
    pub fn clause_text(&self, clause: &Clause) -> &str {
        &self.text[clause.span.clone()]
    }

    /// The index of the last clause that starts at or before `offset`.
    pub fn clause_at(&self, offset: usize) -> Option<usize> {
        self.clauses.partition_point(|clause| clause.span.start <= offset).checked_sub(1)
    }

    /// The clause itself, then its parent, and so on up.
    pub fn lineage(&self, clause: usize) -> impl Iterator<Item = &Clause> {
        std::iter::successors(self.clauses.get(clause), |c| self.clauses.get(c.parent?))
    }

    /// The number to cite for the text at `offset`: its clause's, or the nearest one above.
    pub fn number_at(&self, offset: usize) -> Option<&str> {
        self.lineage(self.clause_at(offset)?).find_map(|clause| clause.number.as_deref())
    }

    /// Counted from 1.
    pub fn page_at(&self, offset: usize) -> Option<u32> {
        let page = self.pages.partition_point(|page| page.start <= offset) as u32;
        (page > 0).then_some(page)
    }

    pub fn is_scan_at(&self, offset: usize) -> bool {
        let above = &self.text[..self.text.floor_char_boundary(offset)];
        let is_scan = |page: u32| self.pages[page as usize - 1].reading == PageReading::Scan;
        self.page_at(offset).is_some_and(is_scan)
            || above.matches(SCAN_START).count() > above.matches(SCAN_END).count()
    }

    /// Whether some of the text was recognised in a picture or an attached scan.
    pub fn has_scanned_parts(&self) -> bool {
        self.text.contains(SCAN_START)
    }

    /// The document up to its first attached file, if it has one.
    pub fn without_attachments(&self) -> Option<Document> {
        let is_attached =
            |clause: &Clause| Aside::of(self.clause_text(clause)) == Some(Aside::Attachment);
        let first = self.clauses.iter().position(is_attached)?;
        let (mut own, end) = (self.clone(), self.clauses[first].span.start);
        own.text.truncate(end);
        own.clauses.truncate(first);
        own.clauses.iter_mut().for_each(|clause| clause.references.retain(|to| *to < first));
        own.terms.retain(|term| term.clause < first);
        own.merged_cells.retain(|cell| cell.row < end);
        own.pages.iter_mut().for_each(|page| page.start = page.start.min(end));
        Some(own)
    }

    /// Every page and part that could not be read, in the order of the pages.
    pub fn unread(&self) -> Vec<Unread> {
        let whole = |page| Unread { page: Some(page), what: UnreadKind::Page, name: None };
        let mut unread: Vec<Unread> = self.unread_pages().into_iter().map(whole).collect();
        unread.extend(self.omitted.unread.iter().cloned());
        unread.sort_by_key(|it| it.page);
        unread
    }

    pub fn unread_pages(&self) -> Vec<u32> {
        self.pages_where(|reading| matches!(reading, PageReading::Unread { .. }))
    }

    pub fn scanned_pages(&self) -> Vec<u32> {
        self.pages_where(|reading| *reading == PageReading::Scan)
    }

    fn pages_where(&self, test: impl Fn(&PageReading) -> bool) -> Vec<u32> {
        (1..).zip(&self.pages).filter(|(_, page)| test(&page.reading)).map(|(n, _)| n).collect()
    }
}
