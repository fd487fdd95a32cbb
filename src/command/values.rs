//! The values of flags. Each parser's error says what a right value looks like.

use std::ffi::OsStr;
use std::ops::RangeInclusive;
use std::path::Path;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::carpet::{Half, MAX_N};
use crate::queens::{MAX_WEIGHT, SquareName};
use crate::{Error, Format, Length, Part, Steps, Theme};

type Parsed<T> = Result<T, String>;

const LARGEST_CELL: f64 = 65_535.0;
/// A range without an end stops here.
const OPEN_END: usize = usize::MAX;

/// `7`, `7..10` or `7..`, inclusive and from 1.
fn range(text: &str) -> Option<RangeInclusive<usize>> {
    let number = |text: &str| text.trim().parse::<usize>().ok();
    let (first, last) = match text.split_once("..") {
        Some((first, "")) => (number(first)?, OPEN_END),
        Some((first, last)) => (number(first)?, number(last.strip_prefix('=').unwrap_or(last))?),
        None => (number(text)?, number(text)?),
    };
    (1 <= first && first <= last).then_some(first..=last)
}

pub(crate) fn carpet_sizes(text: &str) -> Parsed<RangeInclusive<usize>> {
    let sizes = range(text).filter(|sizes| *sizes.end() <= MAX_N);
    sizes.ok_or(format!(
        "N has a limit of 1 to {MAX_N}; give a number such as 9, or a rising range such as 7..10"
    ))
}

pub(crate) fn steps(text: &str) -> Parsed<Steps> {
    let ranges = text.split(',').map(range).collect::<Option<_>>();
    ranges.map(Steps::Only).ok_or("give numbers from 1 and rising ranges, such as 1..6,113".into())
}

/// Names for the values of a type from a layer that knows nothing of the command line.
pub(crate) fn named<T: Copy + Send + Sync>(
    table: &'static [(&'static str, T)],
) -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(table.iter().map(|row| row.0)).try_map(|name| {
        table.iter().find(|row| row.0 == name).map(|row| row.1).ok_or("unknown name")
    })
}

pub(crate) fn format() -> impl TypedValueParser<Value = Format> {
    PossibleValuesParser::new(Format::all().flat_map(Format::extensions))
        .try_map(|name| Format::named(&name).ok_or("unknown format"))
}

/// For front ends that have no clap to list the formats.
pub(crate) fn format_named(name: &str) -> Result<Format, Error> {
    Format::named(name).ok_or_else(|| {
        Error::new(format!("unknown format `{name}`"))
            .with_hint(format!("the formats are {}", Format::names()))
    })
}

/// Every part but those that belong to the board.
pub(crate) fn shown_part() -> impl TypedValueParser<Value = Part> {
    named(&Part::NAMES[..Part::NAMES.len() - Part::OF_THE_BOARD.len()])
}

#[derive(Clone, Debug)]
pub(crate) enum Snakes {
    Odd,
    Even,
    Picked(Steps),
    None,
}

pub(crate) fn snakes(text: &str) -> Parsed<Snakes> {
    match text {
        "odd" => Ok(Snakes::Odd),
        "even" => Ok(Snakes::Even),
        _ => steps(text)
            .map(Snakes::Picked)
            .map_err(|_| "give odd, even, or snakes such as 4,5 or 3..7".into()),
    }
}

pub(crate) fn snakes_or_none(text: &str) -> Parsed<Snakes> {
    if text == "none" {
        return Ok(Snakes::None);
    }
    snakes(text).map_err(|_| "give odd, even, none, or snakes such as 4,5 or 3..7".into())
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    Square,
    Sides(usize, usize),
}

pub(crate) fn shape(text: &str) -> Parsed<Shape> {
    let sides = || {
        let (height, width) = text.split_once(['x', 'X', '×'])?;
        Some(Shape::Sides(height.trim().parse().ok()?, width.trim().parse().ok()?))
    };
    let shape = if text == "square" { Some(Shape::Square) } else { sides() };
    shape.ok_or("give rows by columns, such as 3x15, or square".into())
}

pub(crate) fn length(text: &str) -> Parsed<Length> {
    text.parse()
        .map_err(|_| "give a positive length such as 1200, 1200px, 85mm, 15cm, 6in or 240pt".into())
}

/// A physical length, or a whole number of pixels.
pub(crate) fn cell(text: &str) -> Parsed<Length> {
    let is_valid = |side: &Length| {
        let pixels = side.pixels(1.0);
        side.as_inches().is_some() || (pixels.fract() == 0.0 && pixels <= LARGEST_CELL)
    };
    let side = text.parse().ok().filter(is_valid);
    side.ok_or(format!(
        "give whole pixels from 1 to {LARGEST_CELL}, or a length such as 5mm or 14pt"
    ))
}

/// The number that a name consists of, as in `kilim queens 8`.
pub(crate) fn as_size(name: &str) -> Option<usize> {
    name.bytes().all(|byte| byte.is_ascii_digit()).then(|| name.parse().ok())?
}

/// The file that a theme's name stands for, unless it is built in.
pub(crate) fn theme_path(name: &Path) -> Option<&Path> {
    name.to_str().and_then(Theme::named).is_none().then_some(name)
}

/// The file that a typeface's name stands for, unless it names an installed family.
pub(crate) fn font_path(path: &Path) -> Option<&Path> {
    let name = path.to_string_lossy();
    let is_font = |extension: &OsStr| {
        ["ttf", "otf", "ttc", "otc", "woff", "woff2"]
            .iter()
            .any(|known| extension.eq_ignore_ascii_case(known))
    };
    (name.contains(std::path::is_separator) || path.extension().is_some_and(is_font))
        .then_some(path)
}

/// A text may start with a minus sign, but what looks like a flag is one whose value was forgotten.
pub(crate) fn words(text: &str) -> Parsed<String> {
    let is_name = |name: &str| {
        name.starts_with(|c: char| c.is_ascii_lowercase())
            && name.chars().all(|c| c.is_ascii_lowercase() || c == '-')
    };
    if text == "-o" || text.strip_prefix("--").is_some_and(is_name) {
        Err("the text is missing before this flag; to show a flag's name, put a space after it"
            .into())
    } else {
        Ok(text.into())
    }
}

pub(crate) fn array_name(text: &str) -> Parsed<String> {
    // The name may be left out, so a size or a file after the flag would pass for one.
    let is_board = text == "-"
        || text.starts_with(|c: char| c.is_ascii_digit())
        || Path::new(text).extension().is_some() && !text.contains('$');
    if is_board {
        return Err(
            "this is no name for an array; put the board's file or size before --array".into()
        );
    }
    if text.trim().is_empty() || text.chars().count() > 40 {
        return Err("give a name of up to 40 characters, such as loc or $q$".into());
    }
    Ok(text.into())
}

pub(crate) fn dpi(text: &str) -> Parsed<f64> {
    let dpi = text.parse().ok().filter(|dpi| (10.0..=10_000.0).contains(dpi));
    dpi.ok_or("give a resolution from 10 to 10000, such as 300".into())
}

pub(crate) fn seconds(text: &str) -> Parsed<Duration> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 60 or 0.5".into())
}

pub(crate) fn positive(text: &str) -> Parsed<usize> {
    text.parse().ok().filter(|&number| number > 0).ok_or("give a whole number from 1".into())
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Crop {
    /// Rows and columns as they were typed.
    Block([RangeInclusive<usize>; 2]),
    Half(Half),
}

pub(crate) fn crop(text: &str) -> Parsed<Crop> {
    match text {
        "odd" => return Ok(Crop::Half(Half::Odd)),
        "even" => return Ok(Crop::Half(Half::Even)),
        _ => {}
    }
    let span = |text: &str| {
        let (first, last) = text.split_once(':').or(text.split_once("..")).unwrap_or((text, text));
        let (first, last): (u32, u32) = (first.trim().parse().ok()?, last.trim().parse().ok()?);
        (first <= last).then_some(first as usize..=last as usize)
    };
    // Marks write a block as `3..8:14..22`.
    let halves = text.split_once(',').or(text.split_once(':').filter(|_| text.contains("..")));
    let block = halves.and_then(|(rows, columns)| Some(Crop::Block([span(rows)?, span(columns)?])));
    block.ok_or(
        "give rows, then columns, rising from 1, such as 3:8,14:22 or 3..8:14..22; or odd or even"
            .into(),
    )
}

#[derive(Clone, Debug)]
pub(crate) struct Squares {
    pub names: Vec<SquareName>,
    /// The number of the one board that they are on, as in `2/d5`.
    pub board: Option<usize>,
}

pub(crate) fn squares(text: &str) -> Parsed<Squares> {
    if text == "none" {
        return Ok(Squares { names: Vec::new(), board: None });
    }
    let (board, text) = match text.split_once('/') {
        Some((board, rest)) => (Some(positive(board)?), rest),
        None => (None, text),
    };
    let names = text.split([',', ' ']).filter(|name| !name.is_empty()).map(SquareName::parse);
    let names = names.collect::<Option<Vec<_>>>().filter(|names| !names.is_empty());
    names
        .map(|names| Squares { names, board })
        .ok_or("give squares such as a8,e7 or, as row:column, 1:1,2:5".into())
}

/// One `--set`.
#[derive(Clone, Debug)]
pub(crate) struct NewWeight {
    pub squares: Squares,
    pub weight: i64,
}

pub(crate) fn new_weight(text: &str) -> Parsed<NewWeight> {
    let example = "give squares and their weight, such as d5=99 or a8,2:5=-3";
    let (names, weight) = text.split_once('=').ok_or(example)?;
    let squares = squares(names).ok().filter(|squares| !squares.names.is_empty()).ok_or(example)?;
    match weight.trim().parse() {
        Ok(weight) if (-MAX_WEIGHT..=MAX_WEIGHT).contains(&weight) => {
            Ok(NewWeight { squares, weight })
        }
        _ => Err(format!("a weight is a whole number within ±{MAX_WEIGHT}, as in d5=99")),
    }
}

pub(crate) fn seeds(text: &str) -> Parsed<RangeInclusive<u64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let last = last.strip_prefix('=').unwrap_or(last);
    match (first.trim().parse(), last.trim().parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("give a whole number such as 7, or a rising range such as 1..6".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranges_are_inclusive_and_rise() {
        assert_eq!(
            steps("1..6,113,200.."),
            Ok(Steps::Only(vec![1..=6, 113..=113, 200..=OPEN_END]))
        );
        for bad in ["", "0", "5..3", "1,,2", "-1", "1..x", "99999999999999999999"] {
            assert!(steps(bad).is_err(), "{bad}");
        }
        assert!(carpet_sizes("7..").is_err());
    }

    #[test]
    fn a_crop_is_rows_then_columns() {
        assert_eq!(crop("3:8,14:22"), Ok(Crop::Block([3..=8, 14..=22])));
        assert_eq!(crop("3..8:14..22"), crop("3:8,14:22"));
        for bad in ["3:8", "-1:2,1:2", "8:3,1:2", "1:2,3:4,5:6"] {
            assert!(crop(bad).is_err(), "{bad}");
        }
    }
}
