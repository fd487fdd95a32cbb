//! The queens of a drawn grid.

use std::collections::BTreeMap;

use super::grids::{SIGNS, SignGrid, for_each_grid, not_a_sign};
use super::model::{Found, PlacementFile};
use super::signs::Sign;
use super::survey::Survey;
use crate::error::Error;

/// The signs that are a queen rather than an empty square, where both are as common.
const MARKS: [char; 4] = ['*', 'X', 'x', '#'];

pub(super) fn read(file: &PlacementFile<'_>, survey: &Survey) -> Result<Vec<Found>, Error> {
    let mut placements = Vec::new();
    for_each_grid(file.table, &mut |grid| {
        file.table.source.check_room(placements.len(), grid.span())?;
        let queen = queen_sign(&grid, survey);
        let is_stranger = |sign: Sign| match sign {
            Sign::Number(number) => number != 0 && Some(sign) != queen,
            _ => sign == Sign::Word,
        };
        if let Some(((row, column), _)) = grid.signs().find(|&(_, sign)| is_stranger(sign)) {
            let row = &grid.rows[row - 1];
            let message = format!("column {column} holds neither a queen nor an empty square");
            return Err(match row.slip.clone() {
                Some(slip) => not_a_sign(slip, file.table),
                None => file.table.error(row.span.clone(), message, SIGNS),
            });
        }
        let queens = grid.signs().filter(|&(_, sign)| Some(sign) == queen).map(|(at, _)| at);
        placements.push(file.placement(grid.size(), queens.collect(), grid.span())?);
        Ok(())
    })?;
    Ok(placements)
}

/// A crown, or else a 1, or else the sign that stands out from a plain or chequered ground.
fn queen_sign(grid: &SignGrid, survey: &Survey) -> Option<Sign> {
    let mut counts = BTreeMap::new();
    for (_, sign) in grid.signs() {
        *counts.entry(sign).or_insert(0_usize) += 1;
    }
    if counts.contains_key(&Sign::Queen) {
        return Some(Sign::Queen);
    }
    if counts.contains_key(&Sign::Number(1)) {
        return Some(Sign::Number(1));
    }
    let size = grid.size();
    let corner = &grid.rows[0].signs;
    let is_bare = size > 2 && grid.signs().all(|((r, c), sign)| sign == corner[(r + c) % 2]);
    if is_bare || survey.shows(Sign::Queen) {
        return None;
    }
    let may_be_queen = |sign: Sign| match sign {
        Sign::Other(_) => !sign.is_plain(),
        _ => sign == Sign::Number(0),
    };
    let is_mark = |sign: Sign| MARKS.map(Sign::Other).contains(&sign);
    let candidates = counts.into_iter().filter(|&(sign, _)| may_be_queen(sign));
    let (rarest, count) = candidates.min_by_key(|&(sign, count)| (count, !is_mark(sign)))?;
    (is_mark(rarest) || 2 * count <= size * size).then_some(rarest)
}
