//! Key terms, their values and their working.

use chrono::Datelike;
use proviso_store::record::Words;
use proviso_terms::{Assumption, Kind, Origin, Renewal, Source, Standing, Step, Value};
use proviso_text::{Date, Gap, Period, Unit};

use super::pages;
use crate::DeadlineKind;

/// As `say!`, where each name stands for [`Words`] and gives the side in the same language.
macro_rules! say_with {
    ($($name:ident $(= $words:expr)?),+; $en:literal, $zh:literal) => {{
        $($(let $name = $words;)?)+
        Words {
            en: { $(let $name = &$name.en;)+ format!($en) },
            zh: { $(let $name = &$name.zh;)+ format!($zh) },
        }
    }};
}

pub fn label(kind: Kind) -> Words {
    match kind {
        Kind::Signed => say!("Signed", "签订日期"),
        Kind::Starts => say!("Starts", "起始日期"),
        Kind::Ends => say!("First term ends", "首期届满日"),
        Kind::RenewsFor => say!("Renews for", "续期期限"),
        Kind::NoticeToStopRenewal => say!("Notice to stop renewal", "不续约通知期"),
        Kind::LastDayForNotice => say!("Last day for notice", "最迟通知日"),
        Kind::TerminationForConvenience => say!("Termination for convenience", "任意解除"),
        Kind::PaymentTerm => say!("Payment term", "付款期限"),
        Kind::Price => say!("Price", "价款"),
        Kind::LiabilityCap => say!("Liability cap", "责任上限"),
        Kind::GoverningLaw => say!("Governing law", "适用法律"),
    }
}

/// What a model is asked for a term. Stored answers are found again by these words.
#[rustfmt::skip]
pub fn question(kind: Kind) -> Option<Words> {
    Some(match kind {
        Kind::Signed => say!("On what date was this contract made or signed?", "本合同的签订日期是哪一天？"),
        Kind::Starts => say!("On what date does this contract take effect?", "本合同从哪一天起生效？"),
        Kind::Ends => say!("How long is this contract's initial term, or on what date does it end?", "本合同的首期期限是多久，或到哪一天届满？"),
        Kind::RenewsFor => say!("For how long does this contract renew after its initial term?", "本合同期满后每次续期多久？"),
        Kind::NoticeToStopRenewal => say!("How much notice is needed to stop this contract from renewing?", "不再续约须提前多久通知？"),
        Kind::LastDayForNotice => return None,
        Kind::TerminationForConvenience => say!("With how much notice can a party terminate this contract without cause?", "一方无须理由解除本合同，须提前多久通知？"),
        Kind::PaymentTerm => say!("Within what period must invoices be paid?", "付款期限是多久？"),
        Kind::Price => say!("What is the price or fee under this contract?", "本合同的价款是多少？"),
        Kind::LiabilityCap => say!("At what amount is liability capped?", "赔偿责任的上限是多少？"),
        Kind::GoverningLaw => say!("Which law governs this contract?", "本合同适用哪里的法律？"),
    })
}

/// The other headings of a register.
#[derive(Debug, Clone, Copy)]
pub enum Heading {
    Register,
    Sources,
    Document,
    NextDeadline,
    WhatIsDue,
    Parties,
    CurrentTermEnds,
    Notes,
    Term,
    Value,
    Quote,
    Working,
    Corrected,
    Suggested,
    Replaces,
    NotFound,
}

impl Heading {
    pub fn words(self) -> Words {
        match self {
            Heading::Register => say!("Register", "合同台账"),
            Heading::Sources => say!("Sources", "出处"),
            Heading::Document => say!("Document", "文件"),
            Heading::NextDeadline => say!("Next deadline", "最近期限"),
            Heading::WhatIsDue => say!("What is due", "期限事项"),
            Heading::Parties => say!("Parties", "当事人"),
            Heading::CurrentTermEnds => say!("Current term ends", "本期届满日"),
            Heading::Notes => say!("Notes", "备注"),
            Heading::Term => say!("Term", "条款"),
            Heading::Value => say!("Value", "内容"),
            Heading::Quote => say!("Quote", "原文"),
            Heading::Working => say!("Working", "推算过程"),
            Heading::Corrected => say!("Corrected by hand", "已人工更正"),
            Heading::Suggested => {
                say!("Found by a model, so check the quote", "由模型提取，请核对原文")
            }
            Heading::Replaces => say!("Replaces", "原为"),
            Heading::NotFound => say!("Not found", "未找到"),
        }
    }
}

pub fn value(value: &Value) -> Words {
    match value {
        Value::Date(day) => date(*day),
        Value::Period(length) => period(*length),
        Value::Perpetual => say!("No fixed end", "无固定期限"),
        Value::Allowed => {
            say!("Allowed, with no period of notice stated", "可以解除，未写明通知期")
        }
        Value::Text(text) => say!("{text}", "{text}"),
        Value::Gap(Gap::Blank) => say!("Left blank", "空白未填"),
        Value::Gap(Gap::Redacted) => say!("Redacted", "已隐去"),
    }
}

pub fn date(date: Date) -> Words {
    let (year, month, day, name) = (date.year(), date.month(), date.day(), date.format("%B"));
    say!("{day} {name} {year}", "{year}年{month}月{day}日")
}

fn period(Period { count, unit }: Period) -> Words {
    let (en, zh) = match unit {
        Unit::Days => ("day", "天"),
        Unit::BusinessDays => ("business day", "个工作日"),
        Unit::Weeks => ("week", "周"),
        Unit::Months => ("month", "个月"),
        Unit::Years => ("year", "年"),
    };
    let plural = if count == 1 { "" } else { "s" };
    say!("{count} {en}{plural}", "{count}{zh}")
}

#[rustfmt::skip]
pub fn renews_for(length: &Words, renewal: Option<Renewal>) -> Words {
    match renewal {
        Some(Renewal::Choice) => say_with!(length; "{length}, only if a party opts to", "{length}（须经一方选择）"),
        Some(Renewal::Default { times: Some(1) }) => say_with!(length; "{length}, once", "{length}（限一次）"),
        Some(Renewal::Default { times: Some(times) }) => say_with!(length, times = say!("{times}", "{times}");
            "{length}, up to {times} times", "{length}（最多{times}次）"),
        Some(Renewal::Default { times: None }) | None => length.clone(),
    }
}

#[rustfmt::skip]
pub fn standing(standing: Standing, renewal: Option<Renewal>) -> Option<Words> {
    Some(match standing {
        Standing::Unknown => return None,
        Standing::Perpetual => say!("It has no fixed end.", "合同无固定期限。"),
        Standing::FirstTerm { ends } => say_with!(ends = date(ends);
            "The first term ends on {ends}.",
            "首期于{ends}届满。"),
        Standing::Renewed { nth, from, ends } => say_with!(nth = say!("{nth}", "{nth}"), from = date(from), ends = date(ends);
            "Unless notice was given, it is in renewal {nth}, from {from} to {ends}.",
            "如未曾通知终止，现处于第{nth}次续期，自{from}至{ends}。"),
        Standing::Ended { on } if renewal == Some(Renewal::Choice) => say_with!(on = date(on);
            "It ended on {on}, unless the option to renew was taken up.",
            "如未行使续期选择权，合同已于{on}届满。"),
        Standing::Ended { on } => say_with!(on = date(on);
            "Its term ended on {on}, and no later renewal was found.",
            "期限已于{on}届满，未找到此后续期的约定。"),
    })
}

pub fn deadline(kind: DeadlineKind) -> Words {
    match kind {
        DeadlineKind::Notice => say!("Last day for notice to stop renewal", "不续约通知的最后一天"),
        DeadlineKind::End => say!("Current term ends", "本期届满"),
    }
}

/// `amendment` names the file that a source is from, if that is not the contract itself.
#[rustfmt::skip]
pub fn step(step: &Step, amendment: impl Fn(&Source) -> Option<String>) -> Words {
    let from = |source: &Source| aside(place(amendment(source).as_deref(), source.clause.as_deref(), source.page));
    match step {
        Step::Given { kind, value: given, origin, source } => {
            let whence = match (origin, source) {
                (Origin::Corrected, _) | (_, None) => aside(Some(say!("your correction", "你的更正"))),
                (Origin::Suggested, _) => aside(Some(say!("found by a model", "由模型提取"))),
                (_, Some(source)) => from(source),
            };
            say_with!(label = label(*kind), given = value(given), whence;
                "{label}: {given}{whence}.",
                "{label}：{given}{whence}。")
        }
        Step::StartsOnSigning { source } => say_with!(whence = from(source);
            "It starts on the day that it is dated or signed{whence}.",
            "合同自签订之日起算{whence}。"),
        Step::Added { from, period: length, to } => say_with!(from = date(*from), length = period(*length), to = date(*to);
            "{from} plus {length} is {to}.",
            "{from}加{length}为{to}。"),
        Step::ShortMonth { day, used } => say_with!(day = say!("{day}", "{day}"), used = date(*used);
            "That month has no day {day}, so its last day, {used}, is used.",
            "该月没有{day}日，以月末{used}为准。"),
        Step::Renewed { nth, from, to } => say_with!(nth = say!("{nth}", "{nth}"), from = date(*from), to = date(*to);
            "Renewal {nth} runs from {from} to {to}.",
            "第{nth}次续期自{from}至{to}。"),
        Step::Missed { last_day, end } => say_with!(day = date(*last_day), end = date(*end);
            "The last day to stop it on {end} was {day}, which has passed.",
            "要在{end}终止，最迟应于{day}通知，该日已过。"),
        Step::CountedBack { end, period: length, to } => say_with!(end = date(*end), length = period(*length), to = date(*to);
            "{length} before {end} is {to}.",
            "{end}前{length}为{to}。"),
        Step::Assumed(assumed) => assumption(*assumed),
    }
}

#[rustfmt::skip]
fn assumption(assumption: Assumption) -> Words {
    match assumption {
        Assumption::FirstDayNotCounted => say!(
            "Assumed: the first day of the term is not counted. If it is, the term ends a day sooner.",
            "假设：起始当日不计入期限；如计入，则提前一天届满。"),
        Assumption::CountedFromSigning => say!(
            "Assumed: no start is stated, so the term runs from the contract's date.",
            "假设：合同未写明起始日，故自签订之日起算。"),
        Assumption::BusinessDays => say!(
            "Assumed: business days are Monday to Friday. Public holidays would make the day earlier.",
            "假设：工作日为周一至周五，未计法定节假日和调休。"),
        Assumption::DateOrder { read, other } => say_with!(read = date(read), other = date(other);
            "Assumed: the date in figures means {read}, and not {other}.",
            "假设：以数字书写的日期指{read}，而非{other}。"),
        Assumption::NoOtherEvent => say!(
            "Assumed: the other event that the clause names does not move the end.",
            "假设：条款所列的其他事件不影响届满日。"),
        Assumption::RenewsAgain => say!(
            "Assumed: it renews each time, though the clause does not say more than once.",
            "假设：每期届满均自动续期（条款未写明次数）。"),
        Assumption::NoNoticeGiven => say!(
            "Assumed: nobody has given notice so far.",
            "假设：此前无人发出终止通知。"),
        Assumption::WeekendCounts => say!(
            "That day is at a weekend, and is not put off to Monday.",
            "该日为周末，未顺延至周一。"),
    }
}

/// Such as `amendment.pdf, clause 4.2, p. 3`.
pub fn place(file: Option<&str>, clause: Option<&str>, page: Option<u32>) -> Option<Words> {
    let clause = clause.map(|number| match number.starts_with(|c: char| c.is_ascii_digit()) {
        true => say!("clause {number}", "第{number}条"),
        false => say!("{number}", "{number}"),
    });
    let parts =
        [file.map(|file| say!("{file}", "{file}")), clause, page.map(|page| pages(&[page]))];
    parts.into_iter().flatten().reduce(|a, b| say_with!(a, b; "{a}, {b}", "{a}，{b}"))
}

fn aside(words: Option<Words>) -> Words {
    words.map_or(say!("", ""), |words| say_with!(words; " ({words})", "（{words}）"))
}

/// Sentences, one after another.
pub fn joined<'a>(sentences: impl IntoIterator<Item = &'a Words>) -> Words {
    let (en, zh): (Vec<_>, Vec<_>) = sentences.into_iter().map(|it| (&*it.en, &*it.zh)).unzip();
    Words { en: en.join(" "), zh: zh.concat() }
}

pub fn start_question(length: Period) -> Words {
    say_with!(length = period(length);
        "The term is {length}, from a day that the contract does not give. When did it start?",
        "期限为{length}，但合同未写明起算日。请问从哪一天开始？")
}

pub fn amends(file: &str) -> Words {
    say!("Amends {file}.", "本文件修改 {file}。")
}

pub fn amended_by(files: &[String]) -> Words {
    let files = files.join(", ");
    say!("Amended by {files}.", "已由 {files} 修改。")
}

pub fn stray_amendment() -> Words {
    say!(
        "This looks like an amendment, but not of exactly one of these contracts, so it changes none of them.",
        "本文件像是补充协议，但无法确定对应哪一份合同，因此未用于任何合同。"
    )
}

pub fn unread_pages(unread: &[u32]) -> Words {
    say_with!(pages = pages(unread); "Not read, so a term there is missed: {pages}.", "{pages}未能读取，其中的条款会被遗漏。")
}

pub fn from_scan() -> Words {
    say!("Read from a scan, so check its figures.", "内容识别自扫描件，请核对数字。")
}

pub fn today(today: Date) -> Words {
    say_with!(day = date(today); "Today is {day}.", "今天是{day}。")
}

pub fn only_the_nearest(all: usize) -> Words {
    say!(
        "Of {all} contracts, only those with the nearest deadlines follow.",
        "共 {all} 份合同，以下只列出期限最近的几份。"
    )
}

pub fn last_day(day: Date) -> Words {
    say_with!(day = date(day);
        "The next last day for notice to stop renewal is {day}.",
        "下一个不续约通知的最后一天是{day}。")
}

pub fn worked_out(file: &str, summary: &Words) -> Words {
    say_with!(file = say!("{file}", "{file}"), summary;
        "Worked out from {file}: {summary}",
        "根据 {file} 推算：{summary}")
}

#[rustfmt::skip]
pub(super) fn unreadable_value(kind: Kind) -> Words {
    match kind {
        Kind::Signed | Kind::Starts | Kind::LastDayForNotice => say!(
            "That is not a date with one reading. Type it as 2026-03-04 or 4 March 2026.",
            "无法确定这个日期。请写成 2026-03-04 或 2026年3月4日。"),
        Kind::Ends => say!(
            "Type a date such as 2026-03-04, a period such as 3 years, or perpetual.",
            "请输入日期（如 2026-03-04）、期限（如 3年）或“长期”。"),
        Kind::RenewsFor | Kind::NoticeToStopRenewal => say!(
            "That is not a period. Type it as 90 days, 6 months or 1 year.",
            "无法识别这个期限。请写成 90天、6个月 或 1年。"),
        _ => say!("The value is empty. Type something first.", "内容不能为空，请先输入。"),
    }
}

/// The first columns of a register.
pub const REGISTER_COLUMNS: [Heading; 5] = [
    Heading::Document,
    Heading::NextDeadline,
    Heading::WhatIsDue,
    Heading::CurrentTermEnds,
    Heading::Parties,
];
