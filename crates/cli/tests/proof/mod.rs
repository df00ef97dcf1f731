//! `proof`.

use super::*;

#[test]
fn proof_lists_each_slip_with_its_place_and_stores_nothing() {
    let shell = Shell::new();
    shell.write(
        "draft.txt",
        "1. Fees. The fee is Five Thousand Dollars ($50,000.50).\n\u{c}2. Term. It ends as Section 9 says.\n",
    );
    assert_eq!(
        shell.json(&["proof", "--json", "draft.txt"])["findings"],
        json!([
            { "kind": "figures_disagree", "clause": "1", "page": 1,
              "message": "The words say 5,000, and the figures say 50,000.5.",
              "quote": "The fee is Five Thousand Dollars ($50,000.50)." },
            { "kind": "dead_reference", "clause": "2", "page": 2,
              "message": "There is no clause 9.", "quote": "It ends as Section 9 says." },
        ])
    );
    assert!(shell.run(&["proof", "draft.txt"]).contains("2, p. 2: There is no clause 9.\n"));
    assert!(shell.server.received().is_empty() && !shell.home().exists());
}

#[test]
fn proof_says_when_it_found_nothing() {
    let shell = Shell::new();
    shell.write("clean.txt", LAW);
    assert_eq!(shell.run(&["proof", "clean.txt"]), "No slips were found.\n");
    assert_eq!(shell.json(&["proof", "--json", "clean.txt"])["findings"], json!([]));
}

#[test]
fn a_dismissed_slip_stays_away_until_it_is_restored() {
    let shell = Shell::new();
    shell.write("draft.txt", "1. Fees. The fee is $____.\n\n2. Term. It ends as Section 9 says.\n");
    let listed = |more: &[&str]| {
        let proof =
            shell.json(&[&["proof", "--json", "--session", "s", "draft.txt"], more].concat());
        (proof["findings"].as_array().unwrap().len(), proof["dismissed"].clone())
    };
    assert_eq!(listed(&["--dismiss", "2"]), (1, json!(1)));
    assert_eq!(listed(&[]), (1, json!(1)));
    assert_eq!(listed(&["--restore"]), (2, json!(0)));
}
