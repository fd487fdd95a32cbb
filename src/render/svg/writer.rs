//! Items as elements. Each is written as soon as it is built, since a large carpet does not fit in
//! memory as a tree.

use std::collections::HashMap;
use std::io::{self, Write};

use svg::Node;
use svg::node::Text;
use svg::node::element::{Element, Title};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::dark_colors::DarkColors;
use super::numbers::{decimal, path_data};
use crate::render::clip::{Clipped, clipped, spares};
use crate::scene::layer::hash;
use crate::scene::{
    Color, Cued, EM, Item, Paint, Path, Placed, Progress, Rect, Scene, Stroke, Symbol, Transform,
};

/// Glyphs that stand this far apart belong to two words.
const WORD_GAP: f64 = 0.25 * EM;
const MOST_REMEMBERED: usize = 4096;

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, _: Progress<'_>) -> io::Result<()> {
    let mut writer = Writer::start(scene, out)?;
    writer.background(scene)?;
    scene.items.iter().try_for_each(|item| writer.item(item, None))?;
    writer.close("svg")
}

/// The key of a definition, and an offset for it.
type Reference = (u64, (f64, f64));

/// An element's name, paint and reference: all of it but its outline or its place.
type Likeness = (&'static str, Option<[u8; 3]>, Option<([u8; 3], u64, bool)>, Option<[u64; 3]>);
/// Stands for the one value in which alike elements differ.
const GAP: &str = "\0";

pub(super) struct Writer<'a> {
    out: &'a mut dyn Write,
    salt: u64,
    /// The references to symbols, by their keys.
    defined: HashMap<u64, String>,
    /// Lines that were written lately, by the bits of their references.
    uses: HashMap<[u64; 3], String>,
    /// The texts of elements that were written lately, before and after their gap.
    alike: HashMap<Likeness, (String, String)>,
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
            defined: HashMap::new(),
            uses: HashMap::new(),
            alike: HashMap::new(),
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
        let mut page = self.painted("rect", &Paint::fill(color));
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
            Item::Shape(path, paint) => match clip.map(|clip| clipped(path, *paint, clip)) {
                Some(Clipped::Fills(fills)) => self.fills(fills),
                _ => self.shape(path, paint),
            },
            Item::Symbols { set, transform, paint } => {
                self.clipped_symbols(set, *transform, paint, clip)
            }
            Item::Text(text) if self.shares_words && clip.is_none() => {
                self.words(&text.line.outlines, text.transform(), &Paint::fill(text.color))
            }
            Item::Text(text) => {
                let paint = Paint::fill(text.color);
                self.clipped_symbols(&text.line.outlines, text.transform(), &paint, clip)
            }
            Item::Cued(cued) if clip.is_none() => self.shared(cued),
            Item::Cued(cued) => cued.items.iter().try_for_each(|item| self.item(item, clip)),
            Item::Comment(..) | Item::Faded(..) => Ok(()),
            Item::Group { items, .. } if items.is_empty() => Ok(()),
            Item::Group { transform, clip: own, items } => {
                let outer = clip.map(|clip| transform.undo(clip));
                let clip = outer.into_iter().chain(*own).reduce(|a, b| a.intersect(b));
                self.open(&transformed(Element::new("g"), *transform))?;
                items.iter().try_for_each(|item| self.item(item, clip))?;
                self.close("g")
            }
            Item::Mosaic(mosaic) => {
                let mut result = Ok(());
                mosaic.items(&mut |item| {
                    if result.is_ok() {
                        result = self.item(&item, clip);
                    }
                });
                result
            }
        }
    }

    /// Writes the items where they first stand, and refers to them from then on.
    fn shared(&mut self, cued: &Cued) -> io::Result<()> {
        if self.defined.contains_key(&cued.key()) {
            return self.element(&self.referring(Element::new("use"), (cued.key(), (0.0, 0.0))));
        }
        let group = self.identified(cued.key(), Element::new("g"));
        self.open(&group)?;
        cued.items.iter().try_for_each(|item| self.item(item, None))?;
        self.close("g")
    }

    fn shape(&mut self, path: &Path, paint: &Paint) -> io::Result<()> {
        if path.elements().is_empty() {
            return Ok(());
        }
        self.painted_with("path", paint, None, ("d", &path_data(path)))
    }

    /// Writes an element with one more attribute, whose value is all numbers. A `g` stays open.
    ///
    /// Building an element takes far longer than copying its text, and a large figure has thousands
    /// that differ only in this value. So each is built once.
    fn painted_with(
        &mut self,
        name: &'static str,
        paint: &Paint,
        reference: Option<Reference>,
        (attribute, value): (&str, &str),
    ) -> io::Result<()> {
        let stroke = paint.stroke.map(|it| (it.color.0, it.width.to_bits(), it.round));
        let key = (name, paint.fill.map(|color| color.0), stroke, reference.map(bits));
        // In a figure of two themes, alike elements may differ in their dark colours.
        if self.dark.is_some() || self.alike.len() == MOST_REMEMBERED {
            self.alike.clear();
        }
        if !self.alike.contains_key(&key) {
            let mut element = self.painted(name, paint);
            element.assign(attribute, GAP);
            let element = reference.into_iter().fold(element, |it, to| self.referring(it, to));
            let text = if name == "g" { start_tag(&element) } else { element.to_string() } + "\n";
            let (before, after) = text.split_once(GAP).unwrap_or_default();
            self.alike.insert(key, (before.into(), after.into()));
        }
        let (before, after) = &self.alike[&key];
        [before, value, after].iter().try_for_each(|text| self.out.write_all(text.as_bytes()))
    }

    fn fills(&mut self, fills: Vec<(Path, Color)>) -> io::Result<()> {
        fills.into_iter().try_for_each(|(path, color)| self.shape(&path, &Paint::fill(color)))
    }

    /// Symbols stay shared, except those that the clip cuts.
    fn clipped_symbols(
        &mut self,
        set: &[Placed],
        transform: Transform,
        paint: &Paint,
        clip: Option<Rect>,
    ) -> io::Result<()> {
        let Some(clip) = clip.map(|clip| transform.undo(clip)) else {
            return self.symbols(set, transform, paint);
        };
        let mut written = 0;
        for (index, placed) in set.iter().enumerate() {
            if spares(clip, placed.bounds(), *paint) {
                continue;
            }
            let shift = Transform::shift(placed.x, placed.y);
            if let Clipped::Fills(mut fills) =
                clipped(&placed.symbol.path, *paint, shift.undo(clip))
            {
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
            members.for_each(|member| group.append(self.referring(Element::new("use"), member)));
            self.definition(key, group)?;
        }
        Ok((key, start))
    }

    /// Writes a definition ahead of its first use.
    fn define(&mut self, symbol: &Symbol) -> io::Result<()> {
        if self.defined.contains_key(&symbol.key) {
            return Ok(());
        }
        let mut path = Element::new("path");
        path.assign("d", path_data(&symbol.path));
        self.definition(symbol.key, path)
    }

    /// An id hashes the content and the figure, so ids stay right when figures are inlined in one page.
    fn identified(&mut self, key: u64, mut element: Element) -> Element {
        let id = format!("k{:011x}", xxh3_64_with_seed(&key.to_le_bytes(), self.salt) >> 20);
        self.defined.insert(key, format!("#{id}"));
        element.assign("id", id);
        element
    }

    fn definition(&mut self, key: u64, element: Element) -> io::Result<()> {
        let mut definitions = Element::new("defs");
        definitions.append(self.identified(key, element));
        writeln!(self.out, "{}", definitions.to_string().replace('\n', ""))
    }

    /// Shows what is defined under these keys, each at its offset.
    fn place(
        &mut self,
        places: &[Reference],
        transform: Transform,
        paint: &Paint,
    ) -> io::Result<()> {
        let only = if let [only] = places { Some(*only) } else { None };
        let name = if only.is_some() { "use" } else { "g" };
        match (transform_text(transform), only) {
            _ if places.is_empty() => return Ok(()),
            (Some(text), _) => self.painted_with(name, paint, only, ("transform", &text))?,
            (None, Some(only)) => {
                let element = self.painted(name, paint);
                self.element(&self.referring(element, only))?;
            }
            (None, None) => {
                let group = self.painted(name, paint);
                self.open(&group)?;
            }
        }
        if only.is_some() {
            return Ok(());
        }
        places.iter().try_for_each(|&place| self.plain_use(place))?;
        self.close("g")
    }

    /// The digits of a large carpet's numbers stand at the same few offsets a million times.
    fn plain_use(&mut self, place: Reference) -> io::Result<()> {
        let key = bits(place);
        if let Some(line) = self.uses.get(&key) {
            return self.out.write_all(line.as_bytes());
        }
        let line = format!("{}\n", self.referring(Element::new("use"), place));
        self.out.write_all(line.as_bytes())?;
        if self.uses.len() == MOST_REMEMBERED {
            self.uses.clear();
        }
        self.uses.insert(key, line);
        Ok(())
    }

    fn referring(&self, mut element: Element, (key, (x, y)): Reference) -> Element {
        element.assign("xlink:href", self.defined[&key].as_str());
        for (axis, offset) in [("x", x), ("y", y)] {
            if offset != 0.0 {
                element.assign(axis, decimal(offset, 2));
            }
        }
        element
    }

    fn painted(&mut self, name: &str, paint: &Paint) -> Element {
        let mut element = Element::new(name);
        if let Some(class) = self.dark.as_mut().and_then(|colors| colors.class(paint)) {
            element.assign("class", class);
        }
        element.assign("fill", paint.fill.map_or("none".into(), |color| color.to_string()));
        if let Some(Stroke { color, width, round }) = paint.stroke {
            element.assign("stroke", color.to_string());
            element.assign("stroke-width", decimal(width, 2));
            element.assign("stroke-linecap", if round { "round" } else { "square" });
            if round {
                element.assign("stroke-linejoin", "round");
            }
        }
        element
    }
}

fn bits((key, (x, y)): Reference) -> [u64; 3] {
    [key, x.to_bits(), y.to_bits()]
}

fn start_tag(element: &Element) -> String {
    format!("{}>", element.to_string().trim_end_matches("/>"))
}

pub(super) fn transformed(mut element: Element, transform: Transform) -> Element {
    transform_text(transform).into_iter().for_each(|text| element.assign("transform", text));
    element
}

fn transform_text(Transform { x, y, scale }: Transform) -> Option<String> {
    let shift = || format!("translate({} {})", decimal(x, 2), decimal(y, 2));
    match ((x, y) != (0.0, 0.0), scale != 1.0) {
        (true, true) => Some(format!("{} scale({})", shift(), scale as f32)),
        (true, false) => Some(shift()),
        (false, true) => Some(format!("scale({})", scale as f32)),
        (false, false) => None,
    }
}
