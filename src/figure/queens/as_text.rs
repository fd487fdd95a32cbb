//! A board as text.

use std::io;

use anstyle::{AnsiColor, Style};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::position::{Position, square_of};
use super::{array, number_rows};
use crate::figure::panel::{Axes, FAINT, PLAIN, STRONG, Terminal};
use crate::figure::style::Part;
use crate::words::{Label, spoken};

const QUEEN: Style = AnsiColor::Yellow.on_default().bold();
const ATTACKED: Style = AnsiColor::Red.on_default();

pub(super) fn write(
    position: &Position,
    terminal: &mut Terminal<'_>,
    axes: Axes,
) -> io::Result<()> {
    let board = position.board();
    let threats = position.threats();
    let queens: FxHashSet<_> = position.queens().iter().copied().collect();
    let least: FxHashSet<_> = position.least().into_iter().collect();
    // A sign stands before the number, or alone on a board without numbers.
    let numbers = position.numbers();
    let form = numbers.forms().into_iter().next();
    let width = form.as_ref().map_or(0, |form| form.length()) + 1;
    terminal.grid(axes, (width + 1, width), |terminal, cell| {
        let square = square_of(cell);
        let number = form.as_ref().and_then(|form| numbers.text(square, form.digits));
        let (sign, style) = if position.rejected() == Some(square) {
            ("♕", ATTACKED)
        } else if queens.contains(&square) {
            ("♛", QUEEN)
        } else if board.is_blocked(square) {
            ("*", FAINT)
        } else if threats(square) {
            ("×", ATTACKED)
        } else if least.contains(&square) {
            ("", STRONG.underline())
        } else if number.is_some() {
            ("", PLAIN)
        } else {
            ("·", FAINT)
        };
        let text = format!("{sign}{}", number.unwrap_or_default());
        terminal.push(&format!("{text:>width$} "), style);
        if cell.1 == axes.window.right()
            && let Some((name, value)) = array::beside_row(position, cell.0)
        {
            let style = if value.is_some() { PLAIN } else { FAINT };
            terminal.push(&format!(" {}", spoken(&name)), style);
            terminal.push(&value.map(|value| format!(" = {value}")).unwrap_or_default(), PLAIN);
        }
    })?;
    for row in number_rows::rows(position) {
        terminal.push(&" ".repeat(Terminal::indent(axes)), PLAIN);
        for (text, stands_out) in &row.entries {
            let padding = " ".repeat(width.saturating_sub(text.width()));
            terminal.push(&format!("{padding}{text} "), if *stands_out { STRONG } else { PLAIN });
        }
        terminal.push(" ", PLAIN);
        terminal.say(&row.name, FAINT)?;
    }
    if !terminal.parts.has(Part::Sum) {
        return Ok(());
    }
    if !queens.is_empty() && !position.is_discarded() {
        terminal.end_line()?;
        terminal.say(&position.names(position.queens()).join(" "), PLAIN)?;
        if let Some(total) = position.score() {
            let weights = position.queens().iter().filter_map(|&queen| board.weight(queen));
            let terms: Vec<_> = weights.map(|weight| weight.to_string()).collect();
            let mut sum = format!("{} = {total}", terms.join(" + ").replace("+ -", "- "));
            if position.situation.is_unproven() {
                sum = format!("{sum} {}", position.words.label(Label::Unproven));
            }
            terminal.say(&sum, STRONG)?;
        }
    }
    // The sum is all that the user's own algorithm has of running numbers.
    if position.situation.is_own() {
        return Ok(());
    }
    terminal.say(&position.ledger(), PLAIN)
}
