//! Fills a share of the budget from a ranked list, and puts passages back in reading order.

use super::{Chosen, Scales, Spent};
use crate::tokens::least;
use crate::{Candidate, Excerpt, Files, Item, Payload, Reason, render};

/// After this many items have not fitted, the rest are not weighed.
const MISSES: usize = 10;

pub(super) fn choose(
    whole: Vec<Item>,
    ranked: Vec<Candidate>,
    room: u32,
    scales: &mut Scales,
) -> Spent {
    if !whole.is_empty() && whole.iter().map(|item| least(&item.text)).sum::<u32>() <= room {
        let whole = whole.into_iter().map(|item| Candidate { item, reason: Reason::WholeDocument });
        let spent = fill(whole.collect(), room, scales);
        if spent.left_out.is_empty() {
            return spent;
        }
    }
    fill(ranked, room, scales)
}

/// Takes each candidate in turn, whole, if it still fits.
pub(super) fn fill(ranked: Vec<Candidate>, room: u32, scales: &mut Scales) -> Spent {
    let mut spent = Spent::default();
    let mut frames = Vec::new();
    let mut ranked = ranked.into_iter();
    while let Some(Candidate { item, reason }) = ranked.next() {
        let taken = spent.taken.iter().rev().filter_map(|chosen| chosen.item.excerpt());
        let before = item.excerpt().and_then(|this| taken.into_iter().find(|b| this.follows(b)));
        let chosen = scales.weigh_after(item, reason, before);
        let frame = render::frame(&chosen.item.payload);
        let opens = !frames.contains(&frame);
        let cost = chosen.tokens + if opens { scales.frame(&chosen.item) } else { 0 };
        if spent.tokens + cost <= room {
            spent.tokens += cost;
            spent.taken.push(chosen);
            frames.extend(opens.then_some(frame));
        } else if spent.left_out.len() + 1 < MISSES {
            spent.left_out.push(chosen.because(Reason::NoRoom));
        } else {
            spent
                .left_out
                .push(Chosen { more: ranked.len() as u32, ..chosen.because(Reason::NoRoom) });
            break;
        }
    }
    spent
}

/// Touching pieces of one clause become one item, so no private value is split between two.
pub(super) fn in_reading_order(mut evidence: Vec<Chosen>) -> Vec<Chosen> {
    evidence.sort_by_key(|chosen| match &chosen.item.payload {
        Payload::DocumentPassage { excerpt } => (0, excerpt.attachment, excerpt.start),
        Payload::DocumentChange { number } | Payload::PartNote { number } => (1, 0, *number),
        _ => (2, 0, 0),
    });
    evidence.dedup_by(|next, kept| {
        let (Some(after), Payload::DocumentPassage { excerpt }) =
            (next.item.excerpt(), &mut kept.item.payload)
        else {
            return false;
        };
        let joins = after.follows(excerpt)
            && after.clause == excerpt.clause
            && !kept.item.text.ends_with('\n');
        if joins {
            excerpt.end = after.end;
            kept.item.text.push_str(&next.item.text);
            kept.tokens += next.tokens;
        }
        joins
    });
    let mut before: Option<&Excerpt> = None;
    for chosen in &mut evidence {
        if let Payload::DocumentPassage { excerpt } = &mut chosen.item.payload {
            let last = before.and_then(|before| before.label).unwrap_or(0);
            let is_new = !before.is_some_and(|before| excerpt.shares_label(before));
            excerpt.label = excerpt.label.map(|_| last + u32::from(is_new));
            before = Some(excerpt);
        }
    }
    evidence
}

/// Says how much of the files a request holds. `evidence` is in reading order.
pub(super) fn files_read(evidence: &[Chosen], files: Files, is_whole: bool) -> Option<Item> {
    let passages: Vec<_> = evidence.iter().filter_map(|chosen| chosen.item.excerpt()).collect();
    let read = passages.chunk_by(|a, b| a.attachment == b.attachment).count() as u32;
    let text = format!("Read: {read} of {} attached files.", files.attached);
    match read < files.in_question {
        true => Some(Item::new(Payload::FilesRead, text)),
        false => is_whole.then(|| Item::new(Payload::FilesRead, "That is the whole text.")),
    }
}
