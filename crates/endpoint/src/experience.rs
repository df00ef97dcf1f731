//! What servers have lately asked of us: another dialect, or fewer requests at once.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::time::Instant;

use crate::dialect::Dialect;

/// An account can be verified or topped up, and a model reloaded, at any time.
const DIALECT_LASTS: Duration = Duration::from_secs(600);
/// Limits are counted by the minute.
const THROTTLE_LASTS: Duration = Duration::from_secs(60);

/// Share one between endpoints, so that a table's cells do not each run into the same limit.
#[derive(Debug, Clone, Default)]
pub struct Experience(Arc<Mutex<HashMap<String, Arc<Lessons>>>>);

/// Those of one server.
#[derive(Debug, Default)]
pub(crate) struct Lessons {
    /// By model, each with the time at which it lapses.
    dialects: Mutex<HashMap<String, (Dialect, Instant)>>,
    throttled_until: Mutex<Option<Instant>>,
    turn: tokio::sync::Mutex<()>,
}

pub(crate) type Turn<'a> = tokio::sync::MutexGuard<'a, ()>;

impl Experience {
    pub(crate) fn of(&self, origin: String) -> Arc<Lessons> {
        locked(&self.0).entry(origin).or_default().clone()
    }
}

impl Lessons {
    pub fn dialect(&self, model: &str) -> Option<Dialect> {
        let (dialect, lapses) = *locked(&self.dialects).get(model)?;
        (Instant::now() < lapses).then_some(dialect)
    }

    pub fn note_dialect(&self, model: &str, dialect: Dialect) {
        locked(&self.dialects).insert(model.to_owned(), (dialect, Instant::now() + DIALECT_LASTS));
    }

    pub fn note_throttle(&self, wait: Duration) {
        *locked(&self.throttled_until) = Some(Instant::now() + wait + THROTTLE_LASTS);
    }

    /// For a minute after a throttle, requests go one at a time, each holding its turn.
    pub async fn turn(&self) -> Option<Turn<'_>> {
        let is_throttled =
            locked(&self.throttled_until).is_some_and(|until| Instant::now() < until);
        if is_throttled { Some(self.turn.lock().await) } else { None }
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
