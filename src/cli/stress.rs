//! `kilim stress`, from its flags to a hunt and from what that finds to files, and `kilim generate`.

use std::path::Path;
use std::time::Duration;

use super::stress_args::{Generate, RunArgs, Stress};
use super::stress_report::StressReport;
use super::stress_save;
use crate::command::check::{figure_of, layout_warning};
use crate::command::control::Control;
use crate::command::delivery::Delivery;
use crate::command::inputs::Inputs;
use crate::command::job::{Job, Made};
use crate::command::rules::{self, refuse};
use crate::command::still;
use crate::command::target::Target;
use crate::console::report::{self, Meter, Remark};
use crate::console::{Exit, signals};
use crate::export::files;
use crate::stress::{Hunt, Program, Report, Suite};
use crate::{Error, ErrorKind, Format, Language, Limit};

/// Each thread holds a whole output, which beyond this N may take over 64 MB.
const LARGEST_N: usize = 2000;

pub(super) fn run(command: &Stress) -> Result<Exit, Error> {
    let (name, typed, suite, seed, args) = match command {
        Stress::Carpet { typed, sizes, run } => {
            ("stress carpet", typed, carpets(sizes.each().collect())?, 0, run)
        }
        Stress::Queens { typed, boards, run } => {
            ("stress queens", typed, Suite::boards(boards.cases, boards.seed)?, boards.seed, run)
        }
    };
    let targets = Target::all_of(&args.output)?;
    let folder = Inputs::default();
    let inputs: Vec<_> = args.command.iter().map(Path::new).chain(args.output.inputs()).collect();
    let inputs: Vec<_> = inputs.into_iter().filter(|path| path.is_file()).collect();
    let control = &Control::Terminal;
    let delivery = Delivery { targets: &targets, inputs: &folder, control, spared: &inputs };
    check_flags(args, &delivery)?;
    let mut job = Job::new(&args.output, &folder, &targets, control)?;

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
    let mut product = job.finish(Made::Figure(Box::new(figure)));
    product.still =
        Some(still::of_stress(name, typed, &args.output, &args.command, failure.cases.len()));
    // The verdict comes first, so that a figure that cannot be drawn does not lose it.
    tell(&StressReport { figure: product.figure(), ..findings }, language, &targets, &records)?;
    if let Some(folder) = &args.save {
        stress_save::save(folder, suite.input(&failure.cases).as_bytes(), &failure.run.output)?;
    }
    let delivered = Delivery { targets: &figures, ..delivery }.deliver(product)?;
    delivered.remarks.iter().for_each(|remark| remark.show(None));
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

fn check_flags(args: &RunArgs, delivery: &Delivery<'_>) -> Result<(), Error> {
    let output = &args.output;
    refuse(&[(
        output.case.is_some() || output.columns.is_some() || output.pages,
        "stress draws the first wrong case of the failing run",
        "drop --case, --columns and --pages; -o 'case{n}.png' draws each of its cases",
    )])?;
    rules::look(output, delivery.targets, true)?;
    delivery.check_targets()?;
    let folder = args.save.as_deref();
    folder.map_or(Ok(()), |folder| stress_save::check(folder, delivery.spared, delivery.targets))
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
