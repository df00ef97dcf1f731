//! What the user is told about a file for the other side.

use proviso_redline::{CommentsBy, Difference, Fault, LeftOut, Obstacle, Unplaced, Written};
use proviso_store::record::Words;

use super::redlines::{clause, shortened};

/// The name on our changes until the user gives one. A login name would tell the other side too much.
pub fn unnamed_author() -> Words {
    say!("Author", "作者")
}

pub fn ask_author() -> Words {
    say!(
        "Your name, as the other side will see it on your changes:",
        "您的姓名（对方会在修订上看到）："
    )
}

pub fn ask_to_keep(author: &str, count: u32) -> Words {
    let Words { en, zh } = comments(author, count);
    say!("The draft has {en}. Send them with it? [y/N]", "草稿中有{zh}。是否一并发送？[y/N]")
}

pub fn how_to_keep() -> Words {
    say!(
        "--keep-comments AUTHOR keeps an author's comments.",
        "用 --keep-comments 作者名 可保留该作者的批注。"
    )
}

pub fn how_to_sign() -> Words {
    say!(
        "No name is set, so the changes do not carry yours. `proviso config --author NAME` sets one.",
        "尚未设置姓名，因此修订上没有您的署名。可用 `proviso config --author 姓名` 设置。"
    )
}

pub fn models_wording_left_out(position: usize) -> Words {
    say!(
        "Position {position}: a model wrote the suggestion, so it was left out. Read it, then add --accept-model-wording.",
        "第 {position} 项立场：建议措辞出自模型，未写入。阅后可加 --accept-model-wording 写入。"
    )
}

pub fn own_wording_left_out(position: usize) -> Words {
    say!(
        "Position {position}: your wording was for other words of the draft, so it was left out. Give it again with --wording.",
        "第 {position} 项立场：您的措辞针对的是草稿中的其他文字，未写入。请用 --wording 重新给出。"
    )
}

fn comments(author: &str, count: u32) -> Words {
    match count {
        1 => say!("1 comment by “{author}”", "“{author}”的 1 条批注"),
        _ => say!("{count} comments by “{author}”", "“{author}”的 {count} 条批注"),
    }
}

fn left_out(what: &LeftOut) -> Words {
    match what {
        LeftOut::Message => say!("the e-mail that the draft came with", "随附草稿的邮件"),
        LeftOut::Attachments => say!("attached files", "附件"),
        LeftOut::Comments(CommentsBy { author, count }) => comments(author, *count),
        LeftOut::AllComments => say!("comments", "批注"),
        LeftOut::HiddenText => say!("hidden text", "隐藏的文字"),
        LeftOut::WithdrawnWording => {
            say!("wording that was inserted and withdrawn", "插入后又删去的文字")
        }
        LeftOut::Properties => say!("the file's properties", "文件属性"),
        LeftOut::Macros => say!("macros", "宏"),
    }
}

/// `untracked` counts the differences that are only told in comments.
pub fn notices(written: &Written, untracked: usize) -> Vec<Words> {
    let left_out =
        Some(super::listed(written.left_out.iter().map(left_out))).filter(|it| !it.en.is_empty());
    let revisers = written.revisers.join(", ");
    let all = [
        written.is_rebuilt.then(|| say!(
            "There was no DOCX file to copy, so this one has the words and not the layout.",
            "没有可供复制的 DOCX 文件，因此只保留文字，不保留版式。"
        )),
        left_out.map(|Words { en, zh }| say!("Left out: {en}.", "未写入：{zh}。")),
        (!revisers.is_empty()).then(|| say!(
            "The draft's own tracked changes are still in it, under these names: {revisers}.",
            "草稿原有的修订仍在其中，署名为：{revisers}。"
        )),
        written.is_protected.then(|| say!(
            "The draft is protected. Word will let nobody accept or reject a change until that is lifted.",
            "草稿设有编辑限制。解除之前，Word 不允许接受或拒绝修订。"
        )),
        (untracked > 0).then(|| say!(
            "Changes that could not be tracked, as in a header or a picture: {untracked}. A comment tells of each.",
            "有 {untracked} 处改动（如页眉或图片中的）无法以修订标出，已分别用批注说明。"
        )),
    ];
    all.into_iter().flatten().collect()
}

#[rustfmt::skip]
pub(super) fn not_written(fault: &Fault) -> Words {
    let Words { en, zh } = match fault {
        Fault::Read(error) => super::verbatim(&error.to_string()),
        Fault::Unplaced { edit, clause } => unplaced(edit, clause.as_deref()),
        Fault::NoOneDraft { attached } if attached.is_empty() => say!(
            "The e-mail has no draft attached, and its own words are not for the other side. Save the draft as a file, and use that.",
            "这封邮件没有附带草稿，而邮件正文不应发给对方。请将草稿另存为文件后再试。"),
        Fault::NoOneDraft { attached } => {
            let names = attached.join(", ");
            say!(
                "The e-mail has several documents attached ({names}). Save the draft as a file, and use that.",
                "这封邮件附有多个文件（{names}）。请将草稿另存为文件后再试。")
        }
        Fault::NotTheDraft(Difference { old, new }) => {
            let (old, new) = (shortened(old), shortened(new));
            say!(
                "Rejecting our changes would not give the draft back: “{old}” would read “{new}”. Save the draft again in Word, and try that.",
                "拒绝我方修订后无法还原草稿：“{old}”会变成“{new}”。请用 Word 重新保存草稿后再试。")
        }
        Fault::NotAsAsked(Difference { old, new }) => {
            let (old, new) = (shortened(old), shortened(new));
            say!(
                "Accepting our changes would not give your wording: “{old}” would read “{new}”. Drop or change that edit.",
                "接受我方修订后得不到您确认的措辞：“{old}”会变成“{new}”。请放弃或调整这处修改。")
        }
    };
    say!("Nothing was written. {en}", "未写入任何文件。{zh}")
}

#[rustfmt::skip]
fn unplaced(edit: &Unplaced, number: Option<&str>) -> Words {
    let words = shortened(if edit.old.is_empty() { &edit.new } else { &edit.old });
    let (place_en, place_zh) = number.map(clause).map(|it| (it.en + ", ", it.zh + "，")).unwrap_or_default();
    let Words { en, zh } = match edit.why {
        Obstacle::NoSuchPlace | Obstacle::WordsGone => say!(
            "the draft no longer has those words there. Check it again", "草稿的该处已没有这些文字。请重新审查"),
        Obstacle::SeveralClauses => say!(
            "its wording would replace more than one clause. Drop or change it", "其措辞会替换不止一个条款。请放弃或调整"),
        Obstacle::Overlap => say!(
            "another edit changes the same words. Drop or change one", "另一处修改也改动了这些文字。请放弃或调整其一"),
        Obstacle::NotText => say!(
            "it is in a header, a footer, a comment, a picture, or a field that takes no free text. Drop or change it",
            "它位于页眉、页脚、批注、图片或不能自由填写的域中。请放弃或调整"),
    };
    say!("An edit ({place_en}“{words}”) cannot be marked: {en}.", "一处修改（{place_zh}“{words}”）无法标出：{zh}。")
}
