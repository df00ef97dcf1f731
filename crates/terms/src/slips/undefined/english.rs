//! Capitalised words that read as a defined term, and not as a name.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use proviso_documents::Document;
use proviso_text::regex;

use super::definitions::{Definitions, stem, stems};
use crate::read::words::wording;
use crate::slips::{Fault, Finding, after, before};

/// A contract with more undefined terms than this capitalises freely, so one use shows nothing.
const LOOSELY_DRAFTED: usize = 4;

/// The nouns that defined terms end in. The first paragraph of the file has those that the names
/// of products, bodies and well-known documents seldom end in.
static NOUNS: LazyLock<HashMap<String, Noun>> = LazyLock::new(|| {
    let paragraphs = include_str!("nouns.txt").split("\n\n").zip([Noun::Telling, Noun::Common]);
    paragraphs
        .flat_map(|(nouns, kind)| nouns.split_whitespace().map(move |it| (stem(it), kind)))
        .collect()
});

#[derive(Clone, Copy, PartialEq, Eq)]
enum Noun {
    Telling,
    Common,
}

/// Words that show a phrase to be the name of something in the world.
const PROPER: &str = "Act|Code|Rules?|Regulations?|Convention|Directive|Court|Inc|Ltd|LLC|Corp|Corporation|Limited|Bank|University|Association|Department|Bureau|Office|Officer|President|Director|Street|United|States?|Federal|National|International|American?|European?|Canadian|English|Chinese|New York|California|Delaware|Eastern|Pacific|Central|Mountain|Internal Revenue|Exchange|Social Security|Internet|Web|Postal|General Liability|Accounting|Good [A-Z][a-z]+ Practices?|Drug Application|Christmas|Labor|Memorial|Independence|Thanksgiving|New Year|Agreement|Provisions|Insurance Fund|Incentive Plan|Stock Option|Public Licenses?|Proxy Statement|Health Information|Blocked Persons|Written|Redacted|Urban|Direct Deposit|Annual Report|Prime Rate|Privacy Policy|Disclosure Document|First|Second|One|Two|Three|Other|The|Each|Either|Both|Our|Following|Section|Article|Exhibit|Appendix|Annex|Dollars?";

/// Words that open defined terms, and little else.
const TELLING: &str = "Approved|Authori[sz]ed|Permitted|Designated|Qualif(?:ied|ying)|Eligible|Excluded|Restricted|Key|Minimum|Maximum|Initial|Relevant|Licensed|Specified|Covered|Critical|Priority|Reserved|Named|Nominated|Agreed|Applicable|Retained|Committed|Transition|Escrow|Acceptance|Service|Exit";

#[derive(Default)]
struct Uses {
    first: Range<usize>,
    count: usize,
    /// After "the", "any" or the like, at least once.
    determined: bool,
    /// Followed by "(as defined below)".
    promised: bool,
    /// A name for the document itself or for something else, or said to be defined somewhere else.
    explained: bool,
}

pub(super) fn capitalised(document: &Document, text: &str) -> Vec<Finding> {
    if document.terms.is_empty() {
        return Vec::new();
    }
    let definitions = Definitions::of(document, text);
    let lower: HashSet<&str> =
        wording!(r"\b[a-z]{{3,}}\b").find_iter(text).map(|it| it.as_str()).collect();
    let lower: HashSet<String> = lower.into_iter().map(stem).collect();
    // There is no dictionary, so a word is told from a name by the contract's own use, or its ending.
    let is_ordinary = |word: &String| {
        lower.contains(word)
            || NOUNS.contains_key(word)
            || definitions.cover(std::slice::from_ref(word))
            || regex!("(?:ed|ing|[st]ion|ment|[cinrtu]al|iv|[ae]nc|ity|[ao]ry|[ai]bl|um|ly|ic)$")
                .is_match(word)
    };
    let mut undefined: Vec<Uses> = phrases(text, &definitions)
        .into_iter()
        .filter(|(stems, uses)| {
            !uses.explained
                && reads_as_term(&text[uses.first.clone()], stems, uses, is_ordinary)
                && !definitions.cover(stems)
        })
        .map(|(_, uses)| uses)
        .collect();
    let leans_on_another = regex!("defined in the (?:[A-Z][a-z]+ )+Agreement").is_match(text);
    if undefined.len() > LOOSELY_DRAFTED || leans_on_another {
        undefined.retain(|uses| uses.count > 1);
    }
    let finding = |Uses { first, count, .. }| {
        (first.clone(), Fault::UndefinedTerm { term: text[first].into(), uses: count })
    };
    undefined.into_iter().map(finding).collect()
}

/// Each run of capitalised words that stands in a sentence, by its stems.
fn phrases(text: &str, definitions: &Definitions) -> HashMap<Vec<String>, Uses> {
    const WORD: &str = "[A-Z][A-Za-z0-9]*(?:-[A-Za-z]+)*";
    let openers = regex!(
        "^(?:The|Any|All|Each|An?|Such|No|Every|Our|Your|These|This|Where|When|If|Upon|Neither|Either) "
    );
    let mut phrases: HashMap<Vec<String>, Uses> = HashMap::new();
    for phrase in wording!(r"\b{WORD}(?: {WORD})*\b").find_iter(text) {
        let opener = openers.find(phrase.as_str());
        let span = phrase.start() + opener.map_or(0, |it| it.end())..phrase.end();
        let (written, line, rest) =
            (&text[span.clone()], before(text, span.start), after(text, span.end));
        if !is_in_prose(line, rest, opener.is_some())
            || is_part_of_name(definitions, written, line, rest)
        {
            continue;
        }
        let stems = stems(written);
        // `Packaging Licensee shall`, where the heading has no full stop.
        let follows_heading = opener.is_none()
            && regex!("(?:^|[.0-9] )$").is_match(line)
            && definitions.cover(&stems[stems.len().saturating_sub(1)..]);
        if !follows_heading {
            phrases.entry(stems).or_insert(Uses { first: span, ..Uses::default() }).add(line, rest);
        }
    }
    phrases
}

impl Uses {
    fn add(&mut self, line: &str, rest: &str) {
        let determiner =
            wording!(r"(?:\b(?i-u:the|any|all|each|an?|such|no|its|their|every)|['’]s) $");
        let as_meaning = regex!(
            r#"(?:["”] (?:shall )?means?(?: \(a\))?(?: an?| the)?|(?:i\.e\.|specifically|namely),?(?: the)?|, as|[Tt]his| [12][0-9]{3}|as defined in the) $"#
        );
        let elsewhere = regex!(
            r#"^[^.;]{0,40}?(?:as|is|are) (?:[a-z]+ ){0,4}(?:defined|described) (?:in|by|under) (?:the|that|such|[A-Z]{2}|[0-9])|^ \((?:[a-z ]*["“]|[A-Z]{2,}[,)])"#
        );
        let here = regex!(r"^,? \(?as (?:defined (?:below|herein|above)|hereinafter defined)");
        self.count += 1;
        self.determined |= determiner.is_match(line);
        self.explained |= as_meaning.is_match(line) || elsewhere.is_match(rest);
        self.promised |= here.is_match(rest);
    }
}

/// The less its words say so, the more its use must.
fn reads_as_term(
    written: &str,
    stems: &[String],
    uses: &Uses,
    is_ordinary: impl Fn(&String) -> bool,
) -> bool {
    let [modifiers @ .., noun] = stems else { return false };
    let are_ordinary = modifiers.iter().all(is_ordinary) && !regex!("[A-Z]{2}").is_match(written);
    let is_habitual = uses.determined && uses.count > 1;
    let is_term = match (written.split(' ').count(), NOUNS.get(noun)) {
        (1, None) => false,
        _ if uses.promised => true,
        (1, Some(Noun::Telling)) => is_habitual,
        (2, _) if wording!("^(?:{TELLING}) ").is_match(written) => true,
        (2, Some(Noun::Telling)) => {
            let is_counted = uses.determined
                || uses.count > 1
                || written.ends_with('s')
                || are_ordinary && !written.contains("ing ");
            is_counted && !regex!("[A-Z][a-z]*[A-Z]").is_match(written)
        }
        (3, Some(Noun::Telling)) => are_ordinary && (uses.determined || uses.count > 1),
        (2, Some(Noun::Common)) | (4, Some(Noun::Telling)) => are_ordinary && is_habitual,
        (2, None) => regex!("^[A-Z][a-z]+ed [A-Z][a-z]+s$").is_match(written) && is_habitual,
        (3, None) => wording!("^(?:{TELLING}) ").is_match(written) && is_habitual,
        _ => false,
    };
    is_term
        && regex!("(?:^|[ -])[A-Z][a-z]+$").is_match(written)
        && !wording!(r"\b(?:{PROPER})\b|^(?:Part(?:y|ies)|Schedules?)$").is_match(written)
}

/// In a sentence, and not in a heading, an address or a table.
fn is_in_prose(line: &str, rest: &str, opens_sentence: bool) -> bool {
    let is_plain = |word: &&str| {
        word.len() > 2
            && word.starts_with(char::is_lowercase)
            && !["and", "the", "for", "with"].contains(word)
    };
    let sentence = [line.rsplit(". ").next(), rest.split(". ").next()];
    let near = sentence.into_iter().flatten().flat_map(|words| words.split(' '));
    let follows_word =
        regex!(r"(?:(?:^|[ (])[a-z]+,?|['’]s|(?:^|[.)] )[A-Z][a-z]+,|[a-z] \(?[0-9]+\)?) $");
    let is_subject = || {
        regex!("(?:^|[.)0-9] )$").is_match(line)
            && regex!("^ (?:shall|will|must|may|is|are) ").is_match(rest)
    };
    let name_goes_on = regex!(
        r"^(?: ?[:#/@&]|\.[a-z]| [0-9$-]|[®™]| on Form|,? (?:Inc|Ltd|LLC)| and (?:[A-Z][a-z]+ )*(?:Act|Administration|Office|Customs))"
    );
    (opens_sentence || follows_word.is_match(line) || is_subject())
        && near.filter(is_plain).nth(1).is_some()
        && !name_goes_on.is_match(rest)
}

/// `Work` in `Statement of Work`, or `Research` in `Research and Development Plan`.
fn is_part_of_name(definitions: &Definitions, phrase: &str, line: &str, rest: &str) -> bool {
    let lead =
        regex!("((?:[A-Z][A-Za-z-]*,? )+)(of|of the|and|for|on|in|to|or|&) $").captures(line);
    let more = regex!("^ (of|of an?|and|for|on|in|to|or)((?: [A-Z][A-Za-z-]*)+)").captures(rest);
    let is_name = |words: &str| !definitions.cover(&stems(words));
    let is_joined = |whole: String, joint: &str, other: &str| {
        definitions.has(&stems(&whole)) || joint.starts_with("of") && is_name(other)
    };
    lead.is_some_and(|lead| {
        &lead[2] == "of" || is_joined(format!("{}{phrase}", &lead[0]), &lead[2], &lead[1])
    }) || more.is_some_and(|more| is_joined(format!("{phrase}{}", &more[0]), &more[1], &more[2]))
}
