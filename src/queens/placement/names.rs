//! Squares by name: `c4`, `Qc4` and `2:5`.

use super::lines::{Line, Piece};
use super::model::Placement;
use super::pairs;
use super::reader::Reader;
use crate::error::Error;
use crate::input::{Origin, shortened};
use crate::queens::{MAX_PLAIN_SIZE, Square, SquareName};

/// The first column whose name is `q` and another letter.
const COLUMN_QA: usize = 443;

/// The names of each placement: those of a line, or of successive lines with one each.
pub(super) fn find<'a>(lines: &[Line<'a>]) -> Vec<Vec<Piece<'a>>> {
    let names = |line: &Line<'a>| {
        let items: Vec<_> = line.piece.after_label().items().collect();
        let named = items.iter().filter(|item| is_name(item.text)).count();
        (!line.is_comment() && 2 * named > items.len()).then_some(items)
    };
    let lines: Vec<_> = lines.iter().map(names).collect();
    if lines.iter().flatten().any(|names| names.len() > 1) {
        return lines.into_iter().flatten().collect();
    }
    let runs = lines.split(Option::is_none).filter(|run| !run.is_empty());
    runs.map(|run| run.iter().flatten().flatten().copied().collect()).collect()
}

fn is_name(text: &str) -> bool {
    let text = text.trim_start_matches(['♛', '♕']);
    text.bytes().take_while(u8::is_ascii_alphabetic).count() <= 3
        && SquareName::parse(text).is_some()
}

pub(super) fn read(names: &[Piece<'_>], reader: &Reader<'_>) -> Result<Placement, Error> {
    let span = names[0].start..names[names.len() - 1].span().end;
    if let Some(halves) = names.iter().map(|&name| halves(name)).collect::<Option<Vec<_>>>() {
        return pairs::read(&halves, reader);
    }
    let reach = |name: &Piece<'_>| {
        let name = SquareName::parse(without_queen(name.text, names.len()));
        let sizes: Vec<_> = (1..=MAX_PLAIN_SIZE).collect();
        name.map_or(0, |name| {
            1 + sizes.partition_point(|&size| name.on(size, Origin::One).is_err())
        })
    };
    let extent = || names.iter().map(reach).filter(|&size| size <= MAX_PLAIN_SIZE).max();
    let size = reader.size.unwrap_or_else(|| reader.size_for(names.len(), extent().unwrap_or(0)));
    reader.check_size(size, span.clone())?;
    let queens = names.iter().map(|&name| square(name, size, reader));
    reader.placement(size, queens.collect::<Result<_, _>>()?, span)
}

/// The row and the column of `2:5`.
fn halves(name: Piece<'_>) -> Option<[Piece<'_>; 2]> {
    let colon = name.text.find(':')?;
    Some([name.slice(0..colon), name.slice(colon + 1..name.text.len())])
}

/// A name's square, with `row:column` counted from the caller's origin.
pub(super) fn square(name: Piece<'_>, size: usize, reader: &Reader<'_>) -> Result<Square, Error> {
    let Some(parsed) = SquareName::parse(without_queen(name.text, size)) else {
        let message = format!("`{}` is not a square", shortened(name.text));
        let hint = "name squares as a8, Qa8 or, by row and column, 1:1";
        return Err(reader.source.error(name.span(), message).with_hint(hint));
    };
    parsed
        .on(size, reader.origin.unwrap_or_default())
        .map_err(|error| error.at(reader.source.place(name.span())))
}

/// `Qc4` is a queen on c4, unless the board is so wide that it has a column `qc`.
fn without_queen(name: &str, size: usize) -> &str {
    let after_letter = name.strip_prefix(['Q', 'q']).filter(|_| size < COLUMN_QA);
    let rest = name.strip_prefix(['♛', '♕']).or(after_letter);
    rest.filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic())).unwrap_or(name)
}
