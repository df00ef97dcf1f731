//! Where a rule's forms find a value in a sentence.

use std::ops::Range;

use proviso_text::{Period, Regex, Unit};
use regex::Captures;

use super::Rule;
use crate::read::Sentence;

/// One form's reading of a sentence. Its ranges are of the sentence's `text`.
pub(crate) struct Match<'a> {
    pub rule: &'static Rule,
    pub sentence: &'a Sentence,
    pub given: Given,
    /// The words that give the value.
    pub at: Range<usize>,
    pub party: Option<Range<usize>>,
    /// A renewal that a party must opt for.
    pub is_optional: bool,
    /// An end on the day before the period is up.
    pub is_day_before: bool,
    pub(super) whole: Range<usize>,
    pub(super) passed_over: Vec<Range<usize>>,
}

/// What a form takes the value to be, by the name of the group that matched.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Given {
    /// `value`: the date, period, sum, rate or place there.
    Figure,
    /// `words`: a formula, such as "twice the annual fees".
    Words,
    /// `month` or `year`: "from month to month".
    Length(Period),
    /// `same`: "for a like period".
    AsFirstTerm,
    Perpetual,
    Allowed,
}

impl Rule {
    /// Each value that the forms find, once.
    pub fn matches<'a>(&'static self, sentence: &'a Sentence) -> Vec<Match<'a>> {
        let patterns = self.patterns();
        if patterns.unless.as_ref().is_some_and(|it| sentence.has(it))
            || patterns.needs.as_ref().is_some_and(|it| !sentence.has(it))
        {
            return Vec::new();
        }
        let mut found: Vec<Match> = Vec::new();
        for form in &patterns.forms {
            for parts in form.captures_iter(&sentence.text) {
                let read = self.read(form, &parts, sentence);
                found.extend(read.filter(|new| found.iter().all(|it| it.at != new.at)));
            }
        }
        // A figure inside a phrase that the rule sets aside is no value of this rule's.
        let aside = patterns.allows.iter().flat_map(|it| it.find_iter(&sentence.text));
        let aside: Vec<_> = aside.take_while(|_| !found.is_empty()).map(|it| it.range()).collect();
        found.retain(|it| {
            it.given != Given::Figure || !aside.iter().any(|a| a.contains(&it.at.start))
        });
        if found.iter().any(|it| it.given == Given::Figure) {
            found.retain(|it| !matches!(it.given, Given::Allowed | Given::Perpetual));
        }
        found
    }

    fn read<'a>(
        &'static self,
        form: &Regex,
        parts: &Captures,
        sentence: &'a Sentence,
    ) -> Option<Match<'a>> {
        let groups = form.capture_names().zip(parts.iter());
        let groups = groups.filter_map(|(name, group)| {
            Some((name?.trim_end_matches(|c: char| c.is_ascii_digit()), group?.range()))
        });
        let groups: Vec<_> = groups.collect();
        let named = |wanted: &'static str| {
            groups.iter().filter(move |(name, _)| *name == wanted).map(|(_, at)| at.clone())
        };
        let (given, at) = groups.iter().find_map(|(name, at)| {
            let given = match *name {
                "value" => Given::Figure,
                "words" => Given::Words,
                "month" => Given::Length(Period { count: 1, unit: Unit::Months }),
                "year" => Given::Length(Period { count: 1, unit: Unit::Years }),
                "same" => Given::AsFirstTerm,
                "perpetual" => Given::Perpetual,
                "allowed" => Given::Allowed,
                _ => return None,
            };
            Some((given, at.clone()))
        })?;
        Some(Match {
            rule: self,
            sentence,
            given,
            at,
            party: named("party").next(),
            is_optional: named("choice").next().is_some(),
            is_day_before: named("eve").next().is_some(),
            whole: parts.get_match().range(),
            passed_over: named("any").collect(),
        })
    }
}
