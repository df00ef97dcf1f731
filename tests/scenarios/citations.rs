//! What Proviso makes of a model's reply: labels become quotes, and what has no source is marked.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proviso_engine::view::{Notice, Progress, Support, Turn};
use proviso_tests::{Desk, ENGLISH, Reply};

use crate::{everywhere, has, notices};

const PAYMENT: &str = "Invoices are payable within thirty days of receipt.";

/// Replies with `answer`, in which `[#]` becomes the label of the passage that holds `clause`.
fn citing(desk: &Desk, clause: &'static str, answer: &'static str) {
    desk.server.script(move |request| {
        let before = &request.last()[..request.last().find(clause).unwrap()];
        let label = before.rsplit("[#").next().unwrap().split([' ', ']']).next().unwrap();
        Reply::Text(answer.replace("[#]", &format!("[#{label}]")))
    });
}

fn reply_on_payment(answer: &'static str) -> Turn {
    let desk = Desk::new(1_000);
    let clauses = [&format!("Prices exclude tax. {PAYMENT} Late sums bear interest at 4%.")[..]];
    desk.attach("supply.txt", ENGLISH.contract("Supply", &clauses, 100));
    citing(&desk, PAYMENT, answer);
    desk.turn(desk.question("When are invoices payable?"))
}

fn unsupported(turn: &Turn) -> Vec<String> {
    let figures = notices(turn).into_iter().find_map(|notice| match notice {
        Notice::Unsupported { figures } => Some(figures),
        _ => None,
    });
    figures.unwrap_or_default()
}

#[test]
fn a_label_becomes_the_sentence_that_backs_the_answer() {
    everywhere(|desk, l| {
        let clause = l.say(PAYMENT, "需方应在收到发票后三十日内付款。");
        let around = l.say(
            "Prices exclude tax. * Title passes on delivery.",
            "价格不含税。*所有权自交付时转移。",
        );
        desk.attach("supply.txt", l.contract("Supply", &[&around.replace('*', clause)], 200));
        citing(desk, clause, l.say("Within 30 days [#].", "30日内付款[#]。"));
        let turn =
            desk.turn(desk.question(l.say("When are invoices payable?", "收到发票后何时付款？")));
        assert_eq!(
            (turn.answer.as_str(), turn.answered),
            (l.say("Within 30 days.", "30日内付款。"), true)
        );
        let [cited] = &turn.citations[..] else { panic!("{:?}", turn.citations) };
        assert_eq!((cited.quote.as_str(), cited.verified), (clause, true));
        has(cited.found.as_ref().unwrap().clause.as_ref().unwrap(), "101");
        assert_eq!(turn.unsupported, []);
    });
}

#[test]
fn an_answer_with_no_label_is_cited_only_where_a_sentence_plainly_backs_it() {
    assert_eq!(reply_on_payment("They are payable in 30 days.").citations[0].quote, PAYMENT);
    assert_eq!(reply_on_payment("Ask your accountant.").citations, []);
}

#[test]
fn figures_clauses_and_pages_that_the_cited_text_lacks_are_marked() {
    let turn = reply_on_payment("Within 45 days, under Section 30 on page 3047, from 1 May [#].");
    assert_eq!(unsupported(&turn), ["45 days", "Section 30", "page 3047", "1", "May"]);
    assert_eq!(turn.unsupported.len(), 5);
    let right = reply_on_payment("Within 30 days, under clause 51, or else at four per cent [#].");
    assert_eq!(unsupported(&right), [""; 0]);
}

#[test]
fn a_figure_in_another_unit_or_from_an_earlier_question_takes_the_tick_away() {
    let turn = reply_on_payment("Within 30 weeks [#].");
    assert_eq!(unsupported(&turn), ["30 weeks"]);
    assert!(!turn.citations[0].verified && turn.citations[0].caveat.is_some());

    let desk = Desk::new(1_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[PAYMENT], 3));
    desk.ask("We usually take 75 days. Is that common?");
    citing(&desk, PAYMENT, "They are payable within 75 days [#].");
    assert_eq!(unsupported(&desk.turn(desk.question("When are invoices payable?"))), ["75 days"]);
}

#[test]
fn a_right_sum_keeps_its_tick_and_shows_its_working() {
    const RENT: &str = "The rent is $1,200 a month.";
    let desk = Desk::new(1_000);
    desk.attach("lease.txt", ENGLISH.contract("Lease", &[RENT], 3));
    let question = "What is the rent for 3 months?";
    citing(&desk, RENT, "The rent comes to $3,600 [#].");
    let right = desk.turn(desk.question(question));
    let sums = vec!["$1,200 × 3 months = $3,600".to_owned()];
    assert!(right.citations[0].verified && notices(&right).contains(&Notice::Worked { sums }));
    citing(&desk, RENT, "The rent comes to $3,800 [#].");
    assert_eq!(unsupported(&desk.turn(desk.question(question))), ["$3,800"]);
}

#[test]
fn no_tick_goes_on_another_subject_or_on_another_partys_duty() {
    const ROOF: &str = "The Landlord shall repair the roof.";
    let desk = Desk::new(1_000);
    desk.attach("lease.txt", format!("LEASE\n\n1. {ROOF} The Tenant shall pay the rent."));
    citing(&desk, ROOF, "No, the landlord needs your permission to come in [#].");
    let unrelated = desk.turn(desk.question("Can the landlord come in?")).citations.remove(0);
    assert_eq!((unrelated.verified, unrelated.support), (false, Support::Unrelated));

    citing(&desk, ROOF, "The Tenant must repair the roof [#].");
    let turn = desk.turn(desk.question("Who repairs the roof?"));
    assert_eq!(
        (unsupported(&turn), turn.citations[0].verified),
        (vec!["Tenant must".into()], false)
    );
}

#[test]
fn earlier_answers_keep_a_label_that_names_no_passage() {
    let desk = Desk::new(1_000);
    desk.attach("supply.txt", ENGLISH.contract("Supply", &[PAYMENT], 3));
    citing(&desk, PAYMENT, "Within 30 days [#].");
    desk.ask("When are invoices payable?");
    has(&desk.ask("And by whom?").text(), "Within 30 days [#0].");
}

#[test]
fn the_reply_says_whether_the_passages_answer() {
    let turn = reply_on_payment("NOT_FOUND: they give no date.");
    assert_eq!((turn.answered, turn.answer.as_str()), (false, "they give no date."));
    assert!(turn.citations.is_empty() && notices(&turn).contains(&Notice::NotAnswered));
    assert!(reply_on_payment("No, nothing is payable early [#].").answered);
}

#[test]
fn proposed_wording_is_no_failed_quote() {
    let turn = reply_on_payment(
        "Ask for longer [#]:\n\n```\n“Invoices are payable within 90 days of acceptance.”\n```",
    );
    assert_eq!((turn.proposals.len(), &turn.unsupported[..]), (1, &[][..]));
    assert!(turn.citations.iter().all(|cited| cited.verified));
}

#[test]
fn a_quote_credited_to_the_wrong_file_gets_no_tick() {
    let desk = Desk::new(2_000);
    desk.attach("north-lease.txt", format!("WAREHOUSE LEASE\n\n1. {PAYMENT}"));
    desk.attach(
        "south-loan.txt",
        "BRIDGING LOAN\n\n1. Interest is paid at the end of each quarter.",
    );
    for (answer, verified) in [
        ("south-loan.txt says “Q”", false),
        ("Under the Bridging Loan:\n\n> Q", false),
        ("“Q” (south-loan.txt, 1)", false),
        ("“Q” (north-lease.txt, 1), unlike south-loan.txt", true),
        ("south-loan.txt is silent. The lease says “Q”", true),
    ] {
        desk.server.always(&answer.replace('Q', PAYMENT));
        let cited = desk.turn(desk.question("When are sums payable?")).citations.remove(0);
        assert_eq!((cited.verified, cited.caveat.is_none()), (verified, verified), "{answer}");
        assert_eq!(cited.found.unwrap().file, "north-lease.txt");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn what_streams_is_the_answer_and_holds_no_label(
        pieces in prop::collection::vec(prop::sample::select(vec![
            "Rent", " is", " 800", "。", ".", " [#1]", "[#12 4.2(b) p.3]", "【#2】", " ([#1])", " (see [#1])", "[sic]", "\n", "押金", "NOT_FOUND", "**",
        ]), 1..10),
    ) {
        let desk = Desk::new(1_000);
        desk.server.always(&(pieces.concat() + "!"));
        let mut streamed = String::new();
        let on = |progress| if let Progress::Text { text } = progress { streamed += &text };
        let turn = desk.try_ask(desk.question("Rent?"), on).unwrap();
        prop_assert_eq!(&streamed, &turn.answer);
        prop_assert!(!streamed.contains('#'));
    }
}
