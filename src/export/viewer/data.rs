//! All that the viewer's script is told. Its `types.js` describes the fields.

use serde::Serialize;

use super::command::StillCommand;
use crate::carpet::Cell;
use crate::figure::{CloseUps, Window};
use crate::render::{DisplayList, Table};
use crate::words::{Coords, ViewerWords};

#[derive(Serialize)]
pub(super) struct Data<'a> {
    list: DisplayList,
    /// What panels may share: names, sentences and weights.
    shared: Table,
    panels: Vec<PanelData>,
    steps: bool,
    /// The panel that shows first.
    start: usize,
    delay: u16,
    words: &'a ViewerWords,
    command: Option<&'a StillCommand>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PanelData {
    number: usize,
    title: String,
    /// The start of the title that is in the fault colour.
    alarm: String,
    subtitle: String,
    description: String,
    window: [i64; 4],
    /// `None` where the picture is no grid of cells.
    grid: Option<[i64; 4]>,
    axes: AxesData,
    /// One for each theme.
    looks: Vec<Look>,
    owners: Option<usize>,
    snakes: usize,
    queens: Option<Vec<(Cell, String)>>,
    weights: usize,
    blocked: usize,
    hints: Vec<String>,
    faults: Vec<FaultData>,
    marks: Vec<(usize, [i64; 4])>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AxesData {
    labelled: bool,
    columns_below: bool,
    rows: usize,
    columns: usize,
    /// A cell's name, with `{row}` and `{column}`.
    cell: &'static str,
}

#[derive(Serialize)]
struct Look {
    levels: Vec<Level>,
    /// A node with its width and height.
    aside: (usize, f64, f64),
}

#[derive(Serialize)]
struct Level {
    cell: f64,
    node: usize,
    bounds: [f64; 4],
}

#[derive(Serialize)]
struct FaultData {
    letter: Option<char>,
    label: String,
    sentence: String,
    lines: String,
    cells: Vec<Cell>,
}

fn sides(window: Window) -> [i64; 4] {
    [window.top, window.left, window.bottom(), window.right()]
}

impl<'a> Data<'a> {
    /// `themes` has the same panels in each theme, and `numbers` each panel's number in a series.
    pub fn new(
        themes: &'a [CloseUps],
        numbers: &[usize],
        start: usize,
        command: Option<&'a StillCommand>,
        progress: &dyn Fn(f64),
    ) -> Self {
        let content = themes[0].content();
        let (list, shared, panels) = Default::default();
        let words = content.words().viewer();
        let delay = content.style.step_delay();
        let mut data =
            Self { list, shared, panels, steps: content.are_steps, start, delay, words, command };
        for (index, &number) in numbers.iter().enumerate() {
            let panel = data.panel(themes, index, number);
            data.panels.push(panel);
            progress((index + 1) as f64 / numbers.len() as f64);
        }
        data
    }

    fn panel(&mut self, themes: &[CloseUps], index: usize, number: usize) -> PanelData {
        let first = &themes[0];
        let panel = themes[0].content().panel(index);
        let axes = first.axes(index);
        let heading = first.heading(index);
        let inspection = panel.inspection();
        let window = axes.window;
        let names = axes.names;
        let cell = match names.coords {
            Coords::Chess => "{column}{row}",
            _ if inspection.queens.is_some() => "{row}:{column}",
            _ => "({row}, {column})",
        };
        let rows = self
            .shared
            .add(&Vec::from_iter((window.top..=window.bottom()).map(|row| names.row(row))));
        let columns = self.shared.add(&Vec::from_iter(
            (window.left..=window.right()).map(|column| names.column(column)),
        ));
        let faults = inspection.faults.into_iter().map(|(found, cells)| FaultData {
            letter: found.letter,
            label: found.label,
            sentence: found.sentence,
            lines: found.lines,
            cells,
        });
        PanelData {
            number,
            alarm: heading.alarm().into(),
            title: heading.title,
            subtitle: heading.subtitle,
            description: first.description(index),
            window: sides(window),
            grid: (panel.takes_marks() && !window.is_empty()).then(|| sides(axes.grid)),
            axes: AxesData {
                labelled: axes.labelled,
                columns_below: axes.columns_below,
                rows,
                columns,
                cell,
            },
            looks: themes.iter().map(|theme| self.look(theme, index)).collect(),
            owners: (!inspection.owners.is_empty())
                .then(|| self.list.grids.add_words(&inspection.owners)),
            snakes: self.shared.add(&inspection.snakes),
            queens: inspection.queens,
            weights: self.shared.add(&inspection.weights),
            blocked: self.shared.add(&inspection.blocked),
            hints: panel.findings().hints,
            faults: faults.collect(),
            marks: first.mark_needs(index),
        }
    }

    fn look(&mut self, theme: &CloseUps, index: usize) -> Look {
        let levels = theme.levels(index).map(|level| {
            let bounds = [level.bounds.x0, level.bounds.y0, level.bounds.x1, level.bounds.y1]
                .map(f64::round);
            Level { cell: level.cell, node: self.list.add(&level.items), bounds }
        });
        let levels = levels.collect();
        let aside = theme.aside(index);
        Look {
            levels,
            aside: (self.list.add(&aside.items), aside.width.ceil(), aside.height.ceil()),
        }
    }
}
