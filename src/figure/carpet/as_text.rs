//! A carpet in box-drawing characters.

use std::io;

use anstyle::{AnsiColor, Style};

use super::laid::LaidSnakes;
use super::look::{CarpetLook, CarpetStyle, SnakeLabels};
use super::painter::{SnakeColor, SnakePiece};
use crate::carpet::{Cell, Step};
use crate::figure::geometry::Window;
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

#[derive(Clone, Copy, Default)]
struct CharacterCell {
    /// Zero where no snake lies.
    snake: u16,
    links: u8,
    onward: Option<Step>,
    labelled: bool,
}

pub(super) struct CharacterCarpet {
    window: Window,
    labels: SnakeLabels,
    style: CarpetStyle,
    has_track: bool,
    /// The characters of a label.
    digits: usize,
    spots: Vec<CharacterCell>,
    colors: Vec<SnakeColor>,
    numbered: Vec<bool>,
    flagged: Vec<(Cell, char)>,
}

impl CharacterCarpet {
    pub fn new(window: Window, n: usize, look: &CarpetLook) -> Self {
        let spots = vec![CharacterCell::default(); window.rows * window.columns];
        let colors = vec![SnakeColor::Grey; n + 1];
        Self {
            window,
            labels: look.labels(),
            style: look.style,
            has_track: look.track,
            digits: n.to_string().len(),
            spots,
            colors,
            numbered: vec![false; n + 1],
            flagged: Vec::new(),
        }
    }

    pub fn add(&mut self, piece: &SnakePiece<'_>) {
        self.colors[piece.number] = piece.color;
        // A crop numbers a snake where it first shows.
        let unnumbered = !self.numbered[piece.number];
        let first = piece.cells.iter().position(|&cell| self.window.contains(cell));
        self.numbered[piece.number] |= first.is_some();
        for (index, (cell, back, on)) in piece.links().enumerate() {
            if let Some(at) = self.window.index(cell) {
                let links =
                    back.into_iter().chain(on).fold(0, |links, step| links | 1 << step as u8);
                let head = unnumbered && Some(index) == first && self.labels == SnakeLabels::Heads;
                let labelled = head || self.labels == SnakeLabels::Cells;
                self.spots[at] =
                    CharacterCell { snake: piece.number as u16, links, onward: on, labelled };
            }
        }
    }

    /// Lets the track run on from a snake's tail.
    pub fn lead_on(&mut self, tail: Cell, step: Step) {
        if let Some(at) = self.window.index(tail) {
            self.spots[at].onward = Some(step);
            self.spots[at].links |= 1 << step as u8;
        }
        if let Some(at) = self.window.index(step.apply(tail)) {
            self.spots[at].links |= 1 << step.reversed() as u8;
        }
    }

    /// Puts a fault's letter in a cell.
    pub fn flag(&mut self, cell: Cell, letter: char) {
        self.flagged.push((cell, letter));
    }

    pub fn write(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()> {
        if self.style == CarpetStyle::Snakes {
            self.write_lines(terminal, axes)
        } else {
            self.write_flat(terminal, axes)
        }
    }

    /// A number or an arrow in each cell, as write-ups type them.
    fn write_flat(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()> {
        let has_arrows = self.style == CarpetStyle::Arrows;
        let own_width = if has_arrows { 1 } else { self.digits };
        // Every column keeps its label, so that the text reads back.
        let labels = [self.window.left, self.window.right()].map(|at| axes.names.column(at).len());
        let width = labels.into_iter().filter(|_| axes.labelled).fold(own_width, usize::max);
        let has_both = self.has_track && !has_arrows;
        terminal.grid(axes, (width + 1 + usize::from(has_both), width), |terminal, cell| {
            let spot =
                self.window.index(cell).map_or(CharacterCell::default(), |at| self.spots[at]);
            let color = self.colors[usize::from(spot.snake)];
            let arrow = spot.onward.map_or(STOP, |step| ARROWS[step as usize]);
            let (text, look) = match self.flagged.iter().find(|flag| flag.0 == cell) {
                Some((_, letter)) => (letter.to_string(), ALARM),
                None if spot.snake == 0 => {
                    (if axes.grid.contains(cell) { "·" } else { " " }.into(), FAINT)
                }
                None if has_arrows => (arrow.to_string(), style(color)),
                None if spot.labelled => (spot.snake.to_string(), style(color)),
                None => (STOP.to_string(), style(color)),
            };
            terminal.push(&format!("{text:>width$}"), look);
            if has_both {
                let is_track = spot.snake > 0 && spot.snake.is_multiple_of(2);
                terminal.push(&if is_track { arrow } else { ' ' }.to_string(), look);
            }
            terminal.push(" ", look);
        })
    }

    fn write_lines(&self, terminal: &mut Terminal<'_>, axes: Axes) -> io::Result<()> {
        terminal.grid(axes, (self.digits + 2, self.digits), |terminal, cell| {
            let spot =
                self.window.index(cell).map_or(CharacterCell::default(), |at| self.spots[at]);
            let color = self.colors[usize::from(spot.snake)];
            let lines = if color == SnakeColor::Grey { LIGHT } else { HEAVY };
            let arm = |step: Step, length: usize| {
                let linked = spot.links & 1 << step as u8 != 0;
                if linked { lines[0b1010] } else { ' ' }.to_string().repeat(length)
            };
            let flag = self.flagged.iter().find(|flag| flag.0 == cell);
            let (middle, look) = match flag {
                Some((_, letter)) => (letter.to_string(), ALARM),
                None if spot.snake == 0 => {
                    (if axes.grid.contains(cell) { "·" } else { " " }.into(), FAINT)
                }
                None if spot.labelled => (spot.snake.to_string(), style(color).bold()),
                None => (lines[usize::from(spot.links)].to_string(), style(color)),
            };
            terminal.push(&arm(Step::Left, self.digits - middle.chars().count()), style(color));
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
