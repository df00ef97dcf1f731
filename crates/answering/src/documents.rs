//! Which of a session's documents a question loads: all of a few, and of a large set those that it
//! names, follows up, or matches best.

use std::collections::HashSet;
use std::ops::Range;

use proviso_context::{Mode, Task};
use proviso_search::{Earlier, MOST_SINGLED_OUT, Query, sources_meant};
use proviso_store::record::Ask;
use proviso_store::{AttachmentId, SessionId};
use tokio_util::sync::CancellationToken;

use crate::history::History;
use crate::scope::Conversation;
use proviso_library::pins;
use proviso_library::{DocumentSet, Freshness, Library, Open};
use proviso_view::error::{Error, Result};

/// A whole read holds all of its documents in memory.
const MOST_READ_WHOLE: u32 = 2_000;

pub(crate) struct Loading<'a> {
    pub library: Library<'a>,
    pub session: SessionId,
    pub ask: &'a Ask,
    pub check: Freshness,
    pub stop: &'a CancellationToken,
}

impl Loading<'_> {
    /// `conversation` gives the session's layer for the documents with these hashes.
    pub fn document_set(
        &self,
        only: Option<&[AttachmentId]>,
        conversation: impl Fn(&HashSet<String>) -> Result<Option<Conversation>>,
    ) -> Result<DocumentSet> {
        let Loading { library, session, ask, stop, .. } = *self;
        // An isolated question is sent no document, so only the one selected from is read again.
        let (check, read_again) = match ask.mode {
            Mode::Isolated => {
                let read = |id| library.listing(session, self.check, Some(&[id]), stop).ok();
                (Freshness::Ready, Some(selected(ask).and_then(read).unwrap_or_default()))
            }
            _ => (self.check, None),
        };
        let mut set = library.listing(session, check, only, stop)?;
        let mut meant = None;
        if !set.closed.is_empty() {
            let conversation = conversation(&set.hashes())?;
            let wanted = shortlist(&set, ask, conversation.as_ref())?;
            library.load(&mut set, check, stop, |file| wanted.contains(&file.id))?;

            let history = conversation.as_ref().map(|it| &*it.history);
            let sources: Vec<_> = set.open.iter().map(Open::source).collect();
            let is_needed = check == Freshness::Content || reads_whole(ask);
            meant = is_needed
                .then(|| with_query(ask, history, &set.open, |it| sources_meant(it, &sources)))
                .filter(|meant| is_singled_out(meant));
            if meant.is_none() && reads_whole(ask) {
                if set.versions().count() > MOST_READ_WHOLE as usize {
                    return Err(Error::TooManyToRead { most: MOST_READ_WHOLE });
                }
                library.load(&mut set, check, stop, |_| true)?;
            }
        }
        if check == Freshness::Content {
            let meant = meant.unwrap_or_else(|| (0..set.open.len()).collect());
            library.index_for(&ask.question, meant.into_iter().map(|at| &set.open[at]), stop)?;
        }
        if let Some(read_again) = read_again {
            set.take_notices_of(read_again);
        }
        Ok(set)
    }
}

/// Whether a question that means these of the shortlisted documents can mean no closed one.
pub(crate) fn is_singled_out(meant: &[usize]) -> bool {
    meant.len() <= MOST_SINGLED_OUT
}

fn reads_whole(ask: &Ask) -> bool {
    let takes_notes = matches!(ask.task, Task::Summarize | Task::Review) && ask.selection.is_none();
    ask.mode != Mode::Isolated && !ask.quotes && (ask.thorough || takes_notes)
}

fn selected(ask: &Ask) -> Option<AttachmentId> {
    ask.selection.as_ref()?.attachment
}

fn shortlist(
    set: &DocumentSet,
    ask: &Ask,
    conversation: Option<&Conversation>,
) -> Result<HashSet<AttachmentId>> {
    let source = |hash: &str, _: &Range<usize>| set.closed.iter().position(|it| it.hash == hash);
    let earlier = conversation.map(|it| it.history.earlier(source)).unwrap_or_default();
    let mut wanted = set.shortlist(&query(ask, &earlier, set.closed.iter().map(|it| it.id)))?;
    wanted.extend(pins::may_hold(set, conversation.map_or(&[], |it| &it.pins))?);
    Ok(wanted)
}

/// With `documents` as the query's sources.
pub(crate) fn with_query<T>(
    ask: &Ask,
    history: Option<&History>,
    documents: &[Open],
    search: impl FnOnce(&Query) -> T,
) -> T {
    let source = |hash: &str, span: &Range<usize>| {
        let source = documents.iter().position(|open| open.hash() == hash)?;
        documents[source].document().text.get(span.clone()).map(|_| source)
    };
    let earlier = history.map(|it| it.earlier(source)).unwrap_or_default();
    search(&query(ask, &earlier, documents.iter().map(|open| open.id)))
}

fn query<'a>(
    ask: &'a Ask,
    earlier: &'a [Earlier<'a>],
    mut sources: impl Iterator<Item = AttachmentId>,
) -> Query<'a> {
    let viewing = selected(ask).or(ask.viewing);
    Query {
        question: &ask.question,
        selection: ask.selection.as_ref().map(|selection| selection.text.as_str()),
        earlier,
        viewing: sources.position(|id| Some(id) == viewing),
        is_exhaustive: ask.thorough,
    }
}
