//! Reads a board, ranks its placements and draws the best.
//!
//!     cargo run --example solve_queens -- queens.svg

use kilim::queens::{Solver, read_boards};
use kilim::{Error, Figure, Source, Theme};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or("target/queens.svg".into());
    let board = read_boards(&Source::new("board.txt", include_str!("inputs/board.txt")))?.remove(0);
    for solution in Solver::new().top(&board, 3) {
        println!("{:>5} {:?}", solution.score().unwrap_or(0), solution.queens());
    }
    let best = Solver::new().solve(&board);
    kilim::save(&Figure::queens(board, best).theme(Theme::dark()), &path)?;
    println!("wrote {path}");
    Ok(())
}
