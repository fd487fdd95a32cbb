//! How a piece of text looks.

use crate::scene::{Align, Color};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Weight {
    Regular,
    Bold,
    /// The title's own font, or else bold.
    Title,
}

#[derive(Clone, Copy)]
pub(crate) struct TextStyle {
    pub size: f64,
    pub color: Color,
    pub(super) weight: Weight,
    pub(super) align: Align,
    /// A formula grows until its scripts have this size.
    pub(super) smallest_script: Option<f64>,
}

impl TextStyle {
    pub fn regular(size: f64, color: Color) -> Self {
        Self { size, color, weight: Weight::Regular, align: Align::Left, smallest_script: None }
    }

    pub fn bold(size: f64, color: Color) -> Self {
        Self { weight: Weight::Bold, ..Self::regular(size, color) }
    }

    pub fn title(size: f64, color: Color) -> Self {
        Self { weight: Weight::Title, ..Self::regular(size, color) }
    }

    pub fn centred(self) -> Self {
        self.aligned(Align::Centre)
    }

    pub fn right_aligned(self) -> Self {
        self.aligned(Align::Right)
    }

    pub fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// `size` is in the units of the text's own. A limit that is set already stays.
    pub fn with_smallest_script(self, size: f64) -> Self {
        Self { smallest_script: self.smallest_script.or(Some(size)), ..self }
    }

    /// At another size, with its formulas in the same proportions.
    pub fn scaled(self, factor: f64) -> Self {
        let smallest_script = self.smallest_script.map(|size| size * factor);
        Self { size: self.size * factor, smallest_script, ..self }
    }

    pub fn colored(self, color: Color) -> Self {
        Self { color, ..self }
    }
}
