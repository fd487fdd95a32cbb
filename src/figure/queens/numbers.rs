//! The numbers on a board's squares: weights, diagonals or values, and the digits that they get.

use std::sync::Arc;

use crate::queens::{Board, Square, Values};
use crate::words::{CellNames, Diagonal, Label, ValueKind, Words};

/// The most characters of a decimal as it was typed, and of one that is rounded.
const LONGEST_TYPED: usize = 8;
const LONGEST_ROUNDED: usize = 6;
/// Whole values may be as long as weights.
const LONGEST_WHOLE: usize = 11;

/// How all the numbers of a board are written.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Digits {
    /// As the file has them.
    Typed,
    Decimals(usize),
    /// With an exponent, after so many decimals.
    Scientific(usize),
}

impl Digits {
    /// With a plain hyphen for a minus sign.
    fn write(self, number: f64, typed: Option<&str>) -> String {
        let text = match (self, typed) {
            (Self::Typed, Some(typed)) => return typed.into(),
            (Self::Typed, None) => number.to_string(),
            (Self::Scientific(_), _) if number == 0.0 => return "0".into(),
            (Self::Scientific(decimals), _) => format!("{number:.decimals$e}"),
            (Self::Decimals(decimals), _) => format!("{number:.decimals$}"),
        };
        // What rounds to zero has no sign.
        let is_zero = text.parse() == Ok(0.0);
        if is_zero { text.trim_start_matches('-').into() } else { text }
    }
}

/// One way to write a board's numbers, with the longest text that it gives.
#[derive(Clone, Debug)]
pub(super) struct NumberForm {
    pub digits: Digits,
    pub longest: String,
}

impl NumberForm {
    fn of<'a>(digits: Digits, numbers: impl Iterator<Item = (f64, Option<&'a str>)>) -> Self {
        let texts = numbers.map(|(number, typed)| digits.write(number, typed));
        // A minus sign is wider than a digit.
        let longest = texts.max_by_key(|text| (text.len(), text.starts_with('-')));
        Self { digits, longest: longest.unwrap_or_default() }
    }

    fn between(digits: Digits, (low, high): (f64, f64)) -> Self {
        Self::of(digits, [(low, None), (high, None)].into_iter())
    }

    pub fn length(&self) -> usize {
        self.longest.len()
    }
}

/// A number's text with a true minus sign.
pub(super) fn typeset(text: &str) -> String {
    text.replace('-', "−")
}

/// An end of a scale, in a few digits.
pub(super) fn rounded(number: f64) -> String {
    let forms = ValueScale::forms([(number, None)].into_iter(), (number, number));
    let digits = forms.first().map_or(Digits::Scientific(2), |form| form.digits);
    typeset(&digits.write(number, None))
}

/// What the values of all a figure's panels share.
#[derive(Debug)]
pub(crate) struct ValueScale {
    pub(super) kind: ValueKind,
    /// The author's.
    name: Option<String>,
    /// The least and the greatest, if there is any.
    range: Option<(f64, f64)>,
    /// From the most digits to the fewest.
    forms: Vec<NumberForm>,
}

impl ValueScale {
    pub fn new(kind: ValueKind, name: Option<String>, tables: &[&Values]) -> Self {
        let numbers = tables.iter().flat_map(|&table| {
            table.numbers().map(move |(square, number)| (number, table.typed(square)))
        });
        let ends = numbers.clone().map(|(number, _)| (number, number));
        let range = ends.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)));
        let forms = range.map(|range| Self::forms(numbers, range)).unwrap_or_default();
        Self { kind, name, range, forms }
    }

    fn forms<'a>(
        numbers: impl Iterator<Item = (f64, Option<&'a str>)> + Clone,
        (low, high): (f64, f64),
    ) -> Vec<NumberForm> {
        let are_whole = numbers.clone().all(|(number, _)| number.fract() == 0.0);
        let are_typed = numbers.clone().all(|(_, typed)| typed.is_some());
        let typed = are_typed.then(|| NumberForm::of(Digits::Typed, numbers.clone()));
        let mut forms = Vec::from_iter(typed.filter(|form| form.length() <= LONGEST_TYPED));

        // Fewer decimals would make the two ends look alike, and more would only add zeros.
        let spread = if high > low { high - low } else { high.abs() };
        let fewest = if are_whole { 0 } else { (-spread.log10()).ceil().max(0.0) as usize };
        let is_exact = |&decimals: &usize| {
            let is_kept = |number: f64| format!("{number:.decimals$}").parse() == Ok(number);
            are_whole || numbers.clone().all(|(number, _)| is_kept(number))
        };
        let exact = (0..=LONGEST_TYPED).find(is_exact);
        let most = exact.unwrap_or(LONGEST_TYPED);
        for decimals in (fewest.min(exact.unwrap_or(usize::MAX))..=most).rev() {
            let form = NumberForm::between(Digits::Decimals(decimals), (low, high));
            let longest = match decimals {
                0 => LONGEST_WHOLE,
                _ if Some(decimals) == exact || decimals == fewest => LONGEST_TYPED,
                _ => LONGEST_ROUNDED,
            };
            forms.extend((form.length() <= longest).then_some(form));
        }
        if forms.is_empty() {
            let scientific =
                |decimals| NumberForm::of(Digits::Scientific(decimals), numbers.clone());
            forms.extend([2, 1, 0].map(scientific));
        }
        forms
    }
}

/// One panel's values.
#[derive(Clone, Debug)]
pub(crate) struct ShownValues {
    pub table: Arc<Values>,
    pub scale: Arc<ValueScale>,
}

/// Where a board's numbers come from.
#[derive(Clone, Copy)]
pub(super) enum SquareNumbers<'a> {
    /// With the least and the greatest, if the board has any.
    Weights(&'a Board, Option<(i64, i64)>),
    /// Counted as the axes of a board of this size are.
    Diagonals(Diagonal, CellNames, usize),
    Values(&'a ShownValues),
}

impl<'a> SquareNumbers<'a> {
    pub fn get(self, square: Square) -> Option<f64> {
        match self {
            Self::Weights(board, _) => board.weight(square).map(|weight| weight as f64),
            Self::Diagonals(Diagonal { rising, constant }, names, _) => {
                let row = names.row_number(square.0 as i64);
                let column = names.column_number(square.1 as i64);
                Some((if rising { row + column } else { row - column } + constant) as f64)
            }
            Self::Values(values) => values.table.get(square),
        }
    }

    /// A square's number, with a plain hyphen for a minus sign.
    pub fn text(self, square: Square, digits: Digits) -> Option<String> {
        let number = self.get(square)?;
        Some(match self {
            Self::Values(values) => digits.write(number, values.table.typed(square)),
            _ => (number as i64).to_string(),
        })
    }

    /// The least and the greatest. For values, those of all panels.
    pub fn range(self) -> Option<(f64, f64)> {
        match self {
            Self::Weights(_, range) => range.map(|(low, high)| (low as f64, high as f64)),
            Self::Diagonals(.., last) => {
                let corners = [(1, 1), (1, last), (last, 1), (last, last)];
                let numbers = corners.into_iter().filter_map(|corner| self.get(corner));
                numbers.clone().reduce(f64::min).zip(numbers.reduce(f64::max))
            }
            Self::Values(values) => values.scale.range,
        }
    }

    /// The ways to write them, from the most digits to the fewest. Without numbers there is none.
    pub fn forms(self) -> Vec<NumberForm> {
        let whole = |(low, high): (f64, f64)| {
            let [low, high] = [low, high].map(|end| (end as i64).to_string());
            let longest = if high.len() > low.len() { high } else { low };
            NumberForm { digits: Digits::Decimals(0), longest }
        };
        match self {
            Self::Values(values) => values.scale.forms.clone(),
            _ => Vec::from_iter(self.range().map(whole)),
        }
    }

    /// What the legend calls them.
    pub fn name(self, words: &dyn Words) -> &'a str {
        match self {
            Self::Values(ShownValues { scale, .. }) => {
                scale.name.as_deref().unwrap_or(words.label(Label::Values(scale.kind)))
            }
            _ => words.label(Label::Weight),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn longest(numbers: &[f64]) -> Vec<String> {
        let row = [0, 1].map(|at| numbers.get(at).copied());
        let table = Values::new(&[row, [None; 2]]).unwrap();
        let scale = ValueScale::new(ValueKind::Given, None, &[&table]);
        scale.forms.into_iter().map(|form| form.longest).collect()
    }

    #[test]
    fn values_lose_digits_only_while_their_ends_differ() {
        assert_eq!(longest(&[0.25, -1.5]), ["-1.50", "-1.5", "-2"]);
        assert_eq!(longest(&[0.0, 1.0 / 3.0]), ["0.3333", "0.333", "0.33", "0.3"]);
        assert_eq!(longest(&[0.951, 0.958]), ["0.958"]);
        assert_eq!(longest(&[4.0, 18.0]), ["18"]);
        assert_eq!(longest(&[0.0, 1.234e-12]), ["1.23e-12", "1.2e-12", "1e-12"]);
        assert_eq!(longest(&[-f64::MAX, f64::MAX])[2], "-2e308");
        assert!(longest(&[]).is_empty());
    }

    #[test]
    fn what_rounds_to_zero_has_no_sign() {
        assert_eq!(Digits::Decimals(1).write(-0.01, None), "0.0");
    }
}
