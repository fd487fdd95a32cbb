//! Draws the classic carpet and a square one side by side.
//!
//!     cargo run --example draw_carpet -- carpets.png

use kilim::carpet::{Carpet, Pattern};
use kilim::{Error, Figure};

fn main() -> Result<(), Error> {
    let path = std::env::args().nth(1).unwrap_or("target/carpets.png".into());
    let carpets = [Carpet::classic(8)?, Carpet::shaped(8, 6, 6, Pattern::Hilbert)?];
    kilim::save(&Figure::sheet("Two carpets for N = 8", carpets.map(Figure::carpet)), &path)?;
    println!("wrote {path}");
    Ok(())
}
