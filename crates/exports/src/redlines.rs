//! Word files with tracked changes: a mark-up of one document, and a redline of two versions.

use std::path::Path;
use std::sync::Arc;

use proviso_documents::{Document, Signature};
use proviso_formats::ReadError;
use proviso_redline::{Edit, Markup, Source, edits_between};
use proviso_store::record::{Versions, Words};
use proviso_store::{AttachmentId, SessionId};

use crate::Output;
use proviso_answering::SharedSettings;
use proviso_library::{Freshness, Library};
use proviso_table::Shared;
use proviso_view::MarkedUp;
use proviso_view::catalogue::{self, Language};
use proviso_view::error::{Error, Result, Setting};

pub struct MarkUp<'a> {
    pub attachment: AttachmentId,
    /// The version of the file whose text the edits' offsets are in.
    pub version: &'a str,
    /// `None` takes the name in the settings.
    pub author: Option<&'a str>,
    /// Of the cover note.
    pub language: Language,
    pub edits: &'a [Edit],
}

/// What is marked up.
struct Original<'a> {
    path: &'a Path,
    /// `None` for a version that no file holds now.
    bytes: Option<Vec<u8>>,
    document: &'a Document,
}

#[derive(Clone, Copy)]
pub struct Redlines<'a>(pub &'a Arc<Shared>);

/// Refuses a name that Word would not open the file under.
pub fn check_redline_name(path: &Path) -> Result<()> {
    let is_docx = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("docx"));
    if is_docx { Ok(()) } else { Err(Setting::RedlineFormat.into()) }
}

impl Redlines<'_> {
    /// Writes every edit, with the cover note as a comment on the first line, or writes nothing.
    pub fn mark_up(self, asked: &MarkUp, to: &Output) -> Result<MarkedUp> {
        let open = Library(&self.0.library).open(asked.attachment, Freshness::Content, None)?;
        if open.hash() != asked.version {
            return Err(Error::ChangedMeanwhile { file: open.name });
        }
        let (bytes, document) = (Some(Library(&self.0.library).bytes_of(&open)?), open.document());
        let original = Original { path: Path::new(&open.name), bytes, document };
        self.write(&original, asked.edits, asked.author, to, |markup, rebuilt| {
            if let Some(edit) = markup.unplaced().first().cloned() {
                let clause = document.number_at(edit.at).map(String::from);
                return Err(Error::Unplaced { edit: Box::new(edit), clause });
            }
            let cover_note = catalogue::cover_note(document, markup.changes(), asked.language);
            if !markup.changes().is_empty() {
                markup.remark(0, &cover_note);
            }
            Ok(MarkedUp { cover_note, rebuilt })
        })
    }

    /// Gives what the user should know before sending it.
    pub fn of_versions(
        self,
        session: SessionId,
        versions: Versions,
        to: &Output,
    ) -> Result<Vec<Words>> {
        let [old, new] = Library(&self.0.library).versions(session, versions)?;
        let is_on_disk = matches!(versions, Versions::Attachments { .. });
        let bytes = is_on_disk.then(|| Library(&self.0.library).bytes_of(&old)).transpose()?;
        let original = Original { path: Path::new(&old.name), bytes, document: old.document() };
        self.between(&original, new.document(), None, to)
    }

    /// For files that no session holds. `old` is what the file at `path` was read as.
    pub fn of_files(
        self,
        (path, old): (&Path, &Document),
        new: &Document,
        author: Option<&str>,
        to: &Output,
    ) -> Result<Vec<Words>> {
        let bytes = Some(proviso_formats::load(path)?);
        self.between(&Original { path, bytes, document: old }, new, author, to)
    }

    /// A difference that cannot be tracked, such as one in a header, is told in a comment.
    fn between(
        self,
        old: &Original,
        new: &Document,
        author: Option<&str>,
        to: &Output,
    ) -> Result<Vec<Words>> {
        let edits = edits_between(old.document, new);
        self.write(old, &edits, author, to, |markup, rebuilt| {
            let unplaced = markup.unplaced().to_vec();
            for edit in &unplaced {
                markup
                    .remark(edit.at, &Language::of(&new.text).pick(&catalogue::not_tracked(edit)));
            }
            Ok(catalogue::redline_notices(rebuilt, unplaced.len()))
        })
    }

    /// `finish` is also told whether the file is a new one, made from the text.
    fn write<T>(
        self,
        original: &Original,
        edits: &[Edit],
        author: Option<&str>,
        to: &Output,
        finish: impl FnOnce(&mut Markup, bool) -> Result<T>,
    ) -> Result<T> {
        check_redline_name(to.path())?;
        let author = match author.map(str::trim).filter(|name| !name.is_empty()) {
            Some(name) => name.to_owned(),
            None => SharedSettings(&self.0.answering).author()?,
        };
        // Word writes the local time, marks it as UTC, and shows it as written.
        let date = chrono::Local::now().format("%Y-%m-%dT%H:%M:00Z").to_string();
        let Original { path, bytes, document } = original;
        let named = |cause| ReadError::new(path, cause);
        let source =
            Source::new(path, bytes.as_deref(), document, &Library(&self.0.library).reading())?;
        let parsed = source.parse().map_err(named)?;
        let mut markup = Markup::new(&parsed, edits);
        let outcome = finish(&mut markup, source.is_rebuilt())?;
        to.write(&markup.write(&Signature { author, date: Some(date) }).map_err(named)?)?;
        Ok(outcome)
    }
}
