//! A first look at a file, to tell which form its placements have.

use std::collections::BTreeSet;

use super::names::{fens_of, names_of};
use super::numbers::{LineShape, NumberLine};
use super::signs::{Sign, SignRow};
use crate::input::table::{LabelledRow, LineKind, TableLine, TableText};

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
    /// Whether a sign stands before a weight, as in kilim's `♛42`.
    pub(super) has_weights: bool,
    rows: usize,
    sign_rows: usize,
    bit_rows: usize,
    has_wide_bits: bool,
    fens: usize,
    name_lines: usize,
    pub(super) has_several_names_a_line: bool,
    has_tuples: bool,
    longest_list: usize,
    shapes: [usize; LineShape::COUNT],
}

impl Survey {
    pub fn of(table: &TableText<'_>) -> Self {
        let mut survey = Self::default();
        let mut seen = 0;
        for line in table.lines() {
            if matches!(line.kind, LineKind::Row | LineKind::Title | LineKind::Stated) {
                seen += usize::from(survey.add(&line, table));
            }
            if seen == SURVEYED_LINES {
                break;
            }
        }
        survey
    }

    /// What a file of kilim's weighted boards gives.
    pub(super) fn of_weights() -> Self {
        Self { has_weights: true, ..Self::default() }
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
            self.has_weights |= row.has_weights;
            if row.has_signs() || row.is_bits() {
                let is_kept = |sign: &&Sign| !matches!(sign, Sign::Number(..0 | 2..));
                self.signs.extend(row.signs.iter().filter(is_kept));
            }
        }
        let numbers = NumberLine::of(line, table);
        if let Some(numbers) = &numbers {
            self.shapes[numbers.shape as usize] += 1;
            self.has_tuples |= line.bracket == Some('(');
            if numbers.shape == LineShape::List {
                self.longest_list = self.longest_list.max(numbers.items.len());
            }
        }
        row.is_some() || numbers.is_some()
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
            Form::Grids => self.has_crowns(),
            Form::Fens => true,
            Form::Names => self.has_several_names_a_line,
            Form::Numbers(_) => false,
        }
    }

    fn has_crowns(&self) -> bool {
        self.shows(Sign::Queen) || self.shows(Sign::Other('·')) || self.has_weights
    }

    /// Whether a line only names the squares of a grid again, as kilim's text does under each.
    pub(super) fn is_caption(&self, line: &TableLine<'_>) -> bool {
        let is_own_text = self.shows(Sign::Other('·')) || self.has_weights;
        is_own_text && (line.kind == LineKind::Title || names_of(line).is_some())
    }

    pub(super) fn form(&self) -> Form {
        use LineShape::{Dictionary, Indexed, List, Lone, Packed, Pair, Stated, Tuple};
        let tuples = self.count(Tuple);
        // Two lists of two bits are a grid; any other number of them are squares.
        let are_squares = !self.has_wide_bits && tuples > 0 && (tuples != 2 || self.has_tuples);
        let are_bits = self.bit_rows > 1 && 2 * self.bit_rows > self.rows && !are_squares;
        let has_signs = self.sign_rows > 1 && self.sign_rows > self.count(Pair);
        if self.has_crowns() {
            Form::Grids
        } else if self.fens > 0 {
            Form::Fens
        } else if self.count(Dictionary) > 0 {
            Form::Numbers(Dictionary)
        } else if has_signs || are_bits {
            Form::Grids
        } else if tuples > 2 * self.count(List) {
            Form::Numbers(Tuple)
        // Above rows of numbers, `q1 q2 q3 q4` names the columns.
        } else if self.name_lines > 0 && self.longest_list < 4 && self.count(Packed) == 0 {
            Form::Names
        } else if self.count(List) > 0 {
            Form::Numbers(List)
        } else if self.count(Packed) > 0 {
            Form::Numbers(Packed)
        } else if self.count(Pair) > 0 {
            Form::Numbers(Pair)
        } else if self.count(Indexed) >= self.count(Lone).max(1) {
            Form::Numbers(Indexed)
        } else if self.count(Lone) > 0 {
            Form::Numbers(Lone)
        } else {
            Form::Numbers(Stated)
        }
    }
}
