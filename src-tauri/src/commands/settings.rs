use proviso_engine::Key;
use proviso_engine::endpoint::{self, Address, LocalServer, Preset};
use proviso_engine::view::{Connected, Profile, ProfileForm, ProfileId, SavedProfile, Settings};

use super::{Reply, Shared};

#[tauri::command]
#[specta::specta]
pub async fn settings(engine: Shared<'_>) -> Reply<Settings> {
    engine.run(|engine| engine.settings().get()).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_settings(engine: Shared<'_>, settings: Settings) -> Reply<()> {
    engine.run(move |engine| engine.settings().set(settings)).await
}

#[tauri::command]
#[specta::specta]
pub async fn author(engine: Shared<'_>) -> Reply<String> {
    engine.run(|engine| Ok(engine.settings().author()?.unwrap_or_default())).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_author(engine: Shared<'_>, name: String) -> Reply<()> {
    engine.run(move |engine| engine.settings().set_author(&name)).await
}

#[tauri::command]
#[specta::specta]
pub async fn window_state(engine: Shared<'_>) -> Reply<Option<String>> {
    engine.run(|engine| engine.settings().window_state()).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_window_state(engine: Shared<'_>, state: String) -> Reply<()> {
    engine.run(move |engine| engine.settings().set_window_state(&state)).await
}

#[tauri::command]
#[specta::specta]
pub async fn profiles(engine: Shared<'_>) -> Reply<Vec<Profile>> {
    engine.run(|engine| engine.endpoints().list()).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_profile(
    engine: Shared<'_>,
    id: Option<ProfileId>,
    form: ProfileForm,
    key: Option<String>,
) -> Reply<SavedProfile> {
    engine.run(move |engine| engine.endpoints().save(id, &form, key.map(Key::new))).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_profile(engine: Shared<'_>, id: ProfileId) -> Reply<()> {
    engine.run(move |engine| engine.endpoints().delete(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn test_connection(
    engine: Shared<'_>,
    form: ProfileForm,
    key: Option<String>,
) -> Reply<Connected> {
    engine.get()?.endpoints().test(&form, key.map(Key::new)).await.map_err(Into::into)
}

#[tauri::command]
#[specta::specta]
pub fn presets() -> Vec<Preset> {
    endpoint::presets()
}

#[tauri::command]
#[specta::specta]
pub async fn discover() -> Vec<LocalServer> {
    endpoint::discover(&endpoint::local_addresses()).await
}

/// `None` while the address is not yet one.
#[tauri::command]
#[specta::specta]
pub fn is_local(address: Address) -> Option<bool> {
    address.origin().ok().map(|_| address.is_local())
}
