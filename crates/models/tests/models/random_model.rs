//! A GGUF of two layers with random weights, in any architecture of the catalogue. A token is a byte.

use tempfile::NamedTempFile;

use crate::tiny;

const WIDTH: u64 = 64;
const TOKENS: u64 = 258;
const ALIGNMENT: usize = 32;

/// Token 0 is spelt `<|end|>`, and ends a reply.
pub fn write(architecture: &str, template: &str) -> NamedTempFile {
    let tokens: Vec<_> = ["<|end|>".to_owned()].into_iter().chain(tiny::words()).collect();
    let kinds = (0..TOKENS).map(|id| if id == 0 { 3_u32 } else { 1 }.to_le_bytes().to_vec());
    let mut metadata = vec![
        entry("general.architecture", STRING, text(architecture)),
        entry("tokenizer.chat_template", STRING, text(template)),
        entry("tokenizer.ggml.model", STRING, text("gpt2")),
        entry("tokenizer.ggml.pre", STRING, text("qwen2")),
        entry("tokenizer.ggml.tokens", ARRAY, array(STRING, tokens.iter().map(|it| text(it)))),
        entry("tokenizer.ggml.token_type", ARRAY, array(I32, kinds)),
        entry("tokenizer.ggml.merges", ARRAY, array(STRING, [text("~ ~")].into_iter())),
        entry("tokenizer.ggml.bos_token_id", U32, vec![0; 4]),
        entry("tokenizer.ggml.eos_token_id", U32, vec![0; 4]),
    ];
    let width = WIDTH as u32;
    let counts = [
        ("block_count", 2),
        ("context_length", tiny::WINDOW),
        ("embedding_length", width),
        ("feed_forward_length", width),
        ("attention.head_count", 1),
        ("attention.head_count_kv", 1),
        ("full_attention_interval", 2),
        ("ssm.conv_kernel", 4),
        ("ssm.inner_size", width),
        ("ssm.state_size", width),
        ("ssm.time_step_rank", 1),
        ("ssm.group_count", 1),
    ];
    let own = |key: &str, kind, value| entry(&format!("{architecture}.{key}"), kind, value);
    metadata.extend(counts.map(|(key, count)| own(key, U32, count.to_le_bytes().to_vec())));
    metadata.push(own("attention.layer_norm_rms_epsilon", F32, 1e-5_f32.to_le_bytes().to_vec()));
    if architecture == "qwen35" {
        let sections = [11_u32, 11, 10, 0].map(|it| it.to_le_bytes().to_vec());
        metadata.push(own("rope.dimension_sections", ARRAY, array(I32, sections.into_iter())));
    }

    let (tensors, mut data, mut state) = (tensors(architecture), Vec::new(), 1_u32);
    let mut header = [&b"GGUF"[..], &3_u32.to_le_bytes()].concat();
    header.extend([tensors.len(), metadata.len()].map(|it| (it as u64).to_le_bytes()).concat());
    header.extend(metadata.concat());
    for (name, shape) in tensors {
        header.extend([text(&name), (shape.len() as u32).to_le_bytes().to_vec()].concat());
        header.extend(shape.iter().flat_map(|size| size.to_le_bytes()));
        header.extend([&[0; 4][..], &(data.len() as u64).to_le_bytes()].concat());
        for _ in 0..shape.iter().product() {
            state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
            let weight = (state >> 8) as f32 / (1 << 24) as f32 - 0.5;
            // A recurrent layer's state must fade, and slowly enough to carry the prompt's start.
            data.extend(if name.ends_with("ssm_a") { -0.01 } else { weight }.to_le_bytes());
        }
        data.resize(data.len().next_multiple_of(ALIGNMENT), 0);
    }
    header.resize(header.len().next_multiple_of(ALIGNMENT), 0);
    let file = NamedTempFile::with_suffix(".gguf").unwrap();
    std::fs::write(&file, [header, data].concat()).unwrap();
    file
}

/// Each name and shape, as llama.cpp expects them. The first layer of `qwen35` is recurrent.
fn tensors(architecture: &str) -> Vec<(String, Vec<u64>)> {
    let (norm, matrix) = (vec![WIDTH], |rows| vec![WIDTH, rows]);
    let mut all = vec![
        ("token_embd.weight".to_owned(), matrix(TOKENS)),
        ("output_norm.weight".to_owned(), norm.clone()),
    ];
    for layer in 0..2 {
        let is_hybrid = architecture == "qwen35";
        let mut norms =
            vec!["attn_norm", if is_hybrid { "post_attention_norm" } else { "ffn_norm" }];
        let mut squares = vec!["ffn_gate", "ffn_up", "ffn_down"];
        let mut add = |name: &str, shape| all.push((format!("blk.{layer}.{name}"), shape));
        if is_hybrid && layer == 0 {
            norms.push("ssm_norm");
            squares.extend(["attn_gate", "ssm_out"]);
            add("attn_qkv.weight", matrix(3 * WIDTH));
            add("ssm_conv1d.weight", vec![4, 3 * WIDTH]);
            ["ssm_dt.bias", "ssm_a"].iter().for_each(|name| add(name, vec![1]));
            ["ssm_beta.weight", "ssm_alpha.weight"].iter().for_each(|name| add(name, matrix(1)));
        } else {
            norms.extend(["attn_q_norm", "attn_k_norm"].iter().filter(|_| architecture != "llama"));
            squares.extend(["attn_k", "attn_v", "attn_output"]);
            add("attn_q.weight", matrix(if is_hybrid { 2 * WIDTH } else { WIDTH }));
        }
        norms.iter().for_each(|name| add(&format!("{name}.weight"), norm.clone()));
        squares.iter().for_each(|name| add(&format!("{name}.weight"), matrix(WIDTH)));
    }
    all
}

// The format's numbers for the types of values.
const U32: u32 = 4;
const I32: u32 = 5;
const F32: u32 = 6;
const STRING: u32 = 8;
const ARRAY: u32 = 9;

fn text(text: &str) -> Vec<u8> {
    [&(text.len() as u64).to_le_bytes(), text.as_bytes()].concat()
}

fn array(kind: u32, items: impl Iterator<Item = Vec<u8>>) -> Vec<u8> {
    let items: Vec<_> = items.collect();
    [&kind.to_le_bytes()[..], &(items.len() as u64).to_le_bytes(), &items.concat()].concat()
}

fn entry(key: &str, kind: u32, value: Vec<u8>) -> Vec<u8> {
    [text(key), kind.to_le_bytes().to_vec(), value].concat()
}
