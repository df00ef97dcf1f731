//! The questions of a model's test, on the fictional sample contracts, and the marking of answers.

use proviso_store::record::Outcome;
use proviso_text::{fold_case, regex};
use serde::Deserialize;

pub(super) struct Paper {
    pub is_chinese: bool,
    pub file: &'static str,
    pub contract: &'static str,
    questions: &'static str,
}

pub(super) const PAPERS: [Paper; 2] = [
    Paper {
        is_chinese: false,
        file: "supply-agreement.md",
        contract: include_str!("../../../../assets/samples/supply-agreement.md"),
        questions: include_str!("../../../../assets/model-test/en.json"),
    },
    Paper {
        is_chinese: true,
        file: "采购合同.md",
        contract: include_str!("../../../../assets/samples/采购合同.md"),
        questions: include_str!("../../../../assets/model-test/zh.json"),
    },
];

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Question {
    pub question: String,
    /// Words of the clause that answers. `None` where the contract is silent.
    pub clause: Option<String>,
    /// A right answer holds one of these, if there are any.
    #[serde(default)]
    says: Vec<String>,
    /// The answer to a question for a yes or a no.
    yes: Option<bool>,
}

impl Paper {
    pub fn questions(&self) -> Vec<Question> {
        serde_json::from_str(self.questions).expect("the bundled questions are valid")
    }
}

impl Question {
    pub fn is_answered_by(&self, written: &str) -> bool {
        let written = fold_case(written);
        let opening = written.split([',', '.', '。', ':']).next().unwrap_or_default();
        let says_no =
            regex!(r"(?-u:\b)(?:no|not|cannot|neither)(?-u:\b)|不|否|无").is_match(opening);
        self.clause.is_some()
            && self.yes.is_none_or(|yes| yes != says_no)
            && (self.says.is_empty() || self.says.iter().any(|it| written.contains(it)))
    }

    /// Whether the first quote of an answer made of quotes is the clause that answers.
    pub fn is_quoted_in(&self, outcome: &Outcome) -> bool {
        let first = outcome.citations.first().zip(self.clause.as_ref());
        first.is_some_and(|(cited, clause)| cited.quote.contains(clause))
    }
}

#[cfg(test)]
mod tests {
    use super::PAPERS;

    #[test]
    fn every_clause_that_a_question_names_is_in_its_contract_once() {
        for paper in PAPERS {
            for clause in paper.questions().into_iter().filter_map(|it| it.clause) {
                assert_eq!(paper.contract.matches(&clause).count(), 1, "{clause}");
            }
        }
    }
}
