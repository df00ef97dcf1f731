use crate::file::*;

fn prices() -> File {
    let rows: &[&[&str]] =
        &[&["Item", "", "Price", "Note"], &["Desk", "", "100", ""], &["Lamp", "", "20", "Brass"]];
    File::of(&(plain("Prices:") + &table(rows) + &plain("Signed.")))
}

#[test]
fn cells_are_reworded_filled_and_emptied() {
    let file = prices();
    let marked = file.marked(&[file.replace("100 |", "90 | Oak"), file.replace("Brass", "")]);
    assert_eq!(marked.ours(), ["-100", "+90", "+Oak", "-Brass"]);
    assert!(marked.accepted().contains("Desk | 90 | Oak\nLamp | 20 |\n"));
}

#[test]
fn rows_are_added_and_removed_whole() {
    let file = prices();
    let marked = file.marked(&[
        file.replace("Desk | 100 |", ""),
        file.add("Brass", "Rug | 5 | Red\nTax is extra."),
    ]);
    assert_eq!(
        marked.accepted(),
        "Prices:\nItem | Price | Note\nLamp | 20 | Brass\nRug | 5 | Red\nTax is extra.\nSigned."
    );
    assert_eq!(
        marked.ours().iter().filter(|it| it.ends_with('▭')).collect::<Vec<_>>(),
        ["-▭", "+▭"]
    );
}

#[test]
fn a_merged_cell_is_edited_once_and_outlives_a_row_that_shares_it() {
    let cell = |merge: &str, text| format!("<w:tc><w:tcPr>{merge}</w:tcPr>{}</w:tc>", plain(text));
    let row =
        |merge, first, second| format!("<w:tr>{}{}</w:tr>", cell(merge, first), cell("", second));
    let rows =
        row(r#"<w:vMerge w:val="restart"/>"#, "Gold", "Phone") + &row("<w:vMerge/>", "", "Email");
    let file = File::of(&format!("<w:tbl>{rows}</w:tbl><w:p/>"));
    let renamed =
        file.marked(&[file.replace(&file.document.text, "Silver | Phone\nSilver | Email")]);
    assert_eq!(renamed.ours(), ["-Gold", "+Silver"]);
    assert_eq!(file.marked(&[file.replace("Gold | Email", "")]).accepted(), "Gold | Phone");
}

#[test]
fn new_rows_with_no_table_to_join_make_one() {
    let file = prices();
    let marked = file.marked(&[file.add("Signed.", "Level | Hours\nGold | 2")]);
    assert_eq!(marked.accepted(), file.document.text.clone() + "\nLevel | Hours\nGold | 2");
    assert_eq!(marked.part("word/document.xml").matches("<w:tbl>").count(), 2);
}
