//! The user's highlights and comments, file by file, in reading order.

use super::Writer;
use proviso_redline::compose::Style;
use proviso_view::catalogue::memo::Phrase;
use proviso_view::catalogue::{Language, annotations};
use proviso_view::{Annotation, MemoEntry, MemoItem};

pub(super) fn entries(all: &[Annotation], language: Language) -> Vec<MemoEntry> {
    let entry = |it: &Annotation| {
        let words = it.placement.words();
        let label = match words {
            Some(words) if it.comment.is_empty() => format!("“{words}”"),
            _ => it.comment.clone(),
        };
        MemoEntry { item: MemoItem::Annotation(it.id), label, detail: language.pick(&it.source()) }
    };
    all.iter().map(entry).collect()
}

pub(super) fn write(all: &[Annotation], memo: &mut Writer) {
    let chosen: Vec<_> = all.iter().filter(|it| memo.has(&MemoItem::Annotation(it.id))).collect();
    for file in chosen.chunk_by(|a, b| a.attachment == b.attachment) {
        memo.file(&file[0].file);
        file.iter().for_each(|it| annotation(it, memo));
    }
}

fn annotation(it: &Annotation, memo: &mut Writer) {
    let (now, found) = it.placement.now().unzip();
    let source = memo.source(found, it.caveat.as_ref(), Some(it.attachment));
    match it.placement.words() {
        Some(words) => memo.quote(words, &source),
        None => memo.word.text(Style::Source, &source),
    }
    if let Some(was) = now.and(it.placement.was()) {
        memo.word.text(Style::Source, &memo.say(&annotations::was(was)));
    }
    if !it.comment.is_empty() {
        memo.lead(&Phrase::Comment.words(), &it.comment);
    }
}
