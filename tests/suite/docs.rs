//! The commands in the docs and in `--help`, run as written.

#![cfg(unix)]

use std::fs;

use crate::sandbox::{Run, Sandbox, repository};

fn run(sandbox: &Sandbox, line: &str) -> Run {
    sandbox.shell(&format!("exec 2>&1; {}", line.replace("examples/inputs/", "")))
}

/// Returns how many lines ran. One that waits for the user or stands for their program is left out.
fn assert_all_work<'a>(sandbox: &Sandbox, lines: impl Iterator<Item = &'a str>) -> usize {
    let is_runnable = |line: &&str| {
        line.contains("kilim ")
            && !["--watch", "./solution", "cargo "].iter().any(|word| line.contains(word))
    };
    let lines: Vec<_> = lines.filter(is_runnable).collect();
    for line in &lines {
        let Run { code, out, .. } = run(sandbox, line);
        assert!(code == Some(0) || out.starts_with("wrong answer"), "{line}: {out}");
    }
    lines.len()
}

#[test]
fn the_docs_commands_work_and_print_what_is_shown() {
    let pages = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.chain([repository("README.md")]) {
        let sandbox = Sandbox::new();
        let text = fs::read_to_string(&page).unwrap();
        for (language, block) in
            text.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'))
        {
            match language {
                "sh" => commands += assert_all_work(&sandbox, block.lines()),
                "console" => {
                    let (line, shown) = block.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                    let Run { code, out, .. } = run(&sandbox, line);
                    assert_eq!(out, shown, "{}", page.display());
                    assert_eq!(
                        code,
                        Some(if shown.starts_with("error") { 2 } else { 0 }),
                        "{line}"
                    );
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
        assert!(assert_all_work(&sandbox, examples) > 0);
    }
}
