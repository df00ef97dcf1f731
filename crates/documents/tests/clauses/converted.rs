//! The tree of text that a conversion has run together, and of numbers that were mistyped.

use proviso_documents::Document;

fn numbers(text: &str) -> String {
    let document = Document::from_text(&text.replace('¶', "\n\n"));
    let numbers = document.clauses.iter().filter_map(|clause| clause.number.as_deref());
    numbers.collect::<Vec<_>>().join(" ")
}

#[test]
fn clause_one_is_no_item_of_a_headed_recital() {
    let text = "A. The Seller. It makes pumps.¶B. The Buyer. It wants some.¶1. SALE¶1.1 It sells them.¶2. PRICE";
    assert_eq!(numbers(text), "A B 1 1.1 2");
}

#[test]
fn a_page_number_neither_opens_a_clause_nor_hides_a_schedule() {
    let text = "1 EXHIBIT 10.5¶1. Sale. It sells pumps.¶2. Price. It is fixed.¶16 EXHIBIT B¶PRICES¶1. Pumps. Each is $5.";
    assert_eq!(numbers(text), "1 2 Exhibit B Exhibit B, 1");
}

#[test]
fn a_clause_is_found_where_the_stop_before_it_is_missing() {
    let text = "1. Work¶1.1 It excludes:¶1.1.1 oils and fluids, 1.1.2 repairs to the body or 1.1.3 new tyres.¶\
        1.2 See clauses 1.2.1, 1.2.2 and the rest, which bind the Buyer 2. Fleet Size 2.1 The fleet is ten vans in all.";
    assert_eq!(numbers(text), "1 1.1 1.1.1 1.1.2 1.1.3 1.2 2 2.1");
}

#[test]
fn a_lettered_item_may_touch_its_words_or_follow_a_heading() {
    let text = "1. PAYMENT a. Annual Fee. The buyer will pay the annual fee in advance.¶b.All payments are net.";
    assert_eq!(numbers(text), "1 1(a) 1(b)");
}

#[test]
fn an_item_belongs_to_the_clause_that_holds_the_one_before_it() {
    let text =
        "1. Claims¶1.1(a) A notice gives:¶(i) the sum; and¶(ii) the cause.¶(b) The buyer helps.";
    assert_eq!(numbers(text), "1 1.1 1.1(i) 1.1(ii) 1.1(b)");
}

#[test]
fn a_mistyped_number_does_not_end_its_clause() {
    let document =
        Document::from_text("5. Duties\n\n5.1 It pays.\n\n6.2 It insures.\n\n5.3 It repairs.");
    assert!(document.clauses[1..].iter().all(|clause| clause.parent == Some(0)));
}

#[test]
fn a_statute_at_the_start_of_a_line_is_no_clause() {
    assert_eq!(
        numbers(
            "1. Data. It is as defined in 47 U.S.C.¶§222 (as amended) for all.¶2. Term. One year."
        ),
        "1 2"
    );
}

#[test]
fn a_page_number_before_a_legend_does_not_take_the_next_clause_s_number() {
    let text = "1. SALE¶a) It sells pumps.¶2 CONFIDENTIAL MATERIALS OMITTED. ASTERISKS DENOTE OMISSIONS, WHICH WERE FILED SEPARATELY.¶\
        b) It fits them.¶2. PRICE";
    assert_eq!(numbers(text), "1 1(a) 1(b) 2");
}

#[test]
fn a_list_of_surviving_articles_opens_none() {
    let text =
        "1. End¶(a) These go on:¶Article 1 (\"Definitions\"), and Article 9.¶(b) The rest stop.";
    assert_eq!(numbers(text), "1 1(a) 1(b)");
}

#[test]
fn numbers_may_be_letter_spaced() {
    let text =
        "10.12 Notices. They are:¶(i) written;¶( i i ) signed.¶1 0 . 1 3¶Law. English law applies.";
    assert_eq!(numbers(text), "10.12 10.12(i) 10.12(ii) 10.13");
}
