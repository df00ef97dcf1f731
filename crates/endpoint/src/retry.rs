//! How long to wait for a model, and which failures deserve another try.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, SystemTime};

use reqwest::header::HeaderMap;

use crate::Error;

const RETRIES: u32 = 3;
/// With the longest backoff, about three minutes.
const RETRIES_WHILE_LOADING: u32 = 25;
const MOST_DOUBLINGS: u32 = 4;
/// With the longest backoff, a little over the minute that the limit is counted in.
const RETRIES_WHILE_THROTTLED: u32 = 11;
/// Asked to wait longer than this, we tell the user instead.
const LONGEST_WAIT: Duration = Duration::from_secs(61);

#[derive(Debug, Clone, Copy)]
pub struct Patience {
    /// A model on a laptop's processor can take minutes to read a prompt.
    pub first_token: Duration,
    pub next_token: Duration,
    /// The wait before the first retry, which then doubles.
    pub backoff: Duration,
}

impl Default for Patience {
    fn default() -> Patience {
        Patience {
            first_token: Duration::from_secs(600),
            next_token: Duration::from_secs(60),
            backoff: Duration::from_millis(500),
        }
    }
}

pub(crate) struct Failure {
    pub error: Error,
    /// The wait that the server asked for.
    pub wait: Option<Duration>,
    pub is_per_minute: bool,
    pub tokens_a_minute: Option<u32>,
    /// The complaint speaks of the output that was asked for.
    pub counts_output: bool,
    /// The body was a web page.
    pub is_page: bool,
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure {
            error,
            wait: None,
            is_per_minute: false,
            tokens_a_minute: None,
            counts_output: false,
            is_page: false,
        }
    }
}

impl Failure {
    /// No wait helps a prompt that is larger than a whole minute's allowance.
    pub fn of_prompt(self, tokens: u32) -> Failure {
        match (&self.error, self.tokens_a_minute) {
            (Error::RateLimited { .. }, Some(limit)) if tokens > limit => {
                Error::OverRate { limit }.into()
            }
            _ => self,
        }
    }

    /// The wait before the next try, if there should be one.
    pub fn wait_after(&self, retries: u32, patience: &Patience) -> Option<Duration> {
        let allowed = match self.error {
            Error::Loading => RETRIES_WHILE_LOADING,
            Error::RateLimited { .. } if self.is_per_minute => RETRIES_WHILE_THROTTLED,
            Error::RateLimited { .. } | Error::Unavailable { .. } => RETRIES,
            _ => 0,
        };
        // Requests that failed together, as a table's cells do, should not return together.
        let jitter = 1.0 + (RandomState::new().hash_one(retries) % 256) as f32 / 1024.0;
        let backoff = (patience.backoff * (1 << retries.min(MOST_DOUBLINGS))).mul_f32(jitter);
        Some(self.wait.unwrap_or(backoff)).filter(|&wait| retries < allowed && wait <= LONGEST_WAIT)
    }
}

pub(crate) fn asked_wait(headers: &HeaderMap) -> Option<Duration> {
    let header = |name: &str| headers.get(name)?.to_str().ok();
    let seconds = |name, unit: f64| {
        Duration::try_from_secs_f64(header(name)?.trim().parse::<f64>().ok()? * unit).ok()
    };
    seconds("retry-after-ms", 0.001).or_else(|| seconds("retry-after", 1.0)).or_else(|| {
        let until = httpdate::parse_http_date(header("retry-after")?).ok()?;
        until.duration_since(SystemTime::now()).ok()
    })
}
