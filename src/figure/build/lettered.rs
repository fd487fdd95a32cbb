//! A sheet of different figures, whose panels are lettered (a), (b) and (c).

use std::sync::Arc;

use super::figure::Figure;
use super::limits::check_panels;
use super::sheet_entry::{SheetEntry, panel_letter};
use crate::error::Error;

impl Figure {
    /// Any figures on one sheet, with one cell size, one size of type and one legend.
    ///
    /// Under each panel stand its letter and its figure's title. A figure also keeps its subtitle,
    /// crop, coordinates, parts and marks. All else is set on the sheet, whose parts and
    /// coordinates are the default for every figure.
    ///
    /// ```
    /// use kilim::carpet::Carpet;
    /// use kilim::queens::Board;
    /// use kilim::{Export, Figure, Format, Length, Preset, QueensFigure};
    ///
    /// let carpet = Figure::carpet(Carpet::classic(9)?).title("The carpet");
    /// let queens = QueensFigure::new([Board::plain(5)?]).build()?;
    /// let sheet = Figure::lettered([carpet, queens])?.preset(Preset::Paper).width(Length::mm(178.0));
    /// assert!(Export::new(&sheet, Format::Pdf)?.description().starts_with("(a) The carpet."));
    /// # Ok::<(), kilim::Error>(())
    /// ```
    ///
    /// # Errors
    /// When a figure's crop or mark misses it; the error names the panel by its letter.
    pub fn lettered(figures: impl IntoIterator<Item = Figure>) -> Result<Self, Error> {
        let mut entries = Vec::new();
        let mut lettered = Vec::new();
        let mut marks = Vec::new();
        let mut warnings = Vec::new();
        let mut panels_so_far = 0;
        for figure in figures {
            let shown = figure.in_one_picture();
            let about = format!("panel {}", panel_letter(panels_so_far));
            let content = figure.content(shown.clone()).map_err(|error| error.about(&about))?;
            let of_entries: Vec<_> = content.panels.chunk_by(|a, b| a.0 == b.0).collect();

            // Its marks know its panels by their own numbers, which the sheet's replace.
            let own_numbers: Vec<_> = of_entries.iter().map(|panels| panels[0].0).collect();
            let first = entries.len() + 1;
            marks.extend(figure.marks.iter().map(|mark| mark.on_sheet(first, &own_numbers)));

            let style = Arc::new(figure.style.clone());
            for (entry, panels) in figure.entries[shown].iter().zip(of_entries) {
                entries.push(entry.subject.clone().numbered(entries.len() + 1));
                lettered.push(SheetEntry {
                    style: style.clone(),
                    first_panel: panels_so_far,
                    is_one_of_several: content.panels.len() > 1,
                    is_judged: figure.is_check,
                    is_step: figure.are_steps,
                });
                panels_so_far += panels.len();
            }
            check_panels(panels_so_far)?;
            warnings.extend(figure.warnings);
        }
        Ok(Self { lettered: lettered.into(), marks, warnings, ..Self::of(entries, &[]) })
    }

    pub(crate) fn is_lettered(&self) -> bool {
        !self.lettered.is_empty()
    }
}
