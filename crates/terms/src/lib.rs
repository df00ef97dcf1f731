//! A clause tree becomes key terms, deadlines, verdicts and slips. Knows nothing of files, clocks or
//! models.
//!
//! [`Stated::read`] finds what one document says: a term is stated only if a rule accounts for its
//! whole sentence, and otherwise its clause is shown. [`KeyTerms::work_out`] lays the amendments and
//! the user's corrections over that, and counts the dates. [`slips`] proofreads it.

mod amendments;
pub mod brief;
mod calendar;
mod facts;
mod key_terms;
mod places;
pub mod position;
mod read;
mod rules;
mod saved;
mod slips;
mod term;
mod topics;
mod value;
mod working;

pub use amendments::{Family, families};
pub use facts::{Facts, Language, Party};
pub use key_terms::{Correction, Deadline, KeyTerms, Question, Standing};
pub use places::Place;
pub use read::{Renewal, Stated, Suggestion};
pub use slips::{Fault, Slip, SlipKind, slips};
pub use term::{Holder, Kind, Origin, Shown, Source, Term};
pub use topics::{Bilingual, ContractKind, Topic};
pub use value::{Per, Sum, Value};
pub use working::{Assumption, Step};

/// Raised when a [`Stated`] that was cached would now be read differently.
pub const RULES_VERSION: u32 = 2;
