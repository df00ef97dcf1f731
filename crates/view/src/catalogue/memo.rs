//! The fixed words of a memo.

use proviso_store::record::Words;

use crate::MemoSection;

pub fn section(section: MemoSection) -> Words {
    match section {
        MemoSection::Terms => say!("Key terms", "关键条款"),
        MemoSection::Findings => say!("Findings against our positions", "对照我方立场的审查结果"),
        MemoSection::Changes => say!("Changes between versions", "版本之间的改动"),
        MemoSection::Slips => say!("Slips of drafting", "笔误"),
        MemoSection::Answers => say!("Questions and answers", "问题与回答"),
        MemoSection::Comments => say!("Comments and highlights", "批注与标注"),
        MemoSection::Table => say!("Review table", "审查表"),
    }
}

pub enum Phrase<'a> {
    Memo,
    To,
    From,
    Date,
    Documents,
    Summary,
    Question,
    Answer,
    Comment,
    Position,
    Finding,
    Slip,
    Change,
    Wording,
    NotTracked,
    /// The names of two files.
    Versions(&'a str, &'a str),
    SinceAttached(&'a str),
    TrackedIn(&'a str),
    /// The places of more slips that are like one.
    AlsoAt(usize, &'a str),
    FirstProofread(usize),
    MoreFiles(usize),
    Answered {
        cells: usize,
        of: usize,
    },
    /// A label, before what it names.
    Lead(&'a str),
    /// A list of key terms.
    NotFound(&'a str),
    NoSuchTerm,
}

impl Phrase<'_> {
    pub fn words(self) -> Words {
        match self {
            Phrase::Memo => say!("Memo", "备忘录"),
            Phrase::To => say!("To", "收件人"),
            Phrase::From => say!("From", "发件人"),
            Phrase::Date => say!("Date", "日期"),
            Phrase::Documents => say!("Documents", "文件"),
            Phrase::Summary => say!("Summary", "概要"),
            Phrase::Question => say!("Question", "问题"),
            Phrase::Answer => say!("Answer", "回答"),
            Phrase::Comment => say!("Comment", "批注"),
            Phrase::Position => say!("Our position", "我方立场"),
            Phrase::Finding => say!("Finding", "审查结果"),
            Phrase::Slip => say!("Slip", "笔误"),
            Phrase::Change => say!("Change", "改动"),
            Phrase::Wording => say!("Wording", "措辞"),
            Phrase::NotTracked => say!("not tracked", "未标修订"),
            Phrase::Versions(old, new) => say!("From {old} to {new}", "从 {old} 到 {new}"),
            Phrase::SinceAttached(file) => {
                say!("{file}, since its last version", "{file}，与上一版本相比")
            }
            Phrase::TrackedIn(file) => say!("Tracked changes in {file}", "{file} 中的修订"),
            Phrase::AlsoAt(count, "") => say!("And {count} more like it", "另有 {count} 处同类"),
            Phrase::AlsoAt(count, places) => {
                say!("And {count} more like it: {places}", "另有 {count} 处同类：{places}")
            }
            Phrase::FirstProofread(count) => {
                say!("Only the first {count} files were proofread.", "仅校对了前 {count} 个文件。")
            }
            Phrase::MoreFiles(count) => say!("and {count} more", "及另外 {count} 个文件"),
            Phrase::Answered { cells, of } => {
                say!("Asked of {cells} of {of} files", "已就 {of} 个文件中的 {cells} 个提问")
            }
            Phrase::Lead(label) => say!("{label}: ", "{label}："),
            Phrase::NotFound(terms) => say!(
                "Not found, which does not show that there is none: {terms}.",
                "未找到以下各项，但这并不说明合同中没有约定：{terms}。"
            ),
            Phrase::NoSuchTerm => say!("None", "没有此项约定"),
        }
    }
}
