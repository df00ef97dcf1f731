use std::fs;

use proviso_engine::context::{Masked, Message};
use proviso_engine::view::{Answered, Ask, Preview, Progress, SessionId, Snapshot, TurnId};
use tauri::Window;
use tauri::ipc::Channel;

use super::{Reply, Shared, internal};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn preview(engine: Shared<'_>, ask: Ask) -> Reply<Preview> {
    engine.run(move |engine| engine.asking().preview(&ask)).await
}

#[tauri::command]
#[specta::specta]
pub async fn ask(engine: Shared<'_>, ask: Ask, progress: Channel<Progress>) -> Reply<Answered> {
    // The turn is finished and stored even if the window has stopped listening.
    Ok(engine.get()?.asking().ask(ask, |step| drop(progress.send(step))).await?)
}

/// Whatever goes wrong is reported when the question is asked.
#[tauri::command]
#[specta::specta]
pub async fn read_ahead(engine: Shared<'_>, ask: Ask) -> Reply<()> {
    let _ = engine.get()?.asking().read_ahead(&ask).await;
    Ok(())
}

#[tauri::command]
#[specta::specta]
pub async fn stop(engine: Shared<'_>, session: SessionId, turn: TurnId) -> Reply<()> {
    engine.get().map(|engine| engine.asking().stop(session, &turn))
}

#[tauri::command]
#[specta::specta]
pub async fn snapshots(
    engine: Shared<'_>,
    session: SessionId,
    turn: TurnId,
) -> Reply<Vec<Snapshot>> {
    engine.run(move |engine| engine.sessions().snapshots(session, &turn)).await
}

#[tauri::command]
#[specta::specta]
pub async fn masked(engine: Shared<'_>, session: SessionId) -> Reply<Vec<Masked>> {
    engine.run(move |engine| engine.sessions().masked(session)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_snapshot(
    engine: Shared<'_>,
    window: Window,
    snapshot: Snapshot,
) -> Reply<Option<String>> {
    let json = serde_json::to_vec_pretty(&snapshot).map_err(internal)?;
    engine
        .run(move |engine| dialogs::save(engine, &window, "snapshot.json", |to| to.write(&json)))
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn replay_snapshot(engine: Shared<'_>, window: Window) -> Reply<Option<Vec<Message>>> {
    let replay = move |_: &_| {
        let Some(path) = dialogs::pick_file(&window) else { return Ok(None) };
        let json = fs::read_to_string(&path).map_err(proviso_engine::Error::at(&path))?;
        proviso_engine::replay(&json).map(Some)
    };
    engine.run(replay).await
}
