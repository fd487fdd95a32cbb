//! The figure itself, and its way to a page's content.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::limits::check_panels;
use super::sheet_entry::SheetEntry;
use super::subject::{NumberedSubject, Subject, panels};
use crate::carpet::{self, Carpet};
use crate::error::Error;
use crate::figure::layout::PageContent;
use crate::figure::marks::{Mark, MarkList, make_room_for};
use crate::figure::panel::{Heading, PanelOptions};
use crate::figure::queens::{BoardLook, ShownBoard, Situation};
use crate::figure::style::{Part, Parts, Style, Texts};
use crate::figure::warning::Warning;
use crate::queens::{self, Board, Solution};
use crate::words::{Phrase, notation, spoken};

/// How a figure's panels will be looked at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Reading {
    Still,
    Zoomed,
    Moving,
}

/// A picture that is ready to [`save`](crate::save) or [`write`](crate::write) in any format.
///
/// Its constructors give the plain figures. [`CarpetFigure`](crate::CarpetFigure) and
/// [`QueensFigure`](crate::QueensFigure) build all others, and the methods here style any of them.
///
/// ```
/// use kilim::carpet::Carpet;
/// use kilim::{Figure, Format, Theme};
///
/// let figure = Figure::carpet(Carpet::classic(9)?).theme(Theme::dark()).title("Nine snakes");
/// let mut svg = Vec::new();
/// kilim::write(&figure, Format::Svg, &mut svg)?;
/// assert!(String::from_utf8_lossy(&svg).contains("<title>Nine snakes</title>"));
/// # Ok::<(), kilim::Error>(())
/// ```
#[derive(Clone)]
#[must_use]
pub struct Figure {
    pub(crate) entries: Arc<[NumberedSubject]>,
    /// The title above a sheet, and then the sentences under it.
    pub(super) heading: Vec<Phrase<'static>>,
    /// Its entries are the steps of one construction or search.
    pub(super) are_steps: bool,
    /// Its entries are judged cases, of which one picture shows only the first wrong one.
    pub(super) is_check: bool,
    pub(super) warnings: Vec<Warning>,
    pub(super) marks: Vec<Mark>,
    pub(crate) style: Style,
    /// One for each entry of a lettered sheet, and otherwise none.
    pub(super) lettered: Arc<[SheetEntry]>,
}

impl Figure {
    pub(super) fn of(entries: Vec<NumberedSubject>, heading: &[Phrase<'static>]) -> Self {
        Self {
            entries: entries.into(),
            heading: heading.into(),
            are_steps: false,
            is_check: false,
            warnings: Vec::new(),
            marks: Vec::new(),
            style: Style::default(),
            lettered: Arc::default(),
        }
    }

    /// A carpet with its turn markers and the table of turn counts.
    pub fn carpet(carpet: Carpet) -> Self {
        let n = carpet.n();
        let subject =
            Subject::Carpet { carpet: Arc::new(carpet), step: None, look: Arc::default() };
        Self::of(vec![subject.numbered(n)], &[])
    }

    /// One case of a judged answer, with its faults marked and explained.
    pub fn verdict(verdict: carpet::Verdict) -> Self {
        Self::verdicts([verdict])
    }

    /// The judged cases of a carpet answer.
    ///
    /// A picture shows the first wrong case, or else the first. JSON, a series, pages and the
    /// viewer have them all.
    pub fn verdicts(verdicts: impl IntoIterator<Item = carpet::Verdict>) -> Self {
        let entry = |verdict: carpet::Verdict| {
            let case = verdict.case();
            Subject::Answer { verdict: verdict.into(), judged: true, look: Arc::default() }
                .numbered(case)
        };
        Self::checked(verdicts.into_iter().map(entry).collect())
    }

    /// The judged scores of a queens answer, shown as in [`Figure::verdicts`].
    ///
    /// Where some queens give a wrong score, they stand beside the best placement.
    pub fn scores(verdicts: impl IntoIterator<Item = queens::Verdict>) -> Self {
        let entry = |verdict: queens::Verdict| NumberedSubject {
            number: verdict.case(),
            subject: Subject::Score(Arc::new(verdict)),
        };
        Self::checked(verdicts.into_iter().map(entry).collect())
    }

    fn checked(entries: Vec<NumberedSubject>) -> Self {
        let wrong = entries.iter().filter(|entry| entry.subject.is_wrong()).count();
        let tally = Phrase::Tally { wrong, cases: entries.len() };
        Self { is_check: true, ..Self::of(entries, &[tally]) }
    }

    /// A board with the queens of its solution, and their sum.
    ///
    /// Of a solution for another board, only the queens that fit are drawn, and nothing is claimed.
    pub fn queens(board: Board, solution: Solution) -> Self {
        let mut queens = solution.queens().to_vec();
        let fits = solution.suits(&board);
        queens.retain(|&queen| board.check_square(queen).is_ok());
        let warnings = Vec::from_iter(Warning::of_search(&solution, None).filter(|_| fits));
        let situation = Arc::new(if fits {
            Situation::Solved(solution)
        } else {
            Situation::Placed { queens, best: None, number: None }
        });
        let shown = ShownBoard::new(Arc::new(board), None, queens::By::Rows, None);
        let subject = Subject::Board { shown, situation, bound: None, look: BoardLook::default() };
        Self { warnings, ..Self::of(vec![subject.numbered(1)], &[]) }
    }

    /// Several figures side by side under one title, with one cell size.
    ///
    /// The sheet has its own style; the figures' themes, sizes, titles and marks are not kept.
    /// [`Figure::lettered`] keeps each figure's title, crop, parts and marks.
    pub fn sheet(title: &str, figures: impl IntoIterator<Item = Figure>) -> Self {
        let mut entries = Vec::new();
        let mut warnings = Vec::new();
        for figure in figures {
            for entry in &figure.entries[figure.in_one_picture()] {
                entries.push(entry.subject.clone().numbered(entries.len() + 1));
            }
            warnings.extend(figure.warnings);
        }
        let mut sheet = Self { warnings, ..Self::of(entries, &[]) };
        sheet.style.texts.title = Some(notation(title));
        sheet
    }

    /// How many panels, steps or cases it has.
    pub fn panel_count(&self) -> usize {
        self.entries.len()
    }

    /// Whether it shows an answer that is not accepted.
    pub fn is_wrong(&self) -> bool {
        self.entries.iter().any(|entry| entry.subject.is_wrong())
    }

    /// What its searches left unproven. An [`Export`](crate::Export) adds what its layout finds.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Refuses lengths that no page can have.
    pub(crate) fn check_size(&self) -> Result<(), Error> {
        self.style.sizing().map(drop)
    }

    /// Whether its panels take turns on one canvas, where a format allows that.
    pub(crate) fn has_steps(&self) -> bool {
        self.are_steps || self.style.delay.is_some() && self.entries.len() > 1
    }

    /// The entries that share a still picture.
    pub(crate) fn in_one_picture(&self) -> Range<usize> {
        let first_wrong =
            self.entries.iter().position(|entry| entry.subject.is_wrong()).unwrap_or(0);
        if self.is_check {
            first_wrong..self.entries.len().min(first_wrong + 1)
        } else {
            0..self.entries.len()
        }
    }

    /// The panels of some entries, with the marks that they must be able to hold.
    pub(crate) fn content(&self, entries: Range<usize>) -> Result<PageContent, Error> {
        let mut content = self.unmarked(entries, Reading::Still)?;
        content.marks = MarkList::new(&self.marks, &content.panels, content.words())?;
        Ok(content)
    }

    /// The same for a reader who can zoom, with the number that each panel has in a series.
    /// If the entries are part of a `whole`, a mark need fit only some panel of that.
    pub(crate) fn content_to_inspect(
        &self,
        entries: Range<usize>,
        whole: Option<&PageContent>,
    ) -> Result<(PageContent, Vec<usize>), Error> {
        let mut content = self.unmarked(entries.clone(), Reading::Zoomed)?;
        content.marks = match whole {
            Some(whole) => whole.marks.clone(),
            None => MarkList::new(&self.marks, &content.panels, content.words())?,
        };
        let of_entries = content.panels.chunk_by(|a, b| a.0 == b.0).zip(&self.entries[entries]);
        let numbers =
            of_entries.flat_map(|(panels, entry)| panels.iter().map(|_| entry.number)).collect();
        Ok((content, numbers))
    }

    /// Each entry alone. A mark need fit only one of them.
    pub(crate) fn each_content(&self) -> Result<Vec<PageContent>, Error> {
        check_panels(self.entries.len())?;
        let alone = |index| self.unmarked(index..index + 1, Reading::Still);
        let mut each = (0..self.entries.len()).map(alone).collect::<Result<Vec<_>, _>>()?;
        let all: Vec<_> = each.iter().flat_map(|content| content.panels.clone()).collect();
        let marks = MarkList::new(&self.marks, &all, self.style.language.words())?;
        each.iter_mut().for_each(|content| content.marks = marks.clone());
        Ok(each)
    }

    /// Words need a margin, so a bare figure that has some only goes without its other parts.
    fn drawn_style(&self) -> Style {
        let is_titled = |texts: &Texts| texts.title.is_some() || texts.subtitle.is_some();
        let style = self.style.clone();
        let has_words = is_titled(&style.texts)
            || style.texts.note.is_some()
            || self.lettered.iter().any(|entry| is_titled(&entry.style.texts));
        if !(style.bare && has_words) {
            return style;
        }
        let hidden = style.hidden.with([Part::Legend]);
        Style { bare: false, shown: Some(Parts::default()), hidden, ..style }
    }

    pub(super) fn unmarked(
        &self,
        entries: Range<usize>,
        reading: Reading,
    ) -> Result<PageContent, Error> {
        if entries.is_empty() {
            return Err(Error::new("there is nothing to draw")
                .with_hint("a sheet needs at least one panel"));
        }
        check_panels(entries.len())?;
        let style = &self.drawn_style();
        let first = entries.start + 1;
        let lettered = self.lettered.get(entries.clone()).unwrap_or_default();
        let chosen = &self.entries[entries];
        let words = style.language.words();
        let options = PanelOptions {
            words,
            coords: style.coords,
            crop: style.crop,
            half: style.half,
            grey: style.theme.is_grey(),
            bare: style.bare,
            zooms: reading == Reading::Zoomed,
            moves: reading == Reading::Moving,
        };
        let options =
            |index| lettered.get(index).map_or(options, |own: &SheetEntry| own.options(options));
        let panels = panels(chosen, options)?;
        let captioned =
            lettered.iter().zip(&panels).flat_map(|(own, panels)| own.lettered(panels, style));
        let captioned = captioned.collect();
        let mut numbered = Vec::new();
        for ((position, entry), panels) in (first..).zip(chosen).zip(panels) {
            let step = entry.subject.step().filter(|_| self.are_steps);
            let number = step.unwrap_or(if self.is_check { entry.number } else { position });
            numbered.extend(panels.into_iter().map(|panel| (number, panel)));
        }
        make_room_for(&self.marks, &mut numbered);
        let heading = if chosen.len() == 1 && numbered.len() > 1 {
            numbered[0].1.heading()
        } else {
            let mut said = self.heading.iter().map(|&phrase| words.say(phrase));
            Heading::new(said.next().unwrap_or_default(), words.sentences(said))
        };
        Ok(PageContent {
            panels: numbered,
            heading,
            are_steps: self.are_steps,
            marks: MarkList::default(),
            style: style.clone(),
            lettered: captioned,
            moving: Vec::new(),
        })
    }
}

impl fmt::Debug for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let content = self.unmarked(self.in_one_picture(), Reading::Still).ok();
        let title = content
            .map(|content| content.heading_of((content.panels.len() == 1).then_some(0)).title);
        f.debug_struct("Figure")
            .field("title", &spoken(&title.unwrap_or_default()))
            .finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::queens::Solver;

    fn title(board: &Board, solved: &Board) -> String {
        let figure = Figure::queens(board.clone(), Solver::new().solve(solved));
        figure.content(0..1).unwrap().heading_of(Some(0)).title
    }

    #[test]
    fn only_a_board_s_own_solution_says_that_it_has_no_placement() {
        let three = Board::plain(3).unwrap();
        let four = Board::plain(4).unwrap();
        let mut stuck = four.clone();
        stuck.fix((1, 1)).unwrap();
        assert_eq!(title(&three, &three), "Three queens, no placement");
        assert_eq!(title(&stuck, &stuck), "Four queens, no placement");
        assert_eq!(title(&four, &three), "The 4 × 4 board");
        assert_eq!(title(&four, &stuck), "The 4 × 4 board");
    }
}
