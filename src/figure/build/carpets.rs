//! Figures of carpets with annotations, as sheets or step by step.

use std::sync::Arc;

use super::figure::Figure;
use super::limits::{MAX_RECORDS, check_cells};
use super::steps::Steps;
use super::subject::{NumberedSubject, Subject};
use crate::carpet::{Carpet, States, Verdict};
use crate::error::{Error, ErrorKind};
use crate::figure::carpet::{CarpetLook, CarpetStyle, Highlight, SnakeLabels};
use crate::words::{Label, Phrase};

#[derive(Clone, Debug)]
enum Case {
    Built(Arc<Carpet>),
    Read(Arc<Verdict>),
}

/// Builds a [`Figure`] of carpets.
///
/// ```
/// use kilim::carpet::Carpet;
/// use kilim::{CarpetFigure, Format, Steps};
///
/// let figure = CarpetFigure::new([Carpet::classic(9)?]).track(true).steps(Steps::Usual).build()?;
/// assert_eq!(figure.panel_count(), 9);
/// kilim::write(&figure.cell(24).delay(300), Format::Gif, Vec::new())?;
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct CarpetFigure {
    cases: Vec<Case>,
    /// They stand in for the cases.
    states: Option<Arc<States>>,
    look: CarpetLook,
    steps: Option<Steps>,
}

impl CarpetFigure {
    /// One carpet, or a sheet of several.
    pub fn new(carpets: impl IntoIterator<Item = Carpet>) -> Self {
        Self::of(carpets.into_iter().map(Arc::new).map(Case::Built).collect())
    }

    /// Carpets that were read: the right ones like any other, the wrong ones with their faults.
    pub fn answers(verdicts: impl IntoIterator<Item = Verdict>) -> Self {
        Self::of(verdicts.into_iter().map(Arc::new).map(Case::Read).collect())
    }

    /// The states of your own algorithm, step by step. They are shown, and not judged.
    pub fn states(states: States) -> Self {
        Self { states: Some(Arc::new(states)), ..Self::of(Vec::new()) }
    }

    fn of(cases: Vec<Case>) -> Self {
        Self { cases, states: None, look: CarpetLook::default(), steps: None }
    }

    /// Greys out all other snakes.
    pub fn highlight(mut self, highlight: Highlight) -> Self {
        self.look.highlight = Some(sorted(highlight));
        self
    }

    /// Draws only these snakes, as an exercise. An empty list leaves the bare grid.
    ///
    /// No word or record of the figure tells of the others. Without this call, the figure is the
    /// answer sheet, with its board at the same size and place.
    pub fn only(mut self, snakes: Highlight) -> Self {
        self.look.only = Some(sorted(snakes));
        self
    }

    /// Sets how the snakes are drawn.
    ///
    /// ```
    /// use kilim::{CarpetFigure, CarpetStyle, Format, carpet::Carpet};
    ///
    /// let figure = CarpetFigure::new([Carpet::classic(3)?]).style(CarpetStyle::Cells).split(true);
    /// let mut text = Vec::new();
    /// kilim::write(&figure.build()?.bare(true), Format::Text, &mut text)?;
    /// assert_eq!(String::from_utf8_lossy(&text), "1 3 │ 2\n3 3 │ 2\n");
    /// # Ok::<(), kilim::Error>(())
    /// ```
    pub fn style(mut self, style: CarpetStyle) -> Self {
        self.look.style = style;
        self
    }

    /// Leaves a gap between the odd and the even half of a classic carpet.
    pub fn split(mut self, split: bool) -> Self {
        self.look.split = split;
        self
    }

    /// Sets where snakes show their number. Among arrows there is no room for any.
    pub fn labels(mut self, labels: SnakeLabels) -> Self {
        self.look.labels = Some(labels);
        self
    }

    /// Shows the track that a classic carpet's even snakes are cut from.
    pub fn track(mut self, track: bool) -> Self {
        self.look.track = track;
        self
    }

    /// Shows the dominoes that prove a classic carpet's parity.
    pub fn dominoes(mut self, dominoes: bool) -> Self {
        self.look.dominoes = dominoes;
        self
    }

    /// Lays the one carpet snake by snake, or picks among your own states.
    pub fn steps(mut self, steps: Steps) -> Self {
        self.steps = Some(steps);
        self
    }

    /// # Errors
    /// When a snake or a step does not exist, or the carpets do not suit what is to be shown.
    pub fn build(self) -> Result<Figure, Error> {
        self.check_snakes(self.look.highlight.as_ref(), false)?;
        self.check_snakes(self.look.only.as_ref(), true)?;
        if let Some(states) = &self.states {
            return of_states(states, &self.steps.unwrap_or_default(), &Arc::new(self.look));
        }
        if self.look.only.is_some() {
            self.check_exercise()?;
        }
        let look = Arc::new(self.look);
        if look.split {
            let other = "only the classic pattern splits into an odd and an even half";
            let hint = "leave the carpet in one piece";
            check_halves(&self.cases, "N = 1 has no even half to split off", other, hint)?;
        }
        if look.track || look.dominoes {
            let other = "the track and the dominoes explain the classic pattern only";
            let hint = "leave out the track and the dominoes";
            check_halves(&self.cases, "N = 1 has no even snakes", other, hint)?;
        }
        match (&self.steps, &self.cases[..]) {
            (Some(steps), [case]) => stepwise(valid(case)?, steps, &look),
            (Some(_), _) => Err(Error::new("steps show one carpet").with_hint("pick one")),
            (None, cases) => Ok(sheet(cases, &look)),
        }
    }

    fn check_exercise(&self) -> Result<(), Error> {
        if self.look.track || self.look.dominoes || self.steps.is_some() {
            let message = "steps, the track and the dominoes would give the other snakes away";
            return Err(Error::new(message).with_hint("keep them for the answer sheet"));
        }
        self.cases.iter().try_for_each(|case| match case {
            Case::Read(verdict) if !verdict.is_ok() => Err(not_valid(verdict)),
            _ => Ok(()),
        })
    }

    fn check_snakes(&self, chosen: Option<&Highlight>, may_be_none: bool) -> Result<(), Error> {
        let Some(Highlight::Snakes(snakes)) = chosen else { return Ok(()) };
        let snakes_in = |case: &Case| match case {
            Case::Built(carpet) => carpet.n(),
            Case::Read(verdict) => verdict.n(),
        };
        let sizes = self.cases.iter().map(snakes_in).chain(self.states.as_deref().map(States::n));
        let n = sizes.max().unwrap_or(0);
        let missing = snakes.iter().copied().rfind(|snake| !(1..=n).contains(snake));
        match missing.or((snakes.is_empty() && !may_be_none).then_some(0)) {
            Some(snake) => Err(Error::new(format!("there is no snake {snake} when N = {n}"))
                .with_hint(format!("choose from 1 to {n}"))),
            None => Ok(()),
        }
    }
}

fn valid(case: &Case) -> Result<Arc<Carpet>, Error> {
    match case {
        Case::Built(carpet) => Ok(carpet.clone()),
        Case::Read(verdict) => verdict.carpet().map(Arc::new).ok_or_else(|| not_valid(verdict)),
    }
}

fn not_valid(verdict: &Verdict) -> Error {
    Error::of(ErrorKind::NeedsValidCarpet, format!("case {} is not a valid carpet", verdict.case()))
        .with_hint("draw it plainly to see its faults")
}

fn sorted(mut chosen: Highlight) -> Highlight {
    if let Highlight::Snakes(snakes) = &mut chosen {
        snakes.sort_unstable();
        snakes.dedup();
    }
    chosen
}

/// Refuses a carpet without two halves, with a message for N = 1 alone and one for other patterns.
fn check_halves(cases: &[Case], lone: &str, other: &str, hint: &str) -> Result<(), Error> {
    for case in cases {
        let message = match valid(case)? {
            carpet if carpet.n() == 1 && cases.len() == 1 => lone,
            carpet if !carpet.is_classic() => other,
            _ => continue,
        };
        return Err(Error::of(ErrorKind::NeedsClassic, message).with_hint(hint));
    }
    Ok(())
}

fn sheet(cases: &[Case], look: &Arc<CarpetLook>) -> Figure {
    let mut entries = Vec::new();
    let mut wrong = 0;
    for case in cases {
        let look = look.clone();
        entries.push(match case.clone() {
            Case::Built(carpet) => {
                let n = carpet.n();
                Subject::Carpet { carpet, step: None, look }.numbered(n)
            }
            Case::Read(verdict) => {
                wrong += usize::from(!verdict.is_ok() && !verdict.is_undecided());
                let case = verdict.case();
                Subject::Answer { verdict, judged: false, look }.numbered(case)
            }
        });
    }
    let are_right = entries.iter().all(|entry| !entry.subject.is_wrong());
    let has_tally = matches!(cases, [Case::Read(_), ..]) && (wrong > 0 || are_right);
    let tally = Phrase::Tally { wrong, cases: cases.len() };
    let subtitle = if has_tally { tally } else { Phrase::Label(Label::CarpetsSubtitle) };
    Figure::of(entries, &[Phrase::Label(Label::CarpetsTitle), subtitle])
}

fn stepwise(carpet: Arc<Carpet>, steps: &Steps, look: &Arc<CarpetLook>) -> Result<Figure, Error> {
    let n = carpet.n();
    let numbers = steps.among(1..=n, n, "the carpet").map_err(|_| {
        let message = format!("there is no step {} when N = {n}", steps.highest());
        Error::of(ErrorKind::NoSuchStep, message).with_hint(format!("choose from 1 to {n}"))
    })?;
    let subject = |step| Subject::Carpet { carpet: carpet.clone(), step, look: look.clone() };
    let entries = numbers.into_iter().map(|step| subject(Some(step)).numbered(step)).collect();
    let heading = [Phrase::CarpetStepsTitle { n }, Phrase::Label(Label::CarpetStepsSubtitle)];
    Ok(Figure { are_steps: true, ..Figure::of(entries, &heading) })
}

fn of_states(states: &States, steps: &Steps, look: &Arc<CarpetLook>) -> Result<Figure, Error> {
    if look.track || look.dominoes || look.split || look.only.is_some() {
        let message = "the track, the dominoes, the halves and an exercise need a finished carpet";
        return Err(
            Error::of(ErrorKind::NeedsClassic, message).with_hint("show the states plainly")
        );
    }
    let count = steps.among(1..=states.len(), MAX_RECORDS, "the algorithm")?.len();
    // Each state lists all its snakes twice, which takes as much memory as this many cells each.
    check_cells((count * states.n()) as u64 * 32, 0)?;
    let picked = states.picked(|step| steps.contains(step)).take(count);
    let mut entries = Vec::from_iter(picked.map(|state| NumberedSubject {
        number: state.number,
        subject: Subject::CarpetState { state: Arc::new(state), look: look.clone() },
    }));
    entries.sort_by_cached_key(|entry| steps.rank(entry.number));
    let figure = Figure::of(entries, &[Phrase::Label(Label::CarpetStatesTitle)]);
    Ok(Figure { are_steps: true, ..figure })
}
