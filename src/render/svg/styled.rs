//! SVG with a style sheet: it moves, or is light or dark as the page around it is, or both.

use std::io::{self, Write};

use rustc_hash::FxHashMap;
use svg::Node;
use svg::node::element::{Element, Style};

use super::dark_colors::DarkColors;
use super::keyframes::{hiding_attribute, rules};
use super::numbers::decimal;
use super::writer::{Writer, transform_text};
use crate::scene::layer::{hash, rejoined};
use crate::scene::{Color, Film, Layer, Motion, Paint, Rect, Stacking, Transform, View, length_of};

/// A layer of either theme or of both, with its paint in each that has it.
#[derive(Clone, Copy)]
struct Merged<'a> {
    layer: &'a Layer,
    motion: Option<&'a Motion>,
    /// The motion's key.
    moves_as: u64,
    light: Option<Paint>,
    dark: Option<Paint>,
}

impl Merged<'_> {
    /// The length of its stroke, if that grows.
    fn growing_length(&self) -> Option<f64> {
        self.motion.filter(|motion| !motion.drawn.is_constant())?;
        self.layer.line().map(|line| length_of(&line))
    }

    /// Whether one group can move it and hide it with the other.
    fn goes_with(&self, other: &Self) -> bool {
        let place = |it: &Self| (it.layer.view, it.light.is_some(), it.dark.is_some());
        self.moves_as == other.moves_as
            && place(self) == place(other)
            && self.growing_length() == other.growing_length()
    }
}

/// `dark` is the same film in the theme for a dark page.
pub(crate) fn write_styled(
    light: &Film,
    dark: Option<&Film>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let (layers, identity) = merged(light, dark);
    // Names hash all that their rules depend on, so they cannot clash with another figure's.
    let prefix = format!("k{:08x}", identity >> 32);
    let mut sheet =
        Sheet { prefix, period: light.period, classes: FxHashMap::default(), moving: Vec::new() };
    let mut writer = Writer::start(&light.page, out)?;
    writer.shares_words = light.period > 0;
    let page = |film: &Film| Paint { fill: film.page.background, stroke: None };
    writer.dark = dark.map(|dark| DarkColors::new(&sheet.prefix, [page(light), page(dark)]));
    writer.background(&light.page)?;
    for run in layers.chunk_by(Merged::goes_with) {
        write_run(run, &mut sheet, &mut writer)?;
    }

    let mut css = Vec::new();
    if let Some(colors) = &writer.dark {
        let prefix = &sheet.prefix;
        let switches = format!(".{prefix}-light{{display:none}}.{prefix}-dark{{display:inline}}");
        css.push(format!("@media (prefers-color-scheme:dark){{{switches}{}}}", colors.rules()));
    }
    if !sheet.moving.is_empty() {
        let rules = sheet.moving.join("\n");
        css.push(format!("@media (prefers-reduced-motion:no-preference){{\n{rules}\n}}"));
    }
    writer.element(&Style::new(css.join("\n")))?;
    writer.close("svg")
}

/// The layers of both themes from the bottom up, and a hash of them all. Most differ only in colour.
fn merged<'a>(light: &'a Film, dark: Option<&'a Film>) -> (Vec<Merged<'a>>, u64) {
    let mut stacking = Stacking::default();
    let mut layers = Vec::new();
    let mut identity = vec![light.period.into()];
    for (film, is_dark) in [(light, false)].into_iter().chain(dark.map(|dark| (dark, true))) {
        identity.extend(film.page.background.iter().flat_map(|Color(rgb)| rgb.map(u64::from)));
        for (layer, motion) in &film.layers {
            let motion = motion.as_deref();
            let moves_as = motion.map_or(0, Motion::key);
            let number = stacking.add(hash([layer.outline_key(), moves_as]));
            if number == layers.len() {
                layers.push(Merged { layer, motion, moves_as, light: None, dark: None });
            }
            let merged = &mut layers[number];
            *(if is_dark { &mut merged.dark } else { &mut merged.light }) = Some(layer.paint());
            identity.extend([layer.key(), moves_as]);
        }
        stacking.next_picture();
    }
    (stacking.order().into_iter().map(|number| layers[number]).collect(), hash(identity))
}

/// The classes that move.
struct Sheet {
    prefix: String,
    period: u32,
    /// By the keys of their motions, and the bits of the lengths of their strokes.
    classes: FxHashMap<(u64, u64), String>,
    moving: Vec<String>,
}

impl Sheet {
    fn class(&mut self, layer: &Merged<'_>) -> Option<String> {
        let motion = layer.motion?;
        let length = layer.growing_length().unwrap_or(0.0);
        let class = self.classes.entry((layer.moves_as, length.to_bits())).or_insert_with(|| {
            let class = format!("{}{:x}", self.prefix, self.moving.len());
            self.moving.push(rules(&class, motion, length, self.period));
            class
        });
        Some(class.clone())
    }
}

/// Layers that one group holds.
fn write_run(run: &[Merged<'_>], sheet: &mut Sheet, writer: &mut Writer<'_>) -> io::Result<()> {
    let first = &run[0];
    let View { at, mut clip } = first.layer.view;
    let mut group = Element::new("g");
    let mut classes = Vec::from_iter(sheet.class(first));
    if let Some((name, value)) = first.motion.and_then(hiding_attribute) {
        group.assign(name, value);
    }
    if first.light.is_none() {
        group.assign("display", "none");
        classes.push(format!("{}-dark", sheet.prefix));
    } else if first.dark.is_none() && writer.dark.is_some() {
        classes.push(format!("{}-light", sheet.prefix));
    }
    if !classes.is_empty() {
        group.assign("class", classes.join(" "));
    }

    let is_shifted = first.motion.is_some_and(|motion| !motion.shift.is_constant());
    let mut around = Vec::new();
    if is_shifted || first.growing_length().is_some() {
        around.extend(clip.take().map(viewport));
    }
    // An animated transform would replace the group's own.
    if is_shifted {
        around.push(std::mem::replace(&mut group, Element::new("g")));
    }
    if at != Transform::IDENTITY {
        group.assign("transform", transform_text(at));
    }
    around.push(group);
    around.iter().try_for_each(|element| writer.open(element))?;
    let paints = |layer: &Merged<'_>| (layer.light, layer.dark);
    for alike in run.chunk_by(|a, b| paints(a) == paints(b)) {
        let paint = alike[0].layer.paint();
        if let Some(colors) = &mut writer.dark {
            colors.now = [paint, alike[0].dark.unwrap_or(paint)];
        }
        for item in rejoined(alike.iter().map(|merged| merged.layer)) {
            writer.item(&item, clip.map(|clip| at.undo(clip)))?;
        }
    }
    around.iter().rev().try_for_each(|element| writer.close(element.get_name()))
}

/// An inner `svg`, which clips what moves and so cannot be cut to size beforehand.
fn viewport(clip: Rect) -> Element {
    let numbers = [clip.x0, clip.y0, clip.width(), clip.height()].map(|value| decimal(value, 2));
    let mut element = Element::new("svg");
    element.assign("viewBox", numbers.join(" "));
    for (name, value) in ["x", "y", "width", "height"].into_iter().zip(numbers) {
        element.assign(name, value);
    }
    element
}
