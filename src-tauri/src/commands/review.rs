use proviso_engine::catalogue::Language;
use proviso_engine::view::{
    Cell, CellEdit, Checklist, Consent, Cost, Mark, ReviewProgress, ReviewRun, ReviewTable,
    SessionId, Snapshot,
};
use tauri::Window;
use tauri::ipc::Channel;

use super::{Reply, Shared};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn review_table(engine: Shared<'_>, session: SessionId) -> Reply<ReviewTable> {
    engine.run(move |engine| engine.reviews().table(session)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_review_questions(
    engine: Shared<'_>,
    session: SessionId,
    questions: Vec<String>,
    consent: Consent,
) -> Reply<()> {
    engine.run(move |engine| engine.reviews().set_questions(session, &questions, consent)).await
}

#[tauri::command]
#[specta::specta]
pub async fn plan_review(engine: Shared<'_>, run: ReviewRun) -> Reply<Cost> {
    engine.run(move |engine| engine.reviews().plan(&run)).await
}

#[tauri::command]
#[specta::specta]
pub async fn run_review(
    engine: Shared<'_>,
    run: ReviewRun,
    progress: Channel<ReviewProgress>,
) -> Reply<()> {
    engine.get()?.reviews().run(run, |step| drop(progress.send(step))).await.map_err(Into::into)
}

#[tauri::command]
#[specta::specta]
pub async fn stop_review(engine: Shared<'_>, session: SessionId) -> Reply<()> {
    engine.get().map(|engine| engine.reviews().stop(session))
}

#[tauri::command]
#[specta::specta]
pub async fn edit_cell(engine: Shared<'_>, cell: Cell, edit: CellEdit) -> Reply<Option<Mark>> {
    engine.run(move |engine| engine.reviews().edit(cell, &edit)).await
}

#[tauri::command]
#[specta::specta]
pub async fn plan_fill(engine: Shared<'_>, session: SessionId) -> Reply<Cost> {
    engine.run(move |engine| engine.missing_terms().plan(session, None)).await
}

#[tauri::command]
#[specta::specta]
pub async fn fill_terms(
    engine: Shared<'_>,
    session: SessionId,
    progress: Channel<ReviewProgress>,
) -> Reply<()> {
    let on = |step| drop(progress.send(step));
    engine.get()?.missing_terms().fill(session, None, on).await.map_err(Into::into)
}

#[tauri::command]
#[specta::specta]
pub async fn cell_snapshot(engine: Shared<'_>, cell: Cell) -> Reply<Option<Snapshot>> {
    engine.run(move |engine| engine.reviews().cell_snapshot(cell)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_review(
    engine: Shared<'_>,
    window: Window,
    session: SessionId,
    name: String,
    language: Language,
) -> Reply<Option<String>> {
    let whole = ReviewRun::new(session);
    engine
        .run(move |engine| {
            dialogs::save(engine, &window, &name, |to| {
                engine.exports().review(&whole, &[], language, to)
            })
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn checklists(engine: Shared<'_>) -> Reply<Vec<Checklist>> {
    engine.run(|engine| engine.checklists().list()).await
}

#[tauri::command]
#[specta::specta]
pub async fn save_checklist(engine: Shared<'_>, name: String, questions: Vec<String>) -> Reply<()> {
    engine.run(move |engine| engine.checklists().save(&name, &questions)).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_checklist(engine: Shared<'_>, name: String) -> Reply<()> {
    engine.run(move |engine| engine.checklists().delete(&name)).await
}
