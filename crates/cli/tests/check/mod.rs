use serde_json::json;

use crate::{Shell, succeeds};

fn lease(years: &str, law: &str) -> String {
    format!(
        "LEASE\n\n1. This Lease shall continue for {years} years.\n\n2. This Lease is governed by the laws of {law}.\n"
    )
}

#[test]
fn a_draft_gets_a_finding_for_each_position_and_a_mark_up() {
    let shell = Shell::new();
    shell.write("lease.txt", lease("five", "Texas"));
    let positions = ["three years at most", "English or Delaware law", "Pets are allowed"];
    let mut arguments = vec!["check", "--json", "lease.txt", "--out", "ours.docx", "--drop", "2"];
    arguments.extend(positions.iter().flat_map(|position| ["--position", position]));
    let printed = succeeds(shell.offline(&arguments).output().unwrap());
    let findings = &serde_json::from_str::<serde_json::Value>(&printed).unwrap()["findings"];
    let all = |key| json!([findings[0][key], findings[1][key], findings[2][key]]);
    assert_eq!(all("position"), json!(positions));
    assert_eq!(all("verdict"), json!(["conflicts", "conflicts", "unclear"]));
    assert_eq!((&findings[1]["clause"], &findings[1]["read"]), (&json!("2"), &json!(1.0)));

    let marked_up = shell.run(&["read", "ours.docx"]);
    assert!(marked_up.contains("for three years") && marked_up.contains("Texas"), "{marked_up}");
    assert!(shell.run(&["sessions"]).trim().is_empty());
}

#[test]
fn checking_other_positions_keeps_the_wording_given_for_earlier_ones() {
    let shell = Shell::new();
    shell.write("lease.txt", lease("five", "Texas"));
    let marked_up = |position, more: &[&str]| {
        let check = ["check", "--session", "s", "lease.txt", "--out", "ours.docx", "--position"];
        shell.run(&[&check[..], &[position], more].concat());
        shell.run(&["read", "ours.docx"])
    };
    marked_up("three years at most", &["--wording", "1=This Lease lasts one summer."]);
    assert!(!marked_up("English law", &[]).contains("one summer"));
    assert!(marked_up("three years at most", &[]).contains("one summer"));
}

#[test]
fn your_own_verdict_and_clause_are_kept_until_you_take_them_back() {
    let shell = Shell::new();
    shell.write("lease.txt", lease("five", "Texas"));
    let finding = |more: &[&str]| {
        let check = ["check", "--json", "--quotes", "--session", "s", "lease.txt"];
        let found =
            shell.json(&[&check[..], &["--position", "Local courts decide"], more].concat());
        json!(["verdict", "own_verdict", "clause"].map(|key| &found["findings"][0][key]))
    };
    let own = json!(["conflicts", true, "2"]);
    assert_eq!(finding(&["--clause", "1=2", "--verdict", "1=conflicts"]), own);
    assert_eq!(finding(&[]), own);
    assert_eq!(finding(&["--undo", "1"])[0], "unclear");
}

#[test]
fn a_playbook_runs_over_a_folder_as_a_table() {
    let shell = Shell::new();
    std::fs::create_dir(shell.folder.path().join("leases")).unwrap();
    shell.write("leases/a.txt", lease("five", "England"));
    shell.write("leases/b.txt", lease("two", "Texas"));
    shell.write("ours.md", "# Ours\n\n- Three years at most\n- English law\n");
    shell.run(&["playbook", "add", "ours.md"]);
    shell.run(&["checklist", "save", "Short", "--question", "Three years at most"]);

    shell.run(&["check", "--playbook", "ours", "--out", "table.csv", "leases"]);
    let table = std::fs::read_to_string(shell.folder.path().join("table.csv")).unwrap();
    let states: Vec<_> = table.lines().skip(1).filter_map(|line| line.rsplit(',').next()).collect();
    assert_eq!(states, ["conflicts", "meets", "meets", "conflicts"]);
    let short = shell.json(&["check", "--json", "--playbook", "Short", "leases"]);
    assert_eq!(short["documents"][1]["findings"][0]["verdict"], "meets");
    assert!(shell.server.received().is_empty());
}

#[test]
fn with_no_terminal_a_models_wording_needs_its_flag_and_no_login_name_is_used() {
    let shell = Shell::new();
    shell.write("lease.txt", "LEASE\n\n1. The Tenant shall keep no pets in the flat.\n");
    shell.server.always(
        "CONFLICTS It bars them: “The Tenant shall keep no pets in the flat.”\n```\nThe Tenant may keep one cat in the flat.\n```",
    );
    let marked_up = |more: &[&str]| {
        let check = ["check", "lease.txt", "--out", "ours.docx", "--position", "Pets are allowed"];
        shell.run(&[&check[..], more].concat());
        shell.run(&["read", "ours.docx"])
    };
    assert!(marked_up(&[]).contains("no pets"));
    let accepted = marked_up(&["--accept-model-wording"]);
    assert!(
        accepted.contains("one cat in the flat") && accepted.contains("[comment: Author:"),
        "{accepted}"
    );
}

#[test]
fn comments_reach_the_other_side_only_when_their_author_is_named() {
    let shell = Shell::new();
    shell.write("lease.txt", lease("five", "Texas"));
    shell.write("new.txt", lease("three", "Ohio"));
    shell.run(&[
        "check",
        "lease.txt",
        "--position",
        "three years at most",
        "--author",
        "Partner",
        "--out",
        "draft.docx",
    ]);
    let redline = |more: &[&str]| {
        let compare = ["compare", "draft.docx", "new.txt", "--out", "redline.docx"];
        let done = shell.offline(&[&compare[..], more].concat()).output().unwrap();
        (String::from_utf8(done.stderr).unwrap(), shell.run(&["read", "redline.docx"]))
    };
    let (said, text) = redline(&[]);
    assert!(
        said.contains("Left out: 1 comment by “Partner”") && !text.contains("Partner"),
        "{said}"
    );
    assert!(redline(&["--keep-comments", "Partner"]).1.contains("[comment: Partner:"));
}
