//! DOCX: text whose look or whose fields decide what it says.

use proviso_documents::HiddenKind;

use crate::write_docx::{docx, field, item, list, paragraph, plain, run, styled};
use crate::{hidden, lines, numbers, read};

const WHITE: &str = r#"<w:color w:val="FFFFFF"/>"#;

fn text(runs: &str) -> String {
    read("a.docx", docx(&paragraph("", runs), &[])).text
}

#[test]
fn text_that_nobody_can_see_is_left_out_and_put_on_record() {
    let styles = format!(r#"<w:style w:styleId="Pale"><w:rPr>{WHITE}</w:rPr></w:style>"#);
    for (properties, what) in [
        (WHITE, HiddenKind::Invisible),
        (r#"<w:color w:val="auto" w:themeColor="background1"/>"#, HiddenKind::Invisible),
        (r#"<w:color w:val="FDFDFD"/>"#, HiddenKind::Invisible),
        (r#"<w:rStyle w:val="Pale"/>"#, HiddenKind::Invisible),
        (r#"<w:sz w:val="2"/>"#, HiddenKind::Invisible),
        (r#"<w:highlight w:val="black"/>"#, HiddenKind::Invisible),
        (
            r#"<w:color w:val="1F3864"/><w:shd w:val="clear" w:fill="1F3864"/>"#,
            HiddenKind::Invisible,
        ),
        ("<w:textFill><w:noFill/></w:textFill>", HiddenKind::Invisible),
        ("<w:vanish/>", HiddenKind::Concealed),
    ] {
        let body =
            paragraph("", &(run("Liability is capped.") + &styled(properties, "It is unlimited.")));
        let document = read("a.docx", docx(&body, &[("styles", &styles)]));
        assert_eq!(
            (&*document.text, hidden(&document)),
            ("Liability is capped.", vec![what]),
            "{properties}"
        );
    }
}

#[test]
fn white_text_on_a_colour_is_read() {
    let (shading, words) = (r#"<w:shd w:val="clear" w:fill="1F3864"/>"#, styled(WHITE, "Fees"));
    let white = paragraph("", &words);
    let table = |table: &str, cell: &str| {
        format!(
            "<w:tbl><w:tblPr>{table}</w:tblPr><w:tr><w:tc><w:tcPr>{cell}</w:tcPr>{white}</w:tc></w:tr></w:tbl>"
        )
    };
    let styles = format!(
        r#"<w:style w:styleId="Dark"><w:tblStylePr><w:tcPr>{shading}</w:tcPr></w:tblStylePr></w:style>"#
    );
    let shape = |inside: &str| {
        format!(
            r#"<w:r><w:drawing><anchor><wsp><spPr><solidFill><schemeClr val="accent1"/></solidFill></spPr>{inside}</wsp></anchor></w:drawing></w:r>"#
        )
    };
    for body in [
        paragraph(shading, &words),
        table("", shading),
        table(r#"<w:tblStyle w:val="Dark"/>"#, ""),
        paragraph("", &shape(&format!("<txbx><w:txbxContent>{white}</w:txbxContent></txbx>"))),
        paragraph("", &shape("")) + &white,
    ] {
        let document = read("a.docx", docx(&body, &[("styles", &styles)]));
        assert_eq!((&*document.text, hidden(&document)), ("Fees", vec![]), "{body}");
    }
}

#[test]
fn a_strike_ends_with_its_words_whatever_they_hold() {
    let struck = |text| styled("<w:strike/>", text);
    assert_eq!(
        text(&[run("Pay in"), struck(" [ninety] "), struck("full "), run("thirty days")].concat()),
        "Pay in [struck out: ⟦ninety⟧ full] thirty days"
    );
}

#[test]
fn signs_in_a_symbol_font_are_the_signs_that_show() {
    let font = |name: &str, text| styled(&format!(r#"<w:rFonts w:ascii="{name}"/>"#), text);
    let sign = |name, code| format!(r#"<w:r><w:sym w:font="{name}" w:char="{code}"/></w:r>"#);
    assert_eq!(text(&(font("Symbol", "£") + &run("40"))), "≤40");
    assert_eq!(text(&(sign("Symbol", "F0A3") + &run("5 ") + &font("Symbol", "\u{f06d}"))), "≤5 μ");
    assert_eq!(text(&(font("Wingdings", "þ") + &sign("Wingdings 2", "00A3") + &run("No"))), "☑☐No");
    assert_eq!(text(&font("Segoe UI Symbol", "£40")), "£40");
    assert_eq!(text(&(field(r#"SYMBOL 179 \f "Symbol""#, None) + &run("9"))), "≥9");
    assert_eq!(text(&(field(r"eq \o\ac(□,√)", None) + &run("同意"))), "☑同意");
}

#[test]
fn a_tick_box_that_is_a_bullet_stays_a_tick_box() {
    let font = r#"<w:rPr><w:rFonts w:ascii="Wingdings"/></w:rPr>"#;
    let lists =
        list(1, &[("bullet", "\u{f0fe}", font)]) + &list(2, &[("bullet", "\u{f0a8}", font)]);
    let body = item(1, 0, "It ends.") + &item(2, 0, "It renews.");
    assert_eq!(
        lines(&read("a.docx", docx(&body, &[("numbering", &lists)]))),
        ["☑ It ends.", "☐ It renews."]
    );
}

#[test]
fn equations_keep_their_fractions_and_powers() {
    let words = |text: &str| format!("<r><t>{text}</t></r>");
    let fraction =
        |above, below| format!("<f><num>{}</num><den>{}</den></f>", words(above), words(below));
    let equation = |parts: &[String]| text(&format!("<oMath>{}</oMath>", parts.concat()));
    assert_eq!(equation(&[words("Fee=Debt×"), fraction("8", "365")]), "Fee=Debt× 8/365");
    assert_eq!(equation(&[words("2"), fraction("1", "2"), words("%")]), "2 1/2 %");
    assert_eq!(equation(&[fraction("A-B", "B")]), "(A-B)/B");
    let power =
        format!("<sSup><e><d><e>{}</e></d></e><sup>{}</sup></sSup>", words("1+r"), words("12"));
    assert_eq!(equation(&[power]), "(1+r)^12");
    assert_eq!(
        text(&(run("Rate") + &field(r"EQ \f(1,2)", None) + &run("per cent"))),
        "Rate 1/2 per cent"
    );
}

#[test]
fn look_alikes_are_respelt_and_fractions_are_not() {
    assert_eq!(
        text(&run("⼈⺠币最⻓ oﬃce termi\u{ad}nation 2½ 10³")),
        "人民币最长 office termination 2½ 10³"
    );
}

#[test]
fn fields_make_clause_numbers() {
    let heading = |level: u8, text| {
        paragraph(
            &format!(r#"<w:outlineLvl w:val="{level}"/>"#),
            &(field("AUTONUMLGL", None) + &run(text)),
        )
    };
    let body = [heading(0, " Term"), heading(1, " Start"), heading(1, " End"), heading(0, " Law")];
    assert_eq!(numbers(&read("a.docx", docx(&body.concat(), &[]))), ["1", "1.1", "1.2", "2"]);

    let twice =
        |code| [field(code, None), run(" breach or "), field(code, None), run(" ruin")].concat();
    assert_eq!(text(&twice("AUTONUM")), "1. breach or 2. ruin");
    assert_eq!(
        text(&twice(r"LISTNUM NumberDefault \l 5")).replace('\n', " "),
        "(a) breach or (b) ruin"
    );
    assert_eq!(text(r#"<w:fldSimple w:instr="SEQ Part \* ROMAN"/>"#), "I");
    assert_eq!(text(&field("SEQ Part", Some("7"))), "7");

    let numbering = list(1, &[("decimal", "%1.", ""), ("lowerLetter", "(%2)", "")]);
    let first = paragraph(
        &crate::write_docx::in_list(1, 0),
        &(run("On ") + &field("LISTNUM", None) + &run(" breach;")),
    );
    let body = first + &item(1, 1, "ruin.") + &plain("Signed.");
    let document = read("a.docx", docx(&body, &[("numbering", &numbering)]));
    assert!(
        document.text.replace('\n', " ").starts_with("1. On (a) breach; (b) ruin."),
        "{}",
        document.text
    );
}

#[test]
fn underlined_spaces_are_a_blank_unless_they_pad_a_value() {
    let underlined = |text: &str| styled(r#"<w:u w:val="single"/>"#, text);
    let sentence = |middle: &str| text(&(run("Pay within ") + middle + &run(" days.")));
    assert_eq!(sentence(&(underlined("  ") + &underlined("    "))), "Pay within ____ days.");
    assert_eq!(sentence(&(underlined("    ") + &underlined("30"))), "Pay within 30 days.");
    assert_eq!(sentence(&underlined(" ")), "Pay within days.");
}
