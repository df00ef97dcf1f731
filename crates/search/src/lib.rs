//! A question and documents become ranked passages. Knows nothing of sessions, budgets or storage.
//!
//! [`Index`] prepares one document, [`Models`] adds meaning to its keywords, and [`rank`] answers a
//! [`Query`] over any number of them. [`rerank`] takes longer, and orders the best passages better.
//! Of more documents than are worth loading, [`shortlist`] says which to give them.

mod citation;
mod index;
mod key_words;
mod models;
mod overlap;
mod query;
mod question;
mod quote;
mod rank;
mod ranking;
mod setting;
mod weights;
mod words;

pub use index::Index;
pub use key_words::key_words;
pub use models::{Embedder, Model, ModelError, Models, model_for};
pub use query::{Earlier, Query, Source};
pub use question::{
    Listed, Lookup, MOST_SINGLED_OUT, MOST_SOURCES, Profile, asks_for_a_figure, shortlist,
    sources_meant,
};
pub use rank::{RerankWeights, Scorer, rank, rank_with, rerank, rerank_with};
pub use ranking::{Hit, Ranking, Why};
pub use weights::Weights;
pub use words::{size, terms};
