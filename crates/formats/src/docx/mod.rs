//! DOCX, read as Word shows it once every tracked change is accepted.

mod appearance;
mod blanks;
mod body;
mod fields;
mod hidden;
mod numbering;
mod numerals;
mod revisions;
mod run;
mod styles;
mod trace;

use proviso_documents::{Aside, Extract, Format, HiddenKind, Revisions};
use roxmltree::{Document, Node};

use self::body::Body;
use self::revisions::Marks;
use self::styles::Styles;
use self::trace::Trace;
use super::package::{Links, Package};
use super::parts::Parts;
use super::xml::{self, Element};
use super::{HiddenElement, Limit, Origins, ReadFault, Reading, limits};

type Xml<'a> = Node<'a, 'a>;

const REVISIONS: &[&str] = &["ins", "del", "moveFrom", "moveTo", "cellIns", "cellDel"];
/// A document has at most one part of each of these kinds.
const SINGLE: &[&str] = &["styles", "numbering", "settings", "footnotes", "endnotes", "comments"];

struct Part<'a> {
    name: &'a str,
    xml: Document<'a>,
    links: Links,
}

/// The parts that hold text or say how it is shown.
struct File<'a> {
    main: Part<'a>,
    others: Vec<Part<'a>>,
}

impl<'a> File<'a> {
    fn parts(&self) -> impl Iterator<Item = &Part<'a>> {
        std::iter::once(&self.main).chain(&self.others)
    }

    fn part_of(&self, node: Xml) -> usize {
        self.parts().position(|part| std::ptr::eq(&part.xml, node.document())).unwrap_or(0)
    }

    fn roots(&'a self) -> impl Iterator<Item = Xml<'a>> {
        self.parts().map(|part| part.xml.root_element())
    }

    fn root(&'a self, name: &str) -> Option<Xml<'a>> {
        self.roots().find(|root| root.name() == name)
    }

    /// Each part has its own ids for what it refers to.
    fn links(&self, node: Xml) -> &Links {
        &self.parts().nth(self.part_of(node)).unwrap_or(&self.main).links
    }
}

#[derive(Clone, Copy, PartialEq)]
enum View {
    /// Changes accepted, and comments in the text.
    Plain,
    /// With marks in place of comments, and marks for the changes.
    Accepted,
    Rejected,
    /// Changes accepted, no comments, and a sign after each piece of text.
    Traced,
}

struct Read {
    extract: Extract,
    marks: Marks,
    trace: Trace,
    parts: Vec<String>,
    hidden: Vec<HiddenElement>,
    withdrawn: String,
}

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    Ok(read(bytes, View::Plain, reading)?.extract)
}

pub fn revisions(bytes: &[u8], reading: &Reading) -> Result<Revisions, ReadFault> {
    let marked = |read: Read| read.marks.place(super::respelt(read.extract));
    let before = marked(read(bytes, View::Rejected, reading)?);
    let mut after = read(bytes, View::Accepted, reading)?;
    let withdrawn = std::mem::take(&mut after.withdrawn);
    Ok(Revisions { before, after: marked(after), withdrawn })
}

pub fn origins(bytes: &[u8], reading: &Reading) -> Result<Origins, ReadFault> {
    let Read { extract, mut trace, parts, hidden, .. } = read(bytes, View::Traced, reading)?;
    Ok(Origins { parts, characters: trace.characters(&extract.blocks), hidden, lists: trace.lists })
}

fn read(bytes: &[u8], view: View, reading: &Reading) -> Result<Read, ReadFault> {
    let viewed =
        |source: String| if view == View::Rejected { revisions::reversed(&source) } else { source };
    let mut package = Package::open(bytes)?;
    let main = package.main_part("word/document.xml")?;
    let source = package
        .xml(&main)?
        .map(viewed)
        .ok_or_else(|| ReadFault::broken("it holds no Word document"))?;
    let main = Part { name: &main, xml: xml::parse(&source)?, links: package.links(&main)? };
    let sources = other_sources(&mut package, &main.links)?.into_iter();
    let sources: Vec<_> = sources.map(|(name, source)| (name, viewed(source))).collect();
    let others = sources.iter().map(|(name, source)| {
        Ok(Part { name, xml: xml::parse(source)?, links: package.links(name)? })
    });
    let file = File { main, others: others.collect::<Result<_, ReadFault>>()? };
    reading.carry_on()?;
    // Whoever asks for origins parses these parts again, outside the reader's own process.
    let is_too_deep = |node: Xml| node.ancestors().nth(limits::EDITED_DEPTH).is_some();
    if view == View::Traced && file.roots().flat_map(|it| it.descendants()).any(is_too_deep) {
        return Err(ReadFault::TooLarge(Limit::Structure("nested elements".into())));
    }

    let document = file.main.xml.root_element();
    let styles = Styles::new(file.root("styles").unwrap_or(document));
    let mut parts = Parts::new(reading);
    parts.tracked_changes =
        file.roots().flat_map(|root| root.descendants()).any(|it| REVISIONS.contains(&it.name()));
    let mut body = Body::new(&file, &styles, package, parts);
    body.marks = matches!(view, View::Accepted | View::Rejected).then(Marks::default);
    body.trace = (view == View::Traced).then(Trace::default);
    let blocks = body.document(document);
    let trace = body.trace.take().unwrap_or_default();
    let margins = margins(&file);
    for &(margin, aside, is_shown) in &margins {
        if is_shown {
            body.margin(margin, aside);
        } else {
            let words = margin.descendants().filter(|it| it.name() == "t");
            body.parts.hide(HiddenKind::Concealed, &words.map(xml::text).collect::<String>());
            // Another section may show the same part.
            if !margins.iter().any(|(other, _, is_shown)| *other == margin && *is_shown) {
                body.hidden.extend(hidden::contents(margin));
            }
        }
    }
    if view == View::Traced {
        body.hidden.extend(hidden::in_runs(&file, &styles));
    }
    let element = |&(node, how): &(Xml, _)| HiddenElement {
        part: file.part_of(node),
        node: node.id().get(),
        how,
    };
    let is_withdrawn =
        |it: &Xml| it.name() == "delText" && it.ancestors().any(|it| it.name() == "ins");
    Ok(Read {
        hidden: body.hidden.iter().map(element).collect(),
        withdrawn: document.descendants().filter(is_withdrawn).map(xml::text).collect(),
        extract: body.parts.finish(Format::Docx, blocks),
        marks: body.marks.unwrap_or_default(),
        trace,
        parts: file.parts().map(|part| part.name.to_owned()).collect(),
    })
}

fn other_sources(package: &mut Package, links: &Links) -> Result<Vec<(String, String)>, ReadFault> {
    let single = SINGLE.iter().map(|kind| links.part_of_kind(kind, &format!("word/{kind}.xml")));
    let margins = links.parts_of_kind("header").chain(links.parts_of_kind("footer"));
    let load = |name: String| Some(package.xml(&name).transpose()?.map(|source| (name, source)));
    single.chain(margins.map(String::from)).filter_map(load).collect()
}

/// Each section's headers and footers, and whether a page shows them: Word keeps those for first
/// and even pages after they are switched off.
fn margins<'a>(file: &'a File<'a>) -> Vec<(Xml<'a>, Aside, bool)> {
    let sections: Vec<Xml> =
        file.main.xml.descendants().filter(|it| it.name() == "sectPr").collect();
    let even = file.root("settings").and_then(|it| it.switch("evenAndOddHeaders")) == Some(true);
    // A section takes from the one before it what it does not set.
    let last_titled = sections.iter().rposition(|it| it.switch("titlePg") == Some(true));
    let margin = |(section, reference): (usize, Xml<'a>)| {
        let aside = match reference.name() {
            "headerReference" => Aside::Header,
            "footerReference" => Aside::Footer,
            _ => return None,
        };
        let is_shown = match reference.get("type") {
            Some("first") => Some(section) <= last_titled,
            Some("even") => even,
            _ => true,
        };
        let link = file.main.links.by_id(reference.get("id")?)?;
        let part = file.others.iter().find(|part| part.name == link.part)?;
        Some((part.xml.root_element(), aside, is_shown))
    };
    let references =
        sections.iter().enumerate().flat_map(|(n, it)| it.children().map(move |it| (n, it)));
    references.filter_map(margin).collect()
}
