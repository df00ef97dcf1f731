//! The words of a clause that a reader's eye should go to.

use std::ops::Range;

use proviso_text::{FigureKind, figures, is_han, periods, regex};

use crate::question::Keywords;
use crate::words::terms;

/// Where `text` holds a figure or one of the question's words. In order, and neighbours are joined.
pub fn key_words(question: &str, text: &str) -> Vec<Range<usize>> {
    let asked = Keywords::of(question);
    let is_asked =
        |span: &Range<usize>| terms(&text[span.clone()]).iter().any(|it| asked.has_term(it));
    let english = regex!("[A-Za-z]+").find_iter(text).map(|word| word.range());
    let characters: Vec<_> = text.char_indices().collect();
    let chinese = characters.windows(2).filter(|pair| pair.iter().all(|(_, c)| is_han(*c)));
    let chinese = chinese.map(|pair| pair[0].0..pair[1].0 + pair[1].1.len_utf8());
    let mut spans: Vec<_> = english.chain(chinese).filter(is_asked).collect();

    // A figure that opens a line is the clause's own number.
    let amounts = figures(text).into_iter().filter(|it| {
        let opens_line = text[..it.span.start].chars().last().is_none_or(|c| c == '\n');
        it.is_plain && it.kind == FigureKind::Amount && !opens_line
    });
    spans.extend(amounts.map(|it| {
        let (before, after) = (&text[..it.span.start], &text[it.span.end..]);
        let start = before.trim_end_matches(['$', '£', '€', '¥', '￥']).len();
        start..text.len() - after.trim_start_matches(['%', '％', '元']).len()
    }));
    spans.extend(periods(text).into_iter().map(|it| it.span));
    spans.sort_by_key(|span| span.start);
    spans.dedup_by(|next, kept| {
        let joins = next.start <= kept.end || &text[kept.end..next.start] == " ";
        kept.end = if joins { kept.end.max(next.end) } else { kept.end };
        joins
    });
    spans
}
