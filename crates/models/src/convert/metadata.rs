//! A model's settings, vocabulary and chat template, under llama.cpp's names.

use std::collections::HashMap;
use std::fs;
use std::num::NonZeroU32;
use std::path::Path;

use llama_cpp_sys_2::{LLAMA_FTYPE_MOSTLY_Q4_0, LLAMA_TOKEN_TYPE_CONTROL, LLAMA_TOKEN_TYPE_NORMAL};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::Error;
use super::gguf::Value::{self, Codes, Count, Flag, Number, Text, Texts};

#[derive(Deserialize)]
pub struct Config {
    #[serde(flatten)]
    architecture: Architecture,
    num_hidden_layers: u32,
    max_position_embeddings: u32,
    hidden_size: u32,
    intermediate_size: u32,
    num_attention_heads: NonZeroU32,
    num_key_value_heads: u32,
    rope_theta: f32,
    rms_norm_eps: f32,
    vocab_size: u32,
    bos_token_id: u32,
    eos_token_id: u32,
}

#[derive(Deserialize)]
#[serde(tag = "model_type", rename_all = "lowercase")]
enum Architecture {
    Llama {},
    Granite {
        attention_multiplier: f32,
        embedding_multiplier: f32,
        residual_multiplier: f32,
        logits_scaling: f32,
    },
}

#[derive(Deserialize)]
struct Tokenizer {
    added_tokens: Vec<AddedToken>,
    model: Pairs,
}

#[derive(Deserialize)]
struct AddedToken {
    id: u32,
    content: String,
}

#[derive(Deserialize)]
struct Pairs {
    vocab: HashMap<String, u32>,
    merges: Vec<Merge>,
}

#[derive(Deserialize)]
#[serde(untagged)]
enum Merge {
    Joined(String),
    Apart(String, String),
}

#[derive(Deserialize)]
struct TokenizerConfig {
    chat_template: String,
}

impl Config {
    pub fn read(folder: &Path) -> Result<Config, Error> {
        json(&folder.join("config.json"))
    }

    pub fn head_size(&self) -> u32 {
        self.hidden_size / self.num_attention_heads
    }
}

pub fn read(folder: &Path, config: &Config) -> Result<Vec<(String, Value)>, Error> {
    let mut network = vec![
        ("block_count", Count(config.num_hidden_layers)),
        ("context_length", Count(config.max_position_embeddings)),
        ("embedding_length", Count(config.hidden_size)),
        ("feed_forward_length", Count(config.intermediate_size)),
        ("attention.head_count", Count(config.num_attention_heads.get())),
        ("attention.head_count_kv", Count(config.num_key_value_heads)),
        ("attention.layer_norm_rms_epsilon", Number(config.rms_norm_eps)),
        ("rope.freq_base", Number(config.rope_theta)),
        ("rope.dimension_count", Count(config.head_size())),
        ("vocab_size", Count(config.vocab_size)),
    ];
    let (architecture, word_splitter) = match config.architecture {
        Architecture::Llama {} => ("llama", "smollm"),
        Architecture::Granite {
            attention_multiplier,
            embedding_multiplier,
            residual_multiplier,
            logits_scaling,
        } => {
            network.extend([
                ("attention.scale", Number(attention_multiplier)),
                ("embedding_scale", Number(embedding_multiplier)),
                ("residual_scale", Number(residual_multiplier)),
                ("logit_scale", Number(logits_scaling)),
            ]);
            ("granite", "refact")
        }
    };

    let Tokenizer { added_tokens, model } = json(&folder.join("tokenizer.json"))?;
    let TokenizerConfig { chat_template } = json(&folder.join("tokenizer_config.json"))?;
    let (tokens, kinds) = vocabulary(model.vocab, added_tokens, config.vocab_size)?;
    let merges = model.merges.into_iter().map(|merge| match merge {
        Merge::Joined(pair) => pair,
        Merge::Apart(left, right) => format!("{left} {right}"),
    });
    let general = [
        ("general.architecture", Text(architecture.to_owned())),
        ("general.file_type", Count(LLAMA_FTYPE_MOSTLY_Q4_0 as _)),
        ("general.quantization_version", Count(2)),
        ("tokenizer.chat_template", Text(chat_template)),
        ("tokenizer.ggml.model", Text("gpt2".to_owned())),
        ("tokenizer.ggml.pre", Text(word_splitter.to_owned())),
        ("tokenizer.ggml.tokens", Texts(tokens)),
        ("tokenizer.ggml.token_type", Codes(kinds)),
        ("tokenizer.ggml.merges", Texts(merges.collect())),
        ("tokenizer.ggml.bos_token_id", Count(config.bos_token_id)),
        ("tokenizer.ggml.eos_token_id", Count(config.eos_token_id)),
        ("tokenizer.ggml.add_bos_token", Flag(false)),
    ];
    let general = general.into_iter().map(|(key, value)| (key.to_owned(), value));
    let network = network.into_iter().map(|(key, value)| (format!("{architecture}.{key}"), value));
    Ok(general.chain(network).collect())
}

/// Each token's text and kind, in the order of their ids.
fn vocabulary(
    words: HashMap<String, u32>,
    added: Vec<AddedToken>,
    size: u32,
) -> Result<(Vec<String>, Vec<i32>), Error> {
    let words = words.into_iter().map(|(text, id)| (id, (text, LLAMA_TOKEN_TYPE_NORMAL as i32)));
    let added = added.into_iter().map(|it| (it.id, (it.content, LLAMA_TOKEN_TYPE_CONTROL as i32)));
    let mut tokens: HashMap<_, _> = words.chain(added).collect();
    let token = |id| tokens.remove(&id).ok_or_else(|| Error::Unexpected(format!("token {id}")));
    (0..size).map(token).collect()
}

fn json<T: DeserializeOwned>(path: &Path) -> Result<T, Error> {
    Ok(serde_json::from_slice(&fs::read(path)?)?)
}
