use std::path::Path;

use proviso_engine::Error;
use proviso_engine::Replace;
use proviso_engine::catalogue::Language;
use proviso_engine::formats::{self, Isolation, Reading};
use proviso_engine::view::{ReviewRun, Skipped};
use proviso_tests::Desk;

use crate::{has, lacks};

const CLAUSE: &str = "押金为两个月的租金，退租时返还。";

pub const READING: Reading = Reading {
    isolation: &Isolation::InProcess,
    password: None,
    cancelled: &|| false,
    progress: &|_| {},
};

/// An exported file's text, as Proviso's own readers find it.
pub fn read_back(path: &Path) -> String {
    formats::read(path, &formats::load(path).unwrap(), &READING).unwrap().text
}

pub fn reviewed() -> Desk {
    let desk = Desk::new(2_000);
    desk.attach("=租约.txt", format!("1.9 租期一年。\n1.10 {CLAUSE}"));
    desk.engine.reviews().add_questions(desk.session, &["@押金是多少？".into()]).unwrap();
    desk.server.always(&format!("=A+B，\"两个月\"：“{CLAUSE}”，“押金为三个月的租金。”"));
    crate::review::run(&desk, ReviewRun::new(desk.session));
    desk
}

#[test]
fn a_csv_keeps_chinese_and_runs_nothing() {
    let (desk, failure) = (reviewed(), Error::EmptyFolder("bad.pdf".into()).failure());
    let cause = failure.words.en.clone();
    let path = desk.path("table.CSV");
    desk.engine
        .exports()
        .review(
            &ReviewRun::new(desk.session),
            &[Skipped { path: "bad.pdf".into(), failure }],
            Language::En,
            &desk.engine.exports().output(&path, &[], Replace::OwnFile).unwrap(),
        )
        .unwrap();
    has(
        &std::fs::read_to_string(&path).unwrap(),
        "\u{feff}Document,Question,Answer,Quote,Clause,Page,State\r\n",
    );

    let rows: Vec<Vec<String>> =
        csv::Reader::from_path(path).unwrap().deserialize().map(Result::unwrap).collect();
    let answer = format!("'=A+B，\"两个月\"：“{CLAUSE}”，“押金为三个月的租金。”");
    let quotes = format!("{CLAUSE}\n[not found in the document] 押金为三个月的租金。");
    assert_eq!(rows[0], ["'=租约.txt", "'@押金是多少？", &answer, &quotes, "§ 1.10", "", "found"]);
    assert_eq!(rows[1], ["bad.pdf", "'@押金是多少？", &cause, "", "", "", "failed"]);
}

#[test]
fn a_workbook_holds_text_only() {
    let desk = reviewed();
    let path = desk.path("table.xlsx");
    desk.engine
        .exports()
        .review(
            &ReviewRun::new(desk.session),
            &[],
            Language::En,
            &desk.engine.exports().output(&path, &[], Replace::OwnFile).unwrap(),
        )
        .unwrap();
    let text = read_back(&path);
    for wanted in ["=租约.txt | @押金是多少？ | =A+B，", CLAUSE, "| 1.10 |", "[found 1.10]"]
    {
        has(&text, wanted);
    }
}

#[test]
fn a_session_is_exported_with_the_source_of_each_quote() {
    let desk = Desk::new(2_000);
    desk.attach("lease.txt", format!("第一条 {CLAUSE}"));
    desk.server.always(&format!(
        "**两个月** 😀：“{CLAUSE}” 而非 “押金为三个月的租金。”\n\n| A | B |\n|---|---|\n| x < y | z |\n\n![logo](http://127.0.0.1/a.png)\n\n<div>\n<img src=x>\n</div>\u{1}"
    ));
    desk.ask("押金是多少？");
    let (markdown, word) = (desk.path("out.md"), desk.path("out.docx"));
    [&markdown, &word].into_iter().for_each(|path| {
        desk.engine
            .exports()
            .session(
                desk.session,
                Language::En,
                &desk.engine.exports().output(path, &[], Replace::OwnFile).unwrap(),
            )
            .unwrap()
    });

    let text = read_back(&word);
    has(&text, &format!("两个月 😀：“{CLAUSE}” [1] 而非 “押金为三个月的租金。” [2]"));
    has(&text, &format!("[1] “{CLAUSE}”: lease.txt, 第一条"));
    has(&text, "[2] “押金为三个月的租金。”: not found in the document");
    has(&text, "x < y | z");
    has(&text, "Answered by gpt-4o. Read 100% of lease.txt.");

    let text = std::fs::read_to_string(markdown).unwrap();
    has(&text, "## 押金是多少？\n\n**两个月**");
    has(&text, "\\<img src=x>");
    lacks(&text, "![logo]");
}

#[test]
fn an_export_is_worded_in_the_language_asked_for() {
    let desk = Desk::new(2_000);
    desk.attach("lease.txt", format!("第一条 {CLAUSE}"));
    desk.server.always("“押金为三个月的租金。”");
    desk.ask("押金是多少？");
    let (path, exports) = (desk.path("out.md"), desk.engine.exports());
    exports
        .session(desk.session, Language::Zh, &exports.output(&path, &[], Replace::OwnFile).unwrap())
        .unwrap();
    let text = std::fs::read_to_string(path).unwrap();
    has(&text, "文档中未找到");
    has(&text, "由 gpt-4o 回答。");
}
