use proviso_engine::view::{Ask, Progress, Selection};
use proviso_tests::{Desk, Reply};

use crate::{chat, everywhere, has, lacks};

const PHONE: &str = "13912345678";
const ID: &str = "11010519491231002X";
const KEY: &str = "sk-proj-Zq8vK2mNw4Rt7yLp0aXc5BdE";
const FOLDER: &str = "/home/quill/deals/heron";

#[test]
fn planted_values_are_in_no_request_of_any_kind() {
    everywhere(|desk, l| {
        let planted = l.say(
            "Phone P, ID number I, key K, files in F today.",
            "电话P，身份证号I，密钥K，文件在 F 里。",
        );
        let planted = planted
            .replace(" P,", " @,")
            .replace("话P", "话@")
            .replace("I,", "#,")
            .replace("号I", "号#")
            .replace('K', "$")
            .replace(" F ", " % ");
        let planted =
            planted.replace('@', PHONE).replace('#', ID).replace('$', KEY).replace('%', FOLDER);
        let project = desk.engine.projects().default().unwrap();
        desk.engine.projects().set_masked_names(project, &["Heron Holdings".into()]).unwrap();
        desk.attach(&format!("heron holdings {PHONE}.txt"), l.contract("Notices", &[&planted], 40));
        desk.engine.projects().add_note(project, None, &planted).unwrap();
        desk.engine.pins().add(desk.session, &Selection::typed(&planted)).unwrap();
        desk.server.script(|request| {
            Reply::text(if request.is_part() { "NO" } else { "Ring [PHONE_1]." })
        });

        desk.send(Ask { selection: Some(Selection::typed(&planted)), ..desk.question(&planted) });
        desk.ask("139 1234 5678, １３９１２３４５６７８, HERON  HOLDINGS");
        chat(desk, l, 0..8);
        desk.turn(Ask { thorough: true, ..desk.question(&planted) });

        let received = desk.server.received();
        assert!(received.iter().any(|r| r.is_summary()) && received.iter().any(|r| r.is_part()));
        let home = desk.home().parent().unwrap().display().to_string();
        for text in received.iter().map(|request| request.text()) {
            [PHONE, ID, KEY, FOLDER, "1234 5678", "１２３４", &home]
                .iter()
                .for_each(|value| lacks(&text, value));
            lacks(&text.to_lowercase(), "holdings");
        }
        let snapshots =
            desk.engine.sessions().snapshots(desk.session, &desk.turns()[0].id).unwrap();
        lacks(&serde_json::to_string(&snapshots).unwrap(), PHONE);
    });
}

#[test]
fn placeholders_are_stable_and_restored_as_the_answer_streams() {
    let mut desk = Desk::new(1_000);
    has(
        desk.ask(&format!("Call {PHONE} or write to jo@example.com.")).last(),
        "Call [PHONE_1] or write to [EMAIL_1].",
    );
    desk.restart();
    desk.server.always("Use [EMAIL_1], then \\[PHONE\\_1\\]");
    let mut streamed = String::new();
    let on = |progress| {
        if let Progress::Text { text } = progress {
            streamed.push_str(&text);
        }
    };
    let turn = desk.try_ask(desk.question("Or 13800001111?"), on).unwrap();
    assert_eq!(streamed, format!("Use jo@example.com, then {PHONE}"));
    assert_eq!(turn.answer, streamed);
    has(&desk.server.received()[1].text(), "Call [PHONE_1]");
    has(desk.server.received()[1].last(), "Or [PHONE_2]?");
}

#[test]
fn a_value_masked_by_its_context_stays_masked_without_it() {
    let desk = Desk::new(1_000);
    desk.ask("Pay into bank account number 40771935.");
    lacks(&desk.ask("Is 40771935 right?").text(), "40771935");
}

#[test]
fn a_value_is_revealed_for_one_request_only() {
    let desk = Desk::new(1_000);
    let question = format!("Is {PHONE} or 13800001111 a mobile number?");
    let revealed = desk.send(Ask { reveal: vec![PHONE.into()], ..desk.question(&question) }).text();
    has(&revealed, PHONE);
    lacks(&revealed, "13800001111");
    lacks(&desk.ask("Sure?").text(), PHONE);
}

#[test]
fn amounts_dates_and_clause_numbers_go_out_as_they_are() {
    everywhere(|desk, l| {
        let terms = l.say(
            "Under clause 12.3(b) of contract no. 2024-0311-0042, USD 13,900,000.00 is due on 2025-03-14, with 4.25% interest.",
            "依据编号为2024-0311-0042的合同第12.3条，人民币13900000元应于2025年3月14日支付，利率4.25%。",
        );
        has(desk.ask(terms).last(), terms);
    });
}

#[test]
fn two_runs_at_once_never_give_one_placeholder_to_two_values() {
    let desk = Desk::new(1_000);
    desk.attach("supply.txt", proviso_tests::ENGLISH.contract("Supply", &["Tel. 13700002222"], 60));
    desk.server.always("NO");
    // The first has its vault, and has recorded nothing, when the second runs from start to end.
    let first = Ask { thorough: true, ..desk.question(&format!("Is {PHONE} there?")) };
    let on = |progress| {
        if matches!(progress, Progress::Planned { .. }) {
            std::thread::scope(|scope| drop(scope.spawn(|| desk.ask("Call 13800001111."))));
        }
    };
    desk.try_ask(first, on).unwrap();
    let masked = desk.engine.sessions().masked(desk.session).unwrap();
    let placeholder = |value| &masked.iter().find(|it| it.value == value).unwrap().placeholder;
    let received = desk.server.received();
    has(received[0].last(), &format!("Call {}.", placeholder("13800001111")));
    has(received[1].last(), &format!("Is {} there?", placeholder(PHONE)));
}
