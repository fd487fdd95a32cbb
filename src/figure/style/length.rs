//! Lengths as an author gives them.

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
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Length {
    /// In inches if physical.
    amount: f64,
    physical: bool,
}

impl Length {
    /// In pixels.
    pub fn px(amount: f64) -> Self {
        Self { amount, physical: false }
    }

    /// In inches.
    pub fn inches(amount: f64) -> Self {
        Self { amount, physical: true }
    }

    /// In millimetres.
    pub fn mm(amount: f64) -> Self {
        Self::inches(amount / 25.4)
    }

    /// In points, 72 to the inch.
    pub fn pt(amount: f64) -> Self {
        Self::inches(amount / 72.0)
    }

    pub(crate) fn as_inches(self) -> Option<f64> {
        self.physical.then_some(self.amount)
    }

    pub(crate) fn pixels(self, dpi: f64) -> f64 {
        if self.physical { self.amount * dpi } else { self.amount }
    }
}

/// Reads a positive number with `px`, `mm`, `cm`, `in`, `pt` or, for pixels, no unit.
impl FromStr for Length {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (amount, unit) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let amount = amount.trim().parse().ok().filter(|amount: &f64| *amount > 0.0);
        let length = amount.and_then(|amount| match unit.to_ascii_lowercase().as_str() {
            "" | "px" => Some(Self::px(amount)),
            "in" => Some(Self::inches(amount)),
            "cm" => Some(Self::inches(amount / 2.54)),
            "mm" => Some(Self::mm(amount)),
            "pt" => Some(Self::pt(amount)),
            _ => None,
        });
        length.ok_or_else(|| {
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
}
