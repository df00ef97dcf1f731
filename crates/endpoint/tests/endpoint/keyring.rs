//! Keys, with a real Secret Service on a private bus, and with none.

use std::io::Write;
use std::process::{Command, Stdio};

use proviso_endpoint::{Address, Key, KeyStorage, Keys, Protocol};

use crate::server::KEY;
use crate::{is_rerun, rerun, this_binary};

fn at(url: &str) -> Address {
    Address::new(Protocol::OpenAi, url)
}

fn loaded(keys: &Keys, url: &str) -> Option<String> {
    keys.load(&at(url)).unwrap().map(|key| key.expose().to_owned())
}

/// Saves a key, and returns where it went and whether a later run would find it.
fn save_and_forget() -> (KeyStorage, bool) {
    let (keys, saved_for) = (Keys::default(), "https://a.example/v1");
    let storage = keys.save(&at(saved_for), Key::new(KEY.into())).unwrap();
    assert_eq!(loaded(&keys, "https://A.example:443/other").as_deref(), Some(KEY));
    for other in ["http://a.example/v1", "https://a.example:8443/v1", "https://b.example/v1"] {
        assert_eq!(loaded(&keys, other), None);
    }
    let search = Command::new("grep").args(["-r", KEY]).arg(std::env::home_dir().unwrap()).status();
    assert_eq!(search.unwrap().code(), Some(1));
    let lasts = loaded(&Keys::default(), saved_for).is_some();
    keys.forget(&at(saved_for)).unwrap();
    keys.forget(&at(saved_for)).unwrap();
    assert_eq!(loaded(&keys, saved_for), None);
    (storage, lasts)
}

async fn rerun_in_new_home(mut process: Command) {
    let home = tempfile::tempdir().unwrap();
    for folder in ["HOME", "XDG_DATA_HOME", "XDG_RUNTIME_DIR"] {
        process.env(folder, home.path());
    }
    let no_bus = format!("unix:path={}/none", home.path().display());
    process.env("DBUS_SESSION_BUS_ADDRESS", no_bus).env_remove("GNOME_KEYRING_CONTROL");
    rerun(process).await;
}

#[tokio::test]
async fn a_key_lasts_in_the_keyring_for_its_origin_alone() {
    if !is_rerun() {
        let mut process = Command::new("dbus-run-session");
        process.arg("--").arg(this_binary().get_program());
        return rerun_in_new_home(process).await;
    }
    let mut daemon = tokio::process::Command::new("gnome-keyring-daemon");
    let (password, mut typing) = std::io::pipe().unwrap();
    typing.write_all(b"test").unwrap();
    drop(typing);
    daemon.args(["--foreground", "--unlock", "--components=secrets"]).kill_on_drop(true);
    let _daemon = daemon.stdin(password).stdout(Stdio::null()).spawn().unwrap();
    let wait = "wait --session --timeout 60 org.freedesktop.secrets".split(' ');
    assert!(Command::new("gdbus").args(wait).status().unwrap().success());

    let outcome = tokio::task::spawn_blocking(save_and_forget).await.unwrap();
    assert_eq!(outcome, (KeyStorage::Keyring, true));
}

#[tokio::test]
async fn without_a_keyring_a_key_is_held_for_this_run() {
    if !is_rerun() {
        return rerun_in_new_home(this_binary()).await;
    }
    let outcome = tokio::task::spawn_blocking(save_and_forget).await.unwrap();
    assert_eq!(outcome, (KeyStorage::ThisRunOnly, false));
}
