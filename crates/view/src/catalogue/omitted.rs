//! What a file holds that is not in its text: parts that could not be read, and hidden words.

use proviso_documents::{Hidden, HiddenKind, Uncertainty, Unread, UnreadKind};
use proviso_store::record::Words;

use super::pages;

/// More names than this are left to `read --json`.
const MOST_NAMES: usize = 5;

/// Such as `Not read: p. 2; a picture (p. 4); 2 attachments (plan.dwg, photos.zip).`
pub fn unread(unread: &[Unread]) -> Option<Words> {
    let Words { en, zh } = unread_list(unread)?;
    Some(say!("Not read: {en}.", "未能读取：{zh}。"))
}

pub(super) fn unread_list(unread: &[Unread]) -> Option<Words> {
    let describe = |what: UnreadKind| {
        let parts: Vec<&Unread> = unread.iter().filter(|it| it.what == what).collect();
        let on_pages = places(parts.iter().filter_map(|it| it.page));
        let names: Vec<&str> = parts.iter().filter_map(|it| it.name.as_deref()).collect();
        let more = if names.len() > MOST_NAMES { ", …" } else { "" };
        let names = names[..names.len().min(MOST_NAMES)].join(", ");
        let names = (!names.is_empty()).then(|| say!("{names}{more}", "{names}{more}"));
        match on_pages {
            Some(pages) if what == UnreadKind::Page => pages,
            _ => qualified(part(what, parts.len()), listed(names.into_iter().chain(on_pages))),
        }
    };
    listed(distinct(unread.iter().map(|it| it.what)).into_iter().map(describe))
}

/// Such as `Left out, as the page does not show it: covered text (p. 3).`
pub fn hidden(hidden: &[Hidden]) -> Option<Words> {
    let describe = |what: HiddenKind| {
        let words = match what {
            HiddenKind::Concealed => say!("hidden text", "隐藏的文字"),
            HiddenKind::Invisible => say!("invisible text", "与背景同色或过小的文字"),
            HiddenKind::Covered => say!("covered text", "被遮盖的文字"),
        };
        qualified(
            words,
            places(hidden.iter().filter(|it| it.what == what).filter_map(|it| it.page)),
        )
    };
    let Words { en, zh } =
        listed(distinct(hidden.iter().map(|it| it.what)).into_iter().map(describe))?;
    Some(say!("Left out, as the page does not show it: {en}.", "页面上看不到，已略去：{zh}。"))
}

/// Where the text may differ from what Word shows, as sentences.
pub fn uncertain(all: &[Uncertainty]) -> Option<Words> {
    let describe = |what: &Uncertainty| match what {
        Uncertainty::Numbers => say!(
            "Its automatic clause numbers may differ from Word's. Save it as DOCX to be sure.",
            "其自动编号可能与 Word 显示的不同。另存为 DOCX 即可确保一致。"
        ),
        Uncertainty::UnderShape => say!(
            "A shape floats in front of its text. Any words under it were read too.",
            "有图形浮于文字上方，被其遮住的文字也已读取。"
        ),
    };
    all.iter().map(describe).reduce(|a, b| Words { en: [a.en, b.en].join(" "), zh: a.zh + &b.zh })
}

/// Why a whole read has a gap.
pub(super) fn gap(what: UnreadKind) -> Words {
    if what == UnreadKind::Page {
        return say!("The page could not be read.", "该页无法读取。");
    }
    let Words { en, zh } = part(what, 1);
    say!("It holds {en} that could not be read.", "其中有{zh}无法读取。")
}

fn part(what: UnreadKind, count: usize) -> Words {
    let (one, many, zh) = match what {
        UnreadKind::Page => ("a page", "pages", "页面"),
        UnreadKind::Picture => ("a picture", "pictures", "图片"),
        UnreadKind::Drawing => ("a drawing", "drawings", "图形"),
        UnreadKind::Object => ("an embedded object", "embedded objects", "嵌入对象"),
        UnreadKind::Attachment => ("an attachment", "attachments", "附件"),
        UnreadKind::Form => ("a form or a field", "forms or fields", "表单或域"),
        UnreadKind::Other => ("an unknown element", "unknown elements", "未知元素"),
        UnreadKind::Characters => return say!("characters of a special font", "特殊字体的字符"),
        UnreadKind::Comments => return say!("notes on cells", "单元格批注"),
        UnreadKind::Strikes => return say!("strike-through on cells", "单元格的删除线"),
    };
    if count == 1 { say!("{one}", "{zh}") } else { say!("{count} {many}", "{count} 个{zh}") }
}

fn distinct<T: PartialEq>(all: impl Iterator<Item = T>) -> Vec<T> {
    all.fold(Vec::new(), |mut distinct, it| {
        if !distinct.contains(&it) {
            distinct.push(it);
        }
        distinct
    })
}

fn places(numbers: impl Iterator<Item = u32>) -> Option<Words> {
    let numbers = Vec::from_iter(std::collections::BTreeSet::from_iter(numbers));
    (!numbers.is_empty()).then(|| pages(&numbers))
}

fn qualified(Words { en, zh }: Words, detail: Option<Words>) -> Words {
    match detail {
        Some(Words { en: detail, zh: detail_zh }) => say!("{en} ({detail})", "{zh}（{detail_zh}）"),
        None => Words { en, zh },
    }
}

fn listed(items: impl Iterator<Item = Words>) -> Option<Words> {
    items.reduce(|Words { en, zh }, Words { en: next, zh: next_zh }| {
        say!("{en}; {next}", "{zh}；{next_zh}")
    })
}
