use std::path::Path;

use proviso_engine::catalogue;
use proviso_engine::view::{LocalModel, ModelsWanted, Words};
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

/// Gives the name of the chat model if it has yet to be tested.
#[tauri::command]
#[specta::specta]
pub async fn fetch_models(engine: Shared<'_>, wanted: ModelsWanted) -> Reply<Option<String>> {
    engine.run(move |engine| engine.models().fetch(&wanted)).await
}

/// With no name, it tests whatever answers by default.
#[tauri::command]
#[specta::specta]
pub async fn test_model(engine: Shared<'_>, name: Option<String>) -> Reply<Words> {
    let tested = engine.get()?.models().test(name.as_deref().map(Path::new)).await?;
    Ok(catalogue::models::tested(&tested))
}

#[tauri::command]
#[specta::specta]
pub async fn stop_testing_model(engine: Shared<'_>) -> Reply<()> {
    engine.get().map(|engine| engine.models().stop_testing())
}

/// Gives the model's name if it has yet to be tested.
#[tauri::command]
#[specta::specta]
pub async fn choose_model(engine: Shared<'_>, name: String) -> Reply<Option<String>> {
    engine.run(move |engine| engine.models().choose(Path::new(&name))).await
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

/// Gives the model's name if it has yet to be tested.
#[tauri::command]
#[specta::specta]
pub async fn choose_model_file(engine: Shared<'_>, window: Window) -> Reply<Option<String>> {
    let choose = move |engine: &proviso_engine::Engine| {
        let Some(file) = dialogs::pick_file(&window) else { return Ok(None) };
        engine.models().choose(&file)
    };
    engine.run(choose).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_model(engine: Shared<'_>, name: String) -> Reply<()> {
    engine.run(move |engine| engine.models().remove(&name)).await
}
