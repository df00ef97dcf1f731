//! How long the meter's preview takes, and how much memory the engine holds, as the contract and
//! the conversation grow.

use std::error::Error;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::{Duration, Instant};

use clap::Parser;
use proviso_engine::search::Models;
use proviso_engine::{Config, Engine};
use proviso_tests::{Desk, Reply};
use proviso_text::sentences;

const WORDS_A_PAGE: usize = 500;
const BUDGET: u32 = 6000;
const PREVIEWS: usize = 200;
const QUESTIONS: [&str; 10] = [
    "What happens if we deliver late?",
    "and is that capped?",
    "Who pays the termination fee, and in which circumstances does it fall due?",
    "What does Section 5.2 say?",
    "How long do the confidentiality duties last?",
    "why?",
    "Can either side assign the agreement to an affiliate without consent?",
    "What does \"Material Adverse Effect\" mean?",
    "and what are the exceptions to it?",
    "Which law governs, and where must we sue?",
];

static PEAK_BYTES: AtomicUsize = AtomicUsize::new(0);

#[derive(Parser)]
struct Options {
    /// English contracts as text, which are joined to make one of each length
    folder: PathBuf,
    #[arg(long, value_delimiter = ',', default_value = "300,3000")]
    pages: Vec<usize>,
    #[arg(long, value_delimiter = ',', default_value = "0,20,200")]
    turns: Vec<usize>,
}

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    thread::spawn(|| {
        while let Some(usage) = memory_stats::memory_stats() {
            PEAK_BYTES.fetch_max(usage.physical_mem, Ordering::Relaxed);
            thread::sleep(Duration::from_millis(50));
        }
    });
    println!("pages  attach s  turns  median ms  95th ms  peak MB");
    for &pages in &options.pages {
        let mut desk = Desk::new(BUDGET);
        desk.engine = Engine::open(Config { models: Models::in_default_cache(), ..desk.config() })?;
        if !desk.engine.models().installed() {
            return Err("run `proviso models fetch` first".into());
        }
        desk.server.script(|received| Reply::Text(quoting(received.last())));
        let (text, start) = (contract(&options.folder, pages)?, Instant::now());
        desk.attach("contract.txt", text);
        desk.engine.library().finish_indexing(desk.session)?;
        let attach = start.elapsed().as_secs_f64();

        let mut asked = 0;
        for &turns in &options.turns {
            while asked < turns {
                desk.turn(desk.question(QUESTIONS[asked % QUESTIONS.len()]));
                desk.server.take();
                asked += 1;
            }
            let mut times = Vec::new();
            for question in QUESTIONS.iter().cycle().take(PREVIEWS) {
                let start = Instant::now();
                desk.engine.asking().preview(&desk.question(question))?;
                times.push(start.elapsed().as_secs_f64() * 1000.0);
            }
            times.sort_by(f64::total_cmp);
            let (median, slow) = (times[PREVIEWS / 2], times[PREVIEWS * 95 / 100]);
            let peak = PEAK_BYTES.load(Ordering::Relaxed) / 1_000_000;
            println!("{pages:>5}{attach:>10.1}{turns:>7}{median:>11.1}{slow:>9.1}{peak:>9}");
        }
    }
    Ok(())
}

fn contract(folder: &Path, pages: usize) -> Result<String, Box<dyn Error>> {
    let mut files: Vec<_> = fs::read_dir(folder)?.flatten().map(|entry| entry.path()).collect();
    files.sort();
    let (mut text, mut words) = (String::new(), 0);
    for file in files.iter().cycle() {
        for line in fs::read_to_string(file)?.split_inclusive('\n') {
            text.push_str(line);
            words += line.split_whitespace().count();
            if words >= pages * WORDS_A_PAGE {
                return Ok(text);
            }
        }
    }
    Err(format!("{} is empty", folder.display()).into())
}

/// An answer of the usual shape: some prose around two quotes from the passages.
fn quoting(passages: &str) -> String {
    let all = sentences(passages).into_iter().map(|span| &passages[span]);
    let quotes = all
        .filter(|text| (80..400).contains(&text.len()) && !text.contains(['"', '“', '[']))
        .take(2);
    let points =
        quotes.map(|quote| format!("The agreement deals with this point: \"{quote}\"\n\n"));
    points.collect::<String>() + "So it depends on notice being given within 30 days."
}
