//! Names in Chinese characters: a surname and one or two more, beside words that introduce a person.

use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{Regex, head, is_han, pattern};

use crate::detect::narrow::Narrow;
use crate::detect::span_of;
use crate::words::{chinese_surname, chinese_title, ends_chinese_word, is_everyday};

/// Only a person follows these.
const PEOPLE: &str = "姓名|联系人|聯[繫系絡]人|联络人|代表人?|代理人|负责人|負責人|经办人|經辦人|签[字署约收]人|\
    簽[字署約收]人|见证人|見證人|收件人|对接人|联系人员|签[字名署章]|簽[字名署章]|经理|經理|董事长?|董事長|法人|本人|\
    劳动者|员工|員工|僱員|雇员|配偶|监护人|律师|律師|[居同入]住人员?|租住人|被保险人|受益人|[父母]亲|儿子|女儿|妻子|丈夫";
/// The endings of those that a name may follow in a sentence.
const OFFICES: &str =
    "系人 絡人 责人 責人 代表 代表人 代理人 经理 經理 住人 配偶 亲 儿子 女儿 妻子 丈夫";
/// A person or a company follows these.
const PARTIES: &str = "[甲乙丙丁戊买卖買賣供需]方|(?:出租|承租|委托|委託|受托|受託|出卖|买受|转让|轉讓|受让|受讓|\
    借款|出借|贷款|貸款|保证|保證|担保|擔保|抵押|出质|赠与|受赠|许可|承包|发包|居间|收款|立约|立約|承诺|声明|\
    股东|出资|投资|合伙|产权)[方人]|股[东東]|业主|業主|租客|房东|僱主|户名|戶名";
/// What may follow a name with no space or punctuation between.
const NEXT: &str = "先生|女士|小姐|电话|電話|手机|手機|联系|聯[繫絡]|身份|身分|证件|地址|住址|住所|性别|性別|职务|職[務位]|\
    邮箱|電郵|电子|传真|傳真|日期|签[字名署订章]|簽[字名署訂章]|盖章|[甲乙丙丁]方|法定|委托|负责|負責|担任|擔任|作为|作為|\
    为|為|系|是|与|與|和|及|于|於|同意|自愿|代表|收|[居入同]住|[共一]同|使用";
/// Surnames that seldom start a word, unlike the 查 of 代表查阅.
const PLAIN_SURNAMES: &str = "王李张張刘劉陈陳杨楊黄黃赵趙吴吳徐孙孫朱胡郭林罗羅郑鄭梁宋唐韩韓冯馮邓鄧曹彭肖蕭\
    袁潘蒋蔣蔡杜叶葉苏蘇魏吕呂丁沈姚卢盧姜崔钟鍾谭譚汪廖贾夏韦邹孟熊秦邱尹薛侯陶郝龚邵钱錢戴";
/// Words that start with a surname, and fill a field in place of a name.
const BLANKS: &str = "单位 全称 时间 房东 房屋 金额 任何 许可 成立 管理 方式 应当 包括 项目 高级 文件 \
    安排 付款 权利 支付 章程 计划 解除 宣布 全体 全权 商定 简称 关系 余额 单位名 单位章 应在 应于 \
    向甲方 向乙方 于本 任一方 印章 印鉴 公章 费用 银行 万元 元整 常住 区域";

static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    let aside = r"(?:名称|名稱|[1-9])? ?(?:\([^()\n]{0,24}\) ?){0,2}";
    pattern(&format!(
        r"(?:(?<person>{PEOPLE})|{PARTIES}){aside}(?<mark>: ?\|? ?\n?|\| |为|為|是|指定|指派|委派|授权)?[ _\[【]*"
    ))
});
/// After a name, these say that it is a person's.
static TRAILER: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"先生|女士|小姐|负责|負責|\([「“](?:[甲乙丙丁买卖買賣]方|业主|業主|租客|僱員|雇员|[^()]{2}人)[」”]\)|[(，,] ?(?:[男女][，,)]|(?:公民|居民|香港)?身[份分][证證]|护照|護照|(?:联系|聯絡)?(?:电话|電話|手机|手機)|签[字名]\)|簽[字名署]\)|以下[简簡]?[称稱]|下[称稱])|(?:为|為|作为|作為|担任|擔任)[^，。；\n]{0,10}(?:联系人|聯絡人|负责人|負責人|代表|代理人|项目经理)",
    )
});
static BOUNDARY: LazyLock<Regex> = LazyLock::new(|| pattern(&format!("^(?:{NEXT})")));
static TRANSLITERATED: LazyLock<Regex> =
    LazyLock::new(|| pattern("^[一-鿿]{1,6}(?:[·•・‧][一-鿿]{1,7}){1,3}"));
static COMPANY: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(?:\([一-鿿]{2,4}\))?[一-鿿&&[^为是系与和及在向的任对将]]{0,10}(?:公司|集团|集團|银行|銀行|事务所|中心|厂)",
    )
});

pub(super) fn find(narrow: &Narrow, cells: &[usize]) -> Vec<Range<usize>> {
    let text = narrow.text();
    if !text.contains(is_han) {
        return Vec::new();
    }
    let mut names: Vec<_> = cells.iter().flat_map(|&start| list(narrow, start)).collect();
    for field in FIELD.captures_iter(text) {
        let start = field.get_match().end();
        let mark = field.name("mark").map(|mark| mark.as_str());
        let is_form = mark.map_or(narrow.was_spaced(start), |mark| !mark.starts_with(is_han));
        let person = field.name("person").map(|label| label.as_str());
        let is_person = person.is_some();
        // 法人 and 员工 are more often the subject of a sentence than a label.
        let is_office =
            person.is_some_and(|label| OFFICES.split(' ').any(|end| label.ends_with(end)));
        names.extend(list(narrow, start).into_iter().filter(|span| {
            let (name, after) = (&text[span.clone()], &text[span.end..]);
            // In a sentence, "乙方应于" and "负责人是高管" read like a label and a name.
            let fits = is_form && (is_person || !is_everyday(name))
                || (is_office && name.starts_with(|c| PLAIN_SURNAMES.contains(c))
                    || mark.is_some())
                    && (!after.starts_with(is_han) || is_office && BOUNDARY.is_match(after))
                    && is_rare(name);
            fits && (is_person || !names_company(text, name))
        }));
    }
    for trailer in TRAILER.find_iter(text) {
        let is_titled = chinese_title(trailer.as_str()).is_some();
        let name = ending_at(narrow, trailer.start(), is_titled);
        // Anything may be responsible for something.
        let is_plain =
            |span: &Range<usize>| text[span.clone()].starts_with(|c| PLAIN_SURNAMES.contains(c));
        let name =
            name.filter(|span| !trailer.as_str().starts_with(['负', '負']) || is_plain(span));
        names.extend(name.filter(|span| is_titled || !names_company(text, &text[span.clone()])));
    }
    names.sort_by_key(|span| (span.start, std::cmp::Reverse(span.end)));
    names.dedup_by(|later, earlier| later.start < earlier.end);
    names
}

/// The names from `start`, as in 张伟、李娜.
fn list(narrow: &Narrow, start: usize) -> Vec<Range<usize>> {
    let next = |name: &Range<usize>| {
        let after = &narrow.text()[name.end..];
        let gap = after.chars().next().filter(|&c| "、/和与及".contains(c))?;
        starting_at(narrow, name.end + gap.len_utf8())
            .filter(|span| is_rare(&narrow.text()[span.clone()]))
    };
    std::iter::successors(starting_at(narrow, start), next).collect()
}

fn starting_at(narrow: &Narrow, start: usize) -> Option<Range<usize>> {
    let rest = head(&narrow.text()[start..], 90);
    if let Some(found) = TRANSLITERATED.find(rest).filter(|_| !COMPANY.is_match(rest)) {
        return Some(start..start + found.end());
    }
    let surname = chinese_surname(rest)?;
    let run = span_of(rest, is_han);
    let ends = rest[..run].char_indices().map(|(at, c)| at + c.len_utf8());
    let ends: Vec<_> = ends.filter(|&end| end > surname).take(2).collect();
    let is_last = |&end: &usize| end == run || narrow.was_spaced(start + end);
    let is_followed = |&end: &usize| BOUNDARY.is_match(&rest[end..]);
    let end =
        ends.iter().copied().find(is_last).or_else(|| ends.iter().copied().find(is_followed))?;
    let is_label = rest[end..].starts_with(':');
    let is_titled = chinese_title(&rest[surname..]).is_some_and(|title| surname + title == end);
    match is_titled {
        true => Some(start..start + surname),
        false => (!is_label && !is_blank(&rest[..end])).then_some(start..start + end),
    }
}

/// The name that ends at `end`. Before a title, a surname alone will do.
fn ending_at(narrow: &Narrow, end: usize, is_titled: bool) -> Option<Range<usize>> {
    const LEADS: &str =
        "与與和及由为為是系即给給向对對请請找人方派定托託权權员員工表理东東长長师師同的";
    let text = &narrow.text()[..end];
    let starts = text.char_indices().rev().take_while(|&(_, c)| is_han(c)).take(4);
    let starts: Vec<_> = starts.map(|(at, _)| at).collect();
    let start = starts.into_iter().rev().find(|&start| {
        let (before, name) = text.split_at(start);
        let Some(surname) = chinese_surname(name) else { return false };
        let given = name[surname..].chars().count();
        let is_apart = !before.ends_with(is_han)
            || narrow.was_spaced(start)
            || before.ends_with(|c| LEADS.contains(c));
        // In 向张伟先生 the first character is a word of its own.
        let is_preposition = name.starts_with(['向', '于', '应', '时', '付', '经', '任'])
            && name[surname..]
                .char_indices()
                .any(|(at, _)| chinese_surname(&name[surname + at..]).is_some());
        given <= 2
            && !is_preposition
            && !is_blank(name)
            && (narrow.was_spaced(start) || !ends_chinese_word(before, name))
            && (is_titled || given > 0 && is_apart && is_rare(name))
    })?;
    Some(start..end)
}

fn is_blank(name: &str) -> bool {
    BLANKS.split_whitespace().any(|word| name.starts_with(word))
        || name.contains(['的', '了', '或', '等', '其', '该', '甲', '乙'])
        || name.ends_with(['省', '市', '县', '部', '局', '者', '人'])
}

/// Not a word, nor a word with one more character.
fn is_rare(name: &str) -> bool {
    let opening = name.char_indices().nth(2).map_or(name, |(at, _)| &name[..at]);
    !is_everyday(name) && !is_everyday(opening)
}

/// Whether the text's opening has `name` as the start of a company's, as with 华为.
fn names_company(text: &str, name: &str) -> bool {
    let opening = head(text, 20_000);
    opening.match_indices(name).any(|(at, _)| COMPANY.is_match(&opening[at + name.len()..]))
}
