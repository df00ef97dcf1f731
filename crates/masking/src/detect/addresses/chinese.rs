//! Chinese addresses, which run from the province down to the door.

use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{Regex, is_han, pattern, tail};

const NUMBER: &str = " ?[0-9A-Za-z一二三四五六七八九十百零〇甲乙丙丁-]{1,9} ?";
const UNITS: &str = "号楼|號樓|号院|单元|單元|[号號栋棟幢座楼樓层層室房弄巷组期]";
const ESTATES: &str =
    "小区|花园|花園|大厦|大廈|公寓|广场|廣場|中心|大楼|大樓|家园|新村|[苑邨园園湾灣城府庭]";
/// In bytes: the province, city and district before the street.
const LONGEST_LEAD: usize = 90;

/// From the street or the estate to the door.
static DOOR: LazyLock<Regex> = LazyLock::new(|| {
    let street = format!("(?:[路街道巷弄里村段]|胡同)[东西南北東]?{NUMBER}[号號弄巷组][楼樓院]?");
    let estate = format!("(?:{ESTATES}){NUMBER}(?:号楼|號樓|单元|[栋棟幢座楼樓层層室期])");
    let named = format!("[一-鿿&&[^的于於在至及和与為为]]{{1,10}}(?:{ESTATES})");
    pattern(&format!(
        "(?:{street}|{estate})(?:(?:{named})?第?{NUMBER}(?:{UNITS})|{named}| ?[0-9]{{3,4}}(?-u:\\b))*"
    ))
});

/// After a label, an address needs no number.
static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"(?:[地住]址|住所地?|居住地?|现住|坐落|座落|房屋位|将位|將位)(?:\([^()\n]{0,12}\))?(?: ?[:|] ?|[为為于於在]:?)[ _]*([一-鿿][一-鿿0-9A-Za-z#-]{4,60})",
    )
});
static NEXT_FIELD: LazyLock<Regex> = LazyLock::new(|| {
    pattern("邮编|邮政|郵[編政]|电话|電話|联系|聯[絡繫]|传真|法定|身份|[甲乙丙]方|[地住]址|的")
});
static PLACE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(&format!("[省市区區县縣镇鎮乡港龍界].*(?:[路街道巷村]|{ESTATES}|[0-9]+(?:{UNITS})?)"))
});

pub(super) fn find(text: &str) -> Vec<Range<usize>> {
    if !text.contains(is_han) {
        return Vec::new();
    }
    let doors = DOOR.find_iter(text).filter_map(|door| {
        let start = start_of(text, door.start());
        // 道路3号 and 中心2层 are not addresses without a name before them.
        (text[start..door.start()].chars().count() >= 2).then_some(start..door.end())
    });
    let fields = FIELD.captures_iter(text).filter_map(|field| {
        let value = field.get(1)?;
        let own = NEXT_FIELD.split(value.as_str()).next()?;
        let place = PLACE.find(own).filter(|_| !own.contains("法院") && !own.contains("仲裁"))?;
        Some(value.start()..value.start() + place.end())
    });
    doors.chain(fields).map(|span| span.start..span.end + rest_of(&text[span.end..])).collect()
}

/// The length of what follows a street and still belongs to the address: an estate, a block, a door.
fn rest_of(after: &str) -> usize {
    static RUN: LazyLock<Regex> = LazyLock::new(|| {
        pattern("^[一-鿿0-9A-Za-z#\\-&&[^的于於在至及和与與为為租共计出作给面建内]]{1,40}")
    });
    static END: LazyLock<Regex> = LazyLock::new(|| {
        pattern(&format!(
            "^.*(?:{NUMBER}(?:{UNITS}|户|铺)|{ESTATES}|[0-9]+-[0-9]+|(?:{ESTATES}|{UNITS})[0-9]{{3,4}})"
        ))
    });
    let run = RUN.find(after).and_then(|run| NEXT_FIELD.split(run.as_str()).next());
    run.and_then(|run| END.find(run)).map_or(0, |end| end.end())
}

/// The address from each of its districts down, its street with the number, and what follows that.
pub(super) fn parts(address: &str) -> Vec<&str> {
    /// In characters. Shorter parts, such as 3号楼, are anyone's.
    const SHORTEST: usize = 5;
    let door = DOOR.find(address).map_or(address.len(), |door| door.start());
    let districts =
        address[..door].match_indices(['省', '市', '区', '區', '县', '縣', '镇', '鎮', '乡']);
    let districts = districts.filter(|(at, _)| !address[..*at].ends_with(['小', '社', '园']));
    let starts: Vec<_> = districts.map(|(at, mark)| at + mark.len()).collect();
    let mut parts: Vec<_> = starts.iter().map(|start| &address[*start..]).collect();
    let street = &address[starts.last().copied().unwrap_or(0)..];
    if let Some(end) = street.find(['号', '號']).map(|at| at + '号'.len_utf8()) {
        parts.extend([&street[..end], &street[end..]]);
    }
    parts.retain(|part| part.chars().count() >= SHORTEST);
    parts
}

fn start_of(text: &str, street: usize) -> usize {
    const LEADS: &str = "于 於 在 至 到 往 为 為 是 的 址 住 所地 住所 将 將 把 系 即 及 或 从 坐落 座落 租 公司 法院 委员会";
    let before = tail(&text[..street], LONGEST_LEAD);
    let is_part = |c: char| is_han(c) || c.is_ascii_alphanumeric();
    let run = &before[before.trim_end_matches(is_part).len()..];
    let leads = LEADS.split(' ').filter_map(|lead| Some(run.rfind(lead)? + lead.len()));
    street - run.len() + leads.max().unwrap_or(0)
}
