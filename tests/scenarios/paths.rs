//! Paths and open files, where systems differ. `scripts/check-windows` runs these as Windows would.

use std::fs;
use std::path::{Path, PathBuf};

use proviso_engine::Replace;
use proviso_engine::view::Code;
use proviso_tests::Desk;

use crate::has;

const LEASE: &str = "1. The rent is 800.\r\n\r\n2. No pets.\r\n";

fn attach(desk: &Desk, path: &Path) {
    assert_eq!(desk.engine.library().attach(desk.session, &[path.into()]).unwrap().failed, []);
}

fn attached_paths(desk: &Desk) -> Vec<PathBuf> {
    let files = desk.engine.sessions().get(desk.session).unwrap().attachments;
    files.into_iter().map(|file| file.path.into()).collect()
}

fn write(desk: &Desk, path: &Path, text: &str) -> proviso_engine::Result<()> {
    desk.engine.exports().output(path, &[], Replace::AnyFile)?.write(text.as_bytes())
}

#[test]
fn a_long_chinese_path_is_read_written_over_and_shown_as_typed() {
    let desk = Desk::new(1_000);
    let folder = "客户合同 of the northern region/".repeat(12);
    attach(&desk, &desk.file(&format!("{folder}租赁.txt"), LEASE));
    has(&desk.ask("What is the rent?").text(), "The rent is 800.");
    let shown = attached_paths(&desk)[0].display().to_string();
    assert!(shown.chars().count() > 260 && !shown.contains('?'), "{shown}");

    let notes = desk.path(&format!("{folder}笔记.md"));
    for text in ["First.", "Second."] {
        write(&desk, &notes, text).unwrap();
        assert_eq!(fs::read_to_string(&notes).unwrap(), text);
    }
}

#[test]
fn another_letter_case_is_the_same_contract_where_the_disk_ignores_case() {
    let desk = Desk::new(1_000);
    desk.attach("Lease.txt", LEASE);
    let shouted = desk.path("LEASE.TXT");
    if shouted.exists() {
        attach(&desk, &shouted);
        assert_eq!(write(&desk, &shouted, "Ours.").unwrap_err().failure().code, Code::WouldReplace);
    } else {
        write(&desk, &shouted, "Ours.").unwrap();
    }
    assert_eq!(attached_paths(&desk).len(), 1);
    assert_eq!(fs::read_to_string(desk.path("Lease.txt")).unwrap(), LEASE);
}

#[cfg(windows)]
mod windows {
    use std::os::windows::fs::OpenOptionsExt;

    use super::*;

    /// As Word holds a file: others may read it, but neither write nor replace it.
    fn held_open(path: &Path) -> fs::File {
        fs::File::options().read(true).write(true).share_mode(1).open(path).unwrap()
    }

    #[test]
    fn a_drive_letter_in_either_case_and_either_slash_names_one_file() {
        let desk = Desk::new(1_000);
        let path = desk.file("lease.txt", LEASE).display().to_string();
        attach(&desk, path.as_ref());
        attach(&desk, (path[..1].to_lowercase() + &path[1..].replace('\\', "/")).as_ref());
        let [shown] = &attached_paths(&desk)[..] else { panic!("not one file") };
        assert_eq!(shown.to_str().unwrap()[..3], path[..3]);
    }

    #[test]
    fn a_file_on_a_share_is_read_and_is_not_replaced_through_its_drive() {
        let desk = Desk::new(1_000);
        let path = desk.file("lease.txt", LEASE);
        let shared = format!(r"\\localhost\{}", path.to_str().unwrap().replacen(':', "$", 1));
        attach(&desk, shared.as_ref());
        has(&desk.ask("What is the rent?").text(), "The rent is 800.");
        assert!(!attached_paths(&desk)[0].to_str().unwrap().contains('?'));
        assert_eq!(write(&desk, &path, "Ours.").unwrap_err().failure().code, Code::WouldReplace);
    }

    #[test]
    fn a_file_that_word_holds_open_is_read_and_writing_over_it_names_the_cause() {
        let desk = Desk::new(1_000);
        let (lease, notes) = (desk.file("lease.txt", LEASE), desk.file("notes.md", "Mine."));
        let held = [held_open(&lease), held_open(&notes)];
        attach(&desk, &lease);
        has(&desk.ask("What is the rent?").text(), "The rent is 800.");
        assert_eq!(write(&desk, &lease, "Ours.").unwrap_err().failure().code, Code::WouldReplace);
        has(&write(&desk, &notes, "Ours.").unwrap_err().to_string(), "is open in another program");
        assert_eq!(fs::read_dir(notes.parent().unwrap()).unwrap().count(), 2);

        drop(held);
        write(&desk, &notes, "Ours.").unwrap();
    }
}
