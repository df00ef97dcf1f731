//! What must hold through a kill, a second process, a full disk and a mistaken output path.

use std::process::Stdio;

use proviso_tests::{Reply, files_holding};
use serde_json::json;

use crate::Shell;

#[test]
fn a_kill_mid_answer_loses_no_finished_turn_and_leaves_no_half_answer() {
    let shell = Shell::new();
    shell.run(&["ask", "--session", "s", "first-question"]);
    shell.server.script(|_| Reply::Held("half-answer ".into()));
    let mut asking = shell.command(&["ask", "--session", "s", "second-question"]).spawn().unwrap();
    shell.server.wait_for(|request| request.last() == "second-question");
    asking.kill().unwrap();
    asking.wait().unwrap();

    let turns = &shell.json(&["show", "--session", "s", "--json"])["session"]["turns"];
    assert_eq!(
        (&turns[0]["answer"], &turns[1]["state"]["kind"]),
        (&json!("Noted."), &json!("unfinished"))
    );
    let next = shell.json(&["ask", "--session", "s", "--dry-run", "--json", "Third?"])["messages"]
        .to_string();
    assert!(
        next.contains("first-question")
            && !next.contains("second-question")
            && !next.contains("half-answer")
    );
}

#[test]
fn clear_from_a_second_process_ends_an_answer_in_flight() {
    let shell = Shell::new();
    shell.server.script(|_| Reply::Held("late-answer ".into()));
    let asking = shell
        .command(&["ask", "--session", "s", "late-question"])
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    shell.server.wait_for(|_| true);
    shell.run(&["clear", "--session", "s"]);
    assert_eq!(asking.wait_with_output().unwrap().status.code(), Some(1));
    assert!(files_holding(&shell.home(), "late-").is_empty());
}

/// A limit on file size makes writes fail as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_runs_out_of_room_loses_nothing() {
    let shell = Shell::new();
    shell.run(&["ask", "--session", "s", "first-question"]);
    let blocks = shell.home().join("proviso.db").metadata().unwrap().len() / 512;
    let ask = shell.command(&["ask", "--session", "s", &"long question ".repeat(2_000)]);
    let mut limited = std::process::Command::new("sh");
    limited
        .args(["-c", &format!("trap '' XFSZ; ulimit -f {blocks}; exec \"$@\""), "sh"])
        .arg(ask.get_program())
        .args(ask.get_args());
    let output = limited
        .envs(ask.get_envs().filter_map(|(name, value)| Some((name, value?))))
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&output.stderr).contains("disk"));

    let turns = &shell.json(&["show", "--session", "s", "--json"])["session"]["turns"];
    assert_eq!((turns.as_array().unwrap().len(), &turns[0]["answer"]), (1, &json!("Noted.")));
    assert_eq!(shell.server.received().len(), 1);
}

#[test]
fn a_document_cannot_drive_the_terminal() {
    let shell = Shell::new();
    shell.server.always("\u{1b}]0;title\u{7}Fine.");
    assert!(!shell.run(&["ask", "Well?"]).contains('\u{1b}'));
}

#[test]
fn no_output_replaces_a_source_under_any_spelling() {
    let shell = Shell::new();
    let at = |name: &str| shell.folder.path().join(name);
    std::fs::create_dir(at("deal")).unwrap();
    let (lease, prices) = ("1. The rent is 800.", "Item,Price\nBolt,4\n");
    shell.write("deal/lease.md", lease);
    shell.write("deal/prices.csv", prices);
    std::fs::hard_link(at("deal/lease.md"), at("hard.md")).unwrap();
    let mut spellings = vec!["deal/lease.md", "./deal/../deal/lease.md", "hard.md"];
    #[cfg(unix)]
    std::os::unix::fs::symlink(at("deal/lease.md"), at("soft.md")).unwrap();
    spellings.extend(cfg!(unix).then_some("soft.md"));
    let refused = |arguments: &[&str]| {
        let output = shell.command(arguments).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{arguments:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("was not replaced"));
    };
    shell.run(&["attach", "deal/lease.md"]);
    for out in spellings {
        refused(&["export", "--out", out]);
        refused(&["export", "--session", "another", "--out", out]);
    }
    for reviewed in ["deal", "deal/prices.csv"] {
        refused(&["review", "--question", "Rent?", "--out", "deal/prices.csv", reviewed]);
    }
    assert!(shell.server.received().is_empty());
    assert_eq!(std::fs::read_to_string(at("deal/lease.md")).unwrap(), lease);
    assert_eq!(std::fs::read_to_string(at("deal/prices.csv")).unwrap(), prices);

    // A review's own table may lie among its files, and is written again.
    for table in ["deal/table.csv", "deal/table.csv", "deal/table.xlsx", "deal/table.xlsx"] {
        shell.run(&["review", "--question", "Rent?", "--out", table, "deal"]);
    }
}

#[test]
fn someone_elses_file_is_replaced_only_with_force() {
    let shell = Shell::new();
    shell.write("a.txt", "1. The rent is 800.");
    shell.write("b.txt", "1. The rent is 900.");
    for command in [
        &["compare", "a.txt", "b.txt", "--author", "A", "--out", "mine.docx"][..],
        &["terms", "a.txt", "--out", "mine.csv"],
        &["export", "--out", "mine.md"],
    ] {
        let name = command[command.len() - 1];
        shell.write(name, "Mine.");
        let refused = shell.command(command).output().unwrap();
        assert!(String::from_utf8_lossy(&refused.stderr).contains("--force"), "{command:?}");
        assert_eq!(std::fs::read(shell.folder.path().join(name)).unwrap(), b"Mine.");
        shell.run(&[command, &["--force"]].concat());
        shell.run(command);
    }
}

#[test]
fn an_id_from_another_project_changes_nothing() {
    let shell = Shell::new();
    shell.write("a.txt", "1. The rent is 800.");
    shell.run(&["attach", "--session", "s", "a.txt"]);
    shell.run(&["pin", "--session", "s", "We are the tenant."]);
    shell.run(&["comments", "--session", "s", "add", "a.txt", "800", "Too much."]);
    let other = ["--project", "other", "--session", "s"];
    shell.run(&[&["pin", "Theirs."][..], &other].concat());
    for command in
        [&["unpin", "1"][..], &["comments", "remove", "1"], &["pin", "--edit", "1", "No."]]
    {
        let output = shell.command(&[command, &other].concat()).output().unwrap();
        assert_eq!(output.status.code(), Some(1), "{command:?}");
    }
    assert!(shell.run(&["show", "--session", "s"]).contains("We are the tenant."));
    assert!(shell.run(&["comments", "--session", "s"]).contains("Too much."));
}

#[cfg(unix)]
#[test]
fn a_files_name_and_words_stay_text_in_the_terminal_and_a_spreadsheet() {
    let shell = Shell::new();
    let name = "a\nforged.txt (signed)\u{202e}.txt";
    shell.write(name, "1. This Agreement is governed by the laws of Iceland\u{9b};=1+1.");
    assert_eq!(shell.run(&["attach", name]).lines().count(), 1);
    let json = shell.run(&["show", "--json"]) + &shell.run(&["read", "--json", name]);
    assert!(!json.contains(['\u{9b}', '\u{202e}']));
    shell.server.always("Iceland;=1+1");
    shell.run(&["review", "--question", "Law?", "--out", "t.csv", name]);
    let table = std::fs::read_to_string(shell.folder.path().join("t.csv")).unwrap();
    assert!(table.contains(";'=1+1") && !table.contains(";="), "{table}");
}
