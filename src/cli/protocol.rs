//! `kilim check --protocol`: the arguments, streams and exit codes of a judging system's checker.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::command::advice::advised;
use crate::command::args::{CheckArgs, Protocol};
use crate::command::check::{Question, figure_of};
use crate::command::job::Job;
use crate::command::rules::{self, refuse};
use crate::command::target::is_stream;
use crate::command::verdicts::Verdicts;
use crate::command::world::FileKind;
use crate::command::{Drawing, Inputs};
use crate::console::report;
use crate::export::files;
use crate::system::overlap::spare_inputs;
use crate::system::{System, targets_of};
use crate::{Error, Figure, Source, carpet, queens};

#[derive(Clone, Copy)]
enum Ruling {
    Accepted,
    Wrong,
    /// The output cannot be read as an answer.
    Malformed,
    /// The fault is not the contestant's.
    Failed,
}

/// What each argument stands for.
struct Files<'a> {
    input: &'a Path,
    output: &'a Path,
    jury: &'a Path,
    message: Option<PathBuf>,
}

/// Judges, tells the system, and returns the exit code.
pub(super) fn run(protocol: Protocol, drawing: &Drawing, args: &CheckArgs) -> u8 {
    let files = match Files::of(protocol, args) {
        Ok(files) => files,
        Err(error) => return announce(protocol, Ruling::Failed, &error.to_string()),
    };
    let failed = |error: Error| (Ruling::Failed, advised(error, &drawing.command).to_string());
    let (mut ruling, mut message) = judge(protocol, &files, drawing, args).unwrap_or_else(failed);
    let report = if args.appes { xml_report(ruling, &message) } else { message.clone() };
    let write = |path: &PathBuf| files::replace(path, &mut |out| writeln!(out, "{report}"));
    if let Some(Err(error)) = files.message.as_ref().map(write) {
        (ruling, message) = failed(error);
    }
    announce(protocol, ruling, &message)
}

pub(super) fn is_testlib(words: &[OsString]) -> bool {
    words.iter().any(|word| word == "--protocol=testlib")
        || words.windows(2).any(|pair| pair == ["--protocol", "testlib"])
}

/// Gives testlib's `-appes` the second dash without which clap takes it for five short flags.
pub(super) fn with_long_flags(mut words: Vec<OsString>) -> Vec<OsString> {
    if is_testlib(&words) {
        let short = words.iter_mut().filter(|word| word.eq_ignore_ascii_case("-appes"));
        short.for_each(|word| *word = "--appes".into());
    }
    words
}

/// The exit code for bad usage under testlib, where the usual 2 would blame the contestant.
pub(super) fn usage_failure(message: &str) -> u8 {
    announce(Protocol::Testlib, Ruling::Failed, message)
}

/// The report that `-appes` asks for. It is all ASCII, so any reader's encoding will do.
fn xml_report(ruling: Ruling, message: &str) -> String {
    let outcome = match ruling {
        Ruling::Accepted => "accepted",
        Ruling::Wrong => "wrong-answer",
        Ruling::Malformed => "presentation-error",
        Ruling::Failed => "fail",
    };
    let escaped = |c: char| match c {
        // XML cannot hold these even as numbers.
        '\u{fffe}' | '\u{ffff}' => "?".into(),
        _ if c.is_ascii() && !"<>&".contains(c) => c.to_string(),
        _ => format!("&#{};", u32::from(c)),
    };
    let text: String = message.chars().map(escaped).collect();
    format!(
        r#"<?xml version="1.0" encoding="UTF-8"?><result outcome = "{outcome}">{text}</result>"#
    )
}

fn announce(protocol: Protocol, ruling: Ruling, message: &str) -> u8 {
    let (word, testlib, kattis) = match ruling {
        Ruling::Accepted => ("ok", 0, 42),
        Ruling::Wrong => ("wrong answer", 1, 43),
        Ruling::Malformed => ("wrong output format", 2, 43),
        Ruling::Failed => ("FAIL", 3, 2),
    };
    report::say(&format!("{word} {message}"));
    if protocol == Protocol::Testlib { testlib } else { kattis }
}

impl<'a> Files<'a> {
    fn of(protocol: Protocol, args: &'a CheckArgs) -> Result<Self, Error> {
        let input = args.input.as_path();
        let second = args.claimed.as_path();
        let files = match (protocol, args.answer.as_deref(), &args.report) {
            (Protocol::Testlib, ..) if !args.validator_flags.is_empty() => {
                let error = Error::new("a testlib checker takes at most four files");
                return Err(error.with_hint("give INPUT OUTPUT ANSWER [REPORT [-appes]]"));
            }
            (Protocol::Testlib, Some(jury), report) => {
                Self { input, output: second, jury, message: report.clone() }
            }
            // What follows the folder is for the default validator, which compares with the jury.
            (Protocol::Kattis, Some(folder), _) if !args.appes => {
                let message = Some(folder.join("judgemessage.txt"));
                Self { input, output: Path::new("-"), jury: second, message }
            }
            (Protocol::Testlib, ..) => {
                let error = Error::new("a testlib checker needs the jury's answer");
                return Err(error.with_hint("give INPUT OUTPUT ANSWER [REPORT]"));
            }
            (Protocol::Kattis, ..) => {
                let error = Error::new("a Kattis validator takes three arguments");
                return Err(error.with_hint("give INPUT ANSWER FEEDBACK_DIR < OUTPUT"));
            }
        };
        spare_inputs(files.inputs(), &files.message)?;
        Ok(files)
    }

    fn inputs(&self) -> [&'a Path; 3] {
        [self.input, self.output, self.jury]
    }
}

fn judge(
    protocol: Protocol,
    files: &Files<'_>,
    drawing: &Drawing,
    args: &CheckArgs,
) -> Result<(Ruling, String), Error> {
    let command = &drawing.command;
    let targets = targets_of(&args.output)?;
    // Under Kattis, the arguments stand for other files than they do for `check`.
    let mut spared = Vec::from(files.inputs().map(PathBuf::from));
    spared.extend(drawing.inputs.iter().filter(|path| !is_stream(path)).cloned());
    refuse(args.output.case.is_some(), &[], "a checker judges every case", "drop --case")?;
    rules::check_flags(command, &args.output, &|_| false)?;
    rules::check_targets(command, &targets)?;
    let system = System::default();
    let folder = Inputs::of(&system);
    let mut job = Job::start(command, &args.output, &folder, &targets, &spared)?;

    let question = Question::read(&folder.source(files.input, FileKind::Boards)?, args, &mut job)?;
    let jury = folder.source(files.jury, FileKind::Answer)?;
    let is_left_empty = protocol == Protocol::Kattis && jury.tokens().next().is_none();
    if !is_left_empty && let Some(verdicts) = question.faults_of_jury(&jury) {
        let faults = message_of(&figure_of(verdicts, &job)?);
        let name = jury.name();
        return Ok((Ruling::Failed, format!("the jury's answer `{name}` is wrong: {faults}")));
    }
    // A program that wrote no file has printed nothing.
    let output = if is_stream(files.output) || files.output.exists() {
        folder.source(files.output, FileKind::Answer)?
    } else {
        Source::new("output", "")
    };
    let verdicts = question.judge(&output, args.strict);
    let ruling = ruling_on(&verdicts);
    let figure = figure_of(verdicts, &job)?;
    let delivered = job.deliver(figure, &targets)?;
    Ok((ruling, delivered.figure.as_ref().map(message_of).unwrap_or_default()))
}

/// The first fault decides, as it does for a checker that reads from the top.
fn ruling_on(verdicts: &Verdicts) -> Ruling {
    use carpet::FaultKind::{Extra, Missing, Presentation, Syntax};
    let is_readable = match verdicts {
        _ if verdicts.are_ok() => return Ruling::Accepted,
        Verdicts::Carpets(verdicts) => {
            let first = verdicts.iter().flat_map(carpet::Verdict::faults).next();
            !matches!(first.map(carpet::Fault::kind), Some(Extra | Missing | Presentation | Syntax))
        }
        Verdicts::Scores(verdicts) => {
            // A wrong score outweighs the spacing of the right ones before it.
            let faults = verdicts.iter().flat_map(queens::Verdict::faults);
            let mut kinds = faults.map(queens::Fault::kind);
            let first = kinds.find(|&kind| kind != queens::FaultKind::Presentation);
            first == Some(queens::FaultKind::Score)
        }
    };
    if is_readable { Ruling::Wrong } else { Ruling::Malformed }
}

fn message_of(figure: &Figure) -> String {
    figure.verdict_summary().map(|summary| summary.reasons()).unwrap_or_default()
}
