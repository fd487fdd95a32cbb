//! All that the viewer's script is told. Its `types.js` describes the fields.

use std::collections::BTreeMap;

use serde::Serialize;

use super::command::StillCommand;
use super::facts::CellFacts;
use super::motion::MovingBoard;
use crate::carpet::{Cell, turn_cells};
use crate::figure::{Arrangement, CloseUps, PageContent, Part, Window, describe};
use crate::render::svg::path_data;
use crate::render::{DisplayList, Table};
use crate::scene::{EM, Rect, ShapedLine, SourcePart, Transform};
use crate::words::{ViewerWords, formula_ranges, spoken};

/// The status line names this many of a snake's turns, and one more shows that there are others.
const TOLD_TURNS: usize = 6;

/// What a still figure calls one of the viewer's panels, and shows of it.
pub(super) struct StillPanel {
    /// Its number in a series.
    pub number: usize,
    /// The cells that it shows without a crop. Of a large wrong answer, that is only a part.
    pub uncropped: Window,
}

#[derive(Serialize)]
pub(super) struct ViewerData<'a> {
    list: DisplayList,
    /// What panels may share: names, sentences and weights.
    shared: Table,
    panels: Vec<PanelData>,
    /// Each formula of a mark, by its marked source.
    formulas: BTreeMap<String, Vec<HeadingPart>>,
    steps: bool,
    /// The panel that shows first.
    start: usize,
    delay: u16,
    words: &'a ViewerWords,
    pub command: Option<&'a StillCommand>,
    pub motion: Option<&'a MovingBoard>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct PanelData {
    number: usize,
    title: String,
    /// The start of the title that is in the fault colour.
    alarm: String,
    /// The rest of it.
    title_parts: Vec<HeadingPart>,
    subtitle_parts: Vec<HeadingPart>,
    /// What names it among several, where the title is that of all.
    name_parts: Vec<HeadingPart>,
    description: String,
    /// In `shared`, the first turns of each snake.
    turns: usize,
    uncropped: Window,
    /// One for each theme.
    looks: Vec<ThemedPanel>,
    hints: Vec<String>,
    #[serde(flatten)]
    facts: CellFacts,
}

#[derive(Serialize)]
#[serde(untagged)]
enum HeadingPart {
    Words(String),
    /// The outline and its box, in thousandths of an em from the start of the baseline.
    Formula {
        source: String,
        path: String,
        bounds: [f64; 4],
    },
}

/// A heading's words as they are, and its formulas as outlines to stand among them.
fn heading_parts(close_ups: &CloseUps, text: &str) -> Vec<HeadingPart> {
    let mut parts = Vec::new();
    let mut done = 0;
    for range in formula_ranges(text) {
        parts.push(HeadingPart::Words(text[done..range.start].into()));
        done = range.end;
        parts.push(formula_part(&close_ups.formula(&text[range])));
    }
    parts.push(HeadingPart::Words(text[done..].into()));
    parts
}

/// A formula that is drawn as typed stays words.
fn formula_part(line: &ShapedLine) -> HeadingPart {
    let [SourcePart::Formula(source)] = &line.source[..] else {
        return HeadingPart::Words(line.string.to_string());
    };
    let scale = Transform { scale: 1000.0 / EM, ..Transform::IDENTITY };
    let Rect { x0, y0, x1, y1 } = scale.apply(line.bounds).round();
    let path = path_data(&(scale.affine() * line.outline()));
    HeadingPart::Formula { source: source.clone(), path, bounds: [x0, y0, x1, y1] }
}

/// Empty unless the author's title has taken the place of the panel's own.
fn name(content: &PageContent, index: usize) -> String {
    if content.panels.len() < 2 || content.style.texts.title.is_none() {
        return String::new();
    }
    match content.lettered.get(index).filter(|own| own.caption.title.is_empty()) {
        Some(own) => format!("{} {}", own.letter, content.panel(index).heading().title),
        None => content.caption(index).title,
    }
}

/// Nothing for a crop, since its snakes may be far larger than all that the viewer holds.
fn turns(content: &PageContent, index: usize) -> Vec<Vec<Cell>> {
    let panel = content.panel(index);
    if panel.axes().grid.cell_count() > panel.window().cell_count().max(1 << 20) {
        return Vec::new();
    }
    let of_snake = |cells: Vec<Cell>| turn_cells(&cells).take(TOLD_TURNS + 1).collect();
    (1..).map_while(|snake| panel.snake(snake).ok()).map(of_snake).collect()
}

#[derive(Serialize)]
struct ThemedPanel {
    levels: Vec<ZoomLevel>,
    /// A node with its width and height.
    aside: (usize, f64, f64),
}

#[derive(Serialize)]
struct ZoomLevel {
    cell: f64,
    node: usize,
    badges: usize,
    bounds: [f64; 4],
}

impl<'a> ViewerData<'a> {
    /// `themes` has the same panels in each theme.
    pub fn new(
        themes: &'a [CloseUps],
        stills: &[StillPanel],
        start: usize,
        progress: &dyn Fn(f64),
    ) -> Self {
        let content = themes[0].content();
        let mut data = Self {
            list: DisplayList::default(),
            shared: Table::default(),
            panels: Vec::new(),
            formulas: BTreeMap::new(),
            steps: content.are_steps,
            start,
            delay: content.style.step_delay(),
            words: content.words().viewer(),
            command: None,
            motion: None,
        };
        for (index, still) in stills.iter().enumerate() {
            let panel = data.panel(themes, index, still);
            data.panels.push(panel);
            progress((index + 1) as f64 / stills.len() as f64);
        }
        data
    }

    fn panel(&mut self, themes: &[CloseUps], index: usize, still: &StillPanel) -> PanelData {
        let first = &themes[0];
        let content = first.content();
        let heading = content.shown_heading(Some(index));
        let lists_findings = content.style.parts().has(Part::Findings);
        let axes = content.axes(index, false);
        for mark in content.marks_on(index) {
            for range in formula_ranges(&mark.sentence) {
                let formula = &mark.sentence[range];
                let parts = || heading_parts(first, formula);
                self.formulas.entry(formula.into()).or_insert_with(parts);
            }
        }
        PanelData {
            number: still.number,
            alarm: heading.alarm().into(),
            title: spoken(&heading.title).into(),
            title_parts: heading_parts(first, &heading.title[heading.alarm().len()..]),
            subtitle_parts: heading_parts(first, &heading.subtitle),
            name_parts: heading_parts(first, &name(content, index)),
            turns: self.shared.add(&turns(content, index)),
            description: describe(content, Arrangement::Pages, index),
            uncropped: still.uncropped,
            looks: themes.iter().map(|theme| self.themed(theme, index)).collect(),
            hints: if lists_findings { content.panel(index).findings().hints } else { Vec::new() },
            facts: CellFacts::new(content, index, axes, &mut self.shared, &mut self.list.grids),
        }
    }

    fn themed(&mut self, theme: &CloseUps, index: usize) -> ThemedPanel {
        let mut levels = Vec::new();
        for level in theme.levels(index) {
            let bounds = level.bounds;
            levels.push(ZoomLevel {
                cell: level.cell,
                node: self.list.add(&level.items),
                badges: self.list.add(&level.badges),
                bounds: [bounds.x0, bounds.y0, bounds.x1, bounds.y1].map(f64::round),
            });
        }
        let aside = theme.sidebar(index);
        let node = self.list.add(&aside.items);
        ThemedPanel { levels, aside: (node, aside.width.ceil(), aside.height.ceil()) }
    }
}
