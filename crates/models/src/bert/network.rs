//! BERT's forward pass. Sequences lie end to end, so nothing is spent on padding.

use std::path::Path;

use rayon::prelude::*;
use rten_gemm::{GemmExecutor, GemmInputA, GemmInputB, GemmOptions};
use rten_simd::{SimdOp, SimdUnaryOp};
use rten_tensor::NdTensorView;
use rten_vecmath::{Gelu, Normalize, NormalizeOptions, Softmax, Sum, SumSquareSub};
use serde::Deserialize;

use super::files::{CONFIG, Error, WEIGHTS};
use super::linear::{Kernel, Linear};
use super::weights::{Table, Weights};

const WORDS: &str = "embeddings.word_embeddings.weight";

#[derive(Deserialize)]
struct Config {
    model_type: Family,
    vocab_size: usize,
    hidden_size: usize,
    intermediate_size: usize,
    num_hidden_layers: usize,
    num_attention_heads: usize,
    max_position_embeddings: usize,
    type_vocab_size: usize,
    layer_norm_eps: f32,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Family {
    Bert,
    XlmRoberta,
}

impl Family {
    /// RoBERTa counts positions from after its padding token's id.
    fn first_position(self) -> usize {
        match self {
            Family::Bert => 0,
            Family::XlmRoberta => 2,
        }
    }
}

/// Whose last states are wanted.
#[derive(Clone, Copy, PartialEq)]
pub enum Tokens {
    All,
    /// Each sequence's first, which spares most of the last layer.
    First,
}

pub struct Bert {
    config: Config,
    words: Table,
    /// With the first segment's embedding already added. XLM-RoBERTa has no other, even for a pair.
    positions: Vec<f32>,
    norm: Norm,
    layers: Vec<Layer>,
}

struct Layer {
    query_key_value: Linear,
    attended: Linear,
    attended_norm: Norm,
    widen: Linear,
    narrow: Linear,
    output_norm: Norm,
}

struct Norm {
    scale: Vec<f32>,
    bias: Vec<f32>,
    epsilon: f32,
}

/// Buffers kept between batches: faulting in fresh ones would cost as much as the arithmetic.
#[derive(Default)]
pub struct Workspace {
    kernel: Kernel,
    states: Vec<f32>,
    wide: Vec<f32>,
    attended: Vec<f32>,
    change: Vec<f32>,
}

impl Bert {
    pub fn load(folder: &Path) -> Result<Bert, Error> {
        let config: Config = serde_json::from_slice(&std::fs::read(folder.join(CONFIG))?)?;
        let width = config.hidden_size;
        let weights = Weights::open(&folder.join(WEIGHTS))?;
        let table =
            |name, rows| weights.tensor(&format!("embeddings.{name}.weight"), &[rows, width]);
        let segments = table("token_type_embeddings", config.type_vocab_size)?;
        let mut positions = table("position_embeddings", config.max_position_embeddings)?;
        positions.chunks_exact_mut(width).for_each(|row| add(row, &segments));
        let norm = Norm::load(&weights, &config, "embeddings")?;
        let layers = (0..config.num_hidden_layers)
            .into_par_iter()
            .map(|layer| Layer::load(&weights, &config, &format!("encoder.layer.{layer}")))
            .collect::<Result<_, _>>()?;
        // A fresh map, so that the pages of the layers just read are given back.
        let words =
            Weights::open(&folder.join(WEIGHTS))?.into_table(WORDS, config.vocab_size, width)?;
        Ok(Bert { config, words, positions, norm, layers })
    }

    pub fn width(&self) -> usize {
        self.config.hidden_size
    }

    /// The last layer's state of each wanted token, end to end.
    pub fn states<'a>(
        &self,
        sequences: &[Vec<u32>],
        wanted: Tokens,
        workspace: &'a mut Workspace,
    ) -> Result<&'a [f32], Error> {
        let width = self.width();
        let Workspace { kernel, states, wide, attended, change } = workspace;
        states.clear();
        for sequence in sequences {
            self.look_up(sequence, states)?;
        }
        self.norm.apply(states);

        attended.resize(states.len(), 0.0);
        for (depth, layer) in (1..).zip(&self.layers) {
            layer.query_key_value.apply(kernel, states, wide);
            let keeps_first = wanted == Tokens::First && depth == self.layers.len();
            let (mut start, mut kept) = (0, 0);
            for sequence in sequences {
                let end = start + sequence.len() * width;
                let size = if keeps_first { width } else { end - start };
                self.attend(&wide[3 * start..3 * end], &mut attended[kept..kept + size]);
                if keeps_first {
                    states.copy_within(start..start + width, kept);
                }
                (start, kept) = (end, kept + size);
            }
            states.truncate(kept);
            layer.attended.apply(kernel, &attended[..kept], change);
            add(states, change);
            layer.attended_norm.apply(states);

            layer.widen.apply(kernel, states, wide);
            Gelu {}.map_mut(wide);
            layer.narrow.apply(kernel, wide, change);
            add(states, change);
            layer.output_norm.apply(states);
        }
        Ok(states)
    }

    /// Appends each token's embedding: the sum of its word's and its position's.
    fn look_up(&self, sequence: &[u32], states: &mut Vec<f32>) -> Result<(), Error> {
        let mut positions =
            self.positions.chunks_exact(self.width()).skip(self.config.model_type.first_position());
        for &id in sequence {
            let word = self.words.row(id).ok_or_else(|| Error::Shape(WORDS.to_owned()))?;
            let position =
                positions.next().ok_or_else(|| Error::Shape("position_embeddings".to_owned()))?;
            states.extend(word.zip(position).map(|(word, position)| word + position));
        }
        Ok(())
    }

    /// Self-attention over one sequence, for as many of its first tokens as `output` has room for.
    /// Each row of `projected` is a token's query, key and value.
    fn attend(&self, projected: &[f32], output: &mut [f32]) {
        let (width, heads) = (self.width(), self.config.num_attention_heads);
        let (tokens, asking) = (projected.len() / (3 * width), output.len() / width);
        let size = width / heads;
        let projected = NdTensorView::from_data([tokens, 3, heads, size], projected);
        let kernel = GemmExecutor::<f32>::new();
        let multiply =
            |out: &mut [f32], a: NdTensorView<f32, 2>, b: NdTensorView<f32, 2>, alpha| {
                let options = GemmOptions { alpha, ..Default::default() };
                kernel
                    .gemm(out, GemmInputA::Unpacked(a), GemmInputB::Unpacked(b), options)
                    .expect("the shapes come from the sequence");
            };
        let (mut shares, mut mixed) = (vec![0.0; asking * tokens], vec![0.0; asking * size]);
        for head in 0..heads {
            let [queries, keys, values] = [0, 1, 2].map(|part| projected.slice((.., part, head)));
            let queries = queries.slice((..asking, ..));
            multiply(&mut shares, queries, keys.transposed(), (size as f32).sqrt().recip());
            for row in shares.chunks_exact_mut(tokens) {
                Softmax::new_mut(row).dispatch();
            }
            multiply(
                &mut mixed,
                NdTensorView::from_data([asking, tokens], &shares[..]),
                values,
                1.0,
            );
            for (token, part) in output.chunks_exact_mut(width).zip(mixed.chunks_exact(size)) {
                token[head * size..][..size].copy_from_slice(part);
            }
        }
    }
}

impl Layer {
    fn load(weights: &Weights, config: &Config, layer: &str) -> Result<Layer, Error> {
        let (width, wide) = (config.hidden_size, config.intermediate_size);
        let kernel = Kernel::default();
        let stacked = |names: &[&str], outputs, inputs| {
            let (mut rows, mut bias) = (Vec::new(), Vec::new());
            for name in names {
                rows.extend(weights.tensor(&format!("{layer}.{name}.weight"), &[outputs, inputs])?);
                bias.extend(weights.tensor(&format!("{layer}.{name}.bias"), &[outputs])?);
            }
            Ok::<_, Error>(Linear::new(&kernel, &rows, bias))
        };
        let projections = ["attention.self.query", "attention.self.key", "attention.self.value"];
        Ok(Layer {
            query_key_value: stacked(&projections, width, width)?,
            attended: stacked(&["attention.output.dense"], width, width)?,
            attended_norm: Norm::load(weights, config, &format!("{layer}.attention.output"))?,
            widen: stacked(&["intermediate.dense"], wide, width)?,
            narrow: stacked(&["output.dense"], width, wide)?,
            output_norm: Norm::load(weights, config, &format!("{layer}.output"))?,
        })
    }
}

impl Norm {
    fn load(weights: &Weights, config: &Config, owner: &str) -> Result<Norm, Error> {
        let part =
            |part| weights.tensor(&format!("{owner}.LayerNorm.{part}"), &[config.hidden_size]);
        Ok(Norm { scale: part("weight")?, bias: part("bias")?, epsilon: config.layer_norm_eps })
    }

    fn apply(&self, states: &mut [f32]) {
        let width = self.scale.len();
        for token in states.chunks_exact_mut(width) {
            let mean = Sum::new(token).dispatch() / width as f32;
            let variance = SumSquareSub::new(token, mean).dispatch() / width as f32;
            let options = NormalizeOptions {
                pre_scale_bias: mean,
                scale: (variance + self.epsilon).sqrt().recip(),
                element_scale: Some(&self.scale),
                element_bias: Some(&self.bias),
                ..Default::default()
            };
            Normalize::new_mut(token, options).dispatch();
        }
    }
}

pub fn add(sum: &mut [f32], other: &[f32]) {
    sum.iter_mut().zip(other).for_each(|(sum, other)| *sum += other);
}
