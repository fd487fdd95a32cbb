//! Fields to weights, with the file as a whole deciding what `1,250` and `2.000` mean.

use std::cell::OnceCell;

use crate::error::Error;
use crate::input::table::{Field, FieldKind, Separator, TableRows, TableText};
use crate::input::{DecimalMark, NumberError, Source, parse_number, shortened};
use crate::queens::MAX_WEIGHT;

/// A board's squares are numbers, or `.`, `*` and `Q`.
fn vocabulary(text: &str) -> FieldKind {
    if !text.bytes().all(|byte| matches!(byte, b'.' | b'*' | b'Q' | b'q')) {
        FieldKind::Word
    } else if text.len() == 1 {
        FieldKind::Sign
    } else {
        FieldKind::Packed
    }
}

/// A file that is being read as boards.
pub(super) struct BoardFile<'a> {
    pub table: TableText<'a>,
    /// Worked out at the first number that needs it.
    decimal: OnceCell<Option<DecimalMark>>,
}

impl<'a> BoardFile<'a> {
    pub fn new(source: &'a Source) -> Self {
        Self { table: TableText::new(source, vocabulary), decimal: OnceCell::new() }
    }

    pub fn lines(&self) -> TableRows<'_> {
        self.table.rows().trimmed()
    }

    pub fn weight(&self, field: &Field<'_>) -> Result<i64, Error> {
        let number = match parse_number(field.text, None) {
            Err(NumberError::Ambiguous)
                if matches!(field.separator, Separator::Comma | Separator::Mixed) =>
            {
                parse_number(field.text, Some(DecimalMark::Point))
            }
            Err(NumberError::Ambiguous) => {
                parse_number(field.text, *self.decimal.get_or_init(|| self.decimal_mark()))
            }
            number => number,
        };
        let (cause, hint) = match number {
            Ok(weight) if (-MAX_WEIGHT..=MAX_WEIGHT).contains(&weight) => return Ok(weight),
            Ok(_) | Err(NumberError::Overflow) => (
                format!("`{}` is beyond the limit of ±{MAX_WEIGHT}", shortened(field.text)),
                "scale the weights down, or look for a missing separator",
            ),
            Err(_) if field.kind == FieldKind::Empty => (
                "a weight is missing here".to_owned(),
                "write 0 for a square that is worth nothing",
            ),
            Err(error) => (error.describe(field.text), way_out(error, field)),
        };
        Err(self.table.error(field.span(), cause, hint))
    }

    /// The decimal mark that the file's numbers show, unless they show none or both.
    fn decimal_mark(&self) -> Option<DecimalMark> {
        let fields =
            self.lines().only_rows().filter(|row| row.width() > 1).flat_map(|row| row.fields);
        let mut point = false;
        let mut comma = false;
        let mut total = 0_usize;
        let mut padded_point = 0;
        let mut padded_comma = 0;
        for field in fields.filter(|field| field.kind == FieldKind::Number) {
            let fails = |mark| parse_number(field.text, Some(mark)) == Err(NumberError::NotANumber);
            point |= field.text.contains(['.', ',']) && fails(DecimalMark::Comma);
            comma |= field.text.contains(['.', ',']) && fails(DecimalMark::Point);
            total += 1;
            // Semicolons come from places where a point groups thousands, and tabs from anywhere.
            let is_semicolon = field.separator == Separator::Semicolon;
            padded_point += usize::from(field.text.ends_with(".000") && !is_semicolon);
            padded_comma += usize::from(field.text.ends_with(",000") && is_semicolon);
        }
        // A fixed format such as `%.3f` pads every weight, though not the labels.
        let is_format = |padded: usize| padded > 0 && padded + 2 * padded.isqrt() >= total;
        match (point || is_format(padded_point), comma || is_format(padded_comma)) {
            (true, false) => Some(DecimalMark::Point),
            (false, true) => Some(DecimalMark::Comma),
            _ => None,
        }
    }
}

fn way_out(error: NumberError, field: &Field<'_>) -> &'static str {
    match error {
        NumberError::Fraction => "multiply every weight by 10, 100 or more to make them whole",
        NumberError::Ambiguous => "write the weights as plain digits, without separators",
        _ if field.kind == FieldKind::Sign => {
            "a board has either weights or `.`, `*` and `Q`; give blocks and fixed queens apart"
        }
        _ => "a weight is a whole number, such as 42 or -7",
    }
}
