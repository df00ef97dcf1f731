//! The two files that go to the other side. Neither is handed over until it has been read back.

use proviso_documents::{Document, Signature};
use proviso_formats::{ReadError, ReadFault, Reading, read};

use crate::versions::Versions;
use crate::write::Marked;
use crate::{
    Change, Difference, Draft, Edit, Fault, LeftOut, Markup, Parsed, Source, Untracked, verify,
    wording,
};

#[derive(Clone, Copy)]
pub struct Sending<'a> {
    pub by: &'a Signature,
    /// The authors whose comments stay in the file.
    pub keep_comments_of: &'a [String],
    pub reading: &'a Reading<'a>,
}

pub struct Written {
    pub docx: Vec<u8>,
    /// There was no Word file to copy, so the draft's layout is not kept.
    pub is_rebuilt: bool,
    pub left_out: Vec<LeftOut>,
    /// Those whose tracked changes the draft had, and the copy still has.
    pub revisers: Vec<String>,
    /// Word will let nobody accept or reject a change until the draft's protection is lifted.
    pub is_protected: bool,
}

/// The draft with every edit, and with the `cover_note` of their changes as a comment on its first
/// line. The note is given back too.
pub fn mark_up(
    draft: &Draft,
    edits: &[Edit],
    sending: Sending,
    cover_note: impl FnOnce(&[Change]) -> String,
) -> Result<(Written, String), Fault> {
    let source = Source::new(draft, sending.keep_comments_of, sending.reading)?;
    let parsed = source.parse().map_err(|cause| draft.named(cause))?;
    let mut markup = Markup::new(&parsed, edits);
    if let Some(edit) = markup.unplaced().first().cloned() {
        let clause = draft.document.number_at(edit.at).map(String::from);
        return Err(Fault::Unplaced { edit: Box::new(edit), clause });
    }
    let cover_note = cover_note(markup.changes());
    if !markup.changes().is_empty() {
        markup.remark(0, &cover_note);
    }
    let marked = markup.marked(sending.by).map_err(|cause| draft.named(cause))?;
    let accepted = verify::body(&read_back(&marked.docx, sending)?);
    if let Some((_, difference)) =
        verify::differences(&verify::asked_for(&draft.document, edits), &accepted)
            .into_iter()
            .next()
    {
        return Err(Fault::NotAsAsked(difference));
    }
    Ok((checked(&parsed, marked, sending)?, cover_note))
}

/// The old version, with the changes that make it the new one. Each difference that cannot be
/// tracked gets a comment, which `remark` words. Their count is given back too.
pub fn redline(
    old: &Draft,
    new: &Draft,
    sending: Sending,
    remark: impl Fn(&Untracked) -> String,
) -> Result<(Written, usize), Fault> {
    let source = Source::new(old, sending.keep_comments_of, sending.reading)?;
    let parsed = source.parse().map_err(|cause| old.named(cause))?;
    let versions = Versions::new(&old.document, &new.document);
    let edits = versions.edits();
    let write = |untracked: &[(usize, Untracked)]| {
        let mut markup = Markup::towards(&parsed, &edits, Some(&new.document));
        untracked.iter().for_each(|(at, it)| markup.remark(*at, &remark(it)));
        markup.marked(sending.by).map_err(|cause| old.named(cause))
    };
    let marked = write(&[])?;
    let untracked = versions.untracked(&read_back(&marked.docx, sending)?);
    let marked = if untracked.is_empty() { marked } else { write(&untracked)? };
    Ok((checked(&parsed, marked, sending)?, untracked.len()))
}

fn read_back(docx: &[u8], sending: Sending) -> Result<Document, Fault> {
    match read("copy.docx".as_ref(), docx, sending.reading) {
        Err(ReadError { cause: ReadFault::NoText, .. }) => Ok(Document::from_text("")),
        read => Ok(read?),
    }
}

/// The file, if rejecting our changes gives the draft.
fn checked<'a>(parsed: &'a Parsed<'a>, marked: Marked, sending: Sending) -> Result<Written, Fault> {
    let draft = parsed.source.draft;
    let rejected = verify::rejected(parsed, &marked).map_err(|cause| draft.named(cause))?;
    let (before, after) = (draft.document(), &read_back(&rejected, sending)?);
    let difference = match draft.is_rebuilt() {
        true => verify::differences(&verify::body(before), &verify::body(after))
            .into_iter()
            .next()
            .map(|it| it.1),
        false => first_difference(&before.text, &after.text),
    };
    match difference {
        Some(difference) => Err(Fault::NotTheDraft(difference)),
        None => Ok(Written {
            docx: marked.docx,
            is_rebuilt: draft.is_rebuilt(),
            left_out: parsed.source.left_out.clone(),
            revisers: parsed.revisers(),
            is_protected: parsed.is_protected(),
        }),
    }
}

/// A copy of a Word file has to read exactly as it did, numbers included. Only its comments, and
/// the line breaks that they bring, may differ.
fn first_difference(before: &str, after: &str) -> Option<Difference> {
    let [before, after] = [before, after].map(wording::tidy);
    let letters = |lines: &[String]| lines.concat().replace([' ', '|'], "");
    if letters(&before) == letters(&after) {
        return None;
    }
    let same = before.iter().zip(&after).take_while(|(a, b)| a == b).count();
    let [old, new] = [before, after].map(|lines| lines.get(same).cloned().unwrap_or_default());
    Some(Difference { old, new })
}
