//! What happens between two steps, in shares of the time that their moves take.

use rustc_hash::FxHashMap;

use super::cast::Appearance;
use crate::figure::geometry::CELL;
use crate::scene::path::square;
use crate::scene::{Cue, Item, Layer, Motion, Paint, Rect, Route, Stand, Vec2};

/// The usual milliseconds for one piece's move, and the most for all those of a step.
const PIECE_MS: f64 = 260.0;
const ALL_PIECES_MS: f64 = 1600.0;

#[derive(Clone, Copy)]
enum Action {
    Show,
    Hide,
    FadeIn,
    FadeOut,
    /// From so many pixels above its place.
    Drop(f64),
    /// From this offset in pixels.
    Slide(Vec2),
    /// From this share of its stroke.
    Grow(f64),
}

/// One actor's part in a step.
pub(super) struct Move {
    pub actor: usize,
    action: Action,
    span: Span,
}

/// When something starts and ends, from 0 to 1.
type Span = (f64, f64);

const AT_THE_START: Span = (0.0, 0.0);
const AT_THE_END: Span = (1.0, 1.0);

impl Move {
    /// Adds it to its actor's tracks. `time` turns a share of the step's moves into milliseconds.
    pub fn record(&self, motion: &mut Motion, time: impl Fn(f64) -> u32) {
        let start = time(self.span.0);
        let end = time(self.span.1);
        match self.action {
            Action::Show => motion.opacity.jump(start, 1.0),
            Action::Hide => motion.opacity.jump(start, 0.0),
            Action::FadeIn => motion.opacity.change(start, end, 1.0),
            Action::FadeOut => motion.opacity.change(start, end, 0.0),
            Action::Drop(height) => {
                motion.opacity.change(start, start.midpoint(end), 1.0);
                motion.shift.jump(start, Vec2::new(0.0, -height));
                motion.shift.change(start, end, Vec2::ZERO);
            }
            Action::Slide(offset) => {
                motion.opacity.jump(start, 1.0);
                motion.shift.jump(start, offset);
                motion.shift.change(start, end, Vec2::ZERO);
            }
            Action::Grow(share) => {
                motion.opacity.jump(start, 1.0);
                motion.drawn.jump(start, share);
                motion.drawn.change(start, end, 1.0);
            }
        }
    }
}

/// `gone` and `come` are those of `before` and `after` that the other lacks.
pub(super) struct Difference<'a> {
    /// The layers of each actor.
    pub actors: &'a [Vec<Layer>],
    pub before: &'a [Appearance],
    pub after: &'a [Appearance],
    pub gone: Vec<&'a Appearance>,
    pub come: Vec<&'a Appearance>,
}

impl Difference<'_> {
    /// With how many milliseconds they take at their usual pace.
    pub fn moves(&self) -> (Vec<Move>, f64) {
        let turns = PieceTurns::of(self);
        let before = routes(self.before);
        let after = routes(self.after);
        let mut travels = FxHashMap::default();
        let mut moves = Vec::new();
        let mut usual_ms = (turns.most as f64 * PIECE_MS).min(ALL_PIECES_MS);
        for (appearances, is_new) in [(&self.gone, false), (&self.come, true)] {
            for &Appearance { actor, board, ref cue, at } in appearances.iter().copied() {
                let switch = if is_new { Action::Show } else { Action::Hide };
                let fade = if is_new { Action::FadeIn } else { Action::FadeOut };
                let (action, span) = match cue {
                    _ if board.is_none() => (switch, AT_THE_START),
                    Cue::Board | Cue::Whole => {
                        (switch, turns.around(board, &self.actors[actor], is_new))
                    }
                    Cue::Piece(stand) | Cue::Under(stand) => match turns.of_stand(board, stand) {
                        None => (switch, AT_THE_END),
                        Some((span, _)) if matches!(cue, Cue::Under(_)) => (fade, span),
                        Some((span, Some(from))) if is_new => {
                            (Action::Slide(from * at.scale), span)
                        }
                        Some((span, Some(_))) => (Action::Hide, span),
                        Some((span, None)) if is_new => {
                            (Action::Drop(stand.height * at.scale), span)
                        }
                        Some((span, None)) => (fade, span),
                    },
                    Cue::Along { route, from, to } => {
                        let name = (board, route.name);
                        let travel = *travels.entry(name).or_insert_with(|| {
                            Some(Travel::of(before.get(&name).copied(), after.get(&name)?))
                        });
                        usual_ms = usual_ms.max(travel.map_or(PIECE_MS, |it| it.usual_ms));
                        match travel {
                            None => (fade, (0.0, 1.0)),
                            Some(travel) if travel.usual_ms == 0.0 => (switch, AT_THE_END),
                            Some(travel) if is_new => travel.passing(*from, *to),
                            Some(_) => (switch, AT_THE_START),
                        }
                    }
                };
                moves.push(Move { actor, action, span });
            }
        }
        (moves, usual_ms)
    }
}

/// By their boards and names.
fn routes(step: &[Appearance]) -> FxHashMap<(Option<usize>, usize), &Route> {
    let mut routes = FxHashMap::default();
    let mut last = None;
    for appearance in step {
        if let Cue::Along { route, .. } = &appearance.cue {
            let name = (appearance.board, route.name);
            if last.replace(name) != Some(name) {
                routes.insert(name, route.as_ref());
            }
        }
    }
    routes
}

/// The way of a route's tip, from the last stop that it had reached before.
#[derive(Clone, Copy)]
struct Travel {
    start: usize,
    links: usize,
    usual_ms: f64,
}

impl Travel {
    fn of(before: Option<&Route>, after: &Route) -> Self {
        let old_stops = before.map_or(&[][..], |route| &route.stops);
        let kept = old_stops.iter().zip(&after.stops).take_while(|(old, new)| old == new).count();
        let start = kept.saturating_sub(1);
        let links = after.stops.len().saturating_sub(start + 1);
        Self { start, links, usual_ms: links as f64 * after.pace }
    }

    /// How a thing between two stops appears.
    fn passing(self, from: usize, to: usize) -> (Action, Span) {
        let share = |stop: usize| stop.saturating_sub(self.start) as f64 / self.links as f64;
        if to <= from.max(self.start) {
            return (Action::Show, (share(to), share(to)));
        }
        let drawn = self.start.saturating_sub(from) as f64 / (to - from) as f64;
        (Action::Grow(drawn), (share(from), share(to)))
    }
}

/// A board, and the bits of a centre on it.
type Place = (Option<usize>, [u64; 2]);

fn place(board: Option<usize>, stand: &Stand) -> Place {
    (board, [stand.centre.x, stand.centre.y].map(f64::to_bits))
}

/// The pieces of each board take turns: the last to be taken back goes first, and new ones last.
#[derive(Default)]
struct PieceTurns {
    /// For a piece that slides, both its places also have the way from the new to the old.
    by_place: FxHashMap<Place, (Span, Option<Vec2>)>,
    /// The squares that pieces leave, in pixels, each with its board and the moment when it is free.
    vacated: Vec<(Option<usize>, Rect, f64)>,
    most: usize,
}

impl PieceTurns {
    fn of(difference: &Difference<'_>) -> Self {
        let mut boards: FxHashMap<Option<usize>, [Vec<Stand>; 2]> = FxHashMap::default();
        for (side, appearances) in [&difference.gone, &difference.come].into_iter().enumerate() {
            for appearance in appearances {
                if let Cue::Piece(stand) = appearance.cue {
                    boards.entry(appearance.board).or_default()[side].push(stand);
                }
            }
        }
        let mut turns = Self::default();
        for (board, [gone, come]) in boards {
            turns.add(board, &gone, &come);
        }
        for Appearance { board, cue, at, .. } in &difference.gone {
            if let Cue::Piece(stand) = cue
                && let Some(((start, end), _)) = turns.of_stand(*board, stand)
            {
                let left = at.apply(square(stand.centre, CELL / 2.0)).inflate(0.5, 0.5);
                turns.vacated.push((*board, left, start.midpoint(end)));
            }
        }
        turns
    }

    fn add(&mut self, board: Option<usize>, gone: &[Stand], come: &[Stand]) {
        // A piece that only changes its look stays where it is.
        let apart_from = |own: &[Stand], others: &[Stand]| {
            let mut own = own.to_vec();
            own.retain(|stand| others.iter().all(|other| other.centre != stand.centre));
            own.sort_by_cached_key(|stand| stand.lane);
            own
        };
        let mut leaving = apart_from(gone, come);
        let mut arrivals = Vec::new();
        for stand in apart_from(come, gone) {
            let from = leaving.iter().position(|old| old.lane == stand.lane);
            arrivals.push((from.map(|index| leaving.remove(index)), Some(stand)));
        }
        let departures = leaving.into_iter().rev().map(|stand| (Some(stand), None));
        let turns: Vec<_> = departures.chain(arrivals).collect();
        let count = turns.len() as f64;
        self.most = self.most.max(turns.len());
        for (turn, (from, to)) in turns.into_iter().enumerate() {
            let span = (turn as f64 / count, (turn + 1) as f64 / count);
            let way = from.zip(to).map(|(from, to)| from.centre - to.centre);
            self.by_place.extend(from.iter().chain(&to).map(|it| (place(board, it), (span, way))));
        }
    }

    fn of_stand(&self, board: Option<usize>, stand: &Stand) -> Option<(Span, Option<Vec2>)> {
        self.by_place.get(&place(board, stand)).copied()
    }

    /// When a thing without a motion of its own comes or goes. Mostly it waits for all the moves.
    /// But a square's number is back once its piece has left, and no line points at where one was.
    fn around(&self, board: Option<usize>, layers: &[Layer], is_new: bool) -> Span {
        let mut vacated = self.vacated.iter().filter(|square| square.0 == board);
        let moment = match layers {
            [layer] if is_new => {
                vacated.find(|square| square.1.contains_rect(layer.bounds())).map(|square| square.2)
            }
            [Layer { item: Item::Shape(_, Paint { fill: None, .. }), .. }] => {
                vacated.next().map(|_| 0.0)
            }
            _ => None,
        };
        moment.map_or(AT_THE_END, |moment| (moment, moment))
    }
}
