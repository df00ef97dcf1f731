//! Whole fictional contracts, in `tests/contracts`. Each has a snapshot of its clause tree, terms,
//! slips and verdicts. `UPDATE_SNAPSHOTS=1` writes them anew, to be read in the diff.

use std::fmt::Write;
use std::fs;
use std::path::Path;

use proviso_documents::Document;
use proviso_terms::position::{Draft, Rule, Side};
use proviso_terms::{KeyTerms, Kind, Source, Stated, slips};
use proviso_text::{Certainty, head};

use crate::day;

/// Each is checked for the contract's second party.
const POSITIONS: [&str; 13] = [
    "The term is two years at most.",
    "There is no automatic renewal.",
    "We may terminate for convenience.",
    "Payment within 30 days.",
    "Our liability is capped.",
    "English or US law.",
    "PRC law.",
    "The rent is at most £1,500 per month.",
    "The deposit is at most £1,500.",
    "Probation lasts three months at most.",
    "No non-compete lasts longer than 12 months.",
    "Confidentiality lasts five years at most.",
    "The warranty lasts at least two years.",
];

fn place(source: &Source) -> String {
    format!("[{}] {}", source.clause.as_deref().unwrap_or("-"), head(&source.quote, 70).trim_end())
}

fn snapshot(path: &Path) -> Result<String, Box<dyn std::error::Error>> {
    let document = Document::from_text(&fs::read_to_string(path)?);
    let stated = Stated::read(&document, "");
    let amendment = fs::read_to_string(path.to_string_lossy().replace(".txt", "-amendment.txt"));
    let amendment =
        amendment.ok().map(|text| Stated::read(&Document::from_text(&text), "amendment"));
    let terms = KeyTerms::work_out(&stated, &Vec::from_iter(&amendment), &[], day("2026-06-01"));

    let mut out = format!("Kind: {}\n\nClauses\n", stated.facts.kind.name());
    for (at, clause) in document.clauses.iter().enumerate() {
        let name = [clause.number.as_deref(), clause.heading.as_deref()].into_iter().flatten();
        let name = name.collect::<Vec<_>>().join(" ");
        if !name.is_empty() {
            writeln!(out, "{}{name}", "  ".repeat(document.lineage(at).count()))?;
        }
    }
    writeln!(out, "\nTerms")?;
    for kind in Kind::all() {
        let name = &stated.facts.kind.topic(kind).name;
        match terms.certainty(kind) {
            Certainty::Stated(term) => writeln!(out, "  {name} = {}", term.value)?,
            Certainty::Shown(shown) => writeln!(out, "  {name} shown: {}", place(&shown.source))?,
            Certainty::NotFound => {}
        }
    }
    terms.deadlines().iter().try_for_each(|deadline| writeln!(out, "  {deadline:?}"))?;
    writeln!(out, "\nSlips")?;
    for slip in slips(&document) {
        writeln!(out, "  {:?}: {}", slip.fault, &document.text[slip.span])?;
    }
    writeln!(out, "\nVerdicts")?;
    let parties = &stated.facts.parties;
    let side = parties.get(1).and_then(|party| Side::find(&document, parties, &party.name));
    let draft = Draft { kind: stated.facts.kind, terms: &terms, side: side.as_ref() };
    for position in POSITIONS {
        match Rule::read(position).ok_or(position)?.decide(draft) {
            Certainty::Stated(it) if it.meets => writeln!(out, "  {position} meets")?,
            Certainty::Stated(_) => writeln!(out, "  {position} conflicts")?,
            Certainty::Shown(_) | Certainty::NotFound => {}
        }
    }
    Ok(out)
}

#[test]
fn each_contract_reads_as_its_snapshot() {
    let mut changed = Vec::new();
    for file in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/contracts")).unwrap() {
        let path = file.unwrap().path();
        let name = path.file_name().unwrap().to_string_lossy();
        if !name.ends_with(".txt") || name.ends_with("-amendment.txt") {
            continue;
        }
        let (now, kept) = (snapshot(&path).unwrap(), path.with_extension("snap"));
        if std::env::var_os("UPDATE_SNAPSHOTS").is_some() {
            fs::write(&kept, &now).unwrap();
        } else if fs::read_to_string(&kept).unwrap_or_default().replace('\r', "") != now {
            changed.push(format!("{name}\n{now}"));
        }
    }
    assert!(changed.is_empty(), "\n{}", changed.join("\n"));
}
