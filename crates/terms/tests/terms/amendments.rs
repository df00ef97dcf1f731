use proviso_documents::Document;
use proviso_terms::Kind::*;
use proviso_terms::{Family, KeyTerms, Stated, families};

use crate::{day, value};

const CONTRACT: &str = "SUPPLY AGREEMENT\n\nThis Agreement is made on 1 April 2024 (the \"Effective Date\") between Northwind Ltd (\"Supplier\") and Contoso Ltd (\"Buyer\").\n\n1. Term\n\nThe term of this Agreement is two years from the Effective Date. It renews automatically for successive one-year terms unless a party gives sixty (60) days' notice.\n\n2. Payment\n\nInvoices are payable within sixty (60) days.\n\n3. Law\n\nThis Agreement is governed by English law.";

fn amendment(date: &str, change: &str) -> String {
    format!(
        "AMENDMENT TO SUPPLY AGREEMENT\n\nThis Amendment is made on {date} between Northwind Ltd and Contoso Ltd.\n\nWHEREAS the parties entered into a Supply Agreement dated 1 April 2024, whose term is two years.\n\n1. {change}\n\n2. This Amendment is governed by the laws of Ireland."
    )
}

fn read(texts: &[&str]) -> (Vec<Family>, KeyTerms) {
    let stated: Vec<_> = texts
        .iter()
        .enumerate()
        .map(|(n, text)| Stated::read(&Document::from_text(text), &n.to_string()))
        .collect();
    let families = families(&stated.iter().collect::<Vec<_>>());
    let amendments: Vec<_> = families[0].amendments.iter().map(|index| &stated[*index]).collect();
    let terms =
        KeyTerms::work_out(&stated[families[0].contract], &amendments, &[], day("2025-09-01"));
    (families, terms)
}

#[test]
fn each_way_of_wording_a_change_overrides_its_term_alone() {
    for (change, expected) in [
        ("The Term is hereby extended until 30 June 2028.", "2028-06-30 P60D P60D"),
        (
            "The term of the Agreement is extended for an additional eighteen (18) months.",
            "2027-10-01 P60D P60D",
        ),
        (
            "Clause 1 is replaced by: \"The term of this Agreement is five years from the Effective Date.\"",
            "2029-04-01  P60D",
        ),
        (
            "In Clause 1, \"sixty (60) days\" is replaced with \"ninety (90) days\".",
            "2026-04-01 P90D P60D",
        ),
        (
            "The notice period for non-renewal is changed from 60 days to 120 days.",
            "2026-04-01 P120D P60D",
        ),
        (
            "Clause 2 is amended to read: \"Invoices are payable within 30 days.\"",
            "2026-04-01 P60D P30D",
        ),
        ("Clause 2 is deleted.", "2026-04-01 P60D "),
        ("From now on the Buyer gets 90 days to pay each invoice.", "2026-04-01 P60D "),
        ("The Supplier's address is changed.", "2026-04-01 P60D P60D"),
    ] {
        let (_, terms) = read(&[CONTRACT, &amendment("5 May 2025", change)]);
        let found = [Ends, NoticeToStopRenewal, PaymentTerm].map(|kind| value(&terms, kind));
        assert_eq!(found.join(" "), expected, "{change}");
        let kept = [Signed, GoverningLaw].map(|kind| value(&terms, kind));
        assert_eq!(kept, ["2024-04-01", "England"], "{change}");
        assert_eq!(terms.get(RenewsFor).is_some(), terms.get(NoticeToStopRenewal).is_some());
    }
}

#[test]
fn amendments_apply_in_the_order_of_their_dates_and_the_chain_is_kept() {
    let second = amendment("1 August 2025", "The Term is further extended by one year.");
    let first = amendment("5 May 2025", "The Term is extended to 31 December 2026.");
    let (families, terms) = read(&[&second, CONTRACT, &first, &second]);
    assert_eq!(families, [Family { contract: 1, amendments: vec![2, 0], copies: vec![3] }]);
    let ends = terms.get(Ends).unwrap();
    let chain = ends.replaces.iter().chain([ends]);
    let chain: Vec<_> =
        chain.map(|t| format!("{} in {}", t.value, t.source.as_ref().unwrap().document)).collect();
    assert_eq!(chain, ["2026-04-01 in 1", "2026-12-31 in 2", "2027-12-31 in 0"]);
    assert_eq!(value(&terms, LastDayForNotice), "2027-11-01");
}

#[test]
fn an_amendment_leaves_other_contracts_alone() {
    let change = amendment("5 May 2025", "The Term is extended to 31 December 2030.");
    let other_parties = CONTRACT.replace("Contoso", "Fabrikam");
    assert_eq!(read(&[&other_parties, &change]).0.len(), 2);

    let other_date = CONTRACT.replace("1 April 2024", "2 May 2023");
    assert_eq!(
        read(&[&other_date, CONTRACT, &change]).0[1],
        Family { contract: 1, amendments: vec![2], copies: vec![] }
    );
    assert_eq!(read(&[&other_date, &change]).0.len(), 2);
}

#[test]
fn a_chinese_supplement_overrides() {
    let parties = "甲方：示例科技有限公司\n\n乙方：样本贸易有限公司";
    let contract = format!(
        "服务合同\n\n{parties}\n\n第一条 本合同有效期自2024年4月1日起至2026年3月31日止。\n\n第二条 服务费为每月8000元。\n\n签订日期：2024年3月20日"
    );
    let supplement = format!(
        "补充协议\n\n{parties}\n\n双方于2024年3月20日签订《服务合同》，现补充如下：\n\n一、原合同有效期延长至2027年9月30日。\n\n二、服务费由每月8000元调整为每月9000元。\n\n签订日期：2025年6月1日"
    );
    let (_, terms) = read(&[&contract, &supplement]);
    assert_eq!([Ends, Price].map(|kind| value(&terms, kind)), ["2027-09-30", "每月9000元"]);
}
