//! Lines of text, and grids of characters between their labels.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::axes::Axes;
use super::heading::Heading;
use crate::figure::style::Parts;
use crate::words::spoken;

pub(crate) const PLAIN: Style = Style::new();
pub(crate) const FAINT: Style = Style::new().dimmed();
pub(crate) const STRONG: Style = Style::new().bold();
pub(crate) const ALARM: Style = AnsiColor::Red.on_default().bold();

/// Writes lines in the terminal's own sixteen colours, which suit its background.
pub(crate) struct Terminal<'a> {
    out: &'a mut dyn Write,
    colored: bool,
    pub parts: Parts,
    line: String,
    style: Style,
}

impl<'a> Terminal<'a> {
    pub fn new(out: &'a mut dyn Write, colored: bool, parts: Parts) -> Self {
        Self { out, colored, parts, line: String::new(), style: PLAIN }
    }

    pub fn push(&mut self, text: &str, style: Style) {
        if self.colored && style != self.style {
            self.line.push_str(&format!("{:#}{style}", self.style));
            self.style = style;
        }
        self.line.push_str(text);
    }

    pub fn end_line(&mut self) -> io::Result<()> {
        self.line.truncate(self.line.trim_end_matches(' ').len());
        self.push("\n", PLAIN);
        self.out.write_all(self.line.as_bytes())?;
        self.line.clear();
        Ok(())
    }

    /// A line of words, unless it is empty.
    pub fn say(&mut self, text: &str, style: Style) -> io::Result<()> {
        if text.is_empty() {
            return Ok(());
        }
        self.push(&spoken(text), style);
        self.end_line()
    }

    pub fn heading(&mut self, heading: &Heading) -> io::Result<()> {
        self.push(heading.alarm(), ALARM);
        if !heading.title.is_empty() {
            self.push(&spoken(&heading.title[heading.alarm().len()..]), STRONG);
            self.end_line()?;
        }
        self.say(&heading.subtitle, PLAIN)
    }

    /// Names filled up with spaces to one width on the screen.
    pub fn padded<const N: usize>(names: [&str; N]) -> [String; N] {
        let widest = names.iter().map(|name| name.width()).max().unwrap_or(0);
        names.map(|name| name.to_owned() + &" ".repeat(widest - name.width()))
    }

    /// The characters before a grid's first cell.
    pub fn indent(axes: Axes) -> usize {
        if axes.labelled { axes.row_digits() + 1 } else { 0 }
    }

    /// The rows of a grid between its labels. `draw` pushes one cell of `width` characters, and
    /// column labels end `label_end` characters into theirs.
    pub fn grid(
        &mut self,
        axes: Axes,
        (width, label_end): (usize, usize),
        mut draw: impl FnMut(&mut Self, (i64, i64)),
    ) -> io::Result<()> {
        let window = axes.window;
        let gutter = axes.row_digits();
        let mut labels = String::new();
        for (index, column) in (window.left..=window.right()).enumerate().filter(|_| axes.labelled)
        {
            let label = axes.names.column(column);
            let bar = if window.gap_before().is_some_and(|gap| column >= gap) { 2 } else { 0 };
            let end = gutter + 1 + index * width + bar + label_end;
            if end > labels.len() + label.len() {
                labels.push_str(&format!("{label:>0$}", end - labels.len()));
            }
        }
        if !axes.columns_below {
            self.say(&labels, FAINT)?;
        }
        for row in window.top..=window.bottom() {
            if axes.labelled {
                self.push(&format!("{:>gutter$} ", axes.names.row(row)), FAINT);
            }
            for column in window.left..=window.right() {
                if window.gap_before() == Some(column) {
                    self.push("│ ", PLAIN);
                }
                draw(self, (row, column));
            }
            self.end_line()?;
        }
        if axes.columns_below { self.say(&labels, FAINT) } else { Ok(()) }
    }
}
