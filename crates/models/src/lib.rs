//! The models that run on this computer, and their download.
//!
//! Knows nothing of contracts. It is optimised even in debug builds.

pub mod bert;
pub mod chat;
mod convert;
mod ggml;
pub mod hub;
