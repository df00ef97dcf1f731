//! The words around an answer: how far to trust a quote, how much was read, and at what cost.

use proviso_documents::{Standing, Unread, UnreadKind};
use proviso_store::record::{
    CellState, Citation, Cost, Coverage, Found, Support, TurnState, Verdict, Words,
};

use super::notices::thousands;
use super::omitted::unread_list;
use super::{listed, pages};
use crate::Mark;

/// What a reader must know before relying on a quote.
pub fn caveat(citation: &Citation, earlier_version: bool) -> Option<Words> {
    let Some(found) = &citation.found else {
        return Some(say!("not found in the document", "文档中未找到"));
    };
    match &citation.credited_to {
        Some(file) => Some(say!("not in {file}, as the answer says", "并非如回答所称出自 {file}")),
        None => {
            let all = [standing(found, earlier_version), doubt(&citation.support)];
            all.iter().any(Option::is_some).then(|| listed(all.into_iter().flatten()))
        }
    }
}

fn doubt(support: &Support) -> Option<Words> {
    match support {
        Support::Backs | Support::Shown => None,
        Support::Lacks { words } => {
            let words = words.join("”, “");
            Some(say!(
                "the model’s “{words}” is not in the cited text, check it",
                "模型所说的“{words}”与所引文字不符，请核对"
            ))
        }
        Support::Unrelated => Some(say!(
            "does not seem to support the answer, check it",
            "似乎不能支持该回答，请核对"
        )),
    }
}

/// The caveat on words that are in a document.
pub fn standing(found: &Found, earlier_version: bool) -> Option<Words> {
    Some(match found.standing {
        Standing::Struck => say!("struck out, and not in force", "已被划去，不再有效"),
        Standing::Comment => say!("from a comment, and not a term", "出自批注，并非条款"),
        _ if earlier_version => say!("from an earlier version of the file", "出自文件的旧版本"),
        Standing::PartlyStruck => say!("some of it is struck out", "其中部分文字已被划去"),
        _ if found.from_scan => say!("from a scan, check the page", "来自扫描件，请核对原页"),
        Standing::InForce => return None,
    })
}

/// Such as `lease.pdf, 12.3, p. 7, from a scan, check the page`.
pub fn source(found: Option<&Found>, caveat: Option<&Words>) -> Words {
    let names = found.iter().flat_map(|found| [Some(&found.file), found.clause.as_ref()]).flatten();
    let page = found.and_then(|found| found.page).map(|page| pages(&[page]));
    listed(names.map(|name| say!("{name}", "{name}")).chain(page).chain(caveat.cloned()))
}

/// A line for each file, while they are few. Past that, a notice counts them.
pub fn coverage(files: &[Coverage]) -> Vec<Words> {
    const MOST_LINES: usize = 5;
    files.iter().filter(|_| files.len() <= MOST_LINES).map(share_read).collect()
}

fn share_read(Coverage { file, read, unread_pages, unread_parts, .. }: &Coverage) -> Words {
    let Words { en, zh } = match (read * 100.0) as u32 {
        0 if *read > 0.0 => say!("Read under 1% of {file}", "已读 {file} 的不足 1%"),
        percent => say!("Read {percent}% of {file}", "已读 {file} 的 {percent}%"),
    };
    let page = |&page| Unread { page: Some(page), what: UnreadKind::Page, name: None };
    let unread: Vec<_> =
        unread_pages.iter().map(page).chain(unread_parts.iter().cloned()).collect();
    let Some(Words { en: unread, zh: unread_zh }) = unread_list(&unread) else {
        return say!("{en}.", "{zh}。");
    };
    say!("{en} ({unread} could not be read).", "{zh}（{unread_zh}无法读取）。")
}

pub fn cost(Cost { requests, tokens }: Cost) -> Words {
    let tokens = thousands(tokens);
    say!(
        "This takes about {requests} requests and up to {tokens} tokens.",
        "预计需要 {requests} 次请求，至多 {tokens} 个词元。"
    )
}

pub fn verdict(verdict: Verdict) -> Words {
    match verdict {
        Verdict::Found => say!("Verdict: found", "结论：已找到"),
        Verdict::Absent => say!("Verdict: absent", "结论：没有"),
        Verdict::Incomplete => say!("Verdict: incomplete", "结论：未读完"),
    }
}

/// `None` for a whole answer.
pub fn state(state: &TurnState) -> Option<Words> {
    Some(match state {
        TurnState::Complete => return None,
        TurnState::CutShort => say!(
            "The answer was cut short by the model's output limit.",
            "回答因达到模型的输出上限而被截断。"
        ),
        TurnState::Stopped | TurnState::Unfinished => say!(
            "The answer is incomplete, and is not kept in the history.",
            "回答不完整，不会计入历史。"
        ),
        TurnState::Failed { failure } => failure.words.clone(),
    })
}

/// The fixed words of a transcript and a table.
pub enum Label<'a> {
    Session,
    Documents(&'a str),
    Pinned(&'a str),
    Selected(&'a str),
    /// `None` when the answer is made of quotes.
    AnsweredBy(Option<&'a str>),
    /// `None` for a cell that was not asked.
    Cell(Option<&'a CellState>),
    Mark(&'a Mark),
    /// Of a quote in a corrected cell.
    BeforeCorrection,
}

impl Label<'_> {
    pub fn words(self) -> Words {
        match self {
            Label::Session => say!("Session", "会话"),
            Label::Documents(names) => say!("Documents: {names}", "文档：{names}"),
            Label::Pinned(text) => say!("Pinned: {text}", "已固定：{text}"),
            Label::Selected(text) => say!("Selected text: {text}", "所选文字：{text}"),
            Label::AnsweredBy(Some(model)) => say!("Answered by {model}.", "由 {model} 回答。"),
            Label::AnsweredBy(None) => say!(
                "These are quotes of the best-matching clauses, not a model's answer.",
                "以上是最匹配条款的原文，并非模型的回答。"
            ),
            Label::Cell(None) => say!("not asked", "未提问"),
            Label::Cell(Some(CellState::Found)) => say!("found", "已找到"),
            Label::Cell(Some(CellState::BestMatch)) => say!("best-matching clause", "最匹配的条款"),
            Label::Cell(Some(CellState::NotFound)) => {
                say!("not in the passages read", "已读段落中未找到")
            }
            Label::Cell(Some(CellState::Absent)) => {
                say!("absent after a whole read", "通读后确认没有")
            }
            Label::Cell(Some(CellState::Judged { judgement })) => {
                super::checks::judgement(*judgement)
            }
            Label::Cell(Some(CellState::Failed { .. })) => say!("failed", "失败"),
            Label::Mark(Mark { correction, outdated, .. }) => match (correction, outdated) {
                (None, false) => say!("reviewed", "已审核"),
                (Some(_), false) => say!("corrected", "已更正"),
                (None, true) => say!("reviewed before the file changed", "审核后文件已更改"),
                (Some(_), true) => say!("corrected before the file changed", "更正后文件已更改"),
            },
            Label::BeforeCorrection => say!("cited before the correction", "更正前所引"),
        }
    }
}
