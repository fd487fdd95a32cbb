//! One figure as a picture, as a file and as a command for a shell, which must all agree.

use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use serde::Serialize;

use super::problem::with_box_names;
use super::stored::lacking_formats;
use crate::command::rules::moves;
use crate::command::target::{NUMBER, Target};
use crate::command::{Command, CommandLine, Drawing, Merged, Remark, Reply, Request, Wanted};
use crate::export::{PanelOwner, Pointing};
use crate::gallery::draft::Draft;
use crate::system::System;
use crate::{Error, Format};

/// A figure with all that its manifest adds to it.
pub(super) struct Drawable {
    pub draft: Draft,
    pub line: CommandLine,
    pub name: String,
}

/// The script's `types.js` describes the fields.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Picture {
    image: String,
    media_type: &'static str,
    description: String,
    remarks: Vec<Remark>,
    shared_values: HashMap<String, String>,
    line: String,
    stem: String,
    is_series: bool,
    moves: bool,
    #[serde(flatten)]
    pointing: Pointing,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Thumbnail {
    image: String,
    media_type: &'static str,
}

fn nothing_to_draw() -> Error {
    Error::new("there is nothing to draw")
}

impl Drawable {
    fn is_series(&self) -> bool {
        self.name.contains(NUMBER)
    }

    /// A series has no picture of all its panels.
    fn shown(&self, panel: Option<usize>) -> Option<usize> {
        panel.or(self.is_series().then_some(0))
    }

    /// A viewer goes through the panels by itself.
    fn downloaded(&self, format: Option<Format>, panel: Option<usize>) -> Option<usize> {
        self.shown(panel.filter(|_| format != Some(Format::Html) || self.is_series()))
    }

    /// Its command with the shared flags that it takes, as far as `attempt` can tell.
    fn merged<T>(
        &self,
        attempt: impl Fn(&Drawing) -> Result<T, Error>,
    ) -> Result<Merged<T>, Error> {
        self.draft.shared_flags().merge(&self.line.command, |command| {
            let drawing = Drawing::of(command)?;
            // The flags must suit the figure's own formats, whichever of them is drawn now.
            drawing.check(&self.draft.targets())?;
            attempt(&drawing)
        })
    }

    /// As far as can be told without drawing.
    pub fn with_shared_flags(&self) -> Result<Command, Error> {
        self.merged(|_| Ok(())).map(|merged| merged.command)
    }

    pub fn preview(&self, panel: Option<usize>, system: &System) -> Result<Merged<Reply>, Error> {
        let wanted = Wanted::Preview { panel: self.shown(panel) };
        self.merged(|drawing| Request { drawing, wanted, inputs: &self.line.inputs }.answer(system))
    }

    /// The file that the copied command writes, or the one of this panel.
    pub fn file(
        &self,
        format: Format,
        panel: Option<usize>,
        system: &System,
    ) -> Result<Vec<u8>, Error> {
        let panel = self.downloaded(Some(format), panel);
        // The picture decides which shared flags it takes, and no other format's limits.
        let drawing = &Drawing::of(&self.preview(panel, system)?.command)?;
        let mut targets = vec![Target::in_memory(format, panel.is_some())];
        let others = lacking_formats(&drawing.command, targets.clone(), self.is_series());
        targets.extend(others.into_iter().map(|other| Target::in_memory(other, self.is_series())));
        let wanted = Wanted::Targets { targets: &targets, panel: panel.or(Some(0)) };
        let mut reply = Request { drawing, wanted, inputs: &self.line.inputs }.answer(system)?;
        Ok(reply.files.remove(0).remove(0).bytes)
    }

    /// The name of its files, with a place for the number where one panel is on show.
    pub fn stem(&self, panel: Option<usize>) -> String {
        if panel.is_some() && !self.is_series() {
            format!("{}-{NUMBER}", self.name)
        } else {
            self.name.clone()
        }
    }

    /// `command` for a shell. It writes `format`, and any other without which a flag is refused.
    pub fn shell_line(
        &self,
        mut command: Command,
        format: Option<Format>,
        panel: Option<usize>,
    ) -> String {
        let panel = self.downloaded(format, panel);
        let is_split = panel.is_some();
        let format = format.or(is_split.then_some(Format::Svg));
        let target =
            format.map_or(Target::stdout(Format::Text), |it| Target::in_memory(it, is_split));
        let lacking = lacking_formats(&command, vec![target], self.is_series());
        let others = lacking.into_iter().map(|format| (self.name.clone(), format));
        let chosen = format.map(|format| (self.stem(panel), format));
        for (stem, format) in chosen.into_iter().chain(others) {
            // A word that starts with a dash would be taken for a flag.
            let folder = if stem.starts_with('-') { "./" } else { "" };
            let _ = command.add("output", Some(&format!("{folder}{stem}.{}", format.extension())));
        }
        CommandLine { command, inputs: self.line.inputs.clone() }.to_string()
    }

    pub fn picture(
        &self,
        format: Option<Format>,
        panel: Option<usize>,
        system: &System,
    ) -> Result<Picture, Error> {
        let Merged { command, taken, outcome: reply, .. } = self.preview(panel, system)?;
        let file = &reply.files[0][0];
        let drawn = reply.figure.as_ref().zip(file.export.as_ref());
        let (figure, export) = drawn.ok_or_else(nothing_to_draw)?;
        let panel = self.shown(panel).map(|panel| panel.min(figure.panel_count() - 1));
        let owners = reply.sheet_panels.iter().map(|it| PanelOwner {
            member: it.figure + 1,
            number: it.mark_number,
            marks_before: it.marks_before,
        });
        let warnings = self.draft.warnings().iter().cloned().map(Remark::Warning);
        let remarks = reply.remarks.iter().cloned().chain(warnings);
        let values =
            taken.into_iter().map(|it| (it.flag.name.clone(), it.value.unwrap_or_default()));
        Ok(Picture {
            image: STANDARD.encode(&file.bytes),
            media_type: file.format.media_type(),
            description: export.description(),
            remarks: remarks.map(|remark| remark.reworded(with_box_names)).collect(),
            shared_values: values.collect(),
            stem: self
                .stem(self.downloaded(format, panel))
                .replace(NUMBER, &file.number.unwrap_or(0).to_string()),
            is_series: self.is_series(),
            moves: command.has("animate"),
            pointing: Pointing::of(figure, export, &Vec::from_iter(owners)),
            line: self.shell_line(command, format, panel),
        })
    }

    /// The board alone, and of steps the last.
    pub fn thumbnail(&self, system: &System) -> Result<Thumbnail, Error> {
        let last = (moves(&self.line.command) || self.is_series()).then_some(usize::MAX);
        let reply = self.preview(last, system)?.outcome;
        let format = reply.files[0][0].format;
        let figure = reply.figure.ok_or_else(nothing_to_draw)?;
        let figure = figure.wordless().transparent(false);
        let exports = Target::in_memory(format, last.is_some()).exports(&figure)?;
        let export = exports.last().ok_or_else(nothing_to_draw)?;
        let mut bytes = Vec::new();
        export.write(&mut bytes)?;
        Ok(Thumbnail { image: STANDARD.encode(bytes), media_type: format.media_type() })
    }
}
