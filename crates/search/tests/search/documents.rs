use crate::desk::{Desk, LEASE, SUPPLY};

const JUNE: &str = "Monthly Report: June 2025\n\nRevenue was 410,000.\n\nStaff numbered 31.";
const JULY: &str =
    "Monthly Report: July 2025\n\nRevenue was 520,000, up on June.\n\nStaff numbered 35.";
const NDA: &str = "NON-DISCLOSURE AGREEMENT\n\n1. Secrecy. Cedar Labs shall keep the designs \
    secret.\n\n2. Governing law. The laws of Scotland govern this Agreement.";

fn contracts() -> Desk {
    Desk::with(&[("alder_2025.txt", SUPPLY), ("scan0042.txt", NDA), ("办公室.txt", LEASE)])
}

#[test]
fn a_document_is_named_by_file_title_party_or_kind() {
    for (question, name) in [
        ("Which law governs scan0042.txt?", "scan0042.txt"),
        ("Which law governs the non-disclosure agreement?", "scan0042.txt"),
        ("Which law governs the NDA?", "scan0042.txt"),
        ("Which law governs the Cedar contract?", "scan0042.txt"),
        ("Which law governs our deal with Alder?", "alder_2025.txt"),
        ("Which law governs the first contract?", "alder_2025.txt"),
        ("租赁合同由哪个法院管辖？", "办公室.txt"),
    ] {
        assert_eq!(contracts().ask(question).scope, [name], "{question}");
    }
}

#[test]
fn a_subject_that_is_also_in_a_name_names_nothing() {
    let statutes = [
        ("劳动合同法.txt", "第一条 劳动合同应当书面订立。"),
        ("劳动法.txt", "第一条 劳动合同期满即终止。"),
    ];
    assert_eq!(Desk::with(&statutes).ask("劳动合同到期怎么办？").scope.len(), 2);
    assert_eq!(Desk::with(&statutes).ask("劳动合同法怎么规定？").scope, ["劳动合同法.txt"]);
    let files = [("payment.txt", "Payment is by cheque."), ("supply.txt", SUPPLY)];
    assert_eq!(Desk::with(&files).ask("When is payment due?").scope.len(), 2);
}

#[test]
fn and_june_asks_the_same_of_the_other_report() {
    for (names, first, second) in [
        (["a.txt", "b.txt"], "What was revenue in the July report?", "and June?"),
        (["2025-06.txt", "2025-07.txt"], "What was July's revenue?", "What about June?"),
        (["六月报告.txt", "七月报告.txt"], "7月的revenue是多少？", "那6月呢？"),
    ] {
        let mut desk = Desk::with(&[(names[0], JUNE), (names[1], JULY)]);
        assert_eq!(desk.ask(first).scope, [names[1]], "{first}");
        let found = desk.ask(second);
        assert_eq!(found.scope, [names[0]], "{second}");
        found.within(1, "410,000");
        assert_eq!(desk.ask("How many staff?").scope, [names[0]]);
        assert_eq!(desk.ask("Compare June and July").scope, names);
    }
}

#[test]
fn that_document_resolves_ten_turns_later() {
    for question in ["In that document, which law governs?", "那份合同适用哪国法律？"] {
        let mut desk = contracts();
        desk.ask("Who must keep the designs secret?");
        for n in 0..10 {
            desk.ask(&format!("By the way, my lucky number on holiday weekends is {n}"));
        }
        assert_eq!(desk.ask(question).scope, ["scan0042.txt"], "{question}");
    }
}

#[test]
fn this_document_is_the_one_in_the_viewer() {
    let mut desk = contracts();
    desk.viewing = Some(1);
    assert_eq!(desk.ask("Which law governs this contract?").scope, ["scan0042.txt"]);
}

#[test]
fn a_question_that_the_named_document_cannot_answer_moves_on() {
    let mut desk = contracts();
    desk.ask("Which law governs the NDA?");
    desk.ask("What interest is due on overdue sums?").within(1, "4% a year");
}

#[test]
fn a_question_on_all_documents_gives_each_a_turn() {
    for question in
        ["Which law or court governs each contract?", "所有合同的适用法律和管辖法院是什么？"]
    {
        let mut desk = contracts();
        desk.ask("Who keeps secrets in the NDA?");
        let found = desk.ask(question);
        for words in ["England and Wales", "Scotland", "人民法院"] {
            found.within(3, words);
        }
    }
}

fn companies() -> Desk {
    let english = |party| {
        format!(
            "SUPPLY AGREEMENT\n\nThis Agreement is made between {party} and Birch Machines Inc.\n\n1. Cap. Liability is capped at the fees."
        )
    };
    let chinese =
        |party| format!("采购合同\n甲方：{party}\n乙方：青禾食品有限公司\n第一条 违约金为一万元。");
    Desk::with(&[
        ("a.txt", &english("Halden Industries Ltd")),
        ("b.txt", &english("Tamarind Pharma Inc.")),
        ("c.txt", &chinese("北京星河科技有限公司")),
        ("d.txt", &chinese("宁波远岚物流有限公司")),
    ])
}

#[test]
fn a_contract_that_is_not_attached_is_named_and_no_other_stands_in() {
    for (question, name) in [
        ("What is the cap in the Quorvex Industries contract?", "Quorvex Industries"),
        ("what is the cap in the quorvex industries agreement", "quorvex industries"),
        ("What is the cap in the Quorvex Pharma Supply Agreement?", "Quorvex Pharma Supply"),
        ("Is liability capped in our contract with Quorvex Ltd?", "Quorvex Ltd"),
        ("Quorvex's contract: what is the cap?", "Quorvex"),
        ("北京天枢科技有限公司的合同违约金是多少？", "北京天枢科技有限公司"),
        ("我们和天枢物流签的合同，违约金是多少？", "天枢物流"),
    ] {
        let mut desk = companies();
        let ranking = desk.rank(question);
        assert_eq!(ranking.unknown_documents, [name]);
        assert!(ranking.scope.is_empty() && ranking.hits.is_empty(), "{question}");
        desk.ask(question);
        assert_eq!(desk.rank("And the fees?").unknown_documents, [name]);
    }
    let only = Desk::with(&[("supply.txt", SUPPLY)]);
    assert_eq!(only.rank("Which law governs the Quorvex contract?").unknown_documents, ["Quorvex"]);
}

#[test]
fn an_attached_contract_is_found_by_its_whole_name_or_a_slip_of_it() {
    for (question, name) in [
        ("What is the cap in the Halden Industries contract?", "a.txt"),
        ("What is the cap in the Haldon contract?", "a.txt"),
        ("Compare the Tamarind contract with the Quorvex Industries contract", "b.txt"),
        ("请看一下星河科技的合同，违约金是多少？", "c.txt"),
    ] {
        assert_eq!(companies().ask(question).scope, [name], "{question}");
    }
}

#[test]
fn a_stranger_or_a_kind_of_contract_is_no_missing_contract() {
    for question in [
        "Can we assign our rights to Quorvex Industries?",
        "Is liability capped in the Master Services Agreement?",
        "Can we sign a contract with Quorvex?",
        "可以转让给天枢科技有限公司吗？",
    ] {
        let ranking = companies().rank(question);
        assert!(ranking.unknown_documents.is_empty(), "{question}");
        assert_eq!(ranking.scope.len(), 4, "{question}");
    }
}
