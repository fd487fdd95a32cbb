//! A figure's command and inputs, to and from its table in the manifest.

use std::path::Path;

use super::manifest::{ManifestText, Table};
use crate::command::args::declare::Topic;
use crate::command::rules::suited_to;
use crate::command::target::{NUMBER, Target};
use crate::command::value::{descriptor_of, input_name};
use crate::command::{Argument, Command, CommandLine, Drawing};
use crate::gallery::draft::USUAL_FORMATS;
use crate::{Error, Format};

pub(super) const PROGRAM: &str = "kilim ";
/// Between them, these formats follow every flag.
const HELPING_FORMATS: [Format; 3] = [Format::Svg, Format::Gif, Format::Pdf];

/// A command's own flags, and then the figures of its sheet.
pub(super) fn members_of(command: &Command) -> impl Iterator<Item = &Command> {
    [command].into_iter().chain(&command.figures)
}

/// The name by which an argument reads one of the figure's inputs, if it does.
pub(super) fn input_read_by(argument: &Argument) -> Option<&str> {
    let file = argument.flag.declared.reads?(Path::new(argument.value.as_ref()?))?;
    descriptor_of(file).and(file.to_str())
}

pub(super) fn inputs_read_by(command: &Command) -> Vec<String> {
    let arguments = members_of(command).flat_map(Command::arguments);
    arguments.filter_map(input_read_by).map(Into::into).collect()
}

pub(super) fn inputs_of(table: &Table) -> impl Iterator<Item = (String, Vec<u8>)> {
    let texts = table.texts("input").into_iter().enumerate();
    texts.map(|(index, text)| (input_name(index), text.into_bytes()))
}

pub(super) fn read(table: &Table) -> Result<CommandLine, Error> {
    let mut line = CommandLine::parse(&table.string("command"))?;
    line.inputs.extend(inputs_of(table));
    Ok(line)
}

/// Keeps the program's name where the author wrote it.
pub(super) fn with_command_text(table: &Table, text: &str) -> Result<Table, Error> {
    let has_program = table.string("command").trim_start().starts_with(PROGRAM);
    table.with_texts("command", &[format!("{}{text}", if has_program { PROGRAM } else { "" })])
}

/// The table with this command, the inputs that it reads, and the formats that its flags need.
pub(super) fn write(
    manifest: &ManifestText,
    table: &Table,
    line: &CommandLine,
) -> Result<Table, Error> {
    let mut command = line.command.clone();
    let mut texts = Vec::new();
    let mut renumber = |member: &mut Command| {
        for (flag, value) in member.values_mut() {
            let argument = Argument { flag, value: Some(value.clone()) };
            let Some(name) = input_read_by(&argument) else { continue };
            *value = value.replacen(name, &input_name(texts.len()), 1);
            texts.push(String::from_utf8_lossy(line.inputs.get(name).map_or(&[], Vec::as_slice)));
        }
    };
    renumber(&mut command);
    command.figures.iter_mut().for_each(renumber);

    let is_same = read(table).is_ok_and(|old| old.command == command);
    let mut table = table.with_texts("input", &texts)?;
    if !is_same {
        table = with_command_text(&table, &command.to_string())?;
    }
    if command.has("theme") {
        table = table.without("themes")?;
    }
    let own = table.value("formats").map(|_| table.texts("formats"));
    let usual = || USUAL_FORMATS.map(|format| format.extension().into()).into();
    let mut names = own.or(manifest.formats.clone()).unwrap_or_else(usual);
    let is_series = table.string("name").contains(NUMBER);
    let formats = names.iter().filter_map(|name| Format::named(name));
    let targets = formats.map(|format| Target::in_memory(format, is_series)).collect();
    let lacking = lacking_formats(&command, targets, is_series);
    if lacking.is_empty() {
        return Ok(table);
    }
    names.extend(lacking.iter().map(|format| format.extension().into()));
    table.with_texts("formats", &names)
}

/// The formats that must be written beside these targets, for none of the flags to be refused.
pub(super) fn lacking_formats(
    command: &Command,
    mut targets: Vec<Target>,
    is_series: bool,
) -> Vec<Format> {
    let followed = |targets: &[Target]| suited_to(command, targets).arguments().len();
    let is_needed = |&format: &Format| {
        let before = followed(&targets);
        targets.push(Target::in_memory(format, is_series));
        followed(&targets) > before
    };
    HELPING_FORMATS.into_iter().filter(is_needed).collect()
}

/// Takes out `-o` and `--format`, which here only choose a format.
pub(super) fn take_format(command: &mut Command) -> Result<Option<Format>, Error> {
    let targets = Target::all_of(Drawing::of(command)?.settings.output())?;
    command.retain(|argument| argument.topic() != Topic::Output);
    Ok(targets.first().map(|target| target.format))
}
