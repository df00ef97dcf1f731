//! A chat model, run by llama.cpp in a child process of this program.
//!
//! A crash or a lack of memory ends only the child. The two talk over pipes, so nothing passes
//! through a port, the disk or the arguments.

mod catalogue;
mod child;
mod error;
mod fetch;
mod machine;
mod process;
mod profile;
mod protocol;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use catalogue::{CATALOGUE, GRANITE, Published, QWEN3, SMOLLM};
pub use child::serve_if_child;
pub use error::Error;
pub use fetch::Fetch;
pub use machine::Machine;
use process::Process;
pub use profile::{Profile, Thresholds};
pub use protocol::{Choice, Ending, Message, Prompt, Reply, Role, Shape, Usage};

/// The most tokens in a prompt and its reply. A model trained on fewer reports an overflow sooner.
pub const WINDOW: u32 = 8_192;
const IDLE: Duration = Duration::from_secs(10 * 60);

/// Keeps one model loaded at most. Clones share it, and take turns.
#[derive(Debug, Clone)]
pub struct Runner {
    program: PathBuf,
    idle: Duration,
    turn: Arc<tokio::sync::Mutex<()>>,
    /// Held by the process, so that the next does not start beside one that is ending.
    room: Arc<tokio::sync::Mutex<()>>,
    slot: Arc<Mutex<Slot>>,
}

#[derive(Debug, Default)]
struct Slot {
    /// Empty while a reply is being written: that owns the process, and ends it if dropped.
    resting: Option<Process>,
    /// Rises with each reply and each `forget`.
    epoch: u64,
}

impl Runner {
    /// `program` must call [`serve_if_child`]. Nothing is started until the first reply.
    pub fn new(program: PathBuf) -> Runner {
        Runner {
            program,
            idle: IDLE,
            turn: Arc::default(),
            room: Arc::default(),
            slot: Arc::default(),
        }
    }

    pub fn unloading_after(self, idle: Duration) -> Runner {
        Runner { idle, ..self }
    }

    /// Streams the reply of the GGUF at `model` to `on`. Dropping the future stops it at once.
    pub async fn reply(
        &self,
        model: &Path,
        prompt: &Prompt,
        on: &mut (dyn FnMut(&str) + Send),
    ) -> Result<Reply, Error> {
        let _turn = self.turn.lock().await;
        let (resting, epoch) = lock(&self.slot).take();
        let mut process = match resting.and_then(|process| process.if_running(model)) {
            Some(process) => process,
            None => self.start(model).await?,
        };
        let outcome = process.reply(prompt, on).await;
        if matches!(outcome, Ok(_) | Err(Error::Overflow { .. })) {
            self.keep(process, epoch);
        }
        outcome
    }

    /// Whether the GGUF at `model` loads and replies.
    pub async fn check(&self, model: &Path) -> Result<(), Error> {
        let _turn = self.turn.lock().await;
        self.forget();
        self.start(model).await?.reply(&Prompt::greeting(), &mut |_| ()).await.map(drop)
    }

    /// Loads the GGUF at `model` ahead of its first question, unless a model is loaded.
    pub async fn load(&self, model: &Path) -> Result<(), Error> {
        if self.is_busy() || self.resting_process().is_some() {
            return Ok(());
        }
        self.reply(model, &Prompt::greeting(), &mut |_| ()).await.map(drop)
    }

    /// Whether a reply is being written, so that another would have to wait.
    pub fn is_busy(&self) -> bool {
        self.turn.try_lock().is_err()
    }

    /// Erases all that the model has read, by ending its process: now, or if it is writing a
    /// reply, with that reply.
    pub fn forget(&self) {
        lock(&self.slot).take();
    }

    /// The process that holds a model and waits for a prompt.
    pub fn resting_process(&self) -> Option<u32> {
        lock(&self.slot).resting.as_ref().map(Process::id)
    }

    async fn start(&self, model: &Path) -> Result<Process, Error> {
        Process::start(&self.program, model, self.room.clone().lock_owned().await)
    }

    fn keep(&self, process: Process, epoch: u64) {
        let mut slot = lock(&self.slot);
        if slot.epoch != epoch {
            return;
        }
        slot.resting = Some(process);
        let (slot, idle) = (Arc::downgrade(&self.slot), self.idle);
        tokio::spawn(async move {
            tokio::time::sleep(idle).await;
            if let Some(slot) = slot.upgrade() {
                let mut slot = lock(&slot);
                if slot.epoch == epoch {
                    slot.take();
                }
            }
        });
    }
}

impl Slot {
    fn take(&mut self) -> (Option<Process>, u64) {
        self.epoch += 1;
        (self.resting.take(), self.epoch)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
