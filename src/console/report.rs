//! Everything that goes to standard error: errors, remarks and progress.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use annotate_snippets::{AnnotationKind, Group, Level, Renderer, Snippet};
use anstream::{AutoStream, ColorChoice};
use anstyle::AnsiColor;
use indicatif::{ProgressBar, ProgressDrawTarget, ProgressFinish, ProgressStyle};

use crate::Error;
use crate::command::Remark;
use crate::error::{Location, printable};

/// A closed standard error must not end the program.
pub(crate) fn say(line: &str) {
    let _ = writeln!(anstream::stderr(), "{line}");
}

/// Whether standard output takes escape codes.
pub(crate) fn stdout_shows_colour() -> bool {
    // Opening the stream is what switches the codes on in a Windows console. One that cannot take
    // them answers `Always`, for its own way of colouring.
    AutoStream::auto(io::stdout()).current_choice() == ColorChoice::AlwaysAnsi
}

pub(crate) fn error(error: &Error) {
    let mut title = error.message().to_owned();
    let mut snippet = None;
    if let Some(Location { file, line, column, excerpt, span }) = error.place() {
        let shown = Snippet::source(excerpt).line_start(*line);
        let shown = shown.annotation(AnnotationKind::Primary.span(span.clone()));
        // The renderer counts the column in the excerpt, which may start in the middle of its line.
        if excerpt[..span.start].chars().count() + 1 == *column {
            snippet = Some(shown.path(file));
        } else {
            (title, snippet) = (format!("{file}:{line}:{column}: {title}"), Some(shown));
        }
    }
    let group = Group::with_title(Level::ERROR.primary_title(title)).elements(snippet);
    let group = group.elements(error.hint().map(|hint| Level::HELP.message(hint)));
    say(&Renderer::styled().render(&[group]));
}

impl Remark {
    /// Shows the remark, after the name of what it concerns.
    pub fn show(&self, subject: Option<&str>) {
        let (label, color, text) = match self {
            Remark::Note(text) => ("note", AnsiColor::Cyan, text),
            Remark::Warning(text) => ("warning", AnsiColor::Yellow, text),
        };
        let style = color.on_default().bold();
        let subject = subject.map_or(String::new(), |name| format!("{name}: "));
        say(&format!("{style}{label}{style:#}: {}", printable(&(subject + text))));
    }
}

/// A line of progress that appears on a terminal once the work has lasted a while.
pub(crate) struct Meter {
    pub bar: ProgressBar,
    timer: Option<(Sender<()>, JoinHandle<()>)>,
}

impl Meter {
    pub fn bar(length: u64, delay: Duration, wanted: bool) -> Self {
        Self::new("{msg} [{bar:30}] {percent}%", Some(length), delay, wanted)
    }

    pub fn spinner(delay: Duration, wanted: bool) -> Self {
        Self::new("{spinner} {elapsed} {wide_msg}", None, delay, wanted)
    }

    fn new(template: &'static str, length: Option<u64>, delay: Duration, wanted: bool) -> Self {
        let bar = ProgressBar::with_draw_target(length, ProgressDrawTarget::hidden())
            .with_finish(ProgressFinish::AndClear);
        let timer = (wanted && io::stderr().is_terminal()).then(|| {
            let (done, waiting) = mpsc::channel();
            let bar = bar.clone();
            let timer = thread::Builder::new().spawn(move || {
                let mut pause = delay;
                while waiting.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
                    if bar.is_hidden()
                        && let Ok(style) = ProgressStyle::with_template(template)
                    {
                        bar.set_style(style.progress_chars("=> "));
                        bar.set_draw_target(ProgressDrawTarget::stderr());
                    }
                    bar.tick();
                    pause = Duration::from_millis(100);
                }
            });
            Some((done, timer.ok()?))
        });
        Self { bar, timer: timer.flatten() }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        if let Some((done, timer)) = self.timer.take() {
            drop(done);
            let _ = timer.join();
        }
        self.bar.finish_and_clear();
    }
}
