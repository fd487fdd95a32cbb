//! The command that a viewer offers for a still figure of its present view.

use std::ffi::OsString;

use super::args::{
    Drawing, OutputArgs, QueensArgs, SheetArgs, TypedWords, here_document, mark_flag, shell_line,
};
use super::inputs::Piped;
use super::job::SheetPanel;
use super::values;
use crate::figure::{ACCENTS, NumberedSubject, Situation, Subject};
use crate::{Figure, Steps, StillCommand};

/// The arguments that a still figure of one panel does without, or gets from the view.
const REPLACED: [&str; 12] = [
    "files", "format", "crop", "columns", "pages", "delay", "steps", "mark", "shade", "arrow",
    "brace", "write",
];
/// The arguments that list snakes, each with the value that stands for an empty list, if any does.
const SNAKE_LISTS: [(&str, Option<&str>); 2] = [("highlight", None), ("snakes", Some("none"))];
/// The arguments that are refused on an empty board.
const NEED_QUEENS: [&str; 3] = ["attacks", "minimize", "time_limit"];
/// A sheet's arguments that are about the sheet itself, and not about how its figures look.
const OF_THE_WHOLE: [&str; 5] = ["words", "title", "subtitle", "note", "alt"];
/// A figure that has one of these takes none of them from its sheet.
const PART_CHOICES: [&str; 3] = ["show", "hide", "bare"];

/// How the command of one panel departs from what was typed.
#[derive(Clone, Default, PartialEq)]
struct Departure {
    /// The arguments that go, and the words that take their place.
    dropped: Vec<&'static str>,
    added: Vec<String>,
    /// The flags that go with nothing in their place.
    left_out: Vec<String>,
}

impl Departure {
    fn replace(&mut self, argument: &'static str, value: Option<&str>) {
        self.dropped.push(argument);
        let flag = format!("--{}", argument.replace('_', "-"));
        match value {
            Some(value) if value.starts_with('-') => self.added.push(format!("{flag}={value}")),
            Some(value) => self.added.extend([flag, value.into()]),
            None => self.left_out.push(flag),
        }
    }
}

pub(super) fn command(drawing: &Drawing, figure: &Figure, on_sheet: &[SheetPanel]) -> StillCommand {
    let name = match drawing {
        Drawing::Carpet(_) => "carpet",
        Drawing::Queens(_) => "queens",
        Drawing::Check(_) => "check",
        Drawing::Sheet(args) => return of_sheet(args, on_sheet),
    };
    let has_several = figure.panel_count() > 1 && drawing.steps().is_none();
    let draws_each = has_several
        && matches!(drawing, Drawing::Queens(args) if args.top.is_some() || args.all || args.unique);
    // The words that pick a panel, and the argument that they replace.
    let (panel, replaced) = match drawing {
        _ if drawing.steps().is_some() => ("--steps {n}", ""),
        _ if !has_several || draws_each => ("", ""),
        Drawing::Carpet(args) if args.from.is_none() => ("{n}", "n"),
        Drawing::Queens(args) if !is_picked_by_case(args, figure) => ("", ""),
        _ => ("--case {n}", "case"),
    };
    let is_tree = matches!(drawing, Drawing::Queens(args) if args.tree);
    let keeps_numbers = drawing.steps().is_some() || draws_each || is_tree;
    let with = |mut departure: Departure| {
        departure.dropped.push(replaced);
        let command = retyped(name, drawing.typed(), &departure, drawing.output(), keeps_numbers);
        StillCommand { draws_each, ..command.panel(panel).end(file(draws_each)) }
    };

    let mut whole = with(Departure::default());
    for (index, entry) in figure.entries.iter().enumerate().filter(|_| has_several) {
        let departure = departure_of(drawing, index, entry);
        if departure != Departure::default() {
            whole.own_panels.insert(entry.number, with(departure));
        }
    }
    whole
}

/// Whether the panels are the cases of a file, and not only seeds or typed placements.
fn is_picked_by_case(args: &QueensArgs, figure: &Figure) -> bool {
    let is_case = |entry: &NumberedSubject| matches!(&entry.subject, Subject::Board { shown, .. } if shown.case.is_some());
    args.from.is_some() || (args.file.is_some() && figure.entries.iter().any(is_case))
}

/// What picks the panel at `index`, and what kilim would refuse once it stands alone.
fn departure_of(drawing: &Drawing, index: usize, entry: &NumberedSubject) -> Departure {
    let mut departure = Departure::default();
    match (drawing, &entry.subject) {
        (_, Subject::Carpet { carpet, .. }) => keep_snakes(&mut departure, drawing, carpet.n()),
        (_, Subject::Answer { verdict, .. }) => keep_snakes(&mut departure, drawing, verdict.n()),
        (Drawing::Queens(args), Subject::Board { shown, situation, .. }) => {
            if let Some(seeds) = args.seed.as_ref().filter(|_| args.has_several_seeds()) {
                let seed = seeds.clone().nth(index).unwrap_or(*seeds.start());
                departure.replace("seed", Some(&seed.to_string()));
            }
            if args.place.len() > 1 {
                let queens = &args.place[index % args.place.len()];
                departure.replace("place", Some(queens));
                let given: Vec<_> = drawing.typed().names().collect();
                for argument in NEED_QUEENS.into_iter().filter(|name| given.contains(name)) {
                    if queens == "none" && args.fix.is_empty() {
                        departure.replace(argument, None);
                    }
                }
            }
            let is_whole = matches!(&**situation, Situation::Placed { queens, .. } if queens.len() >= shown.board.size());
            if args.masks && is_whole {
                departure.replace("masks", None);
            }
        }
        _ => {}
    }
    departure
}

/// Cuts each list of snakes down to those of a carpet with `n`.
fn keep_snakes(departure: &mut Departure, drawing: &Drawing, n: usize) {
    for (argument, empty) in SNAKE_LISTS {
        let listed = drawing.typed().value_of(argument).and_then(|list| values::steps(list).ok());
        let Some(Steps::Only(ranges)) = listed.filter(|listed| listed.highest() > n) else {
            continue;
        };
        let kept = ranges.iter().filter(|range| *range.start() <= n).map(|range| {
            let first = *range.start();
            let last = n.min(*range.end());
            if first == last { first.to_string() } else { format!("{first}..{last}") }
        });
        let kept = kept.collect::<Vec<_>>().join(",");
        departure.replace(argument, if kept.is_empty() { empty } else { Some(&kept) });
    }
}

/// Each panel has its own figure's command, with the look of the sheet.
fn of_sheet(args: &SheetArgs, panels: &[SheetPanel]) -> StillCommand {
    let mut whole = StillCommand::default();
    let figures = args.figures().unwrap_or_default();
    for (number, panel) in (1..).zip(panels) {
        let Some((still, figure)) = panel.still.as_deref().zip(figures.get(panel.figure)) else {
            continue;
        };
        let own: Vec<_> = figure.typed().names().collect();
        let chooses_parts = PART_CHOICES.iter().any(|name| own.contains(name));
        let look = args.typed.words(|name| {
            let is_overridden =
                own.contains(&name) || (chooses_parts && PART_CHOICES.contains(&name));
            !is_overridden && !REPLACED.contains(&name) && !OF_THE_WHOLE.contains(&name)
        });
        let mut command = still.own_panels.get(&panel.series_number).unwrap_or(still).clone();
        command.own_panels.clear();
        command.panel = command.panel.replace("{n}", &panel.series_number.to_string());
        command.start = format!("{} {look}", command.start).trim_end().into();
        // The sheet counts the marks of all its figures.
        command.marks.splice(0..0, vec![String::new(); panel.marks_before]);
        command.accented_marks.splice(0..0, vec![Vec::new(); panel.marks_before]);
        whole.own_panels.insert(number, command);
    }
    whole
}

/// Gives the command what came through pipes, as here-documents.
pub(super) fn with_piped(command: StillCommand, piped: &[Piped]) -> StillCommand {
    let mut operators = Vec::new();
    let mut bodies = String::new();
    for Piped { descriptor, text } in piped {
        // A terminal would obey control characters when the command is pasted.
        let is_safe =
            |text: &&String| text.chars().all(|c| !c.is_control() || "\t\r\n".contains(c));
        let Some(text) = text.as_ref().filter(is_safe) else {
            return StillCommand { lacks_input: true, ..command };
        };
        let (operator, body) = here_document(&text.replace("\r\n", "\n"));
        let number = if *descriptor == 0 { String::new() } else { descriptor.to_string() };
        operators.push(number + &operator);
        bodies.push_str(&body);
    }
    StillCommand { piped: operators.join(" ") + &bodies, ..command }
}

/// This very test again, since it finds the same failure. It cannot pick a case, so it draws each.
pub(crate) fn of_stress(
    name: &str,
    typed: &TypedWords,
    output: &OutputArgs,
    program: &[OsString],
    cases: usize,
) -> StillCommand {
    let program: Vec<_> = program.iter().map(|word| word.to_string_lossy().into_owned()).collect();
    let draws_each = cases > 1;
    let departure = Departure { dropped: vec!["command"], ..Departure::default() };
    let end = format!("{} -- {}", file(draws_each), shell_line(&program));
    StillCommand { draws_each, ..retyped(name, typed, &departure, output, draws_each).end(&end) }
}

fn file(draws_each: bool) -> &'static str {
    if draws_each { "-o 'view{n}.png'" } else { "-o view.png" }
}

/// What was typed, with the crop and the marks left to the view. A panel that is drawn alone is the
/// first of its figure, so its marks lose the panel's number unless it `keeps_numbers`.
fn retyped(
    name: &str,
    typed: &TypedWords,
    departure: &Departure,
    output: &OutputArgs,
    keeps_numbers: bool,
) -> StillCommand {
    let kept = typed.words(|name| !departure.dropped.contains(&name) && !REPLACED.contains(&name));
    let start = ["kilim", name, &kept, &shell_line(&departure.added)];
    let start: Vec<_> = start.into_iter().filter(|words| !words.is_empty()).collect();
    let mut command = StillCommand::new(&start.join(" "))
        .crop("--crop {top}:{bottom},{left}:{right}")
        .origin(output.origin.unwrap_or_default());
    command.left_out = departure.left_out.join(" ");

    for (kind, typed) in &output.marks.0 {
        let (target, text) = typed.split_at(typed.find('=').unwrap_or(typed.len()));
        let unnumbered = target.split_once('/').map_or(target, |(_, places)| places);
        let target = if keeps_numbers { target } else { unnumbered };
        let spelt = |target: &str| shell_line(&[mark_flag(*kind), format!("{target}{text}")]);
        let places = target.rsplit_once('@').map_or(target, |(places, _)| places);
        let accented = (1..=ACCENTS).map(|accent| spelt(&format!("{places}@{accent}")));
        command.accented_marks.push(accented.collect());
        command = command.mark(&spelt(target));
    }
    command
}
