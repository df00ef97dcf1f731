//! Picks the quotations out of an answer written in Markdown.

use std::ops::Range;
use std::sync::LazyLock;

use proviso_text::{head, is_han, is_wide, pattern};
use regex::Regex;

use super::{Quotation, count};

/// An opening mark that is not closed within this many bytes is a stray.
const LONGEST: usize = 8000;

static EMPHASIS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r#"\*{1,3}([^*\s\]](?:[^*]*[^*\s\[])?)\*{1,3}|\b_{1,2}([^_\s][^_]*)_{1,2}\b|`([^`]+)`|\\([[:punct:]])|</?(?:b|i|u|em|strong|mark|br) ?/?>"#,
    )
});
/// The source that a model names after a block quote: `[1]`, `(Section 4.2, p. 3)`, `— Clause 7`.
static SOURCE: LazyLock<Regex> = LazyLock::new(|| {
    let place = r"(?:(?i-u:section|clause|article|schedule|exhibit|page|source|pp?\.|\.pdf|\.docx?|\.txt)|§|第.{1,8}[条页款]|来源)";
    pattern(&format!(
        r"(?:\s*\[[^\[\]*]+\]|\s*【[^【】]+】|\s*[(（](?:[^()（）]{{0,60}}{place}(?:[^()（）]|\([a-z]+\)){{0,40}}|[0-9]+\.[0-9.]+(?:\([a-z]+\))*)[)）]|\n\s*(?:[—–]|--|- ?{place}).*|\s*(?:[—–]+|--) ?{place}.{{0,40}})+[.。]?\s*$"
    ))
});

/// The quotations of about five words or eight Chinese characters and up, in order.
pub fn quotations(answer: &str) -> Vec<Quotation> {
    let mut found = Vec::new();
    let mut prose_from = 0;
    for block in block_quotes(answer) {
        found.extend(marked(answer, prose_from..block.start));
        prose_from = block.end;
        let inner = marked(answer, block.clone());
        let text = plain(&answer[block.clone()]);
        let text = SOURCE.replace(&text, "").trim().to_owned();
        // Marks around nearly all of it make the rest a label. Otherwise they are the contract's own.
        let in_marks: usize = inner.iter().map(|quotation| quotation.text.len()).sum();
        if in_marks * 3 >= text.len() * 2 && !is_long_enough(&outside(answer, &block, &inner)) {
            found.extend(inner);
        } else if is_long_enough(&text) {
            found.push(Quotation { span: block, text });
        }
    }
    found.extend(marked(answer, prose_from..answer.len()));
    found
}

/// What a block quote says before and between its quotations.
fn outside(answer: &str, block: &Range<usize>, inner: &[Quotation]) -> String {
    let starts =
        std::iter::once(block.start).chain(inner.iter().map(|quotation| quotation.span.end));
    let gaps = starts
        .zip(inner)
        .map(|(from, quotation)| answer[from..quotation.span.start].trim_end_matches([' ', '*']));
    gaps.filter(|gap| !gap.ends_with([':', '：'])).collect()
}

fn is_long_enough(text: &str) -> bool {
    let (words, characters) = count(text);
    words * 8 + characters * 5 >= 40
}

/// The words of a line of a block quote, which may stand in a list.
fn quoted_line(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let line = line.strip_prefix("- ").or(line.strip_prefix("* ")).unwrap_or(line);
    Some(line.strip_prefix('>')?.trim_start_matches(['>', ' ']).trim_end())
}

/// Each paragraph of each block quote, since a model may set several passages in one.
fn block_quotes(answer: &str) -> Vec<Range<usize>> {
    let mut blocks: Vec<Range<usize>> = Vec::new();
    let (mut at, mut open) = (0, false);
    for line in answer.split_inclusive('\n') {
        let quoted = quoted_line(line).is_some_and(|words| !words.is_empty());
        let end = at + line.trim_end().len();
        match blocks.last_mut() {
            Some(block) if quoted && open && line.trim_start().starts_with('>') => block.end = end,
            _ if quoted => blocks.push(at + line.find('>').unwrap_or(0)..end),
            _ => {}
        }
        (at, open) = (at + line.len(), quoted);
    }
    blocks.retain(|block| {
        !answer[block.clone()].trim_start_matches(['>', ' ']).starts_with(['—', '–'])
    });
    blocks
}

fn plain(markdown: &str) -> String {
    let lines: Vec<&str> = markdown.lines().map(|line| quoted_line(line).unwrap_or(line)).collect();
    EMPHASIS.replace_all(&lines.join("\n"), "$1$2$3$4").trim().to_owned()
}

/// The outermost quotations in quotation marks.
fn marked(answer: &str, within: Range<usize>) -> Vec<Quotation> {
    let text = &answer[within.clone()];
    let mut found = Vec::new();
    let mut from = 0;
    for (at, mark) in text.char_indices() {
        if at < from {
            continue;
        }
        let Some(closers) = closers(mark).filter(|_| opens(text, at, mark)) else { continue };
        let start = at + mark.len_utf8();
        let Some((end, closer)) = close(text, start, mark, closers) else { continue };
        from = end + closer.len_utf8();
        let text = plain(text[start..end].trim_end_matches('\\'));
        if is_long_enough(&text) {
            found.push(Quotation { span: within.start + at..within.start + from, text });
        }
    }
    found
}

fn closers(opener: char) -> Option<&'static str> {
    Some(match opener {
        '"' | '“' => "\"”",
        '＂' => "＂",
        '\'' | '‘' => "'’",
        '„' => "“”",
        '「' => "」",
        '『' => "』",
        '«' => "»",
        _ => return None,
    })
}

fn neighbours(text: &str, at: usize, mark: char) -> (Option<char>, Option<char>) {
    (text[..at].chars().next_back(), text[at + mark.len_utf8()..].chars().next())
}

fn in_word(c: char) -> bool {
    c.is_alphanumeric() && !is_han(c)
}

/// A straight mark may also be an apostrophe, inches, or the end of a quotation.
fn opens(text: &str, at: usize, mark: char) -> bool {
    let (before, after) = neighbours(text, at, mark);
    match mark {
        '"' => {
            !before.is_some_and(in_word)
                && after
                    .is_some_and(|c| !c.is_whitespace() || before.is_none_or(char::is_whitespace))
        }
        '\'' => {
            !before.is_some_and(|c| in_word(c) || ".,)".contains(c))
                && after.is_some_and(|c| !c.is_whitespace())
        }
        _ => true,
    }
}

/// The mark that closes a quotation, past any that are nested in it.
fn close(text: &str, start: usize, opener: char, closers: &str) -> Option<(usize, char)> {
    let single = matches!(opener, '\'' | '‘');
    let reach = head(&text[start..], LONGEST);
    let reach = if single { reach.split('\n').next()? } else { reach };
    let (mut depth, mut fallback) = (0, None);
    for (offset, mark) in reach.char_indices() {
        let at = start + offset;
        if mark == '\n' && fallback.is_some() && reach[offset..].starts_with("\n\n") {
            break;
        }
        if mark != opener && mark != '“' && !closers.contains(mark) {
            continue;
        }
        let (before, after) = neighbours(text, at, mark);
        let nests = match mark {
            // A definition, quoted with its own marks.
            '"' | '\'' if offset == 0 => after.is_some_and(char::is_alphanumeric),
            '"' if opener == '“' && depth == 0 => {
                reach[offset + 1..].matches(['"', '“', '”']).next() == Some("\"")
            }
            '"' | '\'' => {
                before.is_some_and(|c| c.is_whitespace() || "([（".contains(c))
                    && after.is_some_and(|c| in_word(c) || is_wide(c))
            }
            '“' => matches!(opener, '"' | '“'),
            _ => !closers.contains(mark),
        };
        if nests {
            depth += 1;
        } else if !closers.contains(mark) || (single && after.is_some_and(in_word)) {
            continue;
        } else if depth > 0 {
            depth -= 1;
            fallback = Some((at, mark));
        } else if single && before == Some('s') && after == Some(' ') && fallback.is_none() {
            // `the Parties' rights`, unless nothing else closes the quotation.
            fallback = Some((at, mark));
        } else {
            return Some((at, mark));
        }
    }
    fallback
}
