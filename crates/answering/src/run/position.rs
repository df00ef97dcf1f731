//! Runs the check of one position.

use proviso_context::Item;
use proviso_store::record::{Judgement, TurnState};
use tokio::task::block_in_place;

use super::{OnProgress, Run};
use crate::answer::Answer;
use crate::position::{self, Look};
use crate::step::Step;
use proviso_view::error::Result;

impl Run<'_> {
    /// Reads on until a conflict, which outweighs whatever the other parts say.
    pub(super) async fn check_position(
        &mut self,
        looks: impl Iterator<Item = Look>,
        on: OnProgress<'_>,
    ) -> Result<TurnState> {
        for look in looks {
            if self.judgement == Some(Judgement::Conflicts) {
                break;
            } else if self.judgement.is_some() && self.has_read(look.first()) {
                continue;
            }
            let (judgement, reply) = match &look {
                Look::Server(step) => {
                    let reply = self.send(step, on).await?.text;
                    let (judgement, rest) = position::from_reply(&reply);
                    (judgement, rest.to_owned())
                }
                Look::BuiltIn { says, contradicts } => {
                    let says = self.send(says, on).await?.chance_of("Yes");
                    let contradicts = self.send(contradicts, on).await?.chance_of("Yes");
                    (
                        position::from_chances(self.scope, look.first(), says, contradicts),
                        String::new(),
                    )
                }
            };
            let (scope, sent, step) = (self.scope, self.last_sent(), look.first());
            if self.would_stand(judgement) {
                let best = step
                    .compact
                    .as_ref()
                    .and(step.evidence.first())
                    .and_then(|it| it.item.excerpt());
                self.answer = block_in_place(|| Answer::read(scope, &reply, &sent, &sent, best));
                self.judgement = Some(judgement);
            }
            self.given.extend(sent);
        }
        Ok(TurnState::Complete)
    }

    fn would_stand(&self, judgement: Judgement) -> bool {
        let weight = |judgement| match judgement {
            Judgement::Silent => 0,
            Judgement::Unclear => 1,
            Judgement::Meets => 2,
            Judgement::Conflicts => 3,
        };
        self.judgement.is_none_or(|before| weight(judgement) > weight(before))
    }

    fn has_read(&self, step: &Step) -> bool {
        let mut passages = step.evidence.iter().map(|it| &it.item).filter_map(Item::excerpt);
        passages
            .all(|it| self.given.iter().any(|given| given.start <= it.start && it.end <= given.end))
    }
}
