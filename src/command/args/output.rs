//! The flags that every drawing command has: where a figure goes, and how it looks.

use std::path::PathBuf;

use clap::Args;

use super::declare::Affects::{self, Figures, Pictures};
use super::declare::Data::{Cases, RoomForPixels};
use super::declare::Owner::{Figure, Sheet};
use super::declare::Topic::{Output, OwnWords, Parts, Size};
use super::declare::{Declare, any_file};
use crate::command::values::{self, Crop, font_path, theme_path};
use crate::{Coords, Format, Language, Length, MarkKind, Origin, Part, Preset};

const COORDS: [(&str, Coords); 4] =
    [("1", Coords::One), ("0", Coords::Zero), ("chess", Coords::Chess), ("none", Coords::None)];
const ORIGINS: [(&str, Origin); 2] = [("0", Origin::Zero), ("1", Origin::One)];
const PRESETS: [(&str, Preset); 2] = [("paper", Preset::Paper), ("slide", Preset::Slide)];
const SIZE: &str = "Size";
const LOOK: &str = "Look";
const WORDS: &str = "Words";

fn output_help() -> String {
    let formats: Vec<_> = Format::ALL.iter().map(|format| format.extension()).collect();
    // clap turns a plain `{n}` into a line break, so an empty style stands inside it.
    let series = "{\x1b[0mn} in the name gives a file for each panel";
    format!("A file, in the format of its extension: {}. Repeatable; {series}", formats.join(", "))
}

fn hide_help() -> String {
    format!("Leave out these parts: {}", Part::NAMES.map(|(name, _)| name).join(", "))
}

#[derive(Clone, Args)]
#[command(next_help_heading = "Output")]
pub(crate) struct OutputArgs {
    #[arg(short = 'o', long = "output", value_name = "FILE", help = "A png, svg, pdf, gif, html or other file", long_help = output_help(), owner = Sheet, topic = Output)]
    pub files: Vec<PathBuf>,
    /// The format for standard output [default: txt]
    #[arg(long, value_name = "F", value_parser = values::format(), ignore_case = true, hide_possible_values = true, long_help = "The format for standard output; grid prints a carpet's snake numbers or a board's weights [default: txt]", owner = Sheet, topic = Output)]
    pub format: Option<Format>,
    /// Only case K of a file
    #[arg(long, value_name = "K", value_parser = values::positive, hide_short_help = true, owner = Figure, needs_data = Cases)]
    pub case: Option<usize>,
    /// Only these rows and columns
    #[arg(long, value_name = "R1:R2,C1:C2", value_parser = values::crop, affects = Figures, long_help = "Only these rows and columns, or a classic carpet's odd or even half", owner = Figure, names_cells())]
    pub crop: Option<Crop>,
    /// Count rows and columns from 0 or 1 [default: 1]
    #[arg(long, value_name = "O", value_parser = values::named(&ORIGINS), hide_possible_values = true, long_help = "The first row and column in all that you type, 0 or 1; 0 implies --coords 0 [default: 1]")]
    pub origin: Option<Origin>,
    /// Panels in a row of a sheet
    #[arg(long, value_name = "K", value_parser = values::positive, hide_short_help = true, owner = Sheet, affects = Affects::Sheets, needs_data = RoomForPixels)]
    pub columns: Option<usize>,
    /// In a PDF, a page for each panel or step
    #[arg(long, hide_short_help = true, owner = Sheet, affects = Affects::Pages)]
    pub pages: bool,

    /// paper: an 85 mm column in 8 pt; slide: 1920 × 1080
    #[arg(long, value_name = "P", value_parser = values::named(&PRESETS), hide_possible_values = true, affects = Pictures, help_heading = SIZE, owner = Sheet, topic = Size, needs_data = RoomForPixels)]
    pub preset: Option<Preset>,
    /// The figure's width: 1200, 85mm, 15cm, 6in
    #[arg(long, value_name = "LEN", value_parser = values::length, excludes = ["cell"], affects = Pictures, help_heading = SIZE, owner = Sheet, topic = Size, needs_data = RoomForPixels)]
    pub width: Option<Length>,
    /// The figure's height; with --width, a box to fit in
    #[arg(long, value_name = "LEN", value_parser = values::length, excludes = ["cell"], affects = Pictures, hide_short_help = true, help_heading = SIZE, owner = Sheet, topic = Size, needs_data = RoomForPixels)]
    pub height: Option<Length>,
    /// The cell size: 40, 5mm, 14pt
    #[arg(long, value_name = "LEN", value_parser = values::cell, affects = Pictures, help_heading = SIZE, long_help = "The cell size: 40, 5mm, 14pt [default: 64, less on a large board]", owner = Sheet, topic = Size, needs_data = RoomForPixels)]
    pub cell: Option<Length>,
    /// Pixels per inch [default with a physical size: 300]
    #[arg(long, value_name = "D", value_parser = values::dpi, affects = Pictures, hide_short_help = true, help_heading = SIZE, owner = Sheet, topic = Size, needs_data = RoomForPixels)]
    pub dpi: Option<f64>,

    /// light, dark, auto, print or a TOML file [default: light]
    #[arg(long, value_name = "T", affects = Pictures, help_heading = LOOK, owner = Sheet, reads = theme_path)]
    pub theme: Option<String>,
    /// Leave out parts: title,legend,axes and others
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = values::named(&Part::NAMES), affects = Figures, help_heading = LOOK, hide_possible_values = true, long_help = hide_help(), topic = Parts)]
    pub hide: Vec<Part>,
    /// Only these parts, with the board
    #[arg(long, value_name = "PARTS", value_delimiter = ',', value_parser = values::shown_part(), affects = Figures, hide_short_help = true, help_heading = LOOK, topic = Parts)]
    pub show: Vec<Part>,
    /// The board alone, with no words but your own
    #[arg(long, excludes = ["show"], affects = Figures, help_heading = LOOK, topic = Parts, hide_short_help = true)]
    pub bare: bool,
    /// How rows and columns are named
    #[arg(long, value_name = "C", value_parser = values::named(&COORDS), affects = Figures, hide_short_help = true, help_heading = LOOK, excludes = ["bare"], unless = "coords=none", because = "a bare figure has no coordinates")]
    pub coords: Option<Coords>,
    /// No page background
    #[arg(long, affects = Pictures, hide_short_help = true, help_heading = LOOK, owner = Sheet)]
    pub transparent: bool,

    /// A title of your own
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = values::words, affects = Figures, help_heading = WORDS, topic = OwnWords)]
    pub title: Option<String>,
    /// Your own words under the title
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = values::words, affects = Figures, hide_short_help = true, help_heading = WORDS, topic = OwnWords)]
    pub subtitle: Option<String>,
    /// Your own words at the foot
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = values::words, affects = Figures, hide_short_help = true, help_heading = WORDS, owner = Sheet, topic = OwnWords)]
    pub note: Option<String>,
    /// Your own description, for those who cannot see the picture
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true, value_parser = values::words, affects = Pictures, hide_short_help = true, help_heading = WORDS, owner = Sheet, topic = OwnWords)]
    pub alt: Option<String>,
    /// The figure's language: en or zh [default: en]
    #[arg(long, value_name = "L", value_parser = values::named(&Language::NAMES), owner = Sheet, affects = Affects::Words, help_heading = WORDS, hide_possible_values = true)]
    pub lang: Option<Language>,
    /// The typeface of all text: an installed family or a file
    #[arg(long, value_name = "NAME|FILE", affects = Pictures, hide_short_help = true, help_heading = WORDS, owner = Sheet, reads = font_path)]
    pub font_family: Option<String>,
    /// The size of ordinary text in the finished figure: 9pt, 14px
    #[arg(long, value_name = "LEN", value_parser = values::length, affects = Pictures, hide_short_help = true, help_heading = WORDS, owner = Sheet, needs_data = RoomForPixels)]
    pub font_size: Option<Length>,
    /// A font for the title
    #[arg(long, value_name = "FILE", affects = Pictures, hide_short_help = true, help_heading = WORDS, owner = Sheet, reads = any_file, needs = ["title"], when = ["bare"], because = "--bare leaves out the title that it would set")]
    pub font: Option<PathBuf>,

    // The marks are read from the `Command`, which knows their order.
    /// An outline with a call-out: d5=here, 2:3, snake:6
    #[arg(long, value_name = "PLACES[=TEXT]", marks = MarkKind::Outline, long_help = "An outline with a call-out: d5, 2:3, 2..4:6..9, row:3, col:5, falling:d5, rising:2:3, snake:6, head:6, tail:6, odd, even; …@2 picks an accent and 3/… a panel or step")]
    mark: Vec<String>,
    /// A tint under the pieces, with a legend entry
    #[arg(long, value_name = "PLACES[=TEXT]", marks = MarkKind::Shade, hide_short_help = true)]
    shade: Vec<String>,
    /// An arrow through these cells
    #[arg(long, value_name = "CELL,CELL…[=TEXT]", marks = MarkKind::Arrow, hide_short_help = true)]
    arrow: Vec<String>,
    /// A brace along a side: left:1..5=H
    #[arg(long, value_name = "SIDE:A..B=TEXT", marks = MarkKind::Brace, long_help = "A brace along the top, bottom, left or right: left:1..5=H. In any text, $…$ is TeX mathematics")]
    brace: Vec<String>,
    /// The text in each of these cells
    #[arg(long, value_name = "PLACES=TEXT", marks = MarkKind::Writing, hide_short_help = true)]
    write: Vec<String>,
}

impl OutputArgs {
    /// Whether the figure is made for a size on paper.
    pub fn has_physical_size(&self) -> bool {
        let is_physical = |length: Option<Length>| length.and_then(Length::as_inches).is_some();
        [self.width, self.height, self.cell].into_iter().any(is_physical)
            || self.preset == Some(Preset::Paper)
    }
}
