//! Text to paste into a document.

use super::card::Card;
use super::escape::{markdown, typst, url, whole_url};
use super::latex;
use super::manifest::Manifest;

/// A snippet in each language that can show one of the figure's formats, with the language's name.
pub(super) fn all(manifest: &Manifest, card: &Card<'_>) -> Vec<(&'static str, String)> {
    let entry = card.entry;
    let prefix = manifest.prefix.as_str();
    // LaTeX and Typst read files, and cannot follow an address.
    let is_address = prefix.contains("://") || prefix.starts_with("//");
    let (base, folder) = if is_address { (whole_url(prefix), "") } else { (url(prefix), prefix) };
    let path = |output| format!("{folder}{}", card.file(output));
    let width = card.picture.print_width.map(|width| format!("{}mm", width as f64 / 100.0));
    let width = width.as_deref();
    let style = width.map(|width| format!(r#" style="width: {width}; max-width: 100%""#));
    let link = |output| format!("![{}]({base}{})", markdown(&card.alt()), url(&card.file(output)));
    let figure = |output| latex::figure(&path(output), width, &card.caption(), manifest.lang);
    let snippets = [
        ("Markdown", entry.shown().map(link)),
        ("HTML", card.image(&base, &style.unwrap_or_default())),
        ("LaTeX", entry.for_latex().map(figure)),
        ("Typst", entry.for_typst().map(|output| typst_figure(card, &path(output), width))),
    ];
    snippets.into_iter().filter_map(|(language, snippet)| Some((language, snippet?))).collect()
}

fn typst_figure(card: &Card<'_>, path: &str, width: Option<&str>) -> String {
    let size = if card.picture.tall {
        "height: 75%".into()
    } else {
        format!("width: {}", width.unwrap_or("100%"))
    };
    let path = typst(path);
    let alt = typst(&card.alt());
    let caption = match card.caption() {
        caption if caption.is_empty() => caption,
        caption => format!("  caption: {},\n", typst(&caption)),
    };
    // By default Typst crops a picture that a small page has no room for.
    format!("#figure(\n  image({path}, {size}, fit: \"contain\", alt: {alt}),\n{caption})")
}
