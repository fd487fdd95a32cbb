//! SVG as resvg draws it.

use std::collections::HashSet;

use image::RgbaImage;
use resvg::{tiny_skia, usvg};

use crate::samples::{FIGURES, unlike};
use crate::{ONE_DIGIT, Sandbox, repository, worst_block};

/// With premultiplied alpha.
fn drawn_by_resvg(svg: &str, (width, height): (u32, u32)) -> RgbaImage {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    let scale = width as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take()).unwrap()
}

#[test]
fn a_second_renderer_draws_our_svg_as_our_png() {
    const SAFE: [&str; 9] = ["svg", "title", "desc", "g", "defs", "use", "rect", "circle", "path"];
    let sandbox = Sandbox::new();
    let mut seen = HashSet::new();
    for (_, line) in FIGURES {
        let ours = sandbox.png(line);
        let svg = sandbox.text(line, "svg");
        let document = usvg::roxmltree::Document::parse(&svg).unwrap();
        assert!(
            document
                .descendants()
                .filter(|n| n.is_element())
                .all(|n| SAFE.contains(&n.tag_name().name()))
        );
        let theirs = drawn_by_resvg(&svg, ours.dimensions());
        let worst = worst_block(&ours, &theirs);
        assert!(worst <= ONE_DIGIT, "{line}: {worst}");
        // At a given width, cells end inside pixels, and only the PNG moves them to whole ones.
        if !line.contains("--width") && !line.contains("--preset") {
            assert!(unlike(&ours, &theirs, 64) < 0.001, "{line}");
        }
        assert!(seen.insert(ours.into_raw()), "{line} repeats another figure");
    }
}

#[test]
fn the_second_renderer_notices_one_changed_digit() {
    let sandbox = Sandbox::new();
    for (digit, other) in [(8, 9), (3, 8), (5, 6), (0, 8)] {
        let line = |digit| {
            sandbox.write("weights", format!("1{digit} 2\n3 4"));
            "queens weights --place none --bare"
        };
        let svg = sandbox.text(line(digit), "svg");
        let png = sandbox.png(line(other));
        let worst = worst_block(&png, &drawn_by_resvg(&svg, png.dimensions()));
        assert!(worst > ONE_DIGIT, "{digit} against {other}: {worst}");
    }
}

/// The unit tests of `src/render` hold both files to a scene with every kind of item under a clip.
#[test]
fn a_clipped_svg_shows_the_rasters_picture() {
    for name in ["wide", "narrow"] {
        let stored =
            |extension| repository(&format!("tests/references/clipped-{name}.{extension}"));
        let ours = image::open(stored("png")).unwrap().into_rgba8();
        let theirs =
            drawn_by_resvg(&std::fs::read_to_string(stored("svg")).unwrap(), ours.dimensions());
        for ((x, y, ours), theirs) in ours.enumerate_pixels().zip(theirs.pixels()) {
            let red = (u32::from(ours[0]) * u32::from(ours[3]) / 255) as u8;
            let gap = ours[3].abs_diff(theirs[3]).max(red.abs_diff(theirs[0]));
            assert!(gap < 100, "{name}: ({x}, {y}) differs by {gap}");
        }
    }
}
