//! Items with the space that they take.

use crate::scene::{Item, Rect, Transform};

/// In page units, from the origin.
#[derive(Clone, Default)]
pub(crate) struct Block {
    pub width: f64,
    pub height: f64,
    pub items: Vec<Item>,
}

impl Block {
    pub fn is_empty(&self) -> bool {
        self.height == 0.0
    }

    pub fn place(&mut self, block: Block, x: f64, y: f64) {
        self.width = self.width.max(x + block.width);
        self.height = self.height.max(y + block.height);
        self.items.push(block.at(x, y));
    }

    /// Adds a block below the others, unless it is empty.
    pub fn stack(&mut self, gap: f64, block: Block) {
        if !block.is_empty() {
            self.place(block, 0.0, self.height + gap);
        }
    }

    /// The gap before a block that is stacked next: none at the very top.
    pub fn gap(&self, gap: f64) -> f64 {
        if self.is_empty() { 0.0 } else { gap }
    }

    pub fn at(self, x: f64, y: f64) -> Item {
        Item::group(Transform::shift(x, y), self.items)
    }
}

/// The boxes of the texts among these items, in their own coordinates.
pub(crate) fn text_boxes(items: &[Item]) -> Vec<Rect> {
    let boxes = |item: &Item| match item {
        Item::Text(text) if !text.string().is_empty() => vec![text.bounds()],
        Item::Group { transform, items, .. } => {
            text_boxes(items).into_iter().map(|bounds| transform.apply(bounds)).collect()
        }
        _ => Vec::new(),
    };
    items.iter().flat_map(boxes).collect()
}
