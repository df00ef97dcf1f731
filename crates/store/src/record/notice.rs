use serde::{Deserialize, Serialize};
use specta::Type;

use super::failure::{Failure, Words};
use super::row::RowState;
use crate::id::PinId;

/// What Proviso itself has to say of a turn. It never joins the answer, or goes to a model.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Notice {
    /// "Remember that…" made this pin. Unpinning undoes it.
    Pinned {
        pin: PinId,
        text: String,
    },
    /// The endpoint could not take the request, so it was assembled again.
    BudgetLowered {
        budget: u32,
    },
    /// The file was read again for this question.
    FileChanged {
        file: String,
    },
    /// The file is missing, locked or unreadable, and none of it was used.
    FileUnavailable {
        file: String,
        failure: Failure,
    },
    /// So many more than are named.
    MoreFilesUnavailable {
        files: u32,
    },
    KeywordSearchOnly,
    /// A search model could not be used, and search went on without it.
    SearchedWithout {
        failure: Failure,
    },
    /// Some of a large set's embeddings are not made yet, and the question did not wait.
    StillEmbedding,
    /// Of a large set, only the files whose words match best were searched passage by passage.
    Shortlisted {
        searched: u32,
        files: u32,
    },
    /// A contract's dates, as they were worked out on the day of the question.
    Deadline {
        file: String,
        summary: Words,
    },
    /// How many rows there are of each state. They are `about` a key term, or a question.
    Rows {
        about: Words,
        counts: Vec<(RowState, u32)>,
    },
    /// The rows were read by code, which knows only the usual wordings.
    FromKeyTerms,
    /// The rows are a column of the review table.
    AskedOfEach,
    /// More contracts have dates than are listed.
    DeadlinesCut {
        shown: u32,
        all: u32,
    },

    /// Some of the attached files were not given at all.
    FilesRead {
        read: u32,
        files: u32,
    },
    /// The model was not given all of what the question was about.
    PartRead,
    /// The model said that what it was given does not answer.
    NotAnswered,
    /// The answer gives these, and what it cites does not.
    Unsupported {
        figures: Vec<String>,
    },
    /// The answer gives the results of these sums, which code found to be right.
    Worked {
        sums: Vec<String>,
    },
    /// A whole read got no usable reply for this stretch.
    NotRead {
        place: String,
        failure: Failure,
    },
    /// A whole read found nothing. `only` names its files, if others are attached.
    Absent {
        only: Vec<String>,
    },

    /// The question names a contract that is not attached.
    NoSuchContract {
        name: String,
    },
    NoSuchClause {
        number: String,
    },
    /// The second quote is from an amendment that refers to the first.
    Amended,
    /// More files match than are quoted.
    ListCut {
        shown: u32,
        matching: u32,
    },
    NoMatch,
    NothingAttached,
    NeedsModel,
    /// The model writes no answers until it has passed a test.
    Untested {
        model: String,
    },
    /// In the question's language, the model's sentences do no better than the clause itself.
    DoesNotWrite {
        model: String,
    },
    /// The built-in model could not run.
    QuotedInstead {
        failure: Failure,
    },
}
