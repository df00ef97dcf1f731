//! The sentences that one party should read first. Each is shown under the name of its subject, and
//! nothing is stated of it but whom it binds.

mod checklist;
mod duty;

use std::collections::HashMap;
use std::ops::Range;

use proviso_documents::Document;
use proviso_text::{regex, sentences};

pub use checklist::{BriefTopic, Place as BriefPlace};
pub use duty::Duty;
pub(crate) use duty::roles_bound;

use crate::position::Side;
use crate::read::{Contract, Figure, Sentence};
use crate::{Bilingual, ContractKind, Source};
use checklist::{CHECKLIST, Subject};
use duty::{Bearing, Parties};

/// What speaks for a sentence, or against it, beside its subject's weight.
const FURTHER_CUE: f32 = 1.5;
const HAS_FIGURE: f32 = 2.5;
const UNDER_HEADING: f32 = 1.0;
const BINDS_READER: f32 = 1.5;
const FAVOURS_THEM: f32 = 2.0;
const DEFINES: f32 = -5.0;
/// For each earlier sentence that was shown on the same subject, and from the same clause.
const SAME_SUBJECT: f32 = -3.5;
const SAME_CLAUSE: f32 = -1.0;
/// The weight of a sentence on no listed subject, which binds a party or names a sum.
const UNLISTED: f32 = 5.5;
const LEAST: f32 = 5.0;
const MOST_POINTS: usize = 60;
/// In bytes. A shorter sentence is a fragment, and a quote takes in more of its clause up to the other.
const SHORTEST: usize = 25;
const SHORT_QUOTE: usize = 330;

pub struct Point {
    pub topic: BriefTopic,
    pub label: Label,
    pub duty: Option<Duty>,
    /// It could hurt the reader, whatever its topic.
    pub warns: bool,
    pub source: Source,
    /// The words that open the list in which the quote is an item.
    pub lead_in: Option<String>,
    pub importance: f32,
}

pub enum Label {
    Subject(&'static Bilingual),
    /// The contract's own, if the clause has one.
    Heading(Option<String>),
}

pub struct Points {
    /// The most important first.
    pub found: Vec<Point>,
    /// Subjects that such a contract usually has, and that no sentence was found on.
    pub missing: Vec<&'static Bilingual>,
}

struct Candidate<'a> {
    sentence: &'a Sentence,
    subject: Option<&'static Subject>,
    /// Only one of the subject's cues speaks for it.
    is_doubtful: bool,
    bearing: Option<Bearing>,
    clause: Option<usize>,
    score: f32,
}

/// Leaves out the sentences in `shown`, which the key terms already quote.
pub fn points(
    document: &Document,
    id: &str,
    kind: ContractKind,
    side: Option<&Side>,
    shown: &[Range<usize>],
) -> Points {
    let (contract, parties) = (Contract::new(document, id), side.map(Parties::new));
    let subjects: Vec<_> = CHECKLIST.subjects.iter().filter(|it| it.suits(kind)).collect();
    let sentences = contract.sentences_in(0..document.text.len()).filter(|it| !it.is_heading);
    let mut candidates = Vec::new();
    for sentence in sentences.filter(|it| it.span.len() >= SHORTEST && !it.text.ends_with('?')) {
        let bearing = parties.as_ref().and_then(|parties| parties.bearing(sentence));
        let (own, clause) = (own_score(sentence, bearing), document.clause_at(sentence.span.start));
        let on_subjects =
            subjects.iter().filter_map(|&it| Some((Some(it), subject_score(it, sentence)?)));
        let unlisted = (bearing.is_some() || has_sum(sentence)).then_some((None, UNLISTED));
        candidates.extend(on_subjects.chain(unlisted).map(|(subject, score)| {
            let is_doubtful = subject.is_some_and(|it| it.cues().len() > 1 && score <= it.weight);
            Candidate { sentence, subject, is_doubtful, bearing, clause, score: score + own }
        }));
    }
    let is_found = |subject: &Subject| {
        candidates.iter().any(|it| it.subject.is_some_and(|it| std::ptr::eq(it, subject)))
    };
    let missing =
        subjects.into_iter().filter(|it| it.is_usual_in(kind) && !is_found(it)).map(|it| &it.label);
    Points { missing: missing.collect(), found: choose(&contract, candidates, shown) }
}

fn has_figure(sentence: &Sentence) -> bool {
    sentence.slots().any(|slot| {
        [Figure::Period, Figure::Amount, Figure::Rate].into_iter().any(|it| slot.is(it))
    })
}

fn has_sum(sentence: &Sentence) -> bool {
    sentence.slots().any(|slot| slot.is(Figure::Amount) || slot.is(Figure::Rate))
}

fn own_score(sentence: &Sentence, bearing: Option<Bearing>) -> f32 {
    let defines =
        regex!(r#"^[^,;]{1,50} (?:means|refers to|shall mean) |^.{1,20}[:：]?(?:是指|系指)"#);
    let signs = [
        (has_figure(sentence), HAS_FIGURE),
        (matches!(bearing, Some(Bearing::Duty(Duty::Must | Duty::MustNot))), BINDS_READER),
        (bearing == Some(Bearing::TheirRight), FAVOURS_THEM),
        (sentence.has(defines), DEFINES),
    ];
    // A long sentence matches cues by chance, and takes the room of several others.
    let length = (sentence.span.len() as f32 / SHORT_QUOTE as f32 - 1.0).clamp(0.0, 4.0);
    signs.into_iter().filter(|(holds, _)| *holds).map(|(_, weight)| weight).sum::<f32>() - length
}

fn subject_score(subject: &Subject, sentence: &Sentence) -> Option<f32> {
    let (first, others) = subject.cues().split_first().filter(|(first, _)| sentence.has(first))?;
    let further = others.iter().filter(|cue| sentence.has(cue)).count() as f32;
    let is_headed = sentence.headings.iter().any(|heading| first.is_match(heading));
    Some(subject.weight + further * FURTHER_CUE + if is_headed { UNDER_HEADING } else { 0.0 })
}

/// Takes the best sentence again and again, so that each lowers the others on its subject.
fn choose(
    contract: &Contract,
    mut candidates: Vec<Candidate>,
    shown: &[Range<usize>],
) -> Vec<Point> {
    let (mut points, mut taken) = (Vec::new(), shown.to_vec());
    let (mut subjects, mut clauses) = (HashMap::<&str, f32>::new(), HashMap::<_, f32>::new());
    let mut quoted = Vec::new();
    while points.len() < MOST_POINTS {
        let is_free = |span: &Range<usize>| {
            !taken.iter().any(|it| it.start < span.end && span.start < it.end)
        };
        candidates.retain(|it| is_free(&it.sentence.span) && !quoted.contains(&&it.sentence.text));
        let importance = |it: &Candidate| {
            let repeats = it.subject.and_then(|subject| subjects.get(&*subject.label.en));
            it.score
                + repeats.unwrap_or(&0.0) * SAME_SUBJECT
                + clauses.get(&it.clause).unwrap_or(&0.0) * SAME_CLAUSE
        };
        // Of equals, the first in the contract.
        let best = candidates
            .iter()
            .rev()
            .map(|it| (importance(it), it))
            .max_by(|a, b| a.0.total_cmp(&b.0));
        let Some((importance, best)) = best.filter(|(importance, _)| *importance >= LEAST) else {
            break;
        };
        let point = point(contract, best, importance, is_free);
        best.subject.inspect(|subject| *subjects.entry(&subject.label.en).or_default() += 1.0);
        *clauses.entry(best.clause).or_default() += 1.0;
        quoted.push(&best.sentence.text);
        taken.push(point.source.span.clone());
        points.push(point);
    }
    points
}

fn point(
    contract: &Contract,
    it: &Candidate,
    importance: f32,
    is_free: impl Fn(&Range<usize>) -> bool,
) -> Point {
    let (document, sentence) = (contract.document, it.sentence);
    let clause = it.clause.map(|at| &document.clauses[at]);
    // What follows in the same paragraph is often the exception, or the consequence.
    let paragraph_end = document.text[sentence.span.end..]
        .find('\n')
        .map_or(document.text.len(), |at| sentence.span.end + at);
    let following =
        contract.sentences_in(sentence.span.end..paragraph_end).map(|next| next.span.clone());
    let fitting =
        following.take_while(|next| next.end - sentence.span.start <= SHORT_QUOTE && is_free(next));
    let end = fitting.last().map_or(sentence.span.end, |last| last.end);

    let lead_in =
        clause.and_then(|it| it.parent).filter(|_| sentence.lead_in.is_some()).and_then(|parent| {
            let words = document.clause_text(&document.clauses[parent]).trim_end();
            Some(words[sentences(words).pop()?].replace('\n', " "))
        });
    let duty = match it.bearing {
        Some(Bearing::Duty(duty)) => Some(duty),
        Some(Bearing::TheirDebt) => Some(Duty::TheyMust),
        Some(Bearing::TheirRight) | None => None,
    };
    let protects = it.bearing == Some(Bearing::TheirDebt);
    let heading = || document.lineage(it.clause?).find_map(|clause| clause.heading.clone());
    let (topic, label) = match (it.subject, it.bearing) {
        (Some(subject), _) => match heading().filter(|_| it.is_doubtful) {
            Some(own) => (subject.topic, Label::Heading(Some(own))),
            None => (subject.topic, Label::Subject(&subject.label)),
        },
        (None, Some(Bearing::Duty(_) | Bearing::TheirDebt)) => {
            (BriefTopic::Duty, Label::Heading(heading()))
        }
        (None, Some(Bearing::TheirRight)) => (BriefTopic::Risk, Label::Heading(heading())),
        (None, None) => (BriefTopic::Money, Label::Heading(heading())),
    };
    Point {
        topic: if protects && topic == BriefTopic::Risk { BriefTopic::Duty } else { topic },
        label,
        duty,
        warns: !protects && !it.is_doubtful && it.subject.is_some_and(|it| it.warns),
        source: contract.exactly(sentence.span.start..end),
        lead_in,
        importance,
    }
}
