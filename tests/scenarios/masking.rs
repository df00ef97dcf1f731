//! Values that only the whole document shows to be private.

use proviso_engine::view::{Ask, Versions};
use proviso_tests::{Desk, ENGLISH, Reply, files_holding};

use crate::{chat, everywhere, has, lacks};

#[test]
fn a_party_is_in_no_request_however_far_from_the_preamble() {
    everywhere(|desk, l| {
        let preamble = l.say(
            "This agreement is between Quillmere Foods Ltd and Edda Marrowby, born 3 March 1980, of \
             14 Larch Road, Leeds LS6 2AB.",
            "甲方：青岚食品有限公司\n乙方：赵志强，1980年3月3日出生，住址：杭州市西湖区文三路14号",
        );
        let clause = l.say(
            "Ms Marrowby shall have a sabbatical from 1 May 2031, and Quillmere Foods Ltd shall pay \
             MARROWBY GBP 9,400 for the sabbatical.",
            "赵先生自2031年5月1日起享有学术休假，青岚食品有限公司应就学术休假向赵志强支付9,400元。",
        );
        let text = format!("{preamble}\n\n{}", l.contract("Service", &[clause], 120));
        desk.attach(l.say("Edda_Marrowby_2024.txt", "赵志强_合同.txt"), text);
        desk.server
            .script(|request| Reply::text(if request.is_part() { "NO" } else { "[PERSON_1]." }));

        let question =
            l.say("what is marrowby paid for the sabbatical?", "赵总的学术休假有多少钱？");
        let turn = desk.turn(desk.question(question));
        assert_eq!(turn.answer, l.say("Edda Marrowby.", "赵志强."));
        let first = desk.server.received()[0].text();
        for kept in
            ["9,400", l.say("1 May 2031", "2031年5月1日"), l.say("Quillmere Foods Ltd", "青岚食品")]
        {
            has(&first, kept);
        }
        has(&first, "[PERSON_1_SURNAME]");

        desk.restart();
        chat(desk, l, 0..8);
        desk.turn(Ask { thorough: true, ..desk.question(question) });
        let snapshots = desk.engine.sessions().snapshots(desk.session, &turn.id).unwrap();
        let requests = desk.server.received().into_iter().map(|request| request.text());
        for text in requests.chain([serde_json::to_string(&snapshots).unwrap()]) {
            for private in ["edda", "marrowby", "larch", "ls6", "1980", "赵", "志强", "文三路"]
            {
                lacks(&text.to_lowercase(), private);
            }
        }
    });
}

#[test]
fn the_user_sees_the_list_and_can_reveal_a_name() {
    let desk = Desk::new(1_000);
    desk.attach(
        "lease.txt",
        "Tenant: Edda Marrowby\n\n1. Rent. Ms Marrowby pays at 14 Larch Road.",
    );
    let preview = desk.engine.asking().preview(&desk.question("Who pays rent?")).unwrap();
    let mut listed: Vec<_> = preview.masked.iter().map(|masked| masked.value.as_str()).collect();
    listed.sort_unstable();
    assert_eq!(listed, ["14 Larch Road", "Edda Marrowby", "Marrowby"]);

    let revealing = Ask { reveal: vec!["Edda Marrowby".into()], ..desk.question("Who pays rent?") };
    has(&desk.send(revealing).text(), "Ms Marrowby pays at [ADDRESS_1]");
    lacks(&desk.ask("And who pays rent now?").text(), "Marrowby");
}

#[test]
fn a_late_row_is_masked_without_its_heading_in_every_way_of_writing_a_table() {
    let mut rows = vec![["Staff", "Passport No.", "Salary", "Password"].map(String::from)];
    rows.extend((0..150).map(|n| {
        let name = if n == 140 { "Zebedee".to_owned() } else { format!("Driver{n}") };
        [name, format!("K7741{n:03}"), format!("41,{n:03}"), format!("lark{n}!x")]
    }));
    let table = |row: fn(&[String; 4]) -> String| rows.iter().map(row).collect::<Vec<_>>();
    let mut markdown = table(|row| format!("| {} |", row.join(" | ")));
    markdown.insert(1, "|---|---|---|---|".into());
    let html = table(|row| format!("<tr><td>{}</td></tr>", row.join("</td><td>"))).concat();
    for (file, content) in [
        ("staff.md", markdown.join("\n")),
        ("staff.html", format!("<table>{html}</table>")),
        ("staff.csv", table(|row| format!("\"{}\"", row.join("\",\""))).join("\n")),
        ("tabs.txt", table(|row| row.join("\t")).join("\n")),
        (
            "aligned.txt",
            table(|row| row.iter().map(|cell| format!("{cell:<18}")).collect()).join("\n"),
        ),
    ] {
        let desk = Desk::new(600);
        desk.attach(file, content);
        let sent = desk.ask("What is Zebedee paid?").text();
        lacks(&sent, "Zebedee");
        has(&sent, "41,140");
        lacks(&sent, "K7741");
        lacks(&sent, "!x");
    }
}

#[test]
fn a_listed_name_is_masked_where_a_long_file_name_is_cut() {
    let desk = Desk::new(1_000);
    let project = desk.engine.projects().default().unwrap();
    desk.engine.projects().set_masked_names(project, &["Heron Holdings".into()]).unwrap();
    let name = "Supply_terms_Heron_Holdings_and_others_with_Heron_Holdings_signed_2.txt";
    desk.attach(name, ENGLISH.contract("Supply", &[], 3));
    let sent = desk.ask("Who keeps records?").text();
    has(&sent, "Supply_terms_[NAME_1]…[NAME_1]_signed_2.txt");
}

#[test]
fn a_person_who_is_only_in_the_old_version_is_masked_in_its_changes() {
    let desk = Desk::new(1_000);
    let version = |name: &str| format!("1. Notices. Attn: {name}\n\n2. Fees. The fee is fixed.");
    let old = desk.attach("old.txt", version("Ivo Strell") + " Strell approves it.");
    let new = desk.attach("new.txt", version("Tamsin Orrell") + " Orrell approves it.");
    let changes = Some(Versions::Attachments { old, new });
    let sent = desk.send(Ask { changes, ..desk.question("What changed?") }).text();
    has(&sent, "_SURNAME] approves it");
    ["Strell", "Orrell"].iter().for_each(|name| lacks(&sent, name));
}

#[test]
fn what_was_found_in_a_document_leaves_the_disk_with_it() {
    let desk = Desk::new(1_000);
    desk.attach("lease.txt", "Tenant: Edda Marrowby\n\n1. Rent. The rent is due monthly.");
    desk.ask("Who is the tenant?");
    assert!(!files_holding(&desk.home(), "Marrowby").is_empty());
    desk.engine.sessions().delete(desk.session).unwrap();
    assert!(files_holding(&desk.home(), "Marrowby").is_empty());
}
