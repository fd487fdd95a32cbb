//! One vector PDF page, with each glyph as a form.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::write::ZlibEncoder;
use pdf_writer::types::{LineCapStyle, LineJoinStyle};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, TextStr};

use super::Progress;
use crate::scene::{Color, Item, Paint, Path, PathEl, Point, Rect, Scene, Symbol, Transform, path};

/// Readers and LaTeX refuse a page with a longer side, in points.
const MAX_PAGE: f64 = 14_400.0;

pub(super) fn write(scene: &Scene, out: &mut dyn Write, _: Progress<'_>) -> io::Result<()> {
    let canvas = Rect::new(0.0, 0.0, scene.width as f64, scene.height as f64);
    let points = (72.0 / scene.dpi.unwrap_or(96.0)).min(MAX_PAGE / canvas.size().max_side());
    let page_box = canvas.scale_from_origin(points);

    let mut painter =
        Painter { stream: deflater(), content: Content::new(), forms: BTreeMap::new() };
    painter.content.transform([points, 0.0, 0.0, -points, 0.0, page_box.y1].map(|v| v as f32));
    let page_fill = scene.background.map(|color| Item::fill(path::rect(canvas), color));
    page_fill.iter().chain(&scene.items).try_for_each(|item| painter.item(item))?;
    painter.flush()?;

    let mut next = Ref::new(1);
    let [catalog, pages, page_id, contents, info] = std::array::from_fn(|_| next.bump());
    let forms: Vec<_> = painter.forms.into_values().map(|symbol| (next.bump(), symbol)).collect();
    let mut pdf = Pdf::new();
    // pdfTeX warns about included files that are newer than its own 1.5.
    pdf.set_version(1, 4);
    pdf.catalog(catalog).pages(pages);
    pdf.pages(pages).kids([page_id]).count(1);
    pdf.document_info(info)
        .title(TextStr(&scene.title))
        .subject(TextStr(&scene.description))
        .producer(TextStr("kilim"));
    let mut page = pdf.page(page_id);
    page.parent(pages).media_box(pdf_rect(page_box)).contents(contents);
    let names: Vec<_> = forms.iter().map(|(id, symbol)| (form_name(symbol), *id)).collect();
    page.resources().x_objects().pairs(names.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
    page.finish();
    pdf.stream(contents, &painter.stream.finish()?).filter(Filter::FlateDecode);
    let mut stream = deflater();
    for (id, symbol) in forms {
        let mut content = Content::new();
        trace(&mut content, &symbol.path);
        content.fill_nonzero();
        stream.write_all(&content.finish())?;
        let data = stream.reset(Vec::new())?;
        let mut form = pdf.form_xobject(id, &data);
        // The margin keeps readers from clipping the smoothed edge.
        form.bbox(pdf_rect(symbol.bounds.inflate(200.0, 200.0))).filter(Filter::FlateDecode);
        form.resources();
    }
    out.write_all(&pdf.finish())
}

struct Painter {
    stream: ZlibEncoder<Vec<u8>>,
    content: Content,
    forms: BTreeMap<u64, Arc<Symbol>>,
}

impl Painter {
    fn item(&mut self, item: &Item) -> io::Result<()> {
        match item {
            Item::Shape(path, paint) => self.shape(path, paint),
            Item::Symbols { set, transform, paint } => {
                for placed in set.iter() {
                    self.enter(transform.around(Transform::shift(placed.x, placed.y)));
                    if let Paint { fill: Some(color), stroke: None } = *paint {
                        let [red, green, blue] = channels(color);
                        let name = form_name(&placed.symbol);
                        self.content.set_fill_rgb(red, green, blue).x_object(Name(name.as_bytes()));
                        self.forms
                            .entry(placed.symbol.key)
                            .or_insert_with(|| placed.symbol.clone());
                    } else {
                        self.shape(&placed.symbol.path, paint);
                    }
                    self.content.restore_state();
                }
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
            Item::Mosaic(mosaic) => {
                let mut result = Ok(());
                mosaic.items(&mut |item| {
                    if result.is_ok() {
                        result = self.item(&item).and_then(|()| self.flush());
                    }
                });
                result?;
            }
        }
        Ok(())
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
            let (cap, join) = match stroke.round {
                true => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
                false => (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin),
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
        self.stream.write_all(b"\n")
    }
}

fn trace(content: &mut Content, path: &Path) {
    let rounded = |point: Point| [point.x, point.y].map(|v| ((v * 100.0).round() / 100.0) as f32);
    let cubic = |content: &mut Content, points: [Point; 3]| {
        let [[x1, y1], [x2, y2], [x, y]] = points.map(rounded);
        content.cubic_to(x1, y1, x2, y2, x, y);
    };
    let mut pen = Point::ZERO;
    for element in path.elements() {
        pen = match *element {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => {
                let [x, y] = rounded(to);
                let moves = matches!(element, PathEl::MoveTo(_));
                if moves {
                    content.move_to(x, y)
                } else {
                    content.line_to(x, y)
                };
                to
            }
            PathEl::QuadTo(handle, to) => {
                cubic(content, [pen.lerp(handle, 2.0 / 3.0), to.lerp(handle, 2.0 / 3.0), to]);
                to
            }
            PathEl::CurveTo(first, second, to) => {
                cubic(content, [first, second, to]);
                to
            }
            PathEl::ClosePath => {
                content.close_path();
                pen
            }
        };
    }
}

fn deflater() -> ZlibEncoder<Vec<u8>> {
    ZlibEncoder::new(Vec::new(), Compression::new(4))
}

fn form_name(symbol: &Symbol) -> String {
    format!("S{:x}", symbol.key)
}

fn channels(color: Color) -> [f32; 3] {
    color.0.map(|channel| f32::from(channel) / 255.0)
}

fn pdf_rect(rect: Rect) -> pdf_writer::Rect {
    pdf_writer::Rect::new(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32)
}
