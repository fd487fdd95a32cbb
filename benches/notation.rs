//! What ten formulas add to a figure, and what Chinese does, in whole runs of the program.

use std::process::Command;
use std::time::Instant;

const RUNS: usize = 101;
/// Each flag with the start of its value, and a formula.
const FORMULAS: [(&str, &str, &str); 10] = [
    ("--title", "", r"\frac{N(N+1)}{2}"),
    ("--subtitle", "", r"\sum_{k=1}^{N} k"),
    ("--note", "", r"\binom{n}{2} \in \mathbb{N}"),
    ("--brace", "top:1..5=", r"H = \lceil N/2 \rceil"),
    ("--brace", "top:6..9=", "W - H"),
    ("--brace", "left:1..5=", r"\sqrt{H^2}"),
    ("--mark", "snake:9=", "s_{2k-1}"),
    ("--shade", "snake:4=", r"t \equiv 0 \pmod 2"),
    ("--arrow", "5:6,5:9=", r"\vec{v}"),
    ("--write", "1:3=", r"\alpha"),
];

fn milliseconds(flags: &[String]) -> f64 {
    let start = Instant::now();
    let mut command = Command::new(env!("CARGO_BIN_EXE_kilim"));
    let output = command.args(["carpet", "9"]).args(flags).output().expect("kilim is built");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    start.elapsed().as_secs_f64() * 1e3
}

/// The median time of each command. They take turns, so that a busy machine slows both.
fn by_turns(commands: [Vec<String>; 2]) -> [f64; 2] {
    let runs: Vec<_> =
        (0..RUNS).map(|_| commands.each_ref().map(|flags| milliseconds(flags))).collect();
    [0, 1].map(|command| {
        let mut times: Vec<_> = runs.iter().map(|run| run[command]).collect();
        times.sort_by(f64::total_cmp);
        times[RUNS / 2]
    })
}

fn main() {
    println!("| `carpet 9` | Without | With | Added | Ratio |\n|---|---|---|---|---|");
    let report = |job: String, [without, with]: [f64; 2]| {
        let added = with - without;
        println!(
            "| {job} | {without:.1} ms | {with:.1} ms | {added:.1} ms | {:.2}× |",
            with / without
        );
    };
    for format in ["png", "svg", "pdf"] {
        // The same marks stand in both figures: in one with a letter, in the other with a formula.
        let marked = |has_formulas: bool| {
            let flag = |(flag, start, source)| {
                if has_formulas {
                    format!("{flag}={start}${source}$")
                } else {
                    format!("{flag}={start}x")
                }
            };
            FORMULAS.map(flag).into_iter().chain([format!("--format={format}")]).collect()
        };
        report(format!("Ten formulas, {format}"), by_turns([false, true].map(marked)));
    }
    for format in ["png", "svg"] {
        let in_language = |tag| vec![format!("--lang={tag}"), format!("--format={format}")];
        report(format!("Chinese, {format}"), by_turns(["en", "zh"].map(in_language)));
    }
}
