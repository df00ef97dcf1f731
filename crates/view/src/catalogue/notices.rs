//! What Proviso says beside an answer.

use proviso_store::record::{Notice, Words};

#[rustfmt::skip]
pub fn notice(notice: &Notice) -> Words {
    match notice {
        Notice::Pinned { text, .. } => say!(
            "Pinned: {text}",
            "已固定：{text}"),
        Notice::BudgetLowered { budget } => say!(
            "The request was too long for the endpoint's context window, so it was assembled again under a smaller budget of {budget} tokens.",
            "请求超出了模型的上下文窗口，已按 {budget} 个词元的较小预算重新组装。"),
        Notice::FileChanged { file } => say!(
            "{file} has changed, and was read again.",
            "{file} 已更改，已重新读取。"),
        Notice::FileUnavailable { failure, .. } => {
            let Words { en, zh } = &failure.words;
            say!("Not used: {en}", "未使用：{zh}")
        }
        Notice::MoreFilesUnavailable { files } => {
            let files = thousands(*files);
            say!(
                "More files that were not used, being missing, locked, unreadable or not read yet: {files}.",
                "另有 {files} 个文件因缺失、加密、无法读取或尚未读完而未使用。")
        }
        Notice::StillEmbedding => say!(
            "Some files were searched by keyword only, as they are not yet indexed by meaning. The open window finishes that, and so does `proviso attach`.",
            "部分文件尚未建立语义索引，仅按关键词搜索。保持窗口打开或运行 `proviso attach` 即可完成索引。"),
        Notice::Shortlisted { searched, files } => {
            let files = thousands(*files);
            say!(
                "Of {files} files, the {searched} whose words match best were searched closely. Others may answer too: name a contract, or ask it of each.",
                "在 {files} 个文件中，只细查了用词最匹配的 {searched} 个，其他文件也可能有相关内容。可指明合同，或对每份合同逐一提问。")
        }
        Notice::Deadline { file, summary } => super::terms::worked_out(file, summary),
        Notice::Rows { about, counts } => super::rows::count(about, counts),
        Notice::FromKeyTerms => say!(
            "These are key terms, read with no model. An unusual wording can be missed: a model can fill in the rest.",
            "以上来自关键条款，未使用模型。少见的写法可能遗漏，可让模型补全。"),
        Notice::AskedOfEach => say!(
            "Each file was asked by itself. The answers are a column of the review table.",
            "已逐份单独提问，回答保存为审查表的一列。"),
        Notice::DeadlinesCut { shown, all } => say!(
            "These are the nearest {shown} of {all} contracts with dates. The register lists them all.",
            "共有 {all} 份合同可推算日期，这里只列出最近的 {shown} 份。合同台账中有完整列表。"),
        Notice::KeywordSearchOnly => say!(
            "Searching by keyword only. Run `proviso models fetch` to search by meaning too.",
            "目前仅按关键词搜索。运行 `proviso models fetch` 后可按语义搜索。"),
        Notice::SearchedWithout { failure } => {
            let Words { en, zh } = &failure.words;
            say!("{en} Meanwhile, search went on without it.", "{zh}本次搜索未使用该模型。")
        }
        Notice::Worked { sums } => {
            let sums = sums.join("; ");
            say!("Proviso checked the arithmetic: {sums}", "Proviso 已核对计算：{sums}")
        }
        Notice::Untested { model } => say!(
            "{model} writes no answers until it passes a test on this computer. Run `proviso models test`, or test it in Settings.",
            "{model} 通过本机测试之前不会撰写回答。请运行 `proviso models test`，或在设置中测试。"),
        Notice::DoesNotWrite { model } => say!(
            "In this language, {model} is right less often than the clause itself, so it writes no answer.",
            "在这种语言下，{model} 的回答不如条款原文可靠，因此只显示原文。"),
        Notice::FilesRead { read, files } => {
            let (read, files) = (thousands(*read), thousands(*files));
            say!("This draws on {read} of {files} files.", "本次只用到 {files} 个文件中的 {read} 个。")
        }
        Notice::PartRead => say!(
            "Only part of the text was read. Read everything to know whether something is absent.",
            "本次只读取了部分内容。通读全文后才能确定某项内容是否确实没有。"),
        Notice::NotAnswered => say!(
            "What was read does not answer this.",
            "已读内容未能回答这个问题。"),
        Notice::Unsupported { figures } => {
            let figures = figures.join("; ");
            say!("Not in the cited text, so check it: {figures}", "所引文字中没有以下内容，请核对：{figures}")
        }
        Notice::NotRead { place, failure } => {
            let Words { en, zh } = &failure.words;
            say!("Not read: {place}. {en}", "未读：{place}。{zh}")
        }
        Notice::Absent { only } if only.is_empty() => say!(
            "Every page was read, and no part has anything on this.",
            "已读完每一页，各部分均无相关内容。"),
        Notice::Absent { only } => {
            let files = only.join(", ");
            say!(
                "Every page of what the question was about was read, and no part has anything on this: {files}",
                "已读完问题所指文件的每一页，各部分均无相关内容：{files}")
        }
        Notice::NoSuchContract { name } => say!(
            "None of the attached files mentions “{name}”. Attach that contract, or check the name.",
            "所附文件均未提及“{name}”。请添加该合同，或核对名称。"),
        Notice::NoSuchClause { number } => say!(
            "There is no such clause: {number}",
            "没有这一条款：{number}"),
        Notice::Amended => say!(
            "An attached amendment refers to the first clause, and is quoted after it.",
            "所附的补充协议提及了第一项条款，其内容列在该条款之后。"),
        Notice::ListCut { shown, matching } => {
            let matching = thousands(*matching);
            say!(
                "This list is cut: it quotes {shown} of the {matching} files that match. A review table covers each one.",
                "列表未列全：共有 {matching} 个文件匹配，这里只引用了 {shown} 个。审阅表可逐一列出。")
        }
        Notice::NoMatch => say!(
            "No clause matched these words, which does not show that there is none. Try other words.",
            "没有条款与这些用词匹配，但这并不说明合同中没有相关约定。请换一种说法。"),
        Notice::NothingAttached => say!(
            "There is nothing to quote yet. Attach a contract, then ask again.",
            "还没有可引用的内容。请先添加合同，再提问。"),
        Notice::QuotedInstead { failure } => {
            let Words { en, zh } = &failure.words;
            say!("{en} Meanwhile, these are quotes.", "{zh}本次改为引用原文。")
        }
        Notice::NeedsModel => say!(
            "This needs a model. Install the built-in one or connect an endpoint, then ask again.",
            "这个问题需要模型。请先安装内置模型或连接模型服务，再提问。"),
    }
}

pub(super) fn thousands(number: u32) -> String {
    match number / 1_000 {
        0 => number.to_string(),
        high => format!("{},{:03}", thousands(high), number % 1_000),
    }
}
