//! HTML and Markdown: style sheets, and what a page does not hold itself.

use proviso_documents::UnreadKind;

use crate::{hidden, lines, read, unread};

fn page(rules: &str, body: &str) -> proviso_documents::Document {
    read("a.html", format!("<style>{rules}</style><p id=terms>Pay in {body} ten days."))
}

#[test]
fn a_style_sheet_strikes_text_through() {
    for rules in [
        ".old{text-decoration:line-through}",
        "<!-- P SPAN.Old {font:12px/1.5 serif; TEXT-DECORATION-LINE: underline line-through} -->",
        "#terms > span, b {text-decoration:line-through !important} span {text-decoration:none}",
        "@media screen { [class~=old] {text-decoration:line-through} }",
    ] {
        let document = page(rules, "<span class='x old'><b>ninety</b></span>");
        assert_eq!(document.text, "Pay in [struck out: ninety] ten days.", "{rules}");
    }
    let table = read(
        "a.html",
        "<table><tr style='text-decoration:line-through'><td>Old<td>9<tr><td>New<td>7</table>",
    );
    assert_eq!(lines(&table), ["[struck out: Old] | [struck out: 9]", "New | 7"]);
}

#[test]
fn a_style_sheet_hides_text() {
    for rule in [
        "display:none",
        "visibility:hidden",
        "color:#fff",
        "color:transparent",
        "color:navy;background:navy",
        "font-size:1px",
        "opacity:0",
        "position:absolute;left:-9999px",
        "max-height:0;overflow:hidden",
    ] {
        let document = page(&format!("span{{{rule}}}"), "<span>ninety</span>");
        assert_eq!((&*document.text, hidden(&document).len()), ("Pay in ten days.", 1), "{rule}");
    }
    for rules in [
        "p{background:navy;color:white}",
        "p{background:url(a.png);color:white}",
        "@media print{p{display:none}}",
    ] {
        assert_eq!(page(rules, "").text, "Pay in ten days.", "{rules}");
    }
}

#[test]
fn controls_and_equations_read_as_they_show() {
    let shown = "<select><option>cash<option selected>full</select> <math><mfrac><mn>8</mn><mn>365</mn></mfrac></math>";
    assert_eq!(page("", shown).text, "Pay in full 8/365 ten days.");
}

#[test]
fn what_a_page_only_links_to_is_named_unless_it_is_a_logo() {
    assert_eq!(
        unread(&page("", "<img src=rates.png><iframe src=terms.html></iframe>")),
        [UnreadKind::Picture, UnreadKind::Object]
    );
    assert_eq!(unread(&page("", "<img src=a.png width=120 height=40><img src=img/logo.svg>")), []);
    assert_eq!(
        unread(&read("a.md", "Rates: ![table](rates.png) ![Logo](a.png)")),
        [UnreadKind::Picture]
    );
}

#[test]
fn tags_and_notes_count_in_markdown() {
    let source = "Pay in <s>ninety</s> <span style=\"color:white\">no</span> 10<sup>2</sup> days.[^1]\n\n[^1]: Net.\n";
    let document = read("a.md", source);
    assert_eq!(lines(&document), ["Pay in [struck out: ninety] 10² days.[1]", "[1] Net."]);
    assert_eq!(hidden(&document).len(), 1);
}
