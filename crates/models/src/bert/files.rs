//! The files of a model, and what can be wrong with them.

/// What a model's folder must hold.
pub const FILES: [&str; 3] = [CONFIG, TOKENIZER, WEIGHTS];
pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";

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
