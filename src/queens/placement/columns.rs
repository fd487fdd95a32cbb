//! The column of each row's queen: `3 6 2 5 1 4`, `362514`, or one on each line.

use super::lines::{Line, Piece};
use super::model::Placement;
use super::pairs::{self, Pair};
use super::reader::Reader;
use crate::error::Error;
use crate::input::{NumberError, is_missing_value, is_space, parse_number};

/// The numbers of one line.
struct List<'a> {
    items: Vec<Piece<'a>>,
    /// Whether a label with words, such as `Total:`, stood before them.
    is_named: bool,
    /// Whether a blank line or a title stands above.
    starts_run: bool,
}

pub(super) fn read(lines: &[Line<'_>], reader: &Reader<'_>) -> Result<Vec<Placement>, Error> {
    let mut lists = lists_of(lines);
    let is_only = lists.len() == 1;
    lists.iter_mut().for_each(|list| unpack(&mut list.items, is_only));
    let longest = lists.iter().map(|list| list.items.len()).max().unwrap_or(0);
    if longest > 2 || is_only {
        // A lone number among lists is a size or a count, and so is the pair in `4 solutions of 6`.
        lists.retain(|list| is_only || list.items.len() > if list.is_named { 2 } else { 1 });
        let skipped = usize::from(are_numbered(&lists, reader));
        return reader.each(&lists, |list| placement(&list.items[skipped..], reader));
    }
    if longest == 2 {
        return read_pairs(lists, lines.iter().any(names_column_first), reader);
    }
    if lists.iter().any(|list| !list.is_named) {
        lists.retain(|list| !list.is_named);
    }
    read_runs(&lists, false, reader)
}

/// Lines of a row and a column. A lone number among them is a size or a count.
fn read_pairs(
    mut lists: Vec<List<'_>>,
    is_column_first: bool,
    reader: &Reader<'_>,
) -> Result<Vec<Placement>, Error> {
    let text = reader.source.text();
    let is_half = |list: &&List<'_>| {
        let is_second = |only: Piece<'_>| text[..only.start].ends_with([',', ';']);
        matches!(list.items[..], [only] if is_second(only) && !list.is_named)
    };
    if let Some(half) = lists.iter().find(is_half) {
        let error = reader.source.error(half.items[0].span(), "a value is missing before this one");
        return Err(error.with_hint("give each queen a row and a column"));
    }
    lists.retain(|list| list.items.len() == 2);
    if is_column_first {
        lists.iter_mut().for_each(|list| list.items.reverse());
    }
    let has_each_row_once =
        is_permutation(lists.iter().flat_map(|l| values(&l.items[..1])).collect());
    read_runs(&lists, has_each_row_once, reader)
}

/// Whether a line is the header `column,row`.
fn names_column_first(line: &Line<'_>) -> bool {
    let names: Vec<_> = line.piece.items().take(3).map(|item| item.text.to_lowercase()).collect();
    names == ["column", "row"] || names == ["col", "row"]
}

/// A placement for each run of lines, unless the gaps between them are known to mean nothing.
fn read_runs(
    lists: &[List<'_>],
    is_one: bool,
    reader: &Reader<'_>,
) -> Result<Vec<Placement>, Error> {
    let is_one = is_one || lists.iter().all(|list| list.starts_run);
    reader.each(lists.chunk_by(|_, next| is_one || !next.starts_run), |run| one_a_line(run, reader))
}

fn lists_of<'a>(lines: &[Line<'a>]) -> Vec<List<'a>> {
    let mut lists = Vec::new();
    let mut starts_run = true;
    for line in lines {
        match numbers_of(line) {
            Some((items, is_named)) => {
                lists.push(List { items, is_named, starts_run });
                starts_run = false;
            }
            None => starts_run = true,
        }
    }
    lists
}

/// A line's items if most are numbers, so that a slip in one is reported and not skipped.
fn numbers_of<'a>(line: &Line<'a>) -> Option<(Vec<Piece<'a>>, bool)> {
    if line.is_comment() {
        return None;
    }
    if let Some(pair) = spelled_pair(line.piece) {
        return Some((pair.to_vec(), false));
    }
    let rest = line.piece.after_label();
    let label = &line.piece.text[..rest.start - line.piece.start];
    let mut items: Vec<_> =
        rest.items().filter(|item| !matches!(item.text, "-" | "->" | "→" | "*")).collect();
    // The `2.` or `2)` of a numbered list.
    let is_ordinal = |first: &Piece<'_>| {
        let closes = rest.text[first.span().end - rest.start..].starts_with(')');
        closes || first.text.strip_suffix('.').is_some_and(|_| !items[1].text.ends_with('.'))
    };
    if items.len() > 1 && is_ordinal(&items[0]) {
        items.remove(0);
    }
    let is_number =
        |item: &Piece<'_>| parse_number(item.text, None) != Err(NumberError::NotANumber);
    let has_digit = |item: &Piece<'_>| item.text.starts_with(|c: char| c.is_ascii_digit());
    let numbers = items.iter().filter(|item| is_number(item)).count();
    let is_slipped =
        numbers > 0 && items.iter().all(|item| has_digit(item) || is_missing_value(item.text));
    if 2 * numbers <= items.len() && !is_slipped {
        return None;
    }
    let is_word = |item: &&Piece<'_>| {
        item.text.len() > 1
            && item.text.chars().all(char::is_alphabetic)
            && !is_missing_value(item.text)
    };
    let words = items.iter().take_while(is_word).count();
    let has_name = label.contains(char::is_alphabetic) && !label.contains(char::is_numeric);
    items.drain(..words);
    Some((items, has_name || words > 0))
}

/// The numbers of a line like `Queen 1: row 0, column 3`.
fn spelled_pair(line: Piece<'_>) -> Option<Pair<'_>> {
    let words: Vec<_> = line.split(|c| !c.is_alphanumeric() && c != '-').collect();
    let after = |names: &[&str]| {
        let is_name = |word: &str| names.iter().any(|name| word.eq_ignore_ascii_case(name));
        let pair = words.windows(2).find(|pair| is_name(pair[0].text))?;
        pair[1].text.parse::<i64>().is_ok().then_some(pair[1])
    };
    Some([after(&["row"])?, after(&["col", "column"])?])
}

/// Cuts `362514` into digits. Among other lines, a number up to 1000 may be a column or a count.
fn unpack(items: &mut Vec<Piece<'_>>, is_only: bool) {
    let (&[packed] | &[_, packed]) = &items[..] else { return };
    let digits = packed.text.len();
    let is_long = digits > 3 && packed.text != "1000" || is_only && items.len() == 1;
    if is_long && digits <= 10 && packed.text.bytes().all(|byte| byte.is_ascii_digit()) {
        *items = (0..digits).map(|at| packed.slice(at..at + 1)).collect();
    }
}

fn values(items: &[Piece<'_>]) -> Vec<i64> {
    items.iter().map(|item| parse_number(item.text, None).unwrap_or(-1)).collect()
}

pub(in crate::queens) fn is_permutation(mut values: Vec<i64>) -> bool {
    values.sort_unstable();
    let first = values.first().map_or(0, |&first| first.clamp(0, 1));
    values.iter().copied().eq(first..first + values.len() as i64)
}

/// Whether each list starts with its own number, as in the output of UVa 750.
fn are_numbered(lists: &[List<'_>], reader: &Reader<'_>) -> bool {
    let firsts: Vec<_> = lists.iter().flat_map(|list| values(&list.items[..1])).collect();
    let counts = firsts.first().is_some_and(|first| matches!(first, 0 | 1))
        && firsts
            .windows(2)
            .all(|pair| pair[1] - 1 == pair[0] || pair[1] == firsts[0] && pair[0] != pair[1]);
    let is_set_apart = |list: &List<'_>| {
        let gap =
            |at: usize| &reader.source.text()[list.items[at].span().end..list.items[at + 1].start];
        gap(0).len() > gap(1).len() + 1 || gap(0) != gap(1) && !gap(0).chars().all(is_space)
    };
    let rest_fits = |list: &List<'_>| {
        values(&list.items[1..]).iter().all(|&value| value < list.items.len() as i64)
    };
    let is_whole = |list: &List<'_>| {
        is_permutation(values(&list.items)) || reader.size == Some(list.items.len())
    };
    let rest_is_whole = |list: &List<'_>| is_permutation(values(&list.items[1..]));
    counts
        && lists.iter().all(|list| list.items.len() > 2 && rest_fits(list))
        && (lists.iter().all(is_set_apart)
            || lists.len() > 1
                && !lists.iter().all(is_whole)
                && (lists.len() > 2 || lists.iter().all(rest_is_whole)))
}

/// Successive lines with a column each, or with a row and a column.
fn one_a_line(run: &[List<'_>], reader: &Reader<'_>) -> Result<Placement, Error> {
    let lasts: Vec<_> = run.iter().filter_map(|list| list.items.last().copied()).collect();
    let firsts: Vec<_> = run.iter().map(|list| list.items[0]).collect();
    let numbers = values(&firsts);
    let size = run.len();
    if run[0].items.len() == 1 {
        let is_size = numbers[0] == size as i64 - 1 && size > 4 && reader.size != Some(size);
        let skipped = usize::from(is_size && is_permutation(numbers[1..].to_vec()));
        return placement(&lasts[skipped..], reader);
    }
    let is_whole = reader.size.is_none_or(|known| known == size)
        && values(&lasts).iter().all(|&column| column <= size as i64);
    if is_whole && numbers.is_sorted() && is_permutation(numbers) {
        return placement(&lasts, reader);
    }
    let pairs: Vec<Pair<'_>> = firsts.into_iter().zip(lasts).map(Pair::from).collect();
    pairs::read(&pairs, reader)
}

fn placement(items: &[Piece<'_>], reader: &Reader<'_>) -> Result<Placement, Error> {
    let size = items.len();
    let span = items[0].start..items[items.len() - 1].span().end;
    let indices: Vec<_> = items.iter().map(|&item| reader.index(item)).collect::<Result<_, _>>()?;
    reader.check_size(size, span.clone())?;
    let (first, assumed) = reader.first(&indices, size);
    let queens =
        (1..).zip(indices).map(|(row, index)| Ok((row, reader.on_board(index, first, size)?)));
    let placement = reader.placement(size, queens.collect::<Result<_, Error>>()?, span)?;
    Ok(placement.assuming_origin(assumed))
}
