//! Why the chat model gave no reply.

use serde::{Deserialize, Serialize};

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Error {
    #[error(
        "The model in {file} cannot be used: {cause}. Run `proviso models fetch --chat`, or \
         choose another with `proviso models use`."
    )]
    Unusable { file: String, cause: String },
    #[error(
        "There is too little memory for the built-in model, which needs about {needed_mb} MB. \
         Close other programs, or choose an endpoint."
    )]
    Memory { needed_mb: u64 },
    #[error(
        "The system ended the built-in model, as it does when memory runs out. Close other \
         programs, or choose an endpoint."
    )]
    Killed,
    #[error("The built-in model stopped unexpectedly ({0}). Try again, or choose an endpoint.")]
    Crashed(String),
    #[error("The built-in model needs a processor with AVX2. Choose an endpoint instead.")]
    Processor,
    #[error("The request is larger than the model's window of {window} tokens. Lower the budget.")]
    Overflow { window: u32 },
    #[error("The built-in model cannot follow the grammar that it was given.")]
    Grammar,
}

impl Error {
    pub(super) fn crashed(cause: impl ToString) -> Error {
        Error::Crashed(cause.to_string())
    }

    pub(super) fn unusable(file: &std::path::Path, cause: impl ToString) -> Error {
        Error::Unusable { file: file.display().to_string(), cause: cause.to_string() }
    }
}
