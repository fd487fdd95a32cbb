//! What a scene is made of.

use std::io;
use std::sync::{Arc, OnceLock};

use super::color::Color;
use super::cue::Cue;
use super::geometry::{Path, Rect, Transform};
use super::paint::Paint;
use super::symbol::Placed;
use super::text::Text;

#[derive(Clone)]
pub(crate) enum Item {
    Shape(Path, Paint),
    /// Shared outlines: the crowns of a board, or a body stroked twice.
    Symbols {
        set: Arc<[Placed]>,
        transform: Transform,
        paint: Paint,
    },
    Text(Text),
    /// The clip is in the children's coordinates.
    Group {
        transform: Transform,
        clip: Option<Rect>,
        items: Vec<Item>,
    },
    Mosaic(Arc<dyn Mosaic>),
    /// Names the part that follows, such as snake 3, for a format that people read. It draws nothing.
    Comment(&'static str, Option<usize>),
    /// What steps have in common. A film moves it by its cue, and a still picture stores it once.
    Cued(Arc<Cued>),
    /// With this opacity. Only in a film's frames, so only the raster meets one.
    Faded(f32, Box<Item>),
}

/// Items that come and go together. Steps share them, so that each is built and hashed once.
pub(crate) struct Cued {
    pub cue: Cue,
    pub items: Vec<Item>,
    /// A hash of how its items look, once it is asked for.
    pub(super) key: OnceLock<u64>,
}

impl Item {
    pub fn cued(cue: Cue, items: Vec<Item>) -> Item {
        Item::Cued(Arc::new(Cued { cue, items, key: OnceLock::new() }))
    }

    pub fn fill(path: Path, color: Color) -> Item {
        Item::Shape(path, Paint::fill(color))
    }

    /// A line with round ends and joins.
    pub fn stroke(path: Path, color: Color, width: f64) -> Item {
        Item::Shape(path, Paint::stroke(color, width))
    }

    pub fn group(transform: Transform, items: Vec<Item>) -> Item {
        Item::Group { transform, clip: None, items }
    }

    /// Its shared outlines, with their transform and paint. A text's are its glyphs.
    pub fn symbols(&self) -> Option<(&Arc<[Placed]>, Transform, Paint)> {
        match self {
            Item::Symbols { set, transform, paint } => Some((set, *transform, *paint)),
            Item::Text(it) => Some((&it.line.outlines, it.transform(), Paint::fill(it.color))),
            _ => None,
        }
    }
}

/// A picture too large to hold as items, in which a few square tiles repeat. It has no text.
///
/// Both methods give the same picture: vector formats stream the first, the raster stamps the second.
pub(crate) trait Mosaic: Send + Sync {
    /// The side of a tile. The first tile's corner is the origin.
    fn pitch(&self) -> f64;
    /// (columns, rows).
    fn grid(&self) -> (usize, usize);
    fn items(&self, emit: &mut dyn FnMut(Item));
    fn tiles(&self) -> Tiles;

    fn bounds(&self) -> Rect {
        let (columns, rows) = self.grid();
        Rect::new(0.0, 0.0, columns as f64, rows as f64).scale_from_origin(self.pitch())
    }

    /// Passes its items to `write`, until that fails.
    fn write_items(&self, write: &mut dyn FnMut(&Item) -> io::Result<()>) -> io::Result<()> {
        let mut result = Ok(());
        self.items(&mut |item| {
            if result.is_ok() {
                result = write(&item);
            }
        });
        result
    }
}

pub(crate) struct Tiles {
    /// Each distinct tile, cut off at the square from the origin to the pitch.
    pub kinds: Vec<Vec<Item>>,
    /// Indices into `kinds`, row by row.
    pub cells: Vec<u16>,
}
