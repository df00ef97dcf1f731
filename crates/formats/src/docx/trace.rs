//! Follows each piece of text from its element to its place in the blocks.
//!
//! Tables and notes put text in another order, so each piece carries a sign until all is read.

use proviso_documents::Block;
use proviso_text::is_invisible;

use super::numbering::Numbering;
use super::{File, Xml};
use crate::{List, Origin, symbols};

/// No XML holds this character. Two private ones follow it, which number the piece.
const SIGN: char = '\u{ffff}';
const FIRST_DIGIT: u32 = 0xf_0000;
const BASE: usize = 0x8000;

#[derive(Default)]
pub struct Trace {
    /// For each piece, the origins of its characters.
    pieces: Vec<Vec<Origin>>,
    pub lists: Vec<List>,
}

fn counts(c: char) -> bool {
    !c.is_whitespace() && !is_invisible(c)
}

impl Trace {
    /// What to put straight after `shown`, the text that `node` gave. Nothing, if that is blank.
    pub fn sign(&mut self, file: &File, node: Xml, shown: &str) -> String {
        let (part, id) = (file.part_of(node), node.id().get());
        let typed = node.text().filter(|_| node.has_tag_name("t")).unwrap_or_default();
        let places = typed.char_indices().map(|(at, _)| at).chain(std::iter::repeat(0));
        let places = shown.chars().zip(places).filter(|(c, _)| counts(*c));
        let origins: Vec<_> =
            places.map(|(_, at)| Origin { part, node: id, at, is_repeat: false }).collect();
        if origins.is_empty() {
            return String::new();
        }
        let digits = [self.pieces.len() / BASE, self.pieces.len() % BASE];
        self.pieces.push(origins);
        let digits = digits.into_iter().filter_map(|it| char::from_u32(FIRST_DIGIT + it as u32));
        std::iter::once(SIGN).chain(digits).collect()
    }

    /// Takes note of the list that has just numbered `paragraph`.
    pub fn join_list(&mut self, file: &File, paragraph: Xml, numbering: &Numbering) {
        let Some(id) = numbering.last_list().filter(|_| file.part_of(paragraph) == 0) else {
            return;
        };
        match self.lists.iter_mut().rfind(|list| list.id == id) {
            Some(list) => list.paragraphs.push(paragraph.id().get()),
            None => self.lists.push(List {
                id: id.into(),
                first_labels: numbering.first_labels(id),
                paragraphs: vec![paragraph.id().get()],
            }),
        }
    }

    pub fn characters(&mut self, blocks: &[Block]) -> Vec<(char, Option<Origin>)> {
        let mut found: Vec<(char, Option<Origin>)> = Vec::new();
        let mut text = blocks.iter().flat_map(|block| block.text.chars()).filter(|c| counts(*c));
        while let Some(c) = text.next() {
            if c != SIGN {
                found.push((c, None));
                continue;
            }
            let digits = text.by_ref().take(2).map(|c| u32::from(c).saturating_sub(FIRST_DIGIT));
            let piece = digits.fold(0, |number, digit| number * BASE + digit as usize);
            let origins = self.pieces.get_mut(piece).into_iter().flatten();
            for (character, origin) in found.iter_mut().rev().zip(origins.rev()) {
                character.1 = Some(*origin);
                origin.is_repeat = true;
            }
        }
        let mut respelt = Vec::with_capacity(found.len());
        for (c, origin) in found {
            match symbols::respelt(c.encode_utf8(&mut [0; 4])) {
                Some(letters) => respelt.extend(letters.chars().map(|c| (c, origin))),
                None => respelt.push((c, origin)),
            }
        }
        respelt
    }
}
