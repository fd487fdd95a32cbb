//! SVG in a subset that survives pasting: paths, groups, `use` and presentation attributes.
//!
//! It has no `clipPath`, which Qt ignores and ImageMagick blanks.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::io::{self, Write};

use svg::Node;
use svg::node::Text;
use svg::node::element::{Element, Title};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use super::clip::{Clipped, clipped, spares};
use crate::scene::{
    Color, Item, Paint, Path, PathEl, Placed, Point, Progress, Rect, Scene, Stroke, Symbol,
    Transform,
};

pub(crate) fn write(scene: &Scene, out: &mut dyn Write, _: Progress<'_>) -> io::Result<()> {
    let length = |pixels: u64| match scene.dpi {
        Some(dpi) => format!("{}mm", decimal(pixels as f64 / dpi * 25.4, 3)),
        None => pixels.to_string(),
    };
    let root = element(
        "svg",
        [
            ("xmlns", "http://www.w3.org/2000/svg".into()),
            ("xmlns:xlink", "http://www.w3.org/1999/xlink".into()),
            ("role", "img".into()),
            // ImageMagick's own renderer strokes in black unless told otherwise.
            ("stroke", "none".into()),
            ("width", length(scene.width)),
            ("height", length(scene.height)),
            ("viewBox", format!("0 0 {} {}", scene.width, scene.height)),
        ],
    );
    let identity = format!("{root}{:?}{}{}", scene.background, scene.title, scene.description);
    let mut writer = Writer { out, salt: xxh3_64(identity.as_bytes()), defined: HashMap::new() };
    // The children are streamed, since a large carpet does not fit in memory as a tree.
    writeln!(writer.out, "{}>", root.to_string().trim_end_matches("/>"))?;
    let mut description = Element::new("desc");
    description.append(Text::new(&scene.description));
    writeln!(writer.out, "{}\n{description}", Title::new(&scene.title))?;
    if let Some(color) = scene.background {
        let Scene { width, height, .. } = scene;
        writeln!(
            writer.out,
            r#"<rect fill="{color}" height="{height}" width="{width}" x="0" y="0"/>"#
        )?;
    }
    scene.items.iter().try_for_each(|item| writer.item(item, None))?;
    writeln!(writer.out, "</svg>")
}

/// Writes the shapes. Their attributes are numbers and colours, which need no escapes.
struct Writer<'a> {
    out: &'a mut dyn Write,
    salt: u64,
    /// The ids of symbols, by their keys.
    defined: HashMap<u64, String>,
}

impl Writer<'_> {
    /// The clip is in the item's coordinates.
    fn item(&mut self, item: &Item, clip: Option<Rect>) -> io::Result<()> {
        match item {
            Item::Shape(path, paint) => match clip.map(|clip| clipped(path, *paint, clip)) {
                Some(Clipped::Fills(fills)) => self.fills(fills),
                _ => self.shape(path, paint),
            },
            Item::Symbols { set, transform, paint } => {
                self.clipped_symbols(set, *transform, paint, clip)
            }
            Item::Text(text) => {
                let paint = Paint::fill(text.color);
                self.clipped_symbols(&text.line.outlines, text.transform(), &paint, clip)
            }
            Item::Comment(..) => Ok(()),
            Item::Group { items, .. } if items.is_empty() => Ok(()),
            Item::Group { transform, clip: own, items } => {
                let outer = clip.map(|clip| transform.undo(clip));
                let clip = outer.into_iter().chain(*own).reduce(|a, b| a.intersect(b));
                writeln!(self.out, "<g{}>", transform_attribute(*transform))?;
                items.iter().try_for_each(|item| self.item(item, clip))?;
                writeln!(self.out, "</g>")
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

    fn shape(&mut self, path: &Path, paint: &Paint) -> io::Result<()> {
        if path.elements().is_empty() {
            return Ok(());
        }
        writeln!(self.out, r#"<path d="{}"{}/>"#, path_data(path), paint_attributes(paint))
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
        let look = paint_attributes(paint) + &transform_attribute(transform);
        match set {
            [] => Ok(()),
            [only] => self.place(only, &look),
            _ => {
                writeln!(self.out, "<g{look}>")?;
                set.iter().try_for_each(|placed| self.place(placed, ""))?;
                writeln!(self.out, "</g>")
            }
        }
    }

    /// Writes a definition ahead of its first use. Its id hashes its content and the figure,
    /// so ids stay right when figures are inlined in one page.
    fn define(&mut self, symbol: &Symbol) -> io::Result<()> {
        if let Entry::Vacant(entry) = self.defined.entry(symbol.key) {
            let hash = xxh3_64_with_seed(&symbol.key.to_le_bytes(), self.salt);
            let id = entry.insert(format!("k{:011x}", hash >> 20));
            writeln!(
                self.out,
                r#"<defs><path d="{}" id="{id}"/></defs>"#,
                path_data(&symbol.path)
            )?;
        }
        Ok(())
    }

    /// A symbol that is defined. `look` holds any further attributes.
    fn place(&mut self, placed: &Placed, look: &str) -> io::Result<()> {
        let offset = |axis: &str, by: f64| {
            if by == 0.0 {
                String::new()
            } else {
                [" ", axis, "=\"", &decimal(by, 2), "\""].concat()
            }
        };
        let x = offset("x", placed.x);
        let y = offset("y", placed.y);
        let id = &self.defined[&placed.symbol.key];
        writeln!(self.out, r##"<use{look}{x} xlink:href="#{id}"{y}/>"##)
    }
}

fn element<const N: usize>(name: &str, attributes: [(&str, String); N]) -> Element {
    let mut element = Element::new(name);
    for (name, value) in attributes {
        element.assign(name, value);
    }
    element
}

fn paint_attributes(paint: &Paint) -> String {
    let fill = paint.fill.map_or("none".into(), |color| color.to_string());
    let Some(Stroke { color, width, round }) = paint.stroke else {
        return format!(r#" fill="{fill}""#);
    };
    let ends = if round { r#""round" stroke-linejoin="round""# } else { r#""square""# };
    let width = decimal(width, 2);
    format!(r#" fill="{fill}" stroke="{color}" stroke-linecap={ends} stroke-width="{width}""#)
}

fn transform_attribute(Transform { x, y, scale }: Transform) -> String {
    let mut steps = Vec::new();
    if (x, y) != (0.0, 0.0) {
        steps.push(format!("translate({} {})", decimal(x, 2), decimal(y, 2)));
    }
    if scale != 1.0 {
        steps.push(format!("scale({})", scale as f32));
    }
    if steps.is_empty() { String::new() } else { format!(r#" transform="{}""#, steps.join(" ")) }
}

fn decimal(value: f64, places: usize) -> String {
    // Most numbers are whole, and those are far quicker to write.
    if value != 0.0 && value == f64::from(value as i32) {
        return itoa::Buffer::new().format(value as i32).into();
    }
    format!("{value:.places$}").trim_end_matches('0').trim_end_matches('.').to_owned()
}

/// Relative commands between points rounded to hundredths, so that rounding never adds up.
pub(crate) fn path_data(path: &Path) -> String {
    // `round` is a call into the C library on baseline x86-64.
    let hundredths = |value: f64| (value * 100.0 + 0.5_f64.copysign(value)) as i64;
    let fixed = |point: Point| [point.x, point.y].map(hundredths);
    let mut data = String::with_capacity(path.elements().len() * 10);
    let mut pen = [0, 0];
    let mut start = [0, 0];
    let mut last_verb = ' ';
    for element in path.elements() {
        let from_pen = |point: Point| {
            let [x, y] = fixed(point);
            [x - pen[0], y - pen[1]]
        };
        let mut command = |verb: char, numbers: &[i64]| {
            // A line needs no letter after a move or another line.
            let implied = verb == 'l' && matches!(last_verb, 'm' | 'l');
            if !implied {
                data.push(verb);
            }
            for (index, &number) in numbers.iter().enumerate() {
                if (index > 0 || implied) && number >= 0 {
                    data.push(' ');
                }
                push_hundredths(&mut data, number);
            }
            last_verb = verb;
        };
        match *element {
            PathEl::MoveTo(to) => {
                command('m', &from_pen(to));
                start = fixed(to);
            }
            PathEl::LineTo(to) => match from_pen(to) {
                [x, 0] => command('h', &[x]),
                [0, y] => command('v', &[y]),
                both => command('l', &both),
            },
            PathEl::QuadTo(a, to) => command('q', [a, to].map(from_pen).as_flattened()),
            PathEl::CurveTo(a, b, to) => command('c', [a, b, to].map(from_pen).as_flattened()),
            PathEl::ClosePath => command('z', &[]),
        }
        pen = element.end_point().map_or(start, fixed);
    }
    data
}

fn push_hundredths(data: &mut String, hundredths: i64) {
    if hundredths < 0 {
        data.push('-');
    }
    let whole = hundredths.unsigned_abs() / 100;
    let fraction = hundredths.unsigned_abs() % 100;
    data.push_str(itoa::Buffer::new().format(whole));
    if fraction != 0 {
        data.push('.');
        data.push(char::from(b'0' + (fraction / 10) as u8));
        if !fraction.is_multiple_of(10) {
            data.push(char::from(b'0' + (fraction % 10) as u8));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::scene::path::{joined, polygon};

    #[test]
    fn path_data_is_relative_and_short() {
        let triangle = polygon([(1.0, 2.0), (3.5, 1.0), (3.5, 4.057)]);
        let second = polygon([(0.0, 0.0), (-0.05, 0.0)]);
        assert_eq!(path_data(&joined([triangle, second])), "m1 2 2.5-1v3.06zm-1-2h-0.05z");
    }

    #[test]
    fn decimals_keep_the_zeros_of_whole_numbers() {
        assert_eq!([100.0, 0.0, 1.50].map(|value| decimal(value, 2)), ["100", "0", "1.5"]);
    }
}
