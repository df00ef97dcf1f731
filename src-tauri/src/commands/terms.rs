use proviso_engine::catalogue::Language;
use proviso_engine::today;
use proviso_engine::view::{
    AttachmentId, AttachmentProof, Register, RegisterOf, TermEdit, TermKind,
};
use tauri::Window;

use super::{Reply, Shared};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn register(engine: Shared<'_>, of: RegisterOf) -> Reply<Register> {
    engine.run(move |engine| engine.terms().register(of, today())).await
}

#[tauri::command]
#[specta::specta]
pub async fn correct_term(
    engine: Shared<'_>,
    attachment: AttachmentId,
    kind: TermKind,
    edit: TermEdit,
) -> Reply<()> {
    engine.run(move |engine| engine.terms().correct(attachment, kind, &edit)).await
}

/// The extension of `name` chooses the format: xlsx, csv or ics.
#[tauri::command]
#[specta::specta]
pub async fn export_register(
    engine: Shared<'_>,
    window: Window,
    of: RegisterOf,
    name: String,
    language: Language,
) -> Reply<Option<String>> {
    engine
        .run(move |engine| {
            dialogs::save(engine, &window, &name, |to| {
                engine.exports().register(&engine.terms().register(of, today())?, language, to)
            })
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn slips(engine: Shared<'_>, attachment: AttachmentId) -> Reply<AttachmentProof> {
    engine.run(move |engine| engine.slips().of(attachment)).await
}

#[tauri::command]
#[specta::specta]
pub async fn dismiss_slip(
    engine: Shared<'_>,
    attachment: AttachmentId,
    key: String,
    is_dismissed: bool,
) -> Reply<()> {
    engine.run(move |engine| engine.slips().dismiss(attachment, &key, is_dismissed)).await
}
