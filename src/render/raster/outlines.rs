//! Marks to pixels. The only file that knows the rasteriser, whose API changes often.

use image::RgbaImage;
use kurbo::{Affine, Cap, Join};
use vello_cpu::color::AlphaColor;
use vello_cpu::{
    Level, PixmapMut, RasterizerSettings, RenderContext, RenderSettings, Resources, TargetInit,
};

use super::marks::{Mark, Outline};
use crate::scene::{Color, Paint, Path, Rect, Transform};

/// A wide band is painted in pieces, so that pieces without a mark cost nothing.
const PIECE_WIDTH: u32 = 2048;

/// Paints marks over a premultiplied band whose first row is `top`.
pub(super) fn paint(band: &mut RgbaImage, top: u32, marks: &[&Mark]) {
    let (stride, rows) = (band.width() as usize * 4, band.height());
    for start in (0..band.width()).step_by(PIECE_WIDTH as usize) {
        let end = (start + PIECE_WIDTH).min(band.width());
        let piece = Rect::new(start.into(), top.into(), end.into(), (top + rows).into());
        let inside: Vec<_> = marks.iter().copied().filter(|m| m.bounds.overlaps(piece)).collect();
        let Some(reach) = inside.iter().map(|mark| mark.bounds).reduce(|a, b| a.union(b)) else {
            continue;
        };
        let reach = reach.expand().intersect(piece);
        if reach.is_zero_area() {
            continue;
        }
        let bytes = reach.x0 as usize * 4..reach.x1 as usize * 4;
        let (skipped, height) = (reach.y0 as usize - top as usize, reach.height() as usize);
        let mut pixels = Vec::with_capacity(bytes.len() * height);
        for row in band.chunks_exact(stride).skip(skipped).take(height) {
            pixels.extend_from_slice(&row[bytes.clone()]);
        }
        let view = Affine::translate((-reach.x0, -reach.y0));
        rasterise(&mut pixels, (reach.width() as u16, height as u16), view, inside);
        let rows = band.chunks_exact_mut(stride).skip(skipped);
        for (row, painted) in rows.zip(pixels.chunks_exact(bytes.len())) {
            row[bytes.clone()].copy_from_slice(painted);
        }
    }
}

/// Paints marks, seen through `view`, over premultiplied RGBA pixels.
pub(super) fn rasterise<'a>(
    pixels: &mut [u8],
    (width, height): (u16, u16),
    view: Affine,
    marks: impl IntoIterator<Item = &'a Mark>,
) {
    // Wider instruction sets fuse multiplications, which would make the bytes depend on the CPU.
    let settings = RenderSettings { level: Level::baseline(), ..RenderSettings::default() };
    let mut context = RenderContext::new_with(width, height, settings);
    for mark in marks {
        if let Some(clip) = &mark.clip {
            context.set_transform(view);
            context.push_clip_rect(clip);
        }
        match &mark.outline {
            Outline::Path(path) => draw(&mut context, path, mark.paint, view, mark.transform),
            Outline::Symbols(set) => {
                for placed in set.iter() {
                    let transform = mark.transform.around(Transform::shift(placed.x, placed.y));
                    draw(&mut context, &placed.symbol.path, mark.paint, view, transform);
                }
            }
        }
        if mark.clip.is_some() {
            context.pop_clip();
        }
    }
    context.flush();
    if let Some(target) = PixmapMut::new(width, height, pixels) {
        let over = RasterizerSettings { target_init: TargetInit::SrcOver, ..Default::default() };
        context.render_with(target, &mut Resources::new(), over);
    }
}

fn draw(context: &mut RenderContext, path: &Path, paint: Paint, view: Affine, at: Transform) {
    let solid = |Color([red, green, blue])| AlphaColor::from_rgb8(red, green, blue);
    context.set_transform(view * Affine::new([at.scale, 0.0, 0.0, at.scale, at.x, at.y]));
    if let Some(color) = paint.fill {
        context.set_paint(solid(color));
        context.fill_path(path);
    }
    if let Some(pen) = paint.stroke {
        let (cap, join) =
            if pen.round { (Cap::Round, Join::Round) } else { (Cap::Square, Join::Miter) };
        context.set_stroke(kurbo::Stroke::new(pen.width).with_caps(cap).with_join(join));
        context.set_paint(solid(pen.color));
        context.stroke_path(path);
    }
}
