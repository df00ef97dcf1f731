//! Lays blocks out as the document's text, one a line, and notes where each page starts.

use std::ops::Range;

use proviso_text::{ends_statement, is_han, is_invisible, joint};

use super::Marker;
use crate::{Block, BlockKind, MergedCell, Page, PageReading, ScannedLine};

pub(super) struct Line {
    pub span: Range<usize>,
    pub kind: BlockKind,
}

pub(super) fn lay_out(
    blocks: &[Block],
    readings: Vec<PageReading>,
    scanned: Vec<Vec<ScannedLine>>,
) -> (String, Vec<Line>, Vec<Page>, Vec<MergedCell>) {
    let mut text = String::with_capacity(blocks.iter().map(|block| block.text.len() + 1).sum());
    let mut lines: Vec<Line> = Vec::new();
    let (mut starts, mut merged) = (Vec::new(), Vec::new());
    for block in blocks {
        let (words, kind) = tidy(block);
        if words.is_empty() {
            continue;
        }
        let page = (block.page.unwrap_or(0) as usize).min(readings.len());
        let above =
            lines.pop_if(|above| runs_on(&text[above.span.clone()], above.kind, &words, kind));
        if above.is_some() {
            text.push_str(joint(&text, &words));
        } else if !text.is_empty() {
            text.push('\n');
        }
        starts.resize(starts.len().max(page), text.len());
        let (start, kind) =
            above.map_or((text.len(), kind), |above| (above.span.start, above.kind));
        text.push_str(&words);
        lines.push(Line { span: start..text.len(), kind });
        merged.extend(block.merged.iter().map(|&(column, with)| MergedCell {
            row: start,
            column,
            with,
        }));
    }
    starts.resize(readings.len(), text.len());
    let mut scanned = scanned.into_iter();
    let page =
        |(start, reading)| Page { start, reading, scanned: scanned.next().unwrap_or_default() };
    (text, lines, starts.into_iter().zip(readings).map(page).collect(), merged)
}

/// Folds white space, keeping an automatic number's length true.
fn tidy(block: &Block) -> (String, BlockKind) {
    let fold = |text: &str| {
        let mut folded = String::with_capacity(text.len());
        for word in text.split_whitespace() {
            folded.extend(word.split(is_invisible));
            if !folded.is_empty() && !folded.ends_with(' ') {
                folded.push(' ');
            }
        }
        folded.truncate(folded.trim_end().len());
        folded
    };
    let kind = match block.kind {
        BlockKind::Numbered { level, label_len } => BlockKind::Numbered {
            level,
            label_len: fold(block.text.get(..label_len).unwrap_or("")).len(),
        },
        kind => kind,
    };
    (fold(&block.text), kind)
}

/// Whether a block is the rest of the line above, cut off by a page break.
fn runs_on(above: &str, above_kind: BlockKind, words: &str, kind: BlockKind) -> bool {
    let prose = matches!(
        above_kind,
        BlockKind::Paragraph | BlockKind::Continuation | BlockKind::Numbered { .. }
    );
    let unfinished = || !ends_statement(above);
    match kind {
        BlockKind::Continuation => {
            // In Chinese a number at the start of a page is nearly always a new clause.
            let opens = |m: Marker| !m.bare && (!unfinished() || words.starts_with(is_han));
            prose && !Marker::parse(words).is_some_and(opens)
        }
        BlockKind::Paragraph => {
            prose
                && above.len() > 60
                && unfinished()
                && words.starts_with(char::is_lowercase)
                && Marker::parse(words).is_none()
        }
        _ => false,
    }
}
