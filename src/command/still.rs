//! The command that a viewer offers for a still figure of its present view.

use std::ffi::OsString;

use super::args::declare::{Affects, Data, Topic};
use super::args::{OutputArgs, QueensArgs, Settings};
use super::job::{Job, SheetPanel};
use super::rules::{needing, seems_to_lack};
use super::value::{Argument, Command, Drawing, MarkText, shell};
use super::values;
use crate::figure::{ACCENTS, NumberedSubject, Situation, Subject};
use crate::{Figure, Steps, StillCommand};

/// Whether a still figure of one panel keeps an argument. The view gives its crop, marks and step.
fn stays(argument: &Argument) -> bool {
    let declared = &argument.flag.declared;
    declared.topic != Topic::Output
        && !argument.is_mark()
        && !matches!(
            declared.affects,
            Affects::Sheets | Affects::Animations | Affects::Motion | Affects::Pages
        )
        && !["crop", "steps"].contains(&argument.flag.name.as_str())
}

pub(super) fn command(drawing: &Drawing, figure: &Figure, job: &Job<'_>) -> StillCommand {
    let still = match drawing.settings {
        Settings::Sheet(_) => of_sheet(&drawing.command, &job.sheet_panels),
        _ => of_figure(drawing, figure),
    };
    let piped = job.inputs.piped.borrow();
    // The piped text of an exercise is its answer.
    let mut commands = drawing.command.figures.iter().chain([&drawing.command]);
    let is_exercise = commands.any(|command| command.has("snakes"));
    // A terminal would obey control characters when the command is pasted.
    let is_safe = |text: &&str| text.chars().all(|c| !c.is_control() || "\t\r\n".contains(c));
    let texts = piped.iter().map(|(descriptor, text)| {
        Some((*descriptor, text.as_deref().filter(|text| !is_exercise && is_safe(text))?))
    });
    match texts.collect::<Option<Vec<_>>>() {
        Some(texts) => {
            StillCommand { piped: shell::here_documents(texts).trim_start().into(), ..still }
        }
        None => StillCommand { lacks_input: true, ..still },
    }
}

fn of_figure(drawing: &Drawing, figure: &Figure) -> StillCommand {
    let typed = &drawing.command;
    let has_steps = typed.has("steps");
    let has_several = figure.panel_count() > 1 && !has_steps;
    let draws_each = has_several && typed.has_any(&["top", "all", "unique", "symmetries"]);
    // The words that pick a panel, and the argument that they replace.
    let (panel, replaced) = match &drawing.settings {
        _ if has_steps => ("--steps {n}", ""),
        _ if !has_several || draws_each => ("", ""),
        Settings::Carpet(args) if args.from.is_none() => ("{n}", "n"),
        Settings::Queens(args) if !is_picked_by_case(args, figure) => ("", ""),
        _ => ("--case {n}", "case"),
    };
    let keeps_numbers = has_steps || draws_each || typed.has("tree");
    let with = |mut command: Command| {
        let lost = typed.arguments().iter().filter(|it| !command.has(&it.flag.name));
        let left_out = lost.map(|it| it.flag.spelling()).collect::<Vec<_>>().join(" ");
        command.remove(replaced);
        let still = retyped(command, drawing.settings.output(), keeps_numbers);
        StillCommand { draws_each, left_out, ..still.panel(panel).end(file(draws_each)) }
    };

    let mut whole = with(typed.clone());
    if typed.has("tree") {
        let mut board = typed.clone();
        board.retain(|it| it.flag.name != "tree" && !it.is_mark());
        let node = retyped(board, drawing.settings.output(), true);
        whole.node = Some(Box::new(node.panel("--steps {n}").end(file(false))));
    }
    for (index, entry) in figure.entries.iter().enumerate().filter(|_| has_several) {
        let alone = alone(drawing, index, entry);
        if alone != *typed {
            whole.own_panels.insert(entry.number, with(alone));
        }
    }
    whole
}

/// Whether the panels are the cases of a file, and not only seeds or typed placements.
fn is_picked_by_case(args: &QueensArgs, figure: &Figure) -> bool {
    let is_case = |entry: &NumberedSubject| matches!(&entry.subject, Subject::Board { shown, .. } if shown.case.is_some());
    args.from.is_some() || (args.file.is_some() && figure.entries.iter().any(is_case))
}

/// The command of the panel at `index`, without what kilim would refuse once it stands alone.
fn alone(drawing: &Drawing, index: usize, entry: &NumberedSubject) -> Command {
    let mut command = drawing.command.clone();
    match (&drawing.settings, &entry.subject) {
        (_, Subject::Carpet { carpet, .. }) => keep_snakes(&mut command, carpet.n()),
        (_, Subject::Answer { verdict, .. }) => keep_snakes(&mut command, verdict.n()),
        (Settings::Queens(args), Subject::Board { shown, situation, .. }) => {
            if let Some(seeds) = args.seed.as_ref().filter(|_| args.has_several_seeds()) {
                let seed = seeds.clone().nth(index).unwrap_or(*seeds.start());
                replace(&mut command, "seed", Some(&seed.to_string()));
            }
            if args.place.len() > 1 {
                replace(&mut command, "place", Some(&args.place[index % args.place.len()]));
                let picked = command.clone();
                for data in [Data::Queen, Data::Search] {
                    if seems_to_lack(&picked, data) {
                        needing(&picked, data).for_each(|it| command.remove(&it.flag.name));
                    }
                }
            }
            let is_whole = matches!(&**situation, Situation::Placed { queens, .. } if queens.len() >= shown.board.size());
            if is_whole {
                command.remove("masks");
            }
        }
        _ => {}
    }
    command
}

/// Gives a flag that the command has another value, or without one drops it.
fn replace(command: &mut Command, name: &str, value: Option<&str>) {
    if value.is_none() || command.set(name, value).is_err() {
        command.remove(name);
    }
}

/// Cuts each list of snakes down to those of a carpet with `n`.
fn keep_snakes(command: &mut Command, n: usize) {
    for (flag, empty) in [("highlight", None), ("snakes", Some("none"))] {
        let listed = command.value(flag).and_then(|list| values::steps(list).ok());
        let Some(Steps::Only(ranges)) = listed.filter(|listed| listed.highest() > n) else {
            continue;
        };
        let kept = ranges.iter().filter(|range| *range.start() <= n).map(|range| {
            let first = *range.start();
            let last = n.min(*range.end());
            if first == last { first.to_string() } else { format!("{first}..{last}") }
        });
        let kept = kept.collect::<Vec<_>>().join(",");
        replace(command, flag, if kept.is_empty() { empty } else { Some(&kept) });
    }
}

/// Each panel has its own figure's command, with the look of the sheet.
fn of_sheet(sheet: &Command, panels: &[SheetPanel]) -> StillCommand {
    let mut whole = StillCommand::default();
    for (number, panel) in (1..).zip(panels) {
        let Some((still, own)) = panel.still.as_deref().zip(sheet.figures.get(panel.figure)) else {
            continue;
        };
        let chooses_parts = own.has_topic(Topic::Parts);
        let look = sheet.arguments().iter().filter(|it| {
            let is_overridden =
                own.has(&it.flag.name) || (chooses_parts && it.topic() == Topic::Parts);
            !is_overridden && stays(it) && it.topic() != Topic::OwnWords
        });
        let mut command = still.own_panels.get(&panel.series_number).unwrap_or(still).clone();
        command.own_panels.clear();
        command.node = None;
        command.panel = command.panel.replace("{n}", &panel.series_number.to_string());
        command.start.extend(look.map(|argument| format!(" {argument}")));
        // The sheet counts the marks of all its figures.
        command.marks.splice(0..0, vec![String::new(); panel.marks_before]);
        command.accented_marks.splice(0..0, vec![Vec::new(); panel.marks_before]);
        whole.own_panels.insert(number, command);
    }
    whole
}

/// This very test again, since it finds the same failure. It cannot pick a case, so it draws each.
pub(crate) fn of_stress(job: &Job<'_>, program: &[OsString], cases: usize) -> StillCommand {
    let program: Vec<_> = program.iter().map(|word| word.to_string_lossy()).collect();
    let draws_each = cases > 1;
    let mut command = job.command.clone();
    command.remove("command");
    let end = format!("{} -- {}", file(draws_each), shell::join(&program));
    StillCommand { draws_each, ..retyped(command, job.output, draws_each).end(&end) }
}

fn file(draws_each: bool) -> &'static str {
    if draws_each { "-o 'view{n}.png'" } else { "-o view.png" }
}

/// What was typed, with the crop and the marks left to the view. A panel that is drawn alone is the
/// first of its figure, so its marks lose the panel's number unless it `keeps_numbers`.
fn retyped(mut typed: Command, output: &OutputArgs, keeps_numbers: bool) -> StillCommand {
    let marks: Vec<_> = typed.marks().cloned().collect();
    typed.retain(stays);
    let mut command = StillCommand::new(&format!("kilim {typed}"))
        .crop("--crop {top}:{bottom},{left}:{right}")
        .origin(output.origin.unwrap_or_default());

    for typed in marks {
        let mut mark = MarkText::of(typed.text());
        if !keeps_numbers {
            mark.panel.clear();
        }
        let spelt = |accent: String| {
            let value = Some(MarkText { accent, ..mark.clone() }.to_string());
            Argument { value, ..typed }.to_string()
        };
        command.accented_marks.push((1..=ACCENTS).map(|it| spelt(it.to_string())).collect());
        command = command.mark(&spelt(mark.accent.clone()));
    }
    command
}
