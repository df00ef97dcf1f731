use proviso_engine::view::LocalModel;
use tauri::Window;

use super::{Reply, Shared};
use crate::dialogs;

/// Whether the search models are all here.
#[tauri::command]
#[specta::specta]
pub async fn models_installed(engine: Shared<'_>) -> Reply<bool> {
    engine.run(|engine| Ok(engine.models().installed())).await
}

#[tauri::command]
#[specta::specta]
pub async fn list_models(engine: Shared<'_>) -> Reply<Vec<LocalModel>> {
    engine.run(|engine| engine.models().list()).await
}

#[tauri::command]
#[specta::specta]
pub async fn fetch_models(engine: Shared<'_>, chat: bool) -> Reply<()> {
    engine.run(move |engine| engine.models().fetch(chat)).await
}

#[tauri::command]
#[specta::specta]
pub async fn stop_fetching_models(engine: Shared<'_>) -> Reply<()> {
    let stop = |engine: &proviso_engine::Engine| {
        engine.models().stop_fetching();
        Ok(())
    };
    engine.run(stop).await
}

/// `false` if the dialog was dismissed.
#[tauri::command]
#[specta::specta]
pub async fn choose_model_file(engine: Shared<'_>, window: Window) -> Reply<bool> {
    let choose = move |engine: &proviso_engine::Engine| {
        let Some(file) = dialogs::pick_file(&window) else { return Ok(false) };
        engine.models().choose(&file).map(|()| true)
    };
    engine.run(choose).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_model(engine: Shared<'_>, name: String) -> Reply<()> {
    engine.run(move |engine| engine.models().remove(&name)).await
}
