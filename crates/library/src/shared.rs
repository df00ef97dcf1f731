//! What the library works on: the store, and the documents that this process holds beside it.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicU32;

use crate::written::Written;
use proviso_formats::Isolation;
use proviso_search::Models;
use proviso_store::{AttachmentId, Db, SessionId, Store};
use proviso_view::Event;
use proviso_view::error::Result;
use tokio::sync::broadcast;

use crate::cache::Cache;
use crate::documents::Documents;
use crate::paths::make_private;

pub const STORE_FILE: &str = "proviso.db";

pub struct Options {
    pub home: PathBuf,
    pub isolation: Isolation,
    pub models: Models,
    /// Tried on every locked file.
    pub document_password: Option<String>,
}

pub struct Shared {
    pub home: PathBuf,
    pub store: Arc<Store>,
    /// For a one-off, whose `store` is in memory: the one on disk, which it only reads.
    stored: Option<Store>,
    pub documents: Documents,
    pub written: Written,
    pub events: broadcast::Sender<Event>,
    pub(crate) document_password: Option<String>,
    /// The store's version when other processes' writes were last looked for.
    pub(crate) seen_version: AtomicU32,
}

impl Shared {
    pub fn open(options: Options) -> Result<Shared> {
        let path = options.home.join(STORE_FILE);
        make_private(&options.home)?;
        let cache = Cache::writable(&options.home);
        let shared = Shared::new(options, Store::open(&path)?, cache)?;
        // An earlier process may have been killed between a delete and its sweep.
        shared.sweep()?;
        Ok(shared)
    }

    pub fn one_off(options: Options, project: &str) -> Result<(Shared, SessionId)> {
        let (store, path) = (Store::in_memory()?, options.home.join(STORE_FILE));
        let real = path.exists().then(|| Store::open(&path)).transpose()?;
        let session = store.write(|copy| {
            real.as_ref()
                .map(|real| real.read(|real| copy_settings(real, copy, project)))
                .transpose()?;
            copy.new_session(copy.project_named(project)?, None)
        })?;
        let cache = Cache::read_only(&options.home);
        Ok((Shared { stored: real, ..Shared::new(options, store, cache)? }, session))
    }

    fn new(options: Options, store: Store, cache: Cache) -> Result<Shared> {
        let Options { home, isolation, models, document_password } = options;
        Ok(Shared {
            written: Written::in_folder(&home),
            home,
            seen_version: store.data_version()?.into(),
            store: Arc::new(store),
            stored: None,
            documents: Documents::new(cache, isolation, models),
            events: broadcast::channel(256).0,
            document_password,
        })
    }

    pub fn emit(&self, event: Event) {
        // It fails only when nobody listens.
        let _ = self.events.send(event);
    }

    /// Deletes the text and indexes of every document that no session holds.
    pub fn sweep(&self) -> Result<()> {
        self.store.read(|db| Ok(self.documents.keep_only(&db.held_hashes()?)))?
    }

    /// Follows each write to the cache, in case the attachment went while that was being prepared.
    pub fn sweep_unless_held(&self, id: AttachmentId, hash: &str) -> Result<()> {
        let row = self.store.read(|db| db.file(id));
        if row.is_ok_and(|row| row.hash.as_deref() == Some(hash)) { Ok(()) } else { self.sweep() }
    }

    /// Where the user's playbooks and checklists are, which a one-off does not copy.
    pub fn lasting_store(&self) -> &Store {
        self.stored.as_ref().unwrap_or(&self.store)
    }

    /// Gives a one-off what sessions have stored, and any other engine `None`.
    pub fn with_stored<T>(
        &self,
        work: impl FnOnce(Option<&Db>) -> proviso_store::Result<T>,
    ) -> proviso_store::Result<T> {
        match &self.stored {
            Some(stored) => stored.read(|db| work(Some(db))),
            None => work(None),
        }
    }

    /// For deleting what holds documents. The cache goes first, so that a kill leaves no text.
    pub fn erase(&self, delete: impl FnOnce(&Db) -> proviso_store::Result<()>) -> Result<()> {
        self.store.erase_with_files(|db| {
            delete(db)?;
            Ok(self.documents.keep_only(&db.held_hashes()?))
        })?
    }
}

fn copy_settings(from: &Db, to: &Db, project: &str) -> proviso_store::Result<()> {
    to.set_settings(from.settings()?)?;
    to.set_chat_choice(from.chat_choice()?.as_ref())?;
    to.set_author(from.author()?.as_deref())?;
    for profile in from.profiles()? {
        to.put_profile(Some(profile.id), &profile.form, profile.has_key)?;
        if let Ok(destination) = profile.form.destination() {
            let known = from.model_facts(&destination)?;
            to.update_model_facts(&destination, |facts| *facts = known)?;
        }
    }
    let Some(found) = from.find_project(project)? else { return Ok(()) };
    let (found, id) = (from.project(found)?, to.project_named(project)?);
    to.set_masked_names(id, &found.masked_names)?;
    found.notes.iter().try_for_each(|note| to.add_note(id, note.task, &note.text).map(drop))
}
