//! One damaged thing costs only that thing, and an erased one leaves no trace.

use std::fs;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use proviso_engine::Engine;
use proviso_engine::Replace;
use proviso_engine::catalogue::Language;
use proviso_engine::view::{Ask, Code, Selection, Table, TurnState};
use proviso_tests::{Desk, files_holding};

use crate::has;

#[test]
fn a_damaged_turn_is_named_and_the_rest_of_the_session_serves() {
    let desk = Desk::new(1_000);
    let ids = ["first-question", "second-question"].map(|it| desk.turn(desk.question(it)).id);
    let db = rusqlite::Connection::open(desk.home().join("proviso.db")).unwrap();
    db.execute("UPDATE turns SET turn = '{\"id\": tor' WHERE id = ?", [&ids[0].0]).unwrap();

    let TurnState::Failed { failure } = &desk.turns()[0].state else { panic!() };
    has(&failure.words.en, &ids[0].0);
    has(&desk.ask("Third?").text(), "second-question");
    assert_eq!(desk.engine.sessions().list("second").unwrap().len(), 1);
    let to = desk.engine.exports().output(&desk.path("out.md"), &[], Replace::OwnFile).unwrap();
    desk.engine.exports().session(desk.session, Language::En, &to).unwrap();
    let text = fs::read_to_string(to.path()).unwrap();
    has(&text, "is damaged");
    has(&text, "second-question");
}

#[test]
fn a_stray_folder_in_the_cache_stops_nothing() {
    let mut desk = Desk::new(1_000);
    desk.attach("fee.txt", "1. The fee is 100 dollars.");
    fs::create_dir(desk.home().join("cache/@eaDir")).unwrap();
    desk.restart();
    has(desk.ask("Fee?").last(), "100 dollars");
}

#[test]
fn an_emptied_store_is_not_taken_for_a_new_one() {
    let desk = Desk::new(1_000);
    fs::write(desk.home().join("proviso.db"), "").unwrap();
    assert_eq!(Engine::open(desk.config()).err().unwrap().failure().code, Code::DamagedStore);
}

proptest! {
    #![proptest_config(Config { cases: 4, rng_seed: RngSeed::Fixed(9), max_shrink_iters: 0, failure_persistence: None, ..Config::default() })]

    /// Rows of mixed sizes from several sessions make SQLite move them between pages.
    #[test]
    fn clearing_sessions_in_any_order_leaves_no_copy(writes in prop::collection::vec((0..4usize, 1..60usize), 60)) {
        let desk = Desk::without_endpoint(1_000);
        let (engine, project) = (&desk.engine, desk.engine.projects().default().unwrap());
        let sessions = [(); 4].map(|()| engine.sessions().create(project).unwrap());
        for (n, &(owner, length)) in writes.iter().enumerate() {
            let (session, words) = (sessions[owner], format!("owner{owner}x ").repeat(length));
            engine.pins().add(session, &Selection::typed(format!("{n} {words}"))).unwrap();
            engine.sessions().save_draft(session, &words).unwrap();
            let ask = Ask { mode: Some(proviso_engine::context::Mode::TurnOnly), ..Ask::new(session, words) };
            desk.try_ask(ask, |_| {}).unwrap();
        }
        for (owner, &session) in sessions.iter().enumerate() {
            let mark = format!("owner{owner}x");
            prop_assert!(!files_holding(&desk.home(), &mark).is_empty());
            engine.sessions().clear(session, Table::Erase).unwrap();
            prop_assert!(files_holding(&desk.home(), &mark).is_empty());
        }
    }
}
