//! Adding, changing and removing marks.

use std::collections::HashMap;

use serde::Deserialize;

use super::context::Edit;
use super::gesture::Gesture;
use crate::Error;
use crate::command::value::MarkText;
use crate::command::{Argument, Command};
use crate::editor::controls::MARK_TOOLS;

/// What is left out stays as it is.
#[derive(Deserialize)]
pub(crate) struct MarkChange {
    tool: String,
    /// Left out for a new mark.
    index: Option<usize>,
    gesture: Option<Gesture>,
    text: Option<String>,
    accent: Option<usize>,
    /// Those that the marks have in the picture, by their indices.
    #[serde(default)]
    accents: HashMap<String, Option<usize>>,
}

/// The tool that makes a mark. Any other argument has none.
pub(crate) fn tool_of(argument: &Argument) -> &'static str {
    MARK_TOOLS.iter().find(|(_, flag)| *flag == argument.flag.name).map_or("", |(tool, _)| tool)
}

fn mark_values(command: &mut Command) -> impl Iterator<Item = &mut String> {
    command.values_mut().filter(|(flag, _)| flag.declared.mark.is_some()).map(|(_, value)| value)
}

/// The mark on every panel, if it is one that names its panel.
fn without_panel(argument: &Argument) -> Option<Argument> {
    let mark = MarkText::of(argument.text());
    let is_bound = argument.is_mark() && !mark.panel.is_empty() && !mark.place.is_empty();
    let value = Some(MarkText { panel: String::new(), ..mark }.to_string());
    is_bound.then_some(Argument { flag: argument.flag, value })
}

/// A mark whose panel has gone stays, on whatever is shown instead.
pub(super) fn free_from_its_panel(command: &mut Command, mark: &Argument) -> bool {
    let Some(freed) = without_panel(mark).and_then(|freed| freed.value) else { return false };
    let marks = mark_values(command).filter(|value| mark.value.as_ref() == Some(value));
    marks.for_each(|value| value.clone_from(&freed));
    true
}

/// What to say of an argument that is no longer among those that are `kept`.
pub(super) fn told(argument: &Argument, kept: &[&Argument]) -> String {
    match without_panel(argument).filter(|freed| kept.contains(&freed)) {
        Some(_) => format!("{}/ ({argument})", MarkText::of(argument.text()).panel),
        None => argument.to_string(),
    }
}

/// When the first row gets another number, all that was pointed at must stay where it is.
pub(super) fn renumber(command: &mut Command, added: i64) {
    let shifted = |place: &str| {
        let word = place.trim().split_once(':').map(|(word, _)| word);
        if word.is_none_or(|word| ["snake", "head", "tail"].contains(&word)) {
            return place.to_owned();
        }
        // The rank in a square's chess name is the same from any origin.
        let number = |piece: &str| {
            let digits = piece.trim_end_matches([':', '.']);
            let number = digits.trim().parse::<i64>();
            number.map_or(piece.into(), |it| {
                format!("{}{}", it.saturating_add(added), &piece[digits.len()..])
            })
        };
        place.split_inclusive([':', '.']).map(number).collect()
    };
    for (_, value) in command.values_mut().filter(|(flag, _)| flag.declared.names_cells) {
        let mut mark = MarkText::of(value);
        mark.place = Vec::from_iter(mark.place.split(',').map(shifted)).join(",");
        *value = mark.to_string();
    }
}

impl Edit<'_> {
    pub(super) fn mark(&mut self, change: MarkChange) -> Result<(), Error> {
        self.mean_all(|flag| flag.mark.is_some());
        self.is_tried = change.text.is_none() && change.gesture.is_some();
        let known = MARK_TOOLS.into_iter().find(|(tool, _)| *tool == change.tool);
        let (tool, flag) = known.ok_or(Error::new("there is no such tool"))?;
        let (tools, mut marks): (Vec<_>, Vec<_>) =
            self.command().marks().map(|it| (tool_of(it), MarkText::of(it.text()))).unzip();
        let pointed = change.gesture.map(|gesture| {
            let panel = gesture.number.map(|number| number.to_string()).unwrap_or_default();
            (panel, gesture.place(tool, self.shift()))
        });
        let is_twin = |(&its_tool, it): (&&str, &MarkText)| {
            its_tool == tool && pointed == Some((it.panel.clone(), it.place.clone()))
        };
        let twin = tools.iter().zip(&marks).position(is_twin);
        let index = change.index.or(twin).unwrap_or(usize::MAX).min(marks.len());
        let is_new = index == marks.len();
        let mut mark = marks.get(index).cloned().unwrap_or_default();
        if let Some(pointed) = pointed {
            (mark.panel, mark.place) = pointed;
        }
        mark.text = change.text.unwrap_or(mark.text);
        // An empty box is on its way to another text, which a brace and a writing cannot do without.
        if ["brace", "write"].contains(&tool) && mark.text.trim().is_empty() {
            self.outcome.mark = (!is_new).then_some(index);
            return Ok(());
        }
        if let Some(accent) = change.accent {
            mark.accent = accent.to_string();
            // Marks take the free accents in turn, so the others must name those that they have.
            for (at, other) in marks.iter_mut().enumerate().filter(|(at, _)| tools[*at] != "brace")
            {
                let shown = change.accents.get(&at.to_string()).copied().flatten();
                other.accent = shown.map_or(other.accent.clone(), |accent| accent.to_string());
            }
        }
        if is_new {
            self.command_mut().add(flag, Some(""))?;
            marks.push(mark);
        } else {
            marks[index] = mark;
        }
        for (value, mark) in mark_values(self.command_mut()).zip(marks) {
            *value = mark.to_string();
        }
        self.outcome.mark = Some(index);
        Ok(())
    }

    pub(super) fn remove_mark(&mut self, index: Option<usize>) -> Result<(), Error> {
        self.mean_all(|flag| flag.mark.is_some());
        self.is_tried = false;
        let mut indices = 0..;
        self.command_mut().retain(|it| !it.is_mark() || indices.next() != index);
        Ok(())
    }
}
