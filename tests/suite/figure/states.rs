//! A user's own states, textbook searches, and values on squares.

use kilim::queens::{Board, By, States, read_states, read_values};
use kilim::{
    ErrorKind, Export, Format, Length, Origin, Preset, QueensFigure, QueensView, Source, Steps,
    Warning,
};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

const SEARCH: &str = "1  # the corner\n1 3\n1 4 _ _\n1 4 2 -1\n2\n2 4\n2 4 1\n2 4 1 3  # found\n";

fn field(records: &[Value], name: &str) -> Vec<Value> {
    records.iter().map(|record| record[name].clone()).collect()
}

fn with_file(text: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("s", text);
    sandbox
}

fn read(text: &str, origin: Origin) -> Result<States, kilim::Error> {
    read_states(&Source::new("s", text), Some(4), origin, By::Rows)
}

#[test]
fn states_show_what_changed_and_are_not_judged() {
    let sandbox = with_file("2 4 4 1 # $T = 1$\n2 4 1 1\n2 4 1 3\n2 4\n");
    let records = sandbox.json("queens --states s --random");
    assert_eq!(field(&records, "step"), [1, 2, 3, 4]);
    assert_eq!(field(&records, "caption")[..2], [json!("$T = 1$"), Value::Null]);
    assert_eq!(records[1]["attacks"], json!([[[3, 1], [4, 1]]]));
    assert!(records.iter().all(|record| record["score"].is_i64()));
    let text = |step| sandbox.ok(&format!("queens --states s --steps {step}")).out;
    assert!(text(2).contains("A queen moves from d2 to a2. 1 attacking pair."), "{}", text(2));
    assert!(text(4).contains("a2 and c1 are taken back. 0 attacking pairs."), "{}", text(4));
    let words = sandbox.words("queens --states s").concat();
    assert!(words.contains("was here") && words.contains("attack") && !words.contains("Invalid"));
    assert!(!sandbox.words("queens --states s --hide conflicts").contains(&"attack".into()));
}

#[test]
fn every_view_of_steps_works_on_states() {
    let sandbox = with_file(SEARCH);
    for flags in [
        "--array",
        "--masks",
        "--attacks --theme print",
        "--random --heat",
        "--mark 3/a1=x",
        "--by files --masks --array",
        "--values conflicts",
        "--tree --steps",
        "--fix b1",
    ] {
        sandbox.ok(&format!("queens --states s {flags} -o a.svg -o a.gif -o a.html -o a.txt"));
    }
    sandbox.ok("queens --states s --steps 8,2 -o 'f{n}.png'");
    assert!(sandbox.path("f2.png").exists() && !sandbox.path("f1.png").exists());
    assert_eq!(field(&sandbox.json("queens --states s --steps 8,2"), "step"), [8, 2]);
}

#[test]
fn each_way_to_print_a_state_reads_alike() {
    let wanted = read("2 4 _ 3", Origin::One).unwrap();
    let forms = [
        "[2, 4, -1, 3]",
        "2,4,None,3\r\n",
        "(2, 4, _, 3)",
        "2,4,,3,,\n,,,\n",
        "2.0\t4.0\t\t3.0",
        "[2 4 -1 3]",
        "\u{feff}# title\n\n2\t4\t_\t3",
        "[(1, 2), (2, 4), (4, 3)]",
        "(4,3) (1,2) (2,4)",
        "{1: 2, 2: 4, 4: 3}",
        "b4 d3 c1",
        "1:2,2:4,4:3",
        "1Q2/3Q/4/2Q1",
        "[np.int64(2), np.int64(4), -1, np.int64(3)]",
        "array([2, 4, -1, 3])",
        "['.Q..', '...Q', '....', '..Q.']",
        "[[0, 1, 0, 0], [0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 1, 0]]",
        r#"{"queens": [[1, 2], [2, 4], [4, 3]]}"#,
    ];
    for form in forms {
        assert_eq!(read(form, Origin::One).as_ref(), Ok(&wanted), "{form}");
    }
    assert_eq!(read("1 3 -1 2", Origin::Zero), Ok(wanted));
    assert_eq!(read("none", Origin::One), read("[]", Origin::One));
    let twelfth = Sandbox::new().pipe("12\n", "queens 12 --states - --format json").records();
    assert_eq!(twelfth[0]["queens"], json!([[1, 12]]));
}

#[test]
fn a_line_that_is_no_state_is_refused_at_its_place() {
    let cases = [
        ("1 3\nput 3 2\n", "not a move"),
        ("1 3\ntook 3 back\n", "not a move"),
        ("1 3\n2413\n", "2413 is off"),
        ("1 3\n1 2 3 4 1\n", "5 × 5"),
        ("1 3\n[1, 2\n", "not closed"),
        ("1 3\n1 2.5\n", "not a whole number"),
        ("1 3\n[[1, 2, 3], [2, 1]]\n", "no pair"),
        ("1 3\n(1,1) (1,1)\n", "twice"),
        ("1 3\nb4 z9\n", "off the 4 × 4"),
        ("1 3\n{\"queens\": [[0, 1]]}\n", "off the 4 × 4"),
        ("1 3\n{\"queens\": 3}\n", "JSON"),
    ];
    for (text, cause) in cases {
        let error = read(text, Origin::One).unwrap_err();
        assert!(
            error.message().contains(cause) && error.to_string().starts_with("s:2:"),
            "{error}"
        );
    }
    assert_eq!(read("1 0", Origin::One).unwrap_err().kind(), ErrorKind::Origin);
    with_file("1 3 0 2\n").refuses("queens --states s", "--origin 0");
    with_file("# nothing\n").refuses("queens --states s", "no state");
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn no_text_makes_the_strict_readers_panic(text in r#"[-0-9_ ,.;:#\[\](){}"\r\nQa-d/♛é]{0,40}"#) {
        let source = Source::new("s", text);
        let errors = [
            read_states(&source, None, Origin::Zero, By::Files).err(),
            kilim::carpet::read_states(&source).err(),
            read_values(&source).err(),
        ];
        prop_assert!(errors.iter().flatten().all(|error| error.position().is_some()), "{errors:?}");
    }
}

#[test]
fn the_built_in_steps_read_back_as_states() {
    let sandbox = Sandbox::new();
    for (puzzle, flags, name) in [("queens", "5 --rejected", "queens"), ("carpet", "6", "snakes")] {
        let steps = sandbox.ok(&format!("{puzzle} {flags} --steps --format json"));
        let states = sandbox.pipe(&steps.out, &format!("{puzzle} --states - --format json"));
        assert_eq!(field(&states.records(), name), field(&steps.records(), name));
    }
}

#[test]
fn states_that_are_a_search_make_its_tree() {
    let sandbox = with_file("[]\n1\n1 3\n1\n1 4\n1 4 2\n1\nnone\n2\n2 4\n2 4 1\n2 4 1 3\n");
    let [tree] = &sandbox.json("queens --states s --tree")[..] else { panic!("the tree grows") };
    let nodes = tree["tree"].as_array().unwrap();
    let own = sandbox.json("queens 4 --steps");
    assert_eq!(
        (field(nodes, "queens"), field(nodes, "outcome")),
        (field(&own, "queens"), field(&own, "outcome"))
    );
    assert_eq!(sandbox.json("queens --states s --tree --steps").len(), 12);
    with_file("1\n1 3\n2 4 1\n").refuses("queens 4 --states s --tree", "s:3:1");
    let breadth_first = with_file("1\n2\n1 3\n2 4\n").ok("queens 4 --states s --tree --bare").out;
    assert_eq!(
        Vec::from_iter(
            breadth_first.lines().map(|line| line.trim_start_matches("│ ")[..2].to_owned())
        ),
        ["a4", "c3", "b4", "d3"]
    );
}

#[test]
fn a_half_built_carpet_is_no_wrong_answer() {
    let sandbox = with_file(
        "# the head\n1 3 .\n. . .\n\n1 3 0\n0 3 0\n\n[[1, 3, 2], [3, 3, 2]]\n[[0, 3, 2], [3, 3, 2]]\n",
    );
    let records = sandbox.json("carpet --states s");
    assert_eq!(records[0]["caption"], "the head");
    assert_eq!(
        records[1]["snakes"][1],
        json!({"length": 3, "turns": 0, "cells": [[1, 2], [2, 2]]})
    );
    assert_eq!(records[2]["snakes"][2]["cells"], json!([[1, 2], [2, 2], [2, 1]]));
    let words = sandbox.words("carpet --states s");
    for text in ["the head", "Snake 3 grows", "Snake 2 is laid", "was here"] {
        assert!(words.contains(&text.into()), "{text}: {words:?}");
    }
    for flags in [
        "--style cells",
        "--style arrows --theme print",
        "--mark snake:2",
        "--crop 1:1,1:2 --highlight 3",
    ] {
        sandbox.ok(&format!(
            "carpet --states s {flags} -o a.svg -o a.gif -o a.html -o a.txt -o a.csv"
        ));
    }
    with_file("1 3\n3 3 2\n").refuses("carpet --states s", "s:2:1");
    with_file("132\n332\n").refuses("carpet --states s", "a space between");
}

#[test]
fn rejected_tries_name_their_attacker() {
    let sandbox = Sandbox::new();
    let steps = sandbox.json("queens 4 --steps 1..4 --rejected");
    assert_eq!(field(&steps, "outcome"), ["open", "rejected", "rejected", "dead-end"]);
    assert!(sandbox.ok("queens 4 --steps 3 --rejected").out.contains("Rejected: a4 attacks b3."));
    assert!(sandbox.ok("queens 4 --steps 1 --rejected --fix a2").out.contains("a2 attacks a4"));
    assert_eq!(sandbox.json("queens 4 --tree --rejected")[0]["tree"].as_array().unwrap().len(), 60);
}

#[test]
fn by_columns_turns_lists_and_searches_but_no_names() {
    let sandbox = Sandbox::new();
    let queens = |flags: &str| sandbox.json(&format!("queens 4 {flags}"))[0]["queens"].clone();
    assert_eq!(queens("--place '2 _ _ 1' --by columns"), json!([[1, 4], [2, 1]]));
    assert_eq!(queens("--place '2 _ _ 1' --by files"), json!([[3, 1], [4, 4]]));
    assert_eq!(queens("--place b4 --by files"), json!([[1, 2]]));
    assert_eq!(queens("--steps 2 --by files --block a1"), json!([[3, 1], [1, 2]]));
    let text = sandbox.ok("queens 4 --steps 3 --by columns --array q --masks --coords chess").out;
    assert!(text.contains("Back to column b") && text.contains("1 4      q"), "{text}");
    sandbox.refuses("queens 4 --by columns", "--by needs");
}

#[test]
fn a_tree_takes_the_form_that_fits_its_page() {
    let on_paper = |size, view, width| {
        let figure = QueensFigure::new([Board::plain(size).unwrap()]).view(view).build().unwrap();
        Export::new(&figure.preset(Preset::Paper).width(Length::mm(width)), Format::Svg).unwrap()
    };
    let whole = || QueensView::Tree { bound: false };
    let first_steps =
        || QueensView::GrowingTree { bound: false, steps: Steps::Only(vec![113..=113]) };
    for (size, view, width) in
        [(5, whole(), 178.0), (6, whole(), 178.0), (5, whole(), 85.0), (8, first_steps(), 178.0)]
    {
        let export = on_paper(size, view, width);
        let (across, down) = export.size().unwrap();
        assert!(down * 10 <= across * 13 && export.warnings().is_empty(), "{size} at {width}");
    }
    assert!(matches!(on_paper(6, whole(), 60.0).warnings()[..], [Warning::TooTall { .. }]));
}

#[test]
fn the_eight_images_are_named_and_equal_ones_said_to_be() {
    let sandbox = Sandbox::new();
    let images = sandbox.json("queens 4 --place a4,b4 --symmetries");
    assert_eq!(
        (&images[1]["symmetry"], &images[1]["queens"]),
        (&json!("turn-90"), &json!([[1, 4], [2, 4]]))
    );
    assert_eq!(images[7]["queens"], json!([[3, 4], [4, 4]]));
    let images = sandbox.json("queens 4 --symmetries");
    assert_eq!(images.iter().filter(|image| image["same_as"].is_null()).count(), 2);
    assert!(sandbox.ok("queens 4 --symmetries").out.contains("Only 2 of the 8 images differ."));
}

#[test]
fn a_narrow_caption_keeps_an_angle_with_its_turn_and_a_dash_with_its_words() {
    let lines = Sandbox::new().words("queens 6 --symmetries --preset paper");
    for whole in ["turned 90°", "left–right"] {
        assert!(lines.iter().any(|line| line.contains(whole)), "{lines:?}");
    }
}

#[test]
fn a_diagonal_s_number_takes_a_constant() {
    let text = Sandbox::new().ok("queens 3 --place none --labels r-c+2 --origin 0").out;
    assert!(text.contains("row − column + 2") && text.contains("4  3  2"), "{text}");
}

#[test]
fn a_table_of_values_reads_alike_in_each_usual_form() {
    let forms = [
        "0.25,-1.5,1\n,3,2\n4,5,\n",
        "Shares\n\n0.25 −1.5 1\nnan 3 2\n4 5 NaN\n",
        "0,25;-1,5;1\r\n;3;2\r\n4;5;\r\n;;\r\n",
        ",0,1,2\n0,0.25,-1.5,1\n1,,3,2\n2,4,5,\n",
        "a\tb\tc\n0.25\t-1.5\t1\n\t3\t2\n4\t5\t\n",
        "[[ 0.25 -1.5   1.  ]\n [  nan  3.    2.  ]\n [ 4.    5.     nan]]\n",
        "[[2.5e-1, -1.5, 1], [null, 3, 2], [4, 5, null]]",
        "０．２５ －１．５ １\nnan ３ ２\n４ ５ nan\n",
    ];
    for form in forms {
        let values = with_file(form).json("queens --values s")[0]["values"].clone();
        assert_eq!(values, json!([[0.25, -1.5, 1], [null, 3, 2], [4, 5, null]]), "{form}");
    }
    with_file("1 2\n3 4O\n").refuses("queens --values s", "s:2:3");
    with_file("1 2\n3 4\n").refuses("queens 3 --values s", "the values are 2 × 2");
}

#[test]
fn values_get_the_digits_that_fit_and_then_shading() {
    let sandbox = with_file("0.123456 -1.50\nnan 3\n");
    let words = |flags: &str| sandbox.words(&format!("queens --values s=share {flags}"));
    assert!(
        ["0.123456", "−1.50", "3", "share"].iter().all(|&text| words("").contains(&text.into()))
    );
    assert!(
        ["0.1", "−1.5", "3.0"].iter().all(|&text| words("--cell 27").contains(&text.into())),
        "{:?}",
        words("--cell 27")
    );
    let shaded = words("--cell 8").concat();
    assert!(
        !shaded.contains("0.1") && shaded.contains("share") && shaded.contains("none"),
        "{shaded}"
    );
    assert!(words("--heat=0..1").concat().contains("≤ 0"));
    sandbox.refuses("queens --values s --heat=1..0", "the lesser first");
}

#[test]
fn computed_values_have_limits_and_keep_the_search_apart() {
    let sandbox = Sandbox::new();
    let uses = &sandbox.json("queens 8 --values uses")[0];
    assert_eq!(
        (&uses["values"][0], &uses["queens"]),
        (&json!([4, 8, 16, 18, 18, 16, 8, 4]), &json!([]))
    );
    let best = &sandbox.json("queens board.txt --values best")[0];
    let values = best["values"].as_array().unwrap().iter().flat_map(|row| row.as_array().unwrap());
    assert_eq!(values.filter_map(Value::as_i64).max(), best["score"].as_i64());
    assert_eq!(
        sandbox.ok("queens 4 --values uses --format csv").out.lines().next(),
        Some("0,1,1,0")
    );
    sandbox.refuses("queens 17 --values uses", "16 × 16");
    sandbox.refuses("queens 100 --random --values best", "16 × 16");
    sandbox.refuses("queens 8 --values best", "weights");
}

#[test]
fn the_values_of_all_states_share_one_scale() {
    let record = |value| json!({"size": 2, "queens": [], "values": [[0, value], [null, 1]]});
    let sandbox = with_file(&format!("{}\n{}\n", record(5), record(9)));
    assert_eq!(sandbox.json("queens --states s")[1]["values"], record(9)["values"]);
    let words = sandbox.words("queens --states s --heat");
    assert_eq!(words.iter().filter(|text| text.starts_with("value")).count(), 1, "{words:?}");
}

#[test]
fn the_steps_of_a_tree_share_its_nodes() {
    let sandbox = Sandbox::new();
    assert!(sandbox.ok("queens 6 --tree --steps --format svg").bytes.len() < 1_500_000);
    let words = sandbox.words("queens 6 --tree --steps 100,101 --width 3000");
    assert!(words.iter().filter(|word| *word == "c5").count() >= 2);
}
