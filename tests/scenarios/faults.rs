use proviso_engine::Error;
use proviso_engine::view::{Code, Notice, Progress, TurnState};
use proviso_tests::{Desk, ENGLISH, Reply};
use serde_json::json;

use crate::{everywhere, has, lacks};

#[test]
fn a_retried_or_double_sent_turn_is_stored_once() {
    everywhere(|desk, l| {
        let ask = desk.question(l.say("Remember that we sell.", "记住我们是卖方。"));
        desk.server.script(|_| Reply::Cut("half-answer".into()));
        let failed = desk.turn(ask.clone());
        assert!(matches!(failed.state, TurnState::Failed { .. }));
        assert_eq!(failed.answer, "half-answer");

        desk.server.take();
        desk.server.script(|_| Reply::Held("Whole.".into()));
        std::thread::scope(|scope| {
            scope.spawn(|| desk.turn(ask.clone()));
            desk.server.wait_for(|_| true);
            assert!(matches!(desk.try_ask(ask.clone(), |_| {}), Err(Error::AlreadyAsking)));
            desk.server.release();
        });
        assert_eq!(desk.turn(ask).answer, "Whole.");
        assert_eq!((desk.turns().len(), desk.server.received().len()), (1, 1));
        assert_eq!(desk.engine.pins().list(desk.session).unwrap().len(), 1);
    });
}

#[test]
fn a_stopped_answer_is_shown_and_kept_out_of_history() {
    let desk = Desk::new(1_000);
    desk.server.script(|_| Reply::Held("The first half is here ".into()));
    let ask = desk.question("Tell me everything.");
    let on = |progress| {
        if matches!(progress, Progress::Text { text } if text.contains("here")) {
            desk.engine.asking().stop(ask.session, &ask.turn);
        }
    };
    let turn = desk.try_ask(ask.clone(), on).unwrap();
    assert_eq!((turn.state, turn.answer.as_str()), (TurnState::Stopped, "The first half is here"));
    desk.server.always("Noted.");
    lacks(&desk.ask("Next?").text(), "first half");
}

#[test]
fn an_unreachable_endpoint_names_the_cause_and_keeps_the_question() {
    let mut desk = Desk::new(1_000);
    let closed = std::net::TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    desk.overrides.endpoint = Some(format!("http://{closed}/v1"));
    desk.restart();
    let TurnState::Failed { failure } = desk.turn(desk.question("Is it capped?")).state else {
        panic!()
    };
    has(&failure.words.en, &closed.to_string());
    desk.restart();
    assert_eq!(desk.turns()[0].question, "Is it capped?");
}

#[test]
fn overflow_and_silent_cuts_lead_to_a_smaller_request_and_a_notice() {
    let overflow = |_| {
        Reply::Status(
            400,
            json!({ "error": { "code": "context_length_exceeded", "message": "This model's maximum context length is 1024 tokens." } }),
        )
    };
    let cut = |_| Reply::Counted("From a cut prompt.".into(), 1_024);
    for too_long in [overflow, cut] as [fn(()) -> Reply; 2] {
        let desk = Desk::new(6_000);
        desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 120));
        desk.server.script(move |request| {
            if request.tokens() > 1_024 { too_long(()) } else { Reply::text("From all of it.") }
        });
        let turn = desk.turn(desk.question("Who keeps the written records?"));
        assert_eq!((&turn.state, turn.answer.as_str()), (&TurnState::Complete, "From all of it."));
        assert!(
            crate::notices(&turn).iter().any(
                |notice| matches!(notice, Notice::BudgetLowered { budget } if *budget <= 1_024)
            )
        );
        assert_eq!(
            desk.engine.sessions().snapshots(desk.session, &turn.id).unwrap().len(),
            desk.server.received().len()
        );
    }
}

#[test]
fn an_endpoint_that_always_cuts_the_prompt_gives_no_answer() {
    let desk = Desk::new(6_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 120));
    desk.server.script(|request| Reply::Counted("From a cut prompt.".into(), request.tokens() / 5));
    let turn = desk.turn(desk.question("Who keeps the written records?"));
    assert!(matches!(turn.state, TurnState::Failed { .. }), "{turn:?}");
    assert_eq!(turn.answer, "");
}

#[test]
fn the_output_limit_is_marked_and_reasoning_is_never_kept() {
    let desk = Desk::new(1_000);
    desk.server.script(|_| Reply::AtLimit("<think>private musing</think>It is".into()));
    let turn = desk.turn(desk.question("Is it capped?"));
    assert_eq!((turn.state, turn.answer.as_str()), (TurnState::CutShort, "It is"));
    lacks(&desk.ask("Go on.").text(), "musing");
    assert!(proviso_tests::files_holding(&desk.home(), "musing").is_empty());
}

#[test]
fn an_estimate_is_labelled_and_corrected_from_reported_usage() {
    let mut desk = Desk::new(1_000);
    desk.overrides.model = Some("some-local-model".into());
    desk.restart();
    let ask = proviso_engine::view::Ask {
        mode: Some(proviso_engine::context::Mode::TurnOnly),
        ..desk.question("Is it capped?")
    };
    let before = desk.engine.asking().preview(&ask).unwrap().manifest;
    let reported = 2 * before.tokens;
    desk.server.script(move |_| Reply::Counted("Yes.".into(), reported));
    desk.turn(ask.clone());
    assert!(!before.exact);
    assert!(desk.engine.asking().preview(&ask).unwrap().manifest.tokens >= reported * 9 / 10);
}

#[test]
fn a_panic_is_a_failure_and_not_a_stop() {
    let desk = Desk::new(1_000);
    let on = |progress| assert!(!matches!(progress, Progress::Text { .. }), "planted");
    let TurnState::Failed { failure } = desk.try_ask(desk.question("Well?"), on).unwrap().state
    else {
        panic!("it did not fail")
    };
    assert_eq!(failure.code, Code::Internal);
    assert_eq!(desk.turns()[0].state, TurnState::Failed { failure });
}
