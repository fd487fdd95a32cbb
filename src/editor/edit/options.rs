//! The controls beside the picture: flags, parts, views, puzzles and the panels of a sheet.

use super::context::{Edit, rewrite};
use super::marks::renumber;
use crate::command::args::declare::{Data, Demand, Owner, Topic};
use crate::command::rules::{needing, seems_to_lack};
use crate::command::value::{Grammar, Takes};
use crate::command::values::as_size;
use crate::command::{Argument, Command, CommandLine, USUAL_SIZE};
use crate::editor::controls::{self, VIEWS};
use crate::export::shown_parts;
use crate::queens::square_name;
use crate::{Error, ErrorKind, Limit};

/// The side of the largest board whose whole search tree can be drawn.
const LARGEST_TREE: usize = 6;

/// What a board shows.
pub(crate) fn view_of(command: &Command) -> &'static str {
    let is_given = |view: &&str| command.arguments().iter().any(|it| it.flag.name == *view);
    // Where a command has the flags of several, the first of these is what shows.
    let given = ["tree", "states", "symmetries"].into_iter().find(is_given);
    given.unwrap_or_else(|| match command.values("place").collect::<Vec<_>>()[..] {
        ["none"] => "empty",
        _ if command.has("from") => "place",
        _ => VIEWS.into_iter().find(|view| command.has(view)).unwrap_or("best"),
    })
}

fn first_figure(puzzle: &str) -> Result<Command, Error> {
    Ok(CommandLine::parse(controls::first_figure(puzzle))?.command)
}

pub(super) fn reads_a_board(command: &Command) -> bool {
    command.value("file").is_some_and(|name| as_size(name).is_none())
}

impl Edit<'_> {
    pub(super) fn switch(&mut self, name: &str, is_on: bool) -> Result<(), Error> {
        self.mean(&[name]);
        if !is_on {
            self.command_mut().remove(name);
        } else if !self.command().arguments().iter().any(|it| it.flag.name == name) {
            self.give_way_to(name)?;
            self.command_mut().set(name, None)?;
        }
        self.bring_along(name)
    }

    pub(super) fn set(&mut self, name: &str, at: Option<usize>, value: &str) -> Result<(), Error> {
        let command = self.command();
        if name == "size" && reads_a_board(command) {
            return Err(Error::new("this board has the size of its input")
                .with_hint("to choose another, remove the input first"));
        }
        let name = if name == "size" && command.has("file") { "file" } else { name };
        let flag = command.grammar.flag(name).ok_or(Error::new(format!("there is no --{name}")))?;
        let is_text = flag.declared.topic == Topic::OwnWords;
        let value = if is_text { value } else { value.trim() };
        self.mean(&[name]);
        // A formula is wrong until it is closed.
        self.is_tried = !value.contains(['$', '\\']);
        let shifts = (name == "origin").then(|| self.shifts());
        if !value.is_empty() {
            self.give_way_to(name)?;
        }
        let command = self.command_mut();
        let new = || Vec::from_iter((!value.is_empty()).then(|| value.to_owned()));
        match at {
            Some(at) if at < command.values(name).count() => {
                let changed = |index, old: &str| if index == at { new() } else { vec![old.into()] };
                rewrite(command, name, changed);
            }
            Some(_) => new().iter().try_for_each(|value| command.add(name, Some(value)))?,
            None if value.is_empty() && flag.takes() == Takes::OptionalValue => {
                command.set(name, None)?
            }
            None if value.is_empty() => command.remove(name),
            None if flag.arg.is_positional() && flag.repeats() => {
                command.remove(name);
                value.split_whitespace().try_for_each(|word| command.add(name, Some(word)))?;
            }
            None => command.set(name, Some(value))?,
        }
        if let Some(before) = shifts {
            for (member, (before, after)) in before.into_iter().zip(self.shifts()).enumerate() {
                renumber(self.member_mut(member), before - after);
            }
            self.mean_all(|flag| flag.names_cells);
        }
        self.bring_along(name)
    }

    /// For each member, what makes its rows count from 1.
    fn shifts(&mut self) -> Vec<i64> {
        let edited = self.member;
        let members = 0..=self.line.command.figures.len();
        let shift_of = |member| {
            self.member = member;
            self.shift()
        };
        let shifts = members.map(shift_of).collect();
        self.member = edited;
        shifts
    }

    /// A random board takes the place of one that was read, in its size.
    fn give_way_to(&mut self, name: &str) -> Result<(), Error> {
        if !["random", "seed"].contains(&name) || !reads_a_board(self.command()) {
            return Ok(());
        }
        let size = self.boards().ok().and_then(|all| Some(all.first()?.board.size()));
        self.command_mut().remove("file");
        self.set_size(size.unwrap_or(USUAL_SIZE))
    }

    pub(super) fn set_size(&mut self, size: usize) -> Result<(), Error> {
        let command = self.command_mut();
        let name = if command.has("file") { "file" } else { "size" };
        if size == USUAL_SIZE && !command.has(name) {
            Ok(())
        } else {
            command.set(name, Some(&size.to_string()))
        }
    }

    /// Adds what a flag declares that it needs.
    pub(super) fn bring_along(&mut self, name: &str) -> Result<(), Error> {
        let command = self.command_mut();
        let Some(flag) = command.find(name).map(|argument| argument.flag) else { return Ok(()) };
        let mut brought = Vec::new();
        for rule in &flag.declared.rules {
            if let Demand::Needs(needed) = &rule.demand
                && rule.holds_for(command)
                && !command.has_any(needed)
            {
                // No value can be guessed for a flag that must have one.
                let is_whole = |it: &&&str| {
                    command.grammar.flag(it).is_none_or(|flag| flag.takes() != Takes::Value)
                };
                brought.extend(needed.iter().find(is_whole).copied());
            }
        }
        let needs_weights = needing(command, Data::Weights).any(|argument| argument.flag == flag);
        if needs_weights && seems_to_lack(command, Data::Weights) {
            brought.push("random");
        }
        for condition in brought {
            let (name, value) =
                condition.split_once('=').map_or((condition, None), |it| (it.0, Some(it.1)));
            self.command_mut().set(name, value)?;
            self.mean(&[name]);
            self.bring_along(name)?;
        }
        Ok(())
    }

    /// A board that holds no work of the user's shrinks to one whose search can be drawn.
    pub(super) fn shrink_for(&mut self, error: &Error) -> Result<bool, Error> {
        let command = self.command();
        let size = command.value("size").or(command.value("file")).and_then(as_size);
        let size = size.unwrap_or(USUAL_SIZE);
        let is_own = reads_a_board(command) || command.has_any(&["fix", "block", "set"]);
        let is_asked_for = self.meant.iter().any(|name| name == "tree");
        if error.kind() != ErrorKind::Limit(Limit::Tree)
            || is_own
            || !is_asked_for
            || size <= LARGEST_TREE
        {
            return Ok(false);
        }
        self.outcome.dropped.push(format!("{size} × {size} (→ {LARGEST_TREE} × {LARGEST_TREE})"));
        self.mean(&["size", "file"]);
        self.set_size(LARGEST_TREE).map(|()| true)
    }

    pub(super) fn show_view(&mut self, name: &str) -> Result<(), Error> {
        match name {
            _ if name == view_of(self.command()) => Ok(()),
            "place" => {
                let first = self.boards()?.first().and_then(|board| board.number);
                self.place_queens(first, None, |_| ())
            }
            "empty" => self.take_view("place", Some("none")),
            "states" if !self.command().has("states") => self.start_states(),
            "states" => {
                self.mean(&["tree"]);
                self.command_mut().remove("tree");
                Ok(())
            }
            "best" => self.take_view("", None),
            "top" => self.take_view("top", Some("3")),
            _ => self.take_view(name, None),
        }
    }

    /// The queens on show, put down one by one, for the user to go on from in the Input box.
    fn start_states(&mut self) -> Result<(), Error> {
        let shown =
            self.boards()?.pop().ok_or(Error::new("paste your states, one on each line"))?;
        let size = shown.board.size();
        let names: Vec<_> = shown.queens.iter().map(|&queen| square_name(queen, size)).collect();
        let lines = (1..=names.len()).map(|count| names[..count].join(",") + "\n");
        let name = self.line.add_input(format!("none\n{}", String::from_iter(lines)).into());
        self.take_view("states", Some(&name))?;
        self.keep_size(size)
    }

    /// A list of columns tells a board's size, and a list of squares does not.
    pub(super) fn keep_size(&mut self, size: usize) -> Result<(), Error> {
        if self.command().has("file") { Ok(()) } else { self.set_size(size) }
    }

    pub(super) fn take_view(&mut self, name: &str, value: Option<&str>) -> Result<(), Error> {
        // Only the user's own queens are work that is lost with a view.
        let is_own =
            |argument: &Argument| argument.flag.name == "place" && !argument.meets("place=none");
        if let Some(queens) = self.command().arguments().iter().find(|it| is_own(it))
            && value == Some("none")
        {
            self.outcome.dropped.push(queens.to_string());
        }
        let is_kept = name == "place"
            || name != "symmetries" && !self.command().arguments().iter().any(is_own);
        self.mean(&Vec::from_iter(VIEWS.into_iter().filter(|&view| view != "place" || is_kept)));
        let command = self.command_mut();
        let is_view = |it: &Argument| it.meets("from") || VIEWS.iter().any(|view| it.meets(view));
        let goes_with_it: &[&str] = match name {
            "symmetries" => &["place", "from"],
            "tree" => &["states", "animate"],
            "steps" | "states" => &["animate"],
            _ => &[],
        };
        command.retain(|it| {
            it.flag.name == name || goes_with_it.contains(&it.flag.name.as_str()) || !is_view(it)
        });
        if name.is_empty() {
            return Ok(());
        }
        command.set(name, value)?;
        self.bring_along(name)
    }

    pub(super) fn show_part(&mut self, part: &str, is_wanted: bool) -> Result<(), Error> {
        self.mean(&["show", "hide", "bare"]);
        let reply = self.drawn()?.outcome;
        let own = reply.sheet_panels.iter().position(|panel| panel.figure + 1 == self.member);
        let mut shown = reply.figure.map(|figure| shown_parts(&figure, own)).unwrap_or_default();
        if shown.iter().any(|&(name, is_on)| name == part && is_on) == is_wanted {
            return Ok(());
        }
        let command = self.command_mut();
        let listed = |flag| {
            Vec::from_iter(command.values(flag).flat_map(|it| it.split(',')).map(String::from))
        };
        let (mut hide, mut show) = (listed("hide"), listed("show"));
        let showable = command.grammar.flag("show").map(|flag| flag.choices()).unwrap_or_default();
        let is_among = |names: &[String], part: &str| names.iter().any(|name| name == part);
        if is_wanted && is_among(&hide, part) {
            hide.retain(|name| name != part);
        } else if is_wanted {
            // A preset, `--bare` or a shared flag hides it, so all that is to show must be named.
            shown.retain(|&(name, is_on)| (is_on || name == part) && is_among(&showable, name));
            show = shown.into_iter().map(|(name, _)| name.into()).collect();
            hide.retain(|name| !is_among(&showable, name));
            command.remove("bare");
        } else if show == [part] {
            show.clear();
            hide.retain(|name| !is_among(&showable, name));
            command.set("bare", None)?;
        } else if is_among(&show, part) {
            show.retain(|name| name != part);
        } else {
            hide.push(part.into());
        }
        for (flag, names) in [("show", show), ("hide", hide)] {
            if names.is_empty() {
                command.remove(flag);
            } else {
                command.set(flag, Some(&names.join(",")))?;
            }
        }
        Ok(())
    }

    /// Keeps the marks, the words and the look, which every command has.
    pub(super) fn switch_puzzle(&mut self, puzzle: &str) -> Result<(), Error> {
        if self.command().name() == puzzle {
            return Ok(());
        }
        self.mean(&["n", "size", "random"]);
        let mut switched = first_figure(puzzle)?;
        for Argument { flag, value } in self.command().arguments() {
            if Grammar::all().all(|grammar| grammar.flag(&flag.name).is_some()) {
                switched.add(&flag.name, value.as_deref())?;
            }
        }
        *self.command_mut() = switched;
        Ok(())
    }

    /// A carpet that has lost its input becomes the usual one.
    pub(super) fn give_a_subject(&mut self) -> Result<(), Error> {
        let command = self.command_mut();
        if command.name() == "carpet" && !command.has_any(&["n", "from", "states"]) {
            command.set("n", first_figure("carpet")?.value("n"))?;
        }
        Ok(())
    }

    pub(super) fn add_panel(&mut self) -> Result<(), Error> {
        self.add_figure(first_figure(self.command().name())?)
    }

    /// A lone figure becomes a sheet, which takes over the flags of the page.
    pub(super) fn add_figure(&mut self, figure: Command) -> Result<(), Error> {
        let whole = &mut self.line.command;
        if let Some(sheet) = Grammar::named("sheet").filter(|_| !whole.grammar.is_sheet()) {
            let mut first = std::mem::replace(whole, Command::new(sheet));
            let is_the_sheets = |argument: &Argument| argument.flag.declared.owner == Owner::Sheet;
            for Argument { flag, value } in first.arguments().iter().filter(|it| is_the_sheets(it))
            {
                whole.add(&flag.name, value.as_deref())?;
            }
            first.retain(|argument| !is_the_sheets(argument));
            whole.figures.push(first);
        }
        whole.figures.push(figure);
        self.member = whole.figures.len();
        Ok(())
    }

    /// The last figure of a sheet stands alone again, with those of its flags that it takes.
    pub(super) fn remove_panel(&mut self) -> Result<(), Error> {
        let whole = &mut self.line.command;
        if self.member > 0 && whole.figures.len() > 1 {
            whole.figures.remove(self.member - 1);
        }
        if let [only] = &whole.figures[..] {
            let mut alone = only.clone();
            for Argument { flag, value } in
                whole.arguments().iter().filter(|it| !only.has(&it.flag.name))
            {
                // One that it does not take is told of as dropped.
                let _ = alone.add(&flag.name, value.as_deref());
            }
            *whole = alone;
        }
        self.member = 0;
        Ok(())
    }
}
