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

#[test]
fn an_item_comes_with_its_own_lead_in_and_a_row_with_its_headings() {
    let filler = |n| {
        format!(
            "keeps record number {n} of its own in some other form than the agreed one, and goes on doing so for long;"
        )
    };
    let items: String = ('a'..='p').map(|n| format!("({n}) {}\n", filler(n))).collect();
    let rows: String = (0..90).map(|n| format!("Part {n} | {n}.00 | {n} weeks\n")).collect();
    let contract = format!(
        "LEASE\n\n1. Default\n1.1 Ms Edda Marrowby is in default if she:\n{items}(q) keeps a goat.\n\n\
        2. Prices\nPart | Unit price | Lead time\n{rows}Impeller | 86.40 | 6 weeks\n"
    );
    let desk = Desk::new(600);
    desk.attach("lease.txt", contract);
    for (question, under, words) in [
        ("What about a goat?", "is in default if she:", "keeps a goat"),
        ("Is an impeller listed?", "Unit price | Lead time", "86.40"),
    ] {
        let sent = desk.ask(question);
        has(sent.last(), words);
        has(sent.last(), under);
        lacks(&sent.text(), "Marrowby");
        let quoted = desk.turn(Ask { quotes: true, ..desk.question(question) });
        has(quoted.answer.lines().next().unwrap(), under);
    }
}

#[test]
fn a_request_says_when_it_holds_the_whole_text() {
    let desk = Desk::new(1_000);
    desk.attach("short.txt", ENGLISH.contract("Supply", &[], 3));
    has(desk.ask(&ENGLISH.small_talk(1)).last(), "That is the whole text.");
    let desk = Desk::new(1_000);
    desk.attach("long.txt", ENGLISH.contract("Supply", &[], 300));
    lacks(desk.ask(&ENGLISH.small_talk(1)).last(), "whole text");
}

#[test]
fn a_quote_picks_out_its_figures_and_the_questions_words() {
    let desk = Desk::without_endpoint(1_500);
    desk.attach("lease.txt", "1.1 The deposit of £900 is returned within thirty days.\n\n2. Keys");
    let cited = desk.turn(desk.question("When do I get my deposit?")).citations.remove(0);
    let words: Vec<_> =
        cited.key_words.iter().map(|it| &cited.quote[it.bytes(&cited.quote)]).collect();
    assert_eq!(words, ["deposit", "£900", "thirty days"]);
}

#[test]
fn an_endpoint_that_fails_its_test_writes_no_more_answers() {
    let desk = Desk::new(6_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[], 3));
    desk.server.always("It is 77 years.");
    let tested = desk.runtime.block_on(desk.engine.models().test(None)).unwrap();
    assert_eq!((tested.questions, desk.server.received().len()), (24, 24));
    assert!(tested.misleading > 12 && !tested.writing.english && !tested.writing.chinese);
    assert_eq!(desk.turns(), []);
    has(&remarks(&desk.turn(desk.question("How long is the term?"))), "so it writes no answer");
    assert_eq!(desk.server.received().len(), 24);
}
