//! Reads a marked file back, with our changes rejected and with them accepted.

use std::collections::HashMap;

use proviso_documents::{Aside, ClauseKind, Document, Marker};
use proviso_formats::ReadFault;
use proviso_formats::ooxml::{Element, Package, parse};
use proviso_text::regex;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::splices::Splices;
use crate::write::{Marked, xml};
use crate::{Difference, Edit, Parsed, Xml, lines, wording};

/// The file as it would be if Word rejected our changes, and only those.
pub fn rejected(parsed: &Parsed, marked: &Marked) -> Result<Vec<u8>, ReadFault> {
    let (mut package, mut parts) = (Package::open(&marked.docx)?, HashMap::new());
    let is_ours = |node: &Xml| {
        let id = node.get("id").and_then(|id| id.parse().ok());
        node.get("author").is_some() && id.is_some_and(|id| marked.revision_ids.contains(&id))
    };
    for name in &parsed.source.origins.parts {
        let source = package.xml(name)?.unwrap_or_default();
        let (tree, mut splices) = (parse(&source)?, Splices::default());
        tree.descendants().filter(is_ours).for_each(|change| reject(change, &mut splices));
        parts.extend(splices.applied(tree.root_element()).map(|xml| (name.clone(), xml)));
    }
    Ok(package.with(&parts)?.into_owned())
}

fn reject(change: Xml, splices: &mut Splices) {
    let Some(parent) = change.parent() else { return };
    match (change.name(), parent.name()) {
        // The reader runs a paragraph whose mark is deleted into the next, and skips a deleted row.
        ("ins", "rPr" | "trPr") => splices.replace(change.range(), "<w:del/>"),
        ("ins", _) | ("del", "rPr" | "trPr") => splices.remove(change),
        ("del", _) => {
            splices.retag(change, "", "");
            let pieces = change.children().flat_map(|run| run.children());
            for (piece, name) in pieces.map(|it| (it, it.name())) {
                match name {
                    "delText" => splices.retag(piece, "<w:t>", "</w:t>"),
                    "delInstrText" => splices.retag(piece, "<w:instrText>", "</w:instrText>"),
                    _ => {}
                }
            }
        }
        ("pPrChange", _) => {
            let is_formatting =
                |it: &Xml| it.is_element() && !matches!(it.name(), "rPr" | "sectPr" | "pPrChange");
            parent.children().filter(is_formatting).for_each(|it| splices.remove(it));
            splices.replace(change.range(), xml::sources(change.child("pPr"), |_| true));
        }
        _ => {}
    }
}

/// The text with spaces for what an edit does not answer for: the clauses' own numbers, which Word
/// may change, a table of contents, and asides.
pub fn body(document: &Document) -> String {
    let mut text = wording::unmarked(&document.text);
    let asides =
        lines::within(&text, 0..text.len()).filter(|line| Aside::of(&text[line.clone()]).is_some());
    let numbers = document.clauses.iter().map(|clause| match clause.kind {
        ClauseKind::Contents => clause.span.clone(),
        _ => clause.span.start..clause.body,
    });
    for span in Vec::from_iter(asides.chain(numbers)) {
        text.replace_range(span.clone(), &" ".repeat(span.len()));
    }
    text
}

/// The [`body`] that these edits ask for. They must all have a place, and not overlap.
pub fn asked_for(document: &Document, edits: &[Edit]) -> String {
    let mut text = body(document);
    let replacement = |edit: &Edit| match edit {
        Edit::Replace { span, with, .. } => Some((span.clone(), with.clone())),
        Edit::Add { after, text: added, .. } => {
            let replaced = edits.iter().filter_map(|edit| match edit {
                Edit::Replace { span, .. } => Some(span),
                _ => None,
            });
            let at = after.unwrap_or(text.len());
            let at =
                replaced.filter(|span| span.contains(&at)).map(|span| span.end).max().unwrap_or(at);
            let end = lines::around(&document.text, at..at).end;
            Some((end..end, format!("\n{added}")))
        }
        Edit::Comment { .. } => None,
    };
    let mut replacements: Vec<_> = edits.iter().filter_map(replacement).collect();
    replacements.sort_by_key(|(span, _)| (span.start, span.end));
    for (span, with) in replacements.into_iter().rev() {
        text.replace_range(span, &with);
    }
    wording::tidy(&text).join("\n")
}

/// Where the words of two texts differ, each with its offset in `new`. Line breaks, the borders of
/// cells, bullets and the numbers of clauses and notes do not count.
pub fn differences(old: &str, new: &str) -> Vec<(usize, Difference)> {
    let [olds, news] = [old, new].map(|text| {
        let lines = lines::within(text, 0..text.len()).map(|line| (key(&text[line.clone()]), line));
        Vec::from_iter(lines.filter(|(key, _)| !key.is_empty()))
    });
    let [old_keys, new_keys] =
        [&olds, &news].map(|lines| Vec::from_iter(lines.iter().map(|it| &*it.0)));
    let ops = capture_diff_slices(Algorithm::Patience, &old_keys, &new_keys);
    let differing = ops.chunk_by(|a, b| a.tag() != DiffTag::Equal && b.tag() != DiffTag::Equal);
    let difference = |ops: &[similar::DiffOp]| {
        let a = Vec::from_iter(ops.iter().flat_map(|op| &olds[op.old_range()]));
        let b = Vec::from_iter(ops.iter().flat_map(|op| &news[op.new_range()]));
        let [old_lines, new_lines] = [(old, &a), (new, &b)]
            .map(|(text, lines)| Vec::from_iter(lines.iter().map(|it| &text[it.1.clone()])));
        let [old_key, new_key] =
            [&a, &b].map(|lines| String::from_iter(lines.iter().map(|it| &*it.0)));
        // Where one text has a line break and the other has none, a number may be in mid-line.
        let is_same = old_key == new_key || key(&old_lines.join(" ")) == key(&new_lines.join(" "));
        let at = b
            .first()
            .copied()
            .or(news.get(ops[0].new_range().start.saturating_sub(1)))
            .map_or(0, |it| it.1.start);
        let [old, new] =
            [old_lines, new_lines].map(|lines| wording::tidy(&lines.join("\n")).join("\n"));
        (!is_same).then_some((at, Difference { old, new }))
    };
    differing.filter(|ops| ops[0].tag() != DiffTag::Equal).filter_map(difference).collect()
}

/// The characters of a line that count.
fn key(line: &str) -> String {
    let cells = line.split('|').map(|cell| {
        let mut words = cell.trim_matches([' ', '•']);
        while let Some(marker) =
            Marker::parse(words).filter(|it| it.len > 0 && it.len < words.len())
        {
            words = words[marker.len..].trim_start();
        }
        words
    });
    let words = cells.collect::<Vec<_>>().join(" ");
    let words = regex!(r"\[(?:[0-9]+|[ivxl]+)\]").replace_all(&words, "[]");
    let words = regex!(r"(?:^|\s)\([a-z]{1,4}\)").replace_all(&words, "");
    let in_force = wording::stretches(&words).into_iter().filter(|(_, is_struck)| !is_struck);
    in_force.map(|(words, _)| words.replace(|c: char| c.is_whitespace() || c == '•', "")).collect()
}
