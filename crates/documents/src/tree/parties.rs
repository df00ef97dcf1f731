//! Who a contract is between, and what it calls each of them.

use std::ops::Range;

use proviso_text::{Regex, head, is_han, regex, sentences};

use crate::Document;

const MOST_PARTIES: usize = 8;
const LONGEST_PREAMBLE: usize = 2500;

const LEGAL_FORM: &str = r"(?i-u:inc|incorporated|corp|corporation|company|co|llc|l\.l\.c|ltd|limited|l\.p|lp|llp|plc|gmbh|kg|ag|s\.a|sa|sas|s\.p\.a|s\.r\.l|n\.v|b\.v|bv|n\.a|ab|a/s|pty|pte|sdn|bhd|k\.k)";
const ROLE: &str = "Party [A-D]|Landlord|Tenant|Less(?:or|ee)|Licens(?:or|ee)|Buyer|Seller|Purchaser|Supplier|Vendor|Customer|Client|Provider|Service Provider|Contractor|Consultant|Employer|Employee|Lender|Borrower|Distributor|Reseller|Disclosing Party|Receiving Party";
const CHINESE_ROLE: &str = "[甲乙丙丁买卖供需]方|(?:出租|承租|委托|受托|出卖|买受|发包|承包|被?许可|转让|受让|借款|贷款|出借|采购|供货|供应|服务|披露|接收|保证)[方人]|用人单位|劳动者";
const CHINESE_NAME: &str =
    r"[一-鿿A-Za-z](?:[一-鿿A-Za-z0-9·]|[（(][一-鿿]{2,4}[）)][一-鿿]|[ .,&]+[A-Za-z])+";

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Party {
    pub name: String,
    /// What the contract calls it: `Supplier`, `出租方`.
    pub role: Option<String>,
    /// From its name to its role.
    pub span: Range<usize>,
}

impl Document {
    /// In the order in which the opening names them. Empty for a form that is not filled in.
    pub fn parties(&self) -> Vec<Party> {
        let opening = self.opening();
        let with_roles = |parties: &[Party]| parties.iter().filter(|p| p.role.is_some()).count();
        // A cover names the parties too, but only the preamble gives them roles.
        let readings = preambles(&opening).map(|span| listed(&opening, span));
        let readings = readings.filter(|found| found.len() > 1 || with_roles(found) > 0);
        let readings = readings.chain([labelled(&opening)]).map(distinct);
        let best =
            readings.rev().max_by_key(|found| (found.len().min(2), with_roles(found).min(2)));
        best.unwrap_or_default()
    }
}

fn distinct(found: Vec<Party>) -> Vec<Party> {
    let plain = |name: &str| name.to_lowercase().replace(['.', ','], "");
    let mut parties: Vec<Party> = Vec::new();
    for party in found {
        let name = plain(&party.name);
        let repeats = |known: &Party| {
            plain(&known.name) == name || known.role.as_deref().is_some_and(|r| plain(r) == name)
        };
        if !parties.iter().any(repeats) {
            parties.push(party);
        }
    }
    parties.truncate(MOST_PARTIES);
    parties
}

/// What follows each "between", as far as the end of its sentence or its list, or the subject of "agree".
fn preambles(opening: &str) -> impl DoubleEndedIterator<Item = Range<usize>> {
    let introduction = regex!(
        r"(?i-u)\b(?:between|among(?:st)?|(?:entered into|made|executed)(?: (?:on|as of) [a-z0-9 ,]{6,30}?)? by(?: and (?:between|among(?:st)?))?)\b(?: the (?:following |undersigned )?parties[a-z ]*:)?|\n(?:the )?parties:?\n"
    );
    let next_part = regex!(
        r"(?i-u:\b(?:between|whereas|witnesseth|w i t n e s|now,? therefore)\b)|RECITALS|BACKGROUND|\n(?:Recitals|Background)"
    );
    // Companies that the recitals name are not parties, and nor are the sides of a comparison.
    let is_aside = |at: usize| {
        let line = opening[..at].rsplit('\n').next().unwrap_or_default();
        regex!(r"(?i-u)\bwhereas\b|(?:difference|conflict|dispute|relationship|ratio)s? $")
            .is_match(line)
    };
    let starts = introduction.find_iter(opening).filter(|found| !is_aside(found.start()));
    let spans = starts.take(6).map(|found| {
        let text = head(&opening[found.end()..], LONGEST_PREAMBLE);
        let text = next_part.split(text).next().unwrap_or(text);
        let list_goes_on = regex!(r#"^\s*(?:\(?[0-9a-dA-D]\)|(?i-u:and)\b|[(&])"#);
        let end = sentences(text).into_iter().map(|sentence| sentence.end).find(|end| {
            let bracketed = text[..*end].rfind('(') > text[..*end].rfind(')');
            text[..*end].ends_with('.')
                && !bracketed
                && regex!(r"\)|(?i-u:\band\b)").is_match(&text[..*end])
                && !list_goes_on.is_match(&text[*end..])
                && !regex!(format!(r"(?:(?-u:\b){LEGAL_FORM}|^\s*[0-9])\.$"))
                    .is_match(&text[..*end])
        });
        found.end()..found.end() + end.unwrap_or(text.len())
    });
    // `Acme Inc. ("Acme") and Ada Example ("Consultant") agree`.
    let agreeing =
        regex!(r#"(?m)^([A-Z][^\n]{3,300}?["”]\),? and [^\n]{3,300}?["”]\)),? (?:hereby )?agree"#);
    let agreeing = agreeing.captures(opening).and_then(|parts| Some(parts.get(1)?.range()));
    spans.chain(agreeing).collect::<Vec<_>>().into_iter()
}

/// The parties in `Acme Inc., a Delaware corporation ("Supplier"), and Ada Example ("Customer")`.
fn listed(opening: &str, preamble: Range<usize>) -> Vec<Party> {
    let text = &opening[preamble.clone()];
    let joints = regex!(
        r"(?:^|[,;\n]| (?i-u:and)[ :]| & |\) )(?:[\s:,;-]|(?i-u:and)[ ,:\n]|&|\(?[0-9a-z]{1,3}\)|[0-9]\. )*"
    );
    let mut names: Vec<Range<usize>> = Vec::new();
    for joint in joints.find_iter(text) {
        let before = &text[..joint.end()];
        let last_end = names.last().map(|name| name.end);
        if before.rfind('(') > before.rfind(')') || last_end > Some(joint.start()) {
            continue;
        }
        let Some(name) = name_at(text, joint.end()) else { continue };
        let is_party = match last_end {
            None => joint.start() == 0 || has_legal_form(&text[name.clone()]),
            Some(end) => {
                let described = &text[end..joint.end()];
                follows_party(described, joint.as_str(), &text[name.clone()], &text[name.end..])
            }
        };
        if is_party {
            names.push(name);
        }
    }
    // `Institute of Law and Policy ("Institute") and Acme Ltd` are two parties, not three.
    if let [first, second, _, ..] = &names[..]
        && text[first.end..second.start].eq_ignore_ascii_case(" and ")
        && !has_legal_form(&text[first.clone()])
    {
        names[0].end = names.remove(1).end;
    }
    let ends = names.iter().skip(1).map(|next| next.start).chain([text.len()]);
    let parties = names.iter().zip(ends).map(|(name, end)| {
        let role = role_in(&text[name.end..end]);
        let end = name.end + role.as_ref().map_or(0, |(_, end)| *end);
        Party {
            name: text[name.clone()].to_owned(),
            role: role.map(|(role, _)| role.to_owned()),
            span: preamble.start + name.start..preamble.start + end,
        }
    });
    parties.collect()
}

/// Whether `name` is a new party, and not part of the address or description of the last one.
fn follows_party(description: &str, joint: &str, name: &str, rest: &str) -> bool {
    let conjoined = regex!(r"(?i-u:\band\b)|&|[0-9]\)").is_match(joint);
    let adjacent = description.len() <= joint.len();
    let after_role = role_in(description)
        .is_some_and(|(_, end)| conjoined || description.len() - end <= joint.len());
    let introduced = regex!(r#"^,? ?(?:\((?:the )?["“]|an? |of |whose |having |with |residing )"#);
    let is_company = has_legal_form(name);
    // The "and" of `Securities and Exchange Commission` starts no name.
    let inside_name = regex!("(?-u:\\b)[A-Z][a-z]+ and $").is_match(description) && !adjacent;
    // Nor does the "&" of a parent's name: `a subsidiary of Tate & Lyle PLC`.
    if !adjacent && regex!("[A-Z][a-z]+ & $").is_match(description) {
        return false;
    }
    if inside_name
        && !is_company
        && !regex!("^,? an? ").is_match(rest)
        && role_in(description).is_some()
    {
        return false;
    }
    after_role && (conjoined || is_company || introduced.is_match(rest))
        || conjoined && (adjacent || is_company || joint.contains([',', ';', '\n']))
        || conjoined && name.contains(' ') && introduced.is_match(rest)
        || adjacent && is_company
}

fn name_at(text: &str, at: usize) -> Option<Range<usize>> {
    let found = name().captures(&text[at..])?.get(1)?;
    let mut name = found.as_str();
    // Capitals hide where a name ends and its address, or the next name, begins.
    let run_on = regex!(format!(
        r"(?-u:\b)({LEGAL_FORM}\.?) (?:(?:AND [A-Z]|& (?:[A-BD-Z]|C[^Oo]|C[Oo][A-Za-z]))[^ ]* [A-Z]|[0-9]|(?:Unit|Suite|Room|Level) )|() AND "
    ));
    if let Some(end) = run_on.captures(name).and_then(|parts| parts.get(1).or(parts.get(2))) {
        name = &name[..end.end()];
    }
    if !regex!(r"(?i-u:\b(?:inc|corp|co|ltd|bhd|[a-z]))\.$").is_match(name) {
        name = name.trim_end_matches('.');
    }
    let not_a_name = regex!(format!(
        r"^(?:(?:Each|This|These|It|Both|In|Any|All|Dated?|Party|Parties|Address|Attention|Page|Exhibit|Section|Agreement|Effective|Suite|P\.?O\.?)\b|(?i-u:(?:the )?(?:{ROLE}|company|sponsor|participant|(?:[a-z]+ )?parties|{LEGAL_FORM}\.?))$|[0-9]+[ ,]|.$)"
    ));
    let start = at + found.start();
    // Standard terms in capitals read like names: `YOU AND ACME LLC AND GOVERNS YOUR USE`.
    let is_sentence = regex!(r"(?-u:\b)YOUR?(?-u:\b)").is_match(name);
    (!not_a_name.is_match(name) && !is_sentence && name.contains(char::is_alphabetic))
        .then(|| start..start + name.len())
}

/// A run of capitalised words, with any legal form that follows a comma.
fn name() -> &'static Regex {
    regex!({
        let word = r"(?:[a-z]{0,2}[A-Z0-9À-Þ][A-Za-z0-9À-ÿ\u{300}-\u{36f}&'’./+!-]*|[a-z]+\.com)";
        let link = r"(?:of|of the|for|de|du|van|von|&|\([A-Z][A-Za-z]+\))";
        let form = format!(r"(?:,? {LEGAL_FORM}(?-u:\b)\.?)*");
        format!(r"^(?:the )?({word}(?: {word}| {link} [A-Z][A-Za-z0-9À-ÿ&'’./+-]*)*{form})")
    })
}

fn has_legal_form(name: &str) -> bool {
    regex!(format!(r" {LEGAL_FORM}\.?$")).is_match(name)
}

/// The first name in brackets that is given to a party, and where it ends.
fn role_in(description: &str) -> Option<(&str, usize)> {
    let given = regex!(format!(
        r#"(?:\([^()"“]*|(?:referred to as|called) (?:the )?)["“]([^"“”()\n]+?)[,.]?["”][^()]{{0,80}}?\)|(?:referred to as|called) (?:the )?["“]([^"“”()\n]+?)[,.]?["”]|\((?:[Tt]he |hereinafter,? )?((?i-u:{ROLE}|company))\)|\((?:the )?['‘]([^()]+)['’]\)|\(hereinafter (?:referred to as |called )?(?:the )?([A-Z][A-Za-z ]*)\)"#
    ));
    given.captures_iter(description).find_map(|parts| {
        let role = parts.iter().skip(1).flatten().next()?.as_str().trim_start_matches("the ");
        let names_another = regex!(r"(?i-u)^part(?:y|ies)$|agreement$|date$").is_match(role);
        (!names_another).then(|| (role, parts.get_match().end()))
    })
}

/// The parties in `Landlord: Acme Ltd` and `出租方（甲方）：示例置业有限公司`.
fn labelled(opening: &str) -> Vec<Party> {
    let english =
        regex!(format!(r"(?m)(?-u:\b)((?i-u:{ROLE}))(?: [Nn]ame)? ?(?:\([^()]*\))?(?::| \|) ?"));
    let mut parties: Vec<Party> = english
        .captures_iter(opening)
        .filter_map(|parts| {
            let label = parts.get_match();
            let mut name = name_at(opening, label.end())?;
            // `Landlord | Phone Number | Address` may be a row of headings.
            let is_mid_row = label.as_str().contains('|') && opening[name.end..].starts_with(" |");
            if is_mid_row && !has_legal_form(&opening[name.clone()]) {
                return None;
            }
            // The next label may follow on the same line.
            if opening[name.end..].starts_with(':') {
                let next = regex!(r" (?:Party [A-D]|[^ ]+)$").find(&opening[name.clone()])?;
                name.end = name.start + next.start();
            }
            let (role, span) = (Some(parts[1].to_owned()), label.start()..name.end);
            Some(Party { name: opening[name].to_owned(), role, span })
        })
        .collect();
    if opening.contains(is_han) {
        parties.extend(labelled_in_chinese(opening));
    }
    let mut roles = std::collections::HashSet::new();
    parties.retain(|party| roles.insert(party.role.clone()));
    parties
}

fn labelled_in_chinese(opening: &str) -> Vec<Party> {
    let label_first = regex!(format!(
        r"(?<role>{CHINESE_ROLE})(?:名称|姓名)? ?(?:[（(](?<other>[^）)\n]*)[）)])? ?[：:|][ _【\[]*(?<name>{CHINESE_NAME})(?<label> ?[：:/]?)"
    ));
    let name_first = regex!(format!(
        r#"(?:^|[\n由与和及，、])(?<name>{CHINESE_NAME}) ?[（(](?:以下|下)?(?:简称|称)?为?[：:]?["“]?(?<role>[一-鿿]{{1,2}}方)["”]?[）)]"#
    ));
    let party = |parts: ::regex::Captures| {
        let is_label = parts.name("label").is_some_and(|mark| !mark.as_str().trim().is_empty());
        let name = parts.name("name")?;
        let text = regex!("^(?:本(?:合同|协议)(?:由|系)|[与和及])").replace(name.as_str(), "");
        if is_label || regex!(format!("^(?:{CHINESE_ROLE})|^[盖签][章字]")).is_match(&text) {
            return None;
        }
        // Of 甲方（出租方）, the second says more.
        let other = parts.name("other").map(|other| other.as_str());
        let telling =
            other.filter(|other| regex!("^[^甲乙丙丁以简]{1,4}[方人商者位]$").is_match(other));
        let role = Some(telling.unwrap_or(&parts["role"]).to_owned());
        let whole = parts.get_match();
        let start = (name.end() - text.len()).min(parts.name("role")?.start());
        let end = if parts.name("label").is_some() { name.end() } else { whole.end() };
        Some(Party { name: text.into_owned(), role, span: start..end })
    };
    let labelled: Vec<Party> = label_first.captures_iter(opening).filter_map(party).collect();
    if labelled.is_empty() {
        return name_first.captures_iter(opening).filter_map(party).collect();
    }
    labelled
}
