//! Colours, and what becomes of them when one is painted over another.

pub type Rgb = [f32; 3];

pub const WHITE: Rgb = [1.0; 3];

#[derive(Debug, Clone, Copy)]
pub struct Ink {
    /// `None` for a picture or a pattern.
    pub colour: Option<Rgb>,
    pub alpha: f32,
    pub mix: Mix,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mix {
    /// It hides what is under it, as far as its alpha goes.
    Over,
    /// It only darkens, as a highlighter does.
    Multiply,
    /// It has holes, a mask or another way of blending.
    Unknown,
}

impl Ink {
    pub const BLACK: Ink = Ink::solid([0.0; 3]);

    pub const fn solid(colour: Rgb) -> Ink {
        Ink { colour: Some(colour), alpha: 1.0, mix: Mix::Over }
    }

    pub fn is_clear(self) -> bool {
        self.alpha < 0.03
    }

    pub fn is_opaque(self) -> bool {
        self.alpha > 0.97 && self.mix == Mix::Over
    }

    pub fn is_light(self) -> bool {
        self.colour.is_some_and(|colour| lightness(colour) > 0.85)
    }

    /// The colour that results, where it can be known.
    pub fn over(self, under: Option<Rgb>) -> Option<Rgb> {
        if self.is_opaque() {
            return self.colour;
        }
        let (own, under) = self.colour.zip(under).filter(|_| self.mix != Mix::Unknown)?;
        let top = |n: usize| if self.mix == Mix::Multiply { own[n] * under[n] } else { own[n] };
        Some(std::array::from_fn(|n| under[n] + (top(n) - under[n]) * self.alpha))
    }
}

pub fn lightness([red, green, blue]: Rgb) -> f32 {
    0.3 * red + 0.59 * green + 0.11 * blue
}

pub fn contrast(a: Rgb, b: Rgb) -> f32 {
    (a[0] - b[0]).abs().max((a[1] - b[1]).abs()).max((a[2] - b[2]).abs())
}

/// Whether a person can tell the two apart. Printer's black and screen black differ, but not visibly.
pub fn stands_out(a: Rgb, b: Rgb) -> bool {
    contrast(a, b) > if lightness(b) < 0.2 { 0.16 } else { 0.06 }
}
