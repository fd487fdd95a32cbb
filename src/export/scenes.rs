//! A figure laid out for a format: its scenes, and its motion and dark twin where it has those.

use std::io::{self, Write};
use std::ops::Range;
use std::sync::Arc;

use super::format::Format;
use super::limits::{check_bitmap, check_content};
use super::tikz;
use crate::error::Error;
use crate::figure::{Arrangement, Page, PageContent, Theme, film};
use crate::render::svg;
use crate::scene::{Color, Film, Frames, Scene};

/// A browser spends some microseconds on each in every frame, so more would stutter badly.
const MOST_MOVING_IN_SVG: usize = 5000;
/// Each takes some memory until the last frame is written.
const MOST_MOVING_IN_BITMAPS: usize = 500_000;

/// Some of a page's scenes, or the frames of its film.
#[derive(Clone)]
pub(super) struct Scenes {
    pub page: Arc<Page>,
    pub frames: Range<usize>,
    /// With the moments that bitmaps show.
    film: Option<Arc<(Film, Vec<u32>)>>,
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
        let mut dark = follows_page.then(|| content.clone());
        dark.iter_mut().for_each(|dark| dark.style.theme = Theme::dark());

        let page = Page::new(content, arrangement)?;
        check_bitmap(format, page.size(), page.cell())?;
        if format == Format::Tikz {
            tikz::check(&page)?;
        }
        let most = if format == Format::Svg { MOST_MOVING_IN_SVG } else { MOST_MOVING_IN_BITMAPS };
        let film = (arrangement == Arrangement::Motion).then(|| film(&page, most)).transpose()?;
        let with_times = |film: Film| {
            let times = if format.moves() { film.frame_times() } else { vec![film.period] };
            Arc::new((film, times))
        };
        let dark = dark.map(|dark| Self::new(dark, format, arrangement)).transpose()?;
        Ok(Self {
            frames: 0..page.count(),
            page: Arc::new(page),
            film: film.map(with_times),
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
            scenes
                .film
                .clone()
                .unwrap_or_else(|| Arc::new((Film::of_still(scenes.scene(0)), Vec::new())))
        };
        let dark = self.dark.as_deref().map(as_film);
        svg::write_styled(&as_film(self).0, dark.as_ref().map(|dark| &dark.0), out)
    }
}

impl Frames for Scenes {
    fn count(&self) -> usize {
        self.film.as_ref().map_or(self.frames.len(), |film| film.1.len())
    }

    fn scene(&self, index: usize) -> Scene {
        match self.film.as_deref() {
            Some((film, times)) => film.at(times[index]),
            None => self.page.scene(self.frames.start + index),
        }
    }

    fn delay(&self, index: usize) -> u16 {
        let Some((film, times)) = self.film.as_deref() else {
            return self.page.delay(self.frames.start + index);
        };
        let next = times.get(index + 1).unwrap_or(&film.period);
        u16::try_from(next - times[index]).unwrap_or(u16::MAX)
    }

    fn colors(&self) -> Vec<Color> {
        self.page.colors()
    }
}
