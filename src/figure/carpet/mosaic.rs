//! A valid carpet as a mosaic: whole snakes for vector formats, and one tile a cell for the raster.

use std::sync::Arc;

use indexmap::IndexSet;

use super::flat::FlatCells;
use super::laid::LaidSnakes;
use super::painter::SnakePainter;
use super::pieces::{SnakeColor, SnakePiece};
use crate::carpet::{Cell, Half, Step, domino_partner};
use crate::figure::geometry::{CELL, Region, Window};
use crate::figure::panel::Overlay;
use crate::figure::style::ACCENTS;
use crate::scene::{Item, Mosaic, Tiles};

/// A step or none, as a digit of a tile's key.
const LINKS: usize = 5;
/// Which of the carpet's four edges a cell touches.
const EDGES: usize = 16;
/// An accent or none.
const TINTS: usize = ACCENTS + 1;

/// The dominoes that start in a part of a classic carpet of this height, from their first halves.
pub(super) fn dominoes_from(part: Window, height: usize) -> impl Iterator<Item = (Cell, Step)> {
    let halves = part.cells().filter_map(move |cell| Some((cell, domino_partner(height, cell)?)));
    halves.filter(|(_, step)| matches!(step, Step::Down | Step::Right))
}

pub(super) struct CarpetMosaic {
    pub snakes: LaidSnakes,
    pub overlay: Overlay,
    pub painter: SnakePainter,
    /// It is only this half, which stands apart.
    pub half: Option<Half>,
}

impl CarpetMosaic {
    fn carpet(&self) -> Window {
        let model = &self.snakes.model;
        self.half.and_then(|half| model.half(half)).unwrap_or(model.grid())
    }

    fn domino(&self, cell: Cell) -> Option<Step> {
        let shown = self.snakes.look.dominoes && self.painter.bodies;
        shown.then(|| domino_partner(self.carpet().rows, cell))?
    }

    /// A cell of the carpet, drawn as the window of one cell that it is.
    fn tile(
        &self,
        cell: Cell,
        tint: Option<usize>,
        piece: Option<(SnakeColor, Option<Step>, Option<Step>)>,
    ) -> Vec<Item> {
        let window = Window::of_cell(cell);
        let painter = self.painter.at(window);
        let tint = tint.map(|accent| (Arc::new(Region::of([window])), accent));
        let mut items = painter.ground(window.grown().within(self.carpet()), tint.as_slice());
        items.extend(self.domino(cell).map(|step| painter.dominoes([(cell, step)].into_iter())));
        if let Some((color, back, on)) = piece {
            let [before, after] = [back, on].map(|step| step.map(|step| step.apply(cell)));
            let cells: Vec<_> = [before, Some(cell), after].into_iter().flatten().collect();
            let piece = SnakePiece { number: 0, cells: &cells, headed: back.is_none(), color };
            painter.piece(&piece, &mut |item| items.push(item));
        }
        items
    }

    /// The ground and the dominoes.
    pub fn under_snakes(&self, emit: &mut dyn FnMut(Item)) {
        let area = self.painter.window.grown().within(self.carpet());
        self.painter.ground(area, &self.overlay.tints).into_iter().for_each(&mut *emit);
        if self.snakes.look.dominoes && self.painter.bodies {
            for row in area.top..=area.bottom() {
                let row = Window { top: row, rows: 1, ..area };
                emit(self.painter.dominoes(dominoes_from(row, self.carpet().rows)));
            }
        }
    }

    /// The lines or the arrows on flat snakes.
    pub fn over_snakes(&self) -> Vec<Item> {
        if self.painter.has_lines() { self.flat_cells().items() } else { Vec::new() }
    }

    /// Whether a snake, or for 0 the track, is in this half.
    pub fn holds(&self, snake: usize) -> bool {
        self.half.is_none_or(|half| half == Half::of_snake(snake))
    }

    fn flat_cells(&self) -> FlatCells<'_> {
        FlatCells::of_carpet(&self.painter, self.carpet(), &self.snakes)
    }

    fn snake_tiles(&self) -> Tiles {
        let window = self.painter.window;
        let carpet = self.carpet();
        let digit = |step: Option<Step>| step.map_or(LINKS - 1, |step| step as usize);
        // First each cell holds its piece of snake; zero is none.
        let mut cells = vec![0_u16; window.rows * window.columns];
        let mut colors = IndexSet::new();
        self.snakes.pieces(&mut |piece| {
            let color = colors.insert_full(piece.color).0;
            if !self.painter.bodies {
                // A flat snake's cells all look alike, whatever their links.
                let unlinked = ((color + 1) * LINKS + digit(None)) * LINKS + digit(None);
                let kind = if self.painter.has_detail { unlinked } else { color + 1 } as u16;
                for index in piece.cells.iter().filter_map(|&cell| window.index(cell)) {
                    cells[index] = kind;
                }
                return;
            }
            for (cell, back, on) in piece.links() {
                if let Some(index) = window.index(cell) {
                    cells[index] = (((color + 1) * LINKS + digit(back)) * LINKS + digit(on)) as u16;
                }
            }
        });
        if !self.painter.has_detail {
            // A snake fills its cells, so its colour is all that a tile shows.
            let pieces =
                [None].into_iter().chain(colors.into_iter().map(|color| Some((color, None, None))));
            let kinds = pieces.map(|piece| self.tile((1, carpet.left), None, piece)).collect();
            return Tiles { kinds, cells };
        }
        // Then the piece and its surroundings become a kind of tile.
        let mut kinds = Vec::new();
        let mut kind_of = vec![None; (colors.len() + 1) * LINKS * LINKS * LINKS * EDGES * TINTS];
        let tinted = !self.overlay.tints.is_empty();
        let on_edges =
            |at: i64, first: i64, last: i64| usize::from(at == first) * 2 + usize::from(at == last);
        for (row, slots) in (window.top..).zip(cells.chunks_exact_mut(window.columns)) {
            for (column, slot) in (window.left..).zip(slots) {
                let piece = usize::from(*slot);
                let edges = on_edges(row, 1, carpet.bottom()) * 4
                    + on_edges(column, carpet.left, carpet.right());
                let key = (piece * LINKS + digit(self.domino((row, column)))) * EDGES + edges;
                let tint = if tinted { self.overlay.tint((row, column)) } else { None };
                let key = key * TINTS + tint.unwrap_or(ACCENTS);
                *slot = *kind_of[key].get_or_insert_with(|| {
                    let [back, on] =
                        [piece / LINKS, piece].map(|d| Step::ALL.get(d % LINKS).copied());
                    let color = (piece / LINKS / LINKS).checked_sub(1).map(|color| colors[color]);
                    let piece = color.map(|color| (color, back, on));
                    kinds.push(self.tile((row, column), tint, piece));
                    kinds.len() as u16 - 1
                });
            }
        }
        Tiles { kinds, cells }
    }
}

impl Mosaic for CarpetMosaic {
    fn pitch(&self) -> f64 {
        CELL
    }

    fn grid(&self) -> (usize, usize) {
        (self.painter.window.columns, self.painter.window.rows)
    }

    fn items(&self, emit: &mut dyn FnMut(Item)) {
        self.under_snakes(emit);
        self.snakes.pieces(&mut |piece| {
            if self.holds(piece.number) {
                self.painter.piece(piece, emit);
            }
        });
        self.over_snakes().into_iter().for_each(emit);
    }

    fn tiles(&self) -> Tiles {
        let tiles = self.snake_tiles();
        if self.painter.has_lines() { self.flat_cells().over_tiles(tiles) } else { tiles }
    }
}
