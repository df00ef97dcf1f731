use proviso_redline::edits_between;

use crate::file::*;

const FEES: &str = "The customer pays the fees within thirty days.";
const SECRET: &str = "Each party keeps the information of the other secret.";
const LAW: &str = "English law governs this agreement and all disputes.";

#[test]
fn a_redline_leaves_automatic_numbers_to_word() {
    let version = |items: &[&str]| {
        File::of(&items.iter().map(|it| numbered(0, &run(it))).collect::<String>())
    };
    let old = version(&[FEES, SECRET, LAW]);
    let new = version(&[
        "Words have their plain meaning.",
        LAW,
        &FEES.replace("thirty", "sixty"),
        SECRET,
    ]);
    let marked = old.marked(&edits_between(&old.document, &new.document));
    assert_eq!((marked.rejected(), marked.accepted()), (old.document.text, new.document.text));
    assert!(!marked.ours().concat().contains(char::is_numeric));
}

#[test]
fn a_text_file_gives_a_new_word_file_with_its_numbers_typed() {
    let version = |text: String| File::read("a.txt", text.into());
    let old = version(format!(
        "SUPPLY AGREEMENT\n\n1. {FEES}\n\n2. {SECRET}\n\n3. {LAW}\n\nDesk | 100\nLamp | 20"
    ));
    let new = version(format!("SUPPLY AGREEMENT\n\n1. {FEES}\n\n2. {LAW}\n\nDesk | 90\nLamp | 20"));
    let marked = old.marked(&edits_between(&old.document, &new.document));
    assert_eq!(marked.ours(), ["-¶", &format!("-2. {SECRET}"), "-3", "+2", "-100", "+90"]);
    assert_eq!((marked.rejected(), marked.accepted()), (old.document.text, new.document.text));
}
