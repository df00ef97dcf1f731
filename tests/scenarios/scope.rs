//! What a question may draw on, and what it says of how much it did.

use proviso_engine::context::Mode;
use proviso_engine::view::Consent;
use proviso_engine::view::{Ask, Notice, Reach, Selection};
use proviso_tests::{Desk, ENGLISH};

use crate::{everywhere, has, lacks, notices, remarks};

#[test]
fn no_kind_of_question_without_the_session_layer_sends_an_earlier_message() {
    everywhere(|desk, l| {
        let clause = l.say("Liability is capped at the fees paid.", "责任以已付费用为限。");
        let attachment = desk.attach("supply.txt", l.contract("Supply", &[clause], 120));
        desk.ask(l.say(
            "Our limit is 4 million. Is liability capped?",
            "我方上限是4 million。责任有上限吗？",
        ));
        desk.server.always("NO");
        desk.server.take();
        let selection = Selection { text: clause.into(), attachment: Some(attachment), page: None };
        for selection in [Some(selection), None] {
            for task in proviso_engine::context::Task::ALL {
                for (mode, thorough) in
                    [(Mode::TurnOnly, true), (Mode::TurnOnly, false), (Mode::Isolated, false)]
                {
                    let follow_up = desk.question(l.say("And is that enough?", "那这个够吗？"));
                    desk.turn(Ask {
                        mode: Some(mode),
                        task: Some(task),
                        thorough,
                        selection: selection.clone(),
                        ..follow_up
                    });
                }
            }
        }
        desk.server.received().iter().for_each(|request| lacks(&request.text(), "4 million"));
    });
}

#[test]
fn an_answer_that_reworded_a_file_is_a_reference_once_the_file_goes() {
    for detach in [false, true] {
        let desk = Desk::new(2_000);
        let loan = desk.attach(
            "loan.txt",
            ENGLISH.contract("Loan", &["The Lender may demand repayment at will."], 90),
        );
        desk.attach("lease.txt", ENGLISH.contract("Lease", &["The rent is 800 a month."], 90));
        for (question, answer) in [
            ("When is repayment due under the loan?", "Whenever the bank fancies."),
            ("Say it in French.", "Quand la banque voudra."),
            ("What is the rent in the lease?", "“The rent is 800 a month.”"),
        ] {
            desk.server.always(answer);
            desk.ask(question);
        }
        if detach {
            desk.engine.library().detach(loan, Consent::NotAsked).unwrap();
        } else {
            desk.file("loan.txt", ENGLISH.contract("Loan", &["Repayment is due in 2040."], 90));
        }
        let messages = desk.ask("Anything else?").messages;
        assert_eq!(messages[1].content, "When is repayment due under the loan?");
        assert_eq!(messages[2].content, "[see loan.txt]");
        assert!(
            messages
                .iter()
                .all(|it| !it.content.contains("fancies") && !it.content.contains("banque"))
        );
        has(&messages[6].content, "800 a month");
    }
}

#[test]
fn a_caveat_follows_from_what_was_read_and_never_goes_back_to_the_model() {
    for (routine, is_part) in [(300, true), (2, false)] {
        for answer in [
            "Payment is due no later than 30 days (Section 4.2).",
            "None of the contracts contains one.",
        ] {
            let desk = Desk::new(1_000);
            desk.attach(
                "supply.txt",
                ENGLISH.contract("Supply", &["Payment is due in 30 days."], routine),
            );
            desk.server.always(answer);
            let turn = desk.turn(desk.question("When is payment due?"));
            assert_eq!((turn.answer.as_str(), turn.verdict), (answer, None));
            assert_eq!(notices(&turn).contains(&Notice::PartRead), is_part);
            assert_eq!(desk.ask("Why?").messages[2].content.replace(" [#0]", ""), answer);
        }
    }
}

#[test]
fn a_folder_is_counted_once_for_the_user_and_for_the_model() {
    let desk = Desk::new(1_000);
    let files = (0..60).map(|n| {
        let clause = format!("The deposit for unit {n} is two months of rent, held until the end.");
        desk.file(&format!("leases/{n}.txt"), ENGLISH.contract("Lease", &[&clause], 2))
    });
    desk.engine.library().attach(desk.session, &files.collect::<Vec<_>>()).unwrap();
    let turn = desk.turn(desk.question("What is the deposit?"));
    let sent = desk.server.received().remove(0);
    let read = sent.last().matches("<document name").count() as u32;
    assert!((2..60).contains(&read));
    assert_eq!((turn.scope, turn.coverage.len() as u32), (Reach { files: 60, read }, read));
    assert_eq!(remarks(&turn).matches(&format!("{read} of 60")).count(), 1);
    assert_eq!(sent.text().matches(&format!("{read} of 60")).count(), 1);
}

#[test]
fn quotes_say_when_more_files_match_than_they_list() {
    let desk = Desk::without_endpoint(2_000);
    for (n, law) in ["Iceland", "Peru", "Kenya", "Nepal"].into_iter().enumerate() {
        let clause = format!("This agreement is governed by the law of {law}.");
        desk.attach(&format!("{n}.txt"), ENGLISH.contract("Supply", &[&clause], 4));
        let cut = notices(&desk.turn(desk.question("Which law governs?")));
        assert_eq!(cut.contains(&Notice::ListCut { shown: 3, matching: 4 }), n == 3, "{cut:?}");
    }
}

#[test]
fn a_question_can_be_held_to_some_of_the_files() {
    let desk = Desk::new(1_000);
    let north = desk.attach("north.txt", "1. The deposit is 1111.");
    desk.attach("south.txt", "1. The deposit is 2222.");
    let text =
        desk.send(Ask { only: Some(vec![north]), ..desk.question("What is the deposit?") }).text();
    has(&text, "1111");
    lacks(&text, "2222");
    lacks(&text, "south");
}

#[test]
fn what_changed_sends_the_difference_without_being_told_which_file() {
    everywhere(|desk, l| {
        let old = l.say("Invoices fall due within 30 days.", "发票应在30日内支付。");
        desk.attach("terms.txt", l.contract("Terms", &[old], 100));
        desk.file("terms.txt", l.contract("Terms", &[&old.replace("30", "75")], 100));
        let request = desk.ask(l.say("What changed?", "改了什么？"));
        has(request.last(), old);
        has(request.last(), &old.replace("30", "75"));
        lacks(&desk.ask(l.say("What changes need consent?", "变更需要同意吗？")).text(), old);
    });
}

#[test]
fn an_isolated_question_opens_no_other_file() {
    let desk = Desk::new(1_000);
    let attachment = Some(desk.attach("lease.txt", "1. The rent is 800."));
    desk.attach("loan.txt", "1. Interest is 4%.");
    desk.file("loan.txt", "1. Interest is 12% now.");
    let selection = Some(Selection { text: "The rent is 800.".into(), attachment, page: None });
    has(
        desk.send(Ask { mode: Some(Mode::Isolated), selection, ..desk.question("Explain.") })
            .last(),
        "800",
    );
    assert!(!desk.engine.library().attachments(desk.session).unwrap()[1].changed);
}
