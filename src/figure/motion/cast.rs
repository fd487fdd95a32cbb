//! The actors of a film, and which of them each step shows.

use crate::scene::layer::{descend, hash, layers};
use crate::scene::{Cue, Item, Layer, Stacking, Transform, View};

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
    /// The boards so far in the step that is being gathered, and what it shows.
    boards: usize,
    shown: Vec<Appearance>,
}

impl Cast {
    /// The actors that a step's items show, from the bottom up. New ones join the cast.
    pub fn step(&mut self, items: &[Item]) -> Vec<Appearance> {
        self.boards = 0;
        self.gather(items, View::PAGE, None);
        self.stacking.next_picture();
        std::mem::take(&mut self.shown)
    }

    fn gather(&mut self, items: &[Item], view: View, board: Option<usize>) {
        descend(items, view, &mut |item, view| match item {
            Item::Cued(cued) if matches!(cued.cue, Cue::Board) => {
                self.boards += 1;
                self.gather(&cued.items, view, Some(self.boards));
            }
            Item::Cued(cued) => {
                let key = hash([cued.key(), view.key()]);
                let actor = self.actor(key, || layers(&cued.items, view));
                self.shown.push(Appearance { actor, board, cue: cued.cue.clone(), at: view.at });
            }
            _ => Layer { item: item.clone(), view }.split(&mut |layer| {
                let actor = self.actor(layer.key(), || vec![layer]);
                self.shown.push(Appearance { actor, board, cue: Cue::Whole, at: view.at });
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
