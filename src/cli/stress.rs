//! `kilim stress`, from its flags to a hunt and from what that finds to files, and `kilim generate`.

use std::path::PathBuf;
use std::time::Duration;

use clap::ArgMatches;

use super::args::grammar_of;
use super::stress_args::{Generate, RunArgs, Stress};
use super::stress_report::StressReport;
use super::stress_save;
use crate::command::check::{figure_of, layout_warning};
use crate::command::job::Job;
use crate::command::rules::{self, refuse};
use crate::command::still;
use crate::command::target::Target;
use crate::command::value::files_read;
use crate::command::{Command, Inputs, Remark};
use crate::console::report::{self, Meter};
use crate::console::{Exit, signals};
use crate::export::files;
use crate::stress::{Hunt, Program, Report, Suite};
use crate::system::{System, targets_of};
use crate::{Error, ErrorKind, Format, Language, Limit};

/// Each thread holds a whole output, which beyond this N may take over 64 MB.
const LARGEST_N: usize = 2000;

pub(super) fn run(stress: &Stress, matches: &ArgMatches) -> Result<Exit, Error> {
    let (name, suite, seed, args) = match stress {
        Stress::Carpet { sizes, run } => {
            ("stress carpet", carpets(sizes.each().collect())?, 0, run)
        }
        Stress::Queens { boards, run } => {
            ("stress queens", Suite::boards(boards.cases, boards.seed)?, boards.seed, run)
        }
    };
    let command = Command::of_matches(grammar_of(name), matches);
    let targets = targets_of(&args.output)?;
    let mut spared = files_read(command.grammar, matches);
    spared.extend(args.command.iter().map(PathBuf::from));
    spared.retain(|path| path.is_file());
    check_flags(&command, args, &targets)?;
    let system = System::terminal();
    let inputs = Inputs::of(&system);
    let mut job = Job::start(&command, &args.output, &inputs, &targets, &spared)?;
    if let Some(folder) = &args.save {
        stress_save::check(folder, &spared, &targets)?;
    }

    let report = hunt(&suite, args)?;
    job.remarks.extend(report.warning.as_ref().map(layout_warning));
    let (records, figures): (Vec<_>, Vec<_>) =
        targets.iter().cloned().partition(|target| target.format == Format::Json);
    let language = args.output.lang.unwrap_or_default();
    let findings = StressReport { suite: &suite, seed, args, report: &report, figure: None };
    let Some(failure) = &report.failure else {
        tell(&findings, language, &targets, &records)?;
        if args.save.is_some() || figures.iter().any(|target| !target.is_stdout()) {
            job.remarks.push(Remark::Note("nothing failed, so no figure or run is written".into()));
        }
        job.remarks.iter().for_each(|remark| remark.show(None));
        return Ok(Exit::Done);
    };

    let figure = figure_of(failure.verdicts.clone(), &job)?;
    let figure = figure.with_board_numbers(&findings.numbers(&failure.cases));
    job.still = Some(still::of_stress(&job, &args.command, failure.cases.len()));
    let styled = job.styler.styled(figure.clone());
    // The verdict comes first, so that a figure that cannot be drawn does not lose it.
    tell(&StressReport { figure: Some(&styled), ..findings }, language, &targets, &records)?;
    if let Some(folder) = &args.save {
        stress_save::save(folder, suite.input(&failure.cases).as_bytes(), &failure.run.output)?;
    }
    job.deliver(figure, &figures)?.remarks.iter().for_each(|remark| remark.show(None));
    Ok(Exit::No)
}

/// Prints the inputs that [`run`] tries.
pub(super) fn generate(command: &Generate) -> Result<Exit, Error> {
    let every_case = |suite: Suite| suite.input(&suite.every_case());
    let input = match command {
        Generate::Carpet(sizes) => every_case(Suite::Carpets(sizes.each().collect())),
        Generate::Queens { boards, only } => match only.iter().max() {
            None => every_case(Suite::boards(boards.cases, boards.seed)?),
            Some(&last) => {
                let cases: Vec<_> = only.iter().map(|number| number - 1).collect();
                Suite::boards(last, boards.seed)?.input(&cases)
            }
        },
    };
    files::print(&mut |out| out.write_all(input.as_bytes()))?;
    Ok(Exit::Done)
}

/// Prints the report where it spoils no figure, and writes it as JSON to the `records`.
fn tell(
    findings: &StressReport<'_>,
    language: Language,
    targets: &[Target],
    records: &[Target],
) -> Result<(), Error> {
    let text = findings.text(language);
    match targets.iter().find(|target| target.is_stdout()).map(|target| target.format) {
        None | Some(Format::Text) => files::print(&mut |out| writeln!(out, "{text}"))?,
        Some(Format::Json) => {}
        Some(_) => report::say(&text),
    }
    for target in records {
        let json = findings.json()?;
        match target.path_of(Some(1)) {
            Some(path) => files::replace(&path, &mut |out| writeln!(out, "{json}"))?,
            None => files::print(&mut |out| writeln!(out, "{json}"))?,
        }
    }
    Ok(())
}

fn carpets(sizes: Vec<usize>) -> Result<Suite, Error> {
    match sizes.iter().find(|&&n| n > LARGEST_N) {
        None => Ok(Suite::carpets(sizes)),
        Some(n) => {
            let message = format!("N = {n} is over the limit of {LARGEST_N} for a stress test");
            Err(Error::of(ErrorKind::Limit(Limit::Carpet), message)
                .with_hint("lower --sizes, or judge one such output with `kilim check`"))
        }
    }
}

fn check_flags(command: &Command, args: &RunArgs, targets: &[Target]) -> Result<(), Error> {
    let output = &args.output;
    refuse(
        output.case.is_some() || output.columns.is_some() || output.pages,
        &[],
        "stress draws the first wrong case of the failing run",
        "drop --case, --columns and --pages; -o 'case{n}.png' draws each of its cases",
    )?;
    rules::check_flags(command, output, &|_| false)?;
    rules::check_targets(command, targets)
}

fn hunt(suite: &Suite, args: &RunArgs) -> Result<Report, Error> {
    let mut words = args.command.iter().cloned();
    let path = words.next().unwrap_or_default();
    let program = Program { path, arguments: words.collect(), timeout: args.timeout };
    // The programs have sessions of their own, so a signal reaches them only through the hunt.
    signals::postponed(|is_stopped| {
        let meter = Meter::bar(1, Duration::from_millis(500), true);
        meter.bar.set_message("testing");
        let on_run = |planned: usize| {
            meter.bar.set_length(planned as u64);
            meter.bar.inc(1);
        };
        Hunt { suite, program: &program, strict: args.strict, is_stopped, on_run: &on_run }.run()
    })
}
