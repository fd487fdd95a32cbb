//! Boards that may have been meant as placements.

use crate::input::Source;
use crate::queens::placement::is_permutation;
use crate::queens::{Board, clashes};

/// Whether the boards read from a file could as well be placements: 0/1 matrices, one `*` in each
/// row, rows that are all permutations, one long permutation, or queens that attack each other.
pub(crate) fn resembles_placements(source: &Source, boards: &[Board]) -> bool {
    let is_one_list = || {
        let is_one_line = !source.text().trim().contains(['\n', '\r']);
        let is_bare = source.tokens().count() <= boards[0].size().pow(2);
        is_one_line && is_bare && is_permutation(weights(&boards[0]))
    };
    boards.iter().any(|board| !clashes(board.fixed()).is_empty())
        || !boards.is_empty() && boards.iter().all(resembles_one)
        || boards.len() == 1 && boards[0].size() > 3 && boards[0].has_weights() && is_one_list()
}

fn weights(board: &Board) -> Vec<i64> {
    board.squares().filter_map(|square| board.weight(square)).collect()
}

fn resembles_one(board: &Board) -> bool {
    let size = board.size();
    let weights = weights(board);
    let has_one_block =
        |row| (1..=size).filter(|&column| board.is_blocked((row, column))).count() == 1;
    match board.has_weights() {
        _ if size < 3 => false,
        true => {
            let is_bits = weights.iter().all(|weight| matches!(weight, 0 | 1));
            (is_bits && weights.contains(&0) && weights.contains(&1))
                || weights.chunks(size).all(|row| is_permutation(row.to_vec()))
        }
        false => board.fixed().is_empty() && (1..=size).all(has_one_block),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::queens::read_boards;

    fn resembles(text: &str) -> bool {
        let source = Source::new("file", text);
        resembles_placements(&source, &read_boards(&source).unwrap())
    }

    #[test]
    fn only_boards_that_could_be_placements_resemble_them() {
        let in_a_line: String = (1..=64).map(|column| format!("{column} ")).collect();
        for text in [
            include_str!("../../../tests/forms/zero-one-invalid.txt"),
            include_str!("../../../tests/forms/stars-are-queens.txt"),
            include_str!("../../../tests/forms/eight-solutions.txt"),
            include_str!("../../../tests/forms/q-grid-invalid.txt"),
            &in_a_line,
        ] {
            assert!(resembles(text), "{text}");
        }
        for text in ["1 2 3\n4 5 6\n7 8 9", "1 1 1\n1 1 1\n1 1 1", "*..\n...\n..*", "Q..\n..Q\n..."]
        {
            assert!(!resembles(text), "{text}");
        }
    }
}
