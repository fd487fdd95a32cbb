//! Telling the forms apart.

use super::cells::Cell;
use super::grid::Grids;
use super::lines::{Line, Piece, lines_of};
use super::model::Placement;
use super::reader::{CHESSBOARD, Reader};
use super::{columns, dictionary, fen, json, names, pairs};
use crate::error::Error;
use crate::input::{Origin, Source, is_json_records};
use crate::queens::Board;

/// Reads every placement of a file.
///
/// A placement is the column of each row's queen, a grid, a list of squares, a FEN, or kilim's own
/// text or JSON. `size` is the board's, where one is known. A list with a 0 counts from 0 and one
/// with an N from 1; otherwise `origin` decides, and by default it is 1.
///
/// ```
/// let source = kilim::Source::new("found.txt", "[1, 3, 0, 2]\n[2, 0, 3, 1]\n");
/// let placements = kilim::queens::read_placements(&source, None, None)?;
/// assert_eq!(placements[1].queens(), [(1, 3), (2, 1), (3, 4), (4, 2)]);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the file has no placement or is broken, a queen is off the board, or the size differs.
pub fn read_placements(
    source: &Source,
    size: Option<usize>,
    origin: Option<Origin>,
) -> Result<Vec<Placement>, Error> {
    source.check_is_text()?;
    let plain = without_decoration(source);
    let reader = Reader { source: plain.as_ref().unwrap_or(source), size, origin };
    let (placements, _) = read(&reader)?;
    if placements.is_empty() {
        let span = reader.source.tokens().peek().map_or(0..0, |token| token.span());
        return Err(reader.source.error(span, "there is no placement here").with_hint(
            "give each row's column as in 2 4 1 3, squares as in b4,d3 or 1:2,2:4, a grid of `Q` and `.`, or a FEN",
        ));
    }
    Ok(placements)
}

/// Reads one placement from a line: `none`, squares, or any other form of [`read_placements`].
///
/// Without a `size`, named squares lie on an 8 × 8 board. `row:column` always counts from `origin`.
///
/// ```
/// use kilim::{Origin, queens::parse_placement};
///
/// assert_eq!(parse_placement("a8,Qe7", None, None)?.queens(), [(1, 1), (2, 5)]);
/// assert_eq!(parse_placement("1:2", Some(4), Some(Origin::Zero))?.queens(), [(2, 3)]);
/// assert_eq!(parse_placement("362514", None, None)?.size(), 6);
/// # Ok::<(), kilim::Error>(())
/// ```
///
/// # Errors
/// When the text is not exactly one placement, a queen is off the board, or the size differs.
pub fn parse_placement(
    text: &str,
    size: Option<usize>,
    origin: Option<Origin>,
) -> Result<Placement, Error> {
    let source = Source::new("placement", text);
    let whole = Piece { text: source.text(), start: 0 };
    let side = size.unwrap_or(CHESSBOARD);
    Board::plain(side)?;
    if text == "none" {
        return Ok(Placement::new(side, Vec::new()));
    }
    let lines = lines_of(whole.text);
    if fen::find(&lines).is_empty() && !is_json_records(text) && !names::find(&lines).is_empty() {
        let reader = Reader { source: &source, size, origin };
        let queens = whole.after_label().items().map(|name| names::square(name, side, &reader));
        return reader.placement(side, queens.collect::<Result<_, _>>()?, whole.span());
    }
    let [placement] =
        read_placements(&source, size, origin)?.try_into().map_err(|all: Vec<_>| {
            Error::new(format!("these are {} placements", all.len()))
                .with_hint("give one, or put them in a file")
        })?;
    Ok(placement)
}

/// Whether a file that is no board could hardly be a broken one either.
pub(in crate::queens) fn is_plainly_placements(source: &Source) -> bool {
    let plain = without_decoration(source);
    let reader = Reader { source: plain.as_ref().unwrap_or(source), size: None, origin: None };
    let Ok((placements, names_queens)) = read(&reader) else { return false };
    let is_whole = |placement: &Placement| {
        let columns = placement.queens().iter().map(|&(_, column)| column as i64);
        placement.size() > 3
            && placement.queens().len() == placement.size()
            && (placements.len() == 1 || columns::is_permutation(columns.collect()))
    };
    !placements.is_empty() && (names_queens || placements.iter().all(is_whole))
}

/// The placements, and whether their form is one that holds nothing but queens.
fn read(reader: &Reader<'_>) -> Result<(Vec<Placement>, bool), Error> {
    if is_json_records(reader.source.text()) {
        return Ok((json::read(reader)?, true));
    }
    let lines = lines_of(reader.source.text());
    let grids = Grids::of(&lines);
    let fens = fen::find(&lines);
    let pairs = pairs::find(&lines);
    let has_queens = grids.shows(|cell| matches!(cell, Cell::Queen | Cell::Ground('·')));
    if has_queens {
        return Ok((grids.read(reader)?, true));
    }
    if !fens.is_empty() {
        return Ok((reader.each(fens, |fen| fen::read(fen, reader))?, true));
    }
    let dictionaries = dictionary::find(&lines);
    if !dictionaries.is_empty() {
        return Ok((reader.each(dictionaries, |entries| pairs::read(&entries, reader))?, false));
    }
    let is_tuple = |line: &Line<'_>| line.bracket == Some('(');
    let are_pairs = pairs.iter().any(|pairs| pairs.len() != 2) || lines.iter().any(is_tuple);
    if grids.are_drawn() && !(are_pairs && !pairs.is_empty() && !grids.has_wide_rows()) {
        return Ok((grids.read(reader)?, false));
    }
    let has_lists = grids.has_wide_rows();
    if !pairs.is_empty() && !has_lists {
        return Ok((reader.each(pairs, |pairs| pairs::read(&pairs, reader))?, false));
    }
    let names = names::find(&lines);
    // Above rows of numbers, `q1 q2 q3 q4` names the columns.
    let lists = columns::read(&lines, reader);
    let has_lists =
        has_lists || lists.as_ref().is_ok_and(|all| all.iter().any(|one| one.size() > 3));
    if !names.is_empty() && !has_lists {
        let are_several = names.iter().any(|names| names.len() > 1);
        return Ok((reader.each(names, |names| names::read(&names, reader))?, are_several));
    }
    let lists = lists.or_else(|error| grids.read_empty_boards(reader).ok_or(error))?;
    Ok((lists, false))
}

/// The source without a terminal's colours, NumPy's points and type names, or truth values, if it has any.
fn without_decoration(source: &Source) -> Option<Source> {
    let text = source.text();
    // NumPy prints whole floats as `0.` and `1.`, whose points are no empty squares.
    if ["[[0.", "[[1."].iter().any(|start| text.contains(start)) {
        let whole =
            ["0.0", "0."].iter().fold(text.to_owned(), |text, zero| text.replace(zero, "0"));
        let whole = ["1.0", "1."].iter().fold(whole, |text, one| text.replace(one, "1"));
        // Any other fraction would turn into a number that is not there.
        let is_bits = whole.split(|c: char| !c.is_ascii_digit()).all(|digits| digits.len() < 2);
        return is_bits.then(|| Source::new(source.name(), whole));
    }
    // A lone `false` is a solver's last word, not a square.
    let truths = [["True", "False"], ["true", "false"], ["TRUE", "FALSE"]];
    if let Some([yes, no]) = truths.into_iter().find(|[_, no]| text.matches(no).count() > 2) {
        return Some(Source::new(source.name(), text.replace(yes, "1").replace(no, "0")));
    }
    if !text.contains('\x1b') && !text.contains("np.int") {
        return None;
    }
    let mut parts = text.split("\x1b[");
    let mut uncoloured = parts.next().unwrap_or_default().to_owned();
    uncoloured.extend(parts.map(|part| part.split_once('m').map_or(part, |(_, rest)| rest)));
    let mut parts = uncoloured.split("np.int");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    plain.extend(
        parts.map(|part| part.split_once('(').map_or(part, |(_, rest)| rest).replacen(')', "", 1)),
    );
    Some(Source::new(source.name(), plain))
}
