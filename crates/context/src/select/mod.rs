//! Spends the budget: what is reserved first, then a share for each kind of item.

mod evidence;
mod history;

use crate::assemble::opening;
use crate::tokens::{PER_MESSAGE, least};
use crate::{
    Candidate, CardForms, Files, Item, Job, Payload, ProjectLayer, Reason, Refusal, SessionLayer,
    Source, Tokenizer, TurnLayer, Vault, View, gate, render,
};

/// Each is a percentage of what is left of the budget when its turn comes.
#[derive(Debug, Clone, Copy)]
pub struct Shares {
    pub notes: u32,
    pub deadlines: u32,
    pub cards: u32,
    pub history: u32,
}

impl Shares {
    pub const USUAL: Shares = Shares { notes: 50, deadlines: 30, cards: 7, history: 33 };
}

#[derive(Debug, Clone)]
pub(crate) struct Chosen {
    pub item: Item,
    pub tokens: u32,
    pub reason: Reason,
    pub more: u32,
}

impl Chosen {
    fn because(self, reason: Reason) -> Chosen {
        Chosen { reason, ..self }
    }
}

/// Weighs items as they will be sent: redacted, and with their labels.
pub(crate) struct Scales<'a> {
    pub vault: &'a mut Vault,
    pub tokenizer: Tokenizer,
}

impl Scales<'_> {
    fn weigh(&mut self, item: Item, reason: Reason) -> Chosen {
        self.weigh_after(item, reason, None)
    }

    fn weigh_after(
        &mut self,
        item: Item,
        reason: Reason,
        before: Option<&crate::Excerpt>,
    ) -> Chosen {
        let body = render::body(&gate::as_sent(&item, self.vault), before);
        let message =
            matches!(item.payload.source(), Source::UserMessage | Source::AssistantMessage);
        let tokens = self.tokenizer.count(&body) + if message { PER_MESSAGE } else { 0 };
        Chosen { item, tokens, reason, more: 0 }
    }

    /// What the first item of its kind costs beyond its own weight.
    fn frame(&mut self, item: &Item) -> u32 {
        let frame = render::frame(&item.payload);
        self.tokenizer.count(&gate::frame_as_sent(&frame.open, self.vault))
            + self.tokenizer.count(frame.close)
    }
}

/// What one share of the budget bought, and what it could not.
#[derive(Default)]
struct Spent {
    taken: Vec<Chosen>,
    left_out: Vec<Chosen>,
    tokens: u32,
}

#[derive(Default)]
pub(crate) struct Choice {
    reserved: Vec<Chosen>,
    /// Notes, deadlines and cards.
    standing: Vec<Chosen>,
    /// The summary, then the exchanges from oldest to newest.
    history: Vec<Chosen>,
    /// Best first.
    evidence: Vec<Chosen>,
    files: Files,
    pub left_out: Vec<Chosen>,
}

pub(crate) fn choose(view: View, job: &Job, scales: &mut Scales) -> Result<Choice, Refusal> {
    let (typed, turn, session, project) = match view {
        View::Isolated(typed) => (typed, TurnLayer::default(), None, ProjectLayer::default()),
        View::TurnOnly(typed, turn) => (typed, turn, None, ProjectLayer::default()),
        View::SessionAware(typed, turn, s) => (typed, turn, Some(s), ProjectLayer::default()),
        View::PersistentAware(typed, turn, s, project) => (typed, turn, Some(s), project),
    };
    let (pins, cards, memory) = match session {
        Some(SessionLayer { pins, cards, memory }) => (pins, cards, Some(memory)),
        None => Default::default(),
    };
    let budget = job.budget.tokens;
    let mut choice = Choice::default();

    let selected = typed.selection.as_ref().map_or(0, |selection| least(&selection.text));
    let needed = least(&typed.question) + selected;
    if needed > budget.saturating_mul(4) {
        return Err(Refusal::QuestionTooLong { needed, budget });
    }
    let mut required = vec![Item::new(Payload::Instructions, job.instructions)];
    if job.states_task {
        required.push(Item::new(Payload::TaskInstructions, job.task.instructions()));
    }
    required.extend(typed.selection);
    required.push(Item::new(Payload::Question, &typed.question));
    required.extend(job.reply_form.map(|form| Item::new(Payload::ReplyForm, form)));
    choice.reserved.extend(required.into_iter().map(|item| scales.weigh(item, Reason::Required)));
    for Candidate { item, reason } in pins {
        let list =
            if reason == Reason::Pinned { &mut choice.reserved } else { &mut choice.left_out };
        list.push(scales.weigh(item, reason));
    }
    choice.files = turn.files;
    let reserved = choice.in_order(scales);
    let items: Vec<_> = reserved.iter().map(|chosen| &chosen.item).collect();
    let needed = gate::request(&items, scales.vault, scales.tokenizer).0.tokens();
    let mut free = budget.checked_sub(needed).ok_or_else(|| choice.refusal(needed, budget))?;

    let notes = turn.preferences.into_iter().chain(project.notes);
    let notes = notes.map(|item| Candidate { item, reason: Reason::WrittenByUser });
    let notes = evidence::fill(notes.collect(), share(free, job.shares.notes), scales);
    free -= notes.tokens;
    let deadlines =
        turn.deadlines.into_iter().map(|item| Candidate { item, reason: Reason::Match });
    let deadlines = evidence::fill(deadlines.collect(), share(free, job.shares.deadlines), scales);
    free -= deadlines.tokens;
    let cards = choose_cards(cards, share(free, job.shares.cards), scales);
    free -= cards.tokens;

    let pinned_at = choice.pins().filter_map(|pin| pin.at).min();
    let recall = memory.map(|memory| history::Recall::new(memory, &typed.question, pinned_at));
    let remember = |room, scales: &mut Scales| {
        recall.as_ref().map(|recall| recall.choose(room, scales)).unwrap_or_default()
    };
    let offered = if turn.evidence.is_empty() && turn.whole.is_empty() {
        free
    } else {
        share(free, job.shares.history)
    };
    let mut history = remember(offered, scales);
    let evidence = evidence::choose(turn.whole, turn.evidence, free - history.tokens, scales);
    let cramped = |c: &Chosen| {
        matches!(c.reason, Reason::Shortened | Reason::NoRoom | Reason::CorrectionDoesNotFit)
    };
    if free - evidence.tokens > offered
        && history.taken.iter().chain(&history.left_out).any(cramped)
    {
        history = remember(free - evidence.tokens, scales);
    }

    choice.standing.extend([notes.taken, deadlines.taken, cards.taken].concat());
    (choice.history, choice.evidence) = (history.taken, evidence.taken);
    choice.left_out.extend(
        [evidence.left_out, history.left_out, notes.left_out, deadlines.left_out, cards.left_out]
            .concat(),
    );
    Ok(choice)
}

fn share(free: u32, percent: u32) -> u32 {
    (u64::from(free) * u64::from(percent) / 100) as u32
}

fn choose_cards(cards: Vec<CardForms>, room: u32, scales: &mut Scales) -> Spent {
    let full =
        cards.iter().map(|card| Candidate { item: card.full.clone(), reason: Reason::Attached });
    let full = evidence::fill(full.collect(), room, scales);
    if full.left_out.is_empty() {
        return full;
    }
    let brief = cards.into_iter().map(|CardForms { full, brief }| Candidate {
        item: Item { text: brief, ..full },
        reason: Reason::Shortened,
    });
    evidence::fill(brief.collect(), room, scales)
}

impl Choice {
    fn pins(&self) -> impl Iterator<Item = &Item> {
        self.reserved.iter().filter(|chosen| chosen.reason == Reason::Pinned).map(|c| &c.item)
    }

    pub fn in_order(&self, scales: &mut Scales) -> Vec<Chosen> {
        let mut evidence = evidence::in_reading_order(self.evidence.clone());
        let is_of_whole = |chosen: &Chosen| chosen.reason == Reason::WholeDocument;
        let lacks_some = self.left_out.iter().any(|chosen| chosen.item.excerpt().is_some());
        let is_whole = evidence.iter().any(is_of_whole) && !lacks_some && self.files.are_legible;
        let files_read = evidence::files_read(&evidence, self.files, is_whole);
        evidence.extend(files_read.map(|item| scales.weigh(item, Reason::Required)));
        let mut all = [&self.reserved[..], &self.standing, &self.history, &evidence].concat();
        // The two sides of an exchange rank alike, so the stable sort keeps them in turn.
        all.sort_by_key(|chosen| match chosen.item.payload.source() {
            Source::AssistantMessage => Source::UserMessage,
            source => source,
        });
        all
    }

    /// Gives up the least wanted items. False when only reserved ones remain.
    pub fn shed(&mut self, excess: u32) -> bool {
        let mut freed = 0;
        while freed < excess {
            // History goes oldest first, so that no statement outlasts its correction.
            let dropped: Vec<_> =
                if let Some(last) = self.evidence.pop().or_else(|| self.standing.pop()) {
                    vec![last]
                } else if let Some(first) = self.history.first() {
                    let pair = first.item.payload.source() == Source::UserMessage;
                    self.history.drain(..if pair { 2 } else { 1 }).collect()
                } else {
                    break;
                };
            freed += dropped.iter().map(|chosen| chosen.tokens.max(1)).sum::<u32>();
            self.left_out.extend(dropped.into_iter().map(|chosen| chosen.because(Reason::NoRoom)));
        }
        freed > 0
    }

    pub fn refusal(&self, needed: u32, budget: u32) -> Refusal {
        let pinned = self.reserved.iter().filter(|chosen| chosen.reason == Reason::Pinned);
        let pins: Vec<_> = self.pins().map(|pin| opening(&pin.text)).collect();
        if pins.is_empty() || needed.saturating_sub(pinned.map(|pin| pin.tokens + 8).sum()) > budget
        {
            Refusal::QuestionTooLong { needed, budget }
        } else {
            Refusal::PinsDoNotFit { needed, budget, pins }
        }
    }
}
