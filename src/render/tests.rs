//! Scenes that are built by hand, and their files.

use std::sync::Arc;

use super::{Raster, pdf, svg};
use crate::scene::path::{circle, joined, polyline, rect};
use crate::scene::{
    Align, Color, EM, FaceData, Frames, Glyph, GlyphRun, Item, Mosaic, Paint, Placed, Point, Rect,
    Scene, ShapedLine, Symbol, Text, Tiles, Transform,
};

const RED: Color = Color::hex(0xcc2200);
const BLUE: Color = Color::hex(0x0044aa);

fn scene(items: Vec<Item>) -> Scene {
    Scene {
        width: 240,
        height: 240,
        background: None,
        dpi: None,
        title: String::new(),
        description: String::new(),
        items,
    }
}

fn clip(area: Rect, items: Vec<Item>) -> Item {
    Item::Group { transform: Transform::IDENTITY, clip: Some(area), items }
}

/// A digit of the embedded font, with a disc for its outline.
fn digit(face: &Arc<FaceData>, digit: u8, x: f64) -> Item {
    let glyphs = vec![Glyph { id: 19 + u16::from(digit), x: 0.0, y: 0.0, cluster: 0..1 }];
    let line = ShapedLine {
        string: digit.to_string().into(),
        runs: vec![GlyphRun { face: face.clone(), right_to_left: false, scale: 1.0, glyphs }],
        outlines: [Placed { symbol: Symbol::new(circle((512.0, -512.0), 512.0)), x: 0.0, y: 0.0 }]
            .into(),
        bounds: Rect::new(0.0, -EM / 2.0, EM / 2.0, 0.0),
        ..ShapedLine::default()
    };
    Item::Text(Text {
        line: line.into(),
        origin: Point::new(x, 50.0),
        size: 20.0,
        color: RED,
        align: Align::Left,
    })
}

fn face() -> Arc<FaceData> {
    Arc::new(FaceData { file: Arc::new(dejavu::sans::regular()), index: 0, weight: None })
}

/// A row of rings.
struct Rings;

fn ring(x: f64) -> Item {
    Item::stroke(circle((x + 15.0, 15.0), 11.0), BLUE, 3.0)
}

impl Mosaic for Rings {
    fn pitch(&self) -> f64 {
        30.0
    }

    fn grid(&self) -> (usize, usize) {
        (4, 1)
    }

    fn items(&self, emit: &mut dyn FnMut(Item)) {
        [0.0, 30.0, 60.0, 90.0].map(ring).into_iter().for_each(emit);
    }

    fn tiles(&self) -> Tiles {
        Tiles { kinds: vec![vec![ring(0.0)]], cells: vec![0; 4] }
    }
}

fn svg_text(scene: &Scene) -> String {
    let mut file = Vec::new();
    svg::write(scene, &mut file, &|_| ()).unwrap();
    String::from_utf8(file).unwrap()
}

/// `tests/renderers` has a second renderer draw each stored SVG as the PNG beside it.
#[test]
fn a_clipped_svg_has_no_clip_and_matches_its_references() {
    let frame = joined([
        rect(Rect::new(0.0, 0.0, 120.0, 120.0)),
        circle((60.0, 60.0), 50.0).reverse_subpaths(),
    ]);
    let disc = Symbol::new(circle((0.0, 0.0), 4.0));
    let discs = (0..6).map(|i| Placed { symbol: disc.clone(), x: 10.0 * f64::from(i), y: 42.0 });
    let zigzag = polyline([(0.0, 60.0), (50.0, 70.0), (60.0, 130.0), (70.0, 60.0), (130.0, 65.0)]);
    let items = vec![
        Item::fill(frame, RED),
        Item::Mosaic(Arc::new(Rings)),
        Item::Shape(zigzag, Paint::sharp_stroke(BLUE, 6.0)),
        Item::Symbols {
            set: discs.collect(),
            transform: Transform { scale: 2.0, ..Transform::IDENTITY },
            paint: Paint::stroke(BLUE, 1.0).filled(RED),
        },
        digit(&face(), 1, 15.0),
        clip(
            Rect::new(50.0, 35.0, 200.0, 55.0),
            vec![Item::stroke(polyline([(0.0, 0.0), (120.0, 50.0)]), BLUE, 20.0)],
        ),
    ];
    for (name, area) in [
        ("wide", Rect::new(20.0, 10.0, 100.0, 100.0)),
        ("narrow", Rect::new(45.0, 15.0, 104.0, 84.0)),
    ] {
        let scene = scene(vec![Item::group(
            Transform { scale: 2.0, ..Transform::IDENTITY },
            vec![clip(area, items.clone())],
        )]);
        let text = svg_text(&scene);
        assert!(
            !text.contains("clip") && text.lines().next().unwrap().contains(r#"stroke="none""#)
        );
        let pixels = Raster::new(&scene).image();
        let stem = format!("{}/tests/references/clipped-{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("KILIM_BLESS").is_some() {
            std::fs::write(format!("{stem}.svg"), &text).unwrap();
            pixels.save(format!("{stem}.png")).unwrap();
        }
        let stored = std::fs::read_to_string(format!("{stem}.svg")).unwrap();
        assert!(text.lines().eq(stored.lines()), "{name}");
        let stored = image::open(format!("{stem}.png")).unwrap().into_rgba8();
        assert_eq!(stored.dimensions(), (240, 240));
        assert!(pixels.iter().zip(stored.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{name}");
    }
}

#[test]
fn a_clip_leaves_the_inside_untouched_and_drops_the_outside() {
    let clipped = scene(vec![clip(Rect::new(0.0, 0.0, 30.0, 30.0), vec![ring(0.0), ring(30.0)])]);
    let plain = scene(vec![Item::group(Transform::IDENTITY, vec![ring(0.0)])]);
    assert_eq!(svg_text(&clipped), svg_text(&plain));
}

#[test]
fn texts_and_strokes_are_measured_in_pixels() {
    let texts = clip(
        Rect::new(0.0, 0.0, 60.0, 60.0),
        vec![digit(&face(), 1, 5.0), digit(&face(), 2, 70.0)],
    );
    let items =
        vec![texts, Item::Mosaic(Arc::new(Rings)), Item::stroke(circle((9.0, 9.0), 5.0), RED, 4.0)];
    let scene = scene(vec![Item::group(Transform { x: 1.0, y: 0.0, scale: 2.0 }, items)]);
    let found: Vec<_> =
        scene.texts().iter().map(|text| (text.string, text.size, text.bounds)).collect();
    assert_eq!(found, [("1", 40.0, Rect::new(11.0, 80.0, 31.0, 100.0))]);
    assert_eq!(scene.thinnest_stroke(), Some(6.0));
    assert!(size_of::<Text>() <= 40);
}

#[test]
fn the_pages_of_a_pdf_share_their_fonts() {
    struct Counting(Arc<FaceData>);
    impl Frames for Counting {
        fn count(&self) -> usize {
            3
        }
        fn scene(&self, index: usize) -> Scene {
            scene(vec![digit(&self.0, index as u8, 10.0)])
        }
        fn delay(&self, _: usize) -> u16 {
            0
        }
        fn colors(&self) -> Vec<Color> {
            Vec::new()
        }
    }
    let mut file = Vec::new();
    pdf::write_pages(&Counting(face()), &mut file, &|_| ()).unwrap();
    assert_eq!(String::from_utf8_lossy(&file).matches("/FontFile2").count(), 1);
    assert_eq!(hayro_syntax::Pdf::new(file).unwrap().pages().len(), 3);
}
