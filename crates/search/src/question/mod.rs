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
mod shortlist;
mod wanted;

pub(crate) use keywords::Keywords;
pub(crate) use parties::without_parties;
pub use scope::sources_meant;
pub(crate) use scope::{Scope, amends};
pub use shortlist::{Listed, Lookup, MOST_SINGLED_OUT, MOST_SOURCES, Profile, shortlist};
pub(crate) use wanted::Wanted;
pub use wanted::asks_for_a_figure;
