//! A click or a drag on the picture, and the shortest names of what it points at.

use serde::Deserialize;

use crate::queens::{Square, column_name, square_name};

/// The first row and column, then the last.
type Span = [i64; 4];
type Cell = (i64, i64);

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Gesture {
    pub from: Cell,
    pub to: Cell,
    /// `cells`, or what the gesture is widened to: `row`, `col`, `snake`, `falling`, `rising` or `node`.
    scope: String,
    /// The cells that it passed over, or their whole rows or columns.
    reach: Span,
    /// The cells on show, and those of the whole board.
    window: Span,
    grid: Span,
    is_chess: bool,
    /// What a mark calls its panel, unless that is the only one.
    pub number: Option<usize>,
    snakes: Vec<usize>,
}

pub(super) fn square((row, column): Cell) -> Square {
    (row as usize, column as usize)
}

impl Gesture {
    pub fn reaches(&self, (row, column): Square) -> bool {
        let [top, left, bottom, right] = self.reach;
        (top..=bottom).contains(&(row as i64)) && (left..=right).contains(&(column as i64))
    }

    /// A cell as the axes name it. `shift` makes a typed row or column count from 1.
    pub fn name(&self, (row, column): Cell, shift: i64) -> String {
        if self.is_chess && (1..=self.grid[2]).contains(&row) && column > 0 {
            square_name(square((row, column)), self.grid[2] as usize)
        } else {
            format!("{}:{}", row - shift, column - shift)
        }
    }

    /// Where a mark of this tool goes.
    pub fn place(&self, tool: &str, shift: i64) -> String {
        let [top, left, bottom, right] = self.reach;
        let range = |first: String, last: String| {
            if first == last { first } else { format!("{first}..{last}") }
        };
        let numbers =
            |first: i64, last: i64| range((first - shift).to_string(), (last - shift).to_string());
        let rows = numbers(top, bottom);
        let columns = if self.is_chess {
            range(column_name(left as usize), column_name(right as usize))
        } else {
            numbers(left, right)
        };
        let count = (bottom - top + 1) * (right - left + 1);
        match self.scope.as_str() {
            _ if tool == "arrow" => {
                [self.from, self.to].map(|cell| self.name(cell, shift)).join(",")
            }
            _ if tool == "brace" => self.brace(&rows, &columns),
            "node" => String::new(),
            "snake" if !self.snakes.is_empty() => {
                Vec::from_iter(self.snakes.iter().map(|snake| format!("snake:{snake}"))).join(",")
            }
            scope @ ("falling" | "rising") => format!("{scope}:{}", self.name(self.from, shift)),
            "row" => format!("row:{rows}"),
            "col" => format!("col:{columns}"),
            _ if count > 1 && [left, right] == [self.grid[1], self.grid[3]] => {
                format!("row:{rows}")
            }
            _ if count > 1 && [top, bottom] == [self.grid[0], self.grid[2]] => {
                format!("col:{columns}")
            }
            _ if count == 1 || (count <= 3 && self.is_chess) => {
                let cells =
                    (top..=bottom).flat_map(|row| (left..=right).map(move |column| (row, column)));
                Vec::from_iter(cells.map(|cell| self.name(cell, shift))).join(",")
            }
            _ => format!("{rows}:{}", numbers(left, right)),
        }
    }

    /// A brace runs along the longer side of the drag, on the nearer side of the board.
    fn brace(&self, rows: &str, columns: &str) -> String {
        let Self { from, to, window, .. } = self;
        let above = from.0.min(to.0) - window[0];
        let before = from.1.min(to.1) - window[1];
        let below = window[2] - from.0.max(to.0);
        let after = window[3] - from.1.max(to.1);
        let across = (from.1.abs_diff(to.1), before.min(after));
        let down = (from.0.abs_diff(to.0), above.min(below));
        if self.scope == "col" || (self.scope != "row" && across >= down) {
            format!("{}:{columns}", if above <= below { "top" } else { "bottom" })
        } else {
            format!("{}:{rows}", if before <= after { "left" } else { "right" })
        }
    }
}
