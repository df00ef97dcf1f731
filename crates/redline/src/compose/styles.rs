//! How a new document looks. All of it is in named styles, so that a firm's template can take
//! their place.

/// Lengths are in twentieths of a point. The page is A4.
pub const MARGIN: usize = 1304;
pub const TEXT_WIDTH: usize = 11906 - 2 * MARGIN;
pub const INDENT: usize = 425;
const LABEL_WIDTH: usize = 1531;

const ACCENT: &str = "1F3864";
const MUTED: &str = "595959";
pub const RULE: &str = "BFBFBF";
pub const WASH: &str = "EEF1F6";

/// A variant's name is its style's id.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Style {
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

    fn definition(self) -> String {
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
        let rule = |side| {
            format!(
                r#"<w:pBdr><w:{side} w:val="single" w:sz="8" w:space="8" w:color="{RULE}"/></w:pBdr>"#
            )
        };
        let (is_heading, is_quoted) = (
            matches!(self, Style::Heading1 | Style::Heading2 | Style::Heading3),
            matches!(self, Style::Quote | Style::Source),
        );
        let is_kept_with_next = is_heading || matches!(self, Style::Quote | Style::TableHeading);
        let keep = if is_kept_with_next { "<w:keepNext/>" } else { "" };
        let border = match self {
            Style::Title => rule("bottom"),
            _ if is_quoted => rule("left"),
            _ => String::new(),
        };
        let layout = match self {
            Style::Particulars => {
                format!(r#"<w:ind w:left="{LABEL_WIDTH}" w:hanging="{LABEL_WIDTH}"/>"#)
            }
            _ if is_quoted => format!(r#"<w:ind w:left="{INDENT}" w:right="{INDENT}"/>"#),
            Style::Footer => r#"<w:jc w:val="right"/>"#.into(),
            Style::Heading1 => r#"<w:outlineLvl w:val="0"/>"#.into(),
            Style::Heading2 => r#"<w:outlineLvl w:val="1"/>"#.into(),
            Style::Heading3 => r#"<w:outlineLvl w:val="2"/>"#.into(),
            _ => String::new(),
        };
        let look = match self {
            Style::Source | Style::Remark | Style::TableRemark | Style::Footer => {
                format!(r#"<w:color w:val="{MUTED}"/>"#)
            }
            _ if is_heading || matches!(self, Style::Title | Style::TableHeading) => {
                format!(r#"<w:b/><w:color w:val="{ACCENT}"/>"#)
            }
            _ => String::new(),
        };
        let next = if is_heading { r#"<w:next w:val="Body"/>"# } else { "" };
        let head =
            format!(r#"<w:name w:val="{name}"/><w:basedOn w:val="Normal"/>{next}<w:qFormat/>"#);
        let paragraph =
            format!(r#"{keep}{border}<w:spacing w:before="{before}" w:after="{after}"/>{layout}"#);
        format!(
            r#"<w:style w:type="paragraph" w:styleId="{self:?}">{head}<w:pPr>{paragraph}</w:pPr><w:rPr>{look}<w:sz w:val="{size}"/></w:rPr></w:style>"#
        )
    }
}

/// The content of the styles part.
pub fn all(is_chinese: bool) -> String {
    // Quotation marks belong to both scripts, and take the Chinese face only when told to.
    let hint = if is_chinese { r#" w:hint="eastAsia""# } else { "" };
    let font = format!(
        r#"<w:rFonts{hint} w:ascii="Calibri" w:hAnsi="Calibri" w:eastAsia="DengXian"/><w:sz w:val="21"/>"#
    );
    let spacing = r#"<w:spacing w:line="259" w:lineRule="auto"/>"#;
    let defaults = format!(
        "<w:rPrDefault><w:rPr>{font}</w:rPr></w:rPrDefault><w:pPrDefault><w:pPr>{spacing}</w:pPr></w:pPrDefault>"
    );
    let normal = r#"<w:style w:type="paragraph" w:default="1" w:styleId="Normal"><w:name w:val="Normal"/></w:style>"#;
    format!(
        "<w:docDefaults>{defaults}</w:docDefaults>{normal}{}",
        Style::ALL.map(Style::definition).concat()
    )
}
