//! An author's marks, from their flags.

use std::collections::BTreeSet;

use crate::support::sandbox::Sandbox;

/// The cells of a bare picture that some flags change, away from their very edges.
fn changed(sandbox: &Sandbox, figure: &str, flags: &str) -> BTreeSet<(u32, u32)> {
    let [plain, marked] =
        ["", flags].map(|flags| sandbox.png(&format!("{figure} {flags} --bare --cell 64")));
    let is_inner = |at: u32| (3..61).contains(&(at % 64));
    let differing = plain
        .enumerate_pixels()
        .filter(|&(x, y, pixel)| is_inner(x) && is_inner(y) && *pixel != marked[(x, y)]);
    differing.map(|(x, y, _)| (y / 64 + 1, x / 64 + 1)).collect()
}

#[test]
fn each_place_marks_its_own_cells() {
    let sandbox = Sandbox::new();
    let empty = "queens --size 4 --place none";
    for (figure, flags, cells) in [
        (empty, "--shade falling:b3", vec![(1, 1), (2, 2), (3, 3), (4, 4)]),
        (empty, "--shade rising:1:2,col:d", vec![(1, 2), (2, 1), (1, 4), (2, 4), (3, 4), (4, 4)]),
        (empty, "--origin 0 --write 0..1:2=x", vec![(1, 3), (2, 3)]),
        (empty, "--arrow a1,a3", vec![(2, 1), (3, 1), (4, 1)]),
        ("carpet 9", "--shade snake:4", vec![(2, 6), (2, 7), (3, 6), (3, 7)]),
        ("carpet 9 --theme print", "--mark head:3,tail:8", vec![(2, 1), (1, 9)]),
        ("carpet 9 --crop 2:4,6:9", "--shade row:3", vec![(2, 1), (2, 2), (2, 3), (2, 4)]),
    ] {
        assert_eq!(
            changed(&sandbox, figure, flags),
            BTreeSet::from_iter(cells),
            "{figure} {flags}"
        );
    }
}

#[test]
fn an_arrow_stops_short_of_a_piece_and_moves_a_number_aside() {
    let sandbox = Sandbox::new();
    let [plain, marked] =
        ["", "--arrow a8,h8"].map(|flags| sandbox.png(&format!("queens board.txt --bare {flags}")));
    // The queen of the top row is on d8.
    let mut queen = (3 * 64 + 8..4 * 64 - 8).flat_map(|x| (0..64).map(move |y| (x, y)));
    assert!(queen.all(|at| plain[at] == marked[at]));
    let numbers =
        |flags| BTreeSet::from_iter(sandbox.words(&format!("queens board.txt --bare {flags}")));
    assert_eq!(numbers("--arrow a8,h8"), numbers(""));
}

#[test]
fn a_mark_keeps_to_its_panel_or_step() {
    let sandbox = Sandbox::new();
    sandbox.ok("queens --size 4 --steps 2..4 --mark 3/a1=third -o 's{n}.svg'");
    assert_eq!(
        [2, 3, 4].map(|step| sandbox.text(&format!("s{step}.svg")).contains("third")),
        [false, true, false]
    );
    let count = |line| sandbox.words(line).iter().filter(|text| *text == "long").count();
    assert_eq!(count("carpet 7..10 --mark snake:9=long"), 2);
    sandbox.refuses("carpet 7 8 --mark 3/1:1", "no panel or step 3");
}

#[test]
fn a_place_that_misses_is_refused_with_its_flag_and_the_range() {
    let sandbox = Sandbox::new();
    for (flags, cause, way_out) in [
        (
            "--mark 6:1",
            "--mark: 6:1 is off the 5 × 9 grid",
            "rows run from 1 to 5, and columns from 1 to 9",
        ),
        ("--origin 0 --shade col:9", "--shade col:9: column 9 is off", "columns from 0 to 8"),
        ("--crop 2:3,2:3 --write 1:1=x", "outside the part that is shown", "rows run from 2 to 3"),
        ("--arrow head:10,1:1", "--arrow", "the snakes run from 1 to 9"),
        ("--arrow 1:1,row:2", "single cells", "head:6,tail:6"),
        ("--brace left:1..6=H", "--brace", "rows run from 1 to 5"),
        ("--brace left:1..5", "the text is missing", "left:1..5=text"),
        ("--brace up:1..2=x", "--brace", "`top:1..2=text`"),
        ("--mark snak:6", "--mark", "`snake:6`"),
        ("--mark 1:1@5", "an accent from 1 to 4", "d5@2"),
    ] {
        let err = sandbox.run(&format!("carpet 9 {flags} -o a.png")).exits(2).err;
        assert!(err.contains(cause) && err.contains(way_out), "{flags}: {err}");
    }
}

#[test]
fn texts_stay_text_and_are_described_and_listed() {
    let sandbox = Sandbox::new();
    let flags = "--mark 'd5=<b>&a=b,c' --arrow a1,b2 --brace 'top:a..c=\x1b[2Jwide'";
    let svg = sandbox.ok(&format!("queens {flags} --format svg")).out;
    assert!(svg.contains("Outline around d5: &lt;b&gt;&amp;a=b,c") && !svg.contains("<b>"));
    let text = sandbox.ok(&format!("queens {flags}")).out;
    assert!(
        text.ends_with(
            "Outline around d5: <b>&a=b,c\nArrow a1 → b2\nBrace along columns a to c: [2Jwide\n"
        ),
        "{text}"
    );
}

#[test]
fn accents_come_in_turn_and_from_a_theme_file() {
    let sandbox = Sandbox::new();
    let tints = |flags: &str| {
        let picture = sandbox.png(&format!("queens --size 4 --place none --bare {flags}"));
        [0, 1, 2, 3].map(|column| picture[(column * 64 + 32, 32)].0)
    };
    let in_turn = tints("--shade a4 --shade b4 --shade c4 --shade d4");
    assert_eq!(BTreeSet::from(in_turn).len(), 4);
    assert_eq!(tints("--shade b4 --shade a4@1 --shade c4 --shade d4"), in_turn);
    sandbox.write("t.toml", "accents = ['#ff0000', '#00aa00', '#0000ff', '#777700']");
    let [red, green, ..] = tints("--theme t.toml --shade a4 --shade b4");
    assert!(red[0] > red[1] && green[1] > green[0]);
}

#[test]
fn a_tint_has_one_meaning_or_the_author_is_told() {
    let sandbox = Sandbox::new();
    let board = "queens --size 6 --place none --bare";
    let picture =
        sandbox.png(&format!("{board} --shade a6=x --mark a1 --mark c1 --mark e1 --shade c6=y"));
    assert_ne!(picture[(32, 32)], picture[(2 * 64 + 32, 32)]);

    let warns = |first: &str, fifth: &str| {
        let shades = [first, "b1=b", "c1=c", "d1=d", fifth].join(" --shade ");
        sandbox.ok(&format!("{board} --shade {shades} -o a.svg")).err.contains("one tint")
    };
    assert!(warns("a1=a", "e1=e") && warns("a1=a", "e1@1=e"));
    assert!(!warns("a1=a", "e1=b") && !warns("a1@1=a", "e1@1=e"));
}

#[test]
fn a_text_fits_an_empty_cell_of_an_exercise_in_every_style() {
    let sandbox = Sandbox::new();
    for style in ["snakes", "cells", "arrows"] {
        let exercise = format!("carpet 9 --bare --cell 40 --snakes odd --style {style}");
        let picture = sandbox.png(&format!("{exercise} --write '2:7=?'"));
        // Only the mark is purple. An outline and its call-out would be larger than a cell.
        let purple = picture.enumerate_pixels().filter(|(_, _, pixel)| {
            let [red, green, blue, _] = pixel.0.map(i32::from);
            red > green + 30 && blue > green + 60
        });
        let rows: Vec<_> = purple.map(|(_, y, _)| y).collect();
        assert!(rows[rows.len() - 1] - rows[0] < 30, "{style}");
    }
}

#[test]
fn many_marks_of_one_kind_share_one_accent() {
    let sandbox = Sandbox::new();
    for (flag, text, count) in [("--write", "=x", 2), ("--mark", "", 5), ("--shade", "", 5)] {
        let figure = |accent: &str| {
            let marks = (1..=count).map(|row| format!(" {flag} {row}:{row}{accent}{text}"));
            sandbox
                .ok(&format!("queens 6 --place none --format svg{}", String::from_iter(marks)))
                .out
        };
        assert!(figure("") == figure("@1"), "{flag}");
    }
}

#[test]
fn a_brace_replaces_the_bracket_that_it_would_stand_on() {
    let sandbox = Sandbox::new();
    let brackets = |braces: &str| {
        let words = sandbox.words(&format!("carpet 9 {braces}"));
        ["Odd", "Even"].map(|half| words.iter().any(|line| line.starts_with(half)))
    };
    assert_eq!(brackets("--brace top:1..9=x"), [true, true]);
    assert_eq!(brackets("--brace bottom:6..7=x"), [true, false]);
    assert_eq!(brackets("--brace bottom:5..6=x"), [false, false]);
}
