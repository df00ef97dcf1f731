use proviso_engine::context::{Mode, Task};
use proviso_engine::view::{Ask, Choices, Selection};

use crate::{everywhere, has, lacks};

#[test]
fn nothing_crosses_between_projects_or_sessions() {
    everywhere(|desk, l| {
        let deposit = |amount| {
            l.contract("Lease", &[&format!("{} {amount}.", l.say("The deposit is", "押金为"))], 3)
        };
        let question = l.say("How much is the deposit?", "押金是多少？");
        let mut sessions = Vec::new();
        for (name, amount) in [("north", "1111"), ("south", "2222")] {
            let project = desk.engine.projects().named(name).unwrap();
            desk.session = desk.engine.sessions().named(project, "lease").unwrap();
            desk.attach(&format!("{name}/lease.txt"), deposit(amount));
            desk.engine.projects().add_note(project, None, &format!("note-{name}")).unwrap();
            desk.engine.pins().add(desk.session, &Selection::typed(format!("pin-{name}"))).unwrap();
            desk.ask(&format!("said-{name}"));
            sessions.push((project, desk.session));
        }
        let marks = [
            ["1111", "note-north", "pin-north", "said-north"],
            ["2222", "note-south", "pin-south", "said-south"],
        ];
        for (own, other) in [(0, 1), (1, 0)] {
            let text = desk.send(Ask::new(sessions[own].1, question)).text();
            marks[own].iter().for_each(|mark| has(&text, mark));
            marks[other].iter().for_each(|mark| lacks(&text, mark));
        }
        let fresh = desk
            .send(Ask::new(desk.engine.sessions().create(sessions[0].0).unwrap(), question))
            .text();
        has(&fresh, "note-north");
        ["1111", "lease.txt", "pin-north", "said-north"]
            .iter()
            .for_each(|mark| lacks(&fresh, mark));
    });
}

#[test]
fn a_preference_goes_with_its_task_and_the_conversation_stays() {
    everywhere(|desk, l| {
        let preference = l.say("Use British spelling.", "请使用繁体字。");
        let said = l.say("The tenant is a bakery.", "承租人是一家面包店。");
        let choose = |task| {
            desk.engine
                .sessions()
                .choose(desk.session, Choices { mode: None, task, profile: None })
                .unwrap()
        };
        desk.engine
            .projects()
            .add_note(desk.engine.projects().default().unwrap(), Some(Task::Translate), preference)
            .unwrap();
        choose(Task::Translate);
        has(&desk.ask(said).text(), preference);
        choose(Task::Review);
        let text = desk.ask(l.say("Any risks?", "有风险吗？")).text();
        lacks(&text, preference);
        has(&text, said);
        choose(Task::Translate);
        has(&desk.ask("?").text(), preference);
    });
}

#[test]
fn each_mode_sends_its_layers_and_writes_back_what_it_may() {
    everywhere(|desk, l| {
        let project = desk.engine.projects().default().unwrap();
        desk.attach(
            "lease.txt",
            l.contract(
                "Lease",
                &[l.say("The deposit is passage-mark.", "押金为 passage-mark。")],
                2,
            ),
        );
        desk.engine.projects().add_note(project, None, "note-mark").unwrap();
        desk.engine.projects().add_note(project, Some(Task::Ask), "preference-mark").unwrap();
        desk.engine.pins().add(desk.session, &Selection::typed("pin-mark")).unwrap();
        desk.ask("history-mark");
        let marks = [
            "selection-mark",
            "passage-mark",
            "preference-mark",
            "pin-mark",
            "history-mark",
            "note-mark",
        ];
        let notes = desk.engine.projects().get(project).unwrap();

        for (mode, sent, shown, recalled) in [
            (Mode::Isolated, 1, false, false),
            (Mode::TurnOnly, 3, true, false),
            (Mode::SessionAware, 5, true, true),
            (Mode::PersistentAware, 6, true, true),
        ] {
            let question =
                format!("{} {}", l.say("Remember that the deposit is", "记住押金是"), mode.name());
            let ask = Ask {
                mode: Some(mode),
                selection: Some(Selection::typed(marks[0])),
                ..desk.question(&question)
            };
            let text = desk.send(ask).text();
            marks[..sent].iter().for_each(|mark| has(&text, mark));
            marks[sent..].iter().for_each(|mark| lacks(&text, mark));

            assert_eq!(
                desk.turns().iter().any(|turn| turn.question == question && turn.mode == mode),
                shown
            );
            let next = desk.engine.asking().preview(&desk.question("?")).unwrap().manifest.messages;
            assert_eq!(next.iter().any(|message| message.content == question), recalled);
            assert_eq!(next[0].content.contains(mode.name()), recalled, "pinned in {mode:?}");
        }
        assert_eq!(desk.engine.projects().get(project).unwrap(), notes);
    });
}

#[test]
fn a_chat_becomes_persistent_aware_once_the_project_has_notes() {
    let desk = proviso_tests::Desk::new(1_000);
    assert_eq!(desk.turn(desk.question("One")).mode, Mode::SessionAware);
    desk.engine
        .projects()
        .add_note(desk.engine.projects().default().unwrap(), None, "We act for lenders.")
        .unwrap();
    assert_eq!(desk.turn(desk.question("Two")).mode, Mode::PersistentAware);
}
