//! Word's automatic numbers.

use proptest::prelude::*;

use crate::write_docx::{docx, in_list, instance, item, list, paragraph, run};
use crate::{lines, numbers, read, seeded};

const LEGAL: &[(&str, &str, &str)] =
    &[("decimal", "%1.", ""), ("decimal", "%1.%2", ""), ("lowerLetter", "(%3)", "")];
const DELETED_MARK: &str = "<w:rPr><w:del/></w:rPr>";

fn shown(body: &[String], numbering: &str) -> String {
    lines(&read("a.docx", docx(&body.concat(), &[("numbering", numbering)]))).join(" / ")
}

#[test]
fn levels_count_and_restart_under_their_parent() {
    let body = [
        (0, "Fees"),
        (1, "Invoices"),
        (2, "monthly"),
        (2, "by post"),
        (1, "Tax"),
        (2, "sales"),
        (0, "Term"),
        (1, "Start"),
    ];
    let body: String = body.map(|(level, text)| item(1, level, text)).concat();
    let document = read("a.docx", docx(&body, &[("numbering", &list(1, LEGAL))]));
    assert_eq!(numbers(&document), ["1", "1.1", "1.1(a)", "1.1(b)", "1.2", "1.2(a)", "2", "2.1"]);
}

#[test]
fn numbers_come_from_styles_and_can_be_switched_off() {
    let styles = r#"<w:style w:styleId="A"><w:pPr><w:numPr><w:numId w:val="1"/></w:numPr></w:pPr></w:style>
        <w:style w:styleId="B"><w:basedOn w:val="A"/></w:style>
        <w:style w:styleId="C"><w:basedOn w:val="B"/></w:style>"#;
    let levels = [
        ("upperRoman", "Article %1", r#"<w:pStyle w:val="A"/>"#),
        ("decimalZero", "Section %1.%2", r#"<w:pStyle w:val="B"/><w:isLgl/>"#),
    ];
    let styled = |style, more: &str, text| {
        paragraph(&format!(r#"<w:pStyle w:val="{style}"/>{more}"#), &run(text))
    };
    let body = [
        styled("A", "", "Sale"),
        styled("B", "", "Goods"),
        styled("B", &in_list(0, 0), "Aside"),
        styled("C", "", "Price"),
    ];
    let document = read(
        "a.docx",
        docx(&body.concat(), &[("numbering", &list(1, &levels)), ("styles", styles)]),
    );
    assert_eq!(
        lines(&document),
        ["Article I Sale", "Section 1.01 Goods", "Aside", "Section 1.02 Price"]
    );
}

#[test]
fn lists_of_one_definition_count_on_unless_told_to_restart() {
    let restart = r#"<w:lvlOverride w:ilvl="0"><w:startOverride w:val="1"/></w:lvlOverride>"#;
    let numbering = [list(1, LEGAL), instance(2, 1, ""), instance(3, 1, restart)].concat();
    let body = [item(1, 0, "A"), item(2, 0, "B"), item(3, 0, "C"), item(3, 0, "D")];
    assert_eq!(shown(&body, &numbering), "1. A / 2. B / 1. C / 2. D");
}

#[test]
fn a_level_may_count_through_the_whole_document() {
    let levels = [
        ("chineseCounting", "第%1章", ""),
        ("chineseCountingThousand", "第%2条", r#"<w:lvlRestart w:val="0"/>"#),
    ];
    let body = [item(1, 0, "总则"), item(1, 1, "目的"), item(1, 0, "付款"), item(1, 1, "期限")];
    assert_eq!(
        shown(&body, &list(1, &levels)),
        "第一章 总则 / 第一条 目的 / 第二章 付款 / 第二条 期限"
    );
}

#[test]
fn an_empty_paragraph_counts_unless_it_holds_only_a_section_break() {
    let holding = |more: &str| paragraph(&(in_list(1, 0) + more), "");
    let hidden = holding("<w:rPr><w:vanish/></w:rPr>");
    let body = [
        item(1, 0, "A"),
        holding("<w:sectPr/>"),
        item(1, 0, "B"),
        holding(""),
        hidden,
        item(1, 0, "C"),
    ];
    assert_eq!(shown(&body, &list(1, LEGAL)), "1. A / 2. B / 3. / 5. C");
}

#[test]
fn a_deleted_clause_gives_up_its_number() {
    let levels = [
        ("chineseCountingThousand", "第%1条", ""),
        ("decimal", "%1.%2", "<w:isLgl/>"),
        ("chineseCounting", "（%3）", ""),
    ];
    let deleted = paragraph(
        &(in_list(1, 0) + DELETED_MARK),
        "<w:del><w:r><w:delText>保证</w:delText></w:r></w:del>",
    );
    let body =
        [item(1, 0, "价款"), deleted, item(1, 0, "交付"), item(1, 1, "地点"), item(1, 2, "仓库")];
    assert_eq!(
        shown(&body, &list(1, &levels)),
        "第一条 价款 / 第二条 交付 / 2.1 地点 / （一）仓库"
    );
}

#[test]
fn numerals_are_written_as_word_writes_them() {
    for (format, start, expected) in [
        ("lowerLetter", 28, "bb"),
        ("upperRoman", 49, "XLIX"),
        ("ordinal", 112, "112th"),
        ("cardinalText", 21, "Twenty-one"),
        ("ordinalText", 12, "Twelfth"),
        ("chineseCounting", 20, "二十"),
        ("chineseCounting", 101, "一○一"),
        ("chineseCountingThousand", 11, "十一"),
        ("chineseCountingThousand", 110, "一百一十"),
        ("chineseCountingThousand", 1005, "一千〇五"),
        ("japaneseCounting", 14, "十四"),
        ("chineseLegalSimplified", 12, "壹拾贰"),
        ("ideographTraditional", 3, "丙"),
        ("ideographTraditional", 11, "11"),
        ("decimalEnclosedCircleChinese", 2, "②"),
    ] {
        let numbering = list(1, &[(format, "%1", &format!(r#"<w:start w:val="{start}"/>"#))]);
        assert_eq!(shown(&[item(1, 0, "X")], &numbering), format!("{expected} X"), "{format}");
    }
}

const FORMATS: &[&str] = &[
    "decimal",
    "lowerLetter",
    "upperRoman",
    "ordinalText",
    "chineseCounting",
    "japaneseCounting",
    "chineseLegalSimplified",
    "ideographZodiac",
    "decimalEnclosedCircle",
    "bullet",
    "none",
    "unheardOf",
];

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn any_numbering_keeps_every_word_in_order(
        levels in prop::collection::vec((prop::sample::select(FORMATS), "(%[0-9]|%|[.()第条 ]){0,6}", prop_oneof![0..1200_i64, any::<i64>(), Just(u32::MAX.into())], 0..12_u8), 0..11),
        items in prop::collection::vec((0..4_u32, 0..12_usize, any::<bool>()), 1..30),
    ) {
        let more: Vec<String> = levels.iter().map(|(.., start, restart)| format!(r#"<w:start w:val="{start}"/><w:lvlRestart w:val="{restart}"/>"#)).collect();
        let levels: Vec<_> = levels.iter().zip(&more).map(|((format, pattern, ..), more)| (*format, &**pattern, &**more)).collect();
        let numbering = [list(1, &levels), instance(2, 1, ""), instance(3, 9, "")].concat();
        let body: String = items.iter().enumerate().map(|(n, &(list, level, joined))| {
            paragraph(&(in_list(list, level) + if joined { DELETED_MARK } else { "" }), &run(&format!("Word{n}x")))
        }).collect();
        let text = read("a.docx", docx(&body, &[("numbering", &numbering)])).text;
        let places: Option<Vec<usize>> = (0..items.len()).map(|n| text.find(&format!("Word{n}x"))).collect();
        prop_assert!(places.is_some_and(|places| places.is_sorted()), "{text}");
    }

    #[test]
    fn decimal_numbers_are_those_of_an_odometer(steps in prop::collection::vec(0..3_usize, 1..40)) {
        let numbering = list(1, &[("decimal", "%1", ""), ("decimal", "%1.%2", ""), ("decimal", "%1.%2.%3", "")]);
        let (mut counts, mut expected) = (Vec::<u32>::new(), Vec::new());
        for &level in &steps {
            let known = level < counts.len();
            counts.resize(level + 1, 1);
            counts[level] += u32::from(known);
            expected.push(counts.iter().map(u32::to_string).collect::<Vec<_>>().join(".") + " X");
        }
        let body: Vec<String> = steps.iter().map(|&level| item(1, level, "X")).collect();
        prop_assert_eq!(shown(&body, &numbering), expected.join(" / "));
    }
}

#[test]
fn a_new_list_under_a_clause_does_not_restart_the_clauses() {
    let restart = |level| {
        format!(r#"<w:lvlOverride w:ilvl="{level}"><w:startOverride w:val="1"/></w:lvlOverride>"#)
    };
    let restart = restart(0) + &restart(1);
    let numbering = [list(1, LEGAL), instance(2, 1, &restart), instance(3, 1, &restart)].concat();
    let body =
        [item(1, 0, "A"), item(2, 1, "B"), item(1, 0, "C"), item(3, 1, "D"), item(1, 0, "E")];
    assert_eq!(shown(&body, &numbering), "1. A / 1.1 B / 2. C / 2.1 D / 3. E");
}
