//! Key terms, deadlines and slips, from the words of small contracts.
#![expect(clippy::unwrap_used, reason = "helpers fail their test, as the tests themselves do")]

mod amendments;
mod chinese;
mod contracts;
mod deadlines;
mod english;
mod positions;
mod rules;
mod slips;

use proviso_documents::{Document, QuoteIndex};
use proviso_terms::{Correction, KeyTerms, Kind, Stated};
use proviso_text::Date;

fn day(iso: &str) -> Date {
    iso.parse().unwrap()
}

fn terms_on(today: &str, text: &str, corrections: &[(Kind, &str)]) -> KeyTerms {
    let corrections: Vec<_> = corrections
        .iter()
        .map(|(kind, typed)| Correction { kind: *kind, value: kind.parse(typed) })
        .collect();
    let document = Document::from_text(text);
    let terms = KeyTerms::work_out(&Stated::read(&document, ""), &[], &corrections, day(today));
    let index = QuoteIndex::new(&document.text);
    for source in Kind::all().filter_map(|kind| terms.get(kind)?.source.as_ref()) {
        assert!(!index.find(&source.quote).is_empty(), "unverified: {}", source.quote);
    }
    terms
}

/// Empty for a term that was not found.
fn value(terms: &KeyTerms, kind: Kind) -> String {
    terms.get(kind).map(|term| term.value.to_string()).unwrap_or_default()
}

/// Each line of `cases` is a clause, ` => `, and the values of `kinds` with ` / ` between them.
/// `-` is a term that must not be stated.
fn check(preamble: &str, kinds: &[Kind], cases: &str) {
    let wrong = wrong_cases(preamble, kinds, cases);
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn wrong_cases(preamble: &str, kinds: &[Kind], cases: &str) -> Vec<String> {
    let lines = cases.lines().map(str::trim).filter(|line| !line.is_empty());
    lines
        .filter_map(|line| {
            let (clause, expected) = line.split_once(" => ").unwrap();
            let text = format!("{preamble}\n\n{}\n", clause.replace(" ¶ ", "\n\n"));
            let terms = terms_on("2026-01-01", &text, &[]);
            let found = kinds.iter().map(|kind| value(&terms, *kind));
            let found: Vec<_> = found.map(|v| if v.is_empty() { "-".into() } else { v }).collect();
            (found.join(" / ") != expected)
                .then(|| format!("{line}\n    found {}", found.join(" / ")))
        })
        .collect()
}
