//! Pictures against references, and against what they should show.

use std::io::Cursor;

use image::codecs::gif::GifDecoder;
use image::codecs::png::PngDecoder;
use image::{AnimationDecoder, imageops};
use kilim::queens::{Board, Solver};
use kilim::{Figure, Format};

use crate::support::samples::{FIGURES, unlike};
use crate::support::sandbox::{Sandbox, repository};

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
    assert_eq!((info.width, info.pixel_dims.unwrap().xppu), (600, 3938));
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
