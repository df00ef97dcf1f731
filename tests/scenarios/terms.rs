//! The register, corrections, exports, and what a question about a deadline is sent.

use std::fs;

use proviso_engine::Replace;
use proviso_engine::catalogue::Language;
use proviso_engine::context::Mode;
use proviso_engine::view::Consent;
use proviso_engine::view::{Ask, Register, RegisterOf, TermEdit, TermKind};
use proviso_engine::{Engine, Error, today};
use proviso_tests::{Desk, files_holding};

use crate::{has, lacks, remarks};

/// Its first term ends on 1 April of `year`, and 90 days' notice stops a renewal.
fn contract(buyer: &str, year: u32) -> String {
    format!(
        "SUPPLY AGREEMENT\n\nThis Agreement is made on 1 April 2024 between Northwind Ltd \
        (\"Supplier\") and {buyer} Ltd (\"Buyer\").\n\n1. Term\n\nThis Agreement continues until \
        1 April {year}. It renews automatically for successive one-year terms unless a party gives \
        90 days' notice.\n\n2. Delivery\n\nDelivery is by road.\n"
    )
}

const AMENDMENT: &str = "AMENDMENT NO. 1\n\nThis Amendment is made on 5 May 2025 between Northwind Ltd and Contoso Ltd.\n\n1. The Term is extended until 30 June 2095.\n";

fn register(engine: &Engine, of: RegisterOf) -> Register {
    engine.terms().register(of, "2026-01-01".parse().unwrap()).unwrap()
}

fn own(desk: &Desk) -> Register {
    register(&desk.engine, RegisterOf::Session(desk.session))
}

fn next_deadlines(register: &Register) -> Vec<String> {
    let next = register.contracts.iter().map(|contract| {
        format!("{} {}", contract.file, contract.deadlines.first().map_or("-", |it| &it.date))
    });
    next.collect()
}

fn export(desk: &Desk, name: &str) -> std::path::PathBuf {
    let path = desk.home().with_file_name(name);
    let to = desk.engine.exports().output(&path, &[], Replace::OwnFile).unwrap();
    desk.engine.exports().register(&own(desk), Language::En, &to).unwrap();
    path
}

#[test]
fn a_project_lists_each_file_once_by_next_deadline_and_names_those_that_are_gone() {
    let desk = Desk::new(1_000);
    desk.attach("note.txt", "Lunch is at noon.");
    desk.attach("late.txt", contract("Contoso", 2031));
    desk.attach("gone.txt", contract("Tailspin", 2027));
    let project = desk.engine.projects().default().unwrap();
    let other = desk.engine.sessions().create(project).unwrap();
    let files = [("soon.txt", contract("Fabrikam", 2027)), ("late.txt", contract("Contoso", 2031))];
    desk.engine.library().attach(other, &files.map(|(name, text)| desk.file(name, text))).unwrap();
    fs::remove_file(desk.path("gone.txt")).unwrap();

    let register = register(&desk.engine, RegisterOf::Project(project));
    assert_eq!(
        next_deadlines(&register),
        ["soon.txt 2027-01-01", "late.txt 2031-01-01", "note.txt -"]
    );
    assert!(register.unread[0].path.ends_with("gone.txt"));
    assert!(desk.server.received().is_empty());
}

#[test]
fn an_amendment_overrides_while_it_is_attached_even_beside_a_copy_of_the_contract() {
    let desk = Desk::new(1_000);
    desk.attach("supply.txt", contract("Contoso", 2027));
    desk.attach("copy.txt", contract("Contoso", 2027));
    let amendment = desk.attach("amendment.txt", AMENDMENT);
    let register = own(&desk);
    assert_eq!(
        next_deadlines(&register),
        ["supply.txt 2095-04-01", "copy.txt 2095-04-01", "amendment.txt -"]
    );
    let ends = register.contracts[0].terms.iter().find(|term| term.kind == TermKind::Ends).unwrap();
    assert_eq!(ends.source().unwrap().place.attachment, amendment);
    assert_eq!(ends.replaces[0].value, "2027-04-01");

    desk.engine.library().detach(amendment, Consent::NotAsked).unwrap();
    assert_eq!(next_deadlines(&own(&desk))[0], "supply.txt 2027-01-01");
}

#[test]
fn a_correction_is_kept_follows_its_file_and_goes_with_it() {
    let mut desk = Desk::new(1_000);
    let id = desk.attach("supply.txt", contract("Contoso", 2027));
    let correct = |desk: &Desk, kind, typed: &str| {
        desk.engine.terms().correct(id, kind, &TermEdit::Set(typed.into()))
    };
    correct(&desk, TermKind::NoticeToStopRenewal, "6 months").unwrap();
    correct(&desk, TermKind::GoverningLaw, "Ruritania").unwrap();
    assert!(matches!(correct(&desk, TermKind::Ends, "03/04/2027"), Err(Error::TermValue(_))));

    desk.restart();
    desk.engine.library().relink(id, &desk.file("moved.txt", contract("Contoso", 2027))).unwrap();
    let register = own(&desk);
    assert_eq!(next_deadlines(&register), ["moved.txt 2026-10-01"]);
    let working = &register.contracts[0].term(TermKind::LastDayForNotice).unwrap().working;
    assert!(
        working.iter().any(|step| step.en.contains("6 months (your correction)")),
        "{working:?}"
    );

    desk.engine.terms().correct(id, TermKind::NoticeToStopRenewal, &TermEdit::Undo).unwrap();
    assert_eq!(next_deadlines(&own(&desk)), ["moved.txt 2027-01-01"]);
    assert!(!files_holding(&desk.home(), "Ruritania").is_empty());
    desk.engine.sessions().delete(desk.session).unwrap();
    assert!(files_holding(&desk.home(), "Ruritania").is_empty());
}

#[test]
fn a_calendar_has_reminders_and_ids_that_outlast_a_correction() {
    let desk = Desk::new(1_000);
    let id = desk.attach("a,b;c.txt", contract("Contoso", 2027));
    let calendar =
        || fs::read_to_string(export(&desk, "deadlines.ics")).unwrap().replace("\r\n ", "");
    let ids = |text: &str| {
        text.lines().filter(|it| it.starts_with("UID:")).map(str::to_owned).collect::<Vec<_>>()
    };
    let first = calendar();
    has(&first, "DTSTART;VALUE=DATE:20270101\r\n");
    has(&first, "SUMMARY:Last day for notice to stop renewal: a\\,b\\;c.txt\r\n");
    assert_eq!(first.matches("TRIGGER:-P28D").count(), 2);
    assert_eq!(first.matches("TRIGGER").count(), 2);
    has(&first, "SEQUENCE:");
    has(&first, "LAST-MODIFIED:");

    desk.engine.terms().correct(id, TermKind::Ends, &TermEdit::Set("2027-05-01".into())).unwrap();
    let second = calendar();
    has(&second, "DTSTART;VALUE=DATE:20270131\r\n");
    assert_eq!((ids(&first).len(), ids(&first)), (2, ids(&second)));
}

#[test]
fn a_shown_term_gives_no_deadline_until_one_of_its_figures_is_picked() {
    let desk = Desk::new(1_000);
    let text = contract("Contoso", 2027).replace("notice.", "notice before 1 December.");
    let id = desk.attach("supply.txt", text);
    let before = own(&desk).contracts.remove(0);
    assert_eq!(before.deadlines.len(), 1);
    has(&before.warnings[0].en, "A deadline may be missing");
    let term = before.key_term(TermKind::NoticeToStopRenewal).unwrap();
    let figure = term.certainty.shown().unwrap().figures.last().unwrap();
    has(&fs::read_to_string(export(&desk, "register.csv")).unwrap(), "Read the clause: clause 1");

    desk.engine.terms().correct(id, term.kind, &TermEdit::Set(figure.typed.clone())).unwrap();
    let after = own(&desk);
    assert_eq!(next_deadlines(&after), ["supply.txt 2027-01-01"]);
    assert_eq!(after.contracts[0].key_term(term.kind).unwrap().source(), term.source());
}

#[test]
fn the_terms_suit_the_kind_of_contract() {
    let desk = Desk::new(1_000);
    desk.attach("flat.txt", "LEASE\n\n1. The rent is £900 per month.\n\n2. The deposit is £1,000.");
    let register = own(&desk);
    let lease = &register.contracts[0];
    let stated =
        lease.terms.iter().filter_map(|it| Some((&*it.label.en, &*it.certainty.stated()?.value)));
    assert_eq!(Vec::from_iter(stated), [("Rent", "£900 per month"), ("Deposit", "£1,000")]);

    let calendar =
        desk.engine.exports().output(&desk.path("none.ics"), &[], Replace::OwnFile).unwrap();
    assert!(desk.engine.exports().register(&register, Language::En, &calendar).is_err());
}

#[test]
fn a_dismissed_slip_stays_so_in_the_next_version() {
    let desk = Desk::new(1_000);
    let draft = "1. It is due in sixty (90) days.\n\n2. The fee is $____ a year.";
    let id = desk.attach("draft.txt", draft);
    let proof = || desk.engine.slips().of(id).unwrap().proof;
    desk.engine.slips().dismiss(id, &proof().slips[0].key, true).unwrap();
    desk.file("draft.txt", format!("A new opening line.\n\n{draft}"));
    assert_eq!((proof().slips.len(), proof().dismissed.len()), (1, 1));
    has(&proof().dismissed[0].quote, "sixty (90)");
}

#[test]
fn a_spreadsheet_has_dates_as_dates_and_runs_nothing() {
    let desk = Desk::new(1_000);
    let id = desk.attach("=cmd.txt", contract("Contoso", 2027));
    desk.engine.terms().correct(id, TermKind::Price, &TermEdit::Set("=1+1".into())).unwrap();
    let mut table = csv::Reader::from_path(export(&desk, "register.csv")).unwrap();
    let row = table.records().next().unwrap().unwrap();
    assert_eq!((&row[0], &row[1]), ("'=cmd.txt", "2027-01-01"));
    assert!(row.iter().any(|field| field == "'=1+1"));

    let mut workbook =
        zip::ZipArchive::new(fs::File::open(export(&desk, "register.xlsx")).unwrap()).unwrap();
    let sheet =
        std::io::read_to_string(workbook.by_name("xl/worksheets/sheet1.xml").unwrap()).unwrap();
    // Excel's number for 1 January 2027.
    has(&sheet, "<v>46388</v>");
    lacks(&sheet, "<f>");
}

#[test]
fn a_question_about_a_deadline_is_sent_the_computed_date_and_today() {
    let desk = Desk::new(1_000);
    desk.attach("supply.txt", contract("Contoso", 2027));
    desk.attach("amendment.txt", AMENDMENT);
    desk.server.always("Give notice by 1 April 2095.");
    let question = "When is the last day to give notice?";
    let turn = desk.turn(desk.question(question));
    let sent = desk.server.take().remove(0).text();
    has(&sent, &format!("Today is {}.", today().format("%-d %B %Y")));
    has(&sent, "notice to stop renewal is 1 April 2095.");
    has(&remarks(&turn), "90 days before 30 June 2095 is 1 April 2095.");
    assert_eq!(turn.unsupported, []);

    has(&desk.ask("合同什么时候到期？").text(), "首期于2095年6月30日届满。");
    lacks(&desk.ask("When is delivery?").text(), "Today is");
    lacks(&desk.send(Ask { mode: Some(Mode::Isolated), ..desk.question(question) }).text(), "2095");
}
