//! Scores key terms against labels, and times reading them.
//!
//! `cargo run --release -p proviso-terms --example score_terms -- terms.jsonl DOCS [--show]`
//!
//! A row has `doc`, a label for some terms, and `silent` for those that the contract lacks. The
//! patterns were tuned on the odd rows alone, and `--show` prints only their mistakes.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use proviso_formats::{Isolation, Reading, load, read};
use proviso_terms::{KeyTerms, Kind, Stated, Value};
use proviso_text::Date;

#[derive(Default, Clone, Copy)]
struct Tally {
    labelled: u32,
    right: u32,
    /// Values that differ from the label, or are given for a term that the contract lacks.
    wrong: u32,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [labels, folder, options @ ..] = &arguments[..] else {
        return Err("usage: score_terms LABELS.jsonl FOLDER [--show]".into());
    };
    let mut halves = [BTreeMap::<Kind, Tally>::new(), BTreeMap::new()];
    let mut times = Vec::new();
    for (index, row) in std::fs::read_to_string(labels)?.lines().enumerate() {
        let row: serde_json::Value = serde_json::from_str(row)?;
        let path = Path::new(folder).join(row["doc"].as_str().ok_or("a row names no doc")?);
        let document = read(&path, &load(&path)?, &Reading::new(&Isolation::InProcess))?;
        let start = Instant::now();
        let terms = KeyTerms::work_out(&Stated::read(&document, ""), &[], &[], Date::default());
        times.push(start.elapsed());
        for kind in Kind::COMMON {
            let label = row[kind.name()].as_str();
            let silent =
                row["silent"].as_array().is_some_and(|all| all.contains(&kind.name().into()));
            if label.is_none() && !silent {
                continue;
            }
            let term = terms.get(kind).filter(|term| !matches!(term.value, Value::Gap(_)));
            let right =
                label.zip(term).is_some_and(|(label, term)| agrees(kind, label, &term.value));
            let tally = halves[index % 2].entry(kind).or_default();
            tally.labelled += u32::from(label.is_some());
            tally.right += u32::from(right);
            tally.wrong += u32::from(term.is_some() && !right);
            if !options.is_empty()
                && index % 2 == 0
                && !right
                && (label.is_some() || term.is_some())
            {
                let shown = terms.certainty(kind).shown().map(|shown| &shown.source);
                let quote = term.and_then(|it| it.source.as_ref()).or(shown).map(|it| &it.quote);
                let value = term.map(|term| term.value.to_string());
                println!("row {} {}: {label:?}, not {value:?} {quote:?}", index + 1, kind.name());
            }
        }
    }
    for (name, half) in ["odd rows (tuned on)", "even rows (held out)"].into_iter().zip(halves) {
        report(name, &half);
    }
    times.sort();
    println!(
        "median time a contract: {:.1?}",
        times.get(times.len() / 2).unwrap_or(&Duration::ZERO)
    );
    Ok(())
}

/// Twelve months are a year, and "England and Wales" holds "England". Dates must be exact.
fn agrees(kind: Kind, label: &str, value: &Value) -> bool {
    match (kind.parse(label), value) {
        (Some(Value::Period(label)), Value::Period(period)) if label.months().is_some() => {
            label.months() == period.months()
        }
        (_, Value::Text(text)) => text.contains(label),
        _ => value.to_string() == label,
    }
}

fn report(name: &str, tallies: &BTreeMap<Kind, Tally>) {
    println!("{name:24} labelled  found  given  right");
    let all = tallies.values().fold(Tally::default(), |sum, tally| Tally {
        labelled: sum.labelled + tally.labelled,
        right: sum.right + tally.right,
        wrong: sum.wrong + tally.wrong,
    });
    let rows = tallies.iter().map(|(kind, tally)| (kind.name(), *tally)).chain([("all", all)]);
    for (name, Tally { labelled, right, wrong }) in rows {
        let share = |whole: u32| 100.0 * f64::from(right) / f64::from(whole.max(1));
        let given = right + wrong;
        println!("{name:24} {labelled:8} {:5.1}% {given:6} {:5.1}%", share(labelled), share(given));
    }
}
