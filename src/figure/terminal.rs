//! Figures as text.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};

use super::Figure;
use super::axes::{Axes, Coords};
use super::panel::{Heading, Window};

pub(super) const PLAIN: Style = Style::new();
pub(super) const FAINT: Style = Style::new().dimmed();
pub(super) const STRONG: Style = Style::new().bold();
pub(super) const ALARM: Style = AnsiColor::Red.on_default().bold();

/// Writes lines in the terminal's own sixteen colours, which suit its background.
pub(crate) struct Terminal<'a> {
    out: &'a mut dyn Write,
    colored: bool,
    pub(super) bare: bool,
    pub(super) coords: Option<Coords>,
    line: String,
    style: Style,
}

impl Terminal<'_> {
    pub(super) fn push(&mut self, text: &str, style: Style) {
        if self.colored && style != self.style {
            self.line.push_str(&format!("{:#}{style}", self.style));
            self.style = style;
        }
        self.line.push_str(text);
    }

    pub(super) fn end_line(&mut self) -> io::Result<()> {
        self.line.truncate(self.line.trim_end_matches(' ').len());
        self.push("\n", PLAIN);
        self.out.write_all(self.line.as_bytes())?;
        self.line.clear();
        Ok(())
    }

    /// A line of words, which a bare figure leaves out.
    pub(super) fn say(&mut self, text: &str, style: Style) -> io::Result<()> {
        if self.bare || text.is_empty() {
            return Ok(());
        }
        self.push(text, style);
        self.end_line()
    }

    /// The rows of a grid between its labels. `draw` pushes one cell of `width` characters, and
    /// column labels end `label_end` characters into theirs.
    pub(super) fn grid(
        &mut self,
        (window, axes): (Window, Axes),
        (width, label_end): (usize, usize),
        mut draw: impl FnMut(&mut Self, (i64, i64)),
    ) -> io::Result<()> {
        let axes = Axes { coords: self.coords.unwrap_or(axes.coords), ..axes };
        let labelled = !self.bare && axes.coords != Coords::None && window.rows > 0;
        let gutter = axes.row_digits(window);
        let mut labels = String::new();
        for (index, column) in (window.left..=window.right()).enumerate() {
            let (label, end) = (axes.column_label(column), gutter + 1 + index * width + label_end);
            if end > labels.len() + label.len() {
                labels.push_str(&format!("{label:>0$}", end - labels.len()));
            }
        }
        if labelled && !axes.columns_below {
            self.say(&labels, FAINT)?;
        }
        for row in window.top..=window.bottom() {
            if labelled {
                self.push(&format!("{:>gutter$} ", axes.row_label(row)), FAINT);
            }
            (window.left..=window.right()).for_each(|column| draw(self, (row, column)));
            self.end_line()?;
        }
        if labelled && axes.columns_below { self.say(&labels, FAINT) } else { Ok(()) }
    }

    fn heading(&mut self, heading: &Heading) -> io::Result<()> {
        if !self.bare {
            self.push(&heading.alarm, ALARM);
            self.push(&heading.title, STRONG);
            self.end_line()?;
        }
        self.say(&heading.subtitle, PLAIN)
    }
}

impl Figure {
    pub(crate) fn write_text(&self, out: &mut dyn Write, colored: bool) -> io::Result<()> {
        let (bare, coords) = (self.style.bare, self.style.coords);
        let mut terminal =
            Terminal { out, colored, bare, coords, line: String::new(), style: PLAIN };
        let alone = self.panels.len() == 1;
        terminal.heading(&self.page_heading(alone.then_some(0)))?;
        for (index, panel) in self.panels.iter().enumerate() {
            if index > 0 || !bare {
                terminal.end_line()?;
            }
            if !alone {
                terminal.heading(&panel.caption())?;
            }
            panel.text(&mut terminal)?;
        }
        Ok(())
    }
}
