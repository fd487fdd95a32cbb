//! A carpet as rows of snake numbers.

use std::io::{self, Write};

use crate::carpet::area::cell_count;
use crate::carpet::model::{Carpet, Cell, MAX_N};

/// Writes each cell's snake, in aligned columns or between commas. Other snakes than those that
/// are `shown` leave zeros.
pub(crate) fn write_grid(
    carpet: &Carpet,
    shown: impl Fn(usize) -> bool,
    has_commas: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let snakes = carpet.snakes().map(|snake| {
        let length = snake.length();
        snake.cells().take(if shown(length) { length } else { 0 })
    });
    write((carpet.height(), carpet.width()), snakes, has_commas, out)
}

/// Writes a wrong answer: 0 where no snake lies, the longer where two do, and nothing outside.
///
/// # Errors
/// Also when the sides are no rectangle, or one larger than the largest carpet.
pub(crate) fn write_attempt_grid(
    (height, width): (i64, i64),
    snakes: &[Vec<(i32, i32)>],
    has_commas: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    if height < 1 || width < 1 || height.saturating_mul(width) > cell_count(MAX_N) as i64 {
        let message = format!("a carpet of {height} × {width} cannot be written as a grid");
        return Err(io::Error::new(io::ErrorKind::InvalidInput, message));
    }
    let snakes = snakes.iter().map(|cells| cells.iter().map(|&(r, c)| (r.into(), c.into())));
    write((height as usize, width as usize), snakes, has_commas, out)
}

fn write(
    (height, width): (usize, usize),
    snakes: impl ExactSizeIterator<Item = impl Iterator<Item = Cell>>,
    has_commas: bool,
    out: &mut impl Write,
) -> io::Result<()> {
    let digits = snakes.len().to_string().len();
    let numeral =
        |snake| if has_commas { format!("{snake},") } else { format!("{snake:>digits$} ") };
    let numerals: Vec<_> = (0..=snakes.len()).map(numeral).collect();
    let mut owners = vec![0_u16; height * width];
    let is_inside = |&(row, column): &Cell| {
        (1..=height as i64).contains(&row) && (1..=width as i64).contains(&column)
    };
    for (snake, cells) in (1..=u16::MAX).zip(snakes) {
        for (row, column) in cells.filter(is_inside) {
            owners[(row as usize - 1) * width + column as usize - 1] = snake;
        }
    }
    let mut line = String::new();
    owners.chunks(width).try_for_each(|row| {
        line.clear();
        line.extend(row.iter().map(|&snake| numerals[usize::from(snake)].as_str()));
        line.pop();
        line.push('\n');
        out.write_all(line.as_bytes())
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_aligned() {
        let mut out = Vec::new();
        write_grid(&Carpet::classic(10).unwrap(), |_| true, false, &mut out).unwrap();
        let text = String::from_utf8(out).unwrap();
        assert!(
            text.starts_with(" 1  3  5  7  9  2  2 ") && text.lines().all(|line| line.len() == 32)
        );
    }

    #[test]
    fn an_attempt_has_zeros_and_loses_what_is_outside() {
        let mut out = Vec::new();
        write_attempt_grid((1, 3), &[vec![(1, 1)], vec![(1, 3), (1, 4)]], false, &mut out).unwrap();
        assert_eq!(out, b"1 0 2\n");
        assert!(write_attempt_grid((1 << 31, 1 << 31), &[], false, &mut out).is_err());
    }
}
