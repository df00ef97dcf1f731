//! The parties' names, taken out of a question on their own contract.
//!
//! A contract names its parties in its opening, notices and signatures, and calls them by their
//! roles elsewhere. So a name is the rarest word of a question, and leads away from its answer.

use proviso_text::regex;

use super::companies::{self, is_legal_form};
use super::cues;
use super::keywords::Keywords;
use crate::index::Index;

/// With "they" for each party to all of `documents`, and without an opening "We're Acme."
pub(crate) fn without_parties(question: &str, documents: &[&Index]) -> String {
    if documents.is_empty() || cues::asks_about_a_party(question) {
        return question.to_owned();
    }
    let introduction = regex!(
        r"^(?:(?i:we['’]re|we are|i['’]m|i am) (?:(?:at|with|from) )?(?:the \w+|(?:[A-Z0-9][\w&-]* ?){1,4})[.,] +|我们?是[甲乙买卖]方[，。,])"
    );
    let asked = introduction.replace(question, "");

    let (mut plain, mut rest) = (String::new(), &*asked);
    while let Some(word) = regex!("[A-Za-z0-9]+").find(rest) {
        let from = &rest[word.start()..];
        let length = documents.iter().try_fold(usize::MAX, |shortest, index| {
            let parties = index.document().card.parties.iter();
            Some(parties.filter_map(|party| name_at_start(from, party)).max()?.min(shortest))
        });
        plain += &rest[..word.start()];
        rest = &from[length.unwrap_or(word.len())..];
        match (length, rest.strip_prefix("'s").or(rest.strip_prefix("’s"))) {
            (None, _) => plain += word.as_str(),
            (Some(_), None) => plain += "they",
            (Some(_), Some(after)) => (plain, rest) = (plain + "their", after),
        }
    }
    plain += rest;

    for company in companies::chinese(&plain).into_iter().rev() {
        let is_named = |party: &String| party.contains(&plain[company.span.clone()]);
        if documents.iter().all(|index| index.document().card.parties.iter().any(is_named)) {
            plain.replace_range(company.span, "对方");
        }
    }
    if Keywords::of(&plain).is_empty() { question.to_owned() } else { plain }
}

/// The length of the party's initials, or of the first words of its name, at the start of `text`.
fn name_at_start(text: &str, party: &str) -> Option<usize> {
    let words = regex!("[A-Za-z0-9]+");
    let name: Vec<_> = words.find_iter(party).map(|word| word.as_str()).collect();
    let initials: String =
        name.iter().filter(|word| !is_legal_form(word)).map(|word| &word[..1]).collect();
    let first = words.find(text)?;
    if initials.len() > 2 && first.as_str() == initials.to_uppercase() {
        return Some(first.end());
    }
    let typed = words.find_iter(text).zip(name);
    let same: Vec<_> =
        typed.take_while(|(typed, word)| typed.as_str().eq_ignore_ascii_case(word)).collect();
    // One word alone may be an ordinary one: "organic", "General", "The".
    let is_name = same.len() > 1
        || first.as_str().starts_with(char::is_uppercase)
            && companies::is_distinctive(first.as_str());
    same.last().filter(|_| is_name).map(|(word, _)| word.end())
}
