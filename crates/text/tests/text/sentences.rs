use proviso_text::{sentences, typed_sentences};

#[test]
fn sentences_survive_legal_abbreviations() {
    let text = "4.1 Acme Inc. (the \"Seller\") pays U.S. Dollars 1.5 under Sec. 3, i.e. now. It is sold by Acme Ltd. The rest is \"as is.\" See Exhibit A. Done? 甲方付款。乙方称：“已收到！”完";
    let found: Vec<_> = sentences(text).into_iter().map(|span| &text[span]).collect();
    let expected = [
        "4.1 Acme Inc. (the \"Seller\") pays U.S. Dollars 1.5 under Sec. 3, i.e. now.",
        "It is sold by Acme Ltd.",
        "The rest is \"as is.\"",
        "See Exhibit A.",
        "Done?",
        "甲方付款。",
        "乙方称：“已收到！”",
        "完",
    ];
    assert_eq!(found, expected);
}

#[test]
fn a_typed_sentence_may_start_in_lower_case() {
    let found: Vec<_> =
        typed_sentences("ask Mr. Li, e.g. today. actually no! 改为五万。好").collect();
    assert_eq!(found, ["ask Mr. Li, e.g. today.", "actually no!", "改为五万。", "好"]);
}
