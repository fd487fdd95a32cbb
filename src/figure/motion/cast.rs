//! The actors of a film, and which of them each step shows.

use crate::scene::layer::{descend, flatten, hash, place_key};
use crate::scene::{Cue, Item, Layer, Rect, Stacking, Transform};

/// An actor in one step.
pub(super) struct Appearance {
    pub actor: usize,
    /// Which of the picture's boards it is on. The words around them are on none.
    pub board: Option<usize>,
    pub cue: Cue,
    /// From the units of its cue to pixels.
    pub at: Transform,
}

#[derive(Default)]
pub(super) struct Cast {
    /// The layers of each actor.
    pub actors: Vec<Vec<Layer>>,
    pub stacking: Stacking,
    boards: usize,
}

impl Cast {
    /// The actors that a step's items show, from the bottom up. New ones join the cast.
    pub fn step(&mut self, items: &[Item]) -> Vec<Appearance> {
        let mut shown = Vec::new();
        self.boards = 0;
        self.gather(items, (Transform::IDENTITY, None), None, &mut shown);
        self.stacking.next_picture();
        shown
    }

    fn gather(
        &mut self,
        items: &[Item],
        (at, clip): (Transform, Option<Rect>),
        board: Option<usize>,
        shown: &mut Vec<Appearance>,
    ) {
        descend(items, at, clip, &mut |item, at, clip| match item {
            Item::Cued(cued) if matches!(cued.cue, Cue::Board) => {
                self.boards += 1;
                self.gather(&cued.items, (at, clip), Some(self.boards), shown);
            }
            Item::Cued(cued) => {
                let actor = self.actor(hash([cued.key(), place_key(at, clip)]), || {
                    let mut layers = Vec::new();
                    flatten(&cued.items, at, clip, &mut |layer| layers.push(layer));
                    layers
                });
                shown.push(Appearance { actor, board, cue: cued.cue.clone(), at });
            }
            _ => Layer { item: item.clone(), at, clip }.split(&mut |layer| {
                let actor = self.actor(layer.key(), || vec![layer]);
                shown.push(Appearance { actor, board, cue: Cue::Whole, at });
            }),
        });
    }

    fn actor(&mut self, key: u64, layers: impl FnOnce() -> Vec<Layer>) -> usize {
        let actor = self.stacking.add(key);
        if actor == self.actors.len() {
            self.actors.push(layers());
        }
        actor
    }
}
