//! The flags of a figure's look, as the library's settings.

use std::ops::RangeInclusive;
use std::path::Path;

use super::args::OutputArgs;
use super::inputs::Inputs;
use super::value::{Argument, Command};
use super::values::{Crop, font_path, theme_path};
use super::world::FileKind;
use crate::{Coords, Error, ErrorKind, Figure, Font, Mark, Origin, Theme};

pub(crate) fn theme(name: &str, inputs: &Inputs<'_>) -> Result<Theme, Error> {
    let Some(path) = theme_path(name.as_ref()) else {
        return Ok(Theme::named(name).unwrap_or_default());
    };
    let source = inputs.source(path, FileKind::Theme).map_err(|error| match error.kind() {
        ErrorKind::Io => error.with_hint("a theme is light, dark, auto, print or a TOML file"),
        _ => error,
    })?;
    Theme::read(&source)
}

/// Calls a builder's setter, if its flag was given.
pub(super) fn with<B, T>(builder: B, value: Option<T>, set: fn(B, T) -> B) -> B {
    value.into_iter().fold(builder, set)
}

/// The flags of the look, with all that they name read and checked.
pub(crate) struct Styler<'a> {
    output: &'a OutputArgs,
    pub marks: Vec<Mark>,
    crop: Option<[RangeInclusive<usize>; 2]>,
    theme: Option<Theme>,
    title_font: Option<Font>,
    font_family: Option<Font>,
}

impl<'a> Styler<'a> {
    /// Checks all that needs no file.
    pub fn without_files(command: &Command, output: &'a OutputArgs) -> Result<Self, Error> {
        let origin = output.origin.unwrap_or_default();
        let shift = usize::from(origin == Origin::Zero);
        let crop = match output.crop.clone() {
            Some(Crop::Block(spans)) => {
                Some(spans.map(|span| span.start() + shift..=span.end() + shift))
            }
            _ => None,
        };
        if crop.iter().flatten().any(|span| *span.start() == 0) {
            return Err(Error::new("--crop counts rows and columns from 1")
                .with_hint("start at 1, or add --origin 0")
                .blaming(["crop"]));
        }
        let mark = |typed: &Argument| {
            let mark = Mark::parse(typed.flag.declared.mark?, typed.text(), origin);
            Some(mark.map_err(|it| it.about(&typed.flag.spelling()).blaming([typed.condition()])))
        };
        let marks = command.marks().filter_map(mark).collect::<Result<_, _>>()?;
        let styler = Self { output, marks, crop, theme: None, title_font: None, font_family: None };
        styler.styled(Figure::sheet("", [])).check_size()?;
        Ok(styler)
    }

    pub fn new(
        command: &Command,
        output: &'a OutputArgs,
        inputs: &Inputs<'_>,
    ) -> Result<Self, Error> {
        let title_font = |path: &Path| {
            Font::from_bytes(inputs.bytes(path, FileKind::Font)?).map_err(|error| {
                Error::of(error.kind(), format!("`{}` is not a font with outlines", path.display()))
                    .with_hint("give --font a .ttf, .otf or .ttc file")
            })
        };
        let family = |name: &str| {
            let font =
                font_path(name.as_ref()).map_or_else(|| Font::named(name), |it| inputs.font(it));
            font.map_err(|error| error.about("--font-family"))
        };
        Ok(Self {
            theme: output.theme.as_deref().map(|name| theme(name, inputs)).transpose()?,
            title_font: output.font.as_deref().map(title_font).transpose()?,
            font_family: output.font_family.as_deref().map(family).transpose()?,
            ..Self::without_files(command, output)?
        })
    }

    pub fn styled(&self, mut figure: Figure) -> Figure {
        let output = self.output;
        figure = self.marks.iter().cloned().fold(figure, Figure::mark);
        figure = with(figure, output.preset, Figure::preset);
        figure = with(figure, output.cell, Figure::cell);
        figure = with(figure, output.width, Figure::width);
        figure = with(figure, output.height, Figure::height);
        figure = with(figure, output.dpi, Figure::dpi);
        figure = with(figure, output.columns, Figure::columns);
        if let Some([rows, columns]) = self.crop.clone() {
            figure = figure.crop(rows, columns);
        } else if let Some(Crop::Half(half)) = output.crop {
            figure = figure.crop_to_half(half);
        }
        // A sheet has passed its origin on to those of its figures that have none of their own.
        let counts_from_zero = output.origin == Some(Origin::Zero) && !figure.is_lettered();
        let coords = output.coords.or(counts_from_zero.then_some(Coords::Zero));
        figure = with(figure, coords, Figure::coords);
        figure = with(figure, self.theme.clone(), Figure::theme);
        figure = with(figure, (!output.show.is_empty()).then(|| output.show.clone()), Figure::show);
        figure = with(figure, output.title.as_deref(), Figure::title);
        figure = with(figure, output.subtitle.as_deref(), Figure::subtitle);
        figure = with(figure, output.note.as_deref(), Figure::note);
        figure = with(figure, output.alt.as_deref(), Figure::alt);
        figure = with(figure, output.origin, Figure::origin);
        figure = with(figure, output.lang, Figure::language);
        figure = with(figure, output.font_size, Figure::font_size);
        figure = with(figure, self.font_family.clone(), Figure::font_family);
        figure = with(figure, self.title_font.clone(), Figure::title_font);
        figure = figure.bare(output.bare);
        figure.hide(output.hide.clone()).transparent(output.transparent).pages(output.pages)
    }
}
