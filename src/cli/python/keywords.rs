//! A Python call as a command, and a command's messages in Python's terms.

use std::path::Path;

use serde_json::Value;

use super::data;
use crate::Error;
use crate::command::CommandLine;
use crate::command::args::declare::Topic;
use crate::command::value::{Command, Flag, Grammar, Takes};

/// `from` is a word of Python's own.
pub(super) fn keyword(flag: &str) -> String {
    if flag == "from" { "from_".into() } else { flag.replace('-', "_") }
}

pub(super) fn command(
    name: &str,
    arguments: &[Value],
    keywords: &[(String, Value)],
) -> Result<CommandLine, Error> {
    let grammar = Grammar::named(name).ok_or_else(|| Error::new("the call draws no figure"))?;
    let mut line = CommandLine::new(Command::new(grammar));
    let origin = keywords.iter().find(|(name, _)| name == "origin");
    let counts_from_zero = origin.is_some_and(|(_, value)| data::word(value) == "0");
    let positional: Vec<_> = grammar.flags.iter().filter(|it| it.arg.is_positional()).collect();
    // The last positional argument takes all that are left, as a carpet's sizes do.
    let flags = positional.iter().chain(positional.last().into_iter().cycle());
    for (flag, value) in flags.zip(arguments) {
        give(&mut line, flag, value, counts_from_zero)?;
    }
    for (keyword, value) in keywords {
        give(&mut line, flag_of(grammar, keyword)?, value, counts_from_zero)?;
    }
    Ok(line)
}

fn flag_of(grammar: &'static Grammar, given: &str) -> Result<&'static Flag, Error> {
    let name = given.trim_end_matches('_').replace('_', "-");
    match grammar.flag(&name).filter(|flag| !flag.arg.is_positional()) {
        Some(flag) if flag.declared.topic == Topic::Output => {
            Err(Error::new("a figure takes no output or format")
                .with_hint("call its save(path) or to_bytes(format)"))
        }
        Some(flag) => Ok(flag),
        None => {
            let hint = match grammar.nearest(&name) {
                Some(nearest) => format!("did you mean `{}`?", keyword(&nearest.name)),
                None => format!("see `kilim {} --help`", grammar.name),
            };
            Err(Error::new(format!("{} takes no keyword `{given}`", grammar.name)).with_hint(hint))
        }
    }
}

fn give(line: &mut CommandLine, flag: &Flag, value: &Value, from_zero: bool) -> Result<(), Error> {
    let words = match value {
        Value::Null | Value::Bool(false) => return Ok(()),
        Value::Bool(true) => return line.command.add(&flag.name, None),
        _ if flag.declared.reads.is_some() => vec![input_word(line, flag, value, from_zero)],
        _ => values(line.command.grammar, flag, value),
    };
    if words.iter().any(|word| word.contains('\0')) {
        let cause = format!("{} holds the character NUL, which no command can", flag.spelling());
        return Err(Error::new(cause).with_hint("remove it"));
    }
    if words.len() > 1 && !flag.repeats() {
        let cause = format!("{} takes one value, not {}", flag.spelling(), words.len());
        return Err(Error::new(cause).with_hint("make a figure for each, and put them on a sheet"));
    }
    words.iter().try_for_each(|word| line.command.add(&flag.name, Some(word)))
}

/// The value for each time that the flag is given.
fn values(grammar: &Grammar, flag: &Flag, value: &Value) -> Vec<String> {
    let Value::Array(items) = value else {
        return if flag.name == "place" {
            data::placements(value)
        } else {
            vec![data::word(value)]
        };
    };
    let takes = |word: &str| grammar.check_words(&[format!("--{}={word}", flag.name)]).is_ok();
    let are_numbers = items.iter().all(Value::is_number);
    match flag.value_name() {
        "QUEENS" => data::placements(value),
        "SNAKES" if items.is_empty() && takes("none") => vec!["none".into()],
        _ if items.is_empty() => Vec::new(),
        "N" if flag.arg.is_positional() => {
            items.iter().flat_map(|item| values(grammar, flag, item)).collect()
        }
        "SQUARES" if !are_numbers => items.iter().map(data::square).collect(),
        "A..B" if are_numbers => vec![Vec::from_iter(items.iter().map(data::word)).join("..")],
        "S" | "LIST" | "SNAKES" if are_numbers => vec![data::ranges(items)],
        _ if are_numbers => vec![Vec::from_iter(items.iter().map(data::word)).join(",")],
        _ => items.iter().map(data::word).collect(),
    }
}

/// A file's name, or the name under which data goes with the command.
fn input_word(line: &mut CommandLine, flag: &Flag, value: &Value, from_zero: bool) -> String {
    if let Some([source, Value::String(name)]) = value.as_array().map(Vec::as_slice)
        && flag.name == "values"
    {
        return format!("{}={name}", input_word(line, flag, source, from_zero));
    }
    let is_carpet = line.command.name() == "carpet";
    let text = match value {
        Value::String(text) if text.contains('\n') => text.clone(),
        Value::String(name) => return unmistakable(name, false),
        Value::Object(path) if path.contains_key("path") => {
            return unmistakable(&data::word(value), true);
        }
        Value::Number(_) => return data::word(value),
        _ if flag.name == "states" => data::states(value, is_carpet),
        _ if flag.name == "values" => data::table(value, "nan"),
        _ if flag.name == "from" && is_carpet => data::carpet(value, from_zero),
        _ if flag.name == "from" && !data::are_records(value) => {
            data::placements(value).join("\n\n")
        }
        _ => data::json_lines(value),
    };
    line.add_input(text.into_bytes())
}

/// A name that no one takes for a flag or standard input, nor a path for a size or a keyword.
fn unmistakable(name: &str, is_path: bool) -> String {
    let is_bare = Path::new(name).extension().is_none() && !name.contains(std::path::is_separator);
    let is_syntax = name.starts_with('-') || name == "+" || (is_path && is_bare);
    if is_syntax { format!("./{name}") } else { name.into() }
}

/// A message with `origin=0` for `--origin 0`, and `font_size` for `--font-size`.
pub(super) fn as_keywords(message: &str) -> String {
    let mut said = String::new();
    let mut rest = message;
    while let Some((before, after)) = rest.split_once("--") {
        let length = after.find(|c: char| !c.is_ascii_lowercase() && c != '-');
        let (name, after) = after.split_at(length.unwrap_or(after.len()));
        rest = after;
        if name == "help"
            && let Some((start, command)) = before.rsplit_once("kilim ")
        {
            said += &format!("{start}help(kilim.{})", command.trim_end());
            continue;
        }
        said += before;
        let Some(flag) = Grammar::all().find_map(|grammar| grammar.flag(name)) else {
            said += &format!("--{name}");
            continue;
        };
        let mut spelt = keyword(name);
        if let Some((value, after)) = value_at_the_start(flag, after) {
            rest = after;
            if !value.starts_with(['<', '[']) {
                let is_text = value.parse::<f64>().is_err() && value.contains(char::is_lowercase);
                spelt += &if is_text { format!("=\"{value}\"") } else { format!("={value}") };
            }
        }
        let is_quoted = before.ends_with(['`', '\'']) || rest.starts_with('`');
        said += &if is_quoted { spelt } else { format!("`{spelt}`") };
    }
    said + rest
}

/// The word after a flag, if it is the flag's value and not the sentence going on.
fn value_at_the_start<'a>(flag: &Flag, text: &'a str) -> Option<(&'a str, &'a str)> {
    let text = text.strip_prefix(' ').filter(|_| flag.takes() != Takes::Nothing)?;
    let word = text.split([' ', '\'', '`', ';', ')']).next()?.trim_end_matches([',', ':', '.']);
    let is_value = word.starts_with(|c: char| c.is_ascii_digit() || c.is_ascii_uppercase())
        || word.starts_with(['<', '['])
        || ["none", "odd", "even"].contains(&word)
        || flag.choices().iter().any(|choice| choice == word);
    is_value.then(|| text.split_at(word.len()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn line(name: &str, arguments: Value, keywords: Value) -> String {
        let keywords = Vec::from_iter(keywords.as_object().unwrap().clone());
        command(name, arguments.as_array().unwrap(), &keywords).unwrap().to_string()
    }

    #[test]
    fn lists_become_what_each_flag_takes() {
        for (keywords, flags) in [
            (json!({"place": [3, 1, 4, 2]}), "--place 3,1,4,2"),
            (json!({"place": [2, null, -1]}), "--place 2,_,-1"),
            (json!({"place": []}), "--place none"),
            (json!({"place": [[0, 1], [1.0, false]]}), "--place '[[0,1],[1,0]]'"),
            (json!({"place": [[1, 2], [2, 4], [3, 1]]}), "--place '[[1,2],[2,4],[3,1]]'"),
            (json!({"place": [[2, 4, 1, 3], [3, 1, 4, 2]]}), "--place 2,4,1,3 --place 3,1,4,2"),
            (json!({"place": [".Q", "Q."]}), r#"--place '[".Q","Q."]'"#),
            (json!({"place": ["a1", "b2"]}), "--place a1 --place b2"),
            (json!({"fix": [[1, 2], "c3"], "mark": []}), "--fix 1:2 --fix c3"),
            (json!({"seed": [1, 2], "steps": [1, 2, 3, 7, 8]}), "--seed 1..2 --steps 1..3,7,8"),
        ] {
            assert_eq!(line("queens", json!([]), keywords), format!("kilim queens {flags}"));
        }
        let sizes = line("carpet", json!([[3, 5], 7]), json!({"snakes": [], "highlight": []}));
        assert_eq!(sizes, "kilim carpet 3 5 7 --snakes none");
    }

    #[test]
    fn each_piece_of_data_is_an_input_of_its_own() {
        let both = line("check", json!(["carpet", "1\n", "1 1\n1 1\n"]), json!({}));
        assert_eq!(both, "kilim check carpet - /dev/fd/3 <<'END' 3<<'END'\n1\nEND\n1 1\n1 1\nEND");
        assert_eq!(line("queens", json!([{"path": "8"}]), json!({})), "kilim queens ./8");
    }

    #[test]
    fn messages_name_keywords() {
        for (message, said) in [
            ("--heat needs weights (use --random)", "`heat` needs weights (use `random`)"),
            (
                "; --origin 1 counts; --width 90mm or --crop brings",
                "; `origin=1` counts; `width=\"90mm\"` or `crop` brings",
            ),
            ("invalid value 'x' for '--font-size <LEN>'", "invalid value 'x' for 'font_size'"),
            ("see `kilim carpet --help`", "see `help(kilim.carpet)`"),
            ("a -- b --nope", "a -- b --nope"),
        ] {
            assert_eq!(as_keywords(message), said);
        }
    }
}
