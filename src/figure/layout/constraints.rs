//! What stays the same while sizes are tried for a page.

use std::sync::Arc;

use super::content::PageContent;
use super::extent::{Extent, THUMBNAIL_WIDTH};
use super::rules::{Arrangement, LayoutRules, Slots};
use crate::error::{Error, ErrorKind};
use crate::figure::geometry::{DevicePx, Insets, Scale};
use crate::figure::marks::{Margins, MarkRoom, MarkedBoard};
use crate::figure::panel::{
    AlongGrid, Axes, Block, CuedItems, DrawContext, DrawLog, Key, LabelCache, Note,
};
use crate::figure::style::{Part, Parts, SMALLEST_TEXT, Sizing, Style, TypeScale, space};
use crate::figure::typeset::{TextStyle, Typesetter};

/// At this resolution a page unit is a pixel and small print is about 7 points.
const PRINT_DPI: f64 = 132.0;

/// The words that stand once on a page, and those under each board.
pub(super) const PAGE_PARTS: [Part; 4] = [Part::Title, Part::Subtitle, Part::Legend, Part::Note];
pub(super) const FOOTER_PARTS: [Part; 4] = [Part::Table, Part::Sum, Part::Findings, Part::Legend];

/// What many panels have in common is gathered from the first so many, and as many of the rest.
const SAMPLE: usize = 200;

#[derive(Clone)]
pub(super) struct Constraints {
    pub content: PageContent,
    pub arrangement: Arrangement,
    pub sizing: Sizing,
    pub rules: LayoutRules,
    pub slots: Slots,
    pub text: Arc<Typesetter>,
    labels: Arc<LabelCache>,
    /// One for each slot of an animation.
    cued: Arc<[CuedItems]>,
    /// The parts that the page or any of its panels shows.
    shown: Parts,
    /// One for each panel.
    pub extents: Arc<[Extent]>,
}

/// An author's marks on a board, and what stands around it.
pub(super) struct Surroundings<'a> {
    pub marked: MarkedBoard<'a>,
    pub along_grid: AlongGrid,
    pub margins: Margins,
}

impl Constraints {
    pub fn new(content: PageContent, arrangement: Arrangement) -> Result<Self, Error> {
        let style = &content.style;
        let words = content.words();
        let family = style.font_family.clone();
        let text = Typesetter::with_fonts(family, style.title_font.clone(), words.tag());
        if let Some((_, font)) =
            words.needs_font().filter(|(sample, _)| !style.bare && !text.can_set(sample))
        {
            let message =
                format!("no installed font has the characters of the language `{}`", words.tag());
            return Err(Error::of(ErrorKind::Font, message).with_hint(format!("install {font}")));
        }
        let of_panels = content.lettered.iter().map(|panel| panel.parts);
        let shown = of_panels.fold(style.parts(), Parts::union);
        let sizing = style.sizing()?;
        let cued = content.moving.iter().map(|_| CuedItems::default()).collect();
        let mut constraints = Self {
            sizing,
            rules: LayoutRules::of(&content, arrangement, sizing),
            slots: Slots::of(&content, arrangement),
            content,
            arrangement,
            text: Arc::new(text),
            labels: Arc::default(),
            cued,
            shown,
            extents: Arc::default(),
        };
        constraints.extents = (0..constraints.count()).map(|it| constraints.extent(it)).collect();
        Ok(constraints)
    }

    /// The same in a style that differs in its lengths, unless no page can have those.
    pub fn resized(&self, style: Style) -> Option<Self> {
        let sizing = style.sizing().ok()?;
        let mut resized = Self { sizing, ..self.clone() };
        resized.content.style = style;
        resized.rules = LayoutRules::of(&resized.content, self.arrangement, sizing);
        Some(resized)
    }

    fn extent(&self, index: usize) -> Extent {
        // Such cells are large enough for all detail.
        let context = &self.for_panel(index, &self.context(1e4, 1e2, None));
        let (along_grid, taken) = self.along_grid(index, context);
        let panel = self.content.panel(index);
        let mut hints = panel.size_hints();
        hints.folds &= self.rules.allows_folding;
        if self.rules.has_own_parts && !FOOTER_PARTS.iter().any(|&part| context.has(part)) {
            hints.width = THUMBNAIL_WIDTH;
        }
        Extent {
            window: panel.window(),
            hints,
            axes: self.axes(index).insets(context),
            taken,
            has_words_under_columns: !along_grid.under.is_empty(),
        }
    }

    pub fn largest(&self, length: impl Fn(&Extent) -> f64) -> f64 {
        self.extents.iter().map(length).fold(0.0, f64::max)
    }

    /// The size of a page unit when the boards ask for no more.
    pub fn least_unit(&self) -> f64 {
        let printed = self.sizing.dpi.unwrap_or(0.0) / PRINT_DPI;
        self.sizing.font_size.map_or(printed.max(1.0), |size| size / TypeScale::DOCUMENT.ordinary)
    }

    pub fn count(&self) -> usize {
        self.content.panels.len()
    }

    /// A shade's text counts as a legend, since it shows unless that is hidden outright.
    pub fn has_any(&self, parts: &[Part]) -> bool {
        parts.iter().any(|&part| self.shown.has(part))
            || (parts.contains(&Part::Legend) && self.content.marks.has_keys())
    }

    /// The widest formula of the title, subtitle and note, in page units. No line can break one.
    pub fn widest_formula(&self) -> f64 {
        let texts = &self.content.style.texts;
        let sizes = self.type_scale();
        let mut widest = 0.0_f64;
        for (text, size) in [
            (&texts.title, sizes.title),
            (&texts.subtitle, sizes.subtitle),
            (&texts.note, sizes.note),
        ] {
            let look = TextStyle::regular(size, self.content.style.theme.ink);
            widest = widest.max(self.text.widest_formula(text.as_deref().unwrap_or(""), look));
        }
        widest.ceil()
    }

    pub fn axes(&self, index: usize) -> Axes {
        self.content.axes(index, self.rules.as_thumbnails)
    }

    fn type_scale(&self) -> TypeScale {
        if self.sizing.font_size.is_some() { TypeScale::DOCUMENT } else { TypeScale::POSTER }
    }

    /// `cell` and `unit` are in device pixels. A mere trial has no `log`.
    pub fn context<'a>(
        &'a self,
        cell: f64,
        unit: f64,
        log: Option<&'a DrawLog>,
    ) -> DrawContext<'a> {
        let style = &self.content.style;
        let scale = Scale {
            cell: DevicePx(cell),
            page_unit: DevicePx(unit),
            finished_px: DevicePx(self.sizing.density()),
        };
        let sizes = self.type_scale();
        // Thumbnails have no room for a list of findings, and so get no badges either.
        let unlisted = Parts::of(self.rules.as_thumbnails.then_some(Part::Findings));
        DrawContext {
            theme: &style.theme,
            text: &self.text,
            labels: &self.labels,
            words: self.content.words(),
            scale,
            sizes: sizes.at_least(scale.on_page(SMALLEST_TEXT)),
            parts: style.parts().without(unlisted),
            explains: !style.bare && !style.hidden.has(Part::Legend),
            bare: style.bare,
            has_margin: !style.bare && !self.sizing.trimmed,
            has_footers: self.rules.has_footers,
            own_note: style.texts.note.is_some(),
            log,
            motion: None,
            kept: None,
        }
    }

    /// A page's context as one panel sees it, which on a lettered sheet has parts of its own.
    pub fn for_panel<'a>(&self, index: usize, context: &DrawContext<'a>) -> DrawContext<'a> {
        let own = self.content.lettered.get(index);
        DrawContext { parts: own.map_or(context.parts, |own| own.parts), ..*context }
    }

    /// Where a panel's board cues what moves on it, if the page is an animation.
    pub fn cued_items(&self, index: usize) -> Option<&CuedItems> {
        self.cued.get(self.slots.slot_of(index))
    }

    /// All panels, or enough of very many to tell what they have in common.
    pub fn sampled(&self) -> impl Iterator<Item = usize> {
        let count = self.count();
        let stride = count.div_ceil(SAMPLE);
        (0..count)
            .filter(move |index| *index < SAMPLE || (count - 1 - index).is_multiple_of(stride))
    }

    /// The page's one legend: the signs of all panels, then the author's shades.
    pub fn keys(&self, context: &DrawContext<'_>) -> Vec<Key> {
        self.keys_among(self.sampled(), 0..self.count(), context)
    }

    /// The legend that one panel would have alone.
    pub fn keys_of(&self, index: usize, context: &DrawContext<'_>) -> Vec<Key> {
        self.keys_among([index], [index], context)
    }

    fn keys_among(
        &self,
        with_signs: impl IntoIterator<Item = usize>,
        with_marks: impl IntoIterator<Item = usize>,
        context: &DrawContext<'_>,
    ) -> Vec<Key> {
        let content = &self.content;
        let mut keys: Vec<Key> = Vec::new();
        for index in with_signs {
            let context = DrawContext { log: None, ..self.for_panel(index, context) };
            if !context.has(Part::Legend) {
                continue;
            }
            for key in content.panel(index).legend(&context) {
                if keys.iter().all(|known| known.meaning != key.meaning) {
                    keys.push(key);
                }
            }
        }
        if context.explains && !content.marks.is_empty() {
            for index in with_marks {
                for mark in content.marks_on(index) {
                    let key = mark.key(content.panel(index), context);
                    keys.extend(key.filter(|key| !keys.contains(key)));
                }
            }
        }
        keys
    }

    /// The author's note, or else the one that the panels ask for.
    pub fn note(&self, asked: Option<Note>, context: &DrawContext<'_>, width: f64) -> Block {
        let own = self.content.style.texts.note.clone();
        let note = own.or_else(|| asked.map(|note| note.text(context.words)));
        let look = TextStyle::regular(context.sizes.note, context.theme.muted_ink);
        let shown = note.filter(|_| context.has(Part::Note));
        shown.map(|note| context.paragraph(&note, look, width)).unwrap_or_default()
    }

    /// A board's sum as a column beside it, from the end of its marks. It is empty without a sum.
    pub fn upright_sum(&self, index: usize, context: &DrawContext<'_>) -> Block {
        let sum = self.content.panel(index).upright_footer(&self.for_panel(index, context));
        let mut block = Block::default();
        if !sum.is_empty() {
            block.place(sum, space::LABEL, 0.0);
        }
        block
    }

    /// The words along a board's grid, and the room that they and its axes take.
    fn along_grid(&self, index: usize, context: &DrawContext<'_>) -> (AlongGrid, Insets) {
        let panel = self.content.panel(index);
        let board = panel.window().columns as f64 * context.scale.on_page(context.scale.cell);
        let words = panel.along_grid(context, board.max(THUMBNAIL_WIDTH));
        let mut taken = self.axes(index).insets(context);
        taken.left = taken.left.max(words.gutter);
        taken.right = words.beside.width;
        taken.bottom += words.under.height;
        (words, taken)
    }

    pub fn surroundings<'a>(
        &self,
        index: usize,
        room: MarkRoom,
        context: &DrawContext<'a>,
    ) -> Surroundings<'a> {
        let context = &self.for_panel(index, context);
        let marks = self.content.marks_on(index);
        let marked = MarkedBoard::new(self.content.panel(index), &marks, context);
        let (along_grid, taken) = self.along_grid(index, context);
        Surroundings { margins: Margins::new(&marked, taken, room), marked, along_grid }
    }
}
