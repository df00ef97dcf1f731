//! The user's own word on a finding: its verdict, its clause, or its fallback wording.

use std::ops::Range;

use proviso_library::{Freshness, Library, Open};
use proviso_store::record::{Citation, Suggestion, SuggestionState, Words};
use proviso_store::{Cell, Error as StoreError, Thing};
use proviso_table::{Checking, Reviews};
use proviso_terms::position::Rule;
use proviso_view::FindingEdit;
use proviso_view::catalogue::checks;
use proviso_view::error::{Result, Setting};

use super::Checks;

impl Checks<'_> {
    /// How code reads a position. `None` if it is left to search and a model.
    pub fn read_as(position: &str) -> Option<Words> {
        Rule::read(position).map(|rule| checks::read_as(&rule))
    }

    pub fn edit(self, cell: Cell, edit: &FindingEdit) -> Result<()> {
        let reviews = Reviews(self.0);
        match edit {
            FindingEdit::Verdict(verdict) => reviews.decide(cell, |it| it.verdict = Some(*verdict)),
            FindingEdit::Clause(words) => {
                let open =
                    Library(&self.0.library).open(cell.attachment, Freshness::Stamp, None)?;
                let place = place_of(&open, words).ok_or(Setting::NoSuchWords)?;
                let quote = open.document().text[place.clone()].replace('\n', " ");
                let found = Some(open.found(&quote, &place));
                let clause = Citation { quote, found, ..Citation::default() };
                // What was decided of the earlier clause does not hold for this one.
                reviews.decide(cell, |decision| {
                    (decision.clause, decision.verdict) = (Some(clause), None);
                    let own = decision.suggestion.take().filter(|it| it.own);
                    decision.suggestion =
                        own.map(|it| Suggestion { state: SuggestionState::Open, ..it });
                })
            }
            FindingEdit::Fallback => {
                let stance = self.0.store.read(|db| db.stance(cell.column))?;
                let stance = stance.ok_or(StoreError::Gone(Thing::Finding))?;
                let checking = Checking::new(self.0, cell.attachment, "", &stance, None)?;
                let wording = Some(checking.fallback().ok_or(Setting::NoFallback)?);
                let state = SuggestionState::Open;
                self.settle(cell, Suggestion { wording, comment: None, state, own: false })
            }
            FindingEdit::Undo => reviews.decide(cell, |it| (it.verdict, it.clause) = (None, None)),
        }
    }
}

/// The clause of this number, or else the one place that has these words.
fn place_of(open: &Open, words: &str) -> Option<Range<usize>> {
    let mut clauses = open.document().clauses.iter();
    let numbered = clauses.find(|clause| clause.number.as_deref() == Some(words.trim()));
    numbered.map(|clause| clause.body..clause.span.end).or_else(|| {
        let [place] = &open.quotes().find(words)[..] else { return None };
        Some(place.clone())
    })
}
