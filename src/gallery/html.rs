//! The gallery's `index.html`: one file that needs no network and no server.

use std::ops::RangeInclusive;

use askama::Template;

use super::card::{self, Card, sections};
use super::escape::{one_line, url};
use super::ledger::PictureFacts;
use super::manifest::Manifest;
use super::output::Output;
use super::{names, snippets};
use crate::words::PageWord;
use crate::{Error, Format};

/// Half a row would shrink a figure of this width to three quarters, so it takes a whole one.
const WIDE: u64 = 740;
/// How many thumbnails make an overview worth having, and how many fit on one screen.
const THUMBNAILS: RangeInclusive<usize> = 4..=48;
/// An inch in a browser's pixels, and in the unit of a printed width.
const INCH: (u64, u64) = (96, 2540);

#[derive(Template)]
#[template(path = "gallery/index.html")]
struct Index<'a> {
    manifest: &'a Manifest,
    /// Cards to link to, each with its picture's HTML.
    overview: Vec<(&'a Card<'a>, String)>,
    sections: Vec<(Option<&'a str>, Vec<&'a Card<'a>>)>,
    style: &'static str,
    script: &'static str,
}

struct Link {
    address: String,
    label: String,
    is_viewer: bool,
}

impl Index<'_> {
    fn word(&self, word: PageWord<'_>) -> String {
        word.text(self.manifest.lang)
    }

    /// How many thumbnails stand in a row, in a space that is `shape` times as wide as it is high.
    fn columns(&self, shape: f64) -> usize {
        (self.overview.len() as f64 * shape).sqrt().round().min(self.overview.len() as f64) as usize
    }
}

pub(super) fn page(manifest: &Manifest, cards: &[Card<'_>]) -> Result<String, Error> {
    let index = Index {
        manifest,
        overview: overview(cards),
        sections: sections(cards),
        style: include_str!("index.css"),
        script: include_str!("index.js"),
    };
    // The template's own line ends depend on how kilim's sources were checked out.
    let page = index.render().map(|page| page.replace("\r\n", "\n") + "\n");
    page.map_err(|cause| Error::new(format!("cannot lay out {}: {cause}", names::HTML_PAGE)))
}

/// One picture of each figure, or of figures from all over a long page.
fn overview<'a>(cards: &'a [Card<'a>]) -> Vec<(&'a Card<'a>, String)> {
    let thumbnail = |series: &'a [Card<'a>]| {
        let unprinted = PictureFacts { print_width: None, ..series[0].picture.clone() };
        Some((&series[0], series[0].image("", &style_of(&unprinted))?))
    };
    let figures = cards.chunk_by(|card, next| card.entry.name == next.entry.name);
    let all: Vec<_> = figures.filter_map(thumbnail).collect();
    if all.len() < *THUMBNAILS.start() {
        return Vec::new();
    }
    let step = all.len().div_ceil(*THUMBNAILS.end());
    all.into_iter().step_by(step).collect()
}

impl Card<'_> {
    fn caption_or_name(&self) -> String {
        Some(self.caption()).filter(|text| !text.is_empty()).unwrap_or(self.name())
    }

    fn is_wide(&self) -> bool {
        let Some((width, height)) = self.picture.size else { return false };
        // A figure for paper has several times as many pixels as a browser gives it.
        let printed = self.picture.print_width.map(|width| width.saturating_mul(INCH.0) / INCH.1);
        printed.unwrap_or(width) >= WIDE && 4 * width > 5 * height
    }

    /// The full picture's address, and its HTML.
    fn linked_image(&self) -> Option<(String, String)> {
        let attributes = self.picture.size.map_or(String::new(), |(width, height)| {
            format!(
                r#" width="{width}" height="{height}" loading="lazy"{}"#,
                style_of(self.picture)
            )
        });
        self.entry.shown().map(|output| url(&self.file(output))).zip(self.image("", &attributes))
    }

    fn link(&self, output: &Output) -> Link {
        let is_viewer = output.kind == Format::Html;
        let theme = output.theme.as_deref().map(names::theme_suffix).unwrap_or_default();
        let label = match (is_viewer, theme.strip_prefix('-')) {
            (true, theme) => PageWord::OpenViewer(theme).text(self.manifest.lang),
            (false, Some(theme)) => format!("{theme} {}", output.kind.extension()),
            (false, None) => output.kind.extension().into(),
        };
        Link { address: url(&self.file(output)), label, is_viewer }
    }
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
