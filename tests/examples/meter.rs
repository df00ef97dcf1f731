//! Types questions into a session as the window does, and prints how many previews the meter made.
//! `scripts/measure-scale` runs it, and takes its time and memory.

use std::error::Error;

use clap::Parser;
use proviso_engine::view::Ask;
use proviso_engine::{Config, DEFAULT_PROJECT, Engine};

/// The window measures when the typist pauses, which is about this often.
const LETTERS: usize = 3;

#[derive(Parser)]
struct Options {
    session: String,
    questions: Vec<String>,
}

fn main() -> Result<(), Box<dyn Error>> {
    proviso_engine::serve_if_child();
    let options = Options::parse();
    let engine = Engine::open(Config::from_env()?)?;
    let session = engine.sessions().existing(DEFAULT_PROJECT, &options.session)?;
    engine.sessions().watch(session)?;
    engine.asking().preview(&Ask::new(session, "Who?"))?;

    let drafts = options.questions.iter().flat_map(|question| {
        let ends = question.char_indices().skip(LETTERS).step_by(LETTERS).map(|(at, _)| at);
        ends.chain([question.len()]).map(|end| &question[..end])
    });
    for draft in drafts.clone() {
        engine.asking().preview(&Ask::new(session, draft))?;
    }
    println!("{}", drafts.count());
    Ok(())
}
