//! What both index pages show of a figure, or of one panel of a series.

use std::sync::LazyLock;

use super::command::checked;
use super::escape::{html, one_line, url};
use super::ledger::{FigureRecord, PictureFacts};
use super::manifest::{ListedFigure, Manifest};
use super::output::Output;
use crate::command::CommandLine;
use crate::command::target::numbered;
use crate::words::{Language, PageWord, plain};
use crate::{Error, Format};

/// A page that has this is kilim's, in any language.
const MARK: &str = "<!-- Written by kilim gallery";

pub(super) fn mark(lang: Language) -> String {
    format!("{MARK}; {} -->", PageWord::EditTheManifest.text(lang))
}

pub(super) fn has_mark(page: &[u8]) -> bool {
    memchr::memmem::find(page, MARK.as_bytes()).is_some()
}

pub(super) fn title(manifest: &Manifest) -> String {
    one_line(&manifest.title.clone().unwrap_or(PageWord::DefaultTitle.text(manifest.lang)))
}

pub(super) struct Card<'a> {
    pub manifest: &'a Manifest,
    pub entry: &'a ListedFigure,
    pub picture: &'a PictureFacts,
    /// Why the figure failed. Any old picture would belie the command, so this stands in its place.
    pub error: Option<String>,
    flags: &'a [Vec<String>],
}

impl<'a> Card<'a> {
    pub fn all(
        manifest: &'a Manifest,
        entry: &'a ListedFigure,
        drawn: &'a Result<FigureRecord, Error>,
    ) -> Vec<Self> {
        static NO_PICTURE: LazyLock<PictureFacts> = LazyLock::new(PictureFacts::default);
        let card = |picture, flags, error| Self { manifest, entry, picture, error, flags };
        match drawn {
            Ok(drawn) => drawn.pictures.iter().map(|it| card(it, &drawn.flags[..], None)).collect(),
            Err(error) => vec![card(&NO_PICTURE, &[], Some(format!("error: {error}")))],
        }
    }

    /// The files to offer, of which a figure that failed has none.
    pub fn downloads(&self) -> impl Iterator<Item = &'a Output> {
        self.entry.requested().filter(|_| self.error.is_none())
    }

    pub fn name(&self) -> String {
        numbered(&self.entry.name, self.picture.number)
    }

    pub fn file(&self, output: &Output) -> String {
        numbered(&output.file, self.picture.number)
    }

    pub fn caption(&self) -> String {
        one_line(&numbered(&self.entry.caption, self.picture.number))
    }

    pub fn alt(&self) -> String {
        let own = self.entry.alt.as_deref().map(|alt| numbered(alt, self.picture.number));
        one_line(own.as_deref().unwrap_or(&self.picture.description))
    }

    /// The figure as HTML, following light and dark mode.
    ///
    /// `base` is the address that stands before its files, and `attributes` go on its `img`.
    pub fn image(&self, base: &str, attributes: &str) -> Option<String> {
        let address = |output| html(base) + &url(&self.file(output));
        let light = self.entry.shown().filter(|_| self.error.is_none())?;
        let image =
            format!(r#"<img src="{}" alt="{}"{attributes}>"#, address(light), html(&self.alt()));
        Some(match self.dark_twin(light) {
            Some(dark) => format!(
                r#"<picture><source media="(prefers-color-scheme: dark)" srcset="{}">{image}</picture>"#,
                address(dark)
            ),
            None => image,
        })
    }

    /// The file that takes this one's place in dark mode.
    fn dark_twin(&self, light: &Output) -> Option<&'a Output> {
        let is_twin = |output: &&Output| output.kind == light.kind && output.file != light.file;
        let follows_page = light.theme.as_deref() == Some("auto") && light.kind == Format::Svg;
        let mut twins = self.entry.outputs.iter().filter(is_twin).filter(|_| !follows_page);
        twins.find(|output| output.theme.as_deref() == Some("dark"))
    }

    /// A shell command that makes the shown file, and another if dark mode shows another.
    pub fn commands(&self) -> (String, Option<String>) {
        let entry = self.entry;
        let has_colours = |output: &&Output| output.kind.is_picture();
        let shown = entry.shown().filter(|output| !output.is_preview);
        let main = shown.or(entry.requested().find(has_colours)).unwrap_or(&entry.outputs[0]);
        let dark = self.dark_twin(main).filter(|_| self.error.is_none());
        (self.command(main), dark.map(|dark| self.command(dark)))
    }

    fn command(&self, main: &Output) -> String {
        let entry = self.entry;
        // Some flags are refused without the format that they are for, as --delay is without gif.
        let is_enough = checked(&entry.drawing.command, [main]).is_ok();
        let outputs = entry.requested().filter(|output| {
            if is_enough {
                output.file == main.file
            } else {
                output.theme == main.theme || output.theme.is_none()
            }
        });
        let mut command = entry.own.clone();
        let taken = entry.flags.arguments.iter().filter(|flag| self.flags.contains(&flag.words()));
        taken.for_each(|flag| command.push(flag.clone()));
        let theme = main.theme.as_deref().filter(|&theme| theme != "light");
        let files = outputs.map(|output| ("output", output.file.as_str()));
        for (flag, value) in theme.map(|theme| ("theme", theme)).into_iter().chain(files) {
            command.add(flag, Some(value)).expect("every command that draws has these flags");
        }
        plain(&CommandLine { command, inputs: entry.inputs.clone() }.to_string())
    }
}

/// The cards under each heading. A section runs until a figure names the next.
pub(super) fn sections<'a, 'b>(cards: &'a [Card<'b>]) -> Vec<(Option<&'b str>, Vec<&'a Card<'b>>)> {
    let mut sections: Vec<(Option<&str>, Vec<&Card<'_>>)> = Vec::new();
    for card in cards {
        let name = card.entry.section.as_deref();
        match sections.last_mut() {
            Some((current, members)) if name.is_none() || name == *current => members.push(card),
            _ => sections.push((name, vec![card])),
        }
    }
    sections
}
