//! Word files with tracked changes for the other side. `mark_up` makes one from a check's findings.

use std::path::Path;
use std::sync::Arc;

use proviso_answering::SharedSettings;
use proviso_documents::{Document, Signature};
use proviso_library::{Freshness, Library, Open};
use proviso_redline::Draft;
use proviso_store::record::{Versions, Words};
use proviso_store::{AttachmentId, SessionId};
use proviso_table::Shared;
use proviso_view::catalogue::{self, Language, sending};
use proviso_view::error::{Result, Setting};
use proviso_view::{CommentsBy, Sending};

use crate::Output;

#[derive(Clone, Copy)]
pub struct Redlines<'a>(pub &'a Arc<Shared>);

/// A file that no session holds, with what it was read as.
pub type LooseFile<'a> = (&'a Path, &'a Document);

/// Refuses a name that Word would not open the file under.
pub fn check_redline_name(path: &Path) -> Result<()> {
    let is_docx = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("docx"));
    if is_docx { Ok(()) } else { Err(Setting::RedlineFormat.into()) }
}

impl<'a> Redlines<'a> {
    /// The comments that a copy of this file can keep, for the user to choose from.
    pub fn comments(self, attachment: AttachmentId) -> Result<Vec<CommentsBy>> {
        let open = self.library().open(attachment, Freshness::Content, None)?;
        self.comments_in(&self.draft(&open)?)
    }

    pub fn comments_of_file(self, file: LooseFile) -> Result<Vec<CommentsBy>> {
        self.comments_in(&self.loose_draft(file)?)
    }

    /// Gives what the user should know before sending it.
    pub fn of_versions(
        self,
        session: SessionId,
        versions: Versions,
        choices: &Sending,
        to: &Output,
    ) -> Result<Vec<Words>> {
        let [old, new] = self.library().versions(session, versions)?;
        let old = match versions {
            Versions::Attachments { .. } => self.draft(&old)?,
            // No file holds this version now.
            _ => Draft::new(old.name.as_ref(), None, old.document(), &self.library().reading())?,
        };
        self.between(&old, &self.draft(&new)?, choices, to)
    }

    pub fn of_files(
        self,
        [old, new]: [LooseFile; 2],
        choices: &Sending,
        to: &Output,
    ) -> Result<Vec<Words>> {
        self.between(&self.loose_draft(old)?, &self.loose_draft(new)?, choices, to)
    }

    fn between(
        self,
        old: &Draft,
        new: &Draft,
        choices: &Sending,
        to: &Output,
    ) -> Result<Vec<Words>> {
        check_redline_name(to.path())?;
        let language = Language::of(&new.document().text);
        let (by, reading) = (&self.signature(choices, language)?, &self.library().reading());
        let how =
            proviso_redline::Sending { by, keep_comments_of: &choices.keep_comments_of, reading };
        let (written, untracked) = proviso_redline::redline(old, new, how, |it| {
            language.pick(&catalogue::not_tracked(it))
        })?;
        to.write(&written.docx)?;
        Ok(sending::notices(&written, untracked))
    }

    pub(crate) fn library(self) -> Library<'a> {
        Library(&self.0.library)
    }

    pub(crate) fn draft<'d>(self, open: &'d Open) -> Result<Draft<'d>> {
        let bytes = self.library().bytes_of(open)?;
        Ok(Draft::new(open.name.as_ref(), Some(bytes), open.document(), &self.library().reading())?)
    }

    fn loose_draft<'d>(self, (path, document): LooseFile<'d>) -> Result<Draft<'d>> {
        Ok(Draft::new(
            path,
            Some(proviso_formats::load(path)?),
            document,
            &self.library().reading(),
        )?)
    }

    fn comments_in(self, draft: &Draft) -> Result<Vec<CommentsBy>> {
        let all = draft.comments(&self.library().reading())?.into_iter();
        Ok(all.map(|it| CommentsBy { author: it.author, count: it.count }).collect())
    }

    pub(crate) fn signature(self, choices: &Sending, language: Language) -> Result<Signature> {
        let given = choices.author.as_deref().map(str::trim).filter(|name| !name.is_empty());
        let author = given.map(String::from).or(SharedSettings(&self.0.answering).author()?);
        // Word writes the local time, marks it as UTC, and shows it as written.
        let date = chrono::Local::now().format("%Y-%m-%dT%H:%M:00Z").to_string();
        let author = author.unwrap_or_else(|| language.pick(&sending::unnamed_author()));
        Ok(Signature { author, date: Some(date) })
    }
}
