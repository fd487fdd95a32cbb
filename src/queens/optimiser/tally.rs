//! The live squares on each line of a node, kept up to date as squares go.

use super::problem::Problem;

#[derive(Default)]
pub(super) struct Tally {
    /// By line: the number of squares, and above it the wrapping sum of their own numbers.
    lines: Vec<u32>,
    gone: Vec<u16>,
}

impl Tally {
    pub fn recount(&mut self, problem: &Problem, live: &[u16]) {
        self.lines.clear();
        self.lines.resize(problem.line_count(), 0);
        for &square in live {
            for line in problem.lines_of(square) {
                self.lines[line] = self.lines[line].wrapping_add(entry(square));
            }
        }
    }

    pub fn count(&self, line: usize) -> usize {
        usize::from(self.lines[line] as u16)
    }

    /// By line.
    pub fn counts(&self) -> impl Iterator<Item = usize> {
        self.lines.iter().map(|&line| usize::from(line as u16))
    }

    /// The square of a line that has just one.
    pub fn only_square(&self, line: usize) -> u16 {
        (self.lines[line] >> u16::BITS) as u16
    }

    /// Keeps the live squares that pass a test, which also gets each one's place. Returns whether
    /// any went.
    #[inline]
    pub fn retain(
        &mut self,
        problem: &Problem,
        live: &mut Vec<u16>,
        is_kept: impl Fn(usize, u16) -> bool,
    ) -> bool {
        self.gone.resize(self.gone.len().max(live.len()), 0);
        let squares = &mut live[..];
        let gone = &mut self.gone[..];
        let mut kept = 0;
        // No branch here, as it would be a coin toss.
        for index in 0..squares.len() {
            let square = squares[index];
            (squares[kept], gone[index - kept]) = (square, square);
            kept += usize::from(is_kept(index, square));
        }
        let gone = &gone[..squares.len() - kept];
        for &square in gone {
            for line in problem.lines_of(square) {
                self.lines[line] = self.lines[line].wrapping_sub(entry(square));
            }
        }
        live.truncate(kept);
        !gone.is_empty()
    }
}

fn entry(square: u16) -> u32 {
    u32::from(square) << u16::BITS | 1
}
