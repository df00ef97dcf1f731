//! Keeps exported Markdown inert: whatever opens it runs no script and fetches no image.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

pub fn parse(markdown: &str) -> Parser<'_> {
    Parser::new_ext(markdown, Options::ENABLE_TABLES | Options::ENABLE_STRIKETHROUGH)
}

/// Text on one line, to be shown exactly.
pub fn literal(text: &str) -> String {
    let mut escaped = String::new();
    for c in printable(text).split_whitespace().collect::<Vec<_>>().join(" ").chars() {
        escaped.extend("\\`*_[]<&~".contains(c).then_some('\\'));
        escaped.push(c);
    }
    escaped
}

/// A model's Markdown with its formatting, but with HTML, links and images as plain text.
pub fn inert(markdown: &str) -> String {
    // A control character that went later could join the halves of a tag.
    let mut text = printable(markdown);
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
    let followed = format!("{text}\n\nmore");
    let fence = parse(&followed).into_offset_iter().find_map(|(event, span)| {
        let is_open =
            matches!(event, Event::Start(Tag::CodeBlock(_))) && span.end == followed.len();
        is_open.then(|| {
            followed[span]
                .trim_start()
                .chars()
                .take_while(|c| "`~".contains(*c))
                .collect::<String>()
        })
    });
    text + &fence.map(|fence| format!("\n{fence}")).unwrap_or_default()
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

/// Without the control characters that XML cannot hold, or that turn the text around.
pub fn printable(text: &str) -> String {
    let is_control = |c: char| c.is_control() && !matches!(c, '\n' | '\t');
    text.replace(
        |c| is_control(c) || proviso_store::turns_text(c) || matches!(c, '\u{fffe}' | '\u{ffff}'),
        "",
    )
}
