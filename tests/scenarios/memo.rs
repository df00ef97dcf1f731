//! A memo holds what was chosen for it, with the source of each quote.

use std::io::Read;
use std::path::{Path, PathBuf};

use proviso_engine::Replace;
use proviso_engine::catalogue::Language;
use proviso_engine::view::Consent;
use proviso_engine::view::{
    Cell, CellEdit, HousePosition, Marking, Memo, MemoItem, MemoSection, Playbook, ReviewRun, Table,
};
use proviso_engine::{Error, Result};
use proviso_tests::Desk;

use crate::export::{read_back, reviewed};
use crate::{has, lacks};

const LEASE: &str = "LEASE

This Lease is dated 1 March 2025 and is made between Alder Estates Ltd (the \"Landlord\") and Birch Foods Ltd (the \"Tenant\").

1. Term

1.1 This Lease begins on 1 March 2025 and ends on 31 December 2030.

1.2 It then renews automatically for successive periods of one year, unless either party gives at least 30 days' written notice before the end of the current period.

2. Deposit

2.1 The deposit is two months of rent, returned at the end under clause 9.4.
";
const TYPED: &str = "**Not** <w:br/> a [link](http://127.0.0.1) & 1. more";

fn worked() -> Desk {
    let desk = Desk::new(2_000);
    let file = desk.attach("lease.txt", LEASE);
    desk.server.always(
        "# Two\n\nIt is due in 45 days.\n\n- “The deposit is two months of rent”\n- “The deposit is never returned to anyone”",
    );
    desk.ask("What is the deposit?");
    desk.ask("Is there a private matter?");
    let marking = Marking { words: "at least 30 days".into(), ..Marking::default() };
    let id = desk.engine.annotations().add(file, &marking).unwrap();
    desk.engine.annotations().comment(id, &format!("{TYPED}\u{1}")).unwrap();
    desk
}

fn items(desk: &Desk, wanted: impl Fn(MemoSection, &str) -> bool) -> Vec<MemoItem> {
    let groups = desk.engine.exports().memo_contents(desk.session, Language::En).unwrap();
    let entries =
        groups.iter().flat_map(|group| group.entries.iter().map(|it| (group.section, it)));
    let chosen = entries.filter(|(section, entry)| wanted(*section, &entry.label));
    chosen.map(|(_, entry)| entry.item.clone()).collect()
}

fn save(desk: &Desk, memo: &Memo, language: Language) -> Result<PathBuf> {
    let (exports, path) = (desk.engine.exports(), desk.path("memo.docx"));
    let today = "2027-01-04".parse().unwrap();
    exports
        .memo(desk.session, memo, today, language, &exports.output(&path, &[], Replace::OwnFile)?)
        .map(|()| path)
}

fn whole(desk: &Desk, language: Language) -> String {
    let memo = Memo { items: items(desk, |_, _| true), ..Memo::default() };
    read_back(&save(desk, &memo, language).unwrap())
}

fn markup(path: &Path) -> String {
    let mut archive = zip::ZipArchive::new(std::fs::File::open(path).unwrap()).unwrap();
    let mut xml = String::new();
    archive.by_name("word/document.xml").unwrap().read_to_string(&mut xml).unwrap();
    xml
}

#[test]
fn a_memo_has_what_was_chosen_and_sends_nothing() {
    let desk = worked();
    desk.server.take();
    let memo = Memo {
        title: "Birch <lease> & renewal".into(),
        to: "The property team".into(),
        summary: "# Serve notice early".into(),
        items: items(&desk, |_, label| !label.contains("private")),
        ..Memo::default()
    };
    let path = save(&desk, &memo, Language::En).unwrap();
    let text = read_back(&path);
    for wanted in [
        "Birch <lease> & renewal",
        "The property team",
        "4 January 2027",
        "# Serve notice early",
        "2 Key terms",
        "Next deadline: 1 December 2030",
        "There is no clause 9.4. | “",
        "3.1 What is the deposit?",
        "“The deposit is two months of rent”\n[1] clause 2.1",
        "[2] not found in the document",
        "so check it: 45",
        "Answered by gpt-4o.",
        &format!("“at least 30 days”\nclause 1.2\nComment: {TYPED}"),
    ] {
        has(&text, wanted);
    }
    lacks(&text, "private");
    lacks(&text, "From");
    assert!(desk.server.received().is_empty());

    let xml = markup(&path);
    for part in [r#""Title""#, r#""Heading2""#, r#""Quote""#, "<w:tblHeader"] {
        has(&xml, part);
    }
    assert_eq!(xml.matches(r#""Heading1""#).count(), 5, "an answer's heading is no section");
}

#[test]
fn a_memo_says_when_quoted_words_have_changed() {
    let desk = worked();
    let path = desk.file("lease.txt", LEASE.replace("at least 30 days", "at least 90 days"));
    desk.engine.library().attach(desk.session, &[path]).unwrap();
    let text = whole(&desk, Language::En);
    has(&text, "[1] clause 2.1, from an earlier version of the file");
    has(&text, "“at least 90 days”\nclause 1.2, reworded since it was highlighted");
    has(&text, "It read: “at least 30 days”");
}

#[test]
fn a_chinese_memo_has_the_review_table() {
    let desk = reviewed();
    let text = whole(&desk, Language::Zh);
    for wanted in
        ["备忘录", "2027年1月4日", "审查表", "@押金是多少？", "=租约.txt | =A+B", "第1.10条"]
    {
        has(&text, wanted);
    }
    has(&text, "文档中未找到");

    let table = desk.engine.reviews().table(desk.session).unwrap();
    let cell = Cell { attachment: table.rows[0].attachment, column: table.columns[0].id };
    desk.engine.reviews().edit(cell, &CellEdit::Correct("*一个月*".into())).unwrap();
    let text = whole(&desk, Language::Zh);
    has(&text, "=租约.txt | *一个月* 已更正 |");
    has(&text, "第1.10条，更正前所引");
    lacks(&text, "=A+B");
}

#[test]
fn findings_come_with_conflicts_first_and_are_no_part_of_the_review_table() {
    let desk = Desk::new(2_000);
    desk.attach("lease.txt", format!("{LEASE}\n3. This Lease is governed by the laws of Texas."));
    let positions = ["Texas law", "three years at most"].map(HousePosition::new).into();
    let playbook = Playbook { positions, ..Playbook::default() };
    desk.engine.checks().set_positions(desk.session, playbook, None, Consent::NotAsked).unwrap();
    crate::review::run(&desk, ReviewRun::new(desk.session));
    let text = whole(&desk, Language::En);
    let (above, below) = text.split_once("Texas law | MEETS").unwrap();
    has(above, "three years at most | CONFLICTS");
    has(below, "governed by the laws of Texas.” clause 3");
    lacks(&text, "Review table");
}

#[test]
fn an_answer_about_every_file_is_a_table() {
    let desk = Desk::without_endpoint(2_000);
    for (file, law) in [("a.txt", "Scotland"), ("b.txt", "Ontario"), ("c.txt", "Texas")] {
        desk.attach(file, format!("{LEASE}\n3. This Lease is governed by the laws of {law}."));
    }
    desk.turn(desk.question("What is the governing law of each contract?"));
    let memo = Memo { items: items(&desk, |it, _| it == MemoSection::Answers), ..Memo::default() };
    has(&read_back(&save(&desk, &memo, Language::En).unwrap()), "b.txt | Ontario | “");
}

#[test]
fn a_memo_is_refused_when_it_is_empty_or_its_answers_were_cleared() {
    let desk = worked();
    let memo = Memo { items: items(&desk, |it, _| it == MemoSection::Answers), ..Memo::default() };
    desk.engine.sessions().clear(desk.session, Table::Erase).unwrap();
    assert!(matches!(save(&desk, &memo, Language::En), Err(Error::MemoOutdated)));
    assert!(matches!(save(&desk, &Memo::default(), Language::En), Err(Error::EmptyMemo)));
}

#[test]
fn a_transcript_ends_with_the_comments() {
    let desk = worked();
    let (exports, path) = (desk.engine.exports(), desk.path("session.docx"));
    exports
        .session(desk.session, Language::En, &exports.output(&path, &[], Replace::OwnFile).unwrap())
        .unwrap();
    has(&read_back(&path), &format!("“at least 30 days”\n— lease.txt, clause 1.2: {TYPED}"));
}

#[test]
fn a_memo_holds_the_comparison_of_two_versions_and_not_of_two_contracts() {
    let changes = |desk: &Desk| items(desk, |section, _| section == MemoSection::Changes);
    let (desk, law) = (Desk::without_endpoint(2_000), "\n3. The laws of England govern it.");
    desk.attach("old.txt", format!("{LEASE}{law}"));
    desk.attach("new.txt", format!("{LEASE}{law}").replace("England", "Texas"));
    let memo = Memo { items: changes(&desk), ..Memo::default() };
    let text = read_back(&save(&desk, &memo, Language::En).unwrap());
    has(&text, "From old.txt to new.txt");
    has(
        &text,
        "law or courts | 3. The laws of [struck out: England] govern it. 3. The laws of Texas",
    );

    let desk = Desk::without_endpoint(2_000);
    desk.attach("lease.txt", LEASE);
    desk.attach("loan.txt", "LOAN\n\n1. The bank lends a sum.\n\n2. Interest accrues daily.");
    assert_eq!(changes(&desk), []);
}

#[test]
fn many_slips_of_one_kind_share_a_row() {
    let desk = Desk::without_endpoint(2_000);
    let clauses = (1..=6).map(|n| format!("{n}. The fee for item {n} is [amount {n}] a year.\n\n"));
    desk.attach("form.txt", String::from_iter(clauses));
    let memo =
        Memo { items: items(&desk, |section, _| section == MemoSection::Slips), ..Memo::default() };
    let text = read_back(&save(&desk, &memo, Language::En).unwrap());
    has(&text, "And 5 more like it: clause 2; clause 3");
    lacks(&text, "item 2");
}
