//! The handles that the window and the command line call, and nothing else. Each comes from one of
//! the layers below, which are crates so that none can import from a higher one.
//!
//! Plain methods block. The `async` ones need tokio's multi-threaded runtime.

mod config;

use std::sync::Arc;

use tokio::sync::broadcast;

pub use config::{Config, trace_if_asked};
pub use proviso_answering::{Endpoints, LocalModels, Overrides, SharedSettings, replay};
pub use proviso_endpoint::Key;
pub use proviso_exports::*;
pub use proviso_jobs::*;
pub use proviso_library::pins::Pins;
pub use proviso_library::terms::{Terms, today};
pub use proviso_library::{Annotations, Briefs, Library, Slips, proof};
pub use proviso_table::{Checklists, Reviews, review_session_name};
pub use proviso_text::Date;
pub use proviso_view::catalogue;
pub use proviso_view::error::{Error, Field, Gap, Result, Setting};
pub use {
    proviso_context as context, proviso_documents as documents, proviso_endpoint as endpoint,
    proviso_formats as formats, proviso_redline as redline, proviso_search as search,
    proviso_view as view,
};

use view::{Event, SessionId};

/// The first line of `main`. If this process was started to read a file or to run a model, does
/// that and exits.
pub fn serve_if_child() {
    proviso_formats::serve_if_child();
    proviso_models::chat::serve_if_child();
}

/// Hands out a handle for each job.
#[derive(Clone)]
pub struct Engine(Arc<proviso_table::Shared>);

macro_rules! handles {
    ($($job:ident: $handle:ident $(in $layer:ident)?),*) => {$(
        pub fn $job(&self) -> $handle<'_> {
            $handle(&self.0$(.$layer)?)
        }
    )*};
}

impl Engine {
    pub fn open(config: Config) -> Result<Engine> {
        let (options, overrides) = config.split();
        Ok(Engine::over(proviso_library::Shared::open(options)?, overrides))
    }

    /// An engine that stores nothing, with one session that sees the settings and the project.
    pub fn one_off(config: Config, project: &str) -> Result<(Engine, SessionId)> {
        let (options, overrides) = config.split();
        let (library, session) = proviso_library::Shared::one_off(options, project)?;
        Ok((Engine::over(library, overrides), session))
    }

    fn over(library: proviso_library::Shared, overrides: Overrides) -> Engine {
        let answering = proviso_answering::Shared::new(Arc::new(library), overrides);
        Engine(Arc::new(proviso_table::Shared::new(Arc::new(answering))))
    }

    pub fn subscribe(&self) -> broadcast::Receiver<Event> {
        self.0.library.events.subscribe()
    }

    handles! {
        annotations: Annotations in library,
        library: Library in library,
        pins: Pins in library,
        slips: Slips in library,
        terms: Terms in library,
        endpoints: Endpoints in answering,
        models: LocalModels in answering,
        settings: SharedSettings in answering,
        checklists: Checklists,
        reviews: Reviews,
        asking: Chat,
        briefs: Briefs in library,
        checks: Checks,
        missing_terms: MissingTerms,
        playbooks: Playbooks,
        projects: Projects,
        sessions: Sessions,
        exports: Exports,
        redlines: Redlines
    }
}
