//! The tensors of a safetensors file, renamed, reordered and quantised for llama.cpp.

use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};

use safetensors::Dtype;
use safetensors::tensor::{Metadata, TensorInfo};

use super::Error;
use super::metadata::Config;
use crate::ggml::Storage;

const EMBEDDINGS: &str = "token_embd";
const LAYER_PARTS: [(&str, &str); 9] = [
    ("input_layernorm", "attn_norm"),
    ("self_attn.q_proj", "attn_q"),
    ("self_attn.k_proj", "attn_k"),
    ("self_attn.v_proj", "attn_v"),
    ("self_attn.o_proj", "attn_output"),
    ("post_attention_layernorm", "ffn_norm"),
    ("mlp.gate_proj", "ffn_gate"),
    ("mlp.up_proj", "ffn_up"),
    ("mlp.down_proj", "ffn_down"),
];

pub struct Tensor {
    pub name: String,
    pub shape: Vec<usize>,
    pub storage: Storage,
    /// Its size once encoded.
    pub bytes: usize,
    shard: PathBuf,
    start: u64,
    rows: usize,
    width: usize,
    /// The rows of one attention head, which is as many as are converted at a time.
    head: usize,
    is_rotated: bool,
}

pub fn list(shard: &Path, config: &Config) -> Result<Vec<Tensor>, Error> {
    let (mut file, mut length) = (File::open(shard)?, [0; 8]);
    file.read_exact(&mut length)?;
    let length = u64::from_le_bytes(length);
    let header: Metadata = serde_json::from_reader(std::io::BufReader::new(file.take(length)))?;
    let tensor = |key: String| {
        let info = header.info(&key);
        let tensor = info.and_then(|info| Tensor::new(&key, info, shard, 8 + length, config));
        tensor.ok_or(Error::Unexpected(key))
    };
    header.offset_keys().into_iter().map(tensor).collect()
}

impl Tensor {
    fn new(key: &str, info: &TensorInfo, shard: &Path, data: u64, config: &Config) -> Option<Self> {
        let name = rename(key).filter(|_| info.dtype == Dtype::BF16)?;
        let (rows, width, storage) = match *info.shape {
            [width] => (1, width, Storage::F32),
            // The embeddings also score the output, which 4 bits would blur.
            [rows, width] if name == EMBEDDINGS => {
                (rows, width, Storage::Q6K.bytes(width).map_or(Storage::Q8_0, |_| Storage::Q6K))
            }
            [rows, width] => (rows, width, Storage::Q4_0),
            _ => return None,
        };
        Some(Tensor {
            is_rotated: name.ends_with("attn_q") || name.ends_with("attn_k"),
            name: name + ".weight",
            shape: info.shape.clone(),
            storage,
            bytes: storage.bytes(width).filter(|&bytes| bytes > 0)? * rows,
            shard: shard.to_owned(),
            start: data + info.data_offsets.0 as u64,
            rows,
            width,
            head: config.head_size().max(1) as usize,
        })
    }

    /// The tensor's new bytes, in pieces.
    pub fn encode(&self) -> Result<impl Iterator<Item = Result<Vec<u8>, Error>>, Error> {
        let mut file = File::open(&self.shard)?;
        file.seek(SeekFrom::Start(self.start))?;
        Ok((0..self.rows).step_by(self.head).map(move |first| {
            let mut raw = vec![0; self.head.min(self.rows - first) * self.width * 2];
            file.read_exact(&mut raw)?;
            let mut rows: Vec<_> = raw.chunks(self.width * 2).collect();
            if self.is_rotated {
                // The original rotates a head's two halves, and llama.cpp its neighbouring pairs.
                let (low, high) = rows.split_at(rows.len() / 2);
                rows = low.iter().zip(high).flat_map(|(&low, &high)| [low, high]).collect();
            }
            let numbers: Vec<_> = rows.concat().as_chunks().0.iter().map(from_bf16).collect();
            self.storage.encode(&numbers).ok_or_else(|| Error::Unexpected(self.name.clone()))
        }))
    }
}

fn rename(key: &str) -> Option<String> {
    match key.strip_prefix("model.")?.strip_suffix(".weight")? {
        "embed_tokens" => Some(EMBEDDINGS.to_owned()),
        "norm" => Some("output_norm".to_owned()),
        other => {
            let (layer, part) = other.strip_prefix("layers.")?.split_once('.')?;
            let (_, part) = LAYER_PARTS.iter().find(|(original, _)| *original == part)?;
            Some(format!("blk.{layer}.{part}"))
        }
    }
}

fn from_bf16(&[low, high]: &[u8; 2]) -> f32 {
    f32::from_le_bytes([0, 0, low, high])
}
