//! A first look at a file, to tell which form its placements have.

use std::collections::BTreeSet;

use super::headings::PairHeader;
use super::names::{fens_of, names_of};
use super::numbers::{LineShape, NumberLine, is_padded_list};
use super::signs::{Sign, SignRow};
use crate::input::table::{Field, LabelledRow, LineKind, TableLine, TableText};

/// The start of a long file shows its form. A later line in another form gets a note.
const SURVEYED_LINES: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Grids,
    Fens,
    Names,
    Numbers(LineShape),
}

/// How many lines of each form a file has, and the signs of its grids.
#[derive(Default)]
pub(in crate::queens) struct Survey {
    /// With every number but 0 and 1 left out.
    signs: BTreeSet<Sign>,
    rows: usize,
    sign_rows: usize,
    bit_rows: usize,
    has_wide_bits: bool,
    fens: usize,
    name_lines: usize,
    pub(super) has_several_names_a_line: bool,
    has_tuples: bool,
    longest_list: usize,
    /// The lists with `_` or -1 among numbers, and whether one of them could be no row of a grid.
    padded_lists: usize,
    has_padded_columns: bool,
    has_inner_padding: bool,
    starts_with_padding: bool,
    /// The lists of three numbers without brackets, and those of them whose first counts on.
    triples: usize,
    numbered_triples: usize,
    last_number: Option<i64>,
    /// Whether a header names a row or a column, or else any two things.
    header_is_stated: Option<bool>,
    shapes: [usize; LineShape::COUNT],
}

impl Survey {
    pub fn of(table: &TableText<'_>) -> Self {
        let mut survey = Self::default();
        let mut seen = 0;
        for line in table.lines() {
            if matches!(line.kind, LineKind::Row | LineKind::Title | LineKind::Stated) {
                seen += usize::from(survey.add(&line, table));
            } else if survey.rows == 0 && is_padded_list(&line) {
                survey.starts_with_padding = true;
            }
            if seen == SURVEYED_LINES {
                break;
            }
        }
        survey
    }

    /// Counts a line, and says whether it is in any form.
    fn add(&mut self, line: &TableLine<'_>, table: &TableText<'_>) -> bool {
        if fens_of(line).next().is_some() {
            self.fens += 1;
            return true;
        }
        if let Some(names) = names_of(line) {
            self.name_lines += 1;
            self.has_several_names_a_line |= names.len() > 1;
            return true;
        }
        let row = SignRow::of(line);
        if let Some(row) = &row {
            self.rows += 1;
            self.sign_rows += usize::from(row.has_signs());
            self.bit_rows += usize::from(row.is_bits());
            self.has_wide_bits |= row.is_bits() && row.width() > 2;
            if row.is_drawn() {
                let is_kept = |sign: &&Sign| !matches!(sign, Sign::Number(..0 | 2..));
                self.signs.extend(row.signs.iter().filter(is_kept));
            }
        }
        let numbers = NumberLine::of(line, table);
        if let Some(numbers) = &numbers {
            self.shapes[numbers.shape as usize] += 1;
            self.has_tuples |= line.bracket == Some('(');
            if numbers.shape == LineShape::List {
                self.add_list(line, numbers);
            }
        } else if let Some(header) = PairHeader::of(line, table) {
            self.header_is_stated = self.header_is_stated.max(Some(header.is_stated));
        }
        row.is_some() || numbers.is_some()
    }

    fn add_list(&mut self, line: &TableLine<'_>, list: &NumberLine<'_>) {
        self.longest_list = self.longest_list.max(list.items.len());
        if is_padded_list(line) {
            self.padded_lists += 1;
            let is_queen = |item: &Field<'_>| item.value().is_some_and(|column| column >= 0);
            let is_other = |item: &Field<'_>| is_queen(item) && item.text != "1";
            self.has_padded_columns |= list.items.iter().any(is_other);
            self.has_inner_padding |=
                list.items.iter().skip_while(|item| is_queen(item)).any(is_queen);
        } else if list.items.len() == 3 && line.bracket.is_none() {
            let number = list.items[0].value();
            let counts_on = self.last_number.is_some_and(|last| number == last.checked_add(1));
            self.triples += 1;
            self.numbered_triples += usize::from(counts_on || matches!(number, Some(0 | 1)));
            self.last_number = number;
        }
    }

    /// Whether its `_` and -1 stand in lists, unless they make a grid.
    pub(super) fn has_padding(&self) -> bool {
        let is_broken_grid =
            self.padded_lists > 1 && self.has_inner_padding && !self.has_padded_columns;
        let is_only_padding = self.rows == 0 && self.starts_with_padding;
        is_only_padding || self.padded_lists > 0 && !is_broken_grid && !self.shows(Sign::Queen)
    }

    /// Whether its lines of three numbers are pairs, each with its number or another fact.
    fn has_pairs_in_triples(&self) -> bool {
        let last = self.last_number.unwrap_or(0);
        let are_numbered = self.numbered_triples == self.triples
            && (self.header_is_stated.is_some() || last > 2 && self.triples > 3);
        self.triples > 0
            && self.triples == self.count(LineShape::List)
            && (are_numbered || self.header_is_stated == Some(true))
    }

    pub fn shows(&self, sign: Sign) -> bool {
        self.signs.contains(&sign)
    }

    pub(super) fn count(&self, shape: LineShape) -> usize {
        self.shapes[shape as usize]
    }

    /// Whether only a placement could be written so.
    pub(super) fn names_queens(&self) -> bool {
        match self.form() {
            Form::Grids => self.shows(Sign::Queen),
            Form::Fens => true,
            Form::Names => self.has_several_names_a_line,
            Form::Numbers(_) => false,
        }
    }

    pub(super) fn form(&self) -> Form {
        use LineShape::{Dictionary, Indexed, List, Lone, Packed, Pair, Tuple};
        let tuples = self.count(Tuple);
        // Two lists of two bits are a grid; any other number of them are squares.
        let are_squares = !self.has_wide_bits && tuples > 0 && (tuples != 2 || self.has_tuples);
        let are_bits = self.bit_rows > 1 && 2 * self.bit_rows > self.rows && !are_squares;
        let has_signs = self.sign_rows > 1 && self.sign_rows > self.count(Pair);
        if self.shows(Sign::Queen) {
            Form::Grids
        } else if self.fens > 0 {
            Form::Fens
        } else if self.count(Dictionary) > 0 {
            Form::Numbers(Dictionary)
        } else if self.has_pairs_in_triples() && !are_bits {
            Form::Numbers(Pair)
        } else if has_signs || are_bits {
            Form::Grids
        } else if tuples > 2 * self.count(List) {
            Form::Numbers(Tuple)
        // Above rows of numbers, `q1 q2 q3 q4` names the columns.
        } else if self.name_lines > 0 && self.longest_list < 4 && self.count(Packed) == 0 {
            Form::Names
        } else if self.count(List) > 0 || self.has_padding() {
            Form::Numbers(List)
        } else if self.count(Packed) > 0 {
            Form::Numbers(Packed)
        } else if self.count(Pair) > 0 {
            Form::Numbers(Pair)
        } else if self.count(Indexed) >= self.count(Lone).max(1) {
            Form::Numbers(Indexed)
        } else {
            Form::Numbers(Lone)
        }
    }
}
