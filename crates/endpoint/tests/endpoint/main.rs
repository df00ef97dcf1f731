//! Every protocol and fault, against loopback servers that these tests start.
#![cfg(test)]

mod faults;
#[cfg(target_os = "linux")]
mod keyring;
mod limits;
mod network;
mod probes;
mod protocols;
mod reasoning;
mod server;

use std::process::Command;

/// Whether this process is one that [`rerun`] started.
fn is_rerun() -> bool {
    std::env::var_os("PROVISO_TEST_RERUN").is_some()
}

fn this_binary() -> Command {
    Command::new(std::env::current_exe().unwrap())
}

/// Runs the current test again in `process`, for settings that hold for a whole process.
async fn rerun(mut process: Command) {
    let test = std::thread::current().name().unwrap().to_owned();
    process.args(["--exact", &test]).env("PROVISO_TEST_RERUN", "1");
    let output = tokio::process::Command::from(process).output().await.unwrap();
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(out.contains("1 passed"), "{out}{err}");
}
