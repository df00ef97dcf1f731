//! How an exported Word document looks. All of it is in named styles, so that a firm's template
//! can take their place.

use docx_rs::{
    AbstractNumbering, AlignmentType, Docx, Level, LevelJc, LevelText, LineSpacing,
    LineSpacingType, NumberFormat, PageMargin, ParagraphBorder, ParagraphBorderPosition,
    ParagraphBorders, RunFonts, SpecialIndentType, Start, StyleType,
};

use proviso_view::catalogue::Language;

/// Lengths are in twentieths of a point. The page is A4.
const MARGIN: i32 = 1304;
pub(super) const TEXT_WIDTH: usize = 11906 - 2 * MARGIN as usize;
pub(super) const INDENT: i32 = 425;
const NUMBER_WIDTH: i32 = 567;
const LABEL_WIDTH: i32 = 1531;

const ACCENT: &str = "1F3864";
const MUTED: &str = "595959";
pub(super) const RULE: &str = "BFBFBF";
pub(super) const WASH: &str = "EEF1F6";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Style {
    Title,
    /// A label, a tab and its value.
    Particulars,
    Heading1,
    Heading2,
    Heading3,
    Body,
    Quote,
    /// Where the quote above it stands.
    Source,
    /// Proviso's own words on how far to rely on something.
    Remark,
    TableHeading,
    TableText,
    TableRemark,
    Footer,
}

impl Style {
    const ALL: [Style; 13] = {
        use Style::*;
        [
            Title,
            Particulars,
            Heading1,
            Heading2,
            Heading3,
            Body,
            Quote,
            Source,
            Remark,
            TableHeading,
            TableText,
            TableRemark,
            Footer,
        ]
    };

    pub(super) fn id(self) -> String {
        format!("{self:?}")
    }

    fn definition(self) -> docx_rs::Style {
        // Word knows its built-in styles by these names. Sizes are in half points.
        let (name, size, before, after) = match self {
            Style::Title => ("Title", 40, 0, 240),
            Style::Particulars => ("Message Header", 21, 0, 40),
            Style::Heading1 => ("heading 1", 28, 400, 120),
            Style::Heading2 => ("heading 2", 23, 260, 80),
            Style::Heading3 => ("heading 3", 21, 160, 60),
            Style::Body => ("Body Text", 21, 80, 100),
            Style::Quote => ("Quote", 20, 100, 0),
            Style::Source => ("Source", 17, 0, 120),
            Style::Remark => ("Remark", 17, 80, 100),
            Style::TableHeading => ("Table Heading", 18, 30, 30),
            Style::TableText => ("Table Text", 19, 30, 30),
            Style::TableRemark => ("Table Remark", 17, 0, 30),
            Style::Footer => ("footer", 16, 0, 0),
        };
        let style = docx_rs::Style::new(self.id(), StyleType::Paragraph)
            .name(name)
            .based_on("Normal")
            .size(size)
            .line_spacing(LineSpacing::new().before(before).after(after));
        let heading = |style: docx_rs::Style, level| {
            kept_with_next(style.bold().color(ACCENT).outline_lvl(level).next(Style::Body.id()))
        };
        let beside_a_rule = |style: docx_rs::Style| {
            ruled(
                style.indent(Some(INDENT), None, Some(INDENT), None),
                ParagraphBorderPosition::Left,
            )
        };
        match self {
            Style::Title => ruled(style.bold().color(ACCENT), ParagraphBorderPosition::Bottom),
            Style::Particulars => style.indent(Some(LABEL_WIDTH), hanging(LABEL_WIDTH), None, None),
            Style::Heading1 => heading(style, 0),
            Style::Heading2 => heading(style, 1),
            Style::Heading3 => heading(style, 2),
            Style::Body | Style::TableText => style,
            Style::Quote => kept_with_next(beside_a_rule(style)),
            Style::Source => beside_a_rule(style).color(MUTED),
            Style::Remark | Style::TableRemark => style.color(MUTED),
            Style::TableHeading => kept_with_next(style.bold().color(ACCENT)),
            Style::Footer => style.color(MUTED).align(AlignmentType::Right),
        }
    }
}

pub(super) fn blank_document(language: Language) -> Docx {
    let fonts = RunFonts::new().ascii("Calibri").hi_ansi("Calibri").east_asia("DengXian");
    // Quotation marks belong to both scripts, and take the Chinese face only when told to.
    let fonts = if language == Language::Zh { fonts.hint("eastAsia") } else { fonts };
    let margin =
        PageMargin::new().top(MARGIN).bottom(MARGIN).left(MARGIN).right(MARGIN).footer(624);
    let docx = Docx::new().default_fonts(fonts).default_size(21).page_margin(margin);
    let docx =
        docx.default_line_spacing(LineSpacing::new().line_rule(LineSpacingType::Auto).line(259));
    Style::ALL.into_iter().map(Style::definition).fold(docx, Docx::add_style)
}

/// 1, and 1.1 under it.
pub(super) fn heading_numbers(id: usize) -> AbstractNumbering {
    let level = |depth, text| {
        level(depth, 1, "decimal", text).indent(
            Some(NUMBER_WIDTH),
            hanging(NUMBER_WIDTH),
            None,
            None,
        )
    };
    AbstractNumbering::new(id).add_level(level(0, "%1")).add_level(level(1, "%1.%2"))
}

/// One list, inside `depth` others. It has bullets unless it has a `first` number.
pub(super) fn list_marks(id: usize, depth: usize, first: Option<u64>) -> AbstractNumbering {
    let level = match first {
        Some(first) => level(0, first as usize, "decimal", "%1."),
        None => level(0, 1, "bullet", "•"),
    };
    let left = INDENT * (depth as i32 + 1);
    AbstractNumbering::new(id).add_level(level.indent(Some(left), hanging(INDENT), None, None))
}

fn level(depth: usize, first: usize, format: &str, text: &str) -> Level {
    let (format, text) = (NumberFormat::new(format), LevelText::new(text));
    Level::new(depth, Start::new(first), format, text, LevelJc::new("left"))
}

fn hanging(by: i32) -> Option<SpecialIndentType> {
    Some(SpecialIndentType::Hanging(by))
}

fn kept_with_next(mut style: docx_rs::Style) -> docx_rs::Style {
    style.paragraph_property.keep_next = Some(true);
    style
}

fn ruled(mut style: docx_rs::Style, side: ParagraphBorderPosition) -> docx_rs::Style {
    let rule = ParagraphBorder::new(side).size(8).space(8).color(RULE);
    style.paragraph_property.borders = Some(ParagraphBorders::with_empty().set(rule));
    style
}
