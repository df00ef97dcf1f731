use proviso_text::{Entry, Money, rates, sums};

fn money(text: &str) -> Money {
    let [sum] = &sums(text)[..] else { panic!("not one sum: {text}") };
    assert_eq!(sum.span, 0..text.len(), "{text}");
    sum.money.filled().expect("a filled sum")
}

#[test]
fn a_sum_is_read_whole_in_every_usual_form() {
    for (text, amount) in [
        ("$1,250.50", 1_250.5),
        ("€1.250.000", 1_250_000.0),
        ("€1.250", 1_250.0),
        ("1.250,50 EUR", 1_250.5),
        ("EUR 1 250 000", 1_250_000.0),
        ("£1.2bn", 1.2e9),
        ("$0.125", 0.125),
        ("Rs. 1,20,000", 120_000.0),
        ("Five Thousand and Fifty Dollars ($5,050)", 5_050.0),
        ("two million pounds", 2e6),
        ("人民币8.5万元", 85_000.0),
        ("￥3,000元", 3_000.0),
        ("壹仟贰佰元伍角", 1_200.5),
        ("人民币一万五", 15_000.0),
        ("85000元（大写：捌万伍仟元整）", 85_000.0),
    ] {
        assert_eq!(money(text).amount(), amount, "{text}");
    }
}

#[test]
fn sums_compare_only_within_a_currency() {
    assert!(money("US$2m").compare(money("$1,999,999")).is_some_and(|it| it.is_gt()));
    assert!(money("RMB 500").compare(money("伍佰元")).is_some_and(|it| it.is_eq()));
    for other in ["HK$5", "A$5", "$5 CAD", "£5", "5元"] {
        assert_eq!(money("$5").compare(money(other)), None, "{other}");
    }
}

#[test]
fn a_gap_for_a_sum_is_found_and_a_bare_number_is_not() {
    let gaps = sums("$[***], $______ and 租金为____元");
    assert!(gaps.len() == 3 && gaps.iter().all(|sum| matches!(sum.money, Entry::Gap(_))));
    assert_eq!(sums("clause 12, 30 days, 第三条, 面积为 80 平方米"), []);
}

#[test]
fn a_rate_takes_in_its_restatement() {
    let text = "five percent (5%), 6.25 % or 万分之五";
    let found: Vec<_> = rates(text).map(|span| &text[span]).collect();
    assert_eq!(found, ["five percent (5%)", "6.25 %", "万分之五"]);
}
