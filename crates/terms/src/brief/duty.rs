//! Whom a sentence binds. It is said only where a party's name is the subject of "shall" or 应.

use proviso_text::{Regex, regex};
use serde::Serialize;

use super::checklist::CHECKLIST;
use crate::position::Side;
use crate::read::Sentence;
use crate::rules::compile;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, specta::Type)]
#[serde(rename_all = "snake_case")]
pub enum Duty {
    /// The reader must, alone or with the other party.
    Must,
    MustNot,
    TheyMust,
}

/// What a sentence's subject is told, by whose it is.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Bearing {
    Duty(Duty),
    /// The other party must pay or make good. Be it a penalty or an indemnity, that is no risk.
    TheirDebt,
    /// The other party may, or is not liable.
    TheirRight,
}

/// The roles that are the subject of more than one duty, the most often first.
pub(crate) fn roles_bound(text: &str) -> impl Iterator<Item = String> {
    let bound = regex!(format!(
        r"(?i)({})(?: (?:shall|must|will|agrees) |应|不得)",
        CHECKLIST.roles.join("|")
    ));
    let subjects: Vec<_> = bound.captures_iter(text).map(|found| found[1].to_lowercase()).collect();
    let count = |role: &String| subjects.iter().filter(|it| *it == role).count();
    let mut roles: Vec<_> = CHECKLIST
        .roles
        .iter()
        .map(|role| (count(role), role))
        .filter(|(count, _)| *count > 1)
        .collect();
    roles.sort_by_key(|(count, _)| std::cmp::Reverse(*count));
    roles.into_iter().map(|(_, role)| {
        role.char_indices()
            .map(|(at, c)| if at == 0 { c.to_ascii_uppercase() } else { c })
            .collect()
    })
}

pub(super) struct Parties {
    ours: Vec<String>,
    /// The subject, and the words after it.
    bound: Regex,
    /// The same, of "If the Supplier is late, it shall…".
    bound_by_pronoun: Regex,
}

impl Parties {
    pub fn new(side: &Side) -> Parties {
        let lower = |names: &[String]| Vec::from_iter(names.iter().map(|name| name.to_lowercase()));
        let (mut ours, mut theirs) = (lower(side.ours()), lower(&side.others().concat()));
        if theirs.is_empty() {
            theirs.clone_from(&CHECKLIST.roles);
        }
        let is_drafter = ours.iter().any(|name| CHECKLIST.drafters.contains(name));
        ours.push(if is_drafter { "we" } else { "you" }.into());
        theirs.push(if is_drafter { "you" } else { "we" }.into());
        ours.extend(
            ["each party", "both parties", "neither party", "双方", "各方"].map(String::from),
        );
        let mut names: Vec<_> =
            ours.iter().chain(&theirs).map(|name| regex::escape(name)).collect();
        names.sort_by_key(|name| std::cmp::Reverse(name.len()));
        let names = names.join("|");
        let subject = format!(
            r"(?:^|[,;:，；：)] ?|\b(?:and|then|that) )(?:the )?({names})(?:s|\(s\))? ?(.*)"
        );
        let by_pronoun =
            format!(r"^(?:if|where|when) (?:the )?({names}) [^,]+, (?:it|he|she) (.*)");
        Parties { ours, bound: compile(&subject), bound_by_pronoun: compile(&by_pronoun) }
    }

    /// An item of a list is bound as its lead-in says.
    pub fn bearing(&self, sentence: &Sentence) -> Option<Bearing> {
        self.bearing_of(&sentence.text).or_else(|| self.bearing_of(sentence.lead_in.as_ref()?))
    }

    fn bearing_of(&self, words: &str) -> Option<Bearing> {
        // In "it shall be lawful for the Landlord", "it" is nobody.
        let is_impersonal = regex!("^[a-z]+ (?:not )?be ");
        let by_pronoun = self.bound_by_pronoun.captures(words);
        let by_pronoun = by_pronoun.filter(|found| !is_impersonal.is_match(&found[2]));
        let found = by_pronoun.or_else(|| self.bound.captures(words))?;
        let (subject, rest) = (&found[1], &found[2]);
        let is_ours = self.ours.iter().any(|name| name == subject);
        let is_right = regex!(concat!(
            r"^(?:(?:shall|will) (?:not |never )?(?:be (?:entitled|liable|deemed|required|obliged|responsible for any)|have |own |retain )|",
            r"(?:may|can) (?:[a-mo-z]|n[^o])|(?:has|reserves?) the right|is not )|^\p{Han}{0,4}?(?:有权|可以?|不承担|不负|无需)",
        ));
        let is_ban = regex!(
            r"^(?:(?:shall|must|will|may|agrees?|undertakes?) (?:not|never)|cannot) |^\p{Han}{0,6}?(?:不得|不能|严禁)"
        );
        let is_duty = regex!(
            r"^(?:shall|must|will|(?:agrees?|undertakes?|promises?) to|(?:is|are) (?:responsible|required))(?-u:\b)|^\p{Han}{0,4}?(?:应|须|负责|承担)"
        );
        let is_debt = regex!(
            r"^(?:shall|must|will|agrees? to) (?:[a-z]+ly )?(?:pay|repay|refund|reimburse|compensate|indemnify|defend)(?-u:\b)|^应当?(?:向\p{Han}{2,4})?(?:支付|赔偿|补偿|退还|返还)"
        );
        let forbids =
            is_ban.is_match(rest) || (subject == "neither party" && is_duty.is_match(rest));
        match (is_right.is_match(rest), forbids, is_duty.is_match(rest)) {
            (true, ..) => (!is_ours).then_some(Bearing::TheirRight),
            (_, true, _) if is_ours => Some(Bearing::Duty(Duty::MustNot)),
            (_, false, true) if is_ours => Some(Bearing::Duty(Duty::Must)),
            _ if !is_ours && is_debt.is_match(rest) => Some(Bearing::TheirDebt),
            (_, true, _) | (_, _, true) => Some(Bearing::Duty(Duty::TheyMust)),
            _ => None,
        }
    }
}
