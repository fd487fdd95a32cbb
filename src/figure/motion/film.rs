//! A page's steps as one film.

use std::mem::{replace, take};
use std::sync::Arc;

use super::cast::Cast;
use super::moves::Difference;
use super::pacing::{Demand, schedule};
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::layout::Page;
use crate::scene::{Film, Layer, Motion, Scene, Track};

/// The milliseconds between a bitmap's frames: the usual, and for steps that are shorter than that.
const TICKS: [u32; 2] = [40, 20];

/// Refuses a film in which more than `most_moving` things move, as soon as that is known.
pub(crate) fn film(page: &Page, most_moving: usize) -> Result<Film, Error> {
    let mut cast = Cast::default();
    let opening = page.scene(0);
    let mut before = cast.step(&opening.items);
    let opening_actors = cast.actors.len();
    // The last frame that showed each actor.
    let mut shown_in = vec![0; opening_actors];
    let mut steps = Vec::new();
    let mut demands = Vec::new();
    for frame in 1..page.count() {
        let after = cast.step(&page.scene(frame).items);
        if cast.actors.len() - opening_actors > most_moving {
            return Err(too_many(most_moving));
        }
        shown_in.resize(cast.actors.len(), usize::MAX);
        let come = after.iter().filter(|it| replace(&mut shown_in[it.actor], frame) != frame - 1);
        let come = come.collect();
        let gone = before.iter().filter(|it| shown_in[it.actor] != frame).collect();
        let difference =
            Difference { actors: &cast.actors, before: &before, after: &after, gone, come };
        let (moves, usual_ms) = difference.moves();
        steps.push(moves);
        demands.push(Demand { moves: usual_ms, pause: page.pause(frame) });
        before = after;
    }

    let style = &page.content().style;
    let schedule = schedule(&demands, style.delay.map(|_| style.step_delay()));
    let opacity = |actor| if actor < opening_actors { 1.0 } else { 0.0 };
    let mut motions: Vec<_> =
        (0..cast.actors.len()).map(|actor| Motion::still(opacity(actor))).collect();
    for (moves, &(start, end)) in steps.iter().zip(&schedule.moves) {
        let time = |share: f64| start + (share * f64::from(end - start)).round() as u32;
        moves.iter().for_each(|one| one.record(&mut motions[one.actor], time));
    }

    let mut layers = Vec::new();
    for actor in cast.stacking.order() {
        let motion = &motions[actor];
        let motion = (!motion.opacity.is_constant()).then(|| Arc::new(motion.clone()));
        for layer in take(&mut cast.actors[actor]) {
            let motion = motion.as_ref().map(|motion| suited_to(&layer, motion));
            layers.push((layer, motion));
        }
    }
    let tick = if schedule.shortest_step < TICKS[0] { TICKS[1] } else { TICKS[0] };
    let page = Scene { items: Vec::new(), title: page.title(page.count() - 1), ..opening };
    Ok(Film { page, layers, period: schedule.period, tick, moves: schedule.moves })
}

/// Only a stroke can grow. All else shows as it would start to.
fn suited_to(layer: &Layer, motion: &Arc<Motion>) -> Arc<Motion> {
    if motion.drawn.is_constant() || layer.line().is_some() {
        return motion.clone();
    }
    Arc::new(Motion { drawn: Track::constant(1.0), ..(**motion).clone() })
}

fn too_many(limit: usize) -> Error {
    let message = format!("the animation has more moving parts than the limit of {limit}");
    Error::of(ErrorKind::Limit(Limit::Motion), message)
        .with_hint("write a gif, or show fewer steps")
}
