//! Which of some given queens attack each other.

use std::collections::BTreeMap;

use super::Square;

/// Two queens on one line, with no queen between them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Clash {
    pub queens: [Square; 2],
    /// "row", "column" or "diagonal".
    pub line: &'static str,
}

/// The row, the column and the two diagonals through a square, each with its own number.
pub(crate) fn lines_through((row, column): Square) -> [(&'static str, usize, isize); 4] {
    let (row, column) = (row as isize, column as isize);
    [
        ("row", 0, row),
        ("column", 1, column),
        ("diagonal", 2, row - column),
        ("diagonal", 3, row + column),
    ]
}

/// Every attacking pair, in reading order.
pub(crate) fn clashes(queens: &[Square]) -> Vec<Clash> {
    let mut sorted = queens.to_vec();
    sorted.sort_unstable();
    let mut last_on_line = BTreeMap::new();
    let mut clashes = Vec::new();
    for queen in sorted {
        for line in lines_through(queen) {
            let before = last_on_line.insert(line, queen);
            clashes.extend(before.map(|other| Clash { queens: [other, queen], line: line.0 }));
        }
    }
    clashes.sort_unstable();
    clashes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_queen_between_two_others_shields_them() {
        let found = clashes(&[(5, 5), (1, 1), (3, 3), (1, 5)]);
        let pairs: Vec<_> = found.iter().map(|clash| (clash.queens, clash.line)).collect();
        assert_eq!(
            pairs,
            [
                ([(1, 1), (1, 5)], "row"),
                ([(1, 1), (3, 3)], "diagonal"),
                ([(1, 5), (3, 3)], "diagonal"),
                ([(1, 5), (5, 5)], "column"),
                ([(3, 3), (5, 5)], "diagonal"),
            ]
        );
    }
}
