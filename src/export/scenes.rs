//! A figure laid out for a format: its scenes, and its motion and dark twin where it has those.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use super::format::Format;
use super::limits::{check_bitmap, check_content};
use super::tikz;
use crate::error::Error;
use crate::figure::{Arrangement, Page, PageContent, film};
use crate::render::svg;
use crate::scene::{Color, Film, Frames, Scene};

/// A browser spends some microseconds on each in every frame, so more would stutter badly.
const MOST_MOVING_IN_SVG: usize = 5000;
/// Each takes some memory until the last frame is written.
const MOST_MOVING_IN_BITMAPS: usize = 500_000;
const LAST_FRAME_MS: u16 = 2000;

/// Some of a page's scenes, or the frames of its film.
#[derive(Clone)]
pub(super) struct Scenes {
    pub page: Arc<Page>,
    pub frames: Range<usize>,
    film: Option<Arc<Film>>,
    /// The moments of the film that are written.
    times: Vec<u32>,
    /// The same in the dark theme, for an SVG that follows the page around it.
    dark: Option<Box<Scenes>>,
}

impl Scenes {
    pub fn new(
        mut content: PageContent,
        format: Format,
        arrangement: Arrangement,
    ) -> Result<Self, Error> {
        check_content(&content, format, arrangement)?;
        if format == Format::Tikz {
            tikz::fit_to_beamer(&mut content);
        }
        let follows_page = format == Format::Svg && content.style.theme.follows_page;
        let dark = follows_page.then(|| content.in_dark_theme());

        let page = Page::new(content, arrangement)?;
        check_bitmap(format, page.size(), page.cell())?;
        if format == Format::Tikz {
            tikz::check(&page)?;
        }
        let most = if format == Format::Svg { MOST_MOVING_IN_SVG } else { MOST_MOVING_IN_BITMAPS };
        let film = (arrangement == Arrangement::Motion).then(|| film(&page, most)).transpose()?;
        let times = match &film {
            Some(film) if format.moves() => film.frame_times(),
            Some(film) => vec![film.period],
            None => Vec::new(),
        };
        let dark = dark.map(|dark| Self::new(dark, format, arrangement)).transpose()?;
        Ok(Self {
            frames: 0..page.count(),
            page: Arc::new(page),
            film: film.map(Arc::new),
            times,
            dark: dark.map(Box::new),
        })
    }

    /// One of its scenes alone.
    pub fn only(&self, index: usize) -> Self {
        let dark = self.dark.as_ref().map(|dark| Box::new(dark.only(index)));
        Self { frames: index..index + 1, dark, ..self.clone() }
    }

    /// Whether an SVG of it needs a style sheet.
    pub fn is_styled(&self) -> bool {
        self.film.is_some() || self.dark.is_some()
    }

    pub fn write_styled_svg(&self, out: &mut dyn Write) -> io::Result<()> {
        let as_film = |scenes: &Self| {
            scenes.film.clone().unwrap_or_else(|| Arc::new(Film::of_still(scenes.scene(0))))
        };
        svg::write_styled(&as_film(self), self.dark.as_deref().map(as_film).as_deref(), out)
    }
}

impl Frames for Scenes {
    fn count(&self) -> usize {
        if self.film.is_some() { self.times.len() } else { self.frames.len() }
    }

    fn scene(&self, index: usize) -> Scene {
        match &self.film {
            Some(film) => film.at(self.times[index]),
            None => self.page.scene(self.frames.start + index),
        }
    }

    fn delay(&self, index: usize) -> u16 {
        let Some(film) = &self.film else {
            let delay = self.page.content().style.step_delay();
            let is_last = self.frames.start + index + 1 == self.page.count();
            return if is_last { delay.saturating_mul(3).max(LAST_FRAME_MS) } else { delay };
        };
        let next = self.times.get(index + 1).unwrap_or(&film.period);
        u16::try_from(next - self.times[index]).unwrap_or(u16::MAX)
    }

    fn colors(&self) -> Vec<Color> {
        self.page.content().style.theme.colors()
    }
}
