//! The one way to run a drawing command: words and inputs in; files and remarks out.
//!
//! The command line, the gallery and the editor all come through this file, so none of them
//! can miss a remark that another shows.

use std::cell::RefCell;

use clap::{FromArgMatches, Subcommand};

use super::advice::advised;
use super::args::{Drawing, QueensArgs};
use super::control::Control;
use super::delivery::{Delivered, Delivery};
use super::inputs::Inputs;
use super::job::{Job, Made, Product};
use super::target::Target;
use super::{carpet, check, queens, rules, sheet, still};
use crate::console::report::usage_error;
use crate::{Error, Format};

thread_local! {
    /// Building the grammar costs more than parsing with it.
    static GRAMMAR: RefCell<clap::Command> = RefCell::new(grammar());
}

fn grammar() -> clap::Command {
    Drawing::augment_subcommands(clap::Command::new("kilim"))
}

/// The grammar of each command that draws, with all of its flags.
pub(crate) fn grammars() -> Vec<clap::Command> {
    let mut grammar = grammar().disable_help_flag(true).disable_help_subcommand(true);
    grammar.build();
    grammar.get_subcommands().cloned().collect()
}

impl Drawing {
    /// A command from its words, which are those after the program's name.
    pub fn parse(words: &[String]) -> Result<Self, Error> {
        let not_a_figure = || {
            Error::new("the command draws no figure")
                .with_hint("start it with carpet, queens, check or sheet")
        };
        let Some(name) = words.first().filter(|name| Self::has_subcommand(name)) else {
            return Err(not_a_figure());
        };
        let line = ["kilim"].into_iter().chain(words.iter().map(String::as_str));
        let matches = GRAMMAR.with_borrow_mut(|grammar| grammar.try_get_matches_from_mut(line));
        match matches.and_then(|matches| Self::from_arg_matches(&matches)) {
            Ok(drawing) => Ok(drawing),
            Err(error) if error.use_stderr() => Err(usage_error(&error, name)),
            // What clap prints on standard output is the help.
            Err(_) => Err(not_a_figure()),
        }
    }

    /// Checks the flags, reads and solves once, and draws for every target.
    pub fn run(
        &self,
        targets: &[Target],
        inputs: &Inputs<'_>,
        control: &Control,
    ) -> Result<Delivered, Error> {
        if let Some(sized) = self.with_bare_size(inputs) {
            return sized.run(targets, inputs, control);
        }
        rules::check(self, targets)?;
        let delivery = Delivery { targets, inputs, control, spared: &self.inputs() };
        delivery.check_targets()?;
        delivery.deliver(self.make(targets, inputs, control)?)
    }

    /// The first half of [`run`](Self::run), for a caller who chooses what to deliver once it has
    /// seen the figure.
    pub fn prepare(
        &self,
        targets: &[Target],
        inputs: &Inputs<'_>,
        control: &Control,
    ) -> Result<Product, Error> {
        let sized = self.with_bare_size(inputs);
        let drawing = sized.as_ref().unwrap_or(self);
        rules::check(drawing, targets)?;
        drawing.make(targets, inputs, control)
    }

    /// `queens --size 8` for `queens 8`, unless a file has that name.
    pub(super) fn with_bare_size(&self, inputs: &Inputs<'_>) -> Option<Self> {
        let Drawing::Queens(args) = self else { return None };
        let size = inputs.size_named(args.file.as_deref()?)?;
        Some(Drawing::Queens(QueensArgs { file: None, size: Some(size), ..args.clone() }))
    }

    fn has_exercise(&self) -> bool {
        match self {
            Drawing::Carpet(args) => args.snakes.is_some(),
            Drawing::Sheet(args) => {
                args.figures().is_ok_and(|all| all.iter().any(Self::has_exercise))
            }
            Drawing::Queens(_) | Drawing::Check(_) => false,
        }
    }

    /// Reads, solves and styles, but draws nothing yet.
    pub(super) fn make(
        &self,
        targets: &[Target],
        inputs: &Inputs<'_>,
        control: &Control,
    ) -> Result<Product, Error> {
        let output = self.output();
        let mut job = Job::new(output, inputs, targets, control)?;
        let figure = match self {
            Drawing::Queens(args) if args.count => {
                let counts = queens::counts(args, &mut job).map_err(|error| advised(error, &[]))?;
                return Ok(job.finish(Made::Counts(counts)));
            }
            Drawing::Carpet(args) => carpet::figure(args, &mut job),
            Drawing::Queens(args) => queens::figure(args, &mut job),
            Drawing::Check(args) => check::figure(args, &mut job),
            Drawing::Sheet(args) => sheet::figure(args, &mut job),
        };
        control.go_on()?;
        let mut figure = figure.map_err(|error| match self {
            // Each of its figures has given its own advice.
            Drawing::Sheet(_) => error,
            _ => advised(error, &output.marks.0),
        })?;
        if let Some(delay) = self.delay() {
            rules::refuse(&[(
                self.steps().is_none() && figure.panel_count() < 2,
                "--delay times an animation, but there is only one panel",
                "add --steps, or drop --delay",
            )])?;
            figure = figure.delay(delay);
        }
        let has_viewer = targets.iter().any(|target| target.format == Format::Html);
        let still = has_viewer.then(|| {
            let mut piped = inputs.piped();
            // The piped text of an exercise is its answer.
            if self.has_exercise() {
                piped.iter_mut().for_each(|input| input.text = None);
            }
            still::with_piped(still::command(self, &figure, &job.sheet_panels), &piped)
        });
        Ok(Product { still, ..job.finish(Made::Figure(Box::new(figure))) })
    }
}
