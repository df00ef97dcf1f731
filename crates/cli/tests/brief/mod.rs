//! `brief`, `ask --as` and `chat`.

use std::fs::File;

use crate::{Shell, succeeds};

const LEASE: &str = "TENANCY AGREEMENT

This agreement is made between Harrow Homes Ltd (the \"Landlord\") and Mina Okoro (the \"Tenant\").

1. Pets
The Tenant shall not keep any animal at the property without written consent.
";

#[test]
fn a_brief_asks_no_model_and_is_written_to_word() {
    let shell = Shell::new();
    shell.write("lease.txt", LEASE);
    let brief =
        shell.json(&["brief", "--json", "--for", "Tenant", "--out", "brief.docx", "lease.txt"]);
    assert_eq!((brief["kind"].as_str(), brief["for"].as_str()), (Some("lease"), Some("Tenant")));
    let point =
        brief["points"].as_array().unwrap().iter().find(|it| it["duty"] == "must_not").unwrap();
    assert!(point["text"].is_null() && point["clause"] == "1", "{point}");
    assert!(shell.run(&["read", "brief.docx"]).contains("shall not keep any animal"));
    assert!(shell.server.received().is_empty());
}

#[test]
fn a_penalty_or_an_indemnity_is_a_risk_only_to_the_party_that_owes_it() {
    let shell = Shell::new();
    shell.write("sale.md", include_str!("../../../../assets/samples/supply-agreement.md"));
    for (party, topic, duty) in [("Buyer", "duty", "they_must"), ("Supplier", "risk", "must")] {
        let brief = shell.json(&["brief", "--json", "--for", party, "sale.md"]);
        for clause in ["5.1", "8.2"] {
            let points = brief["points"].as_array().unwrap();
            let point = points.iter().find(|it| it["clause"] == clause).unwrap();
            assert!(point["topic"] == topic && point["duty"] == duty, "{party}: {point}");
        }
    }
}

#[test]
fn an_it_that_stands_for_nobody_is_given_no_duty() {
    let shell = Shell::new();
    let clause = "2. Forfeiture\nIf the Tenant owes £500 of rent, it shall be lawful for the Landlord to terminate this tenancy.";
    shell.write("lease.txt", format!("{LEASE}\n{clause}\n"));
    let brief = shell.json(&["brief", "--json", "--for", "Tenant", "lease.txt"]);
    let points = brief["points"].as_array().unwrap().iter();
    let duties = Vec::from_iter(points.filter(|it| it["clause"] == "2").map(|it| &it["duty"]));
    assert!(!duties.is_empty() && duties.iter().all(|duty| duty.is_null()), "{brief}");
}

#[test]
fn as_overrides_what_a_message_is_taken_to_mean() {
    let shell = Shell::new();
    let ask = ["ask", "--json", "--dry-run", "--file", "supply.txt", "thanks"];
    assert_eq!(shell.json(&ask)["intent"], "chat");
    assert_eq!(shell.json(&[&ask[..], &["--as", "question"]].concat())["intent"], "question");
}

#[test]
fn chat_follows_up_pins_and_clears() {
    let shell = Shell::new();
    shell.write("typed", "/pin We act for Norvik.\nWhich law governs?\n/nonsense\nIs there a cap?\n/clear\nWho signs?\n");
    let typed = File::open(shell.folder.path().join("typed")).unwrap();
    succeeds(shell.command(&["chat", "--file", "supply.txt"]).stdin(typed).output().unwrap());
    let sent = shell.server.take().into_iter().map(|it| it.text());
    let held: Vec<_> =
        sent.map(|it| (it.contains("Norvik"), it.contains("Which law governs?"))).collect();
    assert_eq!(held, [(true, true), (true, true), (false, false)]);
    assert!(!shell.home().exists());
}
