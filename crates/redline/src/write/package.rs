//! The file around the marked parts: its comments and settings, their links, and the type of each part.

use std::collections::HashMap;

use proviso_formats::ReadFault;
use proviso_formats::ooxml::{Element, Package, folder, links_part, parse};

use super::xml;
use crate::{Parsed, Xml};

pub const WORD: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";
pub const LINKS: &str = r#"<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships"></Relationships>"#;
pub const TYPES: &str = r#"<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/></Types>"#;
pub const TYPES_PART: &str = "[Content_Types].xml";

pub fn typed(part: &str, kind: &str) -> String {
    format!(r#"<Override PartName="/{}" ContentType="{}"/>"#, xml::text(part), content_type(kind))
}

fn content_type(kind: &str) -> String {
    format!("application/vnd.openxmlformats-officedocument.wordprocessingml.{kind}+xml")
}

/// `namespace` is the main part's, which tells a Strict file from the usual kind.
pub fn link(id: &str, namespace: &str, kind: &str, target: &str) -> String {
    let kinds = match namespace {
        WORD => "http://schemas.openxmlformats.org/officeDocument/2006/relationships",
        _ => "http://purl.oclc.org/ooxml/officeDocument/relationships",
    };
    format!(r#"<Relationship Id="{id}" Type="{kinds}/{kind}" Target="{target}"/>"#)
}

struct Saving<'a> {
    package: Package<'a>,
    parts: HashMap<String, String>,
}

/// The settings that the schema puts before `trackRevisions`.
const BEFORE_TRACKING: &str = "writeProtection view zoom removePersonalInformation removeDateAndTime \
    doNotDisplayPageBoundaries displayBackgroundShape printPostScriptOverText printFractionalCharacterWidth \
    printFormsData embedTrueTypeFonts embedSystemFonts saveSubsetFonts saveFormsData mirrorMargins \
    alignBordersAndEdges bordersDoNotSurroundHeader bordersDoNotSurroundFooter gutterAtTop hideSpellingErrors \
    hideGrammaticalErrors activeWritingStyle proofState formsDesign linkStyles stylePaneFormatFilter \
    stylePaneSortMethod documentType";

/// The source, with these `parts` in place of its own, with these `comments` added, and with Track
/// Changes on, so that the other side's answer is tracked too.
pub fn save<'a>(
    parsed: &'a Parsed<'a>,
    parts: HashMap<String, String>,
    comments: &str,
) -> Result<Vec<u8>, ReadFault> {
    let mut copy = Saving { package: Package::open(&parsed.source.docx)?, parts };
    // Word opens a template or a file with macros as .docx only if it says that it is neither.
    copy.declare(&parsed.source.origins.parts[0], "document.main")?;
    copy.rewrite(parsed, "settings", |settings| {
        let others = settings.iter().flat_map(|it| it.children());
        let others = others.filter(|it| it.is_element() && it.name() != "trackRevisions");
        let before: Vec<_> = BEFORE_TRACKING.split_whitespace().collect();
        xml::with_property(others, &before, "<w:trackRevisions/>")
    })?;
    if !comments.is_empty() {
        copy.rewrite(parsed, "comments", |theirs| xml::sources(theirs, |_| true) + comments)?;
    }
    copy.package.saved(&copy.parts)
}

impl Saving<'_> {
    /// Gives the part of this kind other content, made from its root. If there is none, adds it.
    fn rewrite<'a>(
        &mut self,
        parsed: &'a Parsed<'a>,
        kind: &str,
        content: impl FnOnce(Option<Xml<'a>>) -> String,
    ) -> Result<(), ReadFault> {
        let main = &parsed.source.origins.parts[0];
        let namespace = parsed.parts[0].root_element().tag_name().namespace().unwrap_or(WORD);
        let (name, written) = match parsed.part(kind) {
            Some((name, root)) => (name.to_owned(), xml::part(root, &content(Some(root)))),
            None => (
                format!("{}{kind}.xml", folder(main)),
                xml::new_part(kind, namespace, &content(None)),
            ),
        };
        let known = self.package.links(main)?;
        if !known.parts_of_kind(kind).any(|part| part == name) {
            let ids = (1..).map(|n| format!("{kind}{n}"));
            let id = ids.into_iter().find(|id| known.by_id(id).is_none()).unwrap_or_default();
            let target =
                name.strip_prefix(folder(main)).map_or_else(|| format!("/{name}"), String::from);
            let is_dead =
                |it: &Xml| it.get("Type").is_some_and(|it| it.rsplit('/').next() == Some(kind));
            self.list(&links_part(main), LINKS, is_dead, &link(&id, namespace, kind, &target))?;
        }
        self.declare(&name, kind)?;
        self.parts.insert(name, written);
        Ok(())
    }

    fn current(&mut self, name: &str, empty: &str) -> Result<String, ReadFault> {
        match self.parts.get(name) {
            Some(written) => Ok(written.clone()),
            None => Ok(self.package.xml(name)?.unwrap_or_else(|| empty.into())),
        }
    }

    fn declare(&mut self, part: &str, kind: &str) -> Result<(), ReadFault> {
        let is_its = |it: &Xml| {
            it.get("PartName")
                .is_some_and(|it| it.trim_start_matches('/').eq_ignore_ascii_case(part))
        };
        let types = self.current(TYPES_PART, TYPES)?;
        let declared = parse(&types)?
            .descendants()
            .find(is_its)
            .and_then(|it| it.get("ContentType").map(String::from));
        if declared == Some(content_type(kind)) {
            return Ok(());
        }
        self.list(TYPES_PART, TYPES, is_its, &typed(part, kind))
    }

    /// Takes entries out of a part that is a list, and adds one. Unless that changes nothing.
    fn list(
        &mut self,
        name: &str,
        empty: &str,
        goes: impl Fn(&Xml) -> bool,
        entry: &str,
    ) -> Result<(), ReadFault> {
        let source = self.current(name, empty)?;
        let list = parse(&source)?;
        let root = list.root_element();
        if !entry.is_empty() || root.children().any(|it| goes(&it)) {
            // The list's own namespace need not be its default one.
            let namespace = xml::text(root.tag_name().namespace().unwrap_or_default());
            let declared = match root.lookup_namespace_uri(None) {
                Some(_) => entry.to_owned(),
                None => entry.replacen(' ', &format!(r#" xmlns="{namespace}" "#), 1),
            };
            let entries = xml::sources(Some(root), |it| !goes(it)) + &declared;
            self.parts
                .insert(name.into(), xml::DECLARATION.to_owned() + &xml::around(root, &entries));
        }
        Ok(())
    }
}
