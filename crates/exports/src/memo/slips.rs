//! Slips of drafting: a table for each file.

use std::collections::HashMap;

use super::{Writer, cell};
use proviso_library::Slips;
use proviso_redline::compose::{Cell, Paragraph, Style};
use proviso_view::catalogue::memo::Phrase;
use proviso_view::catalogue::terms::{Heading, place};
use proviso_view::catalogue::{Language, listed, verbatim};
use proviso_view::error::Result;
use proviso_view::{
    Attachment, AttachmentProof, AttachmentState, MemoEntry, MemoItem, Session, Slip, Span, Words,
};

/// Proofreading takes a file's whole text, and is done before the user has chosen anything.
const MOST_FILES: usize = 50;
/// The most slips with one message that each get a row.
const MOST_ALIKE: usize = 3;

pub(super) struct Proofs {
    files: Vec<(String, AttachmentProof)>,
    /// Says so when some files were left out.
    pub remark: Option<Words>,
}

impl Proofs {
    pub fn of(session: &Session, slips: Slips) -> Result<Proofs> {
        let mut ready = session.attachments.iter().filter(|it| it.state == AttachmentState::Ready);
        let proof = |file: &Attachment| Ok((file.name.clone(), slips.of(file.id)?));
        let files = ready.by_ref().take(MOST_FILES).map(proof).collect::<Result<_>>()?;
        Ok(Proofs {
            files,
            remark: ready.next().map(|_| Phrase::FirstProofread(MOST_FILES).words()),
        })
    }

    pub fn entries(&self, language: Language) -> Vec<MemoEntry> {
        let entries = self.files.iter().flat_map(|(file, proof)| {
            items(proof).map(move |(item, slip)| {
                let file = (self.files.len() > 1).then_some(file.as_str());
                let quote = verbatim(&format!("“{}”", slip.quote));
                let detail =
                    place(file, slip.clause.as_deref(), slip.page).into_iter().chain([quote]);
                let (label, detail) =
                    (language.pick(&slip.message), language.pick(&listed(detail)));
                MemoEntry { item, label, detail }
            })
        });
        entries.collect()
    }

    pub fn write(&self, memo: &mut Writer) {
        for (file, proof) in &self.files {
            let chosen = items(proof).filter(|(item, _)| memo.has(item)).map(|(_, slip)| slip);
            let rows = rows(&Vec::from_iter(chosen), memo);
            if rows.is_empty() {
                continue;
            }
            memo.file(file);
            memo.table([(Phrase::Slip.words(), 2), (Heading::Quote.words(), 3)], rows);
            for warning in &proof.proof.warnings {
                memo.word.text(Style::Remark, &memo.say(warning));
            }
        }
    }
}

/// A form may have a hundred blanks, so many slips with one message share a row.
fn rows(slips: &[&Slip], memo: &Writer) -> Vec<[Cell; 2]> {
    let place =
        |slip: &Slip| place(None, slip.clause.as_deref(), slip.page).map(|it| memo.say(&it));
    let mut alike: HashMap<&str, Vec<&Slip>> = HashMap::new();
    slips.iter().for_each(|slip| alike.entry(&slip.message.en).or_default().push(slip));
    let row = |&slip: &&Slip| {
        let all = &alike[&*slip.message.en];
        let more = match &all[..] {
            _ if all.len() <= MOST_ALIKE => None,
            [first, others @ ..] if std::ptr::eq(*first, slip) => {
                let mut places = Vec::from_iter(others.iter().filter_map(|it| place(it)));
                places.dedup();
                Some(memo.say(&Phrase::AlsoAt(others.len(), &places.join("; ")).words()))
            }
            _ => return None,
        };
        let remarks = cell("", place(slip).into_iter().chain(more));
        Some([cell(&memo.say(&slip.message), []), [vec![quote(slip)], remarks].concat()])
    };
    slips.iter().filter_map(row).collect()
}

/// With the words at fault in bold, since one line may hold several blanks.
fn quote(slip: &Slip) -> Paragraph {
    let (mut parts, mut units) = ([String::from("“"), String::new(), String::new()], 0);
    for c in slip.quote.chars().chain(['”']) {
        let Span { start, end } = slip.in_quote;
        parts[usize::from(units >= start) + usize::from(units >= end)].push(c);
        units += c.len_utf16() as u32;
    }
    Paragraph::stressed(Style::TableText, parts.each_ref().map(String::as_str))
}

fn items(of: &AttachmentProof) -> impl Iterator<Item = (MemoItem, &Slip)> {
    let item = |nth| MemoItem::Slip { file: of.attachment, version: of.version.clone(), nth };
    (0..).map(item).zip(&of.proof.slips)
}
