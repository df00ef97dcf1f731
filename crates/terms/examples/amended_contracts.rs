//! Times matching amendments to their contracts and working out the terms, for sets of growing size.
//!
//! `cargo run --release -p proviso-terms --example amended_contracts`

use std::time::Instant;

use proviso_documents::Document;
use proviso_terms::{KeyTerms, Stated, families};
use proviso_text::Date;

/// Every contract has the same title, date and supplier, as a firm's own form does.
fn pair(number: usize) -> [Stated; 2] {
    let parties = format!("between Northwind Ltd and Buyer{number}x Ltd");
    let contract = format!(
        "SUPPLY AGREEMENT\n\nThis Agreement is made on 1 April 2024 {parties}.\n\n1. The term of this Agreement is two years."
    );
    let amendment = format!(
        "AMENDMENT NO. 1\n\nThis Amendment is made on 5 May 2025 {parties}, and amends the Supply Agreement dated 1 April 2024.\n\n1. The Term is extended until 30 June 2030."
    );
    [contract, amendment].map(|text| Stated::read(&Document::from_text(&text), ""))
}

fn main() {
    let read: Vec<_> = (0..2_000).flat_map(pair).collect();
    for contracts in [250, 500, 1_000, 2_000] {
        let documents: Vec<_> = read[..2 * contracts].iter().collect();
        let start = Instant::now();
        let families = families(&documents);
        for family in &families {
            let amendments: Vec<_> = family.amendments.iter().map(|at| documents[*at]).collect();
            KeyTerms::work_out(documents[family.contract], &amendments, &[], Date::default());
        }
        println!("{} amended contracts: {:.1?}", families.len(), start.elapsed());
    }
}
