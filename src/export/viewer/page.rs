//! The viewer's one file.

use std::io::{self, Write};
use std::ops::Range;

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};

use super::command::StillCommand;
use super::data::{StillPanel, ViewerData};
use super::motion::MovingBoard;
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::{Arrangement, CloseUps, Figure, Page, PageContent, Warning, describe};
use crate::render::{packed, png};
use crate::scene::{Color, Progress};
use crate::words::{ViewerWords, spoken};

/// How many of something a viewer holds.
struct CellLimit {
    what: &'static str,
    in_a_panel: u64,
    in_all: u64,
}

/// One panel has room for N = 3000.
const CELLS: CellLimit = CellLimit { what: "cells", in_a_panel: 4_600_000, in_all: 20_000_000 };
/// The cells that are drawn one by one. One panel has room for a wrong answer to N = 500.
const SEPARATE_CELLS: CellLimit =
    CellLimit { what: "weighted or marked cells", in_a_panel: 130_000, in_all: 1_000_000 };

macro_rules! modules {
    ($($name:literal),*) => { &[$(($name, include_str!(concat!("script/", $name, ".js")))),*] };
}

/// The script's modules, each with its name.
const MODULES: &[(&str, &str)] = modules![
    "camera", "cells", "command", "data", "faults", "gestures", "main", "mosaic", "motion",
    "overlay", "painter", "places", "spans", "stage", "viewer"
];
/// What would end a `data:` address, a string of JSON or a `script` element.
const NOT_IN_A_MODULE: &AsciiSet = &CONTROLS.add(b'%').add(b'#').add(b'"').add(b'\\').add(b'<');

pub(in crate::export) struct Viewer {
    /// The same panels in the author's theme, or else in the light one and the dark one.
    themes: Vec<CloseUps>,
    stills: Vec<StillPanel>,
    start: usize,
    /// What shows until the script has run, which in some previews is never.
    still: Page,
    motion: Option<MovingBoard>,
    pub command: Option<StillCommand>,
}

#[derive(Template)]
#[template(path = "export/viewer/page.html")]
struct ViewerPage<'a> {
    language: &'a str,
    title: String,
    description: String,
    words: &'a ViewerWords,
    /// The CSS variables of each theme.
    colors: Vec<String>,
    still: String,
    data: String,
    style: &'a str,
    import_map: String,
}

impl Viewer {
    /// One for each entry.
    pub fn series(figure: &Figure) -> Result<Vec<Self>, Error> {
        let all = 0..figure.entries.len();
        let (whole, _) = figure.content_to_inspect(all.clone(), None)?;
        all.map(|index| Self::new(figure, index..index + 1, Some(&whole))).collect()
    }

    /// In a series, `whole` has all the figure's panels.
    pub fn new(
        figure: &Figure,
        entries: Range<usize>,
        whole: Option<&PageContent>,
    ) -> Result<Self, Error> {
        let (content, numbers) = figure.content_to_inspect(entries.clone(), whole)?;
        check_size(&content)?;
        let first = figure.in_one_picture().start.clamp(entries.start, entries.end - 1);
        let start =
            numbers.iter().position(|&number| number == figure.entries[first].number).unwrap_or(0);
        let stills = still_panels(figure, entries, &content, &numbers);
        let motion = MovingBoard::of(figure, &content);
        let mut themes = vec![CloseUps::new(content.clone())?];
        if !figure.style.theme_is_chosen {
            themes.push(CloseUps::new(content.in_dark_theme())?);
        }

        let shown = if content.are_steps { content.panels.len() - 1 } else { start };
        let still = PageContent {
            panels: vec![content.panels[shown].clone()],
            style: content.style.without_sizes(),
            ..content
        };
        let still = Page::new(still, Arrangement::Sheet)?;
        Ok(Self { themes, stills, start, still, motion, command: None })
    }

    pub fn description(&self) -> String {
        describe(self.themes[0].content(), Arrangement::Sheet, 0)
    }

    /// Small cells are no loss here, so only the words count.
    pub fn warnings(&self) -> Vec<Warning> {
        self.themes[0].text_warnings()
    }

    pub fn write(&self, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
        let content = self.themes[0].content();
        let mut data = ViewerData::new(&self.themes, &self.stills, self.start, progress);
        data.command = self.command.as_ref();
        data.motion = self.motion.as_ref();
        let mut still = Vec::new();
        png::write(&self.still.scene(0), &mut still, &|_| ())?;
        let mut title = content.heading_of((content.panels.len() == 1).then_some(0)).title;
        if title.is_empty() {
            title = content.heading_of(Some(self.start)).title;
        }
        let html = ViewerPage {
            language: content.words().tag(),
            title: spoken(&title).into(),
            description: self.still.description(0),
            words: content.words().viewer(),
            colors: self.themes.iter().map(variables).collect(),
            still: STANDARD.encode(still),
            data: packed(&serde_json::to_vec(&data)?),
            style: include_str!("style.css"),
            import_map: import_map(),
        };
        html.write_into(out)
    }
}

fn still_panels(
    figure: &Figure,
    entries: Range<usize>,
    content: &PageContent,
    numbers: &[usize],
) -> Vec<StillPanel> {
    // Only a wrong answer is framed differently for a reader who cannot zoom.
    let framed = if figure.is_wrong() { figure.content(entries).ok() } else { None };
    let panels = &framed.as_ref().unwrap_or(content).panels;
    let pairs = panels.iter().zip(numbers);
    pairs.map(|((_, panel), &number)| StillPanel { number, uncropped: panel.window() }).collect()
}

fn check_size(content: &PageContent) -> Result<(), Error> {
    let panels = || content.panels.iter().map(|(_, panel)| panel);
    CELLS.check(panels().map(|panel| panel.window().cell_count()))?;
    SEPARATE_CELLS.check(panels().map(|panel| panel.size_hints().separate_cells))
}

impl CellLimit {
    /// `counts` has a number for each panel.
    fn check(&self, counts: impl Iterator<Item = u64> + Clone) -> Result<(), Error> {
        let largest = counts.clone().max().unwrap_or(0);
        let total = counts.fold(0, u64::saturating_add);
        let (count, limit, whole) = if largest > self.in_a_panel {
            (largest, self.in_a_panel, "a panel")
        } else if total > self.in_all {
            (total, self.in_all, "all its panels")
        } else {
            return Ok(());
        };
        let message =
            format!("{count} {} are more than a viewer's limit of {limit} in {whole}", self.what);
        Err(Error::of(ErrorKind::Limit(Limit::Viewer), message)
            .with_hint("view a part, or fewer panels"))
    }
}

fn variables(themed: &CloseUps) -> String {
    let theme = &themed.content().style.theme;
    let colors = [
        ("page", theme.page),
        ("tile", theme.tile),
        ("ink", theme.ink),
        ("muted", theme.muted_ink),
        ("fault", theme.fault),
        ("on-fault", theme.text_on(theme.fault)),
        ("accent", theme.accent(0)),
    ];
    let scheme = if theme.text_on(theme.page) == Color::WHITE { "dark" } else { "light" };
    colors.map(|(name, color)| format!("--{name}:{color};")).concat() + "color-scheme:" + scheme
}

/// Gives each module an address that holds it, since a single file can load no other.
fn import_map() -> String {
    let entry = |(name, source): &(&str, &str)| {
        // Such an address has no folder for a relative import to start from.
        let source = source.replace("\r\n", "\n").replace("from \"./", "from \"kilim/");
        let address =
            format!("data:text/javascript,{}", utf8_percent_encode(&source, NOT_IN_A_MODULE));
        (format!("kilim/{name}.js"), address)
    };
    serde_json::json!({ "imports": serde_json::Value::from_iter(MODULES.iter().map(entry)) })
        .to_string()
}
