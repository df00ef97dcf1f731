use proviso_engine::view::{Annotation, AnnotationId, AttachmentId, Marking, PinId};

use super::{Reply, Shared};

#[tauri::command]
#[specta::specta]
pub async fn annotations(engine: Shared<'_>, file: AttachmentId) -> Reply<Vec<Annotation>> {
    engine.run(move |engine| engine.annotations().in_file(file)).await
}

#[tauri::command]
#[specta::specta]
pub async fn annotate(
    engine: Shared<'_>,
    file: AttachmentId,
    marking: Marking,
) -> Reply<AnnotationId> {
    engine.run(move |engine| engine.annotations().add(file, &marking)).await
}

#[tauri::command]
#[specta::specta]
pub async fn set_comment(engine: Shared<'_>, id: AnnotationId, comment: String) -> Reply<()> {
    engine.run(move |engine| engine.annotations().comment(id, &comment)).await
}

#[tauri::command]
#[specta::specta]
pub async fn pin_annotation(engine: Shared<'_>, id: AnnotationId) -> Reply<PinId> {
    engine.run(move |engine| engine.annotations().pin(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn remove_annotation(engine: Shared<'_>, id: AnnotationId) -> Reply<()> {
    engine.run(move |engine| engine.annotations().remove(id)).await
}
