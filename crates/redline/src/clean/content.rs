//! What goes from the parts that hold the text and its settings.

use std::collections::{BTreeSet, HashSet};

use proviso_documents::HiddenKind;
use proviso_formats::ooxml::{Element, text};

use crate::atom::enclosing;
use crate::splices::Splices;
use crate::write::xml;
use crate::{CommentsBy, LeftOut, Xml};

/// These go once all that they held has gone.
const WRAPPERS: &[&str] =
    &["r", "ins", "del", "moveFrom", "moveTo", "hyperlink", "smartTag", "docVars"];
const COMMENT_MARKS: &[&str] = &["commentRangeStart", "commentRangeEnd", "commentReference"];
/// Settings that give away a path or a mailing list, or that would keep our changes out of view.
const PRIVATE_SETTINGS: &[&str] =
    &["attachedTemplate", "mailMerge", "saveThroughXslt", "revisionView", "rsids"];
/// What ties a content control to the properties and the building blocks, which are left out.
const CONTROL_TIES: &[&str] = &["dataBinding", "placeholder"];

pub struct Cleaner<'a> {
    roots: &'a [Xml<'a>],
    gone: HashSet<Xml<'a>>,
    /// Text that cannot be seen but takes up room, and so leaves a space.
    blanked: HashSet<Xml<'a>>,
    /// The codes of all fields, in lower case.
    codes: String,
    pub left_out: BTreeSet<LeftOut>,
}

impl<'a> Cleaner<'a> {
    pub fn new(roots: &'a [Xml<'a>]) -> Self {
        let code = |node: Xml| match node.name() {
            "instrText" => Some(text(node)),
            _ => node.get("instr").map(String::from),
        };
        let codes: String =
            roots.iter().flat_map(|root| root.descendants()).filter_map(code).collect();
        let (gone, blanked, left_out) = Default::default();
        Cleaner { roots, gone, blanked, codes: codes.to_lowercase(), left_out }
    }

    fn named(&self, names: &'static [&str]) -> impl Iterator<Item = Xml<'a>> + use<'a> {
        self.roots
            .iter()
            .flat_map(|root| root.descendants())
            .filter(|it| names.contains(&it.name()))
    }

    fn is_gone(&self, node: Xml<'a>) -> bool {
        node.ancestors().any(|it| self.gone.contains(&it))
    }

    /// Whether a field of this kind shows the value of `name`. Without it, Word would show an error.
    pub fn is_shown(&self, field: &str, name: &str) -> bool {
        let name = name.to_lowercase();
        let mut arguments =
            self.codes.split(field).skip(1).map(|rest| rest.trim_start_matches([' ', '"']));
        arguments.any(|it| {
            it.strip_prefix(&name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        })
    }

    /// The `paraId` of each paragraph in the comments that stay.
    pub fn comment_paragraphs(&self) -> HashSet<&'a str> {
        let kept = self.named(&["comment"]).filter(|it| !self.gone.contains(it));
        kept.flat_map(|it| it.descendants()).filter_map(|it| it.get("paraId")).collect()
    }

    pub fn remove_hidden(&mut self, node: Xml<'a>, how: HiddenKind) {
        let takes_room = how != HiddenKind::Concealed && matches!(node.name(), "t" | "delText");
        if takes_room { &mut self.blanked } else { &mut self.gone }.insert(node);
        self.left_out.insert(LeftOut::HiddenText);
    }

    /// What was inserted and then deleted is in no version of the contract.
    pub fn remove_withdrawn(&mut self) {
        let has_both = |properties: Option<Xml>| {
            properties.is_some_and(|it| it.child("ins").and(it.child("del")).is_some())
        };
        let is_withdrawn =
            |node: &Xml| enclosing(*node, "ins").and(enclosing(*node, "del")).is_some();
        let pieces = self.named(&["r"]).filter(is_withdrawn).flat_map(|run| run.children());
        // In an equation, tracked changes lie inside the run.
        let pieces = pieces.chain(self.named(&["t", "delText"]).filter(is_withdrawn));
        let pieces =
            pieces.filter(|it| it.is_element() && !matches!(it.name(), "rPr" | "commentReference"));
        let rows = self.named(&["tr"]).filter(|row| has_both(row.child("trPr")));
        let withdrawn: Vec<_> = pieces.chain(rows).collect();
        self.left_out.extend((!withdrawn.is_empty()).then_some(LeftOut::WithdrawnWording));
        self.gone.extend(withdrawn);
        let tables = self.named(&["tbl"]).filter(|table| {
            table.child("tr").is_some()
                && table.child("sdt").is_none()
                && table.all("tr").all(|row| self.gone.contains(&row))
        });
        self.gone.extend(Vec::from_iter(tables));
    }

    pub fn remove_comments(&mut self, keep: &[String]) {
        let author = |comment: &Xml<'a>| comment.get("author").unwrap_or_default();
        let (kept, gone): (Vec<_>, Vec<_>) =
            self.named(&["comment"]).partition(|it| keep.iter().any(|name| name == author(it)));
        let kept: HashSet<_> = kept.iter().map(|comment| comment.get("id")).collect();
        self.left_out.extend(
            CommentsBy::counted(gone.iter().map(author)).into_iter().map(LeftOut::Comments),
        );
        let marks = self.named(COMMENT_MARKS).filter(|mark| !kept.contains(&mark.get("id")));
        self.gone.extend(gone.into_iter().chain(marks));
    }

    /// Such as a note on hidden words. No page shows it.
    pub fn remove_unreferenced_notes(&mut self) {
        let references =
            self.named(&["footnoteReference", "endnoteReference"]).filter(|it| !self.is_gone(*it));
        let referenced: HashSet<_> =
            references.map(|it| (it.name().trim_end_matches("Reference"), it.get("id"))).collect();
        let is_unreferenced = |note: &Xml| {
            note.get("type").is_none_or(|it| it == "normal")
                && note.descendants().any(|it| matches!(it.name(), "t" | "delText"))
                && !referenced.contains(&(note.name(), note.get("id")))
        };
        let notes: Vec<_> = self.named(&["footnote", "endnote"]).filter(is_unreferenced).collect();
        self.gone.extend(notes);
    }

    pub fn remove_private_settings(&mut self) {
        let is_unshown =
            |it: &Xml| !self.is_shown("docvariable", it.get("name").unwrap_or_default());
        let variables: Vec<_> = self.named(&["docVar"]).filter(is_unshown).collect();
        self.left_out.extend((!variables.is_empty()).then_some(LeftOut::Properties));
        let ties = self
            .named(CONTROL_TIES)
            .filter(|it| it.parent().is_some_and(|it| it.name() == "sdtPr"));
        self.gone.extend(variables.into_iter().chain(self.named(PRIVATE_SETTINGS)).chain(ties));
    }

    /// The part without what has gone, or `None` if it stays as it is.
    pub fn written(&mut self, root: Xml<'a>) -> Option<String> {
        let mut splices = Splices::default();
        // Backwards, so that each element comes after all that it holds.
        for node in root.descendants().rev().filter(Xml::is_element) {
            if self.is_emptied(node) {
                self.gone.insert(node);
            }
            if self.gone.contains(&node) {
                splices.remove(node);
            } else if self.blanked.contains(&node) {
                let name = xml::end_tag(node).replace(['<', '/', '>'], "");
                splices
                    .replace(node.range(), format!(r#"<{name} xml:space="preserve"> </{name}>"#));
            } else if node.name() == "fldSimple" {
                spell_out_field(node, &mut splices);
            }
        }
        splices.applied(root)
    }

    fn is_emptied(&self, node: Xml<'a>) -> bool {
        let mut content =
            node.children().filter(|it| it.is_element() && !it.name().ends_with("Pr")).peekable();
        let mark = node
            .child("pPr")
            .filter(|it| it.child("sectPr").is_none())
            .and_then(|it| it.child("rPr"));
        let is_withdrawn_paragraph = mark
            .is_some_and(|it| it.child("ins").and(it.child("del")).is_some())
            && node.next_sibling_element().is_some_and(|next| next.name() == "p");
        (is_withdrawn_paragraph || WRAPPERS.contains(&node.name()) && content.peek().is_some())
            && content.all(|it| self.gone.contains(&it))
    }
}

/// Word cannot track the deletion of a field in its short form, so each is put in its long one.
fn spell_out_field(field: Xml, splices: &mut Splices) {
    let end_tag = xml::end_tag(field);
    let Some(w) = end_tag.strip_prefix("</").and_then(|it| it.strip_suffix(":fldSimple>")) else {
        return;
    };
    let mark =
        |kind, more| format!(r#"<{w}:r><{w}:fldChar {w}:fldCharType="{kind}"{more}/></{w}:r>"#);
    let lock = field.get("fldLock").map(|it| format!(r#" {w}:fldLock="{}""#, xml::text(it)));
    let code = xml::text(field.get("instr").unwrap_or_default());
    let code =
        format!(r#"<{w}:r><{w}:instrText xml:space="preserve">{code}</{w}:instrText></{w}:r>"#);
    let start = [mark("begin", lock.unwrap_or_default()), code, mark("separate", String::new())];
    splices.retag(field, &start.concat(), &mark("end", String::new()));
    field.all("fldData").for_each(|data| splices.remove(data));
}
