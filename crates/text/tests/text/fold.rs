use proptest::prelude::*;
use proviso_text::{Folded, fold_case};

#[test]
fn width_case_and_spacing_do_not_count_but_a_decimal_point_does() {
    assert_eq!(fold_case("Ｏﬃce"), "office");
    assert_eq!(Folded::new("Ｐay  $1,500.").text, Folded::new("pay $1500").text);
    assert_ne!(Folded::new("1.5%").text, Folded::new("15%").text);
}

proptest! {
    #[test]
    fn folded_text_leads_back_into_its_source(source in "[a-cＡ-Ｃ0-9ﬁé½ .,甲-]{1,30}") {
        let folded = Folded::new(&source);
        prop_assume!(!folded.text.is_empty());
        let origin = folded.origin(0..folded.text.len(), &source);
        prop_assert!(source.get(origin).is_some_and(|words| !words.is_empty()));
    }
}
