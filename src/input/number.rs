//! Whole numbers and the spaces between them, as a judge reads them and as people write them.

use std::num::IntErrorKind;

use super::shortened;

/// The number of the first row and the first column in what a user types.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Origin {
    /// The top left cell is `0:0`.
    Zero,
    /// The top left cell is `1:1`.
    #[default]
    One,
}

impl Origin {
    /// The number of the first row.
    pub(crate) fn first(self) -> i64 {
        i64::from(self == Origin::One)
    }
}

/// Why a text is not a whole number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NumberError {
    NotANumber,
    Fraction,
    /// Beyond 64 bits.
    Overflow,
    /// Like `1,250` or `2.000`, where the mark may group thousands or start a fraction.
    Ambiguous,
}

impl NumberError {
    /// The cause, quoting the text.
    pub fn describe(self, text: &str) -> String {
        let cause = match self {
            Self::NotANumber => "is not a number",
            Self::Fraction => "is not a whole number",
            Self::Overflow => "is too large",
            Self::Ambiguous => "could have either a thousands separator or a decimal mark",
        };
        format!("`{}` {cause}", shortened(text))
    }
}

/// Any space or line break, and the invisible characters that come along with pasted text.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{feff}')
}

/// Whether a text is what programs and spreadsheets write where they have no number.
pub(crate) fn is_missing_value(text: &str) -> bool {
    let words =
        ["nan", "na", "n/a", "#n/a", "null", "none", "inf", "infinity", "true", "false", "?"];
    words.iter().any(|word| text.eq_ignore_ascii_case(word))
        || (text.starts_with('#') && text.ends_with(['!', '?']))
}

/// The character that starts a fraction. The other one groups thousands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DecimalMark {
    Point,
    Comma,
}

/// Reads an optional sign and ASCII digits, and nothing else, as a judge does.
#[inline]
pub(crate) fn parse_integer(text: &str) -> Result<i64, NumberError> {
    text.parse().map_err(|error: std::num::ParseIntError| match error.kind() {
        // The standard parser reports an overflow before it has seen the rest of the text.
        IntErrorKind::PosOverflow | IntErrorKind::NegOverflow if is_digits(&text[1..]) => {
            NumberError::Overflow
        }
        _ => NumberError::NotANumber,
    })
}

/// Also reads `12.0`, `12,0`, `1.2e1`, `1,234,567`, `−5` and full-width digits, all exactly.
///
/// Without a known decimal mark, a text must mean the same under both, or be a number under one.
pub(crate) fn parse_number(text: &str, decimal: Option<DecimalMark>) -> Result<i64, NumberError> {
    const LONGEST: usize = 400;
    let plain = parse_integer(text);
    if plain != Err(NumberError::NotANumber) || text.len() > LONGEST {
        return plain;
    }
    let ascii: String = text.chars().map(to_ascii).collect();
    match decimal {
        Some(DecimalMark::Point) => parse_decimal(&ascii, '.', ','),
        Some(DecimalMark::Comma) => parse_decimal(&ascii, ',', '.'),
        None => match (parse_decimal(&ascii, '.', ','), parse_decimal(&ascii, ',', '.')) {
            (only, Err(NumberError::NotANumber)) | (Err(NumberError::NotANumber), only) => only,
            (point, comma) if point == comma => point,
            _ => Err(NumberError::Ambiguous),
        },
    }
}

pub(crate) fn to_ascii(c: char) -> char {
    const FULL_WIDTH_OFFSET: u32 = '０' as u32 - '0' as u32;
    match c {
        '！'..='～' => char::from_u32(c as u32 - FULL_WIDTH_OFFSET).unwrap_or(c),
        '\u{2212}' | '\u{2010}'..='\u{2013}' => '-',
        '’' => '\'',
        _ if is_space(c) => ' ',
        _ => c,
    }
}

/// Works on the digits, since floating point would round a near miss to a whole number.
fn parse_decimal(text: &str, decimal: char, grouping: char) -> Result<i64, NumberError> {
    let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
    let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
    let exponent: i16 = exponent.parse().map_err(|_| NumberError::NotANumber)?;
    let (whole, fraction) = mantissa.split_once(decimal).unwrap_or((mantissa, ""));
    let digits = ungrouped(whole, grouping).ok_or(NumberError::NotANumber)? + fraction;
    if digits.is_empty() || !is_digits(&digits) {
        return Err(NumberError::NotANumber);
    }
    let significant = digits.trim_end_matches('0');
    if significant.is_empty() {
        return Ok(0);
    }
    let zeros = (digits.len() - significant.len()) as i64;
    let power = u32::try_from(i64::from(exponent) + zeros - fraction.len() as i64)
        .map_err(|_| NumberError::Fraction)?;
    let scale = 10_i64.checked_pow(power).ok_or(NumberError::Overflow)?;
    let value = parse_integer(significant)?.checked_mul(scale).ok_or(NumberError::Overflow)?;
    Ok(if text.starts_with('-') { -value } else { value })
}

/// The text without its thousands separators, if they stand where they should.
fn ungrouped(whole: &str, grouping: char) -> Option<String> {
    let Some(separator) = whole.chars().find(|&c| [grouping, ' ', '\'', '_'].contains(&c)) else {
        return Some(whole.to_owned());
    };
    let mut groups = whole.split(separator);
    let first = groups.next()?;
    let regular = (1..=3).contains(&first.len()) && groups.all(|group| group.len() == 3);
    (regular && !first.starts_with('0')).then(|| whole.replace(separator, ""))
}

fn is_digits(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}
