//! Works out which documents a turn may say something of, so that it is withheld once one changes.

use std::collections::{BTreeSet, HashSet};

use crate::scope::Approach;
use proviso_context::{Item, Manifest, Payload};
use proviso_search::terms;
use proviso_store::record::{Borrowed, Genre, Provenance};
use proviso_text::figures;

use super::Run;
use crate::coverage::touches;
use crate::provenance::borrowed_from;
use proviso_library::{Open, file_hash};

/// How many passages a follow-up starts from, when the answer cited none.
const FOCUS: usize = 3;

impl Run<'_> {
    pub(super) fn provenance(&self) -> Provenance {
        let (scope, answer) = (self.scope, &self.answer);
        let (mut from, mut documents) = (Provenance::default(), self.documents_behind());
        for open in scope.quotable() {
            let (asked, said) =
                (borrowed_from(open, &scope.ask.question), borrowed_from(open, &answer.text));
            documents.extend((asked.len() + said.len() > 0).then_some(open.hash()));
            from.in_question.extend(asked);
            from.in_answer.extend(said);
        }
        for cited in &answer.citations {
            // A quote that failed its check may still be nearly the document's words.
            let place = cited.found.as_ref();
            let reference = place
                .map_or("the document".to_owned(), |(open, place)| open.reference(place.start));
            from.in_answer.push(Borrowed { span: cited.span.clone(), reference });
            documents.extend(place.map(|(open, _)| open.hash()));
            from.focus.extend(place.map(|(open, place)| (open.hash().to_owned(), place.clone())));
        }
        if let Some(locked) = scope.quotable().find(|open| open.document().locked) {
            let own = figures(&answer.text).into_iter().filter(|it| {
                it.is_plain && !scope.ask.question.contains(&answer.text[it.span.clone()])
            });
            from.in_answer
                .extend(own.map(|it| Borrowed { span: it.span, reference: locked.label.clone() }));
            // A brief or a letter also holds its names and headings, which are too short to be traced.
            if matches!(scope.approach.genre(), Genre::Brief | Genre::Draft) {
                from.in_answer
                    .push(Borrowed { span: 0..answer.text.len(), reference: locked.label.clone() });
            }
        }
        if from.focus.is_empty() {
            let hits =
                scope.ranking.hits.iter().map(|hit| (&scope.documents[hit.source], &hit.span));
            let sent =
                hits.filter(|(open, hit)| self.given.iter().any(|it| touches(it, open, hit)));
            from.focus =
                sent.take(FOCUS).map(|(open, hit)| (open.hash().to_owned(), hit.clone())).collect();
        }
        Provenance {
            documents: documents.into_iter().map(|it| file_hash(it).to_owned()).collect(),
            ..from
        }
    }

    /// Those whose passages were given, and those that reached the answer in any other way: by a
    /// card, a pin, or an earlier answer that it repeats or rewords.
    fn documents_behind(&self) -> BTreeSet<&str> {
        let scope = self.scope;
        let selected = scope.ask.selection.iter().filter_map(|selection| selection.attachment);
        let read = self.given.iter().map(|it| it.attachment).chain(selected.map(|id| id.0));
        let compared = scope.changes.iter().flat_map(|changes| &changes.versions);
        let read = read.collect::<BTreeSet<_>>().into_iter().filter_map(|id| scope.document(id));
        let mut documents: BTreeSet<_> = read.chain(compared).map(Open::hash).collect();
        if let Approach::Rework(_) = scope.approach {
            let reworked = scope.history().and_then(|history| history.provenance_of_last());
            documents.extend(
                reworked
                    .iter()
                    .flat_map(|from| &from.documents)
                    .filter_map(|hash| scope.version(hash)),
            );
        }
        if self.target.destination.is_none() {
            return documents;
        }

        let items = || self.manifest.iter().flat_map(Manifest::included);
        let words = |item: &Item| terms(&self.vault.restore(&item.text));
        let mut unexplained: HashSet<_> = terms(&self.answer.text).into_iter().collect();
        let own =
            items().filter(|item| item.excerpt().is_some() || item.payload == Payload::Question);
        for term in own.flat_map(words) {
            unexplained.remove(&term);
        }
        // With no citation, it may be a translation or a rewording that shares no word.
        let is_uncited = self.answer.places().next().is_none();
        let may_repeat = |item: &&Item| {
            let is_earlier = !matches!(item.payload, Payload::DocumentCard { .. });
            (is_uncited && is_earlier) || words(item).iter().any(|term| unexplained.contains(term))
        };
        let behind = |turn: &String| {
            let earlier = scope.history().and_then(|history| history.provenance_of(turn));
            let hashes = earlier.into_iter().flat_map(|from| &from.documents);
            hashes.filter_map(|hash| scope.version(hash))
        };
        for item in items().filter(|item| item.excerpt().is_none()).filter(may_repeat) {
            match &item.payload {
                Payload::AssistantMessage { turn } => documents.extend(behind(turn)),
                Payload::HistorySummary { turns, .. } => {
                    documents.extend(turns.iter().flat_map(behind))
                }
                Payload::DocumentCard { attachment, .. } => {
                    documents.extend(scope.document(*attachment).map(Open::hash))
                }
                Payload::Deadline { attachments } => {
                    documents.extend(attachments.iter().filter_map(|id| scope.version_of(*id)))
                }
                Payload::Pin { id, .. } => {
                    let pins = scope.pins().iter().filter(|pin| pin.id.0 == *id);
                    documents.extend(
                        pins.flat_map(|pin| &pin.origin.copied)
                            .filter_map(|(hash, _)| scope.version(hash)),
                    );
                }
                _ => {}
            }
        }
        documents
    }
}
