//! The real binary, as a script would drive it.
#![expect(clippy::unwrap_used, reason = "helpers fail their test, as the tests themselves do")]

mod brief;
mod built_in;
mod check;
mod comments;
mod proof;
mod safety;
mod scans;
mod terms;

use std::process::{Command, Output, Stdio};

use proviso_tests::{ENGLISH, Reply, Server, files_holding};
use serde_json::{Value, json};
use tempfile::TempDir;

const LAW: &str = "This agreement is governed by the law of Iceland.";

struct Shell {
    folder: TempDir,
    server: Server,
}

impl Shell {
    fn new() -> Shell {
        let shell = Shell { folder: TempDir::new().unwrap(), server: Server::start() };
        shell.write("supply.txt", ENGLISH.contract("Supply Agreement", &[LAW], 200));
        shell
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.folder.path().join(name), content).unwrap();
    }

    fn home(&self) -> std::path::PathBuf {
        self.folder.path().join("home")
    }

    fn offline(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_proviso"));
        command.args(arguments).current_dir(self.folder.path()).stdin(Stdio::null());
        for (name, _) in std::env::vars().filter(|(name, _)| name.starts_with("PROVISO_")) {
            command.env_remove(name);
        }
        command
            .env("PROVISO_HOME", self.home())
            .env("HF_HUB_CACHE", self.folder.path().join("models"));
        command
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.offline(arguments);
        command.env("PROVISO_ENDPOINT", &self.server.url).env("PROVISO_MODEL", "gpt-4o");
        command
    }

    fn run(&self, arguments: &[&str]) -> String {
        succeeds(self.command(arguments).output().unwrap())
    }

    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(arguments)).unwrap()
    }
}

#[track_caller]
fn succeeds(output: Output) -> String {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[test]
fn the_first_question_needs_no_endpoint_and_stores_nothing() {
    let shell = Shell::new();
    let answer = succeeds(
        shell.offline(&["ask", "--file", "supply.txt", "Which law governs?"]).output().unwrap(),
    );
    assert!(answer.lines().next().unwrap().contains(LAW), "{answer}");
    assert!(
        answer.contains("supply.txt, 101") && answer.contains("not a model's answer"),
        "{answer}"
    );
    assert!(!shell.home().exists());
}

#[test]
fn ask_json_reports_what_was_sent_and_checks_the_quotes() {
    let shell = Shell::new();
    shell.server.always(&format!("Iceland: “{LAW}” It is “never governed by the law of Peru”."));
    let arguments =
        ["ask", "--file", "supply.txt", "--budget", "700", "--json", "Which law governs?"];
    let dry = shell.json(&[&arguments[..], &["--dry-run"]].concat());
    assert!(dry["answer"].is_null() && shell.server.received().is_empty());

    let output = shell.command(&arguments).env("PROVISO_API_KEY", "key-from-env").output().unwrap();
    let (report, received): (Value, _) =
        (serde_json::from_str(&succeeds(output)).unwrap(), shell.server.take().remove(0));
    assert_eq!(received.authorization.as_deref(), Some("Bearer key-from-env"));
    assert_eq!(
        (&report["messages"], &dry["messages"]),
        (&json!(received.messages), &json!(received.messages))
    );
    assert_eq!(
        (&report["tokens"]["prompt"], &report["tokens"]["budget"]),
        (&json!(received.tokens()), &json!(700))
    );
    let citations = report["citations"].as_array().unwrap();
    let cited: Vec<_> =
        citations.iter().map(|c| json!([c["file"], c["clause"], c["verified"]])).collect();
    assert_eq!(cited, [json!(["supply.txt", "101", true]), json!([null, null, false])]);
    assert!(
        report["items"]
            .as_array()
            .unwrap()
            .iter()
            .any(|i| i["source"] == "document_passage" && i["included"] == true)
    );
    assert!(report["coverage"][0]["read"].as_f64().unwrap() < 0.2);
}

#[test]
fn a_session_is_attached_pinned_noted_cleared_and_deleted() {
    let shell = Shell::new();
    let run = |arguments: &[&str]| {
        shell.run(&[arguments, &["--session", "deal", "--project", "heron"]].concat())
    };
    let sent = || {
        run(&["ask", "Which law governs?"]);
        shell.server.take().remove(0).text()
    };
    run(&["attach", "supply.txt"]);
    run(&["pin", "pin-mark"]);
    run(&["note", "note-mark"]);
    run(&["note", "--task", "translate", "preference-mark"]);
    run(&["ask", "history-mark"]);
    shell.server.take();
    let text = sent();
    assert!([LAW, "pin-mark", "note-mark", "history-mark"].iter().all(|mark| text.contains(mark)));
    assert!(!text.contains("preference-mark"));

    shell.write("snapshot.json", run(&["snapshot"]));
    assert!(shell.run(&["replay", "snapshot.json"]).contains("history-mark"));
    assert!(run(&["show"]).contains("[persistent-aware, ask] history-mark"));

    run(&["clear"]);
    assert!(files_holding(&shell.home(), "history-mark").is_empty());
    let text = sent();
    assert!(text.contains(LAW) && text.contains("note-mark") && !text.contains("pin-mark"));
    run(&["detach", "supply.txt"]);
    assert!(!sent().contains(LAW));
    run(&["delete"]);
    assert_eq!(shell.json(&["sessions", "--json"])["sessions"], json!([]));
}

#[test]
fn a_saved_endpoint_answers_until_it_is_put_away() {
    let shell = Shell::new();
    let run = |arguments: &[&str]| succeeds(shell.offline(arguments).output().unwrap());
    run(&["endpoint", "add", "mine", "--url", &shell.server.url, "--model", "gpt-4o"]);
    assert!(run(&["ask", "Hello?"]).starts_with("Noted."));
    run(&["endpoint", "use"]);
    run(&["ask", "Hello?"]);
    assert_eq!(shell.server.received().len(), 1);
}

#[test]
fn bad_input_exits_with_1_and_wrong_usage_with_2() {
    let shell = Shell::new();
    shell.write("empty.txt", "");
    shell.write("broken.pdf", "%PDF-1.7 and then nothing");
    shell.write("song.mp3", "la");
    for file in ["absent.pdf", "empty.txt", "broken.pdf", "song.mp3"] {
        for arguments in [&["read", file][..], &["ask", "--file", file, "Well?"]] {
            let output = shell.command(arguments).output().unwrap();
            let message = String::from_utf8_lossy(&output.stderr);
            assert!(
                output.status.code() == Some(1)
                    && message.contains(file)
                    && !message.contains("panicked"),
                "{message}"
            );
        }
    }
    assert!(shell.server.received().is_empty());
    for arguments in
        [&["ask"][..], &["ask", "--mode", "loud", "Well?"], &["ask", "--budget", "0", "Well?"]]
    {
        assert_eq!(shell.command(arguments).output().unwrap().status.code(), Some(2));
    }
}

#[test]
fn an_incomplete_read_still_prints_its_json() {
    let shell = Shell::new();
    shell.server.always("Bananas.");
    let output = shell
        .command(&["ask", "--file", "supply.txt", "--thorough", "--json", "Exclusive?"])
        .output()
        .unwrap();
    assert_eq!(serde_json::from_slice::<Value>(&output.stdout).unwrap()["verdict"], "incomplete");
    assert_eq!(output.status.code(), Some(1));
}

#[test]
fn erasing_a_session_that_does_not_exist_fails_and_creates_none() {
    let shell = Shell::new();
    for command in ["clear", "delete"] {
        let output = shell.command(&[command, "--session", "mistyped"]).output().unwrap();
        assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &[][..]));
        assert!(String::from_utf8_lossy(&output.stderr).contains("no session called “mistyped”"));
    }
    assert_eq!(shell.json(&["sessions", "--json"])["sessions"], json!([]));
}

#[test]
fn ask_json_gives_the_plan_the_scope_and_whether_it_was_answered() {
    let shell = Shell::new();
    let summarise = ["ask", "--file", "supply.txt", "--task", "summarize", "--json", "Sum up."];
    let (planned, done) =
        (shell.json(&[&summarise[..], &["--dry-run"]].concat()), shell.json(&summarise));
    let requests = json!(shell.server.take().len());
    assert_eq!((&planned["plan"]["requests"], &done["plan"]["requests"]), (&requests, &requests));
    assert_eq!(
        (&done["scope"], &done["answered"]),
        (&json!({ "files": 1, "read": 1 }), &json!(true))
    );

    let quotes =
        shell.json(&["ask", "--file", "supply.txt", "--quotes", "--json", "Which law governs?"]);
    assert!(quotes["kind"] == "quotes" && shell.server.received().is_empty());
    shell.server.always("NOT_FOUND");
    assert_eq!(shell.json(&["ask", "--file", "supply.txt", "--json", "Pets?"])["answered"], false);
}

#[test]
fn tracing_is_off_until_asked_for_and_holds_nothing_of_the_users() {
    let shell = Shell::new();
    shell.server.always(&format!("“{LAW}”"));
    let mut ask =
        shell.command(&["ask", "--session", "heron", "--file", "supply.txt", "Which law governs?"]);
    let traced =
        String::from_utf8(ask.env("PROVISO_LOG", "trace").output().unwrap().stderr).unwrap();
    assert!(traced.contains("read a file") && traced.contains("answered"), "{traced}");
    assert!(
        ["Iceland", "governs", "supply", "heron"].iter().all(|word| !traced.contains(word)),
        "{traced}"
    );
    let quiet = ask.env_remove("PROVISO_LOG").output().unwrap().stderr;
    assert!(!String::from_utf8_lossy(&quiet).contains("proviso_engine"));
}

const RENEWING: &str = "SUPPLY AGREEMENT\n\nThis Agreement is made on 23 September 2016 (the \"Effective Date\") between Northwind Ltd (\"Supplier\") and Contoso Ltd (\"Buyer\").\n\n1. Term\n\nThe term of this Agreement is five years from the Effective Date. It renews automatically for successive one-year terms unless a party gives 90 days' notice.\n";

#[test]
fn read_names_what_it_could_not_read_and_what_it_left_out() {
    let shell = Shell::new();
    shell.write("a.html", "<p>Fees are fixed.<span hidden>Or not.</span><img src=rates.png>");
    let read = shell.json(&["read", "--json", "a.html"]);
    assert_eq!(read["unread"], json!([{"page": null, "what": "picture"}]));
    assert_eq!(read["hidden"], json!([{"page": null, "what": "concealed"}]));
    assert!(shell.run(&["attach", "a.html"]).contains("Not read: a picture. Left out"));
}

#[test]
fn compare_with_one_file_needs_a_word_file() {
    let shell = Shell::new();
    let refused = shell.command(&["compare", "supply.txt"]).output().unwrap();
    assert!(String::from_utf8_lossy(&refused.stderr).contains("is not a DOCX file"));

    shell.run(&["ask", "--quotes", "Which law governs?"]);
    shell.run(&["export", "--out", "notes.docx"]);
    assert_eq!(shell.run(&["compare", "notes.docx"]).trim(), "No tracked changes. No comments.");
}

#[test]
fn terms_takes_from_a_model_only_what_its_quote_holds() {
    let shell = Shell::new();
    shell.write(
        "a.txt",
        "LETTER\n\n1. Invoices fall to be settled 45 days on.\n\n2. Liability stops at $900.\n",
    );
    shell.server.script(|request| match request.last() {
        asked if asked.contains("invoices be paid") => {
            Reply::text("Invoices are settled in 45 days. [#1]")
        }
        asked if asked.contains("liability capped") => {
            Reply::text("Liability stops at $5,000. [#1]")
        }
        _ => Reply::text("NOT_FOUND"),
    });
    let terms = |flags: &[&str]| {
        shell.json(&[&["terms", "--json", "--session", "s", "a.txt"], flags].concat())["documents"]
            [0]
        .clone()
    };
    assert_eq!((&terms(&[])["payment_term"], shell.server.received().len()), (&Value::Null, 0));

    let filled = terms(&["--fill"]);
    let payment = &filled["payment_term"];
    assert_eq!(
        (&payment["value"], &payment["from_model"], &payment["clause"]),
        (&json!("P45D"), &json!(true), &json!("1"))
    );
    assert_eq!(filled["liability_cap"], Value::Null);
    shell.server.take();
    assert_eq!((terms(&["--fill"]), shell.server.received().len()), (filled, 0));
}

#[test]
fn compare_writes_a_redline_under_the_name_given_and_never_over_a_version() {
    let shell = Shell::new();
    shell.write("old.txt", "1. The fee is 100 euros.");
    shell.write("new.txt", "1. The fee is 900 euros.");
    shell.run(&["config", "--author", "Legal"]);
    for (more, author) in [(&[][..], "Legal"), (&["--author", "Sales"], "Sales")] {
        shell.run(&[&["compare", "--out", "redline.docx", "old.txt", "new.txt"], more].concat());
        let change = &shell.json(&["compare", "--json", "redline.docx"])["changes"][0];
        assert_eq!((&change["author"], &change["inserted"]), (&json!(author), &json!(["900"])));
    }
    for out in ["redline.docx", "redline.pdf"] {
        let refused = shell.command(&["compare", "--out", out, "redline.docx", "old.txt"]).output();
        assert!(!refused.unwrap().status.success());
    }
}

#[test]
fn a_question_picks_up_the_new_files_of_a_folder_but_not_a_detached_one() {
    let shell = Shell::new();
    std::fs::create_dir(shell.folder.path().join("deal")).unwrap();
    shell.write("deal/old.txt", "1. The fee is 1,111.");
    shell.run(&["attach", "--no-wait", "--session", "deal", "deal"]);
    shell.run(&["detach", "--session", "deal", "old.txt"]);
    shell.write("deal/new.txt", "1. The fee is 2,222.");
    let ask = ["ask", "--session", "deal", "--json", "--quotes", "What is the fee?"];
    let output = shell.command(&ask).output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("New files"));
    let report: Value = serde_json::from_str(&succeeds(output)).unwrap();
    assert_eq!(report["scope"], json!({"files": 1, "read": 1}));
    assert_eq!(report["citations"][0]["file"], "new.txt");
}
