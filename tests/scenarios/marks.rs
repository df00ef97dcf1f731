//! The user corrects a table's cells, and marks them as reviewed.

use proviso_engine::Replace;
use proviso_engine::catalogue::Language;
use proviso_engine::view::Consent;
use proviso_engine::view::{Cell, CellEdit, Quantity, ReviewRun, Table};
use proviso_tests::{Desk, ENGLISH, files_holding};

use crate::has;
use crate::review::{run, run_all, table_of};

const OWN: &str = "=Six weeks, by side letter";

/// Two leases by two questions. The first deposit is corrected, and the second reviewed.
fn marked() -> (Desk, [Cell; 2]) {
    let desk = Desk::new(1_000);
    table_of(&desk, 2);
    run_all(&desk);
    desk.server.take();
    let table = desk.engine.reviews().table(desk.session).unwrap();
    let column = table.columns[0].id;
    let cells = [0, 1].map(|row| Cell { attachment: table.rows[row].attachment, column });
    desk.engine.reviews().edit(cells[0], &CellEdit::Correct(OWN.into())).unwrap();
    desk.engine.reviews().edit(cells[1], &CellEdit::Review).unwrap();
    (desk, cells)
}

/// Of the first column: the correction, and whether the file has changed since.
fn marks(desk: &Desk) -> Vec<Option<(Option<String>, bool)>> {
    let rows = desk.engine.reviews().table(desk.session).unwrap().rows.into_iter();
    rows.map(|mut row| row.marks.remove(0).map(|mark| (mark.correction, mark.outdated))).collect()
}

fn exported(desk: &Desk) -> String {
    let (exports, path) = (desk.engine.exports(), desk.path("table.csv"));
    let out = exports.output(&path, &[], Replace::OwnFile).unwrap();
    exports.review(&ReviewRun::new(desk.session), &[], Language::En, &out).unwrap();
    std::fs::read_to_string(path).unwrap()
}

#[test]
fn a_mark_is_stored_exported_and_not_asked_over_until_it_is_undone() {
    let (mut desk, cells) = marked();
    desk.restart();
    let again = ReviewRun { again: true, ..ReviewRun::new(desk.session) };
    assert_eq!(desk.engine.reviews().plan(&again).unwrap().requests, 2);
    run(&desk, again.clone());
    assert!(desk.server.take().iter().all(|request| request.last().contains("Which law")));
    assert_eq!(marks(&desk), [Some((Some(OWN.into()), false)), Some((None, false))]);
    let table = exported(&desk);
    has(&table, "\"'=Six weeks, by side letter\",[cited before the correction] The deposit");
    has(&table, ",corrected\r\n");
    has(&table, ",found; reviewed\r\n");

    assert!(desk.engine.reviews().edit(cells[0], &CellEdit::Correct(" ".into())).is_err());
    for cell in cells {
        assert_eq!(desk.engine.reviews().edit(cell, &CellEdit::Undo).unwrap(), None);
    }
    assert_eq!(files_holding(&desk.home(), OWN).len(), 0);
    assert_eq!(desk.engine.reviews().plan(&again).unwrap().requests, 4);
}

#[test]
fn a_changed_file_flags_its_marks_and_is_asked_again_beneath_them() {
    let (desk, cells) = marked();
    for lease in ["lease-0.txt", "lease-1.txt"] {
        desk.file(lease, ENGLISH.contract("Lease", &["There is no deposit."], 2));
    }
    run_all(&desk);
    assert_eq!(desk.server.take().len(), 4);
    assert_eq!(marks(&desk), [Some((Some(OWN.into()), true)), Some((None, true))]);
    has(&exported(&desk), ",corrected before the file changed\r\n");
    desk.engine.reviews().edit(cells[0], &CellEdit::Review).unwrap();
    assert_eq!(marks(&desk)[0], Some((Some(OWN.into()), false)));
}

#[test]
fn a_correction_outlives_a_clear_and_is_detached_only_with_consent() {
    let (desk, cells) = marked();
    desk.engine.sessions().clear(desk.session, Table::Keep).unwrap();
    assert!(marks(&desk).iter().all(Option::is_some));
    desk.engine.sessions().clear(desk.session, Table::Erase).unwrap();
    let table = desk.engine.reviews().table(desk.session).unwrap();
    assert!(table.rows.iter().flat_map(|row| &row.cells).all(Option::is_none));
    let kept: Vec<_> = table.rows.iter().flat_map(|row| &row.marks).flatten().collect();
    assert_eq!((kept.len(), kept[0].correction.as_deref()), (1, Some(OWN)));

    let (library, file) = (desk.engine.library(), cells[0].attachment);
    has(
        &library.detach(file, Consent::NotAsked).unwrap_err().to_string(),
        "1 reviewed or corrected cell",
    );
    assert!(desk.engine.reviews().set_questions(desk.session, &[], Consent::NotAsked).is_err());
    assert_eq!(files_holding(&desk.home(), OWN).len(), 1);
    library.detach(file, Consent::Given).unwrap();
    assert_eq!(files_holding(&desk.home(), OWN).len(), 0);
}

#[test]
fn an_answer_is_read_for_what_it_sorts_by() {
    let (desk, [cell, _]) = marked();
    for (answer, yes, figure) in [
        ("**No**, under clause 4.2 it is ninety (90) days.", Some(false), Some(Quantity::Days(90))),
        ("是，保证期为一年。", Some(true), Some(Quantity::Days(365))),
        ("No more than $1.5 million in 12 months", None, Some(Quantity::Amount(1_500_000.0))),
        ("It ends on 2 January 1970.", None, Some(Quantity::Date(719_164))),
        ("English law", None, None),
    ] {
        let mark = desk.engine.reviews().edit(cell, &CellEdit::Correct(answer.into())).unwrap();
        let key = mark.unwrap().sort_key;
        assert_eq!((key.yes, key.figure), (yes, figure), "{answer}");
    }
}
