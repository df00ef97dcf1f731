//! The contract that a file holds, apart from any message around it or files attached to it.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use proviso_documents::{Document, Format, Standing, not_in_force};
use proviso_formats::{ReadError, ReadFault, Reading, read, read_enclosures, read_revisions};

use crate::Fault;

pub struct Draft<'a> {
    /// Only for its name.
    pub(crate) path: PathBuf,
    pub(crate) document: Cow<'a, Document>,
    /// `None` for another format, or for a version that no file holds now.
    pub(crate) docx: Option<Vec<u8>>,
    pub(crate) left_out: Vec<LeftOut>,
}

/// Something that the file held, and that its copy for the other side does not.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeftOut {
    /// The e-mail that the draft was attached to.
    Message,
    Attachments,
    Comments(CommentsBy),
    /// Those of a file that is not copied, but made anew from its text.
    AllComments,
    HiddenText,
    /// Words that one tracked change inserted and another deleted.
    WithdrawnWording,
    Properties,
    Macros,
}

#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub struct CommentsBy {
    pub author: String,
    pub count: u32,
}

impl CommentsBy {
    /// `authors` has the author of each comment.
    pub(crate) fn counted<'a>(authors: impl Iterator<Item = &'a str>) -> Vec<CommentsBy> {
        let mut counts = BTreeMap::new();
        authors.for_each(|author| *counts.entry(author).or_default() += 1);
        counts
            .into_iter()
            .map(|(author, count)| CommentsBy { author: author.into(), count })
            .collect()
    }
}

impl<'a> Draft<'a> {
    /// `document` is what `bytes` were read as, if they are still at hand. `path` gives only the name.
    pub fn new(
        path: &Path,
        bytes: Option<Vec<u8>>,
        document: &'a Document,
        reading: &Reading,
    ) -> Result<Self, Fault> {
        if document.format != Format::Email {
            return Ok(Draft::of(path, bytes, Cow::Borrowed(document)));
        }
        // Of several documents, nothing says which is the draft and which is our own advice.
        let enclosures = bytes.map(|bytes| read_enclosures(path, &bytes, reading)).transpose()?;
        let [enclosure] = <[_; 1]>::try_from(enclosures.unwrap_or_default()).map_err(|all| {
            Fault::NoOneDraft { attached: all.into_iter().map(|it| it.name).collect() }
        })?;
        let path = Path::new(&enclosure.name);
        let document = read(path, &enclosure.bytes, reading)?;
        if document.format == Format::Email {
            return Err(Fault::NoOneDraft { attached: Vec::new() });
        }
        let mut draft = Draft::of(path, Some(enclosure.bytes), Cow::Owned(document));
        draft.left_out.insert(0, LeftOut::Message);
        Ok(draft)
    }

    fn of(path: &Path, bytes: Option<Vec<u8>>, mut document: Cow<'a, Document>) -> Self {
        let (docx, mut left_out) = (bytes.filter(|_| document.format == Format::Docx), Vec::new());
        if docx.is_none() {
            if let Some(own) = document.without_attachments() {
                document = Cow::Owned(own);
                left_out.push(LeftOut::Attachments);
            }
            let has_comments =
                not_in_force(&document.text).iter().any(|it| it.1 == Standing::Comment);
            left_out.extend(has_comments.then_some(LeftOut::AllComments));
            left_out.extend((!document.omitted.hidden.is_empty()).then_some(LeftOut::HiddenText));
        }
        Draft { path: path.into(), document, docx, left_out }
    }

    /// The offsets of edits are in this text.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// There is no Word file to copy, so the document's layout is not kept.
    pub fn is_rebuilt(&self) -> bool {
        self.docx.is_none()
    }

    /// The comments that a copy can keep.
    pub fn comments(&self, reading: &Reading) -> Result<Vec<CommentsBy>, ReadError> {
        let has_any = not_in_force(&self.document.text).iter().any(|it| it.1 == Standing::Comment);
        let Some(docx) = self.docx.as_ref().filter(|_| has_any) else { return Ok(Vec::new()) };
        let comments = read_revisions(&self.path, docx, reading)?.comments();
        Ok(CommentsBy::counted(comments.iter().map(|comment| comment.by.author.as_str())))
    }

    pub(crate) fn named(&self, cause: ReadFault) -> ReadError {
        ReadError::new(&self.path, cause)
    }
}
