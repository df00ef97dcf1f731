//! The questions and reviews under way in this process, and the means to stop them.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use proviso_store::{SessionId, TurnId};
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use proviso_view::error::{Error, Result};

/// Held for as long as the work goes on.
pub type Claim = Arc<CancellationToken>;

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Job {
    Turn(TurnId),
    Review,
}

#[derive(Default)]
pub struct Work {
    claims: Mutex<HashMap<(SessionId, Job), Weak<CancellationToken>>>,
    /// What follows an answer, and nobody waits for.
    behind: Mutex<JoinSet<()>>,
}

impl Work {
    /// A turn is answered by one caller at a time. A session's reviews share their claim.
    pub fn claim(&self, session: SessionId, job: Job) -> Result<Claim> {
        let (mut claims, key) = (self.claims.lock(), (session, job));
        claims.retain(|_, claim| claim.strong_count() > 0);
        let claim = match claims.get(&key).and_then(Weak::upgrade) {
            Some(_) if key.1 != Job::Review => return Err(Error::AlreadyAsking),
            shared => shared.filter(|claim| !claim.is_cancelled()).unwrap_or_default(),
        };
        claims.insert(key, Arc::downgrade(&claim));
        Ok(claim)
    }

    pub fn is_running(&self, session: SessionId, job: Job) -> bool {
        let claim = self.claims.lock().get(&(session, job)).and_then(Weak::upgrade);
        claim.is_some_and(|claim| !claim.is_cancelled())
    }

    /// `None` stops all of the session's work.
    pub fn stop(&self, session: SessionId, job: Option<Job>) {
        for ((of, other), claim) in self.claims.lock().iter() {
            if *of == session && job.as_ref().is_none_or(|job| job == other) {
                claim.upgrade().inspect(|claim| claim.cancel());
            }
        }
    }

    pub fn spawn_behind(&self, work: impl Future<Output = ()> + Send + 'static) {
        let mut behind = self.behind.lock();
        while behind.try_join_next().is_some() {}
        behind.spawn(work);
    }

    pub async fn finish(&self) {
        let mut behind = std::mem::take(&mut *self.behind.lock());
        while behind.join_next().await.is_some() {}
    }
}
