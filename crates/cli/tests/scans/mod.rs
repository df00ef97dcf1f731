//! Scans, with the Tesseract that a bundle holds, and with some of its languages missing.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use crate::{Shell, succeeds};

const SIMPLIFIED: &[u8] = include_bytes!("../../../formats/tests/reading/fixtures/scan-zh.png");
const TRADITIONAL: &[u8] =
    include_bytes!("../../../formats/tests/reading/fixtures/scan-traditional.png");
const UPSIDE_DOWN: &[u8] = include_bytes!("upside-down.png");

/// Copies these of the system's languages to a folder of their own.
fn copy_languages(languages: &[&str], to: &Path) {
    let listed = succeeds(Command::new("tesseract").arg("--list-langs").output().unwrap());
    let from = PathBuf::from(listed.split('"').nth(1).unwrap());
    fs::create_dir_all(to).unwrap();
    for file in languages.iter().map(|language| format!("{language}.traineddata")) {
        fs::copy(from.join(&file), to.join(&file)).unwrap();
    }
}

/// What was read, and what was remarked on it.
fn read_with(languages: &[&str], scan: &[u8]) -> (String, String) {
    let shell = Shell::new();
    let data = shell.folder.path().join("tessdata");
    copy_languages(languages, &data);
    shell.write("scan.png", scan);
    let read = shell.offline(&["read", "scan.png"]).env("TESSDATA_PREFIX", data).output().unwrap();
    let remarks = String::from_utf8_lossy(&read.stderr).into_owned();
    (succeeds(read), remarks)
}

#[test]
fn english_alone_reads_an_english_scan_that_is_upside_down() {
    let (read, _) = read_with(&["eng", "osd"], UPSIDE_DOWN);
    assert!(read.contains("The Tenant shall pay the rent monthly."), "{read}");
}

#[test]
fn a_scan_whose_language_is_missing_is_named_as_unread_and_gives_no_text() {
    for (languages, scan, missing) in [
        (&["eng", "osd"][..], SIMPLIFIED, "chi_sim"),
        (&["eng", "osd", "chi_sim"], TRADITIONAL, "chi_tra"),
        (&["osd", "chi_sim"], UPSIDE_DOWN, "eng"),
    ] {
        let (read, remarks) = read_with(languages, scan);
        assert!(remarks.contains(&format!("lacks its {missing} language")), "{remarks}");
        assert_eq!(read.trim(), "");
    }
}

#[cfg(unix)]
#[test]
fn the_bundles_own_tesseract_reads_a_scan_where_the_system_has_none() {
    let shell = Shell::new();
    let contents = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let at = |path| contents.path().join(path);
    copy_languages(&["eng", "osd"], &at("Resources/ocr/tessdata"));
    let system = succeeds(Command::new("which").arg("tesseract").output().unwrap());
    for folder in ["MacOS", "Resources/ocr/bin"] {
        fs::create_dir(at(folder)).unwrap();
    }
    std::os::unix::fs::symlink(system.trim(), at("Resources/ocr/bin/tesseract")).unwrap();
    fs::hard_link(env!("CARGO_BIN_EXE_proviso"), at("MacOS/proviso")).unwrap();

    shell.write("scan.png", UPSIDE_DOWN);
    let mut read = Command::new(at("MacOS/proviso"));
    read.args(["read", "scan.png"]).current_dir(shell.folder.path());
    let read = read.env("PATH", "").env("PROVISO_HOME", shell.home()).output().unwrap();
    assert!(succeeds(read).contains("The Tenant shall pay the rent monthly."));
}
