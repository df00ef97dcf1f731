use proviso_engine::context::Task;
use proviso_engine::view::{NoteId, Project, ProjectId};

use super::{Reply, Shared};

#[tauri::command]
#[specta::specta]
pub async fn projects(engine: Shared<'_>) -> Reply<Vec<Project>> {
    engine.run(|engine| engine.projects().list()).await
}

#[tauri::command]
#[specta::specta]
pub async fn project_named(engine: Shared<'_>, name: String) -> Reply<ProjectId> {
    engine.run(move |engine| engine.projects().named(&name)).await
}

#[tauri::command]
#[specta::specta]
pub async fn default_project(engine: Shared<'_>) -> Reply<ProjectId> {
    engine.run(|engine| engine.projects().default()).await
}

#[tauri::command]
#[specta::specta]
pub async fn rename_project(engine: Shared<'_>, id: ProjectId, name: String) -> Reply<()> {
    engine.run(move |engine| engine.projects().rename(id, &name)).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_project(engine: Shared<'_>, id: ProjectId) -> Reply<()> {
    engine.run(move |engine| engine.projects().delete(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn add_note(
    engine: Shared<'_>,
    project: ProjectId,
    task: Option<Task>,
    text: String,
) -> Reply<NoteId> {
    engine.run(move |engine| engine.projects().add_note(project, task, &text)).await
}

#[tauri::command]
#[specta::specta]
pub async fn edit_note(engine: Shared<'_>, id: NoteId, text: String) -> Reply<()> {
    engine.run(move |engine| engine.projects().edit_note(id, &text)).await
}

#[tauri::command]
#[specta::specta]
pub async fn delete_note(engine: Shared<'_>, id: NoteId) -> Reply<()> {
    engine.run(move |engine| engine.projects().delete_note(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_masked_names(
    engine: Shared<'_>,
    project: ProjectId,
    names: Vec<String>,
) -> Reply<()> {
    engine.run(move |engine| engine.projects().set_masked_names(project, &names)).await
}
