//! Builds the UI when it is missing, so that `cargo install` works from a fresh checkout.

use std::path::Path;
use std::process::Command;

fn main() {
    let ui = Path::new("../ui");
    if !ui.join("dist/index.html").exists() {
        if !ui.join("node_modules").exists() {
            npm(ui, &["ci", "--include=dev"]);
        }
        npm(ui, &["run", "build"]);
    }
    println!("cargo:rerun-if-changed=../ui/dist");
    tauri_build::build();
}

fn npm(folder: &Path, arguments: &[&str]) {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    let status = Command::new(program).args(arguments).current_dir(folder).status();
    let status = status.expect("The window is built with npm. Install Node.js 20.19 or newer");
    assert!(status.success(), "`npm {}` failed in ui/", arguments.join(" "));
}
