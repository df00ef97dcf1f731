//! Characters that a file gives by font or position: Symbol, Wingdings and superscripts.

pub const SUPERSCRIPTS: [char; 10] = ['⁰', '¹', '²', '³', '⁴', '⁵', '⁶', '⁷', '⁸', '⁹'];

/// Raised digits must not run into the figure before them: 10³ is not 103.
pub fn raised(text: &str) -> String {
    text.chars().map(|c| c.to_digit(10).map_or(c, |digit| SUPERSCRIPTS[digit as usize])).collect()
}

/// Word stores them in the private-use range U+F020 to U+F0FF. Any other character is itself.
pub fn unicode(symbol: char) -> char {
    match u32::from(symbol).wrapping_sub(0xf000) {
        0..0x20 | 0x100.. => symbol,
        0x6f | 0x70 | 0x71 | 0x72 | 0xa3 | 0xa8 => '☐',
        0x52 | 0xfe => '☑',
        0x53 | 0x54 | 0x78 | 0xfd => '☒',
        0x50 | 0xfc => '✓',
        0xfb => '✗',
        0xb0 => '°',
        0xb1 => '±',
        0xb3 => '≥',
        0xb4 => '×',
        0xb8 => '÷',
        0xbe => '—',
        0xd2 | 0xe2 => '®',
        0xd3 | 0xe3 => '©',
        0xd4 | 0xe4 => '™',
        ascii @ (0x20 | 0x25 | 0x28 | 0x29 | 0x2b..=0x3e | 0x5b | 0x5d) => char::from(ascii as u8),
        _ => '•',
    }
}
