//! How a run of text appears, in the respects that change what it says.

use proviso_documents::HiddenKind;

use super::symbols::{self, SymbolFont};

/// In points. Smaller text is a speck.
pub const SMALLEST_TEXT: f32 = 2.5;

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Look {
    pub hidden: Option<HiddenKind>,
    pub struck: bool,
    pub raised: bool,
    pub font: Option<SymbolFont>,
}

impl Look {
    /// The characters that a person would take `text` for.
    pub fn characters(&self, text: &str) -> String {
        let text: String = text.chars().map(|c| self.font.map_or(c, |it| it.shows(c))).collect();
        if self.raised { symbols::raised(&text) } else { text }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Colour(pub [u8; 3]);

impl Colour {
    pub const WHITE: Colour = Colour([255; 3]);
    pub const BLACK: Colour = Colour([0; 3]);

    /// As CSS writes it, or as the bare hexadecimal of office files. `None` if it is see-through.
    pub fn parse(written: &str) -> Option<Colour> {
        let parsed =
            color::parse_color(written).or_else(|_| color::parse_color(&format!("#{written}")));
        let rgba = parsed.ok()?.to_alpha_color::<color::Srgb>().to_rgba8();
        (rgba.a > 25).then_some(Colour([rgba.r, rgba.g, rgba.b]))
    }

    pub fn is_like(self, other: Colour) -> bool {
        self.0.iter().zip(other.0).all(|(own, other)| own.abs_diff(other) <= 16)
    }
}

/// Whether text cannot be made out. `None` is a colour that is not known, such as a picture's.
pub fn is_invisible(points: Option<f32>, ink: Option<Colour>, behind: Option<Colour>) -> bool {
    points.is_some_and(|points| points < SMALLEST_TEXT)
        || ink.zip(behind).is_some_and(|(ink, behind)| ink.is_like(behind))
}
