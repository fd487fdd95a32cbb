//! Carpets as write-ups type them, exercises, and boards to play with.

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;
use image::{Rgba, RgbaImage};

use crate::support::sandbox::Sandbox;

fn frames(gif: Vec<u8>) -> Vec<RgbaImage> {
    let decoder = GifDecoder::new(std::io::Cursor::new(gif)).unwrap();
    decoder.into_frames().map(|frame| frame.unwrap().into_buffer()).collect()
}

/// The first and last column and row in which a picture has this colour.
fn bounds_of(color: Rgba<u8>, picture: &RgbaImage) -> [u32; 4] {
    let found: Vec<_> = picture.enumerate_pixels().filter(|pixel| *pixel.2 == color).collect();
    let across = || found.iter().map(|pixel| pixel.0);
    let down = || found.iter().map(|pixel| pixel.1);
    [across().min(), across().max(), down().min(), down().max()].map(Option::unwrap)
}

#[test]
fn the_terminal_shows_numbers_arrows_and_the_track() {
    let sandbox = Sandbox::new();
    let text = |flags: &str| sandbox.ok(&format!("carpet {flags} --bare")).out;
    assert_eq!(text("5 --style cells --split"), "1 3 5 │ 2 2\n3 3 5 │ 4 4\n5 5 5 │ 4 4\n");
    assert_eq!(text("5 --style arrows --crop even"), "→ ■\n↓ ←\n→ ■\n");
    assert_eq!(text("5 --style arrows --crop even --track"), "→ ↓\n↓ ←\n→ ■\n");
    assert_eq!(text("5 --crop even --track"), "2━━┓\n┏━━4\n┗━━╸\n");
    assert_eq!(text("3 --style cells --snakes 3"), "· 3 ·\n3 3 ·\n");
    let wide = text("120 --style cells --split");
    let bar_at = |line: &str| line.chars().position(|c| c == '│');
    assert!(wide.lines().all(|line| bar_at(line) == Some(60 * 4)));
}

#[test]
fn the_text_of_cells_reads_back() {
    let sandbox = Sandbox::new();
    let carpets =
        ["2", "3", "4", "9", "12", "8 9", "7 --shape 14x2", "9 --shape 3x15", "9 --coords 0"];
    let split = ["2 --split", "5 --split --bare", "12 --split", "101 --split"];
    let small = ["1", "1 --bare", "2 --bare", "3 --bare", "2 --split --bare", "3 --split"];
    for carpet in carpets.into_iter().chain(split).chain(small) {
        let text = sandbox.ok(&format!("carpet {carpet} --style cells")).out;
        let read = sandbox.pipe(&text, "carpet --from - --format grid").exits(0);
        let plain = carpet.split(" --split").next().unwrap().replace(" --coords 0", "");
        let plain = plain.trim_end_matches(" --bare");
        assert_eq!(read.out, sandbox.ok(&format!("carpet {plain} --format grid")).out, "{text}");
        assert!(!read.err.contains("skipped") && !read.err.contains("wrong"), "{}", read.err);
    }
}

#[test]
fn a_split_moves_the_even_half_and_its_marks() {
    let sandbox = Sandbox::new();
    for style in ["snakes", "cells", "arrows"] {
        let draw =
            |flags| sandbox.png(&format!("carpet 5 --style {style} --bare --cell 64 {flags}"));
        let split = draw("--split --mark 2:5");
        let even = draw("--crop even --mark 2:5");
        assert_eq!(split.dimensions(), (5 * 64 + 24, 3 * 64));
        assert!((192..216).all(|x| split[(x, 96)] == Rgba([255; 4])), "{style}");
        let moved = image::imageops::crop_imm(&split, 216, 0, 128, 192).to_image();
        assert!(crate::support::samples::unlike(&moved, &even, 16) < 0.002, "{style}");
    }
}

#[test]
fn each_legend_names_what_its_style_draws() {
    let sandbox = Sandbox::new();
    let legend = |flags: &str| sandbox.words(&format!("carpet 5 {flags} --show legend")).join("|");
    assert!(legend("--style cells").contains("cell of the snake of length k"));
    assert!(legend("--style arrows").ends_with("to the next cell|tail"));
    assert!(legend("--style arrows --track --crop even").ends_with("to the next cell|end"));
    assert!(!legend("--style cells").contains("turn"));
}

#[test]
fn an_exercise_gives_nothing_away() {
    let sandbox = Sandbox::new();
    // These two carpets differ only in how snakes 2 and 4 lie.
    sandbox
        .write("one/in", "3 5\n1 1\n1 5 1 4\n2 1 2 2 1 2\n2 5 2 4 3 4 3 5\n3 1 3 2 3 3 2 3 1 3\n");
    sandbox
        .write("two/in", "3 5\n1 1\n3 4 3 5\n2 1 2 2 1 2\n1 4 2 4 2 5 1 5\n3 1 3 2 3 3 2 3 1 3\n");
    for format in ["txt", "json", "csv", "svg", "html"] {
        let written = |folder: &str, flags: &str| {
            let answer = sandbox.text(&format!("{folder}/in"));
            let command = format!("carpet --from - --format {format} {flags}");
            sandbox.pipe(&answer, &command).exits(0).out
        };
        assert_ne!(written("one", ""), written("two", ""), "{format}");
        assert_eq!(written("one", "--snakes none"), written("two", "--snakes none"), "{format}");
    }
    let words = sandbox.words("carpet 9 --snakes odd --hide axes,subtitle,note").join(" ");
    assert!(!words.contains(['2', '4', '6', '8']) && !words.contains("Even"), "{words}");
    assert_eq!(sandbox.json("carpet 9 --snakes 3,4")[0]["snakes"].as_array().unwrap().len(), 2);
}

#[test]
fn an_answer_sheet_has_its_board_where_the_exercise_does() {
    let sandbox = Sandbox::new();
    let accent = Rgba([0x7a, 0x2f, 0xb5, 255]);
    for size in ["", "--width 380", "--preset paper --dpi 200", "--preset slide --width 900"] {
        let draw = |flags| sandbox.png(&format!("carpet 7 --mark 1..4:1..7 {size} {flags}"));
        let answer = draw("");
        for exercise in ["--snakes none", "--snakes 2,7"].map(draw) {
            assert_eq!(exercise.dimensions(), answer.dimensions(), "{size}");
            assert_eq!(bounds_of(accent, &exercise), bounds_of(accent, &answer), "{size}");
        }
    }
}

#[test]
fn a_changed_board_is_solved_and_reads_back() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("queens 6"), sandbox.json("queens --size 6"));
    sandbox.write("6", "1 2\n3 4\n");
    assert_eq!(sandbox.json("queens 6")[0]["size"], 2);
    for board in ["board.txt", "5 --random", "--random --size 13 --seed 2"] {
        let command = format!("queens {board} --set 1:2=5000 --set 2:1,2:2=-7");
        let best = sandbox.json(&command);
        assert_eq!(best[0]["queens"][0], serde_json::json!([1, 2]), "{board}");
        sandbox.ok(&format!("{command} -o b.csv -o b.grid"));
        assert!(sandbox.text("b.csv").lines().nth(1).unwrap().starts_with("-7,-7,"));
        assert_eq!(
            [sandbox.json("queens b.csv"), sandbox.json("queens b.grid")],
            [best.clone(), best]
        );
    }
    for board in ["1 --random", "blocked.txt", "4 --random --seed 1..3", "boards.txt"] {
        let rows = sandbox.ok(&format!("queens {board} --format csv")).out;
        let read = sandbox.pipe(&rows, "queens - --format json").exits(0).records();
        assert_eq!(read, sandbox.json(&format!("queens {board}")), "{rows}");
    }
}

#[test]
fn seeds_and_placements_each_get_a_panel() {
    let sandbox = Sandbox::new();
    let alone = |seed| sandbox.json(&format!("queens 5 --random --seed {seed}")).remove(0);
    assert_eq!(sandbox.json("queens 5 --random --seed 0..2"), [0, 1, 2].map(alone));
    assert_eq!(sandbox.json("queens 5 --random --seed 4..6 --case 2"), [alone(5)]);
    let placed = sandbox.json("queens --place '2 4 1 3' --place '1 2 3 4'");
    assert_eq!([&placed[0]["status"], &placed[1]["status"]], ["optimal", "invalid"]);
}

#[test]
fn the_array_follows_the_queens() {
    let sandbox = Sandbox::new();
    let entries = |flags: &str| {
        let words = sandbox.words(&format!("queens {flags} --bare"));
        words.into_iter().filter(|word| word.contains('[')).collect::<Vec<_>>().join(", ")
    };
    assert_eq!(entries("4 --steps 2 --array q"), "q[1] = 1, q[2] = 3, q[3], q[4]");
    assert_eq!(entries("2 --place 0:0,0:1 --origin 0 --array"), "loc[0] = 0, 1, loc[1]");
    assert!(sandbox.ok("queens 4 --array").out.contains("1 · ♛ · ·  loc[1] = 2"));
}

#[test]
fn a_delay_animates_any_panels_and_conflicts_can_be_hidden() {
    let sandbox = Sandbox::new();
    let moves = "2 4 4 1\n2 4 1 1\n2 4 1 3\n";
    let gif = |flags: &str| {
        frames(sandbox.pipe(moves, &format!("queens --from - --format gif {flags}")).exits(0).bytes)
    };
    assert_eq!([gif("").len(), gif("--delay 300").len()], [1, 3]);
    let sheet = |flags: &str| {
        frames(sandbox.ok(&format!("sheet --format gif {flags} carpet 3 4 + queens 4")).bytes)
    };
    assert_eq!([sheet("").len(), sheet("--delay 300").len()], [1, 3]);
    let misplaced = sandbox.pipe("", "sheet -o a.gif carpet 3 --delay 300 + queens 4").exits(2);
    assert!(misplaced.err.contains("belongs to the whole sheet"), "{}", misplaced.err);
    let red = |flags: &str| {
        let picture = sandbox.png(&format!("queens 4 --place a1,d4 --show axes {flags}"));
        picture.pixels().filter(|&&pixel| pixel == Rgba([0xc4, 0x12, 0x2f, 255])).count()
    };
    assert!(red("") > 200);
    assert_eq!(red("--hide conflicts"), 0);
}

#[test]
fn marks_take_halves_and_a_trees_nodes() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.png("carpet 5 --mark odd"), sandbox.png("carpet 5 --mark 1..3:1..3"));
    let winding = "carpet 5 --pattern random --mark";
    assert_eq!(
        sandbox.png(&format!("{winding} even")),
        sandbox.png(&format!("{winding} snake:2,snake:4"))
    );
    let text = sandbox.ok("queens 4 --tree --mark 2/=stuck --mark 4/b2").out;
    assert!(text.contains("the node of step 2") && text.contains("b2 at step 4"), "{text}");
    let has_label = |step| {
        sandbox
            .words(&format!("queens 4 --tree --steps {step} --mark 2/=stuck"))
            .contains(&"stuck".into())
    };
    assert!(has_label(2) && has_label(5));
}

#[test]
fn what_cannot_be_drawn_is_refused_with_a_way_out() {
    let sandbox = Sandbox::new();
    for (command, cause) in [
        ("queens 4 --set a1=5", "--random"),
        ("queens --random --set a1", "d5=99"),
        ("queens --random --set a9=1", "--set: `a9` is off"),
        ("queens --random --seed 6..1", "1..6"),
        ("queens board.txt --random", "--random cannot be used with a file"),
        ("queens --array board.txt", "before --array"),
        ("queens --crop odd", "two halves"),
        ("queens 4 --delay 100 -o a.gif", "only one panel"),
        ("queens 4 --tree --mark 99/=x", "no node of step 99"),
        ("carpet 9 --shape 3x15 --split", "only the classic pattern"),
        ("carpet --from carpet-wrong.txt --snakes odd", "not a valid carpet"),
        ("carpet 5 --snakes 7", "no snake 7"),
        ("carpet 5 --snakes some", "odd, even, none"),
        ("carpet 5 --style arrows --labels cells", "--style cells"),
    ] {
        sandbox.refuses(command, cause);
    }
}

#[test]
fn each_frame_of_a_sheet_has_its_own_legend_and_note() {
    let sandbox = Sandbox::new();
    let gif = sandbox.ok("sheet --format gif --delay 300 carpet 9 --track + queens 6").bytes;
    let [track, queens] = &frames(gif)[..] else { panic!("two frames") };
    let has_track = |frame: &RgbaImage| frame.pixels().any(|it| it[0] > 150 && it[2] < 50);
    assert!(has_track(track) && !has_track(queens));
    // The note starts at the left margin, under all else.
    let has_note = |frame: &RgbaImage| {
        let is_in_corner = |x, y| x < frame.width() / 6 && y > frame.height() * 9 / 10;
        frame.enumerate_pixels().any(|(x, y, it)| is_in_corner(x, y) && it[0] < 200)
    };
    assert!(has_note(track) && !has_note(queens));
}
