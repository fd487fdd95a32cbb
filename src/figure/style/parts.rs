//! The parts of a figure that can be left out, and the presets that choose among them.

/// A part of a figure beside its board. Hiding one that a figure lacks changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Part {
    /// The first line.
    Title,
    /// The sentence under the title.
    Subtitle,
    /// The key to the figure's signs, and the scale of a heat map.
    Legend,
    /// The labels of rows and columns.
    Axes,
    /// The brackets under a classic carpet's halves, with their headings.
    Brackets,
    /// The table of turn counts.
    Table,
    /// What stands under a board: the sum, the queens' squares or a search's running numbers.
    Sum,
    /// The list of faults or attacks.
    Findings,
    /// The small print at the foot.
    Note,
    /// The words above each panel of a sheet.
    Captions,
    /// A carpet's turn markers. They belong to the board, so they stay unless they are hidden.
    Turns,
    /// The red lines between queens that attack each other. They too stay unless they are hidden.
    Conflicts,
}

impl Part {
    pub(crate) const NAMES: [(&'static str, Part); 12] = [
        ("title", Part::Title),
        ("subtitle", Part::Subtitle),
        ("legend", Part::Legend),
        ("axes", Part::Axes),
        ("brackets", Part::Brackets),
        ("table", Part::Table),
        ("sum", Part::Sum),
        ("findings", Part::Findings),
        ("note", Part::Note),
        ("captions", Part::Captions),
        ("turns", Part::Turns),
        ("conflicts", Part::Conflicts),
    ];
    /// The last of those, which only hiding leaves out.
    pub(crate) const OF_THE_BOARD: [Part; 2] = [Part::Turns, Part::Conflicts];
}

/// A set of parts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parts(u16);

impl Parts {
    pub fn all() -> Self {
        Self::of(Part::NAMES.map(|(_, part)| part))
    }

    pub fn of(parts: impl IntoIterator<Item = Part>) -> Self {
        Self::default().with(parts)
    }

    pub fn with(self, parts: impl IntoIterator<Item = Part>) -> Self {
        Self(parts.into_iter().fold(self.0, |set, part| set | 1 << part as u16))
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn has(self, part: Part) -> bool {
        self.0 & 1 << part as u16 != 0
    }
}

/// Settings for a kind of document. Every other setting overrides a preset's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Preset {
    /// A journal's column: 85 mm wide, 8 pt text, no title, subtitle or note, and next to no margin.
    Paper,
    /// 1920 × 1080 px with large text and no note. The legend and the sum stand beside the board.
    Slide,
}
