//! What every other crate needs to know about English and Chinese text. Knows nothing of documents.

mod counts;
mod dates;
mod entry;
mod figures;
mod fold;
pub mod numeral;
mod pattern;
mod periods;
mod script;
mod sentences;

pub use counts::nth;
pub use dates::{Date, DateOrder, WrittenDate, dates};
pub use entry::{Entry, Gap, gaps};
pub use figures::{Figure, FigureKind, figures};
pub use fold::{Folded, compatible, fold_case};
pub use pattern::{Regex, pattern};
pub use periods::{Period, Unit, WrittenPeriod, is_weekend, periods};
pub use script::{
    ends_sentence, ends_statement, head, is_closer, is_han, is_invisible, is_mostly_chinese,
    is_wide, joint, last_mark, narrow, tail,
};
pub use sentences::{SENTENCE_OPENERS, sentences, typed_sentences};
