//! Lengths as an author gives them.

use std::fmt;
use std::str::FromStr;

use crate::error::Error;

/// A length in pixels, or a physical one.
///
/// ```
/// use kilim::Length;
///
/// assert_eq!("72pt".parse::<Length>()?, Length::inches(1.0));
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Length {
    amount: f64,
    unit: Unit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Unit {
    name: &'static str,
    /// `None` for pixels.
    per_inch: Option<f64>,
}

const PIXELS: Unit = Unit { name: "", per_inch: None };
const INCHES: Unit = Unit { name: "in", per_inch: Some(1.0) };
const CENTIMETRES: Unit = Unit { name: "cm", per_inch: Some(2.54) };
const MILLIMETRES: Unit = Unit { name: "mm", per_inch: Some(25.4) };
const POINTS: Unit = Unit { name: "pt", per_inch: Some(72.0) };
const UNITS: [Unit; 5] = [PIXELS, INCHES, CENTIMETRES, MILLIMETRES, POINTS];

impl Length {
    /// In pixels.
    pub fn px(amount: f64) -> Self {
        Self { amount, unit: PIXELS }
    }

    /// In inches.
    pub fn inches(amount: f64) -> Self {
        Self { amount, unit: INCHES }
    }

    /// In millimetres.
    pub fn mm(amount: f64) -> Self {
        Self { amount, unit: MILLIMETRES }
    }

    /// In points, 72 to the inch.
    pub fn pt(amount: f64) -> Self {
        Self { amount, unit: POINTS }
    }

    pub(crate) fn as_inches(self) -> Option<f64> {
        self.unit.per_inch.map(|per_inch| self.amount / per_inch)
    }

    pub(crate) fn pixels(self, dpi: f64) -> f64 {
        self.as_inches().map_or(self.amount, |inches| inches * dpi)
    }

    /// At least so many times as long, rounded up to a number that is easy to type.
    pub(crate) fn enlarged(self, factor: f64) -> Self {
        let amount = self.amount * factor;
        let steps_to_a_unit = match amount {
            ..1.0 => 100.0,
            ..10.0 => 10.0,
            _ => 1.0,
        };
        Self { amount: (amount * steps_to_a_unit).ceil() / steps_to_a_unit, ..self }
    }
}

/// A whole number is so many pixels.
impl From<u32> for Length {
    fn from(pixels: u32) -> Self {
        Self::px(pixels.into())
    }
}

/// Equal lengths may be in different units.
impl PartialEq for Length {
    fn eq(&self, other: &Self) -> bool {
        match (self.as_inches(), other.as_inches()) {
            (None, None) => self.amount == other.amount,
            (own, others) => own == others,
        }
    }
}

/// As it is typed, in the unit that it was given in: `85mm`, or for pixels `1200`.
impl fmt::Display for Length {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.amount, self.unit.name)
    }
}

/// Reads a positive number with `px`, `mm`, `cm`, `in`, `pt` or, for pixels, no unit.
impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let amount = amount.trim().parse().ok().filter(|amount: &f64| *amount > 0.0);
        let name = if unit.eq_ignore_ascii_case("px") { PIXELS.name } else { unit };
        let unit = UNITS.into_iter().find(|unit| unit.name.eq_ignore_ascii_case(name));
        amount.zip(unit).map(|(amount, unit)| Self { amount, unit }).ok_or_else(|| {
            Error::new("give a positive length such as 1200, 1200px, 85mm, 15cm, 6in or 9pt")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lengths_have_units() {
        let read = |text: &str| text.parse::<Length>().ok();
        assert_eq!(["1200", "1200px"].map(read), [Some(Length::px(1200.0)); 2]);
        assert_eq!(["25.4mm", "2.54 cm", "1in", "72pt"].map(read), [Some(Length::inches(1.0)); 4]);
        assert_eq!(["", "0", "-5", "nan", "inf", "5em", "mm"].map(read), [None; 7]);
    }

    #[test]
    fn an_enlarged_length_keeps_its_unit() {
        let enlarged = |text: &str| text.parse::<Length>().unwrap().enlarged(1.37).to_string();
        assert_eq!(
            ["50mm", "5cm", "2in", "0.2in", "301px"].map(enlarged),
            ["69mm", "6.9cm", "2.8in", "0.28in", "413"]
        );
    }
}
