//! A scene's items as the drawing operators of one page.

use std::io::{self, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use indexmap::IndexMap;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Name};

use super::fonts::Fonts;
use super::text::TextWriter;
use crate::scene::{
    Color, Item, Paint, Path, PathEl, Placed, Point, Scene, Symbol, Transform, path,
};

const FLUSH_BYTES: usize = 1 << 16;
/// A longer page goes on in another stream, so that it is never in memory twice.
const STREAM_BYTES: usize = 1 << 23;

/// What the pages refer to by name, and share.
#[derive(Default)]
pub(super) struct Resources {
    pub forms: IndexMap<u64, Arc<Symbol>>,
    pub fonts: Fonts,
}

/// Emits the compressed operators of a page, on which a pixel is `points` wide, as one stream or more.
pub(super) fn paint(
    scene: &Scene,
    points: f64,
    resources: &mut Resources,
    emit: &mut dyn FnMut(&[u8]),
) -> io::Result<()> {
    let canvas = scene.canvas();
    let content = Content::new();
    let text = TextWriter::default();
    let mut painter = Painter { stream: deflater(), content, text, resources, emit };
    let upside_down = [points, 0.0, 0.0, -points, 0.0, canvas.y1 * points];
    painter.content.transform(upside_down.map(|v| v as f32));
    let page_fill = scene.background.map(|color| Item::fill(path::rect(canvas), color));
    page_fill.iter().chain(&scene.items).try_for_each(|item| painter.item(item))?;
    painter.flush()?;
    painter.end_stream()
}

struct Painter<'a> {
    stream: ZlibEncoder<Vec<u8>>,
    content: Content,
    text: TextWriter,
    resources: &'a mut Resources,
    emit: &'a mut dyn FnMut(&[u8]),
}

impl Painter<'_> {
    fn item(&mut self, item: &Item) -> io::Result<()> {
        match item {
            Item::Shape(path, paint) => self.shape(path, paint),
            Item::Symbols { set, transform, paint } => self.symbols(set, *transform, paint),
            Item::Text(text) if self.resources.fonts.can_show(text) => {
                let [red, green, blue] = channels(text.color);
                self.content.set_fill_rgb(red, green, blue);
                self.text.show(text, &mut self.resources.fonts, &mut self.content);
                self.symbols(&text.line.rules, text.transform(), &Paint::fill(text.color));
            }
            Item::Text(text) => {
                self.symbols(&text.line.outlines, text.transform(), &Paint::fill(text.color));
            }
            Item::Group { transform, clip, items } => {
                self.enter(*transform);
                if let Some(clip) = clip {
                    trace(&mut self.content, &path::rect(*clip));
                    self.content.clip_nonzero().end_path();
                }
                items.iter().try_for_each(|item| self.item(item))?;
                self.content.restore_state();
            }
            Item::Cued(cued) => cued.items.iter().try_for_each(|item| self.item(item))?,
            Item::Comment(..) | Item::Faded(..) => {}
            Item::Mosaic(mosaic) => mosaic.write_items(&mut |item| self.item(item))?,
        }
        if self.content.len() > FLUSH_BYTES { self.flush() } else { Ok(()) }
    }

    fn symbols(&mut self, set: &[Placed], transform: Transform, paint: &Paint) {
        for Placed { symbol, x, y } in set {
            self.enter(transform.around(Transform::shift(*x, *y)));
            if let Paint { fill: Some(color), stroke: None } = *paint {
                let [red, green, blue] = channels(color);
                let name = form_name(symbol);
                self.content.set_fill_rgb(red, green, blue).x_object(Name(name.as_bytes()));
                self.resources.forms.entry(symbol.key).or_insert_with(|| symbol.clone());
            } else {
                self.shape(&symbol.path, paint);
            }
            self.content.restore_state();
        }
    }

    fn enter(&mut self, Transform { x, y, scale }: Transform) {
        self.content.save_state().transform([scale, 0.0, 0.0, scale, x, y].map(|v| v as f32));
    }

    fn shape(&mut self, path: &Path, paint: &Paint) {
        if path.elements().is_empty() {
            return;
        }
        let content = &mut self.content;
        if let Some([red, green, blue]) = paint.fill.map(channels) {
            content.set_fill_rgb(red, green, blue);
        }
        if let Some(stroke) = paint.stroke {
            let [red, green, blue] = channels(stroke.color);
            let (cap, join) = if stroke.round {
                (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin)
            } else {
                (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin)
            };
            content.set_stroke_rgb(red, green, blue).set_line_width(stroke.width as f32);
            content.set_line_cap(cap).set_line_join(join);
        }
        trace(content, path);
        match (paint.fill, paint.stroke) {
            (Some(_), Some(_)) => content.fill_nonzero_and_stroke(),
            (Some(_), None) => content.fill_nonzero(),
            (None, _) => content.stroke(),
        };
    }

    /// Compresses what has been painted so far, which keeps a large carpet's memory small.
    fn flush(&mut self) -> io::Result<()> {
        self.stream.write_all(&std::mem::replace(&mut self.content, Content::new()).finish())?;
        self.stream.write_all(b"\n")?;
        if self.stream.get_ref().len() > STREAM_BYTES { self.end_stream() } else { Ok(()) }
    }

    fn end_stream(&mut self) -> io::Result<()> {
        let stream = std::mem::replace(&mut self.stream, deflater());
        stream.finish().map(|data| (self.emit)(&data))
    }
}

pub(super) fn trace(content: &mut Content, path: &Path) {
    let short = |value: f64| ((value * 100.0).round() / 100.0) as f32;
    let cubic = |content: &mut Content, points: [Point; 3]| {
        let [[x1, y1], [x2, y2], [x, y]] = points.map(|point| [short(point.x), short(point.y)]);
        content.cubic_to(x1, y1, x2, y2, x, y);
    };
    let mut pen = Point::ZERO;
    for &element in path.elements() {
        match element {
            PathEl::MoveTo(to) => _ = content.move_to(short(to.x), short(to.y)),
            PathEl::LineTo(to) => _ = content.line_to(short(to.x), short(to.y)),
            PathEl::QuadTo(handle, to) => cubic(content, path::as_cubic(pen, handle, to)),
            PathEl::CurveTo(first, second, to) => cubic(content, [first, second, to]),
            PathEl::ClosePath => _ = content.close_path(),
        }
        pen = element.end_point().unwrap_or(pen);
    }
}

pub(super) fn deflater() -> ZlibEncoder<Vec<u8>> {
    ZlibEncoder::new(Vec::new(), Compression::new(4))
}

pub(super) fn form_name(symbol: &Symbol) -> String {
    format!("S{:x}", symbol.key)
}

fn channels(color: Color) -> [f32; 3] {
    color.0.map(|channel| f32::from(channel) / 255.0)
}
