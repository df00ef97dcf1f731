//! What can be checked without a store or an endpoint: decay, and the gate's round trip.
#![expect(clippy::unwrap_used, reason = "helpers fail their test, as the tests themselves do")]

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proviso_context::{
    Budget, Exchange, Job, Memory, Restorer, SessionLayer, Source, Task, Tokenizer, TurnLayer,
    Typed, Vault, View, assemble, isolated, prompts, remembered,
};

const DAY: u32 = 24 * 3600;
const BUDGET: Budget = Budget { tokens: 6_000, tokenizer: Tokenizer::O200k };

#[test]
fn importance_halves_each_day_back_from_the_latest_turn() {
    let exchange = |day: u32| Exchange {
        id: day.to_string(),
        at: 1_000 + day * DAY,
        question: "Why?".into(),
        answer: "So.".into(),
        open: false,
    };
    let memory = Memory::new((0..3).map(exchange).collect(), 5, None, |_| Vec::new());
    let session = SessionLayer { pins: Vec::new(), cards: Vec::new(), memory: &memory };
    let view = View::SessionAware(
        Typed { question: "And?".into(), selection: None },
        TurnLayer::default(),
        session,
    );
    let job = Job {
        states_task: true,
        reply_form: None,
        shares: proviso_context::Shares::USUAL,
        instructions: prompts::ANSWER,
        task: Task::Ask,
        fingerprint: String::new(),
        budget: BUDGET,
    };
    let entries = assemble(view, &job, &mut Vault::default()).unwrap().manifest.entries;
    let asked = entries.iter().filter(|entry| entry.source == Source::UserMessage);
    assert_eq!(asked.map(|entry| entry.item.importance).collect::<Vec<_>>(), [0.25, 0.5, 1.0]);
}

#[test]
fn only_a_request_to_remember_makes_a_pin() {
    for (typed, pinned) in [
        ("Remember that we sell. What is the cap?", Some("we sell.")),
        ("please remember: no arbitration", Some("no arbitration")),
        ("请记住，我们是卖方。上限是多少？", Some("我们是卖方。")),
        ("Remember that clause on fees?", None),
        ("Do you remember that we sell?", None),
        ("记住了吗", None),
        ("记住了，谢谢", None),
        ("Remember, what is the cap", None),
        ("Remember that we sell; what is the cap?", Some("we sell")),
        ("记住我们代表甲方，违约金是多少？", Some("我们代表甲方")),
        ("The clause says: remember that fees apply.", None),
    ] {
        assert_eq!(remembered(typed), pinned, "{typed}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn masked_text_is_restored_however_the_stream_is_cut(
        words in prop::collection::vec(prop::sample::select(vec![
            "call", "13912345678", "电话13800001111", "jo@example.com", "[PHONE_1]", "NAME_1", "[", "]", "Heron Ltd", "苍鹭公司", "\\",
        ]), 1..12),
        chunk in 1..7usize,
    ) {
        let text = words.join(", ");
        let mut vault = Vault::new(Vec::new(), &["heron ltd".into(), "苍鹭公司".into()]);
        let request = isolated("Echo.", &text, BUDGET, &mut vault).unwrap();
        let sent = &request.messages()[1].content;
        prop_assert!(["1391", "1380", "jo@", "Heron", "苍鹭"].iter().all(|value| !sent.contains(value)));

        let (mut restorer, letters) = (Restorer::new(&vault), sent.chars().collect::<Vec<_>>());
        let streamed: String = letters.chunks(chunk).map(|piece| restorer.push(&String::from_iter(piece))).collect();
        prop_assert_eq!(streamed + &restorer.flush(), text);
    }
}

#[test]
fn a_short_pin_is_masked_again_except_where_it_is_a_sum_or_a_year() {
    let text = "PIN: 2025. Enter 2025 twice. Pay USD 2025 or 2025元 by 3 March 2025 (2025-03-03).";
    let request = isolated("", text, BUDGET, &mut Vault::default()).unwrap();
    let sent = &request.messages().last().unwrap().content;
    assert_eq!(*sent, text.replacen("2025", "[SECRET_1]", 2));
}

/// The messages that a request carries as corrections, after the user has said each of `said`.
fn corrections(said: &[String], question: &str) -> Vec<String> {
    let exchange = |(id, question): (usize, &String)| Exchange {
        id: id.to_string(),
        at: 1_000,
        question: question.clone(),
        answer: "Noted.".into(),
        open: false,
    };
    let words = |text: &str| {
        text.split([' ', '.', '?']).filter(|w| !w.is_empty()).map(str::to_lowercase).collect()
    };
    let memory = Memory::new(said.iter().enumerate().map(exchange).collect(), 2, None, words);
    let session = SessionLayer { pins: Vec::new(), cards: Vec::new(), memory: &memory };
    let typed = Typed { question: question.into(), selection: None };
    let job = Job {
        instructions: "",
        task: Task::Ask,
        states_task: false,
        reply_form: None,
        shares: proviso_context::Shares::USUAL,
        fingerprint: String::new(),
        budget: BUDGET,
    };
    let view = View::SessionAware(typed, TurnLayer::default(), session);
    let entries = assemble(view, &job, &mut Vault::default()).unwrap().manifest.entries;
    let sent = entries.into_iter().filter(|entry| {
        entry.source == Source::UserMessage && entry.reason == proviso_context::Reason::Correction
    });
    sent.map(|entry| entry.item.text).collect()
}

#[test]
fn asking_for_another_form_of_the_answer_retracts_nothing() {
    for (second, retracts) in [
        ("Make it shorter.", false),
        ("Actually, make it a bit more formal", false),
        ("Put it in a table instead", false),
        ("改成表格", false),
        ("Make it green.", true),
        ("Scratch that, and make it shorter.", true),
    ] {
        let said = ["Our cover colour is blue.", second, "Why?", "Why?"].map(String::from);
        assert_eq!(corrections(&said, "Which colour?").len(), usize::from(retracts), "{second}");
    }
}

#[test]
fn messages_that_differ_only_in_a_number_do_not_correct_each_other() {
    for wording in ["Batch N arrived.", "Our batch N is now done.", "Actually batch N is late."] {
        let batches = (1..40).map(|n| wording.replace('N', &n.to_string()));
        let said: Vec<_> = ["Our limit is 73,500.".to_owned()].into_iter().chain(batches).collect();
        assert_eq!(corrections(&said, "What is our limit?"), [""; 0], "{wording}");
    }
}
