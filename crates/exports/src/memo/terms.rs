//! Each contract's next deadline, and a table of its key terms.

use super::{Writer, cell};
use crate::explanation;
use proviso_redline::compose::Style;
use proviso_view::catalogue::listed;
use proviso_view::catalogue::memo::Phrase;
use proviso_view::catalogue::terms::{self as words, Heading};
use proviso_view::{
    Attachment, AttachmentState, Certainty, ContractTerms, MemoEntry, MemoItem, Register, Session,
};

pub(super) fn entries(session: &Session) -> Vec<MemoEntry> {
    let entry = |file: &Attachment| MemoEntry {
        item: MemoItem::Terms(file.id),
        label: file.name.clone(),
        detail: file.facts.as_ref().and_then(|it| it.card.title.clone()).unwrap_or_default(),
    };
    session.attachments.iter().filter(|it| it.state == AttachmentState::Ready).map(entry).collect()
}

pub(super) fn write(register: &Register, session: &Session, memo: &mut Writer) {
    for it in &register.contracts {
        if memo.has(&MemoItem::Terms(it.attachment)) {
            contract(it, memo);
        }
    }
    for unread in &register.unread {
        let mut files = session.attachments.iter();
        if files.any(|file| file.path == unread.path && memo.has(&MemoItem::Terms(file.id))) {
            memo.word.text(Style::Remark, &memo.say(&unread.failure.words));
        }
    }
}

fn contract(contract: &ContractTerms, memo: &mut Writer) {
    memo.file(&contract.file);
    if !contract.parties.is_empty() {
        memo.lead(&Heading::Parties.words(), &contract.parties_in_words());
    }
    if let Some((next, Ok(day))) = contract.deadlines.first().map(|it| (it, it.date.parse())) {
        let deadline = listed([words::date(day), next.label.clone()]);
        memo.lead(&Heading::NextDeadline.words(), &memo.say(&deadline));
    }
    for remark in contract.remarks() {
        memo.word.text(Style::Body, &memo.say(&remark));
    }

    let (known, missing): (Vec<_>, Vec<_>) = contract
        .terms
        .iter()
        .partition(|term| term.certainty != Certainty::NotFound || term.corrected);
    let missing: Vec<_> = missing.into_iter().filter(|term| term.is_usual).collect();
    let mut above = None;
    let rows = known.into_iter().map(|term| {
        let value = match &term.certainty {
            Certainty::Stated(stated) => stated.shown.clone(),
            Certainty::Shown(_) => Heading::Shown.words(),
            Certainty::NotFound => Phrase::NoSuchTerm.words(),
        };
        let source = term.source();
        let place = source.map(|it| {
            let caveat = proviso_view::catalogue::standing(&it.place, false);
            memo.source(Some(&it.place), caveat.as_ref(), Some(contract.attachment))
        });
        // One sentence often holds several terms in a row, and is printed once.
        let quote = source.map(|it| &it.quote);
        let quote = quote.filter(|_| std::mem::replace(&mut above, quote) != quote);
        let quote = quote.map(|quote| format!("“{quote}”")).unwrap_or_default();
        let basis = place.into_iter().chain(explanation(term, contract, memo.language));
        [cell(&memo.say(&term.label), []), cell(&memo.say(&value), []), cell(&quote, basis)]
    });
    let rows: Vec<_> = rows.collect();
    if !rows.is_empty() {
        let columns = [(Heading::Term, 4), (Heading::Value, 4), (Heading::Sources, 12)];
        memo.table(columns.map(|(heading, share)| (heading.words(), share)), rows);
    }
    if !missing.is_empty() {
        let labels = memo.say(&listed(missing.iter().map(|term| term.label.clone())));
        memo.word.text(Style::Remark, &memo.say(&Phrase::NotFound(&labels).words()));
    }
}
