//! `ask`.

mod json;
mod text;

use std::io::IsTerminal;
use std::path::PathBuf;

use proviso_engine::context::{Intent, Mode, Task};
use proviso_engine::view::{self, Answered, Notice, Progress, RowState, TurnState, Verdict};
use proviso_engine::{Engine, Error, Gap, catalogue};

use crate::output::worded;
use crate::place::{modes, one_of, tasks};
use crate::{Fault, Place, Result, attach, block_on, output};

#[derive(clap::Args)]
pub struct Ask {
    /// Attach this file or folder first
    #[arg(long = "file", value_name = "F")]
    files: Vec<PathBuf>,
    /// What the message means, if it would be taken for something else
    #[arg(long = "as", value_name = "INTENT", value_parser = one_of(Intent::ALL.into()))]
    intent: Option<Intent>,
    /// What this question may see
    #[arg(long, value_name = "M", value_parser = modes())]
    mode: Option<Mode>,
    #[arg(long, value_name = "T", value_parser = tasks())]
    task: Option<Task>,
    /// The most prompt tokens in any request that the question causes
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    budget: Option<u32>,
    /// Read everything, and say whether it is found or absent
    #[arg(long)]
    thorough: bool,
    /// Answer with quotes, and ask no chat model
    #[arg(long, conflicts_with = "thorough")]
    quotes: bool,
    /// Send this value unmasked, this once
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    reveal: Vec<String>,
    /// Text to ask about, as if selected in the window
    #[arg(long, value_name = "TEXT")]
    selection: Option<String>,
    /// An id of your own for this turn, so that running the command again stores it once
    #[arg(long, value_name = "ID")]
    turn: Option<String>,
    /// Show the request. Sends nothing and stores no turn
    #[arg(long)]
    dry_run: bool,
    /// With --dry-run, also print the value behind each placeholder
    #[arg(long, requires = "dry_run")]
    show_masked: bool,
    #[arg(long)]
    json: bool,
    question: String,
}

impl Ask {
    pub fn run(self, place: &Place) -> Result {
        let (engine, session) = place.session_or_one_off()?;
        attach::attach(&engine, session, &self.files)?;
        let ask = view::Ask {
            turn: self.turn.map_or_else(view::TurnId::random, view::TurnId),
            selection: self.selection.map(view::Selection::typed),
            intent: self.intent,
            mode: self.mode,
            task: self.task,
            budget: self.budget,
            thorough: self.thorough,
            quotes: self.quotes,
            reveal: self.reveal,
            ..view::Ask::new(session, self.question)
        };
        if self.mode.or(engine.sessions().choices(session)?.mode) != Some(Mode::Isolated) {
            attach::index(&engine, session);
        }
        if self.dry_run {
            let preview = engine.asking().dry_run(&ask)?;
            preview.notices.iter().for_each(|notice| output::remark(worded(&notice.words)));
            let print = if self.json { json::preview } else { text::preview };
            return print(&preview, self.show_masked);
        }
        block_on(answer(&engine, &ask, self.json))
    }
}

pub async fn answer(engine: &Engine, ask: &view::Ask, as_json: bool) -> Result {
    // Printed text cannot be taken back, so only a person watching gets it as it comes.
    let streams = !as_json && std::io::stdout().is_terminal();
    let (mut shown, mut rows) = (String::new(), 0);
    let asking = engine.asking().ask(ask.clone(), |progress| match progress {
        Progress::Text { text } if streams && !text.is_empty() => {
            if shown.is_empty() {
                output::status("");
            }
            let _ = output::text(&text);
            shown.push_str(&text);
        }
        Progress::Clauses { clauses } if streams => text::likeliest(&ask.question, &clauses),
        Progress::Restart if !std::mem::take(&mut shown).is_empty() => {
            output::remark("\n(Disregard the above. Starting again.)")
        }
        Progress::Reasoning { .. } if shown.is_empty() => output::status("Thinking…"),
        Progress::Retrying { attempt, wait_ms } => {
            output::status(format!("Retry {attempt} in {} s…", wait_ms.div_ceil(1000)))
        }
        Progress::Planned { plan } => output::remark(worded(&catalogue::cost(plan))),
        Progress::Parts { done, total } => {
            output::status(format!("Reading part {} of {total}…", done + 1))
        }
        Progress::Row { row, total } => {
            rows += 1;
            if streams {
                output::status("");
                let _ = text::row(&ask.question, &row);
            }
            output::status(format!("{rows} / {total}"));
        }
        _ => {}
    });
    let stop_on_interrupt = async {
        if tokio::signal::ctrl_c().await.is_ok() {
            engine.asking().stop(ask.session, &ask.turn);
        }
        std::future::pending().await
    };
    let Answered { turn, manifest } = tokio::select! {
        answered = asking => answered?,
        never = stop_on_interrupt => never,
    };
    if shown.is_empty() {
        output::status("");
    }
    if as_json {
        json::answer(&turn, manifest.as_ref())?
    } else if turn.rows.is_empty() {
        text::answer(&turn, &shown)?
    } else {
        text::rows(&turn, streams && rows > 0)?
    }
    text::notices(&turn, as_json);
    manifest.iter().for_each(text::unsent_pins);

    match turn.state {
        TurnState::Failed { failure } => return Err(Fault::Engine(failure)),
        TurnState::Stopped | TurnState::Unfinished => return Err(Error::Stopped.into()),
        state => catalogue::state(&state).iter().for_each(|words| output::remark(worded(words))),
    }
    tokio::select! {
        () = engine.asking().finish() => {}
        _ = tokio::signal::ctrl_c() => {}
    }
    let failed = turn.rows.iter().filter(|row| row.state == RowState::Failed).count();
    if failed > 0 {
        return Err(Fault::Other(worded(&catalogue::rows::unanswered(failed))));
    }
    let gaps = turn.notices.iter().any(|it| matches!(it.notice, Notice::NotRead { .. }));
    let is_unsettled = turn.verdict.map_or(gaps, |verdict| verdict == Verdict::Incomplete);
    if is_unsettled { Err(Error::from(Gap::Unsettled).into()) } else { Ok(()) }
}
