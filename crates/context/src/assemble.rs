//! The one function that turns a view into a request and its manifest.

use crate::manifest::SCHEMA;
use crate::select::{Chosen, Scales, Shares, choose};
use crate::{
    Budget, Entry, Item, Manifest, Payload, Reason, Request, Source, Task, Typed, Vault, View,
    gate, render,
};

/// How much of a left-out item the manifest shows, in characters.
const OPENING: usize = 120;

/// What a request is for.
#[derive(Debug, Clone)]
pub struct Job<'a> {
    pub instructions: &'a str,
    pub task: Task,
    /// False for a step whose instructions say all that there is to do.
    pub states_task: bool,
    /// How to reply, to follow the question.
    pub reply_form: Option<&'a str>,
    pub shares: Shares,
    pub fingerprint: String,
    pub budget: Budget,
}

#[derive(Debug, Clone)]
pub struct Assembly {
    pub request: Request,
    pub manifest: Manifest,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error(
        "The question and instructions need {needed} tokens, and the budget is {budget}. \
         Shorten the question or selection, or raise the budget."
    )]
    QuestionTooLong { needed: u32, budget: u32 },
    #[error(
        "With the pins this needs {needed} tokens, and the budget is {budget}. \
         Raise the budget, or unpin some of: “{}”.", pins.join("”, “")
    )]
    PinsDoNotFit { needed: u32, budget: u32, pins: Vec<String> },
}

pub fn assemble(view: View, job: &Job, vault: &mut Vault) -> Result<Assembly, Refusal> {
    let mode = view.mode();
    let Budget { tokens: budget, tokenizer } = job.budget;
    let mut scales = Scales { vault, tokenizer };
    let mut choice = choose(view, job, &mut scales)?;

    // Items were weighed one by one. The whole is counted here, and that count decides.
    let (request, sent, masked) = loop {
        let sent = choice.in_order(&mut scales);
        let items: Vec<_> = sent.iter().map(|chosen| &chosen.item).collect();
        let (request, masked) = gate::request(&items, scales.vault, tokenizer);
        match request.tokens().saturating_sub(budget) {
            0 => break (request, sent, masked),
            excess if choice.shed(excess) => {}
            _ => return Err(choice.refusal(request.tokens(), budget)),
        }
    };

    let mut entries: Vec<_> =
        sent.iter().zip(masked).map(|(c, item)| entry(c, item, true)).collect();
    settle(&mut entries, request.tokens());
    for left in &choice.left_out {
        let mut item = gate::mask(&left.item, vault);
        item.text = opening(&item.text);
        entries.push(entry(left, item, false));
    }

    // The record is masked in full, even where the request shows people to the built-in model.
    let messages = render::messages(entries.iter().filter(|it| it.included).map(|it| &it.item));
    let placeholders = vault.entries().iter().map(|entry| &entry.placeholder);
    let manifest = Manifest {
        schema: SCHEMA,
        mode,
        task: job.task,
        fingerprint: job.fingerprint.clone(),
        budget,
        tokens: request.tokens(),
        exact: tokenizer.is_exact(),
        entries,
        masked: placeholders
            .filter(|p| messages.iter().any(|m| m.content.contains(*p)))
            .cloned()
            .collect(),
        messages,
    };
    Ok(Assembly { request, manifest })
}

/// A request that sees nothing but `question`.
pub fn isolated(
    instructions: &str,
    question: &str,
    budget: Budget,
    vault: &mut Vault,
) -> Result<Request, Refusal> {
    let view = View::Isolated(Typed { question: question.to_owned(), selection: None });
    let job = Job {
        instructions,
        task: Task::Ask,
        states_task: false,
        reply_form: None,
        shares: Shares::USUAL,
        fingerprint: String::new(),
        budget,
    };
    Ok(assemble(view, &job, vault)?.request)
}

fn entry(chosen: &Chosen, item: Item, included: bool) -> Entry {
    let source = item.payload.source();
    let pinned = matches!(item.payload, Payload::Pin { .. });
    let Chosen { tokens, reason, more, .. } = *chosen;
    Entry { source, layer: source.layer(), pinned, tokens, included, reason, item, more }
}

/// Makes the entries add up to the request. Framing counts with the instructions, and tokens
/// that merged across neighbours come off the largest entries.
fn settle(entries: &mut [Entry], total: u32) {
    let sum: u32 = entries.iter().map(|entry| entry.tokens).sum();
    if let Some(first) = entries.iter_mut().find(|entry| entry.source == Source::Instructions) {
        first.tokens += total.saturating_sub(sum);
    }
    for _ in total..sum {
        let largest = entries
            .iter_mut()
            .max_by_key(|e| (e.reason != Reason::Required && e.tokens > 1, e.tokens));
        if let Some(largest) = largest {
            largest.tokens -= 1;
        }
    }
}

pub(crate) fn opening(text: &str) -> String {
    match text.char_indices().nth(OPENING) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
