//! A question about all of the contracts gets a row for each.

use proviso_engine::view::RowState::{self, *};
use proviso_engine::view::{
    Ask, Cell, CellEdit, PlanKind, Progress, Table, Turn, TurnState, Verdict,
};
use proviso_tests::{Desk, Reply, files_holding};
use serde_json::json;

use crate::{has, lacks, remarks};

const SUBCONTRACTING: &str = "Which of these contracts allow subcontracting?";

fn with_contracts(desk: Desk) -> Desk {
    for (name, first, second) in [
        (
            "a.txt",
            "Supplier's total liability shall not exceed $5,000. This Agreement is governed by the laws of Texas. This Agreement expires on 30 June 2031.",
            "Supplier must not subcontract the work.",
        ),
        (
            "b.txt",
            "Neither party is liable for indirect loss. This Agreement is governed by English law. This Agreement expires on 1 March 2030.",
            "Supplier may subcontract the work.",
        ),
        ("c.txt", "Each party's liability is limited to the fees paid.", "Notices are in writing."),
    ] {
        desk.attach(name, format!("SUPPLY AGREEMENT\n\n1. {first}\n\n2. {second}\n"));
    }
    desk
}

fn desk() -> Desk {
    let desk = with_contracts(Desk::new(1_000));
    desk.server.script(|request| match request.last() {
        sent if sent.contains("must not subcontract") && request.is_part() => {
            Reply::text("YES [#1]")
        }
        _ if request.is_part() => Reply::text("NO"),
        sent if sent.contains("must not") => Reply::text("No, it must not subcontract. [#1]"),
        sent if sent.contains("may subcontract") => Reply::text("Yes, it may subcontract. [#1]"),
        _ => Reply::text("NOT_FOUND"),
    });
    desk
}

fn rows(turn: &Turn) -> Vec<(&str, RowState)> {
    turn.rows.iter().map(|row| (row.file.trim_end_matches(".txt"), row.state)).collect()
}

#[test]
fn key_terms_answer_at_once_and_lead_with_what_was_asked_for() {
    let desk = desk();
    let ask = desk.question("Which contracts have no liability cap?");
    let preview = desk.engine.asking().preview(&ask).unwrap();
    assert_eq!((preview.kind, preview.plan.requests), (PlanKind::EachDocument, 0));
    let turn = desk.turn(ask);
    assert_eq!(
        turn.answer,
        "- b.txt: not found in what was read\n- a.txt: $5,000 (Supplier)\n- c.txt: the fees paid"
    );
    assert!(turn.citations.len() == 2 && turn.citations.iter().all(|citation| citation.verified));
    has(&remarks(&turn), "Liability cap. Of 3: 1 not found in what was read; 2 found.");
    assert_eq!(desk.turns(), [turn]);

    let lacking = [("b", NotFound), ("a", Found), ("c", Found)];
    let english = [("b", Yes), ("a", No), ("c", NotFound)];
    let not_english = [("a", Yes), ("b", No), ("c", NotFound)];
    for (question, expected) in [
        ("哪些合同没有责任上限？", lacking),
        ("Which of these have uncapped liability?", lacking),
        ("List the contracts without a limitation of liability.", lacking),
        ("Which agreements don’t have a cap on liability?", lacking),
        ("Do any of these have a liability cap?", [("a", Found), ("c", Found), ("b", NotFound)]),
        ("Are any of these governed by English law?", english),
        ("Which contracts are under Ohio or English law?", english),
        ("哪些合同适用英国法律？", english),
        ("Which contracts are not governed by English law?", not_english),
        ("Which contracts expire in 2030?", english),
        ("Which contracts expire before 1 January 2031?", english),
        ("哪些合同在2030年之后到期？", not_english),
        ("When does each contract expire?", [("b", Found), ("a", Found), ("c", NotFound)]),
        ("每份合同的适用法律是什么？", [("a", Found), ("b", Found), ("c", NotFound)]),
    ] {
        assert_eq!(
            rows(&desk.turn(Ask { quotes: true, ..desk.question(question) })),
            expected,
            "{question}"
        );
    }
    assert!(desk.server.received().is_empty());
}

#[test]
fn a_yes_or_no_is_stated_or_shown_by_the_key_terms_and_a_model_is_asked_about_the_rest() {
    let desk = Desk::new(1_000);
    for (name, clause) in [
        ("a.txt", "This Agreement renews automatically for successive one-year terms."),
        ("b.txt", "Automatic Renewals. Each subscription will renew for successive periods."),
        ("c.txt", "Delivery is by road."),
    ] {
        desk.attach(name, format!("SUPPLY AGREEMENT\n\n1. {clause}\n"));
    }
    let ask = || desk.question("Which of these contracts renew automatically?");
    let quoted = desk.turn(Ask { quotes: true, ..ask() });
    assert_eq!(rows(&quoted), [("a", Yes), ("b", BestMatch), ("c", NotFound)]);
    has(&quoted.rows[1].citation.as_ref().unwrap().quote, "successive periods");

    desk.server.script(|request| match request.last().contains("successive periods") {
        true => Reply::text("Yes, each subscription will renew for successive periods. [#1]"),
        false => Reply::text("NOT_FOUND"),
    });
    assert_eq!(desk.engine.asking().preview(&ask()).unwrap().plan.requests, 2);
    assert_eq!(rows(&desk.turn(ask())), [("a", Yes), ("b", Yes), ("c", NotFound)]);
    assert_eq!(desk.server.received().len(), 2);
}

#[test]
fn each_file_is_asked_a_question_about_itself() {
    let desk = desk();
    for (question, of_one) in [
        (SUBCONTRACTING, "Does this contract allow subcontracting?"),
        ("Which of them allows audits", "Does this contract allow audits?"),
        ("Which contracts have no audit right?", "Does this contract have any audit right?"),
        ("How many of our NDAs are mutual?", "Is this contract mutual?"),
        ("Which agreements can't be assigned?", "Can this contract be assigned?"),
        ("Which leases can we sublet?", "Under this contract, can we sublet?"),
        ("Does each agreement require insurance?", "Does this contract require insurance?"),
        ("Does any contract mention Zurich?", "Does this contract mention Zurich?"),
        ("Are there any contracts with an escrow?", "Does this contract have an escrow?"),
        ("None of these contracts has a lien, right?", "Does this contract have a lien?"),
        ("Show me the contracts that lack an indemnity", "Does this contract have any indemnity?"),
        ("Is there a lien in any of these?", "Is there a lien in this contract?"),
        ("Who insures the goods in each contract?", "Who insures the goods in this contract?"),
        ("For each agreement, who pays tax?", "For this contract, who pays tax?"),
        ("What is each contract's warranty?", "What is this contract's warranty?"),
        ("哪些合同允许转包？", "本合同是否允许转包？"),
        ("这些合同中，哪些没有约定违约金？", "本合同是否约定违约金？"),
        ("有没有哪份合同禁止转让？", "本合同是否禁止转让？"),
        ("是不是没有一份合同有保密条款？", "本合同是否有保密条款？"),
        ("有几份合同没有仲裁条款", "本合同是否有仲裁条款？"),
        ("每份合同的质保期分别是多久？", "本合同的质保期是多久？"),
        ("这些合同都允许分包吗？", "本合同允许分包吗？"),
    ] {
        let count = remarks(&desk.turn(desk.question(question)));
        assert!(count.starts_with(&format!("{of_one} Of 3")), "{question} {count}");
    }
}

#[test]
fn a_question_about_one_contract_or_between_them_has_no_rows() {
    let desk = desk();
    let kind = |question| desk.engine.asking().preview(&desk.question(question)).unwrap().kind;
    for question in [
        "What must each party do?",
        "Which documents must the supplier deliver?",
        "Which of these clauses survive?",
        "What is the fee for each contract year?",
        "Must we assign all contracts on exit?",
        "Is any agreement needed to subcontract?",
        "Which agreements does this contract supersede?",
        "Which of these contracts prevails?",
        "Which of the agreements has the longest warranty?",
        "I have attached all the contracts.",
        "Remember that each contract is with Acme.",
        "合同中有哪些违约责任？",
        "合同一式几份？",
        "每个合同年度的费用是多少？",
        "这些合同有什么区别？",
    ] {
        assert_eq!(kind(question), PlanKind::Single, "{question}");
    }
    assert_eq!(kind("Which of these survive?"), PlanKind::EachDocument);
    desk.ask("What are the supplier's duties?");
    assert_eq!(kind("Which of these survive?"), PlanKind::Single);
}

#[test]
fn the_cost_comes_first_then_each_row_and_a_stopped_question_resumes() {
    let desk = desk();
    let ask = desk.question(SUBCONTRACTING);
    let cost = || desk.engine.asking().preview(&desk.question(SUBCONTRACTING)).unwrap();
    let before = cost();
    assert_eq!(before.plan.requests, 3);
    assert_eq!(desk.engine.reviews().table(desk.session).unwrap().columns, []);

    let mut seen = Vec::new();
    let stopped = desk.try_ask(ask.clone(), |progress| {
        if let Progress::Row { .. } = progress {
            desk.engine.asking().stop(desk.session, &ask.turn);
        }
        seen.push(progress);
    });
    let stopped = stopped.unwrap();
    assert_eq!((&stopped.state, stopped.answered), (&TurnState::Stopped, false));
    assert!(matches!(seen[1], Progress::Planned { plan } if plan == before.plan), "{seen:?}");
    let left = stopped.rows.iter().filter(|row| row.state == NotAsked).count() as u32;
    assert!((1..3).contains(&left) && cost().plan.requests == left, "{:?}", rows(&stopped));

    let turn = desk.turn(ask);
    assert_eq!(rows(&turn), [("b", Yes), ("a", No), ("c", NotFound)]);
    assert_eq!((turn.plan.requests, turn.citations.len(), turn.scope.read), (left, 2, 3));
    has(&remarks(&turn), "Of 3: 1 yes; 1 no; 1 not found in what was read.");
    let sent = desk.server.take();
    assert!(sent.iter().any(|request| request.messages == before.manifest.messages));
    let recorded = desk.engine.sessions().snapshots(desk.session, &turn.id).unwrap();
    assert!(
        sent.iter().all(|sent| recorded.iter().any(|it| it.manifest.messages == sent.messages))
    );

    // The other way round, it is the same column.
    let turn = desk.turn(desk.question("Which contracts do not allow subcontracting?"));
    assert_eq!(rows(&turn), [("a", No), ("c", NotFound), ("b", Yes)]);
    assert!(desk.server.received().iter().all(|request| request.is_summary()));
}

#[test]
fn a_correction_in_the_table_is_the_row_and_a_failure_is_no_answer() {
    let desk = desk();
    desk.server.script(|_| Reply::Status(401, json!({ "error": "bad key" })));
    let failed = desk.turn(desk.question(SUBCONTRACTING));
    assert!(matches!(failed.state, TurnState::Failed { .. }));

    let table = desk.engine.reviews().table(desk.session).unwrap();
    let cell = Cell { attachment: table.rows[2].attachment, column: table.columns[0].id };
    desk.engine.reviews().edit(cell, &CellEdit::Correct("Yes, by side letter".into())).unwrap();
    let turn = desk.turn(desk.question(SUBCONTRACTING));
    assert_eq!(rows(&turn), [("c", Yes), ("a", Failed), ("b", Failed)]);
    has(&turn.answer, "c.txt: Yes, by side letter (corrected)");
}

#[test]
fn with_no_model_a_row_is_its_best_clause_and_a_whole_read_can_say_absent() {
    let desk = desk();
    let turn = desk.turn(Ask { quotes: true, ..desk.question(SUBCONTRACTING) });
    assert_eq!(rows(&turn)[..2], [("a", BestMatch), ("b", BestMatch)]);
    has(&turn.citations[0].quote, "must not subcontract");
    assert!(desk.server.received().is_empty());

    let turn =
        desk.turn(Ask { thorough: true, ..desk.question("Which contracts bar subcontracting?") });
    assert_eq!(rows(&turn)[1..], [("b", Absent), ("c", Absent)]);
    assert_eq!(turn.verdict, Some(Verdict::Found));
}

#[test]
fn rows_reach_the_history_until_a_file_changes_and_go_with_a_clear() {
    let desk = desk();
    desk.turn(desk.question("What is the liability cap in each contract?"));
    has(&desk.ask("Is that usual?").text(), "- a.txt: $5,000 (Supplier)\n");
    desk.file("a.txt", "1. Liability is unlimited.");
    lacks(&desk.ask("Is that usual?").text(), "$5,000");

    desk.turn(desk.question("Which contracts mention zeppelins?"));
    desk.engine.sessions().clear(desk.session, Table::Erase).unwrap();
    assert_eq!(files_holding(&desk.home(), "zeppelins"), [""; 0].map(std::path::PathBuf::from));
}

#[test]
fn a_locked_files_row_is_shown_and_never_stored() {
    let mut desk = desk();
    let id = desk.attach("locked.pdf", include_bytes!("fixtures/locked.pdf"));
    desk.engine.library().unlock(id, "sesame").unwrap();
    desk.server.script(|request| match request.last().contains("locked.pdf") {
        true => Reply::text("Yes: “The Tenant may keep one armadillo on the premises”"),
        false => Reply::text("NOT_FOUND"),
    });
    let turn = desk.turn(desk.question("Which contracts allow pets?"));
    has(&turn.rows[0].value, "armadillo");
    assert_eq!(desk.turns(), [turn]);
    assert_eq!(files_holding(&desk.home(), "armadillo").len(), 0);
    desk.restart();
    has(&desk.turns()[0].answer, "locked.pdf: yes (The file is locked");
}

#[test]
fn a_no_that_its_quote_does_not_speak_of_is_only_not_found() {
    let desk = desk();
    desk.server.always("No, this contract does not allow subcontracting. [#1]");
    let turn = desk.turn(desk.question(SUBCONTRACTING));
    assert_eq!((rows(&turn)[2], &turn.rows[2].citation), (("c", NotFound), &None));
}
