//! One order from the bottom up for the layers of several pictures, which suits each of them.

use rustc_hash::FxHashMap;

/// Numbers the distinct layers of the pictures from 0, in the order in which they first come.
#[derive(Default)]
pub(crate) struct Stacking {
    /// By a layer's key, and by how many with that key lie below it in its picture.
    numbers: FxHashMap<(u64, usize), usize>,
    layers: Vec<Stacked>,
    picture: usize,
    /// The highest layer of this picture so far.
    top: Option<usize>,
}

#[derive(Default)]
struct Stacked {
    /// Those that lie right under it in some picture.
    lies_on: Vec<usize>,
    /// The last picture that has it.
    picture: Option<usize>,
}

impl Stacking {
    pub fn next_picture(&mut self) {
        self.picture += 1;
        self.top = None;
    }

    /// Lays a layer on this picture, and gives its number. A new one gets the next.
    pub fn add(&mut self, key: u64) -> usize {
        let mut repeat = 0;
        let number = loop {
            let number = *self.numbers.entry((key, repeat)).or_insert(self.layers.len());
            if number == self.layers.len() {
                self.layers.push(Stacked::default());
            }
            if self.layers[number].picture != Some(self.picture) {
                break number;
            }
            repeat += 1;
        };
        let layer = &mut self.layers[number];
        layer.picture = Some(self.picture);
        let below = self.top.replace(number);
        layer.lies_on.extend(below.filter(|below| layer.lies_on.last() != Some(below)));
        number
    }

    /// Every layer after all that it lies on. Two that swap places keep one of their orders.
    pub fn order(mut self) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.layers.len());
        let mut is_reached = vec![false; self.layers.len()];
        for first in 0..self.layers.len() {
            let is_new = !std::mem::replace(&mut is_reached[first], true);
            let mut waiting = Vec::from_iter(is_new.then_some(first));
            while let Some(&layer) = waiting.last() {
                match self.layers[layer].lies_on.pop() {
                    Some(below) if !is_reached[below] => {
                        is_reached[below] = true;
                        waiting.push(below);
                    }
                    Some(_) => {}
                    None => order.extend(waiting.pop()),
                }
            }
        }
        order
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_order_suits_every_picture() {
        let mut stacking = Stacking::default();
        let mut pictures = Vec::new();
        for picture in ["ac", "ad", "abcd", "aab"] {
            pictures.push(Vec::from_iter(picture.bytes().map(|key| stacking.add(key.into()))));
            stacking.next_picture();
        }
        let order = stacking.order();
        assert_eq!(order.len(), 5, "the second `a` is a layer of its own");
        for picture in pictures {
            let kept = order.iter().filter(|layer| picture.contains(layer));
            assert!(kept.eq(&picture), "{order:?}");
        }
    }
}
