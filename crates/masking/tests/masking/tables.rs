//! Values whose label is a heading.

use proviso_masking::{Kind, detect};

use crate::check_documents as check;

#[test]
fn a_heading_covers_its_column() {
    check(
        "Name | Passport No. | Account No. | Sort code | Tel⏎Edda Marrowby | «533418276» | «41926853» | «20-45-77» | «9123 4567»⏎Ivo Strell | «K4471902» | «70318842» | «40-11-62» | «6234 9981»
        Staff | Salary | Account | Start⏎«Edda Marrowby» | 4192685 | «70318842» | 2024-01-15⏎«Ivo Strell» | 5100000 | HSBC «70318843» / «70318844» | 2024-02-01⏎Total | 9292685 | 1,250,000.00 |
        System | Login | Password⏎Portal | emarrowby | «swordfish»⏎Vault | istrell | «Tr0ub4dor&3»⏎Wiki | guest | N/A
        姓名 | 护照号码 | 银行账号 | 联系电话 | 月薪⏎«张伟» | «533418276» | «7031884215» | «87654321» | 120000⏎«李娜» | «PE1234567» | «7031884216» | «87654322» | 135000
        序号 | 系统 | 登录密码⏎1 | 门户 | «qingshan»⏎2 | 财务 | «884213»
        Staff | Date of birth | Start date | Home address⏎«Ivo Strell» | «3 March 1980» | 1 May 2020 | «4 Larches, Hexham»⏎«Edda Marrowby» | «1975-11-02» | 2021-06-01 | See above
        Staff | Bank details |  | Grade⏎ | Sort code | Account | ⏎«Ivo Strell» | «20-45-77» | «41926853» | 1234567
        Staff | Mobile | Grade⏎«Ivo Strell» | «91234567» | A⏎Page 2 of 3⏎«Edda Marrowby» | «62349981» | B
        Staff | Grade | Passport⏎«Ivo Strell» | A | «533418276»⏎«Edda Marrowby» | «533418277»",
    );
}

#[test]
fn a_heading_covers_its_row() {
    check(
        "Staff | Edda Marrowby | Ivo Strell⏎Passport | «533418276» | «K4471902»⏎Salary | 4192685 | 5100000
        Password | «hunter22»⏎Username | emarrowby⏎Notes | None",
    );
}

#[test]
fn a_table_may_be_typed_pasted_or_scanned() {
    check(
        "| Staff | Fee | Account |⏎|---|---|---|⏎| Ivo | 5100001 | «41926853» |⏎| «Edda» | 5100002 | «70318842» |
        Staff\tFee\tAccount⏎Ivo\t5100001\t«41926853»⏎«Edda»\t5100002\t«70318842»
        Staff       Fee       Passport no.⏎«Ivo Strell»  5100001   «533418276»⏎«Edda»        5100002   «K4471902»
        staff,fee,phone⏎\"Strell, Ivo\",5100001,«91234567»⏎Edda,5100002,«62349981»
        Staff Passport No. Tel Salary⏎Ivo Strell «533418276 9123 4567» 45,000⏎Edda Marrowby «K4471902» «6234 9981» 52,500
        Staff Account Password Salary⏎Ivo | Lark Bank «4192685» «bluesky» | 45000⏎Una | Lark Bank «4192698» «Maple-9» | 45001
        姓名 护照号码 电话⏎张伟 «533418276» «87654321»⏎李娜 «533418277» «87654322»",
    );
}

#[test]
fn other_columns_survive() {
    check(
        "Item | Account balance | Phone allowance | Card limit⏎Main | 41926853 | 1200500 | 2500100
        Account | Budget⏎4000 | 1250300⏎Travel | 1250400
        It costs 9,400 [PHONE_1] a year⏎and then 9,400 in Q4
        Key | Value⏎Term | 36months⏎Region | Europe
        Staff | Passport⏎Ivo | «533418276»⏎The fees follow.⏎Service | Fee⏎Haulage | 4192685
        Telephone Support⏎The Supplier shall answer calls on all 1234567 lines within an hour.",
    );
}

#[test]
fn the_heading_names_the_kind() {
    let found = detect("Passport | Account | Tel | PIN\n533418276 | 41926853 | 91234567 | 4821");
    let kinds: Vec<_> = found.into_iter().map(|(_, kind)| kind).collect();
    assert_eq!(kinds, [Kind::Passport, Kind::Account, Kind::Phone, Kind::Secret]);
}
