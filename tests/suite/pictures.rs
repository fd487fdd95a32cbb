//! Pictures against references, against a second renderer, and against what they should show.

use std::collections::HashSet;
use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, RgbaImage, imageops};
use kilim::queens::{Board, Solver};
use kilim::{Figure, Format};
use resvg::{tiny_skia, usvg};

use crate::sandbox::{Sandbox, repository};

/// One of each kind of figure, with the name of its reference.
const FIGURES: [(&str, &str); 32] = [
    ("carpet", "carpet 7"),
    ("one-snake", "carpet 1"),
    ("highlight", "carpet 9 --highlight 4,5 --cell 40"),
    ("track", "carpet 9 --track --cell 48"),
    ("dominoes", "carpet 9 --dominoes --theme dark --cell 40"),
    ("cell-labels", "carpet 6 --labels cells --coords 0"),
    ("carpet-steps", "carpet 5 --steps --cell 24"),
    ("crop", "carpet 30 --crop 3:8,14:22 --cell 40"),
    ("small-cells", "carpet 60 --cell 5"),
    ("print", "carpet 9 --pattern random --theme print --cell 40"),
    ("sheet", "carpet 7 8 --cell 32"),
    ("folded", "carpet 15 --shape 2x60 --width 500"),
    ("faults", "carpet --from carpet-wrong.txt"),
    ("paper", "carpet 9 --preset paper --dpi 144"),
    (
        "carpet-marks",
        "carpet 9 --cell 40 --show axes --mark tail:8=end --shade snake:4=four --brace left:1..5=H --arrow 1:1,1:5",
    ),
    ("best", "queens board.txt --cell 48"),
    ("queens", "queens board.csv --heat --theme dark"),
    ("print-heat", "queens board.txt --heat --theme print --cell 40"),
    ("attacks", "queens board.txt --place d5,b8 --attacks --cell 40"),
    ("top", "queens board.txt --top 2 --cell 30"),
    ("blocked", "queens blocked.txt --cell 32"),
    ("invalid", "queens --place a8,b7,e7 --cell 32"),
    ("unique", "queens --size 7 --unique --cell 14"),
    ("queens-steps", "queens --size 4 --steps --cell 30"),
    ("masks", "queens --size 6 --place b6,d5 --masks --cell 40"),
    ("permutations", "queens --size 4 --random --steps --search permutations --cell 36"),
    ("bound", "queens --size 4 --random --seed 7 --steps 14 --search bound"),
    ("tree", "queens --size 4 --tree --cell 16"),
    ("named-tree", "queens --size 6 --fix b6 --block a1 --random --tree --search bound --cell 24"),
    (
        "diagonals",
        "queens --size 6 --place 2:5,5:2 --labels r+c --cell 48 --shade rising:1:6=7 --arrow 2:5,5:2 --write 1:1=x",
    ),
    ("slide", "queens --size 5 --preset slide --width 640"),
    ("queens-crop", "queens board.txt --crop 2:5,2:6 --cell 48"),
];
/// Two renderers stay within this of each other in [`worst_block`], and another digit does not.
pub const ONE_DIGIT: i32 = 40;

#[track_caller]
pub fn worst_block(a: &RgbaImage, b: &RgbaImage) -> i32 {
    worst_of_blocks(4, a, b)
}

/// The most by which the mean of a channel differs in any square block of this many pixels a side.
#[track_caller]
pub fn worst_of_blocks(side: u32, a: &RgbaImage, b: &RgbaImage) -> i32 {
    assert_eq!(a.dimensions(), b.dimensions());
    let across = a.width().div_ceil(side);
    let mut sums = vec![[0; 4]; (across * a.height().div_ceil(side)) as usize];
    for ((x, y, a), b) in a.enumerate_pixels().zip(b.pixels()) {
        let sum = &mut sums[(y / side * across + x / side) as usize];
        (0..4).for_each(|c| sum[c] += i32::from(a[c]) - i32::from(b[c]));
    }
    sums.iter().flatten().map(|sum| sum.abs() / (side * side) as i32).max().unwrap()
}

fn drawn_by_resvg(svg: &str, (width, height): (u32, u32)) -> RgbaImage {
    let tree = usvg::Tree::from_str(svg, &Default::default(), &Default::default()).unwrap();
    let mut pixmap = tiny_skia::Pixmap::new(width, height).unwrap();
    let scale = width as f32 / tree.size().width();
    resvg::render(&tree, tiny_skia::Transform::from_scale(scale, scale), &mut pixmap.as_mut());
    RgbaImage::from_raw(width, height, pixmap.take()).unwrap()
}

/// The share of pixels in which a channel differs by more than `tolerance`.
#[track_caller]
fn unlike(a: &RgbaImage, b: &RgbaImage, tolerance: u8) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        (0..4).any(|c| a[c].abs_diff(b[c]) > tolerance)
    };
    a.pixels().zip(b.pixels()).filter(differs).count() as f64 / a.pixels().len() as f64
}

/// With `KILIM_BLESS=1` the references are written anew, to be looked at before they are committed.
#[test]
fn pictures_match_their_references() {
    let sandbox = Sandbox::new();
    for (name, line) in FIGURES {
        let path = repository(&format!("tests/references/{name}.png"));
        if std::env::var_os("KILIM_BLESS").is_some() {
            std::fs::write(&path, sandbox.ok(&format!("{line} --format png")).bytes).unwrap();
        }
        assert_eq!(
            unlike(&sandbox.png(line), &image::open(path).unwrap().into(), 1),
            0.0,
            "{line}"
        );
    }
}

#[test]
fn a_second_renderer_draws_our_svg_as_our_png() {
    const SAFE: [&str; 9] = ["svg", "title", "desc", "g", "defs", "use", "rect", "circle", "path"];
    let sandbox = Sandbox::new();
    let mut seen = HashSet::new();
    for (_, line) in FIGURES {
        let ours = sandbox.png(line);
        let svg = sandbox.ok(&format!("{line} --format svg")).out;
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
        let svg = sandbox.ok(&format!("{} --format svg", line(digit))).out;
        let png = sandbox.png(line(other));
        let worst = worst_block(&png, &drawn_by_resvg(&svg, png.dimensions()));
        assert!(worst > ONE_DIGIT, "{digit} against {other}: {worst}");
    }
}

#[test]
fn every_frame_is_its_steps_own_picture() {
    let sandbox = Sandbox::new();
    for line in [
        "carpet 12 --steps --track --width 333",
        "carpet 40 --steps 30.. --cell 3 --transparent",
        "queens --size 5 --random --steps --search bound --masks --cell 30 --mark 3/a1=x",
        "queens --size 4 --tree --steps --cell 12",
    ] {
        sandbox.ok(&format!("{line} -o a.apng -o 'frames/{{n}}.png'"));
        let mut numbers: Vec<usize> = sandbox
            .list("frames")
            .iter()
            .map(|name| name.trim_end_matches(".png").parse().unwrap())
            .collect();
        numbers.sort_unstable();
        let frames = PngDecoder::new(Cursor::new(sandbox.read("a.apng")))
            .unwrap()
            .apng()
            .unwrap()
            .into_frames()
            .collect_frames()
            .unwrap();
        assert_eq!(frames.len(), numbers.len());
        for (frame, number) in frames.iter().zip(numbers) {
            let still = image::open(sandbox.path(&format!("frames/{number}.png"))).unwrap().into();
            assert_eq!(unlike(frame.buffer(), &still, 2), 0.0, "{line}: step {number}");
        }
        std::fs::remove_dir_all(sandbox.path("frames")).unwrap();
    }
}

#[test]
fn nothing_is_clipped_by_the_edge_of_the_page() {
    let sandbox = Sandbox::new();
    let long_title = format!("carpet 2 --title '{}'", "A title that wraps. ".repeat(9));
    // A figure for a paper ends where its ink does.
    for line in
        FIGURES.into_iter().filter(|(name, _)| *name != "paper").map(|(_, line)| line).chain([
            &long_title,
            "queens --random --size 12 --width 400",
            "carpet 5000 --crop 999:1001,1:2",
        ])
    {
        let picture = sandbox.png(line);
        let is_edge =
            |x, y| x < 4 || y < 4 || x + 4 >= picture.width() || y + 4 >= picture.height();
        assert!(
            picture.enumerate_pixels().all(|(x, y, p)| !is_edge(x, y) || *p == picture[(0, 0)]),
            "{line}"
        );
    }
}

#[test]
fn n_500_at_16_pixels_shows_every_turn() {
    let picture = Sandbox::new().png("carpet 500 --cell 16 --bare");
    assert_eq!(picture.dimensions(), (501 * 16, 250 * 16));
    let is_marked = |&(x, y): &(u32, u32)| {
        (6..10).any(|i| (6..10).any(|j| picture[(16 * x + i, 16 * y + j)].0 == [255; 4]))
    };
    assert_eq!(
        (0..501).flat_map(|x| (0..250).map(move |y| (x, y))).filter(is_marked).count(),
        62_251
    );
}

#[test]
fn the_tinted_squares_are_the_queens() {
    let sandbox = Sandbox::new();
    let picture = sandbox.png("queens board.txt --bare");
    let squares = (1..=8).flat_map(|row| (1..=8).map(move |column| [row, column]));
    let tinted = squares.filter(|[row, column]| {
        picture[(64 * column - 60, 64 * row - 32)].0 == [0xf8, 0xc6, 0x53, 0xff]
    });
    assert_eq!(
        serde_json::json!(tinted.collect::<Vec<_>>()),
        sandbox.json("queens board.txt")[0]["queens"]
    );
}

#[test]
fn a_crop_is_a_part_of_the_whole() {
    let sandbox = Sandbox::new();
    for puzzle in ["carpet 30", "queens board.txt --attacks"] {
        let [whole, part] = ["", "--crop 3:8,2:6"]
            .map(|crop| sandbox.png(&format!("{puzzle} --bare --cell 32 {crop}")));
        assert_eq!(
            unlike(&part, &imageops::crop_imm(&whole, 32, 64, 160, 192).to_image(), 16),
            0.0
        );
    }
}

#[test]
fn a_physical_width_and_the_words_are_stored() {
    let sandbox = Sandbox::new();
    sandbox.ok("carpet 9 --width 6in --dpi 100 --transparent -o c.png -o c.svg -o c.pdf");
    let reader = png::Decoder::new(Cursor::new(sandbox.read("c.png"))).read_info().unwrap();
    let info = reader.info();
    assert_eq!((info.width, info.pixel_dims.unwrap().xppu), (600, 3937));
    assert!(info.utf8_text[1].get_text().unwrap().contains("holds 9 snakes with 14 turns"));
    assert_eq!(image::open(sandbox.path("c.png")).unwrap().to_rgba8()[(0, 0)][3], 0);
    assert!(sandbox.text("c.svg").contains(r#"width="152.4mm""#));
    let pdf = String::from_utf8_lossy(&sandbox.read("c.pdf")).into_owned();
    assert!(
        pdf.contains("/MediaBox [0 0 432 ") && pdf.contains("/Subject") && !pdf.contains("/Image")
    );
}

#[test]
fn animations_store_changes_only_and_rest_on_the_answer() {
    let sandbox = Sandbox::new();
    sandbox.ok("carpet 9 --bare --steps --delay 300 -o a.gif -o a.apng");
    let gif = GifDecoder::new(Cursor::new(sandbox.read("a.gif"))).unwrap().into_frames();
    let apng =
        PngDecoder::new(Cursor::new(sandbox.read("a.apng"))).unwrap().apng().unwrap().into_frames();
    for (frames, tolerance) in [(gif, 32), (apng, 0)] {
        let frames = frames.collect_frames().unwrap();
        let delays =
            frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_millis());
        assert!(delays.eq([300; 8].into_iter().chain([2000])));
        assert_eq!(unlike(frames[8].buffer(), &sandbox.png("carpet 9 --bare"), tolerance), 0.0);
    }
    let mut decoder = gif::Decoder::new(Cursor::new(sandbox.read("a.gif"))).unwrap();
    decoder.read_next_frame().unwrap();
    let snake_two = decoder.read_next_frame().unwrap().unwrap();
    assert!(snake_two.width <= 128 && snake_two.height <= 64);
}

#[test]
fn a_figure_claims_only_what_its_solution_proves() {
    let words = |board: &Board, solution| {
        let mut svg = Vec::new();
        kilim::write(&Figure::queens(board.clone(), solution), Format::Svg, &mut svg).unwrap();
        String::from_utf8(svg).unwrap()
    };
    let [small, large] = [6, 9].map(|size| Board::random(size, 1).unwrap());
    assert!(words(&small, Solver::new().minimize(true).solve(&small)).contains("lowest score"));
    assert!(!words(&small, Solver::new().solve(&large)).contains("best"));
}
