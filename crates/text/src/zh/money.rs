//! `人民币伍万元整`, `8.5万元`, `￥3,000元`.

use ::regex::Captures;

use crate::entry::gap_pattern;
use crate::figures::from_han;
use crate::money::number;
use crate::{Currency, Entry, Gap, Money, WrittenMoney, en, regex};

const HAN: &str = "[零一二两三四五六七八九十壹贰叁肆伍陆柒捌玖拾][零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]*";
const DIGITS: &str = r"[0-9０-９]+(?:[,，][0-9０-９]{3})*(?:[.．][0-9０-９]+)?";
const FILL: &str = r"[ _\[\]【】]*";

pub(crate) fn find(text: &str) -> Vec<WrittenMoney> {
    let pattern = regex!(format!(
        r"(?<name>人民币|美元|港币|欧元)?(?:[(（][大小]写[)）][:：]?)?{FILL}(?<sign>[¥￥$]|RMB|CNY|USD)?(?:{FILL}(?:(?<digits>{DIGITS})|(?<han>{HAN})){FILL}|(?<gap>{gap} ?|[:：为币] +))(?<scale>[万亿])?(?<unit>[美欧港日]?[元圆](?:[零一二三四五六七八九壹贰叁肆伍陆柒捌玖]+[角分])*[整正]?(?:人民币)?)?",
        gap = gap_pattern()
    ));
    let written = |parts: Captures| {
        let has = |name| parts.name(name).is_some();
        if !(has("unit") || has("name") || has("sign") && has("scale")) {
            return None;
        }
        let money = match parts.name("gap") {
            Some(_) => Entry::Gap(Gap::of(&parts[0])),
            None => Entry::Filled(read(&parts)?),
        };
        let whole = parts.get_match();
        let words = whole.as_str().trim_start_matches([':', '：', '为', ' ']);
        Some(WrittenMoney::new(whole.end() - words.len()..whole.end(), money))
    };
    pattern.captures_iter(text).filter_map(written).collect()
}

fn read(parts: &Captures) -> Option<Money> {
    let named = [('美', b"USD"), ('欧', b"EUR"), ('港', b"HKD"), ('日', b"JPY")];
    let named = named.into_iter().find(|(name, _)| parts[0].contains(*name));
    let signed = || en::money::currency(parts.name("sign")?.as_str());
    let currency = named.map(|(_, code)| Currency::of(code)).or_else(signed);
    let currency = currency.unwrap_or(Currency::of(b"CNY"));
    let amount = match parts.name("digits") {
        Some(digits) => number(digits.as_str(), currency)?,
        None => from_han(&parts["han"])? as f64,
    };
    let times = match parts.name("scale").map(|it| it.as_str()) {
        Some("万") => 1e4,
        Some(_) => 1e8,
        None => 1.0,
    };
    let part = |unit: char| {
        let (before, _) = parts.name("unit")?.as_str().split_once(unit)?;
        from_han(&before.chars().next_back()?.to_string())
    };
    let cents = 10 * part('角').unwrap_or(0) + part('分').unwrap_or(0);
    Some(Money::new(currency, amount * times + cents as f64 / 100.0))
}
