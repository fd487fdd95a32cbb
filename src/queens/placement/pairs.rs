//! Squares as pairs of a row and a column: `[(0, 2), (1, 0)]`, or a pair on each line.

use super::lines::{Line, Piece};
use super::model::Placement;
use super::reader::Reader;
use crate::error::Error;

pub(super) type Pair<'a> = [Piece<'a>; 2];

/// The pairs of each placement, if every list of the file is a pair.
pub(super) fn find<'a>(lines: &[Line<'a>]) -> Vec<Vec<Pair<'a>>> {
    let pair = |line: &Line<'a>| Pair::try_from(line.piece.items().collect::<Vec<_>>()).ok();
    let is_number = |item: &Piece<'_>| item.text.ends_with(|c: char| c.is_ascii_digit());
    let mut lists = lines.iter().filter(|line| line.bracket.is_some());
    if !lists.all(|line| pair(line).is_some_and(|pair| pair.iter().all(is_number))) {
        return Vec::new();
    }
    let mut placements = Vec::new();
    for run in lines.split(|line| line.bracket.is_none()).filter(|run| !run.is_empty()) {
        let by_line = || run.chunk_by(|_, next| !next.starts_line);
        // Lines that each hold as many pairs as their board is wide are placements of their own.
        let is_whole = |line: &[Line<'a>]| {
            let fits = |item: Piece<'_>| item.text.parse().is_ok_and(|n: usize| n <= line.len());
            line.len() > 1 && line.iter().filter_map(pair).flatten().all(fits)
        };
        let parts: Vec<_> = if by_line().all(is_whole) { by_line().collect() } else { vec![run] };
        placements.extend(parts.into_iter().map(|part| part.iter().filter_map(pair).collect()));
    }
    placements
}

pub(super) fn read(pairs: &[Pair<'_>], reader: &Reader<'_>) -> Result<Placement, Error> {
    let pieces = pairs.as_flattened();
    let span = pieces[0].start.min(pieces[1].start)..pieces[pieces.len() - 1].span().end;
    let indices: Vec<_> =
        pieces.iter().map(|&piece| reader.index(piece)).collect::<Result<_, _>>()?;
    let largest = indices.iter().map(|index| index.value).max().unwrap_or(0).clamp(0, 1 << 30);
    let (first, assumed) = reader.first(&indices, reader.size_for(pairs.len(), largest as usize));
    let size = reader.size_for(pairs.len(), (largest + 1 - first) as usize);
    reader.check_size(size, span.clone())?;
    let on_board = |index| reader.on_board(index, first, size);
    let squares = indices.as_chunks().0.iter();
    let queens = squares.map(|&[row, column]| Ok((on_board(row)?, on_board(column)?)));
    let placement = reader.placement(size, queens.collect::<Result<_, Error>>()?, span)?;
    Ok(placement.assuming_origin(assumed))
}
