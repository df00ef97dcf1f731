use proviso_engine::view::{
    AttachmentId, CommentsBy, ComparedRow, Sending, SessionId, Versions, Words,
};
use serde::Serialize;
use tauri::Window;

use super::{Reply, Shared};
use crate::dialogs;

#[derive(Serialize, specta::Type)]
pub struct SavedRedline {
    file: String,
    notices: Vec<Words>,
}

#[tauri::command]
#[specta::specta]
pub async fn compare(
    engine: Shared<'_>,
    session: SessionId,
    versions: Versions,
) -> Reply<Vec<ComparedRow>> {
    engine.run(move |engine| engine.library().compare(session, versions)).await
}

#[tauri::command]
#[specta::specta]
pub async fn comparison_gaps(
    engine: Shared<'_>,
    session: SessionId,
    versions: Versions,
) -> Reply<Vec<Words>> {
    engine.run(move |engine| engine.library().comparison_gaps(session, versions)).await
}

#[tauri::command]
#[specta::specta]
pub async fn comments_by_author(
    engine: Shared<'_>,
    attachment: AttachmentId,
) -> Reply<Vec<CommentsBy>> {
    engine.run(move |engine| engine.redlines().comments(attachment)).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_redline(
    engine: Shared<'_>,
    window: Window,
    session: SessionId,
    versions: Versions,
    choices: Sending,
    name: String,
) -> Reply<Option<SavedRedline>> {
    engine
        .run(move |engine| {
            let mut notices = Vec::new();
            let file = dialogs::save(engine, &window, &name, |to| {
                notices = engine.redlines().of_versions(session, versions, &choices, to)?;
                Ok(())
            })?;
            Ok(file.map(|file| SavedRedline { file, notices }))
        })
        .await
}
