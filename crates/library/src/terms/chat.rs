//! What a question about a deadline is given, so that no model has to count days.

use std::collections::HashSet;
use std::sync::Arc;

use proviso_context::{Item, Payload};
use proviso_store::record::{Notice, Words};
use proviso_store::{AttachmentId, ProjectId};
use proviso_terms::{Kind, Question};
use proviso_text::regex;

use super::worked::{self, Worked};
use super::{row, today};
use crate::Contract;
use crate::Shared;
use proviso_view::catalogue::{Language, terms as words};
use proviso_view::error::Result;

/// Of more contracts than this, those with the nearest deadlines are given.
const MOST_CONTRACTS: usize = 8;

#[derive(Default)]
pub struct Deadlines {
    /// Today's date, then a line for each contract.
    pub items: Vec<Item>,
    /// The same dates for the user, whatever a model makes of them.
    pub notices: Vec<Notice>,
}

impl Deadlines {
    /// `is_meant` says which of the `documents` the question is about.
    pub fn for_question(
        shared: &Arc<Shared>,
        project: ProjectId,
        question: &str,
        documents: impl FnOnce() -> Result<Vec<Contract>>,
        is_meant: impl Fn(AttachmentId) -> bool,
    ) -> Result<Deadlines> {
        if !asks_about_deadline(question) {
            return Ok(Deadlines::default());
        }
        let (today, language) = (today(), Language::of(question));
        let documents = documents()?;
        let all = worked::all(shared, project, &documents, today)?;
        let meant = all.iter().filter(|worked| is_meant(worked.contract.id));
        let contracts: HashSet<_> =
            meant.map(|worked| worked.amends.unwrap_or(&worked.contract).id).collect();
        let mut dated: Vec<_> = (all.iter())
            .filter(|worked| contracts.contains(&worked.contract.id))
            .filter_map(|worked| Some((worked, summary(worked)?)))
            .collect();
        dated.sort_by_key(|(worked, _)| {
            let next = worked.terms.deadlines().first().map(|deadline| deadline.date());
            (next.is_none(), next)
        });

        let item = |attachments, words: &Words| {
            Item::new(Payload::Deadline { attachments }, language.pick(words))
        };
        let mut deadlines =
            Deadlines { items: vec![item(Vec::new(), &words::today(today))], notices: Vec::new() };
        for (worked, summary) in dated.iter().take(MOST_CONTRACTS) {
            let family = worked.family().map(|member| member.id.0);
            deadlines
                .items
                .push(item(family.collect(), &words::worked_out(&worked.contract.label, summary)));
            // A notice is stored with its turn, and nothing of a locked file may be.
            if worked.is_locked() {
                continue;
            }
            // With one contract there is room to show how its dates were reached.
            let last = [Kind::LastDayForNotice, Kind::Ends]
                .into_iter()
                .find_map(|kind| worked.terms.get(kind));
            let working = last.filter(|_| dated.len() == 1).map(|term| row::working(worked, term));
            let summary = words::joined(std::iter::once(summary).chain(working.iter().flatten()));
            deadlines
                .notices
                .push(Notice::Deadline { file: worked.contract.name.clone(), summary });
        }
        if dated.len() > MOST_CONTRACTS {
            let (shown, all) = (MOST_CONTRACTS as u32, dated.len() as u32);
            deadlines.items.insert(1, item(Vec::new(), &words::only_the_nearest(dated.len())));
            deadlines.notices.push(Notice::DeadlinesCut { shown, all });
        }
        Ok(deadlines)
    }
}

fn summary(worked: &Worked) -> Option<Words> {
    let terms = &worked.terms;
    if let Some(Question::Start { period, .. }) = terms.question {
        return Some(words::start_question(period));
    }
    let standing = words::standing(terms)?;
    let notice = terms.get(Kind::LastDayForNotice).and_then(|term| term.value.date());
    Some(words::joined([Some(standing), notice.map(words::last_day)].iter().flatten()))
}

/// About the life of the contract, and not the time to deliver or to pay.
fn asks_about_deadline(question: &str) -> bool {
    regex!(concat!(
        r"(?i-u:\b(?:expir[a-z]+|renew[a-z]*|rolls? over|runs? out|end date|still (?:in force|valid|running|active|in effect)|",
        r"(?:notice|next|upcoming|cancellation) deadlines?|deadlines?\b[ -~]*\b(?:notice|cancel[a-z]*|terminat[a-z]+)|",
        r"(?:when|what date|last day|how long|too late)\b[ -~]*\b(?:give notice|giving notice|for notice|cancel|(?:agreement|contract|lease|term|it) (?:ends?|lasts?|runs?|finish)))\b)|",
        "到期|期满|届满|续约|续期|续签|续租|还有效|仍然有效|(?:何时|什么时候|哪天|最迟|最晚).*(?:通知|终止|结束|解约)|(?:合同|协议|租赁|有效)期",
    ))
    .is_match(question)
}
