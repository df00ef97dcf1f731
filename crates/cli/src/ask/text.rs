//! An answer or a preview, for a person to read.

use proviso_engine::context::Manifest;
use proviso_engine::view::{Citation, Coverage, Notice, Preview, Turn};

use crate::attach::{KEYWORD_ONLY, pages};
use crate::output::{line, remark};
use crate::{Result, inspect::name};

const QUOTE_SHOWN: usize = 70;

/// `shown` is what was already printed as it streamed.
pub fn answer(turn: &Turn, shown: &str) -> Result {
    if turn.answer.is_empty() {
        return Ok(());
    }
    line(turn.answer.strip_prefix(shown.trim()).unwrap_or_default())?;
    if !turn.state.is_answered() {
        return line("\n[Incomplete. This is not kept in the history.]");
    }
    line("")?;
    if turn.destination.is_some() {
        turn.citations.iter().try_for_each(|cited| line(citation(cited)))?;
    } else if !turn.citations.is_empty() {
        line(
            "These are quotes of the best-matching clauses, not a model's answer: no endpoint is set.",
        )?;
        if turn.citations.iter().flat_map(|cited| &cited.found).any(|found| found.from_scan) {
            line("Some are from a scan, check the page.")?;
        }
    }
    turn.coverage.iter().try_for_each(coverage)?;
    turn.verdict.map_or(Ok(()), |verdict| line(format!("Verdict: {}", name(&verdict))))
}

fn citation(citation: &Citation) -> String {
    let mut quote: String = citation.quote.chars().take(QUOTE_SHOWN).collect();
    quote.extend((quote.len() < citation.quote.len()).then_some('…'));
    let Some(found) = &citation.found else {
        return format!("✗ “{quote}” not found in the document");
    };
    let place = [
        Some(found.file.clone()),
        found.clause.clone(),
        found.page.map(|page| format!("p. {page}")),
        found.from_scan.then(|| "from a scan, check the page".to_owned()),
    ];
    format!("✓ “{quote}” {}", place.into_iter().flatten().collect::<Vec<_>>().join(", "))
}

fn coverage(coverage: &Coverage) -> Result {
    let share = match (coverage.read * 100.0) as u32 {
        0 if coverage.read > 0.0 => "under 1%".to_owned(),
        percent => format!("{percent}%"),
    };
    let unread = match &coverage.unread_pages[..] {
        [] => String::new(),
        unread => format!(" ({} could not be read)", pages(unread)),
    };
    line(format!("Read {share} of {}{unread}.", coverage.file))
}

pub fn preview(preview: &Preview) -> Result {
    let manifest = &preview.manifest;
    for message in &manifest.messages {
        line(format!("--- {}\n{}\n", name(&message.role), message.content))?;
    }
    line("--- items")?;
    for entry in &manifest.entries {
        let mark = if entry.included { '+' } else { '-' };
        let clause =
            entry.item.excerpt().and_then(|excerpt| excerpt.clause.as_deref()).unwrap_or_default();
        let more =
            if entry.more > 0 { format!(" (and {} more)", entry.more) } else { String::new() };
        let what = format!("{} {clause}", name(&entry.source));
        line(format!(
            "{mark} {:>5}  {:<8} {what:<32} {}{more}",
            entry.tokens,
            name(&entry.layer),
            entry.reason.describe()
        ))?;
    }
    preview.masked.iter().try_for_each(|masked| line(format!("Masked: {}", masked.placeholder)))?;
    preview.coverage.iter().try_for_each(coverage)?;
    let about = if manifest.exact { "" } else { "An estimated " };
    let to = preview
        .destination
        .as_ref()
        .map_or("No endpoint is set".to_owned(), |to| format!("For {} at {}", to.model, to.origin));
    line(format!(
        "{about}{} of {} tokens, {}. {to}.",
        manifest.tokens,
        manifest.budget,
        manifest.mode.name()
    ))
}

pub fn unsent_pins(manifest: &Manifest) {
    for entry in manifest.entries.iter().filter(|entry| entry.pinned && !entry.included) {
        remark(format!("A pin was not sent ({}): {}", entry.reason.describe(), entry.item.text));
    }
}

pub fn notice(notice: &Notice) {
    remark(match notice {
        Notice::Pinned { pin, text } => {
            format!("Pinned: {text} (undo with `proviso unpin {}`)", pin.0)
        }
        Notice::BudgetLowered { budget } => {
            format!(
                "The request was too long for the endpoint's context window, so it was assembled again under a smaller budget of {budget} tokens."
            )
        }
        Notice::FileChanged { file } => format!("{file} has changed, and was read again."),
        Notice::FileUnavailable { failure, .. } => format!("Not used: {}", failure.message),
        Notice::NotRead { place, cause } => format!("Not read: {place}: {cause}"),
        Notice::KeywordSearchOnly => KEYWORD_ONLY.to_owned(),
    });
}
