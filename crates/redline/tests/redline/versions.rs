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
    let (marked, _) = old.redline(&new);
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
    let (marked, _) = old.redline(&new);
    assert_eq!(marked.ours(), ["-¶", &format!("-2. {SECRET}"), "-3", "+2", "-100", "+90"]);
    assert_eq!((marked.rejected(), marked.accepted()), (old.document.text, new.document.text));
}

fn with_note(body: &str) -> File {
    let body =
        body.replace("NOTE", r#"</w:t></w:r><w:r><w:footnoteReference w:id="1"/></w:r><w:r><w:t>"#);
    let note = format!(r#"<w:footnote w:id="1">{}</w:footnote>"#, plain("Not refundable."));
    File::with(&body.replace("<w:r><w:t></w:t></w:r>", ""), &[("footnotes", &note)])
}

#[test]
fn a_footnote_in_a_cell_stays_when_other_words_change() {
    let version = |days: &str| {
        with_note(
            &(plain(&format!("1. Pay in {days} days."))
                + &table(&[&["PalletNOTE", days], &["Crate", "7"]])),
        )
    };
    let (marked, untracked) = version("30").redline(&version("45"));
    assert_eq!(
        (marked.ours(), untracked.len()),
        (["-30", "+45", "-30", "+45"].map(String::from).to_vec(), 0)
    );
}

#[test]
fn a_footnote_that_moved_is_told_in_a_comment_and_its_mark_is_not_typed() {
    let old = with_note(&(plain("1. The price is £400.NOTE") + &plain("2. The deposit is £100.")));
    let new = with_note(&(plain("1. The price is £400.") + &plain("2. The deposit is £100.NOTE")));
    let (marked, untracked) = old.redline(&new);
    assert!(untracked.concat().contains("Not refundable."), "{untracked:?}");
    assert!(!marked.part("word/document.xml").contains("[1]"));
}

#[test]
fn words_that_were_struck_through_by_hand_stay_struck() {
    let version = |look| {
        File::of(&paragraph(&(run("It shall ") + &styled(look, "not") + &run(" subcontract."))))
    };
    let (marked, untracked) = version("").redline(&version("<w:strike/>"));
    assert_eq!(
        (&*marked.accepted(), untracked.len()),
        ("It shall [struck out: not] subcontract.", 0)
    );
    assert!(!marked.everything().contains("struck out"));
}

#[test]
fn new_items_take_a_level_of_the_list_that_no_paragraph_used() {
    let old = File::of(&(numbered(0, &run(FEES)) + &numbered(0, &run(LAW))));
    let items = [(0, FEES), (1, "by transfer;"), (1, "in euros."), (0, LAW)];
    let new = File::of(&items.map(|(level, text)| numbered(level, &run(text))).concat());
    let (marked, _) = old.redline(&new);
    assert_eq!(marked.ours(), ["+¶", "+by transfer;", "+¶", "+in euros."]);
    assert_eq!(marked.accepted(), new.document.text);
}

#[test]
fn a_change_of_level_is_tracked() {
    let version = |items: &[(u8, &str)]| {
        File::of(&String::from_iter(items.iter().map(|(level, text)| numbered(*level, &run(text)))))
    };
    let joined = format!("{FEES} {SECRET} {LAW}");
    for (old, new) in [
        (
            version(&[(0, FEES), (0, SECRET), (0, LAW)]),
            version(&[(0, FEES), (1, SECRET), (0, LAW)]),
        ),
        (
            version(&[(0, FEES), (1, SECRET), (1, LAW)]),
            version(&[(0, FEES), (1, SECRET), (0, LAW)]),
        ),
        (
            version(&[(0, &joined), (0, "End.")]),
            version(&[(0, FEES), (1, SECRET), (1, LAW), (0, "End.")]),
        ),
    ] {
        let (marked, untracked) = old.redline(&new);
        assert_eq!((marked.rejected(), marked.accepted()), (old.document.text, new.document.text));
        assert_eq!(untracked, [""; 0]);
    }
}

#[test]
fn an_automatic_number_that_cannot_be_tracked_is_told_in_a_comment() {
    let old = File::of(&(numbered(0, &run(FEES)) + &numbered(0, &run(LAW))));
    let new = File::of(&(plain(&format!("1. {FEES}")) + &plain(&format!("3. {LAW}"))));
    assert_eq!(old.redline(&new).1, [r#"Number { old: "2", new: "3" }"#]);
}

#[test]
fn new_words_for_a_file_that_is_one_text_box_are_told_in_a_comment() {
    let version = |words| {
        File::of(&paragraph(&format!(
            "<w:r><w:pict><w:txbxContent>{}</w:txbxContent></w:pict></w:r>",
            plain(words)
        )))
    };
    let (_, untracked) = version("Deposit waived.").redline(&version("Three months are due."));
    assert!(untracked.concat().contains("Three months are due."), "{untracked:?}");
}

#[test]
fn a_long_price_list_in_which_every_row_changed_is_marked_cell_by_cell() {
    let version = |rows: &mut dyn Iterator<Item = usize>, rise: usize| {
        let rows = Vec::from_iter(
            rows.map(|n| [format!("SKU{n}"), "Steel bolt".into(), format!("{}.50", n + rise)]),
        );
        let rows = Vec::from_iter(rows.iter().map(|row| row.each_ref().map(String::as_str)));
        File::of(
            &(plain("1. Prices")
                + &table(&Vec::from_iter(rows.iter().map(|row| &row[..])))
                + &plain("Signed.")),
        )
    };
    let new = version(&mut (0..600).filter(|n| *n != 7), 1000);
    let (marked, untracked) = version(&mut (0..600), 0).redline(&new);
    assert_eq!((marked.accepted(), untracked.len()), (new.document.text, 0));
    assert_eq!(marked.ours().iter().filter(|it| it.contains("bolt")).count(), 1);
}
