//! How time and memory grow with a job.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::{KILIM, Outcome, kilim, median, output, peer};

pub fn run() -> Outcome<()> {
    println!("\n| Job | Result |\n|---|---|");
    let growth = |job: &str, [small, large]: [String; 2]| -> Outcome<()> {
        let small = median(5, &mut kilim(&small))?;
        let large = median(3, &mut kilim(&large))?;
        println!("| {job} | {large:.2} s, {:.1}× |", large / small);
        Ok(())
    };
    growth(
        "N = 5000 at 8 px, against N = 500",
        [500, 5000].map(|n| format!("carpet {n} --cell 8 -o ours.png")),
    )?;
    growth(
        "Cropped steps of N = 3000, against N = 300",
        [300, 3000].map(|n| format!("carpet {n} --steps --crop 1:8,1:8 -o ours.gif")),
    )?;
    growth(
        "500 frames of N = 500, against its one PNG",
        ["-o ours.png", "--steps -o ours.gif"].map(|flags| format!("carpet 500 {flags}")),
    )?;
    for figure in ["carpet 500", "carpet 500 --cell 16", "carpet 5000 --crop 100:130,100:150"] {
        let marked = ["", "--mark 102..128:110..140=here"];
        growth(
            &format!("A mark on `{figure}`, against none"),
            marked.map(|mark| format!("{figure} {mark} -o ours.png")),
        )?;
    }
    for output in ["-o ours.png", "--cell 24 -o ours.png", "--cell 24 -o ours.svg"] {
        growth(
            &format!("`carpet 500 --style cells {output}`, against `--labels cells`"),
            ["--labels", "--style"].map(|flag| format!("carpet 500 {flag} cells {output}")),
        )?;
    }
    let [few, document, manifest] =
        [(100, "md"), (1000, "md"), (1000, "toml")].map(checked_gallery);
    let document = document?;
    growth("Checking a document of 1,000 figures, against 100", [few?, document.clone()])?;
    growth("The same, against a manifest", [manifest?, document])?;
    for job in [
        "carpet 5000 --cell 8",
        "carpet 1..1000",
        "queens --random --size 128 --top 50 --time-limit 1",
        "queens --random --size 128 --top 50 --time-limit 1 --cell 16 --attacks",
    ] {
        let peak = output(
            peer("peak_memory.py", "")
                .arg(KILIM)
                .args(kilim(&format!("{job} -o ours.png")).get_args()),
        )?;
        println!("| Peak memory of `{job}` | {} MiB |", peak.trim());
    }
    std::env::var_os("KILIM_BEFORE").map_or(Ok(()), |before| beside(Path::new(&before)))
}

/// Builds so many figures from a document or a manifest, and gives the command that checks them.
fn checked_gallery((count, extension): (usize, &str)) -> Outcome<String> {
    let figure = |seed| match extension {
        "md" => format!("<!-- kilim queens 4 --random --seed {seed} -o f{seed}.svg -->\n\n"),
        _ => format!("[[figure]]\nname = 'f{seed}'\ncommand = 'queens 4 --random --seed {seed}'\n"),
    };
    let head = if extension == "md" { "" } else { "formats = ['svg']\nindex = false\n" };
    let folder = format!("{extension}-{count}");
    fs::create_dir_all(&folder)?;
    let file = format!("{folder}/figures.{extension}");
    fs::write(&file, head.to_owned() + &String::from_iter((0..count).map(figure)))?;
    output(&mut kilim(&format!("gallery {file}")))?;
    Ok(format!("gallery {file} --check"))
}

/// Plain figures beside another build. The two take turns, so that a busy machine slows both.
fn beside(before: &Path) -> Outcome<()> {
    // A fresh copy of a program starts faster than an old file, so both are copied.
    fs::copy(KILIM, "ours")?;
    fs::copy(Path::new(env!("CARGO_MANIFEST_DIR")).join(before), "before")?;
    output(&mut kilim("queens 128 --random -o board.csv"))?;
    output(&mut kilim("carpet 500 -o carpet.grid"))?;
    for job in [
        "queens board.csv --place none --format json",
        "carpet --from carpet.grid --format grid",
        "carpet 9 -o a.png",
        "carpet 9 -o a.svg",
        "queens --random -o a.png",
        "queens --random -o a.svg",
        "carpet 500 --cell 16 -o a.png",
        "carpet 500 --cell 16 -o a.svg",
        "carpet 9",
        "queens --random --size 36 --seed 2 --format json",
    ] {
        let seconds = |program| median(1, Command::new(program).args(job.split(' ')));
        let mut ratios = Vec::new();
        for _ in 0..101 {
            ratios.push(seconds("./ours")? / seconds("./before")?);
        }
        ratios.sort_by(f64::total_cmp);
        println!("| `{job}`, against the other build | {:.2}× |", ratios[ratios.len() / 2]);
    }
    Ok(())
}
