//! A comparison, as the command line lists it.

use proviso_documents::{ChangeFlag, ChangeKind, Document, LinkChange, NonTextKind};
use proviso_store::record::Words;

pub fn kind(kind: ChangeKind) -> Words {
    match kind {
        ChangeKind::Same => say!("SAME", "相同"),
        ChangeKind::Changed => say!("CHANGED", "修改"),
        ChangeKind::Added => say!("ADDED", "新增"),
        ChangeKind::Removed => say!("REMOVED", "删除"),
        ChangeKind::Moved => say!("MOVED", "移动"),
    }
}

pub fn flag(flag: ChangeFlag) -> Words {
    match flag {
        ChangeFlag::Negation => say!("negation", "否定"),
        ChangeFlag::Date => say!("date", "日期"),
        ChangeFlag::Period => say!("period", "期限"),
        ChangeFlag::Amount => say!("amount", "金额"),
        ChangeFlag::Obligation => say!("obligation", "应与可"),
        ChangeFlag::Party => say!("party", "当事人"),
        ChangeFlag::Reference => say!("reference", "条款引用"),
        ChangeFlag::Law => say!("law or courts", "适用法律或管辖"),
        ChangeFlag::Level => say!("level", "层级"),
        ChangeFlag::Number => say!("number", "编号"),
        ChangeFlag::Link => say!("link", "链接"),
        ChangeFlag::Picture => say!("picture", "图片"),
    }
}

pub fn link(LinkChange { old, new }: &LinkChange) -> Words {
    match (old, new) {
        (Some(old), Some(new)) => {
            say!("A link to {old} now leads to {new}", "原指向 {old} 的链接现指向 {new}")
        }
        (Some(old), None) => say!("A link to {old} was removed", "删去了指向 {old} 的链接"),
        (None, new) => {
            let new = new.as_deref().unwrap_or_default();
            say!("A link to {new} was added", "增加了指向 {new} 的链接")
        }
    }
}

/// The links and pictures that a comparison of these two had to pass over.
pub fn passed_over(old: &Document, new: &Document) -> Option<Words> {
    let name = |kind| match kind {
        NonTextKind::Link => say!("the addresses of links", "链接地址"),
        NonTextKind::Picture => say!("pictures", "图片"),
    };
    let kinds = proviso_documents::not_compared(old, new);
    let Words { en, zh } = super::listed(kinds.iter().copied().map(name));
    (!kinds.is_empty()).then(|| say!("Not compared: {en}.", "未作比较：{zh}。"))
}

/// All that a comparison had to pass over. Each version comes with its file's name.
pub fn gaps(versions: [(&str, &Document); 2]) -> Vec<Words> {
    let unread = versions.into_iter().filter_map(|(file, document)| {
        let Words { en, zh } = super::omitted::unread_list(&document.unread())?;
        Some(say!(
            "Not read in {file}, and so not compared: {en}.",
            "{file} 中未能读取，因此未作比较：{zh}。"
        ))
    });
    let mut all: Vec<_> = unread.chain(passed_over(versions[0].1, versions[1].1)).collect();
    all.dedup();
    all
}

pub fn none_in_what_was_compared() -> Words {
    say!("No changes in what could be compared.", "已比较的部分没有改动。")
}

pub fn comment() -> Words {
    say!("COMMENT", "批注")
}

pub fn by(authors: &str) -> Words {
    say!("by {authors}", "作者：{authors}")
}

pub fn untracked() -> Words {
    say!("Made without tracking:", "未以修订标出的改动：")
}

fn counted(count: usize, en: &str, (measure, zh): (&str, &str)) -> Words {
    match count {
        0 => say!("No {en}s.", "没有{zh}。"),
        1 => say!("1 {en}.", "1 {measure}{zh}。"),
        _ => say!("{count} {en}s.", "{count} {measure}{zh}。"),
    }
}

pub fn total(changes: usize) -> Words {
    counted(changes, "change", ("处", "改动"))
}

pub fn tracked_total(changes: usize, comments: usize) -> Words {
    let changes = counted(changes, "tracked change", ("处", "修订"));
    let comments = counted(comments, "comment", ("条", "批注"));
    Words { en: [changes.en, comments.en].join(" "), zh: changes.zh + &comments.zh }
}

pub fn written(file: &str) -> Words {
    say!("Wrote {file}.", "已写入 {file}。")
}

pub fn read_as_accepted(file: &str) -> Words {
    say!(
        "{file} has tracked changes, which were read as accepted.",
        "{file} 含有修订，已按全部接受后的文本读取。"
    )
}

pub fn not_docx(file: &str) -> Words {
    say!(
        "{file} is not a DOCX file, so its tracked changes cannot be listed. Save it as DOCX, or give two versions to compare.",
        "{file} 不是 DOCX 文件，无法列出其修订。请另存为 DOCX，或给出两个版本进行比较。"
    )
}

pub fn not_compared(file: &str, pages: &[u32]) -> Words {
    let Words { en, zh } = super::pages(pages);
    say!(
        "{file}: {en} could not be read, and so was not compared.",
        "{file}：{zh}无法读取，因此未作比较。"
    )
}

pub fn scanned(file: &str, pages: &[u32]) -> Words {
    let Words { en, zh } = super::pages(pages);
    say!(
        "{file}: {en} is from a scan, so a change there may be a misreading.",
        "{file}：{zh}来自扫描件，其中的改动可能是识别错误。"
    )
}
