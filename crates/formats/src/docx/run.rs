//! What a run holds: text, fields, notes, comments and drawings.

use proviso_documents::{Block, HiddenKind, Uncertainty, UnreadKind};

use super::body::{Body, Draft};
use super::fields::Code;
use super::{Xml, appearance, blanks, hidden, numerals};
use crate::blocks::{self, Inline};
use crate::look::Look;
use crate::parts::PAGE_NUMBER;
use crate::symbols::SymbolFont;
use crate::xml::{self, Element};
use crate::{graphics, math};

/// What may be in a run and shows no words.
const WORDLESS: &[&str] = &[
    "",
    "rPr",
    "lastRenderedPageBreak",
    "softHyphen",
    "delText",
    "delInstrText",
    "annotationRef",
    "footnoteRef",
    "endnoteRef",
    "separator",
    "continuationSeparator",
    "pgNum",
];

/// Word passes over these where they are out of place.
const STRAY_FORMATTING: &str = "pPr rStyle rFonts b bCs i iCs u caps smallCaps strike dstrike color highlight shd sz szCs \
spacing kern position w lang noProof vertAlign snapToGrid jc ind bdr em rtl cs webHidden proofErr bookmarkStart bookmarkEnd";

#[derive(Default)]
pub struct Field {
    code: String,
    /// Its code is over, and what it last showed is being read.
    pub in_result: bool,
    has_result: bool,
    /// The number of whichever page Word drew last, in a header or a footer.
    is_page_number: bool,
}

impl<'a> Body<'a, '_> {
    /// One of the things that a paragraph is made of.
    pub fn inline(&mut self, node: Xml<'a>, draft: &mut Draft) {
        match node.name() {
            "oMath" => {
                let equation = math::office(node, &mut |run| {
                    let (look, mut text) = (self.look(run), Inline::default());
                    // In an equation, a tracked change lies inside the run.
                    for words in xml::nearest(run, |it| it.name() == "t") {
                        self.note_if_hidden(words, look);
                        self.parts.write(&mut text, &xml::text(words), look);
                    }
                    text.take()
                });
                draft.text.push(&format!(" {equation} "));
            }
            "hyperlink" => {
                self.inlines(node, draft);
                let link = node.get("id").and_then(|id| self.file.links(node).by_id(id));
                if let Some(link) =
                    link.filter(|_| !xml::nearest(node, |it| it.name() == "t").is_empty())
                {
                    let anchor = node.get("anchor").map(|it| format!("#{it}")).unwrap_or_default();
                    self.parts.link(&(link.target.clone() + &anchor), None);
                }
            }
            "fldSimple" => {
                let code = node.get("instr").unwrap_or_default().into();
                self.fields.push(Field { code, ..Field::default() });
                self.start_result();
                self.inlines(node, draft);
                self.end_field(node, Look::default(), draft);
            }
            _ => {
                let look = self.look(node);
                // The blank is traced to its spaces, so that a mark-up can fill it in.
                let space = node.children().find(|it| matches!(it.name(), "t" | "tab"));
                if let Some(space) = space.filter(|_| blanks::starts_at(node)) {
                    self.write_from(space, blanks::BLANK, Look { font: None, ..look }, draft);
                }
                node.children().for_each(|child| self.piece(child, look, draft));
            }
        }
    }

    fn look(&self, run: Xml<'a>) -> Look {
        appearance::look(run, self.styles, self.behind)
    }

    fn note_if_hidden(&mut self, node: Xml<'a>, look: Look) {
        self.hidden
            .extend(look.hidden.filter(|_| hidden::holds_words(node)).map(|how| (node, how)));
    }

    fn piece(&mut self, node: Xml<'a>, look: Look, draft: &mut Draft) {
        self.note_if_hidden(node, look);
        match node.name() {
            name if WORDLESS.contains(&name) => {}
            "t" => self.write_from(node, &xml::text(node).replace('\n', " "), look, draft),
            "instrText" => {
                self.fields.last_mut().into_iter().for_each(|it| it.code += &xml::text(node))
            }
            "fldChar" => self.field_mark(node, look, draft),
            "tab" | "ptab" => self.write(" ", look, draft),
            "br" | "cr" => self.write("\n", Look { struck: false, ..look }, draft),
            "noBreakHyphen" => self.write_from(node, "-", Look { font: None, ..look }, draft),
            "sym" | "symEx" => self.symbol(node, look, draft),
            "ruby" => node.all("rubyBase").for_each(|base| self.inlines(base, draft)),
            "AlternateContent" => {
                let first = node.first_element_child().into_iter().flat_map(|it| it.children());
                first.for_each(|child| self.piece(child, look, draft));
            }
            "commentReference" => self.comment(node.get("id").unwrap_or_default(), draft),
            _ if look.hidden == Some(HiddenKind::Concealed) => {
                self.parts.hide(HiddenKind::Concealed, node.name());
            }
            "footnoteReference" | "endnoteReference" => self.note(node, draft),
            "drawing" | "pict" | "object" => draft.attached.extend(self.drawing(node)),
            "contentPart" => self.parts.unread(UnreadKind::Drawing),
            // Some programs put a run's properties beside its text, outside the `rPr`.
            name if STRAY_FORMATTING.split(' ').any(|it| it == name)
                && xml::text(node).trim().is_empty() => {}
            name => self.parts.unread_named(UnreadKind::Other, name),
        }
    }

    fn write(&mut self, text: &str, look: Look, draft: &mut Draft) {
        // What a field inside another's code shows is part of that code.
        if let Some(outer) = self.fields.iter_mut().rfind(|it| !it.in_result) {
            return outer.code.push_str(text);
        }
        self.fields.iter_mut().for_each(|field| field.has_result |= !text.is_empty());
        if !self.fields.iter().any(|field| field.is_page_number) {
            self.parts.write(&mut draft.text, text, look);
        }
    }

    /// As [`write`](Self::write), for text that `node` holds or stands for.
    fn write_from(&mut self, node: Xml<'a>, text: &str, look: Look, draft: &mut Draft) {
        self.write(text, look, draft);
        if let Some(trace) = &mut self.trace
            && look.hidden.is_none()
            && self.fields.iter().all(|field| field.in_result)
        {
            draft.text.push_sign(&trace.sign(self.file, node, &look.characters(text)));
        }
    }

    fn symbol(&mut self, node: Xml<'a>, look: Look, draft: &mut Draft) {
        let font = node.get("font").and_then(SymbolFont::named);
        let code = node.get("char").and_then(|it| u32::from_str_radix(it, 16).ok());
        // In an ordinary font, the code is that of an ordinary character.
        let code =
            code.map(|code| if font.is_none() && code >> 8 == 0xf0 { code & 0xff } else { code });
        match code.and_then(char::from_u32) {
            Some(c) => self.write_from(node, &c.to_string(), Look { font, ..look }, draft),
            None => self.parts.unread(UnreadKind::Characters),
        }
    }

    fn field_mark(&mut self, node: Xml<'a>, look: Look, draft: &mut Draft) {
        let control = |name| node.child("ffData")?.child(name);
        let look = Look { font: None, ..look };
        if let Some(tick) = control("checkBox") {
            let ticked = tick.switch("checked").or(tick.switch("default"));
            self.write_from(node, if ticked == Some(true) { "☒" } else { "☐" }, look, draft);
        } else if let Some(list) = control("ddList") {
            let chosen = list.number("result").or_else(|| list.number("default")).unwrap_or(0);
            let choice = list.all("listEntry").nth(chosen).and_then(|it| it.get("val"));
            self.write_from(node, choice.unwrap_or_default(), look, draft);
        }
        match node.get("fldCharType") {
            Some("begin") => self.fields.push(Field::default()),
            Some("separate") => self.start_result(),
            _ => self.end_field(node, look, draft),
        }
    }

    fn start_result(&mut self) {
        if let Some(field) = self.fields.last_mut() {
            field.in_result = true;
            field.is_page_number = self.in_margin && Code::new(&field.code).counts_pages();
        }
    }

    fn end_field(&mut self, end: Xml<'a>, look: Look, draft: &mut Draft) {
        let Some(field) = self.fields.pop() else { return };
        let code = Code::new(&field.code);
        if self.in_margin && code.counts_pages() {
            return self.write(PAGE_NUMBER, look, draft);
        }
        if let Some(address) = code.address().filter(|_| field.has_result) {
            self.parts.link(address, None);
        }
        let shown = self.counters.show(&code, draft.place, &mut self.numbering);
        if let Some(shown) = shown.filter(|_| !field.has_result) {
            self.write_from(end, &shown, look, draft);
        }
    }

    /// A note follows the paragraph that refers to it, so that it is read with its clause.
    fn note(&mut self, reference: Xml<'a>, draft: &mut Draft) {
        let kind = reference.name().trim_end_matches("Reference");
        let Some(note) = reference.get("id").and_then(|id| self.notes.remove(&(kind, id))) else {
            return;
        };
        let (count, format) = match kind {
            "footnote" => (&mut self.footnotes, "decimal"),
            _ => (&mut self.endnotes, "lowerRoman"),
        };
        *count += 1;
        let mark = format!("[{}]", numerals::show(format, *count));
        draft.text.push(&mark);
        if let Some(trace) = &mut self.trace {
            draft.text.push_sign(&trace.sign(self.file, reference, &mark));
        }
        draft.attached.push(blocks::footnote(&mark, &self.story(note, self.page)));
    }

    pub fn comment(&mut self, id: &'a str, draft: &mut Draft) {
        let comment = self.notes.remove(&("comment", id)).filter(|_| self.trace.is_none());
        let Some(comment) = comment else { return };
        let mut marks = self.marks.take();
        let text = blocks::joined(&self.story(comment, None));
        match &mut marks {
            _ if text.is_empty() => {}
            Some(marks) => draft.signs.extend(marks.comment(comment, text)),
            None => draft
                .attached
                .push(blocks::comment(comment.get("author").unwrap_or_default(), &text)),
        }
        self.marks = marks;
    }

    fn drawing(&mut self, drawing: Xml<'a>) -> Vec<Block> {
        let is_hidden = |node: Xml| {
            xml::is_true(node.child("docPr").and_then(|it| it.get("hidden")))
                || node.get("style").is_some_and(|it| it.contains("visibility:hidden"))
        };
        let mut blocks = Vec::new();
        if !self.in_margin && appearance::may_cover_text(drawing) {
            self.parts.uncertain(Uncertainty::UnderShape);
        }
        let contents = graphics::contents(drawing);
        if contents.is_empty() {
            self.parts.artwork(Some(graphics::outline(drawing).as_bytes()));
        }
        for node in contents {
            let is_letterhead = self.in_margin
                && matches!(node.name(), "blip" | "imagedata")
                && graphics::size(node).is_some_and(|size| size.is_small());
            if let Some(shape) =
                node.ancestors().take_while(|it| *it != drawing).find(|it| is_hidden(*it))
            {
                self.hidden.push((hidden::whole_shape(shape), HiddenKind::Concealed));
                self.parts.hide(HiddenKind::Concealed, node.name());
            } else if node.name() == "txbxContent" {
                blocks.extend(self.story(node, appearance::in_text_box(node, self.behind)));
            } else if !is_letterhead {
                blocks.extend(graphics::read(
                    node,
                    &mut self.package,
                    self.file.links(node),
                    &mut self.parts,
                ));
            }
        }
        blocks
    }
}
