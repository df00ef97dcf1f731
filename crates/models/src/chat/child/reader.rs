//! Feeds tokens to the model, and keeps what it has read for the next prompt.

use std::num::NonZeroU32;

use llama_cpp_2::context::LlamaContext;
use llama_cpp_2::context::params::LlamaContextParams;
use llama_cpp_2::context::session::{LlamaStateSeqFlags, SeqState};
use llama_cpp_2::llama_backend::LlamaBackend;
use llama_cpp_2::llama_batch::LlamaBatch;
use llama_cpp_2::model::LlamaModel;
use llama_cpp_2::token::LlamaToken;

use crate::chat::{Error, WINDOW, machine};

/// Most exchanges fit in this many tokens, and the cache takes its whole size in memory at once.
const FIRST_CAPACITY: usize = 4_096;
const BATCH: usize = 256;

pub struct Reader<'a> {
    backend: &'a LlamaBackend,
    pub model: &'a LlamaModel,
    too_little_memory: Error,
    context: Option<LlamaContext<'a>>,
    /// The tokens in the context's cache.
    read: Vec<LlamaToken>,
    /// The state of the recurrent layers after so many of those tokens. They cannot go back
    /// token by token, as attention can.
    checkpoint: Option<(usize, SeqState)>,
    next_checkpoint: usize,
}

pub fn shared_length(a: &[LlamaToken], b: &[LlamaToken]) -> usize {
    a.iter().zip(b).take_while(|(a, b)| a == b).count()
}

impl<'a> Reader<'a> {
    pub fn new(backend: &'a LlamaBackend, model: &'a LlamaModel, too_little_memory: Error) -> Self {
        let (context, read, checkpoint, next_checkpoint) = Default::default();
        Reader { backend, model, too_little_memory, context, read, checkpoint, next_checkpoint }
    }

    pub fn needs_checkpoints(&self) -> bool {
        self.model.is_hybrid() || self.model.is_recurrent()
    }

    /// Has the next prompt keep a state to go back to, after so many tokens.
    pub fn checkpoint_at(&mut self, length: usize) {
        self.next_checkpoint = length;
    }

    pub fn window(&self) -> usize {
        WINDOW.min(self.model.n_ctx_train()) as usize
    }

    /// Drops what was read beyond the start of `prompt`, and returns how many tokens are left.
    pub fn rewind(&mut self, prompt: &[LlamaToken]) -> usize {
        // Only reading a token gives the scores of the next, so the last is always read again.
        let mut kept = shared_length(&self.read, prompt).min(prompt.len().saturating_sub(1));
        self.checkpoint.take_if(|(length, _)| *length > kept);
        let is_recurrent = self.needs_checkpoints();
        if let Some(context) = &mut self.context {
            let can_go_back = match &self.checkpoint {
                Some((length, state)) => {
                    kept = *length;
                    context.state_seq_set(state, 0).is_ok()
                }
                // Attention that has slid on has lost the start.
                None => !is_recurrent && context.kv_cache_seq_pos_min(0) <= 0,
            };
            if !can_go_back || context.kv_cache_seq_rm(0, Some(kept as u32), None).is_err() {
                context.clear_kv_cache();
                (kept, self.checkpoint) = (0, None);
            }
        }
        self.read.truncate(kept);
        kept
    }

    /// Reads on, and returns each token's score as the next one.
    pub fn read(&mut self, tokens: &[LlamaToken]) -> Result<&[f32], Error> {
        let mut from = self.read.len();
        self.read.extend(tokens);
        let roomy = self.context.take().filter(|it| self.read.len() <= it.n_ctx() as usize);
        let context = match roomy {
            Some(context) => context,
            None => {
                (from, self.checkpoint) = (0, None);
                self.new_context()?
            }
        };
        let context = self.context.insert(context);
        let mut batch = LlamaBatch::new(BATCH, 1);
        for (at, &token) in self.read.iter().enumerate().skip(from) {
            let is_last = at + 1 == self.read.len();
            batch.add(token, at as i32, &[0], is_last).map_err(Error::crashed)?;
            let is_checkpoint = at + 1 == self.next_checkpoint;
            if is_last || is_checkpoint || batch.n_tokens() as usize == BATCH {
                context.decode(&mut batch).map_err(Error::crashed)?;
                batch.clear();
            }
            if is_checkpoint {
                let state = context.state_seq_get(0, LlamaStateSeqFlags::PARTIAL_ONLY);
                self.checkpoint = state.ok().map(|state| (at + 1, state));
            }
        }
        self.next_checkpoint = 0;
        Ok(context.get_logits_ith(-1))
    }

    fn new_context(&self) -> Result<LlamaContext<'a>, Error> {
        // A prompt that nearly fills the smaller cache would be read twice when its reply outgrew it.
        let is_small = self.read.len() < FIRST_CAPACITY / 4 * 3;
        let capacity = if is_small { FIRST_CAPACITY.min(self.window()) } else { self.window() };
        let threads = machine::threads() as i32;
        let settings = LlamaContextParams::default()
            .with_n_ctx(NonZeroU32::new(capacity as u32))
            .with_n_batch(BATCH as u32)
            .with_n_ubatch(BATCH as u32)
            .with_n_threads(threads)
            .with_n_threads_batch(threads);
        self.model.new_context(self.backend, settings).map_err(|_| self.too_little_memory.clone())
    }
}
