//! `三十（30）日`, `18个月`, `两年半`.

use ::regex::Captures;

use crate::entry::gap_pattern;
use crate::{Entry, Gap, Period, Regex, Unit, WrittenPeriod, numeral, regex, tail};

pub(crate) fn find(text: &str) -> Vec<WrittenPeriod> {
    let read = |parts: Captures| {
        // 每月5日 is a day of the month, 第三年 is one year, and the end of 2.25年 is no count.
        let before = tail(&text[..parts.get_match().start()], 8);
        let period = read(&parts).filter(|_| !regex!(r"(?:[月第] ?|[0-9]\.)$").is_match(before))?;
        Some(WrittenPeriod { span: parts.get_match().range(), period })
    };
    pattern().captures_iter(text).filter_map(read).collect()
}

fn pattern() -> &'static Regex {
    regex!({
        let count = "[0-9０-９]+|[零一二两三四五六七八九十百壹贰叁肆伍陆柒捌玖拾佰]+|半";
        format!(
            r"(?:[_\[【]*(?<count>{count})[ _\]】]*(?:[(（](?:{count})[)）])?|{gap}) ?(?<each>[个個] ?)?(?:自然|日历)?(?<unit>工作日|小时|周年|星期|[日天周月年])(?<half>半)?",
            gap = gap_pattern()
        )
    })
}

fn read(parts: &Captures) -> Option<Entry<Period>> {
    let unit = if &parts["unit"] == "周年" { Unit::Years } else { Unit::of(&parts["unit"]) };
    let count = match parts.name("count").map(|count| count.as_str()) {
        None => return Some(Entry::Gap(Gap::of(&parts[0]))),
        Some("半") if unit == Unit::Years => {
            return Some(Entry::Filled(Period { count: 6, unit: Unit::Months }));
        }
        Some(count) => numeral::arabic_or_chinese(&count.replace('两', "二"))?,
    };
    let period = match unit {
        // 2026年 and 3月 are places in the calendar.
        Unit::Years if count > 999 => return None,
        Unit::Months if parts.name("each").is_none() => return None,
        _ if parts.name("half").is_some() => Period { count, unit }.and_a_half()?,
        _ => Period { count, unit },
    };
    Some(Entry::Filled(period))
}
