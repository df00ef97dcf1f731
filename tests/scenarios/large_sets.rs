//! Sessions with more files than a question loads.

use std::fs;
use std::path::PathBuf;

use proviso_engine::view::Consent;
use proviso_engine::view::{Ask, AttachmentId, Notice, Reach, RegisterOf, Selection, Verdict};
use proviso_engine::{Engine, today};
use proviso_tests::{CHINESE, Desk, ENGLISH, Language, files_holding};
use proviso_text::regex;

use crate::{has, lacks, notices};

const FILES: u32 = 80;

/// Attaches a folder of contracts that are all alike, and after them the `special` ones.
fn folder(desk: &Desk, l: &Language, special: &[(&str, String)]) -> PathBuf {
    for n in 0..FILES as usize - special.len() {
        let clauses = [
            l.say("The deposit is N dollars.", "押金为N元。")
                .replace('N', &(1_000 + n).to_string()),
            l.say("Either party may terminate on 30 days' notice.", "任何一方可提前30日通知解除。")
                .into(),
        ];
        let text = l.contract(l.say("Supply", "采购合同"), &[&clauses[0], &clauses[1]], 1);
        desk.file(&format!("all/a{n:02}.txt"), text);
    }
    special.iter().for_each(|(name, text)| drop(desk.file(&format!("all/z/{name}"), text)));
    let folder = desk.home().with_file_name("files").join("all");
    let report = desk.engine.library().attach(desk.session, std::slice::from_ref(&folder)).unwrap();
    assert_eq!(report.attached.len() as u32, FILES);
    folder
}

fn id_of(desk: &Desk, name: &str) -> AttachmentId {
    desk.engine.library().attachments_at(desk.session, name.as_ref()).unwrap()[0]
}

fn index(desk: &Desk) -> PathBuf {
    let files = fs::read_dir(desk.home().join("cache")).unwrap().map(|it| it.unwrap().path());
    files.into_iter().find(|path| path.extension().is_some_and(|it| it == "db")).unwrap()
}

fn with_pet() -> (&'static str, String) {
    ("pets.txt", ENGLISH.contract("Supply", &["The Buyer may keep one xoloitzcuintl indoors."], 1))
}

fn with_party(l: &Language, name: &'static str) -> (&'static str, String) {
    let opening = l.say(
        "Lease\n\nThis lease is made between Quorvex Holdings Ltd and Tarn Mills Inc.",
        "租赁合同\n\n甲方：天枢物流有限公司\n\n乙方：青岚贸易有限公司",
    );
    let clauses = [
        l.say("The deposit is 7,654 dollars.", "押金为7,654元。"),
        l.say("Either party may terminate on 93 days' notice.", "任何一方可提前93日通知解除。"),
    ];
    (name, l.contract(opening, &clauses, 1))
}

/// Leaves the file's size and time as they were, and its cached text unusable.
fn spoil_unseen(desk: &Desk, path: &PathBuf, cached: &str) {
    let before = fs::metadata(path).unwrap();
    fs::write(path, vec![0; before.len() as usize]).unwrap();
    let file = fs::File::options().write(true).open(path).unwrap();
    file.set_modified(before.modified().unwrap()).unwrap();
    files_holding(&desk.home(), cached).iter().for_each(|it| fs::remove_file(it).unwrap());
}

#[test]
fn a_question_finds_the_one_file_with_its_words_and_opens_few_others() {
    for l in [ENGLISH, CHINESE] {
        let mut desk = Desk::new(1_000);
        let clause = l.say("The Buyer may keep one axolotl indoors.", "需方可在室内饲养一只蝾螈。");
        let folder = folder(&desk, &l, &[("pets.txt", l.contract("Supply", &[clause], 1))]);
        spoil_unseen(&desk, &folder.join("a70.txt"), l.say("is 1070 dollars", "押金为1070元"));
        desk.restart();
        let turn = desk.turn(desk.question(l.say("Is an axolotl allowed?", "可以养蝾螈吗？")));
        let sent = desk.server.received().remove(0);
        has(sent.last(), clause);
        let read = turn.coverage.len() as u32;
        assert_eq!(turn.scope, Reach { files: FILES, read });
        has(&sent.text(), &format!("{read} of {FILES} attached"));
        let notices = notices(&turn);
        assert!(notices.iter().any(|it| matches!(it, Notice::Shortlisted { files: FILES, .. })));
        assert!(!notices.iter().any(|it| matches!(it, Notice::FileUnavailable { .. })));
    }
}

#[test]
fn a_named_contract_is_the_only_one_read_and_is_followed_up() {
    for l in [ENGLISH, CHINESE] {
        let mut desk = Desk::new(1_000);
        folder(&desk, &l, &[with_party(&l, "unit-9.txt")]);
        let english = ["in the Quorvex contract", "in the Quorvax contract", "in unit-9.txt"];
        let mut named = english.map(|place| format!("What is the deposit {place}?"));
        named[0] = l.say(&named[0], "天枢物流有限公司的合同里押金是多少？").to_owned();
        for question in &named[..l.say("abc", "a").len()] {
            let turn = desk.turn(desk.question(question));
            assert_eq!(turn.scope, Reach { files: FILES, read: 1 }, "{question}");
            assert_eq!(turn.coverage[0].file, "unit-9.txt");
            assert_eq!(notices(&turn)[1..], [Notice::FilesRead { read: 1, files: FILES }]);
        }
        desk.restart();
        let request = desk.ask(l.say("And how can a party terminate?", "那怎样才能解除？"));
        has(request.last(), l.say("93 days", "93日"));
        lacks(request.last(), l.say("30 days", "30日"));

        let stranger = l.say("What is in the Zenthor contract?", "北辰物流有限公司的合同讲什么？");
        let notices = notices(&desk.turn(desk.question(stranger)));
        assert!(matches!(notices[0], Notice::NoSuchContract { .. }), "{notices:?}");
    }
}

#[test]
fn a_place_in_line_the_file_on_show_and_ticks_choose_as_among_few() {
    let desk = Desk::new(1_000);
    folder(&desk, &ENGLISH, &[]);
    let turn_only = Some(proviso_engine::context::Mode::TurnOnly);
    let ask = |question| Ask { mode: turn_only, ..desk.question(question) };
    has(desk.send(ask("What is the deposit in the third document?")).last(), "1002");
    let viewing = Some(id_of(&desk, "a77.txt"));
    has(desk.send(Ask { viewing, ..ask("What is the deposit in this contract?") }).last(), "1077");

    let mut only: Vec<_> = (10..FILES).map(|n| id_of(&desk, &format!("a{n}.txt"))).collect();
    only.reverse();
    let turn = desk.turn(Ask { only: Some(only), ..ask("Is a deposit 1003 or 1078 dollars?") });
    let sent = desk.server.received().pop().unwrap();
    has(sent.last(), "is 1078");
    lacks(sent.last(), "is 1003");
    assert_eq!(turn.scope.files, 70);
}

#[test]
fn an_amendment_comes_with_the_contract_that_is_named() {
    let desk = Desk::new(1_000);
    let amendment = "Amendment No. 1\n\nThe lease of Quorvex Holdings Ltd with Tarn Mills Inc. is amended.\n\n1. In clause 1, read 8,888.";
    folder(&desk, &ENGLISH, &[with_party(&ENGLISH, "unit-9.txt"), ("b.txt", amendment.into())]);
    has(desk.ask("What is the deposit in unit-9.txt?").last(), "8,888");
}

#[test]
fn history_and_pins_stand_while_their_file_is_unchanged_though_it_is_not_loaded() {
    let desk = Desk::new(2_000);
    let folder = folder(&desk, &ENGLISH, &[with_pet()]);
    let pinned = "The Buyer may keep one xoloitzcuintl indoors.";
    desk.engine.pins().add(desk.session, &Selection::typed(pinned)).unwrap();
    has(&desk.ask("What is the deposit?").text(), pinned);

    desk.file("all/z/pets.txt", with_pet().1 + "\n\n9. It must be fed.");
    let turn = desk.turn(desk.question("How can a party terminate?"));
    assert!(notices(&turn).contains(&Notice::FileChanged { file: "pets.txt".into() }));
    has(&desk.server.received().pop().unwrap().text(), pinned);
    assert!(!desk.engine.pins().list(desk.session).unwrap()[0].stale);
    has(desk.ask("What changed?").last(), "It must be fed.");

    desk.server.always("A hairless dog.");
    desk.ask("May we keep a xoloitzcuintl?");
    desk.server.always("Noted.");
    has(&desk.ask("What is the deposit?").text(), "A hairless dog.");
    fs::remove_file(folder.join("z/pets.txt")).unwrap();
    let text = desk.ask("What is the deposit?").text();
    lacks(&text, "A hairless dog.");
    lacks(&text, pinned);
    assert!(desk.engine.pins().list(desk.session).unwrap()[0].stale);
}

#[test]
fn missing_files_are_named_and_then_counted() {
    let desk = Desk::new(1_000);
    let folder = folder(&desk, &ENGLISH, &[]);
    (50..FILES).for_each(|n| fs::remove_file(folder.join(format!("a{n}.txt"))).unwrap());
    let turn = desk.turn(desk.question("Is a deposit 1060 dollars?"));
    lacks(desk.server.received()[0].last(), "is 1060");
    let notices = notices(&turn);
    assert_eq!(
        notices.iter().filter(|it| matches!(it, Notice::FileUnavailable { .. })).count(),
        10
    );
    assert!(notices.contains(&Notice::MoreFilesUnavailable { files: 20 }));
    assert_eq!(turn.scope.files, FILES);
}

#[test]
fn a_name_that_only_an_unloaded_file_gives_away_is_still_masked() {
    let mut desk = Desk::new(1_000);
    let signed = "Notes\n\nName: Edda Marrowby\n\nTitle: Director".to_owned();
    folder(&desk, &ENGLISH, &[("signed.txt", signed)]);
    let project = desk.engine.projects().default().unwrap();
    desk.engine.projects().add_note(project, None, "Copy everything to marrowby.").unwrap();
    desk.restart();
    let text = desk.ask("What is the deposit?").text();
    has(&text, "Copy everything to [PERSON");
    lacks(&text, "signed.txt");
}

#[test]
fn a_whole_read_goes_through_every_file_unless_one_is_named() {
    let desk = Desk::new(6_000);
    folder(&desk, &ENGLISH, &[with_party(&ENGLISH, "unit-9.txt")]);
    desk.server.always("NO");
    for (question, read) in [("Is parking included?", FILES), ("Is parking in unit-9.txt?", 1)] {
        let turn = desk.turn(Ask { thorough: true, ..desk.question(question) });
        assert_eq!(
            (turn.scope, turn.verdict),
            (Reach { files: FILES, read }, Some(Verdict::Absent))
        );
    }
}

#[test]
fn detach_and_delete_erase_a_files_terms_from_the_index() {
    let desk = Desk::new(1_000);
    let chinese = ("宠物.txt", CHINESE.contract("合同", &["鳄鱼"], 1));
    let signed = ("signed.txt", "Notes\n\nName: Edda Zyxwarby\n\nTitle: Director".to_owned());
    folder(&desk, &ENGLISH, &[with_pet(), chinese, signed]);
    // The index stores a term without the start that it shares with the one before.
    for (name, mark) in [("pets.txt", "loitzcuintl"), ("宠物.txt", "鱼"), ("signed.txt", "xwarby")]
    {
        assert!(files_holding(&desk.home(), mark).contains(&index(&desk)), "{mark}");
        desk.engine.library().detach(id_of(&desk, name), Consent::NotAsked).unwrap();
        assert_eq!(files_holding(&desk.home(), mark), [] as [PathBuf; 0], "{mark}");
    }
    has(desk.ask("Is a deposit 1060 dollars?").last(), "is 1060");
    assert!(files_holding(&desk.home(), "ackag").contains(&index(&desk)));
    desk.engine.sessions().delete(desk.session).unwrap();
    assert_eq!(files_holding(&desk.home(), "ackag"), [] as [PathBuf; 0]);
}

#[test]
fn a_locked_file_among_many_is_answered_from_and_stays_out_of_the_index() {
    let desk = Desk::new(1_000);
    folder(&desk, &ENGLISH, &[]);
    let lease = desk.attach("lease.pdf", include_bytes!("fixtures/locked.pdf"));
    desk.engine.library().unlock(lease, "sesame").unwrap();
    desk.engine.sessions().watch(desk.session).unwrap();
    has(desk.ask("May the tenant keep an animal on the premises?").last(), "armadillo");
    assert_eq!(desk.engine.library().find(desk.session, "armad").unwrap()[0].attachment, lease);
    for secret in ["madillo", "uinea"] {
        assert_eq!(files_holding(&desk.home(), secret), [] as [PathBuf; 0], "{secret}");
    }
}

#[test]
fn an_index_that_is_missing_or_damaged_is_built_again() {
    let mut desk = Desk::new(1_000);
    folder(&desk, &ENGLISH, &[with_pet()]);
    let good = fs::read(index(&desk)).unwrap();
    let mut torn = good.clone();
    torn[good.len() / 2..].fill(0xab);
    let turn_only = Some(proviso_engine::context::Mode::TurnOnly);
    for bytes in [Some(torn), Some(b"not a database".repeat(99)), None] {
        match bytes {
            Some(bytes) => fs::write(index(&desk), bytes).unwrap(),
            // As the last release left it.
            None => fs::remove_dir_all(desk.home().join("cache")).unwrap(),
        }
        desk.restart();
        let ask = Ask { mode: turn_only, ..desk.question("May we keep a xoloitzcuintl?") };
        has(desk.send(ask).last(), "indoors");
        assert!(files_holding(&desk.home(), "loitzcuintl").contains(&index(&desk)));
    }
}

#[test]
fn a_one_off_uses_what_a_session_has_read_and_adds_nothing_to_it() {
    let desk = Desk::without_endpoint(1_000);
    let folder = folder(&desk, &ENGLISH, &[]);
    spoil_unseen(&desk, &folder.join("a70.txt"), "is 1070 dollars");
    desk.file("all/pets.txt", with_pet().1);
    let (engine, session) = Engine::one_off(desk.config(), "default").unwrap();
    assert_eq!(engine.library().attach(session, &[folder]).unwrap().skipped, []);
    let ask = Ask::new(session, "May we keep a xoloitzcuintl?");
    let turn = desk.runtime.block_on(engine.asking().ask(ask, |_| {})).unwrap().turn;
    has(&turn.answer, "indoors");
    assert_eq!(turn.scope.files, FILES + 1);
    assert_eq!(files_holding(&desk.home(), "loitzcuintl"), [] as [PathBuf; 0]);
}

#[test]
fn find_counts_the_same_among_many_files_as_among_few() {
    let text = "1. The Buyer’s XOLO-dog, or xolos; not a maxolo.\n\n2. 需方可饲养蝾螈。";
    for is_large in [false, true] {
        let desk = Desk::new(1_000);
        if is_large {
            folder(&desk, &ENGLISH, &[]);
        }
        let id = desk.attach("pets.txt", text);
        for (words, count) in [
            ("xol", 2),
            ("buyer's  xolo-d", 1),
            ("; NOT a", 1),
            ("养蝾螈", 1),
            ("螈", 1),
            ("olo", 0),
        ] {
            let found = desk.engine.library().find(desk.session, words).unwrap();
            let found: Vec<_> = found.iter().map(|it| (it.attachment, it.count)).collect();
            assert_eq!(found, Vec::from_iter((count > 0).then_some((id, count))), "{words}");
        }
    }
}

#[test]
fn key_terms_come_from_the_index_as_they_do_from_the_text() {
    let contract = ENGLISH.contract(
        "Lease\n\nThis Lease is made on 03/04/2020 between Quorvex Holdings Ltd (the “Landlord”) and Tarn Mills Inc.",
        &[
            "This Lease starts on 1 May 2020 and expires on 30 April 2090.",
            "It renews automatically for one year unless either party gives 90 days' notice of non-renewal.",
            "This Lease is governed by the laws of Texas.",
        ],
        1,
    );
    let amendment = "Amendment No. 1\n\nThis Amendment changes the Lease between Quorvex Holdings Ltd and Tarn Mills Inc.\n\n1. The term is hereby extended to 30 April 2095.";
    let special = [("lease.txt", contract), ("change.txt", amendment.to_owned())];
    let mut desk = Desk::new(2_000);
    let folder = folder(&desk, &ENGLISH, &special);
    let lease = |desk: &Desk, session| {
        let register = desk.engine.terms().register(RegisterOf::Session(session), today()).unwrap();
        assert_eq!(register.unread, []);
        let shown = format!("{:?}", register.contracts[0]);
        regex!(r"Id\([0-9]+\)").replace_all(&shown, "").into_owned()
    };
    let few = desk.engine.sessions().create(desk.engine.projects().default().unwrap()).unwrap();
    desk.engine.library().attach(few, &[folder.join("z")]).unwrap();
    let expected = lease(&desk, few);
    ["2095-04-30", "Texas", "P90D", "change.txt"].iter().for_each(|it| has(&expected, it));

    spoil_unseen(&desk, &folder.join("z/lease.txt"), "records of packaging");
    desk.restart();
    assert_eq!(lease(&desk, desk.session), expected);
}
