//! The figures of a text with their units, so that "30 weeks" is not backed by "30 days".

use std::cmp::Ordering;
use std::ops::Range;

use proviso_text::{
    DateOrder, Figure, FigureKind, Money, Period, Unit, dates, figures, periods, rates, regex, sums,
};

#[derive(Debug, Clone, PartialEq)]
pub struct Quantity {
    /// With its unit.
    pub span: Range<usize>,
    pub measure: Measure,
    /// What it is paid or counted by, as in "$500 a month".
    pub per: Option<Unit>,
    /// False where it may be no figure at all: "one party", or a list's own "2.".
    pub is_plain: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Measure {
    Money(Money),
    /// As a fraction: 5% is 0.05.
    Rate(f64),
    Period(Period),
    /// A day, a month or a year of a date.
    DatePart(f64),
    /// With no unit beside it. That may stand in a column's heading, or after the next figure.
    Number(f64),
    Clause(String),
    Page(String),
}

/// In order.
pub fn quantities(text: &str) -> Vec<Quantity> {
    let dates: Vec<_> = dates(text, DateOrder::of(text)).into_iter().map(|it| it.span).collect();
    let is_dated = |span: &Range<usize>| dates.iter().any(|date| date.contains(&span.start));
    let money = sums(text).into_iter();
    let money = money.filter_map(|it| Some((it.span, Measure::Money(it.money.filled()?))));
    let rates = rates(text).filter_map(|span| Some((span.clone(), rate(&text[span])?)));
    // 2025年 and 7月 are parts of a date, even where the rest is left out.
    let is_calendar = |span: &Range<usize>| {
        is_dated(span) || regex!("^(?:[0-9]{4} ?年|[0-9]+ ?月)").is_match(&text[span.clone()])
    };
    let periods = periods(text).into_iter().filter(|it| !is_calendar(&it.span));
    let periods = periods.filter_map(|it| Some((it.span, Measure::Period(it.period.filled()?))));
    let with_units = money.chain(rates).chain(periods).map(|(span, measure)| Quantity {
        per: per(&text[span.end..]),
        span,
        measure,
        is_plain: true,
    });
    let mut found: Vec<_> = with_units.collect();
    let bare = figures(text).into_iter().filter(|figure| {
        !found.iter().any(|it| it.span.start < figure.span.end && figure.span.start < it.span.end)
    });
    let bare: Vec<_> = bare.map(|it| without_unit(text, is_dated(&it.span), it)).collect();
    found.extend(bare);
    found.sort_by_key(|it| it.span.start);
    found
}

fn without_unit(text: &str, is_dated: bool, figure: Figure) -> Quantity {
    let Figure { span, kind, value, is_plain } = figure;
    let before = &text[..span.start];
    let numbers_a_clause = (before.is_empty() || before.ends_with('\n')) && value.contains('.');
    let measure = match (kind, value.parse()) {
        (FigureKind::Page, _) => Measure::Page(value),
        (FigureKind::Amount, Ok(number)) if is_dated => Measure::DatePart(number),
        (FigureKind::Amount, Ok(number)) if !numbers_a_clause => Measure::Number(number),
        _ => Measure::Clause(value),
    };
    Quantity { span, measure, per: None, is_plain }
}

fn rate(written: &str) -> Option<Measure> {
    let count: f64 = figures(written).pop()?.value.parse().ok()?;
    let whole = match written {
        _ if written.starts_with("万分") => 1e4,
        _ if written.starts_with("千分") || written.contains('‰') => 1e3,
        _ => 1e2,
    };
    Some(Measure::Rate(count / whole))
}

fn per(after: &str) -> Option<Unit> {
    let per = regex!(
        r"(?i)^\)? ?(?:(?:(?:per|an?|each|every) |/)(day|week|month|year|annum)(?-u:\b)|(dai|week|month|year|annual)ly|[/每]([日天周月年]))"
    );
    let word = per.captures(after)?.iter().skip(1).flatten().next()?.as_str().to_lowercase();
    Some(match word.chars().next()? {
        'w' | '周' => Unit::Weeks,
        'm' | '月' => Unit::Months,
        'y' | 'a' | '年' => Unit::Years,
        _ => Unit::Days,
    })
}

impl Quantity {
    /// It is plainly a figure, and not the number of a clause or a page.
    pub fn is_amount(&self) -> bool {
        self.is_plain && self.measure.value().is_some()
    }

    /// Whether a text that holds `source` says this too.
    pub fn is_backed_by(&self, source: &Quantity) -> bool {
        use Measure::*;
        let is_same_number =
            || self.measure.as_written().zip(source.measure.as_written()).is_some_and(is_same);
        let is_same_measure = match (&self.measure, &source.measure) {
            (Money(said), Money(held)) => said.compare(*held) == Some(Ordering::Equal),
            (Rate(said), Rate(held)) => is_same((*said, *held)),
            (Period(said), Period(held)) => {
                let in_business_days = |it: &proviso_text::Period| it.unit == Unit::BusinessDays;
                said.compare(*held).is_eq() && in_business_days(said) == in_business_days(held)
            }
            // A bare "12.3" may well be a clause's number.
            (Number(said), Clause(held)) => said.to_string() == *held,
            (Number(_), _) => is_same_number(),
            (_, Number(_)) => source.is_plain && is_same_number(),
            (said, held) => said == held,
        };
        is_same_measure && self.per.zip(source.per).is_none_or(|(said, held)| said == held)
    }
}

impl Measure {
    /// The number that a reader sees: 5 for 5%.
    fn as_written(&self) -> Option<f64> {
        match *self {
            Measure::Rate(fraction) => Some(fraction * 100.0),
            _ => self.value(),
        }
    }

    pub fn value(&self) -> Option<f64> {
        use Measure::*;
        match *self {
            Money(money) => Some(money.amount()),
            Period(period) => Some(period.count.into()),
            Rate(value) | DatePart(value) | Number(value) => Some(value),
            Clause(_) | Page(_) => None,
        }
    }
}

fn is_same((a, b): (f64, f64)) -> bool {
    (a - b).abs() < 1e-9
}

#[cfg(test)]
mod tests {
    use super::*;

    fn backs(clause: &str, answer: &str) -> bool {
        let (held, mut said) = (quantities(clause), quantities(answer));
        said.retain(|it| it.is_plain);
        assert!(!said.is_empty(), "{answer}");
        said.iter().all(|said| held.iter().any(|held| said.is_backed_by(held)))
    }

    #[test]
    fn a_figure_is_backed_in_any_spelling_of_its_value() {
        for (clause, answer) in [
            ("within thirty (30) days", "30 days"),
            ("for twelve months", "one year"),
            ("Five Hundred Dollars per month", "$500 a month"),
            ("one and one-half percent (1.50%)", "1.5%"),
            ("Seal | 31.20 | 4", "£31.20"),
            ("on 30 or 60 days' notice", "30 days"),
            ("按万分之三支付", "0.03%"),
            ("期限为五年", "5年"),
            ("2025年7月31日前", "7月31日"),
            ("within forty-eight (48) hours", "48 hours"),
        ] {
            assert!(backs(clause, answer), "{answer} by {clause}");
        }
    }

    #[test]
    fn the_same_number_in_another_unit_backs_nothing() {
        for (clause, answer) in [
            ("within 30 days", "30 weeks"),
            ("within ten business days", "10 days"),
            ("for five years", "one year"),
            ("for five years", "two years"),
            ("期限为五年", "一年"),
            ("12. Term. See clause 12, from 12 March 2024.", "12 months"),
            ("$500 per month", "$500 per year"),
            ("€500", "£500"),
            ("within 48 hours", "48 days"),
            ("interest of 4%", "4 days"),
        ] {
            assert!(!backs(clause, answer), "{answer} by {clause}");
        }
    }
}
