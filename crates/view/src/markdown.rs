//! Keeps exported Markdown inert: whatever opens it runs no script and fetches no image.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

/// Text on one line, to be shown exactly.
pub fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for c in text.split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        escaped.extend("\\`*_[]<&~".contains(c).then_some('\\'));
        escaped.push(c);
    }
    escaped
}

/// A model's Markdown with its formatting, but with HTML, links and images as plain text.
pub fn inert(markdown: &str) -> String {
    let mut text = markdown.to_owned();
    // Escaping an HTML block lets what it held be read as Markdown, hence the loop.
    loop {
        let mut live = Vec::new();
        for (event, span) in parse(&text).into_offset_iter() {
            if matches!(
                event,
                Event::Html(_)
                    | Event::InlineHtml(_)
                    | Event::Start(Tag::Image { .. } | Tag::Link { .. })
            ) {
                let marks =
                    text[span.clone()].match_indices(['<', '[']).map(|(at, _)| span.start + at);
                live.extend(marks.filter(|&at| {
                    text[..at].bytes().rev().take_while(|b| *b == b'\\').count() % 2 == 0
                }));
            }
        }
        live.sort_unstable();
        live.dedup();
        if live.is_empty() {
            break;
        }
        live.into_iter().rev().for_each(|at| text.insert(at, '\\'));
    }
    // An answer that broke off inside a code block would swallow the rest of the transcript.
    if text.lines().filter(|line| line.trim_start().starts_with("```")).count() % 2 == 1 {
        text += "\n```";
    }
    text
}

/// The words alone, with a line for each paragraph, item or row.
pub fn plain(markdown: &str) -> String {
    let mut text = String::new();
    for event in parse(markdown) {
        text += match &event {
            Event::Text(it) | Event::Code(it) | Event::Html(it) | Event::InlineHtml(it) => it,
            Event::Start(Tag::Item) => "\n• ",
            Event::End(TagEnd::TableCell) => " | ",
            Event::SoftBreak
            | Event::HardBreak
            | Event::End(TagEnd::Paragraph | TagEnd::Heading(_) | TagEnd::List(_))
            | Event::End(TagEnd::TableHead | TagEnd::TableRow) => "\n",
            _ => "",
        };
    }
    text.lines().filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Without the control characters that XML cannot hold.
pub fn printable(text: &str) -> String {
    let is_control = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    text.replace(|c| is_control(c) || matches!(c, '\u{fffe}' | '\u{ffff}'), "")
}
