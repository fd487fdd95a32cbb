//! What a TikZ picture needs beside its scene: the names of its colours and cells, and its limits.

use rustc_hash::FxHashSet;

use crate::error::{Error, ErrorKind, Limit};
use crate::figure::{BoardPlace, CELL, Length, Page, PageContent, Preset, Surface};
use crate::render::tikz::{CellGrid, LARGEST_NUMBER, TikzNames, memory_words};
use crate::scene::Point;
use crate::words::{CellNames, Coords};

const MOST_CELLS: usize = 10_000;
/// What the coordinate of a cell takes of TeX's main memory.
const CELL_WORDS: usize = 140;
/// pdflatex usually has 5,000,000. LaTeX and TikZ take 1,900,000, beamer holds a frame twice, and
/// the document needs some too.
const MOST_WORDS: usize = 1_300_000;
/// TeX has no longer length than 16,384 pt, and PDF no longer page.
const LONGEST_SIDE_PT: f64 = 14_400.0;

/// The width of the text in a 16:9 frame of beamer.
const BEAMER_WIDTH_MM: f64 = 140.0;

/// Gives a slide with no size of its own that of beamer's, whose pages are far smaller than a screen.
pub(super) fn fit_to_beamer(content: &mut PageContent) {
    let style = &mut content.style;
    if style.preset == Some(Preset::Slide) && style.width.or(style.height).is_none() {
        style.width = Some(Length::mm(BEAMER_WIDTH_MM));
    }
}

/// Refuses a page that pdflatex could not compile.
pub(super) fn check(page: &Page) -> Result<(), Error> {
    let refuse = |limit: String| {
        let message = format!(
            "the figure is too large for TikZ under pdflatex: it is past the limit of {limit}"
        );
        Err(Error::of(ErrorKind::Limit(Limit::Tikz), message)
            .with_hint("write pdf, or draw a part"))
    };
    let (width, height) = page.size();
    if width.max(height) as f64 * 72.0 / page.dpi().unwrap_or(96.0) > LONGEST_SIDE_PT {
        return refuse(format!("{LONGEST_SIDE_PT} pt a side"));
    }
    if width.max(height) as f64 / page.cell() > LARGEST_NUMBER as f64 {
        return refuse(format!("{LARGEST_NUMBER} cells a side"));
    }
    for frame in 0..page.count() {
        let TikzNames { grids, nodes, .. } = names(page, frame);
        let count = |grid: &CellGrid| grid.rows.clone().count() * grid.columns.clone().count();
        let cells: usize = grids.iter().map(count).sum();
        if cells > MOST_CELLS {
            return refuse(format!("{MOST_CELLS} cells"));
        }
        if (cells + nodes.len()) * CELL_WORDS + memory_words(&page.scene(frame)) > MOST_WORDS {
            return refuse(format!("{MOST_WORDS} words of TeX's memory"));
        }
    }
    Ok(())
}

pub(super) fn names(page: &Page, frame: usize) -> TikzNames {
    let content = page.content();
    let is_sheet = page.count() < content.panels.len();
    // A panel has the number that marks know it by, unless two share one.
    let mut numbers = FxHashSet::default();
    let are_distinct = is_sheet && content.panels.iter().all(|(number, _)| numbers.insert(number));

    let mut grids = Vec::new();
    let mut nodes = Vec::new();
    for place in page.board_places(frame) {
        let (number, panel) = &content.panels[place.panel];
        let number = is_sheet.then_some(if are_distinct { *number } else { place.panel + 1 });
        if panel.surface() != Surface::Tree {
            grids.extend(cell_grid(content, place, number));
            continue;
        }
        let mut insets = panel.inspection().insets;
        // A solution's small board follows its node.
        insets.dedup_by_key(|inset| inset.step);
        for inset in insets {
            let offset = inset.area.center().to_vec2() * (place.cell / CELL);
            nodes.push((number, inset.step, Point::new(place.x, place.y) + offset));
        }
    }
    TikzNames { cell: page.cell(), colors: content.style.theme.named_colors(), grids, nodes }
}

fn cell_grid(content: &PageContent, place: BoardPlace, number: Option<usize>) -> Option<CellGrid> {
    let panel = content.panel(place.panel);
    let own_origin = content.lettered.get(place.panel).and_then(|lettered| lettered.origin);
    let shift = 1 - own_origin.or(content.style.origin).unwrap_or_default().first();
    // A wrong answer's picture also shows cells off the carpet, which get no name.
    let whole = panel.axes().grid;
    let cells = place.window.within(whole);
    let corner = (
        place.x + (cells.left - place.window.left) as f64 * place.cell,
        place.y + (cells.top - place.window.top) as f64 * place.cell,
    );
    let chess = CellNames { coords: Coords::Chess, rows: whole.bottom() };
    let chess_names = || {
        let letters = (cells.left..=cells.right()).map(|column| chess.column(column));
        let ranks = (cells.top..=cells.bottom()).map(|row| chess.row(row));
        [letters.collect(), ranks.collect()]
    };
    (!cells.is_empty()).then(|| CellGrid {
        panel: number,
        corner,
        rows: cells.top - shift..=cells.bottom() - shift,
        columns: cells.left - shift..=cells.right() - shift,
        chess: (panel.surface() == Surface::Board).then(chess_names),
    })
}
