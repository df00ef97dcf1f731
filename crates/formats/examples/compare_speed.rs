//! Times comparing two versions of a PDF against reading them.
//!
//! `cargo run --release -p proviso-formats --example compare_speed -- FILE.pdf...`
//!
//! The second version is made from the first: of every 50 clauses, five get a word added, one is
//! removed and one is moved to the end. Reading both counts as twice the time to read the file.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use proviso_documents::{Document, compare};
use proviso_formats::{Isolation, Reading, load, read};

const RUNS: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    println!("pages  changes  read both  compare  ratio  file");
    for path in std::env::args().skip(1) {
        let path = Path::new(&path);
        let bytes = load(path)?;
        let (old, reading) = fastest(|| read(path, &bytes, &Reading::new(&Isolation::InProcess)));
        let old = old?;
        let new = revise(&old);
        let (comparison, comparing) = fastest(|| compare(&old, &new));
        println!(
            "{:5}  {:7}  {:6} ms  {:4} ms  {:5.2}  {}",
            old.pages.len(),
            comparison.changes().count(),
            2 * reading.as_millis(),
            comparing.as_millis(),
            comparing.div_duration_f64(2 * reading),
            path.file_name().unwrap_or_default().display(),
        );
    }
    Ok(())
}

fn fastest<T>(work: impl Fn() -> T) -> (T, Duration) {
    let timed = || {
        let start = Instant::now();
        (work(), start.elapsed())
    };
    (1..RUNS).map(|_| timed()).fold(timed(), |best, run| if run.1 < best.1 { run } else { best })
}

fn revise(document: &Document) -> Document {
    let (mut kept, mut moved) = (Vec::new(), Vec::new());
    for (index, clause) in document.clauses.iter().enumerate() {
        let mut text = document.clause_text(clause).to_owned();
        match index % 50 {
            17 => {}
            33 => moved.push(text),
            nth => {
                if nth % 10 == 5 {
                    text.insert_str(text.floor_char_boundary(text.len() * 3 / 4), " not ");
                }
                kept.push(text);
            }
        }
    }
    Document::from_text(&[kept, moved].concat().join("\n\n"))
}
