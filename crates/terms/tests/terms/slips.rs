//! Slips. `slips.txt` has a paragraph for each kind, in which a line is a sentence and `⟦⟧` are
//! around the words at fault.

use proptest::prelude::*;
use proviso_documents::{Document, Extract, PageReading};
use proviso_terms::{Fault, slips};

const ENGLISH: &str = "Supply Agreement

This Agreement is between Acme Ltd (the \"Supplier\") and Birch Ltd (the \"Buyer\").

1. Term

1.1 \"Products\" means the goods in Schedule 1, and \"Business Day\" means a weekday.

1.2 The term is one year. %%

2. Payment

2.1 The Buyer shall pay (a) the price and (b) the freight.

IN WITNESS WHEREOF the parties have signed.

By: ______________ Name: ______________ Title: ____________ Date: __________

______________________

Schedule 1 Goods

Pumps .......... 40
";

const CHINESE: &str = "采购合同

甲方：星河有限公司

乙方：远山有限公司

第一条 标的

（一）乙方交付附件一所列设备。

（二）甲方验收。%%

第二条 付款

甲方按第一条第二款验收后付款。

甲方（盖章）：________ 乙方（盖章）：________

日期：____年__月__日

附件一 设备清单
";

/// Each slip's words and fault.
fn found(text: &str) -> Vec<(String, Fault)> {
    let document = Document::from_text(text);
    slips(&document).into_iter().map(|slip| (document.text[slip.span].into(), slip.fault)).collect()
}

fn words(text: &str) -> Vec<String> {
    found(text).into_iter().map(|(words, _)| words).collect()
}

#[test]
fn each_form_is_found_where_it_stands_and_its_lookalikes_are_not() {
    let mut wrong = Vec::new();
    for paragraph in include_str!("slips.txt").split("\n\n") {
        let (kind, cases) = paragraph.split_once('\n').unwrap();
        for case in cases.lines() {
            let contract = if case.contains('。') { CHINESE } else { ENGLISH };
            let text = contract.replace("%%", &case.replace(['⟦', '⟧'], ""));
            let found = found(&text)
                .into_iter()
                .map(|(words, fault)| format!("{:?} {words}", fault.kind()));
            let found: Vec<_> = found.collect();
            let expected = case.split(['⟦', '⟧']).nth(1).map(|words| format!("{kind} {words}"));
            if found != Vec::from_iter(expected) {
                wrong.push(format!("{case}\n    found {found:?}"));
            }
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn both_values_of_a_figure_are_given() {
    let fault = Fault::FiguresDisagree { in_words: 58_000.0, in_figures: 85_000.0 };
    assert_eq!(found("价款为伍万捌仟元（¥85,000）。")[0].1, fault);
}

#[test]
fn an_item_is_looked_for_in_the_words_of_its_clause() {
    let citing = |number: &str| words(&ENGLISH.replace("%%", &format!("See clause {number}.")));
    assert!(citing("2.1(b)").is_empty());
    assert_eq!(citing("2.1(c)"), ["clause 2.1(c)"]);
    assert_eq!(citing("2.2"), ["clause 2.2"]);
}

#[test]
fn a_missing_schedule_is_reported_once() {
    let twice = "It shall pay the Exit Fee in Schedule 2. ".repeat(2);
    let faults: Vec<_> = found(&ENGLISH.replace("%%", &twice)).into_iter().map(|it| it.1).collect();
    assert_eq!(faults, [Fault::NoSuchSchedule { name: "Schedule 2".into() }]);
}

#[test]
fn empty_parties_cells_and_dates_are_blanks_and_filled_ones_are_not() {
    let form = "NDA\n\nDate:\n\nDisclosing Party:\n\nAddress:\n\nRecipient:\n\nBirch Ltd\n\nStart date |\n\nFee | £5\n\n1. The parties keep secrets for as long as those stay secret, and return all copies on request.";
    assert_eq!(words(form), ["Date:", "Disclosing Party:", "Address:", "Start date |"]);
}

#[test]
fn a_placeholder_that_is_used_throughout_is_one_slip() {
    let form = "[Party] shall keep the seeds safe and dry. ".repeat(6);
    assert_eq!(found(&form), [("[Party]".into(), Fault::Blank { times: 6 })]);
}

#[test]
fn an_amendment_may_use_the_numbers_and_terms_of_its_contract() {
    let text = "First Amendment\n\nThis amendment (the \"Amendment\") changes the Supply Agreement. \
        Capitalized terms have the meanings given in the Supply Agreement.\n\n\
        1. Change. Section 9.4 is deleted, and the Exit Fee is waived.\n\n\
        2. Effect. Section 5 of this Amendment applies at once.";
    assert_eq!(words(text), ["Section 5"]);
}

#[test]
fn a_slip_of_numbering_is_reported_once_at_the_number() {
    let cases = [
        ("1. 2. 3. 4.", ""),
        ("1. 2. 4. 5.", "4."),
        ("1. 2. 2. 3.", "2."),
        ("1. 2. 2. 4.", "2."),
        ("1. 2. 3. 3.", "3."),
        ("1. 2. 9. 3. 4.", ""),
        ("1. 2. 2A. 3.", ""),
        ("1. 2. 3. 1. 2.", ""),
        ("1. 1.1 1.2 2. 2.1 2.3 3.", "2.3"),
        ("1. 1.1 1.1 1.2 2.", "1.1"),
        ("1. 1.1 3. 3.1 3.2 4.", "3."),
        ("1. (a) (b) (a) (b) 2.", ""),
        ("1. 3. 5. 7. 9.", ""),
        ("第一条 第二条 第四条", "第四条"),
        ("第一条 第二条 第二条 第三条", "第二条"),
        ("第一章 第一条 第二条 第二章 第三条", ""),
        ("第一条 1、 2、 1、 2、 第二条", ""),
    ];
    for (numbers, expected) in cases {
        let body = if numbers.is_ascii() {
            " The buyer shall pay on time."
        } else {
            "买方应当按时付款。"
        };
        let text: String = numbers.split(' ').map(|number| format!("{number}{body}\n\n")).collect();
        assert_eq!(words(&text).join(" "), expected, "{numbers}");
    }
}

#[test]
fn a_number_inside_a_sentence_is_not_skipped() {
    let text = "1. Fees. The buyer pays (a) the price;\n\n(b) the freight, (c) the tax; and\n\n(d) the duty.";
    assert!(words(text).is_empty());
}

#[test]
fn struck_words_and_comments_have_no_slips() {
    assert!(words(&ENGLISH.replace("%%", "[struck out: See clause 47 and ____ too.]")).is_empty());
}

#[test]
fn nothing_is_called_missing_where_a_page_was_not_read() {
    let mut extract = Extract::from_text(&ENGLISH.replace("%%", "See clause 47 by ____ at noon."));
    extract.pages = vec![PageReading::Unread { cause: "damaged".into() }];
    let faults: Vec<_> = slips(&Document::new(extract)).into_iter().map(|it| it.fault).collect();
    assert_eq!(faults, [Fault::Blank { times: 1 }]);
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(15), ..ProptestConfig::default() })]

    #[test]
    fn any_text_gives_slips_in_order_and_inside_their_quotes(
        cuts in prop::collection::vec((any::<prop::sample::Index>(), 1..40_usize), 0..40)
    ) {
        let source: Vec<char> = [include_str!("slips.txt"), ENGLISH, CHINESE].concat().replace(['⟦', '⟧'], "").chars().collect();
        let text: String = cuts.iter().flat_map(|(at, len)| source[at.index(source.len())..].iter().take(*len)).collect();
        let document = Document::from_text(&text);
        let found = slips(&document);
        prop_assert!(found.is_sorted_by_key(|slip| slip.span.start));
        for slip in found {
            prop_assert!(!document.text[slip.span.clone()].trim().is_empty());
            prop_assert!(document.text.get(slip.quote.clone()).is_some());
            prop_assert!(slip.quote.start <= slip.span.start && slip.span.end <= slip.quote.end);
        }
    }
}
