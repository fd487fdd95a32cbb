//! The shapes of a board: squares, numbers, crowns and ghosts.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxHashMap, FxHashSet};

use super::lines;
use super::mosaic::SquareMosaic;
use super::position::{Position, cell_of, square_of};
use super::squares::{NUMBER_ROOM, Squares, chequer};
use crate::carpet::Cell;
use crate::figure::geometry::{CELL, PageUnits};
use crate::figure::panel::{
    CROWN, DrawContext, Occupant, Overlay, cross, hatching, queen_pieces, repeated, stamped,
    stipple, tint_hatching,
};
use crate::figure::typeset::TextStyle;
use crate::queens::Square;
use crate::scene::path::{circle, joined, rect, rounded, square};
use crate::scene::{Color, Cue, Item, Paint, Path, Rect, Stand};

/// How far below a square's centre the number under a crown stands.
const PLINTH: f64 = 23.0;
const PIECE_REACH: f64 = 44.0;
const RIM: f64 = 6.0;
/// How far above her square a queen starts to drop.
const DROP: f64 = 36.0;
/// A larger board of many colours is a mosaic, which takes far less memory.
const MOST_OUTLINED_SQUARES: usize = 64 * 64;

pub(super) struct BoardPainter<'a> {
    squares: Squares<'a>,
    overlay: &'a Overlay,
    pieces: Vec<Square>,
    /// The same, to look up.
    queens: FxHashSet<Square>,
    threats: Box<dyn Fn(Square) -> bool>,
}

impl<'a> BoardPainter<'a> {
    pub fn new(position: &'a Position, context: &'a DrawContext<'a>, overlay: &'a Overlay) -> Self {
        let squares = Squares::new(position, context);
        let pieces = position.pieces();
        let queens = pieces.iter().copied().collect();
        let threats = Box::new(position.threats());
        Self { squares, overlay, pieces, queens, threats }
    }

    /// Whether a square has neither a queen nor a block.
    fn is_bare(&self, at: Square) -> bool {
        !self.queens.contains(&at) && !self.squares.position.board().is_blocked(at)
    }

    fn is_struck(&self, at: Square) -> bool {
        (self.threats)(at) && self.is_bare(at)
    }

    fn tint(&self, at: Square) -> Option<usize> {
        self.overlay.tint(cell_of(at)).filter(|_| self.is_bare(at))
    }

    fn queen_colors(&self, queen: Square) -> [Color; 3] {
        let position = self.squares.position;
        if position.board().is_blocked(queen) {
            // The square must still be seen to be blocked.
            let theme = self.squares.context.theme;
            return [theme.blocked, theme.text_on(theme.blocked), theme.blocked];
        }
        if position.rejected() == Some(queen) {
            return self.squares.rejected_colors();
        }
        self.squares.queen_colors(position.newest().is_some_and(|newest| !newest.contains(&queen)))
    }

    fn color(&self, at: Square) -> Color {
        match self.tint(at) {
            Some(accent) => self.squares.context.theme.tint(accent),
            None if self.queens.contains(&at) => self.queen_colors(at)[0],
            None => self.squares.ground(at, (self.threats)(at)),
        }
    }

    /// The squares that may differ from the chequer: on a huge plain board, only a few.
    fn touched(&self) -> Vec<Square> {
        let position = self.squares.position;
        if self.squares.shading.is_some()
            || self.squares.tints_threats()
            || position.shown.has_blocks
        {
            return position.squares_in_view().collect();
        }
        let tinted = self.overlay.tints.iter().flat_map(|(region, _)| region.cells());
        let mut touched: Vec<_> =
            position.in_view(&self.pieces).chain(tinted.map(square_of)).collect();
        touched.sort_unstable();
        touched.dedup();
        touched
    }

    pub fn board(&self) -> Vec<Item> {
        let Squares { position, context, .. } = self.squares;
        let window = position.axes.window;
        let touched = self.touched();
        let mut items = self.grounds(&touched);
        let mut lines = self.hatchings(&touched);
        lines.extend(lines::attacks(position, context));
        lines.extend(lines::mask_rays(&self.squares));
        let crossed = !lines.is_empty();
        items.extend(crossed.then(|| window.clip(lines)));
        // A mark's tint shows around a queen, whose square keeps its colour.
        let rim = RIM.max(context.pixels(2.0)).min(CELL / 4.0);
        for &at in &touched {
            if let Some(accent) = self.overlay.tint(cell_of(at)).filter(|_| !self.is_bare(at)) {
                let inner = rect(square(position.centre(at), CELL / 2.0 - rim)).reverse_subpaths();
                let frame = joined([self.outline(at), inner]);
                items.push(Item::fill(frame, context.theme.accent(accent)));
            }
        }
        items.extend(self.numbers(crossed));
        items.extend(self.dashes());
        items.extend(self.crosses());
        items.extend(self.ghosts());
        items.extend(self.pieces());
        items.extend(lines::rings_and_frames(&self.squares));
        items
    }

    fn outline(&self, at: Square) -> Path {
        rect(square(self.squares.position.centre(at), CELL / 2.0))
    }

    fn grounds(&self, touched: &[Square]) -> Vec<Item> {
        let window = self.squares.position.axes.window;
        if touched.len() > MOST_OUTLINED_SQUARES && touched.len() as u64 == window.cell_count() {
            let mosaic = SquareMosaic::new(window, touched.iter().map(|&at| self.color(at)));
            return vec![Item::Mosaic(Arc::new(mosaic))];
        }
        let mut tinted: IndexMap<Color, Path> = IndexMap::new();
        let mut moving = Vec::new();
        for &at in touched {
            let color = self.color(at);
            if self.squares.context.motion.is_some() && self.queens.contains(&at) {
                let ground = Item::fill(self.outline(at), color);
                moving.push(Item::cued(Cue::Under(self.stand(at)), vec![ground]));
            } else if color != self.squares.plain(at) {
                tinted.entry(color).or_default().extend(self.outline(at));
            }
        }
        let chequer = chequer(window, self.squares.plain((1, 1)), self.squares.plain((1, 2)));
        let tinted = tinted.into_iter().map(|(color, path)| Item::fill(path, color));
        chequer.into_iter().chain(tinted).chain(moving).collect()
    }

    /// A queen slides along the line that a search fills with her.
    fn stand(&self, queen: Square) -> Stand {
        let centre = self.squares.position.centre(queen).into();
        Stand { lane: self.squares.position.shown.by.line(queen), centre, height: DROP }
    }

    /// What stands in for tints among greys.
    fn hatchings(&self, touched: &[Square]) -> Vec<Item> {
        let Squares { position, context, .. } = self.squares;
        if !self.squares.hatches() {
            return Vec::new();
        }
        let mut items = Vec::new();
        for accent in self.overlay.tints.iter().map(|tint| tint.1).collect::<IndexSet<_>>() {
            let tinted = touched.iter().filter(|&&at| self.tint(at) == Some(accent));
            let centres = tinted.map(|&at| position.centre(at));
            items.push(tint_hatching(centres, accent, context.theme, context.line(0.0)));
        }
        if self.squares.tints_threats() {
            let attacked =
                touched.iter().filter(|&&at| self.is_struck(at) && self.tint(at).is_none());
            let color = context.theme.fault.mix(context.theme.page, 0.55);
            let (pattern, paint) = if self.squares.stipples() {
                let radius = context.line(4.6) / 2.0;
                (stipple((0.0, 0.0), CELL / 2.0, CELL / 6.0, radius), Paint::fill(color))
            } else {
                let lines = hatching((0.0, 0.0), CELL / 2.0 - 1.0, 14.3, 1);
                (lines, Paint::stroke(color, context.line(1.6)))
            };
            items.push(repeated(pattern, attacked.map(|&at| position.centre(at)), paint));
        }
        items
    }

    /// The numbers of the squares without a queen. Lines are wiped from under them.
    pub fn numbers(&self, crossed: bool) -> Vec<Item> {
        let Squares { position, context, number_size, .. } = self.squares;
        let Some(size) = number_size else { return Vec::new() };
        let theme = context.theme;
        let mut items = Vec::new();
        let mut patches = IndexMap::<_, Vec<(f64, f64)>>::new();
        let has_crowned_ghosts = self.squares.has_crowns_for(position.taken_back());
        for at in position.squares_in_view().filter(|at| !self.queens.contains(at)) {
            let Some(text) = self.squares.number(at) else { continue };
            let ground = self.color(at);
            let (x, y) = position.centre(at);
            let corner = self.overlay.moved.get(&cell_of(at)).zip(Overlay::corner_text(context));
            let size = corner.map_or(size, |(_, small)| small.min(size));
            let look = match self.tint(at) {
                Some(accent) => TextStyle::bold(
                    self.bold_size(&text, size),
                    theme.strengthened(theme.accent(accent), ground),
                ),
                None => TextStyle::regular(size, theme.legible(theme.weight, ground)),
            };
            let width = context.text.width(&text, look);
            let centre = match corner {
                Some((&corner, _)) => Overlay::corner_box((x, y), corner, width).center().into(),
                None if has_crowned_ghosts && position.taken_back().contains(&at) => {
                    (x, y + PLINTH)
                }
                None => (x, y),
            };
            if crossed {
                let patch = Rect::from_center_size(centre, ((width + 10.0).min(CELL), size + 8.0));
                let patch = patch.intersect(square((x, y), CELL / 2.0));
                let size = [patch.width(), patch.height()].map(|side| side.round() as u8);
                patches.entry((ground, size)).or_default().push(patch.center().into());
            }
            items.push(context.text.set(&text, centre, look.centred()));
        }
        let wiped = patches.into_iter().map(|((ground, [width, height]), centres)| {
            let patch = Rect::from_center_size((0.0, 0.0), (f64::from(width), f64::from(height)));
            repeated(rounded(patch, 10.0), centres, Paint::fill(ground))
        });
        items.splice(..0, wiped);
        items
    }

    /// A size up to this one at which a bold number fits its square.
    fn bold_size(&self, text: &str, size: f64) -> f64 {
        let context = self.squares.context;
        let fitting =
            (NUMBER_ROOM - 4.0) / (text.chars().count() as f64 * context.digit(true) + 0.15);
        size.min(fitting).max(context.smallest_text())
    }

    /// Among shaded squares, a dash stands where there is no value.
    fn dashes(&self) -> Option<Item> {
        let Squares { position, context, .. } = self.squares;
        let gaps = self.squares.gaps();
        let dash = rect(Rect::from_center_size((0.0, 0.0), (24.0, context.line(4.0))));
        let centres = gaps.iter().map(|&at| position.centre(at));
        (!gaps.is_empty()).then(|| repeated(dash, centres, Paint::fill(context.theme.muted_ink)))
    }

    /// In a search, attacked squares without a number are struck out.
    fn crosses(&self) -> Option<Item> {
        let Squares { position, context, number_size, .. } = self.squares;
        let searching = position.situation.backtracking().is_some() && !position.look.attacks;
        (searching && number_size.is_none() && context.finished_cell() >= 12.0).then(|| {
            let struck = position.squares_in_view().filter(|&at| self.is_struck(at));
            let struck = struck.filter(|at| !position.taken_back().contains(at));
            let pen = Paint::stroke(context.theme.fault, 4.0_f64.max(context.pixels(1.0)));
            repeated(cross((0.0, 0.0), 12.0), struck.map(|at| position.centre(at)), pen)
        })
    }

    /// The queens that were just taken back.
    fn ghosts(&self) -> Vec<Item> {
        let Squares { position, context, number_size, .. } = self.squares;
        let ghost = |at: Square| {
            let centre = position.centre(at);
            let color = context.theme.text_on(self.color(at)).mix(self.color(at), 0.68);
            match (self.squares.has_crowns(), number_size) {
                (true, Some(_)) => stamped(&CROWN, [centre], color),
                (true, None) => queen_pieces([centre], color),
                (false, Some(_)) => {
                    Item::stroke(rounded(square(centre, PIECE_REACH + 2.0), 10.0), color, 6.0)
                }
                (false, None) => Item::fill(circle(centre, 30.0), color),
            }
        };
        position.in_view(position.taken_back()).map(ghost).collect()
    }

    pub fn pieces(&self) -> Vec<Item> {
        let Squares { position, context, .. } = self.squares;
        let frame = |queen| rounded(square(position.centre(queen), 46.5), 5.0);
        let fixed = joined(position.in_view(position.board().fixed()).map(frame));
        let mut items =
            vec![Item::stroke(fixed, self.squares.queen_colors(false)[1], context.line(4.0))];
        if context.motion.is_none() {
            items.extend(self.queens_on(&self.pieces));
            return items;
        }
        let cued = |queen| Item::cued(Cue::Piece(self.stand(queen)), self.queens_on(&[queen]));
        items.extend(position.in_view(&self.pieces).map(cued));
        items
    }

    /// Some of the queens, with their numbers.
    fn queens_on(&self, queens: &[Square]) -> Vec<Item> {
        let Squares { position, context, number_size, .. } = self.squares;
        let mut items = Vec::new();
        let mut by_color: IndexMap<Color, Vec<(f64, f64)>> = IndexMap::new();
        for queen in position.in_view(queens) {
            by_color.entry(self.queen_colors(queen)[1]).or_default().push(position.centre(queen));
        }
        let crowned = self.squares.has_crowns_for(&self.pieces);
        for (color, centres) in by_color {
            items.push(match (crowned, number_size) {
                (true, Some(_)) => stamped(&CROWN, centres, color),
                (true, None) => queen_pieces(centres, color),
                (false, Some(_)) => continue,
                (false, None) => {
                    let radius = 36.0_f64.max(context.scale.on_board(PageUnits(2.2)));
                    let overflows = self.squares.inverts_queens() && radius > CELL / 2.0;
                    let color = if overflows { context.theme.queen } else { color };
                    let dots = joined(centres.into_iter().map(|at| circle(at, radius)));
                    position.axes.window.clip(vec![Item::fill(dots, color)])
                }
            });
        }
        let Some(size) = number_size else { return items };
        for queen in position.in_view(queens) {
            let text = self.squares.number(queen).unwrap_or_default();
            let (x, y) = position.centre(queen);
            let [_, piece, ink] = self.queen_colors(queen);
            let ink = context.theme.legible(ink, piece);
            let look = TextStyle::bold(self.bold_size(&text, size + 2.0), ink).centred();
            let width = (context.text.width(&text, look) + 10.0).min(CELL);
            let plate = if crowned {
                Rect::from_center_size((x, y + PLINTH), (width.max(64.0), 40.0))
            } else {
                Rect::from_center_size((x, y), (width.max(82.0), 82.0))
            };
            items.push(Item::fill(rounded(plate, 8.0), piece));
            items.push(context.text.set(&text, plate.center().into(), look));
        }
        items
    }

    pub fn occupants(&self, cells: &FxHashSet<Cell>) -> FxHashMap<Cell, Occupant> {
        let Squares { position, context, number_size, .. } = self.squares;
        let occupant = |at: Square| {
            if self.queens.contains(&at) || position.taken_back().contains(&at) {
                let free_corner = number_size.is_none().then_some((1.0, -1.0));
                return Some(Occupant::Piece { reach: PIECE_REACH, free_corner });
            }
            let text = self.squares.number(at)?;
            let width = |size| context.text.width(&text, TextStyle::bold(size, context.theme.ink));
            let in_corner = Overlay::corner_text(context)
                .map(|small| width(small.min(number_size.unwrap_or(small))));
            Some(Occupant::Number { width: width(number_size?), in_corner })
        };
        let in_view = cells.iter().filter(|&&cell| position.axes.window.contains(cell));
        in_view.filter_map(|&cell| Some((cell, occupant(square_of(cell))?))).collect()
    }
}
