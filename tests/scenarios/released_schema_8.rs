//! A dump of a database with schema 8, as released, with every kind of the user's work in it.
//! Its contracts are fictional.

use std::fs;
use std::path::{Path, PathBuf};

use proviso_engine::Replace;
use proviso_engine::catalogue::Language;
use proviso_engine::view::{RegisterOf, ReviewRun, SuggestionState, Table};
use proviso_tests::{Desk, files_holding};

use crate::has;

fn fixture(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("scenarios/fixtures/schema-8").join(name)
}

fn opened() -> Desk {
    let mut desk = Desk::new(1_000);
    let mut dump = fs::read_to_string(fixture("proviso.sql")).unwrap();
    for name in ["supply.txt", "租赁合同.txt"] {
        let path = desk.file(name, fs::read(fixture("files").join(name)).unwrap());
        dump = dump
            .replace(&format!("/contracts/{name}"), path.canonicalize().unwrap().to_str().unwrap());
    }
    let (old, store) = (desk.path("proviso.db"), desk.home().join("proviso.db"));
    rusqlite::Connection::open(&old).unwrap().execute_batch(&dump).unwrap();
    fs::copy(old, store).unwrap();
    desk.restart();
    desk.session = desk.engine.sessions().existing("heron", "deal").unwrap();
    desk
}

/// Each position's wording, whether that is the user's, and what they decided.
fn decisions(desk: &Desk) -> Vec<(String, bool, SuggestionState)> {
    let cells = desk.engine.reviews().table(desk.session).unwrap().rows.remove(0).cells;
    let suggestions = cells.into_iter().filter_map(|cell| cell?.suggestion);
    suggestions.map(|it| (it.wording.unwrap(), it.own, it.state)).collect()
}

#[test]
fn its_conversation_notes_and_lists_open_whole() {
    let desk = opened();
    let (engine, session) = (&desk.engine, desk.engine.sessions().get(desk.session).unwrap());
    has(&session.turns[0].answer, "accounts@example.com");
    let sent = engine.sessions().snapshots(desk.session, &session.turns[0].id).unwrap();
    assert!(sent[0].manifest.replay().is_ok());
    let project = engine.projects().get(session.project).unwrap();
    assert_eq!(
        (&project.notes[0].text[..], &project.masked_names[0][..]),
        ("We act for the Customer.", "Project Heron")
    );
    assert_eq!(engine.playbooks().get("House rules").unwrap().positions.len(), 3);
    assert_eq!(engine.checklists().get("Quick look").unwrap().questions, ["When is payment due?"]);
    let text = desk.ask("And when is payment due?").text();
    for words in ["We cannot go past March 2028.", "Ask for 60.", "Notices go by e-mail"] {
        has(&text, words);
    }
}

#[test]
fn its_comments_corrections_and_calendar_ids_open_whole() {
    let desk = opened();
    let comments = desk.engine.annotations().in_session(desk.session).unwrap();
    let comments: Vec<_> = comments
        .iter()
        .map(|it| (it.placement.now().unwrap().0, &it.comment[..], it.pin.is_some()))
        .collect();
    assert_eq!(comments, [("within 30 days", "Ask for 60.", true), ("每月8000元", "", false)]);
    for session in [desk.session, desk.engine.sessions().existing("heron", "other").unwrap()] {
        let register = desk
            .engine
            .terms()
            .register(RegisterOf::Session(session), "2026-01-01".parse().unwrap());
        let supply =
            register.unwrap().contracts.into_iter().find(|it| it.file == "supply.txt").unwrap();
        let corrected = supply.terms.iter().filter(|term| term.corrected);
        let values: Vec<_> =
            corrected.map(|it| it.certainty.stated().map(|found| &found.value[..])).collect();
        assert_eq!(values, [Some("2029-12-31"), None]);
        assert_eq!(supply.uid, "a1090f50cc07440dd2d26cbe15bc1924");
    }
}

#[test]
fn its_table_marks_and_decisions_open_whole_and_own_wording_outlives_a_clear() {
    let desk = opened();
    let (engine, own) = (&desk.engine, "This Agreement continues for two years.");
    let question = engine.reviews().table(desk.session).unwrap().columns.pop().unwrap().id;
    let part = ReviewRun { columns: Some(vec![question]), ..ReviewRun::new(desk.session) };
    let to = engine.exports().output(&desk.path("table.csv"), &[], Replace::OwnFile).unwrap();
    engine.exports().review(&part, &[], Language::En, &to).unwrap();
    assert_eq!(
        fs::read_to_string(to.path()).unwrap(),
        fs::read_to_string(fixture("table.csv")).unwrap()
    );

    let decided = decisions(&desk);
    assert_eq!(decided[0], (own.to_owned(), true, SuggestionState::Accepted));
    let states: Vec<_> = decided[1..].iter().map(|(_, own, state)| (*own, *state)).collect();
    assert_eq!(states, [(false, SuggestionState::Dropped), (false, SuggestionState::Accepted)]);

    engine.sessions().clear(desk.session, Table::Erase).unwrap();
    assert!(files_holding(&desk.home(), "It needs no consent").is_empty());
    crate::review::run(&desk, ReviewRun { quotes: true, ..ReviewRun::new(desk.session) });
    assert_eq!(decisions(&desk)[0].0, own);
}
