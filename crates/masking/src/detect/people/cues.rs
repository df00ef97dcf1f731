//! The English words before and after a name that say it is a person's.

use std::sync::LazyLock;

use regex::bytes::Regex;

use crate::detect::pattern;

/// How firmly a person is announced. The weaker the cue, the more the name must look like one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Cue {
    /// Companies are as common here: before an address, or after another name.
    Faint,
    /// A party's place, or beside a job title.
    Possible,
    /// A field for a person's name.
    Likely,
    Signature,
    Title,
}

/// In bytes, on each side.
const REACH: usize = 100;

const OFFICES: &str = r"(?: (?:senior|executive|managing|general|vice|deputy|assistant|company|project|account|sales|finance|contract|authori[sz]ed) [\x20-] )*
    (?: president | director | manager | secretary | treasurer | chair(?:man|woman|person)? | chief | counsel
      | c[eoft]o | [se]?vp | partner | founder | officer | head\x20of | signatory | solicitor | attorney
      | trustee | coordinator | engineer | representative | witness )";
const INDIVIDUALS: &str = r"employee | executive | consultant | guarantor | tenant | landlord | director
    | advis[eo]r | founder | artist | author | athlete | celebrity | talent | player | individual
    | optionee | participant | intern | worker | freelancer | lodger | spouse | occupant | occupier | resident | patient | student | insured | applicant";
const RELATIVES: &str = r"son | daughter | child | wife | husband | spouse | partner | mother | father | brother | sister | carer";
const PARTIES: &str = r"buyer | seller | purchaser | vendor | borrower | lender | lessor | lessee | owner | client
    | customer | contractor | licens(?:or|ee) | investor | shareholder | stockholder | recipient | agent
    | assign(?:or|ee) | employer | supplier | party(?:\x20[ab12])? | beneficiary | payee | holder";

static BEFORE: LazyLock<[(Cue, Regex); 4]> = LazyLock::new(|| {
    let field = r"s? (?:\(s\))? \x20? (?: : [\x20|]* \n? | \|\x20 ) [\x20_]*";
    [
        (
            Cue::Title,
            r"\b (?: (?:Mr|Mrs|Ms|Miss|Mx|Dr|Prof|Professor|Sir|Dame|Madam|Mdm|Messrs) (?:\.\s?|\s)
                   | (?:MR|MRS|MS|DR) \.\s? )"
                .to_owned(),
        ),
        (Cue::Signature, r"(?i) /\x20?s\x20?/ (?:s\x20)? [\x20_]*".to_owned()),
        (
            Cue::Likely,
            format!(
                r#"(?i) \b (?: (?: name (?:\x20of\x20\w+)? | by | per | sign(?:ed|ature)? | witness(?:es)? | attention
                               | contact (?:\x20person)? | {OFFICES} | {INDIVIDUALS} ) {field}
                           | (?: attn | f\.?a\.?o | attention\x20of | attention ) \.? \x20? :? \s?
                           | (?: (?:signed|executed|witnessed|represented) (?:\x20as\x20a\x20deed)? \x20by
                               | in\x20the\x20presence\x20of | dear | (?-i:I,|MR|MRS) ) :? \s
                           | (?: sincerely | faithfully | regards | truly(?:\x20yours)? ) ,? \s )"#
            ),
        ),
        (
            Cue::Possible,
            format!(
                r"(?i) \b (?: between | among(?:st)? | c/o | if\x20to | cop(?:y|ies)\x20to | in\x20favou?r\x20of
                           | appoints? | contact | notices? \x20 [^.\n]{{0,50}} \b to | acting\x20(?:by|through)
                           | occupied \x20 (?:only\x20|solely\x20)? by | (?: {RELATIVES} | occupants? | employees? ) ,? (?:\x20(?:is|are|namely))?
                           | (?: contact | person | liaison | {OFFICES} ) s? (?: \x20 [^.\n]{{0,40}} )?
                             \x20 (?: is | are | (?:shall|will)\x20be )
                           | (?:its|their|our|s) \x20 {OFFICES} ,? ) :? \s (?: \(?[1-9a-d][.)] \x20 )?
                   | \b (?: {PARTIES} | to | from | cc ) {field}
                   | (?: ____ | ---- | \.\.\.\. ) \s? | \[comment:\x20"
            ),
        ),
    ]
    .map(|(cue, source)| (cue, pattern(&format!("(?: {source} ) $"))))
});

static AFTER: LazyLock<[(Cue, Regex); 3]> = LazyLock::new(|| {
    let quote = r#"(?: " | \xE2\x80[\x98-\x9D] | ' )"#;
    let defined = format!(r"\x20? \( [a-z,\x20]{{0,40}} {quote}? (?:the\x20)?");
    [
        (
            Cue::Likely,
            r"(?i) (?: \x20 \( [^()]{1,40} \) )? ,? \x20 \(? (?: an?\x20 (?:\w+\x20)? (?:individual|adult|natural\x20person|citizen|sole\x20trader)
                | individually | in\x20(?:his|her)\x20 \w+ | esq | jr | residing | who\x20(?:resides|lives)
                | a\x20resident | born | date\x20of\x20birth | d\.?o\.?b | holder\x20of\x20[\w\x20]{0,20}(?:passport|card)
                | passport\x20n\w+ | hkid | ssn | nric | ph\.?d ) \b"
                .to_owned(),
        ),
        (
            Cue::Possible,
            format!(
                r"(?i) (?: ,\x20 | \x20?\( | \n | \x20-\x20 | \s(?:title|its|position):\x20 )
                       (?:(?:its|the|as)\x20)? (?-i:[A-Z]\w+\x20)? {OFFICES} \b
                   | {defined} (?:{INDIVIDUALS}) s? \b
                   | ,? \x20 \(? aged? \x20 \d | \x20 (?:and|or|with) \x20 (?:his|her) \x20 (?:{RELATIVES}|children|family|heirs) \b
                   | \x20 (?:may|shall|will|to) \x20 (?:also\x20)? (?:live|reside) \b | \x20 is \x20 on \x20 [\w\x20-]{{0,20}} leave \b
                   | \x20 (?: is | (?:shall|will)\x20(?:be|act\x20as|serve\x20as) ) \x20 [^.\n]{{0,40}}
                     \b (?: contact | representative | liaison | project\x20manager ) \b"
            ),
        ),
        (
            Cue::Faint,
            format!(
                r"(?i) \x20 {OFFICES} \b | {defined} (?:{PARTIES}) \b | ,? \x20 of \x20 \d
                   | [,\s(<]{{1,3}} (?: (?:at|on)\x20 )? (?: tel | telephone | phone | mobile | e-?mail ) \b"
            ),
        ),
    ]
    .map(|(cue, source)| (cue, pattern(&format!("^ (?: {source} )"))))
});

/// A field for the name of something that is not a person.
static THING: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i) \b (?: (?: company | business | trade | trading | product | brand | bank | branch | project | entity
                    | fund | file | domain | hotel | program(?:me)? | vessel | site | event ) \x20 name
                  | name\x20of\x20 (?: company | business | product | bank | project | entity | fund ) ) [\s:|]* $",
    )
});

static BODY_CORPORATE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i) ^ ,? \x20 \(? (?: an?\x20 (?:[\w-]+\x20){0,5} (?: company | corporation | partnership | firm | charity
                                  | trust | entity | association | bank | body | organi[sz]ation )
                             | incorporated | registered | company\x20n\w+ | (?:with|having)\x20its ) \b",
    )
});

/// The list of parties, where "and" and "(2)" bring in the next one.
static NEXT_PARTY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?is) \b (?: (?: between | among(?:st)? ) \b .* \b and :?
                   | (?: between | among(?:st)? | parties ) \b .* (?: \(\d\) | \n\d\. ) ) \s $",
    )
});
const PARTY_LIST: usize = 500;

fn ending(text: &str, most: usize) -> &[u8] {
    &text.as_bytes()[text.len().saturating_sub(most)..]
}

fn opening(text: &str) -> &[u8] {
    &text.as_bytes()[..text.len().min(REACH)]
}

pub(super) fn before(text: &str) -> Option<Cue> {
    let near = ending(text, REACH);
    let cue = BEFORE.iter().find(|(_, cue)| cue.is_match(near)).map(|(cue, _)| *cue);
    match cue {
        Some(Cue::Likely) if THING.is_match(near) => None,
        None if NEXT_PARTY.is_match(ending(text, PARTY_LIST)) => Some(Cue::Possible),
        _ => cue,
    }
}

pub(super) fn after(text: &str) -> Option<Cue> {
    AFTER.iter().find(|(_, cue)| cue.is_match(opening(text))).map(|(cue, _)| *cue)
}

/// Whether `text` goes on to describe a company, as in ", a Delaware corporation".
pub(super) fn describes_company(text: &str) -> bool {
    BODY_CORPORATE.is_match(opening(text))
}
