use std::fs;

use proviso_engine::context::{Masked, Message};
use proviso_engine::view::{
    Answered, Ask, Preview, Progress, ReadPlan, SessionId, Snapshot, TurnId,
};
use tauri::Window;
use tauri::ipc::Channel;

use super::{Reply, Shared, failure, shell_failure};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn preview(engine: Shared<'_>, ask: Ask) -> Reply<Preview> {
    engine.run(move |engine| engine.preview(&ask)).await
}

#[tauri::command]
#[specta::specta]
pub async fn plan_read(engine: Shared<'_>, ask: Ask) -> Reply<Option<ReadPlan>> {
    engine.run(move |engine| engine.plan_read(&ask)).await
}

#[tauri::command]
#[specta::specta]
pub async fn ask(engine: Shared<'_>, ask: Ask, progress: Channel<Progress>) -> Reply<Answered> {
    // The turn is finished and stored even if the window has stopped listening.
    engine.get()?.ask(ask, |step| drop(progress.send(step))).await.map_err(failure)
}

#[tauri::command]
#[specta::specta]
pub async fn summarise(engine: Shared<'_>, ask: Ask) -> Reply<()> {
    engine.get()?.summarise(&ask).await.map_err(failure)
}

#[tauri::command]
#[specta::specta]
pub async fn stop(engine: Shared<'_>, session: SessionId, turn: TurnId) -> Reply<()> {
    engine.get().map(|engine| engine.stop(session, &turn))
}

#[tauri::command]
#[specta::specta]
pub async fn snapshots(
    engine: Shared<'_>,
    session: SessionId,
    turn: TurnId,
) -> Reply<Vec<Snapshot>> {
    engine.run(move |engine| engine.snapshots(session, &turn)).await
}

#[tauri::command]
#[specta::specta]
pub async fn masked(engine: Shared<'_>, session: SessionId) -> Reply<Vec<Masked>> {
    engine.run(move |engine| engine.masked(session)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_snapshot(
    engine: Shared<'_>,
    window: Window,
    snapshot: Snapshot,
) -> Reply<Option<String>> {
    let json = serde_json::to_vec_pretty(&snapshot).map_err(shell_failure)?;
    engine
        .run(move |engine| dialogs::save(engine, &window, "snapshot.json", |to| to.write(&json)))
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn replay_snapshot(engine: Shared<'_>, window: Window) -> Reply<Option<Vec<Message>>> {
    let replay = move |_: &_| {
        let Some(path) = dialogs::pick_file(&window) else { return Ok(None) };
        let json = fs::read_to_string(&path).map_err(dialogs::at(&path))?;
        proviso_engine::replay(&json).map(Some)
    };
    engine.run(replay).await
}
