//! What the user can do on the page, and what comes of it.

use std::time::Duration;

use serde::Deserialize;

use super::controls::first_figure;
use super::edit::{Change, Edit, Outcome, is_command};
use super::jobs::Jobs;
use super::manifest::{FigureId, ManifestText, Run, Table};
use super::session::Session;
use super::state::Focus;
use super::stored::{self, PROGRAM};
use crate::command::value::shell;
use crate::command::{Argument, CommandLine};
use crate::{Error, Format};

/// A change is tried before it is made. One that gets as far as a long search has passed.
const TRIAL_PATIENCE: Duration = Duration::from_millis(200);

#[derive(Deserialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub(super) enum Action {
    /// Only the focus has moved.
    Look,
    LookAtMember {
        at: usize,
    },
    Undo,
    Redo,
    /// Takes back the changes of its run.
    Cancel,
    /// With the manifest's name, at the first save.
    Save {
        name: Option<String>,
    },
    Decide {
        id: FigureId,
        key: String,
        keeps_mine: bool,
    },
    Add,
    Duplicate,
    Earlier,
    Later,
    Delete,
    Rename {
        text: String,
    },
    Caption {
        text: String,
    },
    Type {
        text: String,
    },
    #[serde(untagged)]
    Change(Change),
}

/// One action while it is carried out.
pub(super) struct Acting<'a> {
    pub session: &'a mut Session,
    pub jobs: &'a Jobs,
    pub focus: &'a mut Focus,
    pub outcome: Outcome,
}

impl Acting<'_> {
    pub fn carry_out(&mut self, action: Action, run: Run) -> Result<(), Error> {
        let history = &mut self.session.history;
        let shown = match action {
            Action::Look => None,
            Action::LookAtMember { at } => {
                self.focus.member = at;
                None
            }
            Action::Undo => history.undo()?,
            Action::Redo => history.redo()?,
            Action::Decide { id, key, keeps_mine } => {
                history.decide(id, &key, keeps_mine).map(|()| Some(id))?
            }
            Action::Save { name } => {
                if let Some(name) = name.filter(|_| self.session.path.is_none()) {
                    self.session.name_manifest(&name)?;
                }
                let path = self.session.save()?;
                self.jobs.start_build(path, self.session.history.present.figures.len());
                None
            }
            action => {
                let start = history.start_of(&run, self.focus.figure).clone();
                let changed = self.changed(start.clone(), action);
                // What is refused leaves the figure as it was before its run.
                let (manifest, shown) = changed.unwrap_or_else(|error| {
                    self.outcome.dropped.clear();
                    self.outcome.refusal = Some(error.into());
                    (start, self.focus.figure)
                });
                let is_gone = manifest.position(self.focus.figure).is_none();
                let subject = if is_gone { self.focus.figure } else { shown };
                self.session.history.record(run, subject, manifest)?;
                Some(shown)
            }
        };
        let is_there = |id: &FigureId| self.session.history.present.position(*id).is_some();
        shown.filter(is_there).into_iter().for_each(|id| self.focus.go_to(id));
        self.session.keep_a_figure()
    }

    /// The manifest after the action, and the figure to show then.
    fn changed(
        &mut self,
        mut manifest: ManifestText,
        action: Action,
    ) -> Result<(ManifestText, FigureId), Error> {
        let mut id = self.focus.figure;
        let at = manifest.position(id).ok_or(Error::new("that figure has gone"))?;
        let table = manifest.figures[at].table.clone();
        match action {
            Action::Add => {
                let puzzle = stored::read(&table).map_or("", |line| line.command.name());
                id = manifest.add(first_figure(puzzle))?;
            }
            Action::Duplicate => id = manifest.duplicate(at)?,
            Action::Earlier => manifest.swap(at, at.saturating_sub(1)),
            Action::Later => manifest.swap(at, at + 1),
            Action::Delete if manifest.figures.len() > 1 => {
                manifest.remove(at)?;
                id = manifest.figures[at.min(manifest.figures.len() - 1)].id;
            }
            Action::Rename { text } => {
                let name = text.trim();
                if manifest.unused_name(name) != name
                    && !table.string("name").eq_ignore_ascii_case(name)
                {
                    return Err(Error::new(format!("another figure is named `{name}`")));
                }
                manifest.replace(id, table.with_texts("name", &[name])?);
            }
            Action::Caption { text } => manifest.replace(id, table.with_texts("caption", &[text])?),
            Action::Type { text } => manifest.replace(id, self.typed(&manifest, &table, &text)?),
            Action::Change(Change::Paste { text, .. }) if is_command(&text) => {
                manifest.replace(id, self.typed(&manifest, &table, &text)?);
            }
            Action::Change(change) => manifest.replace(id, self.edited(&manifest, &table, change)?),
            _ => {}
        }
        Ok((manifest, id))
    }

    fn edited(
        &mut self,
        manifest: &ManifestText,
        table: &Table,
        change: Change,
    ) -> Result<Table, Error> {
        let line =
            stored::read(table).map_err(|error| error.with_hint("mend the command first"))?;
        if matches!(change, Change::View { .. } | Change::Paste { .. })
            || matches!(&change, Change::Switch { flag, .. } if flag == "animate")
        {
            self.focus.panel = None;
        }
        let old_name = line.command.name();
        let world = self.jobs.impatient(TRIAL_PATIENCE);
        let mut draw = |line: &CommandLine| {
            let figure = self.session.drawable(&stored::write(manifest, table, line)?)?;
            figure.preview(None, &self.jobs.impatient(TRIAL_PATIENCE))
        };
        let (line, member) =
            Edit::make(change, line, self.focus.member, &mut draw, &world, &mut self.outcome)?;
        self.focus.member = member;
        let mut written = self.written(manifest, table, &line)?;
        // A name that nobody chose follows the puzzle, until files go by it.
        let name = table.string("name");
        let is_unnamed =
            name.trim_end_matches(|c: char| c == '-' || c.is_ascii_digit()) == old_name;
        let is_new = self.session.history.on_disk().position(self.focus.figure).is_none();
        if is_unnamed && is_new && line.command.name() != old_name {
            written = written.with_texts("name", &[manifest.unused_name(line.command.name())])?;
        }
        Ok(written)
    }

    /// Writes a command into its table, and tells what that costs.
    fn written(
        &mut self,
        manifest: &ManifestText,
        table: &Table,
        line: &CommandLine,
    ) -> Result<Table, Error> {
        let written = stored::write(manifest, table, line)?;
        let dropped = &mut self.outcome.dropped;
        if written.texts("input").len() < table.texts("input").len()
            && !dropped.contains(&"inputText".into())
        {
            dropped.push("inputText".into());
        }
        if written.value("themes").is_none() && table.value("themes").is_some() {
            dropped.push("ownThemes".into());
        }
        if written.string("command") != table.string("command") {
            dropped.extend(comments_in(&table.string("command")));
        }
        Ok(written)
    }

    /// Reads what the box shows back, without what it shows on top of the figure's own command.
    fn typed(
        &mut self,
        manifest: &ManifestText,
        table: &Table,
        text: &str,
    ) -> Result<Table, Error> {
        let text = text.trim().trim_start_matches("$ ");
        let Ok(mut line) = CommandLine::parse(text) else {
            // It stands as it was typed, with its error, until it is mended or undone.
            return stored::with_command_text(table, text.strip_prefix(PROGRAM).unwrap_or(text));
        };
        self.outcome.dropped.extend(comments_in(text));
        let format = stored::take_format(&mut line.command)?;
        for (name, old) in stored::inputs_of(table) {
            let new = line.inputs.entry(name).or_insert(old.clone());
            if new.trim_ascii_end() == old.trim_ascii_end() {
                *new = old;
            }
        }
        let own =
            stored::read(table).map(|old| old.command.arguments().to_vec()).unwrap_or_default();
        let mut with_shared_flags = |line: &CommandLine| {
            self.session.drawable(&stored::write(manifest, table, line)?)?.with_shared_flags()
        };
        let is_new =
            |argument: &&Argument| !own.contains(argument) && !argument.flag.arg.is_positional();
        for argument in line.command.clone().arguments().iter().filter(is_new).rev() {
            let mut shorter = line.clone();
            shorter.command.retain(|other| other != argument);
            if with_shared_flags(&shorter).is_ok_and(|whole| whole.arguments().contains(argument)) {
                line = shorter;
            }
        }
        let written = self.written(manifest, table, &line)?;
        // Deleting only the `-o` is the way to be rid of it.
        if format.is_some() || written.string("command") == table.string("command") {
            self.focus.format = format.map(Format::extension).map(Into::into);
        }
        Ok(written)
    }
}

/// What a shell would drop from a command as its comments.
fn comments_in(command: &str) -> Vec<String> {
    let losses = shell::split(command).map(|split| split.losses).unwrap_or_default();
    let comment = |loss: &String| Some(loss.strip_prefix('`')?.rsplit_once('`')?.0.to_owned());
    losses.iter().filter_map(comment).collect()
}
