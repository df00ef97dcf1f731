//! Terms that are used as if they were defined, and never are. English marks them with capitals,
//! and Chinese with quotation marks.

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::LazyLock;

use proviso_documents::Document;
use proviso_text::{is_han, regex};

use super::definitions::{Definitions, stem, stems};
use super::{Fault, Finding, after, before};
use crate::read::words::wording;

/// The nouns that defined terms end in. The first paragraph of the file has those that the names
/// of products, bodies and well-known documents seldom end in.
static NOUNS: LazyLock<HashMap<String, Noun>> = LazyLock::new(|| {
    let paragraphs =
        include_str!("term_nouns.txt").split("\n\n").zip([Noun::Telling, Noun::Common]);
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
const PROPER: &str = "Act|Code|Rules?|Regulations?|Convention|Directive|Court|Inc|Ltd|LLC|Corp|Corporation|Limited|Bank|University|Association|Department|Bureau|Office|Officer|President|Director|Street|United|States?|Federal|National|International|American?|European?|Canadian|English|Chinese|New York|California|Delaware|Eastern|Pacific|Central|Mountain|Internal Revenue|Exchange|Social Security|Internet|Web|Postal|General Liability|Accounting|Good [A-Z][a-z]+ Practices?|Drug Application|Christmas|Labor|Memorial|Independence|Thanksgiving|New Year|Agreement|Provisions|Direct Deposit|Annual Report|Prime Rate|Privacy Policy|Disclosure Document|First|Second|One|Two|Three|Other|The|Each|Either|Both|Our|Following|Section|Article|Exhibit|Appendix|Annex|Dollars?";

/// Words that open defined terms, and little else.
const TELLING: &str = "Approved|Authori[sz]ed|Permitted|Designated|Qualif(?:ied|ying)|Eligible|Excluded|Restricted|Key|Minimum|Maximum|Initial|Relevant|Licensed|Specified|Covered|Critical|Priority|Reserved|Named|Nominated|Agreed|Applicable|Retained|Committed|Transition|Escrow|Acceptance|Service|Exit";

struct Uses {
    first: Range<usize>,
    count: usize,
    /// After "the", "any" or the like, at least once.
    determined: bool,
    /// Followed by "(as defined below)".
    promised: bool,
    /// Given as the meaning of another name, or said to be defined somewhere else.
    explained: bool,
}

pub(super) fn find(document: &Document, text: &str) -> Vec<Finding> {
    let text = &text[..own_definitions_end(text)];
    let mut found = capitalised(document, text);
    if text.contains(is_han) {
        found.extend(quoted(text));
        found.extend(third_party(text));
    }
    found
}

/// Where the text starts to take its terms from another document, as an amendment or an order does.
fn own_definitions_end(text: &str) -> usize {
    let borrows = wording!(
        r"(?i-u:(?:capitali[sz]ed|defined) (?:terms?|words)|terms (?:used|defined|not))[^.]{{0,200}}(?:meanings?|defined)[^.]{{0,80}} (?:in|under) (?:the|that) (?:[A-Z]|[a-z]+ [Aa]greement)|(?i-u:definitions (?:can be found|are (?:available|found)) at)|(?:术语|词语|用语|定义)[^。]{{0,30}}[原主](?:合同|协议)"
    );
    let Some(at) = borrows.find(text).map(|found| found.start()) else { return text.len() };
    // Late in the file, it is a form or a schedule that borrows from the contract above it.
    if at * 2 > text.len() { at } else { 0 }
}

fn capitalised(document: &Document, text: &str) -> Vec<Finding> {
    if document.terms.is_empty() {
        return Vec::new();
    }
    let definitions = Definitions::of(document, text);
    let ordinary: HashSet<&str> =
        wording!(r"\b[a-z]{{3,}}\b").find_iter(text).map(|it| it.as_str()).collect();
    let ordinary: HashSet<String> = ordinary.into_iter().map(stem).collect();
    let mut uses: HashMap<Vec<String>, Uses> = HashMap::new();
    const WORD: &str = "[A-Z][A-Za-z0-9]*(?:-[A-Za-z]+)*";
    for phrase in wording!(r"\b{WORD}(?: {WORD})*\b").find_iter(text) {
        let opener = regex!("^(?:The|Any|All|Each|An?|Such|No|Every|Our|Your|These|This|Where|When|If|Upon|Neither|Either) ").find(phrase.as_str());
        let span = phrase.start() + opener.map_or(0, |it| it.end())..phrase.end();
        let (line, rest) = (before(text, span.start), after(text, span.end));
        if !is_in_prose(line, rest, opener.is_some())
            || is_part_of_name(&definitions, &text[span.clone()], line, rest)
        {
            continue;
        }
        let stems = stems(&text[span.clone()]);
        // `Packaging Licensee shall`, where the heading has no full stop.
        if opener.is_none()
            && regex!("(?:^|[.0-9] )$").is_match(line)
            && definitions.cover(&stems[stems.len().saturating_sub(1)..])
        {
            continue;
        }
        let seen = uses.entry(stems).or_insert(Uses {
            first: span,
            count: 0,
            determined: false,
            promised: false,
            explained: false,
        });
        seen.count += 1;
        seen.determined |=
            wording!(r"(?:\b(?i-u:the|any|all|each|an?|such|no|its|their|every)|['’]s) $")
                .is_match(line);
        seen.explained |= regex!(r#"(?:["”] (?:shall )?means?(?: \(a\))?(?: an?| the)?|(?:i\.e\.|specifically|namely),?(?: the)?|as defined in the) $"#).is_match(line)
            || regex!(r#"^[^.;]{0,40}?(?:as|is|are) (?:[a-z]+ ){0,4}(?:defined|described) (?:in|by|under) |^ \((?:[a-z ]*["“]|[A-Z]{2,}[,)])"#).is_match(rest);
        seen.promised |=
            regex!(r"^,? \(?as (?:defined (?:below|herein|above)|hereinafter defined)")
                .is_match(rest);
    }
    let is_ordinary = |word: &String| {
        ordinary.contains(word)
            || NOUNS.contains_key(word)
            || definitions.cover(std::slice::from_ref(word))
            || regex!("(?:ed|ing|[st]ion|ment|[cinrtu]al|iv|[ae]nc|ity|[ao]ry|[ai]bl|um|ly|ic)$")
                .is_match(word)
    };
    let undefined = uses.into_iter().filter(|(stems, uses)| {
        let (written, [modifiers @ .., noun]) = (&text[uses.first.clone()], &stems[..]) else {
            return false;
        };
        let are_ordinary =
            modifiers.iter().all(is_ordinary) && !regex!("[A-Z]{2}").is_match(written);
        let is_term = match (written.matches(' ').count(), NOUNS.get(noun)) {
            (0, noun) => {
                noun == Some(&Noun::Telling) && uses.determined && uses.count > 1
                    || noun.is_some() && uses.promised
            }
            _ if uses.promised => true,
            (1, _) if wording!("^(?:{TELLING}) ").is_match(written) => true,
            (1, Some(Noun::Telling)) => !regex!("[A-Z][a-z]*[A-Z]").is_match(written),
            (2, Some(Noun::Telling)) => are_ordinary && (uses.determined || uses.count > 1),
            (1, Some(Noun::Common)) | (3, Some(Noun::Telling)) => {
                are_ordinary && uses.determined && uses.count > 1
            }
            _ => false,
        };
        is_term
            && !uses.explained
            && regex!("(?:^|[ -])[A-Z][a-z]+$").is_match(written)
            && !wording!(r"\b(?:{PROPER})\b|^(?:Part(?:y|ies)|Schedules?)$").is_match(written)
            && !definitions.cover(stems)
    });
    let finding = |(_, Uses { first, count, .. })| {
        (first.clone(), Fault::UndefinedTerm { term: text[first].into(), uses: count })
    };
    undefined.map(finding).collect()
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
    (opens_sentence || regex!("(?:(?:^|[ (])[a-z]+,?|['’]s|(?:^|[.)] )[A-Z][a-z]+,|[a-z] \\(?[0-9]+\\)?) $").is_match(line)
        || regex!("(?:^|[.)0-9] )$").is_match(line) && regex!("^ (?:shall|will|must|may|is|are) ").is_match(rest))
        && near.filter(is_plain).count() >= 2
        && !regex!(r"^(?: ?[:#/@&]|\.[a-z]| [0-9$-]|[®™]|,? (?:Inc|Ltd|LLC)| and (?:[A-Z][a-z]+ )*(?:Act|Administration|Office|Customs))").is_match(rest)
}

/// `Work` in `Statement of Work`, or `Research` in `Research and Development Plan`.
fn is_part_of_name(definitions: &Definitions, phrase: &str, line: &str, rest: &str) -> bool {
    let lead =
        regex!("((?:[A-Z][A-Za-z-]*,? )+)(of|of the|and|for|on|in|to|or|&) $").captures(line);
    let more = regex!("^ (of|and|for|on|in|to|or)((?: [A-Z][A-Za-z-]*)+)").captures(rest);
    let is_joined = |joint: &str, whole: String| {
        joint == "of" && !whole.is_empty() || definitions.has(&stems(&whole))
    };
    lead.is_some_and(|lead| is_joined(&lead[2], format!("{}{phrase}", &lead[0])))
        || more.is_some_and(|more| {
            definitions.has(&stems(&format!("{phrase}{}", &more[0])))
                || &more[1] == "of" && !definitions.cover(&stems(&more[2]))
        })
}

fn quoted(text: &str) -> Vec<Finding> {
    let term = regex!(
        r#"[“"「]([一-鿿]{1,10}(?:[期日费方价款金物品件料表单区地人额率]|信息|服务|标准|成果|区域|价格|费用|设备|技术|人员|系统|平台|数据|期限|期间|范围|计划|方案|报告|项目|规格|规范|权利|产权|公司|机构|场所|资产|账户|周期|指标|工作|内容))[”"」]"#
    );
    let mut uses: HashMap<&str, Vec<Range<usize>>> = HashMap::new();
    for name in term.captures_iter(text).filter_map(|parts| parts.get(1)) {
        uses.entry(name.as_str()).or_default().push(name.range());
    }
    let explained = regex!(
        "([一-鿿]{2,12})[”\"」]?[，：: ]{0,2}(?:是指|系指|指|包括|：)|[称稱]为?[：: ]?([一-鿿]{2,12})"
    );
    let explained = explained.captures_iter(text).filter_map(|parts| parts.get(1).or(parts.get(2)));
    let explained: HashSet<&str> = explained
        .flat_map(|it| it.as_str().char_indices().map(move |(at, _)| &it.as_str()[at..]))
        .collect();
    let is_introduced = |span: &Range<usize>| {
        let (line, rest) = (before(text, span.start), after(text, span.end));
        regex!(r#"(?:[称稱][^，。；）]{0,24}|[（(]|即|名为|[标注写载][明注有记]为?|点击|勾选|选择)[“"「]$"#).is_match(line)
            || regex!(r#"^.(?:[、或和及][“"「][^”"」]+.)*(?:[，：: ]?(?:[是系]?指|[是系为即]|包括|的含义|的定义|具有|应?包[括含])|字样|[栏项章节]|条款|[：|]| \|)"#).is_match(rest)
    };
    uses.retain(|name, spans| !explained.contains(name) && !spans.iter().any(is_introduced));
    let finding = |(name, spans): (&str, Vec<Range<usize>>)| {
        (spans[0].clone(), Fault::UndefinedTerm { term: name.into(), uses: spans.len() })
    };
    uses.into_iter().map(finding).collect()
}

/// A 丙方 in a contract between 甲方 and 乙方, left over from the one that it was copied from.
fn third_party(text: &str) -> Vec<Finding> {
    let is_introduced = |party: &str| {
        text.match_indices(party).any(|(at, _)| {
            regex!(r#"^[”"]?[）)]|^ ?(?:[（(][^（）()]*[）)])? ?[:：|]"#)
                .is_match(after(text, at + party.len()))
                || regex!(r#"[称稱]为?[“"]?$"#).is_match(before(text, at))
        })
    };
    let strangers =
        ["丙方", "丁方"].into_iter().filter(|party| is_introduced("甲方") && !is_introduced(party));
    let finding = |party: &str| {
        let at = text.find(party)?;
        Some((
            at..at + party.len(),
            Fault::UndefinedTerm { term: party.into(), uses: text.matches(party).count() },
        ))
    };
    strangers.filter_map(finding).collect()
}
