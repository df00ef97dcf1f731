use proviso_search::Why;

use crate::desk::{Desk, Found, LEASE, SUPPLY};

fn ask(question: &str) -> Found {
    Desk::with(&[("supply.txt", SUPPLY)]).ask(question)
}

#[test]
fn lay_words_find_legal_ones() {
    ask("How do we get out of this?").within(1, "90 days");
    Desk::with(&[("a.txt", LEASE)]).ask("押金什么时候退？").within(1, "保证金六万元");
}

#[test]
fn the_thesaurus_crosses_languages() {
    ask("适用哪国法律？").within(1, "England and Wales");
    Desk::with(&[("a.txt", LEASE)]).ask("How big is the deposit?").within(1, "保证金六万元");
}

#[test]
fn a_clause_asked_for_by_number_comes_first() {
    assert_eq!(ask("What does 6.1(b) say?").within(1, "outside Yorkshire"), Why::AskedByNumber);
    assert_eq!(ask("Explain the second schedule").within(1, "Tolerances"), Why::AskedByNumber);
    let found = Desk::with(&[("a.txt", LEASE)]).ask("第5条说了什么？");
    assert_eq!(found.within(1, "饲养动物"), Why::AskedByNumber);
}

#[test]
fn a_list_item_brings_its_lead_in() {
    let found = ask("Can production move outside Yorkshire?");
    found.within(1, "outside Yorkshire");
    found.within(3, "without the written permission");
}

#[test]
fn a_clause_brings_its_definitions_and_cross_references() {
    let found = ask("depot storage");
    assert_eq!(found.within(4, "national strike"), Why::Definition);
    assert_eq!(found.within(4, "risk of its theft"), Why::CrossReference);
}

#[test]
fn an_amendment_follows_the_clause_it_changes_even_if_only_the_original_is_named() {
    let amendment = "AMENDMENT NO. 1\n\nAlder Components Ltd and Birch Machines Inc. amend their \
        Supply Agreement.\n\n1. In clause 4.2, \"4%\" becomes \"6%\".\n\n2. All else stands.";
    let documents = [("supply.txt", SUPPLY), ("change.txt", amendment), ("lease.txt", LEASE)];
    let found = Desk::with(&documents).ask("What is the interest rate in supply.txt?");
    found.within(1, "4% a year");
    assert_eq!(found.within(2, "becomes \"6%\""), Why::Amendment);
}

#[test]
fn a_question_on_the_whole_starts_at_the_opening_and_small_talk_finds_nothing() {
    let found = ask("Summarise this contract");
    found.within(1, "SUPPLY AGREEMENT");
    assert!(!found.lacks("England and Wales"));
    assert_eq!(ask("Thanks!").hits, []);
    assert_eq!(ask("zebra quartet").hits, []);
}

#[test]
fn a_quote_is_its_clause_without_the_heading_above() {
    let quote = Desk::with(&[("supply.txt", SUPPLY)]).first_quote("Which currency?").to_owned();
    assert!(quote.starts_with("4.1") && quote.contains("pounds sterling"), "{quote}");
}

#[test]
fn a_partys_name_does_not_lead_to_the_opening() {
    let found = ask("We're Birch Machines. Is Alder Components' liability limited?");
    assert!(!found.hits.iter().take(3).any(|(_, text, _)| text.contains("Alder")));
    ask("Who is Alder?").within(1, "Alder Components");
}

#[test]
fn a_schedules_paragraph_is_not_the_clause_of_that_number() {
    let text = "1. Goods. They are listed.\n\n2. Payment. It is monthly.\n\nSchedule 1\n\n1. Uptime. It is constant.\n\n2. Credits. Downtime earns them.";
    let desk = Desk::with(&[("a.txt", text)]);
    assert!(desk.first_quote("What does paragraph 2 of Schedule 1 say?").contains("Downtime"));
    assert_eq!(desk.rank("Explain clause 9.9").unknown_numbers, ["clause 9.9"]);
}

#[test]
fn a_question_on_the_parties_reads_the_opening() {
    ask("Who are the parties?").within(1, "Alder Components");
}

#[test]
fn a_request_about_the_whole_is_no_keyword_search() {
    for request in
        ["Translate this contract into Chinese", "What are the main risks?", "把这份合同翻译成中文"]
    {
        assert!(!ask(request).lacks("England and Wales"), "{request}");
    }
}

#[test]
fn a_rule_brings_the_clauses_that_set_it_aside() {
    let text = "1. Storms\n1.1 We cover damage by storm.\n1.2 However, fences are left out.\n\
        2. Keys\n2.1 We replace lost keys.\n3. Limits\n3.1 Clause 2.1 does not apply to a shed.";
    let mut desk = Desk::with(&[("policy.txt", text)]);
    assert!(desk.first_quote("Is storm damage covered?").ends_with("fences are left out."));
    desk.ask("Will you replace lost keys?").within(3, "does not apply to a shed");
}
