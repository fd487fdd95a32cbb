//! Items as elements. Each is written as soon as it is built, since a large carpet does not fit in
//! memory as a tree.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::Text;
use svg::node::element::{Element, Title};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::dark_colors::DarkColors;
use super::numbers::{decimal, path_data};
use super::templates::{Tag, Templates, Values, as_definition, painted, start_tag};
use crate::render::clip::{clipped, spares};
use crate::scene::layer::hash;
use crate::scene::{
    Color, Cued, EM, Item, Paint, Path, Placed, Progress, Rect, Scene, Symbol, Transform,
};

/// Glyphs that stand this far apart belong to two words.
const WORD_GAP: f64 = 0.25 * EM;

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, _: Progress<'_>) -> io::Result<()> {
    let mut writer = Writer::start(scene, out)?;
    writer.background(scene)?;
    scene.items.iter().try_for_each(|item| writer.item(item, None))?;
    writer.close("svg")
}

/// The key of a definition, and an offset for it.
type Reference = (u64, (f64, f64));

pub(super) struct Writer<'a> {
    out: &'a mut dyn Write,
    salt: u64,
    /// The references to symbols, by their keys.
    defined: FxHashMap<u64, String>,
    templates: Templates,
    /// Each word is defined once, for the many steps whose sentences have it.
    pub shares_words: bool,
    pub dark: Option<DarkColors>,
}

impl<'a> Writer<'a> {
    /// Opens the root, and writes the title and the description.
    pub fn start(scene: &Scene, out: &'a mut dyn Write) -> io::Result<Self> {
        let length = |pixels: u64| match scene.dpi {
            Some(dpi) => format!("{}mm", decimal(pixels as f64 / dpi * 25.4, 3)),
            None => pixels.to_string(),
        };
        let mut root = Element::new("svg");
        root.assign("xmlns", "http://www.w3.org/2000/svg");
        root.assign("xmlns:xlink", "http://www.w3.org/1999/xlink");
        root.assign("role", "img");
        // ImageMagick's own renderer strokes in black unless told otherwise.
        root.assign("stroke", "none");
        root.assign("width", length(scene.width));
        root.assign("height", length(scene.height));
        root.assign("viewBox", (0, 0, scene.width, scene.height));
        let identity = format!("{root}{:?}{}{}", scene.background, scene.title, scene.description);
        let mut writer = Self {
            out,
            salt: xxh3_64(identity.as_bytes()),
            defined: FxHashMap::default(),
            templates: Templates::default(),
            shares_words: false,
            dark: None,
        };
        writer.open(&root)?;
        let mut description = Element::new("desc");
        description.append(Text::new(&scene.description));
        writeln!(writer.out, "{}\n{description}", Title::new(&scene.title))?;
        Ok(writer)
    }

    pub fn background(&mut self, scene: &Scene) -> io::Result<()> {
        let Some(color) = scene.background else { return Ok(()) };
        let paint = Paint::fill(color);
        let mut page = painted("rect", Some(&paint), self.class(&paint).as_deref());
        for (name, value) in [("x", 0), ("y", 0), ("width", scene.width), ("height", scene.height)]
        {
            page.assign(name, value);
        }
        self.element(&page)
    }

    pub fn element(&mut self, element: &impl Node) -> io::Result<()> {
        writeln!(self.out, "{element}")
    }

    /// Writes the start tag of an element whose children are still to come.
    pub fn open(&mut self, element: &Element) -> io::Result<()> {
        writeln!(self.out, "{}", start_tag(element))
    }

    pub fn close(&mut self, name: &str) -> io::Result<()> {
        writeln!(self.out, "</{name}>")
    }

    /// The clip is in the item's coordinates.
    pub fn item(&mut self, item: &Item, clip: Option<Rect>) -> io::Result<()> {
        match item {
            Item::Shape(path, paint) => match clip.and_then(|clip| clipped(path, *paint, clip)) {
                Some(fills) => self.fills(fills),
                None => self.shape(path, paint),
            },
            Item::Text(text) if self.shares_words && clip.is_none() => {
                self.words(&text.line.outlines, text.transform(), &Paint::fill(text.color))
            }
            Item::Symbols { .. } | Item::Text(_) => self.clipped_symbols(item, clip),
            Item::Cued(cued) if clip.is_none() => self.shared(cued),
            Item::Cued(cued) => cued.items.iter().try_for_each(|item| self.item(item, clip)),
            Item::Comment(..) | Item::Faded(..) => Ok(()),
            Item::Group { items, .. } if items.is_empty() => Ok(()),
            Item::Group { transform, clip: own, items } => {
                let outer = clip.map(|clip| transform.undo(clip));
                let clip = outer.into_iter().chain(*own).reduce(|a, b| a.intersect(b));
                let transform = &transform_text(*transform);
                self.templated(Tag::Group, None, Values { transform, ..Values::default() })?;
                items.iter().try_for_each(|item| self.item(item, clip))?;
                self.close("g")
            }
            Item::Mosaic(mosaic) => mosaic.write_items(&mut |item| self.item(item, clip)),
        }
    }

    /// Writes the items where they first stand, and refers to them from then on.
    fn shared(&mut self, cued: &Cued) -> io::Result<()> {
        if self.defined.contains_key(&cued.key()) {
            return self.refer((cued.key(), (0.0, 0.0)), None, "");
        }
        let id = &self.identify(cued.key());
        self.templated(Tag::Group, None, Values { id, ..Values::default() })?;
        cued.items.iter().try_for_each(|item| self.item(item, None))?;
        self.close("g")
    }

    fn shape(&mut self, path: &Path, paint: &Paint) -> io::Result<()> {
        if path.elements().is_empty() {
            return Ok(());
        }
        let path_data = &path_data(path);
        self.templated(Tag::Path, Some(paint), Values { path_data, ..Values::default() })
    }

    fn templated(&mut self, tag: Tag, paint: Option<&Paint>, values: Values<'_>) -> io::Result<()> {
        let class = paint.and_then(|paint| self.class(paint));
        self.templates.write(self.out, tag, (paint, class), values)
    }

    fn class(&mut self, paint: &Paint) -> Option<String> {
        self.dark.as_mut()?.class(paint)
    }

    fn fills(&mut self, fills: Vec<(Path, Color)>) -> io::Result<()> {
        fills.into_iter().try_for_each(|(path, color)| self.shape(&path, &Paint::fill(color)))
    }

    /// Symbols stay shared, except those that the clip cuts.
    fn clipped_symbols(&mut self, item: &Item, clip: Option<Rect>) -> io::Result<()> {
        let Some((set, transform, ref paint)) = item.symbols() else { return Ok(()) };
        let Some(clip) = clip.map(|clip| transform.undo(clip)) else {
            return self.symbols(set, transform, paint);
        };
        let mut written = 0;
        for (index, placed) in set.iter().enumerate() {
            if spares(clip, placed.bounds(), *paint) {
                continue;
            }
            let shift = placed.shift();
            if let Some(mut fills) = clipped(&placed.symbol.path, *paint, shift.undo(clip)) {
                self.symbols(&set[written..index], transform, paint)?;
                written = index + 1;
                for (path, _) in &mut fills {
                    path.apply_affine(transform.around(shift).affine());
                }
                self.fills(fills)?;
            }
        }
        self.symbols(&set[written..], transform, paint)
    }

    fn symbols(&mut self, set: &[Placed], transform: Transform, paint: &Paint) -> io::Result<()> {
        set.iter().try_for_each(|placed| self.define(&placed.symbol))?;
        let places = set.iter().map(|placed| (placed.symbol.key, (placed.x, placed.y)));
        self.place(&Vec::from_iter(places), transform, paint)
    }

    fn words(&mut self, glyphs: &[Placed], transform: Transform, paint: &Paint) -> io::Result<()> {
        glyphs.iter().try_for_each(|glyph| self.define(&glyph.symbol))?;
        let mut words = Vec::new();
        for word in glyphs.chunk_by(|a, b| b.bounds().x0 - a.bounds().x1 < WORD_GAP) {
            let letters = word.iter().map(|glyph| (glyph.symbol.key, (glyph.x, glyph.y)));
            words.push(self.define_group(&Vec::from_iter(letters))?);
        }
        // The sentences of steps mostly differ in their last word, a number or a square.
        if let [start @ .., last] = &words[..]
            && start.len() > 1
        {
            words = vec![self.define_group(start)?, *last];
        }
        self.place(&words, transform, paint)
    }

    /// One reference that shows all of these, of which there is at least one.
    fn define_group(&mut self, members: &[Reference]) -> io::Result<Reference> {
        let (first, start) = members[0];
        if members.len() == 1 {
            return Ok((first, start));
        }
        let members = members.iter().map(|&(key, (x, y))| (key, (x - start.0, y - start.1)));
        let key = hash(members.clone().flat_map(|(key, (x, y))| [key, x.to_bits(), y.to_bits()]));
        if !self.defined.contains_key(&key) {
            let mut group = Element::new("g");
            for (member, (x, y)) in members {
                let mut reference = Element::new("use");
                reference.assign("xlink:href", self.defined[&member].as_str());
                let offsets = [("x", x), ("y", y)].into_iter().filter(|it| it.1 != 0.0);
                offsets.for_each(|(axis, length)| reference.assign(axis, offset(length)));
                group.append(reference);
            }
            group.assign("id", self.identify(key));
            writeln!(self.out, "{}", as_definition(group))?;
        }
        Ok((key, start))
    }

    /// Writes a definition ahead of its first use.
    fn define(&mut self, symbol: &Symbol) -> io::Result<()> {
        if self.defined.contains_key(&symbol.key) {
            return Ok(());
        }
        let id = &self.identify(symbol.key);
        let path_data = &path_data(&symbol.path);
        self.templated(Tag::Definition, None, Values { id, path_data, ..Values::default() })
    }

    /// An id hashes the content and the figure, so ids stay right when figures are inlined in one page.
    fn identify(&mut self, key: u64) -> String {
        let id = format!("k{:011x}", xxh3_64_with_seed(&key.to_le_bytes(), self.salt) >> 20);
        self.defined.insert(key, format!("#{id}"));
        id
    }

    /// Shows what is defined under these keys, each at its offset.
    fn place(&mut self, places: &[Reference], at: Transform, paint: &Paint) -> io::Result<()> {
        let transform = &transform_text(at);
        match places {
            [] => Ok(()),
            [only] => self.refer(*only, Some(paint), transform),
            _ => {
                self.templated(Tag::Group, Some(paint), Values { transform, ..Values::default() })?;
                places.iter().try_for_each(|&place| self.refer(place, None, ""))?;
                self.close("g")
            }
        }
    }

    fn refer(&mut self, to: Reference, paint: Option<&Paint>, transform: &str) -> io::Result<()> {
        let (key, (x, y)) = to;
        let class = paint.and_then(|paint| self.class(paint));
        let target = &self.defined[&key];
        let values =
            Values { transform, target, x: &offset(x), y: &offset(y), ..Values::default() };
        self.templates.write(self.out, Tag::Use, (paint, class), values)
    }
}

/// Nothing for zero, which is the default.
fn offset(length: f64) -> String {
    if length == 0.0 { String::new() } else { decimal(length, 2) }
}

pub(super) fn transform_text(Transform { x, y, scale }: Transform) -> String {
    let shift = || ["translate(", &decimal(x, 2), " ", &decimal(y, 2), ")"].concat();
    match ((x, y) != (0.0, 0.0), scale != 1.0) {
        (true, true) => format!("{} scale({})", shift(), scale as f32),
        (true, false) => shift(),
        (false, true) => format!("scale({})", scale as f32),
        (false, false) => String::new(),
    }
}
