//! `set` and `config`.

use proviso_engine::context::{Mode, Task};
use proviso_engine::view::{Choices, Settings};

use crate::place::{self, one_of, tasks};
use crate::{Place, Result, endpoints, output};

#[derive(clap::Args)]
#[group(required = true)]
pub struct Set {
    /// `auto` is session-aware, or persistent-aware once the project has notes
    #[arg(long, value_name = "M", value_parser = one_of(mode_choices()))]
    mode: Option<ModeChoice>,
    #[arg(long, value_name = "T", value_parser = tasks())]
    task: Option<Task>,
    /// An endpoint's name, as `proviso endpoint list` shows it
    #[arg(long, value_name = "NAME")]
    endpoint: Option<String>,
}

type ModeChoice = Option<Mode>;

fn mode_choices() -> Vec<(&'static str, ModeChoice)> {
    Mode::ALL.into_iter().map(|mode| (mode.name(), Some(mode))).chain([("auto", None)]).collect()
}

#[derive(clap::Args)]
pub struct Config {
    /// The most tokens in a request, however large the model's window
    #[arg(long, value_name = "N")]
    budget: Option<u32>,
    /// How many of the latest exchanges are sent as history
    #[arg(long, value_name = "N")]
    recent: Option<u32>,
    /// Your name on tracked changes and comments. An empty one takes it away
    #[arg(long, value_name = "NAME")]
    author: Option<String>,
}

impl Set {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session()?;
        let before = engine.sessions().choices(session)?;
        let profile = self.endpoint.map(|name| endpoints::named(&engine, &name)).transpose()?;
        let choices = Choices {
            mode: self.mode.unwrap_or(before.mode),
            task: self.task.unwrap_or(before.task),
            profile: profile.map(|profile| profile.id).or(before.profile),
        };
        engine.sessions().choose(session, choices)?;
        output::line(format!(
            "Mode {}, task {}.",
            choices.mode.map_or("auto", Mode::name),
            choices.task.name()
        ))
    }
}

impl Config {
    pub fn run(self) -> Result {
        let engine = place::engine()?;
        let before = engine.settings().get()?;
        let settings = Settings {
            budget_cap: self.budget.unwrap_or(before.budget_cap),
            recent_exchanges: self.recent.unwrap_or(before.recent_exchanges),
            ..before
        };
        engine.settings().set(settings)?;
        self.author.map(|name| engine.settings().set_author(&name)).transpose()?;
        output::line(format!(
            "budget\t{}\nrecent\t{}\nauthor\t{}",
            settings.budget_cap,
            settings.recent_exchanges,
            engine.settings().author()?.unwrap_or_default()
        ))
    }
}
