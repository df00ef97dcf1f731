//! `terms`.

use super::*;

#[test]
fn terms_prints_each_value_with_its_quote_and_stores_nothing() {
    let shell = Shell::new();
    shell.write("a.txt", RENEWING);
    let report = shell.json(&[
        "terms",
        "--json",
        "--quotes",
        "--today",
        "2026-07-01",
        "supply.txt",
        "a.txt",
    ]);
    let terms = &report["documents"][1];
    let names =
        ["signed", "starts", "ends", "renews_for", "notice_to_stop_renewal", "last_day_for_notice"];
    assert_eq!(
        names.map(|name| &terms[name]["value"]),
        ["2016-09-23", "2016-09-23", "2021-09-23", "P1Y", "P90D", "2027-06-24"]
    );
    assert_eq!((&terms["file"], &terms["parties"][1]["role"]), (&json!("a.txt"), &json!("Buyer")));
    assert_eq!((&terms["ends"]["clause"], &terms["governing_law"]), (&json!("1"), &Value::Null));
    assert!(RENEWING.contains(terms["ends"]["quote"].as_str().unwrap()));
    assert!(terms["ends"]["working"].as_str().unwrap().contains("plus 5 years"));
    assert!(shell.server.received().is_empty() && !shell.home().exists());
}

#[test]
fn terms_uses_a_correction_in_later_runs_until_it_is_taken_back() {
    let shell = Shell::new();
    shell.write("a.txt", RENEWING);
    let ends = |paths: &[&str]| {
        shell.json(&[&["terms", "--json"], paths].concat())["documents"][0]["ends"]["value"].clone()
    };
    assert!(
        shell.run(&["terms", "--set", "starts=2017-01-31", "a.txt"]).contains("Corrected by hand")
    );
    assert_eq!([ends(&["a.txt"]), ends(&[])], ["2022-01-31", "2022-01-31"]);
    assert_eq!(ends(&["--unset", "starts", "a.txt"]), "2021-09-23");
}

#[test]
fn terms_writes_over_its_own_register_and_never_over_a_source() {
    let shell = Shell::new();
    std::fs::create_dir(shell.folder.path().join("deals")).unwrap();
    shell.write("deals/a.txt", RENEWING);
    for out in ["deals/all.xlsx", "deals/all.csv", "deals/all.ics"].repeat(2) {
        shell.run(&["terms", "--out", out, "deals"]);
    }
    assert_eq!(shell.json(&["terms", "--json", "deals"])["documents"].as_array().unwrap().len(), 1);

    shell.write("deals/prices.csv", "item,price\nbolt,2\n");
    let refused = shell.command(&["terms", "--out", "deals/prices.csv", "deals"]).output().unwrap();
    assert!(!refused.status.success());
    assert_eq!(
        std::fs::read(shell.folder.path().join("deals/prices.csv")).unwrap(),
        b"item,price\nbolt,2\n"
    );
}
