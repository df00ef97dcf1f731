//! Which suggestions go into a mark-up: as the options say, or as the user answers.

use proviso_engine::catalogue::sending as words;
use proviso_engine::view::{Suggestion, SuggestionState};
use proviso_engine::{Engine, MarkUp, Output};

use super::report::{Checked, Finding};
use crate::output::worded;
use crate::sending::{SendingOptions, ask, can_ask};
use crate::{Fault, Result, output};

#[derive(clap::Args)]
pub struct Choices {
    /// Leave the suggestion for the Nth position out of the mark-up
    #[arg(long, value_name = "N", requires = "out")]
    drop: Vec<usize>,
    /// Your own wording for the Nth position, in place of its quote or as a new clause
    #[arg(long, value_name = "N=TEXT", value_parser = numbered, requires = "out")]
    wording: Vec<(usize, String)>,
    /// Comment on the draft's slips too
    #[arg(long, requires = "out")]
    slips: bool,
    /// With no terminal to ask in, put in the wording that a model wrote too
    #[arg(long, requires = "out")]
    accept_model_wording: bool,
    #[command(flatten)]
    sending: SendingOptions,
}

pub(super) fn numbered(given: &str) -> std::result::Result<(usize, String), &'static str> {
    let parts = given.split_once('=');
    let parts =
        parts.and_then(|(number, text)| Some((number.trim().parse().ok()?, text.trim().into())));
    parts.ok_or("write it as N=TEXT, such as 2=\"The term is one year.\"")
}

impl Choices {
    pub fn check_numbers(&self, positions: usize) -> Result {
        let mut numbers = self.drop.iter().chain(self.wording.iter().map(|(number, _)| number));
        match numbers.find(|number| !(1..=positions).contains(number)) {
            Some(number) => Err(Fault::Other(format!("There is no position {number}."))),
            None => Ok(()),
        }
    }

    /// `version` is that of the file when the check began.
    pub fn write(&self, engine: &Engine, draft: &Checked, version: &str, out: &Output) -> Result {
        for (finding, number) in draft.findings.iter().zip(1..) {
            if let Some(suggestion) = self.settled(finding, number)? {
                engine.checks().settle(finding.cell, suggestion)?;
            }
        }
        let Some(file) = draft.findings.first().map(|finding| finding.cell.attachment) else {
            return Ok(());
        };
        let positions: Vec<_> = draft.findings.iter().map(|finding| finding.cell.column).collect();
        let choices = &self.sending.choose(engine, engine.redlines().comments(file)?)?;
        let asked = MarkUp { attachment: file, version, slips: self.slips, choices };
        let written = engine.redlines().of_findings(&asked, Some(&positions), out)?;
        output::remark(format!("\nWrote {}.", out.path().display()));
        written.notices.iter().map(worded).for_each(output::remark);
        output::remark(format!("\n{}", written.cover_note));
        Ok(())
    }

    fn settled(&self, finding: &Finding, number: usize) -> Result<Option<Suggestion>> {
        let accepted = SuggestionState::Accepted;
        let own = |text: &str| Suggestion {
            wording: Some(text.into()),
            comment: None,
            state: accepted,
            own: true,
        };
        if let Some((_, text)) = self.wording.iter().rfind(|(at, _)| *at == number) {
            return Ok(Some(own(text)));
        }
        let Some(suggested) = finding.suggested.clone() else { return Ok(None) };
        let state = match suggested.state {
            _ if self.drop.contains(&number) => SuggestionState::Dropped,
            SuggestionState::Open if can_ask() => loop {
                match ask(&format!("\n{}Accept, edit or drop? [a/e/d]", finding.text(number)))?
                    .as_str()
                {
                    "a" => break accepted,
                    "d" => break SuggestionState::Dropped,
                    "e" => return Ok(Some(own(&ask("Your wording, on one line:")?))),
                    _ => {}
                }
            },
            SuggestionState::Open if suggested.own => {
                output::remark(worded(&words::own_wording_left_out(number)));
                return Ok(None);
            }
            SuggestionState::Open if finding.has_models_wording && !self.accept_model_wording => {
                output::remark(worded(&words::models_wording_left_out(number)));
                return Ok(None);
            }
            SuggestionState::Open => accepted,
            decided => decided,
        };
        Ok(Some(Suggestion { state, ..suggested }))
    }
}
