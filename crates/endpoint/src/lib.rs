//! The only crate that sends context over the network, and the keeper of API keys.
//!
//! It accepts nothing but a [`proviso_context::Request`], which only the redaction gate can build.
//! An answer comes back whole, or as an [`Error`] that names the cause and the remedy.

mod address;
mod built_in;
mod endpoint;
mod error;
mod fault;
mod key;
mod presets;
mod probe;
mod reasoning;
mod retry;
mod server;
mod stream;
mod transport;
mod wire;

pub use address::{Address, Protocol};
pub use endpoint::{Call, Completion, Delta, Endpoint};
pub use error::Error;
pub use key::{Key, KeyStorage, Keys};
pub use presets::{LocalServer, Preset, discover, local_addresses, presets};
pub use proviso_models::chat::{Choice, Shape};
pub use retry::Patience;
