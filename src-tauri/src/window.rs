//! The one window: what it may load, and what is dropped on it.

use tauri::webview::NewWindowResponse;
use tauri::{App, AppHandle, Context, DragDropEvent, Manager, Url};
use tauri::{WebviewWindowBuilder, Window, WindowEvent};

use crate::events::ShellEvent;
use crate::offers::{self, Origin};

pub fn open(app: &App) -> tauri::Result<()> {
    for config in &app.config().app.windows {
        WebviewWindowBuilder::from_config(app, config)?
            .on_navigation(is_own_page)
            .on_new_window(|_, _| NewWindowResponse::Deny)
            .build()?;
    }
    Ok(())
}

fn is_own_page(url: &Url) -> bool {
    let own = if cfg!(windows) { ("http", "tauri.localhost") } else { ("tauri", "localhost") };
    (url.scheme(), url.host_str().unwrap_or_default()) == own
}

pub fn raise(app: &AppHandle) {
    for window in app.webview_windows().values() {
        // The desktop may refuse, and then marks the window as wanting attention.
        let _ = window.unminimize().and_then(|()| window.set_focus());
    }
}

pub fn on_event(window: &Window, event: &WindowEvent) {
    let WindowEvent::DragDrop(event) = event else { return };
    let app = window.app_handle();
    let hovering = match event {
        DragDropEvent::Enter { paths, .. } => !paths.is_empty(),
        DragDropEvent::Drop { paths, .. } => {
            offers::offer(app, Origin::Drop, paths.iter().cloned());
            false
        }
        DragDropEvent::Leave => false,
        _ => return,
    };
    ShellEvent::Dragging { hovering }.send(app);
}

/// A debug build serves the UI from `PROVISO_UI_FOLDER` if that is set, so that a change to the
/// UI needs no new binary.
pub fn context() -> Context {
    let mut context = tauri::generate_context!();
    if let Some(folder) = std::env::var_os("PROVISO_UI_FOLDER").filter(|_| cfg!(debug_assertions)) {
        context.set_assets(Box::new(folder::Folder(folder.into())));
    }
    context
}

mod folder {
    use std::borrow::Cow;

    use tauri::utils::assets::{AssetKey, AssetsIter, CspHash};

    pub struct Folder(pub std::path::PathBuf);

    impl tauri::Assets<tauri::Wry> for Folder {
        fn get(&self, key: &AssetKey) -> Option<Cow<'_, [u8]>> {
            let path = Some(key.as_ref().trim_start_matches('/')).filter(|p| !p.contains(".."))?;
            std::fs::read(self.0.join(path)).ok().map(Cow::Owned)
        }

        fn iter(&self) -> Box<AssetsIter<'_>> {
            Box::new(std::iter::empty())
        }

        fn csp_hashes(&self, _: &AssetKey) -> Box<dyn Iterator<Item = CspHash<'_>> + '_> {
            Box::new(std::iter::empty())
        }
    }
}
