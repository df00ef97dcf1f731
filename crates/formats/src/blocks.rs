//! What every reader needs to put its blocks together.

use proviso_documents::Marker;
use proviso_documents::{Aside, Block, BlockKind, Merge};
use proviso_documents::{SCAN_END, SCAN_START, STRUCK_END, STRUCK_START, struck_char};

use super::symbols;

/// A paragraph's text as it is gathered, with `\n` for each forced line break.
#[derive(Default)]
pub struct Inline {
    text: String,
    striking: bool,
}

impl Inline {
    pub fn push(&mut self, text: &str) {
        self.push_styled(text, false);
    }

    /// Words that were struck through are marked, so that they are not taken for terms in force.
    pub fn push_styled(&mut self, mut text: &str, struck: bool) {
        if struck && !self.striking && !text.trim().is_empty() {
            let words = text.trim_start();
            self.text.extend([&text[..text.len() - words.len()], STRUCK_START]);
            (text, self.striking) = (words, true);
        } else if !struck && !text.is_empty() {
            self.end_strike();
        }
        let shown = text.chars().map(symbols::unicode);
        self.text.extend(shown.map(|c| if self.striking { struck_char(c) } else { c }));
    }

    /// Something of the reader's own, which neither starts nor ends a strike.
    pub fn push_sign(&mut self, sign: &str) {
        self.text.push_str(sign);
    }

    fn end_strike(&mut self) {
        if std::mem::take(&mut self.striking) {
            self.text.insert_str(self.text.trim_end().len(), STRUCK_END);
        }
    }

    pub fn is_blank(&self) -> bool {
        self.text.trim().is_empty()
    }

    pub fn take(&mut self) -> String {
        self.end_strike();
        std::mem::take(&mut self.text)
    }
}

pub fn struck(text: &str) -> String {
    let mut struck = Inline::default();
    struck.push_styled(text, true);
    struck.take()
}

/// An automatic number or a bullet.
#[derive(Debug, Clone, PartialEq)]
pub struct Label {
    pub text: String,
    pub level: u8,
}

/// A forced line break starts a new block, except in a heading.
pub fn paragraph(text: &str, kind: BlockKind, label: Option<Label>) -> Vec<Block> {
    let block = |text: &str| Block::new(text.trim().into(), kind);
    let mut blocks: Vec<Block> = match kind {
        BlockKind::Heading { .. } => vec![block(text)],
        _ => text.lines().map(block).collect(),
    };
    blocks.retain(|block| !block.text.is_empty());
    if let Some(label) = label {
        put_label(&mut blocks, label);
    }
    blocks
}

pub fn put_label(blocks: &mut Vec<Block>, Label { text: label, level }: Label) {
    let label = label.trim();
    let is_number = label.contains(char::is_alphanumeric);
    let takes_label = |block: &Block| !matches!(block.kind, BlockKind::Numbered { .. });
    if is_number && !blocks.first().is_some_and(takes_label) {
        blocks.insert(0, Block::new(String::new(), BlockKind::Paragraph));
    }
    if let Some(first) = blocks.first_mut().filter(|it| takes_label(it) && !label.is_empty()) {
        // Chinese punctuation brings its own space.
        let gap =
            if label.ends_with(['、', '）', '．']) || first.text.is_empty() { "" } else { " " };
        first.text = format!("{label}{gap}{}", first.text);
        if is_number && first.kind != BlockKind::Contents {
            first.kind = BlockKind::Numbered { level, label_len: label.len() };
        }
    }
}

/// One place in a table's grid.
#[derive(Debug, Clone)]
pub enum Cell {
    Content(Vec<Block>),
    Merged(Merge),
}

impl Cell {
    pub const BLANK: Cell = Cell::Content(Vec::new());
}

/// The most columns that one cell may span.
pub const WIDEST_SPAN: usize = 64;
/// A cell merged down several rows is repeated in each, so that a row can be quoted alone.
const LONGEST_REPEAT: usize = 200;

/// A row a block, except where the table only lays out running text.
pub fn table(rows: Vec<Vec<Cell>>) -> Vec<Block> {
    let mut blocks = Vec::new();
    for GridRow { cells, merged } in grid(rows) {
        let filled: Vec<&Vec<Block>> = cells.iter().filter(|cell| !cell.is_empty()).collect();
        if cells.len() == 1 || filled.iter().any(|cell| holds_clauses(cell)) {
            blocks.extend(cells.into_iter().flatten());
        } else if let [number, words] = filled[..]
            && is_label(number)
            && (cells.len() == 2 || length(words) > 80)
        {
            let mut words = words.clone();
            words[0].text = format!("{} {}", number[0].text, words[0].text);
            words[0].kind = number[0].kind;
            blocks.extend(words);
        } else {
            blocks.push(row_block(GridRow { cells, merged }));
        }
    }
    blocks
}

/// A row a block. The lines of a title above the table are paragraphs.
pub fn sheet(rows: Vec<Vec<Cell>>) -> Vec<Block> {
    let mut rows = grid(rows).into_iter().peekable();
    let is_title = |row: &GridRow| row.cells.iter().skip(1).all(Vec::is_empty);
    let titles: Vec<_> = std::iter::from_fn(|| rows.next_if(is_title)).collect();
    titles.into_iter().flat_map(|row| row.cells).flatten().chain(rows.map(row_block)).collect()
}

/// Both have an entry for each column.
struct GridRow {
    cells: Vec<Vec<Block>>,
    merged: Vec<Option<Merge>>,
}

/// With merged cells resolved, and without the rows and columns that are blank throughout.
fn grid(rows: Vec<Vec<Cell>>) -> Vec<GridRow> {
    let mut grid: Vec<GridRow> = Vec::new();
    for row in rows {
        let resolve = |(column, cell)| match cell {
            Cell::Content(blocks) => (blocks, None),
            Cell::Merged(Merge::Left) => (Vec::new(), Some(Merge::Left)),
            Cell::Merged(Merge::Above) => {
                let above: Option<&Vec<Block>> = grid.last().and_then(|row| row.cells.get(column));
                let repeated = above.filter(|it| length(it) <= LONGEST_REPEAT).cloned();
                (repeated.unwrap_or_default(), Some(Merge::Above))
            }
        };
        let (cells, merged) = row.into_iter().enumerate().map(resolve).unzip();
        grid.push(GridRow { cells, merged });
    }
    let mut used = vec![false; grid.iter().map(|row| row.cells.len()).max().unwrap_or(0)];
    for (column, cell) in grid.iter().flat_map(|row| row.cells.iter().enumerate()) {
        used[column] |= !cell.is_empty();
    }
    grid.retain_mut(|GridRow { cells, merged }| {
        keep_used(cells, &used);
        keep_used(merged, &used);
        cells.iter().any(|cell| !cell.is_empty())
    });
    grid
}

fn keep_used<T>(columns: &mut Vec<T>, used: &[bool]) {
    let mut used = used.iter();
    columns.retain(|_| used.next() == Some(&true));
}

fn row_block(GridRow { cells, merged }: GridRow) -> Block {
    let texts: Vec<String> = cells.iter().map(|cell| joined(cell)).collect();
    let merged = (0..).zip(merged).filter_map(|(column, with)| Some((column, with?))).collect();
    Block { merged, ..Block::new(row(&texts), BlockKind::Row) }
}

fn length(cell: &[Block]) -> usize {
    cell.iter().map(|block| block.text.len()).sum()
}

fn holds_clauses(cell: &[Block]) -> bool {
    let numbered =
        cell.iter().filter(|block| Marker::parse(&block.text).is_some_and(|it| !it.bare));
    cell.iter().filter(|block| block.kind == BlockKind::Row).count() > 1
        || length(cell) > 400 && numbered.count() > 1
}

fn is_label(cell: &[Block]) -> bool {
    matches!(cell, [block] if is_only_label(&block.text))
}

/// A clause number or a bullet, and nothing else. A plain figure is not one: it may be a value.
pub fn is_only_label(text: &str) -> bool {
    let is_whole = |marker: Marker| marker.len >= text.len() && !marker.is_schedule();
    let is_figure = text.parse::<u32>().is_ok();
    ["•", "·", "●", "▪", "◦", "■"].contains(&text)
        || text.len() < 24
            && !is_figure
            && Marker::parse(&format!("{text} Term")).is_some_and(is_whole)
}

/// Blank cells keep their place, so that each value stays under its heading.
pub fn row(cells: &[String]) -> String {
    cells.iter().map(|cell| cell.trim()).collect::<Vec<_>>().join(" | ")
}

/// A note as one block, behind the mark that stands for it in the text.
pub fn footnote(mark: &str, note: &[Block]) -> Block {
    Block::new(format!("{mark} {}", joined(note)), BlockKind::Footnote)
}

pub fn comment(author: &str, text: &str) -> Block {
    let (author, text) = (author.trim(), text.trim());
    // Excel opens a note with its author's name.
    let is_signed =
        author.is_empty() || text.strip_prefix(author).is_some_and(|it| it.starts_with(':'));
    Aside::Comment.block(&if is_signed { text.into() } else { format!("{author}: {text}") }, None)
}

/// Between marks that tell it from typed text, where no page can be marked as a scan.
pub fn scanned(blocks: Vec<Block>) -> Vec<Block> {
    let mark = |text: &str| vec![Block::new(text.into(), BlockKind::Footnote)];
    if blocks.is_empty() { blocks } else { [mark(SCAN_START), blocks, mark(SCAN_END)].concat() }
}

pub fn joined(blocks: &[Block]) -> String {
    blocks.iter().map(|block| block.text.as_str()).collect::<Vec<_>>().join(" ")
}
