use proviso_documents::Document;
use proviso_terms::position::{Decision, Draft, Limit, Rule, Side};

use crate::terms_on;

const ENGLISH: &str = "This Agreement is dated 1 March 2025 and is made between Alder Foods Ltd (the \"Customer\") and Birch Tools Inc. (the \"Supplier\").";
const CHINESE: &str =
    "甲方（买方）：澄川食品有限公司\n\n乙方（卖方）：岚岳装备有限公司\n\n签订日期：2025年3月1日";

fn decide(preamble: &str, clause: &str, position: &str, party: &str) -> String {
    let text = format!("{preamble}\n\n{clause}\n");
    let (document, terms) = (Document::from_text(&text), terms_on("2026-01-01", &text, &[]));
    let side = Side::find(&document, &terms.parties, party);
    let draft = Draft { document: &document, id: "", terms: &terms, side: side.as_ref() };
    match Rule::read(position).and_then(|rule| rule.decide(draft)) {
        None => "model".into(),
        Some(Decision::Silent) => "silent".into(),
        Some(Decision::Stated(it)) => match (it.meets, it.reworded) {
            (None, _) => "unclear".into(),
            (Some(true), _) => "meets".into(),
            (Some(false), None) => "conflicts".into(),
            (Some(false), Some(words)) => format!("conflicts: {words}"),
        },
    }
}

/// A line that starts with `#` is the draft's clause, for the positions below it.
fn check(preamble: &str, party: &str, cases: &str) {
    let (mut clause, mut wrong) = ("", Vec::new());
    for line in cases.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let Some((position, expected)) = line.split_once(" => ") else {
            clause = line.trim_start_matches("# ");
            continue;
        };
        let found = decide(preamble, clause, position, party);
        if found != expected && !(expected == "conflicts" && found.starts_with("conflicts")) {
            wrong.push(format!("{clause}\n    {line}\n    found {found}"));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn a_limit_on_the_term_is_read_however_it_is_worded() {
    let cases = "
        # This Agreement shall continue for five (5) years from the date of this Agreement.
        Three years at most => conflicts: This Agreement shall continue for three years from the date of this Agreement.
        The term must not exceed 36 months. => conflicts
        The initial term is no longer than five years => meets
        We do not accept a term of more than 60 months => meets
        Term: less than 5 years => conflicts
        The contract lasts at least 2 years => meets
        Between one year and three years => conflicts
        The term for returning documents is 30 days at most => model
        The warranty lasts at least 12 months => model
        # This Agreement starts on 1 April 2025 and expires on 31 March 2028.
        Three years at most => meets
        35 months or less => conflicts
        # This Agreement shall continue in perpetuity.
        Ten years at most => conflicts
        # The term of this Agreement is [***] years.
        Three years at most => unclear";
    check(ENGLISH, "", cases);
    let undated = "# This Agreement lasts for a period of four years from the Go-Live Date.
        Three years at most => conflicts";
    check("", "", undated);
}

#[test]
fn a_choice_of_law_is_compared_by_place() {
    let cases = "
        # This Agreement is governed by the laws of the State of New York.
        English or Delaware law => conflicts: This Agreement is governed by the laws of England.
        The agreement must be governed by New York law. => meets
        Not California law => meets
        We never accept the law of New York => conflicts
        United States law => model
        Disputes go to the courts of Delaware, under its law => model
        适用中国法律 => conflicts
        # This Agreement is governed by the laws of England and Wales.
        English or Delaware law => meets
        # This Agreement is governed by Texas law.
        English law => conflicts: This Agreement is governed by English law.
        # The Supplier shall deliver the goods.
        English law => silent";
    check(ENGLISH, "", cases);
}

#[test]
fn payment_renewal_and_caps_are_decided() {
    let cases = "
        # The Customer shall pay each invoice within sixty (60) days of receipt.
        Payment within 30 days => conflicts: The Customer shall pay each invoice within 30 days of receipt.
        We have at least 45 days to pay => meets
        Net 60 or longer => meets
        No automatic renewal => silent
        # This Agreement lasts for one year, and renews automatically for successive two-year terms unless either party gives 180 days' notice.
        The agreement does not renew automatically. => conflicts
        Any renewal is for one year at most => conflicts
        Notice to stop renewal is 90 days at most => conflicts
        Renewal does not raise the price => model
        # The Supplier's total liability to the Customer shall not exceed $50,000.
        Liability is capped => meets
        No unlimited liability => meets
        The liability cap is at least $1m => conflicts: The Supplier's total liability to the Customer shall not exceed $1m.
        The liability cap is at least £10,000 => model
        Our liability is capped => model
        Each party's liability is capped => model";
    check(ENGLISH, "Alder", cases);
    let ours = "# The Supplier's total liability to the Customer shall not exceed $50,000.
        Our liability is capped => meets";
    check(ENGLISH, "birch tools", ours);
}

#[test]
fn a_duty_is_judged_by_its_own_length_and_not_by_the_term() {
    let cases = "
        # This Agreement lasts for one year. For five (5) years after it ends, the Supplier shall not engage in any business that competes with the Customer. The duty to keep Confidential Information secret survives for seven years after termination.
        No non-compete => conflicts
        We are not bound by a non-compete. => conflicts
        No non-compete longer than 12 months => conflicts: For 12 months after it ends, the Supplier shall not engage in any business that competes with the Customer.
        Confidentiality lasts three years at most => conflicts
        Confidentiality obligations last at least five years => meets
        There is no non-solicitation clause => silent
        # The Customer shall not compete with the Supplier for two years.
        We are not bound by a non-compete. => model
        # Nothing in this Agreement means that a party may not compete with the other.
        No non-compete => model
        # Either party may disclose what a competent authority requires.
        No non-compete => silent";
    check(ENGLISH, "the Supplier", cases);
}

#[test]
fn in_an_nda_the_undertakings_are_those_of_confidentiality() {
    let cases = |verdict| {
        format!(
            "# The undertakings in clauses 2 and 3 will continue in force indefinitely.
            Confidentiality lasts five years at most => {verdict}"
        )
    };
    check(&format!("NON-DISCLOSURE AGREEMENT\n\n{ENGLISH}"), "Supplier", &cases("conflicts"));
    check(&format!("SUPPLY AGREEMENT\n\n{ENGLISH}"), "Supplier", &cases("model"));
}

#[test]
fn chinese_positions_are_decided_too() {
    let cases = "
        # 本合同有效期为五年，自签订之日起计算。本合同适用中华人民共和国法律。
        合同期限不超过三年 => conflicts: 本合同有效期为三年，自签订之日起计算。
        期限最长五年。 => meets
        适用中国法律 => meets
        适用中国香港法或新加坡法 => conflicts
        不得自动续约 => silent
        PRC law => meets
        # 甲方应在收到发票后90日内付款。乙方离职后两年内不得从事与甲方有竞争关系的业务。试用期为六个月。
        付款期限不超过30天 => conflicts
        我方不承担竞业限制义务 => conflicts
        竞业限制期限不超过两年 => meets
        试用期最长两个月 => conflicts: 试用期为两个月。
        质保期不少于一年 => model";
    check(CHINESE, "卖方", cases);
}

#[test]
fn a_side_goes_by_the_name_that_the_clauses_use() {
    let put = |text: &str, party: &str, position: &str| {
        let (document, terms) = (Document::from_text(text), terms_on("2026-01-01", text, &[]));
        Side::find(&document, &terms.parties, party).map(|side| side.put_into(position))
    };
    let english = format!("{ENGLISH}\n\nThe Supplier shall deliver. The Supplier shall invoice.");
    let position = "We are paid in US dollars, and our tools stay with us.";
    let expected = "Supplier is paid in US dollars, and Supplier's tools stay with Supplier.";
    assert_eq!(put(&english, "Birch", position).unwrap(), expected);
    assert_eq!(put(&english, "Cedar", position), None);
    let form =
        "租赁合同\n\n出租人（甲方）：____\n\n承租人（乙方）：____\n\n乙方应付租金。乙方不得转租。";
    assert_eq!(put(form, "承租方", "我方可以转租").unwrap(), "乙方可以转租");
}

#[test]
fn fallback_wording_takes_the_drafts_names() {
    let text = format!(
        "{ENGLISH}\n\nThe Supplier shall deliver to the Customer. The Customer shall pay the Supplier."
    );
    let (document, terms) = (Document::from_text(&text), terms_on("2026-01-01", &text, &[]));
    let side = Side::find(&document, &terms.parties, "Alder Foods").unwrap();
    assert_eq!(
        side.fill("[Us] may audit [them]. [Them] shall help.", &document),
        "The Customer may audit the Supplier. The Supplier shall help."
    );
}

#[test]
fn any_limit_can_be_held_against_a_clause() {
    let limit = Limit::of("The warranty lasts at least 12 months").unwrap();
    assert_eq!(limit.is_kept_in("The goods are warranted for ninety (90) days."), Some(false));
    assert_eq!(limit.is_kept_in("The goods are warranted for two years."), Some(true));
    assert_eq!(limit.is_kept_in("The goods are warranted."), None);
}
