//! One thing that a figure shows, from which both its drawing and its record come.

use std::sync::Arc;

use crate::carpet::{self, Carpet};
use crate::error::Error;
use crate::figure::carpet::{CarpetLook, CarpetPanel, ColoredCarpet, FaultPanel, Provenance};
use crate::figure::panel::{Panel, PanelOptions};
use crate::figure::queens::{BoardLook, BoardPanel, SearchTree, ShownBoard, Situation, TreeView};
use crate::queens;

#[derive(Clone)]
pub(crate) struct NumberedSubject {
    /// What names its file in a series: N, a case, a rank or a step.
    pub number: usize,
    pub subject: Subject,
}

#[derive(Clone)]
pub(crate) enum Subject {
    /// With a step, only the snakes up to it.
    Carpet {
        carpet: Arc<Carpet>,
        step: Option<usize>,
        look: Arc<CarpetLook>,
    },
    /// A state of the user's own algorithm.
    CarpetState {
        state: Arc<carpet::State>,
        look: Arc<CarpetLook>,
    },
    /// A program's carpet. Once it is `judged`, the verdict is the point, also of a right one.
    Answer {
        verdict: Arc<carpet::Verdict>,
        judged: bool,
        look: Arc<CarpetLook>,
    },
    /// `bound` is a proven limit of the board's scores.
    Board {
        shown: Arc<ShownBoard>,
        situation: Arc<Situation>,
        bound: Option<i64>,
        look: BoardLook,
    },
    /// `best` is the result of a built-in search.
    Tree {
        tree: Arc<SearchTree>,
        best: Option<Arc<queens::Solution>>,
        step: Option<usize>,
        look: BoardLook,
    },
    Score(Arc<queens::Verdict>),
}

impl Subject {
    fn valid_carpet(&self) -> Option<Arc<Carpet>> {
        match self {
            Self::Carpet { carpet, .. } => Some(carpet.clone()),
            Self::Answer { verdict, .. } if verdict.is_ok() => verdict.carpet().map(Arc::new),
            _ => None,
        }
    }

    pub fn is_wrong(&self) -> bool {
        match self {
            Self::Answer { verdict, .. } => !verdict.is_ok(),
            Self::Score(verdict) => !verdict.is_ok(),
            _ => false,
        }
    }

    /// The step that it shows.
    pub(super) fn step(&self) -> Option<usize> {
        match self {
            Self::Carpet { step, .. } | Self::Tree { step, .. } => *step,
            Self::Board { situation, .. } => situation.state().map(|state| state.number),
            Self::CarpetState { state, .. } => Some(state.number),
            Self::Answer { .. } | Self::Score(_) => None,
        }
    }
}

/// The panels of each entry: one, or for a wrong score that has an explanation, two.
///
/// `options` gives those of the entry at an index.
pub(super) fn panels(
    entries: &[NumberedSubject],
    options: impl Fn(usize) -> PanelOptions,
) -> Result<Vec<Vec<Arc<dyn Panel>>>, Error> {
    let carpets: Vec<_> = entries.iter().map(|entry| entry.subject.valid_carpet()).collect();
    // The steps of one carpet follow each other, and share its colours.
    let mut distinct: Vec<_> = carpets.iter().flatten().cloned().collect();
    distinct.dedup_by(|a, b| Arc::ptr_eq(a, b));
    let mut models = ColoredCarpet::together(distinct).into_iter().peekable();
    let mut model_of = |carpet: Arc<Carpet>| {
        models.next_if(|model| !model.is_of(&carpet));
        models.peek().cloned()
    };
    let state_of = |entry: &NumberedSubject| match &entry.subject {
        Subject::CarpetState { state, .. } => Some(state.clone()),
        _ => None,
    };
    let mut states =
        ColoredCarpet::of_states(entries.iter().filter_map(state_of).collect()).into_iter();
    entries
        .iter()
        .zip(carpets)
        .enumerate()
        .map(|(index, (entry, carpet))| {
            let model =
                state_of(entry).map_or_else(|| carpet.and_then(&mut model_of), |_| states.next());
            panels_of(&entry.subject, model, options(index))
        })
        .collect()
}

fn panels_of(
    subject: &Subject,
    model: Option<Arc<ColoredCarpet>>,
    options: PanelOptions,
) -> Result<Vec<Arc<dyn Panel>>, Error> {
    let panel: Arc<dyn Panel> = match (subject, model) {
        (Subject::Carpet { carpet, step, look }, model) => {
            let model = model.unwrap_or_else(|| ColoredCarpet::alone(carpet.clone()));
            Arc::new(CarpetPanel::new(model, look.clone(), (Provenance::Built, *step), options)?)
        }
        (Subject::CarpetState { state, look }, model) => {
            let model =
                model.unwrap_or_else(|| ColoredCarpet::of_states(vec![state.clone()]).remove(0));
            Arc::new(CarpetPanel::new(
                model,
                look.clone(),
                (Provenance::Built, Some(state.number)),
                options,
            )?)
        }
        (Subject::Answer { verdict, judged, look }, Some(model)) => {
            let provenance = if *judged { Provenance::Accepted } else { Provenance::Read };
            Arc::new(CarpetPanel::new(
                model,
                look.clone(),
                (provenance(verdict.clone()), None),
                options,
            )?)
        }
        (Subject::Answer { verdict, look, .. }, None) => {
            Arc::new(FaultPanel::new(verdict.clone(), look.clone(), options)?)
        }
        (Subject::Board { shown, situation, look, .. }, _) => {
            Arc::new(BoardPanel::new(shown.clone(), situation.clone(), look.clone(), options)?)
        }
        (Subject::Tree { tree, step, look, .. }, _) => {
            Arc::new(TreeView::new(tree.clone(), *step, look.clone(), options)?)
        }
        (Subject::Score(verdict), _) => {
            let no_board =
                || Error::new("the input has no board to draw").with_hint("write no picture");
            let shown = ShownBoard::new(
                verdict.solved.as_ref().ok_or_else(no_board)?.0.clone(),
                Some(verdict.case()),
                queens::By::Rows,
                None,
            );
            let suspect = verdict.suspect().map(|_| Situation::Suspect(verdict.clone()));
            let panel = |situation| {
                Ok(Arc::new(BoardPanel::new(
                    shown.clone(),
                    Arc::new(situation),
                    BoardLook::default(),
                    options,
                )?) as Arc<dyn Panel>)
            };
            return [Situation::Judged(verdict.clone())]
                .into_iter()
                .chain(suspect)
                .map(panel)
                .collect();
        }
    };
    Ok(vec![panel])
}
