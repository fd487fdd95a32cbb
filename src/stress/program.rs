//! One run of a program, in bounded time and memory.

use std::ffi::OsString;
use std::io::{self, Read, Write};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use process_wrap::std::{ChildWrapper, CommandWrap};

use super::strays;
use crate::error::{Error, ErrorKind};
use crate::words::stress::Ending;

/// How much of the end of standard error is kept.
const KEPT_ERRORS: usize = 4096;

/// A contestant's program, which is started directly and never through a shell.
pub(crate) struct Program {
    pub path: OsString,
    pub arguments: Vec<OsString>,
    pub timeout: Duration,
}

pub(crate) struct ProgramRun {
    pub ending: Ending,
    pub elapsed: Duration,
    pub output: Vec<u8>,
    /// The end of standard error.
    pub errors: Vec<u8>,
}

impl Program {
    /// Runs the program on an input; `None` if it was called off.
    pub(super) fn run(
        &self,
        input: String,
        output_limit: usize,
        is_called_off: &dyn Fn() -> bool,
    ) -> Result<Option<ProgramRun>, Error> {
        let mut process = self.start().map_err(|error| self.start_error(&error))?;
        let start = Instant::now();
        let lost = |error: io::Error| {
            Error::of(ErrorKind::Io, format!("cannot follow `{}`: {error}", self.path.display()))
        };
        let streams = Streams::open(process.child.as_mut(), input, output_limit).map_err(lost)?;
        let mut pause = Duration::from_millis(5);
        let ending = loop {
            // The wrapper's own wait would lose the status among the group's other processes.
            if let Some(status) = process.child.inner_mut().try_wait().map_err(lost)? {
                break ending_of(status);
            } else if streams.output.len() > output_limit {
                break Ending::Flooded(output_limit);
            } else if start.elapsed() > self.timeout {
                break Ending::TimedOut;
            } else if is_called_off() {
                return Ok(None);
            }
            // A stream that closes is the sign that the end is near.
            pause = match streams.closed.recv_timeout(pause) {
                Ok(()) => Duration::from_micros(50),
                Err(_) => (2 * pause).min(Duration::from_millis(5)),
            };
        };
        let elapsed = start.elapsed();
        drop(process);
        if !streams.close_within(Duration::from_millis(20)) {
            strays::end_all();
            streams.close_within(Duration::from_secs(1));
        }
        let mut output = streams.output.take();
        let errors = streams.errors.take();
        let ending =
            if output.len() > output_limit { Ending::Flooded(output_limit) } else { ending };
        output.truncate(output_limit);
        Ok(Some(ProgramRun { ending, elapsed, output, errors }))
    }

    fn start(&self) -> io::Result<Process> {
        let mut command = Command::new(&self.path);
        command.args(&self.arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        strays::tie_to_this_process(&mut command);
        let mut command = CommandWrap::from(command);
        #[cfg(unix)]
        command.wrap(process_wrap::std::ProcessSession);
        #[cfg(windows)]
        command.wrap(process_wrap::std::JobObject);
        let mut running = strays::running();
        let child = command.spawn()?;
        running.push(child.id());
        Ok(Process { child })
    }

    fn start_error(&self, error: &io::Error) -> Error {
        let path = std::path::Path::new(&self.path);
        let name = self.path.display();
        let is_bare = path.components().count() == 1;
        let hint = match error.kind() {
            io::ErrorKind::NotFound if path.is_file() && is_bare => {
                format!("write `./{name}` for a program in this folder")
            }
            _ if path.is_file() => {
                "compile it and make it executable, or put its interpreter before it".into()
            }
            _ if name.to_string().contains(' ') => {
                "no shell is involved: give the program and each argument as a word of its own"
                    .into()
            }
            _ => "give the path of a compiled program, or an interpreter and its script".into(),
        };
        Error::of(ErrorKind::Io, format!("cannot start `{name}`: {error}")).with_hint(hint)
    }
}

/// A started program, which ends with all that it started when this is dropped.
struct Process {
    child: Box<dyn ChildWrapper>,
}

impl Drop for Process {
    fn drop(&mut self) {
        let had_members = self.child.start_kill().is_ok();
        let _ = self.child.inner_mut().wait();
        strays::running().retain(|&id| id != self.child.id());
        if had_members {
            strays::end_all();
        }
    }
}

fn ending_of(status: ExitStatus) -> Ending {
    #[cfg(unix)]
    if let Some(signal) = std::os::unix::process::ExitStatusExt::signal(&status) {
        return Ending::Signalled(signal);
    }
    Ending::Exited(status.code().unwrap_or(-1))
}

/// Bytes that another thread gathers.
#[derive(Clone, Default)]
struct Gathered(Arc<Mutex<Vec<u8>>>);

impl Gathered {
    fn with<T>(&self, job: impl FnOnce(&mut Vec<u8>) -> T) -> T {
        job(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner))
    }

    fn len(&self) -> usize {
        self.with(|bytes| bytes.len())
    }

    fn take(&self) -> Vec<u8> {
        self.with(std::mem::take)
    }

    /// Whether a thread still gathers.
    fn is_open(&self) -> bool {
        Arc::strong_count(&self.0) > 1
    }

    /// Reads on a thread of its own, for as long as `tend` says after each piece.
    fn read(
        stream: Option<impl Read + Send + 'static>,
        closed: Sender<()>,
        tend: impl Fn(&mut Vec<u8>) -> bool + Send + 'static,
    ) -> io::Result<Self> {
        let gathered = Self::default();
        let mut stream = stream.ok_or(io::ErrorKind::BrokenPipe)?;
        let shared = gathered.clone();
        helper_thread(move || {
            let mut piece = vec![0; 1 << 16];
            loop {
                let length = match stream.read(&mut piece) {
                    Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                    Ok(0) | Err(_) => break,
                    Ok(length) => length,
                };
                if !shared.with(|bytes| {
                    bytes.extend_from_slice(&piece[..length]);
                    tend(bytes)
                }) {
                    break;
                }
            }
            drop(shared);
            let _ = closed.send(());
        })?;
        Ok(gathered)
    }
}

/// A program's three streams, each served by a thread, so that none of them can block the run.
struct Streams {
    output: Gathered,
    errors: Gathered,
    closed: Receiver<()>,
    /// Keeps a wait on `closed` from returning at once when both streams have ended.
    _sender: Sender<()>,
}

impl Streams {
    fn open(child: &mut dyn ChildWrapper, input: String, output_limit: usize) -> io::Result<Self> {
        let stdin = child.stdin().take();
        // A program is free not to read its input.
        helper_thread(move || drop(stdin.map(|mut stdin| stdin.write_all(input.as_bytes()))))?;
        let (sender, closed) = mpsc::channel();
        let has_room = move |bytes: &mut Vec<u8>| bytes.len() <= output_limit;
        let keep_end = |bytes: &mut Vec<u8>| {
            bytes.drain(..bytes.len().saturating_sub(KEPT_ERRORS));
            true
        };
        let output = Gathered::read(child.stdout().take(), sender.clone(), has_room)?;
        let errors = Gathered::read(child.stderr().take(), sender.clone(), keep_end)?;
        Ok(Self { output, errors, closed, _sender: sender })
    }

    fn close_within(&self, patience: Duration) -> bool {
        while self.output.is_open() || self.errors.is_open() {
            if self.closed.recv_timeout(patience).is_err() {
                return false;
            }
        }
        true
    }
}

fn helper_thread(job: impl FnOnce() + Send + 'static) -> io::Result<()> {
    thread::Builder::new().stack_size(1 << 17).spawn(job).map(drop)
}
