use std::fs;

use proviso_engine::view::{Ask, AttachmentState, Code};
use proviso_engine::{Engine, Error};
use proviso_tests::{Desk, files_holding};

use crate::has;

#[test]
fn a_newer_or_damaged_store_is_refused_and_left_as_it_is() {
    let desk = Desk::new(1_000);
    desk.ask("Hello");
    let path = desk.home().join("proviso.db");
    let good = fs::read(&path).unwrap();
    let (mut newer, mut torn) = (good.clone(), good.clone());
    // The header's user version.
    newer[60..64].copy_from_slice(&999u32.to_be_bytes());
    torn[8_192..good.len() - 4_096].fill(0xab);

    for (bytes, code) in [
        (newer, Code::NewerStore),
        (torn, Code::DamagedStore),
        (b"not a database".repeat(99), Code::DamagedStore),
    ] {
        fs::write(&path, &bytes).unwrap();
        let error: Error = Engine::open(desk.config()).err().unwrap();
        assert_eq!(error.failure().code, code);
        has(&error.to_string(), "proviso.db");
        assert!(fs::read(&path).unwrap() == bytes);
    }
}

#[test]
fn two_engines_write_to_one_session_at_once() {
    let desk = Desk::new(1_000);
    std::thread::scope(|scope| {
        for engine in [desk.engine.clone(), desk.second_engine()] {
            let desk = &desk;
            scope.spawn(move || {
                for n in 0..10 {
                    desk.runtime
                        .block_on(
                            engine.asking().ask(desk.question(&format!("Number {n}?")), |_| {}),
                        )
                        .unwrap();
                }
            });
        }
    });
    assert_eq!(desk.turns().iter().filter(|turn| turn.state.is_answered()).count(), 20);
}

#[test]
fn a_one_off_sees_the_projects_notes_and_stores_nothing() {
    let desk = Desk::new(1_000);
    desk.engine
        .projects()
        .add_note(desk.engine.projects().named("heron").unwrap(), None, "We act for lenders.")
        .unwrap();
    let (engine, session) = Engine::one_off(desk.config(), "heron").unwrap();
    engine
        .library()
        .attach(session, &[desk.file("loan.txt", "1. Interest is one-off-mark.")])
        .unwrap();
    desk.runtime.block_on(engine.asking().ask(Ask::new(session, "Interest?"), |_| {})).unwrap();
    has(&desk.server.received()[0].text(), "We act for lenders.");
    assert!(files_holding(&desk.home(), "Interest").is_empty());
}

#[test]
fn a_damaged_cache_is_read_again_from_the_file() {
    let mut desk = Desk::new(1_000);
    desk.attach("fee.txt", "1. The fee is 100 dollars.");
    let cached = files_holding(&desk.home().join("cache"), "100 dollars").remove(0);
    let mut bytes = fs::read(&cached).unwrap();
    let digit = bytes.windows(3).position(|window| window == b"100").unwrap();
    bytes[digit] = b'9';
    fs::write(cached, bytes).unwrap();
    desk.restart();
    has(desk.ask("Fee?").last(), "100 dollars");
}

#[cfg(unix)]
#[test]
fn the_data_folder_is_private() {
    use std::os::unix::fs::PermissionsExt;
    let desk = Desk::new(1_000);
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode(desk.home()), mode(desk.home().join("proviso.db"))), (0o700, 0o600));
}

#[test]
fn a_locked_files_text_is_answered_from_and_stays_off_the_disk() {
    let mut desk = Desk::new(1_000);
    let lease = desk.attach("lease.pdf", include_bytes!("fixtures/locked.pdf"));
    assert!(desk.engine.library().unlock(lease, "wrong").is_err());
    desk.engine.library().unlock(lease, "sesame").unwrap();
    desk.server.always("Yes: \"The Tenant may keep one armadillo on the premises\".");
    has(&desk.ask("Are pets allowed, and what is the deposit?").text(), "nine hundred guineas");
    assert!(desk.turns()[0].citations[0].found.is_some());
    for secret in ["armadillo", "guineas", "sesame"] {
        assert!(files_holding(&desk.home(), secret).is_empty(), "{secret}");
    }

    desk.restart();
    assert_eq!(
        desk.engine.library().attachments(desk.session).unwrap()[0].state,
        AttachmentState::Locked
    );
    has(&desk.turns()[0].answer, "[see lease.pdf, 2, p. 1]");
}

#[test]
fn text_that_a_killed_delete_left_in_the_cache_goes_at_the_next_start() {
    let mut desk = Desk::new(1_000);
    desk.attach("lease.txt", "1. The tenant may keep one axolotl.");
    let cached = files_holding(&desk.home().join("cache"), "axolotl").remove(0);
    let bytes = fs::read(&cached).unwrap();
    desk.engine.sessions().delete(desk.session).unwrap();
    fs::write(cached, bytes).unwrap();
    desk.restart();
    assert!(files_holding(&desk.home(), "axolotl").is_empty());
}
