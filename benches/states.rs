//! A user's states against the built-in steps, and `--values uses` against `--count`.

use std::error::Error;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const KILIM: &str = env!("CARGO_BIN_EXE_kilim");

type Outcome<T> = Result<T, Box<dyn Error>>;

fn output(command: &mut Command) -> Outcome<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Prints the median time of two commands. They take turns, so that a busy machine slows both.
fn compare(job: &str, lines: [&str; 2], runs: usize) -> Outcome<()> {
    let mut times = [Vec::new(), Vec::new()];
    for (line, which) in lines.into_iter().zip([0, 1]).cycle().take(2 * runs) {
        let start = Instant::now();
        output(Command::new(KILIM).args(line.split(' ')))?;
        times[which].push(start.elapsed().as_secs_f64());
    }
    let [own, other] = times.map(|mut times| {
        times.sort_by(f64::total_cmp);
        times[runs / 2]
    });
    println!("| {job} | {own:.3} s, {:.2}× |", own / other);
    Ok(())
}

/// The first 5000 tries of backtracking on the chessboard, as a program would print them.
fn tries() -> Outcome<String> {
    let line = "queens 8 --rejected --steps 1..5000 --format json";
    let mut text = String::new();
    for record in output(Command::new(KILIM).args(line.split(' ')))?.lines() {
        let record: serde_json::Value = serde_json::from_str(record)?;
        let queens = record["queens"].as_array().into_iter().flatten();
        let columns: Vec<_> = queens.map(|queen| queen[1].to_string()).collect();
        writeln!(text, "[{}]", columns.join(", "))?;
    }
    Ok(text)
}

fn main() -> Outcome<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(folder.path())?;
    println!("| Job | Result |\n|---|---|");

    fs::write("tries.txt", tries()?)?;
    for format in ["gif", "svg", "html", "txt", "json"] {
        let own = format!("queens 8 --states tries.txt -o a.{format}");
        let built_in = format!("queens 8 --rejected --steps 1..5000 -o b.{format}");
        compare(
            &format!("5000 states as {format}, against the same built-in steps"),
            [&own, &built_in],
            3,
        )?;
    }

    let mut million = String::new();
    for state in 0..1_000_000_u64 {
        let bits = state.wrapping_mul(2_654_435_761);
        let columns: Vec<_> = (0..8).map(|row| (bits >> (3 * row) & 7).to_string()).collect();
        writeln!(million, "[{}]  # move {state}", columns.join(", "))?;
    }
    fs::write("million.txt", million)?;
    let script = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/peers/peak_memory.py");
    let ten = "queens --states million.txt --origin 0 --steps 1..5,999996..1000000 -o ten.png";
    let peak = output(Command::new("python3").arg(script).arg(KILIM).args(ten.split(' ')))?;
    println!("| Peak memory of ten states from a million | {} MiB |", peak.trim());

    let uses = ["queens 14 --values uses --format json", "queens 14 --count"];
    compare("`--values uses` on 14 × 14, against `--count`", uses, 21)
}
