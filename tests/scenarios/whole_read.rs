use proviso_engine::context::Task;
use proviso_engine::view::{Ask, Notice, Progress, TurnState, Verdict};
use proviso_tests::{Desk, ENGLISH, Reply};
use serde_json::json;

use crate::{everywhere, has, notices, remarks};

fn thorough(desk: &Desk, question: &str) -> Ask {
    Ask { thorough: true, ..desk.question(question) }
}

#[test]
fn absent_needs_every_clause_sent_and_a_no_from_every_part() {
    everywhere(|desk, l| {
        desk.attach("supply.txt", l.contract("Supply", &[], 200));
        desk.server.always(l.say("No.", "没有。"));
        let ask = thorough(desk, l.say("Is there exclusivity?", "有排他条款吗？"));
        let plan = desk.engine.asking().preview(&ask).unwrap().plan;
        let turn = desk.turn(ask);
        assert_eq!((turn.verdict, turn.coverage[0].read), (Some(Verdict::Absent), 1.0));
        let received = desk.server.received();
        let all: String = received.iter().map(|request| request.last()).collect();
        (0..200).for_each(|n| assert_eq!(all.matches(&l.routine_clause(n)).count(), 1));
        assert_eq!(plan.requests as usize, received.len() + 1);
        assert!(plan.tokens >= received.iter().map(|request| request.tokens()).sum());
    });
}

#[test]
fn found_needs_a_verified_quote_and_the_likeliest_part_goes_first() {
    everywhere(|desk, l| {
        let clause = l.say(
            "The Buyer shall purchase exclusively from the Supplier.",
            "需方承诺独家向供方采购全部货物。",
        );
        desk.attach("supply.txt", l.contract("Supply", &[clause], 300));
        desk.server.script(move |request| {
            match (request.is_part(), request.last().contains(clause)) {
                (true, true) => Reply::Text(format!("YES\n“{clause}”")),
                (true, false) => Reply::text("NO"),
                (false, _) => Reply::text("Yes."),
            }
        });
        let turn =
            desk.turn(thorough(desk, l.say("Must we purchase exclusively?", "是否独家采购？")));
        assert_eq!(turn.verdict, Some(Verdict::Found));
        has(&turn.citations[0].quote, clause.trim_end_matches(['.', '。']));
        let received = desk.server.received();
        has(received[0].last(), clause);
        has(received.last().unwrap().last(), clause);
    });
}

#[test]
fn one_bad_part_makes_the_read_incomplete_and_is_named() {
    let replies: [fn() -> Reply; 5] = [
        || Reply::Status(400, json!({ "error": { "message": "bad request" } })),
        || Reply::text("Bananas are yellow."),
        || Reply::text("No, but clause 7 might be relevant."),
        || Reply::text("YES “The Buyer shall purchase only from the Supplier.”"),
        || Reply::Cut("NO".into()),
    ];
    for bad in replies {
        let desk = Desk::new(1_000);
        desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 100));
        desk.server.script(move |request| {
            if request.last().contains("site 1,") { bad() } else { Reply::text("NO") }
        });
        let turn = desk.turn(thorough(&desk, "Is there exclusivity?"));
        assert_eq!(turn.verdict, Some(Verdict::Incomplete));
        assert_eq!(remarks(&turn).matches("Not read: supply.txt").count(), 1);
        assert!((0.5..1.0).contains(&turn.coverage[0].read));
    }
}

#[test]
fn a_missing_document_or_endpoint_never_gives_absent() {
    let desk = Desk::new(1_000);
    desk.attach("a.txt", ENGLISH.contract("A", &[], 3));
    desk.attach("b.txt", ENGLISH.contract("B", &[], 4));
    std::fs::remove_file(desk.path("b.txt")).unwrap();
    desk.server.always("NO");
    let turn = desk.turn(thorough(&desk, "Is there exclusivity?"));
    assert_eq!(turn.verdict, Some(Verdict::Incomplete));
    has(&remarks(&turn), "b.txt");

    let offline = Desk::without_endpoint(1_000);
    offline.attach("a.txt", ENGLISH.contract("A", &[], 3));
    assert_eq!(
        offline.turn(thorough(&offline, "Is there exclusivity?")).verdict,
        Some(Verdict::Incomplete)
    );
}

#[test]
fn a_read_can_be_cancelled_between_parts() {
    let desk = Desk::new(1_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 200));
    desk.server.always("NO");
    let ask = thorough(&desk, "Is there exclusivity?");
    let on = |progress| {
        if matches!(progress, Progress::Parts { done: 2, .. }) {
            desk.engine.asking().stop(ask.session, &ask.turn);
        }
    };
    let turn = desk.try_ask(ask.clone(), on).unwrap();
    assert_eq!((turn.state, turn.verdict), (TurnState::Stopped, Some(Verdict::Incomplete)));
    assert_eq!(desk.server.received().len(), 2);
}

#[test]
fn summarising_a_long_document_reads_all_of_it_and_merges_the_notes() {
    let desk = Desk::new(1_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 400));
    desk.server.script(|request| match (request.last().contains("<document"), request.is_part()) {
        (true, _) => {
            Reply::Text("- Records must be kept and brought up to date each quarter.\n".repeat(8))
        }
        (false, true) => Reply::text("- Merged note."),
        (false, false) => Reply::text("A supply agreement about records."),
    });
    let turn = desk.turn(Ask { task: Some(Task::Summarize), ..desk.question("Summarise it.") });
    assert_eq!(
        (turn.answer.as_str(), turn.coverage[0].read),
        ("A supply agreement about records.", 1.0)
    );
    has(desk.server.received().last().unwrap().last(), "Merged note.");
}

#[test]
fn an_unread_page_is_named_in_every_answer_and_never_gives_absent() {
    let desk = Desk::new(1_000);
    desk.attach("lease.pdf", include_bytes!("fixtures/lost-page.pdf"));
    desk.server.always("NO");
    assert_eq!(desk.turn(desk.question("Is there a deposit?")).coverage[0].unread_pages, [2]);
    let turn = desk.turn(thorough(&desk, "Is there exclusivity?"));
    assert_eq!(turn.verdict, Some(Verdict::Incomplete));
    has(&remarks(&turn), "lease.pdf, p. 2");
}

#[test]
fn the_conversation_so_far_keeps_no_document_from_a_whole_read() {
    let desk = Desk::new(1_000);
    desk.attach("lease.txt", "OFFICE LEASE\n\n1. Rent. The Tenant pays each month.");
    desk.attach("supply.txt", "SUPPLY TERMS\n\n1. Dealings. Widgets go to nobody but the Buyer.");
    desk.ask("What is the rent in the lease?");
    desk.server.always("NO");
    has(&desk.send(thorough(&desk, "And is there a monthly fee?")).text(), "Widgets");
    let named = desk.turn(thorough(&desk, "Does the lease have a break clause?"));
    assert_eq!(named.verdict, Some(Verdict::Absent));
    assert!(notices(&named).contains(&Notice::Absent { only: vec!["lease.txt".into()] }));
}
