//! A board as text.

use std::io;

use anstyle::{AnsiColor, Style};
use rustc_hash::FxHashSet;
use unicode_width::UnicodeWidthStr;

use super::position::Position;
use super::wording::BoardWords;
use super::{array, number_rows};
use crate::figure::panel::{Axes, FAINT, PLAIN, STRONG, Terminal};
use crate::figure::style::Part;
use crate::words::{Label, Words, spoken};

const QUEEN: Style = AnsiColor::Yellow.on_default().bold();
const ATTACKED: Style = AnsiColor::Red.on_default();

pub(super) fn write(
    position: &Position,
    words: &'static dyn Words,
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
    terminal.grid(axes, (width + 1, width), |terminal, (row, column)| {
        let square = (row as usize, column as usize);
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
        terminal
            .push(&format!("{:>width$} ", format!("{sign}{}", number.unwrap_or_default())), style);
        if column == axes.window.right()
            && let Some((name, value)) = array::beside_row(position, row)
        {
            terminal
                .push(&format!(" {}", spoken(&name)), if value.is_some() { PLAIN } else { FAINT });
            terminal.push(&value.map(|value| format!(" = {value}")).unwrap_or_default(), PLAIN);
        }
    })?;
    for row in number_rows::rows(position, words) {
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
        let names: Vec<_> = position.queens().iter().map(|&queen| position.name(queen)).collect();
        terminal.say(&names.join(" "), PLAIN)?;
        if let Some(total) = board.score(position.queens()) {
            let weights = position.queens().iter().filter_map(|&queen| board.weight(queen));
            let terms: Vec<_> = weights.map(|weight| weight.to_string()).collect();
            let mut sum = format!("{} = {total}", terms.join(" + ").replace("+ -", "- "));
            if position.situation.is_unproven() {
                sum = format!("{sum} {}", words.label(Label::Unproven));
            }
            terminal.say(&sum, STRONG)?;
        }
    }
    // The sum is all that the user's own algorithm has of running numbers.
    if position.situation.is_own() {
        return Ok(());
    }
    terminal.say(&BoardWords { position, words }.ledger(), PLAIN)
}
