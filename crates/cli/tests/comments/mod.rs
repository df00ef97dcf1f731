//! `comments`, and the memo that they go into.

use super::*;

#[test]
fn a_comment_is_listed_put_in_a_memo_and_not_detached_unasked() {
    let shell = Shell::new();
    shell.run(&["attach", "supply.txt"]);
    shell.run(&["comments", "add", "supply.txt", "law of iceland", "Ask for Norway"]);
    shell.run(&["clear"]);
    let listed = "1  supply.txt, clause 101\n    “law of Iceland”\n    Ask for Norway\n";
    assert_eq!(shell.run(&["comments"]), listed);

    shell.write(
        "supply.txt",
        ENGLISH.contract("Supply Agreement", &[&LAW.replace("Iceland", "Peru")], 200),
    );
    let comment = &shell.json(&["comments", "--json"])["comments"][0];
    assert_eq!(
        ["state", "quote", "was"].map(|name| &comment[name]),
        ["reworded", "law of Peru", "law of Iceland"]
    );

    shell.run(&[
        "export",
        "--memo",
        "--only",
        "comments",
        "--title",
        "Heron",
        "--out",
        "memo.docx",
    ]);
    let memo = shell.run(&["read", "memo.docx"]);
    assert!(memo.contains("Heron") && memo.contains("Ask for Norway"), "{memo}");
    assert!(!memo.contains("Key terms"), "{memo}");

    let refused = shell.command(&["detach", "supply.txt"]).output().unwrap();
    assert_eq!(refused.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&refused.stderr).contains("--erase-work"));
    shell.run(&["detach", "--erase-comments", "supply.txt"]);
    assert!(files_holding(&shell.home(), "Norway").is_empty());
}
