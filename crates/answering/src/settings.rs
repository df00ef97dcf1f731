use std::sync::Arc;

use proviso_context::WORKING_SET;
use proviso_store::record::Settings;

use crate::Shared;
use proviso_view::error::{Result, Setting};

pub(crate) const LEAST_BUDGET: u32 = 200;

/// The settings that all sessions share.
#[derive(Clone, Copy)]
pub struct SharedSettings<'a>(pub &'a Arc<Shared>);

impl SharedSettings<'_> {
    pub fn get(self) -> Result<Settings> {
        Ok(self.0.store.read(|db| db.settings())?)
    }

    pub fn set(self, settings: Settings) -> Result<()> {
        if settings.budget_cap < LEAST_BUDGET {
            return Err(Setting::BudgetUnder(LEAST_BUDGET).into());
        }
        if !(1..=WORKING_SET as u32).contains(&settings.recent_exchanges) {
            return Err(Setting::RecentOver(WORKING_SET as u32).into());
        }
        Ok(self.0.store.write(|db| db.set_settings(settings))?)
    }

    /// The name on tracked changes and comments, once the user has given one.
    pub fn author(self) -> Result<Option<String>> {
        Ok(self.0.store.read(|db| db.author())?)
    }

    /// A blank name takes it away.
    pub fn set_author(self, name: &str) -> Result<()> {
        Ok(self.0.store.write(|db| db.set_author(Some(name.trim()).filter(|it| !it.is_empty())))?)
    }

    /// The window's layout and preferences, as JSON that only the window reads.
    pub fn window_state(self) -> Result<Option<String>> {
        Ok(self.0.store.read(|db| db.window_state())?)
    }

    pub fn set_window_state(self, state: &str) -> Result<()> {
        Ok(self.0.store.write(|db| db.set_window_state(state))?)
    }
}
