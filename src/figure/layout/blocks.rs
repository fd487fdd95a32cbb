//! The words around a page's boards, as blocks: headings, the legend, footers and the note.

use super::columns::{Column, ColumnPlan, pixels};
use super::constraints::{Constraints, Surroundings};
use super::rules::Naming;
use super::sidebar;
use crate::figure::marks::{Margins, label_lines};
use crate::figure::panel::{
    Block, DrawContext, DrawLog, Footer, FooterArea, Heading, Key, Note, TableForm,
};
use crate::figure::style::{Part, leading, space};
use crate::figure::typeset::TextStyle;
use crate::scene::{Align, ink_bounds};

/// The scale of a heat map is as wide as its board, or else this many page units.
const NARROWEST_SCALE: f64 = 150.0;

/// What is decided once for all the panels of a page.
#[derive(Clone, Default)]
pub(super) struct CommonToPanels {
    pub keys: Vec<Key>,
    pub table_form: TableForm,
    /// One scale of weights serves every panel of a sheet.
    one_scale: bool,
    /// Where the legend starts under headings that take turns, in page units.
    legend_top: f64,
    /// The height of the tallest words beside a board, in page units.
    pub sidebar_height: f64,
}

pub(super) struct PageBlocks<'a> {
    pub constraints: &'a Constraints,
    pub plan: &'a ColumnPlan,
    pub context: DrawContext<'a>,
}

impl<'a> PageBlocks<'a> {
    pub fn new(
        constraints: &'a Constraints,
        plan: &'a ColumnPlan,
        log: Option<&'a DrawLog>,
    ) -> Self {
        let context = constraints.context(plan.cell, plan.unit, log);
        Self { constraints, plan, context }
    }

    pub fn common(&self) -> CommonToPanels {
        let constraints = self.constraints;
        let all = 0..constraints.count();
        let fits_all = |form| {
            constraints.rules.has_footers && all.clone().all(|index| self.fits_table(index, form))
        };
        let scale = |index| {
            let panel = constraints.content.panel(index);
            panel.heat_scale(&self.context_of(index), 0.0).map(|(range, _)| range)
        };
        let is_for_all = |first| all.clone().all(|index| scale(index).as_ref() == Some(&first));
        let takes_turns = constraints.rules.fixes_legend && self.plan.sidebar.is_none();
        let headings = all.clone().filter(|_| takes_turns).map(|index| self.heading(Some(index)).0);
        let mut common = CommonToPanels {
            table_form: TableForm::best(fits_all),
            keys: constraints.keys(&self.context),
            one_scale: constraints.rules.has_neighbours && scale(0).is_some_and(is_for_all),
            legend_top: headings.map(|heading| heading.height).fold(0.0, f64::max),
            sidebar_height: 0.0,
        };
        common.sidebar_height =
            all.map(|index| self.sidebar(index, &common).height).fold(0.0, f64::max);
        common
    }

    pub fn context_of(&self, index: usize) -> DrawContext<'a> {
        self.constraints.for_panel(index, &self.context)
    }

    /// A panel that hides its own table must not take those of the others away.
    fn fits_table(&self, index: usize, form: TableForm) -> bool {
        let context = &self.context_of(index);
        let panel = self.constraints.content.panel(index);
        !context.has(Part::Table) || panel.fits_table(context, self.footer_area(index), form)
    }

    pub fn surroundings(&self, index: usize) -> Surroundings<'a> {
        self.constraints.surroundings(index, self.plan.options.mark_room(), &self.context)
    }

    pub fn column(&self, index: usize) -> Column {
        self.plan.columns[self.constraints.slots.slot_of(index) % self.plan.columns.len()]
    }

    pub fn board_size(&self, index: usize) -> (f64, f64) {
        self.constraints.extents[index].size(self.plan.cell, self.plan.unit)
    }

    /// How far a board stands in from its column's edge.
    pub fn indent(&self, index: usize) -> f64 {
        let Column { width, lead, trail, .. } = self.column(index);
        let spare = width
            - lead
            - self.constraints.extents[index].width(self.plan.cell, self.plan.unit)
            - trail;
        let is_centred = self.constraints.rules.centres_boards;
        lead + if is_centred { (spare / 2.0).floor().max(0.0) } else { 0.0 }
    }

    fn footer_area(&self, index: usize) -> FooterArea {
        let ColumnPlan { cell, unit, .. } = *self.plan;
        FooterArea {
            width: self.column(index).width / unit,
            left: self.indent(index) / unit,
            cell: cell / unit,
            crowded: self.constraints.rules.has_neighbours,
            folded: self.constraints.extents[index].is_folded(),
            braced: None,
        }
    }

    /// The width of all columns together, in page units.
    fn whole_width(&self) -> f64 {
        let (left, right) = self.plan.span();
        (right - left) / self.plan.unit
    }

    /// A title over its subtitle, and the subtitle's own width and height.
    fn titled(
        &self,
        heading: &Heading,
        (title, subtitle): (TextStyle, f64),
        width: f64,
    ) -> (Block, (f64, f64)) {
        let mut block = heading.title_block(&self.context, title, width);
        let look = TextStyle::regular(subtitle, self.context.theme.muted_ink);
        let subtitle = self.context.paragraph(&heading.subtitle, look, width);
        let size = (subtitle.width, subtitle.height);
        block.stack(block.gap((title.size - 12.0).max(0.0) * 0.4), subtitle);
        (block, size)
    }

    fn heading(&self, panel: Option<usize>) -> (Block, (f64, f64)) {
        let sizes = self.context.sizes;
        let title = TextStyle::title(sizes.title, self.context.theme.ink);
        let heading = self.constraints.content.shown_heading(panel);
        self.titled(&heading, (title, sizes.subtitle), self.whole_width())
    }

    /// The heading and the legend of a sheet, or of one panel that is alone on the page.
    pub fn page_header(&self, panel: Option<usize>, common: &CommonToPanels) -> Block {
        let (mut block, (subtitle_width, subtitle_height)) = self.heading(panel);
        if self.plan.sidebar.is_some() {
            return block;
        }
        let width = self.whole_width();
        let legend = Key::flow(&common.keys, &self.context, width);
        let is_one_line = subtitle_height == leading(self.context.sizes.subtitle)
            && legend.height < 1.5 * subtitle_height;
        if self.constraints.rules.fixes_legend {
            block.height = common.legend_top;
        } else if is_one_line
            && !legend.is_empty()
            && subtitle_width + space::APART + legend.width <= width
        {
            let left = width - legend.width;
            let top = block.height - subtitle_height;
            block.place(legend, left, top);
            return block;
        }
        block.stack(block.gap(space::TIGHT), legend);
        block
    }

    pub fn header(&self, index: usize, common: &CommonToPanels) -> Block {
        match self.constraints.rules.naming {
            Naming::PageHeading => self.page_header(Some(index), common),
            Naming::CaptionAbove if self.context.has(Part::Captions) => self.caption_above(index),
            Naming::CaptionAbove | Naming::LetterBelow => Block::default(),
        }
    }

    fn caption_above(&self, index: usize) -> Block {
        let sizes = self.context.sizes;
        let is_small = self.constraints.rules.as_thumbnails;
        let [title, subtitle] = if is_small { sizes.thumbnail_caption } else { sizes.caption };
        let title = TextStyle::bold(title, self.context.theme.ink);
        let caption = self.constraints.content.panel(index).caption();
        let room = self.footer_area(index);
        // A caption starts where its board does, if that leaves it room.
        let has_room = room.width - room.left >= self.column(index).comfortable / self.plan.unit;
        let left = if has_room { room.left } else { 0.0 };
        let mut block = Block::default();
        block.place(self.titled(&caption, (title, subtitle), room.width - left).0, left, 0.0);
        block
    }

    /// The letter and the title under a panel of a lettered sheet, from its column's left edge.
    pub fn lettered_caption(&self, index: usize) -> Block {
        let constraints = self.constraints;
        let context = &self.context;
        if constraints.rules.naming != Naming::LetterBelow
            || !self.context_of(index).has(Part::Captions)
        {
            return Block::default();
        }
        let caption = constraints.content.caption(index);
        let room = self.footer_area(index);
        let [title_size, subtitle_size] = context.sizes.caption;
        let title = (caption.title, TextStyle::regular(title_size, context.theme.ink));
        let subtitle =
            (caption.subtitle, TextStyle::regular(subtitle_size, context.theme.muted_ink));
        let mut block = Block::default();
        for (text, look) in [title, subtitle] {
            let look = context.holding_formulas(&text, look, room.width);
            let mut lines =
                context.lines(&label_lines(&text, look, room.width, context), look, Align::Centre);
            if lines.width > room.width {
                lines = context.lines(&context.wrap(&text, look, room.width), look, Align::Centre);
            }
            block.stack(0.0, self.lined_up(index, lines));
        }
        block
    }

    /// Lines a block up with its board, within the column: from the board's left edge, or under its
    /// middle if the block is wider or the page wants that.
    fn lined_up(&self, index: usize, block: Block) -> Block {
        let room = self.footer_area(index);
        let is_centred = self.constraints.rules.centres_footers;
        // A table finds its own place under the board.
        let moves =
            is_centred || (room.left > 0.0 && !self.constraints.extents[index].hints.has_table);
        let Some(ink) = moves.then(|| ink_bounds(&block.items)).flatten() else {
            return block;
        };
        let board = self.board_size(index).0 / self.plan.unit;
        let to_middle = room.left + board / 2.0 - ink.center().x;
        let wanted = if is_centred || ink.x1 > board { to_middle } else { room.left };
        let shift = wanted.min(room.width - ink.x1).max(-ink.x0.max(0.0));
        let mut centred = Block::default();
        centred.place(block, shift, 0.0);
        centred
    }

    /// The words beside a board, in a frame that is wide enough to have them there.
    pub fn sidebar(&self, index: usize, common: &CommonToPanels) -> Block {
        let Some(column) = self.plan.sidebar else { return Block::default() };
        let width = column.width / self.plan.unit;
        sidebar::block(self.constraints, index, &common.keys, &self.context, width)
    }

    /// A board's sum, where the plan has it stand beside the board.
    pub fn upright_sum(&self, index: usize) -> Block {
        if !self.plan.options.upright_sums {
            return Block::default();
        }
        self.constraints.upright_sum(index, &self.context)
    }

    /// How far below a board's top its footer starts, in pixels. `marks` is the room under the
    /// board, in page units.
    pub fn footer_top(&self, index: usize, marks: f64) -> f64 {
        let under_marks = self.board_size(index).1 + pixels(marks, self.plan.unit);
        under_marks.max(self.upright_sum(index).height * self.plan.unit)
    }

    pub fn footer(&self, index: usize, margins: &Margins, common: &CommonToPanels) -> Footer {
        let is_in_sidebar =
            self.plan.sidebar.is_some() && !self.constraints.extents[index].hints.has_table;
        if !self.constraints.rules.has_footers || is_in_sidebar {
            return Footer::default();
        }
        let Footer { mut block, note } = self.footer_before_findings(index, margins, common);
        let findings = self.constraints.content.panel(index).findings();
        if !findings.is_empty() {
            let width = self.width_of_findings(index, common);
            block.stack(0.0, self.lined_up(index, findings.block(&self.context_of(index), width)));
        }
        Footer { block, note }
    }

    /// The scale of weights, and the table or the sum.
    fn footer_before_findings(
        &self,
        index: usize,
        margins: &Margins,
        common: &CommonToPanels,
    ) -> Footer {
        let panel = self.constraints.content.panel(index);
        let context = &self.context_of(index);
        let room = FooterArea { braced: margins.braced, ..self.footer_area(index) };
        let form = if context.has(Part::Table) { common.table_form } else { TableForm::None };
        let Footer { block: own, note } = if self.upright_sum(index).is_empty() {
            panel.footer(context, room, form)
        } else {
            Footer::default()
        };
        // What reaches up beside the braces has no room to move.
        if room.braced.is_some() && ink_bounds(&own.items).is_some_and(|ink| ink.y0 < 0.0) {
            return Footer { block: own, note };
        }
        let board = self.board_size(index).0 / self.plan.unit;
        let scale_width = board.max(NARROWEST_SCALE).min(room.width);
        let scale = panel.heat_scale(context, scale_width).filter(|_| !common.one_scale);
        let mut block = Block::default();
        for part in scale.map(|(_, scale)| scale).into_iter().chain([own]) {
            block.stack(0.0, self.lined_up(index, part));
        }
        Footer { block, note }
    }

    /// In page units. On a cramped sheet, findings run on under the next panels of their row, as
    /// far as those have none and end no lower than the findings start.
    fn width_of_findings(&self, index: usize, common: &CommonToPanels) -> f64 {
        let constraints = self.constraints;
        let plan = self.plan;
        let own = self.footer_area(index).width;
        if !(plan.options.is_cramped() && constraints.rules.findings_run_on) {
            return own;
        }
        let end = |index| {
            let margins = self.surroundings(index).margins;
            let footer = self.footer_before_findings(index, &margins, common).block;
            self.footer_top(index, margins.insets.bottom) + footer.height * plan.unit
        };
        let start = end(index);
        let is_clear = |&next: &usize| {
            constraints.content.panel(next).findings().is_empty() && end(next) <= start
        };
        let row_end = (index + 1).next_multiple_of(plan.columns.len()).min(constraints.count());
        let last = (index + 1..row_end).take_while(is_clear).last().map(|last| self.column(last));
        last.map_or(own, |last| (last.left + last.width - self.column(index).left) / plan.unit)
    }

    /// What stands once under all the panels.
    pub fn page_footer(&self, note: Option<Note>, common: &CommonToPanels) -> Block {
        let width = self.whole_width();
        let scale = self.constraints.content.panel(0).heat_scale(&self.context_of(0), width);
        let mut block = scale.filter(|_| common.one_scale).unwrap_or_default().1;
        block.stack(space::PART, self.constraints.note(note, &self.context, width));
        block
    }
}
