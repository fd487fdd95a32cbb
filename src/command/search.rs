//! Running the queens solver for a user: with a time limit, progress and Ctrl-C.

use std::time::Duration;

use crate::console::report::Meter;
use crate::console::signals;
use crate::queens::Solver;

const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(60);

pub(crate) fn with_solver<T>(
    minimize: bool,
    time_limit: Option<Duration>,
    interactive: bool,
    search: impl FnOnce(&Solver) -> T,
) -> T {
    let solver =
        Solver::new().minimize(minimize).time_limit(time_limit.unwrap_or(DEFAULT_TIME_LIMIT));
    if !interactive {
        return search(&solver);
    }
    let meter = Meter::spinner(Duration::from_secs(1), true);
    meter.bar.set_message("searching; Ctrl-C stops");
    let bar = meter.bar.clone();
    let solver = solver.on_progress(move |progress| {
        let known = [("best", progress.best()), ("bound", progress.bound())]
            .into_iter()
            .filter_map(|(name, score)| Some(format!("{name} {}", score?)));
        let known: Vec<_> = known.collect();
        if !known.is_empty() {
            bar.set_message(format!("{}; Ctrl-C keeps the best so far", known.join(", ")));
        }
    });
    signals::stoppable(|stop| search(&solver.stop_flag(stop)))
}
