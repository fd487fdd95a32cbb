//! A figure as lines for a terminal.

use std::io::{self, Write};

use super::content::PageContent;
use crate::figure::panel::{FAINT, PLAIN, Terminal};
use crate::figure::style::Part;

pub(crate) fn write_text(
    content: &PageContent,
    out: &mut dyn Write,
    colored: bool,
) -> io::Result<()> {
    let parts = content.style.parts();
    let is_sheet = content.panels.len() > 1 || content.is_lettered();
    let mut terminal = Terminal::new(out, colored, parts);
    let heading = content.shown_heading((!is_sheet).then_some(0));
    terminal.heading(&heading)?;
    let is_headed = !heading.title.is_empty() || !heading.subtitle.is_empty();
    for (index, (_, panel)) in content.panels.iter().enumerate() {
        if is_headed || index > 0 {
            terminal.end_line()?;
        }
        terminal.parts = content.parts_of(index);
        if is_sheet && terminal.parts.has(Part::Captions) {
            terminal.heading(&content.caption(index))?;
        }
        panel.text(&mut terminal, content.axes(index, false))?;
        panel.findings().write(&mut terminal)?;
        let marks = content.marks_on(index);
        if !marks.is_empty() {
            terminal.end_line()?;
            marks.iter().try_for_each(|mark| terminal.say(&mark.sentence, PLAIN))?;
        }
    }
    if let Some(note) =
        content.style.texts.note.as_ref().filter(|note| parts.has(Part::Note) && !note.is_empty())
    {
        terminal.end_line()?;
        terminal.say(note, FAINT)?;
    }
    Ok(())
}
