//! What an attached folder picks up, and what it leaves out.

use std::fs;
use std::path::PathBuf;

use proviso_engine::Replace;
use proviso_engine::view::Consent;
use proviso_tests::{Desk, files_holding};

use crate::has;

fn with_folder() -> (Desk, PathBuf) {
    let desk = Desk::new(1_000);
    desk.file("deal/old/b.txt", "1. Two is more.");
    let folder = desk.file("deal/a.txt", "1. One.").parent().unwrap().to_owned();
    desk.engine.library().attach(desk.session, std::slice::from_ref(&folder)).unwrap();
    (desk, folder)
}

/// The names of the session's files, after the window has looked for changes.
fn watched(desk: &Desk) -> Vec<String> {
    desk.engine.sessions().watch(desk.session).unwrap();
    desk.engine.library().attachments(desk.session).unwrap().into_iter().map(|it| it.name).collect()
}

#[test]
fn a_new_file_is_picked_up_and_a_moved_one_is_not_taken_for_new() {
    let (mut desk, folder) = with_folder();
    desk.restart();
    desk.file("deal/new/c.txt", "1. The fee is 4,321.");
    desk.file("deal/~$lock.docx", "lock");
    desk.file("deal/song.mp3", "la");
    fs::rename(folder.join("old/b.txt"), folder.join("new/signed.txt")).unwrap();
    assert_eq!(watched(&desk), ["a.txt", "signed.txt", "c.txt"]);
    has(desk.ask("What is the fee?").last(), "4,321");
}

#[test]
fn a_detached_file_stays_out_until_it_is_attached_again() {
    let (mut desk, folder) = with_folder();
    desk.engine.library().detach_at(desk.session, "a.txt".as_ref(), Consent::NotAsked).unwrap();
    desk.engine.library().detach_at(desk.session, &folder.join("old"), Consent::NotAsked).unwrap();
    desk.restart();
    desk.file("deal/old/later.txt", "1. Later.");
    assert!(watched(&desk).is_empty());
    fs::rename(folder.join("a.txt"), folder.join("renamed.txt")).unwrap();
    assert!(watched(&desk).is_empty());
    fs::remove_file(folder.join("renamed.txt")).unwrap();
    desk.file("deal/a.txt", "1. One, edited.");
    assert!(watched(&desk).is_empty());

    desk.engine.library().attach(desk.session, &[folder]).unwrap();
    assert_eq!(watched(&desk), ["a.txt", "b.txt", "later.txt"]);
}

#[test]
fn a_new_file_that_cannot_be_read_is_named_once_and_tried_again_when_it_changes() {
    let (desk, _) = with_folder();
    desk.file("deal/copying.txt", "");
    let skipped = || desk.engine.sessions().watch(desk.session).unwrap().skipped;
    has(&skipped()[0].path, "copying.txt");
    assert_eq!(skipped(), []);
    desk.file("deal/copying.txt", "1. All here now.");
    assert_eq!(watched(&desk), ["a.txt", "b.txt", "copying.txt"]);
}

#[test]
fn an_export_into_the_folder_is_not_picked_up_and_can_be_replaced() {
    let (desk, folder) = with_folder();
    for _ in 0..2 {
        let output =
            desk.engine.exports().output(&folder.join("notes.md"), &[], Replace::OwnFile).unwrap();
        output.write(b"1. Notes.").unwrap();
        assert_eq!(watched(&desk), ["a.txt", "b.txt"]);
    }
}

#[test]
fn a_detached_folder_picks_up_nothing_and_delete_forgets_what_was_left_out() {
    let (desk, folder) = with_folder();
    let library = desk.engine.library();
    library.detach_folder(library.folders(desk.session).unwrap()[0].id, Consent::NotAsked).unwrap();
    desk.file("deal/c.txt", "1. Three.");
    assert!(watched(&desk).is_empty());
    assert_eq!(library.folders(desk.session).unwrap(), []);

    library.attach(desk.session, &[folder]).unwrap();
    library.detach_at(desk.session, "c.txt".as_ref(), Consent::NotAsked).unwrap();
    desk.engine.sessions().delete(desk.session).unwrap();
    assert!(files_holding(&desk.home(), "deal").is_empty());
}
