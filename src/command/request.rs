//! The one way to run a drawing command: a command and its inputs in; files and remarks out.
//!
//! The command line, the gallery, the editor, Python and Typst all come through this file, so none
//! of them can miss a remark that another shows.

use std::rc::Rc;

use super::advice::advised;
use super::args::{QueensArgs, Settings};
use super::delivery::{Reply, deliver};
use super::inputs::Inputs;
use super::job::{Job, Made, SheetPanel};
use super::rules::{self, refuse};
use super::style::Styler;
use super::target::Target;
use super::value::{Drawing, NamedInputs};
use super::world::World;
use super::{carpet, check, queens, still};
use crate::figure::{check_panels, panel_letter};
use crate::{Error, Export, Figure, Format};

/// A browser paints the shapes of more cells than this more slowly than a bitmap.
const MOST_VECTOR_CELLS: u64 = 10_000;

pub(crate) struct Request<'a> {
    pub drawing: &'a Drawing,
    pub wanted: Wanted<'a>,
    /// They are read before any file of the world.
    pub inputs: &'a NamedInputs,
}

/// A `panel` is an index, and one past the end stands for the last. Without it, all are drawn.
#[derive(Clone, Copy)]
pub(crate) enum Wanted<'a> {
    /// A flag that none of these follows is refused. The `panel` is that of each series.
    Targets { targets: &'a [Target], panel: Option<usize> },
    /// One file in memory, made without the flags that its format does not follow.
    File { format: Format, panel: Option<usize> },
    /// An SVG in memory for a screen, or a PNG where that shows sooner. The flags may be meant for
    /// any format.
    Preview { panel: Option<usize> },
}

impl Drawing {
    /// Refuses flags that conflict, or that none of these outputs would show. It reads no file.
    pub fn check(&self, targets: &[Target]) -> Result<(), Error> {
        rules::check(self, &|_| false)?;
        rules::check_targets(&self.command, targets)?;
        rules::read_once(&self.inputs)?;
        let styler = Styler::without_files(&self.command, self.settings.output());
        styler.map(drop).map_err(|error| advised(error, &self.command))
    }
}

impl Request<'_> {
    /// Checks the flags, reads and solves once, and draws what is wanted.
    pub fn answer(&self, world: &dyn World) -> Result<Reply, Error> {
        let inputs = Inputs::new(world, self.inputs);
        rules::check(self.drawing, &|name| inputs.size_named(name.as_ref()).is_some())?;
        let (targets, panel) = match self.wanted {
            Wanted::Targets { targets, panel } => (targets.to_vec(), panel),
            Wanted::File { format, panel } => {
                (vec![Target::in_memory(format, panel.is_some())], panel)
            }
            Wanted::Preview { panel } => {
                (vec![Target::in_memory(Format::Svg, panel.is_some())], panel)
            }
        };
        let suited = rules::suited_to(&self.drawing.command, &targets);
        let drawing = match self.wanted {
            Wanted::File { .. } if suited != self.drawing.command => &Drawing::of(&suited)?,
            _ => self.drawing,
        };
        let is_preview = matches!(self.wanted, Wanted::Preview { .. });
        rules::check_targets(if is_preview { &suited } else { &drawing.command }, &targets)?;

        let output = drawing.settings.output();
        let mut job = Job::start(&drawing.command, output, &inputs, &targets, &drawing.inputs)?;
        let made = make(drawing, &mut job)?;
        let bitmap = [Target::in_memory(Format::Png, panel.is_some())];
        let is_bitmap =
            is_preview && matches!(&made, Made::Figure(it) if is_quicker_as_png(it, panel));
        deliver(job, made, if is_bitmap { &bitmap } else { &targets }, panel)
    }
}

fn is_quicker_as_png(figure: &Figure, panel: Option<usize>) -> bool {
    let panel = panel.map(|panel| panel.min(figure.panel_count().saturating_sub(1)));
    let entries = panel.map_or(figure.in_one_picture(), |panel| panel..panel + 1);
    let is_large = figure.content(entries).is_ok_and(|shown| {
        let cells = shown.panels.iter().map(|(_, panel)| panel.window().cell_count());
        cells.sum::<u64>() > MOST_VECTOR_CELLS
    });
    is_large && Export::new(figure, Format::Png).is_ok()
}

/// Reads, solves and styles, but draws nothing yet.
fn make(drawing: &Drawing, job: &mut Job<'_>) -> Result<Made, Error> {
    let command = &drawing.command;
    let figure = match &drawing.settings {
        Settings::Carpet(args) => carpet::figure(args, job),
        Settings::Queens(args) => {
            // `queens 8` is `queens --size 8`, unless a file has that name.
            let size = args.file.as_deref().and_then(|name| job.inputs.size_named(name));
            let sized =
                size.map(|size| QueensArgs { file: None, size: Some(size), ..args.clone() });
            let args = sized.as_ref().unwrap_or(args);
            if args.count {
                return queens::counts(args, job).map_err(|error| advised(error, command));
            }
            queens::figure(args, job)
        }
        Settings::Check(args) => check::figure(args, job),
        // Each of its figures gives its own advice.
        Settings::Sheet(_) => Ok(sheet(drawing, job)?),
    };
    job.inputs.world.go_on()?;
    let mut figure = figure.map_err(|error| advised(error, command))?;
    if let Some(delay) = drawing.settings.delay() {
        refuse(
            !command.has("steps") && figure.panel_count() < 2,
            &["delay"],
            "--delay times an animation, but there is only one panel",
            "add --steps, or drop --delay",
        )?;
        figure = figure.delay(delay);
    }
    figure = figure.animate(drawing.settings.animates());
    if job.targets.iter().any(|target| target.format == Format::Html) {
        job.still = Some(still::command(drawing, &figure, job));
    }
    Ok(Made::Figure(Box::new(job.styler.styled(figure))))
}

fn with_steps(drawing: &Drawing) -> Result<Drawing, Error> {
    let mut command = drawing.command.clone();
    command.add("steps", None)?;
    rules::check_declared(&command)?;
    Drawing::of(&command)
}

fn sheet(sheet: &Drawing, job: &mut Job<'_>) -> Result<Figure, Error> {
    let mut figures = Vec::new();
    let mut panels_so_far = 0;
    let mut marks_before = 0;
    // Beside a figure with steps, one without stays still.
    let has_steps = sheet.figures.iter().any(|drawing| drawing.command.has("steps"));
    let implies_steps = sheet.settings.animates() && !has_steps;
    for (index, drawing) in sheet.figures.iter().enumerate() {
        let about = format!("panel {}", panel_letter(panels_so_far));
        let located = |error: Error| error.about(&about);
        let drawing = if implies_steps { &with_steps(drawing).map_err(located)? } else { drawing };
        let own = Job::new(&drawing.command, drawing.settings.output(), job.inputs, job.targets);
        let mut own = own.map_err(located)?;
        let (figure, numbers) = sheet_figure(drawing, &mut own).map_err(located)?;
        let still = own.still.map(Rc::new);
        let entries = &figure.entries[figure.in_one_picture()];
        for (entry, numbers) in entries.iter().zip(numbers.chunk_by(PartialEq::eq)) {
            job.sheet_panels.push(SheetPanel {
                figure: index,
                mark_number: (figure.panel_count() > 1).then_some(numbers[0]),
                series_number: entry.number,
                marks_before,
                still: still.clone(),
            });
        }
        marks_before += drawing.command.marks().count();
        let remarks = own.remarks.into_iter();
        job.remarks.extend(remarks.map(|it| it.reworded(|text| format!("{about}: {text}"))));
        figures.push(figure);
        panels_so_far += numbers.len();
        check_panels(panels_so_far)?;
    }
    Figure::lettered(figures)
}

/// One of a sheet's figures, with the number that its marks know each of its panels by.
fn sheet_figure(drawing: &Drawing, job: &mut Job<'_>) -> Result<(Figure, Vec<usize>), Error> {
    let Made::Figure(figure) = make(drawing, job)? else {
        return Err(Error::new("--count prints a number, not a picture"));
    };
    // Only here are its marks still known as they were typed, for an error to quote.
    let content = figure.content(figure.in_one_picture());
    let panels = content.map_err(|error| advised(error, &drawing.command))?.panels;
    Ok((*figure, panels.iter().map(|(number, _)| *number).collect()))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::world::InMemory;
    use crate::command::{CommandLine, Remark};

    fn answer(text: &str, wanted: Wanted<'_>) -> Result<Reply, Error> {
        let line = CommandLine::parse(text)?;
        let drawing = Drawing::of(&line.command)?;
        Request { drawing: &drawing, wanted, inputs: &line.inputs }.answer(&InMemory::default())
    }

    const PREVIEW: Wanted<'_> = Wanted::Preview { panel: None };

    #[test]
    fn a_command_runs_from_memory_to_memory_with_its_remarks() {
        let two = "sheet queens - + queens /dev/fd/3 <<END 3<<END\n1\n77\nEND\n1\n88\nEND";
        let drawn = answer(two, PREVIEW).unwrap();
        let description = drawn.files[0][0].export.as_ref().unwrap().description();
        assert!(description.contains("77") && description.contains("88"), "{description}");
        let small = answer("carpet 40 --width 50mm", PREVIEW).unwrap();
        assert!(matches!(&small.remarks[..], [Remark::Note(text)] if text.contains("numbers")));
        let error = answer("queens Cargo.toml", PREVIEW).err().unwrap();
        assert_eq!(error.message(), "there is no input named `Cargo.toml`");
    }

    #[test]
    fn a_file_is_made_without_the_flags_of_other_formats() {
        let svg = |text| {
            let wanted = Wanted::File { format: Format::Svg, panel: None };
            answer(text, wanted).unwrap().files.remove(0).remove(0).bytes
        };
        assert_eq!(svg("carpet 2 3 --pages --delay 50"), svg("carpet 2 3"));
        let format = |text| answer(text, PREVIEW).unwrap().files[0][0].format;
        assert_eq!([format("carpet 9 --pages"), format("carpet 150")], [Format::Svg, Format::Png]);
    }

    #[test]
    fn without_a_clock_a_search_stops_at_the_same_place_each_time() {
        let wanted = Wanted::File { format: Format::Json, panel: None };
        let run = || answer("queens 40 --random --time-limit 2", wanted).unwrap();
        // A plugin has one thread.
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap().install(|| {
            assert!(run().is_unproven());
            assert_eq!(run().files[0][0].bytes, run().files[0][0].bytes);
        });
    }

    #[test]
    fn advice_names_only_flags_that_the_command_takes() {
        let advice = |text| format!("{:?}", answer(text, PREVIEW).unwrap().remarks);
        assert!(advice("carpet 40 --width 50mm").contains("--crop"));
        let tree = advice("queens 5 --random --tree --width 25mm");
        assert!(tree.contains("--width") || tree.contains("--hide"), "{tree}");
        assert!(!tree.contains("--crop"), "{tree}");
        let hint = |text| answer(text, PREVIEW).err().unwrap().hint().unwrap().to_owned();
        assert!(!hint("carpet 1..6000").contains("--top"));
    }
}
