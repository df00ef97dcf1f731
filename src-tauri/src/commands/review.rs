use proviso_engine::view::{
    Cell, Checklist, ReadPlan, ReviewProgress, ReviewRun, ReviewTable, SessionId, Snapshot,
};
use tauri::Window;
use tauri::ipc::Channel;

use super::{Reply, Shared, failure};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn review_table(engine: Shared<'_>, session: SessionId) -> Reply<ReviewTable> {
    engine.run(move |engine| engine.review_table(session)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_review_questions(
    engine: Shared<'_>,
    session: SessionId,
    questions: Vec<String>,
) -> Reply<()> {
    engine.run(move |engine| engine.set_review_questions(session, &questions)).await
}

#[tauri::command]
#[specta::specta]
pub async fn plan_review(engine: Shared<'_>, run: ReviewRun) -> Reply<ReadPlan> {
    engine.run(move |engine| engine.plan_review(&run)).await
}

#[tauri::command]
#[specta::specta]
pub async fn run_review(
    engine: Shared<'_>,
    run: ReviewRun,
    progress: Channel<ReviewProgress>,
) -> Reply<()> {
    engine.get()?.run_review(run, |step| drop(progress.send(step))).await.map_err(failure)
}

#[tauri::command]
#[specta::specta]
pub async fn stop_review(engine: Shared<'_>, session: SessionId) -> Reply<()> {
    engine.get().map(|engine| engine.stop_review(session))
}

#[tauri::command]
#[specta::specta]
pub async fn cell_snapshot(engine: Shared<'_>, cell: Cell) -> Reply<Option<Snapshot>> {
    engine.run(move |engine| engine.cell_snapshot(cell)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_review(
    engine: Shared<'_>,
    window: Window,
    session: SessionId,
    name: String,
) -> Reply<Option<String>> {
    let whole = ReviewRun::new(session);
    engine
        .run(move |engine| {
            dialogs::save(engine, &window, &name, |to| engine.export_review(&whole, &[], to))
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn checklists(engine: Shared<'_>) -> Reply<Vec<Checklist>> {
    engine.run(|engine| engine.checklists()).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_checklist(engine: Shared<'_>, name: String, questions: Vec<String>) -> Reply<()> {
    engine.run(move |engine| engine.save_checklist(&name, &questions)).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_checklist(engine: Shared<'_>, name: String) -> Reply<()> {
    engine.run(move |engine| engine.delete_checklist(&name)).await
}
