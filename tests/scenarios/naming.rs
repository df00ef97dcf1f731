//! Questions that name a contract or a clause, which may not be there.

use proviso_engine::view::Notice;
use proviso_tests::Desk;

use crate::{has, lacks, notices};

fn contract(party: &str, cap: &str) -> String {
    format!(
        "SUPPLY AGREEMENT\n\nThis Agreement is made between {party} and Birch Machines Inc.\n\n\
         ARTICLE 7 LIABILITY\n\n7.1 Each party insures its own goods.\n\n\
         7.2 Neither is liable for lost profits.\n\n7.3 Liability is capped at {cap} euros."
    )
}

#[test]
fn a_contract_that_is_not_attached_is_not_answered_from_another() {
    for desk in [Desk::new(6_000), Desk::without_endpoint(6_000)] {
        desk.attach("a.txt", contract("Halden Industries Ltd", "41,000"));
        desk.attach("b.txt", contract("Tamarind Foods Inc.", "52,000"));
        desk.attach("c.txt", "采购合同\n甲方：北京星河科技有限公司\n乙方：青禾食品有限公司\n第一条 赔偿上限为六万元。");
        for (question, name) in [
            ("What is the cap in the Quorvex Industries contract?", "Quorvex Industries"),
            ("北京天枢科技有限公司的合同，赔偿上限是多少？", "北京天枢科技有限公司"),
        ] {
            let turn = desk.turn(desk.question(question));
            assert!(notices(&turn).contains(&Notice::NoSuchContract { name: name.into() }));
            assert!(!turn.answered && turn.answer.is_empty(), "{turn:?}");
        }
        assert!(desk.server.received().is_empty());
    }
}

#[test]
fn of_two_contracts_the_one_that_is_attached_is_read() {
    let desk = Desk::new(6_000);
    desk.attach("a.txt", contract("Halden Industries Ltd", "41,000"));
    desk.attach("b.txt", contract("Tamarind Foods Inc.", "52,000"));
    let question = "Compare the cap in the Tamarind contract and the Quorvex Industries contract";
    let turn = desk.turn(desk.question(question));
    assert!(notices(&turn).contains(&Notice::NoSuchContract { name: "Quorvex Industries".into() }));
    let sent = desk.server.take()[0].text();
    has(&sent, "52,000");
    lacks(&sent, "41,000");
}

#[test]
fn a_clause_is_quoted_by_its_number_or_said_not_to_exist() {
    let desk = Desk::without_endpoint(6_000);
    desk.attach("a.txt", contract("Halden Industries Ltd", "41,000"));
    let turn = desk.turn(desk.question("What does Article 7 paragraph 3 say?"));
    assert_eq!(turn.citations[0].quote, "7.3 Liability is capped at 41,000 euros.");
    lacks(&turn.answer, "lost profits");

    for desk in [desk, Desk::new(6_000)] {
        desk.attach("b.txt", contract("Tamarind Foods Inc.", "52,000"));
        let turn = desk.turn(desk.question("What does clause 7.9 say?"));
        assert!(notices(&turn).contains(&Notice::NoSuchClause { number: "clause 7.9".into() }));
        assert!(!turn.answered && turn.answer.is_empty(), "{turn:?}");
    }
}
