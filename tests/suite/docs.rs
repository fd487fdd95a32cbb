//! The commands in the docs and in `--help`, run as written.

#![cfg(unix)]

use std::fs;
use std::path::Path;

use crate::support::sandbox::{Run, Sandbox, repository};

fn run(sandbox: &Sandbox, line: &str) -> Run {
    let line = line.replace("examples/inputs/", "").replace("python3 ", "sh ");
    sandbox.shell(&format!("exec 2>&1; {line}"))
}

/// Stands for the reader's program. It is wrong at once, so that `stress` has a case to draw.
const SOLUTION: &str = "#!/bin/sh\necho 0 0\n";

/// Returns how many lines ran. One that waits for the user or needs more than Rust is left out.
fn assert_all_work<'a>(sandbox: &Sandbox, lines: impl Iterator<Item = &'a str>) -> usize {
    sandbox.write("solution", SOLUTION);
    sandbox.write("solution.py", SOLUTION);
    sandbox.write("in", "3\n");
    // Through a shell, since a file that this process had open for writing may not start.
    sandbox.shell("cp solution copy && chmod +x copy && mv copy solution").exits(0);
    let is_runnable = |line: &&str| {
        let left_out = ["--watch", "kilim edit", "cargo ", "pip ", "maturin "];
        line.contains("kilim ") && !left_out.iter().any(|word| line.contains(word))
    };
    let lines: Vec<_> = lines.filter(is_runnable).collect();
    for line in &lines {
        let Run { code, out, .. } = run(sandbox, line);
        let expected = i32::from(out.starts_with("wrong answer"));
        assert_eq!(code, Some(expected), "{line}: {out}");
    }
    lines.len()
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let anchor_of = |heading: &str| {
        let heading = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        heading.replace(|c: char| !c.is_alphanumeric() && c != '-', "")
    };
    let text = fs::read_to_string(page).unwrap();
    text.lines().any(|line| line.starts_with('#') && anchor_of(line) == anchor)
}

#[test]
fn the_docs_commands_work_and_print_what_is_shown() {
    let pages = fs::read_dir(repository("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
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
        let prose: String = text.split("```").step_by(2).collect();
        for link in prose.split("](").skip(1).filter_map(|rest| rest.split(')').next()) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(file.exists(), "{}: {link}", page.display());
            assert!(anchor.is_empty() || has_heading(&file, anchor), "{}: {link}", page.display());
        }
    }
    assert!(commands > 20, "only {commands} commands were found");
}

#[test]
fn the_examples_in_help_work() {
    let sandbox = Sandbox::new();
    // The built-in series, which a bare `kilim gallery` would draw, has its own test.
    sandbox.write("gallery/gallery.toml", "[[figure]]\nname = 'a'\ncommand = 'carpet 3'\n");
    for command in
        ["", "carpet", "queens", "check", "sheet", "solve", "stress", "generate", "gallery"]
    {
        let help = sandbox.ok(&format!("{command} --help")).out.replace("\\\n", "");
        let examples = help.lines().skip_while(|line| !line.starts_with("Example"));
        assert!(assert_all_work(&sandbox, examples) > 0);
    }
}
