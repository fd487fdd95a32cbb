//! Small figures keep their data, slides use their frame, and the advice works.

use image::RgbaImage;

use crate::support::sandbox::Sandbox;

/// The first and the last column with ink, among these rows.
fn ink_columns(picture: &RgbaImage, rows: std::ops::Range<u32>) -> (u32, u32) {
    let has_ink = |&x: &u32| rows.clone().any(|y| picture[(x, y)] != picture[(0, 0)]);
    let columns = 0..picture.width();
    (columns.clone().find(has_ink).unwrap(), columns.clone().rfind(has_ink).unwrap())
}

/// The flags between the semicolon and "or --crop" of a note.
fn advice(note: &str) -> &str {
    note.split_once("; ").unwrap().1.split_once(" or --crop").unwrap().0
}

#[test]
fn labels_give_way_to_the_numbers() {
    let sandbox = Sandbox::new();
    let small = "--preset paper --show axes";
    let carpet = format!("carpet 9 {small} --width 45mm --brace 'left:1..5=H = ⌈N/2⌉' -o a.pdf");
    assert_eq!(sandbox.ok(&carpet).err, "");
    let marks = "--mark 'h5=the heaviest square' --brace 'left:1..4=top half'";
    let board = format!("queens board.txt {small} --width 45mm {marks}");
    let numbers = sandbox.words(&board).into_iter().filter(|word| word.parse::<u32>().is_ok());
    assert_eq!(numbers.count(), 64 + 8);
    assert_eq!(sandbox.ok("carpet 20 --preset paper -o a.pdf").err, "");
    let many: String =
        (1..=9).map(|k| format!(" --mark 'tail:{k}=the end of snake {k}'")).collect();
    assert_eq!(sandbox.ok(&format!("carpet 9 {small} --width 50mm{many} -o a.pdf")).err, "");
}

#[test]
fn the_advice_is_in_the_author_s_unit_and_works() {
    let sandbox = Sandbox::new();
    let cases = [
        ("--width 50mm", "--width", "mm"),
        ("--width 2in", "--width", "in"),
        ("--height 4cm", "--height", "cm"),
        ("--cell 2mm", "--cell", "mm"),
        ("--width 900 --height 150", "--height", ""),
    ];
    for (size, flag, unit) in cases {
        let note = sandbox.ok(&format!("carpet 20 {size} -o a.svg")).err;
        let advice = advice(&note);
        assert!(advice.starts_with(flag) && advice.ends_with(unit), "{size}: {note}");
        let kept = if size.starts_with(flag) { "" } else { "--width 900" };
        assert_eq!(sandbox.ok(&format!("carpet 20 {kept} {advice} -o a.svg")).err, "", "{size}");
    }
}

#[test]
fn the_advice_for_weights_keeps_the_crowns_and_names_a_size_without_them() {
    let sandbox = Sandbox::new();
    let note =
        |size: &str| sandbox.ok(&format!("queens board.txt --preset paper {size} -o a.svg")).err;
    let first = note("--width 28mm");
    assert_eq!(note(advice(&first)), "", "{first}");
    let lesser = first.split_once('(').unwrap().1.split_once(" does so without crowns").unwrap().0;
    assert!(note(lesser).contains("too small for crowns;"), "{first}");
}

#[test]
fn two_boards_take_most_of_a_slide_s_height() {
    let sandbox = Sandbox::new();
    sandbox.write("in.txt", format!("1\n{}", "1 2 3 4 5 6 7 8\n8 7 6 5 4 3 2 19\n".repeat(4)));
    sandbox.write("out.txt", "   36\n");
    let figures = [
        "check queens in.txt out.txt",
        "queens board.txt --place '1 2 3 4 5 6 7 8' --place '1 5 8 6 3 7 2 4'",
    ];
    for figure in figures {
        sandbox.run(&format!("{figure} --preset slide --width 960 -o slide.png"));
        let slide = image::load_from_memory(&sandbox.read("slide.png")).unwrap().to_rgba8();
        let (left, right) = ink_columns(&slide, 0..540);
        assert!(right - left > 672, "{figure}: {left} to {right}");
        // The longest run of ink down the first board.
        let inked: Vec<_> = (0..540).map(|y| slide[(100, y)] != slide[(0, 0)]).collect();
        let board = inked.split(|inked| !inked).map(<[bool]>::len).max().unwrap();
        assert!(board > 297, "{figure}: {board} of 540 px");
    }
}

#[test]
fn no_line_ends_inside_a_range() {
    let sandbox = Sandbox::new();
    for width in (300..460).step_by(40) {
        let words = sandbox.words(&format!("carpet 9 --crop 1..4:3..8 --width {width}"));
        for range in ["Rows 1 to 4", "columns 3 to 8"] {
            assert!(words.iter().any(|line| line.contains(range)), "{words:?}");
        }
    }
}

#[test]
fn a_height_that_changes_nothing_is_told() {
    let sandbox = Sandbox::new();
    let note = |flags: &str| sandbox.ok(&format!("carpet 9 --preset paper {flags} -o a.svg")).err;
    assert!(note("--height 150mm").contains("the preset's width of 85mm"));
    assert_eq!(note("--height 55mm"), "");
    assert_eq!(note("--height 150mm --width 85mm"), "");
}

#[test]
fn a_slide_uses_its_frame_and_keeps_its_title_in_place() {
    let sandbox = Sandbox::new();
    let figures = [
        "queens board.txt --heat --mark 'c3,d3=greedy would take these'",
        "queens --size 4 --steps 3",
        "carpet 9",
        "carpet --from carpet-wrong.txt",
        "queens board.txt --top 2",
    ];
    for figure in figures {
        let slide = sandbox.png(&format!("{figure} --preset slide --width 960"));
        let (left, right) = ink_columns(&slide, 0..540);
        assert!(right - left > 672, "{figure}: {left} to {right}");
        assert!(ink_columns(&slide, 0..45).0.abs_diff(39) <= 2, "{figure}");
    }
    // The first column of a board under no words but its title is 70% of the height.
    let slide = sandbox.png("queens board.txt --heat --preset slide --width 960");
    assert!((0..540).filter(|&y| slide[(100, y)] != slide[(0, 0)]).count() > 378);
}

#[test]
fn a_label_ends_in_two_words_and_keeps_its_formula() {
    let sandbox = Sandbox::new();
    let braces = "--brace bottom:1..5=H --brace 'bottom:6..9=W − H columns of the track'";
    let words = sandbox.words(&format!("carpet 9 --preset paper --show axes {braces}"));
    assert!(words.ends_with(&["H", "W − H columns", "of the track"].map(Into::into)), "{words:?}");
    // Level braces need no more height than the one with the taller text.
    let height = |braces: &str| sandbox.png(&format!("carpet 9 --cell 40 {braces}")).height();
    let apart = height("--brace 'top:1..2=the first two' --brace 'top:3..9=all the other ones'");
    assert_eq!(apart, height("--brace 'top:1..2=the first\ntwo'"));
    assert!(height("--brace top:1..3=a --brace top:3..9=b") > height("--brace top:1..3=a"));
}

#[test]
fn a_bare_figure_shows_the_author_s_title_and_nothing_else() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.words("queens --size 5 --bare --title x").concat(), "x");
    let manifest =
        "flags = '--bare'\nindex = false\n[[figure]]\nname = 'own'\ncommand = 'carpet 3 --title x'";
    sandbox.write("gallery.toml", manifest);
    sandbox.ok("gallery");
    assert_eq!(sandbox.text("own.svg"), sandbox.ok("carpet 3 --title x --format svg").out);
}

#[test]
fn a_cell_may_have_a_physical_size() {
    let sandbox = Sandbox::new();
    let svg = sandbox.ok("carpet 9 --bare --cell 5mm --format svg").out;
    assert!(svg.contains(r#"width="45mm""#) && svg.contains(r#"height="25mm""#));
    assert_eq!(sandbox.png("carpet 9 --bare --cell 1in --dpi 20").dimensions(), (180, 100));
    for cell in ["0", "12.5", "70000", "5em"] {
        sandbox.refuses(&format!("carpet 9 --cell {cell} -o a.png"), "a length such as 5mm");
    }
}
