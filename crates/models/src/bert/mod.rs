//! Small BERT models, run in 8-bit integers on the CPU: one kind embeds, the other reranks.

mod batches;
mod cross_encoder;
mod encoder;
mod files;
mod linear;
mod network;
mod tokenizer;
mod weights;

pub use cross_encoder::CrossEncoder;
pub use encoder::Encoder;

pub use files::{CONFIG, Error, TOKENIZER, WEIGHTS};
pub(crate) use linear::product_speed;
