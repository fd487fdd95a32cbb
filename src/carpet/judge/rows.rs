//! An answer seen line by line, which is how a broken one shows where its parts lie.

use crate::carpet::Cell;
use crate::carpet::area::{has_area, n_filling};
use crate::input::{NumberError, Token, Tokens};

/// A token's value, with one beyond 64 bits saturated.
#[inline]
pub(super) fn value(token: Token<'_>) -> Option<i64> {
    match token.integer() {
        Ok(value) => Some(value),
        Err(NumberError::Overflow) if token.text.starts_with('-') => Some(i64::MIN),
        Err(NumberError::Overflow) => Some(i64::MAX),
        Err(_) => None,
    }
}

/// Takes two whole numbers.
#[inline]
pub(super) fn take_pair<'a>(tokens: &mut impl Iterator<Item = Token<'a>>) -> Option<Cell> {
    Some((value(tokens.next()?)?, value(tokens.next()?)?))
}

/// Whether two cells share an edge.
#[inline]
pub(super) fn touch(a: Cell, b: Cell) -> bool {
    a.0.abs_diff(b.0).saturating_add(a.1.abs_diff(b.1)) == 1
}

/// A run of tokens, which is read again when needed rather than stored.
#[derive(Clone, Debug)]
pub(super) struct Stretch<'a> {
    pub start: Tokens<'a>,
    pub count: usize,
}

impl<'a> Stretch<'a> {
    /// Takes `count` tokens, or all that are left.
    pub fn take(tokens: &mut Tokens<'a>, count: usize) -> Self {
        Self { start: tokens.clone(), count: tokens.take(count).count() }
    }

    pub fn tokens(&self) -> impl Iterator<Item = Token<'a>> + use<'a> {
        self.start.clone().take(self.count)
    }

    pub fn line(&self) -> Option<usize> {
        self.start.peek().map(|token| token.line)
    }

    /// The first token that is not a number.
    pub fn first_word(&self) -> Option<Token<'a>> {
        self.tokens().find(|&token| value(token).is_none())
    }

    /// The cells before the first token that is not a number.
    pub fn cells(&self) -> impl Iterator<Item = Cell> + use<'a> {
        let mut tokens = self.tokens();
        std::iter::from_fn(move || take_pair(&mut tokens)).fuse()
    }

    /// Whether this is an `H W` with the area for `n`.
    pub fn is_header(&self, n: usize) -> bool {
        self.count == 2 && self.cells().any(|sides| has_area(n, sides))
    }

    /// Whether this is an unbroken path of exactly `length` cells.
    pub fn is_snake(&self, length: usize) -> bool {
        let mut last = None;
        let joined = |&cell: &Cell| last.replace(cell).is_none_or(|last| touch(last, cell));
        self.count == 2 * length && self.cells().take_while(joined).count() == length
    }
}

/// The tokens from a cursor to the end of the next line that has any.
#[derive(Clone, Debug)]
pub(super) struct Row<'a> {
    pub stretch: Stretch<'a>,
    /// How many tokens are not whole numbers.
    pub words: usize,
    pub end: Tokens<'a>,
}

impl<'a> Row<'a> {
    pub fn at(start: &Tokens<'a>) -> Option<Self> {
        let line = start.peek()?.line;
        let mut end = start.clone();
        let mut ahead = start.clone();
        let mut count = 0;
        let mut words = 0;
        while let Some(token) = ahead.next().filter(|token| token.line == line) {
            count += 1;
            words += usize::from(value(token).is_none());
            end = ahead.clone();
        }
        Some(Self { stretch: Stretch { start: start.clone(), count }, words, end })
    }

    pub fn following(&self) -> Option<Self> {
        Self::at(&self.end)
    }

    /// Whether the row has just the numbers for `length` cells.
    pub fn holds(&self, length: usize) -> bool {
        self.words == 0 && self.stretch.count == 2 * length
    }

    /// The row's two numbers, if it has nothing else.
    fn pair(&self) -> Option<Cell> {
        self.holds(1).then(|| self.stretch.cells().next())?
    }

    /// Whether the row is a message rather than a snake with a slip in it.
    pub fn is_prose(&self) -> bool {
        2 * self.words > self.stretch.count
    }

    /// Whether the row looks like an `H W`, even if snake 1 below it has the wrong length.
    pub fn may_open_case(&self) -> bool {
        self.opens_case() || (self.has_carpet_area() && self.end.peek().is_some())
    }

    /// Whether the row is an `H W` by its values too, and no snake that has just one cell.
    pub fn surely_opens_case(&self) -> bool {
        (self.has_carpet_area() || self.pair() == Some((0, 0))) && self.opens_case()
    }

    fn has_carpet_area(&self) -> bool {
        self.pair().and_then(n_filling).is_some()
    }

    /// Whether the row is an `H W`: two numbers above the two of snake 1.
    fn opens_case(&self) -> bool {
        let Some(sides) = self.pair() else { return false };
        let next = self.following().filter(|row| row.holds(1));
        // Of three pairs in a row the first is a cell, unless they start with the case N = 1.
        sides == (0, 0)
            || next.is_some_and(|next| {
                sides == (1, 1) || !next.following().is_some_and(|row| row.holds(1))
            })
    }
}

/// The rows from a cursor on, each read only when it is asked for.
pub(super) fn rows<'a>(start: &Tokens<'a>) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
    let mut cursor = start.clone();
    std::iter::from_fn(move || Row::at(&cursor).inspect(|row| cursor = row.end.clone()))
}

/// The rows from a case's first snake up to the next case.
pub(super) fn body<'a>(start: &Tokens<'a>) -> impl Iterator<Item = Row<'a>> + Clone + use<'a> {
    let mut first = true;
    rows(start).take_while(move |row| {
        let belongs = first || !row.opens_case();
        first = first && row.is_prose();
        belongs
    })
}
