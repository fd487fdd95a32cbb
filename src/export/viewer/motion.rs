//! The moving board that Play lays over the viewer's own.

use serde::Serialize;

use crate::figure::{Arrangement, Figure, Page, PageContent, film};
use crate::render::svg;

/// Past these, Play goes from step to step, and the file stays small and quick to write.
const MOST_STEPS: usize = 300;
const MOST_CELLS: u64 = 1000;
const MOST_MOVING: usize = 3000;

#[derive(Serialize)]
pub(super) struct MovingBoard {
    svg: String,
    /// Each step's number, with the milliseconds at which its moves start and end.
    cues: Vec<(usize, u32, u32)>,
}

impl MovingBoard {
    /// Marks stand in margins and over the board, so a figure that has any goes without.
    pub fn of(figure: &Figure, content: &PageContent) -> Option<Self> {
        let window = content.panel(0).window();
        let count = content.panels.len();
        let is_marked = (0..count).any(|index| !content.marks_on(index).is_empty());
        if !content.are_steps
            || !(2..=MOST_STEPS).contains(&count)
            || window.cell_count() > MOST_CELLS
            || is_marked
        {
            return None;
        }
        let bare = bare_steps(figure)?;
        let filmed = |steps| film(&Page::new(steps, Arrangement::Motion).ok()?, MOST_MOVING).ok();
        let light = filmed(bare.clone())?;
        let dark = if figure.style.theme_is_chosen { None } else { filmed(bare.in_dark_theme()) };
        let moves = bare.panels.iter().skip(1).zip(&light.moves);
        let mut cues: Vec<_> =
            moves.map(|(&(number, _), &(start, end))| (number, start, end)).collect();
        // A film ends on its best step, which need not be the last.
        let last = content.panels[count - 1].0;
        cues.truncate(cues.iter().rposition(|cue| cue.0 == last)? + 1);
        let shape = light.page.width as f64 * window.rows as f64 / light.page.height as f64;
        let is_only_the_board = (shape - window.columns as f64).abs() < 0.05;
        if !is_only_the_board || !cues.is_sorted_by_key(|cue| cue.0) {
            return None;
        }
        let mut svg = Vec::new();
        svg::write_styled(&light, dark.as_ref(), &mut svg).ok()?;
        Some(Self { svg: String::from_utf8(svg).ok()?, cues })
    }
}

fn bare_steps(figure: &Figure) -> Option<PageContent> {
    let mut figure = figure.clone().animate(true);
    figure.style = figure.style.without_sizes();
    figure.style.texts = Default::default();
    figure.bare(true).transparent(false).moving_content().ok()
}
