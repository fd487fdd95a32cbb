//! Flags that would have no effect are refused, as their declarations say.
//!
//! Each refusal blames the flags at fault, so that a caller who added one can take it back.

use std::path::Path;

use super::args::declare::{Affects, Condition, Data, Demand, Owner, Rule, Topic};
use super::args::{OutputArgs, Settings};
use super::target::{Destination, Target, add_output, is_stream};
use super::value::{Argument, Command, Drawing, not_of_the_sheet, panel_after};
use super::values::{self, as_size};
use crate::queens::parse_placement;
use crate::{Error, Format, Part};

/// Whether a board's name is a size. Where files cannot be looked at, none is taken for one.
pub(crate) type IsSize<'a> = &'a dyn Fn(&str) -> bool;

/// An error that these flags are to blame for, if the condition holds.
pub(crate) fn refuse(holds: bool, flags: &[&str], cause: &str, hint: &str) -> Result<(), Error> {
    if holds { Err(Error::new(cause).with_hint(hint).blaming(flags.to_vec())) } else { Ok(()) }
}

/// All that can be refused before a file is read.
pub(crate) fn check(drawing: &Drawing, is_size: IsSize<'_>) -> Result<(), Error> {
    let command = &drawing.command;
    check_sheet(drawing, is_size)?;
    check_flags(command, drawing.settings.output(), is_size)?;
    match &drawing.settings {
        Settings::Carpet(args) => {
            refuse(
                args.sizes.is_empty() && args.from.is_none() && !command.has("states"),
                &[],
                "a carpet needs N, its number of snakes",
                "try `kilim carpet 9 -o nine.png`, or draw a program's answer with --from ANSWER",
            )?;
            let is_several = args.sizes.iter().cloned().flatten().nth(1).is_some();
            let cause = "--steps shows one carpet";
            refuse(is_several && command.has("steps"), &["steps"], cause, "give a single N")
        }
        Settings::Queens(args) if args.file.is_none() => {
            for typed in &args.place {
                parse_placement(typed, args.size, args.output.origin)
                    .map_err(|error| error.about("--place").blaming(["place", "origin", "size"]))?;
            }
            Ok(())
        }
        Settings::Queens(args) => refuse(
            args.random && command.value("file").and_then(as_size).is_none(),
            &["random"],
            "--random cannot be used with a file, which has its own board",
            "drop --random, or give a size in the file's place",
        ),
        Settings::Check(args) => {
            let cause = "this figure is no judging system's checker";
            refuse(args.protocol.is_some(), &["protocol"], cause, "drop --protocol")
        }
        _ => Ok(()),
    }
}

fn check_sheet(sheet: &Drawing, is_size: IsSize<'_>) -> Result<(), Error> {
    let owned_by = |command: &Command, owner: Owner| {
        command.arguments().iter().map(|it| it.flag).find(|flag| flag.declared.owner == owner)
    };
    if let Some(flag) = owned_by(&sheet.command, Owner::Figure)
        && sheet.command.grammar.is_sheet()
    {
        return Err(not_of_the_sheet(&flag.spelling()).blaming([&flag.name]));
    }
    for (index, figure) in sheet.figures.iter().enumerate() {
        let checked = match owned_by(&figure.command, Owner::Sheet).map(|flag| flag.spelling()) {
            Some(flag) => Err(Error::new(format!("{flag} belongs to the whole sheet"))
                .with_hint(format!("put it before the first figure: `kilim sheet {flag} …`"))),
            None => check(figure, is_size).and_then(|()| {
                check_targets(&figure.command, &[Target::in_memory(Format::Svg, false)])
            }),
        };
        checked.map_err(|error| error.about(&panel_after(&sheet.figures[..index])))?;
    }
    Ok(())
}

/// The rules of any command that has the flags of a figure's look.
pub(crate) fn check_flags(
    command: &Command,
    output: &OutputArgs,
    is_size: IsSize<'_>,
) -> Result<(), Error> {
    check_declared(command)?;
    for data in [Data::Weights, Data::Queen, Data::Search, Data::Cases] {
        require(command, data, !lacks(command, data, is_size))?;
    }
    refuse(
        command.name() == "check" && output.columns.is_some(),
        &["columns"],
        "check draws one case, not a sheet",
        "drop --columns; -o 'case{n}.png' draws every case",
    )?;
    refuse(
        output.bare && output.hide.iter().any(|part| !Part::OF_THE_BOARD.contains(part)),
        &["bare", "hide"],
        "--bare leaves out every part already",
        "drop --bare or --hide",
    )?;
    refuse(
        output.show.iter().any(|part| output.hide.contains(part)),
        &["show", "hide"],
        "--show and --hide name the same part",
        "drop it from one of them",
    )
}

impl Rule {
    pub fn holds_for(&self, command: &Command) -> bool {
        (self.when.is_empty() || command.has_any(&self.when)) && !command.has_any(&self.unless)
    }
}

/// Each argument with each rule that holds for it here, those of a flag that it implies too.
fn rules_in_force(command: &Command) -> impl Iterator<Item = (&Argument, &'static Rule)> {
    let each = command.arguments().iter().flat_map(|argument| {
        let implied = argument.flag.declared.implies.and_then(|name| command.grammar.flag(name));
        let flags = [argument.flag].into_iter().chain(implied);
        flags.flat_map(|flag| &flag.declared.rules).map(move |rule| (argument, rule))
    });
    each.filter(|(_, rule)| rule.holds_for(command))
}

/// A condition as a user would type it.
fn spelt(command: &Command, condition: &str) -> String {
    let (name, value) = condition.split_once('=').unwrap_or((condition, ""));
    match command.grammar.flag(name) {
        Some(flag) if flag.arg.is_positional() && !value.is_empty() => value.into(),
        Some(flag) => format!("{} {value}", flag.spelling()).trim_end().into(),
        None => condition.into(),
    }
}

/// The argument as a message names it: with its value, where the rule is about that value.
fn subject(command: &Command, argument: &Argument, conditions: &[Condition]) -> String {
    let by_value = conditions.iter().find(|it| it.contains('=') && argument.meets(it));
    spelt(command, by_value.unwrap_or(&argument.flag.name.as_str()))
}

/// `a, b or c`.
pub(super) fn any_of(items: &[impl AsRef<str>]) -> String {
    let items: Vec<_> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, earlier)) if !earlier.is_empty() => format!("{} or {last}", earlier.join(", ")),
        _ => items.concat(),
    }
}

/// The pairs of arguments that exclude each other, each with the rule that says so.
fn conflicts(command: &Command) -> impl Iterator<Item = ([&Argument; 2], &'static Rule)> {
    rules_in_force(command).flat_map(|(argument, rule)| {
        let excluded = if let Demand::Excludes(all) = &rule.demand { &all[..] } else { &[] };
        let is_excluded = move |other: &&Argument| {
            other.flag != argument.flag && excluded.iter().any(|condition| other.meets(condition))
        };
        command.arguments().iter().filter(is_excluded).map(move |other| ([argument, other], rule))
    })
}

/// Refuses what the flags' needs and conflicts forbid.
pub(crate) fn check_declared(command: &Command) -> Result<(), Error> {
    let refusal = |cause: String, rule: &Rule| match rule.reason {
        Some(reason) => Error::new(format!("{cause}: {reason}")),
        None => Error::new(cause),
    };
    if let Some((pair, rule @ Rule { demand: Demand::Excludes(excluded), .. })) =
        conflicts(command).next()
    {
        let one = subject(command, pair[0], &rule.when);
        let other = subject(command, pair[1], excluded);
        return Err(refusal(format!("{one} cannot be used with {other}"), rule)
            .with_hint("drop one of them")
            .blaming(pair.map(Argument::condition)));
    }
    for (argument, rule) in rules_in_force(command) {
        let Demand::Needs(needed) = &rule.demand else { continue };
        if !command.has_any(needed) {
            let flag = subject(command, argument, &rule.when);
            let needed = any_of(&Vec::from_iter(needed.iter().map(|it| spelt(command, it))));
            let causes = rule.when.iter().map(|condition| condition.to_string());
            return Err(refusal(format!("{flag} needs {needed}"), rule)
                .with_hint(format!("add {needed}, or drop {flag}"))
                .blaming(causes.chain([argument.condition()])));
        }
    }
    Ok(())
}

/// The arguments that need this of the data.
pub(crate) fn needing(command: &Command, data: Data) -> impl Iterator<Item = &Argument> {
    let is_for = move |rule: &Rule| matches!(rule.demand, Demand::Data(it) if it == data);
    rules_in_force(command).filter(move |(_, rule)| is_for(rule)).map(|(argument, _)| argument)
}

/// The one check of what depends on the data: unless it `is_there`, no flag may need it.
pub(crate) fn require(command: &Command, data: Data, is_there: bool) -> Result<(), Error> {
    let Some(argument) = needing(command, data).next().filter(|_| !is_there) else { return Ok(()) };
    let conditions = argument.flag.declared.rules.iter().flat_map(|rule| rule.when.clone());
    let flag = subject(command, argument, &Vec::from_iter(conditions));
    let (cause, hint) = match data {
        Data::Weights => ("needs a board with weights", "name a file of weights, or use --random"),
        Data::Queen => ("needs a queen", "give --place a square, such as d5"),
        Data::Search => ("needs a search, but --place none solves nothing", "drop one of them"),
        Data::Cases => ("picks from a file, but none is read", "drop it, or name a file"),
        _ => ("does not suit this figure", "drop it"),
    };
    let emptied = matches!(data, Data::Queen | Data::Search).then(|| "place".to_owned());
    let blamed = emptied.into_iter().chain([argument.condition()]);
    Err(Error::new(format!("{flag} {cause}")).with_hint(hint).blaming(blamed))
}

/// Whether the words alone show that the data will be missing.
fn lacks(command: &Command, data: Data, is_size: IsSize<'_>) -> bool {
    let has_file = command.value("file").is_some_and(|name| !is_size(name));
    let is_empty = command.has("place")
        && command.values("place").all(|queens| queens == "none")
        && !command.has("fix");
    match data {
        Data::Weights => !has_file && !command.has("random"),
        Data::Queen => is_empty && !has_file,
        Data::Search => is_empty,
        Data::Cases => {
            let seeds = command.value("seed").and_then(|seeds| values::seeds(seeds).ok());
            let has_cases = has_file
                || command.has_any(&["from", "puzzle"])
                || command.values("place").nth(1).is_some()
                || seeds.is_some_and(|seeds| seeds.start() != seeds.end());
            !has_cases
        }
        _ => false,
    }
}

/// The same, where any number in a file's place is taken for a size.
pub(crate) fn seems_to_lack(command: &Command, data: Data) -> bool {
    lacks(command, data, &|name| as_size(name).is_some())
}

/// Whether advice may name this flag: the command, or a figure of its sheet, would take it.
pub(crate) fn takes(command: &Command, name: &str) -> bool {
    if command.figures.iter().any(|figure| takes(figure, name)) {
        return true;
    }
    let mut changed = command.clone();
    let Some(flag) = command.grammar.flag(name) else { return false };
    changed.push(Argument { flag, value: None });
    let is_replacement = |pair: &[&Argument; 2]| pair.iter().all(|it| it.topic() == Topic::Size);
    let conflicts = conflicts(&changed)
        .any(|(pair, _)| pair.iter().any(|it| it.flag == flag) && !is_replacement(&pair));
    let is_lacking =
        |rule: &Rule| matches!(rule.demand, Demand::Data(it) if seems_to_lack(command, it));
    let lacks_data = flag.declared.rules.iter().any(is_lacking);
    flag.is_offered() && !conflicts && !lacks_data
}

/// Whether a format that can move would show an animation.
pub(crate) fn moves(command: &Command) -> bool {
    command.has_any(&["steps", "delay", "animate"])
}

/// Whether any of these outputs follows the flags that affect this.
pub(crate) fn is_shown(affects: Affects, command: &Command, targets: &[Target]) -> bool {
    let can_glide = |target: &Target| target.format.animates() && !target.is_series();
    let glides = |target: &Target| command.has("animate") && can_glide(target);
    let is_split = |target: &Target| {
        target.is_series()
            || target.format == Format::Html
            || (command.has("pages") && target.format.has_pages())
            || (moves(command) && target.animates())
            || (glides(target) && command.name() != "sheet")
    };
    let shows = |target: &Target| match affects {
        Affects::Everything => true,
        Affects::Words | Affects::Figures => {
            target.format.is_picture() || (target.format == Format::Text && !command.has("count"))
        }
        Affects::Pictures => target.format.is_picture(),
        Affects::Sheets => target.format.is_picture() && !is_split(target),
        Affects::Animations => target.animates() || glides(target) || target.format == Format::Html,
        Affects::Motion => can_glide(target) || target.format == Format::Html,
        Affects::Pages => target.format.has_pages() && !target.is_series(),
    };
    // A verdict is told in words, though not beside its record.
    let is_lone_record = |target: &Target| {
        let is_named = matches!(target.destination, Destination::File(_)) || target.is_series();
        target.format == Format::Json && !is_named
    };
    let judges = command.name() == "check" || command.name().starts_with("stress");
    let is_told = affects == Affects::Words && judges && !targets.iter().any(is_lone_record);
    affects == Affects::Everything || is_told || targets.iter().any(shows)
}

/// The command without the flags that none of these outputs would follow.
pub(crate) fn suited_to(command: &Command, targets: &[Target]) -> Command {
    let mut suited = command.clone();
    suited.retain(|argument| is_shown(argument.flag.declared.affects, command, targets));
    if is_resolution_lost(command, targets) {
        suited.remove("dpi");
    }
    suited
}

fn is_resolution_lost(command: &Command, targets: &[Target]) -> bool {
    let mut pictures = targets.iter().filter(|target| target.format.is_picture());
    command.has("dpi")
        && !command.has_any(&["width", "height", "preset"])
        && pictures.all(|target| target.format == Format::Gif)
}

/// Refuses a flag that none of these outputs follows.
pub(crate) fn check_targets(command: &Command, targets: &[Target]) -> Result<(), Error> {
    let counts = |is_of_kind: fn(Format) -> bool| {
        command.has("count") && targets.iter().any(|target| is_of_kind(target.format))
    };
    let cause = "--count prints a number, not a picture";
    refuse(counts(Format::is_picture), &["count"], cause, "draw the placements with --all")?;
    let cause = "--count prints a number, not a board";
    refuse(counts(Format::is_rows), &["count"], cause, "drop --count to write the board")?;

    let mut flags = command.arguments().iter().map(|argument| argument.flag);
    if let Some(flag) = flags.find(|flag| !is_shown(flag.declared.affects, command, targets)) {
        let name = flag.spelling();
        let (effect, hint) = match flag.declared.affects {
            Affects::Sheets => (
                "arranges a sheet, but none",
                format!("drop {name}, or name a still picture without {{n}}"),
            ),
            Affects::Animations => {
                ("times an animation, but none", add_output(targets, "steps.gif"))
            }
            Affects::Motion => {
                ("makes an animation, but none", add_output(targets, "moving.svg, without {n}"))
            }
            Affects::Pages => {
                ("splits a PDF, but none", add_output(targets, "steps.pdf, without {n}"))
            }
            _ if command.has("count") => {
                ("changes a picture, but no picture", format!("drop {name} or --count"))
            }
            _ => ("changes a picture, but no picture", add_output(targets, "figure.png")),
        };
        return refuse(true, &[&flag.name], &format!("{name} {effect} is written"), &hint);
    }
    let cause = "GIF cannot store a resolution";
    refuse(is_resolution_lost(command, targets), &["dpi"], cause, "drop --dpi, or use apng")
}

pub(crate) fn read_once(inputs: &[impl AsRef<Path>]) -> Result<(), Error> {
    let is_read_twice = inputs.iter().filter(|path| is_stream(path.as_ref())).count() > 1;
    refuse(is_read_twice, &[], "standard input can be read only once", "give - for one file only")
}
