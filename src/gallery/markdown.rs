//! The gallery's `README.md`.

use super::card::{self, Card, sections};
use super::escape::{html, markdown, url};
use super::manifest::Manifest;
use super::snippets;
use crate::words::PageWord;

/// Figures are shown at most this wide, which GitHub's column fits.
const WIDTH: u64 = 820;

pub(super) fn page(manifest: &Manifest, cards: &[Card<'_>]) -> String {
    let mut blocks = vec![
        card::mark(manifest.lang),
        format!("# {}", markdown(&card::title(manifest))),
        markdown(&manifest.description),
    ];
    for (name, cards) in sections(cards) {
        blocks.extend(name.map(|name| format!("## {}", markdown(name))));
        for card in cards {
            let level = if name.is_some() { "###" } else { "##" };
            blocks.push(format!("{level} {}", markdown(&card.name())));
            blocks.extend(card_blocks(card));
        }
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n") + "\n"
}

fn card_blocks(card: &Card<'_>) -> Vec<String> {
    let (command, dark_command) = card.commands();
    if let Some(error) = &card.error {
        let caption = markdown(&card.caption());
        return vec![fenced("text", error), caption, fenced("sh", &command)];
    }
    let width = card.picture.size.map(|(width, _)| format!(r#" width="{}""#, width.min(WIDTH)));
    let image = card.image("", &width.unwrap_or_default());
    let files = card.downloads().map(|output| card.file(output));
    let links: Vec<_> =
        files.map(|file| format!("[{}]({})", markdown(&file), url(&file))).collect();
    let mut blocks = vec![
        image.map_or(String::new(), |image| format!("<p>{image}</p>")),
        markdown(&card.caption()),
        fenced("sh", &command),
        // Markdown cannot swap words as it swaps pictures.
        dark_command.map_or(String::new(), |dark| fenced("sh", &dark)),
        links.join(" · "),
    ];
    let snippets = snippets::all(card);
    if !snippets.is_empty() {
        let summary = html(&PageWord::Snippets.text(card.manifest.lang));
        blocks.push(format!("<details><summary>{summary}</summary>"));
        blocks
            .extend(snippets.iter().map(|(language, text)| fenced(&language.to_lowercase(), text)));
        blocks.push("</details>".into());
    }
    blocks
}

/// The fence is longer than any run of backticks inside it.
fn fenced(language: &str, code: &str) -> String {
    let longest = code.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}{language}\n{code}\n{fence}")
}
