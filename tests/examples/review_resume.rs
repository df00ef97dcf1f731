//! Reviews 30 contracts by 10 questions against a loopback endpoint that fails one request in ten,
//! kills the command part of the way, and runs it again.
//!
//! `cargo run -p proviso-tests --example review_resume -- target/release/proviso FOLDER`

use std::collections::BTreeMap;
use std::error::Error;
use std::process::Command;
use std::time::{Duration, Instant};

use proviso_tests::{Reply, Server};
use serde_json::json;

const CONTRACTS: usize = 30;
const KILL_AFTER: usize = 120;
const QUESTIONS: [&str; 10] = [
    "Which law governs?",
    "When does the agreement expire?",
    "Does it renew automatically?",
    "Can a party terminate for convenience?",
    "Is there a cap on liability?",
    "Is consent needed to assign it?",
    "Is there an exclusivity obligation?",
    "Is there a right to audit?",
    "What insurance is required?",
    "Who owns the intellectual property?",
];

fn main() -> Result<(), Box<dyn Error>> {
    let [_, binary, folder] = &std::env::args().collect::<Vec<_>>()[..] else {
        return Err("give the proviso binary and a folder of contracts".into());
    };
    let mut files = std::fs::read_dir(folder)?
        .map(|file| Ok(file?.path()))
        .collect::<std::io::Result<Vec<_>>>()?;
    files.sort();
    files.truncate(CONTRACTS);

    let (server, home) = (Server::start(), tempfile::tempdir()?);
    let mut nth = 0;
    server.script(move |request| {
        nth += 1;
        if nth % 10 == 0 {
            return Reply::Status(500, json!({ "error": { "message": "a planned failure" } }));
        }
        // The model quotes the opening of the longest line that it was sent.
        let longest = request.last().lines().max_by_key(|line| line.len()).unwrap_or_default();
        let words: Vec<_> = longest.split(' ').skip(4).take(12).collect();
        Reply::Text(format!("> {}", words.join(" ")))
    });

    let table = home.path().join("table.csv");
    let mut command = Command::new(binary);
    command.arg("review").args(QUESTIONS.iter().flat_map(|question| ["--question", question]));
    command.arg("--out").arg(&table).args(&files).env("PROVISO_HOME", home.path().join("data"));
    command.env("PROVISO_ENDPOINT", &server.url).env("PROVISO_MODEL", "gpt-4o");

    let start = Instant::now();
    let mut first = command.spawn()?;
    while server.received().len() < KILL_AFTER && first.try_wait()?.is_none() {
        std::thread::sleep(Duration::from_millis(10));
    }
    first.kill()?;
    first.wait()?;
    let before = server.received().len();
    let status = command.status()?;

    let mut states: BTreeMap<String, usize> = BTreeMap::new();
    for record in csv::Reader::from_path(&table)?.records() {
        *states.entry(record?[6].to_owned()).or_default() += 1;
    }
    let (cells, requests) = (states.values().sum::<usize>(), server.received().len());
    println!("{cells} cells in {:.0?}: {states:?}", start.elapsed());
    println!("{requests} requests, {before} of them before the kill; {} failed", requests / 10);
    println!("{} cells asked twice", (requests - requests / 10).saturating_sub(cells));
    let complete = status.success() && cells == files.len() * QUESTIONS.len();
    complete.then_some(()).ok_or("the table is not complete".into())
}
