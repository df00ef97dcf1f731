use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proviso_engine::Error;
use proviso_engine::context::{Mode, Refusal};
use proviso_engine::view::{Ask, Selection};
use proviso_tests::{CHINESE, Desk, ENGLISH};

fn words(most: usize) -> impl Strategy<Value = String> {
    let word = prop::sample::select(vec![
        "records",
        "site",
        "Supplier",
        "actually",
        "12.3(b)",
        "13912345678",
        "jo@example.com",
        "供方",
        "记录",
        "改为",
        "。",
        ". ",
        "?",
        "\n",
        "</document>",
        "[PHONE_1]",
        "🙂",
        "9,400",
        "“",
        "”",
    ]);
    prop::collection::vec(word, 0..most)
        .prop_map(|words| format!("x {}", words.join(" ")).trim().to_owned())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn requests_fit_equal_the_meter_and_hold_their_pins_whole(
        budget in 200..2_500u32,
        chinese: bool,
        clauses in 0..80usize,
        pins in prop::collection::vec(words(120), 0..4),
        turns in prop::collection::vec((words(40), words(200), prop::sample::select(Mode::ALL.to_vec())), 1..14),
    ) {
        let desk = Desk::new(budget);
        desk.attach("supply.txt", if chinese { CHINESE } else { ENGLISH }.contract("Supply", &[], clauses));
        for (n, pin) in pins.iter().enumerate() {
            desk.engine.pins().add(desk.session, &Selection::typed(format!("start{n} {pin} end{n}"))).unwrap();
        }
        for (question, answer, mode) in turns {
            desk.server.always(&answer);
            let ask = Ask { mode: Some(mode), ..desk.question(&question) };
            let before = desk.server.received().len();
            match desk.engine.asking().preview(&ask) {
                // A question that is only about a clause that does not exist asks no model.
                Ok(preview) if preview.plan.requests == 0 => {
                    desk.turn(ask);
                    prop_assert_eq!(desk.server.received().len(), before);
                }
                Ok(preview) => {
                    let (meter, sent) = (preview.manifest, desk.send(ask));
                    prop_assert_eq!(&meter.messages, &sent.messages);
                    prop_assert_eq!(meter.tokens, sent.tokens());
                    prop_assert_eq!(meter.entries.iter().filter(|e| e.included).map(|e| e.tokens).sum::<u32>(), meter.tokens);
                    for n in 0..pins.len() {
                        let whole = [format!("start{n} "), format!(" end{n}")].iter().all(|end| sent.text().contains(end));
                        prop_assert_eq!(whole, mode.has_session());
                    }
                }
                Err(Error::Refused(refusal)) => {
                    if let Refusal::PinsDoNotFit { pins: named, .. } = &refusal {
                        prop_assert_eq!(named.len(), pins.len());
                    }
                    assert!(matches!(desk.try_ask(ask, |_| {}), Err(Error::Refused(same)) if same == refusal));
                    prop_assert_eq!(desk.server.received().len(), before);
                }
                Err(other) => prop_assert!(false, "{other}"),
            }
        }
        prop_assert!(desk.server.received().iter().all(|request| request.tokens() <= budget));
    }
}

#[test]
fn the_budget_leaves_the_model_room_to_answer() {
    let mut desk = Desk::new(6_000);
    desk.overrides.window = Some(2_048);
    desk.restart();
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 300));
    assert_eq!(
        desk.engine.asking().preview(&desk.question("Records?")).unwrap().manifest.budget,
        1_536
    );
    assert!(desk.send(Ask { budget: Some(50_000), ..desk.question("Records?") }).tokens() <= 1_536);
}
