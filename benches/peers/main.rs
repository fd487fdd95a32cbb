//! Whole-process times beside other tools that do the same jobs.
//!
//! It needs `python3`, `cc` and `rsvg-convert`, and installs the Python peers under `target/`.

mod costs;
mod motion;

use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;

use kilim::queens::Board;

type Outcome<T> = Result<T, Box<dyn Error>>;

const KILIM: &str = env!("CARGO_BIN_EXE_kilim");
const PEERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/peers");
const PYTHON: &str = "venv/bin/python";

fn main() -> Outcome<()> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("peers");
    fs::create_dir_all(&folder)?;
    std::env::set_current_dir(folder)?;
    if !Path::new(PYTHON).exists() {
        output(Command::new("python3").args(["-m", "venv", "venv"]))?;
    }
    output(
        Command::new(PYTHON).args("-m pip -q install matplotlib chess scipy python-sat".split(' ')),
    )?;
    println!("| Job | kilim | Peer | Ratio |\n|---|---|---|---|");
    pictures()?;
    text_and_gallery()?;
    optimiser()?;
    patterned_boards()?;
    blocked_boards()?;
    motion::run()?;
    costs::run()?;
    interfaces()
}

/// Python and Typst, for which it builds the wheel and the package, and every format.
fn interfaces() -> Outcome<()> {
    let root = env!("CARGO_MANIFEST_DIR");
    output(Command::new(PYTHON).args(["-m", "pip", "-q", "install", "typst", root]))?;
    output(Command::new(Path::new(root).join("typst/build")).arg("package"))?;
    print!("{}", output(peer("interfaces.py", "").args([KILIM, "package"]))?);
    Ok(())
}

fn pictures() -> Outcome<()> {
    for (n, cell, format) in [(9, 64, "png"), (9, 64, "svg"), (500, 16, "png"), (500, 16, "svg")] {
        let ours = median(11, &mut kilim(&format!("carpet {n} --cell {cell} -o ours.{format}")))?;
        let theirs =
            median(5, &mut peer("draw_carpet.py", &format!("{n} {cell} theirs.{format}")))?;
        let kilobytes =
            |stem| fs::metadata(format!("{stem}.{format}")).map(|file| file.len() / 1000);
        let sizes = format!("{} kB against {} kB", kilobytes("ours")?, kilobytes("theirs")?);
        row(
            &format!("Carpet N = {n} at {cell} px, {format} ({sizes})"),
            ours,
            "matplotlib",
            theirs,
        );
    }
    let board = write_board(8, 0)?;
    for format in ["png", "svg"] {
        let ours = median(11, &mut kilim(&format!("queens {board} -o ours.{format}")))?;
        let theirs = median(5, &mut peer("draw_queens.py", &format!("{board} theirs.{format}")))?;
        row(&format!("Queens 8 × 8, {format}"), ours, "python-chess", theirs);
    }
    Ok(())
}

fn text_and_gallery() -> Outcome<()> {
    fs::write("cases.txt", "500\n".repeat(25))?;
    output(Command::new("cc").args([
        "-O2",
        "-o",
        "print_carpet",
        &format!("{PEERS}/print_carpet.c"),
    ]))?;
    let mut ours = kilim("solve carpet cases.txt");
    let mut theirs = Command::new("./print_carpet");
    assert!(output(&mut ours)? == output(theirs.arg("cases.txt"))?, "the two answers differ");
    row(
        "`solve carpet`, 25 cases of N = 500",
        median(11, &mut ours)?,
        "C printf",
        median(5, &mut theirs)?,
    );

    if Path::new("gallery").exists() {
        fs::remove_dir_all("gallery")?;
    }
    let full = median(1, &mut kilim("gallery"))?;
    row("Gallery rebuild, nothing changed", median(11, &mut kilim("gallery"))?, "full build", full);
    Ok(())
}

fn optimiser() -> Outcome<()> {
    for (size, boards) in [(24, 3), (28, 1), (32, 1)] {
        let mut ours = 0.0;
        let mut theirs = 0.0;
        for seed in 0..boards {
            let (own, highs) = beside_highs(&write_board(size, seed)?, 5)?;
            (ours, theirs) = (ours + own, theirs + highs);
        }
        row(&format!("Proven best score, {boards} of {size} × {size}"), ours, "HiGHS", theirs);
    }
    for (size, seed) in (0..5).map(|seed| (40, seed)).chain([(52, 1), (52, 2), (56, 1)]) {
        alone(&format!("{size} × {size}, seed {seed}"), &write_board(size, seed)?)?;
    }
    alone("100 × 100, stopped", "--random --size 100 --time-limit 3")
}

fn patterned_boards() -> Outcome<()> {
    for (name, weight) in [("maximum", usize::max as fn(_, _) -> _), ("distance", usize::abs_diff)]
    {
        let board = write_grid(name, 20, |r, c| format!("{} ", weight(r, c)))?;
        let (ours, theirs) = beside_highs(&board, 3)?;
        row(&format!("Proven best score, {name} 20 × 20"), ours, "HiGHS", theirs);
    }
    let bell = |r: usize, c: usize| {
        let squared = (r as f64 - 12.5).powi(2) + (c as f64 - 12.5).powi(2);
        (99.0 * (-squared / 100.0).exp()) as usize
    };
    for (name, size, weight) in [
        ("Bell", 24, bell as fn(usize, usize) -> usize),
        ("Pyramid", 32, |r, c| r.min(c).min(33 - r).min(33 - c)),
        ("Xor", 32, |r, c| (r - 1) ^ (c - 1)),
        ("Mod 7", 32, |r, c| (r + c) % 7),
    ] {
        let board = write_grid("patterned", size, |r, c| format!("{} ", weight(r, c)))?;
        alone(&format!("{name} {size} × {size}"), &board)?;
    }
    Ok(())
}

/// With one square in seven open, a board of this size may or may not have a placement.
fn blocked_boards() -> Outcome<()> {
    let boards = 12;
    let mut ours = 0.0;
    let mut theirs = 0.0;
    for seed in 0..boards {
        let rolls = Board::random(50, seed)?;
        let mark = |r, c| if rolls.weight((r, c)) <= Some(14) { "." } else { "*" }.to_owned();
        let board = write_grid("blocked", 50, mark)?;
        let (record, seconds) = timed_record(&board)?;
        let (verdict, peer_seconds) = peer_answer("decide_queens.py", &board)?;
        assert_eq!(record["status"], verdict, "the two verdicts differ");
        (ours, theirs) = (ours + seconds, theirs + peer_seconds);
    }
    row(&format!("Blocked boards decided, {boards} of 50 × 50"), ours, "CaDiCaL", theirs);
    Ok(())
}

/// Our seconds and those of HiGHS.
fn beside_highs(board: &str, runs: usize) -> Outcome<(f64, f64)> {
    let mut solve = kilim(&format!("solve queens {board}"));
    let (score, theirs) = peer_answer("solve_queens.py", board)?;
    assert_eq!(output(&mut solve)?.trim(), score, "the two scores differ");
    Ok((median(runs, &mut solve)?, theirs))
}

/// A line for a board that the peers cannot finish.
fn alone(job: &str, board: &str) -> Outcome<()> {
    let (record, seconds) = timed_record(board)?;
    println!("| {job} | {seconds:.2} s: {}, bound {} | | |", record["score"], record["bound"]);
    Ok(())
}

fn timed_record(arguments: &str) -> Outcome<(serde_json::Value, f64)> {
    let start = Instant::now();
    let record = output(&mut kilim(&format!("queens {arguments} --format json")))?;
    Ok((serde_json::from_str(&record)?, start.elapsed().as_secs_f64()))
}

/// What a solving peer found, and its seconds.
fn peer_answer(script: &str, board: &str) -> Outcome<(String, f64)> {
    let report = output(&mut peer(script, board))?;
    let (answer, seconds) = report.trim().split_once(' ').ok_or("the peer gave no answer")?;
    Ok((answer.to_owned(), seconds.parse()?))
}

fn kilim(arguments: &str) -> Command {
    let mut command = Command::new(KILIM);
    command.args(arguments.split_whitespace());
    command
}

fn peer(script: &str, arguments: &str) -> Command {
    let mut command = Command::new(PYTHON);
    command.arg(Path::new(PEERS).join(script)).args(arguments.split_whitespace());
    command
}

fn output(command: &mut Command) -> Outcome<String> {
    let done =
        command.stdout(Stdio::piped()).output().map_err(|cause| format!("{command:?}: {cause}"))?;
    if !done.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&done.stderr)).into());
    }
    Ok(String::from_utf8(done.stdout)?)
}

/// In seconds, with standard output thrown away.
fn median(runs: usize, command: &mut Command) -> Outcome<f64> {
    let mut times = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        if !command.stdout(Stdio::null()).stderr(Stdio::null()).status()?.success() {
            return Err(format!("{command:?} failed").into());
        }
        times.push(start.elapsed().as_secs_f64());
    }
    times.sort_by(f64::total_cmp);
    Ok(times[runs / 2])
}

fn row(job: &str, ours: f64, peer: &str, theirs: f64) {
    println!("| {job} | {:.1} ms | {peer}, {theirs:.2} s | {:.0}× |", ours * 1e3, theirs / ours);
}

/// Returns the file's name.
fn write_board(size: usize, seed: u64) -> Outcome<String> {
    let board = Board::random(size, seed)?;
    write_grid("random", size, |r, c| format!("{} ", board.weight((r, c)).unwrap_or(0)))
}

/// Rows and columns count from 1. Returns the file's name.
fn write_grid(kind: &str, size: usize, square: impl Fn(usize, usize) -> String) -> Outcome<String> {
    let line = |row| (1..=size).map(|column| square(row, column)).collect::<String>() + "\n";
    let name = format!("{kind}-{size}.txt");
    fs::write(&name, (1..=size).map(line).collect::<String>())?;
    Ok(name)
}
