//! Opaque sRGB colours.

use std::fmt;
use std::sync::LazyLock;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(crate) struct Color(pub [u8; 3]);

impl Color {
    pub const WHITE: Color = Color::hex(0xffffff);
    pub const BLACK: Color = Color::hex(0x000000);

    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red, green, blue])
    }

    /// Reads `#rrggbb` or `#rgb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|d| d.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let value = u32::from_str_radix(digits, 16).ok()?;
        match digits.len() {
            6 => Some(Self::hex(value)),
            3 => Some(Self([8, 4, 0].map(|shift| (value >> shift & 15) as u8 * 17))),
            _ => None,
        }
    }

    /// The colour `share` of the way to `other`.
    pub fn mix(self, other: Color, share: f64) -> Self {
        Self(std::array::from_fn(|channel| {
            let from = f64::from(self.0[channel]);
            let to = f64::from(other.0[channel]);
            (from + (to - from) * share).round() as u8
        }))
    }

    /// The channels in linear light, from 0 to 1.
    pub fn linear(self) -> [f64; 3] {
        // Each number in a cell asks for its contrast, and powers are slow.
        static LEVELS: LazyLock<[f64; 256]> = LazyLock::new(|| {
            std::array::from_fn(|level| match level as f64 / 255.0 {
                dim if dim <= 0.04045 => dim / 12.92,
                bright => ((bright + 0.055) / 1.055).powf(2.4),
            })
        });
        self.0.map(|channel| LEVELS[usize::from(channel)])
    }

    /// The WCAG contrast ratio, from 1 to 21.
    pub fn contrast(self, other: Color) -> f64 {
        let [a, b] = [self, other].map(|color| {
            let [red, green, blue] = color.linear();
            0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05
        });
        a.max(b) / a.min(b)
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "#{red:02x}{green:02x}{blue:02x}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_three_or_six_hex_digits_are_a_colour() {
        assert_eq!(Color::parse("#1B2230"), Some(Color::hex(0x1b2230)));
        assert_eq!(Color::parse("#f80"), Some(Color::hex(0xff8800)));
        for bad in ["", "#", "red", "1b2230", "#+12345", "#12345", "#11223344"] {
            assert_eq!(Color::parse(bad), None, "{bad}");
        }
    }

    #[test]
    fn black_on_white_has_the_highest_contrast() {
        assert!((Color::BLACK.contrast(Color::WHITE) - 21.0).abs() < 1e-9);
    }
}
