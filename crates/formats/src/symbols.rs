//! Characters that a file gives by font, by position or as a look-alike.

use unicode_normalization::UnicodeNormalization;

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// The Symbol font from 0x20, and from 0xA0.
const SYMBOL_LOW: &str = " !∀#∃%&∋()*+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼";
const SYMBOL_HIGH: &str = "€ϒ′≤/∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…│—↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪•⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭";
/// Unicode's Equivalent_Unified_Ideograph, from U+2E80. No normal form maps these radicals.
const RADICALS: &str = "⺀厂乛乚乙亻冂𠘨刀刂卜㔾小小兀尣尢𡯂巳幺彑彐忄心扌攵⺚旡日月歺母民氵氺灬爫爫丬牛犭王𤴔目示礻𥫗糹纟罓罒㓁冗𦉫羊𦍌𦍋耂肀聿肉𦥑艹艹艹虎衤覀西见角𧢲讠贝𧾷车辶辶辶邑钅長镸长门𨸏阝雨青韦页风飞食𩙿飠饣𩠐马骨鬼鱼鸟卤麦黄黾斉齐歯齿竜龙龜亀龟";

/// Raised digits must not run into the figure before them: 10³ is not 103.
pub fn raised(text: &str) -> String {
    text.chars().map(|c| c.to_digit(10).map_or(c, |digit| SUPERSCRIPTS[digit as usize])).collect()
}

/// A font that draws signs in the places of letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SymbolFont {
    Symbol,
    Wingdings,
    Wingdings2,
    Webdings,
    Dingbats,
}

impl SymbolFont {
    /// Also from a PDF's name for it, such as `ABCDEF+Wingdings-Regular`.
    pub fn named(name: &str) -> Option<SymbolFont> {
        let name = name.rsplit('+').next()?.chars().filter(char::is_ascii_alphanumeric);
        let name: String = name.map(|c| c.to_ascii_lowercase()).collect();
        let fonts = [
            ("symbol", SymbolFont::Symbol),
            ("wingdings2", SymbolFont::Wingdings2),
            ("wingdings", SymbolFont::Wingdings),
            ("webdings", SymbolFont::Webdings),
            ("zapfdingbats", SymbolFont::Dingbats),
        ];
        // Symbola is a Unicode font.
        fonts.into_iter().find(|it| name.starts_with(it.0) && name != "symbola").map(|it| it.1)
    }

    /// What it draws for a code, which Word may store from U+F000 up. Mere ornaments are bullets.
    pub fn shows(self, c: char) -> char {
        use SymbolFont::*;
        let code = match u32::from(c) {
            code @ (0x21..=0xff | 0xf020..=0xf0ff) if c != '\u{a0}' => code & 0xff,
            _ => return c,
        };
        let listed = |signs: &str, first: u32| signs.chars().nth((code - first) as usize);
        let sign = match (self, code) {
            (_, 0x20) => Some(' '),
            (Symbol, ..0xa0) => listed(SYMBOL_LOW, 0x20),
            (Symbol, _) => listed(SYMBOL_HIGH, 0xa0),
            (Wingdings | Dingbats, 0x6f..=0x72) | (Wingdings, 0xa8) => Some('☐'),
            (Wingdings2, 0x2a | 0xa3) | (Webdings, 0x63) => Some('☐'),
            (Wingdings, 0xfe) | (Wingdings2, 0x52) => Some('☑'),
            (Wingdings, 0x78 | 0xfd) | (Wingdings2, 0x51 | 0x53 | 0x54) => Some('☒'),
            (Wingdings, 0xfc) | (Wingdings2, 0x50) | (Webdings, 0x61) => Some('✓'),
            (Wingdings, 0xfb) | (Wingdings2, 0x4f) | (Webdings, 0x72) => Some('✗'),
            (Dingbats, 0x33..=0x38) => listed("✓✓✗✗✗✗", 0x33),
            (Wingdings | Dingbats, 0x6e) | (Wingdings2, 0xa2) | (Webdings, 0x67) => Some('■'),
            (Wingdings, 0xa1) | (Wingdings2, 0x99) => Some('○'),
            (Wingdings, 0xa4) => Some('◉'),
            (Wingdings, 0x81..=0x8a) => listed("①②③④⑤⑥⑦⑧⑨⑩", 0x81),
            (Wingdings, 0x8c..=0x95) => listed("①②③④⑤⑥⑦⑧⑨⑩", 0x8c),
            (Wingdings2, 0x6a..=0x73) => listed("①②③④⑤⑥⑦⑧⑨⑩", 0x6a),
            (Wingdings, 0xdf..=0xe2) => listed("←→↑↓", 0xdf),
            (Wingdings, 0xe7..=0xea) => listed("←→↑↓", 0xe7),
            (Wingdings, 0x28) => Some('☎'),
            (Wingdings, 0x2a) => Some('✉'),
            _ => None,
        };
        sign.unwrap_or('•')
    }
}

/// What the font of this name draws for `c`.
pub fn in_font(name: &str, c: char) -> char {
    SymbolFont::named(name).map_or(c, |font| font.shows(c))
}

/// The likeliest sense of a symbol whose font is not known. Any other character is itself.
pub fn unicode(symbol: char) -> char {
    match u32::from(symbol).wrapping_sub(0xf000) {
        0..0x20 | 0x100.. => symbol,
        0x6f..=0x72 | 0x78 | 0xa8 | 0xfb..=0xfe => SymbolFont::Wingdings.shows(symbol),
        0x50 | 0x52..=0x54 | 0xa3 => SymbolFont::Wingdings2.shows(symbol),
        0x20
        | 0x25
        | 0x28
        | 0x29
        | 0x2b..=0x3e
        | 0x5b
        | 0x5d
        | 0xb0
        | 0xb1
        | 0xb3
        | 0xb4
        | 0xb8
        | 0xbe
        | 0xd2..=0xd4
        | 0xe2..=0xe4 => SymbolFont::Symbol.shows(symbol),
        _ => '•',
    }
}

/// The Chinese character that a radical or a compatibility form cannot be told from.
pub fn ordinary(c: char) -> char {
    match c {
        '\u{2e80}'..='\u{2ef3}' => RADICALS.chars().nth(c as usize - 0x2e80).unwrap_or(c),
        '\u{2f00}'..='\u{2fd5}' | '\u{f900}'..='\u{faff}' => c.nfkc().next().unwrap_or(c),
        _ => c,
    }
}

/// With look-alikes and ligatures spelt as a person types them, or `None` if it has none.
/// Nothing else is normalised: NFKC would turn 10³ into 103, and 2½ into 21⁄2.
pub fn respelt(text: &str) -> Option<String> {
    let is_ligature = |c| matches!(c, '\u{fb00}'..='\u{fb06}');
    if text.is_ascii() || !text.chars().any(|c| is_ligature(c) || ordinary(c) != c) {
        return None;
    }
    let mut respelt = String::with_capacity(text.len());
    for c in text.chars() {
        if is_ligature(c) { respelt.extend(c.nfkc()) } else { respelt.push(ordinary(c)) }
    }
    Some(respelt)
}
