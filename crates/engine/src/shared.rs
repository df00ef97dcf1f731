//! What every handle works on: the store, and what this process holds beside it.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicU32};

use proviso_documents::Isolation;
use proviso_endpoint::{Experience, Keys};
use proviso_models::chat::Runner;
use proviso_store::{AttachmentId, Db, SessionId, Store};
use tokio::sync::broadcast;

use crate::config::{Config, Overrides, make_private};
use crate::error::Result;
use crate::history::LastHistory;
use crate::library::{Cache, Documents};
use crate::unsaved::Unsaved;
use crate::view::Event;
use crate::work::Work;

pub(crate) const STORE_FILE: &str = "proviso.db";

pub(crate) struct Shared {
    pub home: PathBuf,
    pub overrides: Overrides,
    pub store: Store,
    /// For a one-off, whose `store` is in memory: the one on disk, which it only reads.
    stored: Option<Store>,
    pub documents: Documents,
    pub chat: Option<Runner>,
    pub stop_fetching: AtomicBool,
    pub keys: Keys,
    pub experience: Experience,
    pub events: broadcast::Sender<Event>,
    /// The store's version when other processes' writes were last looked for.
    pub seen_version: AtomicU32,
    pub history: LastHistory,
    pub work: Work,
    pub unsaved: Unsaved,
}

impl Shared {
    pub fn open(config: Config) -> Result<Shared> {
        let path = config.home.join(STORE_FILE);
        make_private(&config.home, &path)?;
        let cache = Cache::writable(&config.home);
        let shared = Shared::new(config, Store::open(&path)?, cache)?;
        // An earlier process may have been killed between a delete and its sweep.
        shared.sweep()?;
        Ok(shared)
    }

    pub fn one_off(config: Config, project: &str) -> Result<(Shared, SessionId)> {
        let (store, path) = (Store::in_memory()?, config.home.join(STORE_FILE));
        let real = path.exists().then(|| Store::open(&path)).transpose()?;
        let session = store.write(|copy| {
            real.as_ref()
                .map(|real| real.read(|real| copy_settings(real, copy, project)))
                .transpose()?;
            copy.new_session(copy.project_named(project)?, None)
        })?;
        let cache = Cache::read_only(&config.home);
        Ok((Shared { stored: real, ..Shared::new(config, store, cache)? }, session))
    }

    fn new(config: Config, store: Store, cache: Cache) -> Result<Shared> {
        let Config { home, isolation, models, overrides } = config;
        let chat = match &isolation {
            Isolation::ChildOf(program) => Some(Runner::new(program.clone())),
            Isolation::InProcess => None,
        };
        Ok(Shared {
            home,
            overrides,
            seen_version: store.data_version()?.into(),
            store,
            stored: None,
            documents: Documents::new(cache, isolation, models),
            chat,
            stop_fetching: AtomicBool::default(),
            keys: Keys::default(),
            experience: Experience::default(),
            events: broadcast::channel(256).0,
            history: LastHistory::default(),
            work: Work::default(),
            unsaved: Unsaved::default(),
        })
    }

    pub fn emit(&self, event: Event) {
        // It fails only when nobody listens.
        let _ = self.events.send(event);
    }

    /// Erases the prompts that the chat model holds in its cache.
    pub fn forget_prompts(&self) {
        self.chat.iter().for_each(Runner::forget);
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
        self.forget_prompts();
        self.store.erase(|db| {
            delete(db)?;
            Ok(self.documents.keep_only(&db.held_hashes()?))
        })?
    }
}

fn copy_settings(from: &Db, to: &Db, project: &str) -> proviso_store::Result<()> {
    to.set_settings(from.settings()?)?;
    to.set_own_model(from.own_model()?.as_deref())?;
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
    from.corrections(found.id)?.iter().try_for_each(|row| to.put_correction(id, row))?;
    to.set_masked_names(id, &found.masked_names)?;
    found.notes.iter().try_for_each(|note| to.add_note(id, note.task, &note.text).map(drop))
}
