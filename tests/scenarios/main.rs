//! Scenarios that assert on what a loopback endpoint received, and on what is on disk.
#![expect(clippy::unwrap_used, reason = "helpers fail their test, as the tests themselves do")]

mod annotations;
mod answers;
mod budget;
mod check;
mod checkout;
mod citations;
mod clearing;
mod damage;
mod documents;
mod each;
mod endpoints;
mod export;
mod faults;
mod folders;
mod identity;
mod intents;
mod lanes;
mod large_sets;
mod marks;
mod masking;
mod memo;
mod memory;
mod naming;
mod omitted;
mod outputs;
mod paths;
mod plans;
mod privacy;
mod redlines;
mod released;
mod released_schema_8;
mod review;
mod scope;
mod storage;
mod terms;
mod tracked;
mod whole_read;

use proviso_engine::view::{Notice, Turn};
use proviso_tests::{CHINESE, Desk, ENGLISH, Language};

/// Runs a scenario in both languages, at a tight budget and at the default one, and checks that
/// no request of any kind went over.
fn everywhere(scenario: impl Fn(&mut Desk, &Language)) {
    for language in [ENGLISH, CHINESE] {
        for budget in [1_000, 6_000] {
            println!("{} at {budget} tokens", language.say("English", "Chinese"));
            let mut desk = Desk::new(budget);
            scenario(&mut desk, &language);
            assert!(desk.server.received().iter().all(|request| request.tokens() <= budget));
        }
    }
}

fn chat(desk: &Desk, language: &Language, turns: std::ops::Range<usize>) {
    turns.for_each(|n| drop(desk.turn(desk.question(&language.small_talk(n)))));
}

fn notices(turn: &Turn) -> Vec<Notice> {
    turn.notices.iter().map(|remark| remark.notice.clone()).collect()
}

/// The turn's notices, as the user reads them in English.
fn remarks(turn: &Turn) -> String {
    turn.notices.iter().map(|remark| remark.words.en.as_str()).collect::<Vec<_>>().join("\n")
}

#[track_caller]
fn has(text: &str, wanted: &str) {
    assert!(text.contains(wanted), "“{wanted}” is not in:\n{text}");
}

#[track_caller]
fn lacks(text: &str, unwanted: &str) {
    assert!(!text.contains(unwanted), "“{unwanted}” is in:\n{text}");
}
