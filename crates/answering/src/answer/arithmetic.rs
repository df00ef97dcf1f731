//! Checks a sum that a model worked out, by finding it from the figures that were quoted.

use proviso_text::Unit;

use super::quantities::{Measure, Quantity};

/// With more figures than this, some sum of them would come to almost anything.
const MOST_FIGURES: usize = 12;
/// A smaller number with no currency is a count, and not a sum of money.
const LEAST_BARE_SUM: f64 = 100.0;

/// A value, and how it was reached.
#[derive(Clone)]
struct Term {
    value: f64,
    working: String,
}

impl Term {
    fn with(&self, sign: char, other: &Term) -> Term {
        let value = match sign {
            '+' => self.value + other.value,
            '−' => self.value - other.value,
            '×' => self.value * other.value,
            _ => self.value / other.value,
        };
        Term { value, working: format!("{} {sign} {}", self.working, other.working) }
    }

    fn bracketed(self) -> Term {
        Term { working: format!("({})", self.working), ..self }
    }
}

/// Such as `$1,200 × 3 months`, if the `quoted` figures come to `result` in a few steps whose
/// units agree. Each figure comes with its words.
pub fn working(result: &Quantity, quoted: &[(&Quantity, &str)]) -> Option<String> {
    let terms = |is_wanted: &dyn Fn(&Measure) -> bool| -> Vec<Term> {
        let wanted = quoted.iter().filter(|(it, _)| it.is_plain && is_wanted(&it.measure));
        let terms = wanted.filter_map(|(it, words)| {
            Some(Term { value: it.measure.value()?, working: (*words).to_owned() })
        });
        terms.take(MOST_FIGURES).collect()
    };
    let mut counts = terms(&|it| matches!(it, Measure::Number(_) | Measure::Period(_)));
    let is_periodic = |it: &Quantity| matches!(it.per, Some(Unit::Months | Unit::Years));
    if quoted.iter().any(|(it, _)| is_periodic(it)) {
        counts.push(Term { value: 12.0, working: "12".to_owned() });
    }
    let rates = terms(&|it| matches!(it, Measure::Rate(_)));
    let candidates = match &result.measure {
        Measure::Rate(_) => pairs(&rates, "×", &counts),
        Measure::Period(period) => {
            let alike = terms(&|it| matches!(it, Measure::Period(own) if own.unit == period.unit));
            pairs(&alike, "+", &alike)
        }
        measure if is_sum(measure, measure) => {
            sums(&terms(&|it| is_sum(it, measure)), &counts, &rates)
        }
        _ => return None,
    };
    let wanted = result.measure.value()?;
    let rounding = match result.measure {
        Measure::Rate(_) => 1e-9,
        _ if wanted >= LEAST_BARE_SUM && wanted.fract() == 0.0 => 0.5,
        _ => 0.005,
    };
    candidates.into_iter().find(|it| (it.value - wanted).abs() <= rounding).map(|it| it.working)
}

/// Whether `measure` is a sum of money, in the currency of `result` if both name one.
fn is_sum(measure: &Measure, result: &Measure) -> bool {
    match (measure, result) {
        (Measure::Money(own), Measure::Money(result)) => own.currency == result.currency,
        (Measure::Money(_), _) => true,
        (Measure::Number(number), _) => *number >= LEAST_BARE_SUM,
        _ => false,
    }
}

/// The shortest workings come first.
fn sums(money: &[Term], counts: &[Term], rates: &[Term]) -> Vec<Term> {
    let (multiples, shares) = (pairs(money, "×÷", counts), pairs(money, "×", rates));
    let totals = pairs(money, "+−", money);
    let bracketed: Vec<_> = totals.iter().cloned().map(Term::bracketed).collect();
    let longer = [
        pairs(&shares, "×÷", counts),
        pairs(&multiples, "×", counts),
        pairs(&totals, "+", money),
        pairs(money, "+−", &shares),
        pairs(&multiples, "+", money),
        pairs(&bracketed, "×", &[counts, rates].concat()),
    ];
    [multiples, shares, totals].into_iter().chain(longer).flatten().collect()
}

/// Each of `left` with each of `right` but itself, by each of the signs.
fn pairs(left: &[Term], signs: &str, right: &[Term]) -> Vec<Term> {
    let all = left.iter().flat_map(|a| right.iter().map(move |b| (a, b)));
    let distinct = all.filter(|(a, b)| !std::ptr::eq(*a, *b));
    distinct.flat_map(|(a, b)| signs.chars().map(|sign| a.with(sign, b))).collect()
}

#[cfg(test)]
mod tests {
    use super::super::quantities::quantities;

    fn working(quoted: &str, result: &str) -> Option<String> {
        let figures = quantities(quoted);
        let figures: Vec<_> = figures.iter().map(|it| (it, &quoted[it.span.clone()])).collect();
        super::working(&quantities(result)[0], &figures)
    }

    #[test]
    fn a_right_sum_has_its_working() {
        for (quoted, result, expected) in [
            ("$1,200 a month, for 3 months", "$3,600", "$1,200 × 3 months"),
            ("$3500, over five weeks", "$700", "$3500 ÷ five weeks"),
            ("$10,000 per month", "$120,000", "$10,000 × 12"),
            ("1.5% of £20,000 for 3 weeks", "£900", "£20,000 × 1.5% × 3 weeks"),
            ("总价2,860,000元，预付30%", "858,000元", "2,860,000元 × 30%"),
            ("three years, and then two years", "five years", "three years + two years"),
        ] {
            assert_eq!(working(quoted, result).as_deref(), Some(expected));
        }
    }

    #[test]
    fn a_wrong_sum_or_one_in_other_units_has_none() {
        for (quoted, result) in [
            ("$1,200 a month, for 3 months", "$3,500"),
            ("$1,200 a month, for 3 months", "€3,600"),
            ("five years, or three years", "two years"),
            ("30 days, and 15 months", "45 days"),
        ] {
            assert_eq!(working(quoted, result), None, "{result}");
        }
    }
}
