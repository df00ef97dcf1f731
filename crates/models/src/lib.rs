//! The models that run on this computer, and their download.
//!
//! Knows nothing of contracts. It is optimised even in debug builds.

pub mod bert;
