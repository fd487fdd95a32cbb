//! `kilim check`.

use super::args::{CheckArgs, Puzzle};
use super::job::Job;
use super::remark::Remark;
use super::verdicts::Verdicts;
use super::world::{FileKind, SearchLimit};
use crate::input::MAX_CASES;
use crate::queens::{self, Board, Judge, read_judge_boards};
use crate::{Error, Figure, Source, carpet};

/// A judge's input, ready for any number of outputs.
pub(crate) enum Question {
    Carpets(Vec<usize>),
    Boards(Judge),
}

impl Question {
    pub fn read(input: &Source, args: &CheckArgs, job: &mut Job<'_>) -> Result<Self, Error> {
        match args.puzzle {
            Puzzle::Carpet => {
                if let Some(surplus) = input.tokens().nth(MAX_CASES) {
                    input.check_room(MAX_CASES, surplus.span())?;
                }
                carpet::read_input(input).map(Self::Carpets)
            }
            Puzzle::Queens => {
                let boards = weighted_boards(input, &mut job.remarks)?;
                let solve = |solver: &_| Judge::new(boards, solver);
                job.inputs.search(false, SearchLimit::of(args.time_limit), solve).map(Self::Boards)
            }
        }
    }

    /// The verdicts on a jury's answer, if it is wrong.
    pub fn faults_of_jury(&self, jury: &Source) -> Option<Verdicts> {
        let is_number = |word: &str| {
            word.trim_start_matches(['+', '-']).starts_with(|c: char| c.is_ascii_digit())
        };
        let starts_with_number = jury.tokens().next().is_some_and(|first| is_number(first.text));
        // Where many answers are right, the file may only stand in for one.
        let is_placeholder = matches!(self, Self::Carpets(_)) && !starts_with_number;
        (!is_placeholder).then(|| self.judge(jury, false)).filter(|verdicts| !verdicts.are_ok())
    }

    pub fn judge(&self, output: &Source, strict: bool) -> Verdicts {
        match self {
            Self::Carpets(sizes) if strict => {
                Verdicts::Carpets(carpet::check_strictly(sizes, output))
            }
            Self::Carpets(sizes) => Verdicts::Carpets(carpet::check(sizes, output)),
            Self::Boards(judge) => Verdicts::Scores(judge.clone().strict(strict).check(output)),
        }
    }
}

pub(super) fn figure(args: &CheckArgs, job: &mut Job<'_>) -> Result<Figure, Error> {
    let input = job.inputs.source(&args.input, FileKind::Boards)?;
    let claimed = job.inputs.source(&args.claimed, FileKind::Answer)?;
    let jury =
        args.answer.as_deref().map(|path| job.inputs.source(path, FileKind::Answer)).transpose()?;
    let question = Question::read(&input, args, job)?;
    if let Some(jury) = jury.filter(|jury| question.faults_of_jury(jury).is_some()) {
        let name = jury.name();
        let doubt =
            format!("the jury's answer `{name}` is wrong itself; give it as OUTPUT to see why");
        job.remarks.push(Remark::Warning(doubt));
    }
    let verdicts = question.judge(&claimed, args.strict);
    job.remarks.extend(verdicts.first_warning().map(layout_warning));
    figure_of(verdicts, job)
}

/// The figure of all cases, or of the one that the job picks.
pub(crate) fn figure_of(verdicts: Verdicts, job: &Job<'_>) -> Result<Figure, Error> {
    match verdicts {
        Verdicts::Carpets(verdicts) => job.cases(verdicts).map(Figure::verdicts),
        Verdicts::Scores(verdicts) => job.cases(verdicts).map(Figure::scores),
    }
}

pub(crate) fn layout_warning(slip: &queens::Fault) -> Remark {
    let line = slip.line().map_or(String::new(), |line| format!("line {line}: "));
    let consequence = "UVa calls that a presentation error, and so does --strict";
    Remark::Warning(format!("{line}{} {consequence}", slip.message()))
}

/// The boards of a judge's input, each of which must have a score.
pub(crate) fn weighted_boards(
    source: &Source,
    remarks: &mut Vec<Remark>,
) -> Result<Vec<Board>, Error> {
    let boards = read_judge_boards(source)?.told(source, remarks);
    let Some(index) = boards.iter().position(|it| !it.has_weights()) else { return Ok(boards) };
    let name = source.name();
    Err(Error::new(format!("board {} of `{name}` has no weights, so it has no score", index + 1))
        .with_hint("`kilim queens FILE` places its queens, and --count counts the placements"))
}
