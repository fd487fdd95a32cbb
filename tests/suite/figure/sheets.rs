//! Sheets of different figures.

use kilim::carpet::Carpet;
use kilim::{Export, Figure, Format, Mark, Place};

use crate::support::sandbox::Sandbox;

impl Sandbox {
    /// The texts of a sheet's PDF.
    fn sheet_words(&self, line: &str) -> Vec<String> {
        crate::export::formats::texts(self.ok(&format!("sheet --format pdf {line}")).bytes)
    }
}

fn count(words: &[String], text: &str) -> usize {
    words.iter().filter(|word| *word == text).count()
}

#[test]
fn panels_are_lettered_and_keep_their_own_parts_and_marks() {
    let sandbox = Sandbox::new();
    let figures = "carpet 9 --title 'The carpet' --shade snake:3=three \
        + carpet 9 --hide table --shade snake:3=three + queens board.txt --mark d5=here";
    let words = sandbox.sheet_words(figures);
    for text in ["(a) The carpet", "(b)", "(c)", "here", "three", "snake of length k"] {
        assert_eq!(count(&words, text), 1, "{text}: {words:?}");
    }
    // The first carpet has a table under each of its halves.
    assert_eq!(count(&words, "turns"), 2);
    assert_eq!(count(&sandbox.sheet_words(&format!("--hide captions {figures}")), "(b)"), 0);
}

#[test]
fn the_sheet_s_parts_and_origin_are_defaults() {
    let sandbox = Sandbox::new();
    let words = sandbox.sheet_words(
        "--show axes --origin 0 queens 4 --write 0:0=x + queens 4 --origin 1 --show sum",
    );
    assert_eq!([count(&words, "0"), count(&words, "x"), count(&words, "(b)")], [2, 1, 1]);
    assert_eq!(words.iter().filter(|word| word.starts_with("b4")).count(), 1, "{words:?}");
}

#[test]
fn any_mix_of_figures_has_a_letter_and_a_record_for_each_panel() {
    let sandbox = Sandbox::new();
    let figures = "carpet 3..4 + check carpet carpet-input.txt carpet-wrong.txt \
        + queens 4 --tree + queens 4 --steps 2,3 --mark 3/a1=late + carpet 30 --crop 3:5,14:18";
    let words = sandbox.sheet_words(figures);
    let captions: Vec<_> =
        words.iter().filter(|word| word.starts_with('(') && word[2..].starts_with(')')).collect();
    assert_eq!(captions.len(), 7, "{captions:?}");
    assert_eq!([captions[1], captions[3], captions[6]], ["(b) N = 4", "(d)", "(g)"]);
    assert_eq!(count(&words, "late"), 1);
    let records = sandbox.ok(&format!("sheet --format json {figures}")).records();
    assert_eq!([&records[1]["n"], &records[5]["step"]], [4, 3]);
    assert!(sandbox.ok(&format!("sheet {figures}")).out.contains("(b) N = 4"));
    sandbox.ok(&format!("sheet -o all.html -o 'panel{{n}}.svg' {figures}"));
    assert!(sandbox.text("panel2.svg").contains("(b) N = 4"));
}

#[test]
fn all_panels_have_one_cell_size_and_their_tops_in_line() {
    let sandbox = Sandbox::new();
    let png = sandbox.ok("sheet --bare --cell 20 --format png carpet 5 + carpet 9").bytes;
    let sheet = image::load_from_memory(&png).unwrap().to_rgba8();
    assert_eq!(sheet.dimensions(), (5 * 20 + 10 + 9 * 20, 5 * 20));
    // Snake 3 starts in the second row of both.
    assert_eq!(sheet[(20, 30)], sheet[(130, 30)]);
}

#[test]
fn an_error_names_its_panel_and_a_flag_its_right_place() {
    let sandbox = Sandbox::new();
    let cases = [
        ("carpet 5 + queens nosuch.txt", "panel (b): cannot read"),
        ("carpet 4..5 + carpet 5 --mark 9:9", "panel (c): --mark"),
        ("carpet 7..8 + queens nosuch.txt", "panel (c): cannot read"),
        ("carpet 7..8 + queens --heat", "panel (c): --heat needs"),
        ("queens 4 --random --seed 1..3 + carpet 5 --nosuch", "panel (d): "),
        ("queens 6 --all + carpet 5 -o b.png", "figure 2, which is panel (b) or later: -o"),
        ("carpet 9 --crop odd --track", "panel (a): --track cannot be used with --crop odd"),
        ("carpet 9 --snakes odd --mark tail:4", "snake 4 is not drawn"),
        ("carpet 5 + queens --heat", "panel (b): --heat needs"),
        ("carpet 5 + queens --count", "panel (b): --count"),
        ("carpet 5 + queens --width 90mm", "put it before the first figure"),
        ("carpet 5 + queens -o b.png", "-o belongs to the whole sheet"),
        ("--track carpet 5 + queens", "a figure's flags follow its name"),
        ("--mark 1:1 carpet 5", "--mark is no flag of the sheet"),
        ("carpet 5 +", "panel (b): a figure must start here"),
        ("carpet 5 + sheet carpet 5", "there is `sheet`"),
        ("carpet 5 queens", "put a lone + between"),
        ("queens - + queens -", "standard input can be read only once"),
    ];
    for (figures, cause) in cases {
        sandbox.refuses(&format!("sheet -o a.svg {figures}"), cause);
    }
    sandbox
        .refuses("sheet -o board.txt carpet 5 + queens board.txt", "both an input and an output");
}

#[test]
fn a_manifest_builds_a_sheet_with_its_shared_flags() {
    let sandbox = Sandbox::new();
    let figures = "carpet 5 --title Five + queens board.txt";
    let shared = "--theme dark --title All";
    let manifest =
        format!("flags = '{shared}'\n[[figure]]\nname = 'both'\ncommand = 'sheet {figures}'");
    sandbox.write("gallery.toml", manifest);
    sandbox.ok("gallery");
    assert_eq!(
        sandbox.text("both.svg"),
        sandbox.ok(&format!("sheet {shared} --format svg {figures}")).out
    );
    sandbox.write("board.txt", "1 2\n3 4\n");
    sandbox.run("gallery --check").exits(1);
}

#[test]
fn the_library_makes_the_same_sheet() {
    let carpet = |n| Figure::carpet(Carpet::classic(n).unwrap());
    let sheet = Figure::lettered([carpet(3).title("Three"), carpet(4)]).unwrap();
    let mut svg = Vec::new();
    Export::new(&sheet, Format::Svg).unwrap().write(&mut svg).unwrap();
    assert_eq!(
        svg,
        Sandbox::new().ok("sheet --format svg carpet 3 --title Three + carpet 4").bytes
    );
    let astray = carpet(4).mark(Mark::outline([Place::snake(5)]));
    let error = Figure::lettered([carpet(5), astray]).unwrap_err();
    assert!(error.message().starts_with("panel (b): there is no snake 5"), "{error}");
}

#[test]
fn a_star_in_a_table_is_explained_beside_another_panel_s_note() {
    let sandbox = Sandbox::new();
    let stars = "* Snakes 1 and 2 need no turn.";
    for figures in ["carpet 7 + carpet 9 --track", "carpet 9 --track + carpet 7 + carpet 2"] {
        let words = sandbox.sheet_words(figures);
        assert!(count(&words, "*") >= 2 && count(&words, stars) == 1, "{words:?}");
        assert!(words.iter().any(|word| word.starts_with("Cut into lengths")), "{words:?}");
    }
    let words = sandbox.sheet_words("carpet 7 --hide table + carpet 9 --track");
    assert_eq!([count(&words, "*"), count(&words, stars)], [0, 0]);
}
