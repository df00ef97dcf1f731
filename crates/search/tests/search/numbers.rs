//! Clauses asked for by number.

use crate::desk::Desk;

const DECIMAL: &str = "第七条 保密\n7.1 双方均应保密。\n7.2 保密期为五年。\n7.3 泄密者支付违约金一万元。\n\
    第十二条 解除\n12.1 不得擅自解除。\n12.2 有下列情形之一的，可以解除：\n（1）催告后未纠正的；\n\
    （2）逾期付款的；\n（3）一方破产的。\n12.3 解除后十日内结清。";
const BRACKETED: &str = "第一条 费用\n下列费用由乙方承担：(1)水费(2)电费(3)燃气费。\n其他费用由甲方承担。\n\
    第二条 解除\n（一）可以协商解除。\n（二）甲方有下列情形的，乙方可以解除：\n1、迟延交房的。\n2、拒不维修的。\n\
    （三）因不可抗力而解除。";
const STATUTE: &str = "第一条 为了保护劳动者，制定本法。\n第二条 有下列情形之一的，劳动者可以辞职：\n\
    （一）未提供劳动保护的；\n（二）拖欠工资的。\n强迫劳动的，劳动者可以立即离开。\n第三条 本法自公布之日起施行。";
const ENGLISH: &str = "ARTICLE VI\nFEES\n6.1 Fees are due in thirty (30) days.\n\
    6.2 No fee is due if (a) the goods are lost or (b) the order is cancelled.\n\
    ARTICLE VII\nINSURANCE\n7.1 The Seller insures the goods.\n7.2 The Buyer insures the site.\n\
    7.3 Cover lasts three years.";

#[test]
fn a_number_is_found_however_it_is_spelt() {
    for (text, question, start) in [
        (DECIMAL, "第十二条第二款第（三）项说了什么？", "（3）一方破产"),
        (DECIMAL, "第12条第2款第3项", "（3）一方破产"),
        (DECIMAL, "12.2（3）是什么", "（3）一方破产"),
        (DECIMAL, "第12.2条第（二）项呢", "（2）逾期付款"),
        (DECIMAL, "What does Article 7 paragraph 3 say?", "7.3"),
        (DECIMAL, "第七条第二款", "7.2"),
        (BRACKETED, "第二条第三款", "（三）因不可抗力"),
        (BRACKETED, "第二条第二款第2项", "2、拒不维修"),
        (BRACKETED, "第二条第（二）款第1项", "1、迟延交房"),
        (BRACKETED, "第一条第二款", "其他费用"),
        (BRACKETED, "第一条第（2）项", "(2)电费"),
        (STATUTE, "第二条第二款", "强迫劳动"),
        (STATUTE, "第二条第二项", "（二）拖欠工资"),
        (STATUTE, "第二条第一款第（一）项", "（一）未提供"),
        (ENGLISH, "Explain paragraph 3 of Article 7", "7.3"),
        (ENGLISH, "Article VII, Section 2", "7.2"),
        (ENGLISH, "Article VII Section 7.2", "7.2"),
        (ENGLISH, "the second paragraph of article 6", "6.2"),
        (ENGLISH, "item (b) of section 6.2", "(b) the order"),
    ] {
        let ranking = Desk::with(&[("a.txt", text)]).rank(question);
        let document = proviso_documents::Document::from_text(text);
        let [(_, span)] = &ranking.asked_by_number[..] else { panic!("{question}: {ranking:?}") };
        let found = &document.text[span.clone()];
        assert!(found.starts_with(start), "{question}: {found}");
        assert!(ranking.hits[0].span.contains(&span.start), "{question}");
    }
}

#[test]
fn a_number_that_does_not_exist_brings_no_neighbour() {
    for (text, question, number) in [
        (DECIMAL, "第十二条第九款说了什么？", "第十二条第九款"),
        (DECIMAL, "第十二条第二款第八项是什么", "第十二条第二款第八项"),
        (DECIMAL, "第九十条怎么规定的？", "第九十条"),
        (BRACKETED, "第二条第六款", "第二条第六款"),
        (STATUTE, "第三条第二款", "第三条第二款"),
        (ENGLISH, "What does Article 7 paragraph 9 say?", "Article 7 paragraph 9"),
        (ENGLISH, "Summarise section 6.2(f)", "section 6.2(f)"),
        (ENGLISH, "What does 7.8 say?", "7.8"),
    ] {
        let mut desk = Desk::with(&[("a.txt", text)]);
        desk.ask("Who insures the goods? 谁负责保密？");
        let ranking = desk.rank(question);
        assert_eq!(ranking.unknown_numbers, [number]);
        assert_eq!(ranking.hits, [], "{question}");
    }
}

#[test]
fn a_figure_or_a_statutes_section_is_no_missing_clause() {
    for question in ["Can the fee rise by 1.5?", "Does Section 365 of the Bankruptcy Code apply?"] {
        assert!(Desk::with(&[("a.txt", ENGLISH)]).rank(question).unknown_numbers.is_empty());
    }
}
