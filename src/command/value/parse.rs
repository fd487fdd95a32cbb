//! From words to a command, and to the typed settings that run it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use clap::{ArgMatches, FromArgMatches};

use super::command::{Command, SEPARATOR};
use super::grammar::{Grammar, usage_error};
use crate::Error;
use crate::command::args::Settings;
use crate::command::values::as_size;
use crate::figure::{MAX_PANELS, panel_letter};

/// A command whose values are all of the right form, so that it can run.
#[derive(Clone)]
pub(crate) struct Drawing {
    pub command: Command,
    pub settings: Settings,
    /// Those of a sheet, each with the sheet's `--origin` and `--coords` unless it has its own.
    pub figures: Vec<Drawing>,
    /// Every file that it reads, `-` among them.
    pub inputs: Vec<PathBuf>,
}

impl Command {
    /// The words are those after the program's name.
    pub fn parse(words: &[impl AsRef<OsStr>]) -> Result<Self, Error> {
        Drawing::parse(words).map(|drawing| drawing.command)
    }
}

impl Drawing {
    pub fn of(command: &Command) -> Result<Self, Error> {
        Self::parse(&command.words())
    }

    /// The words are those after the program's name.
    pub fn parse(words: &[impl AsRef<OsStr>]) -> Result<Self, Error> {
        let name = words.first().and_then(|name| name.as_ref().to_str());
        let grammar = name.and_then(Grammar::named).ok_or_else(|| {
            Error::new("the command draws no figure")
                .with_hint("start it with carpet, queens, check or sheet")
        })?;
        let rest = words[1..].iter().map(|word| OsString::from(word.as_ref()));
        let matches = grammar.matches(rest).map_err(|error| usage_error(&error, grammar.name))?;
        Self::of_matches(grammar, &matches)
    }

    pub fn of_matches(grammar: &'static Grammar, matches: &ArgMatches) -> Result<Self, Error> {
        let settings = match grammar.name {
            "carpet" => FromArgMatches::from_arg_matches(matches).map(Settings::Carpet),
            "queens" => FromArgMatches::from_arg_matches(matches).map(Settings::Queens),
            "check" => FromArgMatches::from_arg_matches(matches).map(Settings::Check),
            _ => FromArgMatches::from_arg_matches(matches).map(Settings::Sheet),
        };
        let settings = settings.map_err(|error| usage_error(&error, grammar.name))?;
        let mut figures = match &settings {
            Settings::Sheet(sheet) => figures(&sheet.words)?,
            _ => Vec::new(),
        };
        let mut command = Command::of_matches(grammar, matches);
        let mut inputs = files_read(grammar, matches);
        for figure in &mut figures {
            command.figures.push(figure.command.clone());
            inputs.extend(figure.inputs.clone());
            let output = figure.settings.output_mut();
            output.origin = output.origin.or(settings.output().origin);
            // The sheet's coordinates must win over those that its own origin implies.
            output.coords = output.coords.or(settings.output().coords);
        }
        Ok(Self { command, settings, figures, inputs })
    }

    /// How many panels it draws, where its words say so without a file or a search.
    fn typed_panel_count(&self) -> Option<usize> {
        match &self.settings {
            _ if self.command.has("steps") => None,
            Settings::Carpet(args) if args.from.is_none() => {
                let counts = args.sizes.iter().map(|sizes| sizes.clone().count());
                Some(counts.fold(0, usize::saturating_add))
            }
            Settings::Queens(args) => {
                let file = self.command.value("file").filter(|file| as_size(file).is_none());
                let reads = args.from.is_some() || file.is_some();
                let lists = args.top.is_some() || args.all || args.unique;
                let picks = args.output.case.is_some();
                let seeds = args.seed.as_ref().map_or(1, |seeds| seeds.size_hint().0);
                (!reads && !lists && !picks).then(|| seeds.saturating_mul(args.place.len().max(1)))
            }
            _ => None,
        }
    }
}

/// Their names come from clap, since those of a [`Command`] are made into Unicode.
pub(crate) fn files_read(grammar: &Grammar, matches: &ArgMatches) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for flag in &grammar.flags {
        let Some(file_of) = flag.declared.reads else { continue };
        let values = matches.get_raw(flag.arg.get_id().as_str()).unwrap_or_default();
        files.extend(values.filter_map(|value| file_of(Path::new(value))).map(PathBuf::from));
    }
    files
}

fn figures(words: &[String]) -> Result<Vec<Drawing>, Error> {
    if let Some(flag) = words.first().filter(|word| word.starts_with('-')) {
        return Err(not_of_the_sheet(flag));
    }
    let mut figures = Vec::new();
    for words in words.split(|word| word == SEPARATOR) {
        let figure = figure(words).map_err(|error| error.about(&panel_after(&figures)))?;
        figures.push(figure);
    }
    Ok(figures)
}

fn figure(words: &[String]) -> Result<Drawing, Error> {
    let grammar = words.first().and_then(|name| Grammar::named(name));
    if grammar.is_none_or(Grammar::is_sheet) {
        let found = words.first().map_or("nothing".into(), |word| format!("`{word}`"));
        return Err(Error::new(format!("a figure must start here, but there is {found}"))
            .with_hint("start each with carpet, queens or check, and put one + between two"));
    }
    Drawing::parse(words).map_err(|error| {
        let lacks_a_plus = words[1..].iter().any(|word| word == "carpet" || word == "queens");
        if lacks_a_plus && words[0] != "check" {
            error.with_hint("put a lone + between two figures")
        } else {
            error
        }
    })
}

pub(crate) fn not_of_the_sheet(flag: &str) -> Error {
    Error::new(format!("{flag} is no flag of the sheet")).with_hint(
        "a figure's flags follow its name, as in `kilim sheet -o f.png carpet 9 --track + queens 8`",
    )
}

/// What an error calls the figure that follows these on a sheet, before any of them is made.
pub(crate) fn panel_after(earlier: &[Drawing]) -> String {
    let counts = || earlier.iter().map(Drawing::typed_panel_count);
    let least = counts().map(|count| count.unwrap_or(1)).fold(0, usize::saturating_add);
    let letter = panel_letter(least.min(MAX_PANELS));
    if least <= MAX_PANELS && counts().all(|count| count.is_some()) {
        format!("panel {letter}")
    } else {
        format!("figure {}, which is panel {letter} or later", earlier.len() + 1)
    }
}
