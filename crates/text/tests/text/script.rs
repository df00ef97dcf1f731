use proviso_text::is_mostly_chinese;

#[test]
fn a_name_in_the_other_script_does_not_change_the_language() {
    for english in [
        "What is the cap?",
        "When must 张伟 pay?",
        "Is 北京星河数据科技有限公司 liable for late delivery?",
        "what does 不可抗力 mean here",
    ] {
        assert!(!is_mostly_chinese(english), "{english}");
    }
    for chinese in [
        "押金呢？",
        "Acme Trading Company Limited 什么时候付款？",
        "force majeure 是什么意思",
        "这份合同里的 limitation of liability 条款对我们有什么不利的地方，需要怎么修改？",
    ] {
        assert!(is_mostly_chinese(chinese), "{chinese}");
    }
}
