//! Which documents a question names: by file name, title, party, period or a distinguishing word.

use std::ops::Range;

use proviso_text::{is_han, numeral, regex};

use super::companies::{self, Company, Role};
use super::cues::{DOCUMENT, DOCUMENT_ZH};
use super::labels::{Labels, is_typo, plain};
use super::periods::{self, Unit};
use crate::Source;
use crate::words::{self, blank, terms};

/// The names that documents go by.
pub(super) struct Names<'a> {
    sources: &'a [Source<'a>],
    labels: Vec<Labels>,
}

/// Words of a question that fit some documents and not others.
struct Mention {
    span: Range<usize>,
    sources: Vec<usize>,
    force: Force,
}

#[derive(PartialEq)]
enum Force {
    /// Only says which document: "June", "lease.pdf".
    Label,
    /// Says which document and what to look for in it.
    Subject,
    /// A subject that other documents treat too.
    Incidental,
}

pub(super) struct Naming {
    pub sources: Vec<usize>,
    /// The names of contracts that are not among the sources.
    pub unknown: Vec<String>,
    /// The question without the words that only label a document.
    pub rest: String,
}

impl<'a> Names<'a> {
    pub fn of(sources: &'a [Source<'a>]) -> Names<'a> {
        Names { sources, labels: sources.iter().map(Labels::of).collect() }
    }

    pub fn find(&self, question: &str) -> Option<Naming> {
        let mut mentions = self.whole_names(question);
        mentions.extend(self.periods(question));
        mentions.extend(self.places_in_line(question));
        mentions.extend(self.english_words(question));
        mentions.extend(self.chinese_words(question));
        mentions.retain(|mention| !mention.sources.is_empty());
        let unknown = self.drop_strangers(question, &mut mentions);
        let is_inside =
            |a: &Range<usize>, b: &Range<usize>| a != b && b.start <= a.start && a.end <= b.end;
        let counted: Vec<_> = mentions
            .iter()
            .filter(|m| m.force != Force::Incidental && m.sources.len() < self.sources.len())
            .filter(|m| !mentions.iter().any(|longer| is_inside(&m.span, &longer.span)))
            .collect();

        // "The Acme lease" means the one that is both; "June and July" means each.
        let fits = |source: usize| counted.iter().map(move |m| m.sources.contains(&source));
        let outdoes = |a, b| fits(a).zip(fits(b)).all(|(a, b)| a >= b) && fits(a).ne(fits(b));
        let all = 0..self.sources.len();
        let sources: Vec<_> = all
            .clone()
            .filter(|&s| fits(s).any(|fits| fits) && !all.clone().any(|other| outdoes(other, s)))
            .collect();
        let labels = counted.iter().filter(|m| m.force == Force::Label).map(|m| m.span.clone());
        let names_any = !sources.is_empty() || !unknown.is_empty();
        names_any.then(|| Naming { sources, unknown, rest: blank(question, labels) })
    }

    /// One word of a company's name stands only for the documents that know the whole name.
    /// Returns the names of contracts that no document knows.
    fn drop_strangers(&self, question: &str, mentions: &mut Vec<Mention>) -> Vec<String> {
        let mut unknown = Vec::new();
        for company in companies::find(question) {
            let knowing: Vec<_> =
                (0..self.sources.len()).filter(|&at| self.knows(at, &company)).collect();
            let Range { start, end } = company.span;
            for mention in
                mentions.iter_mut().filter(|m| start <= m.span.start && m.span.start < end)
            {
                mention.sources.retain(|source| knowing.contains(source));
            }
            let names_contract = match company.role {
                Role::NamesContract => true,
                // Statutes and blank forms have no parties to be mistaken for another.
                Role::MayNameContract => {
                    self.sources.iter().any(|it| !it.index.document().card.parties.is_empty())
                }
                Role::Mentioned => false,
            };
            if names_contract && knowing.is_empty() {
                unknown.push(question[company.span].to_owned());
            }
        }
        mentions.retain(|mention| !mention.sources.is_empty());
        unknown
    }

    fn knows(&self, source: usize, company: &Company) -> bool {
        let (labels, index) = (&self.labels[source], self.sources[source].index);
        company.marks.iter().all(|mark| {
            let key = words::key_of_term(mark);
            labels.terms.iter().any(|term| term == mark || is_typo(term, mark))
                || key.is_some_and(|key| index.passage_words.occurrences(key) > 0)
        })
    }

    fn those(&self, fits: impl Fn(&Labels) -> bool) -> Vec<usize> {
        (0..self.labels.len()).filter(|&source| fits(&self.labels[source])).collect()
    }

    fn others(&self, sources: &[usize]) -> impl Iterator<Item = &Source<'a>> {
        self.sources
            .iter()
            .enumerate()
            .filter(move |(at, _)| !sources.contains(at))
            .map(|(_, source)| source)
    }

    fn whole_names(&self, question: &str) -> Vec<Mention> {
        let text = plain(question);
        let stands_apart = |span: &Range<usize>| {
            let is_word = |c: char| c.is_ascii_alphanumeric();
            !(text[..span.start].ends_with(is_word) && text[span.clone()].starts_with(is_word)
                || text[span.end..].starts_with(is_word) && text[span.clone()].ends_with(is_word))
        };
        let names = self.labels.iter().flat_map(|labels| &labels.whole);
        let found = names.filter_map(|name| {
            let span =
                text.match_indices(name).map(|(at, _)| at..at + name.len()).find(stands_apart)?;
            Some(Mention {
                span,
                sources: self.those(|labels| labels.whole.iter().any(|whole| whole == name)),
                force: Force::Label,
            })
        });
        found.collect()
    }

    fn periods(&self, question: &str) -> Vec<Mention> {
        let of_unit = |labels: &Labels, unit: Unit| {
            labels
                .periods
                .iter()
                .find_map(|place| place.iter().find(|period| period.unit == unit))
                .copied()
        };
        let found = periods::find(question).into_iter().filter_map(|(span, period)| {
            let sources = self.those(|labels| of_unit(labels, period.unit) == Some(period));
            // Any contract has a date. Only in a series is a date a name.
            let in_series = self
                .those(|labels| labels.periods[..2].iter().flatten().any(|p| p.unit == period.unit))
                .len()
                > 1;
            let is_all_it_says = terms(&blank(question, [span.clone()])).len() < 2;
            (in_series || is_all_it_says || precedes_document(&question[span.end..]))
                .then_some(Mention { span, sources, force: Force::Label })
        });
        found.collect()
    }

    fn places_in_line(&self, question: &str) -> impl Iterator<Item = Mention> {
        let places = places_in_line(question).filter(|&(_, source)| source < self.sources.len());
        places.map(|(span, source)| Mention { span, sources: vec![source], force: Force::Label })
    }

    fn english_words(&self, question: &str) -> Vec<Mention> {
        let found = regex!("[A-Za-z][A-Za-z0-9]+|[0-9]+").find_iter(question).filter_map(|word| {
            let (before, after) = (&question[..word.start()], &question[word.end()..]);
            let (term, token) = (terms(word.as_str()).pop()?, words::tokens(word.as_str()).pop()?);
            if regex!("(?i)^(?:document|doc|file|contract|agreement|pdf|docx|txt)s?$")
                .is_match(word.as_str())
            {
                return None;
            }
            let holds = |source: &Source| source.index.passage_words.occurrences(token.key) > 0;
            let is_proper =
                word.as_str().starts_with(char::is_uppercase) && !before.trim().is_empty();
            let is_kind = regex!(format!("(?i)^(?:{DOCUMENT})s?$")).is_match(word.as_str());
            let is_number = word.as_str().starts_with(|c: char| c.is_ascii_digit());

            let mut sources = self.those(|labels| labels.terms.contains(&term));
            if sources.is_empty() && is_proper && !self.sources.iter().any(holds) {
                sources = self.those(|labels| labels.terms.iter().any(|it| is_typo(it, &term)));
            }
            if sources.is_empty() && is_proper && precedes_document(after) {
                sources = (0..self.sources.len()).filter(|&at| holds(&self.sources[at])).collect();
            }
            let force = if precedes_document(after)
                || is_number
                    && regex!(format!(r"(?i)(?:{DOCUMENT}) (?:no\.? ?|#)?$")).is_match(before)
            {
                Force::Label
            } else if !is_number
                && (is_kind
                    && regex!(r"(?i)(?-u:\b)(?:the|this|that|our|my|both|all) (?:\w+ ){0,2}$")
                        .is_match(before)
                    || !self.others(&sources).any(holds))
            {
                Force::Subject
            } else {
                Force::Incidental
            };
            Some(Mention { span: word.range(), sources, force })
        });
        found.collect()
    }

    /// Chinese has no spaces, so a word is the longest run that the question shares with a label.
    fn chinese_words(&self, question: &str) -> Vec<Mention> {
        let mut mentions = Vec::new();
        for (start, _) in question.char_indices() {
            let run = question[start..].char_indices().take_while(|&(_, c)| is_han(c));
            let words = run.map(|(at, c)| &question[start..start + at + c.len_utf8()]).skip(1);
            let Some(word) =
                words.take_while(|word| self.labels.iter().any(|l| l.all.contains(word))).last()
            else {
                continue;
            };
            let span = start..start + word.len();
            let sources = self.those(|labels| labels.all.contains(word));
            let kind = regex!(format!("(?:{DOCUMENT_ZH})$")).find(word);
            let ends_name = |&source: &usize| {
                let all = &self.labels[source].all;
                all.match_indices(word).any(|(at, _)| !all[at + word.len()..].starts_with(is_han))
            };
            let force = if regex!("^(?:文件|文档|合同|协议)$").is_match(word) {
                Force::Incidental
            } else if kind.is_some() && sources.iter().any(ends_name) {
                Force::Label
            } else if !self.others(&sources).any(|other| other.index.document().text.contains(word))
            {
                Force::Subject
            } else {
                Force::Incidental
            };
            mentions.push(Mention { span, sources, force });
        }
        mentions
    }
}

/// "The second contract", with its place counted from 0.
pub(super) fn places_in_line(question: &str) -> impl Iterator<Item = (Range<usize>, usize)> {
    let forms = regex!(
        r"(?i)the (\w+) (?:document|file|contract|agreement|report)|第([0-9一二三四五六七八九十]+)(?:份|个(?:文件|文档|合同))"
    );
    forms.captures_iter(question).filter_map(|form| {
        let nth = form
            .get(1)
            .and_then(|word| numeral::any_ordinal(word.as_str()))
            .or_else(|| numeral::arabic_or_chinese(form.get(2)?.as_str()))?;
        Some((form.get_match().range(), (nth as usize).checked_sub(1)?))
    })
}

fn precedes_document(after: &str) -> bool {
    regex!(format!(r"(?i)^(?:['’]s)?(?: (?-i:[A-Z])\w+| monthly| annual| \d+)? (?:{DOCUMENT}|one)s?(?-u:\b)|^ ?的?(?:那份)?\w{{0,2}}(?:{DOCUMENT_ZH})")).is_match(after)
}
