//! The viewer's file. What it does in a browser is tested in `tests/browser`.

use std::io::Read;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde_json::{Value, json};

use crate::support::sandbox::Sandbox;

fn data(page: &str) -> Value {
    let packed =
        page.split_once("application/octet-stream\">").unwrap().1.split_once('<').unwrap().0;
    let mut text = String::new();
    flate2::read::ZlibDecoder::new(&STANDARD.decode(packed).unwrap()[..])
        .read_to_string(&mut text)
        .unwrap();
    serde_json::from_str(&text).unwrap()
}

#[test]
fn it_is_one_small_file_in_which_words_stay_text() {
    let sandbox = Sandbox::new();
    let page =
        sandbox.ok("carpet 500 --title '</script><script>alert(1)</script>' --format html").out;
    assert!(page.len() < 1_000_000, "{} bytes", page.len());
    assert!(!page.contains("<script>alert") && !page.contains("http"));
    assert!(
        page.contains("<body>\n<img id=\"still\"")
            && page.contains("prefers-color-scheme:dark){:root")
    );
    assert_eq!(data(&page)["panels"][0]["title"], "</script><script>alert(1)</script>");
    let chosen = sandbox.ok("carpet 3 --theme print --format html").out;
    assert!(
        !chosen.contains("prefers-color-scheme:dark){:root")
            && data(&chosen)["panels"][0]["looks"].as_array().unwrap().len() == 1
    );
}

#[test]
fn snakes_tell_their_true_lines() {
    let sandbox = Sandbox::new();
    let lines = |answer: &str| {
        let data = data(&sandbox.pipe(answer, "carpet --from - --format html").exits(0).out);
        data["shared"][data["panels"][0]["snakes"].as_u64().unwrap() as usize].clone()
    };
    let expected = |lines: [u32; 2]| {
        json!([1, 2].map(|k| format!(
            "Snake {k}: length {k}, 0 turns, on line {} of the answer.",
            lines[k - 1]
        )))
    };
    assert_eq!(lines("\n1 3\n1 1\n\n1 2\n1 3\n"), expected([3, 5]));
    assert_eq!(lines("1 3\n1 1\n1 1 1 2\n"), expected([2, 3]));
}

#[test]
fn a_check_has_every_case_and_starts_at_the_first_wrong_one() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "1\n2\n");
    sandbox.write("out", "1 1\n1 1\n1 3\n1 1\n1 1 1 2\n");
    sandbox.run("check carpet in out -o v.html").exits(1);
    let data = data(&sandbox.text("v.html"));
    assert_eq!((&data["start"], data["panels"].as_array().unwrap().len()), (&json!(1), 2));
    assert_eq!(data["panels"][1]["faults"][0]["letter"], "A");
    assert_eq!(
        (&data["command"]["start"], &data["command"]["panel"]),
        (&json!("kilim check carpet in out"), &json!("--case {n}"))
    );
}

#[cfg(unix)]
#[test]
fn the_viewer_of_a_failed_test_offers_that_test_again() {
    let sandbox = Sandbox::new();
    sandbox.run("stress carpet -o v.html --sizes 2..3 -- echo 1 3").exits(1);
    let command = &data(&sandbox.text("v.html"))["command"];
    assert_eq!(
        (&command["start"], &command["end"]),
        (&json!("kilim stress carpet --sizes 2..3"), &json!("-o view.png -- echo 1 3"))
    );
}

#[cfg(unix)]
#[test]
fn the_offered_test_leaves_marks_to_the_view_and_draws_each_of_several_cases() {
    let sandbox = Sandbox::new();
    let program =
        "sh -c 'for n in $(cat); do : ${first:=$n}; echo $first | kilim solve carpet; done'";
    let line = format!("kilim stress carpet --sizes 2,3 --mark 1:1=x -o v.html -- {program}");
    sandbox.shell(&line).exits(1);
    let command = &data(&sandbox.text("v.html"))["command"];
    let [start, panel, end] = ["start", "panel", "end"].map(|key| command[key].as_str().unwrap());
    assert_eq!((start, panel), ("kilim stress carpet --sizes 2,3", ""));
    assert_eq!(command["marks"], json!(["--mark 1:1=x"]));
    sandbox.shell(&format!("{start} {end}")).exits(1);
    assert!(sandbox.path("view1.png").exists() && sandbox.path("view2.png").exists());
}

#[test]
fn past_its_limit_the_refusal_names_a_crop() {
    let sandbox = Sandbox::new();
    sandbox.refuses("carpet 3100 -o a.html", "viewer's limit of 4600000");
    sandbox.refuses("carpet 400 --steps -o a.html", "--crop");
    sandbox.ok("carpet 3100 --crop 1:20,1:20 -o a.html");
}

#[test]
fn a_mark_need_fit_only_one_viewer_of_a_series() {
    let sandbox = Sandbox::new();
    sandbox.ok("queens 4 --steps --mark 1/a1 -o 'a{n}.html'");
    let marks = |name| data(&sandbox.text(name))["panels"][0]["marks"].as_array().unwrap().len();
    assert_eq!([marks("a1.html"), marks("a2.html")], [1, 0]);
}
