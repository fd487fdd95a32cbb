//! Answering the module's requests. The process keeps no figure, so it can be replaced at any time.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::{process, thread};

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::keywords::{self, as_keywords};
use crate::command::args::declare::{Affects, Owner, Topic};
use crate::command::target::Target;
use crate::command::value::descriptor_of;
use crate::command::values::format_named;
use crate::command::wire::{Contents, Drawn, InputIndices, Message};
use crate::command::world::{FileKind, World};
use crate::command::{Argument, Command, CommandLine, Drawing, Remark, Request, Wanted, rules};
use crate::console::{Exit, signals};
use crate::queens::{RememberedSearch, SearchMemory};
use crate::system::System;
use crate::{Error, Format};

pub(in crate::cli) const COMMAND: &str = "for-python";

/// The module's `_figure.py` writes these.
#[derive(Deserialize)]
struct Asked {
    folder: PathBuf,
    /// A call makes a new figure, of these `figures` if it is a sheet. Without one, the only figure
    /// is drawn again.
    call: Option<Call>,
    figures: Vec<Recipe>,
    /// The format of the file that is wanted, or the path to write it to.
    format: Option<String>,
    path: Option<PathBuf>,
}

#[derive(Deserialize)]
struct Call {
    name: String,
    arguments: Vec<Value>,
    keywords: Vec<(String, Value)>,
}

/// All that it takes to draw the same figure again.
#[derive(Serialize, Deserialize)]
struct Recipe {
    words: Vec<String>,
    inputs: InputIndices,
    searches: Vec<RememberedSearch>,
}

#[derive(Serialize)]
struct Answer {
    #[serde(flatten)]
    drawn: Drawn,
    /// Of a new figure, with its command for a shell.
    recipe: Option<Recipe>,
    command: Option<String>,
}

pub(in crate::cli) fn serve() -> Exit {
    let (sender, requests) = mpsc::channel();
    // When Python ends, even by force, its pipe closes. That must end a search too.
    thread::spawn(move || {
        while let Ok(request) = Message::read(&mut io::stdin().lock()) {
            let _ = sender.send(request);
        }
        signals::postponed(|_| process::exit(Exit::Done as i32))
    });
    for request in requests {
        let reply = Message::reply(answer(request).map_err(|it| as_keywords(&it.to_string())));
        let mut out = io::stdout().lock();
        if out.write_all(&reply).and_then(|()| out.flush()).is_err() {
            break;
        }
    }
    Exit::Done
}

fn answer(mut message: Message) -> Result<(Answer, Contents), Error> {
    let asked: Asked = message.header()?;
    let mut figures = Vec::new();
    let mut searches = Vec::new();
    for recipe in asked.figures {
        let inputs = message.contents.take(&recipe.inputs);
        figures.push(CommandLine { command: Command::parse(&recipe.words)?, inputs });
        searches.extend(recipe.searches);
    }
    let searches = Arc::new(SearchMemory::holding(searches));
    let system =
        System { folder: asked.folder, searches: Some(searches.clone()), ..System::default() };
    let mut remarks = Vec::new();
    let mut line = match &asked.call {
        Some(call) => {
            let line = keywords::command(&call.name, &call.arguments, &call.keywords)?;
            if figures.is_empty() { line } else { sheet(line, figures, &mut remarks) }
        }
        None => figures.pop().ok_or_else(|| Error::new("the request names no figure"))?,
    };
    let mut drawing = Drawing::of(&line.command)?;
    keep_inputs(&mut line, &drawing, &system)?;

    let saved = asked.path.as_deref().map(Target::file).transpose()?.map(|target| [target]);
    let wanted = match (&saved, &asked.format) {
        (Some(targets), _) => {
            drawing = Drawing::of(&rules::suited_to(&line.command, targets))?;
            Wanted::Targets { targets, panel: None }
        }
        (None, Some(name)) => Wanted::File { format: format_named(name)?, panel: None },
        (None, None) => in_a_notebook(&line.command),
    };
    let mut reply = Request { drawing: &drawing, wanted, inputs: &line.inputs }.answer(&system)?;
    remarks.append(&mut reply.remarks);
    reply.remarks = remarks.into_iter().map(|remark| remark.reworded(as_keywords)).collect();

    let mut contents = Contents::default();
    let drawn = Drawn::of(reply, &mut contents);
    let command = asked.call.is_some().then(|| line.to_string());
    let recipe = asked.call.is_some().then(|| Recipe {
        words: line.command.words(),
        inputs: line.inputs.into_iter().map(|(name, it)| (name, contents.add(it))).collect(),
        searches: searches.all(),
    });
    Ok((Answer { drawn, recipe, command }, contents))
}

/// The file that shows all that the flags ask for.
fn in_a_notebook(command: &Command) -> Wanted<'static> {
    let file = |format: Format| Wanted::File { format, panel: None };
    let affects = |outputs: Affects| {
        command.arguments().iter().any(|argument| argument.flag.declared.affects == outputs)
    };
    let svg = [Target::in_memory(Format::Svg, false)];
    if command.has("count") {
        file(Format::Json)
    } else if rules::is_shown(Affects::Animations, command, &svg) {
        file(Format::Svg)
    } else if rules::moves(command) && !affects(Affects::Sheets) {
        file(Format::Apng)
    } else {
        Wanted::Preview { panel: None }
    }
}

/// Reads each file once and for all, but for a typeface, whose bold is looked for beside it.
fn keep_inputs(line: &mut CommandLine, drawing: &Drawing, system: &System) -> Result<(), Error> {
    let typeface = line.command.value("font-family").map(Path::new);
    for path in drawing.inputs.iter().filter(|path| Some(path.as_path()) != typeface) {
        let name = path.to_string_lossy().into_owned();
        if line.inputs.contains_key(&name) {
            continue;
        }
        // The standard streams carry the requests.
        if descriptor_of(path).is_some() {
            return Err(Error::new(format!("`{name}` cannot be read from here"))
                .with_hint("read it in Python, and pass its text"));
        }
        // A name that leads nowhere is a size, or else the command's to refuse.
        if system.is_file(path) {
            line.inputs.insert(name, system.read(path, FileKind::Answer)?);
        }
    }
    Ok(())
}

/// A figure gives up what belongs to the sheet. The sheet takes over a look that all of them share.
fn sheet(
    mut sheet: CommandLine,
    figures: Vec<CommandLine>,
    remarks: &mut Vec<Remark>,
) -> CommandLine {
    let of_a_sheet = |argument: &Argument| argument.flag.declared.owner == Owner::Sheet;
    let commands: Vec<_> = figures.iter().map(|figure| figure.command.clone()).collect();
    for argument in commands.iter().flat_map(Command::arguments).filter(|it| of_a_sheet(it)) {
        let declared = &argument.flag.declared;
        let is_look = declared.topic == Topic::Other
            && matches!(declared.affects, Affects::Pictures | Affects::Words);
        let is_common = commands.iter().all(|command| command.arguments().contains(argument));
        let name = &argument.flag.name;
        if sheet.command.has(name) || declared.topic == Topic::Size {
            continue;
        }
        if !(is_look && is_common && sheet.command.add(name, argument.value.as_deref()).is_ok()) {
            let note = format!("a figure's --{name} is left out; give it to the sheet instead");
            remarks.extend(Some(Remark::Note(note)).filter(|note| !remarks.contains(note)));
        }
    }
    for mut figure in figures {
        figure.command.retain(|argument| !of_a_sheet(argument));
        sheet.add_figure(figure);
    }
    sheet
}
