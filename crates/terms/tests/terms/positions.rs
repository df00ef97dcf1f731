use proviso_documents::Document;
use proviso_terms::Stated;
use proviso_terms::position::{Draft, Limit, Rule, Side};
use proviso_text::Certainty;

use crate::terms_on;

const ENGLISH: &str = "This Agreement is dated 1 March 2025 and is made between Alder Foods Ltd (the \"Customer\") and Birch Tools Inc. (the \"Supplier\").";
const CHINESE: &str =
    "甲方（买方）：澄川食品有限公司\n\n乙方（卖方）：岚岳装备有限公司\n\n签订日期：2025年3月1日";

fn decide(preamble: &str, clause: &str, position: &str, party: &str) -> String {
    let text = format!("{preamble}\n\n{clause}\n");
    let (document, terms) = (Document::from_text(&text), terms_on("2026-01-01", &text, &[]));
    let facts = Stated::read(&document, "").facts;
    let side = Side::find(&document, &facts.parties, party);
    let draft = Draft { kind: facts.kind, terms: &terms, side: side.as_ref() };
    match Rule::read(position).map(|rule| rule.decide(draft)) {
        Some(Certainty::Stated(it)) => match (it.meets, it.reworded) {
            (true, _) => "meets".into(),
            (false, None) => "conflicts".into(),
            (false, Some(words)) => format!("conflicts: {words}"),
        },
        _ => "unclear".into(),
    }
}

fn side(text: &str, party: &str) -> Option<Side> {
    let document = Document::from_text(text);
    Side::find(&document, &Stated::read(&document, "").facts.parties, party)
}

/// A line that starts with `#` is the draft's clause, for the positions below it. A conflict
/// may come with any wording, but `conflicts!` must come with none.
fn check(preamble: &str, party: &str, cases: &str) {
    let (mut clause, mut wrong) = ("", Vec::new());
    for line in cases.lines().map(str::trim).filter(|line| !line.is_empty()) {
        let Some((position, expected)) = line.split_once(" => ") else {
            clause = line.trim_start_matches("# ");
            continue;
        };
        let found = decide(preamble, clause, position, party);
        if found != expected.trim_end_matches('!')
            && !(expected == "conflicts" && found.starts_with("conflicts"))
        {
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
        The term for returning documents is 30 days at most => unclear
        The warranty lasts at least 12 months => unclear
        The notice period is 30 days at most => unclear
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
        English or US law => meets
        Disputes go to the courts of Delaware, under its law => unclear
        适用中国法律 => conflicts
        # This Agreement is governed by the laws of England and Wales.
        English or Delaware law => meets
        # This Agreement is governed by Texas law.
        English law => conflicts: This Agreement is governed by English law.
        # This Agreement is governed by English law, and the courts of England and Wales decide.
        Delaware law => conflicts!
        # This Agreement is governed by the laws of the Republic of China.
        PRC law => conflicts
        # 本协议适用美国纽约州法律。
        Not New York law => conflicts
        # The Supplier shall deliver the goods.
        English law => unclear";
    check(ENGLISH, "", cases);
}

#[test]
fn payment_renewal_and_caps_are_decided() {
    let cases = "
        # The Customer shall pay each invoice within sixty (60) days of receipt.
        Payment within 30 days => conflicts: The Customer shall pay each invoice within 30 days of receipt.
        We have at least 45 days to pay => meets
        Net 60 or longer => meets
        No automatic renewal => unclear
        # This Agreement lasts for one year, and renews automatically for successive two-year terms unless either party gives 180 days' notice.
        The agreement does not renew automatically. => conflicts
        Any renewal is for one year at most => conflicts
        Notice to stop renewal is 90 days at most => conflicts
        Renewal does not raise the price => unclear
        # The Supplier's total liability to the Customer shall not exceed $50,000.
        Liability is capped => meets
        No unlimited liability => meets
        The liability cap is at least $1m => conflicts: The Supplier's total liability to the Customer shall not exceed $1m.
        The liability cap is at least £10,000 => unclear
        Our liability is capped => unclear
        Each party's liability is capped => unclear";
    check(ENGLISH, "Alder", cases);
    let ours = "# The Supplier's total liability to the Customer shall not exceed $50,000.
        Our liability is capped => meets
        # The parties agree that the Customer may terminate this Agreement on 30 days' notice.
        We may terminate for convenience => unclear
        # The Supplier may terminate this Agreement on 30 days' notice.
        We may terminate for convenience => meets
        # The fee is £500 per month.
        The price is at most £400 => conflicts
        The price is at most £5,000 => unclear
        The price is at most £600 a month => meets";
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
        There is no non-solicitation clause => unclear
        # The Customer shall not compete with the Supplier for two years.
        We are not bound by a non-compete. => unclear
        # Nothing in this Agreement means that a party may not compete with the other.
        No non-compete => unclear
        # Either party may disclose what a competent authority requires.
        No non-compete => unclear";
    check(ENGLISH, "the Supplier", cases);
}

#[test]
fn chinese_positions_are_decided_too() {
    let cases = "
        # 本合同有效期为五年，自签订之日起计算。本合同适用中华人民共和国法律。
        合同期限不超过三年 => conflicts: 本合同有效期为三年，自签订之日起计算。
        期限最长五年。 => meets
        适用中国法律 => meets
        适用中国香港法或新加坡法 => conflicts
        不得自动续约 => unclear
        PRC law => meets
        # 甲方应在收到发票后90日内付款。乙方离职后两年内不得从事与甲方有竞争关系的业务。试用期为六个月。
        付款期限不超过30天 => conflicts
        我方不承担竞业限制义务 => conflicts
        竞业限制期限不超过两年 => meets
        试用期最长两个月 => conflicts: 试用期为两个月。
        质保期不少于一年 => unclear";
    check(CHINESE, "卖方", cases);
}

#[test]
fn a_side_goes_by_the_name_that_the_clauses_use() {
    let put = |text: &str, party: &str, position: &str| {
        side(text, party).map(|side| side.put_into(position))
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
    let (document, side) = (Document::from_text(&text), side(&text, "Alder Foods").unwrap());
    assert_eq!(
        side.fill("[Us] may audit [them]. [Them] shall help.", &document),
        "The Customer may audit the Supplier. The Supplier shall help."
    );
}

#[test]
fn any_limit_can_be_held_against_a_clause() {
    let limit = Limit::of("The warranty lasts at least 12 months").unwrap();
    assert_eq!(limit.kept_in("The goods are warranted for ninety (90) days."), [false]);
    assert_eq!(limit.kept_in("The goods are warranted for two years."), [true]);
    assert_eq!(limit.kept_in("The goods are warranted."), [false; 0]);
}
