//! A figure's words, badges and colours tell exactly what it shows.

use crate::support::sandbox::Sandbox;

fn has(words: &[String], text: &str) -> bool {
    words.iter().any(|word| word == text)
}

/// One 4 × 4 board, whose two placements score 8 and 4.
const BOARD: &str = "1\n1 5 1 1\n1 1 1 1\n1 1 1 1\n1 1 1 1\n";

#[test]
fn a_verdict_s_title_has_what_was_printed_and_what_is_right() {
    let sandbox = Sandbox::new();
    sandbox.write("in", BOARD);
    let cases = [
        ("    4\n", "en", "Printed 4; the best is 8"),
        ("    4\n", "zh", "输出 4，应为 8"),
        ("", "en", "Printed no score; the best is 8"),
        ("    8\n    8\n", "en", "Wrong output, though the score 8 is right"),
    ];
    for (answer, language, title) in cases {
        sandbox.write("out", answer);
        sandbox.run(&format!("check queens in out --lang {language} -o why.txt")).exits(1);
        assert_eq!(sandbox.text("why.txt").lines().next(), Some(title));
    }
}

#[test]
fn a_badge_shows_only_with_its_list() {
    let sandbox = Sandbox::new();
    sandbox.write("wrong", "2 3\n1 1\n1 2 1 3\n2 1 2 2 2 3\n");
    for figure in ["queens --place '1 2 4 4'", "carpet --from wrong"] {
        let letters = |flags: &str| {
            let words = sandbox.words(&format!("{figure} {flags}"));
            words.iter().filter(|word| *word == "A").count()
        };
        assert_eq!(letters(""), 2, "{figure}");
        for flags in ["--show axes", "--hide findings", "--bare"] {
            assert_eq!(letters(flags), 0, "{figure} {flags}");
        }
    }
}

#[test]
fn a_snake_that_returns_to_its_head_keeps_its_number_in_text() {
    let sandbox = Sandbox::new();
    // The list has no row for snake 4's overlap, so no letter takes the cell.
    let snakes = "1 1\n1 4 1 4\n2 1 2 2 1 2\n2 5 2 5 5 7 3 5\n3 1 1 2 3 3 3 0 1 3\n";
    sandbox.write("wrong", format!("3 7\n{snakes}3 6 3 7 3 6 2 6 1 6 1 7\n"));
    let text = sandbox.run("carpet --from wrong --format txt").out;
    assert!(text.contains("\n2    3━━┛  F  F  4  ┃  F\n"), "{text}");
}

#[test]
fn an_illegal_placement_has_its_sum() {
    let sandbox = Sandbox::new();
    sandbox.write("in", BOARD);
    assert!(has(&sandbox.words("queens in --place '2 2 2 2'"), "8"));
    assert!(sandbox.ok("queens in --place '2 2 2 2'").out.contains("5 + 1 + 1 + 1 = 8"));
}

#[test]
fn permutations_are_captioned_in_words_that_suit_the_board() {
    let sandbox = Sandbox::new();
    let text =
        |board: &str| sandbox.ok(&format!("queens {board} --steps --search permutations")).out;
    let plain = text("--size 4");
    assert!(plain.contains("a4 attacks b3") && !plain.contains("best"), "{plain}");
    assert!(text("--size 3").contains("no order is a placement"));
    assert!(text("--size 4 --random").contains("beats the best so far"));
}

#[test]
fn a_queen_on_a_blocked_square_is_a_fault_to_draw() {
    let sandbox = Sandbox::new();
    let command = "queens --size 4 --block b4 --place '2 4 1 3'";
    let words = sandbox.words(command);
    assert!(has(&words, "Invalid") && has(&words, "No queen may stand on b4."), "{words:?}");
    assert_eq!(sandbox.json(command)[0]["status"], "invalid");
}

#[test]
fn a_search_that_cannot_place_its_first_queen_shows_the_dead_end() {
    let sandbox = Sandbox::new();
    let board = "queens --size 4 --block a4,b4,c4,d4";
    for view in ["--steps", "--tree --steps"] {
        let words = sandbox.words(&format!("{board} {view}"));
        assert!(has(&words, "Dead end: row 4 has no free square."), "{words:?}");
    }
    assert!(
        sandbox
            .ok(&format!("{board} --tree"))
            .out
            .contains("0 queens placed, row by row: 1 dead end")
    );
    sandbox.refuses(&format!("{board} --steps 2"), "there is no step 2");
}

#[test]
fn a_mark_widens_the_part_of_a_wrong_answer_that_is_shown() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "60\n");
    let answer = sandbox.ok("solve carpet in").out;
    sandbox.write("out", answer.replacen("\n1 1\n", "\n1 2\n", 1));
    let shown = |flags: &str| {
        sandbox.run(&format!("check carpet in out {flags} -o why.txt")).exits(1);
        sandbox.text("why.txt")
    };
    assert!(shown("").contains("Rows 1 to 11, columns 1 to 17."));
    assert!(shown("--mark 14:20=here").contains("Rows 1 to 14, columns 1 to 20."));
    assert!(shown("--brace left:1..15=H").contains("Rows 1 to 15, columns 1 to 17."));
    sandbox
        .refuses("check carpet in out --crop 1:5,1:5 --mark 14:20 -o why.txt", "outside the part");
}

#[test]
fn a_snake_keeps_its_colour_in_any_classic_carpet_crop_or_sheet() {
    let sandbox = Sandbox::new();
    // Snakes 3, 5 and 7 start in rows 2, 3 and 4, and run to the right.
    let colours = |figure: &str| {
        let picture = sandbox.png(&format!("carpet {figure} --bare --cell 40"));
        [1, 2, 3].map(|row| *picture.get_pixel(40, 40 * row + 20))
    };
    for figure in ["7", "8", "10", "31", "100 --crop 1:6,1:6", "7..12"] {
        assert_eq!(colours(figure), colours("9"), "{figure}");
    }
}

#[test]
fn the_print_theme_s_grid_is_darker_than_its_tiles() {
    let picture = Sandbox::new().png("carpet 9 --theme print --bare --cell 100");
    assert!(picture.get_pixel(100, 4)[0] < 200 && picture.get_pixel(110, 8)[0] > 235);
}

#[test]
fn chinese_names_snakes_and_squares_as_a_reader_would() {
    let sandbox = Sandbox::new();
    let cases = [
        ("queens --size 4 --steps 1 --coords 1", "在 (1, 1) 放一个皇后"),
        ("queens --size 4 --steps 5", "回溯，撤回 a4"),
        ("queens --size 4 --unique", "本质不同的解只有 1 个"),
        ("carpet 5 --steps 3", "第 3 条蛇有 1 个拐点"),
        ("carpet 3..4", "铺满一个矩形"),
        ("queens --size 4 --random --steps --search bound", "最优值更新为"),
    ];
    for (command, phrase) in cases {
        let text = sandbox.ok(&format!("{command} --lang zh")).out;
        assert!(text.contains(phrase), "{command}: {text}");
    }
}

#[test]
fn empty_boards_are_told_apart_by_their_captions() {
    let sandbox = Sandbox::new();
    for (language, caption) in [("en", "Board 2"), ("zh", "棋盘 2")] {
        let boards = format!("queens 5 --random --seed 1..3 --place none --lang {language}");
        let text = sandbox.ok(&boards).out;
        assert!(text.lines().any(|line| line == caption) && !text.contains("5 × 5"), "{text}");
    }
}

#[test]
fn an_unproven_score_says_so_wherever_it_stands() {
    let sandbox = Sandbox::new();
    let hurried = "queens --random --size 24 --time-limit 0";
    let figures = [
        format!("{hurried} --preset paper"),
        format!("{hurried} --preset slide --title Best --hide subtitle"),
        format!("{hurried} --top 1 --show title"),
        format!("{hurried} --top 2 --show title"),
        format!("{hurried} --top 2 --show sum"),
        format!("sheet --show sum {hurried} + queens 4"),
        format!("sheet --preset slide {hurried} + queens 4 --random"),
    ];
    for figure in figures {
        let line = figure.replacen("sheet", "sheet --format pdf", 1);
        let line = if line == figure { format!("{line} --format pdf") } else { line };
        let words = crate::export::formats::texts(sandbox.ok(&line).bytes);
        assert!(words.concat().contains("unproven"), "{figure}");
    }
    assert!(sandbox.ok(&format!("{hurried} --show sum")).out.ends_with(" unproven\n"));
    assert!(!sandbox.words("queens 8 --random").concat().contains("unproven"));
}
