//! What the squares of a drawn grid show.

use std::ops::Range;

use super::names::is_name;
use crate::input::table::{
    CellText, Field, FieldKind, LabelledRow, LineKind, Separator, TableLine, is_stroke,
};

/// What one square shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in crate::queens) enum Sign {
    Queen,
    /// A queen or an empty square, as the rest of the grid decides.
    Other(char),
    Blank,
    /// Also `True` and `False`.
    Number(i32),
    /// A row's label, or a slip.
    Word,
}

impl Sign {
    /// What a text is to a reader of placements.
    pub fn vocabulary(text: &str) -> FieldKind {
        let is_packed = |c| is_sign(c) || c == '0' || c == '1';
        if is_name(text) || truth(text).is_some() {
            FieldKind::Sign
        } else if !text.chars().all(is_packed)
            && !text.split(' ').all(|part| part.chars().all(is_sign))
        {
            FieldKind::Word
        } else if text.chars().nth(1).is_none() {
            FieldKind::Sign
        } else {
            FieldKind::Packed
        }
    }

    fn of(field: &Field<'_>) -> Self {
        let Some(first) = field.text.chars().next() else { return Self::Blank };
        match field.kind {
            FieldKind::Number if field.text == "-1" => Self::Other('_'),
            FieldKind::Number => {
                CellText::number_in(field).number().map_or(Self::Word, Self::Number)
            }
            FieldKind::Sign if field.text.len() > 1 && is_name(field.text) => Self::Word,
            FieldKind::Sign if field.text.contains(is_crown) => Self::Queen,
            FieldKind::Sign => truth(field.text).unwrap_or_else(|| {
                Self::Other(field.text.chars().find(|c| !matches!(c, '_' | ' ')).unwrap_or(first))
            }),
            _ => Self::Word,
        }
    }

    /// Whether it is never taken for a queen.
    pub fn is_plain(self) -> bool {
        matches!(self, Self::Blank | Self::Other('.' | '_' | '-' | '·'))
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Number(_))
    }
}

fn is_crown(c: char) -> bool {
    matches!(c, 'Q' | 'q' | 'Ｑ' | '♛' | '♕' | '👑' | '👸')
}

/// Beyond ASCII, every symbol is a sign: there are too many round ones to list.
fn is_sign(c: char) -> bool {
    is_crown(c)
        || "._-*#@xXoOＯｏ〇ОоΟοØøº".contains(c)
        || !c.is_ascii()
            && !c.is_alphanumeric()
            && !c.is_whitespace()
            && !is_stroke(c)
            && c != char::REPLACEMENT_CHARACTER
}

fn truth(text: &str) -> Option<Sign> {
    let value = ["false", "true"].iter().position(|word| text.eq_ignore_ascii_case(word))?;
    Some(Sign::Number(value as i32))
}

/// A line as the squares of a grid.
#[derive(Clone, Debug)]
pub(super) struct SignRow {
    pub signs: Vec<Sign>,
    pub span: Range<usize>,
    /// The first field that is no sign, past the row's label if it may have one.
    pub slip: Option<Range<usize>>,
    /// Whether it may as well be a rule or a comment.
    pub is_doubtful: bool,
    is_list: bool,
}

impl SignRow {
    pub fn of(line: &TableLine<'_>) -> Option<Self> {
        let is_drawn_empty = || {
            let is_boxed = |field: &Field<'_>| field.separator == Separator::Bar;
            line.width() > 1 || line.is_nested || line.fields.iter().any(is_boxed)
        };
        let is_doubtful = matches!(line.kind, LineKind::Rule | LineKind::Comment);
        let is_row = match line.kind {
            LineKind::Row => line.lone_number().is_none_or(|only| only.text != "-1"),
            LineKind::Blank => is_drawn_empty(),
            _ => is_doubtful && line.width() > 0,
        };
        if !is_row {
            return None;
        }
        // Where every square has a sign, a blank at either end is only padding.
        let filled = line.filled();
        let is_unboxed =
            |field: &Field<'_>| !matches!(field.separator, Separator::Bar | Separator::Boxes);
        let is_padded = filled.iter().all(|field| field.is_filled() && is_unboxed(field))
            && (filled.len() > 2 && line.width() > 3 && !is_only_queens(filled)
                || filled.iter().any(|field| Sign::of(field).is_plain()));
        let fields = if is_padded { filled } else { &line.fields };
        let signs: Vec<Sign> = match fields {
            [only] if is_packed_bits(only) => bits(only).collect(),
            [label, packed] if is_packed_bits(packed) && packed.text.len() > 3 => {
                std::iter::once(Sign::of(label)).chain(bits(packed)).collect()
            }
            _ => fields.iter().map(Sign::of).collect(),
        };
        let mut slips = fields.iter().enumerate().filter(|&(at, field)| {
            let is_label = at == 0 && field.is_name() && field.text.len() == 1;
            Sign::of(field) == Sign::Word && !is_label
        });
        let words = signs.iter().filter(|&&sign| sign == Sign::Word).count();
        (2 * words <= signs.len()).then(|| Self {
            signs,
            span: line.span.clone(),
            slip: slips.next().map(|(_, field)| field.span()),
            is_doubtful,
            is_list: line.bracket.is_some(),
        })
    }

    /// The same line with other squares.
    pub fn with_signs(&self, signs: Vec<Sign>) -> Self {
        Self { signs, span: self.span.clone(), slip: self.slip.clone(), ..*self }
    }

    /// The sign that the whole row repeats.
    pub fn only_sign(&self) -> Option<Sign> {
        self.signs.first().copied().filter(|first| self.signs.iter().all(|sign| sign == first))
    }

    pub fn is_blank(&self) -> bool {
        self.signs.iter().all(|&sign| sign == Sign::Blank)
    }

    pub fn is_numbers(&self) -> bool {
        !self.is_blank() && self.signs.iter().all(|&sign| sign.is_number() || sign == Sign::Blank)
    }

    /// Whether it could be a row of a grid.
    pub fn is_drawn(&self) -> bool {
        self.has_signs() || self.is_bits()
    }

    /// Whether it is drawn with signs, and is not a list after a bullet.
    pub fn has_signs(&self) -> bool {
        let is_large = |sign: &&Sign| matches!(sign, Sign::Number(2..));
        let is_bullet = self.signs.iter().filter(is_large).count() > usize::from(!self.is_list);
        let has_others = self.signs.iter().any(|sign| matches!(sign, Sign::Other(_)));
        self.signs.contains(&Sign::Queen) || has_others && !is_bullet
    }

    /// Whether it is zeros and ones, but for its label and one slip. In a narrow row, that is no number.
    pub fn is_bits(&self) -> bool {
        let squares = &self.signs[usize::from(self.width() > 3)..];
        let is_bit = |sign: &&Sign| matches!(sign, Sign::Number(0 | 1) | Sign::Blank);
        let others = squares.len() - squares.iter().filter(is_bit).count();
        let may_slip = self.width() > 5 || self.width() > 3 && squares.contains(&Sign::Word);
        self.width() > 1 && others <= usize::from(may_slip) && !self.is_blank()
    }
}

fn is_only_queens(fields: &[Field<'_>]) -> bool {
    fields.iter().all(|field| field.text == fields[0].text && field.text != "0")
}

fn is_packed_bits(field: &Field<'_>) -> bool {
    field.text.len() > 1 && field.text.bytes().all(|byte| matches!(byte, b'0' | b'1'))
}

fn bits<'a>(field: &Field<'a>) -> impl Iterator<Item = Sign> + use<'a> {
    let digits = field.text.bytes().take(crate::queens::MAX_PLAIN_SIZE + 1);
    digits.map(|digit| Sign::Number(i32::from(digit - b'0')))
}

impl LabelledRow for SignRow {
    fn width(&self) -> usize {
        self.signs.len()
    }

    fn cell_text(&self, column: usize) -> CellText {
        match self.signs[column] {
            Sign::Number(number) => CellText::Number(number),
            Sign::Word => CellText::Word,
            Sign::Blank => CellText::Blank,
            _ => CellText::Other,
        }
    }

    fn is_list(&self) -> bool {
        self.is_list
    }
}
