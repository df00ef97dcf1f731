use proviso_engine::{Error, Setting};
use tauri::{AppHandle, Theme, Url, Window};

use super::{Reply, internal};
use crate::menu::{self, MenuGroup};

#[tauri::command]
#[specta::specta]
pub fn system_locale() -> String {
    sys_locale::get_locale().unwrap_or_default()
}

#[tauri::command]
#[specta::specta]
pub fn set_menu(app: AppHandle, groups: Vec<MenuGroup>) -> Reply<()> {
    menu::install(&app, &groups).map_err(internal)
}

/// `None` follows the system.
#[tauri::command]
#[specta::specta]
pub fn set_dark(window: Window, dark: Option<bool>) -> Reply<()> {
    let theme = dark.map(|dark| if dark { Theme::Dark } else { Theme::Light });
    window.set_theme(theme).map_err(internal)
}

#[tauri::command]
#[specta::specta]
pub async fn open_link(url: String) -> Reply<()> {
    let url =
        Url::parse(&url).ok().filter(|url| matches!(url.scheme(), "http" | "https" | "mailto"));
    let url = url.ok_or(Error::Setting(Setting::LinkScheme))?;
    tauri_plugin_opener::open_url(url, None::<&str>).map_err(internal)
}
