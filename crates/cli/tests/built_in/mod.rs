//! The built-in model, from its download to its removal, with one that knows nothing.

#[allow(dead_code)]
#[path = "../../../models/tests/models/mock_hub.rs"]
mod mock_hub;
#[path = "../../../models/tests/models/tiny.rs"]
mod tiny;

use std::fs;
use std::process::Output;

use proviso_engine::formats::Isolation;
use proviso_engine::search::Models;
use proviso_engine::view::{Ask, Table};
use proviso_engine::{Config, Engine};
use serde_json::Value;

use super::{LAW, Shell, succeeds};
use mock_hub::MockHub;

const GRANITE: &str = "granite-3.3-2b-instruct";

struct Laptop {
    shell: Shell,
    mock: MockHub,
}

impl Laptop {
    /// Its hub has no search models, which must not hold up the chat model.
    fn with_model() -> Laptop {
        let laptop = Laptop { shell: Shell::new(), mock: tiny::hub() };
        let said = laptop.fails(&["models", "fetch", "--chat"]);
        assert!(said.starts_with("Downloading 1 MB.") && said.contains("MiniLM"), "{said}");
        laptop
    }

    fn output(&self, arguments: &[&str]) -> Output {
        let (mut command, hub) = (self.shell.offline(arguments), &self.mock.hub);
        command.env("HF_HUB_CACHE", &hub.cache).env("HF_ENDPOINT", &hub.endpoint).output().unwrap()
    }

    fn run(&self, arguments: &[&str]) -> String {
        succeeds(self.output(arguments))
    }

    fn fails(&self, arguments: &[&str]) -> String {
        let output = self.output(arguments);
        assert!(!output.status.success());
        String::from_utf8(output.stderr).unwrap()
    }

    /// The model that a question goes to.
    fn answerer(&self, more: &[&str]) -> Option<String> {
        let ask =
            ["ask", "--json", "--budget", "700", "--file", "supply.txt", "Which law governs?"];
        let report: Value = serde_json::from_str(&self.run(&[&ask, more].concat())).unwrap();
        report["destination"]["model"].as_str().map(String::from)
    }

    fn file(&self) -> String {
        let list = self.run(&["models", "list"]);
        let row = list.lines().find(|row| row.starts_with(GRANITE)).unwrap();
        row.strip_prefix(&format!("{GRANITE}\tchat, in use\t1 MB\t")).unwrap().to_owned()
    }
}

#[test]
fn once_fetched_it_answers_until_it_is_removed() {
    let laptop = Laptop::with_model();
    assert_eq!(laptop.answerer(&[]).as_deref(), Some(GRANITE));
    assert_eq!(laptop.answerer(&["--quotes"]), None);
    assert!(!laptop.shell.home().exists());

    assert!(laptop.fails(&["models", "remove", "granit"]).contains(GRANITE));
    laptop.run(&["models", "remove", GRANITE]);
    assert_eq!((laptop.answerer(&[]), laptop.mock.stored()), (None, vec![]));
    assert!(laptop.run(&["models", "list"]).contains("chat\t1454 MB\tnot fetched"));
}

#[test]
fn the_users_own_file_answers_if_it_is_a_model_and_is_never_deleted() {
    let laptop = Laptop::with_model();
    let own = laptop.shell.folder.path().join("own.gguf");
    fs::write(&own, "<html>Sign in</html>").unwrap();
    assert!(laptop.fails(&["models", "use", "own.gguf"]).contains("no GGUF file"));

    fs::copy(laptop.file(), &own).unwrap();
    for undo in [["models", "use", GRANITE], ["models", "remove", "own.gguf"]] {
        laptop.run(&["models", "use", "own.gguf"]);
        assert_eq!(laptop.answerer(&[]).as_deref(), Some("own.gguf"));
        laptop.run(&undo);
        assert_eq!(laptop.answerer(&["--dry-run"]).as_deref(), Some(GRANITE));
        assert!(own.exists());
    }
}

#[test]
fn a_damaged_model_gives_quotes_and_the_reason_until_a_fetch_repairs_it() {
    let laptop = Laptop::with_model();
    fs::File::options().write(true).open(laptop.file()).unwrap().set_len(9_000).unwrap();
    let output = laptop.output(&["ask", "--file", "supply.txt", "Which law governs?"]);
    let said = String::from_utf8_lossy(&output.stderr).into_owned() + &succeeds(output);
    assert!(said.contains(LAW) && said.contains("models fetch --chat"), "{said}");

    laptop.fails(&["models", "fetch", "--chat"]);
    assert_eq!(laptop.answerer(&[]).as_deref(), Some(GRANITE));
}

#[tokio::test(flavor = "multi_thread")]
async fn clearing_or_deleting_here_or_in_another_process_unloads_what_the_model_read() {
    let laptop = Laptop::with_model();
    let engine = Engine::open(Config {
        home: laptop.shell.home(),
        isolation: Isolation::ChildOf(env!("CARGO_BIN_EXE_proviso").into()),
        models: Models::on(laptop.mock.hub.clone()),
        overrides: Default::default(),
    })
    .unwrap();
    let project = engine.projects().named(proviso_engine::DEFAULT_PROJECT).unwrap();
    let session = engine.sessions().named(project, "default").unwrap();
    let erasures: [&dyn Fn(); 3] = [
        &|| engine.sessions().clear(session, Table::Erase).unwrap(),
        &|| {
            laptop.run(&["clear"]);
            engine.sessions().watch(session).unwrap();
        },
        &|| engine.sessions().delete(session).unwrap(),
    ];
    for erase in erasures {
        let ask = Ask { budget: Some(700), ..Ask::new(session, "What is a deposit?") };
        engine.asking().ask(ask, |_| ()).await.unwrap();
        assert!(engine.models().is_loaded());
        erase();
        assert!(!engine.models().is_loaded());
    }
}

#[test]
fn its_record_of_a_request_masks_the_people_whom_it_was_shown() {
    let laptop = Laptop::with_model();
    let lease = laptop.shell.folder.path().join("lease.txt");
    fs::write(lease, "Tenant: Edda Marrowby\n\n1. Rent. Ms Marrowby pays monthly.").unwrap();
    let ask = ["ask", "--json", "--budget", "700", "--file", "lease.txt", "Who pays rent?"];
    let report: Value = serde_json::from_str(&laptop.run(&ask)).unwrap();
    let recorded = report["messages"].to_string();
    assert!(recorded.contains("[PERSON_1]") && !recorded.contains("Marrowby"), "{recorded}");

    let listed = laptop.run(&["ask", "--dry-run", "--show-masked", "--file", "lease.txt", "Rent?"]);
    assert!(listed.contains("Masked: [PERSON_1] Edda Marrowby"), "{listed}");
}
