//! What Proviso writes in and about a file with tracked changes.

use proviso_documents::Document;
use proviso_redline::{Change, ChangeKind, Obstacle, Unplaced};
use proviso_store::record::Words;
use proviso_text::is_wide;

use super::Language;

/// In columns, of which a Chinese character takes two.
const LONGEST_QUOTE: usize = 70;
/// A clause with more changes than this is only said to be reworded.
const MOST_LISTED: usize = 4;

/// A line for each clause. It holds no words but the document's and the changes' own.
pub fn cover_note(document: &Document, changes: &[Change], language: Language) -> String {
    let clauses = changes.chunk_by(|a, b| place(document, a.at) == place(document, b.at));
    let line = |changes: &[Change]| {
        let mut said: Vec<_> = changes.iter().map(|it| language.pick(&change(&it.kind))).collect();
        said.dedup();
        if said.len() > MOST_LISTED {
            said =
                vec![language.pick(&say!("reworded, as marked", "措辞有多处修改，详见修订标记"))];
        }
        let place = language.pick(&place(document, changes[0].at));
        let (en, zh) = (said.join("; "), said.join("；"));
        language.pick(&say!("{place}: {en}.", "{place}：{zh}。"))
    };
    let opening = match changes {
        [] => say!("We have made no changes to this draft.", "我方未对本稿作任何修改。"),
        _ => say!("We have marked up this draft as follows.", "我方对本稿的修订如下。"),
    };
    [language.pick(&opening)].into_iter().chain(clauses.map(line)).collect::<Vec<_>>().join("\n")
}

fn place(document: &Document, at: usize) -> Words {
    let lineage = || document.clause_at(at).into_iter().flat_map(|it| document.lineage(it));
    let heading = lineage().find_map(|clause| clause.heading.as_deref());
    let Words { en, zh } = match (document.number_at(at), heading) {
        (Some(number), _) => clause(number),
        (None, Some(heading)) => return say!("{heading}", "{heading}"),
        (None, None) => return say!("Unnumbered text", "未编号段落"),
    };
    match heading {
        Some(heading) => say!("{en} ({heading})", "{zh}（{heading}）"),
        None => Words { en, zh },
    }
}

fn clause(number: &str) -> Words {
    match number.starts_with(|c: char| c.is_ascii_digit() || c == '(') {
        true => say!("Clause {number}", "第 {number} 条"),
        false => say!("{number}", "{number}"),
    }
}

fn change(kind: &ChangeKind) -> Words {
    match kind {
        ChangeKind::Words { old, new } => match (shortened(old), shortened(new)) {
            (old, new) if old.is_empty() => say!("added “{new}”", "增加“{new}”"),
            (old, new) if new.is_empty() => say!("deleted “{old}”", "删除“{old}”"),
            (old, new) => say!("changed “{old}” to “{new}”", "“{old}”改为“{new}”"),
        },
        ChangeKind::Removed(text) => {
            let text = shortened(text);
            say!("deleted “{text}”", "删除“{text}”")
        }
        ChangeKind::Added(text) => {
            let text = shortened(text);
            say!("added a paragraph after it, “{text}”", "其后新增一段“{text}”")
        }
        ChangeKind::Comment => say!("see our comment", "见我方批注"),
    }
}

fn shortened(text: &str) -> String {
    let mut width = 0;
    let cut = text.char_indices().find(|(_, c)| {
        width += 1 + usize::from(is_wide(*c));
        width > LONGEST_QUOTE
    });
    let Some((cut, _)) = cut else { return text.into() };
    let whole_words = text[..cut].rfind(' ').filter(|at| *at > cut / 2);
    format!("{}…", &text[..whole_words.unwrap_or(cut)])
}

/// The comment that stands in for a change that cannot be tracked.
pub fn not_tracked(Unplaced { old, new, .. }: &Unplaced) -> Words {
    match (old.is_empty(), new.is_empty()) {
        (true, _) => {
            say!("Not tracked. The new version adds: {new}", "未能以修订标出。新版本增加：{new}")
        }
        (_, true) => {
            say!("Not tracked. The new version lacks: {old}", "未能以修订标出。新版本删去：{old}")
        }
        _ => {
            say!("Not tracked. Old: {old}\nNew: {new}", "未能以修订标出。原为：{old}\n现为：{new}")
        }
    }
}

pub fn redline_notices(rebuilt: bool, not_tracked: usize) -> Vec<Words> {
    let layout = say!(
        "There was no DOCX file of the old version to copy, so the redline has its words and not its layout.",
        "旧版本没有可供复制的 DOCX 文件，因此修订稿只保留其文字，不保留版式。"
    );
    let comments = say!(
        "Changes that could not be tracked, as in a header or a picture: {not_tracked}. A comment tells of each.",
        "有 {not_tracked} 处改动（如页眉或图片中的）无法以修订标出，已分别用批注说明。"
    );
    rebuilt.then_some(layout).into_iter().chain((not_tracked > 0).then_some(comments)).collect()
}

#[rustfmt::skip]
pub(super) fn unplaced(edit: &Unplaced, number: Option<&str>) -> Words {
    let (nth, words) = (edit.edit + 1, shortened(if edit.old.is_empty() { &edit.new } else { &edit.old }));
    let (place_en, place_zh) = number.map(clause).map(|it| (it.en + ", ", it.zh + "，")).unwrap_or_default();
    let Words { en, zh } = match edit.why {
        Obstacle::NoSuchPlace => say!("its place is not in the document", "文档中没有该位置"),
        Obstacle::Overlap => say!("another edit changes the same words", "另一处修改也改动了这些文字"),
        Obstacle::NotText => say!(
            "it is in a header, a footer, a comment, a picture or a field that Word fills in",
            "它位于页眉、页脚、批注、图片或由 Word 自动填写的域中"),
    };
    say!(
        "Edit {nth} ({place_en}“{words}”) cannot be marked: {en}. Nothing was written. Drop or change that edit.",
        "第 {nth} 处修改（{place_zh}“{words}”）无法标出：{zh}。未写入任何文件。请放弃或调整这处修改。")
}
