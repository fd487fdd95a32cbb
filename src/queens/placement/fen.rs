//! Forsyth–Edwards notation, for a board of any size: `1Q2/3Q/Q3/2Q1`.

use super::lines::{Line, Piece};
use super::model::Placement;
use super::reader::Reader;
use crate::error::Error;
use crate::input::counted;

/// The boards of a file, without the fields that follow each.
pub(super) fn find<'a>(lines: &[Line<'a>]) -> Vec<Piece<'a>> {
    let is_fen = |item: &Piece<'_>| {
        let text = item.text;
        let ranks = item.text.matches('/').count() + 1;
        let is_empty_board = || text.split('/').all(|rank| rank.parse() == Ok(ranks));
        ranks > 2
            && text.chars().all(|c| c.is_ascii_digit() || "/PNBRQKpnbrqk".contains(c))
            && (text.contains(['Q', 'q']) || is_empty_board())
            || ranks == 2
                && text.len() <= 5
                && text.contains('Q')
                && text.chars().all(|c| "12Q/".contains(c))
    };
    let lines = lines.iter().filter(|line| line.piece.text.contains('/') && !line.is_comment());
    lines.flat_map(|line| line.piece.items()).filter(is_fen).collect()
}

pub(super) fn read(fen: Piece<'_>, reader: &Reader<'_>) -> Result<Placement, Error> {
    let ranks: Vec<_> = fen.split(|c| c == '/').collect();
    let size = ranks.len();
    let mut queens = Vec::new();
    for (row, rank) in (1..).zip(ranks) {
        let mut width = 0_usize;
        let mut gap = 0_usize;
        for (at, sign) in rank.text.char_indices() {
            if let Some(digit) = sign.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
            } else if sign.eq_ignore_ascii_case(&'Q') {
                width = width.saturating_add(std::mem::take(&mut gap)).saturating_add(1);
                queens.push((row, width));
            } else {
                let span = rank.slice(at..at + 1).span();
                let error = reader.source.error(span, format!("`{sign}` is not a queen"));
                return Err(error.with_hint("take every other piece off the board"));
            }
        }
        let width = width.saturating_add(gap);
        if width != size {
            let message =
                format!("this rank has {}, but there are {size} ranks", counted(width, "square"));
            let hint = "in a FEN, each rank's queens and numbers add up to the board's size";
            return Err(reader.source.error(rank.span(), message).with_hint(hint));
        }
    }
    reader.placement(size, queens, fen.span())
}
