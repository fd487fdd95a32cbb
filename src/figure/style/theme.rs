//! Colours by role.

use crate::scene::Color;

/// The colours of a figure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Theme {
    pub(crate) page: Color,
    pub(crate) tile: Color,
    pub(crate) ink: Color,
    pub(crate) muted_ink: Color,
    /// Lightness tiers, darkest first.
    pub(crate) odd: [Color; 4],
    pub(crate) even: [Color; 4],
    pub(crate) odd_outline: Option<Color>,
    pub(crate) even_outline: Option<Color>,
    pub(crate) grey_snake: Color,
    pub(crate) turn: Color,
    /// The edge of a turn marker, and text on a light fill.
    pub(crate) turn_edge: Color,
    pub(crate) light_square: Color,
    pub(crate) dark_square: Color,
    pub(crate) weight: Color,
    pub(crate) queen: Color,
    pub(crate) queen_square: Color,
    pub(crate) queen_weight: Color,
    pub(crate) blocked: Color,
    pub(crate) heat_low: Color,
    pub(crate) heat_high: Color,
    pub(crate) fault: Color,
    /// The colours of an author's marks.
    pub(crate) accents: [Color; ACCENTS],
    /// Where a format can, it turns into [`Theme::dark`] on a dark page.
    pub(crate) follows_page: bool,
}

/// What a theme file can set under one name.
pub(crate) enum ColorSlot<'a> {
    One(&'a mut Color),
    Optional(&'a mut Option<Color>),
    Tiers(&'a mut [Color; 4]),
    Accents(&'a mut [Color; ACCENTS]),
}

pub(crate) const ACCENTS: usize = 4;
/// The light theme's accents, each with a tint that is livelier than a plain mixture with white.
const LIGHT_ACCENTS: [(u32, u32); ACCENTS] =
    [(0x7a2fb5, 0xdcc8f0), (0x00786b, 0xb5e3da), (0xb0225f, 0xf6c9dc), (0x4d6b00, 0xd7e8a8)];

/// The WCAG contrast that all text has.
pub(crate) const LEGIBLE: f64 = 4.5;

impl Theme {
    /// Dark ink on a white page; the default.
    pub fn light() -> Self {
        let hex = Color::hex;
        Self {
            page: hex(0xffffff),
            tile: hex(0xeceff4),
            ink: hex(0x1b2230),
            muted_ink: hex(0x566072),
            odd: [0x1c4587, 0x2f78c4, 0x62aee6, 0xb4dff7].map(hex),
            even: [0x7d2b14, 0xc1531b, 0xf0932f, 0xfbd37a].map(hex),
            odd_outline: Some(hex(0x16325c)),
            even_outline: Some(hex(0x5e2410)),
            grey_snake: hex(0xcfd4dd),
            turn: hex(0xffffff),
            turn_edge: hex(0x0d1117),
            light_square: hex(0xf7f4ec),
            dark_square: hex(0xddd6c6),
            weight: hex(0x454c59),
            queen: hex(0x1b2a4a),
            queen_square: hex(0xf8c653),
            queen_weight: hex(0xffffff),
            blocked: hex(0x667084),
            heat_low: hex(0xf4f9f5),
            heat_high: hex(0x1f8a84),
            fault: hex(0xc4122f),
            accents: LIGHT_ACCENTS.map(|(accent, _)| hex(accent)),
            follows_page: false,
        }
    }

    /// Light ink on a near-black page.
    pub fn dark() -> Self {
        let hex = Color::hex;
        Self {
            page: hex(0x0d1117),
            tile: hex(0x1a202a),
            ink: hex(0xe8ecf2),
            muted_ink: hex(0x9ba6b6),
            odd: [0x336cc0, 0x4b96e4, 0x84c3f0, 0xd9f0fd].map(hex),
            even: [0xb64a22, 0xe4762c, 0xf8b252, 0xfeecbc].map(hex),
            odd_outline: None,
            even_outline: None,
            grey_snake: hex(0x394252),
            light_square: hex(0x2d3544),
            dark_square: hex(0x1c222d),
            weight: hex(0xc0c8d4),
            queen: hex(0xfbd37a),
            queen_square: hex(0x2f5fa8),
            queen_weight: hex(0x0d1117),
            blocked: hex(0x5b6678),
            heat_low: hex(0x141a22),
            heat_high: hex(0x257a68),
            fault: hex(0xff7b86),
            accents: [0xc9a0f5, 0x4fd1bd, 0xf79ae0, 0xb5d65a].map(hex),
            ..Self::light()
        }
    }

    /// One SVG or viewer that is light or dark as the page around it is. Other formats are light.
    pub fn auto() -> Self {
        Self { follows_page: true, ..Self::light() }
    }

    /// Greys only.
    pub fn print() -> Self {
        let grey = |level: u8| Color([level; 3]);
        let tiers = [0x33, 0x6b, 0x9e, 0xcc].map(grey);
        Self {
            page: grey(0xff),
            tile: grey(0xf4),
            ink: grey(0x11),
            muted_ink: grey(0x50),
            odd: tiers,
            even: tiers,
            odd_outline: Some(grey(0x00)),
            even_outline: Some(grey(0x00)),
            grey_snake: grey(0xdf),
            turn: grey(0xff),
            turn_edge: grey(0x00),
            light_square: grey(0xff),
            dark_square: grey(0xe3),
            weight: grey(0x33),
            queen: grey(0x00),
            queen_square: grey(0xb0),
            queen_weight: grey(0xff),
            blocked: grey(0x55),
            heat_low: grey(0xff),
            heat_high: grey(0x66),
            fault: grey(0x00),
            accents: [0x11, 0x2b, 0x40, 0x55].map(grey),
            follows_page: false,
        }
    }

    /// The built-in theme of this name: `light`, `dark`, `auto` or `print`.
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "light" => Some(Self::light()),
            "dark" => Some(Self::dark()),
            "auto" => Some(Self::auto()),
            "print" => Some(Self::print()),
            _ => None,
        }
    }

    /// Every role under its name in theme files. Stored files rely on these names.
    pub(crate) fn roles(&mut self) -> [(&'static str, ColorSlot<'_>); 22] {
        use ColorSlot::{Accents, One, Optional, Tiers};
        [
            ("page", One(&mut self.page)),
            ("tile", One(&mut self.tile)),
            ("ink", One(&mut self.ink)),
            ("muted_ink", One(&mut self.muted_ink)),
            ("odd", Tiers(&mut self.odd)),
            ("even", Tiers(&mut self.even)),
            ("odd_outline", Optional(&mut self.odd_outline)),
            ("even_outline", Optional(&mut self.even_outline)),
            ("grey_snake", One(&mut self.grey_snake)),
            ("turn", One(&mut self.turn)),
            ("turn_edge", One(&mut self.turn_edge)),
            ("light_square", One(&mut self.light_square)),
            ("dark_square", One(&mut self.dark_square)),
            ("weight", One(&mut self.weight)),
            ("queen", One(&mut self.queen)),
            ("queen_square", One(&mut self.queen_square)),
            ("queen_weight", One(&mut self.queen_weight)),
            ("blocked", One(&mut self.blocked)),
            ("heat_low", One(&mut self.heat_low)),
            ("heat_high", One(&mut self.heat_high)),
            ("fault", One(&mut self.fault)),
            ("accents", Accents(&mut self.accents)),
        ]
    }

    pub(crate) fn colors(&self) -> Vec<Color> {
        self.named_colors().into_iter().map(|(_, color)| color).collect()
    }

    /// Each colour with its role as one word, such as `MutedInk` or `Odd2`.
    pub(crate) fn named_colors(&self) -> Vec<(String, Color)> {
        let mut named = Vec::new();
        for (role, slot) in self.clone().roles() {
            let capitalised = |word: &str| word[..1].to_uppercase() + &word[1..];
            let name: String = role.split('_').map(capitalised).collect();
            match slot {
                ColorSlot::One(color) => named.push((name, *color)),
                ColorSlot::Optional(color) => named.extend(color.map(|color| (name, color))),
                ColorSlot::Tiers(colors) | ColorSlot::Accents(colors) => {
                    let name = name.trim_end_matches('s');
                    named.extend((1..).map(|number| format!("{name}{number}")).zip(*colors));
                }
            }
        }
        named.extend((0..ACCENTS).map(|accent| (format!("Tint{}", accent + 1), self.tint(accent))));
        named
    }

    /// Whether hue tells nothing apart, so that shape and hatching must.
    pub(crate) fn is_grey(&self) -> bool {
        let hues = [self.fault, self.queen_square, self.odd[1], self.even[1]];
        hues.iter().all(|&Color([red, green, blue])| red == green && green == blue)
    }

    /// An accent as text and lines on the page.
    pub(crate) fn accent(&self, index: usize) -> Color {
        self.strengthened(self.accents[index], self.page)
    }

    /// An accent as a fill under pieces and numbers.
    pub(crate) fn tint(&self, index: usize) -> Color {
        let accent = self.accents[index];
        match LIGHT_ACCENTS.iter().find(|known| Color::hex(known.0) == accent) {
            Some(&(_, tint)) if self.page == Color::WHITE => Color::hex(tint),
            _ => accent.mix(self.page, if self.is_grey() { 0.9 } else { 0.66 }),
        }
    }

    /// The wanted colour, darkened or lightened just enough to read on this fill.
    pub(crate) fn strengthened(&self, wanted: Color, fill: Color) -> Color {
        let plain = self.text_on(fill);
        let mut blends = (0..10).map(|tenths| wanted.mix(plain, f64::from(tenths) / 10.0));
        blends.find(|blend| blend.contrast(fill) >= LEGIBLE).unwrap_or(plain)
    }

    /// A snake's colour. Tiers past the fourth lie between the four, ever closer together.
    pub(crate) fn snake(&self, odd: bool, tier: usize) -> Color {
        let tiers = if odd { &self.odd } else { &self.even };
        let Some(extra) = tier.checked_sub(tiers.len()) else { return tiers[tier] };
        let share = f64::from((extra as u8 / 3 + 1).reverse_bits()) / 256.0;
        tiers[extra % 3].mix(tiers[extra % 3 + 1], share)
    }

    /// White or near-black, whichever reads better on this fill.
    pub(crate) fn text_on(&self, fill: Color) -> Color {
        let better = |dark: Color| {
            if dark.contrast(fill) > Color::WHITE.contrast(fill) { dark } else { Color::WHITE }
        };
        let usual = better(self.turn_edge);
        if usual.contrast(fill) >= LEGIBLE { usual } else { better(Color::BLACK) }
    }

    /// The wanted colour, unless it is hard to read on this fill.
    pub(crate) fn legible(&self, wanted: Color, fill: Color) -> Color {
        if wanted.contrast(fill) >= LEGIBLE { wanted } else { self.text_on(fill) }
    }
}

impl Default for Theme {
    fn default() -> Self {
        Self::light()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    type Matrix = [[f64; 3]; 3];

    /// Machado, Oliveira and Fernandes (2009), at full severity, in linear light.
    const VISIONS: [(&str, Matrix); 4] = [
        ("greyscale", [[0.2126, 0.7152, 0.0722]; 3]),
        (
            "protanopia",
            [
                [0.152286, 1.052583, -0.204868],
                [0.114503, 0.786281, 0.099216],
                [-0.003882, -0.048116, 1.051998],
            ],
        ),
        (
            "deuteranopia",
            [
                [0.367322, 0.860646, -0.227968],
                [0.280085, 0.672501, 0.047413],
                [-0.011820, 0.042940, 0.968881],
            ],
        ),
        (
            "tritanopia",
            [
                [1.255528, -0.076749, -0.178779],
                [-0.078411, 0.930809, 0.147602],
                [0.004733, 0.691367, 0.303900],
            ],
        ),
    ];
    const TO_XYZ: Matrix =
        [[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]];

    fn times(matrix: Matrix, vector: [f64; 3]) -> [f64; 3] {
        matrix.map(|row| row.iter().zip(vector).map(|(a, b)| a * b).sum())
    }

    fn lab(color: Color, vision: Matrix) -> [f64; 3] {
        let xyz = times(TO_XYZ, times(vision, color.linear()).map(|v| v.clamp(0.0, 1.0)));
        let curve = |t: f64| if t > 0.008856 { t.cbrt() } else { 7.787 * t + 16.0 / 116.0 };
        let [x, y, z] = [xyz[0] / 0.9505, xyz[1], xyz[2] / 1.089].map(curve);
        [116.0 * y - 16.0, 500.0 * (x - y), 200.0 * (y - z)]
    }

    fn themes() -> [Theme; 3] {
        [Theme::light(), Theme::dark(), Theme::print()]
    }

    #[test]
    fn snakes_of_different_tiers_differ_for_every_kind_of_vision() {
        for (theme, (name, vision)) in themes().iter().flat_map(|t| VISIONS.map(|v| (t, v))) {
            let snakes: Vec<_> = theme
                .odd
                .into_iter()
                .enumerate()
                .chain(theme.even.into_iter().enumerate())
                .collect();
            for (&(tier, a), &(other, b)) in
                snakes.iter().flat_map(|a| snakes.iter().map(move |b| (a, b)))
            {
                let squares =
                    lab(a, vision).into_iter().zip(lab(b, vision)).map(|(p, q)| (p - q).powi(2));
                let difference = squares.sum::<f64>().sqrt();
                assert!(
                    tier == other || difference >= 14.0,
                    "{a} and {b} differ by {difference} in {name}"
                );
            }
        }
    }

    #[test]
    fn all_text_is_legible() {
        for t in themes() {
            let mut pairs = vec![
                (t.ink, t.page),
                (t.muted_ink, t.page),
                (t.fault, t.page),
                (t.weight, t.light_square),
                (t.weight, t.dark_square),
                (t.weight, t.grey_snake),
                (t.queen_weight, t.queen),
                (t.turn_edge, t.turn),
            ];
            for (index, accent) in t.accents.into_iter().enumerate() {
                let tint = t.tint(index);
                pairs.extend([(accent, t.page), (t.strengthened(accent, tint), tint)]);
            }
            let shades = (0..=100).map(|step| t.heat_low.mix(t.heat_high, f64::from(step) / 100.0));
            let snakes = (0..12).flat_map(|tier| [t.snake(true, tier), t.snake(false, tier)]);
            pairs
                .extend(shades.chain(snakes).chain(t.colors()).map(|fill| (t.text_on(fill), fill)));
            for (text, fill) in pairs {
                assert!(text.contrast(fill) >= 4.5, "{text} on {fill}");
            }
        }
    }

    #[test]
    fn extra_tiers_are_new_colours() {
        for theme in themes() {
            let colors: std::collections::HashSet<_> =
                (0..24).map(|tier| theme.snake(true, tier)).collect();
            assert_eq!(colors.len(), 24);
        }
    }

    #[test]
    fn the_print_theme_is_grey() {
        assert!(Theme::print().colors().iter().all(|&Color([r, g, b])| r == g && g == b));
    }
}
