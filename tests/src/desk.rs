//! An engine with a data folder, a session and a loopback endpoint of its own.

use std::fs;
use std::path::{Path, PathBuf};

use proviso_engine::formats::Isolation;
use proviso_engine::search::Models;
use proviso_engine::view::{Ask, AttachmentId, Progress, SessionId, Settings, Turn};
use proviso_engine::{Config, Engine, Overrides, Result};
use tempfile::TempDir;
use tokio::runtime::Runtime;

use crate::{Received, Server};

pub struct Desk {
    pub engine: Engine,
    pub session: SessionId,
    pub server: Server,
    pub runtime: Runtime,
    pub overrides: Overrides,
    folder: TempDir,
}

impl Desk {
    pub fn new(budget: u32) -> Desk {
        let server = Server::start();
        let overrides = Overrides {
            endpoint: Some(server.url.clone()),
            model: Some("gpt-4o".into()),
            window: Some(128_000),
            ..Overrides::default()
        };
        Desk::with(budget, server, overrides)
    }

    pub fn without_endpoint(budget: u32) -> Desk {
        Desk::with(budget, Server::start(), Overrides::default())
    }

    fn with(budget: u32, server: Server, overrides: Overrides) -> Desk {
        let folder = TempDir::new().unwrap();
        let engine = Engine::open(config(folder.path(), &overrides)).unwrap();
        engine.settings().set(Settings { budget_cap: budget, ..Settings::default() }).unwrap();
        let session = engine.sessions().create(engine.projects().default().unwrap()).unwrap();
        let runtime = tokio::runtime::Builder::new_multi_thread()
            .worker_threads(2)
            .enable_all()
            .build()
            .unwrap();
        Desk { engine, session, server, runtime, overrides, folder }
    }

    pub fn home(&self) -> PathBuf {
        self.folder.path().join("home")
    }

    pub fn config(&self) -> Config {
        config(self.folder.path(), &self.overrides)
    }

    /// Another engine on the same data folder, as a second process would have.
    pub fn second_engine(&self) -> Engine {
        Engine::open(self.config()).unwrap()
    }

    pub fn restart(&mut self) {
        self.engine = self.second_engine();
    }

    /// A place outside the data folder, whose own folder exists.
    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.folder.path().join("files").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    pub fn file(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::write(&path, content).unwrap();
        path
    }

    pub fn attach(&self, name: &str, content: impl AsRef<[u8]>) -> AttachmentId {
        let report =
            self.engine.library().attach(self.session, &[self.file(name, content)]).unwrap();
        assert_eq!(report.failed, []);
        report.attached[0]
    }

    pub fn question(&self, question: &str) -> Ask {
        Ask::new(self.session, question)
    }

    /// Asks as the window and the command line do: the answer, then the summary if one is due.
    pub fn try_ask(&self, ask: Ask, on: impl FnMut(Progress) + Send) -> Result<Turn> {
        self.runtime.block_on(async {
            let turn = self.engine.asking().ask(ask, on).await?.turn;
            self.engine.asking().finish().await;
            Ok(turn)
        })
    }

    pub fn turn(&self, ask: Ask) -> Turn {
        self.try_ask(ask, |_| {}).unwrap()
    }

    /// What the endpoint received for the answer.
    pub fn send(&self, ask: Ask) -> Received {
        let turn = self.turn(ask);
        assert!(turn.state.is_answered(), "{:?}", turn.state);
        self.server.received().into_iter().rfind(|received| !received.is_summary()).unwrap()
    }

    pub fn ask(&self, question: &str) -> Received {
        self.send(self.question(question))
    }

    pub fn turns(&self) -> Vec<Turn> {
        self.engine.sessions().get(self.session).unwrap().turns
    }
}

/// The models' folder is empty, so search is by keyword wherever the tests run.
fn config(folder: &Path, overrides: &Overrides) -> Config {
    Config {
        home: folder.join("home"),
        isolation: Isolation::InProcess,
        models: Models::at(folder.join("models")),
        overrides: overrides.clone(),
    }
}

/// The files under `folder` whose bytes hold `text`.
pub fn files_holding(folder: &Path, text: &str) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let holding = paths.flat_map(|path| match fs::read(&path) {
        Ok(bytes) if String::from_utf8_lossy(&bytes).contains(text) => vec![path],
        _ => files_holding(&path, text),
    });
    holding.collect()
}
