//! Who must or may do what, as far as the grammar of a sentence shows it. This only ever takes a
//! tick away, so a wording that it cannot read is left alone.

use std::collections::HashSet;
use std::ops::Range;

use proviso_search::terms;
use proviso_text::{head, regex};

/// In bytes. What is to be done is said within this much of its verb.
const LONGEST_ACTION: usize = 90;
/// The roles of a blank form, whose parties have no names yet.
const USUAL_ROLES: &str = "landlord tenant lessor lessee buyer seller supplier customer client \
    licensor licensee employer employee lender borrower contractor consultant 甲方 乙方 丙方";

/// Each party's names and roles, in lower case.
pub struct Parties(Vec<Vec<String>>);

struct Duty {
    /// From the party to the verb.
    span: Range<usize>,
    party: Option<usize>,
    is_denied: bool,
    action: HashSet<String>,
}

impl Parties {
    /// `named` are the parties that `contract` names, each with all that it calls them.
    pub fn new(named: impl IntoIterator<Item = Vec<String>>, contract: &str) -> Parties {
        let lower = |names: Vec<String>| names.iter().map(|it| it.to_lowercase()).collect();
        let mut all: Vec<Vec<String>> = named.into_iter().map(lower).collect();
        let contract = contract.to_lowercase();
        for role in USUAL_ROLES.split_whitespace().filter(|role| contract.contains(role)) {
            if !all.iter().flatten().any(|name| name.contains(role)) {
                all.push(vec![role.to_owned()]);
            }
        }
        Parties(all)
    }

    /// The terms of their names, which stand in every clause and so tell none from another.
    pub fn terms(&self) -> HashSet<String> {
        self.0.iter().flatten().flat_map(|name| terms(name)).collect()
    }

    /// Where `claim` gives a duty of `source` to another party, or denies what it allows.
    pub fn misstated(&self, claim: &str, source: &str) -> Vec<Range<usize>> {
        let held = self.duties(source);
        let is_qualified = regex!(
            r"(?i)(?-u:\b)(?:unless|without|except|only|until|no|neither|nothing)(?-u:\b)|未经|除|仅|只"
        );
        let compares_denial = !is_qualified.is_match(source) && !is_qualified.is_match(claim);
        let misstated = self.duties(claim).into_iter().filter(|said| {
            let shared = |duty: &Duty| duty.action.intersection(&said.action).count();
            let most = held.iter().map(shared).max().unwrap_or(0);
            let agrees = |duty: &Duty| {
                said.party.zip(duty.party).is_none_or(|(said, held)| said == held)
                    && (said.is_denied == duty.is_denied || !compares_denial)
            };
            let is_about_one = most > 0 && 2 * most >= said.action.len().min(4);
            is_about_one && !held.iter().filter(|duty| shared(duty) == most).any(agrees)
        });
        misstated.map(|duty| duty.span).collect()
    }

    fn duties(&self, text: &str) -> Vec<Duty> {
        let modal = regex!(
            r"(?ix)(?-u:\b)(?<subject>[a-z]+)\x20
              (?: (?:shall|must|will|may|can|should)(?<not>\x20?not|['’]t|\x20never)?
                | (?:has|have|agrees?|needs?)\x20to
                | (?:is|are)(?<is_not>\x20not)?\x20(?:(?:required|obliged|entitled|allowed|permitted)\x20to|(?:responsible|liable)\x20for) )(?-u:\b)
            | (?<side>[甲乙丙]方|出租[人方]|承租[人方]|[买卖供需]方|房东|租客)
              (?:(?<denied>不得|无权|无需|不能|不承担|不负责)|应当?|必?须|需要?|有权|可以?|负责|承担)"
        );
        let names = self.terms();
        let duties = modal.captures_iter(text).filter_map(|found| {
            let (span, subject) =
                (found.get(0)?.range(), found.name("subject").or(found.name("side"))?);
            let rest = head(&text[span.end..], LONGEST_ACTION);
            let action = rest.split([';', '.', '；', '。', '\n']).next()?;
            // In "the Tenant shall be paid", the Tenant does not act.
            let is_passive = regex!(r"^ be [a-z]+(?:ed|id|en|ne)(?-u:\b)").is_match(action);
            Some(Duty {
                span,
                party: self.called(subject.as_str()).filter(|_| !is_passive),
                is_denied: ["not", "is_not", "denied"].iter().any(|it| found.name(it).is_some()),
                action: terms(action).into_iter().filter(|term| !names.contains(term)).collect(),
            })
        });
        duties.collect()
    }

    /// The one party that has `word` as a role, or as the first word of its name.
    fn called(&self, word: &str) -> Option<usize> {
        let word = word.to_lowercase();
        let is_it = |name: &String| name.split([' ', ',']).next() == Some(&word);
        let mut called = self.0.iter().enumerate().filter(|(_, names)| names.iter().any(is_it));
        called.next().filter(|_| called.next().is_none()).map(|(party, _)| party)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn misstated<'a>(claim: &'a str, clause: &str) -> Vec<&'a str> {
        let named = [["Oakfield Homes Ltd", "Landlord"], ["甲方", "房东"]];
        let parties = Parties::new(named.map(|it| it.map(String::from).to_vec()), "Tenant 乙方");
        parties.misstated(claim, clause).into_iter().map(|span| &claim[span]).collect()
    }

    const REPAIRS: &str = "The Landlord shall repair the roof. The Tenant shall pay the rent.";

    #[test]
    fn a_duty_given_to_the_other_party_or_turned_round_is_misstated() {
        assert_eq!(misstated("The tenant must repair the roof.", REPAIRS), ["tenant must"]);
        assert_eq!(misstated("乙方负责维修房屋。", "甲方应及时维修房屋。"), ["乙方负责"]);
        let entry = "The Landlord may enter the flat at any time.";
        assert_eq!(misstated("The landlord cannot enter the flat.", entry), ["landlord cannot"]);
    }

    #[test]
    fn another_name_a_mutual_duty_and_a_ban_with_an_exception_are_not() {
        for (claim, clause) in [
            ("Oakfield has to repair the roof.", REPAIRS),
            ("You must pay the rent.", REPAIRS),
            ("The Tenant may end the lease.", "Either party may end the lease."),
            ("The Tenant may sublet with consent.", "The Tenant shall not sublet without consent."),
            ("房东负责维修房屋。", "甲方应及时维修房屋。"),
        ] {
            assert_eq!(misstated(claim, clause), [""; 0], "{claim}");
        }
    }
}
