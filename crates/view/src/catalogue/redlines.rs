//! What Proviso writes in a file with tracked changes.

use proviso_documents::Document;
use proviso_redline::{Change, ChangeKind, Difference, Untracked};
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

pub(super) fn clause(number: &str) -> Words {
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

pub(super) fn shortened(text: &str) -> String {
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
pub fn not_tracked(change: &Untracked) -> Words {
    let Words { en, zh } = match change {
        Untracked::Words(Difference { old, new }) => match (old.is_empty(), new.is_empty()) {
            (true, _) => say!("The new version adds: {new}", "新版本增加：{new}"),
            (_, true) => say!("The new version lacks: {old}", "新版本删去：{old}"),
            _ => say!("Old: {old}\nNew: {new}", "原为：{old}\n现为：{new}"),
        },
        Untracked::Number { old, new } => say!(
            "This clause has another number or level: {old} is now {new}.",
            "本条的编号或层级有变：{old} 现为 {new}。"
        ),
        Untracked::Link(link) => super::changes::link(link),
        Untracked::Picture => {
            say!("A picture here was added, removed or replaced.", "此处的图片有增删或替换。")
        }
    };
    say!("Not tracked. {en}", "未能以修订标出。{zh}")
}
