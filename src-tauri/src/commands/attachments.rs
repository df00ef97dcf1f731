use proviso_engine::documents::ScannedLine;
use proviso_engine::view::{
    Attached, Attachment, AttachmentId, Consent, DocumentText, Folder, FolderId, Found, Matches,
    Reference, Relation, Sample, Selection, SessionId,
};
use tauri::ipc::{InvokeResponseBody, IpcResponse};
use tauri::{State, Window};

use super::{Reply, Shared};
use crate::dialogs;
use crate::offers::{Offers, Origin};

/// Crosses to the webview as it is, where a `Vec<u8>` would become JSON.
#[derive(specta::Type)]
pub struct Bytes(Vec<u8>);

impl IpcResponse for Bytes {
    fn body(self) -> tauri::Result<InvokeResponseBody> {
        Ok(InvokeResponseBody::Raw(self.0))
    }
}

#[tauri::command]
#[specta::specta]
pub async fn attachments(engine: Shared<'_>, session: SessionId) -> Reply<Vec<Attachment>> {
    engine.run(move |engine| engine.library().attachments(session)).await
}

#[tauri::command]
#[specta::specta]
pub async fn watch(engine: Shared<'_>, session: SessionId) -> Reply<Attached> {
    engine.run(move |engine| engine.sessions().watch(session)).await
}

#[tauri::command]
#[specta::specta]
pub async fn attach_files(
    engine: Shared<'_>,
    window: Window,
    session: SessionId,
    filter_name: String,
) -> Reply<Attached> {
    engine
        .run(move |engine| {
            engine.library().attach(session, &dialogs::pick_documents(&window, &filter_name))
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn attach_folder(
    engine: Shared<'_>,
    window: Window,
    session: SessionId,
) -> Reply<Attached> {
    engine
        .run(move |engine| {
            engine.library().attach(session, dialogs::pick_folder(&window).as_slice())
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn attach_sample(
    engine: Shared<'_>,
    session: SessionId,
    sample: Sample,
) -> Reply<Attached> {
    engine.run(move |engine| engine.library().attach_sample(session, sample)).await
}

#[tauri::command]
#[specta::specta]
pub fn offered_files(offers: State<'_, Offers>) -> Option<Origin> {
    offers.next_origin()
}

#[tauri::command]
#[specta::specta]
pub async fn attach_offered(
    engine: Shared<'_>,
    offers: State<'_, Offers>,
    session: SessionId,
) -> Reply<Attached> {
    let paths = offers.take();
    engine.run(move |engine| engine.library().attach(session, &paths)).await
}

#[tauri::command]
#[specta::specta]
pub async fn detach(engine: Shared<'_>, id: AttachmentId, consent: Consent) -> Reply<()> {
    engine.run(move |engine| engine.library().detach(id, consent)).await
}

#[tauri::command]
#[specta::specta]
pub async fn folders(engine: Shared<'_>, session: SessionId) -> Reply<Vec<Folder>> {
    engine.run(move |engine| engine.library().folders(session)).await
}

#[tauri::command]
#[specta::specta]
pub async fn detach_folder(engine: Shared<'_>, id: FolderId, consent: Consent) -> Reply<()> {
    engine.run(move |engine| engine.library().detach_folder(id, consent)).await
}

#[tauri::command]
#[specta::specta]
pub async fn unlock(engine: Shared<'_>, id: AttachmentId, password: String) -> Reply<()> {
    engine.run(move |engine| engine.library().unlock(id, &password)).await
}

#[tauri::command]
#[specta::specta]
pub async fn relink(engine: Shared<'_>, window: Window, id: AttachmentId) -> Reply<()> {
    engine
        .run(move |engine| {
            dialogs::pick_file(&window).map_or(Ok(()), |path| engine.library().relink(id, &path))
        })
        .await
}

#[tauri::command]
#[specta::specta]
pub async fn identify(engine: Shared<'_>, id: AttachmentId, relation: Relation) -> Reply<()> {
    engine.run(move |engine| engine.library().identify(id, relation)).await
}

#[tauri::command]
#[specta::specta]
pub async fn document_text(engine: Shared<'_>, id: AttachmentId) -> Reply<DocumentText> {
    engine.run(move |engine| engine.library().document_text(id)).await
}

#[tauri::command]
#[specta::specta]
pub async fn scanned_lines(
    engine: Shared<'_>,
    id: AttachmentId,
    page: u32,
) -> Reply<Vec<ScannedLine>> {
    engine.run(move |engine| engine.library().scanned_lines(id, page)).await
}

/// In `text`, or else in the document itself.
#[tauri::command]
#[specta::specta]
pub async fn references(
    engine: Shared<'_>,
    id: AttachmentId,
    text: Option<String>,
) -> Reply<Vec<Reference>> {
    engine.run(move |engine| engine.library().references(id, text.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub async fn find_in_files(
    engine: Shared<'_>,
    session: SessionId,
    words: String,
) -> Reply<Vec<Matches>> {
    engine.run(move |engine| engine.library().find(session, &words)).await
}

#[tauri::command]
#[specta::specta]
pub async fn file_bytes(engine: Shared<'_>, id: AttachmentId) -> Reply<Bytes> {
    engine.run(move |engine| engine.library().file_bytes(id).map(Bytes)).await
}

#[tauri::command]
#[specta::specta]
pub async fn locate(engine: Shared<'_>, selection: Selection) -> Reply<Option<Found>> {
    engine.run(move |engine| engine.library().locate(&selection)).await
}
