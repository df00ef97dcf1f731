//! Measures memory against a useless model: how many key facts the summary keeps, and how many
//! tokens a long conversation sends.
//!
//! `cargo run --release -p proviso-tests --example memory -- CONTRACT...`

use std::error::Error;
use std::path::Path;

use proviso_engine::context::Tokenizer;
use proviso_tests::Desk;
use serde::Deserialize;

const TURNS: usize = 30;

#[derive(Deserialize)]
struct Script {
    english: Talk,
    chinese: Talk,
}

#[derive(Deserialize)]
struct Talk {
    /// Three facts each: a message, and the words of it that must survive.
    conversations: Vec<[(String, String); 3]>,
    /// Questions and passing remarks.
    filler: Vec<String>,
    answer: String,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Script { english, chinese } = serde_json::from_str(include_str!("conversations.json"))?;
    for budget in [1_000, 6_000] {
        let (mut facts, mut summarised, mut sent) = (0, 0, 0);
        for talk in [&english, &chinese] {
            for (n, conversation) in talk.conversations.iter().enumerate() {
                let (summary, request) = converse(talk, conversation, n, budget)?;
                facts += conversation.len();
                summarised += conversation.iter().filter(|(_, key)| summary.contains(key)).count();
                sent += conversation.iter().filter(|(_, key)| request.contains(key)).count();
            }
        }
        println!(
            "budget {budget}: of {facts} facts, {summarised} in the summary, {sent} in an unrelated request"
        );
    }

    for path in std::env::args().skip(1) {
        for budget in [1_500, 6_000] {
            let (size, sent, naive) = tokens(&english, Path::new(&path), budget)?;
            let share = sent as f64 / naive as f64;
            println!("{size:>7} tokens, budget {budget}: sent {sent} of {naive} ({share:.2})");
        }
    }
    Ok(())
}

/// The summary after the last turn, and the request for a question about none of the facts.
fn converse(
    talk: &Talk,
    facts: &[(String, String)],
    n: usize,
    budget: u32,
) -> Result<(String, String), Box<dyn Error>> {
    let desk = Desk::new(budget);
    desk.engine.library().attach_sample(desk.session, proviso_engine::view::Sample::English)?;
    desk.server.always(&talk.answer);
    let mut messages: Vec<_> =
        talk.filler.iter().cycle().skip(3 * n).take(TURNS - facts.len()).collect();
    for (i, (message, _)) in facts.iter().enumerate() {
        messages.insert(n + 8 * i, message);
    }
    messages.iter().for_each(|message| drop(desk.ask(message)));
    let summary = desk
        .engine
        .sessions()
        .inspect(desk.session)?
        .summary
        .lines
        .into_iter()
        .map(|line| line.text)
        .collect();
    Ok((summary, desk.ask("?").text()))
}

/// The contract's size; what was sent, summaries included; and what sending it all would take.
fn tokens(talk: &Talk, contract: &Path, budget: u32) -> Result<(u64, u64, u64), Box<dyn Error>> {
    let mut desk = Desk::new(budget);
    desk.engine = proviso_engine::Engine::open(proviso_engine::Config {
        models: proviso_engine::search::Models::in_default_cache(),
        ..desk.config()
    })?;
    let attached = desk.engine.library().attach(desk.session, &[contract.to_owned()])?.attached;
    desk.engine.library().finish_indexing(desk.session)?;
    let count = |text: &str| u64::from(Tokenizer::O200k.count(text));
    let size =
        count(&desk.engine.library().document_text(*attached.first().ok_or("unreadable")?)?.text);
    desk.server.always(&talk.answer);
    let (mut history, mut naive) = (0, 0);
    for question in talk.filler.iter().cycle().take(TURNS) {
        desk.ask(question);
        naive += size + history + count(question);
        history += count(question) + count(&talk.answer);
    }
    Ok((
        size,
        desk.server.received().iter().map(|request| u64::from(request.tokens())).sum(),
        naive,
    ))
}
