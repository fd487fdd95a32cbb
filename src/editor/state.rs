//! What the page is told of the figures. The script's `types.js` describes the fields.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::edit::{tool_of, view_of};
use super::manifest::{Conflict, FigureId, Listed};
use super::problem::Problem;
use super::session::Session;
use super::stored::{self, PROGRAM, input_read_by, members_of};
use crate::Format;
use crate::command::value::{MarkText, descriptor_of};
use crate::command::values::as_size;
use crate::command::{Argument, Command};

/// What one page looks at.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Focus {
    pub figure: FigureId,
    /// 0, or a figure of the sheet from 1.
    pub member: usize,
    /// The index of the one panel or step on show.
    pub panel: Option<usize>,
    /// The one that was last downloaded or typed.
    pub format: Option<String>,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct State {
    revision: u64,
    manifest: Option<String>,
    is_saved: bool,
    can_undo: bool,
    can_redo: bool,
    figures: Vec<ListedName>,
    conflicts: Vec<Conflict>,
    trouble: Option<Problem>,
    caption: String,
    inputs: Vec<String>,
    line: String,
    pub members: Vec<Member>,
}

#[derive(Serialize)]
struct ListedName {
    id: FigureId,
    name: String,
    stamp: String,
}

#[derive(Serialize)]
pub(super) struct Member {
    name: &'static str,
    values: HashMap<&'static str, Vec<String>>,
    marks: Vec<Mark>,
    view: &'static str,
    inputs: Vec<u32>,
}

#[derive(Serialize)]
struct Mark {
    tool: &'static str,
    #[serde(flatten)]
    pieces: MarkText,
}

impl Focus {
    pub fn format(&self) -> Option<Format> {
        self.format.as_deref().and_then(Format::named)
    }

    /// Its figure, or the first if that one is gone.
    pub fn figure_in(&self, session: &Session) -> Listed {
        let manifest = &session.history.present;
        manifest.figures[manifest.position(self.figure).unwrap_or(0)].clone()
    }

    pub fn go_to(&mut self, figure: FigureId) {
        if figure != self.figure {
            *self = Self { figure, format: self.format.take(), ..Self::default() };
        }
    }
}

impl State {
    pub fn of(session: &mut Session, focus: &Focus) -> Self {
        let table = focus.figure_in(session).table;
        let command = stored::read(&table).map(|line| line.command);
        let whole = session.drawable(&table).and_then(|figure| {
            Ok(figure.shell_line(figure.with_shared_flags()?, focus.format(), focus.panel))
        });
        let line = whole.or_else(|_| stored::read(&table).map(|line| line.to_string()));
        let typed = table.string("command");
        let history = &session.history;
        let listed = |Listed { id, table, .. }: &Listed| {
            // The stamp leaves out what no picture shows, so that typing there ends no search.
            let keys = table.names().filter(|key| !["caption", "alt", "section"].contains(key));
            let texts: String = keys.map(|key| table.string(key) + "\0").collect();
            let hash = xxh3_64(texts.as_bytes()) ^ history.present.settings_hash();
            let stamp = format!("{hash:x} {}", session.source_changes);
            ListedName { id: *id, name: table.string("name"), stamp }
        };
        Self {
            revision: session.revision,
            manifest: session.path.as_ref().map(|path| path.display().to_string()),
            is_saved: session.is_saved(),
            can_undo: history.can_undo(),
            can_redo: history.can_redo(),
            figures: history.present.figures.iter().map(listed).collect(),
            conflicts: history.conflicts(),
            trouble: session.trouble.clone(),
            caption: table.string("caption"),
            inputs: table.texts("input"),
            line: line.unwrap_or(format!("{PROGRAM}{}", typed.trim().trim_start_matches(PROGRAM))),
            members: command.iter().flat_map(members_of).map(Member::of).collect(),
        }
    }
}

impl Member {
    fn of(command: &Command) -> Self {
        let mut values: HashMap<_, Vec<_>> = HashMap::new();
        for argument in command.arguments() {
            let value = argument.value.clone().unwrap_or_default();
            // `queens 6` gives the size in the place of a file.
            let is_size = argument.flag.name == "file" && as_size(&value).is_some();
            let name = if is_size { "size" } else { argument.flag.name.as_str() };
            values.entry(name).or_default().push(value);
        }
        let mark = |it: &Argument| Mark { tool: tool_of(it), pieces: MarkText::of(it.text()) };
        let names = command.arguments().iter().filter_map(input_read_by);
        let descriptors = names.filter_map(|name| descriptor_of(name.as_ref()));
        Self {
            name: command.name(),
            values,
            marks: command.marks().map(mark).collect(),
            view: view_of(command),
            inputs: descriptors.map(|descriptor| descriptor.saturating_sub(2)).collect(),
        }
    }
}
