//! Squares in chess notation: names such as `c4`, `Qc4` and `2:5`, and FEN of any size.

use super::headings::StatedSize;
use super::indices::{Index, Written, place_all};
use super::model::{Found, PlacementFile};
use crate::error::Error;
use crate::input::table::{Field, FieldKind, LineKind, TableLine};
use crate::input::{counted, shortened};
use crate::queens::{MAX_PLAIN_SIZE, Square, SquareName};

/// The first column whose name is `q` and another letter.
const COLUMN_QA: usize = 443;

/// `Q000` is a packed row, and no name.
pub(super) fn is_name(text: &str) -> bool {
    let text = text.trim_start_matches(['♛', '♕']);
    let letters = text.bytes().take_while(u8::is_ascii_alphabetic).count();
    let is_packed = letters > 0
        && text[letters..].starts_with('0')
        && text.starts_with(['Q', 'q', 'x', 'X', 'o', 'O']);
    letters <= 3
        && text.ends_with(|c: char| c.is_ascii_digit())
        && !is_packed
        && (SquareName::parse(text).is_some() || are_joined_names(text))
}

/// `b4d3a2` counts as a name, so that it is refused and not taken for a title.
fn are_joined_names(text: &str) -> bool {
    let (pairs, rest) = text.as_bytes().as_chunks();
    let is_pair =
        |[file, rank]: &[u8; 2]| matches!(file, b'a'..=b'i') && matches!(rank, b'1'..=b'9');
    pairs.len() > 2 && rest.is_empty() && pairs.iter().all(is_pair)
}

/// A line's fields, if most are names.
pub(super) fn names_of<'a>(line: &TableLine<'a>) -> Option<Vec<Field<'a>>> {
    let filled = || line.fields.iter().filter(|field| field.is_filled());
    let names = filled().filter(|field| field.kind == FieldKind::Sign && is_name(field.text));
    (line.kind == LineKind::Row && 2 * names.count() > filled().count())
        .then(|| filled().copied().collect())
}

/// A placement is a line of names, or successive lines with one each.
pub(super) fn read(file: &PlacementFile<'_>, has_one_a_line: bool) -> Result<Vec<Found>, Error> {
    let mut groups: Vec<(Vec<Field<'_>>, Option<StatedSize>)> = Vec::new();
    let mut stated = None;
    let mut is_open = false;
    for line in file.table.lines() {
        let Some(names) = names_of(&line) else {
            // Skipping `c3 × dead end` would lose a queen.
            let first = line.filled().first().and_then(|field| field.text.split(' ').next());
            if is_open && first.is_some_and(is_name) {
                let message = "this line has a square, but also words";
                let hint = "give only the squares, as in b4,d3";
                return Err(file.table.error(line.span, message, hint));
            }
            stated = StatedSize::of(&line, groups.len()).or(stated);
            is_open &= line.kind == LineKind::Rule;
            continue;
        };
        file.table.take(line.span.clone());
        match groups.last_mut().filter(|_| is_open) {
            Some((group, _)) if group.len() > file.most_squares() => break,
            Some((group, _)) => group.extend(names),
            None => {
                file.table.source.check_room(groups.len(), line.span)?;
                groups.push((names, stated));
            }
        }
        is_open = has_one_a_line;
    }
    let size_of = |stated: &Option<StatedSize>| stated.and_then(|size| size.among(groups.len()));
    // Where all are `row:column`, the numbers show where counting starts.
    let as_numbers = |(names, stated): &(Vec<Field<'_>>, Option<StatedSize>)| {
        let mut indices = Vec::new();
        for name in names {
            let colon = name.text.find(':')?;
            for half in [0..colon, colon + 1..name.text.len()] {
                indices.push(Index::of(&name.part(half, FieldKind::Number), file.table).ok()?);
            }
        }
        Some(Written { is_order_stated: true, ..Written::squares(indices, size_of(stated)) })
    };
    match groups.iter().map(as_numbers).collect() {
        Some(written) => place_all(written, file),
        None => groups.iter().map(|(names, stated)| place(names, size_of(stated), file)).collect(),
    }
}

pub(super) fn place(
    names: &[Field<'_>],
    stated: Option<usize>,
    file: &PlacementFile<'_>,
) -> Result<Found, Error> {
    let span = names[0].start..names[names.len() - 1].span().end;
    let origin = file.origin.unwrap_or_default();
    let reach = |name: &Field<'_>| {
        Some(SquareName::parse(without_queen(name.text, names.len()))?.reach(origin))
    };
    let extent = names.iter().filter_map(reach).filter(|&size| size <= MAX_PLAIN_SIZE).max();
    let (size, is_guessed) = file.size_for(names.len(), extent.unwrap_or(0), stated);
    file.check_size(size, span.clone())?;
    let queens = names.iter().map(|name| square(name, size, file)).collect::<Result<_, _>>()?;
    let mut found = file.placement(size, queens, span)?;
    found.placement.size_was_guessed = is_guessed;
    Ok(found)
}

/// A name's square, with `row:column` counted from the caller's origin.
fn square(name: &Field<'_>, size: usize, file: &PlacementFile<'_>) -> Result<Square, Error> {
    let Some(parsed) = SquareName::parse(without_queen(name.text, size)) else {
        let message = format!("`{}` is not a square", shortened(name.text));
        let hint = "name squares with commas between them, as a8,e7 or, by row and column, 1:1,2:5";
        return Err(file.table.error(name.span(), message, hint));
    };
    let square = parsed.on(size, file.origin.unwrap_or_default());
    square.map_err(|error| error.at(file.table.source.place(name.span())))
}

/// `Qc4` is a queen on c4, unless the board is so wide that it has a column `qc`.
fn without_queen(name: &str, size: usize) -> &str {
    let after_letter = name.strip_prefix(['Q', 'q']).filter(|_| size < COLUMN_QA);
    let rest = name.strip_prefix(['♛', '♕']).or(after_letter);
    rest.filter(|rest| rest.starts_with(|c: char| c.is_ascii_alphabetic())).unwrap_or(name)
}

/// The boards of a line in Forsyth–Edwards notation, without the fields that follow each.
pub(super) fn fens_of<'a>(line: &TableLine<'a>) -> impl Iterator<Item = Field<'a>> {
    let words = line.fields.iter().filter(|field| field.text.contains('/'));
    words.filter_map(|field| {
        // A tag or a link may wrap it, as in `[FEN "…"]` or `fen=…`.
        let is_fen_sign = |c: char| c.is_ascii_digit() || "/PNBRQKpnbrqk".contains(c);
        let is_wrapping = |c| matches!(c, '=' | ':' | '"' | ' ');
        let start = field.text[..field.text.find('/')?].rfind(is_wrapping).map_or(0, |at| at + 1);
        let text = field.text[start..].split(is_wrapping).next()?;
        let ranks = text.matches('/').count() + 1;
        let is_empty_board = ranks > 2 && text.split('/').all(|rank| rank.parse() == Ok(ranks));
        let has_queen = text.contains(['Q', 'q']) && (ranks > 2 || ranks == 2 && text.len() <= 5);
        (text.chars().all(is_fen_sign) && (has_queen || is_empty_board))
            .then(|| field.part(start..start + text.len(), FieldKind::Word))
    })
}

pub(super) fn read_fens(file: &PlacementFile<'_>) -> Result<Vec<Found>, Error> {
    let mut placements = Vec::new();
    for line in file.table.lines() {
        for fen in fens_of(&line) {
            file.table.source.check_room(placements.len(), fen.span())?;
            file.table.take(fen.span());
            placements.push(read_fen(&fen, file)?);
        }
    }
    Ok(placements)
}

fn read_fen(fen: &Field<'_>, file: &PlacementFile<'_>) -> Result<Found, Error> {
    let size = fen.text.split('/').count();
    let mut queens = Vec::new();
    let mut start = fen.start;
    for (row, rank) in (1..).zip(fen.text.split('/')) {
        let mut width = 0_usize;
        let mut gap = 0_usize;
        for (at, sign) in (start..).zip(rank.chars()) {
            if let Some(digit) = sign.to_digit(10) {
                gap = gap.saturating_mul(10).saturating_add(digit as usize);
            } else if sign.eq_ignore_ascii_case(&'Q') {
                width = width.saturating_add(std::mem::take(&mut gap)).saturating_add(1);
                queens.push((row, width));
            } else {
                let hint = "take every other piece off the board";
                return Err(file.table.error(at..at + 1, format!("`{sign}` is not a queen"), hint));
            }
        }
        let width = width.saturating_add(gap);
        if width != size {
            return Err(file.table.error(
                start..start + rank.len(),
                format!("this rank has {}, but there are {size} ranks", counted(width, "square")),
                "in a FEN, each rank's queens and numbers add up to the board's size",
            ));
        }
        start += rank.len() + 1;
    }
    file.placement(size, queens, fen.span())
}
