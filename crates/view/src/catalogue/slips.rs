//! Slips of drafting.

use proviso_store::record::Words;
use proviso_terms::Fault;

pub fn fault(fault: &Fault) -> Words {
    match fault {
        Fault::Blank { times: 1 } => say!("This is not filled in.", "此处尚未填写。"),
        Fault::Blank { times } => {
            say!("This is not filled in, in {times} places.", "此项尚未填写，共 {times} 处。")
        }
        Fault::NoSuchClause { number } if number.starts_with('第') => {
            say!("There is no {number}.", "文中没有{number}。")
        }
        Fault::NoSuchClause { number } => {
            say!("There is no clause {number}.", "文中没有条款 {number}。")
        }
        Fault::NoSuchSchedule { name } => {
            say!("{name} is not in this file.", "本文件中没有{name}。")
        }
        Fault::BrokenField => {
            say!("A cross-reference has lost its target.", "交叉引用所指的内容已不存在。")
        }
        Fault::FiguresDisagree { in_words, in_figures } => {
            let (words, figures) = (number(*in_words), number(*in_figures));
            say!(
                "The words say {words}, and the figures say {figures}.",
                "文字写的是 {words}，数字写的是 {figures}。"
            )
        }
        Fault::SkippedNumber { number, after } => say!(
            "The numbering jumps from {after} to {number}.",
            "编号从 {after} 跳到了 {number}。"
        ),
        Fault::RepeatedNumber { number } => {
            say!("The number {number} is used twice.", "编号 {number} 重复。")
        }
    }
}

/// With its thousands set off, and four decimals at most.
fn number(value: f64) -> String {
    let plain = format!("{value:.4}");
    let (whole, decimals) = plain.split_at(plain.find('.').unwrap_or(plain.len()));
    let groups = whole.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    groups.collect::<Vec<_>>().join(",") + decimals.trim_end_matches('0').trim_end_matches('.')
}

pub fn none_found() -> Words {
    say!("No slips were found.", "未发现笔误。")
}

pub fn partly_checked() -> Words {
    say!("So references and skipped numbers were not checked.", "因此未核对引用和跳号。")
}

pub fn from_scan() -> Words {
    say!(
        "Some of the text is from a scan, so a slip may be a misreading. Check the page.",
        "部分文字来自扫描件，所列笔误可能是识别错误，请核对原页。"
    )
}
