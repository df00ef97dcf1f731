use proviso_engine::replay;
use proviso_engine::view::{Ask, Versions};
use proviso_tests::{CHINESE, Desk, ENGLISH};

use crate::{everywhere, has, lacks, remarks};

#[test]
fn every_quotation_is_checked_against_the_document() {
    everywhere(|desk, l| {
        let clause = l.say(
            "The Supplier shall pay 0.5% of the price for each day of delay.",
            "供方每迟延一日，应当支付价款0.5%的违约金。",
        );
        desk.attach("supply.txt", l.contract("Supply", &[clause], 4));
        let (digit, negated) = (
            clause.replace("0.5", "0.6"),
            clause.replace("shall", "shall not").replace("应当", "不应当"),
        );
        desk.server.always(&format!("“{clause}” Or “{digit}”\n\n> {negated}"));
        let turn = desk.turn(desk.question(l.say("What if we are late?", "迟延怎么办？")));
        let found: Vec<_> = turn
            .citations
            .iter()
            .map(|c| c.found.as_ref().map(|f| (f.file.as_str(), f.clause.as_deref())))
            .collect();
        assert_eq!(found, [Some(("supply.txt", Some(l.say("3", "第3条")))), None, None]);
    });
}

#[test]
fn with_no_endpoint_the_answer_is_quotes_and_history_keeps_only_references() {
    for l in [ENGLISH, CHINESE] {
        let desk = Desk::without_endpoint(1_500);
        let law =
            l.say("This agreement is governed by the law of Iceland.", "本合同适用冰岛法律。");
        desk.attach("supply.txt", l.contract("Supply", &[law], 200));
        let turn = desk.turn(desk.question(l.say("Which law governs?", "适用哪国法律？")));
        assert_eq!(turn.destination, None);
        has(turn.answer.lines().next().unwrap(), law);
        has(turn.citations[0].found.as_ref().unwrap().clause.as_ref().unwrap(), "101");
        assert!(desk.server.received().is_empty());

        let next = desk.engine.asking().preview(&desk.question("?")).unwrap().manifest.messages;
        has(&next[2].content, "101");
        lacks(&next[2].content, law);
    }
}

#[test]
fn a_quote_is_cited_by_its_own_clause_and_not_the_heading_above() {
    let desk = Desk::without_endpoint(1_500);
    desk.attach("lease.txt", "1. Rent\n\n1.1 The rent is paid on each quarter day.\n\n2. Keys");
    let turn = desk.turn(desk.question("When is the rent paid?"));
    assert_eq!(turn.citations[0].quote, "1.1 The rent is paid on each quarter day.");
    assert_eq!(turn.citations[0].found.as_ref().unwrap().clause.as_deref(), Some("1.1"));
}

#[test]
fn a_snapshot_replays_to_the_request_that_was_sent() {
    everywhere(|desk, l| {
        desk.attach("supply.txt", l.contract("Supply", &["Tel. 13912345678"], 200));
        crate::chat(desk, l, 0..7);
        let sent = desk.ask(&format!("13912345678 {}", l.small_talk(1)));
        let snapshot =
            desk.engine.sessions().snapshots(desk.session, &desk.turns()[7].id).unwrap().remove(0);
        let exported = serde_json::to_string(&snapshot).unwrap();
        assert_eq!(replay(&exported).unwrap(), sent.messages);
        assert!(replay(&exported.replacen("[PHONE_1]", "someone", 1)).is_err());
    });
}

#[test]
fn a_request_starts_as_the_one_before_it_did() {
    let desk = Desk::new(6_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 300));
    let [_, second, third] = [1, 2, 4].map(|n| desk.ask(&ENGLISH.small_talk(n)).messages);
    assert!(third.starts_with(&second[..second.len() - 1]));
}

#[test]
fn changes_can_be_asked_about_and_the_old_words_do_not_linger() {
    let desk = Desk::new(1_500);
    let old = "Invoices fall due within 30 days of receipt by the Buyer.";
    let attachment = desk.attach("terms.txt", ENGLISH.contract("Terms", &[old], 100));
    desk.file("terms.txt", ENGLISH.contract("Terms", &[&old.replace("30", "75")], 100));
    desk.server.always(&format!("It used to say “{old}”"));
    let request = desk.send(Ask {
        changes: Some(Versions::Previous { attachment }),
        ..desk.question("What changed?")
    });
    has(request.last(), "30 days");
    has(request.last(), "75 days");
    lacks(request.last(), "written records");
    assert!(desk.turns()[0].citations[0].earlier_version);
    lacks(&desk.ask("Is that fair?").text(), "30 days");
}

#[test]
fn quoted_clauses_say_when_one_is_amended_or_a_number_is_unknown() {
    let desk = Desk::without_endpoint(1_000);
    desk.attach("supply.txt", "SUPPLY AGREEMENT\n\n1. Interest. Late sums bear interest at 4% a year.\n\n2. Law. Scots law governs.");
    has(&remarks(&desk.turn(desk.question("What does clause 7 say?"))), "no such clause: clause 7");
    desk.attach(
        "amendment.txt",
        "AMENDMENT\n\nThe Supply Agreement changes so: in clause 1, 4% becomes 6%.",
    );
    let turn = desk.turn(desk.question("What is the interest on late sums?"));
    has(&remarks(&turn), "amendment refers to the first clause");
    has(&turn.citations[1].quote, "AMENDMENT");
}
