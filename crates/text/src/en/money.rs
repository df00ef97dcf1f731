//! `US$1,500.00`, `EUR 2 million`, `£1.2bn`, `five thousand dollars`.

use ::regex::Captures;

use super::counts::count_pattern;
use crate::entry::gap_pattern;
use crate::money::number;
use crate::{Currency, Entry, Gap, Money, WrittenMoney, figures, regex};

const CODE: &str = "USD|EUR|GBP|RMB|CNY|HKD|CAD|AUD|NZD|CHF|JPY|SGD|INR|ZAR|AED|SEK|NOK|DKK";
const DIGITS: &str =
    r"[0-9]{1,3}(?: [0-9]{3})+(?:[.,][0-9]{2})?(?-u:\b)|[0-9０-９]+(?:[,.，'’][0-9]+)*";
const SCALE: &str = r"(?i-u:million|billion|thousand|lakhs?|crores?|bn|mn|mm|[mk])(?-u:\b)";
const NAME: &str = r"(?i-u:(?:(?:u\.?s\.?|united states|canadian|australian|hong kong|singapore|new zealand) )?dollars|euros?|pounds(?: sterling)?|yuan|rupees)(?-u:\b)";

/// How a currency is written. One whose sign holds another's comes before it.
const CURRENCIES: [(&[u8; 3], &[&str]); 10] = [
    (b"HKD", &["HK", "HONG KONG"]),
    (b"CAD", &["CA$", "C$", "CANADIAN"]),
    (b"AUD", &["AU$", "A$", "AUSTRALIAN"]),
    (b"NZD", &["NZ", "NEW ZEALAND"]),
    (b"SGD", &["S$", "SINGAPORE"]),
    (b"USD", &["$", "US", "U.S", "DOLLARS", "UNITED STATES"]),
    (b"GBP", &["£", "POUNDS"]),
    (b"EUR", &["€", "EURO"]),
    (b"CNY", &["¥", "￥", "RMB", "YUAN"]),
    (b"INR", &["₹", "RS", "RUPEES"]),
];

pub(crate) fn find(text: &str) -> Vec<WrittenMoney> {
    let pattern = regex!({
        let sign = format!(
            r"(?:(?-u:\b)(?:US|U\.S\.|HK|AU|CA|NZ|[ACS]) ?)?\$|[£€¥￥₹]|(?-u:\b)(?:(?:{CODE}) ?\$?|Rs\.?)"
        );
        let count = count_pattern();
        let words = format!(
            r"(?-u:\b){count}(?i-u:[ -](?:thousand|million|billion)(?:,? (?:and )?{count})?)*"
        );
        let cents = r"(?i-u: and (?:[0-9]{2}|no|xx)/100)?";
        format!(
            r"(?<sign>{sign})[ _\[]*(?<digits>{DIGITS})\]?(?: ?(?<scale>{SCALE}))?(?: (?<code>{CODE})(?-u:\b))?(?:/-)?|(?<gap>(?:{sign}) ?{gap})|(?:(?<bare>{DIGITS})(?: ?(?<bare_scale>{SCALE}))? ?|(?<words>{words}){cents} )(?<name>{NAME}|(?:{CODE})(?-u:\b)|€)",
            gap = gap_pattern()
        )
    });
    let written = |parts: Captures| {
        let money = match parts.name("gap") {
            Some(gap) => Entry::Gap(Gap::of(gap.as_str())),
            None => Entry::Filled(read(&parts)?),
        };
        Some(WrittenMoney::new(parts.get_match().range(), money))
    };
    pattern.captures_iter(text).filter_map(written).collect()
}

fn read(parts: &Captures) -> Option<Money> {
    let first = |names: &[&str]| names.iter().find_map(|it| parts.name(it)).map(|it| it.as_str());
    let currency = currency(first(&["code", "sign", "name"])?)?;
    let amount = match first(&["digits", "bare"]) {
        Some(digits) => number(digits, currency)?,
        None => {
            let words = regex!("(?i-u)(thousand|million|billion)(?:,? and |, )")
                .replace_all(&parts["words"], "$1 ");
            let [figure] = &figures(&words)[..] else { return None };
            figure.value.parse().ok()?
        }
    };
    let times = match first(&["scale", "bare_scale"]).map(str::to_lowercase).as_deref() {
        None => 1.0,
        Some("k" | "thousand") => 1e3,
        Some("lakh" | "lakhs") => 1e5,
        Some("crore" | "crores") => 1e7,
        Some("bn" | "billion") => 1e9,
        Some(_) => 1e6,
    };
    Some(Money::new(currency, amount * times))
}

pub(crate) fn currency(written: &str) -> Option<Currency> {
    let written = written.to_uppercase();
    let named = CURRENCIES.iter().find(|(_, signs)| signs.iter().any(|it| written.starts_with(it)));
    named.map(|(code, _)| *code).or(written.as_bytes().first_chunk()).map(Currency::of)
}
