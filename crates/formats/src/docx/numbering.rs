//! Word's automatic numbers, which the file does not store: they are counted out as Word does it.

use std::collections::{HashMap, HashSet};

use roxmltree::Node;

use super::numerals;
use super::styles::Styles;
use crate::blocks::Label;
use crate::symbols;
use crate::xml::Element;

const LEVELS: usize = 9;

#[derive(Clone, Copy)]
struct Level<'a> {
    start: u32,
    format: &'a str,
    /// Such as `%1.%2` or `第%1条`.
    pattern: &'a str,
    /// The count restarts after a paragraph at any level above this one.
    restarts_below: usize,
    /// Shows every part of the number in Arabic numerals.
    legal: bool,
    style: Option<&'a str>,
    font: &'a str,
}

/// A definition as paragraphs refer to it, with its overrides applied.
struct List<'a> {
    /// Lists with one definition share one count.
    definition: &'a str,
    /// By which a LISTNUM field may count in it.
    name: Option<&'a str>,
    levels: [Option<Level<'a>>; LEVELS],
    /// The levels at which this list's first paragraph starts the count afresh.
    fresh: HashSet<usize>,
}

pub struct Numbering<'a> {
    lists: HashMap<&'a str, List<'a>>,
    counts: HashMap<&'a str, [Option<u32>; LEVELS]>,
    /// The list and level of the last numbered paragraph.
    last: Option<(&'a str, usize)>,
}

impl<'a> Numbering<'a> {
    pub fn new(part: Node<'a, 'a>, styles: &Styles<'a>) -> Self {
        let by_id = |name, id| -> HashMap<&str, Node> {
            part.all(name).filter_map(|node| Some((node.get(id)?, node))).collect()
        };
        let (definitions, lists) = (by_id("abstractNum", "abstractNumId"), by_id("num", "numId"));
        let definition_of =
            |list: Node<'a, 'a>| definitions.get(list.value("abstractNumId")?).copied();
        // A definition may only point to a list style, which points to the real one.
        let linked = |definition: Node<'a, 'a>| {
            let style = styles.lineage(definition.value("numStyleLink")).next()?;
            definition_of(*lists.get(style.child("pPr")?.child("numPr")?.value("numId")?)?)
        };
        let resolve = |(&id, &list): (&&'a str, &Node<'a, 'a>)| {
            let definition = definition_of(list)?;
            Some((id, List::new(list, linked(definition).unwrap_or(definition))?))
        };
        Numbering {
            lists: lists.iter().filter_map(resolve).collect(),
            counts: HashMap::new(),
            last: None,
        }
    }

    /// Counts the paragraph, if it is in a list, and gives its number.
    pub fn next(&mut self, paragraph: Node<'a, 'a>, styles: &Styles<'a>) -> Option<Label> {
        let cascade = styles.cascade(paragraph);
        let own = |node: Node<'a, 'a>| node.child("pPr")?.child("numPr");
        let id = cascade.clone().find_map(|it| own(it)?.value("numId"))?;
        let list = self.lists.get(id)?;
        let level_of = |node: Node<'a, 'a>| {
            let linked =
                |id| list.levels.iter().position(|it| it.is_some_and(|it| it.style == Some(id)));
            node.get("styleId").and_then(linked).or_else(|| own(node)?.number("ilvl"))
        };
        let depth = cascade.clone().find_map(level_of).unwrap_or(0);
        self.last = Some((id, depth));
        self.count(id, depth, None)
    }

    /// The list of the last numbered paragraph.
    pub fn last_list(&self) -> Option<&'a str> {
        self.last.map(|(id, _)| id)
    }

    /// What each level of a list shows for its first item.
    pub fn first_labels(&self, id: &str) -> Vec<String> {
        let levels = self.lists.get(id).map_or([None; LEVELS], |list| list.levels);
        let first = |n: usize| levels.get(n).copied()?.map(|level| (level.format, level.start));
        levels.iter().map(|level| level.map(|it| it.show(first)).unwrap_or_default()).collect()
    }

    /// Counts a LISTNUM field in the list that it names, or else in that of its own paragraph.
    pub fn next_inline(
        &mut self,
        name: Option<&str>,
        depth: Option<usize>,
        start: Option<u32>,
        in_list: bool,
    ) -> Option<Label> {
        let own = self.last.filter(|_| in_list);
        let id = match name {
            Some(_) => {
                self.lists.iter().filter(|(_, list)| list.name == name).map(|(id, _)| *id).min()?
            }
            None => own?.0,
        };
        self.count(id, depth.or(own.map(|(_, depth)| depth + 1)).unwrap_or(0), start)
    }

    fn count(&mut self, id: &str, depth: usize, from: Option<u32>) -> Option<Label> {
        let list = self.lists.get_mut(id)?;
        let level = (*list.levels.get(depth)?)?;
        let counts = self.counts.entry(list.definition).or_default();
        let start = |n: usize| list.levels[n].map_or(1, |level| level.start);
        for (n, count) in counts.iter_mut().enumerate() {
            // A list that opens at a deeper level leaves the count of those above it alone.
            if n <= depth && list.fresh.remove(&n) && n == depth {
                *count = None;
            }
            if n < depth {
                // A level that was skipped shows its first number, and uses it up.
                count.get_or_insert(start(n));
            } else if n == depth {
                *count = from.or(Some(count.map_or(level.start, |count| count.saturating_add(1))));
            } else if list.levels[n].is_none_or(|deeper| depth < deeper.restarts_below) {
                *count = None;
            }
        }
        let text = level.show(|n| Some((list.levels.get(n).copied()??.format, counts[n]?)));
        Some(Label { text, level: depth as u8 })
    }
}

impl<'a> List<'a> {
    fn new(list: Node<'a, 'a>, definition: Node<'a, 'a>) -> Option<Self> {
        let at = |n: usize| {
            move |node: &Node<'a, 'a>| node.get("ilvl").and_then(|it| it.parse().ok()) == Some(n)
        };
        let mut fresh = HashSet::new();
        let levels = std::array::from_fn(|n| {
            let changes = list.all("lvlOverride").find(at(n));
            let node = changes
                .and_then(|it| it.child("lvl"))
                .or_else(|| definition.all("lvl").find(at(n)))?;
            let restart = changes.and_then(|it| it.number("startOverride"));
            fresh.extend(restart.map(|_| n));
            // Newer formats are wrapped, with an older one to fall back on.
            let format = node.descendants().rfind(|it| it.name() == "numFmt");
            let padded = node
                .descendants()
                .any(|it| it.get("format").is_some_and(|it| it.starts_with("001")));
            Some(Level {
                start: restart.or_else(|| node.number("start")).unwrap_or(0),
                format: if padded {
                    "001"
                } else {
                    format.and_then(|it| it.get("val")).unwrap_or("decimal")
                },
                pattern: node.value("lvlText").unwrap_or_default(),
                restarts_below: node.number("lvlRestart").unwrap_or(n),
                legal: node.switch("isLgl").unwrap_or(false),
                style: node.value("pStyle"),
                font: node
                    .child("rPr")
                    .and_then(|it| it.child("rFonts")?.get("ascii"))
                    .unwrap_or_default(),
            })
        });
        Some(List {
            definition: definition.get("abstractNumId")?,
            name: definition.value("name"),
            levels,
            fresh,
        })
    }
}

impl Level<'_> {
    /// `part` gives a level's format and count.
    fn show<'f>(&self, part: impl Fn(usize) -> Option<(&'f str, u32)>) -> String {
        if self.format == "bullet" {
            // A box before an option says whether it was chosen.
            let sign = self.pattern.trim().chars().next().map(|c| symbols::in_font(self.font, c));
            return sign.map(|c| if "☐□☑☒✗".contains(c) { c } else { '•' }).into_iter().collect();
        }
        let mut pieces = self.pattern.split('%');
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let Some(&digit @ b'1'..=b'9') = piece.as_bytes().first() else {
                text.extend(["%", piece]);
                continue;
            };
            if let Some((format, count)) = part(usize::from(digit - b'1')) {
                let arabic = self.legal && !matches!(format, "decimalZero" | "none");
                text.push_str(&numerals::show(if arabic { "decimal" } else { format }, count));
            }
            text.push_str(&piece[1..]);
        }
        text
    }
}
