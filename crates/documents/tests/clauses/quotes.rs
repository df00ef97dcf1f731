use proptest::prelude::*;
use proviso_documents::{QuoteIndex, Standing, quotations};

const CONTRACT: &str = "4.1 The Customer shall pay a fee of $1,300 within 300 days, with interest at 1.5% a month.
4.2 The Supplier shall not, without the Customer’s prior written consent, assign this Agree-
ment. It is unlawful to copy the “Software” (including but not limited to its manuals) for resale.
4.3 The licence is non-exclusive and limited to the Territory. The Customer can't sublicense the ﬁles.
4.4 Neither party may terminate this Agreement during the first year. Notices must be given in writing.
第五条 乙方应在收到发票后三十日内支付人民币１００万元。未经甲方书面同意，乙方不得转让本合同项下的权利。";

fn found(quote: &str) -> Vec<&'static str> {
    QuoteIndex::new(CONTRACT).find(quote).into_iter().map(|span| &CONTRACT[span]).collect()
}

fn texts(answer: &str) -> Vec<String> {
    quotations(answer).into_iter().map(|quotation| quotation.text).collect()
}

#[test]
fn a_match_is_the_documents_own_span() {
    assert_eq!(found("the customer  shall\npay a fee."), ["The Customer shall pay a fee"]);
    assert_eq!(found("this Agreement"), ["this Agree-\nment", "this Agreement"]);
}

#[test]
fn typography_and_honest_ellipses_are_forgiven() {
    for quote in [
        "without the Customer's prior written consent, assign this Agreement",
        "unlawful to copy the 'Software'",
        "The licence is nonexclusive and limited",
        "can’t sublicense the files",
        "a fee of $1300 within 300 days",
        "The Supplier shall not ... assign this Agreement",
        "…shall pay a fee […] with interest at 1.5 % a month…",
        "unlawful to copy the Software . . . for resale",
        "The Customer shall pay a fee … Notices must be given in writing",
        "三十日内 支付人民币100万元",
        "未经甲方书面同意,乙方不得转让……权利",
    ] {
        assert_eq!(found(quote).len(), 1, "{quote}");
    }
}

#[test]
fn a_changed_figure_fails() {
    for quote in [
        "a fee of $1,300 within 30 days",
        "a fee of $1,300 within 30",
        "00 days, with interest at 1.5%",
        "with interest at 15% a month",
        "300 days, with interest at 1",
        "5% a month",
        "a fee of $1.300 within 300 days",
        "a fee of €1,300 within 300 days",
        "shall pay a fee of $1",
        "within 30 … days, with interest",
        "十日内支付人民币100万元",
        "三十日内支付人民币100",
        "收到发票后六十日内支付",
    ] {
        assert!(found(quote).is_empty(), "{quote}");
    }
}

#[test]
fn an_added_dropped_or_hidden_negation_fails() {
    for quote in [
        "The Customer shall not pay a fee",
        "The Supplier shall, without the Customer's prior written consent, assign",
        "The Supplier shall ... assign this Agreement",
        "The Customer shall … not, without",
        "lawful to copy the Software",
        "exclusive and limited to the Territory",
        "the Territory. The Customer can",
        "limited to the Territory … party may terminate this Agreement",
        "乙方得转让本合同项下的权利",
        "得转让本合同项下的权利",
        "未经甲方书面同意，乙方……转让本合同项下的权利",
        "…",
    ] {
        assert!(found(quote).is_empty(), "{quote}");
    }
}

#[test]
fn quotations_are_found_in_marks_of_every_kind() {
    let words = "the fee is due in May";
    for (open, close) in [
        ("\"", "\""),
        ("“", "”"),
        ("'", "'"),
        ("‘", "’"),
        ("«", "»"),
        ("「", "」"),
        ("„", "“"),
        ("\"**", "**\""),
    ] {
        let answer = format!("It's the parties' \"Fee\": {open}{words}{close}, isn't it?");
        let found = quotations(&answer);
        assert_eq!(texts(&answer), [words], "{answer}");
        assert_eq!(answer[found[0].span.clone()], format!("{open}{words}{close}"));
    }
    assert_eq!(
        texts("合同约定\"乙方应在三十日内付款\"，即“甲方”有权“解除本合同并索赔损失”。"),
        ["乙方应在三十日内付款", "解除本合同并索赔损失"]
    );
}

#[test]
fn nested_and_stray_marks_do_not_shift_later_quotations() {
    for words in [r#""Fee" means the sum due in May"#, r#"the sum ("Fee") is due in May"#] {
        assert_eq!(texts(&format!("It says “{words}” and \"{words}\".")), [words, words]);
    }
    assert_eq!(texts(r#"“以下简称"甲方"的公司应当付款”"#), [r#"以下简称"甲方"的公司应当付款"#]);
    assert_eq!(
        texts(r#"It says "the sum (the "Fee") is due in May"."#),
        [r#"the sum (the "Fee") is due in May"#]
    );
    assert_eq!(texts("“以下简称“甲方”的公司应当付款”"), ["以下简称“甲方”的公司应当付款"]);
    assert_eq!(
        texts(r#"A 5" pipe is what they mean by "a pipe of the usual size"."#),
        ["a pipe of the usual size"]
    );
    assert_eq!(
        texts("See 'the parties' rights end on the last day'."),
        ["the parties' rights end on the last day"]
    );
}

#[test]
fn block_quotes_lose_their_markup_and_their_source() {
    let answer = "So:\n> The \"Fee\" is due\n> within **30** days. (Section 4.1(a), p. 2)\n>\n> **Clause 5:** \"Either party may end it at will\"\n\n> Notices must be given in writing.\n> — Clause 9\n\nDone.";
    assert_eq!(
        texts(answer),
        [
            "The \"Fee\" is due\nwithin 30 days.",
            "Either party may end it at will",
            "Notices must be given in writing."
        ]
    );
}

#[test]
fn copied_runs_are_found_without_marks() {
    let answer = "In short, the customer shall pay a fee of $1,300 within a year. Notices must be signed. 另外，乙方不得转让本合同项下的权利，对吧";
    let runs = QuoteIndex::new(CONTRACT).copied(answer);
    let runs: Vec<_> =
        runs.into_iter().map(|(here, there)| (&answer[here], &CONTRACT[there])).collect();
    let chinese = "乙方不得转让本合同项下的权利";
    assert_eq!(
        runs,
        [
            (
                "the customer shall pay a fee of $1,300 within",
                "The Customer shall pay a fee of $1,300 within"
            ),
            (chinese, chinese)
        ]
    );
}

proptest! {
    #![proptest_config(crate::seeded(300))]

    #[test]
    fn whole_words_verify_until_a_digit_changes(words in prop::collection::vec("[a-z]{2,8},?|[1-8][0-9]{0,2}(\\.[0-9])?", 8..40), skip in 0..3usize) {
        let index = QuoteIndex::new(&words.join(" "));
        let quote = words[skip..words.len() - skip].join("\n ");
        prop_assert!(!index.find(&quote).is_empty());
        if let Some(at) = quote.find(|c: char| c.is_ascii_digit()) {
            let changed = format!("{}9{}", &quote[..at], &quote[at + 1..]);
            prop_assert!(index.find(&changed).is_empty());
        }
    }

    #[test]
    fn any_text_gives_ordered_spans(text in "([\"“”'‘’「」>*\n .…,½ﬁ不三-]|[a-c1]{1,3} |条款|\\PC){0,120}") {
        let index = QuoteIndex::new(&text);
        let mut end = 0;
        for quotation in quotations(&text) {
            prop_assert!(quotation.span.start >= end && text.get(quotation.span.clone()).is_some());
            end = quotation.span.end;
            prop_assert!(index.find(&quotation.text).into_iter().all(|span| text.get(span).is_some()));
        }
        for (here, there) in index.copied(&text) {
            prop_assert!(text.get(here).is_some() && text.get(there).is_some());
        }
    }
}

fn standing(text: &str, quote: &str) -> Option<Standing> {
    let index = QuoteIndex::new(text);
    index.find(quote).first().map(|place| index.standing(quote, place))
}

#[test]
fn a_quote_says_whether_its_words_are_in_force() {
    let text = "Pay within [struck out: ninety] thirty days. The Buyer may [struck out: not] assign.\n\
        [struck out: Fees rise each year.]\n[comment: Buyer: We need a cap of [40,000].]";
    for (quote, expected) in [
        ("Pay within thirty days", Some(Standing::InForce)),
        ("The Buyer may assign", Some(Standing::InForce)),
        ("The Buyer may not assign", Some(Standing::Struck)),
        ("Fees rise each year", Some(Standing::Struck)),
        ("Pay within [struck out: ninety] thirty days", Some(Standing::PartlyStruck)),
        ("Pay within ninety ... days", Some(Standing::Struck)),
        ("We need a cap of 40,000", Some(Standing::Comment)),
        ("Pay within ninety days", None),
    ] {
        assert_eq!(standing(text, quote), expected, "{quote}");
    }
    let restated = "[struck out: Fees rise each year.] Fees rise each year.";
    assert_eq!(standing(restated, "Fees rise each year"), Some(Standing::InForce));
}

#[test]
fn a_fraction_or_a_power_is_not_another_figure() {
    for (text, quote, verifies) in [
        ("at ½ per cent", "at 1/2 per cent", true),
        ("at 1⁄2 per cent", "at ½ per cent", true),
        ("at 2½ per cent", "at 2 1/2 per cent", true),
        ("at ½ per cent", "at 12 per cent", false),
        ("at ½ per cent", "2 per cent", false),
        ("at 1/2 per cent", "2 per cent", false),
        ("at 2½ per cent", "at 21/2 per cent", false),
        ("interest at 2½ per cent", "interest at 2", false),
        ("up to 10³ units", "up to 103 units", false),
    ] {
        assert_eq!(standing(text, quote).is_some(), verifies, "{quote} in {text}");
    }
}

#[test]
fn a_quote_cannot_tick_an_empty_box() {
    let text = "At the end of the term: ☒ it ends ☐ it renews";
    for (quote, verifies) in
        [("☐ it renews", true), ("it ends it renews", true), (text, true), ("☒ it renews", false)]
    {
        assert_eq!(standing(text, quote).is_some(), verifies, "{quote}");
    }
}
