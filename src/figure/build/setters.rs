//! All that an author can set on any figure.

use std::ops::RangeInclusive;

use super::figure::Figure;
use super::sheet_entry::SheetEntry;
use crate::carpet::Half;
use crate::figure::geometry::{Length, Window};
use crate::figure::marks::Mark;
use crate::figure::style::{Part, Parts, Preset, Texts, Theme};
use crate::figure::typeset::Font;
use crate::input::Origin;
use crate::words::{Coords, Language, notation, plain};

impl Figure {
    /// Sets the colours. Without this, a viewer follows its reader's light or dark mode.
    pub fn theme(mut self, theme: Theme) -> Self {
        self.style.theme_is_chosen = !theme.follows_page;
        self.style.theme = theme;
        self
    }

    /// Sets a cell's side, in pixels or as a [`Length`], in place of a width or a height. The
    /// default is 64 pixels, or less on a large board.
    ///
    /// Separate figures with one physical cell size and one font size match in a document.
    pub fn cell(mut self, side: impl Into<Length>) -> Self {
        self.style.cell = Some(side.into());
        self.style.width = None;
        self.style.height = None;
        self
    }

    /// Sets the figure's width, in place of a cell size. A physical length gives it a resolution.
    pub fn width(mut self, width: Length) -> Self {
        self.style.width = Some(width);
        self.style.cell = None;
        self
    }

    /// Sets the figure's height, in place of a cell size. With a width, the two are a box to fit in.
    pub fn height(mut self, height: Length) -> Self {
        self.style.height = Some(height);
        self.style.cell = None;
        self
    }

    /// Sets the pixels per inch. With a physical length the default is 300.
    pub fn dpi(mut self, dpi: f64) -> Self {
        self.style.dpi = Some(dpi);
        self
    }

    /// Takes the settings for a kind of document. Every other setting overrides a preset's.
    pub fn preset(mut self, preset: Preset) -> Self {
        self.style.preset = Some(preset);
        self
    }

    /// Sets the size of ordinary text in the finished figure.
    pub fn font_size(mut self, size: Length) -> Self {
        self.style.font_size = Some(size);
        self
    }

    /// Sets the typeface of all text.
    pub fn font_family(mut self, font: Font) -> Self {
        self.style.font_family = Some(font);
        self
    }

    /// Sets the title's own typeface.
    pub fn title_font(mut self, font: Font) -> Self {
        self.style.title_font = Some(font);
        self
    }

    /// Sets the language of every word, the description's too.
    pub fn language(mut self, language: Language) -> Self {
        self.style.language = language;
        self
    }

    /// Sets from where rows and columns count in the names that TikZ gives to cells.
    pub fn origin(mut self, origin: Origin) -> Self {
        self.style.origin = Some(origin);
        self
    }

    /// Replaces the computed title. Control characters are dropped, here and in the other texts.
    ///
    /// In a title, subtitle, note or mark, `$…$` is TeX mathematics, and `\$` a dollar sign.
    pub fn title(mut self, title: &str) -> Self {
        self.style.texts.title = Some(notation(title));
        self
    }

    /// Replaces the words under the title.
    pub fn subtitle(mut self, subtitle: &str) -> Self {
        self.style.texts.subtitle = Some(notation(subtitle));
        self
    }

    /// Replaces the small print at the foot.
    pub fn note(mut self, note: &str) -> Self {
        self.style.texts.note = Some(notation(note));
        self
    }

    /// Replaces the description for those who cannot see the picture.
    pub fn alt(mut self, description: &str) -> Self {
        self.style.texts.alt = Some(plain(description));
        self
    }

    /// Leaves these parts out.
    pub fn hide(mut self, parts: impl IntoIterator<Item = Part>) -> Self {
        self.style.hidden = self.style.hidden.with(parts);
        self
    }

    /// Leaves out all but these parts, the board and your own words.
    pub fn show(mut self, parts: impl IntoIterator<Item = Part>) -> Self {
        self.style.shown = Some(Parts::of(parts));
        self
    }

    /// Leaves out all but the board, its marks and your own words. Without words of yours, it has
    /// no margin either.
    pub fn bare(mut self, bare: bool) -> Self {
        self.style.bare = bare;
        self
    }

    /// The boards and their marks, without even the author's words.
    pub(crate) fn wordless(mut self) -> Self {
        self.style.texts = Texts::default();
        self.lettered = self.lettered.iter().map(SheetEntry::wordless).collect();
        self.bare(true)
    }

    /// Leaves out the page's background.
    pub fn transparent(mut self, transparent: bool) -> Self {
        self.style.transparent = transparent;
        self
    }

    /// Sets how the axes and the words name rows and columns.
    pub fn coords(mut self, coords: Coords) -> Self {
        self.style.coords = Some(coords);
        self
    }

    /// Sets the number of panels in a row of a sheet.
    pub fn columns(mut self, columns: usize) -> Self {
        self.style.columns = Some(columns);
        self
    }

    /// Shows only these rows and columns, counted from 1 at the top left.
    pub fn crop(mut self, rows: RangeInclusive<usize>, columns: RangeInclusive<usize>) -> Self {
        let lines = |span: RangeInclusive<usize>| {
            let [first, last] =
                [span.start(), span.end()].map(|&end| end.min(u32::MAX as usize) as i64);
            first..=last
        };
        self.style.crop = Some(Window::spanning(lines(rows), lines(columns)));
        self.style.half = None;
        self
    }

    /// Shows only one half of each classic carpet, in place of a crop.
    pub fn crop_to_half(mut self, half: Half) -> Self {
        self.style.half = Some(half);
        self.style.crop = None;
        self
    }

    /// Gives each panel or step a page of its own in a PDF, all of one size.
    pub fn pages(mut self, pages: bool) -> Self {
        self.style.pages = pages;
        self
    }

    /// Makes its steps move in SVG, GIF and APNG: snakes crawl, queens slide and trees grow.
    ///
    /// The figures of a [lettered](Figure::lettered) sheet play side by side. Without a
    /// [`delay`](Figure::delay), a long animation speeds up. One without steps is an error when
    /// it is written.
    ///
    /// ```
    /// use kilim::{CarpetFigure, Format, Steps, Theme, carpet::Carpet};
    ///
    /// let steps = CarpetFigure::new([Carpet::classic(9)?]).steps(Steps::Usual).build()?;
    /// let mut svg = Vec::new();
    /// kilim::write(&steps.animate(true).theme(Theme::auto()), Format::Svg, &mut svg)?;
    /// assert!(String::from_utf8_lossy(&svg).contains("@keyframes"));
    /// # Ok::<(), kilim::Error>(())
    /// ```
    pub fn animate(mut self, animate: bool) -> Self {
        self.style.animate = animate;
        self
    }

    /// Sets how many milliseconds a step shows in an animation. The default is 500, and the least 20.
    ///
    /// With a delay, any figure of several panels is an animation of them in GIF and APNG.
    pub fn delay(mut self, milliseconds: u16) -> Self {
        self.style.delay = Some(milliseconds);
        self
    }

    /// Adds a mark. One that misses the figure is an error when the figure is written.
    pub fn mark(mut self, mark: Mark) -> Self {
        self.marks.push(mark);
        self
    }
}
