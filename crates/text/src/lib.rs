//! What every other crate needs to know about English and Chinese text. Knows nothing of documents.

mod certainty;
mod dates;
mod en;
mod entry;
mod figures;
mod fold;
mod money;
pub mod numeral;
mod pattern;
mod periods;
mod script;
mod sentences;
mod zh;

pub use certainty::Certainty;
pub use dates::{Date, DateOrder, WrittenDate, dates};
pub use en::counts::nth;
pub use entry::{Entry, Gap, gaps};
pub use figures::{Figure, FigureKind, figures};
pub use fold::{Folded, compatible, fold_case};
pub use money::{Currency, Money, WrittenMoney, rates, sums};
pub use pattern::{Regex, pattern};
pub use periods::{Period, Unit, WrittenPeriod, is_weekend, periods};
pub use script::{
    ends_sentence, ends_statement, head, is_closer, is_han, is_invisible, is_mostly_chinese,
    is_wide, joint, last_mark, narrow, tail,
};
pub use sentences::{SENTENCE_OPENERS, sentences, typed_sentences};
