//! What a page can tell of the cell under the pointer. The viewer and the editor both send this,
//! and `script/types.js` describes the fields.

use serde::Serialize;

use crate::carpet::Cell;
use crate::figure::{Axes, Finding, PageContent, Part, Window};
use crate::render::Table;
use crate::words::{Coords, spoken};

/// A mark with more runs of cells than this is not named in the status line.
const MOST_RUNS: usize = 5000;

/// The plain numbers index a table of what panels share, and `owners` a table of grids.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct CellFacts {
    window: Window,
    /// `None` where the picture is no grid of cells.
    grid: Option<Window>,
    axes: AxisNames,
    owners: Option<usize>,
    snakes: usize,
    queens: Option<Vec<(Cell, String)>>,
    weights: usize,
    values: usize,
    values_name: String,
    blocked: usize,
    faults: Vec<FaultFacts>,
    marks: Vec<usize>,
    insets: Vec<usize>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct AxisNames {
    labelled: bool,
    columns_below: bool,
    /// The cells that are named. In a tree, they are those of the board that is searched.
    window: Window,
    rows: usize,
    columns: usize,
    /// A cell's name, with `{row}` and `{column}`.
    cell: &'static str,
}

#[derive(Serialize)]
struct FaultFacts {
    #[serde(flatten)]
    finding: Finding,
    cells: Vec<Cell>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct MarkFacts {
    index: usize,
    accent: Option<usize>,
    sentence: String,
    /// The sentence with its formulas marked, if it has any.
    notation: Option<String>,
    runs: Vec<Window>,
    needs: [i64; 4],
    needs_part_of: Vec<Vec<Window>>,
}

impl CellFacts {
    /// Of the panel at `index`, as it is drawn with these axes.
    pub fn new(
        content: &PageContent,
        index: usize,
        axes: Axes,
        shared: &mut Table,
        grids: &mut Table,
    ) -> Self {
        let panel = content.panel(index);
        let inspection = panel.inspection();
        let is_tree = inspection.inset_axes.is_some();
        let is_board = is_tree || inspection.queens.is_some();

        let lists_findings = content.style.parts().has(Part::Findings);
        let faults = inspection.faults.into_iter().filter(|_| lists_findings);
        let mut marks = Vec::new();
        for mark in content.marks_on(index) {
            let runs: Vec<_> = mark.runs().take(MOST_RUNS + 1).collect();
            let sentence = content.words().sentences([mark.sentence.clone()]);
            marks.push(shared.add(&MarkFacts {
                index: mark.index,
                accent: mark.accent_number(),
                runs: if runs.len() > MOST_RUNS { Vec::new() } else { runs },
                sentence: spoken(&sentence).into(),
                notation: (spoken(&sentence) != sentence).then_some(sentence),
                needs: mark.needs,
                needs_part_of: mark.needs_part_of,
            }));
        }
        let insets = inspection.insets.iter().map(|inset| shared.add(inset)).collect();
        let named = Axes { labelled: axes.labelled, ..inspection.inset_axes.unwrap_or(axes) };
        Self {
            window: axes.window,
            grid: (!is_tree && !axes.window.is_empty()).then_some(axes.grid),
            axes: AxisNames::new(named, is_board, shared),
            owners: (!inspection.owners.is_empty()).then(|| grids.add_words(&inspection.owners)),
            snakes: shared.add(&inspection.snakes),
            queens: inspection.queens,
            weights: shared.add(&inspection.weights),
            values: shared.add(&inspection.values),
            values_name: spoken(&inspection.values_name).into(),
            blocked: shared.add(&inspection.blocked),
            faults: faults.map(|(finding, cells)| FaultFacts { finding, cells }).collect(),
            marks,
            insets,
        }
    }
}

impl AxisNames {
    fn new(axes: Axes, is_board: bool, shared: &mut Table) -> Self {
        let Axes { window, names, .. } = axes;
        let rows: Vec<_> = (window.top..=window.bottom()).map(|row| names.row(row)).collect();
        let columns: Vec<_> =
            (window.left..=window.right()).map(|column| names.column(column)).collect();
        Self {
            labelled: axes.labelled,
            columns_below: axes.columns_below,
            window,
            rows: shared.add(&rows),
            columns: shared.add(&columns),
            cell: match names.coords {
                Coords::Chess => "{column}{row}",
                _ if is_board => "{row}:{column}",
                _ => "({row}, {column})",
            },
        }
    }
}
