//! Files that the user handed over by dropping them or naming them at launch. Their paths stay
//! here, and no command takes one, so the webview cannot attach a file of its own choosing.

use std::collections::VecDeque;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde::Serialize;
use tauri::{AppHandle, Manager};

use crate::events::ShellEvent;

#[derive(Clone, Copy, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    Launch,
    Drop,
}

#[derive(Default)]
pub struct Offers(Mutex<VecDeque<(Origin, Vec<PathBuf>)>>);

impl Offers {
    pub fn next_origin(&self) -> Option<Origin> {
        self.queue().front().map(|(origin, _)| *origin)
    }

    pub fn take(&self) -> Vec<PathBuf> {
        self.queue().pop_front().map(|(_, paths)| paths).unwrap_or_default()
    }

    fn queue(&self) -> MutexGuard<'_, VecDeque<(Origin, Vec<PathBuf>)>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

pub fn offer(app: &AppHandle, origin: Origin, paths: impl Iterator<Item = PathBuf>) {
    let paths: Vec<_> = paths.collect();
    if paths.is_empty() {
        return;
    }
    app.state::<Offers>().queue().push_back((origin, paths));
    // Before there is a window, the UI has yet to look.
    if !app.webview_windows().is_empty() {
        ShellEvent::FilesOffered.send(app);
    }
}
