use proviso_engine::catalogue::Language;
use proviso_engine::view::{
    Choices, Inspection, PinId, ProjectId, Selection, Session, SessionEntry, SessionId, Table,
};
use tauri::Window;

use super::{Reply, Shared};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn sessions(engine: Shared<'_>, search: String) -> Reply<Vec<SessionEntry>> {
    engine.run(move |engine| engine.sessions().list(&search)).await
}

#[tauri::command]
#[specta::specta]
pub async fn new_session(engine: Shared<'_>, project: ProjectId) -> Reply<SessionId> {
    engine.run(move |engine| engine.sessions().create(project)).await
}

#[tauri::command]
#[specta::specta]
pub async fn session(engine: Shared<'_>, id: SessionId) -> Reply<Session> {
    engine.run(move |engine| engine.sessions().get(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn rename_session(engine: Shared<'_>, id: SessionId, name: String) -> Reply<()> {
    engine.run(move |engine| engine.sessions().rename(id, &name)).await
}

#[tauri::command]
#[specta::specta]
pub async fn choose(engine: Shared<'_>, id: SessionId, choices: Choices) -> Reply<()> {
    engine.run(move |engine| engine.sessions().choose(id, choices)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_draft(engine: Shared<'_>, id: SessionId, draft: String) -> Reply<()> {
    engine.run(move |engine| engine.sessions().save_draft(id, &draft)).await
}

#[tauri::command]
#[specta::specta]
pub async fn clear(engine: Shared<'_>, id: SessionId, table: Table) -> Reply<()> {
    engine.run(move |engine| engine.sessions().clear(id, table)).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_session(engine: Shared<'_>, id: SessionId) -> Reply<()> {
    engine.run(move |engine| engine.sessions().delete(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn inspect(engine: Shared<'_>, id: SessionId) -> Reply<Inspection> {
    engine.run(move |engine| engine.sessions().inspect(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn pin(engine: Shared<'_>, session: SessionId, selection: Selection) -> Reply<PinId> {
    engine.run(move |engine| engine.pins().add(session, &selection)).await
}

#[tauri::command]
#[specta::specta]
pub async fn edit_pin(engine: Shared<'_>, id: PinId, text: String) -> Reply<()> {
    engine.run(move |engine| engine.pins().edit(id, &text)).await
}

#[tauri::command]
#[specta::specta]
pub async fn unpin(engine: Shared<'_>, id: PinId) -> Reply<()> {
    engine.run(move |engine| engine.pins().remove(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_session(
    engine: Shared<'_>,
    window: Window,
    id: SessionId,
    name: String,
    language: Language,
) -> Reply<Option<String>> {
    engine
        .run(move |engine| {
            dialogs::save(engine, &window, &name, |to| engine.exports().session(id, language, to))
        })
        .await
}
