use proptest::prelude::*;
use proviso_documents::{Block, BlockKind, ClauseKind, Document, Extract, Format, PageReading};
use proviso_text::sentences;

/// Each numbered clause as `number` or `number=heading`.
fn numbers(document: &Document) -> String {
    let numbered = document.clauses.iter().filter_map(|clause| {
        Some(
            clause.number.clone()?
                + &clause.heading.as_ref().map_or(String::new(), |heading| format!("={heading}")),
        )
    });
    numbered.collect::<Vec<_>>().join(" | ")
}

fn outline(text: &str) -> String {
    numbers(&Document::from_text(text))
}

fn cited<'a>(document: &'a Document, words: &str) -> Option<&'a str> {
    document.number_at(document.text.find(words).expect("the words are in the text"))
}

fn from_blocks(blocks: Vec<(String, Option<u32>, BlockKind)>, pages: usize) -> Document {
    let blocks = blocks
        .into_iter()
        .map(|(text, page, kind)| Block { page, ..Block::new(text, kind) })
        .collect();
    let pages = vec![PageReading::Text; pages];
    Document::new(Extract { pages, ..Extract::of(Format::Pdf, blocks) })
}

#[test]
fn numbers_are_whole_as_one_would_cite_them() {
    let document = Document::from_text(
        "ARTICLE IV\nPAYMENT\nSection 4.1 Fees. The Customer pays:\n(a) the fee, being:\n(i) a fixed part; and\n(ii) a usage part; and\n(b) all taxes.\nBoth are due monthly.\nSection 4.2 Interest\nIt accrues daily.\nSchedule 2 - Prices\n1. The fixed part is $5.",
    );
    assert_eq!(
        numbers(&document),
        "Article IV=PAYMENT | 4.1=Fees | 4.1(a) | 4.1(a)(i) | 4.1(a)(ii) | 4.1(b) | 4.2=Interest | Schedule 2=Prices | Schedule 2, 1"
    );
    assert_eq!(cited(&document, "Both are due"), Some("4.1"));
    assert_eq!(cited(&document, "It accrues"), Some("4.2"));
}

#[test]
fn chinese_numbers_nest() {
    let text = "第一章 总则\n第一条 定义\n1.1 下列情形：\n（一）迟延付款；\n（二）拒绝收货。\n第二章 付款\n第二条 甲方应当付款。\n乙方应当开票。\n第三条【违约责任】违约方赔偿损失。\n附件一：价格表\n一、单价为十元。";
    assert_eq!(
        outline(text),
        "第一章=总则 | 第一条=定义 | 1.1 | 1.1（一） | 1.1（二） | 第二章=付款 | 第二条 | 第三条=违约责任 | 附件一=价格表 | 附件一 一、"
    );
    assert_eq!(cited(&Document::from_text(text), "乙方应当开票"), Some("第二条"));
}

#[test]
fn the_ninth_letter_is_told_from_the_first_roman_numeral() {
    let items = |labels: &str| {
        labels.split(' ').map(|label| format!("({label}) an item;\n")).collect::<String>()
    };
    assert!(outline(&items("a b c d e f g h i j")).ends_with("(h) | (i) | (j)"));
    assert!(outline(&items("a b c d e f g h i ii i")).ends_with("(h) | (h)(i) | (h)(ii) | (i)"));
}

#[test]
fn clauses_start_in_the_middle_of_a_line_but_references_and_figures_do_not() {
    let text = "They agree as follows: 1. Services. The work is set out in Section 2. The rate is 2.5 times cost. 2. Fees. They cover (a) labour and (b) parts. Section 3 applies to both. 2.1 Late Payment. Interest accrues. 3. Term. One year.";
    assert_eq!(outline(text), "1=Services | 2=Fees | 2.1=Late Payment | 3=Term");
    assert_eq!(
        outline("1. Price\n\nThe price is\n\n2.5 million dollars, paid at\n\n30 Main Street"),
        "1=Price"
    );
}

#[test]
fn a_clause_starts_after_a_heading_or_a_missing_full_stop() {
    let text = "2. GRANT OF RIGHTS 2.1 The Licensee may use the marks in the territory 2.2 Sublicences Each sublicence needs written consent.";
    assert_eq!(outline(text), "2=GRANT OF RIGHTS | 2.1 | 2.2=Sublicences");
}

#[test]
fn signatures_belong_to_no_clause() {
    for (clause, signatures) in [
        ("1. Law. It is English.", "IN WITNESS WHEREOF we sign."),
        ("第一条 本合同一式两份。", "甲方（盖章）："),
    ] {
        assert_eq!(
            cited(&Document::from_text(&format!("{clause}\n{signatures}")), signatures),
            None
        );
    }
}

#[test]
fn recitals_do_not_own_the_clauses() {
    assert_eq!(
        outline("A. One party sells.\nB. The other buys.\n1. Sale. It is agreed."),
        "A | B | 1=Sale"
    );
}

#[test]
fn a_list_of_exhibits_does_not_swallow_the_clauses_after_it() {
    let text = "1. Scope. These are attached:\nExhibit A Prices\nExhibit B Service Levels\n2. Term. One year.";
    assert!(outline(text).ends_with(" | 2=Term"));
    assert_eq!(outline("Exhibit 10.4\nSUPPLY AGREEMENT\n1. Scope. All goods."), "1=Scope");
}

#[test]
fn tables_of_contents_are_not_clauses_but_price_lists_are_kept() {
    let body = "1. Scope\nThe Supplier shall supply all of the goods.\n2. Fees\nThey are fixed.\n3. Term\nOne year.";
    for contents in [
        "CONTENTS\n1. Scope 1\n2. Fees 2\n3. Term 2",
        "1. Scope ..... 1\n2. Fees ..... 2\n3. Term ..... 2",
        "Table of Contents\n1. Scope\n2. Fees\n3. Term",
    ] {
        let document = Document::from_text(&format!("{contents}\n{body}"));
        assert_eq!(numbers(&document), "1=Scope | 2=Fees | 3=Term", "{contents}");
        assert_eq!(
            (document.clauses[0].kind, document.clause_text(&document.clauses[0])),
            (ClauseKind::Contents, contents)
        );
    }
    let prices =
        Document::from_text("1. Setup ..... 100\n2. Support ..... 200\n3. Training ..... 300");
    assert!(prices.clauses.iter().all(|clause| clause.kind == ClauseKind::Clause));
}

#[test]
fn text_without_numbers_falls_back_to_paragraphs() {
    let document =
        Document::from_text("We will paint the house.\n\nYou will pay us.\r\n\r\nThat is all.");
    let texts: Vec<_> =
        document.clauses.iter().map(|clause| document.clause_text(clause)).collect();
    assert_eq!(texts, ["We will paint the house.", "You will pay us.", "That is all."]);
}

#[test]
fn wrapped_lines_are_joined_across_page_furniture() {
    let page = |n: usize| {
        format!(
            "the goods that the Customer orders under this Agreement, as set out in Section\n7. The Supplier shall also pack, label, insure and deliver to the Customer all of\n\n   {n}\n\nAcme Confidential\n\n\n\n\n"
        )
    };
    let document = Document::from_text(&format!(
        "1. Supply. The Supplier shall at its own cost and risk make and keep in stock\n{}{}{}the spare parts.",
        page(1),
        page(2),
        page(3)
    ));
    assert_eq!(numbers(&document), "1=Supply");
    assert!(
        document.text.ends_with("to the Customer all of the spare parts.")
            && !document.text.contains(['\n', '2']),
        "{}",
        document.text
    );
    assert!(Document::from_text("Price\n\n150\n\nQuantity\n\n2").text.contains("150\nQuantity\n2"));
}

#[test]
fn a_clause_runs_over_a_page_break() {
    let blocks = [
        ("1. Fees. The Customer pays within", 1, BlockKind::Paragraph),
        ("30 days of the invoice.", 3, BlockKind::Continuation),
    ];
    let document =
        from_blocks(blocks.map(|(text, page, kind)| (text.into(), Some(page), kind)).into(), 4);
    assert_eq!(document.text, "1. Fees. The Customer pays within 30 days of the invoice.");
    assert_eq!(
        ["within", "30 days", "."]
            .map(|words| document.page_at(document.text.rfind(words).unwrap())),
        [Some(1), Some(3), Some(3)]
    );
}

#[test]
fn automatic_numbers_are_trusted() {
    let block = |label: &str, level, text: &str| {
        (format!("{label}\t{text}"), None, BlockKind::Numbered { level, label_len: label.len() })
    };
    let document = from_blocks(
        vec![
            block("7", 0, "payment"),
            block("7.1", 1, "30 days."),
            block("•", 2, "net"),
            block("Rule 1", 0, "be fair."),
        ],
        0,
    );
    assert_eq!(numbers(&document), "7 | 7.1 | Rule 1");
}

#[test]
fn terms_point_to_the_sentence_that_defines_them() {
    let document = Document::from_text(
        "Acme Ltd. (the \"Supplier\") sells. It says \"hello\" often.\n1. Definitions\n“Fees” has the meaning given in Section 2.\n“Affiliate” of a party means its parent.\nBusiness Day means a weekday.\n2. Payment. Money is due. The sums (“Fees”) are fixed.\n北京甲公司（以下简称“买方”）订货。本合同所称货物，是指钢材。",
    );
    let terms: Vec<_> = document
        .terms
        .iter()
        .map(|term| (term.name.as_str(), &document.text[term.span.clone()]))
        .collect();
    let expected = [
        ("Supplier", "Acme Ltd. (the \"Supplier\") sells."),
        ("Affiliate", "“Affiliate” of a party means its parent."),
        ("Business Day", "Business Day means a weekday."),
        ("Fees", "The sums (“Fees”) are fixed."),
        ("买方", "北京甲公司（以下简称“买方”）订货。"),
        ("货物", "本合同所称货物，是指钢材。"),
    ];
    assert_eq!(terms, expected);
}

#[test]
fn references_resolve_within_the_document_only() {
    let targets = |text: &str| {
        let document = Document::from_text(text);
        let from = document.clauses.iter().find(|clause| !clause.references.is_empty()).unwrap();
        from.references
            .iter()
            .map(|&to| document.clauses[to].number.clone().unwrap())
            .collect::<Vec<_>>()
    };
    let english = "1. Survival. Sections 2(a) and 3(z), Schedule A and Section 4 of the Companies Act apply.\n2. Fees. They are:\n(a) fixed.\n3. Law. English.\n4. End. Now.\nSchedule A\nPrices";
    assert_eq!(targets(english), ["2(a)", "3", "Schedule A"]);
    assert_eq!(
        targets("第一条 依照第3条及《民法典》第二条处理。\n第二条 付款。\n第三条 交货。"),
        ["第三条"]
    );
}

/// Numbers, headings and words in any order, with any spacing.
pub fn contract_like() -> impl Strategy<Value = String> {
    let number = r"[0-9]{1,2}(\.[0-9]{1,2}){0,3}\.?|\(?[a-chivxAI1-3]{1,3}[.)]|第[一二十百零0-9]{1,4}[条章节]|（[一二三]）|[一二]、|[①②]|(Article|Section|Schedule|附件) ?[IVA1-3一]?";
    let words = r#"Fees|PAYMENT TERMS|the party shall pay|"Fee" means|CONTENTS|目录|甲方应付款|以下简称|between|Acme Inc\.|[.:;。；：“”()【】|§-]|\PC{1,3}"#;
    proptest::string::string_regex(&format!("(({number}|{words})( |   |\n|\n\n|\\. |)){{0,60}}"))
        .expect("a valid pattern")
}

pub fn ink(text: &str) -> String {
    text.replace(|c: char| c.is_whitespace(), "")
}

fn any_kind() -> impl Strategy<Value = BlockKind> {
    prop_oneof![
        4 => Just(BlockKind::Paragraph),
        2 => prop::sample::select(vec![BlockKind::Continuation, BlockKind::Row, BlockKind::Footnote, BlockKind::Contents]),
        1 => (0..4u8).prop_map(|level| BlockKind::Heading { level }),
        1 => (0..4u8, 0..9usize).prop_map(|(level, label_len)| BlockKind::Numbered { level, label_len }),
    ]
}

fn assert_sound(document: &Document, source: &str) {
    let kept: String = document.clauses.iter().map(|clause| document.clause_text(clause)).collect();
    // Bars are put between a table's cells.
    assert_eq!(ink(&kept.replace('|', "")), ink(&source.replace('|', "")));
    for (index, clause) in document.clauses.iter().enumerate() {
        assert!(
            clause.span.start <= clause.body
                && document.text.get(clause.body..clause.span.end).is_some()
        );
        assert!(!clause.span.is_empty() && clause.parent.is_none_or(|parent| parent < index));
    }
    assert!(
        document.terms.iter().all(|term| document.text[term.span.clone()].contains(&term.name)
            || term.name.contains(['.', '。', '!', '?', '！', '？']))
    );
    assert!(document.pages.is_sorted_by_key(|page| page.start));
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn no_block_loses_text(blocks in prop::collection::vec((contract_like(), prop::option::of(0..6u32), any_kind()), 0..6)) {
        let source: String = blocks.iter().map(|(text, ..)| text.as_str()).collect();
        assert_sound(&from_blocks(blocks, 4), &source);
    }

    #[test]
    fn plain_text_without_page_breaks_loses_none(text in contract_like()) {
        // The last line could be a page's footer.
        let text = text + "\nThe end.";
        assert_sound(&Document::from_text(&text), &text);
    }

    #[test]
    fn sentences_cover_the_text(text in contract_like()) {
        let found: String = sentences(&text).into_iter().map(|span| &text[span]).collect();
        prop_assert_eq!(ink(&found), ink(&text));
    }
}

#[test]
fn a_unit_makes_a_figure_unless_the_number_is_in_its_place() {
    let chinese = "第一条 维护\n1.1 乙方供货。\n1.2 日常维护由乙方负责。\n1.3 年度检修每年一次。费用为：\n8.5 万元。";
    assert_eq!(outline(chinese), "第一条=维护 | 1.1 | 1.2 | 1.3");
    assert_eq!(
        outline("1.1 Pay on demand.\n\n1.2 Interest accrues at:\n\n1.3 per cent a month."),
        "1.1 | 1.2"
    );
}

#[test]
fn english_drafting_has_inserted_clauses_recitals_and_named_schedules() {
    let document = Document::from_text(
        "SERVICES AGREEMENT\n\nPARTIES\n\n(1) Alder Estates Limited; and\n\n(2) Birch Services plc.\n\nBACKGROUND\n\n(A) Alder owns buildings.\n\n1. Fees\n\n1.1 They are fixed.\n\n1A. Indexation\n\n1A.1 They rise each April.\n\n2. Exit\n\n2.1 Notice ends it.\n\n2.1A Insolvency does too.\n\n2.2(a) Keys go back.\n\n(b) Sums fall due.\n\nTHE FIRST SCHEDULE\n\n1. The fee is £900.",
    );
    for (words, number) in [
        ("Alder owns", "(A)"),
        ("each April", "1A.1"),
        ("Insolvency", "2.1A"),
        ("Sums fall", "2.2(b)"),
        ("£900", "Schedule 1, 1"),
    ] {
        assert_eq!(cited(&document, words), Some(number));
    }
    assert_eq!(document.card.parties, ["Alder Estates Limited", "Birch Services plc"]);
}

#[test]
fn neither_an_index_of_terms_nor_a_wrapped_reference_opens_a_clause() {
    let text = "INDEX OF DEFINED TERMS\n\nClosing\n\n9.1 Code\n\n3.4 Exchange Agent\n\nMERGER AGREEMENT\n\nThis Agreement is made by two parties.\n\n1.1 Fees are as set out in\n\nAppendix 2.\n\n1.2 They are fixed.";
    let document = Document::from_text(text);
    let found: Vec<_> = document.clauses.iter().filter_map(|it| it.number.as_deref()).collect();
    assert_eq!(found, ["1.1", "1.2"]);
}

#[test]
fn a_table_in_plain_text_keeps_its_columns() {
    let text = |source: &str| {
        let blocks = proviso_documents::Extract::from_text(source).blocks;
        blocks.into_iter().map(|block| block.text).collect::<Vec<_>>().join("\n")
    };
    let rows = "Staff | Grade | Fee\nIvo Strell |  | 900\nUna | B | 1,200\nThat is all.";
    assert_eq!(text("Staff\tGrade\tFee\nIvo Strell\t\t900\nUna\tB\t1,200\nThat is all."), rows);
    let aligned = "Staff       Grade    Fee\nIvo Strell           900\nUna         B      1,200";
    assert_eq!(text(&format!("{aligned}\nThat is all.")), rows);
    assert!(!text("(a)\tFees are due\n(b)\tRent is due").contains('|'));
}
