//! Values that are private by their shape or their label.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use proviso_masking::{Kind, detect};

use crate::check;

#[test]
fn phones() {
    check(
        Kind::Phone,
        "Ask Ann on «(415) 555-0132» or «415.555.0133», or «1-800-555-0199».
        New York, NY 10019 «212-555-0132» «+1-212-555-0133» 12.3 Notices
        She is at «+44 (0)20 7946 0958», «020 7946 0958» or «07700 900123».
        «+33 1 99 00 12 34», «+852 5550 1234», «0044 20 7946 0958», «+14155550132»
        «+44 (0)7700 900123» 47 and «(415) 555-⏎      0132»
        电  话：«88886666»   传　　真：«８８８８６６６７»
        Desk («415 555 0132») and «415-555-0132»x12
        Fax No.:                                                          «555 0132»
        My number is «4155550132». Call me tomorrow on «555-0132».
        Tel: «8555 0132» / «8555 0133»⏎14.2 Notices
        Tel: «030/5550132» 30 days
        请找张三«13812345678»确认，或«138 1234 5678»、«138-1234-5678»。
        号码«１３８１２３４５６７８»，«１３８　１２３４　５６７８»，«1 3 8 1 2 3 4 5 6 7 8»。
        «+86 138 1234 5678»，«(+86)13812345678»，«8613812345678»，«008613812345678»，«86-138-1234-5678»
        «13812345678» «13912345678»/«13712345678»，100元
        总机«010-12345678»，«（0755）1234 5678»，«400-123-4567»，电话：«87654321»、«87654322»
        找«13812345678»元旦前确认，Zhang-«13812345678»，Tel«13812345678»
        请拨«138 1234⏎5678»或«138\u{200b}12345678»。
        For this contract: «13812345678». Fee: «415-555-0132»",
    );
}

#[test]
fn emails() {
    check(
        Kind::Email,
        "Write to <«ann.o'neil+law@mail.example.co.uk»>, or «josé@example.com».
        邮箱«13812345678@example.com»收，«ａｎｎ＠ｅｘａｍｐｌｅ．ｃｎ»，«li@例子.cn»。
        «ann [at] example.com» bought 100 shares @ 1.50 each",
    );
}

#[test]
fn an_email_address_is_whole_wherever_a_line_broke_it() {
    check(
        Kind::Email,
        "Write to «edda.marrowby@ quillmere.example» and wait.
        Write to «edda.marrowby @quillmere.example» and wait.
        Write to «edda. marrowby@quillmere.example» and wait.
        Write to «edda .marrowby@quillmere.example» and wait.
        Write to «edda.marr owby@quillmere.example» and wait.
        Write to «edda_ marrowby@quillmere.example» and wait.
        Email: «edda.⏎marrowby@quillmere.example»
        Write to «edda.marrowby@quill mere.example» and wait.
        Write to «edda.marrowby@quillmere. example» and wait.
        Write to «edda.marrowby@quillmere .co.uk» and wait.
        Write to «edda.marrowby@mail.quillmere. co.uk» and wait.
        Write to «edda.marrowby@quillmere.c om» and wait.
        Write to «edda@quillmere.in fo» and wait.
        电子邮箱：«zhang.wei@⏎  example.cn»。
        Write to «ann@example.com». Notices take effect at once.
        Send it by post. «ann@example.com» is for copies, and so are «a@example.com» «b@example.com»
        100 units@ 1.50 each, and 20 @ 3.25",
    );
}

#[test]
fn hong_kong_labels() {
    check(
        Kind::Account,
        "薪金存入僱員之銀行戶口：«012-875-1-034921-6»。
        戶口號碼（港幣）：«004-123456-838»，儲蓄戶口 «28812345001»，銀行賬戶為«7031884215»
        轉數快識別碼：«1638294»，FPS ID: «1638295»，A/C No. «123-456789-001»
        存入戶口港幣12000000元，戶口結餘不少於5000000",
    );
    check(
        Kind::Phone,
        "手提：«9123 4567»，聯絡號碼：«2873 4416»，請致電«2873 4417»或«(852) 3526 0355»",
    );
    check(Kind::Id, "香港身份証號碼：«Z1234567»，I.D. Card No. «K1234560»");
    check(Kind::Passport, "回鄉證號碼：«H12345678»，旅行證件號碼：«533418276»");
}

#[test]
fn identity_numbers() {
    check(
        Kind::Id,
        "张三«11010519491231002X»签字，«110105 19491231 002x»，«110101199001011234»。
        «１１０１０５１９４９１２３１００２Ｘ»，«1101 0519 4912 3100 2X»
        身份证号码：«110105491231002»，身份证编号«110105491231003»
        His is «078-05-1120». SSN: «078051120». Social Security No. «078 05 1120»
        «QQ 12 34 56 C», «A123456(3)» and «S1234567D»
        ID-«110101199003071234», driver license «D7654321»
        Driver's license number «D1234567» expires 2030-01-01",
    );
    check(
        Kind::Passport,
        "Passport No. «123456789», passport «C01X00T47», my passport number is «AB 1234567».
        持«E12345678»入境，护照号码：«ＰＥ１２３４５６７»。
        Her passport, issued in Rome, is «YA1234567».",
    );
}

#[test]
fn accounts_and_cards() {
    check(
        Kind::Account,
        "Pay «GB82 WEST 1234 5698 7654 32» NOW or «DE89370400440532013000».
        IBAN: «GB00 WEST 1234 5698 7654 32» BANK OF X
        Account #: «20068160-13»   ABA #: «054001547»  Sort code «12-34-56»
        Account No. «12345678» USD. Account (USD): «12345679»
        My account at First Bank is «12345678».
        账号：«1100 1234 5678 9012 3456» 2024年1月1日前支付
        银行账户为«755912345610801»，开户行账号«６２２２０２１２３４５６７８９０１２３»
        账 号：«0200 0034 0920 1234 567»，汇至«0200 0034 0920 1234 568»
        Account number: «12345678»⏎5. Term",
    );
    check(
        Kind::Card,
        "Use «4111 1111 1111 1111» 12/28, «5555-5555-5555-4444» or «378282246310005».
        转到«6222021234567890123»即可，«6222 0212 3456 7890 123»
        Card number «1234 5678 9012 3456»",
    );
}

#[test]
fn secrets() {
    check(
        Kind::Secret,
        "Use «sk-proj-abcDEF0123456789» or «AKIAIOSFODNN7EXAMPLE».
        密钥«sk-abcdef0123456789»请保密，密码是«Abc@1234»，口令：«１２３４５６»。登录密码«qwe123»。
        The password is «hunter2». Password: «swordfish». PIN «4821», CVV «123».
        The password for the data room is «Tr0ub4dor&3», and my password is «swordfish».
        My passphrase is \"«correct horse battery»\".
        **Password:** `«p@ss w0rd»`, or password - «Summer#1»
        DB_PASSWORD=«s3cret!» and {\"api_key\": \"«abc def»\"}
        Authorization: Bearer «abcdef0123456789abcdef»
        postgres://«ann:s3cret»@localhost/db and «9f86d081884c7d659a2feaa0c55ad015»
        «-----BEGIN PRIVATE KEY-----⏎MIIB+a/b==⏎-----END PRIVATE KEY-----» is it",
    );
}

#[test]
fn paths() {
    check(
        Kind::Path,
        r"See «/home/ann/clients/acme/msa.pdf», and «~/Documents/Acme».
        It is in «C:\Users\Ann Lee\My Documents\Master Agreement.docx» on my laptop.
        Compare «/Users/ann/a.pdf» with «/Users/ann/b.pdf» and/or «\\files\legal\2024».
        Is «/home/ann/deals» what Buyer/Seller meant? Or «D:/Deals/Acme Corp» maybe?
        文件在«/home/zhang/合同/采购合同.pdf»里，«D:\客户资料\华东»里的违约金是多少？
        路径是«/Users/zhang/客户 A/合同.docx»，«D:\客户» 里
        Open («file:///srv/legal/a.pdf») or «/clients/acme/2024».",
    );
}

#[test]
fn what_contracts_are_about_survives() {
    check(
        Kind::Name,
        "$13,812,345,678.00, USD 13812345678, 13812345678.50, 15 000 000 000 and 13812345678 shares
        人民币13812345678元，￥１３８１２３４５６７８，合同金额为15000000000，13812345678元整
        汇入甲方账户5000000元，向银行账户支付12345678元，账户余额不低于10000000
        on 2024-01-15, 01/15/2024 10:30, 15.01.2024, 20240115, 2019-2024, 01-15-2024 10
        by fax on 2024-01-15 or by telephone 01/15/2024; call before 20240115
        Sections 12.3.4, 1.2.3.4.5.6.7.8.9.10.11 and 第13.8条; 99.95%; pages 1 2 3 4 5 6 7 8 9 10 11 12
        Contract No. 415-555-0132, Order #4111111111111111, Invoice number 13812345678
        合同编号：13812345678，订单号 6222021234567890，HT-2024-0115-0001，PO-13812345678
        统一社会信用代码：91110108MA01234567，Patent EP1234567, US-DOCS\\105216871.19
        204 205 206 207 208 209 210 211 212, 998 999 1000 1001 1002 1003 1004 1005
        2019 2020 2021 2022 2023, Invoice 13812345678 and 3000 4000 5000 6000 and 200 300 1500; ZIP 22102-5004
        for the account of Buyer under Section 12.3 within 30 days, up to 25000000
        The password is confidential. Password: The Customer shall keep its password secure.
        If the password is lost, or a password is compromised. 密码长度不少于8位，密码为8位。
        a trade secret is information; the key is performance; 277,760 Pin Codes; Password: [***]
        /s/ Illegible, and/or, 甲方/乙方/丙方, $5 /user/month, https://example.com/home/terms/a.html",
    );
}

fn full_width(text: &str) -> String {
    text.chars().filter_map(|c| char::from_u32(c as u32 + 0xfee0)).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn finds_are_ordered_slices_of_any_text(
        text in "(Tel|Mr |姓名：|张|先生|路|号| Road|born |\\||…|账号|passport |password|密码是|IBAN GB82|/home/|C:\\\\|@a\\.cn|138|[0-9]{1,9}\
                 |[ ./()+:“”\"\n\r-]|[é中Ｘ１　\u{200b}]|[A-Za-z]{1,4}){0,40}"
    ) {
        let mut done = 0;
        for (span, _) in detect(&text) {
            prop_assert!(done <= span.start && text.get(span.clone()).is_some_and(|s| !s.is_empty()));
            done = span.end;
        }
    }

    #[test]
    fn a_mobile_number_is_found_however_it_is_typed(
        groups in ("1[3-9][0-9]", "[0-9]{4}", "[0-9]{4}"),
        gap in "[ 　－-]?",
        is_wide: bool,
        (before, after) in ("(请找|see |：|，)", "(确认|。| today|)"),
    ) {
        let groups = [groups.0, groups.1, groups.2];
        let number = groups.map(|group| if is_wide { full_width(&group) } else { group }).join(&gap);
        let span = before.len()..before.len() + number.len();
        prop_assert_eq!(detect(&format!("{before}{number}{after}")), [(span, Kind::Phone)]);
    }
}
