//! Where a DOC file keeps its characters.

use std::ops::Range;

use crate::compound::{Compound, u16_at, u32_at};

const PIECE_TABLE: usize = 0x1a2;
const SECOND_TABLE: u16 = 0x200;
const ONE_BYTE_A_CHARACTER: usize = 1 << 30;

pub struct Streams {
    pub word: Vec<u8>,
    table: Vec<u8>,
    /// In the order of the text.
    pub pieces: Vec<Piece>,
}

/// A stretch of text in `word`.
pub struct Piece {
    pub bytes: Range<usize>,
    /// The bytes that a character takes.
    pub width: usize,
}

impl Streams {
    pub fn new(file: &mut Compound) -> Option<Streams> {
        let word = file.stream("WordDocument")?;
        let table = file.stream(if u16_at(&word, 0x0a)? & SECOND_TABLE == 0 {
            "0Table"
        } else {
            "1Table"
        })?;
        let mut streams = Streams { word, table, pieces: Vec::new() };
        streams.pieces = pieces(streams.table(PIECE_TABLE))?;
        let length: usize = streams.pieces.iter().map(|piece| piece.bytes.len()).sum();
        (length <= streams.word.len()).then_some(streams)
    }

    /// The table whose place and length stand at `entry` in the file's header.
    pub fn table(&self, entry: usize) -> &[u8] {
        let place = u32_at(&self.word, entry).zip(u32_at(&self.word, entry + 4));
        place.and_then(|(start, length)| self.table.get(start..start + length)).unwrap_or_default()
    }

    /// Every story, in the UTF-16 units that Word counts by.
    pub fn text(&self) -> Vec<u16> {
        let units = |piece: &Piece| -> Vec<u16> {
            let bytes = self.word.get(piece.bytes.clone()).unwrap_or_default();
            match piece.width {
                1 => encoding_rs::WINDOWS_1252
                    .decode_without_bom_handling(bytes)
                    .0
                    .encode_utf16()
                    .collect(),
                _ => bytes.chunks_exact(2).filter_map(|unit| u16_at(unit, 0)).collect(),
            }
        };
        self.pieces.iter().flat_map(units).collect()
    }
}

fn pieces(mut table: &[u8]) -> Option<Vec<Piece>> {
    while table.first() == Some(&1) {
        table = table.get(3 + usize::from(u16_at(table, 1)?)..)?;
    }
    let table = table.get(5..5 + u32_at(table, 1)?)?;
    let count = table.len().checked_sub(4)? / 12;
    let piece = |index: usize| {
        let length = u32_at(table, 4 * index + 4)?.checked_sub(u32_at(table, 4 * index)?)?;
        let (start, width) = match u32_at(table, 4 * count + 6 + 8 * index)? {
            place if place & ONE_BYTE_A_CHARACTER == 0 => (place, 2),
            place => (place % ONE_BYTE_A_CHARACTER / 2, 1),
        };
        Some(Piece { bytes: start..start + length * width, width })
    };
    (0..count).map(piece).collect()
}
