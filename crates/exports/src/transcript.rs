//! A session as a document: each question, its answer and the source of each quote, and then the
//! user's comments.

use proviso_store::record::Notice;

use proviso_view::catalogue::{self, Label, Language};
use proviso_view::markdown::{inert, literal, printable};
use proviso_view::{Annotation, MemoSection, Session, Turn};

pub(crate) fn title(session: &Session, language: Language) -> String {
    session.title.clone().unwrap_or_else(|| language.pick(&Label::Session.words()))
}

pub(crate) fn markdown(
    session: &Session,
    annotations: &[Annotation],
    language: Language,
) -> String {
    let say = |label: Label| literal(&language.pick(&label.words()));
    let files: Vec<_> = session.attachments.iter().map(|it| it.name.as_str()).collect();
    let mut blocks = vec![format!("# {}", literal(&title(session, language)))];
    blocks.extend((!files.is_empty()).then(|| say(Label::Documents(&files.join(", ")))));
    blocks.extend(session.pins.iter().map(|pin| say(Label::Pinned(&pin.text))));
    for turn in session.turns.iter().filter(|turn| !turn.replaced) {
        blocks.push(format!("## {}", literal(&turn.question)));
        blocks.extend(turn.selection.iter().map(|it| say(Label::Selected(&it.text))));
        blocks.extend((!turn.answer.is_empty()).then(|| inert(&with_marks(turn))));
        blocks.extend((1..).zip(&turn.citations).map(|(number, citation)| {
            let source = language
                .pick(&catalogue::source(citation.found.as_ref(), citation.caveat.as_ref()));
            format!("\\[{number}\\] {}", literal(&format!("“{}”: {source}", citation.quote)))
        }));
        blocks.push(format!("*{}*", literal(&remarks(turn, language).join(" "))));
    }
    let heading = language.pick(&catalogue::memo::section(MemoSection::Comments));
    blocks.extend((!annotations.is_empty()).then(|| format!("## {heading}")));
    for it in annotations {
        let words = it.placement.words();
        blocks.extend(words.map(|words| format!("> “{}”", literal(words))));
        let comment = Some(&it.comment).filter(|comment| !comment.is_empty());
        let comment = comment.map(|comment| format!(": {}", literal(comment))).unwrap_or_default();
        blocks.push(format!("— {}{comment}", literal(&language.pick(&it.source()))));
    }
    printable(&(blocks.join("\n\n") + "\n"))
}

/// The answer with `[1]` after its first quote, and so on.
pub(crate) fn with_marks(turn: &Turn) -> String {
    let mut ends = (1..)
        .zip(&turn.citations)
        .map(|(number, citation)| (number, citation.in_answer.end))
        .peekable();
    let (mut marked, mut units) = (String::new(), 0);
    for c in turn.answer.chars() {
        marked.push(c);
        units += c.len_utf16() as u32;
        while let Some((number, _)) = ends.next_if(|(_, end)| *end <= units) {
            // After its last bar, a mark would break a table's row.
            let at = marked.strip_suffix('|').map_or(marked.len(), str::len);
            marked.insert_str(at, &format!(" \\[{number}\\]"));
        }
    }
    marked
}

/// Who answered, from how much, and whether the answer is whole.
pub(crate) fn remarks(turn: &Turn, language: Language) -> Vec<String> {
    let model = turn.destination.as_ref().map(|to| to.model.as_str());
    // Rows say themselves where they come from.
    let is_said = model.is_none() && !turn.rows.is_empty();
    let mut remarks = Vec::from_iter((!is_said).then(|| Label::AnsweredBy(model).words()));
    remarks.extend(catalogue::coverage(&turn.coverage));
    let notices = turn.notices.iter().filter(|it| it.notice != Notice::KeywordSearchOnly);
    remarks.extend(notices.map(|remark| remark.words.clone()));
    remarks.extend(catalogue::state(&turn.state));
    remarks.extend(turn.verdict.map(catalogue::verdict));
    remarks.iter().map(|words| language.pick(words)).collect()
}
