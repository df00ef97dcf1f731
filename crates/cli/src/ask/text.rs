//! An answer or a preview, for a person to read.

use proviso_engine::catalogue::{self, Label, Language};
use proviso_engine::context::Manifest;
use proviso_engine::view::{
    AnswerKind, Citation, Notice, PlanKind, Preview, Row, Support, Turn, TurnState, Words,
};

use crate::output::{self, line, remark, worded};
use crate::{Result, inspect::name};

/// Of a quote that the answer itself holds, in characters.
const QUOTE_SHOWN: usize = 70;

/// What stands beside an answer is in the question's language, if the system's is not Chinese.
fn language(question: &str) -> Language {
    match output::language() {
        Language::En => Language::of(question),
        system => system,
    }
}

/// `shown` is what was already printed as it streamed.
pub fn answer(turn: &Turn, shown: &str) -> Result {
    let say = |words: &Words| line(language(&turn.question).pick(words));
    if !turn.answer.is_empty() {
        line(turn.answer.strip_prefix(shown.trim()).unwrap_or_default())?;
        line("")?;
    }
    if !turn.state.is_answered() {
        let incomplete = catalogue::state(&TurnState::Stopped).filter(|_| !turn.answer.is_empty());
        return incomplete.iter().try_for_each(say);
    }
    if turn.kind == AnswerKind::Model {
        turn.citations.iter().try_for_each(|cited| line(citation(&turn.question, cited)))?;
    } else if turn.kind == AnswerKind::Draft {
        say(&catalogue::drafts::draft_to_check())?;
    } else if !turn.citations.is_empty() {
        if turn.kind == AnswerKind::Quotes {
            say(&Label::AnsweredBy(None).words())?;
        }
        let doubtful = turn.citations.iter().filter(|cited| cited.caveat.is_some());
        doubtful.into_iter().try_for_each(|cited| line(citation(&turn.question, cited)))?;
    }
    let notices = turn.notices.iter().filter(|it| !is_about_the_set_up(&it.notice));
    notices.into_iter().try_for_each(|it| say(&it.words))?;
    catalogue::coverage(&turn.coverage).iter().try_for_each(say)?;
    turn.verdict.map(catalogue::verdict).iter().try_for_each(say)
}

/// `were_shown` if each was printed as it came.
pub fn rows(turn: &Turn, were_shown: bool) -> Result {
    turn.rows.iter().filter(|_| !were_shown).try_for_each(|it| row(&turn.question, it))?;
    line("")?;
    let notices = turn.notices.iter().filter(|it| !is_about_the_set_up(&it.notice));
    let remarks = notices.map(|it| it.words.clone()).chain(turn.verdict.map(catalogue::verdict));
    remarks.into_iter().try_for_each(|words| line(language(&turn.question).pick(&words)))
}

pub fn row(question: &str, row: &Row) -> Result {
    let Row { attachment, file, state, value, citation: cited, note } = row;
    let said = catalogue::rows::said(*state, value, note.as_ref(), language(question));
    line(format!("{file}: {said}"))?;
    let Some(cited @ Citation { quote, found: Some(found), caveat, .. }) = cited else {
        return Ok(());
    };
    // The file is named again only if the quote is from its amendment.
    let other = (found.attachment != *attachment).then_some(found.file.as_str());
    let place = catalogue::terms::place(other, found.clause.as_deref(), found.page);
    let source: Vec<_> = place.iter().chain(caveat).map(|it| language(question).pick(it)).collect();
    line(format!("    {} “{quote}” {}", sign(cited), source.join(", ")).trim_end())
}

fn citation(question: &str, citation: &Citation) -> String {
    let is_cut = citation.in_answer.start == citation.in_answer.end;
    let shown = if is_cut { usize::MAX } else { QUOTE_SHOWN };
    let mut quote: String = citation.quote.chars().take(shown).collect();
    quote.extend((quote.len() < citation.quote.len()).then_some('…'));
    let source = catalogue::source(citation.found.as_ref(), citation.caveat.as_ref());
    format!("{} “{quote}” {}", sign(citation), language(question).pick(&source))
}

/// A tick means that the quote backs the words beside it.
fn sign(citation: &Citation) -> char {
    match citation.support {
        _ if !citation.verified => '✗',
        Support::Shown => '·',
        _ => '✓',
    }
}

/// The best clause, while a slow model reads it.
pub fn likeliest(question: &str, clauses: &[Citation]) {
    for Citation { quote, found, caveat, .. } in clauses.iter().take(1) {
        let source = catalogue::source(found.as_ref(), caveat.as_ref());
        remark(format!("“{quote}” {}\n", language(question).pick(&source)));
    }
}

/// The rest bear on what the answer means, and are printed with it.
fn is_about_the_set_up(notice: &Notice) -> bool {
    use Notice::*;
    matches!(
        notice,
        BudgetLowered { .. }
            | FileChanged { .. }
            | FileUnavailable { .. }
            | KeywordSearchOnly
            | SearchedWithout { .. }
            | Untested { .. }
    )
}

/// To standard error: those that `answer` did not print.
pub fn notices(turn: &Turn, as_json: bool) {
    let unprinted = as_json || !turn.state.is_answered();
    for it in &turn.notices {
        if is_about_the_set_up(&it.notice)
            || unprinted && matches!(it.notice, Notice::NotRead { .. })
        {
            remark(worded(&it.words));
        }
        if let Notice::Pinned { pin, .. } = it.notice {
            remark(format!("Undo the pin with `proviso unpin {}`.", pin.0));
        }
    }
}

pub fn preview(preview: &Preview, show_masked: bool) -> Result {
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
    for masked in &preview.masked {
        let value = if show_masked { format!(" {}", masked.value) } else { String::new() };
        line(format!("Masked: {}{value}", masked.placeholder))?;
    }
    catalogue::coverage(&preview.coverage).iter().try_for_each(|words| line(worded(words)))?;
    if preview.kind == PlanKind::WholeRead {
        line(format!("{} Above is the first.", catalogue::cost(preview.plan).en))?;
    }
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
