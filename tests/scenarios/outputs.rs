//! The one gate for every file that is written.

use std::fs;
use std::path::Path;

use proviso_engine::catalogue::Language;
use proviso_engine::view::Code;
use proviso_engine::{Engine, Replace};
use proviso_tests::Desk;

use crate::{has, lacks};

const SIGNED: &str = "1. The rent is 800.";

fn write(engine: &Engine, path: &Path, replace: Replace) -> Result<(), Code> {
    let output = engine.exports().output(path, &[], replace);
    output.and_then(|to| to.write(b"1. Our notes.")).map_err(|error| error.failure().code)
}

#[test]
fn an_attached_contract_is_never_replaced_from_any_engine_under_any_name() {
    let desk = Desk::new(1_000);
    desk.attach("signed.md", SIGNED);
    let (one_off, _) = Engine::one_off(desk.config(), "another").unwrap();
    let refuse = |name: &str| {
        for engine in [&desk.engine, &one_off] {
            assert_eq!(write(engine, &desk.path(name), Replace::AnyFile), Err(Code::WouldReplace));
        }
        assert_eq!(fs::read_to_string(desk.path(name)).unwrap(), SIGNED);
    };
    refuse("signed.md");
    fs::rename(desk.path("signed.md"), desk.path("filed/away.csv")).unwrap();
    refuse("filed/away.csv");
}

#[test]
fn only_our_own_unedited_file_is_replaced_unasked() {
    let desk = Desk::new(1_000);
    let (path, (one_off, _)) =
        (desk.file("notes.md", "Mine."), Engine::one_off(desk.config(), "default").unwrap());
    assert_eq!(write(&one_off, &path, Replace::OwnFile), Err(Code::NotOurs));
    assert_eq!(write(&one_off, &path, Replace::AnyFile), Ok(()));
    assert_eq!(write(&desk.engine, &path, Replace::OwnFile), Ok(()));
    fs::write(&path, "1. Our notes!").unwrap();
    assert_eq!(write(&desk.engine, &path, Replace::OwnFile), Err(Code::NotOurs));
}

#[test]
fn a_file_saved_there_while_the_work_ran_is_not_replaced() {
    let desk = Desk::new(1_000);
    let output =
        desk.engine.exports().output(&desk.path("table.csv"), &[], Replace::OwnFile).unwrap();
    let path = desk.file("table.csv", "Mine.");
    assert!(output.write(b"Ours.").is_err());
    assert_eq!(fs::read_to_string(path).unwrap(), "Mine.");
}

#[test]
fn a_folder_passes_over_our_outputs_and_its_bin_and_names_a_placeholder() {
    let desk = Desk::new(1_000);
    let (library, folder) = (desk.engine.library(), desk.path("deal"));
    desk.file("deal/a.txt", SIGNED);
    desk.file("deal/#recycle/deleted.txt", SIGNED);
    library.attach(desk.session, &[folder]).unwrap();
    let (one_off, _) = Engine::one_off(desk.config(), "default").unwrap();
    write(&one_off, &desk.path("deal/mark-up.md"), Replace::OwnFile).unwrap();
    // An export that is refused after its place was checked leaves no mark on that name.
    drop(desk.engine.exports().output(&desk.path("deal/later.txt"), &[], Replace::OwnFile));
    desk.file("deal/later.txt", "1. The fee is 5.");
    desk.file("deal/.remote.txt.icloud", "stub");
    let skipped = || desk.engine.sessions().watch(desk.session).unwrap().skipped;
    has(&skipped()[0].failure.words.en, "remote.txt is in the cloud");
    assert_eq!(skipped(), []);

    desk.file("deal/remote.txt", "1. The fee is 6.");
    assert_eq!(skipped(), []);
    let names: Vec<_> =
        library.attachments(desk.session).unwrap().into_iter().map(|it| it.name).collect();
    assert_eq!(names, ["a.txt", "later.txt", "remote.txt"]);
}

#[test]
fn a_reply_can_neither_hide_a_tag_nor_leave_a_fence_open() {
    let desk = Desk::new(1_000);
    for reply in ["See <\u{1}img src=x>", "Here:\n\n~~~~\ncut off"] {
        desk.server.always(reply);
        desk.ask("Well?");
    }
    let to = desk.engine.exports().output(&desk.path("out.md"), &[], Replace::OwnFile).unwrap();
    desk.engine.exports().session(desk.session, Language::En, &to).unwrap();
    let text = fs::read_to_string(to.path()).unwrap();
    lacks(&text, " <img");
    has(&text, "cut off\n~~~~\n");
}
