//! Findings as JSON and as text.

use proviso_engine::Checks;
use proviso_engine::catalogue::checks;
use proviso_engine::is_models_wording;
use proviso_engine::view::{
    Cell, CellAnswer, CellState, Column, ColumnId, Judgement, ReviewRun, ReviewTable, Suggestion,
};
use serde::Serialize;

use crate::output::worded;

#[derive(Serialize)]
pub struct Checked {
    file: String,
    pub findings: Vec<Finding>,
}

#[derive(Serialize)]
pub struct Finding {
    pub position: String,
    verdict: Judgement,
    reason: String,
    /// How code read the position. `None` if it could not.
    read_as: Option<String>,
    /// The verdict is the user's.
    own_verdict: bool,
    pub quote: Option<String>,
    clause: Option<String>,
    page: Option<u32>,
    /// The wording alone.
    suggestion: Option<String>,
    /// The share of the draft that the verdict was reached from.
    read: Option<f32>,
    /// `None` when no model was asked.
    model: Option<String>,
    #[serde(skip)]
    pub cell: Cell,
    #[serde(skip)]
    pub suggested: Option<Suggestion>,
    #[serde(skip)]
    pub has_models_wording: bool,
}

impl Checked {
    pub fn all(table: &ReviewTable, run: &ReviewRun, columns: &[ColumnId]) -> Vec<Checked> {
        let rows = table.rows.iter();
        let rows =
            rows.filter(|row| run.attachments.iter().flatten().any(|id| *id == row.attachment));
        let checked = rows.map(|row| {
            let findings = columns.iter().filter_map(|&column| {
                let at = table.columns.iter().position(|it| it.id == column)?;
                let cell = Cell { attachment: row.attachment, column };
                Some(Finding::new(&table.columns[at], cell, row.cells[at].as_ref()))
            });
            Checked { file: row.file.clone(), findings: findings.collect() }
        });
        checked.collect()
    }

    pub fn text(&self) -> String {
        let findings = self.findings.iter().zip(1..).map(|(finding, number)| finding.text(number));
        findings.collect::<Vec<_>>().join("\n")
    }
}

impl Finding {
    fn new(column: &Column, cell: Cell, answer: Option<&CellAnswer>) -> Finding {
        let (verdict, reason) = match answer.map(|it| (&it.state, &it.answer)) {
            Some((CellState::Judged { judgement }, reason)) => (*judgement, reason.clone()),
            Some((CellState::Failed { failure }, _)) => {
                (Judgement::Unclear, worded(&failure.words))
            }
            _ => (Judgement::Unclear, String::new()),
        };
        let citation = answer.and_then(|answer| answer.citations.first());
        let found = citation.and_then(|citation| citation.found.as_ref());
        let suggested = answer.and_then(|answer| answer.suggestion.clone());
        Finding {
            position: column.question.clone(),
            verdict,
            reason,
            read_as: Checks::read_as(&column.question).map(|words| worded(&words)),
            own_verdict: answer.is_some_and(|answer| answer.own_verdict),
            quote: citation.map(|citation| citation.quote.clone()),
            clause: found.and_then(|found| found.clause.clone()),
            page: found.and_then(|found| found.page),
            suggestion: suggested.as_ref().and_then(|it| it.wording.clone()),
            read: answer.and_then(|it| Some(it.coverage.as_ref()?.read)),
            model: answer.and_then(|it| Some(it.destination.as_ref()?.model.clone())),
            cell,
            suggested,
            has_models_wording: answer
                .zip(column.stance.as_ref())
                .is_some_and(|(it, stance)| is_models_wording(it, stance)),
        }
    }

    fn verdict(&self) -> String {
        worded(&checks::judgement(self.verdict))
    }

    pub fn text(&self, number: usize) -> String {
        let verdict = self.verdict().to_uppercase();
        let mut lines =
            vec![format!("{number}. {verdict}: {}", self.position), self.reason.clone()];
        lines.retain(|line| !line.is_empty());
        lines.extend(self.own_verdict.then(|| worded(&checks::own_verdict())));
        let page = self.page.map(|page| format!("p. {page}"));
        let place =
            [self.clause.clone(), page].into_iter().flatten().collect::<Vec<_>>().join(", ");
        let place = if place.is_empty() { place } else { format!(" ({place})") };
        lines.extend(self.quote.iter().map(|quote| format!("“{quote}”{place}")));
        lines.extend(self.suggested.iter().flat_map(checks::suggestion).map(|it| worded(&it)));
        lines.join("\n   ") + "\n"
    }
}

/// The positions by number, and then each file's verdicts in that order.
pub fn grid(all: &[Checked]) -> String {
    let positions = all.iter().take(1).flat_map(|checked| &checked.findings).zip(1..);
    let key: String =
        positions.map(|(it, number)| format!("{number}. {}\n", it.position)).collect();
    let rows = all.iter().map(|checked| {
        let verdicts = checked.findings.iter().zip(1..);
        let verdicts = verdicts.map(|(it, number)| format!("{number} {:<10}", it.verdict()));
        format!("{} {}\n", verdicts.collect::<String>(), checked.file)
    });
    format!("{key}\n{}", rows.collect::<String>())
}
