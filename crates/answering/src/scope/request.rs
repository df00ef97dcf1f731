//! Turns a step into a request, with the layers of the scope that the step may see.

use proviso_context::{
    Assembly, Budget, Candidate, CardForms, Files, Item, Job, Mode, Payload, ProjectLayer, Reason,
    SessionLayer, Shares, TurnLayer, Typed, Vault, View, assemble, fingerprint,
};
use proviso_store::record::{Genre, Notice, Purpose};

use super::{Approach, Conversation, Form, Scope};
use crate::compact;
use crate::step::{Compact, Step};
use proviso_library::Open;
use proviso_library::pins::is_stale;
use proviso_view::error::Result;

/// In a compact step the parties' names matter more, and the conversation less.
const COMPACT_SHARES: Shares = Shares { notes: 25, deadlines: 0, cards: 15, history: 25 };
const MOST_COMPACT_CARDS: usize = 3;
/// What the longest form of reply takes, in tokens.
const REPLY_FORM: u32 = 60;

impl Scope {
    pub(crate) fn typed(&self) -> Typed {
        let selection = self.ask.selection.as_ref().and_then(|selection| {
            let from = match selection.attachment {
                None => None,
                // Words selected before their file was changed or detached are stale.
                Some(id) => {
                    let open = self.document(id.0)?;
                    let changed = Notice::FileChanged { file: open.name.clone() };
                    if self.notices.contains(&changed)
                        && open.quotes().find(&selection.text).is_empty()
                    {
                        return None;
                    }
                    (self.ask.mode != Mode::Isolated).then(|| open.source_of(selection))
                }
            };
            Some(Item::new(Payload::Selection { from }, &selection.text))
        });
        let selection = match &self.approach {
            Approach::Rework(reply) => Some(Item::new(Payload::Selection { from: None }, reply)),
            _ => selection,
        };
        Typed { question: self.ask.question.clone(), selection }
    }

    /// The one way from a step to a request, for the meter and for sending alike.
    pub(crate) fn assemble(
        &self,
        step: &Step,
        budget: Budget,
        vault: &mut Vault,
    ) -> Result<Assembly> {
        let view = self.view(step.clone());
        let (session, task) = (&self.session, self.ask.task);
        let closed = self.closed.iter().map(|file| file.hash.as_str());
        let hashes = self.documents.iter().map(Open::hash).chain(closed);
        let fingerprint = fingerprint(session.project.0, session.id.0, view.mode(), task, hashes);
        let reply_form = step.compact.as_ref().map(|compact| compact.reply_form.trim());
        let tokens = step.compact.as_ref().map_or(budget.tokens, |Compact { reply_form, room }| {
            let before = (*room).min(budget.tokens.saturating_sub(REPLY_FORM));
            budget.tokens.min(before + budget.tokenizer.count(reply_form))
        });
        let job = Job {
            instructions: step.instructions,
            task,
            states_task: step.purpose == Purpose::Answer
                && self.form == Form::Chat
                && self.approach.genre() != Genre::Draft
                && reply_form.is_none(),
            reply_form,
            shares: if reply_form.is_some() { COMPACT_SHARES } else { Shares::USUAL },
            fingerprint,
            budget: Budget { tokens, ..budget },
        };
        Ok(assemble(view, &job, vault)?)
    }

    /// Only the request for the answer sees the session and the project.
    fn view(&self, Step { purpose, typed, evidence, whole, compact, .. }: Step) -> View<'_> {
        if self.ask.mode == Mode::Isolated || purpose == Purpose::Summary {
            return View::Isolated(typed);
        }
        let is_for_answer = matches!(purpose, Purpose::Answer | Purpose::Check);
        // A whole read has been through every file by the time it asks for the answer.
        let is_selection =
            is_for_answer && !evidence.iter().any(|it| it.reason == Reason::WholeRead);
        let files = if is_selection && self.searches() { self.files() } else { Files::default() };
        // A small model writes from its clause alone. The user gets the dates as a notice.
        let is_compact = compact.is_some();
        let deadlines =
            if is_for_answer && !is_compact { self.deadlines.clone() } else { Vec::new() };
        let turn =
            TurnLayer { preferences: self.preferences.clone(), evidence, whole, files, deadlines };
        let conversation = self.conversation.as_ref().filter(|_| is_for_answer);
        match (
            conversation.map(|it| self.session_layer(it, is_compact)),
            self.project_notes.clone(),
        ) {
            (None, _) => View::TurnOnly(typed, turn),
            (Some(session), None) => View::SessionAware(typed, turn, session),
            (Some(session), Some(notes)) => {
                View::PersistentAware(typed, turn, session, ProjectLayer { notes })
            }
        }
    }

    fn session_layer<'a>(
        &'a self,
        conversation: &'a Conversation,
        is_compact: bool,
    ) -> SessionLayer<'a> {
        let pins = conversation.pins.iter().map(|pin| {
            let payload = Payload::Pin { id: pin.id.0, from: pin.origin.from.clone() };
            let reason = if is_stale(pin, &self.hashes, &self.documents) {
                Reason::SourceChanged
            } else {
                Reason::Pinned
            };
            Candidate { item: Item { at: Some(pin.at), ..Item::new(payload, &pin.text) }, reason }
        });
        let with_side = |open: &Open, mut card: CardForms| {
            card.full
                .text
                .extend(self.sides.get(&open.id).map(|side| format!(". The user is: {side}")));
            card
        };
        let cards = match is_compact {
            false => self.documents.iter().map(|open| with_side(open, open.card())).collect(),
            true => self
                .in_question()
                .take(MOST_COMPACT_CARDS)
                .filter_map(|open| Some(with_side(open, compact::card(open, &self.documents)?)))
                .collect(),
        };
        SessionLayer { pins: pins.collect(), cards, memory: &conversation.history.memory }
    }
}
