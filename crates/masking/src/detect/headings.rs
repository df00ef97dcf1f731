//! What a table's heading says of the cells under it.

use std::sync::LazyLock;

use proviso_text::{Regex, pattern};

use super::labels::{Labels, Meaning};
use super::{Kind, births, is_digit};

/// In bytes. Longer cells are sentences.
const LONGEST: usize = 64;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Heading {
    Private(Kind),
    /// People, such as parties, signatories, contacts or staff.
    Person,
    /// A contact, given by name or by number.
    Contact,
    /// Names of any sort: of staff, products or companies.
    Name,
}

static WORDS: LazyLock<[(Option<Heading>, Regex); 7]> = LazyLock::new(|| {
    use Heading::*;
    [
        (Some(Private(Kind::Birth)), format!("{}|^生日$", births::LABELS)),
        (
            None,
            r"(?i-u:\b(?:balance|limit|fees?|charges?|costs?|expiry|expires|expiration|date|type|value|rate|minutes|allowance|policy|e-?mail|ip|web|website)\b)|余额|餘額|[费費额額]|日期|类型|類型|有效期|邮箱|電郵|电子邮|网址".into(),
        ),
        (Some(Contact), r"^(?i-u:(?:\w+ )?contacts?)$".into()),
        (
            Some(Person),
            r"(?i-u:\b(?:contact (?:name|person)|signator(?:y|ies)|signed by|representatives?|attention|attn|witness|tenants?|landlord|guarantors?|(?:account|project) manager))$|^(?i-u:(?:employee|worker|staff(?: member)?|occupant|director|student|patient)(?:(?:'s)? name)?|name of (?:employee|worker|occupant)|(?:sur|fore|first |last |family |given )names?)$|姓名$|^[员員]工$|(?:联系|联络|聯[絡繫]|负责|負責|签[字署约]|簽[字署約]|代表|代理|经办|承租|出租|保证|担保)人(?:姓名)?$|授权代表$".into(),
        ),
        (Some(Name), r"^(?i-u:(?:full |print |printed )?name)$".into()),
        (Some(Private(Kind::Address)), r"(?i-u:\b(?:address|residence)\b)|[地住]址|住所".into()),
        (Some(Private(Kind::Id)), r"^(?i-u:i\.?d\.?|ni|ni n(?:o|umber)\.?|tin)$|^[证證]件$".into()),
    ]
    .map(|(heading, source): (_, String)| (heading, pattern(&source)))
});

/// A table with these words in its headings or its title lists people.
static OF_PEOPLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?i-u:\b(?:contacts|contact (?:persons?|list)|points? of contact|notices?|sign(?:ed|atures?|atory|atories)|representatives|parties|escalation|staff|employees|personnel|occupants|salary|wages?|job title|role|position|age|date of birth)\b|\btitle\b(?u:.*)\be-?mail\b)|联系人|联络人|聯絡人|签[字名署]|簽[字名署]|通知|职务.*邮箱",
    )
});

pub(super) fn heading(cell: &str) -> Option<Heading> {
    let cell = cell.trim_matches([' ', ':', '*', '"']);
    let is_value = cell.contains(['[', '@']) || cell.matches(is_digit).count() > 2;
    if cell.is_empty() || cell.len() > LONGEST || is_value {
        return None;
    }
    if let Some((heading, _)) = WORDS.iter().find(|(_, words)| words.is_match(cell)) {
        return *heading;
    }
    let labels = Labels::find(cell);
    // The last word decides: a "Mobile banking PIN" is not a telephone number.
    let (label, kind) = labels.iter().rev().find_map(|label| match label.meaning {
        Meaning::Private(kind) => Some((label, kind)),
        _ => None,
    })?;
    let is_sum = labels
        .iter()
        .any(|other| other.meaning == Meaning::Amount && other.span.start > label.span.start);
    // Any word may be a password, so its heading must say nothing else.
    let is_plain = !label.is_everyday_word() && label.announces(&cell[label.span.end..]);
    (!is_sum && (kind != Kind::Secret || is_plain)).then_some(Heading::Private(kind))
}

pub(super) fn lists_people(line: &str) -> bool {
    line.len() <= 4 * LONGEST && OF_PEOPLE.is_match(line)
}
