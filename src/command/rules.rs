//! Flags that would have no effect are refused. These rules need no file, so a manifest gets them early.

use std::path::Path;

use super::advice::advised;
use super::args::{
    CarpetArgs, CheckArgs, Construction, Drawing, OutputArgs, PatternName, Puzzle, QueensArgs,
    SheetArgs, panel_after,
};
use super::inputs::{as_size, is_stream};
use super::style::Styler;
use super::target::{Destination, Target, add_output};
use super::values::Crop;
use crate::carpet::Half;
use crate::queens::parse_placement;
use crate::{CarpetStyle, Coords, Error, Format, Part, Search};

/// When the first part holds, the other two give the cause and the way out.
type Rule<'a> = (bool, &'a str, &'a str);

pub(crate) fn refuse(rules: &[Rule<'_>]) -> Result<(), Error> {
    match rules.iter().find(|rule| rule.0) {
        Some((_, cause, hint)) => Err(Error::new(cause).with_hint(hint)),
        None => Ok(()),
    }
}

pub(crate) fn check(drawing: &Drawing, targets: &[Target]) -> Result<(), Error> {
    if let Drawing::Sheet(args) = drawing {
        sheet(args)?;
    }
    refuse(&[(
        matches!(drawing, Drawing::Carpet(args) if args.sizes.is_empty() && args.from.is_none()),
        "a carpet needs N, its number of snakes",
        "try `kilim carpet 9 -o nine.png`, or draw a program's answer with --from ANSWER",
    )])?;
    let output = drawing.output();
    let counts = matches!(drawing, Drawing::Queens(args) if args.count);
    let pictures = || targets.iter().filter(|target| target.format.is_picture());
    let is_paged = |target: &Target| output.pages && target.format.has_pages();
    let is_split = |target: &Target| {
        target.is_series()
            || target.format == Format::Html
            || is_paged(target)
            || (drawing.moves() && target.animates())
    };
    let has_grid = targets.iter().any(|target| target.format.is_rows());
    refuse(&[
        (
            counts && pictures().count() > 0,
            "--count prints a number, not a picture",
            "draw the placements with --all",
        ),
        (
            has_grid && counts,
            "--count prints a number, not a board",
            "drop --count to write the board",
        ),
    ])?;
    if let Some(flag) =
        output.given.pictures.iter().chain(&output.given.figures).next().filter(|_| counts)
    {
        return Err(Error::new(format!("{flag} changes a picture, but no picture is written"))
            .with_hint(format!("drop {flag} or --count")));
    }
    look(output, targets, matches!(drawing, Drawing::Check(_)))?;
    read_once(&drawing.inputs())?;
    refuse(&[
        (
            output.columns.is_some() && pictures().all(is_split),
            "--columns arranges a sheet, but none is written",
            "drop --columns, or name a still picture without {n}",
        ),
        (
            drawing.delay().is_some()
                && !targets.iter().any(|target| target.animates() || target.format == Format::Html),
            "--delay times an animation, but none is written",
            &add_output(targets, "steps.gif"),
        ),
    ])?;
    match drawing {
        Drawing::Carpet(args) => carpet(args),
        Drawing::Queens(args) => queens(args),
        Drawing::Check(args) => {
            let cause = "a manifest's figure is no judging system's checker";
            refuse(&[(args.protocol.is_some(), cause, "drop --protocol")])?;
            judging(args)
        }
        Drawing::Sheet(_) => Ok(()),
    }
}

/// The rules of each figure. Its flags are for a still picture, whatever else the sheet writes.
fn sheet(args: &SheetArgs) -> Result<(), Error> {
    let still = [Target::in_memory(Format::Svg, false)];
    let figures = args.figures()?;
    for (index, figure) in figures.iter().enumerate() {
        let checked = refuse(&[(
            figure.typed().names().any(|name| name == "protocol"),
            "a sheet's figure is no judging system's checker",
            "drop --protocol",
        )]);
        checked
            .and_then(|()| check(figure, &still))
            .map_err(|error| error.about(&panel_after(&figures[..index])))?;
    }
    Ok(())
}

pub(crate) fn read_once(inputs: &[&Path]) -> Result<(), Error> {
    let is_read_twice = inputs.iter().filter(|path| is_stream(path)).count() > 1;
    refuse(&[(is_read_twice, "standard input can be read only once", "give - for one file only")])
}

pub(crate) fn judging(args: &CheckArgs) -> Result<(), Error> {
    refuse(&[
        (
            args.puzzle == Puzzle::Carpet && args.time_limit.is_some(),
            "checking a carpet needs no search",
            "drop --time-limit",
        ),
        (
            args.output.columns.is_some(),
            "check draws one case, not a sheet",
            "drop --columns; -o 'case{n}.png' draws every case",
        ),
    ])
}

/// The rules of the flags that every drawing command has. A verdict in words follows `--lang` too.
pub(crate) fn look(
    output: &OutputArgs,
    targets: &[Target],
    has_verdict: bool,
) -> Result<(), Error> {
    Styler::without_files(output).map_err(|error| advised(error, &[]))?;
    let pictures = || targets.iter().filter(|target| target.format.is_picture());
    let shows_text = targets.iter().any(|target| target.format == Format::Text);
    // The verdict in words is not printed beside its record.
    let is_lone_record = |target: &Target| {
        let is_named = matches!(target.destination, Destination::File(_)) || target.is_series();
        target.format == Format::Json && !is_named
    };
    let is_told = has_verdict && !targets.iter().any(is_lone_record);
    let unseen_in_text =
        output.given.figures.iter().filter(|flag| !(shows_text || is_told && *flag == "--lang"));
    if let Some(flag) = output
        .given
        .pictures
        .iter()
        .chain(unseen_in_text)
        .next()
        .filter(|_| pictures().count() == 0)
    {
        return Err(Error::new(format!("{flag} changes a picture, but no picture is written"))
            .with_hint(add_output(targets, "figure.png")));
    }
    refuse(&[
        (
            output.bare && output.coords.is_some_and(|coords| coords != Coords::None),
            "--bare leaves out the coordinates",
            "drop --bare or --coords",
        ),
        (
            output.bare && output.font.is_some() && output.title.is_none(),
            "--bare leaves out the title that --font would set",
            "drop --font, or give a --title",
        ),
        (
            output.bare && output.hide.iter().any(|part| !Part::OF_THE_BOARD.contains(part)),
            "--bare leaves out every part already",
            "drop --bare or --hide",
        ),
        (
            output.show.iter().any(|part| output.hide.contains(part)),
            "--show and --hide name the same part",
            "drop it from one of them",
        ),
        (
            output.pages
                && !targets.iter().any(|target| target.format.has_pages() && !target.is_series()),
            "--pages splits a PDF, but none is written",
            &add_output(targets, "steps.pdf, without {n}"),
        ),
        (
            output.dpi.is_some()
                && output.width.is_none()
                && output.height.is_none()
                && output.preset.is_none()
                && pictures().all(|target| target.format == Format::Gif),
            "GIF cannot store a resolution",
            "drop --dpi, or use apng",
        ),
    ])
}

pub(crate) fn construction(args: &Construction) -> Result<(), Error> {
    refuse(&[(
        args.seed.is_some() && args.pattern != Some(PatternName::Random),
        "only a random carpet has a seed",
        "add --pattern random, or drop --seed",
    )])
}

fn carpet(args: &CarpetArgs) -> Result<(), Error> {
    construction(&args.construction)?;
    let several =
        args.sizes.len() > 1 || args.sizes.iter().any(|sizes| sizes.start() != sizes.end());
    let winding = args.construction.pattern.is_some_and(|pattern| pattern != PatternName::Classic);
    refuse(&[
        (
            args.output.case.is_some() && args.from.is_none(),
            "--case picks from a file, but none is read",
            "drop --case, or add --from ANSWER",
        ),
        (several && args.steps.steps.is_some(), "--steps shows one carpet", "give a single N"),
        (
            args.style == Some(CarpetStyle::Arrows) && args.labels.is_some(),
            "--style arrows leaves no room for the numbers of --labels",
            "drop --labels, or use --style cells",
        ),
        (
            args.split && matches!(args.output.crop, Some(Crop::Half(_))),
            "--split parts two halves, but --crop shows only one",
            "drop one of them",
        ),
        (
            matches!(args.output.crop, Some(Crop::Half(Half::Odd)))
                && (args.track || args.dominoes),
            "--track and --dominoes explain the even half, but --crop shows the odd one",
            "use --crop even, or drop them",
        ),
        (
            winding && (args.track || args.dominoes),
            "--track and --dominoes explain the classic pattern only",
            "drop them, or --pattern",
        ),
    ])
}

fn queens(args: &QueensArgs) -> Result<(), Error> {
    let no_queens = !args.place.is_empty()
        && args.place.iter().all(|typed| typed == "none")
        && args.fix.is_empty();
    let has_steps = args.steps.steps.is_some();
    let search = args.search.unwrap_or_default();
    if args.file.is_none() {
        weights_needed(args, args.random)?;
        for typed in &args.place {
            parse_placement(typed, args.size, args.output.origin)
                .map_err(|error| error.about("--place"))?;
        }
    }
    let has_cases = args.file.is_some()
        || args.from.is_some()
        || args.place.len() > 1
        || args.has_several_seeds();
    refuse(&[
        (
            args.tree && search == Search::Permutations,
            "the permutations make no tree",
            "use --steps, or --search bound",
        ),
        (
            args.masks && search == Search::Permutations,
            "a permutation fills every row, so it has no masks",
            "drop --masks or --search",
        ),
        (
            args.masks && !has_steps && args.place.is_empty() && args.from.is_none(),
            "--masks shows the next row of an unfinished board",
            "add --steps, or --place with some queens",
        ),
        (
            args.minimize && (has_steps || args.tree) && search == Search::Rows,
            "--minimize cannot be used with plain backtracking, which keeps no best score",
            "add --search bound, or drop --minimize",
        ),
    ])?;
    refuse(&[
        (
            args.random && args.file.as_deref().is_some_and(|file| as_size(file).is_none()),
            "--random cannot be used with a file, which has its own board",
            "drop --random, or give a size in the file's place",
        ),
        (
            args.seed.is_some() && !args.random,
            "only a random board has a seed",
            "add --random, or drop --seed",
        ),
        (
            args.output.case.is_some() && !has_cases,
            "--case picks from a file, but none is read",
            "drop --case, or name a file",
        ),
        (
            no_queens && args.file.is_none() && args.attacks,
            "--attacks needs a queen",
            "give --place a square, such as d5",
        ),
        (
            no_queens && (args.minimize || args.time_limit.is_some()),
            "--place none solves nothing",
            "drop --minimize and --time-limit",
        ),
    ])
}

pub(crate) fn weights_needed(args: &QueensArgs, has_weights: bool) -> Result<(), Error> {
    let flags = [
        (!args.set.is_empty(), "--set"),
        (args.heat, "--heat"),
        (args.minimize, "--minimize"),
        (args.top.is_some(), "--top"),
        (args.search == Some(Search::Bound), "--search bound"),
    ];
    match flags.iter().find(|flag| flag.0 && !has_weights) {
        Some((_, flag)) => Err(Error::new(format!("{flag} needs a board with weights"))
            .with_hint("name a file of weights, or use --random")),
        None => Ok(()),
    }
}
