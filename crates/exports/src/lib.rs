//! Files for other programs: tables for a spreadsheet, deadlines for a calendar, and a session or
//! a memo for a word processor.

mod calendar;
mod mark_up;
mod memo;
mod output;
mod redlines;
mod register;
mod sheet;
mod table;
mod transcript;
mod word;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use proviso_jobs::Playbooks;
use proviso_store::SessionId;
use proviso_table::Shared;
use proviso_text::Date;
use proviso_view::Playbook;
use proviso_view::catalogue::brief::{Written, how_made};
use proviso_view::{Brief, BriefPart};

pub use mark_up::{MarkUp, is_models_wording};
pub use output::{Output, Replace};
pub use redlines::{LooseFile, Redlines, check_redline_name};
pub use register::{explanation, quoted};

use memo::Holdings;
use proviso_jobs::Sessions;
use proviso_library::Annotations;
use proviso_redline::compose::Style;
use proviso_table::Reviews;
use proviso_view::catalogue::Language;
use proviso_view::error::{Error, Result, Setting};
use proviso_view::{Memo, MemoGroup, Register, ReviewRun, Skipped};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TableFormat {
    Xlsx,
    Csv,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TranscriptFormat {
    Markdown,
    Word,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum RegisterFormat {
    Table(TableFormat),
    Calendar,
}

impl RegisterFormat {
    pub fn of(path: &Path) -> Result<RegisterFormat> {
        match TableFormat::of(path) {
            Ok(format) => Ok(RegisterFormat::Table(format)),
            Err(_) if extension(path) == "ics" => Ok(RegisterFormat::Calendar),
            Err(_) => Err(Setting::RegisterFormat.into()),
        }
    }
}

impl TableFormat {
    pub fn of(path: &Path) -> Result<TableFormat> {
        match extension(path).as_str() {
            "xlsx" => Ok(TableFormat::Xlsx),
            "csv" => Ok(TableFormat::Csv),
            _ => Err(Setting::TableFormat.into()),
        }
    }
}

impl TranscriptFormat {
    pub fn of(path: &Path) -> Result<TranscriptFormat> {
        match extension(path).as_str() {
            "md" | "markdown" => Ok(TranscriptFormat::Markdown),
            "docx" => Ok(TranscriptFormat::Word),
            _ => Err(Setting::TranscriptFormat.into()),
        }
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

/// Writing files for the user.
#[derive(Clone, Copy)]
pub struct Exports<'a>(pub &'a Arc<Shared>);

impl Exports<'_> {
    /// Refuses a file that any session has attached, the store, and these other `sources`.
    pub fn output(self, path: &Path, sources: &[PathBuf], replace: Replace) -> Result<Output> {
        Output::new(&self.0.library, path, sources, replace)
    }

    pub fn brief(self, brief: &Brief, language: Language, to: &Output) -> Result<()> {
        if extension(to.path()) != "docx" {
            return Err(Setting::BriefFormat.into());
        }
        let (title, mut written) =
            (brief.title.as_ref().unwrap_or(&brief.file), Written::default());
        written.block(&format!("# {}", proviso_view::markdown::literal(title)));
        written.add(brief, BriefPart::Page, language);
        written.block(&language.pick(&how_made()));
        let mut word = word::new(title, language);
        word::markdown(&mut word, &written.text, &[Style::Title, Style::Heading1, Style::Heading1]);
        word::save(word, to)
    }

    pub fn session(self, session: SessionId, language: Language, to: &Output) -> Result<()> {
        let format = TranscriptFormat::of(to.path())?;
        let annotations = Annotations(&self.0.library).in_session(session)?;
        let session = Sessions(self.0).get(session)?;
        let text = transcript::markdown(&session, &annotations, language);
        match format {
            TranscriptFormat::Markdown => to.write(text.as_bytes()),
            TranscriptFormat::Word => {
                let mut word = word::new(&transcript::title(&session, language), language);
                word::markdown(&mut word, &text, &[Style::Heading1, Style::Heading2]);
                word::save(word, to)
            }
        }
    }

    pub fn playbook(self, playbook: Playbook, to: &Output) -> Result<()> {
        to.write(Playbooks(self.0).text(playbook)?.as_bytes())
    }

    /// What the user can choose from for a memo.
    pub fn memo_contents(self, session: SessionId, language: Language) -> Result<Vec<MemoGroup>> {
        Ok(Holdings::of(self.0, session, language)?.groups())
    }

    pub fn memo(
        self,
        session: SessionId,
        memo: &Memo,
        today: Date,
        language: Language,
        to: &Output,
    ) -> Result<()> {
        if extension(to.path()) != "docx" {
            return Err(Setting::MemoFormat.into());
        }
        let word = Holdings::of(self.0, session, language)?.write(memo, today)?;
        word::save(word, to)
    }

    /// Saves the rows and columns that `part` names. Files that could not even be attached get
    /// a row of failed cells each, so that none goes missing unseen.
    pub fn review(
        self,
        part: &ReviewRun,
        unreadable: &[Skipped],
        language: Language,
        to: &Output,
    ) -> Result<()> {
        let rows = table::rows(&Reviews(self.0).table(part.session)?, part, unreadable, language);
        let bytes = match TableFormat::of(to.path())? {
            TableFormat::Xlsx => sheet::xlsx(&rows).map_err(std::io::Error::other),
            TableFormat::Csv => sheet::csv(&rows),
        };
        to.write(&bytes.map_err(Error::at(to.path()))?)
    }

    pub fn register(self, register: &Register, language: Language, to: &Output) -> Result<()> {
        let bytes = match RegisterFormat::of(to.path())? {
            RegisterFormat::Table(TableFormat::Xlsx) => {
                register::xlsx(register, language).map_err(std::io::Error::other)
            }
            RegisterFormat::Table(TableFormat::Csv) => register::csv(register, language),
            // A calendar with no event is not valid.
            RegisterFormat::Calendar
                if register.contracts.iter().all(|it| it.deadlines.is_empty()) =>
            {
                return Err(Setting::NoDeadlines.into());
            }
            RegisterFormat::Calendar => Ok(calendar::ics(register, language)),
        };
        to.write(&bytes.map_err(Error::at(to.path()))?)
    }
}
