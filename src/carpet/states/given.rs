//! Rectangles with the snakes that lie in them so far. Each is held as what changed.

use std::sync::Arc;

use crate::carpet::model::{Cell, MAX_N, Step};
use crate::error::{Error, ErrorKind, Limit};
use crate::input::checked_caption;

/// The most cells of one state.
pub(super) const MOST_CELLS: usize = 1_000_000;

/// A snake's cells from its head. It has none before it is laid.
type Body = Arc<[Cell]>;

/// The carpet at one step, with what it was at the step before.
#[derive(Clone, Debug)]
pub(crate) struct State {
    /// From 1.
    pub number: usize,
    pub height: usize,
    pub width: usize,
    /// The user's words, as they were typed.
    pub caption: Option<String>,
    /// Snake 1 first, up to the highest of any state.
    snakes: Vec<Body>,
    before: Vec<Body>,
}

impl State {
    /// The highest number of a snake in any state.
    pub fn n(&self) -> usize {
        self.snakes.len()
    }

    /// A snake's cells from its head.
    pub fn cells(&self, snake: usize) -> &[Cell] {
        &self.snakes[snake - 1]
    }

    /// The same at the step before.
    pub fn cells_before(&self, snake: usize) -> &[Cell] {
        &self.before[snake - 1]
    }

    /// The snakes that have cells, by their numbers.
    pub fn laid(&self) -> impl Iterator<Item = usize> + Clone {
        (1..=self.n()).filter(|&snake| !self.cells(snake).is_empty())
    }

    pub fn has_changed(&self, snake: usize) -> bool {
        !Arc::ptr_eq(&self.snakes[snake - 1], &self.before[snake - 1])
    }

    /// How often a snake changes direction.
    pub fn turns(&self, snake: usize) -> usize {
        let is_turn = |three: &&[Cell]| {
            let steps = Step::between(three[0], three[1]).zip(Step::between(three[1], three[2]));
            steps.is_some_and(|(step, next)| step != next)
        };
        self.cells(snake).windows(3).filter(is_turn).count()
    }
}

/// The carpets that an algorithm went through. They are shown, and never judged.
///
/// ```
/// use kilim::CarpetFigure;
/// use kilim::carpet::States;
///
/// let mut states = States::new();
/// states.push_grid(&[[1, 3, 0], [3, 3, 0]], Some("the odd ones"))?;
/// states.push_grid(&[[1, 3, 2], [3, 3, 2]], None)?;
/// assert_eq!(CarpetFigure::states(states).build()?.panel_count(), 2);
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct States {
    entries: Vec<Entry>,
    /// For all states in turn: each snake that changed, and how many cells it then has.
    changes: Vec<(u16, u32)>,
    /// Those cells, each as its index in its rectangle.
    cells: Vec<u32>,
    captions: String,
    /// The snakes of the latest state, snake 1 first.
    latest: Vec<Vec<Cell>>,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    height: u32,
    width: u32,
    changes: u32,
    caption_length: u32,
}

impl States {
    /// None so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the next state as rows of snake numbers, with 0 for an empty cell. A snake keeps its
    /// head from the state before. In the caption, `$…$` is TeX mathematics.
    ///
    /// # Errors
    /// When the rows differ in length, or as for [`States::push`].
    pub fn push_grid(
        &mut self,
        rows: &[impl AsRef<[usize]>],
        caption: Option<&str>,
    ) -> Result<(), Error> {
        let width = rows.first().map_or(0, |row| row.as_ref().len());
        check_sides(rows.len(), width)?;
        let mut snakes = Vec::new();
        for (row, numbers) in (1..).zip(rows.iter().map(AsRef::as_ref)) {
            if numbers.len() != width {
                let message = format!("row {row} has {} cells, and row 1 {width}", numbers.len());
                return Err(Error::new(message).with_hint("write 0 for an empty cell"));
            }
            for (column, &snake) in (1..).zip(numbers).filter(|(_, snake)| **snake > 0) {
                check_number(snake, rows.len(), width)?;
                snakes.resize(snakes.len().max(snake), Vec::new());
                snakes[snake - 1].push((row, column));
            }
        }
        for (index, cells) in snakes.iter_mut().enumerate() {
            let before = self.latest.get(index).map_or(&[][..], Vec::as_slice);
            *cells = super::order::in_order(std::mem::take(cells), index + 1, before);
        }
        self.push((rows.len(), width), snakes, caption)
    }

    /// Adds the next state as its (height, width) and each snake's cells from its head, snake 1
    /// first. A snake may be unfinished, or have no cell.
    ///
    /// # Errors
    /// When a cell is off the rectangle, that has over a million cells or too few for a snake's
    /// number, or the caption has over 1000 characters.
    pub fn push(
        &mut self,
        (height, width): (usize, usize),
        mut snakes: Vec<Vec<Cell>>,
        caption: Option<&str>,
    ) -> Result<(), Error> {
        check_sides(height, width)?;
        let caption = checked_caption(caption.unwrap_or_default())?;
        snakes.truncate(snakes.iter().rposition(|cells| !cells.is_empty()).map_or(0, |at| at + 1));
        check_number(snakes.len(), height, width)?;
        let is_off = |&&(row, column): &&Cell| {
            !(1..=height as i64).contains(&row) || !(1..=width as i64).contains(&column)
        };
        if let Some((row, column)) = snakes.iter().flatten().find(is_off) {
            let message = format!("({row}, {column}) is off the {height} × {width} carpet");
            return Err(Error::new(message).with_hint("rows and columns count from 1"));
        }

        let n = snakes.len().max(self.latest.len());
        snakes.resize(n, Vec::new());
        self.latest.resize(n, Vec::new());
        let known = self.changes.len();
        for ((snake, cells), before) in (1..).zip(&snakes).zip(&self.latest) {
            if cells != before {
                self.changes.push((snake, cells.len() as u32));
                let index = |&(row, column): &Cell| ((row - 1) * width as i64 + column - 1) as u32;
                self.cells.extend(cells.iter().map(index));
            }
        }
        self.captions.push_str(caption);
        self.entries.push(Entry {
            height: height as u32,
            width: width as u32,
            changes: (self.changes.len() - known) as u32,
            caption_length: caption.len() as u32,
        });
        self.latest = snakes;
        Ok(())
    }

    /// How many states there are.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// The highest number of a snake in any state.
    pub(crate) fn n(&self) -> usize {
        self.latest.len()
    }

    /// The states whose numbers are wanted, in their order.
    pub(crate) fn picked(&self, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = State> {
        let mut snakes = vec![Body::default(); self.n()];
        let mut changes = self.changes.iter();
        let mut cells = self.cells.iter();
        let mut captions = self.captions.as_str();
        (1..).zip(&self.entries).filter_map(move |(number, entry)| {
            let before = is_wanted(number).then(|| snakes.clone());
            let cell =
                |at: &u32| (i64::from(at / entry.width) + 1, i64::from(at % entry.width) + 1);
            for &(snake, length) in changes.by_ref().take(entry.changes as usize) {
                snakes[usize::from(snake) - 1] =
                    cells.by_ref().take(length as usize).map(cell).collect();
            }
            let caption;
            (caption, captions) = captions.split_at(entry.caption_length as usize);
            before.map(|before| State {
                number,
                height: entry.height as usize,
                width: entry.width as usize,
                caption: (!caption.is_empty()).then(|| caption.to_owned()),
                snakes: snakes.clone(),
                before,
            })
        })
    }
}

pub(super) fn check_sides(height: usize, width: usize) -> Result<(), Error> {
    if (1..=MOST_CELLS).contains(&height.saturating_mul(width)) {
        return Ok(());
    }
    let message =
        format!("a state of {height} × {width} is outside the limit of 1 to {MOST_CELLS} cells");
    Err(Error::of(ErrorKind::Limit(Limit::Cells), message).with_hint("run it for a smaller N"))
}

/// A number that no snake of this rectangle can have is most likely several digits run together.
pub(super) fn check_number(snake: usize, height: usize, width: usize) -> Result<(), Error> {
    if snake <= MAX_N.min(height * width) {
        return Ok(());
    }
    Err(Error::new(format!("a {height} × {width} carpet has no room for snake {snake}"))
        .with_hint("put a space between the numbers of two cells"))
}
