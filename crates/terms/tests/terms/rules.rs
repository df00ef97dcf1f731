//! The examples that stand beside each rule, in `rules/LANGUAGE/TOPIC.toml`.

use std::fs;

use proviso_terms::{ContractKind, Kind, Topic};

use crate::wrong_cases;

const ENGLISH: &str = "This Agreement is entered into as of April 1, 2025 (the \"Effective Date\") by and between Northwind, Inc. (\"Supplier\") and Contoso LLC (\"Customer\").";
const CHINESE: &str = "甲方：示例科技有限公司\n\n乙方：样本贸易有限公司\n\n签订日期：2025年3月10日";

#[test]
fn each_rule_states_what_it_must_and_nothing_that_it_must_not() {
    let mut wrong = Vec::new();
    for (language, parties) in [("en", ENGLISH), ("zh", CHINESE)] {
        for file in
            fs::read_dir(format!("{}/rules/{language}", env!("CARGO_MANIFEST_DIR"))).unwrap()
        {
            let path = file.unwrap().path();
            let name = path.file_stem().unwrap().to_str().unwrap();
            if name == "language" {
                continue;
            }
            let topic = Topic::named(name).unwrap();
            let kinds: Vec<_> = ContractKind::all().collect();
            let kind = kinds.iter().rfind(|kind| kind.topics().any(|it| it.name == name)).unwrap();
            let title = if language == "en" { &kind.label().en } else { &kind.label().zh };
            let rule: toml::Table = fs::read_to_string(&path).unwrap().parse().unwrap();
            let examples = rule["examples"].as_str().unwrap();
            assert!(
                examples.contains("=> -\n"),
                "{language}/{name} has nothing that must not match"
            );
            wrong.extend(wrong_cases(&format!("{title}\n\n{parties}"), &[topic.term], examples));
        }
    }
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

#[test]
fn each_term_goes_by_its_name_in_json() {
    for kind in Kind::all() {
        assert_eq!(serde_json::to_value(kind).unwrap(), kind.name());
    }
}
