//! What sort of error it is, for a caller that acts on the difference.

/// The sort of an [`Error`](crate::Error).
///
/// ```
/// use kilim::{ErrorKind, Limit, carpet::Carpet};
///
/// assert_eq!(Carpet::classic(20_000).unwrap_err().kind(), ErrorKind::Limit(Limit::Carpet));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// A value that the caller gave makes no sense here.
    Invalid,
    /// A file's content is broken or ambiguous.
    Input,
    /// A file that was read as boards holds placements of queens.
    PlacementAsBoard,
    /// A file has a 0 where rows and columns count from 1.
    Origin,
    /// Reading or writing failed.
    Io,
    /// The job is past a limit.
    Limit(Limit),
    /// A crop reaches off the grid.
    Crop,
    /// The view needs a board with weights.
    NeedsWeights,
    /// The view needs a valid carpet.
    NeedsValidCarpet,
    /// The view needs the classic pattern.
    NeedsClassic,
    /// A step that was asked for does not exist.
    NoSuchStep,
    /// A queen that was given cannot stand there.
    Placement,
    /// The format cannot hold a transparent page.
    Transparency,
    /// A font cannot be found or read.
    Font,
    /// A search was stopped before it proved what the job needs.
    Unproven,
    /// A mark names a place that the figure lacks.
    #[non_exhaustive]
    Mark {
        /// The mark's position among the figure's marks, from 0.
        index: usize,
    },
}

/// Which limit a job is past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// A carpet's N.
    Carpet,
    /// A board's side.
    Board,
    /// The bytes or cases of a file.
    File,
    /// The panels of a sheet, or the frames of an animation.
    Panels,
    /// The cells, or the weighted and marked squares, of one picture.
    Cells,
    /// The pixels of a bitmap.
    #[non_exhaustive]
    Pixels {
        /// A cell size that would fit, or 0 where none does.
        cell: u32,
    },
    /// A figure's width, height or size of type.
    Length,
    /// The placements of a list, or the side of its board.
    Placements,
    /// The steps for which a search is followed.
    Steps,
    /// The nodes of a search tree.
    Tree,
    /// The cells of a viewer.
    Viewer,
    /// The cells, paths or sides of a TikZ picture, which pdflatex must be able to hold.
    Tikz,
    /// The moving parts of an animation.
    Motion,
}
