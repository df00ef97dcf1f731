//! The legal thesaurus: from the words people ask in to the words contracts use, in both languages.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use crate::words::{Key, Lexer, Token, entries, pairs, terms};

const FILES: [&str; 2] = [
    include_str!("../../vocabulary/contracts.txt"),
    include_str!("../../vocabulary/chinese-law.txt"),
];

static THESAURUS: LazyLock<Thesaurus> = LazyLock::new(Thesaurus::read);

/// The phrases that speak of one subject. A text holds a phrase when it holds all of its keys.
pub(crate) struct Concept {
    pub names: Vec<Vec<Key>>,
    pub wordings: Vec<Vec<Key>>,
    line: &'static str,
}

impl Concept {
    /// Each name and wording, as the terms of an index of whole documents.
    pub fn as_terms(&self) -> HashSet<Vec<String>> {
        self.line.split(" => ").flat_map(|list| list.split(", ")).map(terms).collect()
    }
}

#[derive(Default)]
struct Thesaurus {
    concepts: Vec<Concept>,
    by_name: HashMap<Vec<Key>, Vec<usize>>,
    longest_name: usize,
}

impl Thesaurus {
    fn read() -> Thesaurus {
        let mut thesaurus = Thesaurus::default();
        let mut lexer = Lexer::default();
        for line in FILES.into_iter().flat_map(entries) {
            let (names, wordings) = line.split_once(" => ").unwrap_or((line, ""));
            let [names, wordings] = [names, wordings].map(|list| {
                list.split(", ")
                    .map(|phrase| lexer.tokens(phrase))
                    .filter(|t| !t.is_empty())
                    .collect::<Vec<_>>()
            });
            for name in &names {
                thesaurus.longest_name = thesaurus.longest_name.max(name.len());
                let name = name.iter().map(|token| token.key).collect();
                thesaurus.by_name.entry(name).or_default().push(thesaurus.concepts.len());
            }
            thesaurus.concepts.push(Concept {
                names: phrases(&names),
                wordings: phrases(&wordings),
                line,
            });
        }
        thesaurus
    }
}

fn phrases(list: &[Vec<Token>]) -> Vec<Vec<Key>> {
    let keys = |tokens: &Vec<Token>| match tokens.as_slice() {
        [only] => vec![only.key],
        tokens => pairs(tokens).map(|(key, _)| key).collect(),
    };
    let mut phrases: Vec<_> = list.iter().map(keys).collect();
    phrases.sort_unstable();
    phrases.dedup();
    phrases
}

/// The concepts that `tokens` name. A name inside a longer one does not count: "change of control"
/// is not about changes.
pub(super) fn named_in(tokens: &[Token]) -> Vec<&'static Concept> {
    let keys: Vec<_> = tokens.iter().map(|token| token.key).collect();
    let mut named = Vec::new();
    let mut covered = 0;
    for start in 0..keys.len() {
        let mut ends =
            (start.max(covered) + 1..=keys.len().min(start + THESAURUS.longest_name)).rev();
        if let Some((end, concepts)) =
            ends.find_map(|end| Some((end, THESAURUS.by_name.get(&keys[start..end])?)))
        {
            named.extend(concepts);
            covered = end;
        }
    }
    named.sort_unstable();
    named.dedup();
    named.into_iter().map(|concept: usize| &THESAURUS.concepts[concept]).collect()
}
