//! Key terms, their values and their working.

use chrono::Datelike;
use proviso_store::record::Words;
use proviso_terms::{
    Assumption, Bilingual, Holder, KeyTerms, Kind, Origin, Renewal, Source, Standing, Step, Topic,
    Value,
};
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

pub fn worded(Bilingual { en, zh }: &Bilingual) -> Words {
    Words { en: en.clone(), zh: zh.clone() }
}

/// A term's label where the kind of contract gives it no other.
pub fn label(kind: Kind) -> Words {
    worded(&Topic::usual(kind).label)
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
    Shown,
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
            Heading::Shown => say!("Read the clause", "请看条款"),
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
        Value::Text(_) | Value::Sum(_) => say!("{value}", "{value}"),
        Value::Gap(Gap::Blank) => say!("Left blank", "空白未填"),
        Value::Gap(Gap::Redacted) => say!("Redacted", "已隐去"),
    }
}

/// `60 days (Customer)`, where a right or a cap is one party's alone.
pub fn held_by(value: Words, holder: Option<&Holder>) -> Words {
    let Some(Holder::One(party)) = holder else { return value };
    say_with!(value, party = aside(Some(say!("{party}", "{party}"))); "{value}{party}", "{value}{party}")
}

pub fn date(date: Date) -> Words {
    let (year, month, day, name) = (date.year(), date.month(), date.day(), date.format("%B"));
    say!("{day} {name} {year}", "{year}年{month}月{day}日")
}

fn period(Period { count, unit }: Period) -> Words {
    let (en, zh) = match unit {
        Unit::Hours => ("hour", "小时"),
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
pub fn standing(&KeyTerms { standing, renewal, is_end_in_doubt, .. }: &KeyTerms) -> Option<Words> {
    let doubt = match is_end_in_doubt {
        true => say!(", or the day before if the first day counts", "（如起始当日计入期限，则早一天）"),
        false => say!("", ""),
    };
    Some(match standing {
        Standing::Unknown => return None,
        Standing::Perpetual => say!("It has no fixed end.", "合同无固定期限。"),
        Standing::FirstTerm { ends } => say_with!(ends = date(ends), doubt;
            "The first term ends on {ends}{doubt}.",
            "首期于{ends}届满{doubt}。"),
        Standing::Renewed { nth, from, ends } => say_with!(nth = say!("{nth}", "{nth}"), from = date(from), ends = date(ends), doubt;
            "Unless notice was given, it is in renewal {nth}, from {from} to {ends}{doubt}.",
            "如未曾通知终止，现处于第{nth}次续期，自{from}至{ends}{doubt}。"),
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
        Step::DayBefore { to } => say_with!(to = date(*to);
            "It ends on the day before, which is {to}.",
            "合同于此前一日即{to}届满。"),
        Step::DayEarlier { end, to } => say_with!(end = date(*end), to = date(*to);
            "If the first day counts, the term ends on {to} and not {end}. The earlier day is used.",
            "如起始当日计入期限，则于{to}而非{end}届满，此处取较早者。"),
        Step::Holidays { days, to } => say_with!(days = say!("{days}", "{days}"), to = date(*to);
            "Public holidays are not known, so {days} more business days are allowed for, which gives {to}.",
            "因无法得知节假日，多预留{days}个工作日，即{to}。"),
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
            "Assumed: business days are Monday to Friday. Public holidays are not counted.",
            "假设：工作日为周一至周五，未计法定节假日和调休。"),
        Assumption::DateOrder { read, other } => say_with!(read = date(read), other = date(other);
            "Assumed: the date in figures means {read}, and not {other}.",
            "假设：以数字书写的日期指{read}，而非{other}。"),
        Assumption::LongerNotice => say!(
            "The parties have different periods of notice. The longer is used, which is in time for both.",
            "双方的通知期不同，此处取较长者，对双方均不逾期。"),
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

pub fn no_deadline(term: &Words) -> Words {
    say_with!(term;
        "A deadline may be missing, because “{term}” is not certain. Read its clause, and set its value.",
        "“{term}”无法确定，因此可能遗漏期限。请阅读该条款并填入内容。")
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
