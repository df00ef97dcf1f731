//! The document's own words, apart from the marks that the reader put among them.

use std::collections::HashSet;
use std::ops::Range;

use proviso_documents::{
    Document, Format, INSERTED_START, SCAN_END, SCAN_START, STRUCK_END, STRUCK_START,
    without_comments,
};
use proviso_text::{is_invisible, regex};

use crate::lines;

/// With spaces in the place of comments, of control characters, and of the marks around scanned
/// and inserted words, so that offsets hold. Struck words and asides keep their marks.
pub fn unmarked(text: &str) -> String {
    let blank = |mark: &str| " ".repeat(mark.len());
    let text = without_comments(text)
        .replace(SCAN_START, &blank(SCAN_START))
        .replace(SCAN_END, &blank(SCAN_END));
    let inserted = regex!(format!(r"\{INSERTED_START}([^\]\n]*)\]"));
    let text = inserted.replace_all(&text, format!("{}$1 ", blank(INSERTED_START)));
    let control = regex!(r"[\p{Cc}\x{fffe}\x{ffff}--\s]");
    control.replace_all(&text, |found: &regex::Captures| blank(&found[0])).into_owned()
}

/// New wording as the reader would give it back.
pub fn tidy(text: &str) -> Vec<String> {
    let text = unmarked(text).replace(is_invisible, "");
    let lines =
        text.split(['\n', '\r']).map(|it| it.split_whitespace().collect::<Vec<_>>().join(" "));
    lines.filter(|line| !line.is_empty()).collect()
}

/// The stretches of `text` without their marks, each with whether it is struck through.
pub fn stretches(text: &str) -> Vec<(String, bool)> {
    let mut pieces = text.split(STRUCK_START);
    let mut stretches = vec![(pieces.next().unwrap_or_default().to_owned(), false)];
    for piece in pieces {
        let (struck, plain) = piece.split_once(STRUCK_END).unwrap_or((piece, ""));
        stretches
            .extend([(struck.replace('⟦', "[").replace('⟧', "]"), true), (plain.into(), false)]);
    }
    stretches.retain(|(words, _)| !words.is_empty());
    stretches
}

/// Whatever is written as the mark of a footnote or an endnote is, such as `[3]`.
pub fn note_marks(text: &str) -> impl Iterator<Item = Range<usize>> {
    regex!(r"\[(?:[0-9]+|[ivxl]+)\]").find_iter(text).map(|found| found.range())
}

/// The marks that stand for a document's real notes.
#[derive(Default)]
pub struct Notes(HashSet<String>);

impl Notes {
    /// The reader writes such a mark once in its sentence, and again before the note.
    pub fn of(document: &Document) -> Notes {
        if !matches!(document.format, Format::Docx | Format::Doc | Format::Rtf | Format::Odt) {
            return Notes::default();
        }
        let (text, mut seen) = (&document.text, HashSet::new());
        let opens_note = |mark: &Range<usize>| {
            !seen.insert(&text[mark.clone()])
                && text[..mark.start].ends_with(['\n', ' '])
                && text[mark.end..].starts_with(' ')
        };
        // A note has a line of its own, unless its mark is in a table.
        let stands_apart = |mark: &Range<usize>| {
            let line = lines::around(text, mark.clone());
            line.start == mark.start || text[line].contains('|')
        };
        Notes(
            note_marks(text)
                .filter(opens_note)
                .filter(stands_apart)
                .map(|mark| text[mark].to_owned())
                .collect(),
        )
    }

    /// The marks in `text`, in order.
    pub fn within<'t>(&self, text: &'t str) -> impl Iterator<Item = &'t str> {
        note_marks(text).map(|mark| &text[mark]).filter(|mark| self.0.contains(*mark))
    }

    pub fn is_note(&self, line: &str) -> bool {
        self.within(line).next().is_some_and(|mark| line.starts_with(mark))
    }

    /// A mark that was typed in would refer to nothing.
    pub fn removed_from(&self, words: &str) -> String {
        self.within(words).fold(words.to_owned(), |words, mark| words.replace(mark, ""))
    }
}
