//! A clause tree becomes key terms, deadlines and slips. Knows nothing of files, clocks or models.
//!
//! [`Stated::read`] finds what one document says. [`KeyTerms::work_out`] lays its amendments and
//! the user's corrections over that, and counts the dates. [`slips`] proofreads it.

mod amendments;
mod calendar;
mod key_terms;
pub mod position;
mod read;
mod saved;
mod slips;
mod term;
mod working;

pub use amendments::{Family, families};
pub use key_terms::{Correction, Deadline, KeyTerms, Question, Standing};
pub use read::{Duty, Party, Place, Renewal, Stated, Suggestion};
pub use slips::{Fault, Slip, SlipKind, slips};
pub use term::{Kind, Origin, Source, Term, Value};
pub use working::{Assumption, Step};
