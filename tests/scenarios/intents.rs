//! What a message is taken to mean, and how each kind is answered.

use proviso_engine::context::Intent;
use proviso_engine::today;
use proviso_engine::view::{AnswerKind, Ask, BriefTopic, Duty, Support, Turn};
use proviso_tests::Desk;

use crate::{has, lacks};

const LEASE: &str = "RESIDENTIAL TENANCY AGREEMENT

This agreement is made between Harrow Homes Ltd (the \"Landlord\") and Mina Okoro (the \"Tenant\").

1. Rent
The Tenant shall pay rent of £950 per month in advance on the first day of each month.

2. Deposit
The Landlord shall return the deposit within 14 days after the tenancy ends.

3. Pets
The Tenant shall not keep any animal at the property without written consent.

4. Entry
The Landlord may enter the property at any time without notice.

5. Indemnity
The Tenant shall indemnify the Landlord against all losses, however caused.
";

const CHINESE_LEASE: &str = "房屋租赁合同

出租方（甲方）：青禾置业有限公司
承租方（乙方）：林晓

第一条 租金
乙方应于每月5日前向甲方支付租金3000元。

第二条 转租
乙方不得将房屋转租给任何第三人。

第三条 押金
甲方应在租赁期满后7日内退还押金。
";

fn say(desk: &Desk, message: &str) -> Turn {
    desk.turn(desk.question(message))
}

fn marked(turn: &Turn) -> Vec<&str> {
    turn.unsupported.iter().map(|span| &turn.answer[span.bytes(&turn.answer)]).collect()
}

#[test]
fn a_brief_sorts_duties_by_the_readers_side() {
    let desk = Desk::without_endpoint(3_000);
    for (text, us, them, ban) in
        [(LEASE, "Tenant", "Landlord", "any animal"), (CHINESE_LEASE, "乙方", "甲方", "转租")]
    {
        let (file, briefs) = (desk.attach(&format!("{us}.txt"), text), desk.engine.briefs());
        let duty = |party| {
            briefs.set_party(file, party).unwrap();
            let points = briefs.of(file, today()).unwrap().points;
            for point in &points {
                assert_eq!(point.source.is_none(), point.topic == BriefTopic::Missing);
            }
            let found = points
                .iter()
                .find(|it| it.source.as_ref().is_some_and(|it| it.quote.contains(ban)));
            found.unwrap().duty
        };
        assert_eq!(duty(None), None);
        assert_eq!(duty(Some(us)), Some(Duty::MustNot));
        assert_eq!(duty(Some(them)), Some(Duty::TheyMust));
    }
}

#[test]
fn with_no_model_the_everyday_messages_are_answered_from_the_brief() {
    let desk = Desk::without_endpoint(3_000);
    let file = desk.attach("lease.txt", LEASE);
    desk.engine.briefs().set_party(file, Some("Tenant")).unwrap();
    for (message, intent, wanted) in [
        ("Summarise this", Intent::Overview, "£950"),
        ("What should I worry about?", Intent::Risks, "indemnify"),
        ("What are my obligations?", Intent::Obligations, "£950"),
    ] {
        let turn = say(&desk, message);
        assert_eq!((turn.intent, turn.kind), (intent, AnswerKind::Brief));
        has(&turn.answer, wanted);
        assert_eq!(turn.coverage[0].read, 1.0);
        assert!(turn.citations.iter().all(|it| it.found.is_some() && it.support == Support::Shown));
    }
    assert_eq!(desk.engine.sessions().get(desk.session).unwrap().title.as_deref(), Some("lease"));
}

#[test]
fn an_endpoint_reads_all_of_it_and_is_told_the_readers_side() {
    let desk = Desk::new(6_000);
    let file = desk.attach("lease.txt", LEASE);
    desk.engine.briefs().set_party(file, Some("Tenant")).unwrap();
    let sent = desk.ask("What are my obligations?").text();
    ["£950", "14 days", "any animal", "indemnify", "The user is: Tenant"]
        .iter()
        .for_each(|it| has(&sent, it));
}

#[test]
fn a_greeting_sends_nothing_and_is_no_part_of_the_history() {
    let desk = Desk::new(6_000);
    desk.attach("lease.txt", LEASE);
    let turn = say(&desk, "thanks");
    assert_eq!((turn.kind, turn.citations.len()), (AnswerKind::Greeting, 0));
    assert!(desk.server.received().is_empty());
    lacks(&desk.ask("How much is the rent?").text(), "thanks");

    let overridden = Ask { intent: Some(Intent::Question), ..desk.question("thanks") };
    has(&desk.send(overridden).text(), "thanks");
}

#[test]
fn a_draft_has_no_ticks_and_marks_what_nobody_gave() {
    let desk = Desk::new(6_000);
    desk.attach("lease.txt", LEASE);
    desk.server
        .always("Under clause 2 you had 14 days [#1]. Pay £400 within 9 days, as clause 17 says.");
    let turn = say(&desk, "Draft an email to the landlord asking for my £400 deposit back");
    assert_eq!((turn.kind, turn.citations.len()), (AnswerKind::Draft, 0));
    assert_eq!(marked(&turn), ["9 days", "clause 17"]);

    // An invented figure stays marked, however often it is reworded.
    desk.server.always("Pay £400 within 9 days.");
    let shorter = say(&desk, "shorter");
    assert_eq!((shorter.intent, shorter.question.as_str()), (Intent::Rework, "shorter"));
    assert_eq!(marked(&shorter), ["9 days"]);
    has(&desk.server.received().last().unwrap().text(), "as clause 17 says");
}

#[test]
fn with_no_model_a_letter_quotes_the_clause_that_was_being_discussed() {
    let desk = Desk::without_endpoint(3_000);
    desk.attach("lease.txt", LEASE);
    say(&desk, "When is the deposit returned?");
    let letter = say(&desk, "Write to the landlord about this").answer;
    ["Dear Harrow Homes Ltd", "within 14 days", "Say what you are asking for"]
        .iter()
        .for_each(|it| has(&letter, it));
    assert!(letter.ends_with("Mina Okoro"), "{letter}");
}

#[test]
fn a_reply_from_a_detached_file_is_not_sent_to_be_reworked() {
    let desk = Desk::new(6_000);
    let file = desk.attach("lease.txt", LEASE);
    desk.server.always("It is £950 a month [#1].");
    say(&desk, "How much is the rent?");
    desk.engine.library().detach(file, proviso_engine::view::Consent::Given).unwrap();
    lacks(&desk.ask("shorter").text(), "950");
}

#[test]
fn a_locked_files_brief_is_shown_and_never_stored() {
    let mut desk = Desk::without_endpoint(3_000);
    let file = desk.attach("lease.pdf", include_bytes!("fixtures/locked.pdf"));
    desk.engine.library().unlock(file, "sesame").unwrap();
    has(&say(&desk, "Summarise this").answer, "Say which party you are");
    desk.restart();
    assert_eq!(desk.turns()[0].answer, "[see lease.pdf]");
}

#[test]
fn where_no_party_is_named_the_reader_chooses_from_the_roles() {
    let desk = Desk::without_endpoint(3_000);
    let file = desk.attach(
        "form.txt",
        format!(
            "{}\n6. The Landlord shall repair the roof.",
            &LEASE[LEASE.find("1. Rent").unwrap()..]
        ),
    );
    assert_eq!(desk.engine.briefs().of(file, today()).unwrap().parties, [["Tenant"], ["Landlord"]]);
}
