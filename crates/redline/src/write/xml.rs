//! Pieces of the source's XML as they were written, and new ones.

use proviso_formats::ooxml::{Element, escape};
use proviso_text::regex;

use crate::Xml;

pub const DECLARATION: &str = "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\r\n";

pub fn source<'a>(node: Xml<'a>) -> &'a str {
    &node.document().input_text()[node.range()]
}

/// Those of an element's children that are `wanted`.
pub fn sources<'a>(parent: Option<Xml<'a>>, wanted: impl Fn(&Xml<'a>) -> bool) -> String {
    let children = parent.into_iter().flat_map(|it| it.children());
    children.filter(|it| it.is_element() && wanted(it)).map(source).collect()
}

/// One that is to have an end tag, even if the element had none.
pub fn start_tag(node: Xml) -> String {
    let tag = regex!(r#"^<(?:[^>"'/]|"[^"]*"|'[^']*')*"#).find(source(node));
    format!("{}>", tag.map_or("", |it| it.as_str()))
}

pub fn end_tag(node: Xml) -> String {
    let ends_name = |c: char| c.is_whitespace() || matches!(c, '/' | '>');
    format!("</{}>", source(node)[1..].split(ends_name).next().unwrap_or_default())
}

/// The element, with other content.
pub fn around(node: Xml, content: &str) -> String {
    start_tag(node) + content + &end_tag(node)
}

/// A whole Word part, with other content. New elements need the prefix `w`, which it may lack.
pub fn part(root: Xml, content: &str) -> String {
    let mut start = start_tag(root);
    if root.lookup_namespace_uri(Some("w")).is_none() {
        let namespace = text(root.tag_name().namespace().unwrap_or_default());
        start.insert_str(start.len() - 1, &format!(r#" xmlns:w="{namespace}""#));
    }
    [DECLARATION, &start, content, &end_tag(root)].concat()
}

/// A whole Word part that the file did not have.
pub fn new_part(root: &str, namespace: &str, content: &str) -> String {
    format!(r#"{DECLARATION}<w:{root} xmlns:w="{}">{content}</w:{root}>"#, text(namespace))
}

/// Nothing, if it would be empty.
pub fn element(name: &str, content: &str) -> String {
    if content.is_empty() { String::new() } else { format!("<w:{name}>{content}</w:{name}>") }
}

pub fn is_tracked(node: Xml) -> bool {
    node.descendants().any(|it| it.get("author").is_some())
}

/// The properties that new text can share: Word's own, and no record of anyone's changes.
pub fn untracked<'a>(properties: Option<Xml<'a>>) -> impl Iterator<Item = Xml<'a>> {
    let own = |node: Xml<'a>| {
        let namespace = node.tag_name().namespace();
        node.children().filter(move |it| it.is_element() && it.tag_name().namespace() == namespace)
    };
    properties.into_iter().flat_map(own).filter(|it| !is_tracked(*it))
}

pub fn properties(of: Option<Xml>, except: &[&str]) -> String {
    untracked(of).filter(|it| !except.contains(&it.name())).map(source).collect()
}

/// For an element or an attribute, without the characters that XML cannot hold.
pub fn text(text: &str) -> String {
    let is_barred = |c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}');
    escape(&text.replace(is_barred, "")).replace('"', "&quot;")
}

/// What goes in a run to show `words`.
pub fn characters(words: &str) -> String {
    let piece = |piece: &str| match piece {
        "\n" => "<w:br/>".to_owned(),
        "\t" => "<w:tab/>".to_owned(),
        words => format!(r#"<w:t xml:space="preserve">{}</w:t>"#, text(words)),
    };
    regex!(r"[\n\t]|[^\n\t]+").find_iter(words).map(|it| piece(it.as_str())).collect()
}

/// A ruled table as wide as the text.
pub fn table(columns: usize, rows: &str) -> String {
    /// That of the text on A4, in twentieths of a point.
    const WIDTH: usize = 9026;
    let sides = ["top", "left", "bottom", "right", "insideH", "insideV"];
    let borders = sides.map(|side| format!(r#"<w:{side} w:val="single" w:sz="4"/>"#)).concat();
    let grid = format!(r#"<w:gridCol w:w="{}"/>"#, WIDTH / columns).repeat(columns);
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="5000" w:type="pct"/><w:tblBorders>{borders}</w:tblBorders></w:tblPr><w:tblGrid>{grid}</w:tblGrid>{rows}</w:tbl>"#
    )
}

/// The properties with one more, where the schema has it: after all those named in `before`.
pub fn with_property<'a>(
    properties: impl Iterator<Item = Xml<'a>>,
    before: &[&str],
    new: &str,
) -> String {
    let (before, after): (Vec<_>, Vec<_>) = properties.partition(|it| before.contains(&it.name()));
    before.into_iter().map(source).chain([new]).chain(after.into_iter().map(source)).collect()
}
