//! All the marks of a figure: their accents, and the panels that each belongs in.

use std::sync::Arc;

use super::mark::{Mark, MarkKind};
use super::resolve::{PanelMark, resolve, window_with};
use crate::error::{Error, ErrorKind};
use crate::figure::panel::{Panel, Surface};
use crate::figure::style::ACCENTS;
use crate::words::Words;

/// Each mark with its accent.
#[derive(Clone, Default)]
pub(crate) struct MarkList(Arc<[(Mark, usize)]>);

impl MarkList {
    /// `panels` come with their numbers. A mark must fit one of them, and skips those that it misses.
    pub fn new(
        marks: &[Mark],
        panels: &[(usize, Arc<dyn Panel>)],
        words: &dyn Words,
    ) -> Result<Self, Error> {
        // Accents that have a meaning already come last.
        let is_taken = |accent: &usize| {
            marks.iter().any(|mark| mark.accent == Some(accent + 1))
                || panels.iter().any(|(_, panel)| panel.uses_accent(*accent))
        };
        let (taken, free): (Vec<_>, Vec<_>) = (0..ACCENTS).partition(is_taken);
        let mut turn = free.into_iter().chain(taken).cycle();
        // Colours that only take turns among many marks would seem to sort them.
        let plain = |kind| marks.iter().filter(move |mark| mark.kind == kind && is_plain(mark));
        let are_alike = |kind| kind == MarkKind::Writing || plain(kind).nth(ACCENTS).is_some();
        let mut accented: Vec<(Mark, usize)> = Vec::new();
        for (index, mark) in marks.iter().enumerate() {
            check(mark, panels, words)
                .map_err(|error| error.with_kind(ErrorKind::Mark { index }))?;
            // On a lettered sheet, what two figures both point out has one colour and one key.
            let is_twin = |(other, _): &&(Mark, usize)| {
                other.among != mark.among && other.kind == mark.kind && other.text == mark.text
            };
            let twin = accented.iter().find(is_twin).filter(|_| mark.text.is_some());
            let is_kin = |(other, _): &&(Mark, usize)| other.kind == mark.kind && is_plain(other);
            let kin =
                accented.iter().find(is_kin).filter(|_| is_plain(mark) && are_alike(mark.kind));
            let chosen =
                mark.accent.map(|accent| accent - 1).or(twin.or(kin).map(|(_, accent)| *accent));
            let accent = match (chosen, mark.kind) {
                (Some(accent), _) => accent,
                (None, MarkKind::Brace) => ACCENTS,
                (None, _) => {
                    let is_clear = |accent: &usize| {
                        !accented.iter().any(|other| is_confused((mark, *accent), other))
                    };
                    let clear = turn.clone().take(ACCENTS).find(is_clear);
                    turn.find(|accent| clear.is_none_or(|clear| clear == *accent)).unwrap_or(0)
                }
            };
            accented.push((mark.clone(), accent));
        }
        Ok(Self(accented.into()))
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn has_keys(&self) -> bool {
        self.0.iter().any(|(mark, _)| mark.kind == MarkKind::Shade && mark.text.is_some())
    }

    /// Whether the accents ran out, so that one tint has two meanings in a panel.
    pub fn repeats_a_tint(&self) -> bool {
        let mut in_turn = self.0.iter().filter(|(mark, _)| mark.accent.is_none());
        in_turn.any(|(mark, accent)| self.0.iter().any(|other| is_confused((mark, *accent), other)))
    }

    /// A brace in the plain ink has the accent [`ACCENTS`].
    pub fn on(&self, number: usize, panel: &dyn Panel, words: &dyn Words) -> Vec<PanelMark> {
        let here = self.0.iter().enumerate().filter(|(_, (mark, _))| belongs(mark, number, panel));
        here.filter_map(|(index, (mark, accent))| {
            resolve(mark, (index, *accent), panel, words).ok()
        })
        .collect()
    }
}

/// Whether its colour was not chosen, and need not tie it to a key.
fn is_plain(mark: &Mark) -> bool {
    mark.accent.is_none() && (mark.kind != MarkKind::Shade || mark.text.is_none())
}

/// In a tree, a mark's number names a node and not a panel.
fn belongs(mark: &Mark, number: usize, panel: &dyn Panel) -> bool {
    if panel.surface() == Surface::Tree { mark.is_among(number) } else { mark.is_on(number) }
}

/// Widens each panel that chose its own window, until it shows the places of its marks.
pub(crate) fn make_room_for(marks: &[Mark], panels: &mut [(usize, Arc<dyn Panel>)]) {
    for (number, panel) in panels {
        let own = marks.iter().filter(|mark| mark.is_on(*number));
        let window =
            own.fold(panel.window(), |window, mark| window_with(mark, panel.as_ref(), window));
        if window != panel.window()
            && let Some(wider) = panel.widened(window)
        {
            *panel = wider;
        }
    }
}

/// Only its tint ties a shade to its text, while other marks have leaders.
fn is_confused((mark, accent): (&Mark, usize), (other, other_accent): &(Mark, usize)) -> bool {
    accent == *other_accent
        && [mark.kind, other.kind] == [MarkKind::Shade; 2]
        && mark.text != other.text
        && mark.panel.zip(other.panel).is_none_or(|(a, b)| a == b)
}

fn check(mark: &Mark, panels: &[(usize, Arc<dyn Panel>)], words: &dyn Words) -> Result<(), Error> {
    if let Some(accent) = mark.accent.filter(|accent| !(1..=ACCENTS).contains(accent)) {
        return Err(Error::new(format!("there is no accent {accent}"))
            .with_hint(format!("the accents run from 1 to {ACCENTS}")));
    }
    let mut last_error = None;
    for (_, panel) in panels.iter().filter(|(number, panel)| belongs(mark, *number, panel.as_ref()))
    {
        match resolve(mark, (0, 0), panel.as_ref(), words) {
            Ok(_) => return Ok(()),
            Err(error) => last_error = Some(error),
        }
    }
    Err(last_error.unwrap_or_else(|| {
        let numbers = || panels.iter().map(|(number, _)| *number);
        let first = numbers().min().unwrap_or(0);
        let last = numbers().max().unwrap_or(0);
        Error::new(format!("there is no panel or step {}", mark.panel.unwrap_or(1)))
            .with_hint(format!("those that are shown lie between {first} and {last}"))
    }))
}
