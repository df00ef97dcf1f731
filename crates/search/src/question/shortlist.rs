//! Which of thousands of documents are worth loading, judged from their names and an index of
//! their terms. The choice of documents and passages is then made among those as among any few.

use std::collections::{HashMap, HashSet};

use proviso_documents::Document;
use serde::{Deserialize, Serialize};

use super::keywords::Keywords;
use super::labels::{self, is_typo, plain};
use super::names::places_in_line;
use super::scope::is_amending;
use super::{companies, cues, periods};
use crate::Query;
use crate::query::clip;
use crate::words::terms;

/// So many documents are all loaded for any question, and no shortlist is longer.
pub const MOST_SOURCES: usize = 64;
/// A shortlist has room for twice as many documents that fit a name. So if a question means no more
/// than this of them, no other fits as well.
pub const MOST_SINGLED_OUT: usize = 6;
const USUAL_LENGTH: usize = 16;
const LEAST_BY_TEXT: usize = 12;
const MOST_DISCUSSED: usize = 12;
/// How many terms apart words may be, and still be of one passage.
const PASSAGE: u32 = 40;
const ANYWHERE: u32 = 1 << 24;
/// Of a longer text, only this many terms are looked up.
const MOST_TERMS: usize = 40;
/// What a selection, or the question that this one follows, counts for.
const BACKGROUND: f32 = 0.5;
/// A long document holds more words by chance. This is BM25's `b`.
const LENGTH_PENALTY: f32 = 0.2;

/// What a question can name a document by, but for its file's name. Each is terms and spaces.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Profile {
    labels: String,
    /// What an amendment of it would mention: the parties, or else the title.
    identity: String,
    is_amendment: bool,
    /// Of its text, in bytes.
    pub length: usize,
}

impl Profile {
    pub fn of(document: &Document) -> Profile {
        let (card, title) = (&document.card, document.card.title.as_deref().unwrap_or_default());
        let mut labels = terms(&labels::of_card(card));
        labels.extend(labels::dating(document).into_iter().flat_map(period_labels));
        let identity = match card.parties.is_empty() {
            true => terms(title),
            false => terms(&card.parties.join("\n")),
        };
        Profile {
            labels: labels.join(" "),
            identity: identity.join(" "),
            is_amendment: is_amending(title),
            length: document.text.len(),
        }
    }
}

/// A document that is not loaded.
#[derive(Clone, Copy)]
pub struct Listed<'a> {
    /// The file's name.
    pub name: &'a str,
    pub profile: &'a Profile,
}

/// Gives the documents that hold all of some [`terms`] with at most so many others between them.
/// With none between, they are in order.
pub type Lookup<'a, E> = &'a dyn Fn(&[String], u32) -> Result<Vec<usize>, E>;

/// The documents to load for a query whose sources are `listed`.
pub fn shortlist<E>(query: &Query, listed: &[Listed], lookup: Lookup<E>) -> Result<Vec<usize>, E> {
    let question = clip(query.question);
    let mut by_text = TextScores { lookup, scores: vec![0.0; listed.len()], unknown: Vec::new() };
    by_text.add(question, 1.0)?;
    let followed = query.earlier.last().filter(|_| cues::leans_back(question));
    for text in query.selection.into_iter().chain(followed.map(|turn| turn.question)) {
        by_text.add(clip(text), BACKGROUND)?;
    }

    let asked = query.earlier.iter().map(|turn| clip(turn.question)).chain([question]);
    let bearers = Bearers::of(listed, asked.flat_map(labels_in), &by_text.unknown);
    let by_name = bearers.scores(question, listed);
    let mean = listed.iter().map(|it| it.profile.length as f32).sum::<f32>() / listed.len() as f32;
    let damping = |at: usize| {
        1.0 - LENGTH_PENALTY + LENGTH_PENALTY * listed[at].profile.length as f32 / mean.max(1.0)
    };
    let scores: Vec<_> =
        (0..listed.len()).map(|at| by_text.scores[at] / damping(at).sqrt() + by_name[at]).collect();
    let best_first = |mut documents: Vec<usize>| {
        documents.sort_by(|&a, &b| scores[b].total_cmp(&scores[a]));
        documents
    };
    let best_named = |documents: Vec<usize>| {
        let mut documents = best_first(documents);
        documents.sort_by(|&a, &b| by_name[b].total_cmp(&by_name[a]));
        documents
    };

    let mut chosen = Chosen::default();
    // "The third document" is counted among those loaded.
    let places = places_in_line(question).map(|(_, place)| place + 1);
    chosen.add(0..places.filter(|&count| count <= MOST_SOURCES).max().unwrap_or(0), MOST_SOURCES);
    chosen.add(query.viewing, 1);
    // If any document knows a company, one that does must be loaded, or it would be called unknown.
    for company in companies::find(question).iter().filter(|it| !it.marks.is_empty()) {
        chosen.add(best_named(lookup(&company.marks, ANYWHERE)?), MOST_SINGLED_OUT / 2);
    }
    let named = (0..listed.len()).filter(|&at| by_name[at] > 0.0);
    chosen.add(best_named(named.collect()), 2 * MOST_SINGLED_OUT);
    for label in labels_in(question).iter().take(MOST_TERMS) {
        chosen.add(best_named(bearers.of_label(label).to_vec()), 1);
    }
    let discussed = query.earlier.iter().rev().flat_map(|turn| {
        let labels = labels_in(clip(turn.question));
        let named = labels.iter().map(|label| bearers.of_label(label));
        let named: Vec<_> = named.filter(|it| it.len() <= MOST_SINGLED_OUT).collect();
        turn.drew_on.iter().map(|(source, _)| *source).chain(named.concat())
    });
    chosen.add(discussed, MOST_DISCUSSED);
    let room = USUAL_LENGTH.saturating_sub(chosen.0.len()).max(LEAST_BY_TEXT);
    let others = (0..listed.len()).filter(|at| !chosen.0.contains(at));
    chosen.add(best_first(others.collect()), room);

    let is_amendment =
        |at: &usize| listed[*at].profile.is_amendment || is_amending(listed[*at].name);
    if (0..listed.len()).any(|at| is_amendment(&at)) {
        for original in chosen.0.clone().into_iter().filter(|at| !is_amendment(at)) {
            let identity = listed[original].profile.identity.split_whitespace();
            let holders = lookup(&identity.map(str::to_owned).collect::<Vec<_>>(), ANYWHERE)?;
            chosen.add(holders.into_iter().filter(is_amendment), 2 * MOST_SINGLED_OUT);
        }
    }
    chosen.0.retain(|&at| at < listed.len());
    chosen.0.truncate(MOST_SOURCES);
    Ok(chosen.0)
}

/// The most needed first.
#[derive(Default)]
struct Chosen(Vec<usize>);

impl Chosen {
    /// Makes sure of the first `most` different ones.
    fn add(&mut self, documents: impl IntoIterator<Item = usize>, most: usize) {
        let mut seen = HashSet::new();
        for document in documents.into_iter().filter(|&it| seen.insert(it)).take(most) {
            if !self.0.contains(&document) {
                self.0.push(document);
            }
        }
    }
}

/// Each word or phrase counts once for a document that holds it, and more the fewer do.
struct TextScores<'a, E> {
    lookup: Lookup<'a, E>,
    scores: Vec<f32>,
    /// The terms that no document holds, which may be misspelt names.
    unknown: Vec<String>,
}

impl<E> TextScores<'_, E> {
    fn add(&mut self, text: &str, weight: f32) -> Result<(), E> {
        let keywords = Keywords::of(text);
        let all = terms(text);
        let all = &all[..all.len().min(MOST_TERMS)];
        let (mut seen, mut held) = (HashSet::new(), Vec::new());
        for term in all.iter().filter(|term| keywords.has_term(term) && seen.insert(*term)) {
            match self.count(std::slice::from_ref(term), 0, weight)? {
                0 => self.unknown.push(term.clone()),
                _ => held.push(term.clone()),
            }
        }
        for pair in all.windows(2).filter(|pair| pair.iter().all(|term| held.contains(term))) {
            self.count(pair, 0, weight)?;
        }
        if held.len() > 1 {
            self.count(&held, PASSAGE, weight)?;
        }
        for concept in keywords.concepts() {
            let mut holds = vec![false; self.scores.len()];
            for phrase in concept.as_terms() {
                (self.lookup)(&phrase, 0)?.into_iter().for_each(|at| holds[at] = true);
            }
            self.credit(&Vec::from_iter((0..holds.len()).filter(|&at| holds[at])), weight);
        }
        Ok(())
    }

    fn count(&mut self, terms: &[String], between: u32, weight: f32) -> Result<usize, E> {
        let holders = (self.lookup)(terms, between)?;
        self.credit(&holders, weight);
        Ok(holders.len())
    }

    fn credit(&mut self, holders: &[usize], weight: f32) {
        let worth = weight * rarity(holders.len(), self.scores.len());
        holders.iter().for_each(|&at| self.scores[at] += worth);
    }
}

fn rarity(holders: usize, all: usize) -> f32 {
    ((all as f32 + 1.0) / (holders as f32 + 0.5)).ln()
}

/// The documents that go by each of some labels.
struct Bearers(HashMap<String, Vec<usize>>);

impl Bearers {
    fn of(listed: &[Listed], labels: impl Iterator<Item = String>, unknown: &[String]) -> Bearers {
        let mut bearers: HashMap<_, Vec<_>> = labels.map(|label| (label, Vec::new())).collect();
        if bearers.is_empty() {
            return Bearers(bearers);
        }
        let is_dated = bearers.keys().any(|label| label.starts_with(PERIOD));
        // Stemming every word of every name would be most of the cost.
        let opening =
            |word: &str| word.bytes().take(2).fold(0, |sum, b| sum << 8 | u16::from(b | 32));
        let openings: Vec<_> = bearers.keys().map(|label| opening(label)).collect();
        let may_be_asked = |word: &&str| !word.is_ascii() || openings.contains(&opening(word));
        for (at, Listed { name, profile }) in listed.iter().enumerate() {
            let name = labels::of_name(name);
            let words = name.split(|c: char| !c.is_alphanumeric()).filter(may_be_asked);
            let mut own: Vec<_> = words.flat_map(terms).collect();
            own.extend(is_dated.then(|| period_labels(&name)).into_iter().flatten());
            for label in own.iter().map(String::as_str).chain(profile.labels.split(' ')) {
                let misspelt = unknown.iter().filter(|typed| is_typo(typed, label));
                for label in misspelt.map(String::as_str).chain([label]) {
                    if let Some(list) = bearers.get_mut(label).filter(|it| it.last() != Some(&at)) {
                        list.push(at);
                    }
                }
            }
        }
        // A word that most of them go by, such as "agreement", names none.
        bearers.retain(|_, list| 2 * list.len() <= listed.len());
        Bearers(bearers)
    }

    fn of_label(&self, label: &str) -> &[usize] {
        self.0.get(label).map_or(&[], Vec::as_slice)
    }

    fn scores(&self, question: &str, listed: &[Listed]) -> Vec<f32> {
        let mut scores = vec![0.0; listed.len()];
        for label in labels_in(question) {
            let bearers = self.of_label(&label);
            bearers.iter().for_each(|&at| scores[at] += rarity(bearers.len(), listed.len()));
        }
        // A file's whole name outdoes any number of words.
        let (question, top) = (plain(question), scores.iter().copied().fold(1.0, f32::max));
        for (score, Listed { name, .. }) in scores.iter_mut().zip(listed) {
            let stem = plain(labels::stem(name));
            if stem.len() > 2 && question.contains(&stem) {
                *score += top * stem.len() as f32;
            }
        }
        scores
    }
}

/// Sets a period's label apart from every term.
const PERIOD: char = '@';

fn period_labels(text: &str) -> Vec<String> {
    let periods = periods::find(text).into_iter();
    periods.map(|(_, period)| format!("{PERIOD}{}-{}", period.unit as u8, period.value)).collect()
}

fn labels_in(question: &str) -> Vec<String> {
    let mut labels = [period_labels(question), terms(question)].concat();
    let mut seen = HashSet::new();
    labels.retain(|label| seen.insert(label.clone()));
    labels
}
