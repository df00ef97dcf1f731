//! The desktop shell: a window, its menus and dialogs, and commands that pass straight to the
//! engine. It decides nothing.

#![cfg_attr(not(debug_assertions), windows_subsystem = "windows")]

mod command_line;
mod commands;
mod dialogs;
mod events;
mod menu;
mod offers;
mod painting;
mod window;

use std::path::PathBuf;

use proviso_engine::{Config, Engine};
use tauri::Manager;

use commands::Opened;
use offers::{Offers, Origin};

fn main() {
    proviso_engine::serve_if_child();
    proviso_engine::trace_if_asked();

    for setting in painting::settings().filter(|name| std::env::var_os(name).is_none()) {
        // SAFETY: no other thread has been started.
        #[expect(unsafe_code)]
        unsafe {
            std::env::set_var(setting, "1");
        }
    }

    let ipc = commands::ipc();
    let single_instance = tauri_plugin_single_instance::init(|app, arguments, folder| {
        let folder = PathBuf::from(folder);
        offers::offer(app, Origin::Launch, arguments.iter().skip(1).map(|path| folder.join(path)));
        window::raise(app);
    });
    let built = tauri::Builder::default()
        .plugin(single_instance)
        .plugin(tauri_plugin_dialog::init())
        .plugin(tauri_plugin_window_state::Builder::new().build())
        .manage(Offers::default())
        .invoke_handler(ipc.invoke_handler())
        .on_menu_event(menu::on_event)
        .on_window_event(window::on_event)
        .setup(move |app| {
            ipc.mount_events(app);
            let engine = Config::from_env().and_then(Engine::open);
            if let Ok(engine) = &engine {
                events::forward(app.handle().clone(), engine);
            }
            // A store that cannot be opened is explained in the window.
            app.manage(Opened::from(engine));
            let files = std::env::args_os().skip(1).map(PathBuf::from);
            offers::offer(app.handle(), Origin::Launch, files);
            Ok(window::open(app)?)
        })
        .build(window::context());
    match built {
        Ok(app) => app.run(on_run_event),
        Err(error) => {
            eprintln!("Proviso could not open its window: {error}. `proviso` works without one.");
            std::process::exit(1);
        }
    }
}

/// On macOS, Open With and a drop on the icon come as an event, and not as arguments.
fn on_run_event(_app: &tauri::AppHandle, _event: tauri::RunEvent) {
    #[cfg(target_os = "macos")]
    if let tauri::RunEvent::Opened { urls } = _event {
        offers::offer(_app, Origin::Launch, urls.iter().filter_map(|url| url.to_file_path().ok()));
    }
}
