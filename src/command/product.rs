//! What a drawing command makes, and its pieces for each target.

use std::io::{self, Write};

use super::advice::advised;
use super::target::Target;
use crate::console::report::Remark;
use crate::{Error, Export, Figure, Format, MarkKind, StillCommand, Theme, Warning};

pub(crate) struct Count {
    pub case: usize,
    pub size: usize,
    pub count: u64,
}

pub(crate) enum Made {
    Figure(Box<Figure>),
    /// The number of placements of each board.
    Counts(Vec<Count>),
}

pub(crate) struct Product {
    pub made: Made,
    pub remarks: Vec<Remark>,
    /// It was given a width or a height.
    pub is_fitted: bool,
    /// What a viewer of it offers to copy.
    pub still: Option<StillCommand>,
    /// The marks as they were typed, for errors to quote.
    pub marks: Vec<(MarkKind, String)>,
}

/// The content of one file.
pub(crate) struct Piece {
    /// What `{n}` becomes, in a series.
    pub number: Option<usize>,
    content: PieceBody,
}

impl Product {
    pub fn figure(&self) -> Option<&Figure> {
        if let Made::Figure(figure) = &self.made { Some(figure) } else { None }
    }

    /// A search was stopped, so another run may give another figure.
    pub fn is_unproven(&self) -> bool {
        self.figure().is_some_and(|figure| !figure.warnings().is_empty())
    }

    /// One piece for a target, or one for each panel of a series; laid out, and so within limits.
    pub fn pieces(&self, target: &Target, theme: Option<Theme>) -> Result<Vec<Piece>, Error> {
        let figure = match &self.made {
            Made::Figure(figure) => theme.into_iter().fold((**figure).clone(), Figure::theme),
            Made::Counts(counts) => return Ok(count_pieces(counts, target)),
        };
        let exports = if target.is_series() {
            Export::series(&figure, target.format)
        } else {
            Export::new(&figure, target.format).map(|export| vec![export])
        };
        let exports = exports.map_err(|error| advised(error, &self.marks))?;
        let exports = exports
            .into_iter()
            .map(|export| self.still.iter().cloned().fold(export, Export::still_command));
        Ok(exports
            .map(|export| Piece {
                number: export.number(),
                content: PieceBody::Export(Box::new(export)),
            })
            .collect())
    }
}

fn count_pieces(counts: &[Count], target: &Target) -> Vec<Piece> {
    let line = |&Count { size, count, .. }: &Count| match target.format {
        Format::Json => format!("{{\"size\":{size},\"count\":{count}}}\n"),
        _ => format!("{count}\n"),
    };
    if target.is_series() {
        counts
            .iter()
            .map(|count| Piece { number: Some(count.case), content: PieceBody::Lines(line(count)) })
            .collect()
    } else {
        vec![Piece { number: None, content: PieceBody::Lines(counts.iter().map(line).collect()) }]
    }
}

enum PieceBody {
    Export(Box<Export>),
    Lines(String),
}

impl Piece {
    pub fn export(&self) -> Option<&Export> {
        if let PieceBody::Export(export) = &self.content { Some(export) } else { None }
    }

    /// The same piece with its export changed.
    pub fn with(self, change: impl FnOnce(Export) -> Export) -> Self {
        match self.content {
            PieceBody::Export(export) => {
                Self { content: PieceBody::Export(Box::new(change(*export))), ..self }
            }
            PieceBody::Lines(_) => self,
        }
    }

    pub fn warnings(&self) -> Vec<Warning> {
        self.export().map(Export::warnings).unwrap_or_default()
    }

    pub fn encode(&self, out: &mut dyn Write) -> io::Result<()> {
        match &self.content {
            PieceBody::Export(export) => export.encode(out),
            PieceBody::Lines(lines) => out.write_all(lines.as_bytes()),
        }
    }
}
