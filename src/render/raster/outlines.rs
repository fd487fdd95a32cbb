//! Shapes to pixels. The only file that knows the rasteriser, whose API changes often.

use std::ops::Range;

use image::RgbaImage;
use kurbo::Affine;
use vello_cpu::color::AlphaColor;
use vello_cpu::{
    Level, PixmapMut, RasterizerSettings, RenderContext, RenderSettings, Resources, TargetInit,
};

use super::flat_shapes::{FlatShape, Outline};
use crate::scene::{Color, Path, Rect, View};

/// A wide band is painted in pieces, so that pieces without a shape cost nothing.
const PIECE_WIDTH: u32 = 2048;

/// A rectangle of a band, with the shapes that reach into it.
struct BandPiece<'a> {
    /// Counted from the first of the columns and rows that it was cut from.
    columns: Range<usize>,
    rows: Range<usize>,
    to_piece: Affine,
    shapes: Vec<&'a FlatShape>,
}

/// The parts of a band that shapes may touch.
fn pieces<'a>(
    columns: Range<u32>,
    rows: Range<u32>,
    shapes: &[&'a FlatShape],
) -> Vec<BandPiece<'a>> {
    let piece = |start: u32| {
        let end = (start + PIECE_WIDTH).min(columns.end);
        let whole = Rect::new(start.into(), rows.start.into(), end.into(), rows.end.into());
        let shapes: Vec<_> = shapes.iter().copied().filter(|m| m.bounds.overlaps(whole)).collect();
        let reach = shapes.iter().map(|shape| shape.bounds).reduce(|a, b| a.union(b))?;
        let reach = reach.expand().intersect(whole);
        // Whole rows are painted in place, which saves more than a narrow margin costs.
        let is_wide =
            2.0 * reach.width() > columns.len() as f64 && whole.width() == columns.len() as f64;
        let Rect { x0, y0, x1, y1 } =
            if is_wide { Rect { x0: whole.x0, x1: whole.x1, ..reach } } else { reach };
        (x0 < x1 && y0 < y1).then(|| BandPiece {
            columns: (x0 as u32 - columns.start) as usize..(x1 as u32 - columns.start) as usize,
            rows: (y0 - whole.y0) as usize..(y1 - whole.y0) as usize,
            to_piece: Affine::translate((-x0, -y0)),
            shapes,
        })
    };
    columns.clone().step_by(PIECE_WIDTH as usize).filter_map(piece).collect()
}

/// Paints shapes over premultiplied pixels whose first is at `left` and `top`.
pub(super) fn paint(band: &mut RgbaImage, (left, top): (u32, u32), shapes: &[&FlatShape]) {
    let stride = band.width() as usize * 4;
    for piece in pieces(left..left + band.width(), top..top + band.height(), shapes) {
        let size = (piece.columns.len(), piece.rows.len());
        let paint = |pixels: &mut [u8]| rasterise(pixels, size, piece.to_piece, &piece.shapes);
        let bytes = piece.columns.start * 4..piece.columns.end * 4;
        if bytes.len() == stride {
            paint(&mut (**band)[piece.rows.start * stride..piece.rows.end * stride]);
            continue;
        }
        let mut pixels = Vec::with_capacity(bytes.len() * piece.rows.len());
        for row in band.chunks_exact(stride).take(piece.rows.end).skip(piece.rows.start) {
            pixels.extend_from_slice(&row[bytes.clone()]);
        }
        paint(&mut pixels);
        let rows = band.chunks_exact_mut(stride).skip(piece.rows.start);
        for (row, painted) in rows.zip(pixels.chunks_exact(bytes.len())) {
            row[bytes.clone()].copy_from_slice(painted);
        }
    }
}

/// Paints shapes over premultiplied RGBA pixels, to which `onto` takes their own.
pub(super) fn rasterise(
    pixels: &mut [u8],
    size: (usize, usize),
    onto: Affine,
    shapes: &[&FlatShape],
) {
    let (width, height) = (size.0 as u16, size.1 as u16);
    // Wider instruction sets fuse multiplications, which would make the bytes depend on the CPU.
    let settings = RenderSettings { level: Level::baseline(), ..RenderSettings::default() };
    let mut context = RenderContext::new_with(width, height, settings);
    for shape in shapes {
        let View { at, clip } = shape.view;
        if let Some(clip) = &clip {
            context.set_transform(onto);
            context.push_clip_rect(clip);
        }
        match &shape.outline {
            Outline::Path(path) => draw(&mut context, path, shape, onto * at.affine()),
            Outline::Symbols(set) => {
                for placed in set.iter() {
                    let transform = onto * at.around(placed.shift()).affine();
                    draw(&mut context, &placed.symbol.path, shape, transform);
                }
            }
        }
        if clip.is_some() {
            context.pop_clip();
        }
    }
    context.flush();
    if let Some(target) = PixmapMut::new(width, height, pixels) {
        let over = RasterizerSettings { target_init: TargetInit::SrcOver, ..Default::default() };
        context.render_with(target, &mut Resources::new(), over);
    }
}

fn draw(context: &mut RenderContext, path: &Path, shape: &FlatShape, transform: Affine) {
    let paint = shape.paint;
    let solid = |Color([red, green, blue])| {
        AlphaColor::from_rgb8(red, green, blue).with_alpha(shape.opacity)
    };
    context.set_transform(transform);
    if let Some(color) = paint.fill {
        context.set_paint(solid(color));
        context.fill_path(path);
    }
    if let Some(pen) = paint.stroke {
        context.set_stroke(pen.style());
        context.set_paint(solid(pen.color));
        context.stroke_path(path);
    }
}
