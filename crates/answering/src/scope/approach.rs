//! How a message is answered, from what it means and from what the session holds.

use std::sync::Arc;

use proviso_context::{Intent, Mode, Task, remembered};
use proviso_library::Briefs;
use proviso_library::terms::today;
use proviso_store::record::Genre;
use proviso_view::error::Result;
use proviso_view::{Brief, BriefPart};

use super::Scope;
use crate::{Shared, letter};

/// Of more contracts than this, the briefs would be too long to read.
const MOST_BRIEFS: usize = 3;

pub(crate) enum Approach {
    /// From the passages that search finds, or from the changes.
    Answer,
    /// A large model reads every page.
    WholeRead,
    Brief(Vec<Brief>, BriefPart),
    Greeting,
    Pin,
    /// A model writes all of it.
    Draft,
    /// Code lays it out, and a small model writes its request.
    Letter,
    /// With the last reply.
    Rework(String),
}

impl Approach {
    pub fn genre(&self) -> Genre {
        match self {
            Approach::Answer | Approach::WholeRead | Approach::Pin => Genre::Answer,
            Approach::Brief(..) => Genre::Brief,
            Approach::Greeting => Genre::Greeting,
            Approach::Draft | Approach::Letter | Approach::Rework(_) => Genre::Draft,
        }
    }

    pub fn asks_no_model(&self) -> bool {
        matches!(self, Approach::Brief(..) | Approach::Greeting | Approach::Pin)
    }

    pub fn searches(&self) -> bool {
        !matches!(self, Approach::Greeting | Approach::Pin | Approach::Rework(_))
    }
}

impl Scope {
    /// As far as can be told before a search.
    pub(super) fn first_approach(&self) -> Approach {
        let (ask, has_model) = (&self.ask, self.target.destination.is_some());
        let is_about_files = ask.mode != Mode::Isolated && self.files().attached > 0;
        let last_reply = || self.history()?.last_reply.clone().filter(|_| ask.selection.is_none());
        match ask.intent {
            _ if ask.task != Task::Ask => Approach::Answer,
            Intent::Chat if is_about_files || !has_model => Approach::Greeting,
            Intent::Remember
                if !self.target.reads_much()
                    && self.to_pin().is_some_and(|it| ask.question.ends_with(it)) =>
            {
                Approach::Pin
            }
            Intent::Rework if has_model => last_reply().map_or(Approach::Answer, Approach::Rework),
            Intent::Draft
                if is_about_files
                    && !self.target.reads_much()
                    && letter::is_wanted(&ask.question) =>
            {
                Approach::Letter
            }
            Intent::Draft if has_model => Approach::Draft,
            _ => Approach::Answer,
        }
    }

    /// What the message asks to have pinned. Only typed words count: no document can make a pin.
    pub(crate) fn to_pin(&self) -> Option<&str> {
        let question = &self.ask.question;
        let is_wanted = self.ask.intent == Intent::Remember && self.history().is_some();
        is_wanted.then(|| remembered(question).unwrap_or(question))
    }

    /// What of a brief the message asks for.
    pub(super) fn part_of_brief(&self) -> Option<BriefPart> {
        match self.ask.intent {
            _ if self.ask.task != Task::Ask || self.ask.selection.is_some() => None,
            Intent::Overview => Some(BriefPart::Page),
            Intent::Risks => Some(BriefPart::Risks),
            Intent::Obligations => Some(BriefPart::Obligations),
            _ => None,
        }
    }

    /// Now that search has said which contracts are meant, and whether just one clause is.
    pub(super) fn settle_approach(&mut self, shared: &Arc<Shared>) -> Result<()> {
        let ranking = &self.ranking;
        let is_of_whole = ranking.asked_by_number.is_empty()
            && ranking.unknown_numbers.is_empty()
            && !ranking.scope.is_empty();
        if let Some(part) = self.part_of_brief().filter(|_| is_of_whole) {
            let is_few = self.closed_in_question() == 0 && ranking.scope.len() <= MOST_BRIEFS;
            if self.ask.thorough || (is_few && self.target.reads_much()) {
                self.approach = Approach::WholeRead;
            } else if is_few {
                let briefs =
                    self.in_question().map(|open| Briefs(&shared.library).of(open.id, today()));
                self.approach = Approach::Brief(briefs.collect::<Result<_>>()?, part);
            }
        }
        if self.approach.asks_no_model() {
            self.target = self.target.clone().without_model();
        }
        // The window says what will be done, which is to answer it as a question.
        let is_unmet = match self.ask.intent {
            Intent::Changes => self.changes.is_none(),
            Intent::Rework => self.history().is_none_or(|it| it.last_reply.is_none()),
            Intent::Each => self.files().attached < 2,
            _ => self.part_of_brief().is_some() && !self.ranking.asked_by_number.is_empty(),
        };
        if is_unmet {
            self.ask.intent = Intent::Question;
        }
        Ok(())
    }
}
