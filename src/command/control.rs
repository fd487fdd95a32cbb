//! Who watches a command while it runs, and how they stop it.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use crate::console::report::Meter;
use crate::console::signals;
use crate::queens::{Progress, SearchMemory, Solver};
use crate::{Error, ErrorKind};

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

#[derive(Clone)]
pub(crate) enum Control {
    /// A user waits for this command alone. It shows its progress, and Ctrl-C ends a search with
    /// the best placement so far.
    Terminal,
    /// Nobody watches, so only its time limit ends a search.
    Unattended,
    /// Another thread watches. Once it sets `cancel`, the command ends with an error. A search
    /// that `memory` holds is not made again.
    Caller {
        cancel: Arc<AtomicBool>,
        on_search: Arc<dyn Fn(Progress) + Send + Sync>,
        memory: Arc<SearchMemory>,
    },
}

impl Control {
    pub fn is_terminal(&self) -> bool {
        matches!(self, Self::Terminal)
    }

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
    pub fn with_solver<T>(
        &self,
        minimize: bool,
        time_limit: Option<Duration>,
        search: impl FnOnce(&Solver) -> T,
    ) -> T {
        let time_limit = time_limit.unwrap_or(DEFAULT_TIME_LIMIT);
        let solver = Solver::new().minimize(minimize).time_limit(time_limit);
        match self {
            Self::Unattended => search(&solver),
            Self::Caller { cancel, on_search, memory } => {
                let on_search = on_search.clone();
                let solver = solver.on_progress(move |progress| on_search(progress));
                search(&solver.stop_flag(cancel.clone()).remembering(memory.clone()))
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
