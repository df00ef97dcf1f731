//! Terms in quotation marks, and parties, that a Chinese contract never introduces.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use proviso_text::regex;

use crate::slips::{Fault, Finding, after, before};

pub(super) fn quoted(text: &str) -> Vec<Finding> {
    let term = regex!(
        r#"[“"「]([一-鿿]{1,10}(?:[期日费方价款金物品件料表单区地人额率]|信息|服务|标准|成果|区域|价格|费用|设备|技术|人员|系统|平台|数据|期限|期间|范围|计划|方案|报告|项目|规格|规范|权利|产权|公司|机构|场所|资产|账户|周期|指标|工作|内容|水平|要求|条件|时间|事件|事故|故障|名单|政策|流程|记录|损失|收入|利润|订单|客户|用户|商标|代表))[”"」]"#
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
pub(super) fn third_party(text: &str) -> Vec<Finding> {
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
