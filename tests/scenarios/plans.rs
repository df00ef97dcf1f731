//! The meter shows the plan that asking runs.

use proviso_engine::context::{Mode, Task};
use proviso_engine::view::{Ask, Cost, PlanKind, Selection, TurnId};
use proviso_tests::{Desk, ENGLISH, Received};

use crate::everywhere;

fn cost(received: &[Received]) -> Cost {
    Cost { requests: received.len() as u32, tokens: received.iter().map(Received::tokens).sum() }
}

#[test]
fn a_summary_of_a_long_file_is_shown_as_all_of_its_requests() {
    everywhere(|desk, l| {
        desk.attach("supply.txt", l.contract("Supply", &[], 200));
        let ask = Ask {
            task: Some(Task::Summarize),
            ..desk.question(l.say("Summarise it.", "请总结。"))
        };
        let preview = desk.engine.asking().preview(&ask).unwrap();
        let (turn, received) = (desk.turn(ask), desk.server.received());
        assert_eq!(
            (preview.kind, &preview.manifest.messages),
            (PlanKind::WholeRead, &received[0].messages)
        );
        assert_eq!((turn.plan, preview.plan.requests), (cost(&received), turn.plan.requests));
        let parts = cost(&received[..received.len() - 1]).tokens;
        assert!(
            (turn.plan.tokens..=parts + preview.manifest.budget).contains(&preview.plan.tokens)
        );
    });
}

#[test]
fn one_request_costs_what_the_meter_said_and_quotes_cost_nothing() {
    let desk = Desk::new(1_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 100));
    for quotes in [true, false] {
        let ask = Ask { quotes, ..desk.question("Who keeps the records?") };
        let preview = desk.engine.asking().preview(&ask).unwrap();
        let turn = desk.turn(ask);
        assert_eq!((preview.plan, turn.plan), (cost(&desk.server.take()), preview.plan));
        assert_eq!((turn.plan.requests, turn.destination.is_none()), (u32::from(!quotes), quotes));
    }
}

#[test]
fn asking_again_repeats_the_same_question_whatever_was_chosen_since() {
    let mut desk = Desk::new(6_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 60));
    desk.server.always("NO");
    desk.turn(Ask {
        mode: Some(Mode::TurnOnly),
        task: Some(Task::Translate),
        budget: Some(900),
        thorough: true,
        selection: Some(Selection::typed("written records")),
        ..desk.question("Is this defined?")
    });
    let sent =
        |desk: &Desk| desk.server.take().into_iter().map(|it| it.messages).collect::<Vec<_>>();
    let first = sent(&desk);
    desk.restart();
    let turn = desk.turns().remove(0);
    desk.turn(Ask { turn: TurnId::random(), replaces: Some(turn.id), ..turn.ask });
    assert!(first.len() > 1 && sent(&desk) == first);
}
