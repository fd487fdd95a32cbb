//! Sample figures, and how far two pictures are apart. `tests/renderers` shares this file.

use image::RgbaImage;

/// One of each kind of figure, with the name of its reference.
pub const FIGURES: [(&str, &str); 33] = [
    ("carpet", "carpet 7"),
    ("one-snake", "carpet 1"),
    ("highlight", "carpet 9 --highlight 4,5 --cell 40"),
    ("track", "carpet 9 --track --cell 48"),
    ("dominoes", "carpet 9 --dominoes --theme dark --cell 40"),
    ("cell-labels", "carpet 6 --labels cells --coords 0"),
    ("carpet-steps", "carpet 5 --steps --cell 24"),
    ("crop", "carpet 30 --crop 3:8,14:22 --cell 40"),
    ("small-cells", "carpet 60 --cell 5"),
    ("print", "carpet 9 --pattern random --theme print --cell 40"),
    ("sheet", "carpet 7 8 --cell 32"),
    ("folded", "carpet 15 --shape 2x60 --width 500"),
    ("faults", "carpet --from carpet-wrong.txt"),
    ("paper", "carpet 9 --preset paper --dpi 144"),
    (
        "carpet-marks",
        "carpet 9 --cell 40 --show axes --mark tail:8=end --shade snake:4=four --brace left:1..5=H --arrow 1:1,1:5",
    ),
    ("best", "queens board.txt --cell 48"),
    ("queens", "queens board.csv --heat --theme dark"),
    ("print-heat", "queens board.txt --heat --theme print --cell 40"),
    ("attacks", "queens board.txt --place d5,b8 --attacks --cell 40"),
    ("top", "queens board.txt --top 2 --cell 30"),
    ("blocked", "queens blocked.txt --cell 32"),
    ("invalid", "queens --place a8,b7,e7 --cell 32"),
    ("unique", "queens --size 7 --unique --cell 14"),
    ("queens-steps", "queens --size 4 --steps --cell 30"),
    ("masks", "queens --size 6 --place b6,d5 --masks --cell 40"),
    ("permutations", "queens --size 4 --random --steps --search permutations --cell 36"),
    ("bound", "queens --size 4 --random --seed 7 --steps 14 --search bound"),
    ("tree", "queens --size 4 --tree --cell 16"),
    ("named-tree", "queens --size 6 --fix b6 --block a1 --random --tree --search bound --cell 24"),
    (
        "diagonals",
        "queens --size 6 --place 2:5,5:2 --labels r+c --cell 48 --shade rising:1:6=7 --arrow 2:5,5:2 --write 1:1=x",
    ),
    ("slide", "queens --size 5 --preset slide --width 640"),
    (
        "small-paper",
        "carpet 9 --preset paper --width 50mm --dpi 200 --show axes --brace 'left:1..5=H = ⌈N/2⌉' --mark 'tail:8=the track ends here'",
    ),
    ("queens-crop", "queens board.txt --crop 2:5,2:6 --cell 48"),
];

/// The most by which the mean of a channel differs in any square block of this many pixels a side.
#[track_caller]
pub fn worst_of_blocks(side: u32, a: &RgbaImage, b: &RgbaImage) -> i32 {
    assert_eq!(a.dimensions(), b.dimensions());
    let across = a.width().div_ceil(side);
    let mut sums = vec![[0; 4]; (across * a.height().div_ceil(side)) as usize];
    for ((x, y, a), b) in a.enumerate_pixels().zip(b.pixels()) {
        let sum = &mut sums[(y / side * across + x / side) as usize];
        (0..4).for_each(|c| sum[c] += i32::from(a[c]) - i32::from(b[c]));
    }
    sums.iter().flatten().map(|sum| sum.abs() / (side * side) as i32).max().unwrap()
}

/// The share of pixels in which a channel differs by more than `tolerance`.
#[track_caller]
pub fn unlike(a: &RgbaImage, b: &RgbaImage, tolerance: u8) -> f64 {
    assert_eq!(a.dimensions(), b.dimensions());
    let differs = |(a, b): &(&image::Rgba<u8>, &image::Rgba<u8>)| {
        (0..4).any(|c| a[c].abs_diff(b[c]) > tolerance)
    };
    a.pixels().zip(b.pixels()).filter(differs).count() as f64 / a.pixels().len() as f64
}
