//! Regular expressions that are written in the source, and so cannot fail to compile.

pub use regex::Regex;

/// Compiles a pattern of our own. Never give it a user's text.
pub fn pattern(source: &str) -> Regex {
    Regex::new(source).expect("a valid pattern")
}

/// A `&'static Regex`, compiled on first use.
#[macro_export]
macro_rules! regex {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<$crate::Regex> =
            std::sync::LazyLock::new(|| $crate::pattern(&$source));
        &*PATTERN
    }};
}
