//! RTF, rewritten so that anydoc reads what a person sees.
//!
//! anydoc reads a tracked deletion as live text, which would make "thirty" replaced by "sixty" read
//! "thirtysixty". It does know struck-out text, so deletions are handed to it as that.

use std::collections::HashMap;
use std::sync::LazyLock;

use proviso_documents::{Aside, Extract, HiddenKind, UnreadKind};
use regex::bytes::Regex;

use super::walk::NOTE_SIGNS;
use crate::look::{self, Colour, Look};
use crate::parts::{PAGE_NUMBER, Parts};
use crate::symbols::{self, SymbolFont};
use crate::{ReadFault, Reading};

/// Groups that hold settings or data. So does any that opens with `\*`, unless it is known.
const NOT_TEXT: &[&str] =
    &["fonttbl", "colortbl", "stylesheet", "info", "pict", "listtext", "pntext"];

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?s-u)\\([a-zA-Z]+)(-?[0-9]+)? ?|\\'([0-9a-fA-F]{2})|\\.|[{}]|[^\\{}]+")
});
static FONT: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"(?-u)\\f([0-9]+) ?(?:\\[a-z]+-?[0-9]* ?|\{[^{}]*\})+([^\\{};]+)[;{]")
});
static COLOURS: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)\\colortbl([^}]*)"));
static RGB: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\\red([0-9]+) ?\\green([0-9]+) ?\\blue([0-9]+)"));
static SYMBOL_FIELD: LazyLock<Regex> =
    LazyLock::new(|| pattern(r#"SYMBOL +([0-9]+) +\\\\f +"([^"]+)""#));
static TICK: LazyLock<Regex> = LazyLock::new(|| pattern(r"\\ff(?:def)?res([01])\b"));
static PAGE_FIELD: LazyLock<Regex> = LazyLock::new(|| pattern(r"(?-u)\b(?:NUM|SECTION)?PAGES?\b"));
static NUMBER_FIELD: LazyLock<Regex> = LazyLock::new(|| pattern("AUTONUM|LISTNUM"));

fn pattern(pattern: &str) -> Regex {
    Regex::new(pattern).expect("a valid pattern")
}

pub fn extract(bytes: &[u8], reading: &Reading) -> Result<Extract, ReadFault> {
    let mut filter = Filter::new(bytes, Parts::new(reading));
    filter.run();
    super::read(&filter.output, anydoc::Format::Rtf, filter.parts, Vec::new())
}

#[derive(Clone, Copy, Default)]
struct Characters {
    look: Look,
    points: Option<f32>,
    ink: Option<Colour>,
    highlight: Option<Colour>,
}

/// What holds until the end of a group.
#[derive(Clone, Copy, Default)]
struct State {
    characters: Characters,
    shading: Option<Colour>,
    /// In a shape or a shaded table, whose colour is not worked out.
    over_colour: bool,
    is_data: bool,
    in_margin: bool,
    /// How many characters follow a Unicode one, for programs that cannot show it.
    stand_ins: Option<usize>,
}

struct Filter<'a, 'r> {
    source: &'a [u8],
    at: usize,
    output: Vec<u8>,
    parts: Parts<'r>,
    fonts: HashMap<i32, SymbolFont>,
    colours: Vec<Option<Colour>>,
    state: State,
    outer: Vec<State>,
    author: &'a [u8],
    in_shaded_row: bool,
    /// Those that are still to come, for a character that was rewritten.
    stand_ins: usize,
}

impl<'a, 'r> Filter<'a, 'r> {
    fn new(source: &'a [u8], parts: Parts<'r>) -> Self {
        let fonts = FONT
            .captures_iter(source)
            .filter_map(|it| Some((number(&it[1])?, SymbolFont::named(&text(&it[2]))?)));
        let table =
            COLOURS.captures(source).and_then(|it| it.get(1)).map_or(&[][..], |it| it.as_bytes());
        let colour = |entry| {
            RGB.captures(entry)
                .map(|it| Colour([1, 2, 3].map(|n| number(&it[n]).unwrap_or(0) as u8)))
        };
        Filter {
            source,
            at: 0,
            output: Vec::with_capacity(source.len()),
            parts,
            fonts: fonts.collect(),
            colours: table.split(|&byte| byte == b';').map(colour).collect(),
            state: State::default(),
            outer: Vec::new(),
            author: &[],
            in_shaded_row: false,
            stand_ins: 0,
        }
    }

    fn run(&mut self) {
        while let Some(token) = TOKEN.captures_at(self.source, self.at) {
            self.at = token.get_match().end();
            let raw = token.get_match().as_bytes();
            if let Some(word) = token.get(1) {
                self.word(
                    &text(word.as_bytes()),
                    token.get(2).and_then(|it| number(it.as_bytes())),
                    raw,
                );
                continue;
            }
            match raw {
                b"{" => self.outer.push(self.state),
                b"}" => self.state = self.outer.pop().unwrap_or_default(),
                br"\*" => self.state.is_data = true,
                _ if self.state.is_data || raw.starts_with(b"\\") && raw.len() == 2 => {}
                _ => {
                    let code = token
                        .get(3)
                        .and_then(|it| u8::from_str_radix(&text(it.as_bytes()), 16).ok());
                    self.characters(code.as_ref().map_or(raw, std::slice::from_ref), raw);
                    continue;
                }
            }
            self.output.extend(raw);
        }
    }

    fn hidden(&self) -> Option<HiddenKind> {
        let State {
            characters: Characters { look, points, ink, highlight },
            shading,
            over_colour,
            ..
        } = self.state;
        let behind = highlight.or(shading).or((!over_colour).then_some(Colour::WHITE));
        let ink = ink.or(highlight.map(|_| Colour::BLACK));
        look.hidden.or(look::is_invisible(points, ink, behind).then_some(HiddenKind::Invisible))
    }

    fn characters(&mut self, codes: &[u8], raw: &[u8]) {
        let codes = codes.get(std::mem::take(&mut self.stand_ins)..).unwrap_or_default();
        let look = self.state.characters.look;
        let typed = || {
            String::from_iter(
                codes.iter().filter(|it| !it.is_ascii_control()).map(|&it| char::from(it)),
            )
        };
        match self.hidden() {
            Some(what) => self.parts.hide(what, &typed()),
            None if look.font.is_some() || look.raised && codes.is_ascii() => {
                self.write(&look.characters(&typed()))
            }
            None => self.output.extend(raw),
        }
    }

    /// In a group of its own, which leaves the state and any control word before it as they are.
    fn write(&mut self, text: &str) {
        let units: String =
            text.encode_utf16().map(|unit| format!(r"\u{} ", unit as i16)).collect();
        self.output.extend(format!(r"{{\uc0{units}}}").bytes());
    }

    fn word(&mut self, word: &str, value: Option<i32>, raw: &'a [u8]) {
        let colour = value.and_then(|it| *self.colours.get(it as usize)?);
        let (is_on, characters) = (value != Some(0), &mut self.state.characters);
        match word {
            "plain" => *characters = Characters::default(),
            "v" => characters.look.hidden = is_on.then_some(HiddenKind::Concealed),
            "f" => characters.look.font = value.and_then(|it| self.fonts.get(&it).copied()),
            "fs" => characters.points = value.map(|halves| halves as f32 / 2.0),
            "cf" => characters.ink = colour,
            "highlight" | "chcbpat" | "cb" => characters.highlight = colour,
            "super" | "sub" | "nosupersub" => characters.look.raised = word == "super",
            "pard" => {
                (self.state.shading, self.state.over_colour) =
                    (None, self.outer.last().is_some_and(|it| it.over_colour))
            }
            "cbpat" => self.state.shading = colour,
            "trowd" => self.in_shaded_row = false,
            "clcbpat" | "trcbpat" => {
                self.in_shaded_row |= colour.is_some_and(|it| it != Colour::WHITE)
            }
            "intbl" => self.state.over_colour |= self.in_shaded_row,
            "shp" => self.state.over_colour = true,
            "shptxt" | "result" => self.state.is_data = false,
            "object" => self.parts.unread(UnreadKind::Object),
            "revised" => self.parts.tracked_changes |= is_on,
            "deleted" => {
                self.parts.tracked_changes |= is_on;
                return self.output.extend(format!(r"\strike{} ", u8::from(is_on)).bytes());
            }
            "u" if !self.state.is_data => {
                let c = value.and_then(|it| char::from_u32(u32::from(it as u16))).unwrap_or('x');
                if let Some(what) = self.hidden() {
                    return self.parts.hide(what, &c.to_string());
                }
                if let Some(font) = self.state.characters.look.font {
                    self.stand_ins = self.state.stand_ins.unwrap_or(1);
                    return self.write(&font.shows(c).to_string());
                }
            }
            "uc" => self.state.stand_ins = value.map(|it| it as usize),
            "bin" => {
                let data = self.source[self.at..]
                    .get(..value.unwrap_or(0).max(0) as usize)
                    .unwrap_or_default();
                self.at += data.len();
                return self.output.extend([raw, data].concat());
            }
            // Word saves each number as it showed it. Without the table of lists in use, anydoc takes
            // those and does not count for itself, which it does only in Western numerals.
            "listoverridetable" if self.source.windows(9).any(|it| it == br"\listtext") => {
                return self.output.extend(br"\*\unused ");
            }
            "atnauthor" => self.author = self.rest_of_group(),
            "annotation" => return self.open_note(Aside::Comment),
            "header" | "headerl" | "headerr" | "headerf" => return self.open_note(Aside::Header),
            "footer" | "footerl" | "footerr" | "footerf" => return self.open_note(Aside::Footer),
            "chpgn" if self.state.in_margin => return self.write(PAGE_NUMBER),
            "field" => {
                if let Some(shown) = self.field() {
                    self.at += self.rest_of_group().len();
                    return self.write(&shown);
                }
            }
            _ => self.state.is_data |= NOT_TEXT.contains(&word),
        }
        self.output.extend(raw);
    }

    fn open_note(&mut self, aside: Aside) {
        self.state = State { in_margin: aside != Aside::Comment, ..State::default() };
        self.output.extend(br"\footnote ");
        self.write(&String::from_iter(NOTE_SIGNS.iter().filter(|it| it.1 == aside).map(|it| it.0)));
        let author = std::mem::take(&mut self.author);
        if aside == Aside::Comment && !author.is_empty() {
            self.output.extend([b"{", author, b": }"].concat());
        }
    }

    /// What the field that starts here shows, if its stored result is not that.
    fn field(&mut self) -> Option<String> {
        let field = self.rest_of_group();
        let has = |word: &[u8]| field.windows(word.len()).position(|it| it == word);
        let code = &field[..has(br"\fldrslt").unwrap_or(field.len())];
        if NUMBER_FIELD.is_match(code) {
            self.parts.unread_named(UnreadKind::Form, "AUTONUM");
        }
        if let Some(symbol) = SYMBOL_FIELD.captures(code) {
            return Some(
                symbols::in_font(&text(&symbol[2]), char::from_u32(number(&symbol[1])? as u32)?)
                    .into(),
            );
        }
        if has(b"FORMCHECKBOX").is_some() {
            return Some(
                if TICK.captures(code).is_some_and(|it| &it[1] == b"1") { "☒" } else { "☐" }.into(),
            );
        }
        (self.state.in_margin && PAGE_FIELD.is_match(code)).then(|| PAGE_NUMBER.into())
    }

    fn rest_of_group(&self) -> &'a [u8] {
        let (rest, mut depth) = (&self.source[self.at..], 1);
        let closes = |token: &regex::bytes::Match| {
            depth += i32::from(token.as_bytes() == b"{") - i32::from(token.as_bytes() == b"}");
            depth == 0
        };
        &rest[..TOKEN.find_iter(rest).find(closes).map_or(rest.len(), |it| it.start())]
    }
}

fn text(bytes: &[u8]) -> std::borrow::Cow<'_, str> {
    String::from_utf8_lossy(bytes)
}

fn number(digits: &[u8]) -> Option<i32> {
    text(digits).parse().ok()
}
