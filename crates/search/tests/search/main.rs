//! Search as its callers see it: documents and a conversation in, passages out.

mod desk;
mod documents;
mod follow_ups;
mod invariants;
mod meaning;
mod numbers;
mod reference;
mod reranking;
mod structure;
