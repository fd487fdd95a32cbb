//! Text to paste into a document.

use super::card::Card;
use super::escape::{markdown, typst, url, whole_url};
use super::latex;
use super::ledger::PictureFacts;

/// A figure with no size of its own is at most this share of the line's width in height.
const USUAL_HEIGHT: f64 = 0.75;
/// One that is this many times as high as it is wide needs most of a page.
const TOWERING: f64 = 1.5;

/// A snippet in each language that can show one of the figure's formats, with the language's name.
pub(super) fn all(card: &Card<'_>) -> Vec<(&'static str, String)> {
    let Card { manifest, entry, .. } = card;
    let prefix = manifest.prefix.as_str();
    // LaTeX and Typst read files, and cannot follow an address.
    let is_address = prefix.contains("://") || prefix.starts_with("//");
    let (base, folder) = if is_address { (whole_url(prefix), "") } else { (url(prefix), prefix) };
    let path = |output| format!("{folder}{}", card.file(output));
    let width = card.picture.print_width.map(|width| format!("{}mm", width as f64 / 100.0));
    let width = width.as_deref();
    let sized = width.map_or(String::new(), |width| format!("width: {width}; "));
    let style = format!(r#" style="{sized}max-width: 100%""#);
    let link = |output| format!("![{}]({base}{})", markdown(&card.alt()), url(&card.file(output)));
    let figure = |output| latex::figure(&path(output), width, &card.caption(), manifest.lang);
    let snippets = [
        ("Markdown", entry.shown().map(link)),
        ("HTML", card.image(&base, &style)),
        ("LaTeX", entry.for_latex().map(figure)),
        ("Typst", entry.for_typst().map(|output| typst_figure(card, &path(output), width))),
    ];
    let offered = snippets.into_iter().filter(|_| card.error.is_none());
    offered.filter_map(|(language, snippet)| Some((language, snippet?))).collect()
}

fn typst_figure(card: &Card<'_>, path: &str, width: Option<&str>) -> String {
    let size = typst_size(card.picture, width);
    let path = typst(path);
    let alt = typst(&card.alt());
    let caption = match card.caption() {
        caption if caption.is_empty() => caption,
        caption => format!("  caption: {},\n", typst(&caption)),
    };
    // By default Typst crops a picture that a small page has no room for.
    format!("#figure(\n  image({path}, {size}, fit: \"contain\", alt: {alt}),\n{caption})")
}

fn typst_size(picture: &PictureFacts, printed_width: Option<&str>) -> String {
    let shape = picture.size.map_or(0.0, |(width, height)| height as f64 / width as f64);
    match printed_width {
        Some(width) if !picture.tall => format!("width: {width}"),
        None if shape <= TOWERING => {
            format!("width: {:.0}%", 100.0 * (USUAL_HEIGHT / shape).min(1.0))
        }
        _ => "height: 75%".into(),
    }
}
