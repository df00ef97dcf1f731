//! What the shell tells the UI unasked.

use proviso_engine::Engine;
use proviso_engine::view::Event;
use serde::Serialize;
use tauri::AppHandle;
use tauri_specta::Event as _;
use tokio::sync::broadcast::error::RecvError;

#[derive(Clone, Serialize, specta::Type, tauri_specta::Event)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum ShellEvent {
    Engine {
        event: Event,
    },
    Menu {
        id: String,
    },
    /// Files wait to be attached.
    FilesOffered,
    Dragging {
        hovering: bool,
    },
}

impl ShellEvent {
    pub fn send(self, app: &AppHandle) {
        // It fails only once the window is gone.
        let _ = self.emit(app);
    }
}

pub fn forward(app: AppHandle, engine: &Engine) {
    let mut events = engine.subscribe();
    tauri::async_runtime::spawn(async move {
        loop {
            let event = match events.recv().await {
                Ok(event) => event,
                // This one makes the UI fetch everything again.
                Err(RecvError::Lagged(_)) => Event::Store,
                Err(RecvError::Closed) => break,
            };
            ShellEvent::Engine { event }.send(&app);
        }
    });
}
