//! The commands in the docs and in `--help`, run as written.

#![cfg(unix)]

use std::fs;

use crate::sandbox::{Sandbox, repository};

/// A command that waits for the user or stands for a program of theirs is left out.
fn run(sandbox: &Sandbox, line: &str) -> Option<String> {
    let runnable = line.contains("kilim ")
        && !["--watch", "./solution", "cargo "].iter().any(|word| line.contains(word));
    runnable.then(|| {
        let run = sandbox.shell(&format!("exec 2>&1; {}", line.replace("examples/inputs/", "")));
        assert!(
            run.code == Some(0)
                || run.out.starts_with("wrong answer")
                || run.out.starts_with("error: `"),
            "{line}: {}",
            run.out
        );
        run.out
    })
}

#[test]
fn the_docs_commands_work_and_print_what_is_shown() {
    let pages = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.chain([repository("README.md")]) {
        let (sandbox, text) = (Sandbox::new(), fs::read_to_string(&page).unwrap());
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            match language {
                "sh" => commands += block.lines().filter_map(|line| run(&sandbox, line)).count(),
                "console" => {
                    let (line, shown) = block.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                    assert_eq!(run(&sandbox, line).unwrap(), shown, "{}", page.display());
                }
                // The commands that follow may use the file that a block's first line names.
                "toml" => {
                    sandbox.write(block.lines().next().unwrap().trim_start_matches("# "), block)
                }
                _ => {}
            }
        }
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            assert!(page.with_file_name(link).exists(), "{}: {link}", page.display());
        }
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn the_examples_in_help_work() {
    let sandbox = Sandbox::new();
    for command in ["carpet", "queens", "solve"] {
        let help = sandbox.ok(&format!("{command} --help")).out;
        let examples = help.lines().skip_while(|line| !line.starts_with("Example"));
        assert!(examples.filter_map(|line| run(&sandbox, line)).count() > 0);
    }
}
