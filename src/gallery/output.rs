//! One file that a figure writes, or one series of them.

use crate::Format;
use crate::command::target::{NUMBER, Target};

pub(super) struct Output {
    /// With `{n}` in a series. A document's may lie in a folder.
    pub file: String,
    pub kind: Format,
    /// `None` leaves the command's own theme.
    pub theme: Option<String>,
    /// Not asked for: it stands in on the pages for formats that browsers do not show.
    pub is_preview: bool,
}

impl Output {
    pub fn is_series(&self) -> bool {
        self.file.contains(NUMBER)
    }

    pub fn target(&self) -> Target {
        Target { theme: self.theme.clone(), ..Target::in_memory(self.kind, self.is_series()) }
    }
}
