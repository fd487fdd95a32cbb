//! All that an author can set, and what it comes to with a preset applied.

use super::parts::{Part, Parts, Preset};
use super::theme::Theme;
use crate::carpet::Half;
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::geometry::{Length, Window};
use crate::figure::typeset::Font;
use crate::input::Origin;
use crate::words::{Coords, Language};

const SCREEN_DPI: f64 = 96.0;
/// The resolution of a physical size, unless the author names one.
const PRINT_DPI: f64 = 300.0;
const SIDES: [f64; 2] = [16.0, 1e6];
const CELLS: [f64; 2] = [1.0, u32::MAX as f64];
const FONT_SIZES: [f64; 2] = [1.0, 10_000.0];
const RESOLUTIONS: [f64; 2] = [10.0, 10_000.0];
const USUAL_DELAY_MS: u16 = 500;
/// Browsers play shorter frames ten times too slowly.
const SHORTEST_DELAY_MS: u16 = 20;
const SLIDE: (f64, f64) = (1920.0, 1080.0);
const SLIDE_TEXT: f64 = 28.0;

#[derive(Clone, Default)]
pub(crate) struct Style {
    pub theme: Theme,
    /// Otherwise a viewer follows the light or dark mode of its reader.
    pub theme_is_chosen: bool,
    pub language: Language,
    pub preset: Option<Preset>,
    pub cell: Option<Length>,
    pub width: Option<Length>,
    pub height: Option<Length>,
    pub dpi: Option<f64>,
    pub font_size: Option<Length>,
    pub font_family: Option<Font>,
    pub title_font: Option<Font>,
    pub texts: Texts,
    pub shown: Option<Parts>,
    pub hidden: Parts,
    pub bare: bool,
    pub transparent: bool,
    pub coords: Option<Coords>,
    /// From where the names of cells in TikZ count.
    pub origin: Option<Origin>,
    pub columns: Option<usize>,
    pub crop: Option<Window>,
    pub half: Option<Half>,
    pub pages: bool,
    pub animate: bool,
    /// In milliseconds.
    pub delay: Option<u16>,
}

/// The author's own words.
#[derive(Clone, Default)]
pub(crate) struct Texts {
    pub title: Option<String>,
    pub subtitle: Option<String>,
    pub note: Option<String>,
    pub alt: Option<String>,
}

/// What is demanded of a page's size, in device pixels.
#[derive(Clone, Copy)]
pub(crate) struct Sizing {
    pub cell: Option<f64>,
    pub width: Option<f64>,
    pub height: Option<f64>,
    /// The page fills both the width and the height, rather than fitting in them.
    pub fills_box: bool,
    pub font_size: Option<f64>,
    pub dpi: Option<f64>,
    /// The page ends where its ink does.
    pub trimmed: bool,
}

impl Sizing {
    /// Device pixels to a finished one.
    pub fn density(self) -> f64 {
        self.dpi.unwrap_or(SCREEN_DPI) / SCREEN_DPI
    }
}

impl Preset {
    /// The width that it gives a figure which has no other size.
    pub(crate) fn width(self) -> Length {
        match self {
            Self::Paper => Length::mm(85.0),
            Self::Slide => Length::px(SLIDE.0),
        }
    }
}

impl Style {
    /// The parts that are drawn. The author's own words always are.
    pub fn parts(&self) -> Parts {
        let usual = Parts::all().without(match self.preset {
            Some(Preset::Paper) => Parts::of([Part::Title, Part::Subtitle, Part::Note]),
            Some(Preset::Slide) => Parts::of([Part::Note]),
            None => Parts::default(),
        });
        let shown = if self.bare { Some(Parts::default()) } else { self.shown };
        let Texts { title, subtitle, note, .. } = &self.texts;
        let own = [(title, Part::Title), (subtitle, Part::Subtitle), (note, Part::Note)];
        let own = own.into_iter().filter(|(text, _)| text.is_some());
        let chosen = shown.map_or(usual, |shown| shown.with(Part::OF_THE_BOARD));
        chosen.without(self.hidden).with(own.map(|(_, part)| part))
    }

    pub fn without_sizes(&self) -> Self {
        Self {
            preset: None,
            cell: None,
            width: None,
            height: None,
            dpi: None,
            font_size: None,
            ..self.clone()
        }
    }

    /// How many milliseconds a step shows.
    pub fn step_delay(&self) -> u16 {
        self.delay.unwrap_or(USUAL_DELAY_MS).max(SHORTEST_DELAY_MS)
    }

    pub fn sizing(&self) -> Result<Sizing, Error> {
        let mut width = self.width;
        let mut height = self.height;
        let mut font_size = self.font_size;
        let mut dpi =
            self.dpi.map(|dpi| within(dpi, RESOLUTIONS, "a resolution", "dpi")).transpose()?;
        let slide = self.preset == Some(Preset::Slide);
        if self.preset == Some(Preset::Paper) {
            width = width.or(self.cell.is_none().then(|| Preset::Paper.width()));
            font_size = font_size.or(Some(Length::pt(8.0)));
            dpi = dpi.or(Some(PRINT_DPI));
        }
        if let Some(inches) =
            [width, height, self.cell].into_iter().flatten().find_map(Length::as_inches)
        {
            // Whole pixels raise the resolution by a hair, which keeps the length exact. Journals
            // reject one that is a hair too low.
            dpi = Some((inches * dpi.unwrap_or(PRINT_DPI) - 1e-6).ceil().max(1.0) / inches);
        }
        let pixels = |length: Length| length.pixels(dpi.unwrap_or(SCREEN_DPI));
        if slide {
            // A slide of another size keeps its shape and its proportions.
            let across = width.map(|width| pixels(width) / SLIDE.0);
            let down = height.map(|height| pixels(height) / SLIDE.1);
            let factor = across.into_iter().chain(down).reduce(f64::min).unwrap_or(1.0);
            width = width.or(Some(Length::px(SLIDE.0 * factor)));
            height = height.or(Some(Length::px(SLIDE.1 * factor)));
            font_size = font_size.or(Some(Length::px(SLIDE_TEXT * factor)));
        }
        let whole = |length: Option<Length>, limits, name| {
            length.map(|length| within(pixels(length).round(), limits, name, "px")).transpose()
        };
        let font_size = font_size.map(|size| within(pixels(size), FONT_SIZES, "type", "px"));
        Ok(Sizing {
            cell: whole(self.cell, CELLS, "a cell")?,
            width: whole(width, SIDES, "a width")?,
            height: whole(height, SIDES, "a height")?,
            fills_box: slide,
            font_size: font_size.transpose()?,
            dpi,
            trimmed: self.preset == Some(Preset::Paper) && !self.bare,
        })
    }
}

fn within(value: f64, [least, most]: [f64; 2], name: &str, unit: &str) -> Result<f64, Error> {
    if (least..=most).contains(&value) {
        return Ok(value);
    }
    let message = format!("{name} of {value} {unit} is outside the limit of {least} to {most}");
    Err(Error::of(ErrorKind::Limit(Limit::Length), message)
        .with_hint("change the length or the resolution; a length needs its unit, as in 15cm"))
}
