use std::cell::LazyCell;
use std::collections::HashSet;
use std::sync::Arc;

use proviso_store::record::{PinOrigin, Selection};
use proviso_store::{AttachmentId, PinId, PinRow, SessionId};
use tokio_util::sync::CancellationToken;

use crate::Shared;
use crate::{DocumentSet, Freshness, Library, Open};
use proviso_view::Pin;
use proviso_view::error::{Error, Field, Result, filled};

/// One that holds a document's words is sent only while some attached document has them.
#[derive(Clone, Copy)]
pub struct Pins<'a>(pub &'a Arc<Shared>);

impl Pins<'_> {
    pub fn add(self, session: SessionId, selection: &Selection) -> Result<PinId> {
        let text = filled(&selection.text, Field::Pin)?;
        let set = Library(self.0).ready_for(session, text, selection.attachment)?;
        let origin = origin(selection, &set.open)?;
        Ok(self.0.store.write(|db| db.add_pin(session, text, &origin))?)
    }

    /// An edited pin is the user's own statement, and no longer names a source.
    pub fn edit(self, id: PinId, text: &str) -> Result<()> {
        let text = filled(text, Field::Pin)?;
        let session = self.session_of(id)?;
        let set = Library(self.0).ready_for(session, text, None)?;
        let origin = origin(&Selection::typed(text), &set.open)?;
        Ok(self.0.store.write(|db| db.edit_pin(id, text, &origin))?)
    }

    pub fn session_of(self, id: PinId) -> Result<SessionId> {
        Ok(self.0.store.read(|db| db.session_of_pin(id))?)
    }

    pub fn remove(self, id: PinId) -> Result<()> {
        Ok(self.0.store.write(|db| db.session_of_pin(id).and_then(|_| db.delete_pin(id)))?)
    }

    pub fn list(self, session: SessionId) -> Result<Vec<Pin>> {
        let rows = self.0.store.read(|db| db.pins(session))?;
        let borrows = rows.iter().any(|row| !row.origin.copied.is_empty());
        let (library, stop) = (Library(self.0), CancellationToken::new());
        let only = (!borrows).then_some(&[][..]);
        let mut set = library.listing(session, Freshness::Ready, only, &stop)?;
        let wanted = may_hold(&set, &rows)?;
        library.load(&mut set, Freshness::Ready, &stop, |file| wanted.contains(&file.id))?;
        let hashes = set.hashes();
        let pin = |row: PinRow| Pin {
            stale: is_stale(&row, &hashes, &set.open),
            id: row.id,
            text: row.text,
            from: row.origin.from,
        };
        Ok(rows.into_iter().map(pin).collect())
    }
}

pub fn origin(selection: &Selection, documents: &[Open]) -> Result<PinOrigin> {
    let mut origin = PinOrigin::default();
    for open in documents {
        let runs = if selection.attachment == Some(open.id) {
            origin.from = Some(open.source_of(selection));
            vec![selection.text.as_str()]
        } else {
            let copied = open.quotes().copied(&selection.text);
            copied.into_iter().map(|(run, _)| &selection.text[run]).collect()
        };
        if open.document().locked && !runs.is_empty() {
            return Err(Error::LockedText { file: open.name.clone() });
        }
        origin.copied.extend(runs.into_iter().map(|run| (open.hash().to_owned(), run.to_owned())));
    }
    Ok(origin)
}

/// The closed documents that may hold the words of pins whose own have changed or gone.
pub fn may_hold(set: &DocumentSet, pins: &[PinRow]) -> Result<HashSet<AttachmentId>> {
    let (hashes, mut wanted) = (LazyCell::new(|| set.hashes()), HashSet::new());
    let copied = pins.iter().flat_map(|pin| &pin.origin.copied);
    let runs: HashSet<_> = copied.filter(|it| !hashes.contains(&it.0)).map(|it| &it.1).collect();
    for run in runs {
        wanted.extend(set.holding(run)?);
    }
    Ok(wanted)
}

pub fn is_stale(pin: &PinRow, hashes: &HashSet<String>, documents: &[Open]) -> bool {
    !pin.origin.copied.iter().all(|(hash, run)| {
        hashes.contains(hash) || documents.iter().any(|open| !open.quotes().find(run).is_empty())
    })
}
