//! Evidence recall on labelled sets: how much of each answer's evidence reaches the model.
//!
//! Questions go through the engine to a loopback endpoint. docs/measurements.md gives the sets' format.

mod baseline;
mod measure;
mod set;

use std::error::Error;
use std::path::PathBuf;

use clap::Parser;
use proviso_engine::formats::Isolation;
use proviso_engine::search::Models;
use proviso_engine::view::{Ask, SessionId, Table};
use proviso_engine::{Config, Engine, Overrides};
use proviso_tests::Server;
use tokio::runtime::Runtime;

use baseline::Chunks;
use set::{Row, Set};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Options {
    /// A set, or a folder of sets
    folder: PathBuf,
    #[arg(long, value_delimiter = ',', default_value = "750,1500,6000")]
    budgets: Vec<u32>,
    /// Search without the embedding models
    #[arg(long)]
    keywords: bool,
    /// A data folder that keeps the embeddings for the next run
    #[arg(long)]
    keep: Option<PathBuf>,
}

struct Bench {
    engine: Engine,
    server: Server,
    runtime: Runtime,
}

fn main() -> Result<()> {
    let options = Options::parse();
    let (scratch, server) = (tempfile::tempdir()?, Server::start());
    let engine = Engine::open(Config {
        home: options.keep.unwrap_or(scratch.path().join("home")),
        isolation: Isolation::InProcess,
        models: match options.keywords {
            true => Models::at(scratch.path().join("no-models")),
            false => Models::in_default_cache(),
        },
        overrides: Overrides {
            endpoint: Some(server.url.clone()),
            model: Some("gpt-4o".into()),
            window: Some(128_000),
            ..Overrides::default()
        },
    })?;
    if !options.keywords && !engine.models().installed() {
        return Err("run `proviso models fetch` first, or pass --keywords".into());
    }
    let bench = Bench { engine, server, runtime: Runtime::new()? };

    let columns: String = options.budgets.iter().map(|budget| format!("{budget:>16}")).collect();
    println!("Evidence recall in %, with fixed chunks and BM25 in brackets");
    println!("{:<18}{:>9}{columns}", "set", "questions");
    for set in Set::all_in(&options.folder)? {
        let (mut ours, mut plain) =
            (vec![0.0; options.budgets.len()], vec![0.0; options.budgets.len()]);
        for (files, conversations) in set.by_files() {
            let (session, texts) = bench.attach(&files)?;
            let chunks = Chunks::new(&texts);
            for (column, &budget) in options.budgets.iter().enumerate() {
                for rows in &conversations {
                    for (row, request) in rows.iter().zip(bench.converse(session, rows, budget)?) {
                        ours[column] += measure::recall(row, &request);
                        plain[column] += measure::recall(row, &chunks.best(&row.question, budget));
                    }
                }
            }
        }
        let scored = set.rows.iter().filter(|row| !row.evidence.is_empty()).count();
        let percent = |sum: &f64| 100.0 * sum / scored as f64;
        let cells = ours
            .iter()
            .zip(&plain)
            .map(|(a, b)| format!("{:>9.1} ({:>4.1})", percent(a), percent(b)));
        println!("{:<18}{scored:>9}{}", set.name, cells.collect::<String>());
    }
    Ok(())
}

impl Bench {
    /// A new session that holds `files`, and their texts.
    fn attach(&self, files: &[PathBuf]) -> Result<(SessionId, Vec<String>)> {
        let session = self.engine.sessions().create(self.engine.projects().default()?)?;
        let report = self.engine.library().attach(session, files)?;
        if !report.failed.is_empty() {
            return Err(format!("{:?}", report.failed).into());
        }
        self.engine.library().finish_indexing(session)?;
        let texts =
            report.attached.iter().map(|&id| Ok(self.engine.library().document_text(id)?.text));
        Ok((session, texts.collect::<Result<_>>()?))
    }

    /// The whole request for each row's answer. The session is left without history.
    fn converse(&self, session: SessionId, rows: &[&Row], budget: u32) -> Result<Vec<String>> {
        let ask = |row: &Row| Ask { budget: Some(budget), ..Ask::new(session, &row.question) };
        if let [row] = rows {
            let messages = self.engine.asking().dry_run(&ask(row))?.manifest.messages;
            return Ok(vec![messages.into_iter().map(|message| message.content).collect()]);
        }
        let mut requests = Vec::new();
        for row in rows {
            self.server.always(row.reply.as_deref().unwrap_or("Noted."));
            self.runtime.block_on(self.engine.asking().ask(ask(row), |_| {}))?;
            self.runtime.block_on(self.engine.asking().finish());
            let received = self.server.take();
            let answering = received.iter().find(|request| !request.is_summary());
            requests.push(answering.map(|request| request.text()).unwrap_or_default());
        }
        self.engine.sessions().clear(session, Table::Erase)?;
        Ok(requests)
    }
}
