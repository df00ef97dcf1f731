//! Reads everything, part by part, and so can say that something is absent.

use std::collections::VecDeque;
use std::ops::Range;

use proviso_context::{Item, Payload};
use proviso_documents::Unread;
use proviso_store::record::{Notice, TurnState, Verdict};
use tokio::task::block_in_place;

use super::{OnProgress, Run};
use crate::answer::{Answer, is_clear_no};
use crate::coverage::{excerpts, overlap};
use crate::parts::{self, Part, as_evidence};
use crate::plan::{answering, cost_of_all};
use proviso_library::Open;
use proviso_view::Progress;
use proviso_view::error::{Error, Gap, Result};

/// After this many failures in a row the endpoint is taken to be down.
const MOST_FAILURES: usize = 3;
/// How many of the passages found are cited for an answer that cites none itself.
const MOST_ADDED: usize = 5;

#[derive(Default)]
struct Findings<'a> {
    quotes: Vec<(&'a Open, Range<usize>)>,
    /// Each after where its part starts, for reading order.
    notes: Vec<((u32, u32), String)>,
}

impl<'a> Run<'a> {
    pub(super) async fn read_whole(
        &mut self,
        parts: VecDeque<Part>,
        on: OnProgress<'_>,
    ) -> Result<TurnState> {
        let scope = self.scope;
        on(Progress::Planned {
            plan: block_in_place(|| cost_of_all(scope, &parts, self.target.budget()))?,
        });
        for open in scope.in_question() {
            let mut unread = open.document().unread();
            unread.dedup_by_key(|it| (it.page, it.what));
            for Unread { page, what, .. } in unread {
                let page = page.map(|page| format!(", p. {page}")).unwrap_or_default();
                self.not_read(format!("{}{page}", open.name), &Gap::Unread(what).into());
            }
        }
        let found = self.read_parts(parts, on).await?;

        let (mut state, found_nothing) =
            (TurnState::Complete, found.quotes.is_empty() && found.notes.is_empty());
        if found_nothing {
            self.answer.declined = true;
        } else {
            let evidence = self.evidence(&found, on).await?;
            state = self.ask_for_answer(&answering(scope, as_evidence(&evidence)), on).await?;
            if self.answer.places().next().is_none() && !self.answer.declined {
                for (open, place) in found.quotes.into_iter().take(MOST_ADDED) {
                    self.answer.cite(self.answer.text.len(), open, place);
                }
            }
        }

        let is_gap = |notice: &Notice| {
            matches!(notice, Notice::NotRead { .. } | Notice::FileUnavailable { .. })
        };
        let verdict = if self.answer.citations().any(|citation| citation.is_verified()) {
            Verdict::Found
        } else if found_nothing && !self.notices.iter().any(is_gap) {
            let is_narrowed = scope.ranking.scope.len() < scope.documents.len();
            let only = scope.in_question().filter(|_| is_narrowed).map(|open| open.name.clone());
            self.notices.push(Notice::Absent { only: only.collect() });
            Verdict::Absent
        } else {
            Verdict::Incomplete
        };
        self.verdict = scope.ask.thorough.then_some(verdict);
        Ok(state)
    }

    async fn read_parts(
        &mut self,
        mut queue: VecDeque<Part>,
        on: OnProgress<'_>,
    ) -> Result<Findings<'a>> {
        let (scope, mut found) = (self.scope, Findings::default());
        let (mut done, mut failures) = (0, Vec::new());
        while let Some(Part { items, .. }) = queue.pop_front() {
            on(Progress::Parts { done, total: done + 1 + queue.len() as u32 });
            done += 1;
            if let Some(cause) = failures.get(MOST_FAILURES - 1) {
                self.leave_unread(&items, cause);
                continue;
            }
            let reply = match self.send(&parts::step(scope, &items), on).await {
                Err(cause @ Error::Endpoint(_)) => {
                    self.leave_unread(&items, &cause);
                    failures.push(cause);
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
                parts::divide(scope, rest, self.target.budget(), &self.vault)
            })?);

            if !is_clear_no(&reply.text) || reply.cut_short {
                let finding =
                    block_in_place(|| Answer::of_part(scope, &reply.text, &self.last_sent()));
                if finding.places().next().is_none() && !parts::takes_notes(scope) {
                    self.leave_unread(&read, &Gap::UnclearReply.into());
                    continue;
                }
                found.quotes.extend(finding.places());
                found
                    .notes
                    .extend(parts::takes_notes(scope).then(|| (start(&read[0]), finding.text)));
            }
            self.given.extend(excerpts(read.iter()));
        }
        found.notes.sort_by_key(|(start, _)| *start);
        Ok(found)
    }

    /// What the final answer is written from: the notes, or else the passages that were named.
    async fn evidence(&mut self, found: &Findings<'a>, on: OnProgress<'_>) -> Result<Vec<Item>> {
        let scope = self.scope;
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
            let (budget, mut vault) = (self.target.budget(), self.vault.clone());
            let all = block_in_place(|| {
                scope.assemble(&answering(scope, as_evidence(&notes)), budget, &mut vault)
            })?;
            if notes.iter().all(|note| parts::holds(&all.manifest, note)) {
                return Ok(notes);
            }
            let groups = block_in_place(|| parts::divide(scope, notes.clone(), budget, &vault))?;
            let merged = as_notes(&Box::pin(self.read_parts(groups.into(), on)).await?.notes);
            let size = |notes: &[Item]| notes.iter().map(|note| note.text.len()).sum::<usize>();
            if merged.is_empty() || 4 * size(&merged) > 3 * size(&notes) {
                self.leave_unread(&[], &Gap::NotesDoNotFit.into());
                return Ok(notes);
            }
            notes = merged;
        }
    }

    fn leave_unread(&mut self, items: &[Item], cause: &Error) {
        let (scope, excerpts) = (self.scope, excerpts(items.iter()));
        let stretches = excerpts.chunk_by(|a, b| a.attachment == b.attachment).filter_map(|run| {
            let open = scope.document(run.first()?.attachment)?;
            let [first, last] =
                [run.first()?, run.last()?].map(|it| open.reference(it.start as usize));
            Some(match last.strip_prefix(&format!("{}, ", open.label)) {
                Some(end) if last != first => format!("{first} – {end}"),
                _ => first,
            })
        });
        // Notes are of all the files.
        let of_notes =
            scope.in_question().filter(|_| excerpts.is_empty()).map(|open| open.name.clone());
        let places: Vec<_> = stretches.chain(of_notes).collect();
        self.not_read(places.join("; "), cause);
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
