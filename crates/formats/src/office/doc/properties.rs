//! Character properties that anydoc does not know, put in terms that it does.
//!
//! A tracked deletion becomes struck-out text, or "thirty" replaced by "sixty" would read
//! "thirtysixty". Hidden text is overwritten with optional hyphens, which show nothing.

use std::ops::Range;

use proviso_documents::{HiddenKind, UnreadKind};

use super::stream::Streams;
use crate::compound::{u16_at, u32_at, utf16};
use crate::look::{self, Colour};
use crate::parts::Parts;
use crate::symbols::{self, SymbolFont};

const PAGE: usize = 512;
const CHARACTER_PAGES: usize = 0xfa;
const PARAGRAPH_PAGES: usize = 0x102;
const FONTS: usize = 0x112;
const OPTIONAL_HYPHEN: char = '\u{1f}';

const DELETED: u16 = 0x0800;
const INSERTED: u16 = 0x0801;
const STRUCK: u16 = 0x0837;
const HIDDEN: u16 = 0x083c;
const HIGHLIGHT: u16 = 0x2a0c;
const PALETTE_COLOUR: u16 = 0x2a42;
const POSITION: u16 = 0x2a48;
const STRUCK_TWICE: u16 = 0x2a53;
const SIZE: u16 = 0x4a43;
const FONT: u16 = 0x4a4f;
const COLOUR: u16 = 0x6870;
const SYMBOL: u16 = 0x6a09;
const SHADING: [u16; 2] = [0x4866, 0xca71];
/// Of paragraphs and of cells.
const AREA_SHADING: [u16; 4] = [0x442d, 0xc64d, 0xd609, 0xd612];

pub fn apply(streams: &mut Streams, parts: &mut Parts) {
    // Which text lies on which shading is not worked out, so with any, white text counts as seen.
    let is_shaded = pages(streams, PARAGRAPH_PAGES)
        .iter()
        .filter_map(|&at| streams.word.get(at..at + PAGE))
        .any(|page| {
            page.windows(2).any(|code| u16_at(code, 0).is_some_and(|it| AREA_SHADING.contains(&it)))
        });
    let fonts = fonts(streams.table(FONTS));
    let runs: Vec<_> = pages(streams, CHARACTER_PAGES)
        .into_iter()
        .flat_map(|at| runs(&streams.word, at))
        .collect();
    for (text, properties) in runs {
        let (mut hidden, mut points, mut ink, mut behind) =
            (false, None, None, (!is_shaded).then_some(Colour::WHITE));
        let (mut raised, mut font, mut symbol) = (false, None, None);
        for (at, code) in codes(&streams.word, properties) {
            let value = [2, 3, 4, 5].map(|n| streams.word.get(at + n).copied().unwrap_or(0));
            let (is_on, number) = (value[0] & 1 == 1, u16::from_le_bytes([value[0], value[1]]));
            match code {
                HIDDEN => hidden = is_on,
                SIZE => points = Some(f32::from(number) / 2.0),
                PALETTE_COLOUR => ink = (value[0] == 8).then_some(Colour::WHITE),
                COLOUR => ink = (value[3] == 0).then_some(Colour([value[0], value[1], value[2]])),
                HIGHLIGHT if value[0] != 0 => behind = None,
                POSITION => raised = value[0] == 1,
                FONT | SYMBOL => font = fonts.get(usize::from(number)).copied().flatten(),
                _ if SHADING.contains(&code) => behind = None,
                _ => {}
            }
            symbol =
                symbol.or((code == SYMBOL).then_some(u16::from_le_bytes([value[2], value[3]])));
            parts.tracked_changes |= is_on && matches!(code, DELETED | INSERTED);
            if is_on && matches!(code, DELETED | STRUCK_TWICE) {
                streams.word[at..at + 2].copy_from_slice(&STRUCK.to_le_bytes());
            }
        }
        if hidden || look::is_invisible(points, ink, behind) {
            let what = if hidden { HiddenKind::Concealed } else { HiddenKind::Invisible };
            rewrite(streams, text, |c| {
                parts.hide(what, &c.to_string());
                OPTIONAL_HYPHEN
            });
        } else if raised || font.is_some() || symbol.is_some() {
            let fits = rewrite(streams, text, |c| {
                let c = symbol.and_then(|it| char::from_u32(it.into())).unwrap_or(c);
                let digit =
                    c.to_digit(10).filter(|_| raised).map(|it| symbols::SUPERSCRIPTS[it as usize]);
                digit.or(font.map(|font| font.shows(c))).unwrap_or(c)
            });
            if !fits {
                parts.unread_named(UnreadKind::Characters, "Symbol");
            }
        }
    }
}

/// Changes the characters in `bytes`, but not Word's marks. False if one did not fit its place.
fn rewrite(
    streams: &mut Streams,
    bytes: Range<usize>,
    mut change: impl FnMut(char) -> char,
) -> bool {
    let mut fits = true;
    for piece in &streams.pieces {
        let shared = piece.bytes.start.max(bytes.start)..piece.bytes.end.min(bytes.end);
        for place in streams.word.get_mut(shared).unwrap_or_default().chunks_exact_mut(piece.width)
        {
            let unit = u16_at(place, 0).unwrap_or(place[0].into());
            if unit < 0x20 {
                continue;
            }
            let changed = u32::from(change(char::from_u32(unit.into()).unwrap_or('x')));
            if changed >> (8 * piece.width) == 0 {
                place.copy_from_slice(&changed.to_le_bytes()[..piece.width]);
            } else {
                fits = false;
            }
        }
    }
    fits
}

/// Where the pages of properties start.
fn pages(streams: &Streams, entry: usize) -> Vec<usize> {
    let table = streams.table(entry);
    let numbers = table.rchunks_exact(4).take(table.len() / 8).filter_map(|it| u32_at(it, 0));
    numbers.map(|number| (number & 0x3f_ffff) * PAGE).collect()
}

/// For each run on a page, where its text and its properties are.
fn runs(word: &[u8], start: usize) -> Vec<(Range<usize>, Range<usize>)> {
    let page = word.get(start..start + PAGE).unwrap_or_default();
    let count = page.last().map_or(0, |&count| usize::from(count));
    let run = |index: usize| {
        let at = 2 * usize::from(*page.get(4 * count + 4 + index).filter(|&&at| at != 0)?);
        let end = (at + 1 + usize::from(*page.get(at)?)).min(PAGE);
        Some((u32_at(page, 4 * index)?..u32_at(page, 4 * index + 4)?, start + at + 1..start + end))
    };
    (0..count).filter_map(run).collect()
}

/// Each property's place and code. The code's top bits give the length of its value.
fn codes(word: &[u8], within: Range<usize>) -> Vec<(usize, u16)> {
    let (mut codes, mut at) = (Vec::new(), within.start);
    while let Some(code) = u16_at(word, at).filter(|_| at + 2 < within.end) {
        codes.push((at, code));
        at += 2 + [1, 1, 2, 4, 2, 2, 1 + usize::from(word[at + 2]), 3][usize::from(code >> 13)];
    }
    codes
}

/// Each entry gives its length, and has its name from byte 40.
fn fonts(table: &[u8]) -> Vec<Option<SymbolFont>> {
    let (mut fonts, mut rest) = (Vec::new(), table.get(4..).unwrap_or_default());
    while let Some(entry) =
        rest.first().copied().and_then(|length| rest.split_off(..=usize::from(length)))
    {
        let names = utf16(entry.get(40..).unwrap_or_default());
        fonts.push(names.split('\0').next().and_then(SymbolFont::named));
    }
    fonts
}
