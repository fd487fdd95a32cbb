//! A carpet in box-drawing characters.

use std::io;

use anstyle::{AnsiColor, Style};

use super::grid::SnakeGrid;
use super::laid::LaidSnakes;
use super::look::{CarpetLook, CarpetStyle, SnakeLabels};
use super::pieces::SnakeColor;
use crate::carpet::{Cell, Step};
use crate::figure::panel::{ALARM, Axes, FAINT, PLAIN, Terminal};
use crate::figure::style::Part;
use crate::words::{Label, Words};

/// Indexed by a cell's links: one bit for each of up, right, down and left.
const HEAVY: [char; 16] =
    ['●', '╹', '╺', '┗', '╻', '┃', '┏', '┣', '╸', '┛', '━', '┻', '┓', '┫', '┳', '╋'];
const LIGHT: [char; 16] =
    ['○', '╵', '╶', '╰', '╷', '│', '╭', '├', '╴', '╯', '─', '┴', '╮', '┤', '┬', '┼'];
/// Up, right, down and left.
const ARROWS: [char; 4] = ['↑', '→', '↓', '←'];
const STOP: char = '■';
/// The turn counts are listed for up to this many snakes.
const MOST_LISTED: usize = 30;

pub(super) struct CharacterCarpet<'a> {
    pub grid: SnakeGrid,
    pub look: &'a CarpetLook,
    /// The cells that show a fault's letter instead.
    pub flagged: Vec<(Cell, char)>,
}

impl CharacterCarpet<'_> {
    pub fn write(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()> {
        let digits = self.grid.n().to_string().len();
        if self.look.is_flat() {
            self.write_flat(terminal, axes, digits)
        } else {
            self.write_lines(terminal, axes, digits)
        }
    }

    /// What stands in a cell: a fault's letter, a snake's number, or else this sign of a snake.
    fn content(&self, cell: Cell, axes: Axes, sign: char) -> (String, Style) {
        let spot = self.grid.at(cell);
        let color = style(self.grid.color(spot));
        let is_numbered = match self.look.labels() {
            // A crop numbers a snake where it first shows.
            SnakeLabels::Heads => self.grid.is_first(cell),
            labels => labels == SnakeLabels::Cells,
        };
        match self.flagged.iter().find(|flag| flag.0 == cell) {
            Some((_, letter)) => (letter.to_string(), ALARM),
            None if spot.snake == 0 => {
                (if axes.grid.contains(cell) { "·" } else { " " }.into(), FAINT)
            }
            None if is_numbered && self.look.is_flat() => (spot.snake.to_string(), color),
            None if is_numbered => (spot.snake.to_string(), color.bold()),
            None => (sign.to_string(), color),
        }
    }

    /// A number or an arrow in each cell, as write-ups type them.
    fn write_flat(&self, terminal: &mut Terminal<'_>, axes: Axes, digits: usize) -> io::Result<()> {
        let has_arrows = self.look.style == CarpetStyle::Arrows;
        let own_width = if has_arrows { 1 } else { digits };
        // Every column keeps its label, so that the text reads back.
        let labels = [axes.window.left, axes.window.right()].map(|at| axes.names.column(at).len());
        let width = labels.into_iter().filter(|_| axes.labelled).fold(own_width, usize::max);
        let has_both = self.look.track && !has_arrows;
        terminal.grid(axes, (width + 1 + usize::from(has_both), width), |terminal, cell| {
            let spot = self.grid.at(cell);
            let arrow = spot.onward.map_or(STOP, |step| ARROWS[step as usize]);
            let (text, look) = self.content(cell, axes, if has_arrows { arrow } else { STOP });
            terminal.push(&format!("{text:>width$}"), look);
            if has_both {
                let is_track = spot.snake > 0 && spot.snake.is_multiple_of(2);
                terminal.push(&if is_track { arrow } else { ' ' }.to_string(), look);
            }
            terminal.push(" ", look);
        })
    }

    fn write_lines(
        &self,
        terminal: &mut Terminal<'_>,
        axes: Axes,
        digits: usize,
    ) -> io::Result<()> {
        terminal.grid(axes, (digits + 2, digits), |terminal, cell| {
            let spot = self.grid.at(cell);
            let color = self.grid.color(spot);
            let lines = if color == SnakeColor::Grey { LIGHT } else { HEAVY };
            let steps = [spot.back, spot.onward];
            let links = steps.into_iter().flatten().fold(0, |links, step| links | 1 << step as u8);
            let arm = |step: Step, length: usize| {
                if steps.contains(&Some(step)) { lines[0b1010] } else { ' ' }
                    .to_string()
                    .repeat(length)
            };
            let (middle, look) = self.content(cell, axes, lines[links]);
            terminal.push(&arm(Step::Left, digits - middle.chars().count()), style(color));
            terminal.push(&middle, look);
            terminal.push(&arm(Step::Right, 2), style(color));
        })
    }
}

fn style(color: SnakeColor) -> Style {
    use AnsiColor::{
        Blue, BrightBlue, BrightCyan, BrightMagenta, BrightRed, Cyan, Green, Magenta, Red, Yellow,
    };
    match color {
        SnakeColor::Snake { odd: true, tier, .. } => {
            [Blue, BrightBlue, Cyan, BrightCyan, Green][tier % 5].on_default()
        }
        SnakeColor::Snake { tier, .. } => {
            [Magenta, Red, BrightRed, Yellow, BrightMagenta][tier % 5].on_default()
        }
        SnakeColor::Track => Red.on_default(),
        SnakeColor::Grey => FAINT,
    }
}

pub(super) fn turn_counts(
    laid: &LaidSnakes,
    words: &dyn Words,
    terminal: &mut Terminal<'_>,
) -> io::Result<()> {
    let mut snakes = laid.in_view();
    snakes.retain(|&snake| laid.look.reveals(snake));
    let is_listed = (1..=MOST_LISTED).contains(&snakes.len());
    if !terminal.parts.has(Part::Table) || laid.step.is_some() || !is_listed {
        return Ok(());
    }
    let width = laid.model.n().to_string().len() + 1;
    let names = Terminal::padded([Label::SnakeRow, Label::TurnsRow].map(|name| words.label(name)));
    let row = |name: &str, value: &dyn Fn(usize) -> usize| {
        let values = snakes.iter().map(|&snake| format!("{:>width$}", value(snake)));
        name.to_owned() + &String::from_iter(values)
    };
    terminal.end_line()?;
    terminal.say(&row(&names[0], &|snake| snake), PLAIN)?;
    terminal.say(&row(&names[1], &|snake| laid.model.turns()[snake - 1]), PLAIN)
}
