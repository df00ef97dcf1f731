//! Word's binary format. The offsets and codes are those of Microsoft's [MS-DOC].

mod properties;
mod stream;

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use proviso_documents::{Aside, Block, BlockKind, Extract, UnreadKind};
use regex::bytes::Regex;

use self::stream::Streams;
use crate::compound::{Compound, u16_at, u32_at};
use crate::parts::{PAGE_NUMBER, Parts};
use crate::{ReadFault, Reading, blocks};

/// Where the lengths of the document's stories are given. They follow each other in this order.
const STORY_LENGTHS: usize = 0x4c;
const MAIN: usize = 0;
const MARGINS: usize = 2;
const COMMENTS: usize = 4;
const TEXT_BOXES: usize = 6;
const MARGIN_TEXT_BOXES: usize = 7;
const MARGIN_STARTS: usize = 0xf2;
const ENCRYPTED: u16 = 0x100;

/// The head of a floating JPEG or PNG picture, with its length.
static PICTURE: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?s-u)[\x1d\x1e]\xf0(....).{17}(?:.{16})??(\xff\xd8\xff|\x89PNG)")
        .expect("a valid pattern")
});

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let mut parts = Parts::new(reading);
    // What cannot be gone over is left to anydoc, which says what is wrong with it.
    let (file, more) = prepare(bytes, &mut parts).unwrap_or_else(|| (bytes.to_vec(), Vec::new()));
    super::read(&file, anydoc::Format::Doc, parts, more)
}

/// The file as anydoc should see it, and what it would not reach.
fn prepare(bytes: &[u8], parts: &mut Parts) -> Option<(Vec<u8>, Vec<Block>)> {
    let mut file = Compound::open(bytes)?;
    let mut streams = Streams::new(&mut file)
        .filter(|it| u16_at(&it.word, 0x0a).is_some_and(|it| it & ENCRYPTED == 0))?;
    properties::apply(&mut streams, parts);
    let text = streams.text();
    let story = |index: usize| {
        let length = |index| u32_at(&streams.word, STORY_LENGTHS + 4 * index).unwrap_or(0);
        let start: usize = (0..index).map(length).sum();
        text.get(start..start + length(index)).unwrap_or_default()
    };

    // After six separators, each section has two headers, two footers, and one of each for page one.
    let starts: Vec<usize> =
        streams.table(MARGIN_STARTS).chunks_exact(4).filter_map(|it| u32_at(it, 0)).collect();
    for (index, range) in starts.windows(2).enumerate().skip(6) {
        let aside = if matches!(index % 6, 0 | 1 | 4) { Aside::Header } else { Aside::Footer };
        parts.margin(
            aside,
            &shown(story(MARGINS).get(range[0]..range[1]).unwrap_or_default(), true),
        );
    }
    parts.margin(Aside::Header, &shown(story(MARGIN_TEXT_BOXES), true));
    let main = String::from_utf16_lossy(story(MAIN));
    for field in ["AUTONUM", "LISTNUM", "FORMCHECKBOX", "FORMDROPDOWN"] {
        if main.split('\u{13}').skip(1).any(|code| code.trim_start().starts_with(field)) {
            parts.unread_named(UnreadKind::Form, field);
        }
    }

    let mut more = blocks::paragraph(&shown(story(TEXT_BOXES), false), BlockKind::Paragraph, None);
    for picture in PICTURE.captures_iter(&streams.word) {
        let bytes = &streams.word[picture.get(2)?.start()..];
        more.extend(parts.picture(Some(&bytes[..bytes.len().min(u32_at(&picture[1], 0)?)]), None));
    }
    for object in file.names("ObjectPool") {
        let packaged = ["Package", "CONTENTS"]
            .iter()
            .find_map(|it| file.stream(&format!("ObjectPool/{object}/{it}")));
        more.extend(parts.embedded("", &packaged.unwrap_or_default()));
    }
    let comments = story(COMMENTS).split(|&unit| unit == 5).map(|it| shown(it, false));
    more.extend(comments.filter(|it| !it.trim().is_empty()).map(|it| blocks::comment("", &it)));

    let mut copy = cfb::CompoundFile::open(Cursor::new(bytes.to_vec())).ok()?;
    let mut stream = copy.open_stream("WordDocument").ok()?;
    stream.write_all(&streams.word).and_then(|()| stream.flush()).ok()?;
    drop(stream);
    Some((copy.into_inner().into_inner(), more))
}

/// With each field as its result, and without Word's marks.
fn shown(story: &[u16], in_margin: bool) -> String {
    // For each open field, where it starts in the text, and its code once that has ended.
    let (mut text, mut fields) = (String::new(), Vec::<(usize, Option<String>)>::new());
    for c in String::from_utf16_lossy(story).chars() {
        match c {
            '\u{13}' => fields.push((text.len(), None)),
            '\u{14}' => fields
                .last_mut()
                .into_iter()
                .for_each(|(start, code)| *code = Some(text.split_off(*start))),
            '\u{15}' => {
                let Some((start, code)) = fields.pop() else { continue };
                let code = code.unwrap_or_else(|| text.split_off(start));
                if in_margin
                    && matches!(
                        code.split_whitespace().next(),
                        Some("PAGE" | "NUMPAGES" | "SECTIONPAGES")
                    )
                {
                    text.replace_range(start.., PAGE_NUMBER);
                }
            }
            '\r' | '\u{b}' => text.push('\n'),
            '\t' | '\u{7}' => text.push(' '),
            '\u{1e}' => text.push('-'),
            c if c.is_control() => {}
            c => text.push(c),
        }
    }
    text
}
