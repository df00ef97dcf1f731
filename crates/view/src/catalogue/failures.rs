//! The engine's and the store's errors: a stable code, and words that name cause and remedy.

use std::fmt;
use std::path::Path;

use proviso_store::record::{Code, Failure, Words};
use proviso_store::{Error as StoreError, Thing};

use super::causes;
use crate::error::{Error, Field, Gap, Setting};

impl Error {
    pub fn failure(&self) -> Failure {
        let (code, words) = word(self);
        Failure { code, words }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, to: &mut fmt::Formatter) -> fmt::Result {
        to.write_str(&word(self).1.en)
    }
}

impl std::error::Error for Error {}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        error.failure()
    }
}

#[rustfmt::skip]
fn word(error: &Error) -> (Code, Words) {
    match error {
        Error::Read(error) => causes::reading(error),
        Error::Endpoint(error) => causes::endpoint(error),
        Error::Refused(refusal) => causes::refusal(refusal),
        Error::Models(error) => causes::models(error),
        Error::Fetch(error) => causes::fetching(error),
        Error::Chat(error) => causes::chat_model(error),
        Error::Replay(error) => causes::replay(error),
        Error::Store(error) => store(error),
        Error::Again(failure) => (failure.code, failure.words.clone()),
        Error::Blank(field) => (Code::Blank, blank(*field)),
        Error::Setting(which) => (Code::BadSetting, setting(*which)),
        Error::NoModelToFill => (Code::NoModel, say!(
            "Filling in terms needs a model. Install the built-in one, or connect an endpoint.",
            "补全条款需要模型。请安装内置模型，或连接模型服务。")),
        Error::TermValue(kind) => (Code::BadSetting, super::terms::unreadable_value(*kind)),
        Error::NotWritten(fault) => (Code::Unplaced, super::sending::not_written(fault)),
        Error::Gap(why) => (Code::Incomplete, gap(*why)),
        Error::Io { path, cause } => io(path, cause),
        Error::Internal => (Code::Internal, say!(
            "A fault in Proviso ended this. Try again, and report it if it repeats.",
            "Proviso 内部出错，操作已中止。请重试；如再次出现，请反馈。")),
        Error::EmptyFolder(path) => (Code::Unreadable, at(path, |path| say!(
            "{path} holds no file that Proviso can read. Choose another folder.",
            "{path} 中没有可读取的文件。请选择其他文件夹。"))),
        Error::FolderTooLarge { folder, most } => (Code::Unreadable, at(folder, |path| say!(
            "{path} holds more than {most} files. Attach a smaller folder.",
            "{path} 中的文件超过 {most} 个。请添加较小的文件夹。"))),
        Error::NotAttached(path) => (Code::Gone, at(path, |path| say!(
            "{path} is not attached to this session.",
            "{path} 未添加到此会话。"))),
        Error::BeingRead { file } => (Code::Reading, say!(
            "{file} is being read.",
            "正在读取 {file}。")),
        Error::WouldReplace(path) => (Code::WouldReplace, at(path, |path| say!(
            "{path} is a file that Proviso reads, so it was not replaced. Choose another name.",
            "{path} 是 Proviso 正在使用的源文件，因此未被覆盖。请换一个文件名。"))),
        Error::LockedText { file } => (Code::LockedText, say!(
            "Pins and comments are saved to disk, and the text of {file} is not, because it is locked. Use your own words.",
            "{file} 已加密，其文本不会写入磁盘，因此不能固定，也不能抄入批注。请用自己的话来写。")),
        Error::NotInText { file } => (Code::Gone, say!(
            "These words are not in the text that Proviso reads from {file}. Choose words from its body.",
            "从 {file} 读到的文本中没有这段文字。请选择正文中的文字。")),
        Error::NotOurs(path) => (Code::NotOurs, at(path, |path| say!(
            "{path} was not written by Proviso, or has been edited since, so it was not replaced. Choose another name, or add --force.",
            "{path} 不是 Proviso 写入的，或写入后已被修改，因此未被覆盖。请换一个文件名，或加上 --force。"))),
        Error::InCloud(path) => (Code::Missing, at(path, |path| say!(
            "{path} is in the cloud, and only its placeholder is on this computer. Download it, and it will be read.",
            "{path} 存放在云端，本机只有占位文件。请先下载，之后即可读取。"))),
        Error::DamagedTurn(id) => (Code::DamagedTurn, say!(
            "Turn {id} is damaged on the disk and cannot be shown. The rest of the session is whole.",
            "编号为 {id} 的对话在磁盘上已损坏，无法显示。会话的其余内容完好。")),
        Error::EmptyMemo => (Code::Blank, say!(
            "There is nothing to put in the memo. Attach a contract, ask a question or add a comment first.",
            "没有可写入备忘录的内容。请先添加合同、提问或添加批注。")),
        Error::MemoOutdated => (Code::Gone, say!(
            "Something chosen for the memo is no longer in the session. Choose again.",
            "为备忘录选择的部分内容已不在会话中。请重新选择。")),
        Error::NotASnapshot(cause) => (Code::BadSnapshot, say!(
            "This is not a Proviso snapshot: {cause}. Export one from a turn.",
            "这不是 Proviso 的快照。请从某一轮对话重新导出。")),
        Error::NotFetched { name } => (Code::Gone, say!(
            "{name} is not downloaded. Run `proviso models fetch --chat {name}`.",
            "{name} 尚未下载。请运行 `proviso models fetch --chat {name}`。")),
        Error::NoLocalModel { name, known } => {
            let known = known.join(", ");
            (Code::Gone, say!(
                "There is no model called “{name}”. Choose one of: {known}.",
                "没有名为“{name}”的模型。请从以下模型中选择：{known}。"))
        }
        Error::NoPlaybook { name, known } => {
            let known = known.join("; ");
            (Code::Gone, say!(
                "There is no playbook, checklist or file called {name:?}. The playbooks are: {known}.",
                "没有名为“{name}”的审查清单、问题清单或文件。现有的审查清单：{known}。"))
        }
        Error::NoChecklist { name, known } => {
            let known = known.join(", ");
            (Code::Gone, say!(
                "There is no checklist called “{name}”. Choose one of: {known}.",
                "没有名为“{name}”的清单。可选：{known}。"))
        }
        Error::NoSession { name } => (Code::Gone, say!(
            "There is no session called “{name}” in this project, so nothing was erased. `proviso sessions` lists them.",
            "此项目中没有名为“{name}”的会话，因此未删除任何内容。可用 `proviso sessions` 查看。")),
        Error::NothingToRead => (Code::NothingToRead, say!(
            "There is no document to read. Attach one, and use a mode other than isolated.",
            "没有可读取的文档。请先添加文档，并选用“仅输入内容”以外的模式。")),
        Error::TooManyToRead { most } => {
            let most = super::notices::thousands(*most);
            (Code::NothingToRead, say!(
                "One answer can read at most {most} files whole. Name a contract, tick fewer files, or ask it of each.",
                "一次回答最多可通读 {most} 个文件。请指明合同、少选一些文件，或对每份合同逐一提问。"))
        }
        Error::NoChanges => (Code::NoChanges, say!(
            "These two versions do not differ, so there are no changes to ask about.",
            "两个版本没有差异，因此没有可询问的改动。")),
        Error::BudgetTooSmall(tokens) => (Code::BudgetTooSmall, say!(
            "A budget of {tokens} tokens leaves no room for the document. Raise the budget.",
            "{tokens} 个词元的预算无法容纳文档内容。请提高预算。")),
        Error::NoModel => (Code::NoModel, say!(
            "No model is chosen for this endpoint. Name one in its profile, or in PROVISO_MODEL.",
            "尚未为该服务指定模型。请在设置或 PROVISO_MODEL 中填写。")),
        Error::AlreadyAsking => (Code::AlreadyAsking, say!(
            "This question is already being answered.",
            "该问题正在回答中。")),
        Error::TurnTaken(id) => (Code::TurnTaken, say!(
            "Turn {id} already answers another question. Give this one a new id.",
            "编号 {id} 已用于另一个问题。请换一个编号。")),
        Error::Stopped => (Code::Stopped, say!(
            "The answer was stopped.",
            "回答已停止。")),
        Error::Cleared => (Code::Cleared, say!(
            "The session was cleared or deleted, so the answer was dropped.",
            "会话已被清除或删除，回答已丢弃。")),
        Error::ChangedMeanwhile { file } => (Code::ChangedMeanwhile, say!(
            "{file} was changed or detached while it was being read. Ask again.",
            "{file} 在读取期间被更改或移除。请重新提问。")),
    }
}

fn at(path: &Path, words: impl FnOnce(String) -> Words) -> Words {
    words(proviso_store::shown(path))
}

#[rustfmt::skip]
fn io(path: &Path, cause: &std::io::Error) -> (Code, Words) {
    // Windows gives "access denied" or a sharing violation for a file that Word has open.
    if cfg!(windows) && matches!(cause.raw_os_error(), Some(5 | 32)) && path.is_file() {
        return (Code::Storage, at(path, |path| say!(
            "{path} is open in another program, or is read-only. Close it there and try again.",
            "{path} 已在其他程序中打开，或为只读文件。请关闭后重试。")));
    }
    (Code::Storage, at(path, |path| say!(
        "Proviso could not use {path}: {cause}. Check that the folder exists, is writable and has room.",
        "无法使用 {path}。请确认文件夹存在、可写且空间充足。")))
}

#[rustfmt::skip]
fn store(error: &StoreError) -> (Code, Words) {
    match error {
        StoreError::Sql(cause) => (Code::Storage, say!(
            "Proviso could not use its store: {cause}. Check that the data folder is writable and the disk has room, and try again.",
            "无法读写数据。请确认数据文件夹可写且磁盘空间充足，然后重试。")),
        StoreError::Newer(path) => (Code::NewerStore, at(path, |path| say!(
            "{path} was written by a newer version of Proviso, and has been left as it is. Update Proviso to open it.",
            "{path} 由更新版本的 Proviso 写入，未作任何改动。请升级 Proviso。"))),
        StoreError::Damaged(path) => (Code::DamagedStore, at(path, |path| say!(
            "{path} is damaged, and has been left as it is. Restore it from a backup, or move it aside to start afresh.",
            "{path} 已损坏，未作任何改动。请从备份恢复，或将其移走后重新开始。"))),
        StoreError::DiskFull => (Code::DiskFull, say!(
            "The disk is full, so this was not saved. Free some space and try again.",
            "磁盘已满，未能保存。请释放空间后重试。")),
        StoreError::Io { path, cause } => io(path, cause),
        StoreError::TracesLeft => (Code::DiskFull, say!(
            "It is erased, but the disk is too full to overwrite the last traces of it. Free some space, and clear any session to do that.",
            "内容已删除，但磁盘已满，无法覆盖最后的残留。请释放空间，再清除任一会话即可。")),
        StoreError::WouldErase(count) => (Code::Annotated, super::work::would_erase(*count)),
        StoreError::WorkClashes => (Code::WorkClashes, say!(
            "You have corrected or reworded the same thing differently on each of the two, so they were not joined. Undo one, and try again.",
            "你在两份文件中对同一项作了不同的更正或修改，因此未合并。请撤销其中一处后重试。")),
        StoreError::Gone(thing) => (Code::Gone, gone(*thing)),
        StoreError::NameTaken(name) => (Code::NameTaken, say!(
            "“{name}” is already in use here. Choose another.",
            "“{name}”已被使用，请换一个。")),
        StoreError::PathNotText(path) => (Code::Unreadable, at(path, |path| say!(
            "The path {path} is not valid Unicode. Rename the file or its folder.",
            "路径 {path} 不是有效的 Unicode。请重命名文件或文件夹。"))),
        StoreError::Cleared => word(&Error::Cleared),
        StoreError::PlaceholderTaken => word(&Error::AlreadyAsking),
    }
}

fn gone(thing: Thing) -> Words {
    let (en, zh) = match thing {
        Thing::Project => ("project", "项目"),
        Thing::Session => ("session", "会话"),
        Thing::Attachment => ("attachment", "文档"),
        Thing::EarlierVersion => ("earlier version", "旧版本"),
        Thing::Finding => ("finding", "审查结果"),
        Thing::Pin => ("pin", "固定内容"),
        Thing::Annotation => ("highlight", "标注"),
    };
    say!("That {en} no longer exists.", "该{zh}已不存在。")
}

fn blank(field: Field) -> Words {
    let (en, zh) = match field {
        Field::Question => ("question", "问题"),
        Field::Pin => ("pin", "固定内容"),
        Field::Note => ("note", "备注"),
        Field::Name => ("name", "名称"),
        Field::Model => ("model's name", "模型名称"),
        Field::Playbook => ("playbook", "审查清单"),
        Field::Checklist => ("checklist", "清单"),
        Field::Correction => ("correction", "更正内容"),
    };
    say!("The {en} is empty. Type something first.", "{zh}不能为空，请先输入。")
}

#[rustfmt::skip]
fn setting(setting: Setting) -> Words {
    match setting {
        Setting::BudgetUnder(least) => say!(
            "The budget must be at least {least} tokens.",
            "预算不得少于 {least} 个词元。"),
        Setting::RecentOver(most) => say!(
            "The number of recent exchanges must be from 1 to {most}.",
            "最近对话的轮数须在 1 到 {most} 之间。"),
        Setting::UnknownEffort => say!("PROVISO_EFFORT must be low, medium or high.", "PROVISO_EFFORT 必须是 low、medium 或 high。"),
Setting::WindowNotANumber => say!(
            "PROVISO_CONTEXT_WINDOW must be a whole number of tokens, such as 8192.",
            "PROVISO_CONTEXT_WINDOW 须为整数，例如 8192。"),
        Setting::NoHome => say!(
            "There is no home folder. Set PROVISO_HOME to a folder for Proviso's data.",
            "找不到主文件夹。请用 PROVISO_HOME 指定数据文件夹。"),
        Setting::TableFormat => say!(
            "A table is saved as .xlsx or .csv. End the file's name with one of these.",
            "表格可保存为 .xlsx 或 .csv。请使用其中一种扩展名。"),
        Setting::RegisterFormat => say!(
            "A register is saved as .xlsx, .csv or .ics. End the file's name with one of these.",
            "合同台账可保存为 .xlsx、.csv 或 .ics。请使用其中一种扩展名。"),
        Setting::TranscriptFormat => say!(
            "A session is saved as .md or .docx. End the file's name with one of these.",
            "会话可保存为 .md 或 .docx。请使用其中一种扩展名。"),
        Setting::RedlineFormat => say!(
            "Tracked changes are saved as .docx. End the file's name with that.",
            "修订稿只能保存为 .docx。请使用该扩展名。"),
        Setting::ShippedPlaybook => say!(
            "Only a playbook of your own, or your edits to a shipped one, can be deleted.",
            "只能删除你自己的审查清单，或你对内置清单的修改。"),
        Setting::NoSuchWords => say!(
            "That is no clause's number, and those words are not in just one place of the draft.",
            "草稿中没有这个条款编号，这段文字也不是只出现在一处。"),
        Setting::NoFallback => say!(
            "This position has no fallback wording in the draft's language.",
            "这项立场没有与草稿语言相同的备选条款。"),
        Setting::NoDeadlines => say!(
            "No deadline is still to come, so there is nothing to put in a calendar.",
            "没有尚未到来的期限，无法生成日历。"),
        Setting::PlaybookFormat => say!(
            "A playbook is a text or Markdown file of at most 1 MB, with a position on each line.",
            "审查清单须为不超过 1 MB 的文本或 Markdown 文件，每行一项立场。"),
        Setting::PositionsOver(most) => say!(
            "A playbook holds at most {most} positions.",
            "一份审查清单最多包含 {most} 项立场。"),
        Setting::BriefFormat => say!(
            "A brief is saved as .docx. End the file's name with that.",
            "合同要点保存为 .docx。请使用此扩展名。"),
        Setting::MemoFormat => say!(
            "A memo is saved as .docx. End the file's name with that.",
            "备忘录保存为 .docx。请使用此扩展名。"),
        Setting::ShippedChecklist => say!(
            "A shipped checklist cannot be deleted. Save over it to change it.",
            "内置清单不能删除。如需修改，请覆盖保存。"),
        Setting::LinkScheme => say!(
            "Only web and e-mail links can be opened.",
            "只能打开网页和电子邮件链接。"),
    }
}

#[rustfmt::skip]
fn gap(gap: Gap) -> Words {
    match gap {
        Gap::Unread(what) => super::omitted::gap(what),
        Gap::UnclearReply => say!(
            "The reply was neither a clear no nor a passage of the document.",
            "模型既未明确否定，也未指出文档中的段落。"),
        Gap::NotesDoNotFit => say!(
            "The notes on its parts did not all fit the final request. Raise the budget.",
            "各部分的笔记未能全部放入最终请求。请提高预算。"),
        Gap::NoModel => say!(
            "Reading everything needs a model. Install the built-in one, or connect an endpoint.",
            "通读全文需要模型。请安装内置模型，或连接模型服务。"),
        Gap::Unsettled => say!(
            "The read is incomplete, so this is not settled.",
            "未能读完全部内容，因此无法下结论。"),
    }
}
