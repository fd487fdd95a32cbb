//! Items with the space that they take.

use std::sync::Arc;

use crate::scene::{Item, Point, Rect, Transform, View, walk};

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

    /// A block of plain lines of text after a quarter turn, so that they read upwards.
    pub fn turned(mut self) -> Self {
        for item in &mut self.items {
            if let Item::Text(text) = item {
                text.line = Arc::new(text.line.turned());
                text.origin = Point::new(text.origin.y, self.width - text.origin.x);
            }
        }
        Self { width: self.height, height: self.width, items: self.items }
    }

    /// How far below its top its first text stands, if it has any.
    pub fn first_baseline(&self) -> Option<f64> {
        let mut first = None;
        walk(&self.items, View::PAGE, &mut |item, View { at, .. }| {
            if let Item::Text(text) = item {
                first.get_or_insert(at.y + text.origin.y * at.scale);
            }
        });
        first
    }

    pub fn at(self, x: f64, y: f64) -> Item {
        Item::group(Transform::shift(x, y), self.items)
    }
}

/// The boxes of the texts among these items, in their own coordinates.
pub(crate) fn text_boxes(items: &[Item]) -> Vec<Rect> {
    let mut boxes = Vec::new();
    walk(items, View::PAGE, &mut |item, view| match item {
        Item::Text(text) if !text.string().is_empty() => boxes.push(view.at.apply(text.bounds())),
        _ => {}
    });
    boxes
}
