//! Properties of commands that are put together at random from the declarations.

use std::process;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};

use super::*;
use crate::command::args::declare::Demand;
use crate::command::rules::check_declared;

/// Each flag takes those of these that suit it.
const VALUES: [&str; 25] = [
    "3",
    "12",
    "2..5",
    "0.5",
    "85mm",
    "3x15",
    "odd",
    "a1,b3",
    "d5=9",
    "1:2,3:4",
    "none",
    "-",
    "+",
    "-x",
    "",
    "a b",
    "it's",
    "$f'(x)$",
    "\"q\" `x` !",
    "a\\b",
    "two\nlines",
    "~/#1*",
    "八皇后",
    "queens",
    "=1",
];

fn values_of(grammar: &'static Grammar, flag: &'static Flag) -> Vec<Option<String>> {
    if flag.takes() == Takes::Nothing {
        return vec![None];
    }
    let given = VALUES.map(String::from).into_iter().chain(flag.choices()).map(Some);
    let all = given.chain((flag.takes() == Takes::OptionalValue).then_some(None));
    let is_taken = |value: &Option<String>| {
        let mut command = Command::new(grammar);
        command.push(Argument { flag, value: value.clone() });
        let is_separator = flag.arg.is_positional() && value.as_deref() == Some("+");
        !is_separator && grammar.check_words(&command.words()[1..]).is_ok()
    };
    all.filter(is_taken).collect()
}

fn commands(name: &str) -> impl Strategy<Value = Command> + use<> {
    let grammar = Grammar::named(name).unwrap();
    let is_free = |flag: &&Flag| {
        let is_checkers = ["appes", "testset", "group"].contains(&flag.name.as_str());
        let is_fixed = flag.arg.is_positional() && ["check", "sheet"].contains(&grammar.name);
        !is_checkers && !is_fixed
    };
    let flags = grammar.flags.iter().filter(is_free).map(|flag| (flag, values_of(grammar, flag)));
    let flags: Vec<_> = flags.filter(|(_, values)| !values.is_empty()).collect();
    prop::collection::vec((select(flags), any::<Index>(), any::<bool>()), 0..9).prop_map(
        |changes| {
            let mut command = Command::new(grammar);
            if grammar.name == "check" {
                for (name, value) in [("claimed", "-"), ("puzzle", "queens"), ("input", "in 1")] {
                    command.set(name, Some(value)).unwrap();
                }
            }
            for ((flag, values), index, replaces) in changes {
                let change = if replaces { Command::set } else { Command::add };
                change(&mut command, &flag.name, index.get(&values).as_deref()).unwrap();
            }
            command
        },
    )
}

fn any_command() -> impl Strategy<Value = Command> {
    let figure = || prop_oneof![commands("carpet"), commands("queens"), commands("check")];
    let sheet = (commands("sheet"), prop::collection::vec(figure(), 1..4));
    let sheet = sheet.prop_map(|(mut sheet, figures)| {
        sheet.figures = figures;
        sheet
    });
    prop_oneof![3 => figure(), 1 => sheet]
}

fn for_all<S: Strategy>(cases: u32, strategy: S, holds: impl Fn(S::Value)) {
    let config = Config { cases, failure_persistence: None, ..Config::default() };
    let random = TestRng::deterministic_rng(RngAlgorithm::ChaCha);
    let run = TestRunner::new_with_rng(config, random).run(&strategy, |value| {
        holds(value);
        Ok(())
    });
    run.unwrap();
}

#[test]
fn printing_a_command_and_parsing_it_gives_the_same_value() {
    for_all(600, any_command(), |command| {
        let mut line = CommandLine::new(command);
        line.add_input(b"1 2\nEND\n".into());
        line.add_input(b"$x' \\\n".into());
        assert_eq!(CommandLine::parse(&line.to_string()).unwrap(), line);
    });
}

#[cfg(unix)]
#[test]
fn bash_splits_a_printed_command_into_its_words() {
    for_all(4, prop::collection::vec(any_command(), 60), |commands| {
        let script: String = commands.iter().map(|it| format!("printf '%s\\0' {it}\n")).collect();
        let printed = process::Command::new("bash").args(["-ec", &script]).output().unwrap();
        let words: String = commands.iter().flat_map(Command::words).map(|it| it + "\0").collect();
        assert_eq!(String::from_utf8(printed.stdout).unwrap(), words);
    });
}

/// Makes a condition hold, and returns the flag as a message spells it.
fn meet(command: &mut Command, condition: &str) -> String {
    let (name, value) = condition.split_once('=').unzip();
    let name = name.unwrap_or(condition);
    let flag = command.grammar.flag(name).unwrap_or_else(|| panic!("no flag is named {name}"));
    let values = values_of(command.grammar, flag);
    let usual = values.iter().flatten().map(String::as_str).find(|&value| value != "none");
    command.set(name, value.or(usual)).unwrap();
    value.filter(|_| flag.arg.is_positional()).map_or(flag.spelling(), Into::into)
}

#[test]
fn each_declared_need_and_conflict_is_refused_by_the_names_of_both_flags() {
    let mut refusals = 0;
    for grammar in Grammar::all() {
        let rules =
            grammar.flags.iter().flat_map(|it| it.declared.rules.iter().map(move |r| (it, r)));
        for (flag, rule) in rules {
            let (Demand::Needs(others) | Demand::Excludes(others)) = &rule.demand else { continue };
            for other in others.iter().filter(|other| **other != flag.name) {
                let mut alone = Command::new(grammar);
                let name = meet(&mut alone, &flag.name);
                rule.when.iter().take(1).for_each(|condition| drop(meet(&mut alone, condition)));
                let mut both = alone.clone();
                let other_name = meet(&mut both, other);
                let is_need = matches!(rule.demand, Demand::Needs(_));
                let refused = if is_need { alone } else { both };
                let error = check_declared(&refused).expect_err(&refused.to_string());
                let message = error.message();
                assert!(
                    message.contains(&name) && message.contains(&other_name),
                    "{refused}: {message}"
                );
                assert!(
                    refused.arguments().iter().any(|it| error.blamed().iter().any(|b| it.meets(b)))
                );
                refusals += 1;
            }
        }
    }
    assert!(refusals > 80, "only {refusals} rules were found");
}

#[test]
fn a_refusal_among_random_flags_names_those_that_it_blames() {
    for_all(400, prop_oneof![commands("carpet"), commands("queens")], |mut command| {
        while let Err(error) = check_declared(&command) {
            let blamed = command.find(error.blamed().last().unwrap()).unwrap().flag;
            assert!(error.message().contains(&blamed.spelling()), "{command}: {error}");
            command.remove(&blamed.name);
        }
    });
}
