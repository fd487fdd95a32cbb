//! The viewer's one file.

use std::io::{self, Write};
use std::ops::Range;

use askama::Template;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;

use super::command::StillCommand;
use super::data::Data;
use crate::error::{Error, ErrorKind, Limit};
use crate::figure::{Arrangement, CloseUps, Figure, Page, PageContent, Theme, Warning, describe};
use crate::render::{Encoder, Encoding, Progress, packed};
use crate::scene::{Color, Frames};
use crate::words::ViewerWords;

/// The most cells of one panel, which N = 3000 keeps, and of all panels together.
const MAX_CELLS: [u64; 2] = [4_600_000, 20_000_000];
/// The same for cells that are drawn one by one. The first has room for a wrong answer to N = 500.
const MAX_SEPARATE_CELLS: [u64; 2] = [130_000, 1_000_000];

/// The script's modules, each after those that it imports.
const MODULES: [&str; 11] = [
    include_str!("script/data.js"),
    include_str!("script/mosaic.js"),
    include_str!("script/painter.js"),
    include_str!("script/camera.js"),
    include_str!("script/cells.js"),
    include_str!("script/overlay.js"),
    include_str!("script/command.js"),
    include_str!("script/stage.js"),
    include_str!("script/gestures.js"),
    include_str!("script/viewer.js"),
    include_str!("script/main.js"),
];

pub(in crate::export) struct Viewer {
    /// The same panels in the author's theme, or else in the light one and the dark one.
    themes: Vec<CloseUps>,
    /// Each panel's number in a series.
    numbers: Vec<usize>,
    start: usize,
    /// What shows when scripts are off.
    still: Page,
    pub command: Option<StillCommand>,
}

#[derive(Template)]
#[template(path = "export/viewer/page.html")]
struct Html<'a> {
    language: &'a str,
    title: String,
    description: String,
    words: &'a ViewerWords,
    /// The CSS variables of each theme.
    colors: Vec<String>,
    still: String,
    data: String,
    style: &'a str,
    script: String,
}

impl Viewer {
    pub fn new(figure: &Figure, entries: Range<usize>) -> Result<Self, Error> {
        let themes = if figure.style.theme_is_chosen {
            vec![figure.clone()]
        } else {
            vec![figure.clone(), figure.clone().theme(Theme::dark())]
        };
        let contents = themes
            .iter()
            .map(|figure| figure.content_to_inspect(entries.clone()))
            .collect::<Result<Vec<_>, _>>()?;
        let (content, numbers) = contents[0].clone();
        check_size(&content)?;
        let first = figure.in_one_picture().start.clamp(entries.start, entries.end - 1);
        let start =
            numbers.iter().position(|&number| number == figure.entries[first].number).unwrap_or(0);

        let shown = if content.are_steps { content.panels.len() - 1 } else { start };
        let still = PageContent {
            panels: vec![content.panels[shown].clone()],
            style: content.style.without_sizes(),
            ..content
        };
        let themes = contents
            .into_iter()
            .map(|(content, _)| CloseUps::new(content))
            .collect::<Result<_, _>>()?;
        Ok(Self {
            themes,
            numbers,
            start,
            still: Page::new(still, Arrangement::Sheet)?,
            command: None,
        })
    }

    pub fn description(&self) -> String {
        describe(self.themes[0].content(), Arrangement::Sheet, 0)
    }

    /// Small cells are no loss here, so only missing glyphs count.
    pub fn warnings(&self) -> Vec<Warning> {
        let missing = self.themes[0].missing_glyphs();
        Vec::from_iter((!missing.is_empty()).then_some(Warning::MissingGlyphs(missing)))
    }

    pub fn write(&self, out: &mut dyn Write, progress: Progress<'_>) -> io::Result<()> {
        let content = self.themes[0].content();
        let data =
            Data::new(&self.themes, &self.numbers, self.start, self.command.as_ref(), progress);
        let mut still = Vec::new();
        if let Encoder::Still(write) = Encoding::Png.encoder() {
            write(&self.still.scene(0), &mut still, &|_| ())?;
        }
        let html = Html {
            language: content.words().tag(),
            title: content.heading_of((content.panels.len() == 1).then_some(0)).title,
            description: self.still.description(0),
            words: content.words().viewer(),
            colors: self
                .themes
                .iter()
                .map(|theme| variables(&theme.content().style.theme))
                .collect(),
            still: STANDARD.encode(still),
            data: packed(&serde_json::to_vec(&data)?),
            style: include_str!("style.css"),
            script: script(),
        };
        html.write_into(out)
    }
}

fn check_size(content: &PageContent) -> Result<(), Error> {
    let cells: Vec<_> =
        content.panels.iter().map(|(_, panel)| panel.window().cell_count()).collect();
    let separate: Vec<_> =
        content.panels.iter().map(|(_, panel)| panel.needs().separate_cells).collect();
    for (counts, limits, what) in
        [(cells, MAX_CELLS, "cells"), (separate, MAX_SEPARATE_CELLS, "weighted or marked cells")]
    {
        let totals = [
            (counts.iter().copied().max().unwrap_or(0), "a panel"),
            (counts.into_iter().fold(0, u64::saturating_add), "all its panels"),
        ];
        if let Some(((count, whole), limit)) =
            totals.into_iter().zip(limits).find(|((count, _), limit)| count > limit)
        {
            let message =
                format!("{count} {what} are more than a viewer's limit of {limit} in {whole}");
            return Err(Error::of(ErrorKind::Limit(Limit::Viewer), message)
                .with_hint("view a part, or fewer panels"));
        }
    }
    Ok(())
}

fn variables(theme: &Theme) -> String {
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

/// The modules as one, since a single file can import nothing.
fn script() -> String {
    let lines = MODULES.iter().flat_map(|module| module.lines()).map(str::trim_start);
    let code = lines.filter(|line| {
        !line.is_empty()
            && !["import ", "/**", "* ", "*/", "//"]
                .iter()
                .any(|start| line.starts_with(start) && !is_cast(line))
    });
    code.map(|line| line.strip_prefix("export ").unwrap_or(line).to_owned() + "\n").collect()
}

/// Whether a line starts with a type in a comment and goes on with code.
fn is_cast(line: &str) -> bool {
    line.starts_with("/**") && line.contains("*/") && !line.ends_with("*/")
}
