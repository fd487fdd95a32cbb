//! `kilim carpet`.

use std::path::Path;

use super::args::CarpetArgs;
use super::construction::Plan;
use super::job::Job;
use super::remark::Remark;
use super::rules::refuse;
use super::style::with;
use super::values::Snakes;
use super::world::FileKind;
use crate::carpet::{Verdict, cell_count, read_answers, read_states};
use crate::figure::{check_cells, check_panels};
use crate::input::counted;
use crate::{CarpetFigure, Error, ErrorKind, Figure, Highlight};

pub(super) fn figure(args: &CarpetArgs, job: &mut Job<'_>) -> Result<Figure, Error> {
    let (mut figure, longest) = match (&args.from, &args.states) {
        (Some(path), _) => read(path, job)?,
        (_, Some(path)) => {
            let states = read_states(&job.inputs.source(path, FileKind::Answer)?)?;
            let longest = states.n();
            (CarpetFigure::states(states), longest)
        }
        _ => built(args)?,
    };
    let chosen = |snakes: &Snakes| chosen(snakes, longest);
    figure = with(figure, args.highlight.as_ref().map(chosen), CarpetFigure::highlight);
    figure = with(figure, args.snakes.as_ref().map(chosen), CarpetFigure::only);
    figure = with(figure, args.labels, CarpetFigure::labels);
    figure = figure.style(args.style.unwrap_or_default()).split(args.split);
    figure = figure.track(args.track).dominoes(args.dominoes);
    figure = with(figure, args.steps.chosen(), CarpetFigure::steps);
    figure.build().map_err(|error| match error.kind() {
        // A list names a snake that some carpet lacks.
        ErrorKind::Invalid => error.blaming(["highlight", "snakes"]),
        _ => error,
    })
}

/// The highest number that was typed stays in, for the library to refuse if it is too high.
fn chosen(snakes: &Snakes, longest: usize) -> Highlight {
    match snakes {
        Snakes::Odd => Highlight::Odd,
        Snakes::Even => Highlight::Even,
        Snakes::None => Highlight::Snakes(Vec::new()),
        Snakes::Picked(picks) => {
            let picked = (1..=longest).filter(|&snake| picks.contains(snake));
            Highlight::Snakes(picked.chain([picks.highest()]).collect())
        }
    }
}

/// With the longest snake among the carpets.
fn built(args: &CarpetArgs) -> Result<(CarpetFigure, usize), Error> {
    check_panels(args.sizes.iter().map(|sizes| sizes.clone().count()).sum())?;
    let sizes: Vec<_> = args.sizes.iter().cloned().flatten().collect();
    check_cells(sizes.iter().map(|&n| cell_count(n) as u64).sum(), 0)?;
    let plans =
        sizes.iter().map(|&n| Plan::new(n, &args.construction)).collect::<Result<Vec<_>, _>>()?;
    let carpets = plans.into_iter().map(Plan::build).collect::<Result<Vec<_>, _>>()?;
    Ok((CarpetFigure::new(carpets), sizes.into_iter().max().unwrap_or(0)))
}

fn read(path: &Path, job: &mut Job<'_>) -> Result<(CarpetFigure, usize), Error> {
    let source = job.inputs.source(path, FileKind::Answer)?;
    let cases = read_answers(&source)?.told(&source, &mut job.remarks);
    let cases = job.cases(cases)?;
    let is_several = job.command.has("steps") && cases.len() > 1;
    refuse(is_several, &["steps"], "--steps shows one carpet", "pick one with --case K")?;
    let count = |holds: fn(&Verdict) -> bool| {
        Some(cases.iter().filter(|case| holds(case)).count())
            .filter(|&count| count > 0)
            .map(|count| counted(count, "case"))
    };
    let notes = [
        count(|case| !case.is_ok() && !case.is_undecided()).map(|cases| format!("the answer is wrong in {cases}")),
        count(Verdict::is_undecided).map(|cases| format!("the search for an order of the snakes' cells ended undecided in {cases}; the judge's format states the order")),
        count(|case| case.is_ok() && case.order_is_open()).map(|cases| format!("the grid leaves the order of some snakes' cells open in {cases}; one that obeys the rules is shown")),
    ];
    job.remarks.extend(notes.into_iter().flatten().map(Remark::Note));
    let longest = cases.iter().map(Verdict::n).max().unwrap_or(0);
    Ok((CarpetFigure::answers(cases), longest))
}
