use proviso_engine::view::{Selection, Table};
use proviso_engine::{Engine, Error};
use proviso_tests::{Desk, Language, Reply, files_holding};

use crate::{chat, everywhere, has, lacks};

/// Leaves a mark in every kind of thing that a session stores.
fn fill(desk: &Desk, l: &Language) -> [&'static str; 5] {
    desk.attach("lease.txt", l.contract("Lease", &[l.say("The rent is 800.", "租金为800元。")], 3));
    desk.engine
        .projects()
        .add_note(desk.engine.projects().default().unwrap(), None, "note-stays")
        .unwrap();
    desk.engine.pins().add(desk.session, &Selection::typed("pin-goes")).unwrap();
    desk.server.always("answer-goes");
    desk.ask(l.say(
        "Our codename is question-goes, call 13912345678.",
        "我们的代号是question-goes，电话13912345678。",
    ));
    desk.engine.sessions().save_draft(desk.session, "draft-goes").unwrap();
    ["pin-goes", "answer-goes", "question-goes", "13912345678", "draft-goes"]
}

fn assert_gone(desk: &Desk, l: &Language, marks: &[&str]) {
    assert!(desk.turns().is_empty());
    for mark in marks {
        assert_eq!(files_holding(&desk.home(), mark), [] as [std::path::PathBuf; 0], "{mark}");
    }
    desk.server.always("Noted.");
    let text =
        desk.ask(l.say("What is the rent, and our codename?", "租金和我们的代号是什么？")).text();
    marks.iter().for_each(|mark| lacks(&text, mark));
    has(&text, "800");
    has(&text, "note-stays");
}

/// From the same engine, then from another on the same folder.
fn clearers() -> [fn(&Desk) -> Engine; 2] {
    [|desk| desk.engine.clone(), Desk::second_engine]
}

#[test]
fn after_clear_nothing_earlier_is_sent_or_on_disk() {
    everywhere(|desk, l| {
        let marks = fill(desk, l);
        chat(desk, l, 0..12);
        assert!(marks.iter().all(|mark| !files_holding(&desk.home(), mark).is_empty()));
        desk.engine.sessions().clear(desk.session, Table::Erase).unwrap();
        assert_eq!(desk.engine.sessions().get(desk.session).unwrap().title, None);
        assert_gone(desk, l, &marks);
    });
}

#[test]
fn clear_wins_against_an_answer_in_flight() {
    for clearer in clearers() {
        everywhere(|desk, l| {
            let marks = fill(desk, l);
            desk.server.script(|_| Reply::Held("late-answer".into()));
            std::thread::scope(|scope| {
                let asking = scope.spawn(|| desk.try_ask(desk.question("late-question"), |_| {}));
                desk.server.wait_for(|request| request.last().contains("late-question"));
                clearer(desk).sessions().clear(desk.session, Table::Erase).unwrap();
                desk.server.release();
                assert!(matches!(asking.join().unwrap(), Err(Error::Cleared)));
            });
            assert_gone(desk, l, &[&marks[..], &["late-answer", "late-question"]].concat());
        });
    }
}

#[test]
fn clear_wins_against_a_summary_in_flight() {
    for clearer in clearers() {
        everywhere(|desk, l| {
            let marks = fill(desk, l);
            chat(desk, l, 0..8);
            // Handing back the extracts makes a summary that passes the check.
            desk.server.script(|request| match request.last().split_once("\nUser:") {
                Some((extracts, _)) if request.is_summary() => Reply::Held(extracts.into()),
                _ => Reply::text("Noted."),
            });
            std::thread::scope(|scope| {
                scope.spawn(|| chat(desk, l, 8..9));
                desk.server.wait_for(|request| request.is_summary());
                clearer(desk).sessions().clear(desk.session, Table::Erase).unwrap();
                desk.server.release();
            });
            assert_gone(desk, l, &marks);
        });
    }
}

#[test]
fn delete_takes_the_attachments_too_and_spares_other_sessions() {
    everywhere(|desk, l| {
        let (project, doomed) = (desk.engine.projects().default().unwrap(), desk.session);
        let marks = fill(desk, l);
        desk.session = desk.engine.sessions().create(project).unwrap();
        desk.server.always("Noted.");
        desk.ask("other-stays");
        desk.engine.sessions().delete(doomed).unwrap();
        for mark in marks.iter().chain(&["lease.txt", l.say("The rent", "租金")]) {
            assert!(files_holding(&desk.home(), mark).is_empty(), "{mark}");
        }
        desk.restart();
        has(&desk.ask("?").text(), "other-stays");
    });
}
