//! The states of a user's own algorithm, held so tightly that a million take little room.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::Arc;

use super::state::{Outcome, State};
use crate::error::{Error, ErrorKind};
use crate::input::Source;
use crate::queens::{Board, By, Square, Values, clashes};

/// The boards that an algorithm went through. They are shown, and never judged.
///
/// ```
/// use kilim::queens::{Board, States};
/// use kilim::{QueensFigure, QueensView, Steps};
///
/// let mut states = States::new(4)?;
/// states.push(&[(1, 2), (2, 4), (3, 4), (4, 3)], Some("$T = 0.9$"))?;
/// states.push(&[(1, 2), (2, 4), (3, 1), (4, 3)], None)?;
/// let view = QueensView::States(states, Steps::Usual);
/// assert_eq!(QueensFigure::new([Board::plain(4)?]).view(view).build()?.panel_count(), 2);
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct States(Arc<StateList>);

#[derive(Clone, Debug)]
struct StateList {
    board: Board,
    /// The queens of all states, one state after another.
    squares: Vec<(u16, u16)>,
    captions: String,
    entries: Vec<Entry>,
    /// By the index of their state.
    values: HashMap<usize, Arc<Values>>,
    source: Option<Source>,
}

/// Where one state's queens and caption end, and where its line starts in the source.
#[derive(Clone, Copy, Debug)]
struct Entry {
    squares: usize,
    caption: usize,
    offset: usize,
}

impl PartialEq for States {
    fn eq(&self, other: &Self) -> bool {
        let state = |of: &Self, index| of.state(index, &of.0.board, By::Rows);
        let alike = |index| state(self, index) == state(other, index);
        (self.size(), self.len()) == (other.size(), other.len()) && (0..self.len()).all(alike)
    }
}

impl Eq for States {}

impl States {
    /// None so far, for a board of this many rows.
    ///
    /// # Errors
    /// When `size` is 0 or above 1000.
    pub fn new(size: usize) -> Result<Self, Error> {
        Ok(Self(Arc::new(StateList {
            board: Board::plain(size)?,
            squares: Vec::new(),
            captions: String::new(),
            entries: Vec::new(),
            values: HashMap::new(),
            source: None,
        })))
    }

    /// Adds the next state. In its caption, `$…$` is TeX mathematics.
    ///
    /// # Errors
    /// When a queen is off the board or named twice, or the caption has over 1000 characters.
    pub fn push(&mut self, queens: &[Square], caption: Option<&str>) -> Result<(), Error> {
        self.push_from(0, queens, caption)
    }

    /// Gives the latest state numbers to show on its squares.
    ///
    /// # Errors
    /// When there is no state yet, or the table has another size than the board.
    pub fn set_values(&mut self, values: Values) -> Result<(), Error> {
        values.check_size(self.size())?;
        let no_state = || Error::new("there is no state for the values").with_hint("add one first");
        let latest = self.len().checked_sub(1).ok_or_else(no_state)?;
        Arc::make_mut(&mut self.0).values.insert(latest, Arc::new(values));
        Ok(())
    }

    /// The board's side.
    pub fn size(&self) -> usize {
        self.0.board.size()
    }

    /// How many states there are.
    pub fn len(&self) -> usize {
        self.0.entries.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    pub(crate) fn has_values(&self) -> bool {
        !self.0.values.is_empty()
    }

    /// `offset` is where its line starts in the source.
    pub(super) fn push_from(
        &mut self,
        offset: usize,
        queens: &[Square],
        caption: Option<&str>,
    ) -> Result<(), Error> {
        let list = Arc::make_mut(&mut self.0);
        let caption = crate::input::checked_caption(caption.unwrap_or_default())?;
        queens.iter().try_for_each(|&queen| list.board.check_square(queen))?;
        let start = list.squares.len();
        list.squares.extend(queens.iter().map(|&(row, column)| (row as u16, column as u16)));
        list.squares[start..].sort_unstable();
        if let Some(&[(row, column), _]) =
            list.squares[start..].windows(2).find(|pair| pair[0] == pair[1])
        {
            list.squares.truncate(start);
            let message = format!("the square in row {row}, column {column} is named twice");
            return Err(Error::new(message).with_hint("name each queen's square once"));
        }
        list.captions.push_str(caption);
        let entry = Entry { squares: list.squares.len(), caption: list.captions.len(), offset };
        list.entries.push(entry);
        Ok(())
    }

    /// Keeps the file, so that a later error can quote a state's line.
    pub(super) fn read_from(mut self, source: &Source) -> Self {
        Arc::make_mut(&mut self.0).source = Some(source.clone());
        self
    }

    /// An error about the state at an index, at its line if it was read from a file.
    pub(crate) fn locate(&self, index: usize, error: Error) -> Error {
        let offset = self.0.entries[index].offset;
        match &self.0.source {
            Some(source) => error.with_kind(ErrorKind::Input).at(source.place(offset..usize::MAX)),
            None => error.about(&format!("state {}", index + 1)),
        }
    }

    fn span(&self, index: usize, end: impl Fn(&Entry) -> usize) -> Range<usize> {
        let entries = &self.0.entries;
        index.checked_sub(1).map_or(0, |before| end(&entries[before]))..end(&entries[index])
    }

    /// The state at an index on a board, whose fixed queens stand in every state.
    pub(crate) fn state(&self, index: usize, board: &Board, by: By) -> State {
        let size = self.size();
        // As lines and places, which sort in the order that the lines are filled.
        let with_fixed = |index: Option<usize>| {
            let span = index.map(|index| self.span(index, |entry| entry.squares));
            let squares = self.0.squares[span.unwrap_or_default()].iter();
            let squares = squares.map(|&(row, column)| (row.into(), column.into()));
            let all = squares.chain(board.fixed().iter().copied());
            let mut queens: Vec<_> = all.map(|queen| by.line_and_place(queen, size)).collect();
            queens.sort_unstable();
            queens.dedup();
            queens
        };
        let now = with_fixed(Some(index));
        let before = with_fixed(index.checked_sub(1));
        let without = |queens: &[Square], others: &[Square]| {
            queens.iter().copied().filter(|queen| others.binary_search(queen).is_err()).collect()
        };
        let is_solved = now.len() == size
            && !now.iter().any(|&queen| board.is_blocked(by.square(queen, size)))
            && clashes(&now).is_empty();
        let caption = &self.0.captions[self.span(index, |entry| entry.caption)];
        let state = State {
            number: index + 1,
            outcome: if is_solved { Outcome::Solved } else { Outcome::Open },
            added: without(&now, &before),
            taken_back: without(&before, &now),
            queens: now,
            caption: (!caption.is_empty()).then(|| caption.to_owned()),
            values: self.0.values.get(&index).cloned(),
            ..State::START
        };
        state.turned_back(by, size)
    }
}
