//! Proviso's use cases, over one store. The window and the command line only call these.
//!
//! Plain methods block. The `async` ones need tokio's multi-threaded runtime.

mod annotations;
mod ask;
pub mod catalogue;
mod check;
mod config;
mod endpoints;
mod error;
mod export;
mod history;
mod library;
mod models;
mod paths;
mod pins;
mod projects;
mod provenance;
mod redlines;
mod review;
mod sessions;
mod settings;
mod shared;
mod slips;
mod target;
mod terms;
mod unsaved;
pub mod view;
mod work;

use std::sync::Arc;

use tokio::sync::broadcast;

pub use annotations::Annotations;
pub use ask::{Asking, replay};
pub use check::{Checks, Playbooks};
pub use config::{Config, Overrides, trace_if_asked};
pub use endpoints::Endpoints;
pub use error::{Error, Field, Gap, Result, Setting};
pub use export::{
    Exports, Output, RegisterFormat, TableFormat, TranscriptFormat, explanation, quoted,
};
pub use library::Library;
pub use models::LocalModels;
pub use paths::is_same_file;
pub use pins::Pins;
pub use projects::{DEFAULT_PROJECT, Projects};
pub use proviso_endpoint::Key;
pub use proviso_text::Date;
pub use redlines::{MarkUp, Redlines, check_redline_name};
pub use review::{Checklists, Reviews, review_session_name};
pub use sessions::Sessions;
pub use settings::SharedSettings;
pub use slips::{Slips, proof};
pub use terms::{Terms, today};
pub use {
    proviso_context as context, proviso_documents as documents, proviso_endpoint as endpoint,
    proviso_redline as redline, proviso_search as search,
};

use shared::Shared;
use view::{Event, SessionId};

/// The first line of `main`. If this process was started to read a file or to run a model, does
/// that and exits.
pub fn serve_if_child() {
    proviso_documents::serve_if_child();
    proviso_models::chat::serve_if_child();
}

/// Hands out a handle for each job.
#[derive(Clone)]
pub struct Engine(Arc<Shared>);

macro_rules! handles {
    ($($job:ident: $handle:ident),*) => {$(
        pub fn $job(&self) -> $handle<'_> {
            $handle(&self.0)
        }
    )*};
}

impl Engine {
    pub fn open(config: Config) -> Result<Engine> {
        Ok(Engine(Arc::new(Shared::open(config)?)))
    }

    /// An engine that stores nothing, with one session that sees the settings and the project.
    pub fn one_off(config: Config, project: &str) -> Result<(Engine, SessionId)> {
        let (shared, session) = Shared::one_off(config, project)?;
        Ok((Engine(Arc::new(shared)), session))
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.events.subscribe()
    }

    handles! {
        annotations: Annotations,
        asking: Asking,
        checklists: Checklists,
        checks: Checks,
        endpoints: Endpoints,
        exports: Exports,
        library: Library,
        models: LocalModels,
        pins: Pins,
        playbooks: Playbooks,
        projects: Projects,
        redlines: Redlines,
        reviews: Reviews,
        sessions: Sessions,
        settings: SharedSettings,
        slips: Slips,
        terms: Terms
    }
}
