//! The user's work follows a contract, and not a file's name.

use std::fs;

use proviso_engine::Engine;
use proviso_engine::view::{
    AttachmentId, Consent, ContractTerms, Marking, RegisterOf, Relation, SessionId, Table,
    TermEdit, TermKind,
};
use proviso_tests::{Desk, files_holding};

use crate::has;

const COMMENT: &str = "Ask for sixty.";

fn lease(tenant: &str, year: u32) -> String {
    format!(
        "LEASE\n\nThis Lease is made between Alder Estates Ltd (the \"Landlord\") and {tenant} Ltd (the \"Tenant\").\n\n\
        1. The term starts on 1 April {year}.\n\n2. The rent is payable within 30 days of each invoice.\n\n\
        3. The Tenant shall keep the premises in good repair, and shall not assign or sublet them.\n"
    )
}

/// A lease with a corrected end date and a comment.
fn worked_on() -> (Desk, AttachmentId) {
    let desk = Desk::new(1_000);
    let file = desk.attach("deal/lease.txt", lease("Birch", 2025));
    correct(&desk, file, "2031-05-05");
    let marking = Marking { words: "within 30 days".into(), ..Marking::default() };
    desk.engine.annotations().add_comment(file, &marking, COMMENT).unwrap();
    (desk, file)
}

fn correct(desk: &Desk, file: AttachmentId, ends: &str) {
    desk.engine.terms().correct(file, TermKind::Ends, &TermEdit::Set(ends.into())).unwrap();
}

fn rows(engine: &Engine, session: SessionId) -> Vec<ContractTerms> {
    let register =
        engine.terms().register(RegisterOf::Session(session), "2026-01-01".parse().unwrap());
    let mut rows = register.unwrap().contracts;
    rows.sort_by(|a, b| a.file.cmp(&b.file));
    rows
}

fn corrected_end(row: &ContractTerms) -> Option<&str> {
    let ends = row.terms.iter().find(|term| term.kind == TermKind::Ends && term.corrected)?;
    Some(&ends.certainty.stated()?.value)
}

/// Each file's name, with `+` if it has the correction and the comment, and `?` if it is in doubt.
fn state(desk: &Desk) -> Vec<String> {
    let rows = rows(&desk.engine, desk.session);
    let files = desk.engine.library().attachments(desk.session).unwrap();
    assert_eq!(rows.len(), files.len(), "{files:?}");
    let each = rows.iter().map(|row| {
        let comments = desk.engine.annotations().in_file(row.attachment).unwrap().len();
        assert_eq!(comments, usize::from(corrected_end(row).is_some()), "{}", row.file);
        let doubts =
            files.iter().filter(|it| it.id == row.attachment && it.doubt.is_some()).count();
        format!("{}{}{}", row.file, "+".repeat(comments), "?".repeat(doubts))
    });
    each.collect()
}

fn attach(desk: &Desk, name: &str) {
    assert_eq!(desk.engine.library().attach(desk.session, &[desk.path(name)]).unwrap().failed, []);
}

fn rename(desk: &Desk, from: &str, to: &str) {
    fs::rename(desk.path(from), desk.path(to)).unwrap();
}

#[test]
fn work_and_calendar_id_follow_a_rename_a_move_and_a_save() {
    let (desk, _) = worked_on();
    let uid = || rows(&desk.engine, desk.session).remove(0).uid;
    let first = uid();

    rename(&desk, "deal/lease.txt", "far/away/signed.txt");
    attach(&desk, "far/away/signed.txt");
    assert_eq!(state(&desk), ["signed.txt+"]);

    rename(&desk, "far/away", "far/filed");
    assert_eq!(state(&desk), ["signed.txt+"]);

    desk.file("far/filed/signed.txt", lease("Birch", 2026) + "\n4. Notices are in writing.\n");
    assert_eq!(state(&desk), ["signed.txt+"]);

    fs::remove_file(desk.path("far/filed/signed.txt")).unwrap();
    desk.attach("final.txt", lease("Birch", 2026) + "\n4. Notices are by post.\n");
    assert_eq!(state(&desk), ["final.txt+"]);
    assert_eq!(uid(), first);
}

#[test]
fn another_lease_under_the_old_name_gets_none_of_it() {
    // The second is the same tenant's next lease, which only the rename gives away.
    for other in [lease("Cedar", 2025), lease("Birch", 2027)] {
        let (desk, _) = worked_on();
        let uid = rows(&desk.engine, desk.session).remove(0).uid;
        rename(&desk, "deal/lease.txt", "deal/old.txt");
        desk.file("deal/lease.txt", other);
        let (one_off, session) = Engine::one_off(desk.config(), "default").unwrap();
        one_off
            .library()
            .attach(session, &["deal/lease.txt", "deal/old.txt"].map(|it| desk.path(it)))
            .unwrap();
        let ends: Vec<_> =
            rows(&one_off, session).iter().map(|it| corrected_end(it).is_some()).collect();
        assert_eq!(ends, [false, true]);

        assert_eq!(state(&desk), ["lease.txt?"]);
        attach(&desk, "deal/old.txt");
        assert_eq!(state(&desk), ["lease.txt", "old.txt+"]);
        let has_uid: Vec<_> =
            rows(&desk.engine, desk.session).iter().map(|it| it.uid == uid).collect();
        assert_eq!(has_uid, [false, true]);
    }
}

#[test]
fn the_renamed_file_takes_the_work_even_if_it_is_read_first() {
    let (desk, _) = worked_on();
    rename(&desk, "deal/lease.txt", "far/old.txt");
    desk.file("deal/lease.txt", lease("Birch", 2027));
    attach(&desk, "far/old.txt");
    assert_eq!(state(&desk), ["lease.txt", "old.txt+"]);
}

#[test]
fn a_copy_is_a_contract_of_its_own() {
    let (desk, _) = worked_on();
    desk.attach("deal/template.txt", lease("Birch", 2025));
    assert_eq!(state(&desk), ["lease.txt+", "template.txt"]);
    let rows = rows(&desk.engine, desk.session);
    assert_ne!(rows[0].uid, rows[1].uid);
}

#[test]
fn in_doubt_the_user_is_asked_and_nothing_is_lost_either_way() {
    let (desk, file) = worked_on();
    desk.file("deal/lease.txt", lease("Cedar", 2025));
    assert_eq!(state(&desk), ["lease.txt?"]);
    has(
        &desk.engine.library().doubts(desk.session).unwrap()[0].1.en,
        "1 highlight or comment, 1 corrected term",
    );
    desk.engine.library().identify(file, Relation::OtherContract).unwrap();
    assert_eq!(state(&desk), ["lease.txt"]);

    desk.file("deal/lease.txt", lease("Birch", 2025));
    assert_eq!(state(&desk), ["lease.txt+"]);

    desk.file("deal/lease.txt", lease("Birch Holdings", 2025));
    assert_eq!(state(&desk), ["lease.txt?"]);
    desk.engine.library().identify(file, Relation::NewVersion).unwrap();
    assert_eq!(state(&desk), ["lease.txt+"]);
}

#[test]
fn next_years_lease_under_another_name_is_asked_about() {
    let (desk, _) = worked_on();
    fs::remove_file(desk.path("deal/lease.txt")).unwrap();
    let next = desk.attach("next.txt", lease("Birch", 2027));
    assert_eq!(corrected_end(&rows(&desk.engine, desk.session)[0]), None);
    desk.engine.library().identify(next, Relation::NewVersion).unwrap();
    assert_eq!(state(&desk), ["next.txt+"]);
}

#[test]
fn relinking_onto_a_file_that_another_session_corrected_drops_nothing() {
    let (mut desk, file) = worked_on();
    let ours = desk.session;
    desk.session =
        desk.engine.sessions().create(desk.engine.projects().default().unwrap()).unwrap();
    correct(&desk, desk.attach("other.txt", lease("Cedar", 2025)), "2040-01-01");
    desk.engine.library().relink(file, &desk.path("other.txt")).unwrap();
    assert_eq!(corrected_end(&rows(&desk.engine, ours)[0]), Some("2031-05-05"));
    assert_eq!(corrected_end(&rows(&desk.engine, desk.session)[0]), Some("2040-01-01"));
}

#[test]
fn clear_keeps_it_detach_asks_and_delete_erases_even_what_is_set_aside() {
    let (desk, file) = worked_on();
    desk.engine.sessions().clear(desk.session, Table::Erase).unwrap();
    let refusal = desk.engine.library().detach(file, Consent::NotAsked).unwrap_err();
    has(&refusal.to_string(), "1 highlight or comment, 1 corrected term");
    assert_eq!(state(&desk), ["lease.txt+"]);

    desk.file("deal/lease.txt", lease("Cedar", 2025));
    assert_eq!(state(&desk), ["lease.txt?"]);
    desk.engine.sessions().delete(desk.session).unwrap();
    for words in [COMMENT, "2031-05-05", "lease.txt", "Birch"] {
        assert!(files_holding(&desk.home(), words).is_empty(), "{words}");
    }
}

#[test]
fn a_second_comment_on_the_same_words_stands_beside_the_first() {
    let (desk, file) = worked_on();
    let marking = Marking { words: "within 30 days".into(), ..Marking::default() };
    desk.engine.annotations().add_comment(file, &marking, "Or 45.").unwrap();
    let all = desk.engine.annotations().in_file(file).unwrap();
    assert_eq!(Vec::from_iter(all.iter().map(|it| &it.comment)), [COMMENT, "Or 45."]);
}

#[test]
fn files_of_one_name_are_told_apart_in_lists_and_citations() {
    let desk = Desk::without_endpoint(1_000);
    desk.attach("2025/birch/lease.txt", lease("Birch", 2025));
    desk.attach("2026/birch/lease.txt", lease("Birch", 2026));
    desk.attach("2026/cedar/lease.txt", lease("Cedar", 2026) + "\n4. No axolotl may be kept.\n");
    let names: Vec<_> = state(&desk).iter().map(|name| name.replace('\\', "/")).collect();
    assert_eq!(names, ["2025/birch/lease.txt", "2026/birch/lease.txt", "cedar/lease.txt"]);
    let turn = desk.turn(desk.question("May we keep an axolotl?"));
    assert_eq!(
        turn.citations[0].found.as_ref().unwrap().file.replace('\\', "/"),
        "cedar/lease.txt"
    );
}
