//! What anydoc leaves out of XLS and XLSB files, as far as their records tell it.

use proviso_documents::{Aside, Block, BlockKind, HiddenKind, UnreadKind};

use super::xlsx::margin_text;
use crate::blocks;
use crate::compound::{Compound, u16_at, utf16};
use crate::package::Package;
use crate::parts::Parts;

const HEADER: u16 = 0x14;
const FOOTER: u16 = 0x15;
const FONT: u16 = 0x31;
const CONTINUE: u16 = 0x3c;
const OBJECT: u16 = 0x5d;
const COLUMN: u16 = 0x7d;
const SHEET: u16 = 0x85;
const OBJECT_TEXT: u16 = 0x1b6;
const ROW: u16 = 0x208;
const XLSB_ROW: u32 = 0;
const XLSB_FONT: u32 = 43;
const XLSB_COLUMN: u32 = 60;
const XLSB_SHEET: u32 = 156;
/// Kinds of object.
const CHART: u16 = 5;
const TEXT_BOX: u16 = 6;
const PICTURE: u16 = 8;
const NOTE: u16 = 25;
const SHAPE: u16 = 30;

/// The notes and text boxes. The rest is put on record in `parts`.
pub fn survey(bytes: &[u8], parts: &mut Parts) -> Vec<Block> {
    if let Ok(package) = Package::open(bytes) {
        survey_xlsb(package, parts);
    }
    let stream = Compound::open(bytes).and_then(|mut it| it.stream("Workbook")).unwrap_or_default();
    let (mut blocks, mut object, mut last, mut is_struck) = (Vec::new(), 0, 0, false);
    for (kind, body) in records(&stream) {
        let has = |at: usize, bits: u8| body.get(at).is_some_and(|flags| flags & bits != 0);
        match kind {
            FONT => is_struck |= has(2, 0x08),
            SHEET if has(4, 0x03) => parts.hide(HiddenKind::Concealed, "sheet"),
            ROW if has(12, 0x20) => parts.hide(HiddenKind::Concealed, "row"),
            COLUMN if has(8, 0x01) => parts.hide(HiddenKind::Concealed, "column"),
            HEADER => parts.margin(Aside::Header, &margin_text(&string(body.get(2..)))),
            FOOTER => parts.margin(Aside::Footer, &margin_text(&string(body.get(2..)))),
            OBJECT => {
                object = u16_at(body, 4).unwrap_or(0);
                match object {
                    CHART => parts.unread(UnreadKind::Drawing),
                    PICTURE => parts.unread(UnreadKind::Picture),
                    _ => {}
                }
            }
            CONTINUE if last == OBJECT_TEXT => match object {
                NOTE => blocks.push(blocks::comment("", &string(Some(body)))),
                ..=TEXT_BOX | SHAPE => blocks.extend(blocks::paragraph(
                    &string(Some(body)),
                    BlockKind::Paragraph,
                    None,
                )),
                _ => {}
            },
            _ => {}
        }
        last = kind;
    }
    if is_struck {
        parts.unread(UnreadKind::Strikes);
    }
    blocks
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = (u16, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (u16_at(stream, 0)?, u16_at(stream, 2)?);
        let (body, rest) = stream[4..].split_at_checked(length.into())?;
        stream = rest;
        Some((kind, body))
    })
}

/// Behind a byte that says whether its characters take two bytes or one.
fn string(bytes: Option<&[u8]>) -> String {
    match bytes.unwrap_or_default() {
        [flags, text @ ..] if flags & 1 == 1 => utf16(text),
        [_, text @ ..] => text.iter().copied().map(char::from).collect(),
        [] => String::new(),
    }
}

fn survey_xlsb(mut package: Package, parts: &mut Parts) {
    let folders = [
        ("xl/comments", UnreadKind::Comments),
        ("xl/media/", UnreadKind::Picture),
        ("xl/charts/", UnreadKind::Drawing),
        ("xl/embeddings/", UnreadKind::Object),
    ];
    for (folder, what) in folders {
        if package.names().any(|name| name.starts_with(folder)) {
            parts.unread(what);
        }
    }
    let wanted = ["xl/styles.bin", "xl/workbook.bin", "xl/worksheets/sheet"];
    let names = package.names().filter(|name| wanted.iter().any(|it| name.starts_with(it)));
    let mut is_struck = false;
    for name in Vec::from_iter(names.map(String::from)) {
        let stream = package.part(&name).ok().flatten().unwrap_or_default();
        for (kind, body) in xlsb_records(&stream) {
            let has = |at: usize, bits: u8| body.get(at).is_some_and(|flags| flags & bits != 0);
            match kind {
                XLSB_FONT => is_struck |= has(2, 0x08),
                XLSB_SHEET if has(0, 0x03) => parts.hide(HiddenKind::Concealed, "sheet"),
                XLSB_ROW if has(11, 0x10) => parts.hide(HiddenKind::Concealed, "row"),
                XLSB_COLUMN if has(16, 0x01) => parts.hide(HiddenKind::Concealed, "column"),
                _ => {}
            }
        }
    }
    if is_struck {
        parts.unread(UnreadKind::Strikes);
    }
}

fn xlsb_records(mut stream: &[u8]) -> impl Iterator<Item = (u32, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (short_number(&mut stream)?, short_number(&mut stream)?);
        Some((kind, stream.split_off(..length as usize)?))
    })
}

/// Seven bits a byte, the lowest first, for as long as the eighth is set.
fn short_number(bytes: &mut &[u8]) -> Option<u32> {
    let length = bytes.iter().take(4).position(|byte| byte & 0x80 == 0)? + 1;
    let digits = bytes.split_off(..length)?;
    Some(digits.iter().rev().fold(0, |number, byte| number << 7 | u32::from(byte & 0x7f)))
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use proviso_documents::Format;

    use super::*;
    use crate::{Isolation, Reading};

    #[test]
    fn a_hidden_row_of_an_xlsb_sheet_is_named() -> Result<(), crate::ReadFault> {
        for (flags, hidden) in [('\0', 0), ('\x10', 1)] {
            let row = format!("\0\x0c{}{flags}", "\0".repeat(11));
            let sheet = HashMap::from([("xl/worksheets/sheet1.bin".to_owned(), row)]);
            let reading = Reading::new(&Isolation::InProcess);
            let mut parts = Parts::new(&reading);
            survey(&Package::empty()?.saved(&sheet)?, &mut parts);
            assert_eq!(parts.finish(Format::Spreadsheet, Vec::new()).omitted.hidden.len(), hidden);
        }
        Ok(())
    }
}
