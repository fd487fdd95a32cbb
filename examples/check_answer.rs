//! Judges a program's carpet, and draws what is wrong with it.
//!
//!     cargo run --example check_answer -- why.png

use kilim::{Error, Figure, Source, carpet};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or("target/why.png".into());
    let input = Source::new("input", include_str!("inputs/carpet-input.txt"));
    let answer = Source::new("answer", include_str!("inputs/carpet-wrong.txt"));
    let verdicts = carpet::check(&carpet::read_input(&input)?, &answer);
    if let Some(wrong) = verdicts.into_iter().find(|verdict| !verdict.is_ok()) {
        for fault in wrong.faults() {
            println!("{:?}: {}", fault.kind(), fault.message());
        }
        kilim::save(&Figure::verdict(wrong), &path)?;
        println!("wrote {path}");
    }
    Ok(())
}
