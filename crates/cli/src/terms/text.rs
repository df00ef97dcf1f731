//! A register for a person to read: the deadlines to come, then each contract's terms.

use proviso_engine::catalogue::terms::Heading;
use proviso_engine::view::{Certainty, ContractTerms, Register};
use proviso_engine::{explanation, quoted};

use crate::output::{language, worded};

pub fn of(register: &Register) -> String {
    let next = register.contracts.iter().filter_map(|contract| {
        let deadline = contract.deadlines.first()?;
        Some(format!("{}  {}: {}\n", deadline.date, contract.file, worded(&deadline.label)))
    });
    let blocks =
        std::iter::once(next.collect::<String>()).chain(register.contracts.iter().map(contract));
    blocks.filter(|block| !block.is_empty()).collect::<Vec<_>>().join("\n")
}

fn contract(contract: &ContractTerms) -> String {
    let mut lines = vec![contract.file.clone()];
    lines.extend(contract.remarks().iter().map(|remark| format!("  {}", worded(remark))));
    let question = contract.question.as_ref().and_then(|question| question.source.as_ref());
    lines.extend(
        question.map(|source| format!("      {}", quoted(Some(source), contract, language()))),
    );
    let mut missing = Vec::new();
    if contract.parties.is_empty() {
        missing.push(worded(&Heading::Parties.words()));
    } else {
        lines.push(format!(
            "  {}: {}",
            worded(&Heading::Parties.words()),
            contract.parties_in_words()
        ));
    }
    let mut last_quote = String::new();
    for term in &contract.terms {
        let mut details = explanation(term, contract, language());
        let label = worded(&term.label);
        match &term.certainty {
            Certainty::Stated(stated) => {
                lines.push(format!("  ✓ {label}: {}", worded(&stated.shown)))
            }
            Certainty::Shown(_) => {
                lines.push(format!("  ? {label}: {}", worded(&Heading::Shown.words())))
            }
            Certainty::NotFound if term.corrected => lines.push(format!("  {label}: -")),
            Certainty::NotFound => missing.extend(term.is_usual.then_some(label)),
        }
        // One sentence often holds several terms in a row, and is printed once.
        let quote = quoted(term.source(), contract, language());
        if !quote.is_empty() && quote != last_quote {
            details.insert(0, quote.clone());
            last_quote = quote;
        }
        lines.extend(details.iter().map(|detail| format!("      {detail}")));
    }
    if !missing.is_empty() {
        lines.push(format!("  {}: {}", worded(&Heading::NotFound.words()), missing.join(", ")));
    }
    lines.join("\n") + "\n"
}
