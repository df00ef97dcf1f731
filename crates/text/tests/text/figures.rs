use proviso_text::{FigureKind, figures};

fn plain(text: &str) -> Vec<String> {
    figures(text).into_iter().filter(|it| it.is_plain).map(|it| it.value).collect()
}

#[test]
fn a_value_has_one_spelling_however_it_is_written() {
    for text in [
        "$4,500,000.00",
        "4.5 million",
        "four million five hundred thousand",
        "450万元",
        "肆佰伍拾万元",
        "４５０００００",
    ] {
        assert_eq!(plain(text), ["4500000"], "{text}");
    }
    assert_eq!(plain("3 March 2025"), ["3", "3", "2025"]);
    assert_eq!(plain("二〇二五年三月三日"), ["2025", "3", "3"]);
}

#[test]
fn a_clause_or_a_page_is_told_from_an_amount() {
    use FigureKind::*;
    let found = figures("Section 4.2, p. 7, 第十二条, 第3页, 30 days");
    let kinds: Vec<_> = found.iter().map(|it| (it.kind, it.value.as_str())).collect();
    assert_eq!(kinds, [(Clause, "4.2"), (Page, "7"), (Clause, "12"), (Page, "3"), (Amount, "30")]);
}

#[test]
fn words_that_only_look_like_figures_are_not_plain() {
    assert_eq!(plain("May one party end it?\n1. 任何一方\n2) 第三方统一处理"), [""; 0]);
}
