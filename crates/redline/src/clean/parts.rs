//! Keeps the parts that the document needs, by following its links from the top of the package.

use std::collections::{BTreeSet, HashMap, HashSet};

use proviso_formats::ReadFault;
use proviso_formats::ooxml::{Element, Link, Package, links_part, parse};

use super::content::Cleaner;
use crate::splices::Splices;
use crate::write::package::TYPES_PART;
use crate::{LeftOut, Xml};

/// The kinds of link that Word follows though no element names them. The rest must be named.
const IMPLIED: &[&str] = &[
    "officeDocument",
    "custom-properties",
    "styles",
    "stylesWithEffects",
    "numbering",
    "settings",
    "webSettings",
    "fontTable",
    "theme",
    "footnotes",
    "endnotes",
    "comments",
    "commentsExtended",
    "diagramDrawing",
];
const PROPERTIES: &[&str] = &["core-properties", "extended-properties", "thumbnail", "customXml"];

/// A part that the reader goes through, as cleaned.
pub struct TextPart {
    pub xml: String,
    /// The others are read by their usual names even where no link leads to them.
    pub needs_link: bool,
}

struct Pruning<'a> {
    package: Package<'a>,
    rewritten: HashMap<String, String>,
    /// As [`key`] gives them.
    kept: HashSet<String>,
}

/// Part names ignore case, and a link may escape the spaces in one.
fn key(name: &str) -> String {
    name.trim_start_matches('/').replace("%20", " ").to_lowercase()
}

pub fn needed(
    docx: &[u8],
    texts: HashMap<String, TextPart>,
    cleaner: &Cleaner,
    left_out: &mut BTreeSet<LeftOut>,
) -> Result<Vec<u8>, ReadFault> {
    let (rewritten, kept) = (HashMap::new(), HashSet::from([key(TYPES_PART)]));
    let mut copy = Pruning { package: Package::open(docx)?, rewritten, kept };
    let unlinked = texts.iter().filter(|(_, part)| !part.needs_link).map(|(name, _)| name.clone());
    let mut pending: Vec<_> = unlinked.chain([String::new()]).collect();
    while let Some(name) = pending.pop() {
        if !copy.kept.insert(key(&name)) {
            continue;
        }
        // A chart or a theme is not looked into, so all that it links to stays.
        let named = match texts.get(&name) {
            Some(TextPart { xml, .. }) => {
                copy.rewritten.insert(name.clone(), xml.clone());
                Some(named_links(xml)?)
            }
            None => name.is_empty().then(HashSet::new),
        };
        let mut dead = HashSet::new();
        for (id, link) in copy.package.links(&name)?.all() {
            let is_wanted =
                IMPLIED.contains(&&*link.kind) || named.as_ref().is_none_or(|it| it.contains(id));
            if is_wanted && copy.thin_out(link, cleaner, left_out)? {
                pending.push(link.part.clone());
            } else {
                dead.insert(id.to_owned());
                left_out.extend(PROPERTIES.contains(&&*link.kind).then_some(LeftOut::Properties));
            }
        }
        copy.kept.insert(key(&links_part(&name)));
        copy.remove_entries(&links_part(&name), |it| {
            it.get("Id").is_some_and(|id| dead.contains(id))
        })?;
    }

    let has_macros = copy.package.names().any(|name| key(name).ends_with("vbaproject.bin"));
    left_out.extend(has_macros.then_some(LeftOut::Macros));
    let kept = copy.kept.clone();
    copy.remove_entries(TYPES_PART, |it| {
        it.get("PartName").is_some_and(|name| !kept.contains(&key(name)))
            || it.get("ContentType").is_some_and(|kind| kind.contains("vbaProject"))
    })?;
    copy.package.saved_with_only(&copy.rewritten, |name| kept.contains(&key(name)))
}

/// The ids of the links that a part's elements name.
fn named_links(xml: &str) -> Result<HashSet<String>, ReadFault> {
    let tree = parse(xml)?;
    let attributes = tree.descendants().flat_map(|it| it.attributes());
    let links = attributes.filter(|it| {
        it.name() == "relid" || it.namespace().is_some_and(|it| it.ends_with("/relationships"))
    });
    Ok(links.map(|it| it.value().to_owned()).collect())
}

impl Pruning<'_> {
    /// Takes what is private out of the part that `link` leads to, and says whether any of it stays.
    fn thin_out(
        &mut self,
        link: &Link,
        cleaner: &Cleaner,
        left_out: &mut BTreeSet<LeftOut>,
    ) -> Result<bool, ReadFault> {
        match &*link.kind {
            "custom-properties" => {
                let is_private =
                    |it: Xml| !cleaner.is_shown("docproperty", it.get("name").unwrap_or_default());
                let (removed, left) = self.remove_entries(&link.part, is_private)?;
                left_out.extend((removed > 0).then_some(LeftOut::Properties));
                Ok(left > 0)
            }
            // Each entry says whether a comment is resolved, and which one it answers.
            "commentsExtended" => {
                let kept = cleaner.comment_paragraphs();
                let is_gone = |id: Option<&str>| id.is_some_and(|id| !kept.contains(id));
                let goes = |it: Xml| is_gone(it.get("paraId")) || is_gone(it.get("paraIdParent"));
                Ok(self.remove_entries(&link.part, goes)?.1 > 0)
            }
            _ => Ok(true),
        }
    }

    /// From a part that is a list. Gives how many entries went, and how many are left.
    fn remove_entries(
        &mut self,
        name: &str,
        goes: impl Fn(Xml) -> bool,
    ) -> Result<(usize, usize), ReadFault> {
        let Some(source) = self.package.xml(name)? else { return Ok((0, 0)) };
        let (list, mut splices) = (parse(&source)?, Splices::default());
        let entries = list.root_element().children().filter(Xml::is_element);
        let (gone, left): (Vec<_>, Vec<_>) = entries.partition(|it| goes(*it));
        gone.iter().for_each(|entry| splices.remove(*entry));
        self.rewritten
            .extend(splices.applied(list.root_element()).map(|xml| (name.to_owned(), xml)));
        Ok((gone.len(), left.len()))
    }
}
