//! Reads everything, part by part, and so can say that something is absent.

use std::collections::VecDeque;
use std::ops::Range;

use proviso_context::{Item, Payload};
use tokio::task::block_in_place;

use super::OnProgress;
use super::absence::is_clear_no;
use super::citations::check;
use super::coverage::overlap;
use super::parts::{self, Part};
use super::run::Run;
use super::wording::Wording;
use crate::library::Open;
use crate::view::{Notice, Progress, Purpose, TurnState, Verdict};
use crate::{Error, Result};

/// After this many failures in a row the endpoint is taken to be down.
const MOST_FAILURES: usize = 3;
/// How many verified quotes are added to an answer that has none of its own.
const MOST_ADDED: usize = 5;

#[derive(Default)]
struct Findings<'a> {
    quotes: Vec<(&'a Open, Range<usize>)>,
    /// Each after where its part starts, for reading order.
    notes: Vec<((u32, u32), String)>,
}

impl<'a> Run<'a> {
    pub async fn read_whole(&mut self, on: OnProgress<'_>) -> Result<TurnState> {
        let materials = self.materials;
        let unavailable = |notice: &Notice| matches!(notice, Notice::FileUnavailable { .. });
        if materials.ranking.scope.is_empty() && !self.notices.iter().any(unavailable) {
            return Err(Error::NothingToRead);
        }
        for open in materials.in_scope() {
            self.notices.extend(open.document().unread_pages().into_iter().map(|page| {
                Notice::NotRead {
                    place: format!("{}, p. {page}", open.name),
                    cause: "the page could not be read".into(),
                }
            }));
        }
        let queue = block_in_place(|| parts::of_documents(materials, self.target.budget()))?;
        let found = self.read_parts(queue, on).await?;

        let wording = Wording::of(&materials.ask.question);
        let mut state = TurnState::Complete;
        if !found.quotes.is_empty() || !found.notes.is_empty() {
            let evidence = self.evidence(&found, on).await?;
            let view = || materials.view(materials.turn_layer(parts::as_evidence(&evidence)));
            let reply = self.send(Purpose::Answer, materials.instructions(), view, on).await;
            block_in_place(|| self.check_quotes());
            state = reply?.state();
            if !found.quotes.is_empty()
                && self.written.quotes.iter().all(|quoted| quoted.found.is_none())
            {
                self.written.paragraph(wording.passages_found);
                found
                    .quotes
                    .iter()
                    .take(MOST_ADDED)
                    .for_each(|(open, place)| self.written.quote(open, place.clone()));
            }
        }

        let gaps = self.notices.iter().filter_map(|notice| match notice {
            Notice::NotRead { place, .. } | Notice::FileUnavailable { file: place, .. } => {
                Some(format!("- {place}"))
            }
            _ => None,
        });
        let gaps = gaps.collect::<Vec<_>>().join("\n");
        let verdict = if self.written.quotes.iter().any(|quoted| quoted.found.is_some()) {
            Verdict::Found
        } else if gaps.is_empty() && found.notes.is_empty() {
            self.written.paragraph(wording.absent);
            if materials.ranking.scope.len() < materials.documents.len() {
                let names: Vec<_> = materials.in_scope().map(|open| open.name.as_str()).collect();
                self.written.paragraph(&format!("{} {}", wording.only_these, names.join(", ")));
            }
            Verdict::Absent
        } else {
            Verdict::Incomplete
        };
        if !gaps.is_empty() {
            self.written.paragraph(&format!("{}\n{gaps}", wording.incomplete));
        }
        self.verdict = materials.ask.thorough.then_some(verdict);
        Ok(state)
    }

    async fn read_parts(
        &mut self,
        mut queue: VecDeque<Part>,
        on: OnProgress<'_>,
    ) -> Result<Findings<'a>> {
        let (materials, mut found) = (self.materials, Findings::default());
        let (mut done, mut failures) = (0, Vec::new());
        while let Some(Part { items, .. }) = queue.pop_front() {
            on(Progress::Parts { done, total: done + 1 + queue.len() as u32 });
            done += 1;
            if let Some(cause) = failures.get(MOST_FAILURES - 1) {
                self.not_read(&items, String::clone(cause));
                continue;
            }
            let reply = match self
                .send(
                    Purpose::Part,
                    parts::instructions(materials),
                    || parts::view(materials, &items),
                    on,
                )
                .await
            {
                Err(Error::Endpoint(fault)) => {
                    failures.push(fault.to_string());
                    self.not_read(&items, fault.to_string());
                    continue;
                }
                reply => reply?,
            };
            failures.clear();

            // A lowered budget leaves some of the part for another request.
            let (read, rest): (Vec<_>, _) = items
                .into_iter()
                .partition(|item| self.manifest.as_ref().is_some_and(|m| parts::holds(m, item)));
            if read.is_empty() {
                return Err(Error::BudgetTooSmall(self.target.budget().tokens));
            }
            queue.extend(block_in_place(|| {
                parts::divide(materials, rest, self.target.budget(), &self.vault)
            })?);

            let excerpts: Vec<_> = read.iter().filter_map(Item::excerpt).cloned().collect();
            let quoted = block_in_place(|| check(&reply.text, materials.quotable(), &excerpts));
            let verified: Vec<_> = quoted.into_iter().filter_map(|quoted| quoted.found).collect();
            let nothing_here = is_clear_no(&reply.text) && !reply.cut_short;
            if verified.is_empty() && !nothing_here && !parts::takes_notes(materials) {
                self.not_read(
                    &read,
                    "the reply was neither a clear no nor a quote from the document".into(),
                );
                continue;
            }
            if !nothing_here {
                found.quotes.extend(verified);
                if parts::takes_notes(materials) {
                    found.notes.push((start(&read[0]), reply.text));
                }
            }
            self.given.extend(excerpts);
        }
        found.notes.sort_by_key(|(start, _)| *start);
        Ok(found)
    }

    /// What the final answer is written from: the notes, or else the passages that were quoted.
    async fn evidence(&mut self, found: &Findings<'a>, on: OnProgress<'_>) -> Result<Vec<Item>> {
        let materials = self.materials;
        if found.notes.is_empty() {
            let mut passages: Vec<Item> = Vec::new();
            for (open, place) in &found.quotes {
                let around = open
                    .index()
                    .spans()
                    .filter(|span| overlap(span, place))
                    .map(|span| open.passage(span));
                passages.extend(around.filter(|item| !passages.contains(item)).collect::<Vec<_>>());
            }
            return Ok(passages);
        }
        let mut notes = as_notes(&found.notes);
        // Notes too many for one request are themselves read in parts, for as long as that helps.
        loop {
            let view = materials.view(materials.turn_layer(parts::as_evidence(&notes)));
            let (budget, mut vault) = (self.target.budget(), self.vault.clone());
            let all = block_in_place(|| {
                materials.assemble(view, materials.instructions(), budget, &mut vault)
            })?;
            if notes.iter().all(|note| parts::holds(&all.manifest, note)) {
                return Ok(notes);
            }
            let groups =
                block_in_place(|| parts::divide(materials, notes.clone(), budget, &vault))?;
            let merged = as_notes(&Box::pin(self.read_parts(groups.into(), on)).await?.notes);
            let size = |notes: &[Item]| notes.iter().map(|note| note.text.len()).sum::<usize>();
            if merged.is_empty() || 4 * size(&merged) > 3 * size(&notes) {
                self.not_read(&[], "they did not all fit the final request".into());
                return Ok(notes);
            }
            notes = merged;
        }
    }

    fn not_read(&mut self, items: &[Item], cause: String) {
        let excerpts: Vec<_> = items.iter().filter_map(Item::excerpt).collect();
        let stretches = excerpts.chunk_by(|a, b| a.attachment == b.attachment).filter_map(|run| {
            let open = self.materials.document(run.first()?.attachment)?;
            let (first, last) = (
                open.reference(run.first()?.start as usize),
                open.reference(run.last()?.start as usize),
            );
            Some(match last.strip_prefix(&format!("{}, ", open.label)) {
                Some(end) if last != first => format!("{first} – {end}"),
                _ => first,
            })
        });
        let mut places: Vec<_> = stretches.collect();
        if places.is_empty() {
            places.push("some of the notes on the parts".into());
        }
        self.notices.extend(
            places.into_iter().map(|place| Notice::NotRead { place, cause: cause.clone() }),
        );
    }
}

fn start(item: &Item) -> (u32, u32) {
    match &item.payload {
        Payload::PartNote { number } => (0, *number),
        _ => item.excerpt().map_or((0, 0), |excerpt| (excerpt.attachment, excerpt.start)),
    }
}

/// One item a line, so that a long note can be divided between requests.
fn as_notes(notes: &[((u32, u32), String)]) -> Vec<Item> {
    let lines =
        notes.iter().flat_map(|(_, note)| note.lines()).filter(|line| !line.trim().is_empty());
    (0..).zip(lines).map(|(number, line)| Item::new(Payload::PartNote { number }, line)).collect()
}
