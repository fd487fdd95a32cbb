//! The size and time of animations, beside their stills and beside matplotlib.

use std::fs;

use crate::{Outcome, kilim, median, peer};

/// The seconds and kilobytes of a command that ends in its output's name.
fn cost(line: &str) -> Outcome<(f64, f64)> {
    let seconds = median(7, &mut kilim(line))?;
    Ok((seconds, kilobytes(line.rsplit(' ').next().unwrap_or_default())?))
}

fn kilobytes(file: &str) -> Outcome<f64> {
    Ok(fs::metadata(file)?.len() as f64 / 1000.0)
}

fn row(
    job: &str,
    (seconds, size): (f64, f64),
    other: &str,
    (their_seconds, their_size): (f64, f64),
) {
    let milliseconds = 1000.0 * seconds;
    let time = seconds / their_seconds;
    let bytes = size / their_size;
    println!(
        "| `{job}` | {milliseconds:.0} ms, {size:.0} kB | {other} | {time:.3}× | {bytes:.2}× |"
    );
}

pub fn run() -> Outcome<()> {
    println!("\n| Animation | kilim | Against | Time | Size |\n|---|---|---|---|---|");
    for (job, other) in [
        ("queens 8 --animate -o a.svg", "queens 8 --steps -o a.svg"),
        ("queens 8 --animate -o a.svg", "queens 8 --steps -o a.gif"),
        ("carpet 9 --animate -o a.svg", "carpet 9 --steps -o a.svg"),
        ("carpet 9 --animate -o a.svg", "carpet 9 -o a.svg"),
        ("queens 8 --animate --steps 1..1130 -o a.svg", "queens 8 --animate -o a.svg"),
        ("carpet 90 --animate -o a.svg", "carpet 9 --animate -o a.svg"),
        ("queens 6 --tree --animate -o a.svg", "queens 6 --tree -o a.svg"),
        ("queens 8 --animate -o a.gif", "queens 8 --steps -o a.gif"),
        ("carpet 9 --theme auto -o a.svg", "carpet 9 -o a.svg"),
    ] {
        row(job, cost(job)?, &format!("`{other}`"), cost(other)?);
    }
    let theirs = median(3, &mut peer("animate_search.py", "theirs.gif"))?;
    let job = "queens 8 --steps -o a.gif";
    row(job, cost(job)?, "matplotlib", (theirs, kilobytes("theirs.gif")?));
    Ok(())
}
