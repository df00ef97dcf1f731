use proviso_engine::catalogue::Language;
use proviso_engine::today;
use proviso_engine::view::{AttachmentId, Brief, BriefPart, BriefSection};
use serde::Serialize;
use specta::Type;
use tauri::Window;

use super::{Reply, Shared};
use crate::dialogs;

#[derive(Serialize, Type)]
pub struct BriefPage {
    brief: Brief,
    sections: Vec<BriefSection>,
}

#[tauri::command]
#[specta::specta]
pub async fn brief(engine: Shared<'_>, attachment: AttachmentId) -> Reply<BriefPage> {
    let brief = engine.run(move |engine| engine.briefs().of(attachment, today())).await?;
    Ok(BriefPage { sections: brief.sections(BriefPart::Page), brief })
}

#[tauri::command]
#[specta::specta]
pub async fn set_party(
    engine: Shared<'_>,
    attachment: AttachmentId,
    party: Option<String>,
) -> Reply<()> {
    engine.run(move |engine| engine.briefs().set_party(attachment, party.as_deref())).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_brief(
    engine: Shared<'_>,
    window: Window,
    attachment: AttachmentId,
    name: String,
    language: Language,
) -> Reply<Option<String>> {
    engine
        .run(move |engine| {
            dialogs::save(engine, &window, &name, |to| {
                engine.exports().brief(&engine.briefs().of(attachment, today())?, language, to)
            })
        })
        .await
}
