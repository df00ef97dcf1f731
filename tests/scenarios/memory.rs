use proviso_engine::context::{Author, Reason};
use proviso_engine::view::{Ask, Notice, Selection};
use proviso_tests::{Desk, ENGLISH, Reply};

use crate::{chat, everywhere, has, lacks};

#[test]
fn turns_10_and_100_recall_a_fact_from_turn_1() {
    everywhere(|desk, l| {
        desk.attach("supply.txt", l.contract("Supply", &[], 40));
        desk.ask(l.say("Our walk-away price is 73,500 euros.", "我方的底价是73,500欧元。"));
        let question = l.say("What is the walk-away price?", "我方的底价是多少？");
        chat(desk, l, 2..10);
        // A preview, so that turn 10 leaves no fresher trace of the fact for turn 100.
        let tenth = desk.engine.asking().preview(&desk.question(question)).unwrap().manifest;
        assert!(tenth.messages.iter().any(|message| message.content.contains("73,500")));
        chat(desk, l, 10..100);
        has(&desk.ask(question).text(), "73,500");
        assert_eq!(desk.engine.sessions().inspect(desk.session).unwrap().retired, 50);
    });
}

#[test]
fn an_old_answer_is_recalled_only_when_it_is_asked_about() {
    everywhere(|desk, l| {
        desk.server
            .always(l.say("The arbitrator is to sit in Reykjavik.", "仲裁地点在雷克雅未克。"));
        desk.ask(l.say("Where would an arbitrator sit?", "仲裁在哪里进行？"));
        desk.server.always("Noted.");
        chat(desk, l, 2..10);
        let city = l.say("Reykjavik", "雷克雅未克");
        lacks(&desk.ask(&l.small_talk(10)).text(), city);
        has(&desk.ask(l.say("Remind me about the arbitrator.", "再说一下仲裁地点。")).text(), city);
    });
}

#[test]
fn blue_is_never_sent_without_the_later_green() {
    for gap in [0, 7] {
        everywhere(|desk, l| {
            let (blue, green) = (l.say("blue", "蓝色"), l.say("green", "绿色"));
            desk.attach("supply.txt", l.contract("Supply", &[], 40));
            desk.ask(l.say("Use blue for the cover.", "封面用蓝色。"));
            chat(desk, l, 0..gap);
            desk.server.take();
            desk.ask(l.say("I changed my mind, green.", "我改主意了，绿色。"));
            desk.server.always(&l.routine_clause(1).repeat(4));
            chat(desk, l, 10..22);
            has(&desk.ask(l.say("What colour is the cover?", "封面是什么颜色？")).text(), green);
            for text in desk.server.received().iter().map(|request| request.text()) {
                assert!(text.rfind(blue) <= text.rfind(green), "{text}");
            }
        });
    }
}

#[test]
fn a_restated_value_travels_with_the_old_one() {
    let desk = Desk::new(1_000);
    desk.ask("The signing date is 4 March.");
    chat(&desk, &ENGLISH, 1..4);
    desk.ask("The signing date is 19 April.");
    desk.server.take();
    chat(&desk, &ENGLISH, 4..16);
    let with_old: Vec<_> = desk
        .server
        .take()
        .into_iter()
        .map(|r| r.text())
        .filter(|text| text.contains("4 March"))
        .collect();
    assert!(!with_old.is_empty());
    with_old.iter().for_each(|text| has(text, "19 April"));
}

#[test]
fn a_models_summary_is_used_only_if_it_keeps_and_invents_nothing() {
    let cases = [
        (
            "Goal: Review the Marlowe lease by 14 June\nFacts:\n- Rent ceiling is 9,400 pounds\nOpen:\n- none",
            Author::Model,
        ),
        (
            "Goal: Review the Marlowe lease by 14 June\nFacts:\n- Rent ceiling is agreed in pounds",
            Author::Extracts,
        ),
        (
            "Goal: Review the Marlowe lease by 14 June\nFacts:\n- Rent ceiling is 9,400 pounds\n- Rent review is 2031",
            Author::Extracts,
        ),
        (
            "Goal: Review the Marlowe lease by 14 June with Pemberton\nFacts:\n- Rent ceiling is 9,400 pounds",
            Author::Extracts,
        ),
        ("As a language model I am happy to help.", Author::Extracts),
    ];
    for (reply, author) in cases {
        let desk = Desk::new(6_000);
        desk.server.script(move |request| {
            Reply::text(if request.is_summary() { reply } else { "Noted." })
        });
        desk.ask("We must review the Marlowe lease by 14 June.");
        desk.ask("Our rent ceiling is 9,400 pounds.");
        (0..8).for_each(|_| drop(desk.ask("Anything else?")));
        let summary = desk.engine.sessions().inspect(desk.session).unwrap().summary;
        assert_eq!(summary.author, author, "{reply}");
        assert_eq!(
            summary.covers,
            desk.turns()[..5].iter().map(|turn| turn.id.0.clone()).collect::<Vec<_>>()
        );
        has(&desk.ask("Go on?").text(), "9,400");
    }
}

#[test]
fn remember_that_makes_a_pin_which_can_be_undone() {
    everywhere(|desk, l| {
        desk.server.always(l.say("Remember that the moon is cheese.", "记住：月亮是奶酪做的。"));
        let turn = desk.turn(
            desk.question(l.say("Remember that we act for the buyer.", "记住：我们代表买方。")),
        );
        let pins = desk.engine.pins().list(desk.session).unwrap();
        assert_eq!(
            pins.iter().map(|pin| &pin.text).collect::<Vec<_>>(),
            [l.say("we act for the buyer.", "我们代表买方。")]
        );
        assert_eq!(
            crate::notices(&turn),
            [Notice::Pinned { pin: pins[0].id, text: pins[0].text.clone() }]
        );
        has(&desk.ask("?").messages[0].content, &pins[0].text);
        desk.engine.pins().remove(pins[0].id).unwrap();
        lacks(&desk.ask("?").messages[0].content, &pins[0].text);
    });
}

#[test]
fn an_edited_pin_goes_out_in_its_new_words() {
    let desk = Desk::new(1_000);
    let pin = desk.engine.pins().add(desk.session, &Selection::typed("The cap is low.")).unwrap();
    desk.engine.pins().edit(pin, "The cap is fine.").unwrap();
    let text = desk.ask("Well?").text();
    has(&text, "The cap is fine.");
    lacks(&text, "low");
}

#[test]
fn an_edited_question_takes_the_place_of_the_old_one() {
    let desk = Desk::new(1_000);
    let first = desk.turn(desk.question("Is the deposit refundable?"));
    lacks(
        &desk
            .send(Ask { replaces: Some(first.id), ..desk.question("Is the fee refundable?") })
            .text(),
        "deposit",
    );
    lacks(&desk.ask("Why?").text(), "deposit");
    assert_eq!(
        desk.turns().iter().map(|turn| turn.replaced).collect::<Vec<_>>(),
        [true, false, false]
    );
}

#[test]
fn the_manifest_accounts_for_every_exchange() {
    let desk = Desk::new(6_000);
    chat(&desk, &ENGLISH, 0..60);
    let entries = desk.engine.asking().preview(&desk.question("Hello?")).unwrap().manifest.entries;
    let count =
        |reason| entries.iter().filter(|e| e.reason == reason).map(|e| 1 + e.more).sum::<u32>();
    let (recent, corrections) = (count(Reason::Recent) / 2, count(Reason::Correction) / 2);
    assert_eq!(recent, 5);
    assert!(count(Reason::Retired) > 0);
    assert_eq!(recent + corrections + count(Reason::Summarised) + count(Reason::Retired), 60);
}

#[test]
fn a_figure_travels_with_the_question_that_countered_it() {
    let desk = Desk::new(1_000);
    desk.ask("Our walk-away price is USD 40,000.");
    desk.ask("Can we go with 45,000?");
    chat(&desk, &proviso_tests::ENGLISH, 0..8);
    let request = desk.ask("What is our walk-away price?").text();
    has(&request, "40,000");
    has(&request, "45,000");
}

#[test]
fn a_fact_outlasts_39_messages_that_differ_only_in_a_number() {
    for l in [ENGLISH, proviso_tests::CHINESE] {
        let desk = Desk::new(1_200);
        desk.ask(l.say("Our walk-away price is 73,500 euros.", "我方的底价是73,500欧元。"));
        desk.ask(l.say("Make it shorter.", "改成表格。"));
        for n in 1..40 {
            let wording = l.say("Our batch N is now checked.", "我方第N批货现在已经验收。");
            desk.ask(&wording.replace('N', &n.to_string()));
        }
        let question = desk.question(l.say("What is our walk-away price?", "我方的底价是多少？"));
        let entries = desk.engine.asking().preview(&question).unwrap().manifest.entries;
        assert!(entries.iter().all(|entry| entry.reason != Reason::Correction));
        has(&desk.send(question).text(), "73,500");
    }
}
