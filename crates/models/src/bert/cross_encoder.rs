//! A question and a passage, read together, become one score: how well the passage answers.

use std::path::Path;

use super::batches;
use super::files::{Error, WEIGHTS};
use super::network::{Bert, Tokens};
use super::tokenizer::Tokenizer;
use super::weights::Weights;

/// An XLM-RoBERTa with a head of one output.
pub struct CrossEncoder {
    tokenizer: Tokenizer,
    bert: Bert,
    pooler: Dense,
    classifier: Dense,
}

/// It runs once a pair, so it stays in floating point.
struct Dense {
    weights: Vec<f32>,
    bias: Vec<f32>,
}

impl CrossEncoder {
    pub fn load(folder: &Path) -> Result<CrossEncoder, Error> {
        let (tokenizer, bert) = rayon::join(|| Tokenizer::load(folder), || Bert::load(folder));
        let (bert, weights) = (bert?, Weights::open(&folder.join(WEIGHTS))?);
        let width = bert.width();
        Ok(CrossEncoder {
            tokenizer: tokenizer?,
            pooler: Dense::load(&weights, "classifier.dense", width, width)?,
            classifier: Dense::load(&weights, "classifier.out_proj", 1, width)?,
            bert,
        })
    }

    /// The log odds that each passage answers its question. A long pair loses the end of its
    /// longer half.
    pub fn score(
        &self,
        pairs: &[(&str, &str)],
        cancelled: &(dyn Fn() -> bool + Sync),
    ) -> Result<Vec<f32>, Error> {
        batches::run(pairs, 1, cancelled, |pairs, workspace, scores| {
            let sequences =
                pairs.iter().map(|(question, passage)| self.tokenizer.pair(question, passage));
            let sequences = sequences.collect::<Result<Vec<_>, _>>()?;
            let states = self.bert.states(&sequences, Tokens::First, workspace)?;
            for (state, score) in states.chunks_exact(self.bert.width()).zip(scores) {
                let pooled: Vec<_> = self.pooler.apply(state).map(f32::tanh).collect();
                *score = self.classifier.apply(&pooled).sum();
            }
            Ok(())
        })
    }
}

impl Dense {
    fn load(weights: &Weights, name: &str, outputs: usize, inputs: usize) -> Result<Dense, Error> {
        Ok(Dense {
            weights: weights.tensor(&format!("{name}.weight"), &[outputs, inputs])?,
            bias: weights.tensor(&format!("{name}.bias"), &[outputs])?,
        })
    }

    fn apply(&self, input: &[f32]) -> impl Iterator<Item = f32> {
        let rows = self.weights.chunks_exact(input.len()).zip(&self.bias);
        rows.map(move |(row, bias)| row.iter().zip(input).map(|(w, x)| w * x).sum::<f32>() + bias)
    }
}
