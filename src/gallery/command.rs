//! All that the gallery knows of the drawing commands: their grammar, their inputs and their files.

use std::cell::RefCell;
use std::path::{Path, PathBuf};

use clap::{FromArgMatches, Subcommand};

use crate::command::args::Drawing;
use crate::command::inputs::Inputs;
use crate::command::target::Target;
use crate::command::{advice, rules, style};
use crate::console::report::Remark;
use crate::{Error, Export, Format};

/// The long flags that a figure's name and formats stand in for.
pub(super) const OUTPUT_FLAGS: [&str; 2] = ["output", "format"];
pub(super) const THEME_FLAG: &str = "theme";

thread_local! {
    /// Building the grammar costs more than parsing with it.
    static GRAMMAR: RefCell<clap::Command> = RefCell::new(grammar());
}

fn grammar() -> clap::Command {
    Drawing::augment_subcommands(clap::Command::new("kilim"))
}

/// The grammar of each command that draws.
pub(super) fn grammars() -> Vec<clap::Command> {
    let mut grammar = grammar().disable_help_flag(true).disable_help_subcommand(true);
    grammar.build();
    grammar.get_subcommands().cloned().collect()
}

/// The file that a theme's name stands for, unless it is built in.
pub(super) fn theme_file(name: &str) -> Option<&Path> {
    crate::command::values::theme_path(name)
}

/// The first paragraph of clap's message.
pub(super) fn usage_error(error: &clap::Error, command: &str) -> Error {
    let text = error.to_string();
    let cause: Vec<_> = text.lines().take_while(|line| !line.is_empty()).map(str::trim).collect();
    Error::new(cause.join(" ").trim_start_matches("error: "))
        .with_hint(format!("see `kilim {command} --help`"))
}

pub(super) struct Command(Drawing);

/// One format in one theme; `None` leaves the command's own theme.
pub(super) type Variant<'a> = (Format, Option<&'a str>);

pub(super) struct Drawings {
    /// For each variant, its one file, or its file for each panel.
    pub files: Vec<Vec<DrawnFile>>,
    pub warnings: Vec<String>,
    /// A search was stopped, so another run may give another figure.
    pub unproven: bool,
}

pub(super) struct DrawnFile {
    /// What `{n}` becomes, in a series.
    pub number: Option<usize>,
    pub bytes: Vec<u8>,
    /// Empty for text and JSON.
    pub description: String,
    /// A picture's (width, height) in pixels.
    pub size: Option<(u64, u64)>,
    /// The width, where the command gives it in a physical unit.
    pub millimetres: Option<f64>,
}

impl Command {
    /// The words are those after the program's name.
    pub fn parse(words: &[String]) -> Result<Self, Error> {
        let not_a_figure = || {
            Error::new("the command draws no figure")
                .with_hint("start it with carpet, queens or check")
        };
        let name =
            words.first().filter(|name| Drawing::has_subcommand(name)).ok_or_else(not_a_figure)?;
        let line = ["kilim"].into_iter().chain(words.iter().map(String::as_str));
        let matches = GRAMMAR.with_borrow_mut(|grammar| grammar.try_get_matches_from_mut(line));
        let drawing = match matches.and_then(|matches| Drawing::from_arg_matches(&matches)) {
            Ok(drawing) => drawing,
            Err(error) if error.use_stderr() => return Err(usage_error(&error, name)),
            _ => return Err(not_a_figure()),
        };
        if !drawing.output().files.is_empty() || drawing.output().format.is_some() {
            return Err(Error::new("a figure's command cannot have -o or --format")
                .with_hint("its name and formats choose its files"));
        }
        Ok(Self(drawing))
    }

    /// Refuses flags that conflict, or that none of these formats would show. It reads no file.
    pub fn check(&self, kinds: &[Format], series: bool) -> Result<(), Error> {
        let targets: Vec<_> = kinds.iter().map(|&kind| target(kind, series)).collect();
        rules::check(&self.0, &targets).map_err(|error| match error.hint() {
            Some(hint) if hint.starts_with("add an output") => {
                error.with_hint("add a format that shows it to `formats`")
            }
            _ => error,
        })
    }

    /// Every file that the command reads, `-` among them.
    pub fn inputs(&self) -> Vec<PathBuf> {
        self.0.inputs().into_iter().map(Path::to_owned).collect()
    }

    pub fn has_theme(&self) -> bool {
        self.0.output().theme.is_some()
    }

    /// Whether a format that can move would show an animation.
    pub fn has_steps(&self) -> bool {
        self.0.steps().is_some()
    }

    /// Solves once, and draws every variant.
    pub fn draw(
        &self,
        inputs: &Inputs<'_>,
        variants: &[Variant<'_>],
        series: bool,
    ) -> Result<Drawings, Error> {
        let targets: Vec<_> = variants.iter().map(|&(kind, _)| target(kind, series)).collect();
        let product = self.0.make(inputs, &targets, false)?;
        let mut files = Vec::new();
        let mut remarks = product.remarks.clone();
        for (target, (kind, theme)) in targets.iter().zip(variants) {
            let theme = theme.map(|name| style::theme(name, inputs)).transpose()?;
            let mut drawn = Vec::new();
            for piece in product.pieces(target, theme)? {
                let mut bytes = Vec::new();
                piece.encode(&mut bytes).map_err(|cause| {
                    Error::new(format!("cannot draw the {}: {cause}", kind.extension()))
                })?;
                advice::gather(piece.warnings(), product.is_fitted, &mut remarks);
                let picture = piece.export().filter(|export| export.size().is_some());
                let printed = picture
                    .filter(|_| self.0.output().has_physical_size())
                    .and_then(|export| export.size().zip(export.dpi()));
                drawn.push(DrawnFile {
                    number: piece.number,
                    bytes,
                    description: picture.map(Export::description).unwrap_or_default(),
                    size: picture.and_then(Export::size),
                    millimetres: printed.map(|((width, _), dpi)| width as f64 / dpi * 25.4),
                });
            }
            files.push(drawn);
        }
        let warnings = remarks.into_iter().filter_map(|remark| match remark {
            Remark::Warning(text) => Some(text),
            Remark::Note(_) => None,
        });
        Ok(Drawings { files, warnings: warnings.collect(), unproven: product.is_unproven() })
    }
}

fn target(kind: Format, series: bool) -> Target {
    Target { format: kind, path: series.then(|| "{n}".into()) }
}
