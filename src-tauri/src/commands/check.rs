use proviso_engine::view::{
    AttachmentId, Cell, Consent, DraftParties, FindingEdit, ListedPlaybook, MarkedUp, Playbook,
    Sending, SessionId, Suggestion, Words,
};
use proviso_engine::{Checks, MarkUp};
use serde::Serialize;
use specta::Type;
use tauri::Window;

use super::{Reply, Shared};
use crate::dialogs;

#[derive(Serialize, Type)]
pub struct SavedMarkUp {
    file: String,
    marked_up: MarkedUp,
}

#[tauri::command]
#[specta::specta]
pub async fn playbooks(engine: Shared<'_>) -> Reply<Vec<ListedPlaybook>> {
    engine.run(|engine| engine.playbooks().list()).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_playbook(engine: Shared<'_>, playbook: Playbook) -> Reply<()> {
    engine.run(move |engine| engine.playbooks().save(playbook)).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_playbook(engine: Shared<'_>, name: String) -> Reply<()> {
    engine.run(move |engine| engine.playbooks().delete(&name)).await
}

#[tauri::command]
#[specta::specta]
pub async fn open_playbook(engine: Shared<'_>, window: Window) -> Reply<Option<Playbook>> {
    let picked = move || dialogs::pick_file(&window);
    engine.run(move |engine| picked().map(|path| engine.playbooks().read(&path)).transpose()).await
}

#[tauri::command]
#[specta::specta]
pub async fn share_playbook(
    engine: Shared<'_>,
    window: Window,
    playbook: Playbook,
) -> Reply<Option<String>> {
    let name = format!("{}.md", playbook.name.replace(['/', '\\'], " "));
    engine
        .run(move |engine| {
            dialogs::save(engine, &window, &name, |to| engine.exports().playbook(playbook, to))
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn set_positions(
    engine: Shared<'_>,
    session: SessionId,
    playbook: Playbook,
    party: Option<String>,
    consent: Consent,
) -> Reply<()> {
    engine
        .run(move |engine| {
            engine.checks().set_positions(session, playbook, party.as_deref(), consent)
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn parties(engine: Shared<'_>, attachment: AttachmentId) -> Reply<DraftParties> {
    engine.run(move |engine| engine.checks().parties(attachment)).await
}

#[tauri::command]
#[specta::specta]
pub async fn suggested_playbooks(engine: Shared<'_>, draft: AttachmentId) -> Reply<Vec<Playbook>> {
    engine.run(move |engine| engine.playbooks().suggested(draft, None)).await
}

/// How code reads a position, if it can.
#[tauri::command]
#[specta::specta]
pub async fn read_position(engine: Shared<'_>, position: String) -> Reply<Option<Words>> {
    engine.run(move |_| Ok(Checks::read_as(&position))).await
}

#[tauri::command]
#[specta::specta]
pub async fn edit_finding(engine: Shared<'_>, cell: Cell, edit: FindingEdit) -> Reply<()> {
    engine.run(move |engine| engine.checks().edit(cell, &edit)).await
}

#[tauri::command]
#[specta::specta]
pub async fn settle_suggestion(
    engine: Shared<'_>,
    cell: Cell,
    suggestion: Suggestion,
) -> Reply<()> {
    engine.run(move |engine| engine.checks().settle(cell, suggestion)).await
}

#[tauri::command]
#[specta::specta]
pub async fn write_mark_up(
    engine: Shared<'_>,
    window: Window,
    attachment: AttachmentId,
    version: String,
    slips: bool,
    choices: Sending,
    name: String,
) -> Reply<Option<SavedMarkUp>> {
    engine
        .run(move |engine| {
            let asked = MarkUp { attachment, version: &version, slips, choices: &choices };
            let mut written = None;
            let file = dialogs::save(engine, &window, &name, |to| {
                written = Some(engine.redlines().of_findings(&asked, None, to)?);
                Ok(())
            })?;
            Ok(file.zip(written).map(|(file, marked_up)| SavedMarkUp { file, marked_up }))
        })
        .await
}
