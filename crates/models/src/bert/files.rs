//! The files of a model, and what can be wrong with them.

pub const CONFIG: &str = "config.json";
pub const TOKENIZER: &str = "tokenizer.json";
pub const WEIGHTS: &str = "model.safetensors";

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error("{0} is cut or altered")]
    Altered(&'static str),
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

impl Error {
    /// The system refused memory or a thread's stack, which says nothing of the files.
    pub fn is_lack_of_memory(&self) -> bool {
        match self {
            Error::Io(cause) => cause.kind() == std::io::ErrorKind::OutOfMemory,
            Error::Threads(_) => true,
            _ => false,
        }
    }
}
