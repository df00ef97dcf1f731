use proviso_engine::catalogue::Language;
use proviso_engine::today;
use proviso_engine::view::{Memo, MemoGroup, SessionId};
use tauri::Window;

use super::{Reply, Shared};
use crate::dialogs;

#[tauri::command]
#[specta::specta]
pub async fn memo_contents(
    engine: Shared<'_>,
    session: SessionId,
    language: Language,
) -> Reply<Vec<MemoGroup>> {
    engine.run(move |engine| engine.exports().memo_contents(session, language)).await
}

#[tauri::command]
#[specta::specta]
pub async fn export_memo(
    engine: Shared<'_>,
    window: Window,
    session: SessionId,
    memo: Memo,
    name: String,
    language: Language,
) -> Reply<Option<String>> {
    engine
        .run(move |engine| {
            dialogs::save(engine, &window, &name, |to| {
                engine.exports().memo(session, &memo, today(), language, to)
            })
        })
        .await
}
