//! Names, strings and other small entries of a PDF's dictionaries.

use hayro::hayro_syntax::object::{Array, Dict, Name, Object, String as PdfString};
use hayro::hayro_syntax::xref::XRef;
use hayro::kurbo::Point;

use super::ink::Rgb;

pub fn catalog(file: &XRef) -> Dict<'_> {
    file.get(file.root_id()).unwrap_or_default()
}

pub fn name(entries: &Dict, key: &str) -> Option<String> {
    entries.get::<Name>(key).map(|name| name.as_str().to_owned())
}

pub fn is_named(entries: &Dict, key: &str, name: &str) -> bool {
    entries.get::<Name>(key).is_some_and(|it| it.as_str() == name)
}

pub fn text(entries: &Dict, key: &str) -> Option<String> {
    decode(entries.get::<PdfString>(key)?.as_bytes())
}

/// On one line, and `None` if it is blank.
pub fn words(entries: &Dict, key: &str) -> Option<String> {
    folded(&text(entries, key)?)
}

pub fn folded(text: &str) -> Option<String> {
    Some(text.split_whitespace().collect::<Vec<_>>().join(" ")).filter(|it| !it.is_empty())
}

pub fn decode(text: &[u8]) -> Option<String> {
    // The decoder drops line ends, which would run two words together.
    let is_utf16 = text.starts_with(b"\xfe\xff");
    let spaced = text.iter().map(|&b| if !is_utf16 && b.is_ascii_whitespace() { b' ' } else { b });
    let string = pdf_extract::Object::string_literal(spaced.collect::<Vec<_>>());
    pdf_extract::decode_text_string(&string).ok()
}

/// A field takes what it lacks from its parents.
pub fn inherited<'a, T: TryFrom<Object<'a>>>(field: &Dict<'a>, key: &str) -> Option<T> {
    let lineage = std::iter::successors(Some(field.clone()), |field| field.get("Parent"));
    lineage.take(32).find_map(|field| field.get::<Object>(key))?.try_into().ok()
}

pub fn points(numbers: &Array) -> Vec<Point> {
    let numbers: Vec<f64> = numbers.iter().collect();
    numbers.chunks_exact(2).map(|pair| Point::new(pair[0], pair[1])).collect()
}

pub fn colour(entries: &Dict, key: &str) -> Option<Rgb> {
    match entries.get::<Array>(key)?.iter::<f32>().collect::<Vec<_>>()[..] {
        [grey] => Some([grey; 3]),
        [red, green, blue] => Some([red, green, blue]),
        [cyan, magenta, yellow, black] => {
            Some([cyan, magenta, yellow].map(|it| (1.0 - it) * (1.0 - black)))
        }
        _ => None,
    }
}
