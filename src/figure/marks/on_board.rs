//! The marks that lie on a board, and what they ask of its numbers.

use indexmap::IndexMap;
use rustc_hash::{FxHashMap, FxHashSet};

use super::arrows::Arrow;
use super::callouts::Callout;
use super::mark::MarkKind;
use super::outlines::outline;
use super::resolve::PanelMark;
use crate::carpet::Cell;
use crate::figure::geometry::{Region, Window};
use crate::figure::panel::{DrawContext, Key, Occupant, Overlay, Panel, Sample};
use crate::figure::style::{SMALLEST_SCRIPT, SMALLEST_TEXT};
use crate::figure::typeset::TextStyle;
use crate::figure::warning::Detail;
use crate::scene::path::{rounded, square};
use crate::scene::{Item, Paint, Rect};

/// The size of a text in a cell, and of one that shares its cell with a number.
const WRITING: [f64; 2] = [40.0, 34.0];
const WRITING_ROOM: f64 = 78.0;
/// Half the least side of a text's plate, which covers a turn marker whole or not at all.
const PLATE: f64 = 30.0;
/// The widest text that fits beside a crown.
const CORNER_ROOM: f64 = 19.0;
/// A text for more cells than this is a call-out.
const MOST_WRITTEN_CELLS: u64 = 10_000;
const CORNERS: [(f64, f64); 4] = [(-1.0, -1.0), (1.0, -1.0), (-1.0, 1.0), (1.0, 1.0)];

struct CellText {
    text: String,
    look: TextStyle,
    bounds: Rect,
    /// It stands in the free corner of a piece's cell, where a plate would hide the piece.
    cornered: bool,
}

pub(crate) struct MarkedBoard<'a> {
    pub(super) context: DrawContext<'a>,
    pub(super) window: Window,
    pub overlay: Overlay,
    pub(super) braces: Vec<PanelMark>,
    outlined: Vec<PanelMark>,
    arrows: Vec<(Arrow, usize)>,
    written: IndexMap<Cell, CellText>,
    /// What arrows break around.
    obstacles: Vec<Rect>,
    pub(super) callouts: Vec<Callout>,
}

impl<'a> MarkedBoard<'a> {
    pub fn new(panel: &dyn Panel, marks: &[PanelMark], context: &DrawContext<'a>) -> Self {
        let mut board = Self {
            context: *context,
            window: panel.window(),
            overlay: Overlay::default(),
            braces: Vec::new(),
            outlined: Vec::new(),
            arrows: Vec::new(),
            written: IndexMap::new(),
            obstacles: Vec::new(),
            callouts: Vec::new(),
        };
        let mut cells = FxHashSet::default();
        for mark in marks {
            match mark.kind {
                MarkKind::Outline => board.outline(mark.clone()),
                MarkKind::Shade if panel.shows_tints(context) => {
                    board.overlay.tints.push((mark.region.clone(), mark.accent))
                }
                MarkKind::Shade => board.outlined.push(mark.clone()),
                MarkKind::Arrow => {
                    let arrow = Arrow::new(&mark.stops, mark.window, context);
                    cells.extend(arrow.cells(mark.window));
                    board.callouts.extend(Callout::of_arrow(&arrow, mark));
                    board.arrows.push((arrow, mark.accent));
                }
                MarkKind::Writing if mark.region.cell_count() <= MOST_WRITTEN_CELLS => {
                    cells.extend(mark.region.cells())
                }
                MarkKind::Writing => {}
                MarkKind::Brace => board.braces.push(mark.clone()),
            }
        }
        let occupants =
            if cells.is_empty() { FxHashMap::default() } else { panel.occupants(context, &cells) };
        for mark in marks.iter().filter(|mark| mark.kind == MarkKind::Writing) {
            board.write(mark, &occupants);
        }
        board.clear_the_way(&occupants);
        board
    }

    fn outline(&mut self, mark: PanelMark) {
        self.callouts.extend(Callout::of_outline(&mark, &self.context));
        self.outlined.push(mark);
    }

    /// Puts a text in each cell that has room for it; the others get an outline and a call-out.
    fn write(&mut self, mark: &PanelMark, occupants: &FxHashMap<Cell, Occupant>) {
        let context = &self.context;
        let text = mark.text.clone().unwrap_or_default().replace('\n', " ");
        let look = |size| TextStyle::bold(size, context.theme.accent(mark.accent)).centred();
        let ems = context.text.width(&text, look(1.0));
        let (above, below) = context.text.overhang(&text, look(1.0));
        // A formula stays centred, so its larger overhang counts on both sides.
        let ems_down = 1.0 + 2.0 * above.max(below);
        let largest = WRITING[0].min(WRITING_ROOM / ems.max(ems_down));
        // A size of the text is legible only if its scripts are too.
        let script_share = context.text.script_share(&text);
        let legible_share = (script_share * SMALLEST_TEXT.0 / SMALLEST_SCRIPT.0).min(1.0);
        // Only a short text is worth larger cells.
        let is_legible = largest >= WRITING[1] / 2.0
            && context.shows_text(Detail::Writing, largest * legible_share);
        if !is_legible || mark.region.cell_count() > MOST_WRITTEN_CELLS {
            return self.outline(mark.clone());
        }
        let beside_number = largest.min(WRITING[1].max(context.smallest_text() / legible_share));
        let fits_a_corner = |size: &f64| ems * size <= CORNER_ROOM && script_share == 1.0;
        let in_a_corner = Overlay::corner_text(context).filter(fits_a_corner);
        let mut crowded = Vec::new();
        for cell in mark.region.cells() {
            let (x, y) = self.window.centre(cell);
            let boxed = |size: f64, down: f64| {
                Rect::from_center_size((x, y + down), (ems * size + 10.0, ems_down * size + 8.0))
            };
            let spot = match occupants.get(&cell) {
                _ if self.written.contains_key(&cell) => None,
                None => Some((largest, boxed(largest, 0.0).union(square((x, y), PLATE)), false)),
                Some(Occupant::Number { in_corner, .. }) => {
                    in_corner.map(|_| (beside_number, boxed(beside_number, 12.0), false))
                }
                Some(Occupant::Piece { free_corner, .. }) => {
                    free_corner.zip(in_a_corner).map(|(corner, size)| {
                        (size, Overlay::corner_box((x, y - 2.0), corner, ems * size - 4.0), true)
                    })
                }
            };
            let Some((size, bounds, cornered)) = spot else {
                crowded.push(cell);
                continue;
            };
            let text = text.clone();
            self.written.insert(cell, CellText { text, look: look(size), bounds, cornered });
        }
        if !crowded.is_empty() {
            self.outline(PanelMark { region: Region::of_cells(crowded).into(), ..mark.clone() });
        }
    }

    /// Moves each number that a mark would cover to a corner. Arrows break around all else.
    fn clear_the_way(&mut self, occupants: &FxHashMap<Cell, Occupant>) {
        self.obstacles
            .extend(self.written.values().map(|written| written.bounds.inflate(6.0, 6.0)));
        let mut cells = Vec::from_iter(occupants.keys().copied());
        cells.sort_unstable();
        for cell in cells {
            let occupant = occupants[&cell];
            let centre = self.window.centre(cell);
            let is_crossed =
                |bounds: Rect| self.arrows.iter().any(|(arrow, _)| arrow.touches(bounds));
            let (width, in_corner) = match occupant {
                Occupant::Piece { reach, .. } => {
                    self.obstacles.push(square(centre, reach));
                    continue;
                }
                Occupant::Number { width, in_corner } => (width, in_corner),
            };
            let usual = Rect::from_center_size(centre, (width, 36.0));
            let is_written = self.written.contains_key(&cell);
            if !is_written && !is_crossed(usual) {
                continue;
            }
            // A text stands low in its cell, and leaves the upper corners.
            let corners = &CORNERS[..if is_written { 2 } else { 4 }];
            let boxed = |corner| in_corner.map(|width| Overlay::corner_box(centre, corner, width));
            let is_clear = |&corner: &_| boxed(corner).is_some_and(|bounds| !is_crossed(bounds));
            let clear = corners.iter().copied().find(is_clear);
            let corner = clear.or(is_written.then_some(CORNERS[0]));
            self.overlay.moved.extend(corner.map(|corner| (cell, corner)));
            if clear.is_none() {
                let bounds = corner.and_then(boxed).unwrap_or(usual).inflate(8.0, 8.0);
                self.obstacles.push(bounds.intersect(square(centre, 45.0)));
            }
        }
    }

    pub fn items(&self) -> Vec<Item> {
        let context = &self.context;
        let (mut items, lines): (Vec<_>, Vec<_>) =
            self.outlined.iter().map(|mark| outline(mark, context)).unzip();
        items.extend(lines);
        for (arrow, accent) in &self.arrows {
            items.extend(arrow.draw(&self.obstacles, *accent, context));
        }
        for CellText { text, look, bounds, cornered } in self.written.values() {
            let plate = if *cornered {
                rounded(bounds.inflate(4.0, 1.0), 5.0)
            } else {
                rounded(*bounds, 9.0)
            };
            items.push(Item::fill(plate, context.theme.page));
            items.push(context.text.set(text, bounds.center().into(), *look));
        }
        items
    }

    /// The boxes of the texts in cells.
    pub fn texts(&self) -> Vec<Rect> {
        self.written.values().map(|written| written.bounds).collect()
    }
}

impl PanelMark {
    /// A shade's entry in the legend.
    pub fn key(&self, panel: &dyn Panel, context: &DrawContext<'_>) -> Option<Key> {
        let text = self.text.as_ref().filter(|_| self.kind == MarkKind::Shade)?;
        let fill = context.theme.tint(self.accent);
        let accent = context.theme.accent(self.accent);
        let sample = if !panel.shows_tints(context) {
            Sample::Swatch(Paint::stroke(accent, 1.5))
        } else if context.theme.is_grey() {
            Sample::Hatched { fill, lines: accent, slant: self.accent }
        } else {
            Sample::Swatch(Paint::fill(fill))
        };
        Some(Key::new(sample, text))
    }
}
