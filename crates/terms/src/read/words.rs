//! Pieces of pattern that several readers share.

/// A pattern over a sentence's `text`, in which `{PIECE}` names a constant. `\b` is ASCII's word
/// boundary, which is the fast one and holds beside a Chinese character.
macro_rules! wording {
    ($($source:tt)+) => {
        proviso_text::regex!(format!($($source)+).replace(r"\b", r"(?-u:\b)"))
    };
}

/// Words in lower case, without which a sentence is not worth reading for a term.
macro_rules! keywords {
    ($english:literal, $chinese:literal) => {
        proviso_text::regex!(concat!("(?i-u:", $english, ")|", $chinese))
    };
}

pub(crate) use {keywords, wording};

/// What a contract calls itself.
pub(crate) const CONTRACT: &str = "(?:agreement|contract|lease|licen[cs]e|mou|memorandum|nda|order form|sow|statement of work|addendum|engagement|employment|appointment|tenancy|subscription)";
pub(super) const WILL: &str = "(?:shall|will|is to)";
/// What stands between a label and its value, in a form or a table.
pub(super) const IS: &str = r#""? ?[:|][ :|]*"#;
/// The start of a sentence, with any clause number.
pub(super) const START: &str = r"^(?:[0-9.()一二三四五六七八九十、]+ ?|\(?[a-z]\) )?";
/// Remarks in brackets, such as `(the "Initial Term")`.
pub(super) const ASIDES: &str = r"(?: ?\([^()]*\))*";
