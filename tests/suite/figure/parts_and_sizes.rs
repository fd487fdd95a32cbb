//! Figures in a document: their parts and sizes, and words that stay true at the edges.

use std::io::Cursor;

use hayro_syntax::Pdf;

use crate::support::sandbox::Sandbox;

fn count(words: &[String], start: &str) -> usize {
    words.iter().filter(|text| text.starts_with(start)).count()
}

/// A right answer to N = 9 with each of its numbers changed.
fn answer(sandbox: &Sandbox, change: impl Fn(usize, usize, i64) -> i64) -> String {
    let right = sandbox.pipe("9", "solve carpet").exits(0).out;
    let line = |(line, text): (usize, &str)| {
        let numbers = text
            .split(' ')
            .enumerate()
            .map(|(at, number)| change(line, at, number.parse().unwrap()).to_string());
        numbers.collect::<Vec<_>>().join(" ") + "\n"
    };
    right.lines().enumerate().map(line).collect()
}

#[test]
fn hidden_parts_leave_no_gap_and_own_words_always_show() {
    let sandbox = Sandbox::new();
    assert!(sandbox.words("carpet 9 --show axes").iter().all(|text| text.parse::<u32>().is_ok()));
    let mut height = u32::MAX;
    for hidden in [
        "turns",
        "title",
        "title,note",
        "title,note,table",
        "title,note,table,brackets",
        "title,note,table,brackets,subtitle,legend",
    ] {
        let lower = sandbox.png(&format!("carpet 9 --hide {hidden}")).height();
        assert!(lower < std::mem::replace(&mut height, lower), "{hidden}");
    }
    assert_eq!(sandbox.png("queens --size 4 --show axes").width(), 48 + 4 * 64 + 32);
    let words = sandbox.words("carpet 9 --preset paper --title -1 --subtitle Mine --note Foot");
    assert!(
        ["-1", "Mine", "Foot"].iter().all(|own| count(&words, own) == 1) && count(&words, "*") == 0
    );
    assert!(
        sandbox.ok("carpet 3 --alt 'My words' --format svg").out.contains("<desc>My words</desc>")
    );
}

#[test]
fn presets_and_pages_have_their_sizes() {
    let sandbox = Sandbox::new();
    let paper = sandbox.png("queens board.txt --preset paper");
    let ink = paper.enumerate_pixels().filter(|pixel| pixel.2.0 != [255; 4]);
    let margin = |distance: &dyn Fn(u32, u32) -> u32| {
        ink.clone().map(|(x, y, _)| distance(x, y)).min().unwrap()
    };
    let (width, height) = paper.dimensions();
    let margins = [
        margin(&|x, _| x),
        margin(&|_, y| y),
        margin(&|x, _| width - x),
        margin(&|_, y| height - y),
    ];
    assert!(
        width == 1004 && margins.iter().all(|&pixels| (1..=12).contains(&pixels)),
        "{margins:?}"
    );
    assert_eq!(sandbox.png("carpet 7..10 --preset slide").dimensions(), (1920, 1080));
    assert_eq!(sandbox.png("carpet 9 --height 300").height(), 300);

    assert!(
        sandbox
            .ok("carpet 9 --width 85mm --font-size 24pt -o a.pdf")
            .err
            .contains("% of the size that was asked for")
    );

    let pdf = Pdf::new(sandbox.ok("carpet 3 9 --pages --format pdf").bytes).unwrap();
    let sizes: Vec<_> = pdf.pages().iter().map(|page| page.render_dimensions()).collect();
    assert!(sizes.len() == 2 && sizes[0] == sizes[1]);
    assert!(
        sandbox.ok("carpet 9 --width 20mm -o a.pdf").err.contains("warning: the smallest text is")
    );
}

#[test]
fn a_sheet_has_one_note_and_headings_only_over_their_own_snakes() {
    let sandbox = Sandbox::new();
    let sheet = sandbox.words("carpet 7..10 --columns 2 --cell 40");
    assert_eq!(
        [count(&sheet, "* Snakes 1 and 2"), count(&sheet, "snake of length"), count(&sheet, "Odd")],
        [1, 1, 0]
    );
    assert_eq!(count(&sandbox.words("carpet 50"), "Odd"), 0);
    assert_eq!(count(&sandbox.words("carpet 9"), "Odd snakes"), 1);
}

#[test]
fn words_stay_true_at_the_edges() {
    let sandbox = Sandbox::new();
    for (line, said, unsaid) in [
        ("carpet 1", "* Snake 1 needs no turn.", "2"),
        ("carpet 9 --highlight odd", "The odd snakes, N = 9", "Snake carpet"),
        ("carpet 9 --track", "cut", "domino"),
        ("queens --place d5 --attacks", "What a queen on d5 attacks", "None attacks"),
        ("queens --place '1 2 3 4 5 6 7 8'", ": 28 attacking pairs", ": 7"),
        ("queens --size 6 --steps 12", "Back to row 4. A queen goes on f4.", "Dead end"),
        ("queens blocked.txt --steps 5,6", "Back to row 4", "Step 7"),
        ("queens --place d5,f2", "2 queens", "f2"),
        ("queens --size 3 --cell 40", "no placement", "Three queens, no"),
        ("queens board.txt --crop 1:3,2:4", "Rows 6 to 8, columns b to d.", "Rows 1"),
        ("carpet --from carpet-wrong.txt --coords 0", "both use (2, 3).", "(4, 5)"),
        ("carpet --from carpet-wrong.txt --theme print", "hollow", "grey"),
    ] {
        let words = sandbox.words(line);
        let has = |text: &str| words.iter().any(|line| line.contains(text));
        let is_broken = |text: &String| {
            text.ends_with(unsaid) || (!line.contains("--size 3") && text.contains(unsaid))
        };
        assert!(
            (has(said) || words.join(" ").contains(said)) && !words.iter().any(is_broken),
            "{line}: {words:?}"
        );
    }
    assert!(
        sandbox.ok("carpet --from carpet-wrong.txt").out.contains("both use (3, 4).  [lines 7, 8]")
    );
    assert!(sandbox.ok("queens --size 4 --coords 0 --place 1:2").err.contains("--origin 0"));
}

#[test]
fn a_narrow_figure_keeps_its_bounds_strands_no_number_and_tells_what_it_drops() {
    let sandbox = Sandbox::new();
    let tree = "queens --size 4 --random --seed 7 --tree --search bound";
    for (width, has_bounds) in [("85mm", true), ("50mm", true), ("35mm", false)] {
        let words = sandbox.words(&format!("{tree} --width {width} --show legend"));
        assert_eq!([count(&words, "≤237"), count(&words, "pruned")], [usize::from(has_bounds); 2]);
    }
    let words = sandbox.words("queens --random --seed 7 --width 85mm");
    assert_eq!(count(&words, "scores 514."), 1, "{words:?}");
    let words = sandbox.words("queens --mark 'h2=6 − 7 = 2 − 3' --width 85mm");
    assert!(words.iter().any(|line| line.ends_with("2 − 3")), "{words:?}");
    let track = sandbox.words("carpet 9 --track --cell 14 --show sum");
    assert_eq!(track.len(), 9, "{track:?}");
    let track = sandbox.ok("carpet 9 --track --cell 9 -o a.svg").err;
    assert!(track.contains("snake numbers"), "{track}");
}

#[test]
fn a_crop_numbers_every_snake_and_a_stripe_folds() {
    let sandbox = Sandbox::new();
    let numbers = sandbox.words("carpet 100 --crop 20:26,20:30 --show sum");
    assert!(numbers.iter().map(|number| number.parse::<u32>().unwrap()).eq((39..=59).step_by(2)));
    let folded = sandbox.words("carpet 40 --shape 2x410 --show legend");
    assert!(
        (1..=40).all(|snake| folded.iter().filter(|text| **text == snake.to_string()).count() == 1)
    );
}

#[test]
fn the_diagnosis_leads_repeats_merge_and_each_letter_has_one_badge() {
    let sandbox = Sandbox::new();
    sandbox.write("zero", answer(&sandbox, |line, _, number| number - i64::from(line > 0)));
    sandbox.write(
        "swapped",
        answer(&sandbox, |line, _, number| if line == 0 { 14 - number } else { number }),
    );
    sandbox.write(
        "shifted",
        answer(&sandbox, |line, at, number| {
            number - i64::from(line > 0 && line % 2 == 0 && at % 2 == 1)
        }),
    );
    for (name, kinds) in [
        ("zero", ["Off the carpet", "Uncovered"]),
        ("swapped", ["Off the carpet", "Uncovered"]),
        ("shifted", ["Overlap", "Uncovered"]),
    ] {
        let words = sandbox.words(&format!("carpet --from {name}"));
        assert_eq!(kinds.map(|kind| count(&words, kind)), [1, 1], "{name}: {words:?}");
        assert_eq!(
            ["A", "B", "C"].map(|letter| words.iter().filter(|text| *text == letter).count()),
            [2, 2, 0],
            "{name}"
        );
        let place = |start| words.iter().position(|text| text.starts_with(start));
        assert!(name == "shifted" || place("Hint").unwrap() < place(kinds[0]).unwrap());
    }
    assert!(sandbox.words("carpet --from swapped --bare").contains(&"8".to_owned()));
}

#[test]
fn a_hasty_delay_is_raised_with_a_note() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox.ok("carpet 3 --steps --delay 10 -o a.gif").err.contains("note: frames last 20 ms")
    );
    let mut decoder = gif::Decoder::new(Cursor::new(sandbox.read("a.gif"))).unwrap();
    assert_eq!(decoder.read_next_frame().unwrap().unwrap().delay, 2);
}

#[test]
fn chinese_leaves_no_english_in_text_or_on_the_gallerys_pages() {
    let sandbox = Sandbox::new();
    let is_word = |run: &&str| run.len() > 2 && *run != "loc";
    for line in [
        "carpet 7..9 --mark snake:3 --brace top:1..2=x",
        "carpet 5 --steps",
        "carpet --from carpet-wrong.txt",
        "check carpet carpet-input.txt carpet-wrong.txt",
        "queens board.txt --top 2",
        "queens --place a8,b7",
        "queens --size 5 --unique",
        "queens --random --size 4 --steps --search bound --masks",
        "queens --random --size 4 --steps --search permutations",
        "queens --random --size 5 --tree --search bound",
    ] {
        let text = sandbox.run(&format!("{line} --lang zh")).out;
        let english: Vec<_> =
            text.split(|c: char| !c.is_ascii_alphabetic()).filter(is_word).collect();
        assert!(!text.is_ascii() && english.is_empty(), "{line}: {english:?}");
    }
    sandbox.write("m.toml", "lang = 'zh'\n[[figure]]\nname = 'a'\ncommand = 'carpet 3 --bare'\n");
    sandbox.ok("gallery m.toml --out site");
    let page = sandbox.text("site/index.html");
    assert!(page.contains("lang=\"zh") && page.contains("复制") && !page.contains(">Copy<"));
}
