//! Lengths of the board, the page and the device, and the conversions between them.
//!
//! A drawing works in plain numbers of one space. A length from another space comes in typed,
//! through a [`Scale`].

use super::window::CELL;

/// Hundredths of a cell.
#[derive(Clone, Copy)]
pub(crate) struct BoardUnits(pub f64);

/// The unit of type and spacing, which is a pixel in a plain figure.
#[derive(Clone, Copy)]
pub(crate) struct PageUnits(pub f64);

/// Pixels of the picture's file.
#[derive(Clone, Copy)]
pub(crate) struct DevicePx(pub f64);

/// What the reader sees: pixels on a screen, or 1/96 inch at a physical size.
#[derive(Clone, Copy)]
pub(crate) struct FinishedPx(pub f64);

/// How large each unit is in device pixels.
#[derive(Clone, Copy)]
pub(crate) struct Scale {
    pub cell: DevicePx,
    pub page_unit: DevicePx,
    pub finished_px: DevicePx,
}

pub(crate) trait AnyLength: Copy {
    fn on_device(self, scale: Scale) -> f64;
}

impl AnyLength for BoardUnits {
    fn on_device(self, scale: Scale) -> f64 {
        self.0 * scale.cell.0 / CELL
    }
}

impl AnyLength for PageUnits {
    fn on_device(self, scale: Scale) -> f64 {
        self.0 * scale.page_unit.0
    }
}

impl AnyLength for FinishedPx {
    fn on_device(self, scale: Scale) -> f64 {
        self.0 * scale.finished_px.0
    }
}

impl AnyLength for DevicePx {
    fn on_device(self, _: Scale) -> f64 {
        self.0
    }
}

impl Scale {
    pub fn on_board(self, length: impl AnyLength) -> f64 {
        length.on_device(self) * CELL / self.cell.0
    }

    pub fn on_page(self, length: impl AnyLength) -> f64 {
        length.on_device(self) / self.page_unit.0
    }

    pub fn finished(self, length: impl AnyLength) -> f64 {
        length.on_device(self) / self.finished_px.0
    }
}

/// The room that things take on each side of a board, in page units.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Insets {
    pub left: f64,
    pub top: f64,
    pub right: f64,
    pub bottom: f64,
}
