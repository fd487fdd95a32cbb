//! One thing that a figure shows, from which both its drawing and its record come.

use std::sync::Arc;

use crate::carpet::{self, Carpet};
use crate::error::Error;
use crate::figure::carpet::{CarpetLook, CarpetPanel, ColoredCarpet, Company, FaultPanel, Snakes};
use crate::figure::panel::{Panel, PanelOptions};
use crate::figure::queens::{BoardLook, BoardPanel, SearchTree, ShownBoard, Situation, TreeView};
use crate::queens;
use crate::words::{Coords, Judgement, Words};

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
    Tree {
        tree: Arc<SearchTree>,
        step: Option<usize>,
        look: BoardLook,
    },
    Score(Arc<queens::Verdict>),
}

impl Subject {
    pub(super) fn numbered(self, number: usize) -> NumberedSubject {
        NumberedSubject { number, subject: self }
    }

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

    /// The verdict on it, if a judge has seen it.
    pub fn judgement(&self, words: &dyn Words, coords: Option<Coords>) -> Option<Judgement> {
        match self {
            Self::Answer { verdict, .. } => Some(verdict.judgement(words, coords)),
            Self::Score(verdict) => Some(verdict.judgement(words, coords)),
            _ => None,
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
    let states = entries.iter().filter_map(|entry| match &entry.subject {
        Subject::CarpetState { state, .. } => Some(state.clone()),
        _ => None,
    });
    let company = Company::new(carpets.iter().flatten().cloned().collect(), states.collect());
    // The steps of one carpet follow each other, and share what is worked out of it.
    let mut last: Option<Arc<ColoredCarpet>> = None;
    let mut model_of = |carpet: Arc<Carpet>| {
        last.take_if(|model| !model.is_of(&carpet));
        last.get_or_insert_with(|| ColoredCarpet::new(Snakes::Whole(carpet), &company)).clone()
    };

    let mut panels = Vec::new();
    for (index, (entry, valid)) in entries.iter().zip(carpets).enumerate() {
        let options = options(index);
        let carpet_panel = |model, look: &Arc<CarpetLook>| {
            CarpetPanel::new(model, look.clone(), entry.subject.step(), options)
        };
        let panel: Arc<dyn Panel> = match (&entry.subject, valid) {
            (Subject::Carpet { carpet, look, .. }, _) => {
                Arc::new(carpet_panel(model_of(carpet.clone()), look)?)
            }
            (Subject::CarpetState { state, look }, _) => {
                let model = ColoredCarpet::new(Snakes::State(state.clone()), &company);
                Arc::new(carpet_panel(model, look)?)
            }
            (Subject::Answer { verdict, judged, look }, Some(carpet)) => {
                Arc::new(carpet_panel(model_of(carpet), look)?.of_case(verdict.clone(), *judged))
            }
            (Subject::Answer { verdict, look, .. }, None) => {
                Arc::new(FaultPanel::new(verdict.clone(), look.clone(), options)?)
            }
            (Subject::Board { shown, situation, look, .. }, _) => {
                Arc::new(BoardPanel::new(shown.clone(), situation.clone(), look.clone(), options)?)
            }
            (Subject::Tree { tree, step, look }, _) => {
                Arc::new(TreeView::new(tree.clone(), *step, look.clone(), options)?)
            }
            (Subject::Score(verdict), _) => {
                panels.push(score_panels(verdict, options)?);
                continue;
            }
        };
        panels.push(vec![panel]);
    }
    Ok(panels)
}

fn score_panels(
    verdict: &Arc<queens::Verdict>,
    options: PanelOptions,
) -> Result<Vec<Arc<dyn Panel>>, Error> {
    let Some((board, _)) = &verdict.solved else {
        return Err(Error::new("the input has no board to draw").with_hint("write no picture"));
    };
    let shown = ShownBoard::new(board.clone(), Some(verdict.case()), queens::By::Rows, None);
    let panel = |situation: Situation| {
        let panel =
            BoardPanel::new(shown.clone(), situation.into(), BoardLook::default(), options)?;
        Ok(Arc::new(panel) as Arc<dyn Panel>)
    };
    let suspect = verdict.suspect().map(|_| Situation::Suspect(verdict.clone()));
    [Situation::Judged(verdict.clone())].into_iter().chain(suspect).map(panel).collect()
}
