//! The work under way. A job has a name, and a newer one of that name cancels it.

use std::collections::HashMap;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use serde::Serialize;

use super::problem::Problem;
use crate::Error;
use crate::gallery::draft;
use crate::queens::Progress;
use crate::system::{Control, System};

#[derive(Default)]
pub(super) struct Jobs {
    running: Mutex<HashMap<String, Job>>,
    system: System,
    last_build: Mutex<Option<(Job, Arc<Mutex<Build>>)>>,
    /// Held while the gallery is built, which two builds must not do at once.
    building: Arc<Mutex<()>>,
}

#[derive(Clone, Default)]
struct Job {
    /// It rises with each request, since those may overtake each other.
    ticket: u64,
    cancel: Arc<AtomicBool>,
    scores: Arc<Mutex<Option<Scores>>>,
}

/// How far a search has come.
#[derive(Clone, Copy, Serialize)]
pub(super) struct Scores {
    best: Option<i64>,
    bound: Option<i64>,
}

/// How far the gallery is built.
#[derive(Clone, Serialize)]
pub(super) struct Build {
    done: usize,
    total: usize,
    /// `None` until it has ended.
    problems: Option<Vec<Problem>>,
}

/// A thread that panicked has left nothing half done behind these locks.
pub(super) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Job {
    fn stop(&self) {
        self.cancel.store(true, Ordering::Relaxed);
    }
}

impl Jobs {
    pub fn in_folder(folder: PathBuf) -> Self {
        // Most edits leave the board as it is, and must not wait for its search again.
        let system = System { folder, searches: Some(Arc::default()), ..System::default() };
        Self { system, ..Self::default() }
    }

    fn system_for(&self, job: &Job, patience: Duration) -> System {
        let start = Instant::now();
        let watched = job.clone();
        let on_search = Arc::new(move |progress: Progress| {
            let scores = Scores { best: progress.best(), bound: progress.bound() };
            *locked(&watched.scores) = Some(scores);
            if start.elapsed() > patience {
                watched.stop();
            }
        });
        let control = Control::Caller { cancel: job.cancel.clone(), on_search };
        System { control, ..self.system.clone() }
    }

    /// For work that nothing else cancels, and whose search is given up after `patience`.
    pub fn impatient(&self, patience: Duration) -> System {
        self.system_for(&Job::default(), patience)
    }

    pub fn run<T>(&self, name: &str, ticket: u64, work: impl FnOnce(&System) -> T) -> T {
        let job = Job { ticket, ..Job::default() };
        let mut running = locked(&self.running);
        if running.get(name).is_some_and(|latest| latest.ticket > ticket) {
            job.stop();
        } else if let Some(older) = running.insert(name.into(), job.clone()) {
            older.stop();
        }
        drop(running);
        let done = work(&self.system_for(&job, Duration::MAX));
        locked(&self.running).retain(|_, latest| !Arc::ptr_eq(&latest.cancel, &job.cancel));
        done
    }

    pub fn scores(&self, name: &str) -> Option<Scores> {
        *locked(&locked(&self.running).get(name)?.scores)
    }

    /// Starts to build the gallery of a manifest with so many figures.
    pub fn start_build(&self, manifest: PathBuf, total: usize) {
        let job = Job::default();
        let build = Arc::new(Mutex::new(Build { done: 0, total, problems: None }));
        if let Some((older, _)) = locked(&self.last_build).replace((job.clone(), build.clone())) {
            older.stop();
        }
        let system = self.system_for(&job, Duration::MAX);
        let building = self.building.clone();
        thread::spawn(move || {
            let _alone = locked(&building);
            let on_built = || locked(&build).done += 1;
            // In threads of its own, it keeps none from the picture that is being edited.
            let built = match rayon::ThreadPoolBuilder::new().build() {
                Ok(threads) => threads.install(|| draft::build(manifest, &system, &on_built)),
                Err(cause) => Err(Error::new(format!("cannot start to build: {cause}"))),
            };
            let errors = built.unwrap_or_else(|error| vec![error]);
            locked(&build).problems = Some(errors.into_iter().map(Problem::from).collect());
        });
    }

    pub fn build(&self) -> Option<Build> {
        locked(&self.last_build).as_ref().map(|(_, build)| locked(build).clone())
    }
}
