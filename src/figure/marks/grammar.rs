//! Marks as people type them: `3/row:2,d5@2=text`.

use std::ops::RangeInclusive;

use super::mark::{Mark, MarkKind, Place, Shape, Side, Spot};
use crate::carpet::Half;
use crate::error::Error;
use crate::figure::style::ACCENTS;
use crate::input::Origin;
use crate::queens::{Direction, SquareName};
use crate::words::plain;

/// Each word of the grammar with an example.
const FORMS: [(&str, &str); 7] = [
    ("row", "row:3"),
    ("col", "col:5"),
    ("falling", "falling:d5"),
    ("rising", "rising:2:3"),
    ("snake", "snake:6"),
    ("head", "head:6"),
    ("tail", "tail:6"),
];
const SIDES: [(&str, Side); 4] =
    [("top", Side::Top), ("bottom", Side::Bottom), ("left", Side::Left), ("right", Side::Right)];
/// No board comes near this, and sums of such numbers cannot overflow.
const LARGEST: i64 = 1 << 40;
/// The column `zzz`; more letters are a word.
const LAST_FILE: i64 = 18_278;

impl Mark {
    /// Reads a mark in the form `[PANEL/]PLACES[@ACCENT][=TEXT]`, or for a brace `SIDE:A..B=TEXT`.
    ///
    /// Commas join places: `d5`, `2:3`, `2..4:6..9`, `row:3`, `col:5`, `falling:d5`, `rising:2:3`,
    /// `snake:6`, `head:6`, `tail:6`, `odd` and `even`. In a tree, PANEL is the step of a node, and
    /// `14/=TEXT` labels the node itself.
    ///
    /// # Errors
    /// The text is not of that form; the hint gives the nearest one that is.
    pub fn parse(kind: MarkKind, typed: &str, origin: Origin) -> Result<Self, Error> {
        let (target, text) = typed.split_once('=').unwrap_or((typed, ""));
        let (panel, target) = target.split_once('/').map_or((None, target), |(a, b)| (Some(a), b));
        let panel = count(panel, usize::MAX, "a panel's number", "3/d5")?;
        let (target, accent) =
            target.rsplit_once('@').map_or((target, None), |(a, b)| (a, Some(b)));
        let accent = count(accent, ACCENTS, &format!("an accent from 1 to {ACCENTS}"), "d5@2")?;
        let reader = PlaceReader { shift: i64::from(origin == Origin::Zero) };
        let mark = match kind {
            MarkKind::Brace => reader.brace(target.trim())?,
            _ if panel.is_some() && target.trim().is_empty() => Mark::new(kind, [Place::whole()]),
            _ => Mark::new(kind, reader.places(target)?),
        };
        let mark = Mark { accent, panel, node: panel, origin, ..mark.text(text) };
        if mark.text.is_none() && matches!(kind, MarkKind::Brace | MarkKind::Writing) {
            return Err(Error::new("the text is missing")
                .with_hint(format!("put it after `=`, as in `{}=text`", shown(target))));
        }
        Ok(mark)
    }
}

fn shown(text: &str) -> String {
    plain(text).trim().chars().filter(|&c| c != '\n').take(40).collect()
}

fn mistyped(text: &str, wanted: &str, example: &str) -> Error {
    Error::new(format!("`{}` is not {wanted}", shown(text)))
        .with_hint(format!("the nearest form is `{example}`"))
}

/// A number from 1 to `most`, if one was typed.
fn count(
    typed: Option<&str>,
    most: usize,
    wanted: &str,
    example: &str,
) -> Result<Option<usize>, Error> {
    let Some(typed) = typed else { return Ok(None) };
    let count = typed.trim().parse().ok().filter(|count| (1..=most).contains(count));
    count.map(Some).ok_or_else(|| mistyped(typed, wanted, example))
}

/// The entry whose name is most like a word.
fn likest<T: Copy>(entries: &[(&'static str, T)], word: &str) -> (&'static str, T) {
    let likeness = |entry: &(&str, T)| strsim::jaro_winkler(entry.0, word);
    *entries.iter().max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or(&entries[0])
}

/// One line, or two around `..` in either order.
fn span(text: &str, line: impl Fn(&str) -> Option<i64>) -> Option<RangeInclusive<i64>> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    let first = line(first)?;
    let last = line(last)?;
    Some(first.min(last)..=first.max(last))
}

struct PlaceReader {
    /// What makes a typed number count from 1.
    shift: i64,
}

impl PlaceReader {
    fn line(&self, text: &str) -> Option<i64> {
        let line: i64 = text.trim().parse().ok()?;
        (line.unsigned_abs() < LARGEST as u64).then(|| line + self.shift)
    }

    /// `3` or `2..4`.
    fn span(&self, text: &str) -> Option<RangeInclusive<i64>> {
        span(text, |line| self.line(line))
    }

    /// The same, or as letters: `d` or `a..c`.
    fn columns(&self, text: &str) -> Option<RangeInclusive<i64>> {
        let file = |letters: &str| match self.spot(&format!("{}1", letters.trim()))? {
            Spot::Chess { column, rank: 1 } => Some(column),
            _ => None,
        };
        self.span(text).or_else(|| span(text, file))
    }

    fn spot(&self, text: &str) -> Option<Spot> {
        if let Some((row, column)) = text.split_once(':') {
            return Some(Spot::At { row: self.line(row)?, column: self.line(column)? });
        }
        // `row3` is a mistyped row, not a square of a very wide board.
        let is_word = FORMS.iter().any(|(word, _)| text.trim().starts_with(word));
        let (rank, column) = SquareName::parse(text.trim())?.chess().filter(|_| !is_word)?;
        let [rank, column] =
            [rank, column].map(|line| i64::try_from(line).ok().filter(|&line| line < LARGEST));
        Some(Spot::Chess { column: column.filter(|&column| column <= LAST_FILE)?, rank: rank? })
    }

    fn shape(&self, text: &str) -> Option<Shape> {
        let Some((word, rest)) = text.split_once(':') else {
            return match text {
                "odd" => Some(Shape::Half(Half::Odd)),
                "even" => Some(Shape::Half(Half::Even)),
                _ => self.spot(text).map(Shape::Cell),
            };
        };
        match word.trim() {
            "row" => self.span(rest).map(Shape::Rows),
            "col" | "column" => self.columns(rest).map(Shape::Columns),
            "falling" => Some(Shape::Diagonal(Direction::Falling, self.spot(rest)?)),
            "rising" => Some(Shape::Diagonal(Direction::Rising, self.spot(rest)?)),
            "snake" => rest.trim().parse().ok().map(Shape::Snake),
            "head" => rest.trim().parse().ok().map(Shape::Head),
            "tail" => rest.trim().parse().ok().map(Shape::Tail),
            _ if text.contains("..") => Some(Shape::Block(self.span(word)?, self.span(rest)?)),
            _ => self.spot(text).map(Shape::Cell),
        }
    }

    fn places(&self, text: &str) -> Result<Vec<Place>, Error> {
        let place = |typed: &str| {
            let shape = self.shape(&typed.trim().to_ascii_lowercase());
            shape.map(Place).ok_or_else(|| mistyped(typed, "a place", &self.nearest(typed, text)))
        };
        text.split(',').map(place).collect()
    }

    /// The form that a mistyped place is most like, with its own numbers where they make sense.
    fn nearest(&self, typed: &str, whole: &str) -> String {
        let typed = typed.trim().to_ascii_lowercase();
        let (word, rest) =
            typed.split_at(typed.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(typed.len()));
        let numbers = |text: &str| {
            let runs = text.split(|c: char| !c.is_ascii_digit());
            Vec::from_iter(runs.filter(|run| !run.is_empty()).map(String::from))
        };
        if word.len() > 1 {
            let meant = if word.starts_with("diag") { "falling" } else { word };
            let (word, example) = likest(&FORMS, meant);
            let mended =
                format!("{word}:{}", rest.trim_start_matches(|c: char| !c.is_ascii_alphanumeric()));
            return if self.shape(&mended).is_some() { mended } else { example.into() };
        }
        // `(2,3)` is cut in two by its comma.
        let own = numbers(&typed);
        match (word, if own.len() == 1 { numbers(whole) } else { own }.as_slice()) {
            ("", [row, column]) => format!("{row}:{column}"),
            ("", [top, bottom, left, right]) => format!("{top}..{bottom}:{left}..{right}"),
            ("", [_, _, _]) => "2..4:6..9".into(),
            ("", [row]) => format!("row:{row}"),
            ("", _) => "2:3".into(),
            (file, [rank]) => format!("{file}{rank}"),
            _ => "d5".into(),
        }
    }

    fn brace(&self, text: &str) -> Result<Mark, Error> {
        let lowered = text.to_ascii_lowercase();
        let (word, span) = lowered.split_once(':').unwrap_or((&lowered, ""));
        let meant = match word.trim() {
            "up" | "above" | "over" => "top",
            "down" | "below" | "under" => "bottom",
            other => other,
        };
        let (name, side) = likest(&SIDES, meant);
        match if side.is_level() { self.columns(span) } else { self.span(span) } {
            Some(span) if name == word.trim() => Ok(Mark::brace(side, span, "")),
            known => {
                let example = format!("{name}:{}=text", known.map_or("1..2", |_| span.trim()));
                Err(mistyped(text, "a side with its rows or columns", &example))
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_form_is_read_and_the_text_follows_the_first_equals_sign() {
        let mark = Mark::parse(
            MarkKind::Outline,
            "3/1:2, 1..3:5..8,row:2,COL:4,rising:1:2,tail:6@2=a=b,c/d@e",
            Origin::Zero,
        );
        let places = [
            Place::cell(2, 3),
            Place::block(2..=4, 6..=9),
            Place::row(3),
            Place::column(5),
            Place::rising(2, 3),
            Place::tail(6),
        ];
        let expected = Mark::outline(places).text("a=b,c/d@e").accent(2).only_in(3);
        assert_eq!(mark.unwrap(), Mark { origin: Origin::Zero, ..expected });
        assert_eq!(
            Mark::parse(MarkKind::Brace, "left:1..5=H", Origin::One).unwrap(),
            Mark::brace(Side::Left, 1..=5, "H")
        );
    }

    #[test]
    fn a_mistyped_place_gets_the_nearest_form() {
        let cases = [
            ("snak:6", "snake:6"),
            ("row3", "row:3"),
            ("(2,3)", "2:3"),
            ("2-4:6-9", "2..4:6..9"),
            ("diagonal:d5", "falling:d5"),
            ("d-5", "d5"),
            ("", "2:3"),
            ("é", "2:3"),
        ];
        for (typed, form) in cases {
            let error = Mark::parse(MarkKind::Shade, typed, Origin::One).unwrap_err();
            assert_eq!(error.hint(), Some(&*format!("the nearest form is `{form}`")), "{typed}");
        }
        let error = Mark::parse(MarkKind::Brace, "botom:2..3=x", Origin::One).unwrap_err();
        assert_eq!(error.hint(), Some("the nearest form is `bottom:2..3=text`"));
    }
}
