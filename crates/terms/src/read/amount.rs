//! Sums of money: `$1,500.00`, `EUR 2 million`, `人民币伍万元整`.

use std::ops::Range;

use proviso_text::{Entry, Gap, gaps, regex};

const SIGN: &str = r"(?:(?:US|U\.S\.|HK|AU|CA|NZ|[ACS])?\$|[£€¥￥]|(?-u:\b)(?:USD|EUR|GBP|RMB|CNY|HKD|CAD|AUD|CHF|JPY|SGD|INR) ?\$?)";
const FIGURE: &str = r"[0-9０-９]+(?:[,，'’][0-9]{3})*(?:\.[0-9]+)?";
const SCALE: &str = r"(?: ?(?i-u:million|billion|thousand|[mk])(?-u:\b))?";
const NAME: &str =
    r"(?i-u:(?:u\.?s\.? )?dollars|euros?|pounds(?: sterling)?|yuan|usd|eur|gbp|rmb)(?-u:\b)";
const CHINESE_FIGURE: &str = "[零一二两三四五六七八九十百千万亿壹贰叁肆伍陆柒捌玖拾佰仟]+";
const CHINESE_NAME: &str = "[万亿]?[美欧港]?[元圆][整正]?";
const GAP: &str = r"(?:\[[ *_•●.]*\]|\*{3,}|_{2,})";

pub(crate) fn amounts(text: &str) -> impl Iterator<Item = (Range<usize>, Entry<()>)> {
    let pattern = regex!(format!(
        "(?<filled>(?:人民币)?{SIGN}[ _]*{FIGURE}{SCALE}(?: ?{CHINESE_NAME})?|{FIGURE}{SCALE} ?{NAME}|(?:人民币[ _]*)?(?:{FIGURE}|{CHINESE_FIGURE})[ _]*{CHINESE_NAME})\
         |{SIGN} ?{GAP}|(?:人民币 *|{GAP} ?|[:：] +){CHINESE_NAME}"
    ));
    pattern.captures_iter(text).map(|parts| {
        let whole = parts.get_match();
        let gap = || gaps(whole.as_str()).next().map_or(Gap::Blank, |(_, gap)| gap);
        let amount =
            if parts.name("filled").is_some() { Entry::Filled(()) } else { Entry::Gap(gap()) };
        (whole.end() - whole.as_str().trim_start_matches([':', '：']).len()..whole.end(), amount)
    })
}
