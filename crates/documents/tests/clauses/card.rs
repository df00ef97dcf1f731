use proviso_documents::Document;

#[test]
fn an_english_card() {
    let card = Document::from_text(
        "Exhibit 10.2\n\nEXECUTION COPY\n\nSOFTWARE LICENSE AGREEMENT\n\nThis Agreement is made as of March 3, 2026 between Northwind Traders, Inc., a Delaware corporation (\"Licensor\"), and Ada Example (\"Licensee\").\n\nWHEREAS, Licensor bought the software from Contoso Ltd. on May 1, 2020.\n\n1. Grant\n\n1.1 Scope. It is worldwide.\n\n2. Fees. They are fixed.\n\nSchedule A: Prices",
    )
    .card;
    assert_eq!(card.title.unwrap(), "SOFTWARE LICENSE AGREEMENT");
    assert_eq!(card.parties, ["Northwind Traders, Inc.", "Ada Example"]);
    assert_eq!(card.date.unwrap(), "March 3, 2026");
    assert_eq!(card.outline, ["1 Grant", "2 Fees", "Schedule A Prices"]);
}

#[test]
fn a_chinese_card() {
    let card = Document::from_text(
        "合同编号：2026-01\n房屋租赁合同\n出租方（甲方）：示例（北京）置业有限公司\n承租方（乙方）：张三\n第一条 租期\n自2026年2月1日起一年。\n第二条 租金\n每月五千元。\n签订日期：2026年1月5日",
    )
    .card;
    assert_eq!(card.title.unwrap(), "房屋租赁合同");
    assert_eq!(card.parties, ["示例（北京）置业有限公司", "张三"]);
    assert_eq!(card.date.unwrap(), "2026年1月5日");
    assert_eq!(card.outline, ["第一条 租期", "第二条 租金"]);
}

#[test]
fn a_title_is_found_in_text_that_runs_together() {
    let card = Document::from_text("Exhibit 10.5 TRADEMARK LICENSE AGREEMENT This agreement is between two parties who sign below.").card;
    assert_eq!(card.title.unwrap(), "TRADEMARK LICENSE AGREEMENT");
}

#[test]
fn a_row_of_headings_or_a_sentence_in_capitals_names_no_party() {
    let names = |row: &str| {
        Vec::from_iter(
            Document::from_text(&format!("LEASE\n{row}\n")).parties().into_iter().map(|it| it.name),
        )
    };
    assert!(names("Landlord | Phone Number | Emergency Phone Number").is_empty());
    assert!(
        names("THIS IS AN AGREEMENT BETWEEN YOU AND ELM LLC AND GOVERNS YOUR USE OF IT.")
            .is_empty()
    );
    assert_eq!(names("Landlord | Alder Estates Ltd | Leeds"), ["Alder Estates Ltd"]);
}

#[test]
fn blanks_in_a_form_are_not_parties() {
    let card =
        Document::from_text("采购合同\n甲方：________\n乙方： 法定代表人：\n第一条 标的").card;
    assert!(card.parties.is_empty() && card.date.is_none(), "{card:?}");
}

#[test]
fn parties_are_told_from_their_addresses_and_descriptions() {
    for (preamble, expected) in [
        (
            "is between Nordwind GmbH & Co KG (\"Seller\") AND: Birch Ltd, a subsidiary of Alder & Elm PLC (\"Buyer\").",
            "Nordwind GmbH & Co KG (Seller); Birch Ltd (Buyer)",
        ),
        (
            "follows.\n\nNorthwind, Inc., of Salem (\"Northwind\") and Ada Example (\"Consultant\") agree to these terms.",
            "Northwind, Inc. (Northwind); Ada Example (Consultant)",
        ),
        ("covers the difference between Design Capacity and Sold Capacity.", ""),
        (
            "is made by and between Northwind, Inc., of 12 Market Street, Suite 4, Salem, Oregon (\"Seller\"), and the City of Example, a municipality (the \"Buyer\").",
            "Northwind, Inc. (Seller); City of Example (Buyer)",
        ),
        (
            "is between:\n\n(1) NORTHWIND LIMITED, whose office is at Mill House, Leeds (Supplier).\n\n(2) Ada Example of 4 High Street, York (Customer).",
            "NORTHWIND LIMITED (Supplier); Ada Example (Customer)",
        ),
        (
            "is among the Institute of Law and Policy (\"ILP\"), Contoso GmbH (\"Contoso\") and Fabrikam S.A.",
            "Institute of Law and Policy (ILP); Contoso GmbH (Contoso); Fabrikam S.A. ()",
        ),
        (
            "binds:\n\nLandlord: Ada Example\n\nTenant: Contoso Ltd",
            "Ada Example (Landlord); Contoso Ltd (Tenant)",
        ),
        (
            "is entered into on June 1, 2024 by Xeno Inc. (\"Licensor\") and Yara Corp.",
            "Xeno Inc. (Licensor); Yara Corp. ()",
        ),
        (
            "is BETWEEN: NORTHWIND INC. 2nd Floor, Mill House, Port Town. Example ('the Maker') of one part AND: CONTOSO LIMITED Unit 5, Bay Plaza No. 9, Hong Kong ('the Customer') of the other part.",
            "NORTHWIND INC. (Maker); CONTOSO LIMITED (Customer)",
        ),
    ] {
        let parties = Document::from_text(&format!("This Agreement {preamble}")).parties();
        let shown =
            parties.into_iter().map(|p| format!("{} ({})", p.name, p.role.unwrap_or_default()));
        assert_eq!(shown.collect::<Vec<_>>().join("; "), expected);
    }
}

#[test]
fn the_date_is_the_contracts_own_or_that_of_its_last_signature() {
    let date = |text: &str| Document::from_text(text).card.date.unwrap();
    assert_eq!(
        date("This Amendment to the Supply Agreement dated 1 May 2020 is made on 2 June 2021."),
        "2 June 2021"
    );
    assert_eq!(
        date("It is agreed.\n\nBy: Ada\n\nDate: 9 May 2026\n\nBy: Bo\n\nDate: 7 May 2026"),
        "9 May 2026"
    );
}
