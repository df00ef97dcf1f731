//! The party that a draft is checked for, and the names that the draft gives it.

use std::cmp::Reverse;

use proviso_documents::Document;
use proviso_text::{Folded, head, is_han, regex};

use crate::Party;

/// The bytes in which a Chinese contract says what 甲方 and 乙方 stand for.
const OPENING: usize = 1_500;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Side {
    /// The one that the clauses use most comes first.
    ours: Vec<String>,
    /// The same for each other party.
    others: Vec<Vec<String>>,
}

impl Side {
    /// `given` is a name, part of one, or a role. `None` if the draft has no such party.
    pub fn find(document: &Document, parties: &[Party], given: &str) -> Option<Side> {
        let given = regex!(r"(?i)^the\s+").replace(given.trim(), "");
        let (wanted, text) = (plain(&given), plain(&document.text));
        let mut all = named(document, parties);
        for names in &mut all {
            names.sort_by_cached_key(|name| Reverse(text.matches(&plain(name)).count()));
        }
        let is_meant = |names: &Vec<String>| names.iter().any(|name| plain(name).contains(&wanted));
        let is_exact = |names: &Vec<String>| names.iter().any(|name| plain(name) == wanted);
        let at = all.iter().position(is_exact).or_else(|| all.iter().position(is_meant));
        let ours = match at {
            _ if wanted.is_empty() => return None,
            Some(at) => all.remove(at),
            None if text.contains(&wanted) => vec![given.into_owned()],
            None => return None,
        };
        Some(Side { ours, others: all })
    }

    /// Each party's names, its own first. Where few are named, the roles that its clauses bind stand in.
    pub fn all(document: &Document, parties: &[Party]) -> Vec<Vec<String>> {
        let mut all = named(document, parties);
        let is_new =
            |role: &String| !all.iter().flatten().any(|name| name.eq_ignore_ascii_case(role));
        let roles = crate::brief::roles_bound(&document.text).filter(is_new);
        let roles: Vec<_> = roles.take(2usize.saturating_sub(all.len())).collect();
        all.extend(roles.into_iter().map(|role| vec![role]));
        all
    }

    /// For a role that the draft does not use, such as "Recipient" in a mutual agreement.
    pub fn called(name: &str) -> Side {
        Side { ours: vec![name.to_owned()], others: Vec::new() }
    }

    /// Our names. The one that the clauses use most is first.
    pub fn ours(&self) -> &[String] {
        &self.ours
    }

    pub(crate) fn others(&self) -> &[Vec<String>] {
        &self.others
    }

    /// Whether a position needs a side to mean anything.
    pub fn is_needed_by(position: &str) -> bool {
        us().is_match(position)
    }

    /// The position with the draft's own name for us, which search and a small model both need.
    pub fn put_into(&self, position: &str) -> String {
        let name = self.ours.first().map_or("", String::as_str);
        let replaced = us().replace_all(position, |found: &regex::Captures| {
            match found[0].to_lowercase().as_str() {
                "we are" => format!("{name} is"),
                "we have" => format!("{name} has"),
                "we do" => format!("{name} does"),
                "our" | "ours" => format!("{name}'s"),
                _ => name.to_owned(),
            }
        });
        replaced.into_owned()
    }

    /// Fallback wording with the draft's own words in place of `[us]` and `[them]`.
    pub fn fill(&self, wording: &str, document: &Document) -> String {
        let written = |name: &String| match document.text.contains(&format!("he {name}")) {
            true => format!("the {name}"),
            false => name.clone(),
        };
        let theirs = if let [only] = &self.others[..] { only.first() } else { None };
        let places = regex!(r"(?i)(^|\. )?(?:\[(us|我方)\]|\[(them|对方)\])");
        let filled = places.replace_all(wording, |found: &regex::Captures| {
            let unnamed = if wording.contains(is_han) { "对方" } else { "the other party" };
            let name = if found.get(2).is_some() { self.ours.first() } else { theirs };
            let name = name.map_or(unnamed.to_owned(), written);
            match (found.get(1), name.strip_prefix("the ")) {
                (Some(start), Some(rest)) => format!("{}The {rest}", start.as_str()),
                (start, _) => format!("{}{name}", start.map_or("", |it| it.as_str())),
            }
        });
        filled.into_owned()
    }

    /// Whether this is one of the draft's names for us, and for no other party.
    pub(super) fn is(&self, name: &str) -> bool {
        let is_named = |names: &Vec<String>| names.iter().any(|it| plain(it) == plain(name));
        is_named(&self.ours) && !self.others.iter().any(is_named)
    }
}

/// "US" in capitals is the country.
fn us() -> &'static proviso_text::Regex {
    regex!(r"(?-u:\b)(?:[Ww]e(?: are| have| do)?|us|[Oo]urs?)(?-u:\b)|我方|我们|我司|本公司")
}

/// 承租方 and 承租人 are one role.
fn plain(text: &str) -> String {
    let text = Folded::new(text).text;
    if text.contains(is_han) { text.replace('人', "方") } else { text }
}

/// Where a Chinese contract says what its letters stand for: `甲方（出租方）`, `买方（乙方）`. The groups
/// are the letter and the role.
pub fn lettered_roles(document: &Document) -> impl Iterator<Item = regex::Captures<'_>> {
    let letters = regex!(
        r"([甲乙丙]方)\s?[（(](\p{Han}{2,5})(?:/\p{Han}{2,5})?[）)]|(\p{Han}{2,4})[（(](?:以下简称)?([甲乙丙]方)[）)]"
    );
    letters.captures_iter(head(&document.text, OPENING))
}

/// Each party's names. A blank form has roles and letters, and no parties yet.
fn named(document: &Document, parties: &[Party]) -> Vec<Vec<String>> {
    let names = |party: &Party| [Some(party.name.clone()), party.role.clone()];
    let mut all: Vec<Vec<String>> =
        parties.iter().map(|party| names(party).into_iter().flatten().collect()).collect();
    for found in lettered_roles(document) {
        let pair: Vec<_> =
            found.iter().skip(1).flatten().map(|it| it.as_str().to_owned()).collect();
        let is_same = |names: &&mut Vec<String>| {
            names.iter().any(|name| pair.iter().any(|it| name.contains(it)))
        };
        match all.iter_mut().find(is_same) {
            Some(names) => {
                names.extend(Vec::from_iter(pair.into_iter().filter(|it| !names.contains(it))))
            }
            None => all.push(pair),
        }
    }
    all
}
