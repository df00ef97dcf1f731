//! The user's highlights and comments: where they stand, who sees them, and when they go.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proviso_engine::context::Mode;
use proviso_engine::view::Consent;
use proviso_engine::view::{
    Annotation, AnnotationId, Ask, AttachmentId, Marking, Placement, Table,
};
use proviso_engine::{Error, replay};
use proviso_tests::{Desk, Language, files_holding};

use crate::{everywhere, has, lacks};

const RENT: &str =
    "The Tenant shall pay the rent within 30 days of each invoice, by bank transfer.";
const REPAIRS: &str = "The Landlord shall mend any defect within 30 days of a written request.";
const PETS: &str = "No animal may be kept on the premises without consent, save one goldfish.";

fn lease(clauses: &[&str]) -> String {
    let numbered = (1..).zip(clauses).map(|(number, clause)| format!("{number}. {clause}\n\n"));
    format!("LEASE\n\n{}", numbered.collect::<String>())
}

fn marking(before: &str, words: &str) -> Marking {
    Marking { words: words.into(), before: before.into(), ..Marking::default() }
}

fn comment(desk: &Desk, file: AttachmentId, on: &Marking, comment: &str) -> AnnotationId {
    let id = desk.engine.annotations().add(file, on).unwrap();
    desk.engine.annotations().comment(id, comment).unwrap();
    id
}

fn all(desk: &Desk) -> Vec<Annotation> {
    desk.engine.annotations().in_session(desk.session).unwrap()
}

/// How the one highlight stands once the file reads so.
fn after_change(desk: &Desk, text: &str) -> String {
    let path = desk.file("lease.txt", text);
    desk.engine.library().attach(desk.session, &[path]).unwrap();
    let clause = |found: proviso_engine::view::Found| found.clause.unwrap_or_default();
    match all(desk).remove(0).placement {
        Placement::Kept { words, found } => format!("{}: {words}", clause(found)),
        Placement::Reworded { words, found, was } => format!("{}: {was} -> {words}", clause(found)),
        Placement::Gone { was } => format!("gone: {}", was.unwrap_or_default()),
        Placement::Unread { .. } => "unread".into(),
    }
}

#[test]
fn a_phrase_follows_its_own_clause_and_never_the_same_words_elsewhere() {
    let desk = Desk::without_endpoint(1_000);
    let file = desk.attach("lease.txt", lease(&[RENT, REPAIRS, PETS]));
    comment(&desk, file, &marking("any defect within", "30 days"), "Too slow");
    let reworded = |to| REPAIRS.replace("30 days", to);
    for (clauses, standing) in [
        (vec![RENT, REPAIRS, PETS], "2: 30 days"),
        (vec![REPAIRS, PETS, RENT], "1: 30 days"),
        (vec![PETS, RENT, &REPAIRS.replace("a written request", "notice")], "3: 30 days"),
        (vec![RENT, &reworded("two weeks"), PETS], "2: 30 days -> two weeks"),
        (vec![RENT, &reworded("130 days"), PETS], "2: 30 days -> 130 days"),
        (vec![RENT, PETS], "gone: 30 days"),
        (vec![RENT, REPAIRS, PETS], "2: 30 days"),
    ] {
        assert_eq!(after_change(&desk, &lease(&clauses)), standing);
        assert_eq!(all(&desk)[0].comment, "Too slow");
    }
    std::fs::remove_file(desk.path("lease.txt")).unwrap();
    assert_eq!(all(&desk)[0].placement, Placement::Unread { was: Some("30 days".into()) });
}

#[test]
fn a_sentence_is_found_when_it_is_moved_rewrapped_or_reworded() {
    let desk = Desk::without_endpoint(1_000);
    let file = desk.attach("lease.txt", lease(&[RENT, REPAIRS, PETS]));
    comment(&desk, file, &marking("", RENT), "");
    let wrapped = RENT.replace("within ", "within\n");
    has(&after_change(&desk, &lease(&[PETS, REPAIRS, &wrapped])), "3: The Tenant shall pay");
    let shorter = RENT.replace("30", "7");
    assert_eq!(after_change(&desk, &lease(&[PETS, &shorter])), format!("2: {RENT} -> {shorter}"));
    assert_eq!(after_change(&desk, &lease(&[PETS, REPAIRS])), format!("gone: {RENT}"));
}

#[test]
fn chinese_words_keep_their_figure_and_their_negation() {
    let desk = Desk::without_endpoint(1_000);
    let lease = |days: &str| {
        format!(
            "第一条 乙方应当在收到发票后{days}内支付全部租金，逾期按日计息。\n第二条 甲方应在三十日内完成维修。\n第三条 乙方不得转租。"
        )
    };
    let file = desk.attach("lease.txt", lease("三十日"));
    comment(&desk, file, &marking("收到发票后", "十日"), "太短");
    assert_eq!(after_change(&desk, &lease("三十日")), "第一条: 三十日");
    assert_eq!(after_change(&desk, &lease("一百三十日")), "第一条: 三十日 -> 一百三十日");
    comment(&desk, file, &marking("", "得转租。"), "");
    assert_eq!(all(&desk)[1].placement.words(), Some("不得转租。"));
}

#[test]
fn a_selection_may_cross_a_footer_but_not_be_one() {
    let desk = Desk::without_endpoint(1_000);
    let file = desk.attach("lease.txt", lease(&[RENT, REPAIRS]));
    let annotations = desk.engine.annotations();
    let across =
        annotations.add(file, &marking("", &RENT.replace("30 days", "30 Page 1 of 2 days")));
    assert_eq!(all(&desk)[0].placement.words(), Some(RENT));
    assert_eq!(annotations.add(file, &marking("", RENT)).unwrap(), across.unwrap());
    for words in ["Page 1 of 2", "", "…"] {
        assert!(matches!(annotations.add(file, &marking("", words)), Err(Error::NotInText { .. })));
    }
}

fn commented(desk: &Desk, l: &Language) -> (AttachmentId, AnnotationId) {
    let rent = l.say("The rent is 800 a month.", "租金为每月800元。");
    let file = desk.attach("lease.txt", l.contract("Lease", &[rent], 3));
    let said = l.say("walk-away is 700, call 13912345678", "底价walk-away为700，电话13912345678");
    desk.server.always("Noted.");
    (file, comment(desk, file, &marking("", rent), said))
}

#[test]
fn a_comment_is_sent_only_while_it_is_pinned() {
    everywhere(|desk, l| {
        let (_, id) = commented(desk, l);
        let question = l.say("What is the rent?", "租金是多少？");
        for mode in Mode::ALL {
            desk.turn(Ask { mode: Some(mode), ..desk.question(question) });
        }
        desk.turn(Ask { thorough: true, ..desk.question(question) });
        desk.server.take().iter().for_each(|request| lacks(&request.text(), "walk-away"));

        let pin = desk.engine.annotations().pin(id).unwrap();
        let sent = desk.ask(question);
        has(&sent.text(), l.say("call [PHONE_1] (my comment on “The rent", "[PHONE_1]（我对“租金"));
        lacks(&sent.text(), "13912345678");
        let turn = desk.turns().pop().unwrap().id;
        let snapshot = &desk.engine.sessions().snapshots(desk.session, &turn).unwrap()[0];
        assert_eq!(replay(&serde_json::to_string(snapshot).unwrap()).unwrap(), sent.messages);

        assert_eq!(all(desk)[0].pin, Some(pin));
        desk.engine.annotations().comment(id, "second-thoughts").unwrap();
        let text = desk.ask(question).text();
        has(&text, "second-thoughts");
        lacks(&text, "walk-away");

        desk.engine.pins().remove(all(desk)[0].pin.unwrap()).unwrap();
        lacks(&desk.ask(question).text(), "second-thoughts");
        assert_eq!(all(desk)[0].comment, "second-thoughts");
    });
}

#[test]
fn a_pinned_comment_is_withheld_once_its_clause_has_changed() {
    let desk = Desk::new(1_000);
    let file = desk.attach("lease.txt", lease(&[RENT, REPAIRS]));
    let id = comment(&desk, file, &marking("defect within", "30 days"), "too-slow");
    desk.engine.annotations().pin(id).unwrap();
    after_change(&desk, &lease(&[RENT, REPAIRS, PETS]));
    has(&desk.ask("Who mends defects?").text(), "too-slow");
    after_change(&desk, &lease(&[RENT, &REPAIRS.replace("30", "5")]));
    lacks(&desk.ask("Who mends defects?").text(), "too-slow");
}

#[test]
fn comments_outlive_clear_and_go_with_delete() {
    everywhere(|desk, l| {
        let (_, id) = commented(desk, l);
        desk.engine.annotations().pin(id).unwrap();
        desk.engine.sessions().clear(desk.session, Table::Erase).unwrap();
        desk.restart();
        assert_eq!(all(desk)[0].pin, None);
        has(&all(desk)[0].comment, "walk-away");
        lacks(&desk.ask(l.say("What is the rent?", "租金是多少？")).text(), "walk-away");

        desk.engine.sessions().delete(desk.session).unwrap();
        for words in ["walk-away", l.say("The rent", "租金为")] {
            assert!(files_holding(&desk.home(), words).is_empty(), "{words}");
        }
    });
}

#[test]
fn detach_waits_until_they_are_given_up_and_then_leaves_no_words() {
    everywhere(|desk, l| {
        let (file, id) = commented(desk, l);
        desk.engine.annotations().pin(id).unwrap();
        let refusal = desk.engine.library().detach(file, Consent::NotAsked);
        has(&refusal.unwrap_err().to_string(), "1 highlight or comment");
        let folder = desk.path("other.txt").parent().unwrap().to_owned();
        assert!(desk.engine.library().detach_at(desk.session, &folder, Consent::NotAsked).is_err());
        assert_eq!(all(desk).len(), 1);

        desk.engine.library().detach(file, Consent::Given).unwrap();
        for words in ["walk-away", l.say("The rent", "租金为")] {
            assert!(files_holding(&desk.home(), words).is_empty(), "{words}");
        }
    });
}

#[test]
fn a_locked_file_takes_comments_and_keeps_its_words_off_the_disk() {
    let mut desk = Desk::new(1_000);
    let file = desk.attach("lease.pdf", include_bytes!("fixtures/locked.pdf"));
    desk.engine.library().unlock(file, "sesame").unwrap();
    let annotations = desk.engine.annotations();
    let id = annotations.add(file, &marking("", "one armadillo")).unwrap();
    assert!(matches!(annotations.pin(id), Err(Error::LockedText { .. })));
    let copied = annotations.comment(id, "Odd: the Tenant may keep one armadillo on the premises");
    assert!(matches!(copied, Err(Error::LockedText { .. })));
    annotations.comment(id, "Ask for two").unwrap();
    annotations.pin(id).unwrap();
    has(&desk.ask("Are pets allowed?").text(), "Ask for two (my comment on lease.pdf, 2, p. 1)");
    for words in ["armadillo", "may keep", "premises"] {
        assert!(files_holding(&desk.home(), words).is_empty(), "{words}");
    }

    desk.restart();
    assert_eq!(all(&desk)[0].placement, Placement::Unread { was: None });
    desk.engine.library().unlock(file, "sesame").unwrap();
    assert_eq!(all(&desk)[0].placement.words(), Some("one armadillo"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    /// The clauses are made of few words, so most phrases stand in several of them.
    #[test]
    fn clauses_added_around_a_highlight_never_move_it_to_another(
        clauses in prop::collection::vec(
            prop::collection::vec(prop::sample::select(vec!["rent", "30 days", "1.5%", "租金", "不得", "“the Site”,", "😀 fee"]), 12..20),
            6,
        ),
        (first, length) in (0..8usize, 1..5usize),
    ) {
        let clauses: Vec<_> = clauses.iter().map(|words| (words, format!("Pay {}.", words.join(" ")))).collect();
        let pick = |which: &[usize]| lease(&Vec::from_iter(which.iter().map(|&at| clauses[at].1.as_str())));
        let desk = Desk::without_endpoint(1_000);
        let file = desk.attach("lease.txt", pick(&[0, 1, 2]));
        let words = clauses[1].0;
        let on = Marking {
            after: words[first + length..].join(" "),
            ..marking(&format!("2. Pay {}", words[..first].join(" ")), &words[first..first + length].join(" "))
        };
        comment(&desk, file, &on, "");
        let made = after_change(&desk, &pick(&[0, 1, 2]));
        prop_assert!(made.starts_with("2: "), "{made}");
        prop_assert_eq!(&after_change(&desk, &pick(&[0, 1, 2, 3])), &made);
        let moved = after_change(&desk, &pick(&[4, 5, 0, 1, 2]));
        prop_assert!(moved == made.replacen('2', "4", 1) || moved.starts_with("gone"), "{made}, then {moved}");
    }
}
