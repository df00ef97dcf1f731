//! A Granite of one layer that knows nothing, published as the real one is. A token is a byte.

use proviso_models::chat::{GRANITE, Published};
use safetensors::Dtype;
use safetensors::tensor::TensorView;
use serde_json::{Map, json};

use super::mock_hub::MockHub;

pub const WINDOW: u32 = 2_048;
const WIDTH: usize = 64;
const TOKENS: usize = 258;
/// No known format, so only running it gives the right prompt.
const TEMPLATE: &str =
    "{% for m in messages %}\n{{ m.role[0].upper() }}{{ m.content }}<|end|>{% endfor %}>";

/// Granite, with the checksums of what `mock` serves as its weights.
pub fn published(mock: &MockHub) -> &'static Published {
    let original = GRANITE.original.map(|source| mock.pinned(source));
    Box::leak(Box::new(Published { original, ..GRANITE }))
}

/// Byte-level vocabularies spell the bytes that do not print with letters from U+0100 on.
pub fn words() -> impl Iterator<Item = String> {
    let printed = ('!'..='~').chain('¡'..='¬').chain('®'..='ÿ').chain('Ā'..='Ń');
    printed.map(String::from).chain(["~~".to_owned()])
}

pub fn hub() -> MockHub {
    let config = json!({
        "model_type": "granite", "num_hidden_layers": 1, "max_position_embeddings": WINDOW,
        "hidden_size": WIDTH, "intermediate_size": WIDTH, "num_attention_heads": 1,
        "num_key_value_heads": 1, "rope_theta": 1e4, "rms_norm_eps": 1e-5, "vocab_size": TOKENS,
        "bos_token_id": 0, "eos_token_id": 0, "attention_multiplier": 1, "embedding_multiplier": 1,
        "residual_multiplier": 1, "logits_scaling": 1,
    });
    let vocab: Map<_, _> = words().zip((1..).map(|id| json!(id))).collect();
    let tokenizer = json!({
        "added_tokens": [{"id": 0, "content": "<|end|>"}],
        "model": {"vocab": vocab, "merges": ["~ ~"]},
    });
    let matrices = ["q", "k", "v", "o"].map(|it| format!("self_attn.{it}_proj")).into_iter();
    let matrices = matrices.chain(["gate", "up", "down"].map(|it| format!("mlp.{it}_proj")));
    let norms = ["input", "post_attention"].map(|it| (format!("{it}_layernorm"), vec![WIDTH]));
    let layer = matrices.map(|name| (name, vec![WIDTH, WIDTH])).chain(norms);
    let layer = layer.map(|(name, shape)| (format!("layers.0.{name}"), shape));
    let ends = [("embed_tokens".into(), vec![TOKENS, WIDTH]), ("norm".into(), vec![WIDTH])];
    let files = vec![
        ("config.json", config.to_string().into()),
        ("tokenizer.json", tokenizer.to_string().into()),
        ("tokenizer_config.json", json!({"chat_template": TEMPLATE}).to_string().into()),
        ("model-00001-of-00002.safetensors", zeros(layer)),
        ("model-00002-of-00002.safetensors", zeros(ends.into_iter())),
    ];
    MockHub::new("ibm-granite/granite-3.3-2b-instruct", files)
}

fn zeros(shapes: impl Iterator<Item = (String, Vec<usize>)>) -> Vec<u8> {
    let bytes = vec![0; TOKENS * WIDTH * 2];
    let tensors = shapes.map(|(name, shape)| {
        let data = &bytes[..shape.iter().product::<usize>() * 2];
        (format!("model.{name}.weight"), TensorView::new(Dtype::BF16, shape, data).unwrap())
    });
    safetensors::serialize(tensors, None).unwrap()
}
