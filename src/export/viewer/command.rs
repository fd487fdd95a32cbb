//! The command that a viewer offers for a still figure of its present view.

use rustc_hash::FxHashMap;
use serde::Serialize;

use crate::input::Origin;

/// The parts of a shell command, which a viewer's button joins with spaces and copies.
///
/// ```
/// use kilim::carpet::Carpet;
/// use kilim::{Export, Figure, Format, StillCommand};
///
/// let command = StillCommand::new("figures carpet 60").crop("rows={top}..{bottom} columns={left}..{right}");
/// Export::new(&Figure::carpet(Carpet::classic(60)?), Format::Html)?.still_command(command).write(Vec::new())?;
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "camelCase")]
#[must_use]
pub struct StillCommand {
    pub(crate) start: String,
    pub(crate) panel: String,
    pub(crate) marks: Vec<String>,
    pub(crate) crop: String,
    pub(crate) end: String,
    /// The number of the first row.
    pub(crate) origin: i64,
    /// Each mark's words with each accent. Leaving a mark out would recolour those after it.
    pub(crate) accented_marks: Vec<Vec<String>>,
    /// The flags of the figure that this command has to do without.
    pub(crate) left_out: String,
    /// It cannot pick one panel, so its crop must fit them all.
    pub(crate) draws_each: bool,
    /// The panels that need a command of their own, by their numbers.
    pub(crate) own_panels: FxHashMap<usize, StillCommand>,
    /// In a tree, the command for the board of one node, whose step is its panel's `{n}`.
    pub(crate) node: Option<Box<StillCommand>>,
    /// The here-documents that stand for what came through pipes.
    pub(crate) piped: String,
    /// What came through a pipe was too long for that.
    pub(crate) lacks_input: bool,
}

impl StillCommand {
    /// Starts with words that stay as they are.
    pub fn new(start: &str) -> Self {
        Self { start: start.into(), origin: Origin::One.first(), ..Self::default() }
    }

    /// The words that pick one of several panels, in which `{n}` becomes its N, case, rank or step.
    pub fn panel(self, words: &str) -> Self {
        Self { panel: words.into(), ..self }
    }

    /// The words of the figure's next mark. They are left out when it lies outside the view.
    pub fn mark(mut self, words: &str) -> Self {
        self.marks.push(words.into());
        self
    }

    /// The words for a part of the board, with `{top}`, `{bottom}`, `{left}` and `{right}`.
    pub fn crop(self, words: &str) -> Self {
        Self { crop: words.into(), ..self }
    }

    /// How the crop counts. The default is from 1.
    pub fn origin(self, origin: Origin) -> Self {
        Self { origin: origin.first(), ..self }
    }

    /// The last words.
    pub fn end(self, words: &str) -> Self {
        Self { end: words.into(), ..self }
    }
}
