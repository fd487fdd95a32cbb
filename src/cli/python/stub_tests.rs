//! The module's keywords and their types are written from the flags' declarations.

use std::{env, fs};

use super::keywords::keyword;
use crate::command::args::declare::Topic;
use crate::command::value::{Flag, Grammar, Takes};

const HEAD: &str = r#"# Written from the flags' declarations by `KILIM_BLESS=1 cargo test --lib stub`.
from collections.abc import Iterable
from typing import Literal

from ._figure import Figure as Figure
from ._program import Error as Error
from ._program import FigureWarning as FigureWarning
from ._values import Data, Input

__all__ = ["Error", "Figure", "FigureWarning", "carpet", "check", "queens", "sheet"]
"#;

const CALLS: [(&str, &[&str]); 4] = [
    ("carpet", &["*sizes: int | str | Iterable[int]"]),
    ("queens", &["board: Input | int | None = None", "*"]),
    ("check", &[r#"puzzle: Literal["carpet", "queens"]"#, "question: Input", "answer: Input", "*"]),
    ("sheet", &["*figures: Figure"]),
];

fn python_type(flag: &Flag) -> String {
    let literal = |choice: &String| match choice.parse::<u8>() {
        Ok(_) => format!("{choice}, \"{choice}\""),
        Err(_) => format!("\"{choice}\""),
    };
    let choices: Vec<_> = flag.choices().iter().map(literal).collect();
    let one = match flag.value_name() {
        _ if flag.takes() == Takes::Nothing => return "bool | None".into(),
        _ if flag.declared.reads.is_some() => "Input".into(),
        _ if !choices.is_empty() && !flag.is_list() => format!("Literal[{}]", choices.join(", ")),
        "K" | "N" | "MS" => "int | str".into(),
        "LEN" | "D" | "SECONDS" => "float | str".into(),
        "S" | "LIST" | "SNAKES" => "int | str | Iterable[int]".into(),
        "A..B" => "str | tuple[float, float]".into(),
        "QUEENS" | "SQUARES" => "str | Data".into(),
        _ if flag.repeats() => "str | Iterable[str]".into(),
        _ => String::from("str"),
    };
    let alone = if flag.takes() == Takes::OptionalValue { "bool | " } else { "" };
    format!("{alone}{one} | None")
}

fn stub() -> String {
    let mut stub = HEAD.to_owned();
    for (index, (name, positional)) in CALLS.into_iter().enumerate() {
        let grammar = Grammar::named(name).unwrap();
        let is_keyword = |flag: &&Flag| {
            let is_of_the_program = flag.declared.topic == Topic::Output || flag.name == "protocol";
            !flag.arg.is_positional() && flag.is_offered() && !is_of_the_program
        };
        let flags = grammar.flags.iter().filter(is_keyword);
        let keywords = flags.map(|it| format!("{}: {} = None", keyword(&it.name), python_type(it)));
        let parameters = positional.iter().map(ToString::to_string).chain(keywords);
        let parameters: String = parameters.map(|line| format!("    {line},\n")).collect();
        let gap = if index == 0 { "\n" } else { "" };
        stub += &format!("{gap}def {name}(\n{parameters}) -> Figure: ...\n");
    }
    stub
}

#[test]
fn the_modules_stub_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/python/kilim/__init__.pyi");
    if env::var_os("KILIM_BLESS").is_some() {
        fs::write(path, stub()).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == stub(), "a flag has changed: run `KILIM_BLESS=1 cargo test --lib stub`");
}
