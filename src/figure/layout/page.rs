//! A figure with every size decided.

use std::sync::{Mutex, OnceLock};

use rustc_hash::FxHashMap;

use super::blocks::PageBlocks;
use super::columns::{ColumnPlan, TRIMMED_MARGIN};
use super::constraints::Constraints;
use super::content::PageContent;
use super::description::describe;
use super::fit::fit;
use super::rows::{BoardPlace, RowPlan};
use super::rules::Arrangement;
use super::suggested_size::{self, SuggestedSize};
use crate::error::Error;
use crate::figure::cache::locked;
use crate::figure::geometry::Length;
use crate::figure::panel::{DrawLog, Pause};
use crate::figure::style::SMALLEST_TEXT;
use crate::figure::warning::Warning;
use crate::scene::{Item, Scene, Transform, ink_bounds};
use crate::words::spoken;

/// More pages than this keep their margins, rather than all be drawn twice.
const MOST_TRIMMED_PAGES: usize = 200;
/// How many times as high as wide a figure should be at most, if it has a choice of forms.
const TALLEST_ON_PAPER: f64 = 1.3;
const TALLEST_ON_SCREEN: f64 = 2.5;

pub(crate) struct Page {
    constraints: Constraints,
    plan: ColumnPlan,
    rows: RowPlan,
    /// How far the content is moved down, and the page's height.
    shift: f64,
    height: f64,
    log: DrawLog,
    /// That of an animation, which all its frames carry.
    description: OnceLock<String>,
    /// The suggested sizes by the bits of their cell sizes: each file of a series asks for the same.
    suggestions: Mutex<FxHashMap<u64, SuggestedSize>>,
    /// The preset's width, where that makes the author's height idle.
    binding_width: Option<Length>,
    /// None of its forms fits a page.
    is_too_tall: bool,
}

impl Page {
    /// `content` has at least one panel.
    pub fn new(content: PageContent, arrangement: Arrangement) -> Result<Self, Error> {
        if let Some(answers) = content.answers() {
            return Self::new(answers, arrangement)?.holding(content);
        }
        Ok(Self::in_best_form(content, arrangement)?.trimmed())
    }

    /// The first form of its panels that is legible and not too tall for its width. Failing that,
    /// the least tall that is legible, and failing that the one with the largest cells.
    fn in_best_form(content: PageContent, arrangement: Arrangement) -> Result<Self, Error> {
        let mut best = Self::of(Constraints::new(content, arrangement)?);
        let sizing = best.constraints.sizing;
        let tallest = if sizing.dpi.is_some() { TALLEST_ON_PAPER } else { TALLEST_ON_SCREEN };
        let flaw = |page: &Self| {
            let tallness = page.height / page.plan.width;
            let legibility = page.plan.legibility(&page.constraints);
            if legibility >= 1.0 { (0.0, tallness.max(tallest)) } else { (1.0 - legibility, 0.0) }
        };
        let mut next = best.content().in_next_form().filter(|_| sizing.width.is_some());
        let has_forms = next.is_some();
        while let Some(content) = next.filter(|_| flaw(&best) > (0.0, tallest)) {
            next = content.in_next_form();
            let page = Self::of(Constraints::new(content, arrangement)?);
            if flaw(&page) < flaw(&best) {
                best = page;
            }
        }
        let is_on_paper = sizing.dpi.is_some() && sizing.height.is_none();
        best.is_too_tall = has_forms && is_on_paper && best.height > tallest * best.plan.width;
        Ok(best)
    }

    /// An exercise on the page of its answers, so that the two can be laid over each other.
    fn holding(self, exercise: PageContent) -> Result<Self, Error> {
        let mut constraints = Constraints::new(exercise, self.constraints.arrangement)?;
        constraints.extents = self.constraints.extents;
        let log = DrawLog::default();
        let rows = self.rows.reworded(&PageBlocks::new(&constraints, &self.plan, Some(&log)));
        Ok(Self { constraints, rows, log, ..self })
    }

    fn of(constraints: Constraints) -> Self {
        let log = DrawLog::default();
        let plan = fit(&constraints);
        let binding_width = suggested_size::width_that_binds(&constraints, &plan);
        let mut rows = RowPlan::new(&PageBlocks::new(&constraints, &plan, Some(&log)));
        let sizing = constraints.sizing;
        let own_height = sizing.height.filter(|_| sizing.fills_box || sizing.width.is_none());
        let height = own_height.unwrap_or(rows.height);
        if constraints.rules.pins_heading {
            rows.fill(height, constraints.rules.has_sheet_heading());
        }
        let shift = ((height - rows.height) / 2.0).floor().max(0.0);
        Self {
            constraints,
            plan,
            rows,
            shift,
            height,
            log,
            description: OnceLock::new(),
            suggestions: Mutex::default(),
            binding_width,
            is_too_tall: false,
        }
    }

    /// Ends the page where its ink does, above and below.
    fn trimmed(self) -> Self {
        let sizing = self.constraints.sizing;
        let has_own_height = sizing.height.is_some() && sizing.width.is_none();
        if !sizing.trimmed || has_own_height || self.count() > MOST_TRIMMED_PAGES {
            return self;
        }
        let inks = (0..self.count())
            .filter_map(|frame| ink_bounds(&self.rows.items(&self.blocks(), frame)));
        let Some(ink) = inks.reduce(|a, b| a.union(b)) else { return self };
        let margin = TRIMMED_MARGIN * self.plan.unit;
        let top = (ink.y0 - margin).floor();
        let bottom = (ink.y1 + margin).ceil();
        Self { shift: -top, height: bottom - top, ..self }
    }

    fn blocks(&self) -> PageBlocks<'_> {
        PageBlocks::new(&self.constraints, &self.plan, Some(&self.log))
    }

    pub fn content(&self) -> &PageContent {
        &self.constraints.content
    }

    /// (width, height) in pixels.
    pub fn size(&self) -> (u64, u64) {
        let pixels = |length: f64| (length.round() as u64).max(1);
        (pixels(self.plan.width), pixels(self.height))
    }

    pub fn dpi(&self) -> Option<f64> {
        self.constraints.sizing.dpi
    }

    /// A cell's side in pixels.
    pub fn cell(&self) -> f64 {
        self.plan.cell
    }

    /// Where each board of a scene lies.
    pub fn board_places(&self, frame: usize) -> Vec<BoardPlace> {
        let places = self.rows.board_places(&self.blocks(), frame);
        places.into_iter().map(|place| BoardPlace { y: place.y + self.shift, ..place }).collect()
    }

    pub fn title(&self, frame: usize) -> String {
        let panel = (!self.constraints.rules.has_sheet_heading()).then_some(frame);
        spoken(&self.content().heading_of(panel).title).into()
    }

    /// The greatest reason to linger among the panels that are new in a frame.
    pub fn pause(&self, frame: usize) -> Pause {
        let content = self.content();
        let new = content.moving.iter().filter_map(|panels| panels.clone().nth(frame));
        new.map(|index| content.panel(index).pause()).max().unwrap_or(Pause::None)
    }

    pub fn description(&self, frame: usize) -> String {
        let Constraints { content, arrangement, .. } = &self.constraints;
        match arrangement {
            Arrangement::Pages => describe(content, *arrangement, frame),
            _ => self.description.get_or_init(|| describe(content, *arrangement, 0)).clone(),
        }
    }

    fn suggestion(&self, needed: f64) -> SuggestedSize {
        let new = || suggested_size::for_cells_of(needed, &self.constraints, &self.plan);
        *locked(&self.suggestions).entry(needed.to_bits()).or_insert_with(new)
    }

    /// What the scenes so far left out, with a size at which nothing else goes in its turn.
    fn dropped_details(&self) -> Option<Warning> {
        let dropped = locked(&self.log.dropped);
        let least = dropped.values().copied().reduce(f64::max)?;
        let crowned = least.max(*locked(&self.log.crowned_cell));
        let needed = if self.suggestion(crowned).is_empty() { least } else { crowned };
        let suggestion = self.suggestion(needed);
        Some(Warning::DetailDropped {
            details: dropped.keys().copied().collect(),
            width: suggestion.width,
            height: suggestion.height,
            cell: suggestion.cell,
            without_crowns: self.suggestion(least).in_place_of(suggestion),
        })
    }

    /// What the author should know of the scenes so far, or of the last if none was asked for yet.
    pub fn warnings(&self) -> Vec<Warning> {
        if locked(&self.log.smallest_text).is_none() {
            self.scene(self.count() - 1);
        }
        let details = self.dropped_details();
        let Constraints { content, arrangement, sizing, text, .. } = &self.constraints;
        let physical = sizing.dpi.is_some();
        // Rounding a physical length to whole pixels moves sizes by a hair.
        let small = locked(&self.log.smallest_text).filter(|&size| size < SMALLEST_TEXT.0 - 0.02);
        let small = small.map(|size| Warning::SmallText {
            size: if physical { size * 0.75 } else { size },
            physical,
        });
        let share = self.plan.options.shrink;
        let is_shrunk = share < 1.0 && sizing.font_size.is_some();
        let shrunk = is_shrunk.then_some(Warning::TypeShrunk { share });
        let step = content.style.step_delay();
        let is_hasty = matches!(arrangement, Arrangement::Frames | Arrangement::Motion)
            && content.style.delay.is_some_and(|delay| delay < step);
        let raised = is_hasty.then_some(Warning::DelayRaised { to: step });
        let tint = content.marks.repeats_a_tint().then_some(Warning::TintRepeated);
        let idle = self.binding_width.map(|width| Warning::HeightUnused { width });
        let height = sizing.dpi.map(|dpi| Length::mm((self.height / dpi * 25.4).ceil()));
        let tall = height.filter(|_| self.is_too_tall).map(|height| Warning::TooTall { height });
        let of_sizes = [details, idle, tall, shrunk, small].into_iter().flatten();
        of_sizes.chain(text.warnings()).chain(tint).chain(raised).collect()
    }

    /// How many scenes it has.
    pub fn count(&self) -> usize {
        self.constraints.slots.frames()
    }

    pub fn scene(&self, frame: usize) -> Scene {
        let mut items = self.rows.items(&self.blocks(), frame);
        if self.shift != 0.0 {
            items = vec![Item::group(Transform::shift(0.0, self.shift), items)];
        }
        let (width, height) = self.size();
        let content = self.content();
        let scene = Scene {
            width,
            height,
            background: (!content.style.transparent).then_some(content.style.theme.page),
            dpi: self.constraints.sizing.dpi,
            title: self.title(frame),
            description: self.description(frame),
            items,
        };
        let smallest = scene.texts().iter().map(|text| text.size).fold(f64::MAX, f64::min);
        let smallest = smallest / self.constraints.sizing.density();
        let mut known = locked(&self.log.smallest_text);
        *known = Some(known.map_or(smallest, |known| known.min(smallest)));
        scene
    }
}
