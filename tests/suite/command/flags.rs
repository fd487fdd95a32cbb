//! What each command prints and writes.

use serde_json::json;

use crate::support::sandbox::Sandbox;

#[test]
fn solve_speaks_the_judges_formats() {
    let sandbox = Sandbox::new();
    let carpets = sandbox.pipe("1\n3\n", "solve carpet").exits(0).out;
    assert_eq!(carpets, "1 1\n1 1\n2 3\n1 1\n1 3 2 3\n2 1 2 2 1 2\n");
    let ramp: String = (1..=64).map(|weight| format!("{weight} ")).collect();
    assert_eq!(
        sandbox.pipe(&format!("2\n{ramp}\n{}", "0 ".repeat(64)), "solve queens").out,
        "  260\n    0\n"
    );
    assert_eq!(sandbox.pipe("3\nx\n", "solve carpet").exits(2).out, "");
}

#[test]
fn json_has_the_documented_fields() {
    let sandbox = Sandbox::new();
    let snakes = json!([{"length": 1, "turns": 0, "cells": [[1, 1]]}, {"length": 2, "turns": 0, "cells": [[1, 2], [1, 3]]}]);
    assert_eq!(
        sandbox.json("carpet 2"),
        [json!({"n": 2, "height": 1, "width": 3, "snakes": snakes})]
    );
    let queens = json!([[1, 2], [2, 4], [3, 1], [4, 3]]);
    let plain = json!({"size": 4, "status": "optimal", "score": null, "bound": null, "queens": queens, "ties": null, "placements": 2});
    assert_eq!(sandbox.json("queens --size 4"), [plain]);
    assert_eq!(sandbox.json("queens --size 3")[0]["status"], "infeasible");
    assert_eq!(sandbox.json("queens --place a8,b7")[0]["status"], "invalid");
    let verdict = sandbox
        .run("check carpet carpet-input.txt carpet-wrong.txt --format json")
        .exits(1)
        .records()
        .remove(0);
    let first = &verdict["faults"][0];
    assert_eq!(
        json!([verdict["case"], verdict["verdict"], first["kind"], first["line"]]),
        json!([1, "wrong", "outside", 5])
    );
}

#[test]
fn views_of_a_board_give_one_record_each() {
    let sandbox = Sandbox::new();
    let views = [
        ("--all", 92),
        ("--unique", 12),
        ("--steps", 113),
        ("--steps 1..6,113", 7),
        ("boards.txt", 3),
        ("boards.txt --case 2", 1),
    ];
    for (view, count) in views {
        assert_eq!(sandbox.json(&format!("queens {view}")).len(), count, "{view}");
    }
    let scores = |line| {
        Vec::from_iter(sandbox.json(line).iter().map(|record| record["score"].as_i64().unwrap()))
    };
    let mut all = scores("queens board.txt --all");
    all.sort_unstable();
    assert_eq!(scores("queens board.txt --minimize --top 3"), all[..3]);
    assert_eq!(scores("queens board.txt"), all[91..]);
    assert_eq!(sandbox.ok("queens --fix b4,d5 --count").out, "2\n");
}

#[test]
fn a_given_placement_is_explained() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("queens --place a8,e7,b7").out.contains("a8 and b7 share a diagonal."));
    let valid = sandbox.ok("queens --random --seed 7 --place a8,e7,h6,f5,c4,g3,b2,d1").out;
    assert!(valid.contains("Valid, but 216 from the best, which scores 545."), "{valid}");
}

#[test]
fn the_text_picture_has_no_colour_in_a_pipe() {
    assert_eq!(Sandbox::new().ok("carpet 3 --bare").out, "1  ╻  2\n3━━┛  ╹\n");
}

#[test]
fn outputs_repeat_make_folders_and_number_a_series() {
    let sandbox = Sandbox::new();
    sandbox.ok("carpet 8..10 -o 'a/b/c{n}.SVG' -o a/sheet.png -o a/all.json -o a/all.txt");
    assert_eq!(sandbox.list("a/b"), ["c10.SVG", "c8.SVG", "c9.SVG"]);
    assert_eq!(sandbox.read("a/b/c9.SVG"), sandbox.ok("carpet 9 --format svg").bytes);
    assert_eq!(sandbox.list("a"), ["all.json", "all.txt", "b", "sheet.png"]);
}

#[test]
fn check_judges_scores_and_says_whether_a_wrong_one_is_reachable() {
    let sandbox = Sandbox::new();
    let check = |answer| sandbox.pipe(answer, "check queens boards.txt - -o why.svg");
    check("542 616\r\n605").exits(0);
    assert!(check("530 616 605").exits(1).out.contains("scores 530, but it is not the best"));
    assert!(check("542 999 605").exits(1).out.contains("No placement scores 999"));
    assert!(sandbox.text("why.svg").contains("; the best is 616"));
    for (answer, kind) in
        [("542 616", "missing"), ("542 616 605 1", "extra"), ("542 x 605", "syntax")]
    {
        assert!(check(answer).exits(1).out.contains(kind));
    }
}

#[test]
fn check_draws_the_first_wrong_case_or_the_chosen_one() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "3\n7\n");
    let answer = sandbox.pipe("3", "solve carpet").out + &sandbox.text("carpet-wrong.txt");
    assert!(
        sandbox
            .pipe(&answer, "check carpet in - --format svg")
            .exits(1)
            .out
            .contains("Case 2: N = 7")
    );
    assert!(
        sandbox
            .pipe(&answer, "check carpet in - --case 1 --format svg")
            .out
            .contains("Accepted: case 1")
    );
    assert!(sandbox.pipe(&answer, "carpet --from - --case 2").exits(0).out.contains("6 faults"));
}

#[test]
fn an_unproven_score_is_never_passed_off_as_final() {
    let sandbox = Sandbox::new();
    let stopped = sandbox.json("queens --random --size 50 --time-limit 0").remove(0);
    assert_eq!(stopped["status"], "feasible");
    assert!(stopped["score"].as_i64().unwrap() < stopped["bound"].as_i64().unwrap());
    assert!(sandbox.ok("queens --random --size 50 --time-limit 0").out.contains("unproven"));
    let row = |r: i64| {
        (1..=40).map(|c| format!("{} ", (r * r * 31 + c * c * r * 17) % 97)).collect::<String>()
            + "\n"
    };
    let board: String = (1..=40).map(row).collect();
    assert_eq!(sandbox.pipe(&board, "solve queens --time-limit 0").exits(1).out, "");
}

#[test]
fn a_flag_that_would_do_nothing_is_refused() {
    let sandbox = Sandbox::new();
    for (line, cause) in [
        ("carpet 9 --seed 1", "only a random carpet"),
        ("carpet 9 --pattern hilbert --track -o a.png", "classic pattern only"),
        ("carpet 9 --shape 3x15 --pattern classic", "is 5x9"),
        ("carpet 9 --shape square", "5x9, 3x15"),
        ("carpet 9 --highlight 10", "no snake 10"),
        ("carpet 9 --crop 1:6,1:2", "off the 5 × 9 grid"),
        ("carpet -o a.png", "try `kilim carpet 9"),
        ("carpet 9 --steps --delay 100 -o a.png", "times an animation"),
        ("carpet 9 --cell 20", "no picture"),
        ("carpet 9 --transparent -o a.gif", "GIF"),
        ("carpet 9 -o a.bmp", "cannot tell the format"),
        ("carpet 9 --theme nope -o a.png", "light, dark, auto, print"),
        ("carpet 9 --font board.txt -o a.png", "not a font"),
        ("carpet 9 --lang zh --format json", "--lang changes a picture"),
        ("carpet 9 --font-size 9pt", "--font-size changes a picture"),
        ("carpet 7 8 --pages -o a.png", "splits a PDF"),
        ("carpet 9 --show table --hide table", "the same part"),
        ("carpet 9 --crop 0:1,0:1", "--origin 0"),
        ("carpet 9 --title --bare", "text is missing"),
        ("queens --random --size 128 --mark 129:1 -o a.png", "off the 128 × 128 grid"),
        ("queens --random --size 128 --mark 2/a1 -o a.png", "no panel or step 2"),
        ("queens --random --size 128 --top 100 -o a.png", "squares are more than the limit"),
        ("queens --random --size 128 --width 900000 -o a.png", "65535 px a side"),
        ("queens --masks", "unfinished board"),
        ("queens --size 4 --place b4,d3,a2,c1 --masks", "every row has its queen"),
        ("queens --search bound", "--tree"),
        ("queens --steps --search bound", "needs a board with weights"),
        ("queens --size 4 --tree --search permutations", "no tree"),
        ("queens --size 4 --tree --mark a1", "a tree has no cells"),
        ("queens --random --steps --minimize", "keeps no best score"),
        ("queens --count --format grid", "not a board"),
        ("queens --heat -o a.png", "needs a board with weights"),
        ("queens --count -o a.png", "prints a number"),
        ("queens --all --unique", "cannot be used"),
        ("queens --fix a9", "off the 8 × 8 board"),
        ("queens boards.txt --top 2", "--case"),
        ("queens boards.txt --case 4", "no case 4"),
    ] {
        sandbox.refuses(line, cause);
    }
    assert!(!sandbox.path("a.png").exists());
}

#[test]
fn theme_files_of_version_1_override_roles() {
    let sandbox = Sandbox::new();
    sandbox.write("t.toml", include_str!("../../stored/theme-1.toml"));
    assert_eq!(sandbox.png("carpet 3 --theme t.toml")[(0, 0)].0, [0x10, 0x20, 0x30, 0xff]);
    for (text, cause) in [
        ("\npgae = '#fff'", "t.toml:2:1"),
        ("page = 'red'", "not set to a colour"),
        ("version = 2", "newer"),
    ] {
        sandbox.write("t.toml", text);
        sandbox.refuses("carpet 3 --theme t.toml -o a.png", cause);
    }
}

#[test]
fn dropped_detail_and_missing_glyphs_are_reported() {
    let sandbox = Sandbox::new();
    assert!(
        sandbox
            .ok("carpet 9 --cell 9 -o a.png")
            .err
            .contains("turn markers and snake numbers; --cell 12 or --crop")
    );
    assert!(sandbox.ok("carpet 9 --title '\u{10fffd}' -o a.png").err.contains("U+10FFFD"));
    sandbox.write("serif.ttf", dejavu::serif::regular());
    assert!(
        sandbox.png("carpet 9 --title Hi --font serif.ttf") != sandbox.png("carpet 9 --title Hi")
    );
}

#[test]
fn completions_and_the_manual_cover_the_flags() {
    let sandbox = Sandbox::new();
    for line in ["completions bash", "completions zsh", "completions fish", "man", "carpet --help"]
    {
        assert!(sandbox.ok(line).out.contains("dominoes"), "{line}");
    }
    assert!(sandbox.ok("carpet --help").out.contains("{n}"));
}

#[test]
fn the_flags_of_several_panels_leave_a_single_one_as_it_is() {
    let sandbox = Sandbox::new();
    for figure in ["carpet 9", "queens board.txt", "carpet 9 --preset paper", "queens 4 --tree"] {
        let plain = sandbox.ok(&format!("{figure} --format pdf")).bytes;
        for flag in ["--columns 2", "--pages"] {
            let drawn = sandbox.ok(&format!("{figure} {flag} --format pdf")).bytes;
            assert!(drawn == plain, "{figure} {flag}");
        }
    }
}
