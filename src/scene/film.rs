//! A picture whose layers move. SVG writes their tracks as keyframes, and bitmaps sample them.

use std::sync::Arc;

use kurbo::{Affine, Shape};

use super::geometry::{Path, Transform, Vec2};
use super::item::Item;
use super::layer::{Layer, hash, layers};
use super::picture::Scene;
use super::walk::View;

/// Values at rising milliseconds. It runs evenly from each to the next, so a jump takes one.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Track<T>(pub Vec<(u32, T)>);

impl<T: Copy + PartialEq> Track<T> {
    pub fn constant(value: T) -> Self {
        Self(vec![(0, value)])
    }

    pub fn is_constant(&self) -> bool {
        self.0.len() == 1
    }

    pub fn last(&self) -> T {
        self.0[self.0.len() - 1].1
    }

    /// Keeps its last value until `start`, and reaches another at `end`. Both come after all before.
    pub fn change(&mut self, start: u32, end: u32, value: T) {
        let (time, held) = self.0[self.0.len() - 1];
        if value == held {
            return;
        }
        if start > time {
            self.0.push((start, held));
        }
        self.0.push((end.max(start.max(time) + 1), value));
    }

    /// Takes a value from this moment on.
    pub fn jump(&mut self, time: u32, value: T) {
        self.change(time.saturating_sub(1), time, value);
    }

    /// The start and the end of each change.
    pub fn changes(&self) -> impl Iterator<Item = (u32, u32)> {
        self.0.windows(2).filter(|two| two[0].1 != two[1].1).map(|two| (two[0].0, two[1].0))
    }

    /// The values before and after a moment, and how far it lies between them.
    fn around(&self, time: u32) -> (T, T, f64) {
        let next = self.0.partition_point(|key| key.0 <= time);
        let (start, before) = self.0[next - 1];
        self.0.get(next).map_or((before, before, 0.0), |&(end, after)| {
            (before, after, f64::from(time - start) / f64::from(end - start))
        })
    }
}

impl Track<f64> {
    fn at(&self, time: u32) -> f64 {
        let (before, after, share) = self.around(time);
        before + (after - before) * share
    }
}

/// How a layer changes. It ends in its own place and whole, if it shows at all.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Motion {
    pub opacity: Track<f64>,
    /// In pixels. Its changes start and end gently, by [`Motion::EASING`].
    pub shift: Track<Vec2>,
    /// The share of its stroke's length that is drawn.
    pub drawn: Track<f64>,
}

impl Motion {
    /// As CSS names the curve 3t² − 2t³.
    pub const EASING: &str = "cubic-bezier(.3333,0,.6667,1)";

    pub fn still(opacity: f64) -> Self {
        Self {
            opacity: Track::constant(opacity),
            shift: Track::constant(Vec2::ZERO),
            drawn: Track::constant(1.0),
        }
    }

    fn changes(&self) -> impl Iterator<Item = (u32, u32)> {
        self.opacity.changes().chain(self.shift.changes()).chain(self.drawn.changes())
    }

    pub fn key(&self) -> u64 {
        let plain = self.opacity.0.iter().chain(&self.drawn.0);
        let plain = plain.flat_map(|&(time, value)| [time.into(), value.to_bits()]);
        let shift = |&(time, by): &(u32, Vec2)| [time.into(), by.x.to_bits(), by.y.to_bits()];
        hash(plain.chain(self.shift.0.iter().flat_map(shift)))
    }

    fn applied(&self, layer: &Layer, time: u32) -> Option<Item> {
        let opacity = Some(self.opacity.at(time)).filter(|&opacity| opacity > 0.0)?;
        let mut layer = layer.clone();
        let share = self.drawn.at(time);
        if share < 1.0
            && let Some(line) = layer.line()
        {
            let length = length_of(&line);
            let dashes = [(share * length).max(1e-3), 2.0 * length];
            layer.item =
                Item::Shape(kurbo::dash(line.iter(), 0.0, &dashes).collect(), layer.paint());
        }
        let (before, after, share) = self.shift.around(time);
        let shift = before.lerp(after, share * share * (3.0 - 2.0 * share));
        layer.view.at = Transform::shift(shift.x, shift.y).around(layer.view.at);
        let item = layer.into_item();
        Some(if opacity < 1.0 { Item::Faded(opacity as f32, Box::new(item)) } else { item })
    }
}

impl Layer {
    /// Its path, if it is one stroke without a fill, which can grow.
    pub fn line(&self) -> Option<Path> {
        match &self.item {
            _ if self.paint().fill.is_some() => None,
            Item::Shape(path, _) => Some(path.clone()),
            Item::Symbols { set, transform, .. } if *transform == Transform::IDENTITY => {
                let [only] = &set[..] else { return None };
                Some(Affine::translate((only.x, only.y)) * &only.symbol.path)
            }
            _ => None,
        }
    }
}

/// A little more than a line's length, since each renderer measures curves in its own way.
pub(crate) fn length_of(line: &Path) -> f64 {
    (line.perimeter(0.01) * 1.001 + 1.0).ceil()
}

pub(crate) struct Film {
    /// Its size, background and words, without items.
    pub page: Scene,
    /// From the bottom up. One without a motion always shows.
    pub layers: Vec<(Layer, Option<Arc<Motion>>)>,
    /// The milliseconds after which it starts again.
    pub period: u32,
    /// The milliseconds between two frames of a bitmap, while something moves.
    pub tick: u32,
    /// When the moves towards each picture after the first start and end.
    pub moves: Vec<(u32, u32)>,
}

impl Film {
    /// A film in which nothing moves.
    pub fn of_still(mut page: Scene) -> Self {
        let items = std::mem::take(&mut page.items);
        let layers = layers(&items, View::PAGE).into_iter().map(|layer| (layer, None)).collect();
        Self { page, layers, period: 0, tick: 1, moves: Vec::new() }
    }

    pub fn at(&self, time: u32) -> Scene {
        let item = |(layer, motion): &(Layer, Option<Arc<Motion>>)| match motion {
            Some(motion) => motion.applied(layer, time),
            None => Some(layer.clone().into_item()),
        };
        Scene { items: self.layers.iter().filter_map(item).collect(), ..self.page.clone() }
    }

    /// The ticks at which it looks different from the tick before, in milliseconds from 0.
    pub fn frame_times(&self) -> Vec<u32> {
        let mut ticks = vec![0];
        let motions = self.layers.iter().flat_map(|(_, motion)| motion);
        for (start, end) in motions.flat_map(|motion| motion.changes()) {
            ticks.extend(start / self.tick + 1..=end.div_ceil(self.tick));
        }
        ticks.sort_unstable();
        ticks.dedup();
        ticks.into_iter().map(|tick| tick * self.tick).collect()
    }
}
