//! What kilim writes reads back, whatever flags it was written with.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::Value;

use crate::support::sandbox::Sandbox;

const BOARDS: &[&str] = &[
    "1",
    "4",
    "6",
    "12",
    "30",
    "6 --all",
    "5 --steps 2..6",
    "4 --steps 3..4 --search permutations",
    "4 --place a1,b2 --block d4",
    "6 --place '2 6 _ _ _ _' --fix a4",
    "4 --random --steps 1..4 --search bound",
    "6 --random --top 3",
    "5 --random --set a1=-7,c3=0",
    "11 --random --seed 1..2",
];
/// Flags that only some boards take.
const BESIDE_BOARDS: &[&str] = &["--array", "--array=q", "--masks", "--attacks", "--labels r-c"];
const CARPETS: &[&str] =
    &["1", "2 3", "1..4", "6", "9..11", "8 --shape square", "12 --pattern random", "3 3"];
const LOOKS: &[&str] = &[
    "--lang zh",
    "--origin 0",
    "--note '1 2 3 4'",
    "--title '2 4 1 3'",
    "--subtitle 'Case 7'",
    "--mark 1:1=first",
];
const PARTS: &[&str] =
    &["", "--bare", "--coords 0", "--coords 1", "--coords none", "--hide sum,captions"];

fn fields(records: &[Value], names: [&str; 2]) -> Vec<[Value; 2]> {
    records.iter().map(|record| names.map(|name| record[name].clone())).collect()
}

/// Each snake's cells, in no order.
fn covers(records: &[Value]) -> Vec<Vec<Vec<String>>> {
    let sorted = |snake: &Value| {
        let mut cells: Vec<_> =
            snake["cells"].as_array().unwrap().iter().map(Value::to_string).collect();
        cells.sort();
        cells
    };
    let snakes = |record: &Value| record["snakes"].as_array().unwrap().iter().map(sorted).collect();
    records.iter().map(snakes).collect()
}

proptest! {
    #![proptest_config(crate::seeded(150))]

    #[test]
    fn a_boards_text_reads_back(
        board in select(BOARDS),
        beside in subsequence(BESIDE_BOARDS, 0..3),
        look in subsequence(LOOKS, 0..4),
        parts in select(PARTS),
    ) {
        let sandbox = Sandbox::new();
        let command = format!("queens {board} {} {} {parts}", beside.join(" "), look.join(" "));
        let written = sandbox.run(&command);
        prop_assume!(written.code == Some(0));
        let read = sandbox.pipe(&written.out, "queens --from - --format json");
        prop_assert_eq!(
            fields(&read.records(), ["size", "queens"]),
            fields(&sandbox.json(&format!("queens {board}")), ["size", "queens"]),
            "{}\n{}{}", command, written.out, read.err
        );
    }

    #[test]
    fn a_carpets_grid_reads_back(
        carpets in select(CARPETS),
        format in select(&["--format grid", "--format csv", "--style cells", "--style cells --split"][..]),
        look in subsequence(LOOKS, 0..4),
        parts in select(PARTS),
    ) {
        let sandbox = Sandbox::new();
        let look = if format.contains("cells") { format!("{} {parts}", look.join(" ")) } else { String::new() };
        let command = format!("carpet {carpets} {format} {look}");
        let written = sandbox.run(&command);
        prop_assume!(written.code == Some(0));
        let read = sandbox.pipe(&written.out, "carpet --from - --format json");
        prop_assert_eq!(
            covers(&read.records()),
            covers(&sandbox.json(&format!("carpet {carpets}"))),
            "{}\n{}{}", command, written.out, read.err
        );
        prop_assert!(read.records().iter().all(|record| record["verdict"] == "ok"), "{}", command);
    }
}

#[test]
fn the_list_under_a_board_gets_no_note() {
    let sandbox = Sandbox::new();
    for flags in ["", "--coords 1", "--lang zh --coords 1", "--lang zh --origin 0"] {
        let text = sandbox.ok(&format!("queens 6 {flags}")).out;
        assert_eq!(sandbox.pipe(&text, "queens --from -").err, "", "{flags}");
    }
}

#[test]
fn the_json_of_some_snakes_lacks_only_the_others() {
    let sandbox = Sandbox::new();
    let json = sandbox.ok("carpet 6 --snakes 3,4 --format json").out;
    let read = sandbox.pipe(&json, "carpet --from - --format json").records();
    let kinds: Vec<_> =
        read[0]["faults"].as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["missing", "missing", "uncovered"]);
}

#[test]
fn a_cropped_board_and_a_tree_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.pipe(&sandbox.ok("queens 4 --tree").out, "queens --from -").exits(2);
    for coords in ["chess", "1", "none"] {
        let text = sandbox.ok(&format!("queens 8 --crop 1:4,1:4 --coords {coords}")).out;
        sandbox.pipe(&text, "queens --from -").exits(2);
    }
}
