use proviso_redline::{Edit, Obstacle};

use crate::file::*;

#[test]
fn only_the_words_that_differ_are_marked_across_runs() {
    let runs =
        run("Pay within thi") + &styled("<w:b/>", "rty (30") + &run(") days of the invoice.");
    let file = File::of(&paragraph(&runs));
    let marked = file.marked(&[
        file.replace(&file.document.text, "Pay within sixty (60) days of the <valid> invoice.")
    ]);
    assert_eq!(marked.ours(), ["-thi", "-rty", "+sixty", "-30", "+60", "+<valid> "]);
    assert!(
        marked.part("word/document.xml").contains(r#"<w:b/></w:rPr><w:t xml:space="preserve">60<"#)
    );
}

#[test]
fn chinese_is_marked_by_character() {
    let file = File::of(&plain("甲方应在三十日内付款。"));
    let marked = file.marked(&[file.replace("应在三十日内付款", "可在六十日内付款")]);
    assert_eq!(marked.ours(), ["-应", "+可", "-三", "+六"]);
}

#[test]
fn the_same_words_elsewhere_and_hidden_text_are_left_alone() {
    let hidden = styled("<w:vanish/>", "ten days ");
    let file = File::of(&(plain("In ten days.") + &paragraph(&(hidden + &run("In ten days.")))));
    let start = file.document.text.rfind("ten").unwrap();
    let marked =
        file.marked(&[Edit::Replace { span: start..start + 3, with: "two".into(), comment: None }]);
    assert_eq!(marked.accepted(), "In ten days.\nIn two days.");
}

#[test]
fn our_changes_lie_in_and_between_the_halves_of_their_insertion() {
    let runs = run("Fees ")
        + &theirs("del", 1, &run("may "))
        + &theirs("ins", 2, &run("rise by ten percent"));
    let file = File::of(&paragraph(&runs));
    let marked = file.marked(&[file.replace("ten", "two")]);
    assert_eq!(marked.accepted(), "Fees rise by two percent");
    assert_eq!(marked.rejected(), "Fees may");
    assert_eq!(marked.part("word/document.xml").matches(r#"w:author="Them""#).count(), 3);
}

#[test]
fn a_field_goes_with_its_words_and_new_words_stand_outside_links() {
    let link = format!(r#"<w:hyperlink w:anchor="a">{}</w:hyperlink>"#, run("the policy"));
    let file =
        File::of(&paragraph(&(run("See ") + &field("REF x", &run("4.2")) + &run(" and ") + &link)));
    let marked = file.marked(&[file.replace("4.2", "4.3"), file.replace("policy", "policy below")]);
    assert_eq!(marked.ours(), ["-REF x", "-4.2", "+4.3", "+ below"]);
    assert!(marked.part("word/document.xml").contains("</w:hyperlink><w:ins"));
}

#[test]
fn a_footnote_is_edited_in_its_own_part_and_keeps_its_mark() {
    let reference = r#"<w:r><w:footnoteReference w:id="2"/></w:r>"#;
    let note = format!(r#"<w:footnote w:id="2">{}</w:footnote>"#, plain("Before tax."));
    let file = File::with(
        &paragraph(&(run("The fee") + reference + &run(" is due."))),
        &[("footnotes", &note)],
    );
    let marked =
        file.marked(&[file.replace(&file.document.text, "The fee[2] is late.\n[2] After tax.")]);
    assert_eq!(marked.ours(), ["-due", "+late"]);
    assert_eq!(marked.accepted(), "The fee[1] is late.\n[1] After tax.");
}

#[test]
fn a_first_comment_brings_its_part_its_link_and_its_type() {
    let file = File::of(&plain("The term is five years."));
    let comment = Some("Too long.\nSee \"our\" <form>.".into());
    let marked =
        file.marked(&[Edit::Replace { span: file.span("five"), with: "two".into(), comment }]);
    assert_eq!(
        marked.document.text,
        "The term is two years.\n[comment: Us & Co: Too long. See \"our\" <form>.]"
    );
    assert!(
        marked.part("word/_rels/document.xml.rels").contains(r#"/comments" Target="comments.xml""#)
    );
    assert!(marked.part("[Content_Types].xml").contains(r#"PartName="/word/comments.xml""#));
    assert_eq!(marked.part("word/numbering.xml"), file.part("word/numbering.xml"));
}

fn with_their_comment() -> File {
    let range = |name| format!(r#"<w:commentRange{name} w:id="1"/>"#);
    let runs = range("Start")
        + &run("No refunds.")
        + &range("End")
        + r#"<w:r><w:commentReference w:id="1"/></w:r>"#;
    let comment = format!(r#"<w:comment w:id="1" w:author="Them">{}</w:comment>"#, plain("Firm."));
    File::with(&(paragraph(&runs) + &plain("Fees are due.")), &[("comments", &comment)])
}

#[test]
fn their_comment_outlives_a_rewording_of_its_clause() {
    let file = with_their_comment();
    let ours = Edit::Comment { span: file.span("due"), text: "When?".into() };
    let marked =
        file.marked(&[file.replace(&file.document.text, "Full refunds.\nFees are due."), ours]);
    assert_eq!(
        marked.document.text,
        "Full refunds.\n[comment: Them: Firm.]\nFees are due.\n[comment: Us & Co: When?]"
    );
}

#[test]
fn an_edit_with_no_place_is_named() {
    let file = with_their_comment();
    let edits = [
        file.replace("Fees are", "Costs are"),
        file.replace("are due", "are late"),
        file.replace("Firm", "Soft"),
        Edit::Comment { span: 900..901, text: "Here".into() },
        file.add("due.", "[footer: Draft]"),
    ];
    let unplaced: Vec<_> = file.attempt(&edits).1.into_iter().map(|it| (it.edit, it.why)).collect();
    assert_eq!(
        unplaced,
        [
            (1, Obstacle::Overlap),
            (2, Obstacle::NotText),
            (3, Obstacle::NoSuchPlace),
            (4, Obstacle::NotText)
        ]
    );
}

#[test]
fn free_text_is_refused_in_a_drop_down_and_in_a_number_that_word_works_out() {
    let choice = format!(
        "<w:sdt><w:sdtPr><w:dropDownList/></w:sdtPr><w:sdtContent>{}</w:sdtContent></w:sdt>",
        run("Acme")
    );
    let file = File::of(&paragraph(&(choice + &run(" signs figure ") + &field("AUTONUM", ""))));
    for edit in [file.replace("Acme", "Apex"), file.replace("1", "2")] {
        let (marked, unplaced) = file.attempt(&[edit]);
        assert_eq!((unplaced[0].why, marked.ours().len()), (Obstacle::NotText, 0));
    }
}

#[test]
fn new_words_are_not_struck_out_by_a_neighbour_or_by_a_style_that_it_overrides() {
    let style = r#"<w:style w:styleId="Gone"><w:rPr><w:strike/></w:rPr></w:style>"#;
    let runs = styled(r#"<w:rStyle w:val="Gone"/><w:strike w:val="0"/>"#, "Pay ")
        + &styled("<w:strike/>", "now");
    let file = File::with(&paragraph(&runs), &[("styles", style)]);
    assert_eq!(
        file.marked(&[file.replace(&file.document.text, "Do pay later")]).accepted(),
        "Do pay later"
    );
    assert_eq!(file.marked(&[file.replace("[struck out: now]", "later")]).accepted(), "Pay later");
}

#[test]
fn a_tick_box_of_a_form_goes_whole() {
    let tick = r#"<w:fldChar w:fldCharType="begin"><w:ffData><w:checkBox/></w:ffData></w:fldChar>"#;
    let form = field("FORMCHECKBOX", "").replace(r#"<w:fldChar w:fldCharType="begin"/>"#, tick);
    let file = File::of(&paragraph(&(form + &run(" Renews"))));
    let marked = file.marked(&[file.replace("☐", "☒")]);
    assert_eq!(
        (marked.accepted(), marked.ours()),
        ("☒ Renews".into(), vec!["-FORMCHECKBOX".into(), "+☒".into()])
    );
}

#[test]
fn an_underlined_blank_is_filled_in() {
    let underline = r#"<w:u w:val="single"/>"#;
    let tab = format!("<w:r><w:rPr>{underline}</w:rPr><w:tab/></w:r>");
    for blank in [styled(underline, "        "), styled(underline, "   "), tab] {
        let file = File::of(&paragraph(&(run("Pay within ") + &blank + &run(" days."))));
        let marked = file.marked(&[file.replace("____", "30")]);
        assert_eq!(marked.accepted(), "Pay within 30 days.");
    }
}

#[test]
fn a_field_in_either_form_goes_whole_when_part_of_its_result_changes() {
    let short =
        format!(r#"<w:fldSimple w:instr="DOCPROPERTY Law">{}</w:fldSimple>"#, run("New York"));
    for law in [short, field("DOCPROPERTY Law", &run("New York"))] {
        let file = File::of(&paragraph(&(run("The law of ") + &law + &run(" governs."))));
        let marked = file.marked(&[file.replace("York", "Jersey")]);
        assert_eq!(marked.ours(), ["-DOCPROPERTY Law", "-New York", "+New Jersey"]);
    }
}

#[test]
fn a_control_that_is_filled_in_stops_showing_its_prompt() {
    let prompt = styled(r#"<w:rStyle w:val="Prompt"/>"#, "Enter a city");
    let control = format!(
        "<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{prompt}</w:sdtContent></w:sdt>"
    );
    let file = File::of(&paragraph(&(run("Seat: ") + &control)));
    let filled = file.marked(&[file.replace("Enter a city", "Leeds city")]);
    assert_eq!(filled.ours(), ["-Enter a city", "+Leeds city"]);
    let xml = filled.part("word/document.xml");
    assert!(!xml.contains("showingPlcHdr") && xml.matches("Prompt").count() == 1, "{xml}");

    let followed = file.marked(&[file.replace("city", "city, England")]).part("word/document.xml");
    assert!(
        followed.contains("showingPlcHdr") && followed.contains("</w:sdt><w:ins"),
        "{followed}"
    );
}
