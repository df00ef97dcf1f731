//! What a form's field holds, for when the file has no picture of it that can be read.

use hayro::hayro_syntax::object::{Array, Dict, Name, Object, String as PdfString};

use super::objects::{decode, folded, inherited, text, words};

const PASSWORD: u32 = 1 << 13;
const PUSH_BUTTON: u32 = 1 << 16;

pub enum Field {
    /// A button, a password, or a place for a signature.
    Mute,
    Tick(bool),
    /// With who signed and when, as far as the signature says.
    Signed(String),
    Value(Option<String>),
}

impl Field {
    pub fn of(widget: &Dict) -> Field {
        let kind = inherited::<Name>(widget, "FT");
        match kind.as_ref().map(Name::as_str) {
            _ if inherited::<u32>(widget, "Ff").unwrap_or(0) & (PASSWORD | PUSH_BUTTON) != 0 => {
                Field::Mute
            }
            Some("Btn") => {
                let state = widget.get::<Name>("AS").or_else(|| inherited(widget, "V"));
                Field::Tick(state.is_some_and(|it| it.as_str() != "Off"))
            }
            Some("Sig") => {
                inherited(widget, "V").map_or(Field::Mute, |it| Field::Signed(signer(&it)))
            }
            _ => Field::Value(value(widget).and_then(|value| folded(&formatted(widget, value)))),
        }
    }
}

fn signer(signature: &Dict) -> String {
    let date = text(signature, "M").and_then(|date| {
        let date = date.trim_start_matches("D:");
        Some(format!("{}-{}-{}", date.get(..4)?, date.get(4..6)?, date.get(6..8)?))
    });
    let parts = [Some("signed digitally".into()), words(signature, "Name"), date];
    parts.into_iter().flatten().collect::<Vec<String>>().join(", ")
}

fn value(field: &Dict) -> Option<String> {
    match inherited::<Object>(field, "V")? {
        Object::String(value) => choice(field, &value),
        Object::Stream(value) => decode(&value.decoded_data().ok()?),
        Object::Array(values) => {
            let values = values.iter::<PdfString>().filter_map(|it| choice(field, &it));
            Some(values.collect::<Vec<_>>().join(", "))
        }
        _ => None,
    }
}

/// A list may store a code for each choice that it shows.
fn choice(field: &Dict, value: &PdfString) -> Option<String> {
    let shown = |choices: Array| {
        choices.filter_iter::<Array>().find_map(|choice| {
            let mut pair = choice.iter::<PdfString>();
            (pair.next()?.as_bytes() == value.as_bytes())
                .then(|| decode(pair.next()?.as_bytes()))?
        })
    };
    inherited(field, "Opt").and_then(shown).or_else(|| decode(value.as_bytes()))
}

/// The script that formats the field's value for display.
pub fn format_script(field: &Dict) -> Option<String> {
    let action: Dict = inherited::<Dict>(field, "AA")?.get("F")?;
    match action.get::<Object>("JS")? {
        Object::Stream(script) => decode(&script.decoded_data().ok()?),
        script => decode(script.into_string()?.as_bytes()),
    }
}

/// Acrobat's two formats that change what a number says: a percentage, and a currency.
fn formatted(field: &Dict, value: String) -> String {
    let format = || {
        let (number, script) = (value.trim().parse::<f64>().ok()?, format_script(field)?);
        let (function, arguments) = script.split_once('(')?;
        let arguments: Vec<&str> = arguments.split(')').next()?.split(',').map(str::trim).collect();
        let places = arguments.first()?.parse::<usize>().ok()?.min(12);
        match (function.trim(), &arguments[..]) {
            ("AFPercent_Format", _) => Some(format!("{:.places$}%", number * 100.0)),
            ("AFNumber_Format", &[_, style, _, _, currency, before]) => {
                let currency = currency
                    .trim_matches(['"', '\''])
                    .replace("\\u20ac", "€")
                    .replace("\\u00a3", "£");
                let figure = grouped(&format!("{number:.places$}"), style);
                Some(if before == "true" { currency + &figure } else { figure + &currency })
            }
            _ => None,
        }
    };
    format().unwrap_or(value)
}

fn grouped(figure: &str, style: &str) -> String {
    let (thousands, point) = match style {
        "0" => (",", "."),
        "2" => (".", ","),
        "3" => ("", ","),
        _ => ("", "."),
    };
    let (whole, fraction) = figure.split_at(figure.find('.').unwrap_or(figure.len()));
    let mut text = String::new();
    for (at, c) in whole.char_indices() {
        if text.ends_with(|c: char| c.is_ascii_digit()) && (whole.len() - at).is_multiple_of(3) {
            text.push_str(thousands);
        }
        text.push(c);
    }
    text + &fraction.replace('.', point)
}
