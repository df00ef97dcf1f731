//! Chooses from the conversation: recent exchanges, recalled ones, and lines of the summary.

use std::collections::{BTreeMap, BTreeSet};

use super::{Chosen, Scales, Spent};
use crate::{Item, Memory, Payload, Reason, Time, WORKING_SET};

/// The size of each side of a shortened exchange, in rough tokens.
const BRIEF: u32 = 70;
/// The size of the answer that comes with a correction.
const ACKNOWLEDGED: u32 = 12;

/// What one question wants from memory, whatever the room.
pub(super) struct Recall<'a> {
    memory: &'a Memory,
    asked: BTreeSet<String>,
    recalled: Vec<usize>,
    pinned_at: Option<Time>,
}

struct Pair([Chosen; 2]);

impl Pair {
    fn tokens(&self) -> u32 {
        self.0[0].tokens + self.0[1].tokens
    }
}

struct Picker<'a, 'b> {
    recall: &'a Recall<'a>,
    scales: &'a mut Scales<'b>,
    room: u32,
    exchanges: BTreeMap<usize, Pair>,
}

impl<'a> Recall<'a> {
    pub fn new(memory: &'a Memory, question: &str, pinned_at: Option<Time>) -> Recall<'a> {
        let asked = memory.terms(question);
        Recall { recalled: memory.relevant(&asked), memory, asked, pinned_at }
    }

    pub fn choose(&self, room: u32, scales: &mut Scales) -> Spent {
        let memory = self.memory;
        let mut picker = Picker { recall: self, scales, room, exchanges: BTreeMap::new() };
        let mut refused = BTreeMap::new();
        let recent: Vec<_> = memory.recent().rev().collect();

        // Pins always go, so whatever corrects one comes before all else.
        for index in self.pinned_at.map(|at| memory.corrections_since(at)).unwrap_or_default() {
            let pair = picker.pair(index, Some(ACKNOWLEDGED), Reason::Correction);
            refused.extend(picker.take(index, pair).err().map(|why| (index, why)));
        }
        // Each gets a place in short form before any is given in full.
        let first = recent.iter().take(1).chain(&self.recalled).copied();
        for index in first {
            refused.extend(picker.take_brief(index).err().map(|why| (index, why)));
        }
        let (mut summary, mut left_out) = picker.take_summary(room / 2);
        for &index in &recent {
            refused.extend(picker.take_brief(index).err().map(|why| (index, why)));
        }
        for &index in recent.iter().chain(&self.recalled) {
            picker.restore_in_full(index);
        }

        for (&index, &why) in
            refused.iter().filter(|(i, _)| !picker.exchanges.contains_key(i)).collect::<Vec<_>>()
        {
            left_out.extend(picker.pair(index, Some(BRIEF), why).0);
        }
        let retired = memory.len().saturating_sub(WORKING_SET).min(memory.recent().start);
        for (range, why) in
            [(0..retired, Reason::Retired), (retired..memory.recent().start, Reason::Summarised)]
        {
            let mut unsent =
                range.filter(|i| !picker.exchanges.contains_key(i) && !refused.contains_key(i));
            if let Some(index) = unsent.next_back() {
                let more = unsent.count() as u32;
                let [asked, _] = picker.pair(index, Some(ACKNOWLEDGED), why).0;
                left_out.push(Chosen { more, ..asked });
            }
        }

        let tokens = room - picker.room;
        summary.extend(picker.exchanges.into_values().flat_map(|pair| pair.0));
        Spent { taken: summary, left_out, tokens }
    }
}

impl Picker<'_, '_> {
    /// The exchange in full, or with its answer cut to about `limit`.
    fn pair(&mut self, index: usize, limit: Option<u32>, reason: Reason) -> Pair {
        let Recall { memory, asked, .. } = self.recall;
        let exchange = memory.exchange(index);
        let (question, answer) = match limit {
            Some(limit) => (
                memory.abridge(&exchange.question, asked, BRIEF, true),
                memory.abridge(&exchange.answer, asked, limit, false),
            ),
            None => (exchange.question.clone(), exchange.answer.clone()),
        };
        let (at, importance) = (Some(exchange.at), memory.decay(exchange.at));
        let turn = || exchange.id.clone();
        Pair(
            [
                (Payload::UserMessage { turn: turn() }, question, &exchange.question),
                (Payload::AssistantMessage { turn: turn() }, answer, &exchange.answer),
            ]
            .map(|(payload, text, full)| {
                let cut = text != *full && matches!(reason, Reason::Recent | Reason::Recalled);
                self.scales.weigh(
                    Item { payload, text, at, importance },
                    if cut { Reason::Shortened } else { reason },
                )
            }),
        )
    }

    fn reason(&self, index: usize) -> Reason {
        if self.recall.memory.recent().contains(&index) { Reason::Recent } else { Reason::Recalled }
    }

    fn take_brief(&mut self, index: usize) -> Result<(), Reason> {
        if self.exchanges.contains_key(&index) {
            return Ok(());
        }
        let pair = self.pair(index, Some(BRIEF), self.reason(index));
        self.take(index, pair).or_else(|_| {
            let pair = self.pair(index, Some(ACKNOWLEDGED), self.reason(index));
            self.take(index, pair)
        })
    }

    fn take(&mut self, index: usize, pair: Pair) -> Result<(), Reason> {
        if !self.exchanges.contains_key(&index) {
            self.pay(pair.tokens(), index, false)?;
            self.exchanges.insert(index, pair);
        }
        Ok(())
    }

    /// Pays for something said at `index`, together with everything that later corrects it.
    fn pay(&mut self, tokens: u32, index: usize, with_own: bool) -> Result<(), Reason> {
        let mut room = self.room.checked_sub(tokens).ok_or(Reason::NoRoom)?;
        let mut needed = self.recall.memory.corrections(index);
        if with_own && self.recall.memory.corrects_itself(index) {
            needed.insert(index);
        }
        let mut pairs = Vec::new();
        for later in needed {
            if !self.exchanges.contains_key(&later) {
                let pair = self.pair(later, Some(ACKNOWLEDGED), Reason::Correction);
                room = room.checked_sub(pair.tokens()).ok_or(Reason::CorrectionDoesNotFit)?;
                pairs.push((later, pair));
            }
        }
        self.room = room;
        self.exchanges.extend(pairs);
        Ok(())
    }

    fn restore_in_full(&mut self, index: usize) {
        let Some(brief) = self.exchanges.get(&index) else { return };
        if brief.0.iter().all(|side| side.reason == self.reason(index)) {
            return;
        }
        let room = self.room + brief.tokens();
        let full = self.pair(index, None, self.reason(index));
        if let Some(room) = room.checked_sub(full.tokens()) {
            self.room = room;
            self.exchanges.insert(index, full);
        }
    }

    /// The most telling lines that fit in `cap`, in the summary's own order.
    fn take_summary(&mut self, cap: u32) -> (Vec<Chosen>, Vec<Chosen>) {
        let Recall { memory, asked, .. } = self.recall;
        let floor = self.room.saturating_sub(cap);
        let (mut taken, mut left_out) = (BTreeMap::new(), Vec::new());
        for (position, line) in memory.summary_by_rank(asked) {
            let payload =
                Payload::HistorySummary { section: line.section, turns: line.turns.clone() };
            let item = Item {
                payload,
                text: line.text.clone(),
                at: Some(line.at),
                importance: memory.importance(line),
            };
            let frame = if taken.is_empty() { self.scales.frame(&item) } else { 0 };
            let chosen = self.scales.weigh(item, Reason::Summary);
            let tokens = chosen.tokens + frame;
            let paid = if self.room < floor + tokens {
                Err(Reason::NoRoom)
            } else {
                self.pay(tokens, memory.origin(line), true)
            };
            match paid {
                Ok(()) => taken.extend([(position, chosen)]),
                Err(why) => left_out.push(chosen.because(why)),
            }
        }
        (taken.into_values().collect(), left_out)
    }
}
