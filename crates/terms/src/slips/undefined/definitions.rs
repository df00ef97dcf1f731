//! Every name that a contract gives a meaning to, however informally. It errs towards "defined".

use std::collections::HashSet;

use proviso_documents::Document;
use proviso_text::{head, regex};

use crate::read::words::wording;

pub(super) struct Definitions {
    /// Each as its [`stems`], joined by spaces.
    terms: HashSet<String>,
    /// The words of the parties' names.
    names: HashSet<String>,
}

/// One form for each word's singular, plural and possessive.
pub(super) fn stems(phrase: &str) -> Vec<String> {
    let phrase = phrase.to_lowercase().replace("(s)", "").replace("(ies)", "");
    let words = phrase.split(|c: char| !c.is_alphanumeric()).filter(|it| !["", "s"].contains(it));
    words.map(stem).collect()
}

pub(super) fn stem(word: &str) -> String {
    match word.strip_suffix("ies") {
        Some(root) => format!("{root}y"),
        None => word.trim_end_matches(['s', 'e']).replace("licenc", "licens"),
    }
}

impl Definitions {
    pub fn of(document: &Document, text: &str) -> Definitions {
        const NAME: &str = r"[A-Z][A-Za-z0-9'’&/-]*(?:\(s\))?(?: (?:[A-Z][A-Za-z0-9'’&/-]*|of|and|or|in|for|to)){0,7}";
        let forms = [
            regex!(r#"["“](?:[Tt]he )?([A-Z][^"“”\n]{0,60})["”]"#),
            // A conversion often loses one of the two marks.
            wording!(r#"(?:["“‘«]|(?:^|[ (])'|'') ?(?:[Tt]he )?({NAME})"#),
            wording!(r#"({NAME})[,.]? ?["”»]"#),
            wording!(
                r"\((?:(?:[a-z]+,? )*(?:the|an?|as|called|collectively|hereinafter|each|together),? )?({NAME})\)"
            ),
            wording!(
                r"({NAME})(?: \([^()]*\))?[ :.,–—-]+(?:[Mm]eans?|[Ss]hall (?:mean|have the meaning|refer|include|consist)|will mean|ha(?:s|ve) the meaning|(?:is|are|shall be) defined|refers? to|includes|consists? of)\b"
            ),
            wording!(
                r"\b(?:referred to(?: [a-z]+){{0,4}} as|known as|called|defined as|hereinafter|designated as|deemed(?: to be)?|constitutes?|form|establish|appoint|the term) (?:the |an? )?({NAME})"
            ),
            wording!(r"(?:(?m:^)|[.;:|] )(?:[0-9.]+ |\(?[a-z]\) )?({NAME}) ?(?:[:|–—]| - |(?m:$))"),
            wording!(
                r"(?:(?m:^)|[.;:] )(?:The|An?) ({NAME})(?: (?:for|of|under) [^.,;]{{1,50}})? (?:is|are|shall be|will be) (?:[$£€0-9\[]|the |an? |equal|calculated|as follows|set (?:out|forth))"
            ),
        ];
        let written = forms.iter().flat_map(|form| form.captures_iter(text));
        let written = written.filter_map(|parts| Some(parts.get(1)?.as_str()));
        let headings = document.clauses.iter().filter_map(|clause| clause.heading.as_deref());
        let known = document.terms.iter().map(|term| term.name.as_str());
        let mut terms = HashSet::new();
        for phrase in written.chain(headings).chain(known).chain(document.card.title.as_deref()) {
            for part in regex!("(?i-u: and | or )|[;/]|['’]s ").split(phrase).chain([phrase]) {
                let part = regex!("(?i-u)^(?:the|an?|definition of) ").replace(part.trim(), "");
                terms.insert(stems(&part).join(" "));
            }
        }
        // The first cell of a row may run a term and its explanation together.
        for row in text.lines().filter(|line| line.contains(" | ")) {
            let opening = stems(head(row, 60));
            terms.extend((1..=opening.len().min(4)).map(|words| opening[..words].join(" ")));
        }
        let names = document.card.parties.iter().flat_map(|party| stems(party)).collect();
        Definitions { terms, names }
    }

    /// Whether the words are a defined term, or several in a row: `Supplier Confidential Information`.
    pub fn cover(&self, stems: &[String]) -> bool {
        let mut reached = vec![true];
        for end in 1..=stems.len() {
            let is_term = |start: usize| {
                self.terms.contains(&stems[start..end].join(" "))
                    || start + 1 == end && self.names.contains(&stems[start])
            };
            reached.push((0..end).any(|start| reached[start] && is_term(start)));
        }
        reached[stems.len()]
    }

    pub fn has(&self, stems: &[String]) -> bool {
        self.terms.contains(&stems.join(" "))
    }
}
