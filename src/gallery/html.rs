//! The gallery's `index.html`: one file that needs no network and no server.

use std::ops::RangeInclusive;

use askama::Template;

use super::card::{self, Card, sections};
use super::escape::{one_line, url};
use super::ledger::PictureFacts;
use super::manifest::Manifest;
use super::output::Output;
use super::{names, snippets};
use crate::Error;
use crate::words::{Language, PageWord};

/// Half a row would shrink a figure of this width to three quarters, so it takes a whole one.
const WIDE: u64 = 740;
/// How many thumbnails make an overview worth having, and how many fit on one screen.
const THUMBNAILS: RangeInclusive<usize> = 4..=48;
/// An inch in a browser's pixels, and in the unit of a printed width.
const INCH: (u64, u64) = (96, 2540);

#[derive(Template)]
#[template(path = "gallery/index.html")]
struct Index {
    lang: Language,
    title: String,
    description: String,
    overview: Vec<Thumbnail>,
    sections: Vec<Section>,
    style: &'static str,
    script: &'static str,
}

/// A link to a card.
struct Thumbnail {
    id: String,
    caption: String,
    image: String,
}

struct Section {
    name: Option<String>,
    cards: Vec<HtmlCard>,
}

/// A card, in the terms of the template.
struct HtmlCard {
    id: String,
    wide: bool,
    /// The full picture's address, and its HTML.
    image: Option<(String, String)>,
    error: Option<String>,
    caption: String,
    command: String,
    dark_command: Option<String>,
    links: Vec<Link>,
    snippets: Vec<(&'static str, String)>,
}

struct Link {
    address: String,
    label: String,
    is_viewer: bool,
}

impl Index {
    fn word(&self, word: PageWord<'_>) -> String {
        word.text(self.lang)
    }

    /// How many thumbnails stand in a row, in a space that is `shape` times as wide as it is high.
    fn columns(&self, shape: f64) -> usize {
        (self.overview.len() as f64 * shape).sqrt().round().min(self.overview.len() as f64) as usize
    }

    fn mark(&self) -> String {
        card::mark(self.lang)
    }
}

pub(super) fn page(manifest: &Manifest, cards: &[Card<'_>]) -> Result<String, Error> {
    let section = |(name, cards): (Option<&str>, Vec<&Card<'_>>)| Section {
        name: name.map(one_line),
        cards: cards.into_iter().map(|card| html_card(manifest, card)).collect(),
    };
    let index = Index {
        lang: manifest.lang,
        title: card::title(manifest),
        description: one_line(&manifest.description),
        overview: overview(cards),
        sections: sections(cards).into_iter().map(section).collect(),
        style: include_str!("index.css"),
        script: include_str!("index.js"),
    };
    // The template's own line ends depend on how kilim's sources were checked out.
    let page = index.render().map(|page| page.replace("\r\n", "\n") + "\n");
    page.map_err(|cause| Error::new(format!("cannot lay out {}: {cause}", names::HTML_PAGE)))
}

/// One picture of each figure, or of figures from all over a long page.
fn overview(cards: &[Card<'_>]) -> Vec<Thumbnail> {
    let thumbnail = |series: &[Card<'_>]| {
        let card = &series[0];
        let image =
            card.image("", &style_of(&PictureFacts { print_width: None, ..card.picture.clone() }))?;
        Some(Thumbnail { id: url(&card.name()), caption: caption_of(card), image })
    };
    let figures = cards.chunk_by(|card, next| card.entry.name == next.entry.name);
    let all: Vec<_> = figures.filter_map(thumbnail).collect();
    if all.len() < *THUMBNAILS.start() {
        return Vec::new();
    }
    let step = all.len().div_ceil(*THUMBNAILS.end());
    all.into_iter().step_by(step).collect()
}

fn caption_of(card: &Card<'_>) -> String {
    Some(card.caption()).filter(|text| !text.is_empty()).unwrap_or(card.name())
}

fn html_card(manifest: &Manifest, card: &Card<'_>) -> HtmlCard {
    let entry = card.entry;
    let size = card.picture.size;
    let attributes = size.map_or(String::new(), |(width, height)| {
        format!(r#" width="{width}" height="{height}" loading="lazy"{}"#, style_of(card.picture))
    });
    let link = |output: &Output| {
        let is_viewer = output.kind.extension() == "html";
        let theme = output.theme.as_deref().map(names::theme_suffix).unwrap_or_default();
        let label = match (is_viewer, theme.strip_prefix('-')) {
            (true, theme) => PageWord::OpenViewer(theme).text(manifest.lang),
            (false, Some(theme)) => format!("{theme} {}", output.kind.extension()),
            (false, None) => output.kind.extension().into(),
        };
        Link { address: url(&card.file(output)), label, is_viewer }
    };
    let (command, dark_command) = card.commands();
    HtmlCard {
        id: url(&card.name()),
        wide: shown_width(card.picture).is_some_and(|width| width >= WIDE)
            && size.is_some_and(|(width, height)| 4 * width > 5 * height),
        image: entry.shown().map(|output| url(&card.file(output))).zip(card.image("", &attributes)),
        error: card.error.clone(),
        caption: caption_of(card),
        command,
        dark_command,
        links: card.downloads().map(link).collect(),
        snippets: if card.error.is_none() { snippets::all(manifest, card) } else { Vec::new() },
    }
}

/// In a browser's pixels. A figure for paper has several times as many of its own.
fn shown_width(picture: &PictureFacts) -> Option<u64> {
    let printed = picture.print_width.map(|width| width.saturating_mul(INCH.0) / INCH.1);
    printed.or(picture.size.map(|(width, _)| width))
}

/// The attribute that shows a picture at its printed size, and a transparent one on its ground.
fn style_of(picture: &PictureFacts) -> String {
    let width = picture.print_width.map(|width| format!("width: {}mm", width as f64 / 100.0));
    // The ledger can be edited, so only a colour is taken from it.
    let is_colour = |text: &&String| text.chars().all(|c| c == '#' || c.is_ascii_hexdigit());
    let ground = picture.ground.as_ref().filter(is_colour).map(|it| format!("--ground: {it}"));
    let rules: Vec<_> = width.into_iter().chain(ground).collect();
    if rules.is_empty() { String::new() } else { format!(r#" style="{}""#, rules.join("; ")) }
}
