use std::collections::HashSet;

use proviso_engine::Error;
use proviso_engine::view::Consent;
use proviso_engine::view::{
    Cell, CellAnswer, CellState, ChecklistOrigin, ReviewProgress, ReviewRun, Table,
};
use proviso_tests::{Desk, ENGLISH, Received, Reply, files_holding};
use serde_json::json;

use crate::{everywhere, has, lacks};

const QUESTIONS: [&str; 2] = ["What is the deposit?", "Which law governs?"];

fn deposit(lease: usize) -> String {
    format!("The deposit for unit {lease} is two months of rent.")
}

/// Leases that each state a deposit, and a model that quotes it.
pub fn table_of(desk: &Desk, leases: usize) {
    for lease in 0..leases {
        desk.attach(
            &format!("lease-{lease}.txt"),
            ENGLISH.contract("Lease", &[&deposit(lease)], 2),
        );
    }
    desk.engine
        .reviews()
        .set_questions(desk.session, &QUESTIONS.map(String::from), Consent::NotAsked)
        .unwrap();
    desk.server.script(answer);
}

fn answer(request: &Received) -> Reply {
    match (0..40).map(deposit).find(|clause| request.last().contains(clause)) {
        Some(clause) if request.last().contains(QUESTIONS[0]) => {
            Reply::Text(format!("Two months: “{clause}”"))
        }
        _ => Reply::text("No."),
    }
}

pub fn run(desk: &Desk, run: ReviewRun) {
    desk.runtime.block_on(desk.engine.reviews().run(run, |_| {})).unwrap();
}

pub fn run_all(desk: &Desk) {
    run(desk, ReviewRun::new(desk.session));
}

fn cells(desk: &Desk) -> Vec<Option<CellAnswer>> {
    desk.engine
        .reviews()
        .table(desk.session)
        .unwrap()
        .rows
        .into_iter()
        .flat_map(|row| row.cells)
        .collect()
}

/// One letter a cell, row by row.
fn states(desk: &Desk) -> String {
    let letter = |cell: Option<CellAnswer>| match cell.map(|cell| cell.state) {
        None => '.',
        Some(CellState::Found) => 'F',
        Some(CellState::BestMatch) => 'B',
        Some(CellState::NotFound) => 'n',
        Some(CellState::Absent) => 'a',
        Some(CellState::Judged { .. }) => 'J',
        Some(CellState::Failed { .. }) => 'x',
    };
    cells(desk).into_iter().map(letter).collect()
}

#[test]
fn a_cell_sees_one_document_and_nothing_of_the_session() {
    everywhere(|desk, l| {
        let clauses = [
            l.say("The deposit is two months of rent.", "押金为两个月的租金。"),
            l.say("The deposit is waived. Call 13812345678.", "本合同免收押金，电话13812345678。"),
        ];
        desk.attach("a/lease.txt", l.contract("Lease", &clauses[..1], 200));
        desk.attach("b/lease.txt", l.contract("Lease", &clauses[1..], 200));
        desk.ask("Remember that our codeword is heliotrope.");
        desk.server.take();
        desk.server.always(&format!("“{}”", clauses[0]));
        let columns = desk
            .engine
            .reviews()
            .add_questions(desk.session, &[l.say(QUESTIONS[0], "押金是多少？").into()])
            .unwrap();
        run_all(desk);

        let received = desk.server.received();
        assert_eq!(received.len(), 2);
        for request in received.iter().map(Received::text) {
            assert_ne!(request.contains(clauses[0]), request.contains(l.say("waived", "免收")));
            lacks(&request, "heliotrope");
            lacks(&request, "13812345678");
        }
        // The second cell's quote is from the other lease, so it does not count.
        assert_eq!((states(desk).as_str(), desk.turns().len()), ("Fn", 1));
        let rows = desk.engine.reviews().table(desk.session).unwrap().rows;
        assert_eq!(
            [&rows[0].file, &rows[1].file].map(|file| file.replace('\\', "/")),
            ["a/lease.txt", "b/lease.txt"]
        );
        let found = rows[0].cells[0].clone().unwrap().citations.remove(0).found.unwrap();
        assert_eq!(found.clause.unwrap(), l.say("101", "第101条"));
        let snapshot = desk
            .engine
            .reviews()
            .cell_snapshot(Cell { attachment: rows[0].attachment, column: columns[0] })
            .unwrap()
            .unwrap();
        assert!(received.iter().any(|request| request.messages == snapshot.manifest.messages));
    });
}

#[test]
fn a_stopped_run_resumes_after_a_restart_without_asking_finished_cells() {
    let mut desk = Desk::new(2_000);
    table_of(&desk, 6);
    let (mut asking, mut most_at_once) = (0, 0);
    let stopped = desk.runtime.block_on(desk.engine.reviews().run(
        ReviewRun::new(desk.session),
        |progress| match progress {
            ReviewProgress::Asking { .. } => {
                asking += 1;
                most_at_once = most_at_once.max(asking);
            }
            ReviewProgress::Answered { done: 5, .. } => desk.engine.reviews().stop(desk.session),
            ReviewProgress::Answered { .. } => asking -= 1,
            ReviewProgress::Queued { cells } => assert_eq!(cells.len(), 12),
        },
    ));
    assert!(matches!(stopped, Err(Error::Stopped)) && (2..=4).contains(&most_at_once));
    let open = states(&desk).matches('.').count();
    assert!((1..=7).contains(&open));

    desk.restart();
    assert_eq!(
        desk.engine.reviews().plan(&ReviewRun::new(desk.session)).unwrap().requests as usize,
        open
    );
    let mut asked = HashSet::new();
    let resumed = desk.engine.reviews().run(ReviewRun::new(desk.session), |progress| {
        asked.extend(if let ReviewProgress::Asking { cell } = progress {
            Some(cell)
        } else {
            None
        });
    });
    desk.runtime.block_on(resumed).unwrap();
    assert_eq!((asked.len(), states(&desk)), (open, "Fn".repeat(6)));
    desk.server.take();
    run_all(&desk);
    assert!(desk.server.received().is_empty());
}

#[test]
fn a_bad_file_or_request_fails_only_its_own_cells_and_only_those_are_retried() {
    let desk = Desk::new(2_000);
    table_of(&desk, 3);
    std::fs::remove_file(desk.engine.library().attachments(desk.session).unwrap().remove(2).path)
        .unwrap();
    desk.server.script(|request| match request.last() {
        last if last.contains(&deposit(0)) && last.contains(QUESTIONS[0]) => {
            Reply::Status(400, json!({ "error": { "message": "no" } }))
        }
        _ => answer(request),
    });
    run_all(&desk);
    assert_eq!(states(&desk), "xnFnxx");

    desk.server.take();
    desk.server.script(answer);
    run_all(&desk);
    assert_eq!((states(&desk).as_str(), desk.server.received().len()), ("FnFnxx", 1));
}

#[test]
fn a_refused_key_is_not_tried_for_every_cell() {
    let desk = Desk::new(2_000);
    table_of(&desk, 8);
    desk.server.script(|_| Reply::Status(401, json!({})));
    run_all(&desk);
    assert_eq!(states(&desk), "x".repeat(16));
    assert!(desk.server.received().len() < 8);
}

#[test]
fn a_run_that_fails_leaves_the_answers_that_were_there() {
    let desk = Desk::new(2_000);
    table_of(&desk, 2);
    run_all(&desk);
    desk.server.script(|_| Reply::Status(404, json!({})));
    run(&desk, ReviewRun { again: true, ..ReviewRun::new(desk.session) });
    assert_eq!(states(&desk), "FnFn");
}

#[test]
fn only_a_whole_read_says_absent() {
    let desk = Desk::new(2_000);
    table_of(&desk, 2);
    run_all(&desk);
    let table = desk.engine.reviews().table(desk.session).unwrap();
    let column = ReviewRun {
        thorough: true,
        columns: Some(vec![table.columns[1].id]),
        ..ReviewRun::new(desk.session)
    };
    run(&desk, ReviewRun { attachments: Some(vec![table.rows[1].attachment]), ..column.clone() });
    assert_eq!(states(&desk), "FnFa");

    desk.server.always("Hard to say.");
    run(&desk, column.clone());
    // The whole read failed, and so leaves the answer that was there.
    assert_eq!(states(&desk), "FnFa");
    desk.server.script(answer);
    run(&desk, column);
    assert_eq!(states(&desk), "FaFa");
}

#[test]
fn a_changed_file_or_question_opens_only_its_cells() {
    let desk = Desk::new(2_000);
    table_of(&desk, 2);
    run_all(&desk);
    desk.file("lease-1.txt", ENGLISH.contract("Lease", &[&deposit(7)], 2));
    desk.engine
        .reviews()
        .set_questions(
            desk.session,
            &["Is parking included?".into(), QUESTIONS[0].into()],
            Consent::NotAsked,
        )
        .unwrap();
    desk.server.take();
    run_all(&desk);
    assert_eq!((states(&desk).as_str(), desk.server.received().len()), ("nFnF", 3));
    has(&cells(&desk)[3].as_ref().unwrap().answer, &deposit(7));
}

#[test]
fn with_no_endpoint_a_cell_holds_the_best_clause_until_there_is_one() {
    let mut desk = Desk::without_endpoint(2_000);
    table_of(&desk, 1);
    run_all(&desk);
    assert_eq!(states(&desk), "Bn");
    has(&cells(&desk)[0].as_ref().unwrap().citations[0].quote, &deposit(0));
    assert!(desk.server.received().is_empty());

    (desk.overrides.endpoint, desk.overrides.model) =
        (Some(desk.server.url.clone()), Some("gpt-4o".into()));
    desk.restart();
    run_all(&desk);
    assert_eq!(states(&desk), "Fn");
}

#[test]
fn clear_erases_the_table_even_in_the_middle_of_a_run() {
    let desk = Desk::new(2_000);
    table_of(&desk, 4);
    desk.server.always("A heliotrope answer.");
    let other = desk.second_engine();
    let cleared = desk.runtime.block_on(desk.engine.reviews().run(
        ReviewRun::new(desk.session),
        |progress| {
            if let ReviewProgress::Answered { done: 2, .. } = progress {
                other.sessions().clear(desk.session, Table::Erase).unwrap();
            }
        },
    ));
    assert!(matches!(cleared, Err(Error::Cleared)));
    assert_eq!(states(&desk), "");
    for text in ["heliotrope", QUESTIONS[1]] {
        assert!(files_holding(&desk.home(), text).is_empty());
    }
}

#[test]
fn a_clear_of_the_chat_can_keep_the_table() {
    let desk = Desk::new(2_000);
    table_of(&desk, 2);
    run_all(&desk);
    desk.ask("Our codeword is heliotrope.");
    desk.engine.sessions().clear(desk.session, Table::Keep).unwrap();
    assert_eq!(states(&desk), "FnFn");
    assert!(files_holding(&desk.home(), "heliotrope").is_empty());
}

#[test]
fn a_shipped_checklist_can_be_edited_and_restored() {
    let desk = Desk::new(2_000);
    let engine = &desk.engine;
    let shipped = engine.checklists().list().unwrap();
    assert!(
        shipped.len() == 8
            && shipped.iter().all(|list| !list.name.is_empty() && list.questions.len() >= 10)
    );
    engine.checklists().save("nda", &["Is it mutual?".into(), " ".into()]).unwrap();
    engine.checklists().save("Mine", &["谁付款？".into()]).unwrap();
    let edited = engine.checklists().get("NDA").unwrap();
    assert_eq!(
        (edited.questions, edited.origin),
        (vec!["Is it mutual?".into()], ChecklistOrigin::Edited)
    );
    assert_eq!(engine.checklists().get("mine").unwrap().origin, ChecklistOrigin::Own);
    ["NDA", "Mine"].into_iter().for_each(|name| engine.checklists().delete(name).unwrap());
    assert_eq!(engine.checklists().list().unwrap(), shipped);
}

#[test]
fn a_clear_from_another_process_before_the_first_cell_lets_none_be_sent() {
    let desk = Desk::new(2_000);
    table_of(&desk, 3);
    let other = desk.second_engine();
    let running = desk.engine.reviews().run(ReviewRun::new(desk.session), |progress| {
        // The files are indexed between this and the first cell.
        if let ReviewProgress::Queued { .. } = progress {
            other.sessions().clear(desk.session, Table::Erase).unwrap();
        }
    });
    assert!(matches!(desk.runtime.block_on(running), Err(Error::Cleared)));
    assert!(desk.server.received().is_empty());
}
