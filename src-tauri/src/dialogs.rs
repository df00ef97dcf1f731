//! The system's file dialogs. Each blocks until it is closed, and gives nothing if cancelled.

use std::path::PathBuf;

use proviso_engine::formats::EXTENSIONS;
use proviso_engine::{Engine, Output, Replace, Result};
use tauri::{Window, Wry};
use tauri_plugin_dialog::{DialogExt, FileDialogBuilder, FilePath};

fn dialog(window: &Window) -> FileDialogBuilder<Wry> {
    window.dialog().file().set_parent(window)
}

fn path(picked: FilePath) -> Option<PathBuf> {
    picked.into_path().ok()
}

pub fn pick_documents(window: &Window, filter_name: &str) -> Vec<PathBuf> {
    // GTK's filters tell upper case from lower, and scanners like CONTRACT.PDF.
    let upper: Vec<_> = EXTENSIONS.iter().map(|extension| extension.to_uppercase()).collect();
    let all: Vec<_> = EXTENSIONS.iter().copied().chain(upper.iter().map(String::as_str)).collect();
    let picked = dialog(window).add_filter(filter_name, &all).blocking_pick_files();
    picked.into_iter().flatten().filter_map(path).collect()
}

pub fn pick_file(window: &Window) -> Option<PathBuf> {
    dialog(window).blocking_pick_file().and_then(path)
}

pub fn pick_folder(window: &Window) -> Option<PathBuf> {
    dialog(window).blocking_pick_folder().and_then(path)
}

/// Asks where to save, has `write` do it, and gives the file's name.
pub fn save(
    engine: &Engine,
    window: &Window,
    suggested: &str,
    write: impl FnOnce(&Output) -> Result<()>,
) -> Result<Option<String>> {
    let extension = suggested.rsplit('.').next().unwrap_or_default();
    let dialog = dialog(window).set_file_name(suggested).add_filter(extension, &[extension]);
    let Some(path) = dialog.blocking_save_file().and_then(path) else { return Ok(None) };
    // The dialog has asked before giving the name of a file that is there.
    write(&engine.exports().output(&path, &[], Replace::AnyFile)?)?;
    Ok(path.file_name().map(|name| name.to_string_lossy().into_owned()))
}
