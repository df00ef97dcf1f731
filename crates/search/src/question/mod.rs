//! Reading a question: its keywords, the clauses and documents it names, and what it leans on.

mod companies;
mod concepts;
pub(crate) mod cues;
mod keywords;
mod labels;
mod names;
mod parties;
mod periods;
mod scope;
mod wanted;

pub(crate) use keywords::Keywords;
pub(crate) use parties::without_parties;
pub(crate) use scope::{Scope, amends};
pub(crate) use wanted::Wanted;
