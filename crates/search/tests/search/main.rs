//! Search as its callers see it: documents and a conversation in, passages out.
#![expect(clippy::unwrap_used, reason = "helpers fail their test, as the tests themselves do")]

mod desk;
mod documents;
mod follow_ups;
mod invariants;
mod meaning;
mod numbers;
mod reference;
mod reranking;
mod structure;
