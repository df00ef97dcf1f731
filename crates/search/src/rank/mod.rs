//! From a query to hits: choose the documents, score their passages, follow the contract's
//! structure, and put the result in the order in which to spend a budget.

mod corpus;
mod first;
mod links;
mod numbered;
mod order;
mod relevance;
mod scores;
mod second;
mod thread;

use crate::{ModelError, Models, Query, Ranking, Source, Weights};
use first::First;
pub use second::{RerankWeights, Scorer};

/// Takes milliseconds. Uses whatever vectors the sources have, and never embeds a document.
pub fn rank(query: &Query, sources: &[Source], models: &Models) -> Ranking {
    rank_with(&Weights::default(), query, sources, models)
}

/// [`rank`], with the best passages in a better order. Takes about half a second of one core. The
/// same as `rank` if the reranker is not installed.
pub fn rerank(
    query: &Query,
    sources: &[Source],
    models: &Models,
    cancelled: &(dyn Fn() -> bool + Sync),
) -> Result<Ranking, ModelError> {
    let weights = (&Weights::default(), &RerankWeights::default());
    match rerank_with(weights, &|pairs| models.score(pairs, cancelled), query, sources, models) {
        Err(ModelError::NotInstalled(_)) => Ok(rank(query, sources, models)),
        ranking => ranking,
    }
}

/// [`rank`], for a benchmark that varies the weights.
pub fn rank_with(weights: &Weights, query: &Query, sources: &[Source], models: &Models) -> Ranking {
    order::finish(First::search(weights, query, sources, models))
}

/// [`rerank`], for a benchmark that varies the weights and keeps the model's scores.
pub fn rerank_with(
    (weights, second): (&Weights, &RerankWeights),
    scorer: Scorer,
    query: &Query,
    sources: &[Source],
    models: &Models,
) -> Result<Ranking, ModelError> {
    let mut first = First::search(weights, query, sources, models);
    second::reorder(&mut first, second, scorer)?;
    Ok(order::finish(first))
}
