//! Tries prompts on a chat model, for tuning them without a rebuild.
//!
//! Usage: `try-prompts [FILE.gguf | small] < prompts.jsonl`. The default model and the small one
//! are fetched if need be. Each line holds `messages` and `max_output`, and may hold `grammar`,
//! `opening` and `choices`. Each reply is a line of JSON, with its timings.

use std::error::Error;
use std::path::PathBuf;
use std::{env, io};

use proviso_models::chat::{self, GRANITE, Published, Runner, SMOLLM};
use proviso_models::hub::{self, Hub, Watch};
use serde_json::json;

fn main() -> Result<(), Box<dyn Error>> {
    chat::serve_if_child();
    let model = match env::args().nth(1).as_deref() {
        None => fetched(&GRANITE)?,
        Some("small") => fetched(&SMOLLM)?,
        Some(file) => file.into(),
    };
    let (runner, runtime) = (Runner::new(env::current_exe()?), tokio::runtime::Runtime::new()?);
    for line in io::stdin().lines() {
        let prompt = serde_json::from_str(&line?)?;
        match runtime.block_on(runner.reply(&model, &prompt, &mut |_| ())) {
            Ok(reply) => println!("{}", json!(reply)),
            Err(error) => println!("{}", json!({ "error": error.to_string() })),
        }
    }
    Ok(())
}

fn fetched(model: &'static Published) -> Result<PathBuf, hub::Error> {
    let hub = Hub::from_env();
    model.path(&hub).map_or_else(|| model.locate(&hub, Watch::NONE)?.run(Watch::NONE), Ok)
}
