//! Items as data for a script that paints them. All that repeats is stored once.

use std::io::Write;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::Compression;
use flate2::write::ZlibEncoder;
use rustc_hash::FxHashMap;
use serde::Serialize;
use serde_json::value::RawValue;
use xxhash_rust::xxh3::xxh3_128;

use super::svg::path_data;
use crate::scene::{Item, Paint, Path, Placed, Rect, Transform};

/// Values in the order in which they first came, by the hash of their content.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Table {
    values: Vec<Box<RawValue>>,
    #[serde(skip)]
    known: FxHashMap<u128, usize>,
}

impl Table {
    /// The index of a value.
    pub fn add(&mut self, value: &impl Serialize) -> usize {
        let json = serde_json::value::to_raw_value(value).unwrap_or_default();
        self.add_once(xxh3_128(json.get().as_bytes()), || json)
    }

    /// The index of a list of numbers, which is stored as [`packed`] 16-bit words, low byte first.
    pub fn add_words(&mut self, words: &[u16]) -> usize {
        let bytes: Vec<_> = words.iter().flat_map(|word| word.to_le_bytes()).collect();
        self.add_once(xxh3_128(&bytes), || {
            serde_json::value::to_raw_value(&packed(&bytes)).unwrap_or_default()
        })
    }

    fn add_once(&mut self, key: u128, json: impl FnOnce() -> Box<RawValue>) -> usize {
        *self.known.entry(key).or_insert_with(|| {
            self.values.push(json());
            self.values.len() - 1
        })
    }
}

/// Bytes as zlib in Base64.
pub(crate) fn packed(bytes: &[u8]) -> String {
    let mut encoder = ZlibEncoder::new(Vec::new(), Compression::new(6));
    STANDARD.encode(encoder.write_all(bytes).and_then(|()| encoder.finish()).unwrap_or_default())
}

/// The script's `types.js` describes each table.
#[derive(Default, Serialize)]
pub(crate) struct DisplayList {
    paths: Table,
    paints: Table,
    sets: Table,
    nodes: Table,
    pub grids: Table,
    /// The paths of symbols, by their keys.
    #[serde(skip)]
    symbols: FxHashMap<u64, usize>,
    /// The nodes of what steps share, by their keys.
    #[serde(skip)]
    cued: FxHashMap<u64, usize>,
}

fn short(value: f64) -> f64 {
    (value * 100.0).round() / 100.0
}

fn sides(Rect { x0, y0, x1, y1 }: Rect) -> [f64; 4] {
    [x0, y0, x1, y1].map(short)
}

fn numbers(Transform { x, y, scale }: Transform) -> (f64, f64, f32) {
    (short(x), short(y), scale as f32)
}

impl DisplayList {
    /// The node that draws these items.
    pub fn add(&mut self, items: &[Item]) -> usize {
        self.group(Transform::IDENTITY, None, items)
    }

    fn group(&mut self, transform: Transform, clip: Option<Rect>, items: &[Item]) -> usize {
        let children: Vec<_> = items.iter().filter_map(|item| self.node(item)).collect();
        self.nodes.add(&("group", numbers(transform), clip.map(sides), children))
    }

    fn node(&mut self, item: &Item) -> Option<usize> {
        match item {
            Item::Shape(path, _) if path.elements().is_empty() => None,
            Item::Shape(path, paint) => {
                let node = ("shape", self.path(path), self.paint(*paint));
                Some(self.nodes.add(&node))
            }
            Item::Symbols { .. } | Item::Text(_) => self.symbols(item),
            Item::Cued(cued) => {
                let known = self.cued.get(&cued.key()).copied();
                let node = known.unwrap_or_else(|| self.add(&cued.items));
                self.cued.insert(cued.key(), node);
                Some(node)
            }
            Item::Comment(..) | Item::Faded(..) => None,
            Item::Group { items, .. } if items.is_empty() => None,
            Item::Group { transform, clip, items } => Some(self.group(*transform, *clip, items)),
            Item::Mosaic(mosaic) => {
                let tiles = mosaic.tiles();
                let kinds: Vec<_> = tiles.kinds.iter().map(|kind| self.add(kind)).collect();
                let cells = self.grids.add_words(&tiles.cells);
                Some(self.nodes.add(&("mosaic", mosaic.grid(), mosaic.pitch(), cells, kinds)))
            }
        }
    }

    fn path(&mut self, path: &Path) -> usize {
        self.paths.add(&(path_data(path), sides(path.control_box())))
    }

    fn paint(&mut self, paint: Paint) -> usize {
        let stroke = paint.stroke.map(|pen| (pen.color.to_string(), short(pen.width), pen.round));
        self.paints.add(&(paint.fill.map(|color| color.to_string()), stroke))
    }

    fn symbols(&mut self, item: &Item) -> Option<usize> {
        let (set, transform, paint) = item.symbols()?;
        let bounds = Placed::bounds_of_all(set)?;
        let mut placed = Vec::with_capacity(set.len());
        for Placed { symbol, x, y } in set.iter() {
            let path =
                self.symbols.get(&symbol.key).copied().unwrap_or_else(|| self.path(&symbol.path));
            self.symbols.insert(symbol.key, path);
            placed.push((path, short(*x), short(*y)));
        }
        let set = self.sets.add(&(placed, sides(bounds)));
        let node = ("symbols", set, self.paint(paint), numbers(transform));
        Some(self.nodes.add(&node))
    }
}
