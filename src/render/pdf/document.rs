//! The file around the pages: their tree, their shared resources and the document's words.

use std::io::{self, Write};

use pdf_writer::{Content, Filter, Finish, Name, Pdf, Ref, TextStr, writers};

use super::painter::{Resources, deflater, form_name, paint, trace};
use crate::scene::{Frames, Progress, Rect, Symbol};

/// Readers and LaTeX refuse a page with a longer side, in points.
const MAX_PAGE: f64 = 14_400.0;

/// A page for each frame. Only one scene is held at a time.
pub(crate) fn write_pages(
    frames: &dyn Frames,
    out: &mut dyn Write,
    progress: Progress<'_>,
) -> io::Result<()> {
    let count = frames.count();
    let mut resources = Resources::default();
    // Whether a font can be subset shows only once its glyphs are known. If one cannot, the pages
    // are painted again with its text as outlines.
    loop {
        let mut next = Ref::new(1);
        let [catalog, tree, shared, info] = std::array::from_fn(|_| next.bump());
        let mut pdf = Pdf::new();
        // pdfTeX warns about included files that are newer than its own 1.5.
        pdf.set_version(1, 5);
        pdf.catalog(catalog).pages(tree);
        let mut pages = Vec::with_capacity(count);
        for index in 0..count {
            let scene = frames.scene(index);
            if index == 0 {
                pdf.document_info(info)
                    .title(TextStr(&scene.title))
                    .subject(TextStr(&scene.description))
                    .producer(TextStr("kilim"));
            }
            let canvas = scene.canvas();
            let points = (72.0 / scene.resolution()).min(MAX_PAGE / canvas.size().max_side());
            let page = next.bump();
            let mut streams = Vec::new();
            paint(&scene, points, &mut resources, &mut |data| {
                streams.push(next.bump());
                pdf.stream(streams[streams.len() - 1], data).filter(Filter::FlateDecode);
            })?;
            let mut entry = pdf.page(page);
            entry.parent(tree).media_box(pdf_rect(canvas.scale_from_origin(points)));
            match streams[..] {
                [only] => entry.contents(only),
                _ => entry.contents_array(streams),
            };
            entry.pair(Name(b"Resources"), shared);
            pages.push(page);
            progress((index + 1) as f64 / count as f64);
        }
        pdf.pages(tree).kids(pages).count(count as i32);

        let Some(fonts) = resources.fonts.embed(&mut pdf, &mut next)? else { continue };
        let mut forms = Vec::new();
        for symbol in resources.forms.values() {
            let id = next.bump();
            write_form(&mut pdf, id, symbol)?;
            forms.push((form_name(symbol), id));
        }
        let mut dictionary = pdf.indirect(shared).start::<writers::Resources<'_>>();
        dictionary.x_objects().pairs(forms.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        dictionary.fonts().pairs(fonts.iter().map(|(name, id)| (Name(name.as_bytes()), *id)));
        dictionary.finish();
        return out.write_all(&pdf.finish());
    }
}

fn write_form(pdf: &mut Pdf, id: Ref, symbol: &Symbol) -> io::Result<()> {
    let mut content = Content::new();
    let mut stream = deflater();
    trace(&mut content, &symbol.path);
    content.fill_nonzero();
    stream.write_all(&content.finish())?;
    let data = stream.finish()?;
    let mut form = pdf.form_xobject(id, &data);
    // The margin keeps readers from clipping the smoothed edge.
    form.bbox(pdf_rect(symbol.bounds.inflate(200.0, 200.0))).filter(Filter::FlateDecode);
    form.resources();
    Ok(())
}

fn pdf_rect(rect: Rect) -> pdf_writer::Rect {
    pdf_writer::Rect::new(rect.x0 as f32, rect.y0 as f32, rect.x1 as f32, rect.y1 as f32)
}
