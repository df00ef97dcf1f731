//! Word files with tracked changes, as they are left on disk.

use std::fs;
use std::path::{Path, PathBuf};

use proviso_engine::Replace;
use proviso_engine::documents::Revisions;
use proviso_engine::formats::{Isolation, Reading, read_revisions};
use proviso_engine::redline::{Place, Proposal};
use proviso_engine::view::{AttachmentId, Code, MarkedUp, Sending, Versions};
use proviso_engine::{MarkUp, Result};
use proviso_tests::Desk;

use crate::has;

const LEASE: &str =
    "1. Rent. The tenant pays within ten days.\n2. Term. The lease lasts five years.";

fn replace(clause: &str, words: &str, with: &str) -> Proposal {
    let place = Place { clause: Some(clause.into()), quote: words.into(), near: 0 };
    Proposal { place: Some(place), wording: Some(with.into()), comment: None }
}

fn out(desk: &Desk, name: &str) -> PathBuf {
    desk.home().with_file_name(name)
}

fn version(desk: &Desk) -> String {
    desk.engine.library().attachments(desk.session).unwrap().remove(0).version.unwrap()
}

fn mark_up(desk: &Desk, attachment: AttachmentId, edits: &[Proposal]) -> Result<MarkedUp> {
    let asked =
        MarkUp { attachment, version: &version(desk), slips: false, choices: &Sending::default() };
    desk.engine.redlines().mark_up(
        &asked,
        edits,
        &desk.engine.exports().output(&out(desk, "ours.docx"), &[], Replace::OwnFile)?,
    )
}

fn revisions(path: &Path) -> Revisions {
    read_revisions(path, &fs::read(path).unwrap(), &Reading::new(&Isolation::InProcess)).unwrap()
}

#[test]
fn a_mark_up_is_signed_with_the_users_name_and_carries_its_cover_note_as_a_comment() {
    let desk = Desk::without_endpoint(1_000);
    desk.engine.settings().set_author(" Legal team ").unwrap();
    let lease = desk.attach("lease.txt", LEASE);
    let added = Proposal {
        place: None,
        wording: Some("3. Pets. One cat is allowed.".into()),
        comment: None,
    };
    let marked = mark_up(&desk, lease, &[replace("1", "ten days", "thirty days"), added]).unwrap();
    assert_eq!(
        marked.cover_note,
        "We have marked up this draft as follows.\n\
         Clause 1 (Rent): changed “ten” to “thirty”.\n\
         Clause 2 (Term): added a paragraph after it, “3. Pets. One cat is allowed.”."
    );
    has(&marked.notices[0].en, "not the layout");

    let file = revisions(&out(&desk, "ours.docx"));
    assert_eq!(file.rejected().text, LEASE);
    assert_eq!(
        file.accepted().text,
        LEASE.replace("ten days", "thirty days") + "\n3. Pets. One cat is allowed."
    );
    assert!(file.changes().iter().all(|change| change.by[0].author == "Legal team"));
    assert_eq!(file.comments()[0].text, marked.cover_note.replace('\n', " "));
}

#[test]
fn a_chinese_cover_note_gives_a_changed_character_with_its_neighbours() {
    let (desk, text) = (
        Desk::without_endpoint(1_000),
        "第一条 付款\n甲方应在三十日内付款。\n第二条 期限\n租期五年。",
    );
    let lease = desk.attach("租约.txt", text);
    let marked =
        mark_up(&desk, lease, &[replace("第一条", "三十日内付款", "六十日内付款")]).unwrap();
    has(&marked.cover_note, "第一条（付款）：“甲方应在三十日内付”改为“甲方应在六十日内付”。");
}

#[test]
fn nothing_is_written_if_an_edit_has_no_place_or_the_file_has_changed() {
    let desk = Desk::without_endpoint(1_000);
    let lease = desk.attach("lease.txt", LEASE);
    let edits = [replace("2", "lasts five", "lasts two"), replace("1", "five years", "a year")];
    let failure = mark_up(&desk, lease, &edits).unwrap_err().failure();
    assert_eq!(failure.code, Code::Unplaced);
    has(&failure.words.en, "(Clause 1, “five years”) cannot be marked: the draft no longer has");

    desk.file("lease.txt", format!("Draft\n{LEASE}"));
    let failure = mark_up(&desk, lease, &edits[..1]).unwrap_err().failure();
    assert_eq!(failure.code, Code::ChangedMeanwhile);
    assert!(!out(&desk, "ours.docx").exists());
}

#[test]
fn a_redline_tells_in_a_comment_of_what_it_cannot_track() {
    let desk = Desk::without_endpoint(1_000);
    let old = desk.attach("old.txt", LEASE);
    let new = desk.attach("new.txt", LEASE.replace("five", "two") + "\n[footer: Draft 2]");
    let to =
        desk.engine.exports().output(&out(&desk, "redline.docx"), &[], Replace::OwnFile).unwrap();
    let redlined = desk.engine.redlines().of_versions(
        desk.session,
        Versions::Attachments { old, new },
        &Sending::default(),
        &to,
    );
    has(&redlined.unwrap()[1].en, "could not be tracked");

    let file = revisions(to.path());
    assert_eq!(file.accepted().text, LEASE.replace("five", "two"));
    has(&file.comments()[0].text, "[footer: Draft 2]");
}
