//! The built-in model, from its download to its removal, with one that knows nothing.

#[allow(dead_code)]
#[path = "../../../models/tests/models/mock_hub.rs"]
mod mock_hub;
#[allow(dead_code)]
#[path = "../../../models/tests/models/tiny.rs"]
mod tiny;

use std::fs;
use std::process::Output;

use proviso_engine::formats::Isolation;
use proviso_engine::search::{Model, Models};
use proviso_engine::view::{Ask, Table};
use proviso_engine::{Config, Engine};
use proviso_models::hub::Watch;
use serde_json::Value;

use super::{LAW, Shell, succeeds};
use mock_hub::MockHub;

const GRANITE: &str = "granite-3.3-2b-instruct";

struct Laptop {
    shell: Shell,
    mock: MockHub,
}

impl Laptop {
    /// The tiny model is not the pinned one, so it is put in Granite's place with pins of its own.
    fn with_model() -> Laptop {
        let mock = tiny::hub();
        let (model, hub) = (tiny::published(&mock), mock.hub.clone());
        let fetch = move || model.locate(&hub, Watch::NONE)?.run(Watch::NONE);
        std::thread::spawn(fetch).join().unwrap().unwrap();
        Laptop { shell: Shell::new(), mock }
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

    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.run(arguments)).unwrap()
    }

    fn ask(&self, question: &str, more: &[&str]) -> Value {
        self.json(&[&["ask", "--json", "--file", "supply.txt", question], more].concat())
    }

    /// The model that a question goes to.
    fn answerer(&self, more: &[&str]) -> Option<String> {
        self.ask("Which law governs?", more)["destination"]["model"].as_str().map(String::from)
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
    let all = laptop.run(&["models", "list", "--all"]);
    assert!(all.contains("chat\t1454 MB\tnot fetched") && all.contains("MiniCPM5-2B"), "{all}");
}

fn notices(report: &Value) -> Vec<&str> {
    report["notices"].as_array().unwrap().iter().filter_map(|it| it["kind"].as_str()).collect()
}

#[test]
fn a_sentence_that_fails_the_checks_is_never_shown_and_the_clause_is_the_answer() {
    let report = Laptop::with_model().ask("Which law governs?", &[]);
    assert_eq!((&report["kind"], &report["plan"]["requests"]), (&"quotes".into(), &2.into()));
    assert!(report["answer"].as_str().unwrap().lines().next().unwrap().contains(LAW));
    assert_eq!(report["citations"][0]["support"]["kind"], "shown");
}

#[test]
fn it_is_not_asked_in_a_language_where_it_does_not_write_or_two_things_at_once() {
    let laptop = Laptop::with_model();
    let chinese = laptop.ask("适用哪国法律？", &[]);
    assert!(notices(&chinese).contains(&"does_not_write"), "{chinese}");
    for report in [chinese, laptop.ask("Which law governs? Which court decides?", &[])] {
        assert_eq!((&report["kind"], &report["plan"]["requests"]), (&"quotes".into(), &0.into()));
    }
}

#[test]
fn a_download_that_is_not_the_pinned_model_is_refused_and_a_named_one_is_not_replaced() {
    let laptop = Laptop { shell: Shell::new(), mock: tiny::hub() };
    let said = laptop.fails(&["models", "fetch", "--chat"]);
    assert!(said.contains("granite") && said.contains("checksum"), "{said}");
    assert!(laptop.fails(&["models", "fetch", "--chat", "qwen3-4b"]).contains("Qwen3-4B-Q4_K_M"));
    assert!(laptop.fails(&["models", "use", "Qwen3-4B"]).contains("fetch --chat Qwen3-4B"));
    assert_eq!(laptop.mock.stored(), [""; 0]);
}

#[test]
fn the_users_own_file_is_chosen_if_it_is_a_model_and_is_never_deleted() {
    let laptop = Laptop::with_model();
    let own = laptop.shell.folder.path().join("own.gguf");
    fs::write(&own, "<html>Sign in</html>").unwrap();
    assert!(laptop.fails(&["models", "use", "own.gguf"]).contains("no GGUF file"));

    fs::copy(laptop.file(), &own).unwrap();
    for undo in [["models", "use", GRANITE], ["models", "remove", "own.gguf"]] {
        laptop.run(&["models", "use", "own.gguf"]);
        let untested = laptop.ask("Which law governs?", &[]);
        assert!(untested["destination"].is_null() && notices(&untested).contains(&"untested"));
        laptop.run(&undo);
        assert_eq!(laptop.answerer(&["--dry-run"]).as_deref(), Some(GRANITE));
        assert!(own.exists());
    }
}

#[test]
fn a_model_that_knows_nothing_fails_its_test_and_never_writes() {
    let laptop = Laptop::with_model();
    fs::copy(laptop.file(), laptop.shell.folder.path().join("own.gguf")).unwrap();
    laptop.run(&["models", "use", "own.gguf"]);
    let tested = laptop.json(&["models", "test", "--json"]);
    assert_eq!((&tested["model"], &tested["questions"]), (&"own.gguf".into(), &24.into()));
    assert_eq!(tested["writing"], serde_json::json!({"english": false, "chinese": false}));
    assert!(notices(&laptop.ask("Which law governs?", &[])).contains(&"does_not_write"));
}

#[test]
fn a_damaged_model_gives_quotes_and_the_reason_and_is_fetched_again() {
    let laptop = Laptop::with_model();
    fs::File::options().write(true).open(laptop.file()).unwrap().set_len(9_000).unwrap();
    let output = laptop.output(&["ask", "--file", "supply.txt", "Which law governs?"]);
    let said = String::from_utf8_lossy(&output.stderr).into_owned() + &succeeds(output);
    assert!(said.contains(LAW) && said.contains("models fetch --chat"), "{said}");

    assert!(laptop.fails(&["models", "fetch", "--chat"]).starts_with("Downloading"));
}

#[test]
fn a_damaged_search_model_costs_only_itself_and_is_named() {
    let laptop = Laptop { shell: Shell::new(), mock: tiny::hub() };
    for model in Model::ALL {
        let source = model.source();
        let repository = format!("models--{}", source.repository.replace('/', "--"));
        let folder = laptop.mock.hub.cache.join(repository).join("snapshots");
        let folder = folder.join(source.commit.unwrap());
        fs::create_dir_all(&folder).unwrap();
        for file in source.files {
            let start = if file.name.ends_with("json") { "{        " } else { "    \0\0\0\0{" };
            fs::write(folder.join(file.name), start).unwrap();
        }
    }
    let report = laptop.ask("Which law governs the agreement?", &["--quotes"]);
    assert!(report["answer"].as_str().unwrap().contains(LAW));
    let said = report["notices"].to_string();
    assert!(said.contains("all-MiniLM-L6-v2") && said.contains("cut or altered"), "{said}");
    assert!(laptop.fails(&["models", "fetch"]).contains("all-MiniLM-L6-v2"));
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
