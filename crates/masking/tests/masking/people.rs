//! People's names, street addresses and dates of birth.

use proviso_masking::Kind;

use crate::{check, check_documents};

#[test]
fn parties_signatories_and_contacts() {
    check(
        Kind::Person,
        r#"This lease is between Quillmere Foods Ltd and «Edda Marrowby» (the "Tenant").
        It is made between «Ivo Strell» and Tarnwick Logistics Limited, a company.
        BETWEEN:⏎(1) TARNWICK LIMITED (the Company); and⏎(2) «IVO STRELL» (the Executive).
        Quillmere Inc., a Delaware corporation, and «Oluwaseun Adeyemi-Clarke», an individual
        By: /s/ «Eric C. Thornby» Name: «Eric C. Thornby» Title: Vice President
        /s/ «Hans van Dorren» TARNWICK HOLDINGS LIMITED
        Attention: «Richard J. Tolland» «Todd E. Wray» Facsimile: none
        Attn: «Sonny Alder» and «Ned Prewitt», General Counsel
        Signed by «José Álvarez» in the presence of «Siobhán O'Rourke»
        Name: «CHAN Tai Man»⏎Name: «Marrowby, Anne»⏎Name | «Wei ZHANG»
        The Supplier's project manager is «Priya Raghunathan», who reports to Dr. «Okafor».
        ______________⏎«Tamsin Orrell»⏎Managing Director
        It is between «Rowan Field» and «Tavish Stone» (together, the "Tenants").
        Queries go to «Corwin Vasseur», Director.
        Landlord: «Henrik Dalgaard»⏎Tenant: Tarnwick Logistics Ltd
        Party | Contact | Role⏎Supplier | «Edda Marrowby» | Sales
        Key contacts⏎Name | Role⏎«Ivo Strell» | Haulage"#,
    );
}

#[test]
fn chinese_parties_signatories_and_contacts() {
    check(
        Kind::Person,
        "出租方（甲方）：«张伟»  承租方（乙方）：«欧阳晓燕»
        甲方：杭州青岚科技有限公司⏎法定代表人：«王建国»⏎联系人：«李娜»、«赵志强»  职务：经理
        乙方（签字）：«陈 静»    日期：2024年1月1日
        甲方指定«刘思远»为项目联系人，乙方的负责人是«周明轩»。
        本合同由青岚公司与«孙丽华»（以下简称“乙方”）订立，通知应交«黄»先生或«林晓峰»女士。
        僱員姓名：«陳大文»（«Chan Tai Man»），見證人：«黃美玲»
        委托代理人：«阿依古丽·买买提»
        本合約由«陳志明»（「業主」）訂立，乙方指派员工«杨帆»负责，维修由施工方负责。
        «吴国栋»，男，汉族
        单位 | 联系人⏎青岚公司 | «郑海涛»",
    );
}

#[test]
fn companies_courts_offices_and_blanks_survive() {
    check_documents(
        r#"between Morgan Stanley Capital Group Inc. and Glaxo Wellcome, a company incorporated in England
        Attention: General Counsel. Attn: Accounts Payable. Attention: Legal Department
        Name: ______ Title: ______ By: /s/ Authorized Signatory Company Name: Kestrel Vantage
        between Buyer and Seller, the Amended and Restated Bylaws, Papa Tom's International, Inc. and Papa Tom's staff, governed by the laws of New York and Hong Kong
        the courts of San Francisco, the Delaware Court of Chancery and the Wall Street Journal
        Name: Tarnwick Haulage Ltd⏎Supplier: John Lewis Partnership plc
        甲方：华为技术有限公司（以下简称华为）⏎乙方：万科⏎万科企业股份有限公司
        甲方（盖章）：  乙方（签字）：  法定代表人：  联系方式：  单位：  年 月 日
        乙方应于每月五日前付款，甲方有权解除。负责人应当签字，并交由需方代表查阅。任何一方均可向北京市朝阳区人民法院起诉。"#,
    );
}

#[test]
fn a_person_is_masked_wherever_they_recur() {
    check_documents(
        r#"Name: «Edda J. Marrowby»⏎«EDDA MARROWBY» agrees. Ms «Marrowby» and «Edda»'s heirs, «Marrowby», «Edda».
        Attn: «Will Price»⏎Mr. «Price» will price the goods. The Price is fixed. Will it change?
        «Tom Baker» ("«Baker»"), an individual. «Baker» shall hire a baker.
        Orrell Haulage LLC ("Orrell") By: /s/ «Tamsin Orrell»⏎Orrell shall pay Ms. «Orrell».
        Name: «Anne Washington»⏎The laws of Washington govern Ms «Washington».
        Name: «Asa Strell»⏎as a rule, Strell Consulting Ltd pays «Strell».
        乙方：«张志强»⏎«张志强»应付款，«张»先生和«张»总确认。甲方主张总价不变，«志强»同意。
        联系人：«方明»⏎甲方明确表示由«方明»负责。"#,
    );
}

#[test]
fn street_addresses() {
    check(
        Kind::Address,
        r#"with offices at «1200 12th Avenue South, Suite 1200, Seattle, WA 98144», USA ("Buyer")
        Tarnwick Inc. «407 East Larch Avenue Wayne, Pennsylvania 19087» Attention: Legal
        of «14 Larch Road, Leeds LS6 2AB» and «Flat 3B, 22 Mill Lane, Hexham».
        registered office is at «Claygate House, Littleworth Road, Esher, Surrey KT10 9PN»
        «Unit 5, 12/F, Harbour Plaza, 92 Granville Road, Kowloon» (the premises)
        «P.O. Box 4390 Houston, Texas 77210-4390» or «12264 El Camino Real, San Diego, CA 92130»
        «One Larch Way⏎Indianapolis, IN 46222»⏎The term is a year.
        residing at «7 Orchard Close, Hexham», and at «221B Baker Street». The rent is due.
        «Lindenstraße 5, 10115 Berlin» and «12 rue de la Paix, 75002 Paris»
        residing at «Low Larches, Hexham NE46 1AA». Address: «No.10, Shangdi Shi Jie, Beijing»
        Vireo AG, «Karl-Lerche-Allee 14, 53113 Bonn»
        住所：«北京市朝阳区建国路88号青岚大厦A座1203室»  邮编：100022
        房屋坐落于«上海市浦东新区锦绣路 300 弄 12 号 501 室»，面积80平方米。
        地址：«香港九龍彌敦道100號12樓B室»，送达至«阳光花园3栋2单元501»。
        住址：«浙江省诸暨市枫桥镇杜黄村»"#,
    );
    check(
        Kind::Address,
        "within 30 Business Days, 2.1 Hard Drive, 12 Supreme Court decisions, Section 5 Delivery Place
        WITHIN 30 DAYS IN ANY WAY, 5 Data Center Services, one Business Day
        the courts of New York, New York, and 10000 Units at USD 25000
        由甲方所在地的北京市朝阳区人民法院管辖，依照国务院第5号令，地址变更应当通知。",
    );
}

#[test]
fn dates_of_birth_and_no_other_dates() {
    check(
        Kind::Birth,
        "Date of birth: «3 March 1980». Start date: 1 May 2020. DOB «03/04/1981», D.O.B.: «1982-05-06»
        born on «March 3, 1980», or born in Leeds on «3rd March 1981», signed on 2 June 2020
        Date of Birth (DD/MM/YYYY): «03.04.1980»
        出生日期：«1985年3月2日»，«1986年4月3日»出生，生于«一九八七年五月四日»，出生年月：«1988.06»
        本合同于2020年1月1日生效，事故发生于2021年2月3日，children born after 1 January 2020",
    );
}

#[test]
fn names_with_particles_or_with_the_surname_first() {
    check_documents(
        r#"between «Ines d'Almeira» (the "Landlord") and «Yusuf el-Maghrabi» (the "Tenant"). «Maghrabi» pays.
        Mr «van der Hoek» and Ms «al-Rashidi» agree. Then «Hoek» signs.
        Attn: «McIlwraith, Catriona»⏎Name: «Oyelaran, Folasade»⏎Contact: «de la Vega, Ana Maria»
        between «Thorsby, Imogen» and Tarnwick Ltd
        Attention: Legal, London⏎Name: «Anne Strell», Director"#,
    );
}

#[test]
fn people_in_a_staff_table_or_only_mentioned() {
    check_documents(
        "Name | Job title | Salary⏎«Folasade Oyelaran» | Driver | £29,500
        Surname | First name | Grade⏎«Wroblewski» | «Zdzislaw» | 4
        姓名 | 岗位⏎«刘思远» | 司机
        Name | Price⏎Kestrel Vantage | £20
        The keys are held by «Fiona Tregarthen». «Ravindu Fernandes» may collect them.
        The home may be occupied by «Tavish Orrell» and by her son, «Ruaridh Strell».
        该房屋由乙方及其母亲«王秀英»居住。
        under the Robert Tolland Prize, at Peter Strell Holdings Ltd, in San Martin Valley",
    );
}

#[test]
fn homes_with_no_house_number() {
    check_documents(
        "The Landlord lets «The Old Forge, Mill End, Hexham NE46 1AA» to the Tenant.
        the property known as «Heron Cottage, Little Tarn, Cumbria», for a year
        Tarnwick Foods Ltd, «Quillmere, Stoke on Trent ST4 2QQ»
        She lives at «Rivendell, Ambleside». The office is at Leeds, England.",
    );
}

#[test]
fn every_part_of_a_known_name_or_address_is_masked_wherever_it_stands() {
    check_documents(
        "Name: «Oluwaseun Temitope Adeyemi-Clarke»⏎«Adeyemi» and «Temitope» are the same.
        of «14 Larch Road, Leeds LS6 2AB». Park on «Larch Road», not in Leeds.⏎[footer: Lease of «14 Larch Road», page 2]
        at «23 Wall Street, New York, NY 10005», as in the Wall Street Journal
        房屋坐落于«北京市朝阳区建国路88号阳光国际3号院2-501»，租期一年。⏎[footer: «建国路88号»租赁合同]",
    );
}

#[test]
fn the_end_of_a_contract_number_is_no_telephone_number() {
    check_documents("本合同（2024-0755-1234567）自签订之日起生效。");
}
