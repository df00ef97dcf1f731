//! Tells a question that asks for a key term and for nothing more.

use std::ops::RangeInclusive;

use chrono::Datelike;
use proviso_store::record::RowState;
use proviso_terms::{Kind, Place, Standing, Value};
use proviso_text::{Certainty, Date, DateOrder, Period, Regex, dates, periods, regex};

use super::worked::Worked;
use proviso_view::catalogue::Language;

pub struct TermQuestion {
    pub kind: Kind,
    pub(super) language: Language,
    test: Option<Test>,
    is_negative: bool,
}

/// What the question wants the term to be.
enum Test {
    Places(Vec<Place>),
    Automatic,
    Days(RangeInclusive<Date>),
    /// This year is 0.
    YearFromNow(i32),
    Within(Period),
}

impl TermQuestion {
    /// `subject` is the question without its "which of these contracts".
    pub fn read(subject: &str) -> Option<TermQuestion> {
        let (language, subject) = (Language::of(subject), subject.to_lowercase());
        let (kind, name) = names().into_iter().find(|(_, name)| name.is_match(&subject))?;
        let negation = regex!(
            r"(?-u:\b)(?:no|not|cannot|without|lacks?|lacking|missing|(?:can|won|[a-z]+n)(?:'|\u{2019})t)(?-u:\b)|没有|[未无不]"
        );
        let filler = regex!(concat!(
            r"(?-u:\b)(?:a|an|the|any|is|are|was|were|do|does|did|can|will|be|we|i|ha(?:ve|s)|contains?|includes?|allows?|what|which|when|s|it|its|their|them|there|",
            r"in|on|of|for|to|by|with|under|across|and|that|list|show|tell|give|me|clauses?|provisions?|please|state|due|confirm|right|true|they)(?-u:\b)|",
            r"是什么|是多少|是多久|什么时候|何时|哪一?天|哪里|分别|约定|规定|设置|条款|可以|允许|之中|是否|对吗|请问|列出|[的了有是吗会将在于中里都请]|[^\w]",
        ));
        let rest = |text: &str| {
            let rest = filler.replace_all(&negation.replace_all(text, " "), " ").into_owned();
            rest.split_whitespace().collect::<Vec<_>>().join(" ")
        };
        let unnamed = name.replace_all(&subject, " ").replace("未来", "今后");
        let is_date = [Kind::Signed, Kind::Starts, Kind::Ends, Kind::LastDayForNotice];
        let test = match kind {
            _ if rest(&unnamed).is_empty() => {
                regex!("auto|自动").is_match(&subject).then_some(Test::Automatic)
            }
            Kind::GoverningLaw => {
                let (places, left) = Place::all_in(&unnamed);
                let left = regex!(r"(?-u:\b)or(?-u:\b)|或者?|法").replace_all(&left, " ");
                Some(rest(&left).is_empty().then_some(Test::Places(places))?)
            }
            _ if is_date.contains(&kind) => {
                let (test, left) = when(&unnamed)?;
                Some(rest(&left).is_empty().then_some(test)?)
            }
            _ => return None,
        };
        let is_negative =
            negation.is_match(&unnamed) != regex!("uncapped|unlimited").is_match(&subject);
        Some(TermQuestion { kind, language, test, is_negative })
    }

    /// Whether each row is to be a yes or a no, and not the term's value.
    pub fn is_yes_or_no(&self) -> bool {
        self.test.is_some()
    }

    /// Whether a contract with no such term is what it looks for.
    pub fn seeks_absence(&self) -> bool {
        self.is_negative && matches!(self.test, None | Some(Test::Automatic))
    }

    /// Yes and no answer the question as it was asked, with any "not".
    pub(super) fn state(&self, worked: &Worked, today: Date) -> RowState {
        let term = match worked.terms.certainty(self.kind) {
            Certainty::Stated(term) => term,
            Certainty::Shown(_) => return RowState::BestMatch,
            Certainty::NotFound => return RowState::NotFound,
        };
        let date = self.date(worked);
        let passes = match &self.test {
            None => None,
            Some(_) if matches!(term.value, Value::Gap(_)) => None,
            Some(Test::Places(places)) => Place::any_covers(places, &term.value.to_string()),
            Some(Test::Automatic) => worked.terms.renewal.map(|it| it.is_automatic()),
            Some(_) if term.value == Value::Perpetual => Some(false),
            Some(Test::Days(days)) => date.map(|date| days.contains(&date)),
            Some(Test::YearFromNow(years)) => date.map(|date| date.year() == today.year() + years),
            Some(Test::Within(period)) => {
                date.zip(period.after(today)).map(|(date, last)| (today..=last).contains(&date))
            }
        };
        passes.map_or(RowState::Found, |passes| (passes != self.is_negative).into())
    }

    /// The end is that of the current term.
    pub(super) fn date(&self, worked: &Worked) -> Option<Date> {
        match (self.kind, worked.terms.standing) {
            (Kind::Ends, Standing::Ended { on }) => Some(on),
            (Kind::Ends, standing) => standing.ends(),
            _ => worked.terms.get(self.kind)?.value.date(),
        }
    }
}

/// The stretch of time that `text` names, and the rest of the text.
fn when(text: &str) -> Option<(Test, String)> {
    let without =
        |span: std::ops::Range<usize>| format!("{} {}", &text[..span.start], &text[span.end..]);
    if let Some(year) = regex!("(this year|今年)|next year|明年").captures(text) {
        let years = i32::from(year.get(1).is_none());
        return Some((Test::YearFromNow(years), without(year.get(0)?.range())));
    }
    let date = dates(text, DateOrder::MonthFirst).into_iter().find(|it| it.swapped.is_none());
    let day = date.and_then(|it| Some((it.span, it.date.filled()?, it.date.filled()?)));
    let year = || {
        let found = regex!("(?-u:\\b)((?:19|20)[0-9]{2})(?-u:\\b)年?").captures(text)?;
        let day = |month, day| Date::from_ymd_opt(found[1].parse().ok()?, month, day);
        Some((found.get(0)?.range(), day(1, 1)?, day(12, 31)?))
    };
    if let Some((span, first, last)) = day.or_else(year) {
        let side = regex!(r"(?-u:\b)(?:(before)|(by)|(after))(?-u:\b)|([之以]?前)|([之以]?后)");
        let left = without(span);
        let days = match side.captures(&left).and_then(|it| (1..=5).find(|&n| it.get(n).is_some()))
        {
            Some(1 | 4) => Date::MIN..=first.pred_opt()?,
            Some(2) => Date::MIN..=last,
            Some(_) => last.succ_opt()?..=Date::MAX,
            None => first..=last,
        };
        return Some((Test::Days(days), side.replace(&left, " ").into_owned()));
    }
    let ahead = regex!("within|next|coming|今后|[之以]?内");
    let period = periods(text).into_iter().next().filter(|_| ahead.is_match(text))?;
    let left = ahead.replace_all(&without(period.span), " ").into_owned();
    Some((Test::Within(period.period.filled()?), left))
}

#[rustfmt::skip]
fn names() -> [(Kind, &'static Regex); 11] {
    [
        (Kind::LiabilityCap, regex!("liability (?:caps?|limits?)|(?:caps?|limits?|limitations?)(?: on| of)?(?: the)? liability|(?:un)?(?:capped|limited) liability|liability (?:un)?(?:capped|limited)|(?:赔偿)?责任(?:上限|限额)|赔偿(?:上限|限额)")),
        (Kind::GoverningLaw, regex!("(?:governing|applicable|choice of) laws?|govern(?:ed|s)?|laws?|准据法|适用|法律")),
        (Kind::TerminationForConvenience, regex!("terminat[a-z]+ (?:[a-z]+ )?(?:for convenience|without cause)|任意解除权?")),
        (Kind::LastDayForNotice, regex!("(?:last day|deadline)s? (?:for|to give) notice|notice deadlines?|最迟通知日")),
        (Kind::NoticeToStopRenewal, regex!("notice (?:period )?(?:to stop|to prevent|of non-?) ?renewal|不续约通知期")),
        (Kind::RenewsFor, regex!("(?:auto-?|automatic(?:ally)? )?renew(?:s|al)?(?: automatically| terms?| periods?)?|(?:自动)?续[期约]")),
        (Kind::Ends, regex!(r"(?:end|expiry|expiration) dates?|expir(?:e[sd]?|ing)|(?-u:\b)ends?(?-u:\b)|到期日?|届满日?")),
        (Kind::PaymentTerm, regex!("payment terms?|付款期限|账期")),
        (Kind::Starts, regex!("(?:start|effective) dates?|starts?|生效日期?|起始日期?")),
        (Kind::Signed, regex!("signing dates?|signed|签[订署](?:日期)?")),
        (Kind::Price, regex!("prices?|价款|价格|金额")),
    ]
}
