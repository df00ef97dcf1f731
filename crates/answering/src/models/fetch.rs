//! Downloads the models that are missing or damaged.

use std::sync::atomic::Ordering;

use parking_lot::Mutex;
use proviso_models::chat::{self, Fetch, GRANITE, Published};
use proviso_models::hub::{self, Download, Hub, Stage, Watch};
use proviso_search::Model;
use proviso_view::error::Result;
use proviso_view::{ChatWanted, Event, ModelsWanted};

use super::{LocalModels, fetched, hub, megabytes, recommended};

impl LocalModels<'_> {
    /// A failure of one kind of model does not hold up the other. Gives the name of the chat model
    /// if it has yet to pass a [test](LocalModels::test).
    pub fn fetch(self, wanted: &ModelsWanted) -> Result<Option<String>> {
        self.0.stop_fetching.store(false, Ordering::Relaxed);
        let usual = hub(self.0);
        let hub = wanted.mirror.as_ref().map_or(usual.clone(), |mirror| usual.through(mirror));
        let last = Mutex::new(None);
        // `before` and `all` place one download among the others.
        let report = |before: u64, all: u64, stage, done: u64, total: u64| {
            let event = match stage {
                Stage::Waiting => Event::HubBusy { seconds: total.saturating_sub(done) as u32 },
                Stage::Downloading => progress(before + done, all, false),
                Stage::Converting => progress(done, total, true),
            };
            if last.lock().replace(event.clone()).as_ref() != Some(&event) {
                self.0.library.emit(event);
            }
        };
        let cancelled = &|| self.0.stop_fetching.load(Ordering::Relaxed);
        let progress = &|stage, done, total| report(0, 0, stage, done, total);
        let watch = Watch { progress, cancelled };

        let search = self.search_downloads(&hub, watch);
        let chat = wanted.chat.as_ref().map(|chat| self.chat_download(chat, &hub, watch));
        let fetch = chat.iter().flatten().filter_map(|(_, fetch)| fetch.as_ref());
        let first: u64 = search.iter().flatten().map(Download::bytes).sum();
        let all = first + fetch.map(Fetch::bytes).sum::<u64>();

        let search = search.and_then(|downloads| {
            downloads.iter().try_fold(0, |before, download| {
                let progress = &|stage, done, total| report(before, all, stage, done, total);
                download.install(Watch { progress, cancelled }).map(|_| before + download.bytes())
            })
        });
        let chat = chat.transpose()?;
        if let Some((_, Some(fetch))) = &chat {
            let progress = &|stage, done, total| report(first, all, stage, done, total);
            self.check(&fetch.run(Watch { progress, cancelled })?)?;
        }
        search?;
        let model = chat.and_then(|(model, _)| fetched(self.0, model).transpose()).transpose()?;
        Ok(model.filter(|model| model.profile.is_none()).map(|model| model.name))
    }

    /// What has arrived is kept for the next fetch.
    pub fn stop_fetching(self) {
        self.0.stop_fetching.store(true, Ordering::Relaxed);
    }

    fn search_downloads(self, hub: &Hub, watch: Watch) -> Result<Vec<Download>, hub::Error> {
        let models = &self.0.library.documents.models;
        let wanted = Model::ALL.into_iter();
        let wanted = wanted.filter(|&it| !models.is_installed(it) || models.is_damaged(it));
        wanted.map(|model| hub.locate(&model.source(), watch)).collect()
    }

    /// The model that is meant, and its download unless it is here and sound.
    fn chat_download(
        self,
        wanted: &ChatWanted,
        hub: &Hub,
        watch: Watch,
    ) -> Result<(&'static Published, Option<Fetch>)> {
        let here = || chat::CATALOGUE.into_iter().find(|model| model.path(hub).is_some());
        let model = match wanted {
            ChatWanted::Named { name } => {
                Published::named(name).ok_or_else(|| self.unknown(name))?
            }
            ChatWanted::Usual => here().unwrap_or_else(recommended),
        };
        let sound = model.path(hub).filter(|_| !model.is_altered(hub));
        match sound.map(|file| self.check(&file)) {
            None | Some(Err(chat::Error::Unusable { .. })) => {}
            Some(checked) => return Ok(checked.map(|()| (model, None))?),
        }
        let fetch = match model.locate(hub, watch) {
            Err(hub::Error::Refused { .. })
                if *wanted == ChatWanted::Usual && *model != GRANITE =>
            {
                GRANITE.locate(hub, watch)?
            }
            fetch => fetch?,
        };
        Ok((fetch.model, Some(fetch)))
    }
}

fn progress(done: u64, total: u64, converting: bool) -> Event {
    Event::Models { done_mb: megabytes(done), total_mb: megabytes(total), converting }
}
