//! When a rule may state the value that it found.

use std::ops::Range;

use proviso_text::{Regex, regex};

use super::{Match, Rule, Rules};
use crate::read::{Sentence, Slot};

impl Match<'_> {
    /// Whether every condition and figure in the sentence is part of the form, of a stock phrase,
    /// or of `claimed`: the words that other rules have read there.
    pub fn accounts_for_sentence(&self, claimed: &[Range<usize>]) -> bool {
        let (sentence, patterns, language) =
            (self.sentence, self.rule.patterns(), self.rule.language);
        let mut is_read = vec![false; sentence.text.len()];
        is_read[self.whole.clone()].fill(true);
        self.passed_over.iter().for_each(|words| is_read[words.clone()].fill(false));
        let stock = language.allows.iter().chain(&patterns.allows);
        let stock = stock.flat_map(|phrase| phrase.find_iter(&sentence.text)).map(|it| it.range());
        stock.chain(claimed.iter().cloned()).for_each(|words| is_read[words].fill(true));
        let is_left = |words: Range<usize>| is_read[words].contains(&false);

        let usual = (!self.rule.file.own_conditions).then_some(&language.conditions);
        let conditions = || patterns.conditions.iter().chain(usual);
        let has_condition = |text: &str| conditions().any(|it| it.is_match(text));
        let leaves =
            |pattern: &Regex| pattern.find_iter(&sentence.text).any(|it| is_left(it.range()));
        // A place is a figure only to the rule that reads one, and only if it is another place.
        let own = sentence.slot_at(self.at.start);
        let mut figures = sentence.slots().filter(|slot| match slot.place() {
            Some(place) => own.and_then(Slot::place).is_some_and(|own| !own.is_in(place)),
            None => true,
        });
        let party = self.party.clone().map_or("", |party| &sentence.text[party]);
        // "Neither party may" grants nothing, but it does cap or restrict both.
        let is_restriction_on_both = party == "neither party" && !self.rule.file.whole;

        let is_in_doubt = conditions().any(leaves)
            || figures.any(|figure| is_left(figure.range()))
            || has_condition(party) && !is_restriction_on_both
            || sentence.lead_in.as_deref().is_some_and(has_condition)
            || sentence.opens_list
            || self.rule.file.whole
                && (leaves(regex!(r"\p{L}")) || language.supposes.is_match(&sentence.before));
        !is_in_doubt
    }
}

impl Rules {
    /// Whether the sentence is in a schedule that does not hold the contract's own particulars.
    pub fn is_annex(&self, sentence: &Sentence) -> bool {
        sentence.schedule.as_deref().is_some_and(|name| !self.particulars.is_match(name))
    }
}

impl Rule {
    /// Whether one of the sentence's headings names this rule's subject.
    pub fn is_heading_of(&self, sentence: &Sentence) -> bool {
        let under = self.patterns().under.as_ref().unwrap_or(&self.keywords);
        sentence.headings.iter().any(|heading| under.is_match(heading))
    }

    /// Whether an annex or a heading confines the sentence to something less than the contract.
    pub fn is_narrowed(&self, sentence: &Sentence) -> bool {
        let (language, under) = (self.language, self.patterns().under.as_ref());
        let is_own = |words: &str| under.is_some_and(|under| under.is_match(words));
        // In a support agreement, "Support" is the whole subject.
        let is_special = |word: &str| !is_own(word) && !sentence.title.contains(word);
        let narrows =
            |words: &str| language.narrowing.find_iter(words).any(|it| is_special(it.as_str()));
        // "Warranties and Liability" is about each of the two.
        let subjects = regex!(" and | & |[;,/、与及和]");
        let is_confined = sentence.headings.iter().any(|it| subjects.split(it).all(narrows));
        let is_elsewhere = under.is_some()
            && !self.is_heading_of(sentence)
            && sentence.headings.first().is_some_and(|it| !language.general.is_match(it));
        let is_annexed = sentence
            .schedule
            .as_deref()
            .is_some_and(|name| narrows(name) || language.is_annex(sentence) && !is_own(name));
        is_confined || is_elsewhere || is_annexed
    }
}
