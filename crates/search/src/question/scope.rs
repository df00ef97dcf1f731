//! Which documents a question is about, given the conversation so far.

use proviso_text::regex;

use super::cues::{self, Pointer};
use super::keywords::Keywords;
use super::names::Names;
use crate::query::clip;
use crate::words::{self, terms};
use crate::{Earlier, Query, Source};

pub(crate) struct Scope {
    pub sources: Vec<usize>,
    /// Every source is owed an equal share of the budget.
    pub is_shared: bool,
    /// The sources lately under discussion, to be kept to if they can answer.
    pub favoured: Vec<usize>,
    /// The names of contracts that are not among the sources.
    pub unknown: Vec<String>,
    /// The question without the words that only say which document.
    pub question: String,
}

impl Scope {
    pub fn of(query: &Query, question: &str, sources: &[Source]) -> Scope {
        let all: Vec<_> = (0..sources.len()).collect();
        let scope = |sources, is_shared| Scope {
            sources,
            is_shared,
            favoured: Vec::new(),
            unknown: Vec::new(),
            question: question.to_owned(),
        };
        if sources.is_empty() {
            return scope(all, false);
        }
        let names = Names::of(sources);
        let viewing =
            query.viewing.filter(|&source| source < sources.len()).map(|source| vec![source]);
        let pointer = cues::pointer(question);
        if let Some(naming) = names.find(question) {
            let is_shared = naming.sources.len() > 1;
            return Scope {
                question: naming.rest,
                unknown: naming.unknown,
                ..scope(naming.sources, is_shared)
            };
        }
        if cues::is_about_every_document(question) {
            return scope(all, sources.len() > 1);
        }

        let discussed =
            || query.earlier.iter().rev().find_map(|turn| subject_of(turn, &names, sources));
        let meant = match pointer {
            Some(Pointer::This) => viewing.clone().or_else(discussed),
            Some(Pointer::That) => discussed().or(viewing.clone()),
            Some(Pointer::TheOther) => discussed()
                .or(viewing.clone())
                .map(|one| all.iter().copied().filter(|s| !one.contains(s)).collect()),
            None => None,
        };
        if let Some(meant) = meant.filter(|meant: &Vec<_>| !meant.is_empty()) {
            return scope(meant, false);
        }
        if query.is_exhaustive {
            return scope(all, false);
        }
        if query.selection.is_some() {
            return Scope { favoured: viewing.unwrap_or_default(), ..scope(all, false) };
        }

        let mut is_unbroken = cues::leans_back(question);
        if sources.len() == 1 && !is_unbroken {
            return scope(all, false);
        }
        for (back, turn) in query.earlier.iter().enumerate().rev() {
            if let Some(naming) = names.find(turn.question) {
                let is_shared = naming.sources.len() > 1;
                let mut since =
                    query.earlier[back + 1..].iter().flat_map(|turn| turn.drew_on.first());
                return match is_unbroken {
                    true => Scope { unknown: naming.unknown, ..scope(naming.sources, is_shared) },
                    false if since.all(|(source, _)| naming.sources.contains(source)) => {
                        Scope { favoured: naming.sources, ..scope(all, false) }
                    }
                    false => scope(all, false),
                };
            }
            if cues::is_about_every_document(turn.question) {
                return scope(all, is_unbroken && sources.len() > 1);
            }
            is_unbroken &=
                cues::leans_back(turn.question) || cues::pointer(turn.question).is_some();
        }
        scope(all, false)
    }
}

/// The sources that a query is about, before any is searched.
pub fn sources_meant(query: &Query, sources: &[Source]) -> Vec<usize> {
    Scope::of(query, clip(query.question), sources).sources
}

/// The documents that a turn named, or the one that answered it. Small talk has none.
fn subject_of(turn: &Earlier, names: &Names, sources: &[Source]) -> Option<Vec<usize>> {
    names.find(turn.question).map(|naming| naming.sources).or_else(|| {
        let (source, span) = turn.drew_on.first()?;
        let tokens = words::tokens(sources.get(*source)?.index.document().text.get(span.clone())?);
        let held: Vec<_> =
            words::singles(&tokens).chain(words::pairs(&tokens)).map(|(key, _)| key).collect();
        let asked = Keywords::of(turn.question).terms;
        let answered = asked.iter().filter(|term| held.contains(term)).count();
        (answered > 0 && 2 * answered >= asked.len()).then(|| vec![*source])
    })
}

/// Whether `amendment` says that it changes another document, and may mean `original`.
pub(crate) fn amends(amendment: &Source, original: &Source) -> bool {
    let is_amendment = |source: &Source| {
        let title = source.index.document().card.title.as_deref().unwrap_or_default();
        is_amending(source.name) || is_amending(title)
    };
    if !is_amendment(amendment) || is_amendment(original) {
        return false;
    }
    let (text, card) = (&amendment.index.document().text, &original.index.document().card);
    let opening = terms(&text[..text.floor_char_boundary(3000)]);
    let mentions = |name: &String| terms(name).iter().all(|term| opening.contains(term));
    let parties_differ =
        !card.parties.iter().all(mentions) && !amendment.index.document().card.parties.is_empty();
    !parties_differ && (card.title.iter().all(mentions) || !card.parties.is_empty())
}

/// Whether a file's name or a title is an amendment's.
pub(super) fn is_amending(name: &str) -> bool {
    regex!(
        "(?i)amendment|amending|addendum|variation|side.letter|supplement|change.order|补充协议|补充合同|变更协议|修订协议|修正案"
    )
    .is_match(name)
}
