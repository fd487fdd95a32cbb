//! Who watches a command while it runs, and how they stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::console::report::Meter;
use crate::console::signals;
use crate::queens::{Progress, Solver};
use crate::{Error, ErrorKind};

#[derive(Clone, Default)]
pub(crate) enum Control {
    /// A user waits for this command alone. It shows its progress, and Ctrl-C ends a search with
    /// the best placement so far.
    Terminal,
    /// Nobody watches, so only its time limit ends a search.
    #[default]
    Unattended,
    /// Another thread watches. Once it sets `cancel`, the command ends with an error.
    Caller { cancel: Arc<AtomicBool>, on_search: Arc<dyn Fn(Progress) + Send + Sync> },
}

impl Control {
    /// Fails once the caller has cancelled the command.
    pub fn go_on(&self) -> Result<(), Error> {
        match self {
            Self::Caller { cancel, .. } if cancel.load(Ordering::Relaxed) => {
                Err(Error::of(ErrorKind::Unproven, "the command was cancelled"))
            }
            _ => Ok(()),
        }
    }

    /// Runs a search with a solver that this control can watch and stop.
    pub(super) fn watch(&self, solver: Solver, keeps_best: bool, search: &mut dyn FnMut(&Solver)) {
        match self {
            Self::Unattended => search(&solver),
            // With no best so far to keep, Ctrl-C ends the program.
            Self::Terminal if !keeps_best => search(&solver),
            Self::Caller { cancel, on_search } => {
                let on_search = on_search.clone();
                let solver = solver.on_progress(move |progress| on_search(progress));
                search(&solver.stop_flag(cancel.clone()))
            }
            Self::Terminal => {
                let meter = Meter::spinner(Duration::from_secs(1), true);
                meter.bar.set_message("searching; Ctrl-C stops");
                let bar = meter.bar.clone();
                let solver = solver.on_progress(move |progress| {
                    if let Some(scores) = scores_so_far(&progress) {
                        bar.set_message(format!("{scores}; Ctrl-C keeps the best so far"));
                    }
                });
                signals::stoppable(|stop| search(&solver.stop_flag(stop)))
            }
        }
    }
}

fn scores_so_far(progress: &Progress) -> Option<String> {
    let best = progress.best().map(|score| format!("best {score}"));
    let bound = progress.bound().map(|score| format!("bound {score}"));
    let known: Vec<_> = best.into_iter().chain(bound).collect();
    (!known.is_empty()).then(|| known.join(", "))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::{Drawing, Request, Wanted};
    use crate::system::System;

    #[test]
    fn a_caller_cancels_a_search() {
        let cancel = Arc::new(AtomicBool::new(false));
        let flag = cancel.clone();
        let on_search = Arc::new(move |_| flag.store(true, Ordering::Relaxed));
        let system = System { control: Control::Caller { cancel, on_search }, ..System::default() };
        let drawing = Drawing::parse(&["queens", "100", "--random"]).unwrap();
        let wanted = Wanted::Preview { panel: None };
        let reply =
            Request { drawing: &drawing, wanted, inputs: &Default::default() }.answer(&system);
        assert_eq!(reply.err().unwrap().message(), "the command was cancelled");
    }
}
