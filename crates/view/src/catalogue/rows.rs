//! An answer that is a row for each file.

use proviso_store::record::{Citation, Row, RowState, Span, Words};
use proviso_terms::Kind;

use super::Language;
use super::notices::thousands;
use crate::markdown::literal;
use crate::yes_or_no;

pub fn state(state: RowState) -> Words {
    match state {
        RowState::Yes => say!("yes", "是"),
        RowState::Found => say!("found", "已找到"),
        RowState::BestMatch => say!("best-matching clause", "最匹配的条款"),
        RowState::No => say!("no", "否"),
        RowState::NotFound => say!("not found in what was read", "已读内容中未找到"),
        RowState::Absent => say!("absent after a whole read", "通读后确认没有"),
        RowState::Failed => say!("not answered", "未能回答"),
        RowState::NotAsked => say!("not asked yet", "尚未提问"),
    }
}

/// What follows a row's file: its value, its state where the value does not show that, and its note.
pub fn said(of: RowState, value: &str, note: Option<&Words>, language: Language) -> String {
    let state = language.pick(&state(of));
    let value = match of {
        _ if value.is_empty() => state,
        RowState::Yes | RowState::No if yes_or_no(value).is_none() => format!("{state} — {value}"),
        _ => value.to_owned(),
    };
    match note.map(|note| language.pick(note)) {
        Some(note) => language.pick(&say!("{value} ({note})", "{value}（{note}）")),
        None => value,
    }
}

/// A Markdown list, with each row's citation at the end of its line.
pub fn written(rows: &[Row], language: Language) -> (String, Vec<Citation>) {
    let (mut lines, mut citations, mut end) = (Vec::new(), Vec::new(), 0);
    for row in rows {
        let said = said(row.state, &row.value, row.note.as_ref(), language);
        let line = format!("- {}", literal(&format!("{}: {said}", row.file)));
        end += line.encode_utf16().count() as u32;
        let in_answer = Span { start: end, end };
        citations.extend(row.citation.clone().map(|citation| Citation { in_answer, ..citation }));
        lines.push(line);
        end += 1;
    }
    (lines.join("\n"), citations)
}

pub(super) fn count(about: &Words, counts: &[(RowState, u32)]) -> Words {
    let all = thousands(counts.iter().map(|(_, count)| count).sum());
    let parts = counts.iter().map(|&(of, count)| {
        let (count, Words { en, zh }) = (thousands(count), state(of));
        match of {
            RowState::BestMatch => (
                format!("{count} with a clause that matches, and may not answer"),
                format!("{count} 份有相近条款（未必能回答问题）"),
            ),
            _ => (format!("{count} {en}"), format!("{count} 份“{zh}”")),
        }
    });
    let (en, zh): (Vec<_>, Vec<_>) = parts.unzip();
    let (en, zh, Words { en: about, zh: about_zh }) = (en.join("; "), zh.join("，"), about);
    let Words { en: doubt, zh: doubt_zh } = match counts.iter().any(|it| it.0 == RowState::NotFound)
    {
        true => say!(" What was not found may still be there.", "未找到不等于没有约定。"),
        false => say!("", ""),
    };
    say!("{about} Of {all}: {en}.{doubt}", "{about_zh}共 {all} 份：{zh}。{doubt_zh}")
}

/// Heads the count of a key term's rows.
pub fn about_term(kind: Kind) -> Words {
    let Words { en, zh } = super::terms::label(kind);
    say!("{en}.", "{zh}。")
}

pub fn locked() -> Words {
    say!("The file is locked, so its row was not kept", "文件已加密，此行内容未保存")
}

/// For a file that could not be asked about, or whose request failed.
pub fn unanswered(files: usize) -> Words {
    say!(
        "Files that were not answered: {files}. Ask again to retry them.",
        "有 {files} 个文件未能回答。再次提问即可重试。"
    )
}
