//! What a profile asks of its endpoint, and what is done about the endpoint's limits.

use proviso_engine::endpoint::{Address, Effort, Protocol};
use proviso_engine::view::{Ask, Notice, ProfileForm};
use proviso_tests::{Desk, ENGLISH, Reply};
use serde_json::json;

use crate::notices;

fn desk_with(model: &str, effort: Option<Effort>) -> Desk {
    let desk = Desk::without_endpoint(3_000);
    let address = Address::new(Protocol::OpenAi, &desk.server.url);
    let form = ProfileForm {
        name: "work".into(),
        address,
        model: model.into(),
        window: Some(400_000),
        effort,
    };
    desk.engine.endpoints().save(None, &form, None).unwrap();
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 150));
    desk
}

#[test]
fn an_answer_gets_room_and_the_chosen_effort_and_a_part_gets_little() {
    let desk = desk_with("gpt-5", Some(Effort::High));
    let sent = desk.ask("Who keeps records?").body;
    assert!(sent["max_tokens"].as_u64().unwrap() >= 25_000);
    assert_eq!(sent["reasoning_effort"], "high");

    desk.server.take();
    desk.server.always("NO");
    desk.turn(Ask { thorough: true, ..desk.question("Is there exclusivity?") });
    let parts: Vec<_> = desk.server.received().into_iter().filter(|it| it.is_part()).collect();
    assert!(parts.len() > 1 && parts.iter().all(|part| part.body["reasoning_effort"] == "low"));
}

#[test]
fn a_request_above_the_minutes_limit_is_made_smaller() {
    let desk = desk_with("gpt-4o", None);
    desk.server.script(|request| match request.tokens() {
        ..1_500 => Reply::text("The Supplier."),
        _ => {
            let message = "Request too large on tokens per min (TPM): Limit 1500, Requested 29000.";
            Reply::Status(429, json!({ "error": { "message": message } }))
        }
    });
    let turn = desk.turn(desk.question("Who keeps records?"));
    assert_eq!((turn.answer.as_str(), desk.server.received().len()), ("The Supplier.", 2));
    assert!(notices(&turn).iter().any(|it| matches!(it, Notice::BudgetLowered { .. })));
}

#[test]
fn a_cloud_model_behind_a_local_address_is_not_called_local() {
    let desk = desk_with("gpt-oss:120b-cloud", None);
    assert!(!desk.engine.endpoints().list().unwrap()[0].local);
    let to = desk.turn(desk.question("Who keeps records?")).destination.unwrap();
    assert_eq!((to.local, to.remote_host.as_deref()), (false, Some("ollama.com")));
}
