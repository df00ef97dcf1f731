use proviso_redline::Edit;

use crate::file::*;

fn list() -> File {
    let items =
        [(0, "Pay on time."), (1, "by transfer;"), (1, "in euros."), (0, "Keep it secret.")];
    File::of(&items.map(|(level, text)| numbered(level, &run(text))).concat())
}

#[test]
fn a_removed_paragraph_takes_its_number_with_it() {
    let file = list();
    let marked = file.marked(&[file.replace("(a) by transfer;", "")]);
    assert_eq!(marked.ours(), ["-¶", "-by transfer;"]);
    assert_eq!(marked.accepted(), "1. Pay on time.\n(a) in euros.\n2. Keep it secret.");
}

#[test]
fn an_added_paragraph_joins_the_list_that_its_number_is_of() {
    let file = list();
    let marked =
        file.marked(&[file.add("euros.", "(c) in full.\n2. Insure it.\nThis is no item.")]);
    assert_eq!(marked.ours(), ["+¶", "+in full.", "+¶", "+Insure it.", "+¶", "+This is no item."]);
    let end = "(c) in full.\n2. Insure it.\nThis is no item.\n3. Keep it secret.";
    assert!(marked.accepted().ends_with(end), "{}", marked.accepted());
}

#[test]
fn an_automatic_number_stays_whether_or_not_the_new_words_repeat_it() {
    let file = list();
    for new in ["2. Keep it safe.", "Keep it safe.", "7. Keep it safe."] {
        assert_eq!(
            file.marked(&[file.replace("2. Keep it secret.", new)]).ours(),
            ["-secret", "+safe"]
        );
    }
}

#[test]
fn a_paragraph_at_the_very_end_leaves_nothing_behind_when_rejected() {
    let file = list();
    let comment = Some("New.".into());
    let marked = file.marked(&[Edit::Add { after: None, text: "(a) for ever.".into(), comment }]);
    assert_eq!(marked.accepted(), file.document.text.clone() + "\n(a) for ever.");
    assert_eq!(marked.rejected(), file.document.text);
}

#[test]
fn a_new_clause_has_the_typed_number_and_bold_lead_in_of_its_neighbour() {
    let runs = run("4.1")
        + "<w:r><w:tab/></w:r>"
        + &styled("<w:b/>", "Fees.")
        + &run(" They are due monthly.");
    let file = File::of(&(paragraph(&runs) + &plain("Signed")));
    let marked = file.marked(&[file.add("monthly.", "4.2 Late Payment. No interest runs.")]);
    assert_eq!(marked.ours(), ["+¶", "+4.2", "+Late Payment.", "+ No interest runs."]);
    let xml = marked.part("word/document.xml");
    assert!(
        xml.contains("4.2</w:t><w:tab/>")
            && xml.contains(r#"<w:b/></w:rPr><w:t xml:space="preserve">Late"#)
    );
}

#[test]
fn lines_of_one_paragraph_are_added_and_removed_within_it() {
    let file = File::of(&paragraph(
        &["Acme Ltd.", "Unit 4.", "Leeds."].map(run).join("<w:r><w:br/></w:r>"),
    ));
    let marked = file.marked(&[file.add("Ltd.", "Legal team."), file.replace("Leeds.", "")]);
    assert_eq!(marked.accepted(), "Acme Ltd.\nLegal team.\nUnit 4.");
    assert_eq!(marked.part("word/document.xml").matches("<w:p>").count(), 1);
}
