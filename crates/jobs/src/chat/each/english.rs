//! "Which of these contracts…", "does any…", "none of them…" and "…in each agreement".

use proviso_text::regex;

use super::Wording;

const CONTRACT: &str = "(?:contract|agreement|lease|nda|msa|sow)";
/// These are also things that a contract speaks of: "which documents must we deliver?"
const FILE: &str = "(?:document|file|licen[cs]e|one)";
const THESE: &str = "(?:(?:the|these|those|our|my|attached|[0-9]+|two|three|four|five|ten) )";
const KIND: &str =
    "(?:(?:supply|supplier|vendor|customer|services?|employment|licen[cs]e|distribution) )?";
const AUXILIARY: &str =
    "(?:do|does|did|is|are|was|were|has|have|can|could|may|must|will|would|should)";

pub(super) fn read(question: &str) -> Option<Wording> {
    let all = regex!(format!(
        r"(?i-u)\b(?:(?:which|each|any|none|all|both|either|neither|how many)(?: ones?)? of (?:{THESE}+{KIND}(?:{CONTRACT}|{FILE})s|(?P<bare>these|those|them))|(?:which|what|how many) {THESE}*{KIND}{CONTRACT}s|(?P<lone>which ones)|(?:all|both) {THESE}+{KIND}(?:{CONTRACT}|{FILE})s|(?:each|every) {THESE}*{KIND}{CONTRACT}|(?:each|every) (?:document|file)|(?P<loose>(?:all|the) {KIND}{CONTRACT}s|any {KIND}{CONTRACT}s?))\b"
    ));
    let found = all.captures(question)?;
    let whole = found.get(0)?;
    let (before, after) = (&question[..whole.start()], &question[whole.end()..]);
    let is_bare = found.name("bare").or(found.name("lone")).is_some();
    // "Which of these clauses…" and "each contract year" go on to name something else.
    let names_another = regex!(concat!(
        r"(?i-u)^[ -](?:clause|section|term|part(?:y|ie)|right|option|obligation|dut(?:y|ie)|provision|fee|",
        r"date|year|period|month|quarter|day|product|service|event|thing|item|point|risk|step)s?\b",
    ));
    if names_another.is_match(after) || regex!(format!("(?i-u)this {CONTRACT}")).is_match(question)
    {
        return None;
    }

    let opening = regex!(format!(
        r"(?i-u)^(?:(?:and|so|now|please|can you|tell me|show me|show|list|find|confirm|check|is it true|(?:is|are) there|that|if|whether|in|under|for),? )*(?:(?P<verb>{AUXILIARY}(?:n't)?) )?$"
    ));
    let opening = opening.captures(before);
    let selects = regex!(r"(?i-u)^ (?:that|which|with|without|where)\b").is_match(after);
    // "Must we assign all contracts?" and "is any agreement needed?" are about one of them.
    let asks_of_them = regex!(format!(
        r"(?i-u)(?:\b(?:in|across) (?:all|any)|^(?:(?:and|so) )?{AUXILIARY} (?:all|any)) [a-z ]+$"
    ));
    let so_far = &question[..whole.end()];
    let is_of_them = (opening.is_some() && selects)
        || (asks_of_them.is_match(so_far) && !so_far.eq_ignore_ascii_case("is any agreement"));
    if found.name("loose").is_some() && !is_of_them {
        return None;
    }

    let asks_on = regex!(r"(?i-u)^[,:]? (?:what|when|who|how|which|is there|tell|give|list)\b");
    let is_open = opening.is_none() || (asks_on.is_match(after) && !selects);
    let has_predicate = after.contains(char::is_alphanumeric) && !after.starts_with(['\'', '’']);
    let (of_one, is_turned) = match opening.filter(|_| !is_open && has_predicate) {
        Some(opening) => yes_or_no(opening.name("verb").map(|verb| verb.as_str()), after),
        None => (format!("{before}this contract{after}"), false),
    };
    let subject = format!("{before} {after}");
    Some(Wording { subject, of_one: capitalised(&of_one), is_turned, names_files: !is_bare })
}

/// The question whether one contract is as `predicate` says, and whether that lost a negation.
fn yes_or_no(verb: Option<&str>, predicate: &str) -> (String, bool) {
    let tag = regex!(r"(?i-u)(?:, (?:right|correct|[a-z]+ (?:they|it)))?[ ?.!]*$");
    let linking = regex!(r"(?i-u)^[ ,:]*(?:(?:that|which|where) )?");
    let predicate = linking.replace(predicate, "").replace('’', "'");
    let predicate = format!("{} {}", verb.unwrap_or_default(), tag.replace(&predicate, ""));
    let opening = regex!(format!(
        r"(?i-u)^(?:(?P<verb>{AUXILIARY})(?P<not>n't| not|not|'t| never)? |(?P<wont>won't) )?(?P<rest>(?u:.*))"
    ));
    let Some(parts) = opening.captures(predicate.trim()) else { return Default::default() };
    let verb = parts.name("verb").map(|verb| verb.as_str().to_lowercase());
    let verb = verb.or(parts.name("wont").map(|_| "will".to_owned()));
    let (mut rest, mut is_turned) =
        (parts["rest"].to_owned(), parts.name("not").or(parts.name("wont")).is_some());
    let verb = match verb.as_deref() {
        Some("has" | "have") => {
            rest = format!("have {rest}");
            "does"
        }
        Some(verb)
            if regex!(r"(?i-u)^(?:we|i|you|they|there|the|either|our|a) ").is_match(&rest) =>
        {
            let positive = regex!(r"(?i-u)^([a-z]+ )not ").replace(&rest, "$1");
            let is_turned = is_turned || positive.len() < rest.len();
            return (format!("Under this contract, {verb} {positive}?"), is_turned);
        }
        Some("is" | "are") if !rest.starts_with("missing ") => "is",
        Some("was" | "were") => "was",
        None | Some("do" | "is" | "are") => "does",
        Some(verb) => verb,
    };
    let lacks = regex!(r"(?i-u)^(?:lacks?|missing|without|with no) (?:an? |any )?");
    let has_none = regex!(r"(?i-u)^([a-z]+) no ");
    if lacks.is_match(&rest) || has_none.is_match(&rest) {
        rest = has_none.replace(&lacks.replace(&rest, "have any "), "$1 any ").into_owned();
        is_turned = !is_turned;
    }
    if verb == "does" {
        let rest_of = regex!(r"(?i-u)^(?:with|has) ").replace(&rest, "have ");
        let plain = regex!(r"(?i-u)^(?:([a-z]+(?:ss|sh|ch|x))es|([a-z]+[a-rt-z])s)\b");
        let rest_of = regex!(r"(?i-u)^([a-z]{2,})ies\b").replace(&rest_of, "${1}y");
        rest = plain.replace(&rest_of, "$1$2").into_owned();
    }
    (format!("{verb} this contract {rest}?"), is_turned)
}

fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
