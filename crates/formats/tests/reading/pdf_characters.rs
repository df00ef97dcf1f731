//! Characters that a PDF names by their look or their font, and the direction in which they run.

use proviso_documents::UnreadKind;

use crate::write_pdf::Page;

const LINE: &str = "The Supplier shall give the Customer sufficient notice before any";

#[test]
fn a_soft_hyphen_at_a_line_end_joins_its_word() {
    let starts = [
        Page::default().unicode(72, 200, &format!("{LINE} termi\u{ad}")),
        Page::default().text(72, 200, &format!("{LINE} termi\\255")),
        Page::default().raw(".1 g").text(72, 200, &format!("{LINE} termi\\255")),
        Page::default().raw(&format!("BT /F1 10 Tf 72 592 Td ({LINE} termi) Tj /Span << /ActualText <feff00ad> >> BDC (-) Tj EMC ET")),
    ];
    for (n, page) in starts.into_iter().enumerate() {
        assert_eq!(
            page.text(72, 212, "nation.").read().text,
            format!("{LINE} termination."),
            "{n}"
        );
    }
}

#[test]
fn a_soft_hyphen_that_is_printed_inside_a_line_is_a_hyphen() {
    assert_eq!(
        Page::default().unicode(72, 200, "Clauses 3\u{ad}5 apply.").read().text,
        "Clauses 3-5 apply."
    );
}

#[test]
fn right_to_left_text_is_read_from_the_right() {
    let printed = "םוי 30 ךות (חש 4,500) םלשי רכושה";
    let sentence = "השוכר ישלם (4,500 שח) תוך 30 יום";
    assert_eq!(Page::default().unicode(300, 200, printed).read().text, sentence);
    // A letter at a time, in the order of reading.
    let leftwards = (0..).zip("השוכר ישלם".chars());
    let page = leftwards
        .fold(Page::default(), |page, (n, c)| page.unicode(500 - 6 * n, 200, &c.to_string()));
    assert_eq!(page.read().text, "השוכר ישלם");
    // Arabic in its joined forms, inside an English sentence.
    let joined = "The rent \u{feaa}\u{fed8}\u{fecc}\u{fedf}\u{fe8d} is due monthly.";
    assert_eq!(
        Page::default().unicode(72, 200, joined).read().text,
        "The rent العقد is due monthly."
    );
}

#[test]
fn look_alike_radicals_are_the_characters_that_they_look_like() {
    assert_eq!(
        Page::default().unicode(72, 200, "甲⽅支付⼈⺠币，最⻓三十日").read().text,
        "甲方支付人民币，最长三十日"
    );
}

#[test]
fn a_symbol_font_gives_the_signs_that_it_shows() {
    let widths = format!("/FirstChar 0 /LastChar 255 /Widths [{}]", "600 ".repeat(256));
    for (font, code, sign) in [
        ("/Subtype /Type1 /BaseFont /Symbol", "a3", "≤"),
        ("/Subtype /TrueType /BaseFont /SymbolMT /Encoding /WinAnsiEncoding", "b3", "≥"),
        (
            "/Subtype /TrueType /BaseFont /ABCDEF+Wingdings-Regular /Encoding /WinAnsiEncoding",
            "fe",
            "☑",
        ),
    ] {
        let page = Page::default().font("S", &format!("/Type /Font {font} {widths}"));
        let page = page.raw(&format!(
            "BT /F1 10 Tf 72 592 Td (Load ) Tj /S 10 Tf <{code}> Tj /F1 10 Tf (40 kg) Tj ET"
        ));
        assert_eq!(page.read().text, format!("Load {sign}40 kg"));
    }
}

#[test]
fn fractions_and_powers_do_not_become_other_numbers() {
    let page = Page::default().raw(
        "BT /F1 10 Tf 72 592 Td (Add \\275 per cent on 10) Tj 4 Ts (3) Tj 0 Ts ( units.) Tj ET",
    );
    assert_eq!(page.read().text, "Add ½ per cent on 10³ units.");
}

#[test]
fn a_character_that_its_font_does_not_name_is_unread() {
    let document =
        Page::default().unicode(72, 200, &format!("{LINE} rise of \u{e123} per cent.")).read();
    assert_eq!(
        document.unread().iter().map(|it| it.what).collect::<Vec<_>>(),
        [UnreadKind::Characters]
    );
}
