//! The project and session that a command acts on.

use clap::builder::{PossibleValuesParser, TypedValueParser};
use proviso_engine::context::{Mode, Task};
use proviso_engine::view::{ProjectId, SessionId};
use proviso_engine::{Config, DEFAULT_PROJECT, Engine};

use crate::Result;

const DEFAULT_SESSION: &str = "default";

#[derive(clap::Args)]
pub struct Place {
    /// The session, created on first use
    #[arg(long, global = true, value_name = "NAME")]
    pub session: Option<String>,
    /// The project, created on first use
    #[arg(long, global = true, value_name = "NAME")]
    pub project: Option<String>,
}

pub fn engine() -> Result<Engine> {
    Ok(Engine::open(Config::from_env()?)?)
}

impl Place {
    pub fn project_name(&self) -> &str {
        self.project.as_deref().map_or(DEFAULT_PROJECT, str::trim)
    }

    pub fn session_name(&self) -> &str {
        self.session.as_deref().unwrap_or(DEFAULT_SESSION)
    }

    pub fn project(&self) -> Result<(Engine, ProjectId)> {
        let engine = engine()?;
        let project = engine.projects().named(self.project_name())?;
        Ok((engine, project))
    }

    pub fn session(&self) -> Result<(Engine, SessionId)> {
        let (engine, project) = self.project()?;
        let session = engine.sessions().named(project, self.session_name())?;
        Ok((engine, session))
    }

    /// Creates nothing.
    pub fn existing_session(&self) -> Result<(Engine, SessionId)> {
        let engine = engine()?;
        let session = engine.sessions().existing(self.project_name(), self.session_name())?;
        Ok((engine, session))
    }

    /// With no session named, one that lives in memory and stores nothing.
    pub fn session_or_one_off(&self) -> Result<(Engine, SessionId)> {
        match self.session {
            Some(_) => self.session(),
            None => Ok(Engine::one_off(Config::from_env()?, self.project_name())?),
        }
    }
}

pub fn modes() -> impl TypedValueParser<Value = Mode> {
    one_of(Mode::ALL.map(|mode| (mode.name(), mode)).into())
}

pub fn tasks() -> impl TypedValueParser<Value = Task> {
    one_of(Task::ALL.map(|task| (task.name(), task)).into())
}

pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Vec<(&'static str, T)>,
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(choices.iter().map(|(name, _)| *name)).try_map(move |given| {
        choices.iter().find(|(name, _)| *name == given).map(|(_, value)| *value).ok_or("unknown")
    })
}
