//! The only crate that sends context over the network, and the keeper of API keys.
//!
//! It accepts nothing but a [`proviso_context::Request`], which only the redaction gate can build.
//! An answer comes back whole, or as an [`Error`] that names the cause and the remedy.

mod address;
mod built_in;
mod dialect;
mod endpoint;
mod error;
mod experience;
mod fault;
mod key;
mod limits;
mod presets;
mod probe;
mod reasoning;
mod retry;
mod server;
mod stream;
mod tls;
mod transport;
mod wire;

pub use address::{Address, Protocol};
pub use endpoint::{Call, Completion, Delta, Effort, Endpoint, Listed};
pub use error::Error;
pub use experience::Experience;
pub use key::{Key, KeyStorage, Keys};
pub use presets::{LocalServer, Preset, discover, local_addresses, presets};
pub use probe::cloud_host;
pub use proviso_models::chat::{Choice, Profile as ModelProfile, Shape};
pub use retry::Patience;
pub use tls::TlsFault;
