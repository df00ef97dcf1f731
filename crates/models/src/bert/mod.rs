//! Text becomes unit vectors, by a BERT sentence model run in 8-bit integers on the CPU.

mod linear;
mod network;
mod tokenizer;
mod weights;

use std::num::NonZero;
use std::path::Path;
use std::sync::Mutex;
use std::thread;

use network::{Bert, Workspace};
use tokenizer::Tokenizer;

/// What a model's folder must hold.
pub const FILES: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];
const CONFIG: &str = "config.json";
const TOKENIZER: &str = "tokenizer.json";
const WEIGHTS: &str = "model.safetensors";

/// Texts that share one matrix product: enough to fill the kernels, few enough to stay in cache.
const BATCH: usize = 4;
const MAX_WORKERS: usize = 8;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{CONFIG}: {0}")]
    Config(#[from] serde_json::Error),
    #[error("{TOKENIZER}: {0}")]
    Tokenizer(#[from] tokenizers::Error),
    #[error("{WEIGHTS}: {0}")]
    Weights(#[from] safetensors::SafeTensorError),
    #[error("{WEIGHTS}: {0} does not have the shape that {CONFIG} gives")]
    Shape(String),
    #[error(transparent)]
    Threads(#[from] rayon::ThreadPoolBuildError),
    #[error("cancelled")]
    Cancelled,
}

pub struct Encoder {
    tokenizer: Tokenizer,
    bert: Bert,
}

impl Encoder {
    pub fn load(folder: &Path) -> Result<Encoder, Error> {
        let json = std::fs::read(folder.join(TOKENIZER))?;
        let (tokenizer, bert) = rayon::join(|| Tokenizer::read(&json), || Bert::load(folder));
        Ok(Encoder { tokenizer: tokenizer?, bert: bert? })
    }

    pub fn dimensions(&self) -> usize {
        self.bert.width()
    }

    /// One vector a text, end to end. A text's vector does not depend on its companions.
    pub fn encode(
        &self,
        texts: &[String],
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<f32>, Error> {
        let mut vectors = vec![0.0; texts.len() * self.dimensions()];
        let batches = texts.chunks(BATCH).zip(vectors.chunks_mut(BATCH * self.dimensions()));
        let cores = thread::available_parallelism().map_or(1, NonZero::get);
        let workers = cores.min(MAX_WORKERS).min(batches.len());
        let queue = Mutex::new(batches);
        let work = || {
            let mut workspace = Workspace::default();
            while let Some((texts, vectors)) = queue.lock().ok().and_then(|mut q| q.next()) {
                if cancelled() {
                    return Err(Error::Cancelled);
                }
                let sequences = texts.iter().map(|text| self.tokenizer.ids(text));
                self.bert.embed(
                    &sequences.collect::<Result<Vec<_>, _>>()?,
                    &mut workspace,
                    vectors,
                )?;
            }
            Ok(())
        };
        // The kernels split each product over the pool they run in, which costs more than it gains
        // at this size. A pool of one keeps them whole, and a question never queues behind a document.
        let alone = || rayon::ThreadPoolBuilder::new().num_threads(1).build()?.install(work);
        thread::scope(|scope| {
            let running: Vec<_> = (0..workers).map(|_| scope.spawn(alone)).collect();
            running.into_iter().try_for_each(|worker| {
                worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })?;
        Ok(vectors)
    }
}
