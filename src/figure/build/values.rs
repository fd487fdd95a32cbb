//! The values that a figure writes on its boards, with one scale for all.

use std::sync::Arc;

use super::limits::check_cells;
use super::queens::{QueensFigure, SquareValues};
use super::subject::{NumberedSubject, Subject};
use crate::error::Error;
use crate::figure::queens::{ShownBoard, ShownValues, Situation, ValueScale};
use crate::queens::{Goal, Values};
use crate::words::ValueKind;

/// A value takes as much memory as this many cells of a carpet.
const CELLS_A_VALUE: u64 = 32;

impl QueensFigure {
    /// Refuses a board that cannot have the values, before any search is run on it.
    pub(super) fn check_values(&self) -> Result<(), Error> {
        self.boards.iter().map(|board| board.size()).try_for_each(|size| match &self.values {
            Some(SquareValues::Table(table)) => table.check_size(size),
            Some(SquareValues::Uses | SquareValues::Best) => Values::check_visited_size(size),
            Some(SquareValues::Conflicts) => Values::check_limit(size),
            None => Ok(()),
        })
    }

    /// Gives each board its values: the author's choice, or else those of its state.
    pub(super) fn add_values(&self, entries: &mut [NumberedSubject]) -> Result<(), Error> {
        let mut boards = Vec::new();
        for entry in entries {
            if let Subject::Board { shown, situation, look, .. } = &mut entry.subject {
                boards.push((&*shown, &**situation, look));
            }
        }
        if self.values.is_none() && !self.has_values_in_states() {
            return Ok(());
        }
        let differs = matches!(self.values, None | Some(SquareValues::Conflicts));
        let squares = boards.iter().map(|(shown, ..)| shown.board.size().pow(2) as u64);
        check_cells(if differs { squares.sum::<u64>() * CELLS_A_VALUE } else { 0 }, 0)?;

        let mut tables: Vec<Arc<Values>> = Vec::new();
        for (index, (shown, situation, _)) in boards.iter().enumerate() {
            let is_as_before = !differs && index > 0 && Arc::ptr_eq(boards[index - 1].0, shown);
            tables.push(if is_as_before {
                tables[index - 1].clone()
            } else {
                self.table(shown, situation)?
            });
        }
        let distinct: Vec<_> = tables.chunk_by(Arc::ptr_eq).map(|same| &*same[0]).collect();
        let scale =
            Arc::new(ValueScale::new(self.value_kind(), self.value_name.clone(), &distinct));
        for ((.., look), table) in boards.into_iter().zip(tables) {
            look.values = Some(ShownValues { table, scale: scale.clone() });
        }
        Ok(())
    }

    fn table(&self, shown: &ShownBoard, situation: &Situation) -> Result<Arc<Values>, Error> {
        let board = &shown.board;
        let size = board.size();
        let of_state = situation.state().and_then(|state| state.values.clone());
        Ok(Arc::new(match (&self.values, of_state) {
            (Some(SquareValues::Table(table)), _) => table.clone(),
            (Some(SquareValues::Uses), _) => Values::uses(board)?,
            (Some(SquareValues::Best), _) => Values::best(board, self.solver.goal)?,
            (Some(SquareValues::Conflicts), _) => {
                Values::conflicts(board, situation.queens(), shown.by)?
            }
            (None, Some(table)) => return Ok(table),
            (None, None) => Values::new(&vec![vec![None; size]; size])?,
        }))
    }

    fn value_kind(&self) -> ValueKind {
        match self.values {
            None | Some(SquareValues::Table(_)) => ValueKind::Given,
            Some(SquareValues::Uses) => ValueKind::Uses,
            Some(SquareValues::Best) if self.solver.goal == Goal::Lowest => ValueKind::Lowest,
            Some(SquareValues::Best) => ValueKind::Best,
            Some(SquareValues::Conflicts) => ValueKind::Conflicts(self.by),
        }
    }
}
