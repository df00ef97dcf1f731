//! The words for what the user wrote by hand, when it would be erased or is set aside.

use std::path::Path;

use proviso_store::record::Words;
use proviso_store::{WorkCount, shown};

use super::listed;

/// Such as `2 highlights or comments, 1 corrected term`.
fn counted(WorkCount { comments, corrected_terms, marks, decisions }: WorkCount) -> Words {
    let kinds = [
        (comments, "highlight or comment", "highlights and comments", "条标注和批注"),
        (corrected_terms, "corrected term", "corrected terms", "项条款更正"),
        (
            marks,
            "reviewed or corrected cell",
            "reviewed or corrected cells",
            "个已复核或更正的单元格",
        ),
        (
            decisions,
            "wording or decision on a finding",
            "wordings and decisions on findings",
            "项修改措辞和审查决定",
        ),
    ];
    listed(kinds.into_iter().filter(|kind| kind.0 > 0).map(|(count, one, many, zh)| {
        let en = if count == 1 { one } else { many };
        say!("{count} {en}", "{count} {zh}")
    }))
}

pub(super) fn would_erase(count: WorkCount) -> Words {
    let Words { en, zh } = counted(count);
    say!("This would erase your own work: {en}.", "此操作会删除你自己的内容：{zh}。")
}

/// Asks whether `file` continues the contract that was last seen at `earlier`.
pub fn version_or_other(file: &str, earlier: &Path, count: WorkCount) -> Words {
    let Words { en, zh } = counted(count);
    let earlier = shown(earlier.file_name().unwrap_or_default().as_ref());
    say!(
        "Is {file} a new version of the contract that you worked on as {earlier}, or another contract? Until you say, your work ({en}) is kept aside, and not applied to it.",
        "{file} 是你此前处理过的 {earlier} 的新版本，还是另一份合同？在你确认之前，你的内容（{zh}）会另行保留，不会用于此文件。"
    )
}
