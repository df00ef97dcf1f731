//! The native menus. The UI describes them, since it knows the language and what each line does.

use serde::Deserialize;
use tauri::AppHandle;
use tauri::menu::{Menu, MenuEvent, MenuItem, PredefinedMenuItem, Submenu};

use crate::events::ShellEvent;

const QUIT: &str = "quit";
const COMMAND_LINE: &str = "command_line";

#[derive(Deserialize, specta::Type)]
pub struct MenuGroup {
    label: String,
    lines: Vec<MenuLine>,
}

#[derive(Deserialize, specta::Type)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum MenuLine {
    Action { id: String, label: String, shortcut: Option<String> },
    Standard { role: StandardRole, label: String },
    Separator,
}

#[derive(Deserialize, specta::Type)]
#[serde(rename_all = "snake_case")]
enum StandardRole {
    Undo,
    Redo,
    Cut,
    Copy,
    Paste,
    SelectAll,
    CommandLine,
    Quit,
}

pub fn install(app: &AppHandle, groups: &[MenuGroup]) -> tauri::Result<()> {
    let menu = Menu::new(app)?;
    if cfg!(target_os = "macos") {
        // There the first menu is always the application's.
        let about = PredefinedMenuItem::about(app, None, None)?;
        let hide = PredefinedMenuItem::hide(app, None)?;
        menu.append(&Submenu::with_items(app, "Proviso", true, &[&about, &hide])?)?;
    }
    for group in groups {
        let submenu = Submenu::new(app, &group.label, true)?;
        group.lines.iter().try_for_each(|line| append(app, &submenu, line))?;
        menu.append(&submenu)?;
    }
    app.set_menu(menu).map(drop)
}

fn append(app: &AppHandle, to: &Submenu<tauri::Wry>, line: &MenuLine) -> tauri::Result<()> {
    let action = |id: &str, label, keys: Option<&str>| {
        to.append(&MenuItem::with_id(app, id, label, true, keys)?)
    };
    let (role, label) = match line {
        MenuLine::Action { id, label, shortcut } => return action(id, label, shortcut.as_deref()),
        MenuLine::Separator => return to.append(&PredefinedMenuItem::separator(app)?),
        MenuLine::Standard { role, label } => (role, label),
    };
    let standard = match role {
        // Linux has no standard item for this, and only macOS has them for undo and redo.
        StandardRole::Quit => return action(QUIT, label, Some("CmdOrCtrl+Q")),
        StandardRole::Undo | StandardRole::Redo if !cfg!(target_os = "macos") => return Ok(()),
        // Elsewhere the installer does it.
        StandardRole::CommandLine if !cfg!(target_os = "macos") => return Ok(()),
        StandardRole::CommandLine => return action(COMMAND_LINE, label, None),
        StandardRole::Undo => PredefinedMenuItem::undo,
        StandardRole::Redo => PredefinedMenuItem::redo,
        StandardRole::Cut => PredefinedMenuItem::cut,
        StandardRole::Copy => PredefinedMenuItem::copy,
        StandardRole::Paste => PredefinedMenuItem::paste,
        StandardRole::SelectAll => PredefinedMenuItem::select_all,
    };
    to.append(&standard(app, Some(label))?)
}

pub fn on_event(app: &AppHandle, event: MenuEvent) {
    match event.id.0 {
        id if id == QUIT => app.exit(0),
        id if id == COMMAND_LINE => drop(std::thread::spawn(crate::command_line::link)),
        id => ShellEvent::Menu { id }.send(app),
    }
}
