//! How WebKitGTK should paint on this machine.

use std::path::Path;

/// The environment variables to turn on, unless the user has set them.
pub fn settings() -> impl Iterator<Item = &'static str> {
    // WebDriver cannot take a screenshot without compositing.
    let is_driven = std::env::var_os("TAURI_WEBVIEW_AUTOMATION").is_some();
    let settings = [
        // Pages of text gain little from being painted through OpenGL, which costs 55 MB.
        ("WEBKIT_SKIA_ENABLE_CPU_RENDERING", true),
        // OpenGL in software draws the whole window again for each frame of a scroll.
        ("WEBKIT_DISABLE_COMPOSITING_MODE", !has_gpu() && !is_driven),
    ];
    let wanted = settings.into_iter().filter(|&(_, on)| on && cfg!(target_os = "linux"));
    wanted.map(|(name, _)| name)
}

fn has_gpu() -> bool {
    ["/dev/dri", "/dev/nvidiactl", "/dev/dxg"].iter().any(|device| Path::new(device).exists())
}
