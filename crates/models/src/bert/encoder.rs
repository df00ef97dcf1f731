//! A text becomes a unit vector: the mean of its tokens' last states.

use std::path::Path;

use super::batches;
use super::files::Error;
use super::network::{Bert, Tokens, add};
use super::tokenizer::Tokenizer;

pub struct Encoder {
    tokenizer: Tokenizer,
    bert: Bert,
}

impl Encoder {
    pub fn load(folder: &Path) -> Result<Encoder, Error> {
        let (tokenizer, bert) = rayon::join(|| Tokenizer::load(folder), || Bert::load(folder));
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
        let width = self.dimensions();
        batches::run(texts, width, cancelled, |texts, workspace, vectors| {
            let sequences = texts.iter().map(|text| self.tokenizer.single(text));
            let sequences = sequences.collect::<Result<Vec<_>, _>>()?;
            let mut tokens =
                self.bert.states(&sequences, Tokens::All, workspace)?.chunks_exact(width);
            for (sequence, vector) in sequences.iter().zip(vectors.chunks_exact_mut(width)) {
                tokens.by_ref().take(sequence.len()).for_each(|token| add(vector, token));
                let length = vector.iter().map(|x| x * x).sum::<f32>().sqrt().max(f32::EPSILON);
                vector.iter_mut().for_each(|x| *x /= length);
            }
            Ok(())
        })
    }
}
